import fc from 'fast-check';
import { expect, test } from 'vitest';
import { search } from '../../src/analysis/search.js';

const MOST = 4 ** 5;

/** Searches a known curve, whose margin starts at `margin` and halves with each fourfold spending. */
async function searchCurve(count, target, curve, margin = 0.05) {
  const spending = new Map();
  const findings = await search(count, target, async (indexes) =>
    indexes.map((index) => {
      const spent = (spending.get(index) ?? 0.25) * 4;
      spending.set(index, spent);
      const [value, reach] = [curve(index), margin / Math.sqrt(spent)];
      const estimate =
        value === null ? { value, low: null, high: null } : { value, low: value - reach, high: value + reach };
      return { index, estimate, fights: spent * 1000, isSpent: spent === MOST };
    }),
  );
  const brackets = findings.brackets.map(({ before, meeting, after }) => [
    before?.index,
    meeting.map(({ index }) => index),
    after?.index,
  ]);
  return { nearest: findings.nearest?.index, rivals: findings.rivals.map(({ index }) => index), brackets, spending };
}

test('finds the settings on both sides of the target, and spends little on the rest', async () => {
  const { nearest, rivals, brackets, spending } = await searchCurve(10, 0.48, (index) => index / 10);
  expect({ nearest, rivals, brackets }).toEqual({ nearest: 5, rivals: [], brackets: [[4, [], 5]] });
  expect([0, 1, 2, 3, 6, 7, 8, 9].map((index) => spending.get(index))).toEqual(Array(8).fill(1));
});

test('spends the most on a setting that meets the target', async () => {
  const { brackets, spending } = await searchCurve(10, 0.5, (index) => index / 10);
  expect(brackets).toEqual([[4, [5], 6]]);
  expect(spending.get(5)).toBe(MOST);
});

test('says when two settings are as near as each other', async () => {
  const { nearest, rivals } = await searchCurve(10, 0.45, (index) => index / 10);
  expect([nearest, ...rivals].sort()).toEqual([4, 5]);
});

test('a target out of reach has no place, and the nearest end', async () => {
  expect(await searchCurve(1000, 0.9, (index) => 0.5 - index / 2000)).toMatchObject({ nearest: 0, brackets: [] });
});

test('finds both sides of a hump', async () => {
  const { brackets } = await searchCurve(21, 0.55, (index) => 1 - Math.abs(index - 10) / 10);
  expect(brackets.map(([before, , after]) => `${before}-${after}`)).toEqual(['5-6', '14-15']);
});

test('climbs a peak that lies between the settings of the first survey', async () => {
  const { brackets } = await searchCurve(3201, 0.9, (index) => 1 / (1 + Math.abs(index - 1650) / 40), 0.01);
  expect(brackets.map(([before, , after]) => `${before}-${after}`)).toEqual(['1645-1646', '1654-1655']);
});

test('on a plateau that meets the target, finds its edge and spends nothing on the rest', async () => {
  const { nearest, spending } = await searchCurve(20, 1, (index) => Math.min(1, (25 - index) / 10));
  expect([nearest, spending.get(15), spending.get(7)]).toEqual([15, MOST, 1]);
});

test('climbs a peak that lies between the last two settings of the first survey', async () => {
  for (const peak of [3190, 3160, 1650]) {
    const { nearest } = await searchCurve(3201, 2, (index) => 1 - Math.abs(index - peak) / 4000, 0);
    expect(nearest).toBe(peak);
  }
});

test('looks as far as the last setting that has a figure', async () => {
  expect(await searchCurve(3201, 2, (index) => (index > 1677 ? null : index / 3200), 0)).toMatchObject({
    nearest: 1677,
  });
});

test('figures that differ only by rounding are tied, and the edge of their plateau is named', async () => {
  const curve = (index) => Math.min(0.3, index / 10) + (index === 7 ? 1e-16 : 0);
  expect(await searchCurve(10, 0.9, curve, 0)).toMatchObject({ nearest: 3, rivals: [4, 5, 6, 7, 8, 9] });
});

test('names the nearest of any list, though its first fights show no difference', async () => {
  const lists = fc.uniqueArray(fc.integer({ min: 0, max: 400 }), { minLength: 2, maxLength: 30 });
  await fc.assert(
    fc.asyncProperty(lists, async (losses) => {
      const spending = new Map();
      const { nearest } = await search(losses.length, 0.5, async (indexes) =>
        indexes.map((index) => {
          const spent = (spending.get(index) ?? 0.25) * 4;
          spending.set(index, spent);
          const fights = spent * 1000;
          const value = 1 - Math.floor((losses[index] * spent) / MOST) / fights;
          const estimate = { value, low: value - 400 / fights, high: 1 };
          return { index, estimate, fights, isSpent: spent === MOST };
        }),
      );
      expect(losses[nearest.index]).toBe(Math.max(...losses));
    }),
    { seed: 1, numRuns: 100 },
  );
});

test('passes over shares of nobody', async () => {
  expect(await searchCurve(5, 0, (index) => (index === 0 ? null : index / 10))).toMatchObject({ nearest: 1 });
  expect(await searchCurve(5, 0, () => null)).toMatchObject({ nearest: undefined, brackets: [] });
});

test('a gentle slope over a million settings takes few of them', async () => {
  const { nearest, spending } = await searchCurve(1_000_001, 0.3217, (index) => index / 1e6);
  expect(Math.abs(nearest / 1e6 - 0.3217)).toBeLessThan(0.05 / 32);
  expect(spending.size).toBeLessThan(80);
});

test('finds the very step of a cliff, in a range of any size', async () => {
  const cliffs = fc
    .integer({ min: 2, max: 1e9 })
    .chain((count) => fc.tuple(fc.constant(count), fc.integer({ min: 1, max: count - 1 })));
  await fc.assert(
    fc.asyncProperty(cliffs, async ([count, edge]) => {
      const { nearest, brackets } = await searchCurve(count, 0.6, (index) => Number(index >= edge), 0);
      expect({ nearest, brackets }).toEqual({ nearest: edge, brackets: [[edge - 1, [], edge]] });
    }),
    { seed: 1, numRuns: 50 },
  );
});
