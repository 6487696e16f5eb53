import type { LaneColumn } from '../../backend/lanes/columns.js';
import { sortByCoin } from '../../backend/lanes/sort.js';
import { BLOCK, ORDERS, type TableArray } from '../../backend/machine.js';
import { instantiate } from '../../backend/webassembly/instance.js';
import type { Inputs } from '../../fight/inputs.js';
import { FIRST_COIN } from '../../fight/streams.js';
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

const PORTS = ['columns', 'fights', 'present', 'highs', 'troubles', 'bins', 'hits'] as const;

/** Every family has the same first coin. */
let sharedSorter: Engine | undefined;

/** A family's fights, ready to run in step. */
export class LanesBuild {
  /** A run adds to what `bins` and `hits` hold. */
  readonly ports: Readonly<Record<(typeof PORTS)[number], TableArray>>;
  private readonly engine: Engine;
  private readonly sorter: Engine;
  private readonly views: readonly TableArray[];

  /** Undefined where there is no WebAssembly, no SIMD or no room. */
  static of(program: LanesProgram): LanesBuild | undefined {
    if (typeof WebAssembly === 'undefined') return undefined;
    try {
      return new LanesBuild(program);
    } catch (error) {
      if (error instanceof RangeError || !WebAssembly.validate(sortByCoin(FIRST_COIN).bytes)) return undefined;
      throw error;
    }
  }

  private constructor(private readonly program: LanesProgram) {
    this.engine = new Engine(instantiate(program.binary));
    this.sorter = sharedSorter ??= new Engine(instantiate(sortByCoin(FIRST_COIN)));
    this.ports = Object.fromEntries(PORTS.map((name) => [name, this.engine.port(name)])) as LanesBuild['ports'];
    const { columns } = this.ports;
    this.views = Array.from({ length: columns.length / BLOCK }, (_, place) =>
      columns.subarray(place * BLOCK, (place + 1) * BLOCK),
    );
  }

  /** Undefined for a counter that is always 0. */
  columnOf(counter: number): LaneColumn | undefined {
    return this.program.columns.get(counter);
  }

  /** What the last run left in a column. */
  rowsOf({ place }: LaneColumn): TableArray {
    return this.views[place]!;
  }

  /** Each fight's entry for a record, unless none is as much as `least`. */
  record(place: number, least: number): TableArray | undefined {
    const [{ highs }, { lanes }] = [this.ports, this.program];
    for (let lane = 0; lane < lanes; lane++) if (highs[place * lanes + lane]! >= least) return this.views[place];
    return undefined;
  }

  /**
   * Runs the first `rows` of a block of fights. Gives the rows whose fights must be run again on the scalar path, and
   * have added to no bin. Gives undefined if all must be, because a lane that had gone wrong read outside the memory.
   */
  run({ inputs, place, keys }: Seated, fights: Int32Array, rows: number): readonly number[] | undefined {
    const { engine, ports } = this;
    const { lanes } = this.program;
    const chunks = Math.ceil(rows / lanes);
    engine.load(inputs, place, keys);
    ports.highs.fill(0);
    ports.columns.fill(0);
    ports.fights.set(fights);
    ports.present.fill(-1, 0, rows).fill(0, rows);
    try {
      engine.run(0, chunks, NO_CALLS);
    } catch (error) {
      if (error instanceof WebAssembly.RuntimeError) return undefined;
      throw error;
    }
    let rerun: number[] | undefined;
    for (let chunk = 0; chunk < chunks; chunk++) {
      if (!ports.troubles[chunk]) continue;
      rerun ??= [];
      for (let row = chunk * lanes; row < Math.min(rows, (chunk + 1) * lanes); row++) rerun.push(row);
    }
    return rerun ?? NO_ROWS;
  }

  /** Lists so many fights by their first coin. */
  sort(keys: Int32Array, from: number, rows: number, fights: Int32Array): void {
    const { sorter } = this;
    sorter.port('orders').set(keys, ORDERS.keys);
    sorter.run(from, from + rows, NO_CALLS);
    fights.set(sorter.port('fights'));
  }
}
