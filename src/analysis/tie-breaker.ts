import { type Metric, metricsOf } from '../tally/metrics.js';
import { type Evidence, estimateOf } from './estimates.js';
import { ROUNDING } from './intervals.js';

/**
 * A party may win every fight against one orc and against two, but it is hurt more by two. So for a share that is 0
 * or 1, this is how one-sided the fights were: it is higher where the true share is likely to be.
 */
export function tieBreakerOf(evidence: Evidence, metric: Metric): number | undefined {
  const { unit, direction, side = 0 } = metric;
  const { value } = estimateOf(evidence, metric);
  if (unit !== 'share' || !direction || value === null || Math.min(value, 1 - value) > ROUNDING) return undefined;
  const unhurt = metricsOf(evidence.cell)
    .filter((each) => each.scope === 'side' && each.key === 'unhurt')
    .map((each) => estimateOf(evidence, each).value ?? 0);
  return direction * (unhurt[side]! - unhurt[1 - side]!);
}
