/** The dice that fights roll, against their exact distributions. */
import { expect, test } from 'vitest';
import { distributionOf } from '../../src/dice/distribution.js';
import { parseDice } from '../../src/dice/parse.js';
import { misfit, sampled } from '../support/figures.js';

const SPELLINGS =
  `1d6; d20 + 3; 2d8 - 1; 3d6; 12d4; d%; d66; 2d66kl1; 4dF; 4dFkh2; 4d6kh3; 4d6dl1; 4d6kl2; 4d6dh2; 2d20kh1;
  2d20kl1; 3d6dh1; 3d6kh0; 40d6kh5; 1d6!; 3d4!!kh2; 2d6ro1; 2d6ro<=2; 1d8rr<=3; 1d4rr1!; 1d4ro1!; 6d10cs>=7; 5d6!!cs>=6;
  4d6ekh3; 5d10ecs>=8; 3d3ekl2; 3d4edl1; 2d3edh1; 2d4ekh1; 2d4e; 3d4ro1ekh2cs>=4; (1d3 - 1)d4rr1e;
  5d6kh3cs>=4; 3d6kl1cs>=3; 2-in-6; (1d4)d6; (1d3 - 1)d6; 1d(1d6); 4d6kh(1d3); 1d6 * 1d4; 2d6 x 10; 1d6 / 4; 1d6 - 1d6;
  floor(1d100 * 0.7); ceil(1d20 * 1.1); max(1, 1d6 - 2); min(1d8, 1d8); 0d6; 1d1; 2.5; 1d1023; 1d1024; 1d1025;
  {1d8!,1d6!}kh1; 4d6min3; 8d6mi2; 3d8min2max6kh2; 3d6ro=1; 3d20k; 3d6dh1dl1; 5d6dh2dl1; 2d3edh1dl1; 1d6!>=5; 2 * 1d6!>=5 x 2 - 1;
  3d6!!>=5kh2; 5d10e>=9cs>=8; 1d4e>=3; 3d6e>=5kh2; 3d6ro1e>=5dh1dl1; [highest 3 of 5d6]; [middle 1 of 3d20] + 1; d6e; d6min3;
  d6e>=5; d{1,1,2,3}; 3d{-2,0,5}kh2; (1d2)d{2,4} + d{0,10}; 4d{0,0,1,2}cs>=1;
  floor(1d1000000 / 10000); floor(1d999983 / 10000)`.split(/;\s+/);

const [FIGHTS, MEMBERS] = [250, 100];
const SIDES = `combatants: { a: {} }\nsides: { us: { a: ${MEMBERS} }, them: { a: 0 } }`;
const RULES = 'track rolled = 0\nreport rolled\non turn(self) { }\n';

/** `floor(1dN / 10000)` has too many results to work out face by face. */
function chancesOf(spelling: string): Map<number, number> {
  const size = Number(/1d(\d{6,})/.exec(spelling)?.[1]);
  if (!size) return new Map(distributionOf(parseDice(spelling)).outcomes.map((one) => [one.value, one.probability]));
  const upTo = (value: number) => Math.max(0, Math.min(size, value * 10_000 - 1));
  return new Map(Array.from({ length: 101 }, (_, value) => [value, (upTo(value + 1) - upTo(value)) / size]));
}

function expectFit(spelling: string, histogram: ReadonlyMap<number, number>): void {
  const chances = chancesOf(spelling);
  const impossible = [...histogram.keys()].filter((value) => !chances.get(value));
  expect(impossible, spelling).toEqual([]);
  // Results too rare for a chi-square are counted with the next.
  const cells: [number, number][] = [[0, 0]];
  for (const [value, chance] of chances) {
    if (cells.at(-1)[1] >= 20) cells.push([0, 0]);
    cells.at(-1)[0] += histogram.get(value) ?? 0;
    cells.at(-1)[1] += chance * FIGHTS * MEMBERS;
  }
  expect(misfit(cells.filter(([, expected]) => expected >= 5)), spelling).toBeLessThan(4.5);
}

test('rolled on the spot', () => {
  const rolls = SPELLINGS.map(
    (dice, place) => `self.r${place} = ${dice === '2-in-6' ? `if ${dice} then 1 else 0` : dice}`,
  );
  const tracks = SPELLINGS.map((_, place) => `track r${place} = 0\nreport r${place}\n`);
  const [{ values }] = sampled(`${RULES}${tracks.join('')}on setup(self) {\n${rolls.join('\n')}\n}`, SIDES, FIGHTS);
  for (const [place, spelling] of SPELLINGS.entries()) expectFit(spelling, values.get(`us.a.r${place}`));
});

test.each([
  ['held', 'dice given = 0', 'roll(self.given)'],
  ['given for a stat', 'stat given = 0', 'self.given'],
])('%s', (how, declaration, value) => {
  const spellings = SPELLINGS.filter((_, place) => how === 'held' || place % 8 === 0);
  const sweep = `sweep: { combatants.a.given: ${JSON.stringify(spellings)} }`;
  const cells = sampled(
    `${RULES}${declaration}\non setup(self) { self.rolled = ${value} }`,
    `${SIDES}\n${sweep}`,
    FIGHTS,
  );
  for (const [place, spelling] of spellings.entries()) expectFit(spelling, cells[place].values.get('us.a.rolled'));
});
