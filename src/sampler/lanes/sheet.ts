import type { LaneColumn } from '../../backend/lanes/columns.js';
import { dotProducts, ROWS_AT_ONCE } from '../../backend/lanes/dot-products.js';
import { BLOCK, type Embedder, type Machine, type TableArray } from '../../backend/machine.js';
import { instantiate } from '../../backend/webassembly/instance.js';
import { RECORDS } from '../../tally/layout.js';

/** The places of two columns that no fight writes. */
export const CONSTANT = { ones: 0, zeros: 1 } as const;

/** Where a column of lanes is copied to. */
export const placeInSheet = (column: LaneColumn | undefined, isFirst: boolean): number =>
  column ? 2 * (1 + column.place - RECORDS.length) + Number(isFirst) : CONSTANT.zeros;

/**
 * The counters of a block that was run in lanes, as 16-bit numbers, for two cells: the first of a group, and whichever
 * is being paired with it. Their rows are in the order of `fights`.
 */
export class LanesSheet {
  readonly fights = new Int32Array(BLOCK);
  /** The fights that have been sorted into `fights`. */
  from = 0;
  rows = 0;
  private readonly machine: Machine;
  private readonly ports: Readonly<Record<'columns' | 'pairs' | 'counts' | 'products', TableArray>>;

  constructor(
    readonly counters: number,
    readonly pairs: number,
  ) {
    this.machine = instantiate(dotProducts(2 * (1 + counters), pairs));
    this.ports = Object.fromEntries(this.machine.ports) as LanesSheet['ports'];
  }

  begin(from: number, rows: number): void {
    if (rows !== this.rows) this.column(CONSTANT.ones).fill(1, 0, rows).fill(0, rows);
    this.from = from;
    this.rows = rows;
  }

  column(place: number): TableArray {
    return this.ports.columns.subarray(place * BLOCK, (place + 1) * BLOCK);
  }

  /** `pairs` has the places of two columns for each. */
  multiply(pairs: Int32Array): void {
    const { ports } = this;
    ports.pairs.set(pairs);
    ports.counts[0] = pairs.length / 2;
    ports.counts[1] = Math.ceil(this.rows / ROWS_AT_ONCE);
    this.machine.run({} as Embedder);
  }

  /** The sum of the products of the pair at this place. */
  product(place: number): number {
    const sums = this.ports.products;
    return sums[4 * place]! + sums[4 * place + 1]! + sums[4 * place + 2]! + sums[4 * place + 3]!;
  }
}
