import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { describeCell } from '../../src/analysis/changes.js';
import { factorsOf } from '../../src/analysis/steps.js';
import { atPoint } from '../../src/scenario/changes.js';
import { loadScenario } from '../../src/scenario/load.js';
import { filesOf } from '../support/load.js';
import { BASE, load, mistakes, statsOf } from './load.js';

const TIERS = `${BASE}variables: { tier: 2 }\n`;
const fighter = (stats: string, more = ''): string => TIERS.replace('{ hp: 12, damage: 1d8+2 }', `{ ${stats} }`) + more;

describe('variables', () => {
  test.each([
    ['hp: =6*tier + 4', 'hp', '16'],
    ['hp: =(tier)d8', 'hp', '2d8'],
    ['hp: 1, damage: =(tier)d6 + 2', 'damage', '2d6+2'],
    ['hp: 1, damage: =1d(2*tier + 4) - tier', 'damage', '1d8-2'],
    ['hp: =max(5, Tier)', 'hp', '5'],
    ['hp: =floor(7 / tier)', 'hp', '3'],
    ['hp: =round(5 / tier)', 'hp', '3'],
    ['hp: =10 + round(-5 / tier)', 'hp', '7'],
    ['hp: =variables.tier + 1', 'hp', '3'],
    ['hp: { by tier: [2, 3, 6] }', 'hp', '3'],
    ['hp: { by tier: [2, =tier * 5] }', 'hp', '10'],
    ['hp: 1, stance: { by tier: [calm, last stand] }', 'stance', 'last_stand'],
    ['hp: 1, shield: =tier - 1', 'shield', 'true'],
    ['hp: 1, shield: =(tier + 1)-in-6', 'shield', '3-in-6'],
    ['hp: =armor * 10, armor: =tier + shield, shield: yes', 'hp', '30'],
    ['hp: { by armor: [7, 8] }, armor: 1', 'hp', '7'],
  ])('%s', (stats, stat, value) => {
    expect(statsOf(load(fighter(stats)), 'fighter')[stat]).toBe(value);
  });

  test('give the cell that the numbers would give if typed', () => {
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 0, max: 9 }), (tier, more) => {
        const text = (hp, damage, count, grit, rest) =>
          `${BASE.replace('12', hp).replace('1d8+2', damage).replace('goblin: 3', `goblin: ${count}`)}options: { grit: ${grit} }\ncampaign: { encounters: ${count}, rest_days: ${rest} }\n`;
        const derived = `${text('=tier*3 + more', '=(tier)d6 + 1', '=tier + more', '=-tier', '=more')}variables: { tier: 1, more: =base, base: ${more} }`;
        const { variables, ...cell } = load(derived, { set: [`variables.tier=${tier}`] }).cells[0];
        const [typed] = load(text(tier * 3 + more, `${tier}d6+1`, tier + more, -tier, more)).cells;
        expect(describeCell(cell)).toEqual(describeCell(typed));
      }),
      { numRuns: 20, seed: 1 },
    );
  });

  test('follow variants and sweeps, and reach whoever is like their combatant', () => {
    const text = `${TIERS.replace('hp: 4', 'hp: =tier + armor')}sweep: { variables.tier: 1..2 }\nvariants: { a: {}, b: { combatants: { goblin: { hp: { by tier: [8, 9] } } } } }`;
    expect([0, 1, 2, 3].map((cell) => statsOf(load(text), 'boss', cell).hp)).toEqual(['3', '4', '8', '9']);
  });

  test('hide a stat of the same name, and are weighed', () => {
    const scenario = load(fighter('hp: =armor, armor: 1').replace('tier', 'armor'));
    expect(statsOf(scenario, 'fighter').hp).toBe('2');
    expect(factorsOf(scenario.cells[0])[0]).toMatchObject({ path: 'variables.armor', value: 2 });
  });

  test('give counts, arrivals and encounters', () => {
    const text = TIERS.replace(
      'goblin: 3, boss: 1',
      'goblin: =12 / hp, boss: { count: { by tier: [1, 5] }, arrives: =tier + 1 }',
    );
    expect(describeCell(load(text).cells[0])).toMatchObject({
      'sides.foes.goblin': '3',
      'sides.foes.boss': '5',
      'sides.foes.boss.arrives': '3',
    });
    const { campaign } = load(`${TIERS}campaign: { encounters: [{ goblin: =tier }, { goblin: =tier * 2 }] }`).cells[0];
    expect(campaign?.encounters).toEqual([[2], [4]]);
  });

  test('pick numbered stats and records, and reach into records', () => {
    const rules =
      'record arm { dice damage = 1 }\nstat slots[1..3] = 0\nstat arms: list of arm\non turn(self) { kill(pick_target(self)) }';
    const text = `rules: ./arms.rules\nvariables: { tier: 2 }\ncatalog: { axe: { damage: =(tier)d8 }, club: {} }
combatants: { a: { slots: { by tier: [[1], [4, =tier]] }, arms: { by tier: [club, [axe, club]] } } }\nsides: { x: { a: 1 }, y: { a: 1 } }`;
    expect(describeCell(load(text, {}, { 'arms.rules': rules }).cells[0])).toMatchObject({
      'combatants.a.slots_1': '4',
      'combatants.a.slots_2': '2',
      'combatants.a.arms.axe.damage': '2d8',
    });
    expect(mistakes(text, { set: ['variables.tier=3'] }, { 'arms.rules': rules })).toEqual([
      expect.stringContaining('tier is 3, and this list has values for 1 to 2.'),
      expect.stringContaining('tier is 3, and this list has values for 1 to 2.'),
    ]);
  });

  test('can be given by --set, as formulas and lists', () => {
    const set = (value: string) => statsOf(load(TIERS, { set: [`combatants.fighter.hp=${value}`] }), 'fighter').hp;
    expect([set('=tier*4'), set('{ by tier: [1, 7] }')]).toEqual(['8', '7']);
    expect(load(TIERS, { set: ['variables.tier=3'] }).notices).toEqual([
      'variables.tier changes nothing, since no formula reads it.',
    ]);
  });

  test.each([
    [fighter('hp: =6*teir'), 'There is no variable or stat called "teir". Did you mean "tier"?'],
    [fighter('hp: =tier d6'), 'Did you mean "(tier)d6"?'],
    [fighter('hp: =2tier'), 'Did you mean "2*tier"?'],
    [fighter('hp: 6*tier'), 'A formula starts with "=". Write =6*tier'],
    [TIERS.replace('goblin: 3', 'goblin: tier + 1'), 'A formula starts with "=".'],
    [fighter('hp: =6*'), 'This formula cannot be read.'],
    [fighter('hp: =1 / (tier - 2)'), 'cannot be worked out'],
    [fighter('hp: =armor, armor: =hp'), 'These formulas go in a cycle: hp → armor → hp.'],
    [fighter('hp: 2d6, armor: =hp'), 'hp is rolled for each fight'],
    [fighter('hp: =nerve'), 'nerve follows a formula in the rules'],
    [fighter('hp: =stance + 1'), 'stance is a choice'],
    [fighter('hp: 1, armor: =1 - tier'), '=1 - tier comes to -1. armor must be at least 0'],
    [fighter('hp: { by tier: [1] }'), 'tier is 2, and this list has values for 1 to 1.'],
    [fighter('hp: { by tier: 1 }'), '"by" takes a name and a list'],
    [fighter('hp: { by rank: [1] }'), 'There is no variable or stat called "rank".'],
    [fighter('hp: { by tier: [1, 2, lots] }'), 'test.yaml:3:'],
    [TIERS.replace('goblin: 3', 'goblin: =3 / tier'), 'Put floor(…), ceil(…) or round(…) around it.'],
    [TIERS.replace('tier: 2', 'tier: 1d6'), 'A number is needed here'],
    [TIERS.replace('tier: 2', 'd6: 2'), 'would read "d6" as dice'],
    [TIERS.replace('tier: 2', 'a: =b, b: =a'), 'cycle: a → b → a'],
    [
      fighter('hp: =tier', 'variants: { a: {}, b: { variables: { teir: 3 } } }'),
      'which no formula reads. Did you mean "tier"?',
    ],
    [`${TIERS}sweep: { variables.teir: 1..3 }`, 'There is no variable called "teir".'],
    [`${TIERS}sweep: { tier: 1..3 }`, 'Did you mean variables.tier?'],
  ])('mistake %#', (text, message) => {
    expect(mistakes(text)).toEqual([expect.stringContaining(message)]);
  });
});

describe('with', () => {
  const files = {
    'hard.rules': 'option grit = 5\nstat rage = 0',
    'soft.rules': 'option grit = 0',
    'other.rules': 'extends hit-points',
  };
  const grits = (more: string, set?: string[]) =>
    load(BASE + more, { set }, files).cells.map(({ options }) => options.get('grit'));

  test('lays files over the rules in order, from variants, sweeps and --set', () => {
    expect(grits('with: [./hard.rules, ./soft.rules]')).toEqual([0]);
    expect(
      grits('with: [./soft.rules, ./hard.rules]\nvariants: { a: {}, b: { with: null }, c: { with: ./soft.rules } }'),
    ).toEqual([5, 1, 0]);
    expect(grits('sweep: { with: [[], ./hard.rules, [./hard.rules, ./soft.rules]] }')).toEqual([1, 5, 0]);
    expect(grits('with: ./soft.rules', ['with=./hard.rules'])).toEqual([5]);
  });

  test('brings stats, and names the rules after their parts', () => {
    const { cells, sources, notices } = load(
      `${BASE}variants: { a: {}, b: { with: [missiles, ./hard.rules], combatants: { boss: { rage: 2 } } } }`,
      {},
      files,
    );
    expect(cells[1].ruleSet.title).toBe('Brawl + missiles + hard');
    expect(cells[1].sides[1].squads[1].stats.get('rage')).toBe(2);
    expect(notices).toEqual(['with: missiles changes nothing, since no rule of brawl reads it.']);
    expect(sources.map(({ path }) => path)).toContain('hard.rules');
  });

  test.each([
    ['nonesuch', 'The library has no part called "nonesuch".'],
    ['named-atacks', 'Did you mean "named-attacks"?'],
    ['less-lethal', 'less-lethal is a whole rule set.'],
    ['./other.rules', 'other.rules extends hit-points, so it cannot be added to other rules.'],
  ])('refuses %s', (part, message) => {
    expect(mistakes(`${BASE}with: [${part}]`, {}, files)).toEqual([expect.stringContaining(message)]);
  });
});

test('a measure that is shown without its prefix is suggested', () => {
  const text = `${BASE}measures: { long: rounds > 3 }\nshow: [long]`;
  expect(mistakes(text)).toEqual([expect.stringContaining('Did you mean "measures.long"?')]);
});

test("a swept file is found from the scenario's folder when a point names it", () => {
  const text = `${BASE.replace('./brawl', '../brawl')}sweep: { with: [[], [./hard.rules]] }`;
  const texts = {
    'sub/test.yaml': text,
    'sub/hard.rules': 'option grit = 5',
    'brawl.rules': load(BASE).cells[0].ruleSet.sources.at(-1)!.text,
  };
  const { cells } = atPoint(loadScenario('sub/test.yaml', filesOf(texts)), ['with=[./hard.rules]']);
  expect(cells.map(({ options }) => options.get('grit'))).toEqual([5]);
});

test.each([
  ['=min(tier, 1,000)', 'For one number, write 1000.'],
  ['=tier/2d6', 'write (floor(…/2))d6.'],
  ['=1/2 d6', 'write 1d6/2.'],
  ['=round(1d6/2 - tier)', 'Use floor or ceil.'],
  ['=tier^2', 'Multiply it out'],
  ['=tier * 10%', 'write 0.25'],
  ['=goblin.hp + 1', 'Put the number in a variable'],
])('the formula %s is refused, with its fix', (formula, fix) => {
  expect(mistakes(fighter(`hp: "${formula}"`))).toEqual([expect.stringContaining(fix)]);
});
