import { BLOCK, ORDERS, type TableArray } from '../../backend/machine.js';
import { instantiate } from '../../backend/webassembly/instance.js';
import type { Inputs } from '../../fight/inputs.js';
import { RECORDS } from '../../tally/layout.js';
import { Engine } from '../engine.js';
import type { LanesProgram } from './program.js';

/** What lanes must know of a cell. */
interface Seated {
  readonly inputs: Inputs;
  readonly place: number;
  readonly keys: Int32Array;
}

const NO_CALLS = {
  spill: (): void => {},
  fail: (): never => {
    throw new Error('Lanes call nothing.');
  },
};

const NO_ROWS: readonly number[] = [];

/** Runs the first `rows` of these fights. */
function runChunks(engine: Engine, lanes: number, fights: Int32Array, rows: number): void {
  const chunks = Math.ceil(rows / lanes);
  engine.port('columns').fill(0);
  engine.port('fights').set(fights.subarray(0, Math.min(chunks * lanes, engine.port('fights').length)));
  engine
    .port('present')
    .fill(-1, 0, rows)
    .fill(0, rows, chunks * lanes);
  engine.run(0, chunks, NO_CALLS);
}

/** A family's fights, ready to run in step. */
export class LanesBuild {
  private readonly engine: Engine;
  private readonly coin: Engine;
  private readonly views: readonly TableArray[];

  /** Undefined where there is no WebAssembly, no SIMD or no room. */
  static of(program: LanesProgram): LanesBuild | undefined {
    if (typeof WebAssembly === 'undefined') return undefined;
    try {
      return new LanesBuild(program);
    } catch (error) {
      if (error instanceof RangeError || !WebAssembly.validate(program.coin.bytes)) return undefined;
      throw error;
    }
  }

  private constructor(private readonly program: LanesProgram) {
    this.engine = new Engine(instantiate(program.binary));
    this.coin = new Engine(instantiate(program.coin));
    this.views = Array.from({ length: RECORDS.length + program.columns.size }, (_, place) =>
      this.engine.port('columns').subarray(place * BLOCK, (place + 1) * BLOCK),
    );
  }

  /** A run adds to what they hold. */
  get bins(): TableArray {
    return this.engine.port('bins');
  }

  /** Undefined for a counter that is always 0. */
  column(counter: number): TableArray | undefined {
    return this.views[this.program.columns.get(counter) ?? -1];
  }

  unitOf(counter: number): number {
    return this.program.units.get(counter) ?? 1;
  }

  /** Each fight's entry for a record, unless none is as much as `least`. */
  record(place: number, least: number): TableArray | undefined {
    const [highs, { lanes }] = [this.engine.port('highs'), this.program];
    for (let lane = 0; lane < lanes; lane++) if (highs[place * lanes + lane]! >= least) return this.views[place];
    return undefined;
  }

  /**
   * Gives the rows whose fights must be run again on the scalar path, and have added to no bin.
   * Gives undefined if all must be, because a lane that had gone wrong read outside the memory.
   */
  run({ inputs, place, keys }: Seated, fights: Int32Array, rows: number): readonly number[] | undefined {
    const { engine } = this;
    const { lanes } = this.program;
    engine.load(inputs, place, keys);
    engine.port('highs').fill(0);
    try {
      runChunks(engine, lanes, fights, rows);
    } catch (error) {
      if (error instanceof WebAssembly.RuntimeError) return undefined;
      throw error;
    }
    const troubles = engine.port('troubles').subarray(0, Math.ceil(rows / lanes));
    if (!troubles.includes(1)) return NO_ROWS;
    const rerun: number[] = [];
    for (let row = 0; row < rows; row++) if (troubles[Math.floor(row / lanes)]) rerun.push(row);
    return rerun;
  }

  /** Lists the fights from `from` by their first coin, so that those of a chunk agree on which side goes first. */
  sort(keys: Int32Array, from: number, rows: number, fights: Int32Array): void {
    for (let row = 0; row < rows; row++) fights[row] = from + row;
    this.coin.port('orders').set(keys, ORDERS.keys);
    runChunks(this.coin, 16, fights, rows);
    const coins = this.coin.port('columns').subarray(RECORDS.length * BLOCK) as Int16Array;
    // Each is written at both ends, since a branch on a coin would be guessed wrong half of the time.
    for (let row = 0, front = 0, back = rows - 1; row < rows; row++) {
      fights[front] = fights[back] = from + row;
      back -= coins[row]! & 1;
      front += 1 - (coins[row]! & 1);
    }
  }
}
