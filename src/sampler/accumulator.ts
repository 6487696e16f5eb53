import { BINS, BLOCK, type Embedder } from '../backend/machine.js';
import type { Inputs } from '../fight/inputs.js';
import { Columns } from '../tally/columns.js';
import type { Ratio, Term } from '../tally/layout.js';
import type { TallyPlan } from '../tally/plan.js';
import { Products } from '../tally/products.js';
import type { Tally, Total } from '../tally/tally.js';
import type { Build } from './build.js';
import { Extremes } from './extremes.js';
import { Bailout, FightFault } from './fault.js';
import { Histograms } from './histograms.js';
import type { LanesBuild } from './lanes/build.js';
import { LanesCounter } from './lanes/counter.js';
import type { LanesSheet } from './lanes/sheet.js';

/** If lanes leave more than this share of a block undone, it is quicker to run it all again. */
const MOST_RERUN = 0.25;

/** One cell, ready to run. */
export interface LoadedCell {
  readonly build: Build;
  readonly plan: TallyPlan;
  readonly inputs: Inputs;
  readonly keys: Int32Array;
  /** Where it is among all the cells, and among its family's. */
  readonly index: number;
  readonly place: number;
}

/** Room for a block's counters and a run's bins, which accumulators use in turn. */
export interface Sheets {
  readonly columns: Columns;
  readonly bins: Float64Array;
}

/** Room for a build's fights, made of the `old` sheets where they are large enough. */
export function sheetsFor({ layout }: Build, old?: Sheets): Sheets {
  const bins = layout.histograms * BINS;
  return old && old.columns.count >= layout.counters && old.bins.length >= bins
    ? old
    : {
        columns: new Columns(Math.max(layout.counters, old?.columns.count ?? 0)),
        bins: new Float64Array(Math.max(bins, old?.bins.length ?? 0)),
      };
}

/** Runs a cell's fights block by block, and adds them up into a tally. */
export class Accumulator implements Embedder {
  /** Whether every counter of each fight is needed, and not just their sums. */
  keepsRows: boolean;
  readonly plan: TallyPlan;
  private readonly products: Products;
  private readonly histograms: Histograms;
  private readonly extremes = new Extremes();
  private readonly counters: readonly number[];
  private fights = 0;
  private counter: LanesCounter | undefined;
  /** Where the last block's counters are: in the lanes' sheet, in the scalar path's columns, or in both. */
  private inLanes: LanesCounter | undefined;
  private isWide = true;

  /** `paired` is that of the cell that this one is compared with, if that is another. It must run each block first. */
  constructor(
    readonly cell: LoadedCell,
    private readonly sheets: Sheets,
    private readonly paired: Accumulator | undefined,
  ) {
    this.plan = cell.plan;
    this.counters = [...this.plan.columns, ...this.plan.summed];
    this.products = new Products(this.plan.pairs);
    this.keepsRows = this.plan.needsRows;
    if (paired) paired.keepsRows = true;
    this.histograms = new Histograms(cell.build.layout.histograms, sheets.bins);
  }

  /** Runs a block without counting it. */
  resolve(from: number, to: number, embedder: Embedder = this): void {
    this.onEngine(() => this.runInto(0, from, to, embedder));
  }

  /** A metric's value in one fight of the last block. */
  figure({ top, bottom, unit }: Ratio, row: number): number | null {
    const of = ({ counter, scale }: Term): number =>
      scale * (counter === undefined ? 1 : this.sheets.columns.cells[counter * BLOCK + row]!);
    return of(bottom) === 0 ? null : of(top) / unit / of(bottom);
  }

  count(from: number, to: number, embedder?: Embedder): void {
    const { columns } = this.sheets;
    const sums = this.cell.build.engine.port('sums');
    this.resolve(from, to, embedder);
    this.inLanes = undefined;
    this.isWide = true;
    for (let place = 0; place < this.plan.columns.length; place++) columns.sum(this.plan.columns[place]!, to - from);
    for (let place = 0; place < this.plan.summed.length; place++) {
      const counter = this.plan.summed[place]!;
      columns.pad(counter, to - from);
      columns.sums[counter] = sums[2 * counter]!;
      columns.squares[counter] = sums[2 * counter + 1]!;
    }
    this.addProducts(to - from);
  }

  /** Counts the sheet's block in lanes, and on the scalar path whatever they could not run. */
  countInStep(build: LanesBuild, sheet: LanesSheet): void {
    const { from, rows, fights } = sheet;
    this.histograms.lendToLanes(build.ports.bins);
    const rerun = build.run(this.cell, fights, rows);
    if (!rerun || rerun.length > MOST_RERUN * rows) {
      this.count(from, from + rows);
      return;
    }
    if (this.counter?.build !== build || this.counter.sheet !== sheet) {
      this.counter = new LanesCounter(build, sheet, this.plan);
    }
    const { counter } = this;
    counter.collect(rerun, this.extremes);
    this.histograms.takeFromLanes(build.ports.bins);
    if (rerun.length > 0)
      this.resolveEach(
        rerun.map((row) => fights[row]!),
        from,
      );
    this.isWide = !rerun.every((row) => counter.patch(row, this.sheets.columns));
    if (this.isWide) counter.widen(this.sheets.columns, rerun);
    this.inLanes = this.isWide ? undefined : counter;
    this.addProducts(rows);
  }

  tally(): Tally {
    const scaled = ([product, scale]: readonly [number, number]): Total => {
      const total = this.products.total(product);
      return typeof total === 'number' && Number.isSafeInteger(total * scale)
        ? total * scale + 0
        : BigInt(total) * BigInt(scale);
    };
    return {
      fights: this.fights,
      totals: this.plan.totals.map(scaled),
      histograms: this.histograms.list(),
      longest: this.extremes.of('longest'),
      deadliest: this.extremes.of('deadliest'),
    };
  }

  spill(histogram: number, value: number): void {
    this.histograms.spill(histogram, value);
  }

  fail(fault: number, value: number, fight: number): never {
    const { build, index } = this.cell;
    if (!build.faults) throw new Bailout(index);
    const { at, cause, mend } = build.faults[fault]!;
    throw new FightFault([{ at, cause: cause(value), mend }], index, fight);
  }

  /** Runs some fights of the block that begins at `from`: in order, so that the fault that is met is the earliest. */
  private resolveEach(fights: readonly number[], from: number): void {
    this.keepsRows = true;
    this.onEngine(() => {
      for (const fight of fights.toSorted((a, b) => a - b)) this.runInto(fight - from, fight, fight + 1, this);
    });
  }

  private onEngine(work: () => void): void {
    const { build, inputs, place, keys } = this.cell;
    const bins = build.engine.port('bins');
    build.engine.port('sums').fill(0);
    bins.set(this.histograms.bins);
    build.engine.load(inputs, place, keys);
    work();
    this.histograms.bins.set(bins);
  }

  /** Runs fights into the columns, from row `first`. */
  private runInto(first: number, from: number, to: number, embedder: Embedder): void {
    const { engine, columns } = this.cell.build;
    const { cells } = this.sheets.columns;
    const peaks = engine.port('peaks').fill(-1);
    const counters = this.keepsRows ? this.counters : this.plan.columns;
    for (let next = 0; next < counters.length; next++) columns.get(counters[next]!)!.fill(0, 0, to - from);
    engine.run(from, to, embedder);
    for (let record = 0; record < peaks.length / 2; record++) {
      this.extremes.enter(record, peaks[2 * record]!, peaks[2 * record + 1]!);
    }
    for (let next = 0; next < counters.length; next++) {
      const column = columns.get(counters[next]!)!;
      const start = counters[next]! * BLOCK + first;
      if (to - from === 1) cells[start] = column[0]!;
      else cells.set(to - from < BLOCK ? column.subarray(0, to - from) : column, start);
    }
  }

  private addProducts(rows: number): void {
    const paired = this.paired ?? this;
    if (this.inLanes && paired.inLanes) this.inLanes.addTo(this.products, paired.inLanes.build);
    else this.products.add(this.wideColumns(), paired.wideColumns(), rows);
    this.fights += rows;
  }

  private wideColumns(): Columns {
    if (!this.isWide) this.inLanes!.widen(this.sheets.columns);
    this.isWide = true;
    return this.sheets.columns;
  }
}
