import { dotProducts, ROWS_AT_ONCE } from '../../backend/lanes/dot-products.js';
import { BLOCK, type Embedder, type Machine } from '../../backend/machine.js';
import { instantiate } from '../../backend/webassembly/instance.js';
import { ONES } from '../../tally/columns.js';
import type { Pair } from '../../tally/products.js';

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
  private readonly cells: Int16Array;
  private readonly partialSums: Int32Array;

  constructor(
    readonly counters: number,
    readonly pairs: number,
  ) {
    this.machine = instantiate(dotProducts(1 + 2 * counters, pairs));
    this.cells = this.machine.ports.get('columns') as Int16Array;
    this.partialSums = this.machine.ports.get('products') as Int32Array;
  }

  begin(from: number, rows: number): void {
    Object.assign(this, { from, rows });
    this.cells.fill(1, 0, rows).fill(0, rows, BLOCK);
  }

  column(counter: number, isFirst: boolean): Int16Array {
    const start = this.placeOf(counter, isFirst) * BLOCK;
    return this.cells.subarray(start, start + BLOCK);
  }

  /** The pairs of a cell, in the form that `multiply` takes. */
  encode(pairs: readonly Pair[], isFirst: boolean): Int32Array {
    return Int32Array.from(
      pairs.flatMap(({ own, other, isPaired }) => [
        this.placeOf(own, isFirst),
        this.placeOf(other, isFirst || isPaired),
      ]),
    );
  }

  multiply(pairs: Int32Array): void {
    const { ports } = this.machine;
    ports.get('pairs')!.set(pairs);
    ports.get('counts')!.set([pairs.length / 2, Math.ceil(this.rows / ROWS_AT_ONCE)]);
    this.machine.run({} as Embedder);
  }

  /** The sum of the products of the pair at this place. */
  product(place: number): number {
    const sums = this.partialSums;
    return sums[4 * place]! + sums[4 * place + 1]! + sums[4 * place + 2]! + sums[4 * place + 3]!;
  }

  private placeOf(counter: number, isFirst: boolean): number {
    return counter === ONES ? 0 : 1 + 2 * counter + Number(isFirst);
  }
}
