import type { LaneColumn } from '../../backend/lanes/columns.js';
import { LARGEST_COUNT } from '../../backend/lanes/tallies.js';
import { BLOCK, type TableArray } from '../../backend/machine.js';
import { type Columns, ONES } from '../../tally/columns.js';
import { RECORDS } from '../../tally/layout.js';
import type { TallyPlan } from '../../tally/plan.js';
import type { Products } from '../../tally/products.js';
import type { Extremes } from '../extremes.js';
import type { LanesBuild } from './build.js';
import { CONSTANT, type LanesSheet, placeInSheet } from './sheet.js';

/** The products that a sheet must work out, each once, and for each pair of a plan which is its own and in what unit. */
interface Multiplication {
  readonly paired: LanesBuild;
  readonly pairs: Int32Array;
  readonly products: readonly { readonly place: number; readonly units: readonly [number, number] }[];
}

/** Takes one cell's counters from lanes to its half of the sheet, and from there to its products. */
export class LanesCounter {
  private readonly isFirst: boolean;
  private readonly counters: readonly { counter: number; column: TableArray; unit: number }[];
  private readonly copies: readonly { from: TableArray; to: TableArray }[];
  private multiplication: Multiplication | undefined;

  constructor(
    readonly build: LanesBuild,
    readonly sheet: LanesSheet,
    private readonly plan: TallyPlan,
  ) {
    const needed = [...plan.columns, ...plan.summed];
    this.isFirst = plan.paired === undefined;
    const copyOf = (column: LaneColumn | undefined): TableArray => sheet.column(placeInSheet(column, this.isFirst));
    this.counters = needed.map((counter) => {
      const column = build.columnOf(counter);
      return { counter, column: copyOf(column), unit: column?.unit ?? 1 };
    });
    const columns = new Set(needed.flatMap((counter) => build.columnOf(counter) ?? []));
    this.copies = Array.from(columns, (column) => ({ from: build.rowsOf(column), to: copyOf(column) }));
  }

  /** Takes the block that the build has just run. */
  collect(rerun: readonly number[], extremes: Extremes): void {
    const { build } = this;
    const { rows, fights } = this.sheet;
    for (const { from, to } of this.copies) {
      to.set(from);
      if (rows < BLOCK) to.fill(0, rows);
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
    return this.counters.every(({ counter, column, unit }) => {
      const value = from.cells[counter * BLOCK + offset]! / unit;
      column[row] = value;
      return Number.isInteger(value) && Math.abs(value) <= LARGEST_COUNT;
    });
  }

  /** Writes every row but those `skipped` to the scalar path's columns, in the order of their fights. */
  widen(into: Columns, skipped: readonly number[] = []): void {
    const { from, rows, fights } = this.sheet;
    const isSkipped = new Set(skipped);
    for (const { counter, column, unit } of this.counters) {
      const start = counter * BLOCK - from;
      for (let row = 0; row < rows; row++) {
        if (isSkipped.size === 0 || !isSkipped.has(row)) into.cells[start + fights[row]!] = column[row]! * unit;
      }
      into.sum(counter, rows);
    }
  }

  /** `paired` ran the cell that this one is compared with. */
  addTo(products: Products, paired: LanesBuild): void {
    const { sheet } = this;
    if (this.multiplication?.paired !== paired) this.multiplication = this.multiplicationWith(paired);
    const wanted = this.multiplication.products;
    sheet.multiply(this.multiplication.pairs);
    for (let pair = 0; pair < wanted.length; pair++) {
      const { place, units } = wanted[pair]!;
      products.raiseByProduct(pair, sheet.product(place), units[0], units[1]);
    }
  }

  private multiplicationWith(paired: LanesBuild): Multiplication {
    const [pairs, places] = [[] as number[], new Map<string, number>()];
    const products = this.plan.pairs.map(({ own, other, isPaired }) => {
      const [mine, theirs] = [this.build.columnOf(own), (isPaired ? paired : this.build).columnOf(other)];
      const isOwnSquare = !isPaired && mine === theirs && mine?.isFlag;
      const pair = [
        own === ONES ? CONSTANT.ones : placeInSheet(mine, this.isFirst),
        other === ONES || isOwnSquare ? CONSTANT.ones : placeInSheet(theirs, this.isFirst || isPaired),
      ];
      const key = pair.join();
      if (!places.has(key)) places.set(key, pairs.push(...pair) / 2 - 1);
      return { place: places.get(key)!, units: [mine?.unit ?? 1, theirs?.unit ?? 1] as const };
    });
    return { paired, pairs: Int32Array.from(pairs), products };
  }
}
