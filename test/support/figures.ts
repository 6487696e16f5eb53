import { expect } from 'vitest';
import { Sampler } from '../../src/sampler/sampler.js';
import { countsOf } from '../../src/tally/read-tally.js';
import { loadStudy } from './load.js';

/** What comes of so many fights, for each cell of a scenario whose rules are `rules`. */
export function sampled(rules: string, scenario: string, fights: number, tier = 'quick') {
  const { cells, seed } = loadStudy({ rules, scenario: `rules: ./test.rules\n${scenario}` });
  const sampler = new Sampler(cells, seed);
  if (tier !== 'quick') for (const family of sampler.families) family.switchTo(tier);
  return cells.map((cell, place) => countsOf(cell, cell, sampler.sample([place], 0, fights)[0]));
}

/** Each metric must be within 4.5 standard errors of its true value, and so exactly right if it never varies. */
export function expectFigures({ moments }: ReturnType<typeof countsOf>, wanted: Record<string, number>): void {
  for (const [metric, value] of Object.entries(wanted)) {
    const { x, n, xx, xn, nn } = moments.get(metric);
    const error = Math.sqrt(Math.max(0, xx - 2 * (x / n) * xn + (x / n) ** 2 * nn)) / n;
    expect(Math.abs(x / n - value), `${metric} is ${x / n}, not ${value}`).toBeLessThanOrEqual(4.5 * error + 1e-12);
  }
}

/** How many standard deviations a chi-square lies above its mean, by Wilson and Hilferty's cube root. */
export function misfit(cells: readonly (readonly [observed: number, expected: number])[]): number {
  const sum = cells.reduce((total, [observed, expected]) => total + (observed - expected) ** 2 / expected, 0);
  const freedom = Math.max(1, cells.length - 1);
  return (Math.cbrt(sum / freedom) - 1 + 2 / (9 * freedom)) / Math.sqrt(2 / (9 * freedom));
}
