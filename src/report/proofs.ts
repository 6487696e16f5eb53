/** Tells what cannot happen from what was not seen. Each question to the compiler takes milliseconds, so it asks few. */
import { describeCell } from '../analysis/changes.js';
import type { CellResult } from '../analysis/results.js';
import { RecentlyUsed } from '../base/recently-used.js';
import type { Cell } from '../fight/cell.js';
import { kindOf } from '../fight/families.js';
import { impossibleIn } from '../sampler/impossible.js';
import type { Metric } from '../tally/metrics.js';

export interface MeasuredCell {
  readonly cell: Cell;
  readonly result: CellResult;
  readonly metrics: ReadonlyMap<string, Metric>;
}

type Proof = (cell: Cell) => ReadonlySet<string>;

/** By all that the cells' fights depend on, so that an edit costs a proof only for the variants that it changes. */
const proofs = new RecentlyUsed<Proof>(200);
const descriptions = new WeakMap<Cell, string>();

function descriptionOf(cell: Cell): string {
  if (!descriptions.has(cell)) descriptions.set(cell, JSON.stringify(describeCell(cell)));
  return descriptions.get(cell)!;
}

function proofFor(measured: readonly MeasuredCell[], inlines: boolean): Proof {
  const cells = measured.map(({ cell }) => cell);
  const key = `${inlines}${cells.map(descriptionOf).join()}`;
  return proofs.get(key, () => impossibleIn(cells, inlines));
}

/** Ranges say nothing of how a fight ends. */
export function isProvable({ scope, key, modeled }: Metric): boolean {
  return modeled && !['fight', 'value', 'measure'].includes(scope) && key !== 'wins';
}

/**
 * The proof for a variant's cells. One serves all the variants that share a program. A variant is asked about alone if
 * it lacks what another has, and with inlining if it is still in doubt whether the first side can die or be maimed.
 */
function variantProof(own: readonly MeasuredCell[], family: readonly MeasuredCell[]): Proof {
  const shared = proofFor(family, false);
  const { cell, metrics } = own[0]!;
  const proved = shared(cell);
  const isSeenIn = (some: readonly MeasuredCell[], { name }: Metric): boolean =>
    some.some(({ result }) => result.metrics[name]?.value);
  const doubtful = [...metrics.values()].filter(
    (metric) => isProvable(metric) && metric.per !== 'side' && !proved.has(metric.name) && !isSeenIn(own, metric),
  );
  const inlines = doubtful.some(
    ({ scope, side, key }) => scope === 'side' && side === 0 && (key === 'dead' || key === 'maimed'),
  );
  if (!inlines && !doubtful.some((metric) => isSeenIn(family, metric))) return shared;
  const alone = proofFor(own, inlines);
  return (cell) => new Set([...shared(cell), ...alone(cell)]);
}

/** Gives the metrics that are proved to be 0 in any one of some cells. It asks nothing until it is called. */
export function proverOf(all: readonly MeasuredCell[]): (one: MeasuredCell) => ReadonlySet<string> {
  const known = new Map<Cell, Proof>();
  return ({ cell }) => {
    if (!known.has(cell)) {
      const family = all.filter((other) => other.cell.ruleSet === cell.ruleSet && kindOf(other.cell) === kindOf(cell));
      const own = family.filter((other) => other.cell.variant === cell.variant);
      const proof = variantProof(own, family);
      for (const other of own) known.set(other.cell, proof);
    }
    return known.get(cell)!(cell);
  };
}
