import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { shareInterval } from '../../src/analysis/intervals.js';
import { baselineText, parseBaseline } from '../../src/gate/baseline-file.js';
import { verdictOn } from '../../src/gate/checks.js';
import { FIRST_LOOK, GATE_Z, MOST_FIGHTS } from '../../src/gate/confidence.js';
import { driftVerdict, isSharpEnough } from '../../src/gate/drift.js';

const SHARE = { unit: 'share' };
const MEAN = { unit: 'mean' };
const criteria = (share = 0.005, mean = 0.02) => ({ tolerance: { share, mean }, fightsAskedFor: 1000 });
const between = (value, low, high) => ({ value, low, high });

function seen(count, fights) {
  const value = count / fights;
  const spread = { value, variance: (value * (1 - value)) / fights, trials: fights };
  return { estimate: shareInterval(spread, GATE_Z), fights };
}

/** Each count that is not vanishingly rare, with its binomial probability. */
function binomial(fights, chance, most = Infinity) {
  const mode = Math.floor((fights + 1) * chance);
  const terms = [[mode, 1]];
  const ratio = (k) => ((fights - k) / (k + 1)) * (chance / (1 - chance));
  for (let k = mode; k < fights && terms.at(-1)[1] > 1e-14; k++) terms.push([k + 1, terms.at(-1)[1] * ratio(k)]);
  terms.reverse();
  for (let k = mode - 1; k >= 0 && terms.at(-1)[1] > 1e-14; k--) terms.push([k, terms.at(-1)[1] / ratio(k)]);
  const stride = Math.max(1, Math.ceil(terms.length / most));
  const kept = terms.filter(([count]) => count % stride === 0);
  const total = kept.reduce((sum, [, p]) => sum + p, 0);
  return kept.map(([count, p]) => [seen(count, fights), p / total]);
}

/** The chance of a verdict at any look, summed over the counts of both runs: an upper bound, with no dice rolled. */
function chanceOf(verdict, was, is, rule) {
  let recorded = FIRST_LOOK;
  while (!isSharpEnough(SHARE, seen(Math.round(was * recorded), recorded), rule)) recorded *= 2;
  const baselines = binomial(recorded, was, 120);
  let chance = 0;
  for (let fights = FIRST_LOOK; fights <= 4 * recorded; fights *= 2) {
    for (const [after, q] of binomial(fights, is, 120)) {
      for (const [before, p] of baselines) if (driftVerdict(SHARE, before, after, rule) === verdict) chance += p * q;
    }
  }
  return chance;
}

describe('drift, by binomial sums', () => {
  test.each([1e-6, 2e-5, 1e-3, 0.1, 0.5])('an unchanged share of %f raises no alarm, even at no tolerance', (share) => {
    expect(chanceOf('drifted', share, share, criteria(0))).toBeLessThan(1e-6);
  });

  test.each([0.001, 0.1, 0.5])('a share of %f that moves by just the tolerance raises none either', (share) => {
    expect(chanceOf('drifted', share, share + 0.005, criteria())).toBeLessThan(1e-6);
  });

  test.each([1e-6, 0.003, 0.02, 0.1, 0.3, 0.4925])('1.5 points on a share of %f never pass, up or down', (share) => {
    expect(chanceOf('steady', share, share + 0.015, criteria())).toBeLessThan(1e-4);
    expect(chanceOf('steady', share + 0.015, share, criteria())).toBeLessThan(1e-4);
  });

  test.each([0.02, 0.5])('twice the tolerance on a share of %f hardly ever passes', (share) => {
    expect(chanceOf('steady', share, share + 0.01, criteria())).toBeLessThan(0.01);
  });
});

test.each([
  [FIRST_LOOK, 530_000],
  [MOST_FIGHTS, 502_000],
])('the interval of a share of %i fights misses, at worst, once in %i', (fights, rate) => {
  // The chance of a miss peaks just outside the end of some count's interval. Past 2,000, counts only get more normal.
  const intervals = Array.from({ length: 2600 }, (_, count) => seen(count, fights).estimate);
  const shares = intervals.slice(0, 2001).flatMap(({ low, high }) => [low * (1 - 1e-9), high * (1 + 1e-9)]);
  const chanceOfMiss = (share) => {
    let [logChance, miss] = [fights * Math.log1p(-share), 0];
    const logOdds = Math.log(share / (1 - share));
    for (const [count, { low, high }] of intervals.entries()) {
      if (share < low || share > high) miss += Math.exp(logChance);
      logChance += Math.log((fights - count) / (count + 1)) + logOdds;
    }
    return miss;
  };
  const worst = Math.max(...shares.filter((share) => share > 0).map(chanceOfMiss));
  expect(Math.floor(1 / worst / 1000) * 1000).toBe(rate);
});

test('any share is sharp enough by the most fights, whatever the tolerance', () => {
  const counts = fc.integer({ min: 0, max: MOST_FIGHTS });
  const property = fc.property(counts, (count) => isSharpEnough(SHARE, seen(count, MOST_FIGHTS), criteria(0)));
  fc.assert(property, { seed: 6 });
});

test('a blunt baseline cannot vouch for anything', () => {
  expect(driftVerdict(SHARE, seen(2048, 4096), seen(500_000, 1_000_000), criteria())).toBe('too close');
});

test('a short run that has not yet met a rare, huge value is no alarm', () => {
  // One fight in 10,000 is worth 1,000, which adds 0.1 to the mean and makes its standard deviation 10.
  const before = { estimate: between(0.6, 0.55, 0.65), fights: 1_000_000 };
  const after = { estimate: between(0.5, 0.49, 0.51), fights: 10_000 };
  expect(driftVerdict(MEAN, before, after, criteria())).toBe('too close');
});

test('exact answers drift as soon as they are past the tolerance', () => {
  const exact = (value) => ({ estimate: between(value, value, value), fights: 0 });
  expect(driftVerdict(SHARE, exact(0.3), exact(0.305), criteria())).toBe('steady');
  expect(driftVerdict(SHARE, exact(0.3), exact(0.3051), criteria())).toBe('drifted');
  expect(driftVerdict(MEAN, exact(-10), exact(-10.19), criteria())).toBe('steady');
  expect(driftVerdict(MEAN, exact(-10), exact(-10.21), criteria())).toBe('drifted');
  expect(driftVerdict(SHARE, exact(0.3), exact(0.1 + 0.2), criteria(0))).toBe('steady');
});

test.each([
  [between(0.08, 0.07, 0.09), -Infinity, 0.1, 'passed'],
  [between(0.09, 0.07, 0.11), -Infinity, 0.1, 'too close'],
  [between(0.12, 0.11, 0.13), -Infinity, 0.1, 'failed'],
  [between(0, 0, 0), 0, Infinity, 'failed'],
  [between(4, 4, 4), -Infinity, 4, 'failed'],
  [between(4, 4, 4), 2, 4, 'passed'],
  [between(3, 1, 5), 2, 4, 'too close'],
  [between(null, null, null), -Infinity, 1, 'nobody'],
])('%o, bound by %f and %f, is %s', (estimate, lowest, highest, verdict) => {
  expect(verdictOn(estimate, { lowest, highest })).toBe(verdict);
});

test('a baseline comes back from its file as it went in', () => {
  const text = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('constructor', '[\n 1,\n 2,\n 3\n ]'));
  const path = text.map((name) => `sides.${name}`);
  const figure = fc
    .tuple(fc.integer(), fc.nat())
    .map(([value, arm]) => between(value / 8, value / 8 - arm, value / 8 + 1));
  const plain = { noNullPrototype: true };
  const cell = fc.record(
    {
      variant: text,
      sweep: fc.dictionary(path, fc.oneof(fc.integer(), fc.boolean(), text), plain),
      fights: fc.nat(),
      checksum: text,
      setup: fc.dictionary(fc.constantFrom('rules', 'options.a', 'options.b'), text, plain),
      metrics: fc
        .array(fc.tuple(path, fc.option(figure, { nil: between(null, null, null) })))
        .map((all) => new Map(all)),
    },
    plain,
  );
  const definitions = [
    { name: 'also on side setup', file: 'grit, revised.rules', fingerprint: '0a' },
    { name: 'rule wound', file: 'grit, revised.rules', fingerprint: '0b' },
  ];
  const property = fc.property(text, fc.array(cell, { minLength: 1 }), (seed, cells) => {
    const baseline = { seed, rules: new Map([['0c', definitions]]), cells };
    expect(parseBaseline({ path: 'a.baseline.json', text: baselineText(baseline) })).toEqual(baseline);
  });
  fc.assert(property, { seed: 6, numRuns: 50 });
});
