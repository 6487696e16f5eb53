import { LIMITS } from '../base/limits.js';
import type { Effort } from '../scenario/scenario.js';
import { Z95 } from './intervals.js';

/** The fights that a scenario wants for each cell. For a precision, as many as would give it to any share. */
export function fightsFor(effort: Effort): number {
  if (effort.kind === 'exact') return 0;
  if (effort.kind === 'fights') return effort.fights;
  return Math.min(Math.ceil((Z95 / 2 / effort.precision) ** 2), LIMITS.fights);
}
