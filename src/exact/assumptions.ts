import type { Table } from '../ir/program.js';

/** Guesses that keep states few and small. A fight that breaks one makes the solver start again without it. */
export interface Assumptions {
  /** No list, such as the blows of a round or the faces of a pool, has more entries than this for each member. */
  readonly room: number;
  /** Whole numbers with no known bound stay within 16 bits. */
  readonly smallNumbers: boolean;
  /** The stats and tracks of the dead are never read, but for these. */
  readonly readWhenDead: readonly Table[];
}

export const FIRST_ASSUMPTIONS: Assumptions = { room: 2, smallNumbers: true, readWhenDead: [] };

export class AssumptionFailed extends Error {
  constructor(readonly assumptions: Assumptions) {
    super('The solver must start again.');
  }
}
