import { type Metric, metricsOf } from '../../fight/metrics.js';
import { type Change, changesBetween, describeCell, RULES_TEXT } from '../changes.js';
import { basisOf, type Evidence, estimateOf, quantileEstimate } from '../estimates.js';
import type { Basis, Estimate } from '../results.js';
import { type Baseline, type RecordedCell, watchedMetrics } from './baseline.js';
import { allowedMove, type DriftVerdict, driftVerdict, type Standard } from './drift.js';
import { type Passage, passagesOf } from './edited-rules.js';
import { GATE_Z } from './sureness.js';

export interface Move {
  readonly metric: Metric;
  readonly before: Estimate;
  readonly after: Estimate;
  /** The tolerance, in the metric's own unit. */
  readonly allowed: number;
  readonly verdict: DriftVerdict;
}

/** A cell against its record in the baseline. */
export interface Comparison {
  readonly cell: number;
  readonly before: Basis;
  readonly after: Basis;
  readonly moves: readonly Move[];
  /** Metrics that only the baseline has, and those that only the cell has. */
  readonly lost: readonly string[];
  readonly unrecorded: readonly Metric[];
  /** What differs in the stats and options, and the passages of the rules that are new or reworded. */
  readonly changes: readonly Change[];
  readonly edits: readonly Passage[];
}

export function movesOf(record: RecordedCell, evidence: Evidence, standard: Standard): Move[] {
  const { tolerance } = standard;
  const { fights } = basisOf(evidence);
  return metricsOf(evidence.cell).flatMap((metric) => {
    const before = record.metrics.get(metric.name);
    if (!before) return [];
    // A sliver of the fights can carry a quantile over a step, so that sliver is held to the tolerance for a share.
    const after =
      metric.unit === 'quantile'
        ? quantileEstimate(evidence, metric, GATE_Z, tolerance.share)
        : estimateOf(evidence, metric, GATE_Z);
    const verdict = driftVerdict(
      metric,
      { estimate: before, fights: record.fights },
      { estimate: after, fights },
      standard,
    );
    return { metric, before, after, verdict, allowed: allowedMove(metric, before.value ?? 0, tolerance) };
  });
}

/** The moves of a cell that is having the very fights that were recorded. */
export function standstillOf(moves: readonly Move[]): Move[] {
  return moves.map((move) => ({ ...move, after: move.before, verdict: 'steady' }));
}

export function comparisonOf(
  index: number,
  { rules }: Baseline,
  record: RecordedCell,
  evidence: Evidence,
  moves: readonly Move[],
): Comparison {
  const { cell } = evidence;
  const compared = new Set(moves.map(({ metric }) => metric.name));
  const changes = changesBetween(record.setup, describeCell(cell));
  const fingerprints = changes.some(({ path }) => path === RULES_TEXT) && rules.get(cell.ruleSet.name);
  return {
    cell: index,
    before: { method: record.fights > 0 ? 'sampled' : 'exact', fights: record.fights },
    after: basisOf(evidence),
    moves,
    lost: [...record.metrics.keys()].filter((name) => !compared.has(name)),
    unrecorded: watchedMetrics(cell).filter(({ name }) => !compared.has(name)),
    changes,
    edits: fingerprints ? passagesOf(cell.ruleSet).filter(({ fingerprint }) => !fingerprints.has(fingerprint)) : [],
  };
}

/** Rules may count a new event or report a new value and leave the balance alone, so that does not fail a cell. */
export function isAddition({ scope }: Metric): boolean {
  return scope === 'event' || scope === 'value';
}

export function holds({ moves, lost, unrecorded }: Comparison): boolean {
  return moves.every(({ verdict }) => verdict === 'steady') && lost.length === 0 && unrecorded.every(isAddition);
}
