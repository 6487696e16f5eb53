import { marginOf } from '../analysis/intervals.js';
import type { Estimate, Interval } from '../analysis/results.js';
import type { Tolerance } from '../scenario/scenario.js';
import type { Metric } from '../tally/metrics.js';
import { GATE_Z, MOST_FIGHTS, SLACK } from './confidence.js';

// No number of fights can tell a move just inside the tolerance from one just outside. So there are two lines:
// a metric has drifted once it is surely past the tolerance, and is steady once it is surely short of twice that.
// The room between them is what lets an unchanged cell pass after few fights.

export type DriftVerdict = 'steady' | 'drifted' | 'too close';

/** A metric with an interval of `GATE_Z`, and the fights behind it: 0 if it was solved. */
export interface Measurement {
  readonly estimate: Estimate;
  readonly fights: number;
}

export interface Criteria {
  readonly tolerance: Tolerance;
  /** They can make the gate sharper, and never blunter. */
  readonly fightsAskedFor: number;
}

/** Means are many and often tiny, so they get no more than the default tolerance needs for a share. */
const MOST_FIGHTS_FOR_A_MEAN = MOST_FIGHTS / 4;

/** A baseline's margin may take up this part of the move that must be caught. */
const BASELINES_PART = 1 / 4;

export function allowedMove({ unit }: Pick<Metric, 'unit'>, before: number, { share, mean }: Tolerance): number {
  return unit === 'share' ? share : mean * Math.abs(before);
}

/**
 * The move that must be caught: twice the tolerance, or failing that the least that a baseline of the most fights
 * can show. Without that floor, `tolerance: 0` or 2% of a rare event would never be settled.
 */
function moveToCatch(
  { unit }: Pick<Metric, 'unit'>,
  allowed: number,
  measurements: readonly Measurement[],
  { fightsAskedFor }: Criteria,
): number {
  const most = Math.max(fightsAskedFor, unit === 'share' ? MOST_FIGHTS : MOST_FIGHTS_FOR_A_MEAN);
  const marginsOfOneFight = measurements.map(({ estimate, fights }) =>
    estimate.value === null ? 0 : marginOf(estimate) * Math.sqrt(fights),
  );
  const marginOfACoin = GATE_Z / 2;
  return Math.max(2 * allowed, Math.max(marginOfACoin, ...marginsOfOneFight) / Math.sqrt(most) / BASELINES_PART);
}

/** Whether a reading will do for a baseline. Every metric's does by the most fights. */
export function isSharpEnough(metric: Pick<Metric, 'unit'>, measurement: Measurement, criteria: Criteria): boolean {
  const { estimate } = measurement;
  if (estimate.value === null || metric.unit === 'quantile') return true;
  const allowed = allowedMove(metric, estimate.value, criteria.tolerance);
  return marginOf(estimate) <= moveToCatch(metric, allowed, [measurement], criteria) * BASELINES_PART + SLACK;
}

/** The least and the most that the truths can be apart, however the dice of the two runs are related. */
function distance(a: Interval, b: Interval): { least: number; most: number } {
  return { least: Math.max(0, a.low - b.high, b.low - a.high), most: Math.max(a.high - b.low, b.high - a.low) };
}

function halved({ value, low, high }: Interval): Interval {
  return { value, low: (value + low) / 2, high: (value + high) / 2 };
}

function widened({ value, low, high }: Interval, margin: number): Interval {
  return { value, low: Math.min(low, value - margin), high: Math.max(high, value + margin) };
}

export function driftVerdict(
  metric: Pick<Metric, 'unit'>,
  before: Measurement,
  after: Measurement,
  criteria: Criteria,
): DriftVerdict {
  const [was, seen] = [before.estimate, after.estimate];
  if (was.value === null || seen.value === null) return was.value === seen.value ? 'steady' : 'drifted';
  // A short run that has yet to meet a rare, huge value thinks itself surer than it is. The baseline knows better.
  const isSampledMean = metric.unit === 'mean' && after.fights > 0;
  const is = isSampledMean ? widened(seen, marginOf(was) * Math.sqrt(before.fights / after.fights)) : seen;

  const allowed = allowedMove(metric, was.value, criteria.tolerance) + SLACK;
  if (distance(was, is).least > allowed) return 'drifted';
  // On a step, no number of fights narrows a quantile.
  if (metric.unit === 'quantile') return 'steady';
  // A false alarm has hundreds of metrics to come from, and a miss only the one that moved. Half the margin will do.
  const { least, most } = distance(halved(was), halved(is));
  return least <= allowed && most < moveToCatch(metric, allowed, [before, after], criteria) ? 'steady' : 'too close';
}
