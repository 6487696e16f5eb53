import { describe, expect, test } from 'vitest';
import { changesOf } from '../../src/analysis/changes.js';
import { inputsOf } from '../../src/fight/inputs.js';
import { setupChanges, setupOf } from '../../src/gate/setup.js';
import { formatValue } from '../../src/language/rule-set.js';
import { tune, weigh } from '../../src/node/library.js';
import { ruleSetText } from '../../src/report/rule-sets.js';
import { quickBuild } from '../../src/sampler/build.js';
import { tellFight } from '../../src/sampler/tell.js';
import { formOf } from '../../src/workbench/engine/form.js';
import { filesOf } from '../support/load.js';
import { load, mistakes, statsOf } from './load.js';

const RULES = `initiative listed
record weapon {
  stat harm = 1
  stat shots: whole 0+ = 9
}
record spell { stat level }
stat weapons: list of weapon
stat spare: weapon
stat spells: list of spell
stat slots[1..3] = [1, 1, 1]
deck luck = { miss: 2, hit: 3 }
fight deck cards = 1..54
track dealt = 0
report dealt
on turn(self) {
  for weapon in self.weapons {
    count "Used: {weapon}"
    self.dealt += weapon.harm * weapon.shots + self.slots[2] + left(self.luck) + left(cards)
  }
}`;

const scenario = (more = '', marine = 'weapons: [sword, pistol]', catalog = CATALOG) => `rules: ./arms.rules
max_rounds: 1
fights: 10
catalog: ${catalog}
combatants:
  marine: { ${marine} }
  captain: { like: marine }
sides: { us: { marine: 1 }, them: { captain: 1 } }
${more}`;

const CATALOG = '{ sword: { harm: 3 }, pistol: { harm: 4, shots: 2 }, Mk. II: { like: pistol, shots: 6 } }';
const FILES = {
  'arms.rules': RULES,
  'arms.csv': 'Name,Harm,Shots,Price\nsword,3,,10\npistol,4,2,50\n',
  'crew.csv': 'name,weapons,slots\nbosun,"sword, pistol","4, 3"\n',
};

const loaded = (text: string, ...set: string[]) => load(text, { set }, FILES);

/** `sword 3 9, pistol 4 2`. */
const held = ({ cells }, side = 0, stat = 'weapons', cell = 0) =>
  cells[cell].sides[side].squads[0].records
    .get(stat)
    .map(({ name, stats }) => [name, ...Array.from(stats.values(), formatValue)].join(' '))
    .join(', ');

describe('a list', () => {
  test.each([
    ['[Sword, pistol, sword]', 'sword 3 9, pistol 4 2, sword 3 9'],
    ['pistol', 'pistol 4 2'],
    ['"pistol, Mk. II"', 'pistol 4 2, Mk. II 4 6'],
    ['[]', ''],
    ['{ pistol: { shots: 1 }, fist: {} }', 'pistol 4 1, fist 1 9'],
    ['{ musket: { like: pistol, harm: 2d8 }, rifle: { like: musket, shots: 5 } }', 'musket 2d8 2, rifle 2d8 5'],
    ['[sword, { pistol: { shots: 1 } }, { name: fist, harm: 2 }]', 'sword 3 9, pistol 4 1, fist 2 9'],
  ])('may be written %s', (written, records) => {
    expect(held(loaded(scenario('', `weapons: ${written}`)))).toBe(records);
  });

  test.each([
    ['combatants.marine.weapons.pistol.shots=1', 'sword 3 9, pistol 4 1', 'sword 3 9, pistol 4 1'],
    ['combatants.captain.weapons.pistol.shots=1', 'sword 3 9, pistol 4 2', 'sword 3 9, pistol 4 1'],
    ['combatants.captain.weapons.sword=null', 'sword 3 9, pistol 4 2', 'pistol 4 2'],
    ['combatants.captain.weapons=[Mk. II]', 'sword 3 9, pistol 4 2', 'Mk. II 4 6'],
    ['combatants.captain.weapons.Mk. II.harm=5', 'sword 3 9, pistol 4 2', 'sword 3 9, pistol 4 2, Mk. II 5 6'],
    ['combatants.marine.weapons=null', '', ''],
    ['catalog.pistol.harm=7', 'sword 3 9, pistol 7 2', 'sword 3 9, pistol 7 2'],
  ])('is patched by %s', (set, marine, captain) => {
    const changed = loaded(scenario(), set);
    expect([held(changed), held(changed, 1)]).toEqual([marine, captain]);
  });

  test('that is written beside "like" is all that the combatant has, and starts from what it is like', () => {
    const text = scenario('', 'weapons: { sword: {}, bow: { harm: 2 } }');
    const own = text.replace('like: marine', 'like: marine, weapons: { bow: { shots: 1 } }');
    expect(held(loaded(own), 1)).toBe('bow 2 1');
  });

  test('and its catalog may come from spreadsheets', () => {
    const more = 'bestiary: crew.csv\nvariants: { a: { catalog: { pistol: { shots: 3 } } } }';
    const read = loaded(scenario(more, 'like: bosun', '[arms.csv, { fist: {} }]'));
    expect(held(read)).toBe('sword 3 9, pistol 4 3');
    expect(statsOf(read, 'marine')).toMatchObject({ slots_1: '4', slots_2: '3', slots_3: '1' });
    expect(read.sources.map(({ path }) => path)).toContain('arms.csv');
  });
});

test.each([
  ['spare: sword', [], 'sword 3 9'],
  ['spare: nothing', [], ''],
  ['spare: { like: sword, shots: 1 }', [], 'sword 3 1'],
  ['spare: sword', ['combatants.marine.spare.harm=5'], 'sword 5 9'],
  ['spare: sword', ['combatants.marine.spare.sword.harm=5'], 'sword 5 9'],
  ['spare: sword', ['combatants.marine.spare={ pistol: { harm: 5 } }'], 'pistol 5 2'],
])('one record: %s %s', (written, set, record) => {
  expect(held(loaded(scenario('', written), ...set), 0, 'spare')).toBe(record);
});

test.each([
  ['slots: [4, 3, 2]', ['combatants.captain.slots=[7]'], { slots_1: '7', slots_2: '1', slots_3: '1' }],
  ['slots: [4, 3, 2]', ['combatants.captain.slots_2=0'], { slots_1: '4', slots_2: '0', slots_3: '2' }],
  ['slots_1: 5', ['combatants.marine.slots=[0, 2]'], { slots_1: '0', slots_2: '2', slots_3: '1' }],
  ['slots: { 3: 6 }', ['combatants.captain.slots.1=0'], { slots_1: '0', slots_2: '1', slots_3: '6' }],
  ['luck: { miss: 0 }', ['combatants.captain.luck.hit=7'], { 'luck.miss': '0', 'luck.hit': '7' }],
  ['luck: { miss: 0, hit: 1 }', ['combatants.marine.luck={ miss: null }'], { 'luck.miss': '2', 'luck.hit': '1' }],
])('numbered stats and decks: %s %s', (written, set, stats) => {
  expect(statsOf(loaded(scenario('', written), ...set), 'captain')).toMatchObject(stats);
});

test.each([
  [scenario('', 'weapons: [swrod]'), 'The catalog has no record called "swrod". Did you mean "sword"?'],
  [scenario('', 'weapons: { bow: { hram: 1 } }'), 'no stat called "hram" in the record weapon. Did you mean "harm"?'],
  [scenario('', 'weapons: { bow: { shots: 0.5 } }'), 'shots must be a whole number, not 0.5.'],
  [scenario('', 'weapons: { bow: 2 }'), '"bow" needs its fields'],
  [scenario('', 'weapons: { a: { like: b }, b: { like: a } }'), '"like" goes in a cycle: a → b → a.'],
  [scenario('', 'weapons: [a]', '{ a: { like: b }, b: { like: a } }'), '"like" goes in a cycle: a → b → a.'],
  [scenario('', `weapons: [${Array(129).fill('sword')}]`), 'weapons holds at most 128 records, not 129.'],
  [scenario('', 'spare: [sword, pistol]'), 'spare holds one record, not 2.'],
  [scenario('', 'spells: [sword]'), 'spells holds records of spell, and "sword" has none of their stats.'],
  [scenario('', 'spells: { bolt: {} }'), '"bolt" has no level, which the record spell requires.'],
  [scenario('', 'weapon: [sword]'), 'Did you mean "weapons"?'],
  [scenario('', 'slots: [1, 2, 3, 4]'), 'slots has 3 values, not 4.'],
  [scenario('', 'slots: 4'), 'slots has 3 values. Write slots: [4, …], or slots_1: 4'],
  [scenario('', 'luck: { mis: 1 }'), 'luck has no card "mis". Did you mean "miss"?'],
  [scenario('', 'luck: { miss: -1 }'), 'luck.miss must be at least 0, not -1.'],
  [scenario('', 'luck: [1, 2]'), 'luck is a deck, which is changed card by card. Write: luck: { miss: 2 }'],
  [scenario('', 'cards: { 1: 0 }'), 'It is an option: put it under options.'],
  [scenario('options: { cards: { 55: 1 } }'), 'cards has no card "55". They run from 1 to 54.'],
  [scenario('variants: { a: { catalog: { pistle: { shots: 1 } } } }'), 'a new record, "pistle", which nobody holds.'],
  [scenario('variants: { a: { combatants: { marine: { weapons: { swrod: {} } } } } }'), 'Did you mean "sword"?'],
  [
    scenario('sweep: { combatants.marine.weapons.pistl.shots: 1..2 }'),
    'no record called "pistl". Did you mean "pistol"?',
  ],
  [scenario('sweep: { combatants.marin.weapons.pistol.shots: 1..2 }'), 'no combatant called "marin".'],
  [scenario('', '').replace('arms.rules', 'luck.rules'), 'These rules have no stat that holds records.'],
])('mistake %#', (text, message) => {
  expect(mistakes(text, {}, FILES)).toEqual([expect.stringContaining(message)]);
});

test('a sweep goes through records and their stats, and all its cells count the same events', () => {
  const swept = loaded(scenario('sweep: { combatants.marine.weapons: [sword, pistol], catalog.pistol.shots: 1..2 }'));
  expect([0, 1, 2, 3].map((cell) => held(swept, 0, 'weapons', cell))).toEqual([
    'sword 3 9',
    'sword 3 9',
    'pistol 4 1',
    'pistol 4 2',
  ]);
  expect(swept.cells.map(({ ruleSet }) => ruleSet.events)).toEqual(Array(4).fill(['Used: sword', 'Used: pistol']));
  expect(loaded(scenario(), 'catalog.Mk. II.harm=1').notices).toEqual([expect.stringContaining('changes nothing')]);
});

test('tune and weigh reach records, numbered stats and decks', async () => {
  // Each weapon deals harm × shots + 1 + 5 + 54, so the two deal 27 + 4 × shots + 120.
  const base = loaded(scenario());
  const vary = 'combatants.marine.weapons.pistol.shots=0..20';
  expect((await tune(base, { vary, target: 'us.marine.dealt=175' }, { threads: 1 })).setting).toBe(7);
  const { weights } = await weigh(base, { metric: 'us.marine.dealt' }, { threads: 1 });
  const ups = weights.map(({ path, steps }) => [path, steps.at(-1).difference.value]);
  expect(Object.fromEntries(ups)).toMatchObject({
    'combatants.marine.weapons.sword.harm': 9,
    'combatants.marine.weapons.pistol.shots': 4,
    'combatants.captain.weapons.sword.harm': 0,
    'combatants.marine.slots_2': 2,
    'combatants.marine.luck.miss': 2,
    'options.cards.54': 2,
  });
});

test('a change to a record or a deck is told by its path, and compiles nothing', () => {
  const set = ['catalog.sword.harm=1d6', 'combatants.captain.weapons=[pistol, sword, sword]', 'options.cards.3=4'];
  const [before, after] = [loaded(scenario()).cells[0], loaded(scenario(), ...set).cells[0]];
  const paths = ['options.cards.3', 'combatants.marine.weapons.sword.harm', 'combatants.captain.weapons'];
  expect(changesOf(before, after).map(({ path }) => path)).toEqual(expect.arrayContaining(paths));
  expect(setupChanges(setupOf(before), setupOf(after)).map(({ path }) => path)).toEqual(expect.arrayContaining(paths));
  const [first, second] = [before, after].map((cell) => quickBuild({ cells: [cell], inputs: inputsOf([cell]) }));
  expect(second).toBe(first);
  // Another name is another event.
  const renamed = loaded(scenario('', 'weapons: [Mk. II, sword]')).cells[0];
  const events = tellFight(renamed, 'seed', { fight: 0 }).lines.filter(({ kind }) => kind === 'event');
  expect(events.slice(0, 2).map(({ text }) => text)).toEqual(['Used: Mk. II', 'Used: sword']);
});

test('the listing of a rule set has its lists, records and decks', () => {
  const text = ruleSetText(loaded(scenario()).cells[0].ruleSet, { width: 120, color: false });
  for (const line of [
    /weapons +empty +\(list of weapon\)/,
    /luck +miss: 2, hit: 3 +\(deck\)/,
    /cards +1\.\.54: 1/,
    /Record: weapon\n.*\nharm +1/,
    /Used: \{weapon\}/,
  ]) {
    expect(text).toMatch(line);
  }
});

test('a form shows lists, and the values that are given together', () => {
  const files = filesOf({ ...FILES, 'a.yaml': scenario('', 'weapons: [sword], slots: [4, 3], luck: { hit: 7 }') });
  const [, captain] = formOf('a.yaml', files, undefined, []).combatants;
  const shown = Object.fromEntries(
    captain.stats
      .flatMap((stat) => [stat, ...(stat.parts ?? [])])
      .map(({ setting, text, origin }) => [setting.name, `${text} ${origin}`]),
  );
  expect(shown).toMatchObject({
    weapons: 'sword like',
    slots: '4, 3 like',
    slots_2: '3 like',
    slots_3: '1 default',
    'luck.hit': '7 like',
  });
});

test('a stat keeps its value where an indexed one shares its name', () => {
  const files = { 'arms.rules': `${RULES}\nstat slots = 0` };
  const stats = statsOf(load(scenario('', 'slots: "max(1, 1d4)"'), {}, files), 'marine');
  expect(stats).toMatchObject({ slots: 'max(1, 1d4)', slots_1: '1' });
});

describe('what each combatant ends up with', () => {
  const cellsOf = (...parts: Parameters<typeof scenario>) => load(scenario(...parts), {}, { 'arms.rules': RULES });
  const harms = ({ cells }, side = 0) =>
    cells.map(({ sides }) => sides[side].squads[0].records.get('weapons').map(({ stats }) => stats.get('harm')));

  test('a sweep takes whole lists of records', () => {
    const swept = cellsOf('sweep: { combatants.marine.weapons: [[], pistol, [sword, pistol]] }');
    expect(harms(swept)).toEqual([[], [4], [3, 4]]);
    expect(harms(swept.with({ set: ['combatants.marine.weapons=[sword, pistol]'] }))).toEqual([[3, 4]]);
  });

  test('a sweep takes all of a numbered stat', () => {
    const swept = cellsOf('sweep: { combatants.marine.slots: [[2], [4, 3, 2]] }');
    expect(statsOf(swept, 'marine', 0)).toMatchObject({ slots_1: '2', slots_2: '1', slots_3: '1' });
    expect(statsOf(swept, 'marine', 1)).toMatchObject({ slots_1: '4', slots_2: '3', slots_3: '2' });
    expect(() => cellsOf('sweep: { combatants.marine.slots: [4, 3] }')).toThrow('Give a list for each point');
  });

  test("a record's formula reads its own stats, and those of whoever holds it", () => {
    const catalog = '{ sword: { harm: =slots_1 + shots } }';
    const swept = cellsOf('sweep: { combatants.captain.slots_1: [5, 7] }', 'weapons: [sword], slots: [2]', catalog);
    expect(harms(swept, 0)).toEqual([[11], [11]]);
    expect(harms(swept, 1)).toEqual([[14], [16]]);
  });
});
