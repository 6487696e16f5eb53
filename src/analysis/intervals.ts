import { errorFunction, probit } from 'simple-statistics';
import type { Interval } from './results.js';

/** Browsers differ in the last digit of `Math.hypot`, and never in that of a square root. */
const hypotenuse = (a: number, b: number): number => Math.sqrt(a * a + b * b);

/** How many standard errors a two-sided interval of this confidence reaches each way. */
export function zOf(confidence: number): number {
  return probit((1 + confidence) / 2);
}

export const Z95 = zOf(0.95);

/** Solved figures that are closer than this part of their size differ only by the rounding of their sums. */
export const ROUNDING = 1e-12;

/** What some fights say of one figure. */
export interface Statistic {
  readonly value: number;
  /** The square of the value's standard error. */
  readonly variance: number;
  /** How many fights it rests on. Those with few members count for less. */
  readonly trials: number;
}

/** Whether a count is too small for the bell curve to be a guide this far out: under 25 at 95%. */
function isFew(count: number, z: number): boolean {
  return count < 6.5 * z * z;
}

let lastUnseen = { z: Z95, count: 3 };

/** The most times that something never seen may be expected: the rule of three, at any confidence. */
function unseen(z: number): number {
  if (z !== lastUnseen.z) {
    // Far out, 1 − erf rounds to nothing, and the normal tail's own bound serves.
    const miss = Math.max(1 - errorFunction(z / Math.SQRT2), Math.exp((-z * z) / 2) / (2 * z + 1));
    lastUnseen = { z, count: Math.ceil(-Math.log(miss)) };
  }
  return lastUnseen.count;
}

/** A quantile of the gamma distribution, by Wilson and Hilferty's cube. */
function gammaQuantile(shape: number, z: number): number {
  const root = 1 - 1 / (9 * shape) + z / (3 * Math.sqrt(shape));
  return root > 0 ? shape * root * root * root : 0;
}

/** Garwood's lower bound on the mean of a Poisson count. */
function fewestExpected(count: number, z: number): number {
  const bound = gammaQuantile(count, -z);
  // At a mean just over 3, seeing nothing uses up all the misses allowed. No other likely count may exclude it too.
  return bound < 2 * unseen(z) ? Math.min(bound, unseen(z)) : bound;
}

function mostExpected(count: number, z: number): number {
  return count < 1e-6 ? unseen(z) : gammaQuantile(count + 1, z);
}

/** Student's t for the same confidence as `z`, by the Cornish–Fisher series. */
export function studentT(z: number, freedom: number): number {
  const [s, f] = [z * z, Math.max(1, freedom)];
  const third = (((3 * s + 19) * s + 17) * s - 15) / 384;
  return z * (1 + ((s + 1) / 4 + (((5 * s + 16) * s + 3) / 96 + third / f) / f) / f);
}

/** The bounds of a share of at most a half, from as many independent members as would give its variance. */
function smallShareBounds(share: number, { variance, trials }: Statistic, z: number): [low: number, high: number] {
  const unseenShare = Math.min(1, unseen(z) / trials);
  if (share === 0) return [0, unseenShare];
  // As if z² more fights had gone all one way or the other, so that a variance which is low by luck is not believed.
  const size = ((trials + z * z) / ((variance * trials * trials) / (share * (1 - share)) + z * z)) * trials;
  const count = share * size;
  let low: number;
  let high: number;
  if (isFew(count, z)) {
    // Bol'shev's step from Poisson bounds to Clopper and Pearson's.
    const [fewest, most] = [fewestExpected(count, z), mostExpected(count, z)];
    low = (2 * fewest) / (2 * size - count + 1 + fewest);
    high = (2 * most) / (2 * size - count + most);
  } else {
    // Wilson's score interval.
    const middle = (count + (z * z) / 2) / (size + z * z);
    const reach = (z * Math.sqrt(count * (1 - share) + (z * z) / 4)) / (size + z * z);
    [low, high] = [middle - reach, middle + reach];
  }
  // Fights in which the whole side goes one way may be yet to come.
  return [Math.min(low, share * (1 - unseenShare)), Math.min(1, Math.max(high, share + (1 - share) * unseenShare))];
}

/** The interval of a share of fights, or of members, whose fates in one fight are not independent. */
export function shareInterval(statistic: Statistic, z: number): Interval {
  const { value } = statistic;
  const [low, high] = smallShareBounds(Math.min(value, 1 - value), statistic, z);
  return value <= 0.5 ? { value, low, high } : { value, low: 1 - high, high: 1 - low };
}

/**
 * The interval of a mean or of a paired difference. Most fights may give the `mode` result, and the rest depart from
 * it by about `step`. Departures are counted as steps up and steps down, so that rare ones get Poisson bounds.
 */
export function meanInterval({ value, variance, trials }: Statistic, mode: number, step: number, z: number): Interval {
  const lean = value - mode;
  const unit = lean === 0 ? step / trials : Math.min(step / trials, variance / Math.abs(lean));
  const steps = unit > 0 ? variance / (unit * unit) : 0;
  const t = studentT(z, trials - 1);
  let below = 0;
  let above = 0;
  if (!isFew(steps, z)) {
    // The score interval of a difference of counts, which leans the way that they do.
    const shift = (z * z * lean) / (2 * steps);
    const reach = t * Math.sqrt(variance + (z * z * unit * unit) / 4);
    [below, above] = [reach - shift, reach + shift];
  } else if (steps > 0) {
    // Zou and Donner's way to join the bounds of two counts.
    const ups = Math.max(0, (steps + lean / unit) / 2);
    const downs = Math.max(0, steps - ups);
    below = unit * hypotenuse(ups - fewestExpected(ups, z), mostExpected(downs, z) - downs);
    above = unit * hypotenuse(mostExpected(ups, z) - ups, downs - fewestExpected(downs, z));
  }
  const least = Math.max((unseen(z) * step) / trials, isFew(steps, z) ? t * Math.sqrt(variance) : 0);
  return { value, low: value - Math.max(below, least), high: value + Math.max(above, least) };
}

/** The ranks, as shares, of the order statistics that bracket a quantile. They pass 0 or 1 if fights are too few. */
export function quantileRanks(rank: number, trials: number, z: number): [low: number, high: number] {
  const { low, high } = shareInterval({ value: rank, variance: (rank * (1 - rank)) / trials, trials }, z);
  const reach = Math.max(rank - low, high - rank) + 1 / trials;
  return [rank - reach, rank + reach];
}

export function within({ value, low, high }: Interval, lowest: number, highest: number): Interval {
  return { value, low: Math.max(low, lowest), high: Math.min(high, highest) };
}

/** The furthest that the truth may be from the value. */
export function marginOf({ value, low, high }: Interval): number {
  return Math.max(value - low, high - value);
}

/** Which way a difference surely goes, or 0 if it could be just noise. */
export function signOf({ low, high }: Interval): -1 | 0 | 1 {
  return low > 0 ? 1 : high < 0 ? -1 : 0;
}
