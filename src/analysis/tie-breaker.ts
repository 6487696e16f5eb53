import { type Metric, metricsOf } from '../fight/metrics.js';
import { type Evidence, estimateOf } from './estimates.js';
import { ROUNDING } from './intervals.js';

const GOOD_FOR_A_SIDE = ['wins', 'unhurt', 'survived'];
const BAD_FOR_A_SIDE = [
  'dead',
  'dead_in_fight',
  'dead_or_maimed',
  'down',
  'any_dead',
  'all_dead',
  'all_down',
  'wiped_out',
];

/**
 * A party may win every fight against one orc and against two, but it is hurt more by two. So for a share that is 0
 * or 1, this is how one-sided the fights were: it is higher where the true share is likely to be.
 */
export function tieBreakerOf(evidence: Evidence, metric: Metric): number | undefined {
  const { unit, measure, side = 0 } = metric;
  const direction = Number(GOOD_FOR_A_SIDE.includes(measure)) - Number(BAD_FOR_A_SIDE.includes(measure));
  const { value } = estimateOf(evidence, metric);
  if (unit !== 'share' || direction === 0 || value === null || Math.min(value, 1 - value) > ROUNDING) return undefined;
  const unhurt = metricsOf(evidence.cell)
    .filter((each) => each.scope === 'side' && each.measure === 'unhurt')
    .map((each) => estimateOf(evidence, each).value ?? 0);
  return direction * (unhurt[side]! - unhurt[1 - side]!);
}
