import type { Basis } from '../analysis/results.js';
import { GRAIN } from '../tally/grain.js';

/**
 * The gate's intervals reach this many standard errors, and a share's misses less than once in 500,000.
 * A 95% interval will not do: a scenario has hundreds of metrics, and each is looked at again as fights are added.
 */
export const GATE_Z = 5;

/** Verdicts are sought after this many fights, and then each time they double. Threads and timing have no say. */
export const FIRST_LOOK = Math.ceil(4000 / GRAIN) * GRAIN;

/** Enough to know any share to an eighth of a point. */
export const MOST_FIGHTS = 1024 * FIRST_LOOK;

/** Sums of probabilities that differ by less than this are equal. */
export const SLACK = 1e-9;

export function hasHad({ method, fights }: Basis, enough: number): boolean {
  return method === 'exact' || fights >= enough;
}
