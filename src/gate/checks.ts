import { basisOf, differenceOf, type Evidence, estimateOf } from '../analysis/estimates.js';
import type { Basis, Estimate } from '../analysis/results.js';
import type { Check } from '../scenario/scenario.js';
import type { Metric } from '../tally/metrics.js';
import { GATE_Z, SLACK } from './confidence.js';

/** All but the first fail. `nobody` is the verdict on a share of nobody. */
export type CheckVerdict = 'passed' | 'failed' | 'too close' | 'nobody';

/** One check on one cell. */
export interface CheckResult extends Basis {
  readonly check: Check;
  readonly cell: number;
  readonly metric: Metric;
  /** The metric, or its difference from the `against` variant, with the interval that was judged. */
  readonly estimate: Estimate;
  readonly verdict: CheckVerdict;
}

/** `between` takes in its ends. `below` and `above` do not, so that `above: 0` is not met by no difference at all. */
export function verdictOn(estimate: Estimate, { lowest, highest }: Pick<Check, 'lowest' | 'highest'>): CheckVerdict {
  if (estimate.value === null) return 'nobody';
  const slack = Number.isFinite(lowest) && Number.isFinite(highest) ? SLACK : -SLACK;
  const [floor, ceiling] = [lowest - slack, highest + slack];
  if (estimate.low >= floor && estimate.high <= ceiling) return 'passed';
  return estimate.high < floor || estimate.low > ceiling ? 'failed' : 'too close';
}

export function judgeCheck(
  { check, cell, metric }: Pick<CheckResult, 'check' | 'cell' | 'metric'>,
  evidence: Evidence,
  against: Evidence | undefined,
): CheckResult {
  const estimate = against ? differenceOf(evidence, against, metric, GATE_Z) : estimateOf(evidence, metric, GATE_Z);
  return { check, cell, metric, estimate, verdict: verdictOn(estimate, check), ...basisOf(evidence) };
}
