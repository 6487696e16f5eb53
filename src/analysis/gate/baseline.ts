import type { Cell, SweepPoint } from '../../fight/cell.js';
import { type Metric, metricsOf, repeatsItsSide } from '../../fight/metrics.js';
import type { Scenario } from '../../scenario/scenario.js';
import { type Description, describeCell } from '../changes.js';
import { basisOf, type Evidence, estimateOf } from '../estimates.js';
import type { Estimate } from '../results.js';
import { isSharpEnough, type Standard } from './drift.js';
import { passagesOf } from './edited-rules.js';
import { sealOf } from './seal.js';
import { GATE_Z } from './sureness.js';

export type CellName = Pick<Cell, 'variant' | 'sweep'>;

export interface RecordedCell extends CellName {
  /** 0 if it was solved. */
  readonly fights: number;
  /** See `sealOf`. */
  readonly seal: string;
  readonly setup: Description;
  /** With intervals of `GATE_Z`. */
  readonly metrics: ReadonlyMap<string, Estimate>;
}

/** A scenario's figures as they stood when the designer last approved them. */
export interface Baseline {
  readonly seed: string;
  /** The fingerprints of the passages of each rule set, under its name. */
  readonly rules: ReadonlyMap<string, ReadonlySet<string>>;
  readonly cells: readonly RecordedCell[];
}

function inPathOrder(sweep: SweepPoint): [string, SweepPoint[string]][] {
  return Object.entries(sweep).sort(([a], [b]) => (a < b ? -1 : 1));
}

/** The same for a cell however the variants and the sweep are ordered. */
export function keyOf({ variant, sweep }: CellName): string {
  return JSON.stringify([variant, inPathOrder(sweep)]);
}

export function watchedMetrics(cell: Cell): Metric[] {
  return metricsOf(cell).filter((metric) => !repeatsItsSide(cell, metric));
}

/** A thousandth of a point. Intervals are rounded outward, so that they lose none of their sureness. */
const STEPS = 1e5;

function rounded(estimate: Estimate): Estimate {
  if (estimate.value === null) return estimate;
  const { value, low, high } = estimate;
  return {
    value: Math.round(value * STEPS) / STEPS,
    low: Math.floor(low * STEPS) / STEPS,
    high: Math.ceil(high * STEPS) / STEPS,
  };
}

/** What a baseline is to hold of a cell, or nothing if more fights are needed first. */
export function recordOf(evidence: Evidence, opening: string, standard: Standard): RecordedCell | undefined {
  const { cell } = evidence;
  const { method, fights } = basisOf(evidence);
  const metrics = new Map<string, Estimate>();
  for (const metric of watchedMetrics(cell)) {
    const estimate = estimateOf(evidence, metric, GATE_Z);
    if (method === 'sampled' && !isSharpEnough(metric, { estimate, fights }, standard)) return undefined;
    metrics.set(metric.name, rounded(estimate));
  }
  return {
    variant: cell.variant,
    sweep: cell.sweep,
    fights,
    seal: sealOf(opening, metrics),
    setup: describeCell(cell),
    metrics,
  };
}

export function baselineOf({ seed, cells }: Scenario, records: readonly RecordedCell[]): Baseline {
  const rules = new Map<string, Set<string>>();
  for (const ruleSet of new Set(cells.map((cell) => cell.ruleSet))) {
    const fingerprints = passagesOf(ruleSet).map(({ fingerprint }) => fingerprint);
    rules.set(ruleSet.name, new Set([...(rules.get(ruleSet.name) ?? []), ...fingerprints]));
  }
  return { seed, rules, cells: records };
}
