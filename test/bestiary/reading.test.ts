/** Every monster here is invented. */
import { describe, expect, test } from 'vitest';
import type { InputError } from '../../src/base/diagnostics.js';
import { LIMITS } from '../../src/base/limits.js';
import { rebuildScenario } from '../../src/scenario/load.js';
import { load, meaning, statsOf } from '../scenario/load.js';
import { imp, listed, PLAIN, scenarioOf, strikesOf } from './load.js';
import { date, workbook } from './workbook.js';

const IMP = { hp: '2d8', ac: '13', attack: '2', attacks: '2', damage: '1d4+1', save: '12' };
const HEADINGS = ['Monster', 'Hit Points', 'Armor Class', 'To Hit', 'No. of Attacks', 'Dmg', 'save_throws'];
const ROW = ['Mire Imp', '9 (2d8)', '13 (natural armor)', '+2', 2, '3 (1d4 + 1) slashing', 'none'];
const OBJECT = {
  name: 'Mire Imp',
  hitPoints: '2d8',
  armor_class: [{ value: 13 }],
  attack_bonus: 2,
  attacks: 2,
  damage: '1d4[acid]+1',
};
const TSV = `${HEADINGS.join('\t')}\r\n${ROW.join('\t')}\r\n`;

describe('kinds of file', () => {
  const { name, ...stats } = OBJECT;
  test.each([
    ['b.csv', TSV.replaceAll('\t', ',')],
    ['b.tsv', TSV],
    ['b.txt', Buffer.from(`\ufeff${TSV}`, 'utf16le')],
    ['b.json', JSON.stringify([OBJECT])],
    ['b.json', JSON.stringify({ count: 1, results: [{ name, stats }] })],
    ['b.json', JSON.stringify({ [name]: stats })],
    ['b.yaml', `- ${JSON.stringify(OBJECT)}`],
    ['b.xlsx', workbook({ Notes: [['Read me']], Imps: [['Swamp & fen'], [], HEADINGS, ROW] })],
    ['b.xlsx', workbook({ Imps: [[HEADINGS.join(';')], [ROW.join(';')]] })],
  ])('%s (%#)', (file, content) => {
    expect(imp(content, { file })).toMatchObject(IMP);
    const scenario = scenarioOf(content, { file });
    expect(meaning(rebuildScenario(JSON.parse(JSON.stringify(scenario.sources)), {}))).toEqual(meaning(scenario));
  });
});

describe('a workbook', () => {
  const file = 'b.xlsx';
  const table = (hp, more = []) => [['name', 'hp', 'damage'], ['Mire Imp', hp, 1], ...more];

  test('with several tables needs its sheet', () => {
    const book = workbook({ 'Level 1': table(3), 'Level 2': table(7) });
    expect(() => imp(book, { file })).toThrow('Level 1, Level 2');
    expect(imp(book, { file, keys: 'sheet: level 2' }).hp).toBe('7');
    expect(() => imp(book, { file, keys: 'sheet: Level 3' })).toThrow('no sheet called');
  });

  test('names a cell that became a date, by its sheet and row', () => {
    expect(() => imp(workbook({ Imps: table(date(45293)) }), { file })).toThrow(
      /b.xlsx\[Imps\]:2:.*2024-01-02 looks like a date.*1-2 and 1\/2/s,
    );
    expect(imp(workbook({ Imps: table(3, [['Fen Ox', date(45292), 1]]) }), { file }).hp).toBe('3');
  });

  test('gives the values of formulas, inline text and merged cells', () => {
    const hp = (attributes: string, inner: string) =>
      imp(workbook({ Imps: table({ attributes, inner }) }), { file }).hp;
    expect(hp('', '<f>1.1*3</f><v>3.3000000000000003</v>')).toBe('3.3');
    expect(hp('t="inlineStr"', '<is><r><t>2</t></r><r><t>d6</t></r></is>')).toBe('2d6');
    expect(() => hp('', '<f>A1</f>')).toThrow('has no value');
    expect(() => hp('t="e"', '<v>#DIV/0!</v>')).toThrow('has no value');
    const merged = workbook(
      { Imps: table(5, [['Fen Ox', '', 1]]) },
      {},
      '<mergeCells><mergeCell ref="B2:B3"/></mergeCells>',
    );
    expect(imp(merged, { file, fighter: 'Fen Ox' }).hp).toBe('5');
  });

  test('is refused if it is damaged, or past a limit', () => {
    const book = workbook({ Imps: table(3) });
    for (const bytes of [book.subarray(0, 300), Buffer.from('name,hp'), new Uint8Array()]) {
      expect(() => imp(bytes, { file })).toThrow('cannot be opened as a workbook');
    }
    const packed = workbook({ Imps: table(3) }, { 'xl/styles.xml': new Uint8Array(LIMITS.workbookBytes + 1) });
    expect(() => imp(packed, { file })).toThrow('40 MB once unpacked');
    expect(() => imp(workbook({ Imps: Array(600).fill(['x'.repeat(10_000)]) }), { file })).toThrow(
      'characters in its cells',
    );
  });
});

describe('columns', () => {
  const hp = (cell: string, formula = '=hit_dice(HD)') =>
    imp(`name,HD,damage\nMire Imp,"${cell}",1`, { keys: `columns: { hp: "${formula}" }` }).hp;

  test.each(
    `4+1 => 4d8+1; 1-1 => max(1, 1d8-1); 2-1 => 2d8-1; 1/2 => 1d4; ½ => 1d4; 0.5 => 1d4; 1/4 => 1d2; 1/8 => 1; 3** => 3d8; 2½ => 2d8+1d4;
    4+1* (19hp) => 4d8+1; 9* (+8) => 9d8; 2d8+2 (11 hp) => 2d8+2; 1/2 d8 (2 hp) => 1d4; 1 hp => 1; 1-4 hp => 1d4; 22 (5d8) => 5d8; 1–1 => max(1, 1d8-1)`
      .split(/;\s+/)
      .map((pair) => pair.split(' => ')),
  )('hit dice %s are %s', (cell, dice) => expect(hp(cell)).toBe(dice));

  test.each(['7-12', '3 to 7', '8/12/16', '0', '6 or 8'])('%s is not hit dice', (cell) =>
    expect(() => hp(cell)).toThrow('not hit dice'),
  );
  test.each(['1-Jan', 'Jan-02', '1/2/2024', '2024-01-01', '45293'])('%s is a date', (cell) =>
    expect(() => hp(cell)).toThrow('looks like a date'),
  );

  test.each([
    ['=hit_dice(HD, 6)', '3d6'],
    ['=(HD)d6 + 2', '3d6+2'],
    ['=round(HD * 4.5)', '14'],
    ['=max(1, 2 - `HD`)', '1'],
    ['=hit_dice(HD) + HD/3', '3d8+1'],
    ['=7', '7'],
  ])('%s', (formula, value) => expect(hp('3', formula)).toBe(value));

  test.each([
    ['=hit_dise(HD)', 'hit_dice'],
    ['=19 -', 'cannot be read'],
    ['=max(HD', 'never closed'],
    ['=19 - HDD', 'no column "HDD"'],
    ['=1/(HD - 3)', 'divide by zero'],
    ['19 - HD', 'write =19 - HD'],
  ])('%s is refused', (formula, message) => expect(() => hp('3', formula)).toThrow(message));

  test('may be paths, and headings that are not known', () => {
    const json = JSON.stringify([{ id: 'x', title: 'Mire Imp', hp: 4, actions: [{ damage: [{ dice: '1d4' }] }] }]);
    expect(
      imp(json, { file: 'b.json', keys: 'columns: { name: title, damage: actions.0.damage.0.dice }' }).damage,
    ).toBe('1d4');
    const keys = 'columns: { name: Bête, hp: PV, ac: =19 - Classe Armure, damage: =first(Dégâts) }';
    expect(imp('Bête;PV;Classe Armure;Dégâts\nMire Imp;4,5;6 [13];2-8 ou arme', { keys })).toMatchObject({
      hp: '4.5',
      ac: '13',
      damage: '2d4',
    });
  });

  test('the block in a message loads, and offers each meaning', () => {
    const csv = 'Monster,AC,HD,Atk,Dam,THAC0\nMire Imp,3,2+1,2,1d6,17';
    let paste: readonly string[] = [];
    try {
      imp(csv);
    } catch (error) {
      paste = (error as InputError).diagnostics[0].paste;
    }
    expect(paste.join('\n')).toMatch(/attacks: Atk.*# attack: Atk.*# ac: =20 - AC/s);
    const text = `rules: ./t.rules\nsides: { us: { Mire Imp: 1 }, them: { Mire Imp: 1 } }\n${paste.join('\n')}`;
    const stats = statsOf(load(text, {}, { 't.rules': PLAIN, 'b.csv': csv }), 'Mire Imp');
    expect(stats).toMatchObject({ hp: '2d8+1', ac: '16', attacks: '2', attack: '2', damage: '1d6' });
  });
});

describe('a fighter', () => {
  test('with no damage stops the run, if some column is unread', () => {
    const csv = 'name,hp,DPR\nMire Imp,4,9';
    expect(() => imp(csv)).toThrow('damage: DPR');
    expect(() => imp(csv, { fighter: 'twin', more: 'combatants: { twin: { like: Mire Imp } }' })).toThrow(
      '"twin" has no damage',
    );
    expect(imp(csv, { more: 'combatants: { Mire Imp: { damage: 1d6 } }' }).damage).toBe('1d6');
    expect(imp(csv.replace('DPR', '#DPR')).damage).toBe('1d6');
  });

  test('has its other defaults named', () => {
    expect(scenarioOf('name,hp,ac,damage,XP\nMire Imp,4,NULL,1,5').notices[1]).toBe(
      'Mire Imp takes the defaults ac 10, attack 0, attacks 1, targeting random, initiative 0, save 12.',
    );
  });

  test('is asked about an armor class that may descend', () => {
    const csv = 'name,hp,ac,damage\nMire Imp,4,3,1';
    expect(() => imp(csv)).toThrow('ac: =19 - ac');
    expect(imp(csv, { keys: 'columns: { ac: AC }' }).ac).toBe('3');
    expect(imp(csv.replace(',3,', ',6 [13],')).ac).toBe('13');
    expect(imp(`${csv}\nFen Ox,4,14,1`).ac).toBe('3');
  });

  test('is not stopped by notes, or by the faults of others', () => {
    const csv = 'name,hp,damage,Save,Size\nMire Imp,4,1,F1,S\nFen Ox,9,?,F3,L\nFen Ox,8,1,F3,L,extra';
    expect(imp(csv).save).toBe('12');
    expect(() => imp(csv, { fighter: 'Fen Ox' })).toThrow('given twice');
  });
});

describe('attacks', () => {
  const csv = (damage: string, attacks = '') => `name,hp,damage,attacks\nMire Imp,4,"${damage}","${attacks}"`;

  test.each([
    ['1d4/1d4/1d6', '', ['attack 1d4 0 2', 'attack 2 1d6 0 1']],
    ['2 claws 1d4, bite 1d8', '', ['claws 1d4 0 2', 'bite 1d8 0 1']],
    ['2 × claw (1d3), 1 × bite (1d6+1)', '3', ['claw 1d3 0 2', 'bite 1d6+1 0 1']],
    ['2 hook +6 (1d10) and 1 tusk (near) -1 (1)', '', ['hook 1d10 6 2', 'tusk 1 -1 1']],
    ['Cleaver +8/+3 melee (1d8+4/19-20)', '', ['Cleaver 1d8+4 8 1', 'Cleaver 2 1d8+4 3 1']],
    ['2 claws (+2, 1d6)', '', ['claws 1d6 2 2']],
    ['1d4/1d4/2d4', '2 claws/1 bite', ['claws 1d4 0 2', 'bite 2d4 0 1']],
    ['1d8 bite, 1d4 hoof', '2 hooves, 1 bite', ['hooves 1d4 0 2', 'bite 1d8 0 1']],
    ['1d6', '3', ['attack 1d6 0 3']],
  ])('%s becomes a list', (damage, attacks, strikes) => expect(strikesOf(csv(damage, attacks))).toEqual(strikes));

  test('a word is a name in a column of words, and a mistake among numbers', () => {
    const rows = (first: string, others: string) =>
      `name,hp,damage,attack\nMire Imp,4,1d6,${first}\nb,1,1,${others}\nc,1,1,${others}`;
    expect(imp(rows('bite', 'club'))).toMatchObject({ attack: '0', attacks: '1', damage: '1d6' });
    expect(() => imp(rows('varies', '3'))).toThrow('"varies" is not a number');
    expect(() => imp(rows('varies', '3').replace('attack', 'attacks'))).toThrow('"varies" is not a number');
  });

  test('a record with no count is listed once for each attack', () => {
    expect(strikesOf(csv('2 claws 1d4, bite 1d8'), { rules: listed('') })).toEqual([
      'claws 1d4 0',
      'claws 1d4 0',
      'bite 1d8 0',
    ]);
  });

  test('rules with no list take those that are alike, and refuse the rest', () => {
    expect(imp(csv('1d4/1d4'))).toMatchObject({ attacks: '2', damage: '1d4' });
    expect(imp(csv('1d8', '2 hooves'))).toMatchObject({ attacks: '2', damage: '1d8' });
    expect(imp('name,hp,attack\nMire Imp,4,3 slam +6 (1d8)')).toMatchObject({
      attacks: '3',
      attack: '6',
      damage: '1d8',
    });
    expect(() => imp(csv('1d4/1d4/1d6'))).toThrow('no list to hold');
    expect(() => imp(csv('1d4/1d4', '3'))).toThrow('do not fit');
  });

  test.each([
    ['2 lash +5 (1d8 + curse) or 1 tail +5 (3d6)', { attacks: '2', attack: '5', damage: '1d8' }],
    ['1-6/1-6', { attacks: '2', damage: '1d6' }],
    ['1d6 + 1 level', { attacks: '1', damage: '1d6' }],
    ['2 x 1d6', { attacks: '2', damage: '1d6' }],
    ['Slam +3 melee (1d6+1 plus 1d4 fire)', { attack: '3', damage: '1d6+1+1d4' }],
  ])('%s needs a guess, which attacks() allows', (damage, stats) => {
    expect(() => imp(csv(damage))).toThrow();
    expect(() => strikesOf(csv(damage))).toThrow();
    expect(imp(csv(damage), { keys: 'columns: { damage: =attacks(damage) }' })).toMatchObject(stats);
  });
});

test.each(['doubled', 'halved', 'thrice', 'exploding'])('"1d6 %s" is not taken for the name of an attack', (word) => {
  expect(() => imp(`name,hp,damage\nMire Imp,5,1d6 ${word}`)).toThrow(`"${word}" is left out`);
});

test.each([
  ['[2 × claw (1d3), 1 × bite (1d6)] or 1 × pounce (2d6)', ['claw 1d3 0 2', 'bite 1d6 0 1']],
  ['3/2 × sword (1d8+2)', ['sword 1d8+2 0 1.5']],
])('the attacks %s keep their counts', (cell, strikes) => {
  const keys = 'columns: { damage: =attacks(Att) }';
  expect(strikesOf(`name,hp,Att\nMire Imp,5,"${cell}"`, { keys })).toEqual(strikes);
});
