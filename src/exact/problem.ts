import { LIMITS } from '../base/limits.js';
import type { Cell } from '../fight/cell.js';
import type { Layout } from '../tally/layout.js';
import { Accounts } from './accounts.js';
import { nameOf, refuseTooLarge, refuseTooLong } from './too-large.js';

/** What is being solved, a fight or one roll: how it is counted, how much it may take, and how it is refused. */
export interface SolverProblem {
  readonly maxRounds: number;
  readonly mostEffort: number;
  /** Said after a fault in the rules. */
  readonly faultNote: string;
  openAccounts(layout: Layout): Accounts;
  /** `causes` are the parts of the state that vary most. */
  refuseTooLarge(causes: readonly string[]): never;
  refuseTooLong(): never;
}

export const problemOf = (cell: Cell): SolverProblem => ({
  maxRounds: cell.maxRounds,
  mostEffort: LIMITS.exactEffort,
  faultNote: `Some fights of ${nameOf(cell)} come to this.`,
  openAccounts: (layout) => new Accounts(layout, cell),
  refuseTooLarge: (causes) => refuseTooLarge(cell, causes),
  refuseTooLong: () => refuseTooLong(cell),
});
