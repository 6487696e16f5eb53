/** A reported value is counted in thousandths, which no lane could hold. Its column holds how many thousands. */
import type { Block, Expr } from '../../ir/program.js';
import type { RangeAnalysis } from '../../ir/range-analysis.js';
import { visitSteps } from '../../ir/walk.js';

/** An amount as a whole number times a constant. */
export function factored(amount: Expr, ranges: RangeAnalysis): { count: Expr; unit: number } {
  if (typeof amount === 'number') return { count: Math.sign(amount), unit: Math.abs(amount) };
  const isScaled = amount.op === '*' && Number.isInteger(amount.b) && (amount.b as number) > 0;
  return isScaled && ranges.rangeOf(amount.a).whole
    ? { count: amount.a, unit: amount.b as number }
    : { count: amount, unit: 1 };
}

const greatestDivisor = (a: number, b: number): number => (b === 0 ? a : greatestDivisor(b, a % b));

/** For each counter, what all that is added to it is a multiple of. */
export function unitsOf(main: Block, ranges: RangeAnalysis): Map<number, number> {
  const units = new Map<number, number>();
  // One step may add to any of a run of counters, which must then have one unit.
  for (let isSettled = false; !isSettled; ) {
    isSettled = true;
    visitSteps(main, (step) => {
      if (step.kind !== 'add') return;
      const { lowest, highest } = ranges.rangeOf(step.index);
      const counters = Array.from({ length: highest - lowest + 1 }, (_, place) => lowest + place);
      const unit =
        counters.reduce(
          (all, counter) => greatestDivisor(all, units.get(counter) ?? 0),
          factored(step.value, ranges).unit,
        ) || 1;
      isSettled &&= counters.every((counter) => units.get(counter) === unit);
      for (const counter of counters) units.set(counter, unit);
    });
  }
  return units;
}
