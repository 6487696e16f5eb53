import fc from 'fast-check';
import { gammaln } from 'simple-statistics';
import { describe, expect, test } from 'vitest';
import { meanInterval, quantileRanks, shareInterval, studentT, Z95, zOf } from '../../src/analysis/intervals.js';
import { differenceStatistic, ratioStatistic } from '../../src/analysis/ratios.js';

/** Moments from a list of [x, n, how many such fights]. */
function momentsOf(fights) {
  const sum = (term) => fights.reduce((total, [x, n, times = 1]) => total + times * term(x, n), 0);
  return {
    x: sum((x) => x),
    n: sum((_, n) => n),
    xx: sum((x) => x * x),
    xn: sum((x, n) => x * n),
    nn: sum((_, n) => n * n),
  };
}

// biome-ignore format: one row for each kind of fight
const share = (seen, fights, z = Z95) => shareInterval(ratioStatistic(momentsOf([[1, 1, seen], [0, 1, fights - seen]])), z);

const poisson = (count, mean) =>
  mean === 0 ? Number(count === 0) : Math.exp(count * Math.log(mean) - mean - gammaln(count + 1));
const binomial = (count, fights, chance) =>
  Math.exp(
    gammaln(fights + 1) -
      gammaln(count + 1) -
      gammaln(fights - count + 1) +
      count * Math.log(chance) +
      (fights - count) * Math.log(1 - chance),
  );
const upTo = (last) => Array.from({ length: Math.floor(last) + 1 }, (_, index) => index);
const covers = ({ low, high }, truth) => low <= truth && truth <= high;

/** The exact chance that an interval covers the truth, when it depends on two independent Poisson counts. */
function coverageOfCounts(firstMean, secondMean, intervalOf, truth) {
  let coverage = 0;
  for (const first of upTo(firstMean * 2 + 30)) {
    for (const second of upTo(secondMean * 2 + 30)) {
      if (covers(intervalOf(first, second), truth)) coverage += poisson(first, firstMean) * poisson(second, secondMean);
    }
  }
  return coverage;
}

test('critical values agree with the printed tables', () => {
  expect(Z95).toBeCloseTo(1.959964, 5);
  expect(zOf(0.999)).toBeCloseTo(3.290527, 4);
  expect(studentT(Z95, 5)).toBeCloseTo(2.571, 2);
  expect(studentT(Z95, 30)).toBeCloseTo(2.0423, 3);
});

describe('a share of fights', () => {
  test("is Wilson's interval: 81 of 263, from Newcombe (1998)", () => {
    const { low, high } = share(81, 263);
    expect([low.toFixed(4), high.toFixed(4)]).toEqual(['0.2553', '0.3662']);
  });

  test("is Clopper and Pearson's when the count is small: 15 of 148, from the same paper", () => {
    const { low, high } = share(15, 148);
    expect(low).toBeCloseTo(0.0578, 3);
    expect(high).toBeCloseTo(0.1617, 3);
  });

  test('never seen is under 3 in N, and always seen likewise', () => {
    expect(share(0, 1000)).toEqual({ value: 0, low: 0, high: 0.003 });
    expect(share(1000, 1000)).toEqual({ value: 1, low: 0.997, high: 1 });
    expect(share(0, 1)).toEqual({ value: 0, low: 0, high: 1 });
  });

  const coverage = (fights, chance, z) =>
    upTo(Math.min(fights, 2 * fights * chance + 60)).reduce(
      (sum, seen) => sum + (covers(share(seen, fights, z), chance) ? binomial(seen, fights, chance) : 0),
      0,
    );

  test('covers at least 95% wherever up to 12 are expected', () => {
    for (let expected = 0.01; expected < 12; expected += 0.03) {
      expect(coverage(100_000, expected / 100_000), `${expected} expected`).toBeGreaterThanOrEqual(0.95);
    }
  });

  test('covers 93 to 97% when more are expected', () => {
    for (let chance = 0.02; chance < 1; chance += 0.0137) {
      expect(Math.abs(coverage(1000, chance) - 0.95), `chance ${chance}`).toBeLessThan(0.02);
    }
  });

  test('keeps a much stricter confidence too', () => {
    for (const expected of [0.1, 1, 5, 9.3, 14, 30, 200]) {
      expect(1 - coverage(100_000, expected / 100_000, zOf(0.9999))).toBeLessThan(2e-4);
    }
  });
});

describe('a share of members', () => {
  test('gains nothing from members who live and die together', () => {
    // biome-ignore format: one row for each kind of fight
    const { low, high } = shareInterval(ratioStatistic(momentsOf([[4, 4, 81], [0, 4, 182]])), Z95);
    expect(low).toBeCloseTo(share(81, 263).low, 10);
    expect(high).toBeCloseTo(share(81, 263).high, 10);
  });

  test('is as sharp as twice the fights if two members are independent', () => {
    // biome-ignore format: one row for each kind of fight
    const { low } = shareInterval(ratioStatistic(momentsOf([[2, 2, 2500], [1, 2, 5000], [0, 2, 2500]])), Z95);
    expect(low).toBeCloseTo(share(10_000, 20_000).low, 5);
  });

  test.each([
    [0, 2],
    [1, 1],
    [5, 0.7],
    [5, 2],
    [10, 4],
    [3, 0],
  ])('covers %d lone deaths and %d wipe-outs of four, which may not have been seen', (lone, wiped) => {
    // biome-ignore format: one row for each kind of fight
    const intervalOf = (ones, fours) => shareInterval(ratioStatistic(momentsOf([[1, 4, ones], [4, 4, fours], [0, 4, 10_000 - ones - fours]])), Z95);
    expect(coverageOfCounts(lone, wiped, intervalOf, (lone + 4 * wiped) / 40_000)).toBeGreaterThanOrEqual(0.95);
  });

  test('is never ± 0, even if just one of two dies every time', () => {
    const { low, high } = shareInterval(ratioStatistic(momentsOf([[1, 2, 1000]])), Z95);
    expect(Math.min(0.5 - low, high - 0.5)).toBeGreaterThanOrEqual(0.0015);
  });
});

describe('a paired difference', () => {
  const FIGHTS = 10_000;
  /** Both cells win 3,000 fights. Only the first wins `ups`, and only the second wins `downs`. */
  function difference(ups, downs) {
    const [a, b] = [3000 + ups, 3000 + downs].map((x) => ({ x, n: FIGHTS, xx: x, xn: x, nn: FIGHTS }));
    return meanInterval(differenceStatistic(a, b, { xx: 3000, xn: a.x, nx: b.x, nn: FIGHTS }), 0, 1, Z95);
  }
  const coverage = (ups, downs) => coverageOfCounts(ups, downs, difference, (ups - downs) / FIGHTS);

  test("has McNemar's standard error", () => {
    const { low, high } = difference(900, 700);
    expect((high - low) / 2).toBeCloseTo((1.96 * Math.sqrt(1600 - 200 ** 2 / FIGHTS)) / FIGHTS, 4);
  });

  test('that was never seen is within 3 in N', () => {
    expect(difference(0, 0)).toEqual({ value: 0, low: -3 / FIGHTS, high: 3 / FIGHTS });
  });

  test('covers at least 95% when few fights differ', () => {
    for (const downs of [0, 0.5, 2, 5]) {
      for (let ups = 0.1; ups < 10; ups += 0.37) expect(coverage(ups, downs), `${ups}, ${downs}`).toBeGreaterThan(0.95);
    }
  });

  test.each([
    [25, 0],
    [40, 0],
    [30, 10],
    [20, 20],
    [80, 5],
  ])('covers 93 to 97 in 100 with %d fights one way and %d the other', (ups, downs) => {
    expect(Math.abs(coverage(ups, downs) - 0.95)).toBeLessThan(0.02);
  });
});

test('a median of 100 fights lies between the 40th and the 61st, as the sign test has it', () => {
  expect(quantileRanks(0.5, 100, Z95).map((rank) => Math.ceil(rank * 100))).toEqual([40, 61]);
});

test('any interval holds its value, is never ± 0, and widens with confidence', () => {
  const fight = fc.tuple(fc.nat(6), fc.nat(6), fc.integer({ min: 1, max: 500 }));
  fc.assert(
    fc.property(fc.array(fight, { minLength: 1, maxLength: 5 }), (rows) => {
      const spread = ratioStatistic(momentsOf(rows.map(([dead, alive, times]) => [dead, dead + alive, times])));
      fc.pre(!Number.isNaN(spread.value));
      for (const intervalAt of [(z) => shareInterval(spread, z), (z) => meanInterval(spread, 0, 1, z)]) {
        const [usual, strict] = [intervalAt(Z95), intervalAt(5)];
        expect(covers(usual, spread.value) && usual.low < usual.high).toBe(true);
        expect(strict.low <= usual.low + 1e-12 && strict.high >= usual.high - 1e-12).toBe(true);
      }
    }),
    { seed: 1, numRuns: 2000 },
  );
});
