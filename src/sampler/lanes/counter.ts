import { LARGEST_COUNT } from '../../backend/lanes/tallies.js';
import { BLOCK } from '../../backend/machine.js';
import type { Columns } from '../../tally/columns.js';
import { RECORDS } from '../../tally/layout.js';
import type { TallyPlan } from '../../tally/plan.js';
import type { Products } from '../../tally/products.js';
import type { Extremes } from '../extremes.js';
import type { LanesBuild } from './build.js';
import type { LanesSheet } from './sheet.js';

/** Takes one cell's counters from lanes to its half of the sheet, and from there to its products. */
export class LanesCounter {
  private readonly counters: readonly number[];
  private readonly columns: readonly Int16Array[];
  private readonly units: readonly number[];
  private readonly pairs: Int32Array;

  constructor(
    readonly build: LanesBuild,
    readonly sheet: LanesSheet,
    private readonly plan: TallyPlan,
  ) {
    const isFirst = plan.paired === undefined;
    this.counters = [...plan.columns, ...plan.summed];
    this.columns = this.counters.map((counter) => sheet.column(counter, isFirst));
    this.units = this.counters.map((counter) => build.unitOf(counter));
    this.pairs = sheet.encode(plan.pairs, isFirst);
  }

  /** Takes the block that the build has just run. */
  collect(rerun: readonly number[], extremes: Extremes): void {
    const { build, counters, columns } = this;
    const { rows, fights } = this.sheet;
    for (let place = 0; place < counters.length; place++) {
      const column = build.column(counters[place]!);
      if (column) columns[place]!.set(column);
      columns[place]!.fill(0, column ? rows : 0);
    }
    for (let record = 0; record < RECORDS.length; record++) {
      // A tie with an earlier block is lost.
      let least = extremes.holders[record]!.value + 1;
      const values = build.record(record, least);
      if (!values) continue;
      for (const row of rerun) values[row] = -1;
      for (let row = 0; row < rows; row++) {
        if (values[row]! < least) continue;
        least = values[row]!;
        extremes.enter(record, least, fights[row]!);
      }
    }
  }

  /** Puts in a row from the scalar path's columns. Gives false if it does not fit. */
  patch(row: number, from: Columns): boolean {
    const offset = this.sheet.fights[row]! - this.sheet.from;
    return this.counters.every((counter, place) => {
      const value = from.cells[counter * BLOCK + offset]! / this.units[place]!;
      this.columns[place]![row] = value;
      return Number.isInteger(value) && Math.abs(value) <= LARGEST_COUNT;
    });
  }

  /** Writes every row but those `skipped` to the scalar path's columns, in the order of their fights. */
  widen(into: Columns, skipped: readonly number[] = []): void {
    const { from, rows, fights } = this.sheet;
    const isSkipped = new Set(skipped);
    for (const [place, counter] of this.counters.entries()) {
      const [column, unit, start] = [this.columns[place]!, this.units[place]!, counter * BLOCK - from];
      for (let row = 0; row < rows; row++) {
        if (isSkipped.size === 0 || !isSkipped.has(row)) into.cells[start + fights[row]!] = column[row]! * unit;
      }
      into.sum(counter, rows);
    }
  }

  /** `paired` ran the cell that this one is compared with. */
  addTo(products: Products, paired: LanesBuild): void {
    const { sheet, build } = this;
    const { pairs } = this.plan;
    sheet.multiply(this.pairs);
    for (let place = 0; place < pairs.length; place++) {
      const { own, other, isPaired } = pairs[place]!;
      products.raiseByProduct(
        place,
        sheet.product(place),
        build.unitOf(own),
        (isPaired ? paired : build).unitOf(other),
      );
    }
  }
}
