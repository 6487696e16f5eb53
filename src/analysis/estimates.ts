import { LIMITS } from '../base/limits.js';
import type { Campaign, Cell } from '../fight/cell.js';
import type { Counts, Histogram, Moments } from '../tally/counts.js';
import type { Metric } from '../tally/metrics.js';
import { isModeledIn, metricsOf } from '../tally/metrics.js';
import { areIdentical } from './changes.js';
import { lengthsOf, quantilesOf } from './distributions.js';
import { meanInterval, quantileRanks, ROUNDING, type Statistic, shareInterval, within, Z95 } from './intervals.js';
import { differenceStatistic, ratioStatistic, trialsOf } from './ratios.js';
import { type Basis, type Estimate, type Interval, OF_NOBODY } from './results.js';

/** What is known of a cell, whether it was sampled or solved. */
export interface Evidence {
  readonly cell: Cell;
  readonly counts: Counts;
  /** Only if it was solved exactly: the probability that the counts leave out. */
  readonly cutOff?: number;
}

export function basisOf({ counts, cutOff }: Evidence): Basis {
  return cutOff === undefined ? { method: 'sampled', fights: counts.fights } : { method: 'exact', fights: 0 };
}

const ZERO: Interval = Object.freeze({ value: 0, low: 0, high: 0 });

/** The commonest result, and the size of a typical departure from it. */
interface ModeAndStep {
  readonly mode: number;
  readonly step: number;
}

function modeAndStepIn(histogram: Histogram): ModeAndStep {
  let [mode, most, sizes, squares] = [0, 0, 0, 0];
  for (const [value, count] of histogram) if (count > most) [mode, most] = [value, count];
  for (const [value, count] of histogram) {
    sizes += count * Math.abs(value - mode);
    squares += count * (value - mode) ** 2;
  }
  return { mode, step: sizes > 0 ? squares / sizes : 1 };
}

function histogramOf(counts: Counts, { scope, name }: Metric): Histogram {
  return scope === 'fight' ? lengthsOf(counts) : counts[scope === 'measure' ? 'measures' : 'values'].get(name)!;
}

const isSigned = ({ scope, unit }: Metric): boolean => scope === 'value' || (scope === 'measure' && unit === 'mean');

/** A campaign's means have no histogram. Most fight every encounter on time, and win them all or none. */
function campaignHabit(
  { encounters: { length }, restDays }: Campaign,
  { key }: Metric,
  spread: Statistic,
): ModeAndStep {
  const { value, variance, trials } = spread;
  const planned = key === 'days' ? restDays * (length - 1) : length;
  const mode = key === 'won' && value < length / 2 ? 0 : planned;
  // Delays and early ends may cancel, and then the mean says nothing of their size.
  const furthest = key === 'days' ? Math.max(planned, LIMITS.delayDays) : length;
  return {
    mode,
    step: variance > 0 ? Math.min(furthest, Math.max(1, (variance * trials) / Math.abs(value - mode))) : 1,
  };
}

function modeAndStepOf({ cell, counts }: Evidence, metric: Metric): ModeAndStep {
  if (metric.unit === 'share') return { mode: 0, step: 1 };
  if (metric.scope === 'campaign')
    return campaignHabit(cell.campaign!, metric, ratioStatistic(counts.moments.get(metric.name)!));
  if (metric.scope !== 'event') return modeAndStepIn(histogramOf(counts, metric));
  // An event has no histogram. Its variance over its mean is how many come at once, if it is rare.
  const { value, variance, trials } = ratioStatistic(counts.moments.get(metric.name)!);
  return { mode: 0, step: value > 0 ? Math.max(1, (variance * trials) / value) : 1 };
}

function rangeOf({ maxRounds, campaign }: Cell, { unit, scope, key }: Metric): [lowest: number, highest: number] {
  if (unit === 'share') return [0, 1];
  if (scope === 'fight') return [0, maxRounds];
  if (scope === 'campaign') return [0, key === 'days' ? Infinity : campaign!.encounters.length];
  return [scope === 'event' ? 0 : -Infinity, Infinity];
}

/** The interval of a solved ratio, if what was cut off lies anywhere from `lowest` to `highest`. */
function solvedInterval({ x, n }: Moments, cutOff: number, lowest: number, highest: number): Interval {
  // Rounding can take a sum of chances a hair past 1.
  const value = Math.min(Math.max(x / n, lowest), highest);
  return {
    value,
    low: value - cutOff * Math.max(0, value - lowest),
    high: value + cutOff * Math.max(0, highest - value),
  };
}

function solvedMean({ cell, counts }: Evidence, metric: Metric, cutOff: number, moments: Moments): Interval {
  const mean = moments.x / moments.n;
  // Nothing bounds an event or a reported value, so allow as much again as the largest seen, in every round.
  const seen = isSigned(metric) ? [...histogramOf(counts, metric).keys()] : [];
  const largest = seen.reduce((most, value) => Math.max(most, Math.abs(value)), Math.abs(mean) + 1);
  const reach = largest * (cell.maxRounds + 1);
  const [lowest, highest] = rangeOf(cell, metric);
  return solvedInterval(moments, cutOff, Math.max(lowest, mean - reach), Math.min(highest, mean + reach));
}

/** With `leeway`, the interval also takes in whatever moving that share of the fights could make of the quantile. */
export function quantileEstimate({ cell, counts, cutOff }: Evidence, metric: Metric, z: number, leeway = 0): Interval {
  // Chances that add up to just the rank may be rounded to a hair less.
  const rank = metric.rank! - (cutOff === undefined ? 0 : ROUNDING);
  const ranks =
    cutOff === undefined
      ? quantileRanks(rank, trialsOf(counts.moments.get('rounds')!), z)
      : [rank - cutOff, rank + cutOff];
  const [below, above] = [ranks[0]! - leeway, ranks[1]! + leeway];
  const [value, low, high] = quantilesOf(lengthsOf(counts), [rank, Math.max(0, below), Math.min(1, above)]);
  return { value: value!, low: below < 0 ? 0 : low!, high: above > 1 ? cell.maxRounds : high! };
}

export function shareEstimate(moments: Moments, cutOff: number | undefined, z: number = Z95): Estimate {
  if (moments.n === 0) return OF_NOBODY;
  return cutOff === undefined ? shareInterval(ratioStatistic(moments), z) : solvedInterval(moments, cutOff, 0, 1);
}

/** One metric of a cell, with an interval that reaches `z` standard errors (see `zOf`). */
export function estimateOf(evidence: Evidence, metric: Metric, z: number = Z95): Estimate {
  if (metric.unit === 'quantile') return quantileEstimate(evidence, metric, z);
  const { cell, counts, cutOff } = evidence;
  const moments = counts.moments.get(metric.name)!;
  if (moments.n === 0) return OF_NOBODY;
  if (!metric.modeled) return ZERO;
  if (metric.unit === 'share') return shareEstimate(moments, cutOff, z);
  if (cutOff !== undefined) return solvedMean(evidence, metric, cutOff, moments);
  const { mode, step } = modeAndStepOf(evidence, metric);
  return within(meanInterval(ratioStatistic(moments), mode, step, z), ...rangeOf(cell, metric));
}

/** A reported value as it stood at the end of some round. */
export function timelineEstimate(evidence: Evidence, metric: Metric, moments: Moments): Estimate {
  if (moments.n === 0) return OF_NOBODY;
  if (evidence.cutOff !== undefined) return solvedMean(evidence, metric, evidence.cutOff, moments);
  const statistic = ratioStatistic(moments);
  return meanInterval(statistic, statistic.value, modeAndStepOf(evidence, metric).step, Z95);
}

/** The metric as the paired cell has it, where a measure of the same name may have another formula. */
function twinOf({ cell }: Evidence, metric: Metric): Metric {
  if (metric.scope === 'measure') return metricsOf(cell).find(({ name }) => name === metric.name)!;
  return metric.modeled ? metric : { ...metric, modeled: isModeledIn(cell, metric) };
}

function pairedStatistic({ counts }: Evidence, paired: Evidence, { name }: Metric): Statistic {
  if (counts.fights !== paired.counts.fights) throw new Error('Paired cells must have had the same fights');
  return differenceStatistic(counts.moments.get(name)!, paired.counts.moments.get(name)!, counts.paired.get(name)!);
}

/**
 * A metric of one cell less that of the cell it was paired with, which must have the metric too.
 * Give `identical` to save working it out for each metric.
 */
export function differenceOf(
  evidence: Evidence,
  paired: Evidence,
  metric: Metric,
  z: number = Z95,
  identical: boolean = areIdentical(evidence.cell, paired.cell),
): Estimate {
  const ofNobody = ({ counts }: Evidence): boolean => counts.moments.get(metric.name)?.n === 0;
  if (ofNobody(evidence) || ofNobody(paired)) return OF_NOBODY;
  const theirs = twinOf(paired, metric);
  if (identical || !(metric.modeled || theirs.modeled)) return ZERO;
  if (metric.unit === 'quantile' || evidence.cutOff !== undefined || paired.cutOff !== undefined) {
    const [a, b] = [estimateOf(evidence, metric, z) as Interval, estimateOf(paired, theirs, z) as Interval];
    // A reported value may be negative, or near 0 only because its parts cancel.
    const least = isSigned(metric) ? 1 : 0;
    const gap = (own: number, other: number): number =>
      Math.abs(own - other) < ROUNDING * Math.max(Math.abs(own), Math.abs(other), least) ? 0 : own - other;
    return { value: gap(a.value, b.value), low: gap(a.low, b.high), high: gap(a.high, b.low) };
  }
  const step = Math.max(modeAndStepOf(evidence, metric).step, modeAndStepOf(paired, theirs).step);
  const interval = meanInterval(pairedStatistic(evidence, paired, metric), 0, step, z);
  return metric.unit === 'share' && theirs.unit === 'share' ? within(interval, -1, 1) : interval;
}
