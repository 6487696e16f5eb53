import { weightedQuantile } from 'simple-statistics';
import { sum } from '../base/sum.js';
import type { Cell } from '../fight/cell.js';
import type { Counts, Histogram } from '../tally/counts.js';
import type { Distributions, Frequencies } from './results.js';

function totalOf(histogram: Histogram): number {
  return sum([...histogram.values()]);
}

function distributionOf(histogram: Histogram, total: number = totalOf(histogram)): Frequencies {
  const values = [...histogram.keys()].filter((value) => histogram.get(value)! > 0).sort((a, b) => a - b);
  return values.map((value) => [value, histogram.get(value)! / total]);
}

export function shareOf(distribution: Frequencies): number {
  return sum(distribution.map(([, share]) => share));
}

/** Fights by their length, whatever the outcome. */
export function lengthsOf({ rounds }: Counts): Histogram {
  const lengths = new Map<number, number>();
  for (const outcome of rounds) {
    for (const [length, count] of outcome) lengths.set(length, (lengths.get(length) ?? 0) + count);
  }
  return lengths;
}

/** For each rank, the lowest value with at least that share at or below it. */
export function quantilesOf(histogram: Histogram, ranks: readonly number[]): number[] {
  return weightedQuantile([...histogram.keys()], [...histogram.values()], ranks);
}

export function distributionsOf({ sides }: Cell, counts: Counts): Distributions {
  const outcomes = [...sides.map(({ name }) => `${name}.wins`), 'draw', 'stalemate'];
  const fought = sum(counts.rounds.map(totalOf));
  return {
    rounds: Object.fromEntries(outcomes.map((name, index) => [name, distributionOf(counts.rounds[index]!, fought)])),
    sides: counts.sides.map(({ dead, maimed, fallen, members }, index) => ({
      name: sides[index]!.name,
      dead: distributionOf(dead),
      maimed: distributionOf(maimed),
      fallen: distributionOf(fallen, members),
    })),
    values: Object.fromEntries(Array.from(counts.values, ([name, histogram]) => [name, distributionOf(histogram)])),
  };
}
