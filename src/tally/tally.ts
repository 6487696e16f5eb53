import { roundAway } from '../dice/arithmetic.js';
import type { Ratio, Term } from './layout.js';
import { VALUE_SCALE } from './registry.js';

/** A whole number of any size. Sums stay exact, so the order in which they are made never matters. */
export type Total = number | bigint;

/** The first fight to reach the highest value yet seen. */
export interface Extreme {
  readonly fight: number;
  readonly value: number;
}

/** The integer counts of some fights of one cell. `countsOf` says what each stands for. */
export interface Tally {
  readonly fights: number;
  readonly totals: readonly Total[];
  /** Each is a run of pairs, in rising order: a value in thousandths, then how often it occurred. */
  readonly histograms: readonly (readonly number[])[];
  readonly longest: Extreme;
  readonly deadliest: Extreme;
}

/** How many totals each ratio has: its `Moments`, then its `PairedMoments`. */
export const TOTALS_PER_RATIO = 9;

/** For each of a tally's totals, the two terms whose products it sums, and whether the second is the paired cell's. */
export function totalsWanted(ratios: readonly Ratio[], paired: readonly Ratio[]): [Term, Term, isPaired: boolean][] {
  const twins = new Map(paired.map((ratio) => [ratio.name, ratio]));
  const [one, none] = [{ scale: 1 }, { scale: 0 }];
  return ratios.flatMap((ratio): [Term, Term, boolean][] => {
    const { name, top: x, bottom: n, isConditional } = ratio;
    const twin = name === undefined ? undefined : twins.get(name);
    const { top, bottom } = twin ?? { top: none, bottom: none };
    // A plain sum is far cheaper than one of products, and is the same here.
    const xn: [Term, Term, boolean] = [x, isConditional ? one : n, false];
    const isOwn = isConditional && twin === ratio;
    // biome-ignore format: the fields of Moments, and of PairedMoments
    return [
      [x, one, false], [n, one, false], [x, x, false], xn, [n, n, false],
      [x, top, true], isOwn ? xn : [x, bottom, true], isOwn ? xn : [n, top, true], [n, bottom, true],
    ];
  });
}

export const inThousandths = (value: number): number => roundAway(value * VALUE_SCALE) + 0;

export function plus(a: Total, b: Total): Total {
  if (typeof a === 'number' && typeof b === 'number' && Number.isSafeInteger(a + b)) return a + b;
  const sum = BigInt(a) + BigInt(b);
  return Number.isSafeInteger(Number(sum)) ? Number(sum) : sum;
}

export function addHistograms(a: readonly number[], b: readonly number[]): number[] {
  const sum: number[] = [];
  for (let i = 0, j = 0; i < a.length || j < b.length; ) {
    const value = Math.min(a[i] ?? Infinity, b[j] ?? Infinity);
    const [inA, inB] = [a[i] === value, b[j] === value];
    sum.push(value, (inA ? a[i + 1]! : 0) + (inB ? b[j + 1]! : 0));
    if (inA) i += 2;
    if (inB) j += 2;
  }
  return sum;
}

function further(a: Extreme, b: Extreme): Extreme {
  return a.value > b.value || (a.value === b.value && a.fight < b.fight) ? a : b;
}

export function addTallies(a: Tally, b: Tally): Tally {
  return {
    fights: a.fights + b.fights,
    totals: a.totals.map((total, index) => plus(total, b.totals[index]!)),
    histograms: a.histograms.map((histogram, index) => addHistograms(histogram, b.histograms[index]!)),
    longest: further(a.longest, b.longest),
    deadliest: further(a.deadliest, b.deadliest),
  };
}
