import { choose, load, selectFlag } from '../ops.js';
import { type Expr, SMALL_DIE, type Step, type Variable } from '../program.js';
import { exactly, join, type Range, span } from '../range.js';
import type { RangeAnalysis } from '../range-analysis.js';
import { visitExprs } from '../walk.js';

/**
 * Judges steps for speculative execution, in their order. A `within` need not hold on a path that is not taken, so it
 * works out their ranges without any.
 */
export class Speculation {
  private readonly speculated = new Map<Variable, Range>();

  /** `somebodies` are the combatants known not to be nobody before these steps. */
  constructor(
    private readonly ranges: RangeAnalysis,
    private readonly somebodies: readonly Variable[],
  ) {}

  /** Whether all that it reads and writes is inside its table. */
  isSafe(step: Step): boolean {
    let isSafe = step.kind !== 'store' || this.isBelow(step.index, step.table.size);
    visitExprs(step, (part) => {
      if (part.op === 'load') isSafe &&= this.isBelow(part.a, part.table.size);
    });
    return isSafe;
  }

  /** One of two values by a flag, without a branch. */
  select(flag: Expr, yes: Expr, no: Expr): Expr {
    return this.isBelow(yes, 2) && this.isBelow(no, 2) ? selectFlag(flag, yes, no) : choose(flag, yes, no, 'select');
  }

  /** The step predicated on `active`, if it can be. The `own` variables are dead unless it is active. */
  predicated(step: Step, active: Expr, own: ReadonlySet<Variable>): Step | undefined {
    if (step.kind === 'declare') return step;
    if (step.kind === 'set' && own.has(step.variable)) {
      this.speculated.set(step.variable, join(this.speculated.get(step.variable), this.rangeOf(step.value)));
      return step;
    }
    if (step.kind === 'set' || step.kind === 'store') {
      const value = this.select(active, step.value, step.kind === 'set' ? step.variable : load(step.table, step.index));
      return { ...step, value };
    }
    if (step.kind === 'die' && this.isBelow(step.size, SMALL_DIE + 1)) {
      this.speculated.set(step.variable, span(1, Math.max(1, this.rangeOf(step.size).highest), true));
      return { ...step, onlyIf: active };
    }
    const canSkip = step.kind === 'add' && typeof step.index === 'number';
    return canSkip ? { ...step, value: this.select(active, step.value, 0) } : undefined;
  }

  /** Whether it is a whole number from 0, and under `end`. */
  private isBelow(value: Expr, end: number): boolean {
    const { lowest, highest, whole, nobody } = this.rangeOf(value);
    return whole && !nobody && lowest >= 0 && highest < end;
  }

  private rangeOf(expr: Expr): Range {
    return this.ranges.rangeOf(expr, (part) => {
      if (part.op === 'within') return this.rangeOf(part.a);
      if (part.op === 'nobody') return exactly(-1);
      // A table, or a variable that changes, may not have been written yet.
      if (part.op === 'load')
        return this.asNumbers(join(exactly(0), this.ranges.contents(part.table, this.rangeOf(part.a))));
      if (part.op !== 'variable') return undefined;
      const due = this.ranges.rangeOf(part);
      const known = this.somebodies.includes(part) ? { ...due, nobody: false } : this.asNumbers(due);
      const range = join(this.speculated.get(part), known);
      return part.changes ? join(range, exactly(0)) : range;
    });
  }

  private asNumbers(range: Range): Range {
    return range.nobody ? join({ ...range, nobody: false }, exactly(-1)) : range;
  }
}
