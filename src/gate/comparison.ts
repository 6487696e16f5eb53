import { type Change, RULES_TEXT } from '../analysis/changes.js';
import { basisOf, type Evidence, estimateOf, quantileEstimate } from '../analysis/estimates.js';
import type { Basis, Estimate } from '../analysis/results.js';
import type { Cell } from '../fight/cell.js';
import { type Metric, metricsOf } from '../tally/metrics.js';
import type { Baseline, RecordedCell } from './baseline.js';
import { GATE_Z } from './confidence.js';
import { fingerprintOfRules } from './definitions.js';
import { allowedMove, type Criteria, type DriftVerdict, driftVerdict } from './drift.js';
import { type Edit, editsSince } from './edits.js';
import { editsSinceFormat1 } from './format-1.js';
import { matchNames } from './matching.js';
import { setupChanges, setupOf, watchedMetrics } from './setup.js';

export interface Move {
  readonly metric: Metric;
  readonly before: Estimate;
  readonly after: Estimate;
  /** The tolerance, in the metric's own unit. */
  readonly allowed: number;
  readonly verdict: DriftVerdict;
}

/** A cell against its record in the baseline. */
export interface CellComparison {
  readonly cell: number;
  readonly before: Basis;
  readonly after: Basis;
  readonly moves: readonly Move[];
  /** Metrics that only the baseline has, and those that only the cell has. */
  readonly lost: readonly string[];
  readonly unrecorded: readonly Metric[];
  /** What differs in the stats and options, and in the rules. */
  readonly changes: readonly Change[];
  readonly edits: readonly Edit[];
}

function recordedNames({ metrics }: RecordedCell, cell: Cell): Map<string, string> {
  return matchNames(
    metricsOf(cell).map(({ name }) => name),
    metrics.keys(),
  );
}

export function movesOf(record: RecordedCell, evidence: Evidence, criteria: Criteria): Move[] {
  const { tolerance } = criteria;
  const { fights } = basisOf(evidence);
  const names = recordedNames(record, evidence.cell);
  return metricsOf(evidence.cell).flatMap((metric) => {
    if (!names.has(metric.name)) return [];
    const before = record.metrics.get(names.get(metric.name)!)!;
    // A sliver of the fights can carry a quantile over a step, so that sliver is held to the tolerance for a share.
    const after =
      metric.unit === 'quantile'
        ? quantileEstimate(evidence, metric, GATE_Z, tolerance.share)
        : estimateOf(evidence, metric, GATE_Z);
    const verdict = driftVerdict(
      metric,
      { estimate: before, fights: record.fights },
      { estimate: after, fights },
      criteria,
    );
    return { metric, before, after, verdict, allowed: allowedMove(metric, before.value ?? 0, tolerance) };
  });
}

/** The moves of a cell that is having the very fights that were recorded. */
export function unchangedMoves(moves: readonly Move[]): Move[] {
  return moves.map((move) => ({ ...move, after: move.before, verdict: 'steady' }));
}

function editsOf({ rules, unnamedRules }: Baseline, { setup }: RecordedCell, { ruleSet }: Cell): Edit[] {
  // It goes without saying that another rule set has other rules.
  if (setup.rules !== ruleSet.name || setup[RULES_TEXT] === fingerprintOfRules(ruleSet)) return [];
  const [named, unnamed] = [rules.get(setup[RULES_TEXT]!), unnamedRules?.get(ruleSet.name)];
  if (named) return editsSince(named, ruleSet);
  return unnamed ? editsSinceFormat1(unnamed, ruleSet) : [];
}

export function comparisonOf(
  index: number,
  baseline: Baseline,
  record: RecordedCell,
  evidence: Evidence,
  moves: readonly Move[],
): CellComparison {
  const { cell } = evidence;
  const names = recordedNames(record, cell);
  const compared = new Set(names.values());
  return {
    cell: index,
    before: { method: record.fights > 0 ? 'sampled' : 'exact', fights: record.fights },
    after: basisOf(evidence),
    moves,
    lost: [...record.metrics].flatMap(([name, { value }]) => (compared.has(name) || value === null ? [] : name)),
    unrecorded: watchedMetrics(cell).filter(({ name }) => !names.has(name)),
    changes: setupChanges(record.setup, setupOf(cell)),
    edits: editsOf(baseline, record, cell),
  };
}

/** What the first baselines recorded. Do not add to it: a later metric is one that a sound baseline may lack. */
const ALWAYS_RECORDED = new Set(
  `rounds rounds.median rounds.p95 draw stalemate wins any_dead all_dead any_maimed dead maimed injured unhurt
  dead_or_maimed dead_in_fight fled down survived wiped_out`.split(/\s+/),
);

/** A new event, a new reported value or a metric that is new to Woundlab says nothing of the balance. */
export function isAddition({ scope, key }: Metric): boolean {
  return !(['fight', 'side', 'squad', 'campaign'].includes(scope) && ALWAYS_RECORDED.has(key));
}

export function holds({ moves, lost, unrecorded }: CellComparison): boolean {
  return moves.every(({ verdict }) => verdict === 'steady') && lost.length === 0 && unrecorded.every(isAddition);
}
