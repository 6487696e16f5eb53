import type { Counters } from '../backend/counters.js';
import type { Cell } from '../fight/cell.js';
import { ONES } from './columns.js';
import type { Layout, Ratio, Term } from './layout.js';
import type { Pair } from './products.js';
import { totalsWanted } from './tally.js';

/** Cells of one build with the same key can share a plan, as the points of most sweeps do. */
export function planKeyOf({ sides, campaign }: Cell): string {
  const squads = sides.map(({ name, squads }) => [
    name,
    squads.map(({ combatant, count }) => [combatant, Number(count)]),
  ]);
  return JSON.stringify([squads, campaign?.encounters.length]);
}

/** What must be summed to make a cell's tally. Many totals are one product, or a multiple of one. */
export class TallyPlan {
  readonly ratios: readonly Ratio[];
  readonly pairs: Pair[] = [];
  /** For each total of the tally, its place among the pairs and what to multiply that by. */
  readonly totals: readonly (readonly [pair: number, scale: number])[];
  /** The counters that it needs: those that are summed from their columns, and those that the fight sums itself. */
  readonly columns: readonly number[];
  readonly summed: readonly number[];
  /** Whether some product is more than a sum or a sum of squares. */
  readonly needsRows: boolean;
  private readonly places = new Map<string, number>();

  /** `paired` is the plan of the cell that this one is compared with, if that is another. */
  constructor(
    layout: Layout,
    counters: Counters,
    cell: Cell,
    readonly paired?: TallyPlan,
  ) {
    const known = (term: Term): Term =>
      term.counter === undefined || counters.has(term.counter) ? term : { scale: 0 };
    this.ratios = layout
      .ratiosOf(cell)
      .map((ratio) => ({ ...ratio, top: known(ratio.top), bottom: known(ratio.bottom) }));
    const needed = [
      ...new Set(this.ratios.flatMap(({ top, bottom }) => [top.counter ?? [], bottom.counter ?? []].flat())),
    ];
    this.columns = needed.filter((counter) => !counters.get(counter));
    this.summed = needed.filter((counter) => counters.get(counter));
    this.totals = totalsWanted(this.ratios, (paired ?? this).ratios).map(([own, other, isPaired]) => {
      const scale = own.scale * other.scale;
      const [first, second] = scale === 0 ? [ONES, ONES] : [own.counter ?? ONES, other.counter ?? ONES];
      return [this.placeOf(first, second, isPaired && paired !== undefined && second !== ONES), scale];
    });
    this.needsRows = this.pairs.some(({ own, other, isPaired }) => other !== ONES && (isPaired || other !== own));
  }

  private placeOf(first: number, second: number, isPaired: boolean): number {
    const [own, other] = isPaired || first > second ? [first, second] : [second, first];
    const key = `${own} ${other} ${isPaired}`;
    if (!this.places.has(key)) this.places.set(key, this.pairs.push({ own, other, isPaired }) - 1);
    return this.places.get(key)!;
  }
}
