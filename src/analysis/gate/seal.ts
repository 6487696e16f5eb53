import { describeCell, fingerprintOfText, RULES_TEXT } from '../changes.js';
import type { Evidence } from '../estimates.js';
import type { Estimate } from '../results.js';
import { passagesOf } from './edited-rules.js';

// Most commits touch no given cell. If its settings and rules are as they were, only Woundlab itself can have moved it.
// If its first 4,000 fights also add up to the very same sums, that has changed under 0.4% of all its fights,
// as surely as the gate knows anything. So the rest need not be run.

/** A fingerprint of a cell's settings and rules, and of what its first fights came to. */
export function openingOf({ cell, counts }: Evidence): string {
  const passages = passagesOf(cell.ruleSet).map(({ fingerprint }) => fingerprint);
  const settings = { ...describeCell(cell), [RULES_TEXT]: passages };
  return fingerprintOfText(JSON.stringify([settings, [...counts.moments]]));
}

/** Ties recorded figures to the opening that led to them. Figures that were edited, or badly merged, break the seal. */
export function sealOf(opening: string, metrics: ReadonlyMap<string, Estimate>): string {
  return fingerprintOfText(JSON.stringify([opening, [...metrics]]));
}
