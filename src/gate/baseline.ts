import type { Description } from '../analysis/changes.js';
import { basisOf, type Evidence, estimateOf } from '../analysis/estimates.js';
import type { Estimate } from '../analysis/results.js';
import type { Cell, SweepPoint } from '../fight/cell.js';
import type { Scenario } from '../scenario/scenario.js';
import { checksumOf } from './checksum.js';
import { GATE_Z } from './confidence.js';
import { definitionsOf, fingerprintOfRules, type RecordedDefinition } from './definitions.js';
import { type Criteria, isSharpEnough } from './drift.js';
import { normalized } from './matching.js';
import { setupOf, watchedMetrics } from './setup.js';

export type CellName = Pick<Cell, 'variant' | 'sweep'>;

export interface RecordedCell extends CellName {
  /** 0 if it was solved. */
  readonly fights: number;
  /** See `checksumOf`. */
  readonly checksum: string;
  readonly setup: Description;
  /** With intervals of `GATE_Z`. */
  readonly metrics: ReadonlyMap<string, Estimate>;
}

/** A scenario's figures as they stood when the designer last approved them. */
export interface Baseline {
  readonly seed: string;
  /** What each rule set defines, under the fingerprint that the cells' setups give for it. */
  readonly rules: ReadonlyMap<string, readonly RecordedDefinition[]>;
  /** In place of `rules` if it was read from format 1: bare fingerprints, under each rule set's name. */
  readonly unnamedRules?: ReadonlyMap<string, ReadonlySet<string>>;
  readonly cells: readonly RecordedCell[];
}

function inPathOrder(sweep: SweepPoint): [string, SweepPoint[string]][] {
  return Object.entries(sweep).sort(([a], [b]) => (normalized(a) < normalized(b) ? -1 : 1));
}

/** The same for a cell however the variants and the sweep are ordered. */
export function keyOf({ variant, sweep }: CellName): string {
  return JSON.stringify([variant, inPathOrder(sweep)]);
}

/** A thousandth of a point. Intervals are rounded outward, so that they lose none of their confidence. */
const STEPS = 1e5;

/** How far a figure is from a recorded one. What the rounding of the record can explain is no change. */
export function changeFrom(recorded: number, value: number): number {
  return Math.round(value * STEPS) / STEPS === recorded ? 0 : value - recorded;
}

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
export function recordOf(evidence: Evidence, firstLook: Evidence, criteria: Criteria): RecordedCell | undefined {
  const { cell } = evidence;
  const { method, fights } = basisOf(evidence);
  const metrics = new Map<string, Estimate>();
  for (const metric of watchedMetrics(cell)) {
    const estimate = estimateOf(evidence, metric, GATE_Z);
    if (method === 'sampled' && !isSharpEnough(metric, { estimate, fights }, criteria)) return undefined;
    metrics.set(metric.name, rounded(estimate));
  }
  return {
    variant: cell.variant,
    sweep: cell.sweep,
    fights,
    checksum: checksumOf(firstLook, metrics),
    setup: setupOf(cell),
    metrics,
  };
}

export function baselineOf({ seed, cells }: Scenario, records: readonly RecordedCell[]): Baseline {
  const ruleSets = new Set(cells.map((cell) => cell.ruleSet));
  const rules = new Map(Array.from(ruleSets, (ruleSet) => [fingerprintOfRules(ruleSet), definitionsOf(ruleSet)]));
  return { seed, rules, cells: records };
}
