import { BLOCK } from '../backend/machine.js';

/** Stands for a column that is 1 in every row. */
export const ONES = -1;

/** Floating-point sums of whole numbers are exact while they stay under this. */
export const SAFE = 2 ** 52;

/** The counters of one block of fights, a column each, with each column's sum and sum of squares. */
export class Columns {
  readonly cells: Float64Array;
  readonly sums: Float64Array;
  readonly squares: Float64Array;

  constructor(readonly count: number) {
    this.cells = new Float64Array(count * BLOCK);
    this.sums = new Float64Array(count);
    this.squares = new Float64Array(count);
  }

  /** Four at a time, because the loop's own work is most of the cost. */
  sum(column: number, rows: number): void {
    const { cells } = this;
    let sum = 0;
    let squares = 0;
    this.pad(column, rows);
    for (let row = column * BLOCK, end = row + rows; row < end; row += 4) {
      const a = cells[row]!;
      const b = cells[row + 1]!;
      const c = cells[row + 2]!;
      const d = cells[row + 3]!;
      sum += a + b + (c + d);
      squares += a * a + b * b + (c * c + d * d);
    }
    this.sums[column] = sum;
    this.squares[column] = squares;
  }

  /** Clears the rows that a loop reads past the last fight. */
  pad(column: number, rows: number): void {
    for (let row = rows; row % 4 > 0; row++) this.cells[column * BLOCK + row] = 0;
  }

  /** The sum of a column's products with one of `other`'s. It is exact if `isSafe` holds for both. */
  dot(column: number, other: Columns, otherColumn: number, rows: number): number {
    if (otherColumn === ONES) return this.sums[column]!;
    if (other === this && otherColumn === column) return this.squares[column]!;
    if (this.squares[column] === 0 || other.squares[otherColumn] === 0) return 0;
    const mine = this.cells;
    const theirs = other.cells;
    const shift = (otherColumn - column) * BLOCK;
    let sum = 0;
    for (let row = column * BLOCK, end = row + rows; row < end; row += 2) {
      sum += mine[row]! * theirs[row + shift]! + mine[row + 1]! * theirs[row + 1 + shift]!;
    }
    return sum;
  }

  isSafe(column: number): boolean {
    return column === ONES || this.squares[column]! < SAFE;
  }

  exactDot(column: number, other: Columns, otherColumn: number, rows: number): bigint {
    let sum = 0n;
    for (let row = 0; row < rows; row++) sum += this.exactly(column, row) * other.exactly(otherColumn, row);
    return sum;
  }

  private exactly(column: number, row: number): bigint {
    return column === ONES ? 1n : BigInt(this.cells[column * BLOCK + row]!);
  }
}
