import { type Columns, ONES, SAFE } from './columns.js';
import { plus, type Total } from './tally.js';

export interface Pair {
  readonly own: number;
  readonly other: number;
  /** Whether `other` is a column of the paired cell's fights. */
  readonly isPaired: boolean;
}

/** The exact sums, over many blocks, of the products of pairs of columns. */
export class Products {
  private readonly small: Float64Array;
  /** What has outgrown `small`. */
  private readonly large: Total[];

  constructor(private readonly pairs: readonly Pair[]) {
    this.small = new Float64Array(pairs.length);
    this.large = pairs.map(() => 0);
  }

  total(place: number): Total {
    return plus(this.large[place]!, this.small[place]!);
  }

  /** Each factor is a whole number. */
  raiseByProduct(place: number, a: number, b: number, c: number): void {
    if (Math.abs(a * b * c) < SAFE) this.raise(place, a * b * c);
    else this.large[place] = plus(this.large[place]!, BigInt(a) * BigInt(b) * BigInt(c));
  }

  /** `amount` is exact, and under `SAFE`. */
  private raise(place: number, amount: number): void {
    const sum = this.small[place]! + amount;
    if (Math.abs(sum) < SAFE) this.small[place] = sum;
    else this.large[place] = plus(this.large[place]!, amount);
  }

  add(columns: Columns, paired: Columns, rows: number): void {
    const { pairs } = this;
    for (let place = 0; place < pairs.length; place++) {
      const { own, other, isPaired } = pairs[place]!;
      const others = isPaired ? paired : columns;
      const block = own !== ONES ? columns.dot(own, others, other, rows) : other === ONES ? rows : others.sums[other]!;
      if (columns.isSafe(own) && others.isSafe(other)) this.raise(place, block);
      else this.large[place] = plus(this.large[place]!, columns.exactDot(own, others, other, rows));
    }
  }
}
