/** Tells what cannot happen from what was not seen. Each question to the compiler takes milliseconds, so it asks few. */
import type { CellResult } from '../analysis/results.js';
import type { Cell } from '../fight/cell.js';
import { kindOf } from '../fight/families.js';
import { impossibleIn } from '../sampler/impossible.js';
import type { Metric } from '../tally/metrics.js';

export interface MeasuredCell {
  readonly cell: Cell;
  readonly result: CellResult;
  readonly metrics: ReadonlyMap<string, Metric>;
}

/** Past this many cells, only whole families are asked about. */
const MOST_ASKED_ALONE = 60;

interface Proof {
  readonly cells: readonly Cell[];
  readonly inlines: boolean;
  readonly namesIn: (cell: Cell) => ReadonlySet<string>;
}

/** Under the first of the cells, so that a summary, its page and each sharper page of a run ask once between them. */
const proofs = new WeakMap<Cell, Proof[]>();

function proofFor(cells: readonly Cell[], inlines = false): Proof {
  const known = proofs.get(cells[0]!) ?? [];
  const fits = (proof: Proof): boolean =>
    proof.inlines === inlines &&
    proof.cells.length === cells.length &&
    proof.cells.every((cell, at) => cell === cells[at]);
  const proof = known.find(fits) ?? { cells, inlines, namesIn: impossibleIn(cells, inlines) };
  if (!known.includes(proof)) proofs.set(cells[0]!, [...known, proof]);
  return proof;
}

/** Ranges say nothing of how a fight ends. */
export function isProvable({ scope, key, modeled }: Metric): boolean {
  return modeled && !['fight', 'value', 'measure'].includes(scope) && key !== 'wins';
}

/**
 * The metrics that are proved to be 0 in one of some cells. One proof serves all of them that share a program. A cell is
 * asked about alone if it lacks what another has, and thoroughly if a whole side's death or maiming is still in doubt.
 */
export function impossibleAmong(
  all: readonly MeasuredCell[],
  { cell, result, metrics }: MeasuredCell,
): ReadonlySet<string> {
  const family = all.filter((other) => other.cell.ruleSet === cell.ruleSet && kindOf(other.cell) === kindOf(cell));
  const shared = proofFor(family.map((other) => other.cell)).namesIn(cell);
  if (all.length > MOST_ASKED_ALONE) return shared;
  const doubtful = [...metrics.values()].filter(
    (metric) =>
      result.metrics[metric.name]!.value === 0 &&
      isProvable(metric) &&
      metric.per !== 'side' &&
      !shared.has(metric.name),
  );
  const inlines = doubtful.some(({ scope, key }) => scope === 'side' && (key === 'dead' || key === 'maimed'));
  const isApart = doubtful.some(({ name }) => family.some((other) => other.result.metrics[name]?.value));
  return inlines || isApart ? new Set([...shared, ...proofFor([cell], inlines).namesIn(cell)]) : shared;
}
