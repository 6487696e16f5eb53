import { fingerprintOfText } from '../analysis/changes.js';
import type { Evidence } from '../analysis/estimates.js';
import type { Estimate } from '../analysis/results.js';
import { setupOf } from './setup.js';

// Most commits touch no given cell. If its settings and rules are as they were, only Woundlab itself can have moved it.
// If its first 4,000 fights also add up to the very same sums, that has changed under 0.4% of all its fights,
// as surely as the gate knows anything. So the rest need not be run.

/**
 * Ties recorded figures to a cell's settings and rules, and to what its first fights came to.
 * Figures that were edited, or badly merged, no longer match it.
 */
export function checksumOf({ cell, counts }: Evidence, metrics: ReadonlyMap<string, Estimate>): string {
  const sums = Array.from(metrics.keys(), (name) => counts.moments.get(name));
  return fingerprintOfText(JSON.stringify([setupOf(cell), sums, [...metrics]]));
}
