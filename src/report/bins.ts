import { shareOf } from '../analysis/distributions.js';
import type { Frequencies } from '../analysis/results.js';
import { brief } from './charts/chart.js';
import { plain } from './format.js';

export interface Bins {
  readonly labels: readonly string[];
  indexOf(value: number): number;
}

const MOST_BINS = 30;
const FEWEST_BINS = 4;
/** A tail this thin shares one bin, so that it does not squeeze the rest. */
const TAIL = 0.003;

/** The lowest value with at least `rank` of the distribution at or below it. */
export function quantileOf(distribution: Frequencies, rank: number): number {
  let left = rank * shareOf(distribution) * (1 - 1e-12);
  for (const [value, share] of distribution) {
    left -= share;
    if (left <= 0) return value;
  }
  return distribution.at(-1)![0];
}

/** 1, 2 or 5 times a power of ten. */
function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return [1, 2, 5, 10].map((step) => step * power).find((step) => step >= least)!;
}

/** Even bins that suit all of some distributions, and run on to `reach` if that is a small stretch further. */
export function binsFor(distributions: readonly Frequencies[], reach = -Infinity): Bins {
  const filled = distributions.filter(({ length }) => length > 0);
  const least = Math.min(...filled.map((distribution) => distribution[0]![0]));
  const most = Math.max(...filled.map((distribution) => distribution.at(-1)![0]));
  const bulk = Math.max(...filled.map((distribution) => quantileOf(distribution, 1 - TAIL)));
  const isWhole = filled.every((distribution) => distribution.every(([value]) => Number.isInteger(value)));
  const fitting = roundStep((bulk - least || 1) / MOST_BINS);
  const step = isWhole ? Math.max(1, fitting) : fitting;
  const stepsTo = (value: number): number => Math.floor(value / step + 1e-9);
  const start = stepsTo(least) > 0 && stepsTo(least) <= 2 ? Math.min(1, Number(isWhole && step === 1)) : stepsTo(least);
  const wanted = Math.max(
    stepsTo(bulk) + 1,
    start + FEWEST_BINS * 2,
    stepsTo(reach) - start <= 12 ? stepsTo(reach) : 0,
  );
  const last = Math.min(wanted, Math.max(stepsTo(most), stepsTo(reach))) - start;
  const labels = Array.from({ length: last + 1 }, (_, at) => {
    const from = (start + at) * step;
    if (at === last && stepsTo(most) > start + last) return `${plain(from, 3)}+`;
    return isWhole && step > 1 ? `${plain(from)}–${plain(from + step - 1)}` : plain(from, 3);
  });
  return { labels, indexOf: (value) => Math.max(0, Math.min(last, stepsTo(value) - start)) };
}

export function binned(distribution: Frequencies, { labels, indexOf }: Bins): number[] {
  const shares = labels.map(() => 0);
  for (const [value, share] of distribution) shares[indexOf(value)]! += share;
  return shares.map(brief);
}
