import type { Cell } from '../fight/cell.js';
import { headCounts } from '../fight/cell.js';
import type { Layout, Ratio, Term } from '../tally/layout.js';
import type { Sums } from '../tally/read-tally.js';
import { inThousandths, totalsWanted } from '../tally/tally.js';
import { grown } from './grown.js';

/**
 * What fights add to each counter and each bin, weighed by their chances. Every figure is a ratio of two such sums, so
 * what has been counted never needs to be part of a state.
 *
 * Each has an account, by number: the counters, then the counters and histograms that wait to be told the round, then
 * the fights that were cut off, then the bins as they come up.
 */
export class Accounts {
  totals: Float64Array;
  readonly ofCutOff: number;
  private accounts: number;
  private readonly bins: Map<number, number>[];
  private readonly ratios: readonly Ratio[];

  constructor(
    private readonly layout: Layout,
    private readonly cell: Cell,
    /** Gives the bin that a value is counted in. */
    private readonly binOf: (value: number) => number = inThousandths,
  ) {
    this.ratios = layout.ratiosOf(cell);
    this.ofCutOff = 2 * layout.counters + layout.histograms;
    this.accounts = this.ofCutOff + 1;
    this.totals = new Float64Array(2 * this.accounts);
    this.bins = Array.from({ length: layout.histograms }, () => new Map());
  }

  get cutOff(): number {
    return this.totals[this.ofCutOff]!;
  }

  ofBin(histogram: number, value: number): number {
    const bin = this.binOf(value);
    const bins = this.bins[histogram]!;
    const account = bins.get(bin);
    if (account !== undefined) return account;
    if (this.accounts === this.totals.length) this.totals = grown(this.totals);
    bins.set(bin, this.accounts);
    return this.accounts++;
  }

  ofRoundAdded(counter: number): number {
    return this.layout.counters + counter;
  }

  ofRoundBinned(histogram: number): number {
    return 2 * this.layout.counters + histogram;
  }

  /** Settles the accounts that were waiting for the round's number. */
  closeRound(round: number): void {
    const { counters, histograms } = this.layout;
    for (let counter = 0; counter < counters; counter++) this.move(this.ofRoundAdded(counter), counter, round);
    for (let histogram = 0; histogram < histograms; histogram++) {
      const account = this.ofRoundBinned(histogram);
      if (this.totals[account]! > 0) this.move(account, this.ofBin(histogram, round), 1);
    }
  }

  private move(from: number, to: number, scale: number): void {
    this.totals[to]! += this.totals[from]! * scale;
    this.totals[from] = 0;
  }

  /** The bins of a histogram that are not empty. */
  binned(histogram: number): [bin: number, chance: number][] {
    const all = Array.from(this.bins[histogram]!, ([bin, account]): [number, number] => [bin, this.totals[account]!]);
    return all.filter(([, chance]) => chance > 0);
  }

  /** As the counts of one fight that was followed to its end. */
  sums(): Sums {
    const { totals, ratios } = this;
    const finished = 1 - this.cutOff;
    const mean = ({ counter, scale }: Term): number =>
      scale * (counter === undefined ? 1 : totals[counter]! / finished);
    return {
      fights: 1,
      totals: totalsWanted(ratios, ratios).map(([one, other]) => mean(one) * mean(other)),
      histograms: this.bins.map((_, histogram) =>
        this.binned(histogram).flatMap(([bin, chance]) => [bin, chance / finished]),
      ),
    };
  }

  /**
   * How many times its chance a dropped fight may weigh in a figure. It is more than 1 where fights differ in how many
   * members or encounters they have, and the dropped one may have had the most.
   */
  leverage(): number {
    const { cell } = this;
    const most = Math.max(1, ...headCounts(cell)) * (cell.campaign?.encounters.length ?? 1);
    const bottoms = this.ratios.map(({ bottom: { counter } }) => (counter === undefined ? 0 : this.totals[counter]!));
    return Math.max(1, ...bottoms.map((bottom) => (bottom > 0 ? most / bottom : 1)));
  }
}
