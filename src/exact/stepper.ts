import type { Weights } from '../dice/pool.js';
import type { SolverStep, Table } from '../ir/program.js';
import type { PackedArray } from './memory.js';
import { type Packer, packerAt } from './packer.js';
import type { StateLayout } from './state-layout.js';
import { type Stretch, StretchWriter } from './stretches.js';
import { weightsAt } from './weighted-dice.js';

/** A step at which a fight can be stopped, with what is needed to take it up again. */
export interface Stop extends Packer, Stretch {
  readonly step: SolverStep;
  readonly isDie: boolean;
  /** For a die whose faces are not equally likely. */
  readonly pool: Weights | undefined;
  readonly isStream: boolean;
  /** Whether it is in a loop that goes round for as long as the rules say. */
  readonly isInLoop: boolean;
  /** For a stream that leaves some of the state alone: the part it can touch, and each word and mask of the rest. */
  readonly touched: Packer | undefined;
  readonly untouched: Int32Array;
}

/** Roughly what a character of source takes, once it is compiled. It is set high, since compiling is slow too. */
const BYTES_PER_CHARACTER = 16;

/** A layout made ready to run. Each stretch is compiled when a fight first comes to it. */
export class Stepper {
  bytes = 0;
  private readonly stops: (Stop | undefined)[];
  private readonly given = new Map<Table, PackedArray>();
  private first: Stretch | undefined;
  private cell = 0;

  constructor(readonly layout: StateLayout) {
    this.stops = Array.from(layout.stops, () => undefined);
  }

  get start(): Stretch {
    this.first ??= this.compile(undefined);
    return this.first;
  }

  stop(id: number): Stop {
    return this.stops[id] ?? this.open(id);
  }

  /** Gives the tables the values of the cell at this place among the program's. */
  load(cell: number): void {
    if (cell === this.cell) return;
    this.cell = cell;
    for (const [{ given }, row] of this.given) if (given!.length > 1) row.set(given![cell]!);
  }

  private open(id: number): Stop {
    const { layout } = this;
    const step = layout.stops[id]!;
    const live = layout.liveAt(step);
    const untouched = step.kind === 'stream' ? live & ~layout.touchedBy(step) : 0n;
    const { length, pack, unpack } = packerAt(layout, step, live);
    const { run, size, lastLike } = this.compile(step);
    // biome-ignore format: one shape for every stop, with its functions in place, keeps calls on them quick
    this.stops[id] = {
      id, step, length, pack, unpack, run, size, lastLike,
      isDie: step.kind === 'die',
      pool: weightsAt(step),
      isStream: step.kind === 'stream',
      isInLoop: layout.outline.around(step).some(({ kind }) => kind === 'loop'),
      touched: untouched ? packerAt(layout, step, live & ~untouched) : undefined,
      untouched: Int32Array.from(layout.memory.wordsOf(untouched).flat()),
    };
    return this.stops[id];
  }

  private compile(step: SolverStep | undefined): Stretch {
    const stretch = new StretchWriter(this.layout).compile(step, (table) => this.rowOf(table));
    this.bytes += String(stretch.run).length * BYTES_PER_CHARACTER;
    return stretch;
  }

  private rowOf(table: Table): PackedArray {
    const { given } = table;
    if (!given) return this.layout.memory.homes.get(table)!.row;
    if (!this.given.has(table)) this.given.set(table, Float64Array.from(given[given.length > 1 ? this.cell : 0]!));
    return this.given.get(table)!;
  }
}
