import { describe, expect, test } from 'vitest';
import { diskFiles } from '../../src/node/disk.js';
import { loadScenario, rebuildScenario } from '../../src/scenario/load.js';
import { BASE, load, meaning, mistakes, statsOf } from './load.js';

const counts = (squads) => squads.map(({ combatant, count }) => `${count.text ?? count} ${combatant}`);

describe('a scenario', () => {
  test('has defaults', () => {
    const scenario = load(BASE);
    expect(scenario).toMatchObject({ name: 'test', title: 'test', variants: ['base'], sweep: [], checks: [] });
    expect(scenario.effort).toEqual({ kind: 'fights', fights: 1_000_000 });
    expect(scenario.tolerance).toEqual({ share: 0.005, mean: 0.02 });
    expect(scenario.cells).toMatchObject([{ initiative: 'sides', maxRounds: 100, campaign: undefined }]);
    expect(scenario.cells[0].options.get('grit')).toBe(1);
    expect(statsOf(scenario, 'boss')).toMatchObject({ hp: '4', armor: '2', shield: 'false', damage: '1d6' });
    expect(statsOf(scenario, 'boss')).not.toHaveProperty('nerve');
  });

  test('applies the file, the variant, the sweep point and --set in turn, and follows like last', () => {
    const text = `${BASE}variants:
  a: { combatants: { goblin: { hp: 5, damage: 1d4, nerve: 1 }, boss: { armor: null } } }
sweep: { combatants.goblin.hp: [6], combatants.goblin.damage: [1d8] }`;
    const scenario = load(text, { set: ['combatants.goblin.damage=6d10cs>=7'] });
    expect(statsOf(scenario, 'boss')).toMatchObject({ nerve: '1', hp: '6', damage: '6d10cs>=7', armor: '0' });
    expect(scenario.cells[0].sweep).toEqual({ 'combatants.goblin.hp': 6 });
  });

  test.each([
    ['party: null, heroes: { boss: 1 }', ['heroes', 'foes']],
    ['heroes: { boss: 1 }, party: null', ['heroes', 'foes']],
    ['foes: null, orcs: { boss: 1 }', ['party', 'orcs']],
    ['party: null, foes: null, orcs: { boss: 1 }, heroes: { boss: 1 }', ['orcs', 'heroes']],
  ])('gives a new side the place of the one deleted: %s', (patch, names) => {
    const { cells } = load(`${BASE}variants: { other: { sides: { ${patch} } } }`);
    expect(cells[0].sides.map(({ name }) => name)).toEqual(names);
  });

  test('keeps names in the order written, and lets a variant swap a side', () => {
    const scenario = load(`${BASE}variants:\n  2:\n  1: { sides: { foes: null, 9: { boss: 2d4, goblin: 0 } } }`);
    expect(scenario.variants).toEqual(['2', '1']);
    expect(scenario.cells[1].sides.map(({ name }) => name)).toEqual(['party', '9']);
    expect(counts(scenario.cells[1].sides[1].squads)).toEqual(['2d4 boss', '0 goblin']);
  });

  test('lets a combatant carry stats for several rule sets, even of a variant left out', () => {
    const text = `${BASE.replace('hp: 12', 'hp: 12, luck: 3')}variants: { a: {}, b: { rules: ./luck.rules }, c: {} }`;
    const scenario = load(text);
    expect(statsOf(scenario, 'fighter', 1)).toMatchObject({ luck: '3' });
    expect(statsOf(scenario, 'fighter', 1)).not.toHaveProperty('hp');
    expect(scenario.cells[2].ruleSet).toBe(scenario.cells[0].ruleSet);
    expect(load(text, { variants: ['C', 'a'] }).variants).toEqual(['a', 'c']);
  });

  test('needs required stats only of those who fight', () => {
    const text = BASE.replace('sides:', '  cook:\nsides:');
    expect(mistakes(text, { set: ['sides.party.cook=0'] })).toEqual([]);
    expect(mistakes(text, { set: ['sides.party.cook=1d2-1'] })).toEqual([
      expect.stringMatching(/^test.yaml:6:3: "cook" has no hp/),
    ]);
  });

  test.each(['__proto__', 'constructor', '"); process.exit(7); ("', 'Lt. Dan', "Ogre's pet", 'Œil', '2', 'null'])(
    'takes %s as just a name',
    (name) => {
      const key = JSON.stringify(name);
      const text = `rules: ./brawl.rules
combatants: { ${key}: { hp: 3 }, orc: { like: ${key} } }
sides: { ${key}: { ${key}: 1 }, foes: { orc: 1 } }
variants: { ${key}: {} }
checks: [{ metric: ${JSON.stringify(`${name}.${name}.dead`)}, below: 5%, variant: ${key} }]`;
      const scenario = load(text, { set: [`combatants.${name}.hp=7`, `sides.${name}.${name}=2`] });
      expect(scenario.variants).toEqual([name]);
      expect(counts(scenario.cells[0].sides[0].squads)).toEqual([`2 ${name}`]);
      expect(statsOf(scenario, 'orc').hp).toBe('7');
      expect(scenario.checks).toHaveLength(1);
    },
  );

  test('is the same when rebuilt from its sources alone', () => {
    const scenario = loadScenario('./test/../test/cases/grit.yaml', diskFiles(), {
      set: ['rules=hit-points', 'combatants.ghoul.hp=3'],
    });
    const { sources, overrides } = JSON.parse(
      JSON.stringify({ sources: scenario.sources, overrides: scenario.overrides }),
    );
    expect(sources[0].path).toBe('test/cases/grit.yaml');
    expect(meaning(rebuildScenario(sources, overrides))).toEqual(meaning(scenario));
  });
});

describe('a sweep', () => {
  test.each([
    ['sides.foes.goblin', '1..3', [1, 2, 3]],
    ['Sides.Foes.Goblin', '[0, 2 to 3, D4]', [0, 2, 3, '1d4']],
    ['combatants.goblin.hp', '-0.3..0.1 by 0.1', [-0.3, -0.2, -0.1, 0, 0.1]],
    ['combatants.goblin.hp', '1…10 step 3', [1, 4, 7, 10]],
    ['combatants.goblin.hp', '[100,200, 300]', undefined],
    ['combatants.goblin.hp', '[100,200,300]', [100, 200, 300]],
    ['combatants.goblin.hp', '[1,000, 2,000]', [1000, 2000]],
    ['combatants.goblin.damage', '[d6, max(1, d6-1), 2]', ['1d6', 'max(1, 1d6-1)', 2]],
    ['combatants.goblin.shield', '[no, Yes, 2 in 6, 25%]', [false, true, '2-in-6', '25-in-100']],
    ['combatants.goblin.stance', '[Calm, Last Stand]', ['calm', 'last_stand']],
    ['combatants.boss.like', '[goblin, Fighter]', ['goblin', 'fighter']],
    ['initiative', '[listed, Sides each round]', ['listed', 'sides_each_round']],
    ['rules', '[./brawl.rules, ./luck.rules]', ['./brawl.rules', './luck.rules']],
  ])('%s: %s', (path, typed, values) => {
    const text = `${BASE}sweep:\n  ${path}: ${typed}`;
    if (values) expect(load(text).sweep).toEqual([{ path: path.toLowerCase(), values }]);
    else expect(mistakes(text)).toEqual([expect.stringContaining('could separate two numbers')]);
  });

  test('makes a grid for each variant, the last axis fastest, and shares what does not change', () => {
    const { cells } = load(`${BASE}variants: { a: {}, b: {} }\nsweep: { options.grit: 1..2, sides.foes.goblin: 5..6 }`);
    const seen = cells.map((cell) => `${cell.variant}${cell.options.get('grit')}${cell.sides[1].squads[0].count}`);
    expect(seen).toEqual(['a15', 'a16', 'a25', 'a26', 'b15', 'b16', 'b25', 'b26']);
    expect(new Set(cells.map(({ sides }) => sides[0].squads[0])).size).toBe(1);
  });

  test('gets fewer fights when large, and is refused with its size when too large', () => {
    const grid = (top) => `${BASE}sweep: { combatants.fighter.hp: 1..${top}, combatants.goblin.hp: 1..${top} }`;
    expect(load(grid(20)).effort).toEqual({ kind: 'fights', fights: 50_000 });
    expect(mistakes(grid(1e6))).toEqual([expect.stringContaining('1,000,000,000,000 cells (1,000,000 × 1,000,000)')]);
  });

  test('says so when it changes nothing', () => {
    const { notices } = load(`${BASE}sweep: { combatants.boss.hp: 1..2 }`, { set: ['sides.foes.boss=null'] });
    expect(notices).toEqual(['combatants.boss.hp changes nothing, since no boss is on a side.']);
  });

  test('takes a path however it is typed, and ranges within a list', () => {
    const swept = load(`${BASE}sweep: { Combatants.BOSS.armour: [0..1, 5] }`);
    expect(swept.path('Combatants.BOSS.armour').text).toBe('combatants.boss.armor');
    expect(swept.sweep).toEqual([{ path: 'combatants.boss.armor', values: [0, 1, 5] }]);
    expect(statsOf(swept, 'boss', 2).armor).toBe('5');
  });
});

describe('effort', () => {
  test.each([
    ['fights: 1_000', {}, { kind: 'fights', fights: 1000 }],
    ['precision: 0.1%', {}, { kind: 'precision', precision: 0.001 }],
    ['precision: ±0,5 points', {}, { kind: 'precision', precision: 0.005 }],
    ['precision: 0.1%', { fights: '1e6' }, { kind: 'fights', fights: 1e6 }],
    ['precision: 0.1%', { set: ['fights=5'] }, { kind: 'fights', fights: 5 }],
    ['fights: 10', { precision: 0.002 }, { kind: 'precision', precision: 0.002 }],
    ['fights: 10\nexact: yes', {}, { kind: 'exact' }],
    ['fights: 10\nexact: yes', { exact: false }, { kind: 'fights', fights: 10 }],
    ['exact: yes', { fights: 10 }, { kind: 'fights', fights: 10 }],
    ['', { exact: true, fights: 10 }, { kind: 'exact' }],
  ])('%s under %j', (line, overrides, effort) => {
    expect(load(BASE + line, overrides).effort).toEqual(effort);
  });

  test('`with` adds to set, and replaces the rest', () => {
    const first = load(BASE, { precision: '1%', seed: 7, set: ['options.grit=2'] });
    const second = first.with({ fights: 9, set: ['max_rounds=3'] });
    expect(second.overrides).toEqual({ fights: 9, seed: 7, set: ['options.grit=2', 'max_rounds=3'] });
    expect(second).toMatchObject({ seed: '7', effort: { fights: 9 }, cells: [{ maxRounds: 3 }] });
    expect(second.cells[0].ruleSet).toBe(first.cells[0].ruleSet);
  });
});

describe('a campaign', () => {
  test('repeats the second side', () => {
    const [{ campaign }] = load(`${BASE}campaign: { encounters: 2, rest_days: 1 }`).cells;
    expect(campaign).toEqual({
      encounters: [
        [3, 1],
        [3, 1],
      ],
      orders: [
        [0, 1],
        [0, 1],
      ],
      restDays: 1,
    });
  });

  test('or takes a list of different ones', () => {
    const [{ campaign, sides }] = load(`${BASE}campaign: { encounters: [{ boss: 1 }, { goblin: 2, boss: 4 }] }`).cells;
    expect(counts(sides[1].squads)).toEqual(['4 boss', '2 goblin']);
    expect(campaign).toEqual({
      encounters: [
        [1, 0],
        [4, 2],
      ],
      orders: [
        [0, 1],
        [1, 0],
      ],
      restDays: 0,
    });
  });
});

describe('checks', () => {
  const text = `${BASE}variants: { a: {}, b: {}, c: { sides: { foes: { boss: null } } } }
sweep: { options.grit: 1..3 }
tolerance: { mean: 5% }
checks:
  - { metric: Party.Dead, below: 10%, variant: B, at: { options.grit: 2 } }
  - { metric: rounds, between: [2, 12], at: { options.grit: 2..3 } }
  - { metric: foes.boss.dead, above: -2 points, against: a }`;

  test('pick their cells', () => {
    expect(load(text).tolerance).toEqual({ share: 0.005, mean: 0.05 });
    expect(load(text).checks).toMatchObject([
      { metric: 'party.dead', lowest: -Infinity, highest: 0.1, against: undefined, cells: [4] },
      { metric: 'rounds', lowest: 2, highest: 12, cells: [1, 2, 4, 5, 7, 8] },
      { metric: 'foes.boss.dead', lowest: -0.02, highest: Infinity, against: 'a', cells: [3, 4, 5] },
    ]);
  });

  test('are left out with a notice when overrides take their cells away, but a slip is still a mistake', () => {
    const narrowed = load(text, { variants: ['b'], set: ['options.grit=2'] });
    expect(narrowed.checks.map(({ cells }) => cells)).toEqual([[0], [0]]);
    expect(narrowed.notices).toEqual([expect.stringContaining('test.yaml:15: this check is left out')]);
    expect(mistakes(text.replace('rounds', 'ronuds'), { variants: ['b'] })).toEqual([
      expect.stringContaining('"rounds"?'),
    ]);
  });
});
