/** What a branch shows of a combatant not being nobody, which ranges are too coarse to follow. */
import type { Expr, If, Step, Variable } from '../program.js';
import { leaves } from '../walk.js';

/** The variable that an expression tests for being nobody. */
export function testedForNobody(expr: Expr): Variable | undefined {
  if (typeof expr === 'number' || expr.op !== '==' || typeof expr.b === 'number' || expr.b.op !== 'nobody') return;
  return typeof expr.a === 'object' && expr.a.op === 'variable' && !expr.a.changes ? expr.a : undefined;
}

/** The variables that are known to hold somebody, in each arm of a branch and after it. */
export function somebodiesAround(
  { test, yes }: If<Step>,
  before: readonly Variable[],
): Record<'yes' | 'no' | 'after', readonly Variable[]> {
  const adding = (variable: Variable | undefined): readonly Variable[] => (variable ? [...before, variable] : before);
  const no = adding(testedForNobody(test));
  return {
    yes: typeof test === 'object' && test.op === 'not' ? adding(testedForNobody(test.a)) : before,
    no,
    after: leaves(yes) ? no : before,
  };
}
