/** Every monster here is invented. */
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { InputError } from '../../src/base/diagnostics.js';
import { loadRules } from '../../src/node/load.js';
import { previewImport } from '../../src/scenario/import/import.js';
import { folder } from '../cli/folder.js';
import { strikesOf } from './load.js';
import { workbook } from './workbook.js';

const rules = loadRules('hit-points');
const preview = (text: string, columns?: Record<string, string>) =>
  previewImport({ path: 'pasted', text }, { rules, columns });

const BLOCKS: [string, object, string[]][] = [
  [
    "Mire Imp: Init +1; Atk claw +2 melee (1d4); AC 11; HD 1d8+1; MV 30'; Act 2d20",
    { hp: '1d8+1', ac: '11', attack: '+2', damage: '1d4', level: '1', initiative: '1' },
    ['2d20'],
  ],
  [
    'Mire Imp: AC 5, HP 12, #AT 3/2, Damage: 1d8, To Hit: 17',
    { hp: '12', ac: '5', attack: '+17', attacks: '1.5', damage: '1d8' },
    ['AC 5 is read as ascending', 'not as THAC0'],
  ],
  [
    'Mire Imp\n4 HP, 2 Armor, 8 STR, two daggers (d6+d6), shield (+1 Armor)',
    { hp: '4', armor: '2', str: '8', damage: 'max(d6, d6)' },
    ['+1 Armor', 'shield', 'one attack'],
  ],
  [
    "Mire Imp\nAC 6 [13], HD 1-1* (3hp), Att 2 × claw (1d4), THAC0 18 [+1], MV 60' (20'), SV D14 W15 P16 B17 S18 (NH), ML 7, AL Chaotic",
    { hp: 'max(1, 1d8-1)', ac: '13', attack: '+1', attacks: '2', damage: '1d4', level: '1', morale: '7' },
    [],
  ],
  [
    'In the cave wait some foes. 3 Mire Imp (AC 5; HD 2+1; hp 9; #AT 2; D 1-6/1-6; THAC0 17; SA poison) and their pet.',
    { hp: '9', ac: '14', attack: '+2', attacks: '2', damage: '1d6', level: '2' },
    ['poison', 'descending', '1-6 is read as 1d6'],
  ],
  [
    "Mire Imp: AC 14, HD 3, #At 2 claws, 1 bite, Dam 1d4/1d4/1d8, Mv 40', Sv F3, Ml 8",
    { hp: '3d8', ac: '14', damage: '2 claws (1d4), 1 bite (1d8)', level: '3', morale: '8' },
    ['attacks differ', 'No bonus'],
  ],
  [
    '## Mire Imp\n\n_Small and damp._\n\n**AC** 12 (leather), **HP** 9, **ATK** 2 hook (near) +2 (1d6 + rot) or\n1 spell +3, **MV** near, **S** +1, **D** -1, **C** +0, **AL** C, **LV** 2',
    { hp: '9', ac: '12', attack: '+2', attacks: '2', damage: '1d6', level: '2' },
    ['spell', 'rot'],
  ],
  [
    'Mire Imp\n4 HP, 1 Armor, 8 STR, 13 DEX, 7 WIL, claws (d6+d6), spit (d4, _blast_)\n- Hides in reeds.',
    { hp: '4', armor: '1', str: '8', dex: '13', wil: '7', damage: 'max(d6, d6)' },
    ['blast', 'spit'],
  ],
  [
    'Mire Imp\nArmor Class: 15\nHit Dice: 2 (+2)\nNo. of Attacks: 1 bite\nDamage: 1d6\nMorale: 9',
    { hp: '2d8', ac: '15', attack: '+2', damage: '1d6', level: '2', morale: '9' },
    [],
  ],
];

test.each(BLOCKS)('a stat block (%#)', (text, stats, doubts) => {
  const { monsters, yaml } = preview(text);
  expect(monsters).toMatchObject([{ name: 'Mire Imp', doubts: doubts.map((words) => expect.stringContaining(words)) }]);
  expect(monsters[0].stats).toEqual(stats);
  expect(parse(yaml, { schema: 'failsafe' })).toEqual({ 'Mire Imp': stats });
});

test('blocks that follow one another each get a name', () => {
  const { monsters } = preview(BLOCKS.map(([text]) => text).join('\n'));
  expect(monsters.map(({ stats }) => stats)).toEqual(BLOCKS.map(([, stats]) => stats));
  expect(monsters[1].name).toBe('Mire Imp 2');
});

test('a name is found above its description, and a Cairn block may have no scores', () => {
  const text = 'MIRE IMP\nSmall, damp\nand quick.\nAC 11, HP 5, ATK 1 hook +0\n(1d4), LV 1\nFen Ox\n6 HP, horns (d8)';
  expect(preview(text).monsters.map(({ name, stats }) => [name, stats.damage])).toEqual([
    ['MIRE IMP', '1d4'],
    ['Fen Ox', 'd8'],
  ]);
});

const action = (name: string, hit: string) => ({
  name,
  desc: `Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: ${hit}`,
});
const COUNTS = [
  { action_name: 'Bite', count: 1 },
  { action_name: 'Claw', count: 2 },
];

test.each([{}, { actions: COUNTS }])('a multiattack becomes a list (%#)', (fields) => {
  const actions = [
    { name: 'Multiattack', desc: 'The imp makes three attacks: one with its bite and two with its claws.', ...fields },
    action('Bite', '7 (1d8 + 3) piercing damage plus 3 (1d6) acid damage.'),
    action('Claw', '5 (1d4 + 3) slashing damage, and the target is grappled.'),
  ];
  const { yaml, monsters } = preview(
    JSON.stringify([{ name: 'Mire Imp', armor_class: 13, hit_points: 13, hit_dice: '2d8', actions }]),
  );
  expect(monsters[0].stats.hp).toBe('13');
  expect(monsters[0].doubts[0]).toContain('grappled');
  expect(strikesOf(yaml, { file: 'b.yaml' })).toEqual(['bite 1d8+3+1d6 5 1', 'claw 1d4+3 5 2']);
});

test("a table's columns come with choices, and an open one is left out", () => {
  const text = 'Monster\tAC\tHD\tAtk\tDam\nMire Imp\t3\t2+1\t2\t1d6';
  const { columns, monsters } = preview(text);
  expect(columns.map(({ stat }) => stat)).toEqual(['name', 'ac', 'hp', undefined, 'damage']);
  expect(columns[3].choices.map(({ stat }) => stat)).toEqual(['attacks', 'attack']);
  expect(monsters[0].stats).toEqual({ hp: '2d8+1', damage: '1d6' });
  expect(preview(text, { attacks: 'Atk', ac: '=19 - AC' }).monsters[0].stats).toEqual({
    hp: '2d8+1',
    ac: '16',
    attacks: '2',
    damage: '1d6',
  });
});

test('mangled text gives sound YAML, or a refusal', () => {
  const piece = fc.constantFrom('', '(', ')', ': ', ' #', '"', '\n', ',', '/', ' or ', '\u0007', '999999999999', '[');
  const property = fc.property(
    fc.constantFrom(...BLOCKS),
    fc.array(fc.tuple(fc.nat(120), fc.nat(4), piece)),
    ([whole], edits) => {
      const text = edits.reduce((rest, [at, cut, insert]) => rest.slice(0, at) + insert + rest.slice(at + cut), whole);
      try {
        const { yaml, monsters } = preview(text);
        expect(parse(yaml, { schema: 'failsafe' })).toEqual(
          Object.fromEntries(monsters.map(({ name, stats }) => [name, stats])),
        );
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('the command reads a workbook, and overwrites nothing', () => {
  const here = folder({
    'fen.xlsx': Buffer.from(
      workbook({
        Imps: [
          ['Name', 'HP', 'Dmg'],
          ['Mire Imp', 4, '1d6'],
        ],
      }),
    ),
  });
  const run = (...words: string[]) =>
    spawnSync('node', [resolve('dist/cli.js'), 'import', 'fen.xlsx', ...words], { cwd: here.root }).status;
  expect(run()).toBe(0);
  expect(parse(readFileSync(here.path('fen.bestiary.yaml'), 'utf8'))).toEqual({ 'Mire Imp': { hp: 4, damage: '1d6' } });
  expect([run(), run('--out', 'fen.xlsx')]).toEqual([2, 2]);
});

test('the command writes only a file that a scenario can name and read', () => {
  const { woundlab, list } = folder({ 'fen #1.csv': 'name,hp,ac,damage\nMire Imp,4,12,1d4\n' });
  const importing = (...flags: string[]) => woundlab(['import', 'fen #1.csv', ...flags]);
  expect(importing('--out', 'imps.csv').stderr).toContain('ends in .yaml');
  expect(importing('--column', 'hp=ac', '--column', 'HP=hp').stderr).toContain('gives HP twice');
  expect(list()).toEqual(['fen #1.csv']);
  expect(parse(/bestiary: .*/.exec(importing().stdout)[0])).toEqual({ bestiary: 'fen #1.bestiary.yaml' });
});
