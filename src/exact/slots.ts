import type { Expr, SolverStep, Table, Variable } from '../ir/program.js';
import type { RangeAnalysis } from '../ir/range-analysis.js';
import { visitExprs } from '../ir/walk.js';

/** A set of variables and entries of tables, with one bit for each. */
export type Slots = bigint;

/** Numbers the slots of a program, and says which of them a step uses. */
export class SlotIndex {
  /** The bit of each variable, and of each table's first entry. */
  readonly firstBits = new Map<Variable | Table, number>();
  private bits = 0;

  /** `lengths` has the entries in use of each table that fights write. */
  constructor(
    readonly ranges: RangeAnalysis,
    readonly lengths: ReadonlyMap<Table, number>,
  ) {}

  of(variable: Variable): Slots {
    return 1n << BigInt(this.firstBit(variable, 1));
  }

  /** The entries from `from` up to but not including `to`. */
  entries(table: Table, from: number, to: number): Slots {
    const length = this.lengths.get(table) ?? 0;
    const [start, end] = [Math.max(0, Math.ceil(from)), Math.min(length, Math.floor(to))];
    return start < end ? ((1n << BigInt(end - start)) - 1n) << BigInt(this.firstBit(table, length) + start) : 0n;
  }

  /** What a step may write, leaving out the steps inside it. */
  written(step: SolverStep): Slots {
    if ('variable' in step) return this.of(step.variable);
    if (step.kind === 'store') return this.anyOf(step.table, step.index);
    if (step.kind === 'copy') return this.stretch(step.table, step.to, step.count);
    if (step.kind !== 'forget') return 0n;
    return this.entries(step.table, this.ranges.rangeOf(step.index).lowest, this.ranges.rangeOf(step.end).highest);
  }

  /** What it is sure to write. */
  replaced(step: SolverStep): Slots {
    if ('variable' in step) return this.of(step.variable);
    if (step.kind !== 'store' && step.kind !== 'forget') return 0n;
    const index = this.ranges.rangeOf(step.index);
    const end = step.kind === 'store' ? index.lowest + 1 : this.ranges.rangeOf(step.end).lowest;
    return this.entries(step.table, index.highest, end);
  }

  /** What it may read. */
  read(step: SolverStep): Slots {
    let read = step.kind === 'copy' ? this.stretch(step.table, step.from, step.count) : 0n;
    visitExprs(step, (part) => {
      if (part.op === 'variable') read |= this.of(part);
      if (part.op === 'load') read |= this.anyOf(part.table, part.a);
    });
    return read;
  }

  private stretch(table: Table, start: Expr, count: Expr): Slots {
    const { lowest, highest } = this.ranges.rangeOf(start);
    return this.entries(table, lowest, highest + this.ranges.rangeOf(count).highest);
  }

  private anyOf(table: Table, index: Expr): Slots {
    const { lowest, highest } = this.ranges.rangeOf(index);
    return this.entries(table, lowest, highest + 1);
  }

  private firstBit(holder: Variable | Table, length: number): number {
    if (!this.firstBits.has(holder)) {
      this.firstBits.set(holder, this.bits);
      this.bits += length;
    }
    return this.firstBits.get(holder)!;
  }
}
