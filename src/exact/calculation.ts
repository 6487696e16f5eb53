import { refuse } from '../base/diagnostics.js';
import { LIMITS } from '../base/limits.js';
import type { Distribution } from '../dice/distribution.js';
import { RESULTS, type SeatedCalculation, writeCalculation } from '../fight/calculation.js';
import { Layout } from '../tally/layout.js';
import { Accounts } from './accounts.js';
import { BlowsByTarget } from './blows.js';
import { forSolver } from './program.js';
import { FamilySolver } from './solver.js';
import type { Subject } from './subject.js';

function subjectFor({ cell, instance }: SeatedCalculation): Subject {
  const { at } = instance.rule;
  return {
    maxRounds: 1,
    mostEffort: LIMITS.oddsEffort,
    faultNote: 'The roll can come to this.',
    openAccounts: (layout) => new Accounts(layout, cell, (value) => value + 0),
    refuseTooLarge(causes) {
      const parts = causes.length > 0 ? ` It varies most in ${causes.join(', ')}.` : '';
      const mend = 'Use fewer or smaller dice. Plain dice, with no "if", "let" or comparison, can be far larger.';
      return refuse(`This roll is too large to work out exactly.${parts}`, at, mend);
    },
    refuseTooLong: () => refuse('This roll is too long to work out exactly, once every call is written out.', at),
  };
}

/** Every result of a calculation, exactly. Throws an `InputError` if it is too large, or can go wrong. */
export function solveCalculation(calculation: SeatedCalculation): Distribution {
  const subject = subjectFor(calculation);
  const stage = writeCalculation(calculation, BlowsByTarget);
  const program = forSolver(stage, new Layout(calculation.cell, 0)) ?? subject.refuseTooLong();
  const solving = new FamilySolver(program).solve(subject, 0);
  let step = solving.next();
  while (!step.done) step = solving.next();
  const accounts = step.value;
  const outcomes = accounts.binned(RESULTS).map(([value, probability]) => ({ value, probability }));
  outcomes.sort((a, b) => a.value - b.value);
  const mean = outcomes.reduce((sum, { value, probability }) => sum + value * probability, 0);
  return { outcomes, mean, cutOff: accounts.cutOff };
}
