import { refuse } from '../base/diagnostics.js';
import { LIMITS } from '../base/limits.js';
import type { Distribution } from '../dice/distribution.js';
import { RESULTS, type SeatedCalculation, writeCalculation } from '../fight/calculation.js';
import { Layout } from '../tally/layout.js';
import { Accounts } from './accounts.js';
import { BlowsByTarget } from './blows.js';
import type { SolverProblem } from './problem.js';
import { forSolver } from './program.js';
import { FamilySolver } from './solver.js';
import { weightedDice } from './weighted-dice.js';

/** Counting a result among many takes far longer than the effort that is charged for it, so it has a limit of its own. */
const MOST_COUNTED = 3 * LIMITS.outcomes;

function problemFor({ cell, instance }: SeatedCalculation): SolverProblem {
  const { at } = instance.rule;
  const refuseTooLarge = (causes: readonly string[]): never => {
    const parts = causes.length > 0 ? ` It varies most in ${causes.join(', ')}.` : '';
    const mend = 'Use fewer or smaller dice, or keep fewer of their results at once.';
    return refuse(`This roll is too large to work out exactly.${parts}`, at, mend);
  };
  let counted = 0;
  const binOf = (value: number): number => (++counted > MOST_COUNTED ? refuseTooLarge([]) : value + 0);
  return {
    maxRounds: 1,
    mostEffort: LIMITS.oddsEffort,
    faultNote: 'The roll can come to this.',
    openAccounts: (layout) => new Accounts(layout, cell, binOf),
    refuseTooLarge,
    refuseTooLong: () => refuse('This roll is too long to work out exactly, once every call is written out.', at),
  };
}

/** Every result of a calculation, exactly. Throws an `InputError` if it is too large, or can go wrong. */
export function solveCalculation(calculation: SeatedCalculation): Distribution {
  const problem = problemFor(calculation);
  const stage = writeCalculation(calculation, { Blows: BlowsByTarget, writePool: weightedDice() });
  const program = forSolver(stage, new Layout(calculation.cell, 0)) ?? problem.refuseTooLong();
  const solving = new FamilySolver(program).solve(problem, 0);
  let step = solving.next();
  while (!step.done) step = solving.next();
  const accounts = step.value;
  const outcomes = accounts.binned(RESULTS).map(([value, probability]) => ({ value, probability }));
  outcomes.sort((a, b) => a.value - b.value);
  const mean = outcomes.reduce((sum, { value, probability }) => sum + value * probability, 0);
  return { outcomes, mean, cutOff: accounts.cutOff };
}
