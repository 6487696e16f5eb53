import { expect, test } from 'vitest';
import { tune, weigh } from '../../src/node/library.js';
import { load, mistakes, statsOf } from '../scenario/load.js';

const COUNTS = `stat swings: whole 1..6 = 2
stat plates[part]: whole = 0
option extra: whole = 1
choices part: head | leg
track dealt = 0
report dealt
on turn(self) { repeat self.swings + extra + self.plates[head] { self.dealt += 1 } }`;

const scenario = (stats = '', more = '', rules = 'counts') => `rules: ./${rules}.rules
max_rounds: 1
fights: 10
combatants: { knave: { ${stats} } }
sides: { us: { knave: 1 }, them: { knave: 1 } }
${more}`;

const FILES = { 'counts.rules': COUNTS, 'rows.csv': 'name,swings\nimp,1.5\n' };
const withHouse = (house: string) => ({ ...FILES, 'house.rules': `extends "./counts.rules"\n${house}` });

test.each([
  ['a stat', scenario('swings: 1.5'), [], 'swings must be a whole number, not 1.5.'],
  ['a stat for each choice', scenario('plates_leg: 0.5'), [], 'plates_leg must be a whole number, not 0.5.'],
  ['an option', scenario('', 'options: { extra: -0.5 }'), [], 'extra must be a whole number, not -0.5.'],
  ['dice', scenario('plates_leg: 1d6/2'), [], 'can roll a fraction. Write floor(1d6/2) or ceil(1d6/2).'],
  ['a sweep', scenario('', 'sweep: { options.extra: 1..2 by 0.5 }'), [], 'extra must be a whole number, not 1.5.'],
  ['--set', scenario(), ['combatants.knave.swings=2.5'], 'swings must be a whole number, not 2.5.'],
  ['a bestiary', scenario('like: imp', 'bestiary: rows.csv'), [], 'swings must be a whole number, not 1.5.'],
])('a fraction is refused in %s', (_, text, set, cause) => {
  expect(mistakes(text, { set }, FILES)).toEqual([expect.stringContaining(cause)]);
});

test('whole numbers are taken however they are written, within the bounds', () => {
  const loaded = load(scenario('swings: 3.0, plates_head: floor(1d6/2), plates_leg: 1d4-1'), {}, FILES);
  expect(statsOf(loaded, 'knave')).toMatchObject({ swings: '3', plates_head: 'floor(1d6/2)', plates_leg: '1d4-1' });
  expect(mistakes(scenario('swings: 7'), {}, FILES)).toEqual([expect.stringContaining('at most 6')]);
});

test.each([
  ['stat swings = 3', { whole: true, highest: 6 }],
  ['stat swings: whole = 3', { whole: true, highest: 6 }],
  ['stat swings: whole 0..9 = 3', { whole: true, highest: 9 }],
  ['stat swings: 0..9 = 1.5', { whole: false, highest: 9 }],
])('declared again as %s', (house, setting) => {
  const { ruleSet } = load(scenario('', '', 'house'), {}, withHouse(house)).cells[0];
  expect(ruleSet.stats.get('swings')).toMatchObject(setting);
});

test.each([
  ['stat size: whole | half = whole', ['whole', 'half']],
  ['choices whole: big | small\nstat size: whole = big', ['big', 'small']],
])('"whole" is not reserved: %s', (declared, choices) => {
  const { ruleSet } = load(scenario('hp: 1'), {}, { 'counts.rules': `extends hit-points\n${declared}` }).cells[0];
  expect(ruleSet.stats.get('size')).toMatchObject({ type: 'choice', choices, whole: false });
});

test('tune and weigh keep to whole values', async () => {
  const loaded = load(scenario(), {}, FILES);
  const target = 'us.knave.dealt=4.4';
  for (const range of ['0.5..4.5', '1.0..4.0']) {
    const { setting, tried } = await tune(loaded, { vary: `options.extra=${range}`, target }, { threads: 1 });
    expect([setting, tried.map((trial) => trial.setting)]).toEqual([2, [1, 2, 3, 4]]);
  }
  await expect(tune(loaded, { vary: 'options.extra=1..4 by 0.5', target })).rejects.toThrow('cannot go by 0.5');
  const { weights } = await weigh(loaded, { metric: 'us.knave.dealt' }, { threads: 1 });
  expect(weights.find(({ path }) => path === 'options.extra').steps.map(({ to }) => to)).toEqual([0, 2]);
});
