import type { Operator } from '../../dice/notation.js';
import { and, between, equal, floor, not, onPaper, times } from '../../ir/ops.js';
import type { Expr, Fault } from '../../ir/program.js';
import type { Typed } from '../check/typed.js';
import type { Frame } from './frame.js';

/** Well short of infinity, so that a few such numbers can still be added up. */
const LARGEST = 1e300;
/** Adding no more than this to a number near the largest is lost in rounding. */
const NEGLIGIBLE = 1e280;

const isWithin = (value: Expr, bound: number): Expr => between(value, -bound, bound);

const tooLarge = ({ at }: Typed): Fault => ({
  at,
  cause: () => 'This makes a number too large to work with.',
  mend: 'Cap it with min(…).',
});

/** Range analysis drops the check if either term is bounded, so a running total that nothing reads stays dead. */
function sum(frame: Frame, operator: '+' | '-', a: Expr, b: Expr, right: Typed): Expr {
  const areBothLarge = and(not(isWithin(a, NEGLIGIBLE)), not(isWithin(b, NEGLIGIBLE)));
  if (areBothLarge === 0 || frame.context.isCompared) return onPaper(operator, a, b);
  const total = frame.b.hold(onPaper(operator, a, b), 'sum');
  frame.b.if(not(isWithin(total, LARGEST)), () => frame.b.if(areBothLarge, () => frame.fail(tooLarge(right))));
  return total;
}

/** It stops the fight before a result can become infinite. `right` is where `b` came from. */
export function arithmetic(frame: Frame, operator: Operator | 'mod', a: Expr, b: Expr, right: Typed): Expr {
  if (operator === '+' || operator === '-') return sum(frame, operator, a, b, right);
  const checked = (result: Expr): Expr => {
    const held = frame.b.hold(result);
    frame.require(isWithin(held, LARGEST), tooLarge(right));
    return held;
  };
  if (operator === '*') return checked(onPaper('*', a, b));
  const [top, bottom] = [frame.b.hold(a), frame.b.hold(b)];
  frame.require(not(equal(bottom, 0)), { at: right.at, cause: () => 'This divides by zero.' });
  const unchecked = onPaper('/', top, bottom);
  const quotient = typeof b === 'number' && Math.abs(b) >= 1 ? unchecked : checked(unchecked);
  return operator === '/' ? quotient : onPaper('-', top, times(bottom, floor(quotient)));
}
