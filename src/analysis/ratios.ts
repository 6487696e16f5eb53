import type { Moments, PairedMoments } from '../tally/counts.js';
import type { Statistic } from './intervals.js';

/** Kish's effective count of fights. It is their number if each has as many members as the next. */
export function trialsOf({ n, nn }: Moments): number {
  return n * (n / nn);
}

/** By the delta method, with the fight as the unit that is sampled. */
function covariance(a: Moments, b: Moments, { xx, xn, nx, nn }: PairedMoments): number {
  const [first, second] = [a.x / a.n, b.x / b.n];
  return (xx - second * xn - first * nx + first * second * nn) / (a.n * b.n);
}

function variance(moments: Moments): number {
  const { xx, xn, nn } = moments;
  return Math.max(0, covariance(moments, moments, { xx, xn, nx: xn, nn }));
}

export function ratioStatistic(moments: Moments): Statistic {
  return { value: moments.x / moments.n, variance: variance(moments), trials: trialsOf(moments) };
}

/** One ratio less another, over the same fights. The luck that they share cancels. */
export function differenceStatistic(a: Moments, b: Moments, paired: PairedMoments): Statistic {
  return {
    value: a.x / a.n - b.x / b.n,
    variance: Math.max(0, variance(a) + variance(b) - 2 * covariance(a, b, paired)),
    trials: Math.min(trialsOf(a), trialsOf(b)),
  };
}
