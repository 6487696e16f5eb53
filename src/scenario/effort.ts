import { refuse } from '../base/diagnostics.js';
import { LIMITS } from '../base/limits.js';
import { readShare, readWhole } from './numbers.js';
import type { Effort, Tolerance } from './scenario.js';
import { type Leaf, leafAt, type Stack, stackAt, valueAt } from './tree.js';
import { readFlag } from './values.js';

const DEFAULT_FIGHTS = [1_000_000, 500_000, 200_000, 100_000, 50_000, 20_000, 10_000, 5_000, 2_000];
/** By default a variant's whole sweep gets no more fights than this, unless it has very many points. */
const SWEEP_FIGHTS = 20_000_000;

/** A bare 0.1 is more likely ±0.1 points than ±10. */
const LARGEST_BARE_MARGIN = 0.049;
/** The limit on fights is enough for this, even for an even chance. */
const FINEST_PRECISION = 0.000_05;

function readMargin(leaf: Leaf, what: string, finest: number): number {
  const margin = readShare(leaf, LARGEST_BARE_MARGIN);
  if (margin >= finest && margin <= 1) return margin;
  return refuse(`${what} must be from ${finest * 100}% to 100%, not ${leaf.text}.`, leaf.at);
}

/** The last patch that speaks of effort decides it, so `--fights` wins over the file's `precision`. */
export function effortOf(patches: Stack, points: number): Effort {
  const flag = leafAt(patches, 'exact');
  const exact = flag && readFlag(flag, 'exact');
  const [fights, precision] = [leafAt(patches, 'fights'), leafAt(patches, 'precision')];
  for (const patch of patches.toReversed()) {
    if (exact && valueAt(patch, 'exact')) return { kind: 'exact' };
    const [count, margin] = [valueAt(patch, 'fights') && fights, valueAt(patch, 'precision') && precision];
    if (count && margin) refuse('fights and precision cannot both be given.', margin.at, 'Remove one.');
    if (count) return { kind: 'fights', fights: readWhole(count, 'fights', 1, LIMITS.fights) };
    if (margin) return { kind: 'precision', precision: readMargin(margin, 'precision', FINEST_PRECISION) };
  }
  return {
    kind: 'fights',
    fights: DEFAULT_FIGHTS.find((count) => count * points <= SWEEP_FIGHTS) ?? DEFAULT_FIGHTS.at(-1)!,
  };
}

const DEFAULT_TOLERANCE: Tolerance = { share: 0.005, mean: 0.02 };

/** A single value is the tolerance for shares. */
export function toleranceOf(patches: Stack): Tolerance {
  const stack = stackAt(patches, 'tolerance');
  const [share, mean] = [stack[0]?.kind === 'leaf' ? stack[0] : leafAt(stack, 'share'), leafAt(stack, 'mean')];
  return {
    share: share ? readMargin(share, 'tolerance', 0) : DEFAULT_TOLERANCE.share,
    mean: mean ? readMargin(mean, 'tolerance', 0) : DEFAULT_TOLERANCE.mean,
  };
}
