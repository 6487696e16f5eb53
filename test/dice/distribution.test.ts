import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { distributionOf, meanOf } from '../../src/dice/distribution.js';
import type { Notation, Roll } from '../../src/dice/notation.js';
import { parseDice } from '../../src/dice/parse.js';
import { smallDice } from './arbitrary.js';

type Ways<T> = [T, number][];

const sure = <T>(value: T): Ways<T> => [[value, 1]];
const each = <A, B>(ways: Ways<A>, next: (value: A) => Ways<B>): Ways<B> =>
  ways.flatMap(([a, p]) => next(a).map(([b, q]): [B, number] => [b, p * q]));
const even = (low: number, high: number): Ways<number> =>
  Array.from({ length: high - low + 1 }, (_, i) => [low + i, 1 / (high - low + 1)]);
const all = <T>(parts: Ways<T>[]): Ways<T[]> =>
  parts.reduce((lists, part) => each(lists, (list) => each(part, (one) => sure([...list, one]))), sure<T[]>([]));

function throwOf({ die, reroll, faces }: Roll<Notation>, size: number, upTo: number): Ways<number> {
  if (faces) return faces.map((face) => [face, 1 / faces.length]);
  if (die === 'fudge') return even(-1, 1);
  if (die === 'd66') return each(even(1, 6), (tens) => even(tens * 10 + 1, tens * 10 + 6));
  return each(even(1, size), (face) => (face > upTo ? sure(face) : even(reroll?.once ? 1 : upTo + 1, size)));
}

function resultOf(
  { select, successAt, alsoDropped }: Roll<Notation>,
  faces: number[],
  picked: number,
  target: number,
): number {
  faces.sort((a, b) => (select?.end === 'highest' ? b - a : a - b));
  const kept = select?.action === 'keep' ? faces.slice(0, picked) : faces.slice(picked);
  if (alsoDropped) kept.length -= bruteForce(alsoDropped)[0][0];
  return kept.reduce((sum, face) => sum + (successAt ? +(face >= target) : face), 0);
}

function waysOf(notation: Notation): Ways<number> {
  if (notation.kind === 'number') return sure(notation.value);
  if (notation.kind === 'call')
    return each(all(notation.args.map(bruteForce)), (args) => sure(Math[notation.name](...(args as [number]))));
  if (notation.kind === 'chance') {
    return each(all([notation.odds, notation.size].map(bruteForce)), ([odds, size]) =>
      each(even(1, size), (face) => sure(+(face <= odds))),
    );
  }
  if (notation.kind === 'binary') {
    return each(all([notation.left, notation.right].map(bruteForce)), ([a, b]) =>
      sure({ '+': a + b, '-': a - b, '*': a * b, '/': a / b }[notation.operator]),
    );
  }
  const { count, size, reroll, select, successAt, least, most } = notation;
  const amounts = [count, size, reroll?.upTo, select?.count, successAt, least, most].map((one) =>
    one ? bruteForce(one) : sure(0),
  );
  return each(all(amounts), ([dice, sides, upTo, picked, target, low, high]) =>
    each(all<number>(Array(dice).fill(throwOf(notation, sides, upTo))), (faces) =>
      sure(
        resultOf(
          notation,
          faces.map((face) => Math.min(high || face + low, Math.max(low || face, face))),
          picked,
          target,
        ),
      ),
    ),
  );
}

function bruteForce(notation: Notation): Ways<number> {
  const merged = new Map<number, number>();
  for (const [value, p] of waysOf(notation)) merged.set(value, (merged.get(value) ?? 0) + p);
  return [...merged].sort(([a], [b]) => a - b);
}

const of = (text: string) => distributionOf(parseDice(text));
const chance = (text: string, value: number) => of(text).outcomes.find((one) => one.value === value)?.probability;

describe('distributions', () => {
  test('agree with going through every throw, as do the bounds and the mean', () => {
    const property = fc.property(smallDice, (text) => {
      const dice = parseDice(text);
      const [{ outcomes, mean }, expected] = [distributionOf(dice), bruteForce(dice.notation)];
      expect(outcomes.map(({ value }) => value)).toEqual(expected.map(([value]) => value));
      expect(Math.max(...outcomes.map(({ probability }, i) => Math.abs(probability - expected[i][1])))).toBeLessThan(
        1e-12,
      );
      expect([dice.lowest, dice.highest]).toEqual([expected[0][0], expected.at(-1)![0]]);
      expect(meanOf(dice)).toBeCloseTo(mean, 7);
    });
    fc.assert(property, { seed: 3, numRuns: 300 });
  });

  test('ability scores: 4d6 drop lowest', () => {
    const ways = [1, 4, 10, 21, 38, 62, 91, 122, 148, 167, 172, 160, 131, 94, 54, 21];
    expect(of('4d6dl1').outcomes.map(({ probability }) => Math.round(probability * 1296e6) / 1e6)).toEqual(ways);
    expect(of('4d6dl1').mean).toBeCloseTo(12.2446, 4);
  });

  test.each([
    ['2d20kh1', 13.825],
    ['2d20kl1', 7.175],
    ['2d6ro<=2', 25 / 3],
    ['d6!', 4.2],
    ['100d6', 350],
    ['3d6e', 12.6],
    ['5d10ecs>=8', 5 / 3],
    ['5d10!!cs>=8', 1.5],
    ['1000d2ecs>=2', 1000],
    ['4dF', 0],
    ['4d6min3', 16],
    ['8d6mi2', 88 / 3],
    ['2d20k', 13.825],
    ['3d6dh1dl1', 3.5],
    ['d6!>=5', 5.25],
    ['5d10e>=9cs>=8', 1.875],
    ['3d{1,1,2,3}', 5.25],
    ['[highest of d6 and d6]', 161 / 36],
    ['d66', 38.5],
    ['6d10cs>=7', 2.4],
    ['1000d2kh100', 200],
  ])('%s averages %d', (text, mean) => {
    expect(of(text).mean).toBeCloseTo(mean, 7);
    expect(meanOf(parseDice(text))).toBeCloseTo(mean, 7);
  });

  test('an exploding d6 never shows 6, and accounts for its tail', () => {
    expect(chance('d6!', 6)).toBeUndefined();
    expect(chance('d6!', 13)).toBeCloseTo(1 / 216, 15);
    expect(of('d6!').cutOff).toBeGreaterThan(0);
    expect(of('10d6!').cutOff).toBeLessThan(1e-14);
  });

  test('Savage Worlds: a d6 and the wild die reach 4 three times in four', () => {
    for (const text of ['max(d6!, d6!)', '2d6!!kh1']) {
      const hits = of(text).outcomes.filter(({ value }) => value >= 4);
      expect(hits.reduce((sum, { probability }) => sum + probability, 0)).toBeCloseTo(0.75, 12);
    }
  });

  test('4d6ekh3 averages 12.834, and 4d6!!kh3 15.04', () => {
    expect(of('4d6ekh3').mean).toBeCloseTo(12.834, 3);
    expect(of('4d6!!kh3').mean).toBeCloseTo(15.04, 2);
  });

  test.each([
    'kh2',
    'kl2',
    'dl1',
    'dh1',
    'dh2',
    'kh1cs>=3',
    'dl1cs>=2',
    'kl1cs>=3',
    'ro1kh2',
    'rr1dl1',
    'cs>=4',
    'dh1dl1',
  ])('a pool that explosions add to agrees with going through every throw: 2d3e%s', (modifiers) => {
    const dice = parseDice(`2d3e${modifiers}`);
    const roll = dice.notation as Roll<Notation>;
    const chain = (depth: number): Ways<number[]> =>
      each(
        bruteForce({
          ...roll,
          count: { kind: 'number', value: 1 },
          select: undefined,
          alsoDropped: undefined,
          successAt: undefined,
        }),
        (face) =>
          face < 3 ? sure([face]) : depth === 0 ? [] : each(chain(depth - 1), (rest) => sure([face, ...rest])),
      );
    const [picked, target] = [roll.select?.count, roll.successAt].map((one) => (one ? bruteForce(one)[0][0] : 0));
    const expected = new Map<number, number>();
    for (const [chains, p] of all([chain(36), chain(36)])) {
      const value = resultOf(roll, chains.flat(), picked, target);
      expected.set(value, (expected.get(value) ?? 0) + p);
    }
    const { outcomes } = distributionOf(dice);
    for (const { value, probability } of outcomes) expect(probability).toBeCloseTo(expected.get(value) ?? 0, 9);
    expect(outcomes.reduce((sum, { probability }) => sum + probability, 0)).toBeCloseTo(1, 12);
    const most = Math.max(...expected.keys());
    expect([dice.lowest, dice.highest]).toEqual([Math.min(...expected.keys()), most > 30 ? Infinity : most]);
  });

  test.each([
    '2d8e>=7',
    '2d8e>=7kh2',
    '2d8e>=7kl1',
    '2d8e>=7dh1',
    '2d8e>=7dh1dl1',
    '2d8ro1e>=7cs>=8',
    '2d8!>=7',
    '2d8!!>=7kh1',
    '2d8rr1!!>=7cs>=9',
  ])('exploding on a range agrees with going through every throw: %s', (text) => {
    const dice = parseDice(text);
    const roll = dice.notation as Roll<Notation>;
    const first = throwOf(roll, 8, roll.reroll ? 1 : 0);
    const chain = (faces: Ways<number>, depth: number): Ways<number[]> => {
      const rest = depth === 0 ? [] : chain(roll.explodes === 'e' ? first : even(1, 8), depth - 1);
      const merged = new Map<string, [number[], number]>();
      for (const [list, p] of each(faces, (face) =>
        face < 7 ? sure([face]) : each(rest, (more) => sure([face, ...more])),
      )) {
        const key = list.sort().join();
        merged.set(key, [list, p + (merged.get(key)?.[1] ?? 0)]);
      }
      return [...merged.values()];
    };
    const [picked, target] = [roll.select?.count, roll.successAt].map((one) => (one ? bruteForce(one)[0][0] : 0));
    const expected = new Map<number, number>();
    for (const [chains, p] of all([chain(first, 9), chain(first, 9)])) {
      const faces = roll.explodes === 'e' ? chains.flat() : chains.map((one) => one.reduce((a, b) => a + b));
      const value = resultOf(roll, faces, picked, target);
      expected.set(value, (expected.get(value) ?? 0) + p);
    }
    const { outcomes } = distributionOf(dice);
    for (const { value, probability } of outcomes) expect(probability).toBeCloseTo(expected.get(value) ?? 0, 4);
    expect(outcomes.reduce((sum, { probability }) => sum + probability, 0)).toBeCloseTo(1, 12);
    expect(dice.lowest).toBe(Math.min(...expected.keys()));
  });

  test('10d10kh3 is 30 when three dice or more show 10', () => {
    expect(chance('10d10kh3', 30)).toBeCloseTo(1 - 0.9 ** 10 - 0.9 ** 9 - 0.45 * 0.9 ** 8, 12);
  });

  test('what is too large is refused, though its mean may be known', () => {
    for (const text of ['1000d1000', '1000d100kh500', 'd100000*d100000', '1d(d100000)']) {
      expect(() => of(text)).toThrow('too large to work out');
    }
    expect(meanOf(parseDice('1000d1000+1'))).toBe(500_501);
  });
});
