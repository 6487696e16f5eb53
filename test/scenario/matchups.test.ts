import { expect, test } from 'vitest';
import { describeCell } from '../../src/analysis/changes.js';
import { assignmentsOf } from '../../src/fight/cell.js';
import { rosterText } from '../../src/report/words.js';
import { atPoint } from '../../src/scenario/changes.js';
import { BASE, load, mistakes } from './load.js';

const files = { 'beasts.csv': 'name,hp\nwolf,5\nknight,9\nCave Bear,20\n' };
const BEASTS = `${BASE.replace('fighter: 1', 'knight: 1')}bestiary: beasts.csv\n`;
const rosters = (text: string, set?: string[]) =>
  load(text, { set }, files).cells.map(({ sides }) => sides.map(({ squads }) => rosterText(squads)).join(' v '));

test('each value replaces the side, and names its point', () => {
  const text = `${BASE}sweep: { sides.foes: [Boss, { goblin: 4 }, { goblin: 1d4, boss: { count: 1, arrives: 2 } }, 2 boss] }`;
  expect(rosters(text).slice(0, 2)).toEqual(['1 × fighter v 1 × boss', '1 × fighter v 4 × goblin']);
  const scenario = load(text);
  expect(scenario.sweep[0].values).toEqual(['boss', '4 goblin', '1d4 goblin + boss (arrives 2)', '2 boss']);
  for (const cell of scenario.cells) {
    expect(atPoint(scenario, assignmentsOf(cell.sweep)).cells.map(describeCell)).toEqual([describeCell(cell)]);
  }
  expect(rosters(text, ['sides.foes={ boss: 3 }'])).toEqual(['1 × fighter v 3 × boss']);
});

test('sides that only the sweep names keep its order when they are set', () => {
  const text = `rules: hit-points
combatants: { fighter: { hp: 8 }, goblin: { hp: 3 } }
sweep: { sides.party: [fighter, 2 fighter], sides.foes: [goblin] }`;
  for (const set of [['sides.party=fighter'], ['sides.foes=goblin', 'sides.party=fighter']]) {
    expect(rosters(text, set)).toEqual(['1 × fighter v 1 × goblin']);
  }
});

test('a side that is not swept is still patched by a mapping', () => {
  expect(rosters(BASE, ['sides.foes={ boss: 3 }'])).toEqual(['1 × fighter v 3 × goblin and 3 × boss']);
});

test('each monster is every row that is not on the other side', () => {
  const monsters = ['1 × knight v 1 × wolf', '1 × knight v 1 × Cave Bear'];
  expect(rosters(`${BEASTS}sweep: { sides.foes: each monster }`)).toEqual(monsters);
  expect(rosters(`${BEASTS.replace(/ {2}foes.*\n/, '')}sweep: { sides.foes: each monster }`)).toEqual(monsters);
  expect(rosters(`${BEASTS}sweep: { sides.party: [wolf, { Cave Bear: 2 }], sides.foes: each monster }`)).toEqual([
    '1 × wolf v 1 × knight',
    '2 × Cave Bear v 1 × knight',
  ]);
  expect(rosters(`${BEASTS}sweep: { sides.party: each monster, sides.foes: each monster }`)).toHaveLength(9);
});

test('counts are laid over a swept side, in whatever order they come', () => {
  const swept = `${BASE}sweep: { sides.foes.count: [2, 3], sides.foes: [boss, { goblin: 9 }] }`;
  expect(rosters(swept).map((text) => text.split(' v ')[1])).toEqual([
    '2 × boss',
    '2 × goblin',
    '3 × boss',
    '3 × goblin',
  ]);
  expect(rosters(swept, ['sides.foes=5'])).toEqual(['1 × fighter v 5 × boss', '1 × fighter v 5 × goblin']);
  expect(rosters(swept, ['sides.foes=boss'])).toEqual(['1 × fighter v 2 × boss', '1 × fighter v 3 × boss']);
});

test.each([
  ['[bos]', 'There is no combatant called "bos". Did you mean "boss"?'],
  ['[boss, { boss: 1 }]', 'boss is in this sweep twice.'],
  ['[{ boss: [1, 2] }]', 'boss must be a count'],
  ['[[boss]]', 'This is not a side.'],
  ['each monster', 'There is no bestiary'],
  ['1..3', 'This side has several kinds of combatant: goblin, boss.'],
])('refuses %s', (values, message) => {
  expect(mistakes(`${BASE}sweep: { sides.foes: ${values} }`)).toEqual([expect.stringContaining(message)]);
});
