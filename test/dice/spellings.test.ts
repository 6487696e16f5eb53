/** Other rollers' spellings, where they meet names, comparisons and YAML, and in the solver. */
import { expect, test } from 'vitest';
import { distributionOf } from '../../src/dice/distribution.js';
import { parseDice } from '../../src/dice/parse.js';
import { duel, solvedCell } from '../exact/solve.js';

function chancesIn(rules: string, hero = '{}'): Map<number, number> {
  const start = 'track rolled = 0\nreport rolled\non turn(self) { }';
  const { cells } = duel(`${start}\n${rules}`, {
    combatants: `{ hero: ${hero}, foe: {} }`,
    sides: '{ party: { hero: 1 }, foes: { foe: 0 } }',
  });
  return solvedCell(cells, 0).counts.values.get('party.hero.rolled');
}

const setUp = (lines: string) => `on setup(self) {\n${lines}\n}`;
const HELD = `dice given = 0\n${setUp('self.rolled = roll(self.given)')}`;
const meanIn = (rules: string, hero?: string) =>
  [...chancesIn(rules, hero)].reduce((sum, [value, p]) => sum + value * p, 0);

test.each(
  '{1d8!,1d6!}kh1; 4d6min3; 2d6ro=1; 2d20k; 3d6dh1dl1; 1d6!>=5; 2d10e>=9cs>=8; [highest 3 of 4d6]; 2d{1,1,2,3}; d6e'.split(
    '; ',
  ),
)('%s is solved as its odds have it', (dice) => {
  const declared = HELD.replace('= 0', `= ${dice}`);
  for (const chances of [
    chancesIn(setUp(`self.rolled = ${dice}`)),
    chancesIn(HELD, `{ given: "${dice}" }`),
    chancesIn(declared),
  ]) {
    for (const { value, probability } of distributionOf(parseDice(dice)).outcomes) {
      expect(chances.get(value) ?? 0).toBeCloseTo(probability, 8);
    }
  }
});

test('a name that a file declares stays a name', () => {
  const names = 'option d6e = 2\nrule d6min3(n) { return n }';
  expect(
    meanIn(`${names}\n${setUp('let d6k = 1\nd6k += 9\nif d6e>=2 { self.rolled = d6e + d6k + d6min3(100) }')}`),
  ).toBe(112);
  expect(meanIn(`dice option d6e = 3\n${HELD.replace('= 0', '= d6e')}`)).toBe(3);
});

test('where a yes or no can stand, >= compares', () => {
  expect(meanIn(setUp('let hit = 1d6!>=5\nif hit and 1d6!>=4 { self.rolled = 1 }'))).toBeCloseTo(1 / 6, 8);
  expect(meanIn(setUp('if 1d6!>=5 >= 6 { self.rolled = 1 }'))).toBeCloseTo(1 / 3, 8);
});

test('a table on a name d is no die', () => {
  expect(meanIn(setUp('let d = 2\ntable d{ 1,2: self.rolled = 7\nelse: self.rolled = 1 }'))).toBe(7);
});

test('a pool may explode on a range', () => {
  expect(meanIn(setUp('let dice = pool(1d6e>=6)\nself.rolled = dice[1]'))).toBeCloseTo(3.5, 6);
});

test('dice that YAML would split are to be quoted', () => {
  expect(meanIn(HELD, '{ given: [highest 1 of 2d20] }')).toBeCloseTo(13.825, 8);
  for (const dice of ['d{1,1,2,3}', '{1d8!,1d6!}kh1', '[highest 3 of 4d6]+2']) {
    expect(() => chancesIn(HELD, `{ given: ${dice} }`)).toThrow(`in quotes: "${dice}"`);
  }
});
