import { BINS, BLOCK, type Embedder, LOWEST_BIN } from '../backend/machine.js';
import type { Inputs } from '../fight/inputs.js';
import { Columns } from '../tally/columns.js';
import { type Ratio, RECORDS, type Term } from '../tally/layout.js';
import type { TallyPlan } from '../tally/plan.js';
import { Products } from '../tally/products.js';
import { addHistograms, type Extreme, inThousandths, type Tally, type Total } from '../tally/tally.js';
import type { Build } from './build.js';
import { Bailout, FightFault } from './fault.js';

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
  private readonly spilled = new Map<number, Map<number, number>>();
  private readonly peaks = new Float64Array(2 * RECORDS.length).fill(-1);
  private readonly bins: Float64Array;
  private fights = 0;

  /** `paired` is that of the cell that this one is compared with, if that is another. It must run each block first. */
  constructor(
    private readonly cell: LoadedCell,
    private readonly sheets: Sheets,
    private readonly paired: Accumulator | undefined,
  ) {
    this.plan = cell.plan;
    this.products = new Products(this.plan.pairs);
    this.keepsRows = this.plan.needsRows;
    if (paired) paired.keepsRows = true;
    this.bins = sheets.bins.subarray(0, cell.build.layout.histograms * BINS).fill(0);
  }

  /** Runs a block without counting it. Cells take turns on one engine, so what lasts is copied in and out. */
  resolve(from: number, to: number, embedder: Embedder = this): void {
    const { build, inputs, place, keys, plan } = this.cell;
    const { engine } = build;
    const [bins, peaks] = [engine.port('bins'), engine.port('peaks')];
    this.clear(plan.columns);
    if (this.keepsRows) this.clear(plan.summed);
    engine.port('sums').fill(0);
    bins.set(this.bins);
    peaks.set(this.peaks);
    engine.load(inputs, place, keys);
    engine.run(from, to, embedder);
    this.bins.set(bins);
    this.peaks.set(peaks);
    this.copyOut(plan.columns);
    if (this.keepsRows) this.copyOut(plan.summed);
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
    for (let place = 0; place < this.plan.columns.length; place++) columns.sum(this.plan.columns[place]!);
    for (let place = 0; place < this.plan.summed.length; place++) {
      const counter = this.plan.summed[place]!;
      columns.sums[counter] = sums[2 * counter]!;
      columns.squares[counter] = sums[2 * counter + 1]!;
    }
    this.products.add(columns, (this.paired ?? this).sheets.columns, to - from);
    this.fights += to - from;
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
      histograms: Array.from({ length: this.cell.build.layout.histograms }, (_, place) => this.histogram(place)),
      longest: this.record('longest'),
      deadliest: this.record('deadliest'),
    };
  }

  spill(histogram: number, value: number): void {
    let counts = this.spilled.get(histogram);
    if (!counts) {
      counts = new Map();
      this.spilled.set(histogram, counts);
    }
    const thousandths = inThousandths(value);
    counts.set(thousandths, (counts.get(thousandths) ?? 0) + 1);
  }

  fail(fault: number, value: number, fight: number): never {
    const { build, index } = this.cell;
    if (!build.faults) throw new Bailout(index);
    const { at, cause, mend } = build.faults[fault]!;
    throw new FightFault([{ at, cause: cause(value), mend }], index, fight);
  }

  private clear(counters: readonly number[]): void {
    for (let next = 0; next < counters.length; next++) this.cell.build.columns.get(counters[next]!)!.fill(0);
  }

  private copyOut(counters: readonly number[]): void {
    for (let next = 0; next < counters.length; next++) {
      this.sheets.columns.cells.set(this.cell.build.columns.get(counters[next]!)!, counters[next]! * BLOCK);
    }
  }

  private record(name: (typeof RECORDS)[number]): Extreme {
    const place = 2 * RECORDS.indexOf(name);
    return { value: this.peaks[place]!, fight: this.peaks[place + 1]! };
  }

  private histogram(place: number): number[] {
    const { bins } = this;
    const dense: number[] = [];
    for (let bin = 0; bin < BINS; bin++) {
      if (bins[place * BINS + bin]! > 0) dense.push(inThousandths(bin + LOWEST_BIN), bins[place * BINS + bin]!);
    }
    const spilled = this.spilled.get(place);
    return spilled ? addHistograms(dense, [...spilled].sort(([a], [b]) => a - b).flat()) : dense;
  }
}
