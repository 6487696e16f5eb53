import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { LIMITS } from '../../src/base/limits.js';
import { diskFiles } from '../../src/node/disk.js';
import { folder } from '../cli/folder.js';
import { BASE, load, meaning, mistakes, statsOf } from './load.js';

describe('a scenario as people type it', () => {
  const clean = `title: "Orcs, again"
fights: 1000000
max_rounds: 50
${BASE.replace('armor: 2', 'armor: 1.5, shield: true, stance: last_stand, damage: "max(1, 1d6-1)"')}`;
  const swap = (from: string | RegExp, to: string) => clean.replaceAll(from, to);

  test.each([
    ['a byte-order mark', `\ufeff${clean}`],
    ['Windows line ends', swap('\n', '\r\n')],
    ['old Mac line ends', swap('\n', '\r')],
    ['non-breaking spaces', swap(' ', '\u00a0')],
    ['curly quotes', swap(/"(.*?)"/g, '“$1”')],
    ['curly single quotes', swap(/"(.*?)"/g, '‘$1’')],
    ['dice with commas and no quotes', swap('"max(1, 1d6-1)"', 'max(1, 1d6−1)')],
    ['yes', swap('true', 'Yes')],
    ...['1,000,000', '1e6', '1_000_000', '1 000 000'].map((count) => [count, swap('1000000', count)]),
    ...['1,5', '1½', '3/2', '+1.5'].map((count) => [count, swap('1.5', count)]),
    ['capitals', swap('hp', 'HP').replace('sides', 'Sides').replace('goblin: 3', 'GOBLIN: 3')],
    ['spaces for underscores', swap('_', ' ')],
    ['armour', swap('armor', 'Armour')],
    ['anchors and merges', `x-tough: &tough { hp: 12, damage: 1 }\n${swap('hp: 12', '<<: *tough')}`],
    ['document marks', `---\n${clean}---\n`],
    ['keys left blank', `${clean}options:\nchecks:\ncampaign:\nvariants:\n`],
    ['JSON', JSON.stringify({ $schema: 'x', ...parse(clean) }, null, '\t')],
    ['JSON on one line', JSON.stringify(parse(clean))],
  ])('%s', (_, text) => {
    expect(meaning(load(text))).toEqual(meaning(load(clean)));
  });

  test('a seed and a title stay as they were typed', () => {
    expect(load(`${BASE}seed: 007\ntitle: "The “big” one: “a”"`)).toMatchObject({
      seed: '007',
      title: 'The “big” one: “a”',
    });
  });
});

describe('a bestiary', () => {
  const text = `rules: ./brawl.rules
bestiary: beasts.csv
combatants: { orc: { armor: 3 } }
sides: { party: { Géant: 1 }, foes: { orc: 1 } }`;
  const clean = 'name,hp,damage,shield\nGéant,4.5,"max(1, 1d8-1)",yes\norc,6,,no\n';
  const semicolons = 'name;hp;damage;shield\nGéant;4,5;max(1, 1d8-1);yes\norc;6;;no\n';
  const from = (csv: string) => load(text, {}, { 'beasts.csv': csv });

  test('gives combatants, which the scenario may patch', () => {
    expect(statsOf(from(clean), 'Géant')).toMatchObject({ hp: '4.5', damage: 'max(1, 1d8-1)', shield: 'true' });
    expect(statsOf(from(clean), 'orc')).toMatchObject({ hp: '6', damage: '1d6', armor: '3' });
    expect(
      from(clean)
        .sources.slice(0, 2)
        .map(({ path }) => path),
    ).toEqual(['test.yaml', 'beasts.csv']);
  });

  test.each([
    ['semicolons and decimal commas', semicolons],
    ['tabs', semicolons.replaceAll(';', '\t')],
    ["Excel's own", `\ufeffsep=;\n${semicolons}`.replaceAll('\n', '\r\n').replace('yes', 'TRUE')],
    ['a title and empty rows', `Monsters, by hp\n,,,\n\n${clean.replaceAll('\n', '\n,,,\n')}`],
    ['a dash for a blank', clean.replace('6,,', '6,–,')],
    ['spaces and capitals', clean.replace('name,hp', ' Monster , HP ').replace(',"', ', "')],
    ['an empty first column, and no heading for names', semicolons.replace('name', '').replace(/^(?=.)/gm, ';')],
    ['a repeated header', `${clean}name,hp,damage,shield\n`],
    ['a row that cannot be read, but does not fight', `${clean}ooze,special,,\n`],
  ])('%s', (_, csv) => {
    expect(meaning(from(csv))).toEqual(meaning(from(clean)));
  });

  test('lists unused columns once', () => {
    const csv = clean.replace('shield', 'shield,XP,Treasure').replace('yes', 'yes,50,"a 2"" gem,\nand gold"');
    expect(from(csv.replace('6,,', '6,1d6,')).notices).toEqual([
      'beasts.csv has unused columns, which no rule reads: XP, Treasure.',
      'Géant takes the defaults targeting random, initiative 0, armor 0, stance calm.',
      'orc takes the defaults targeting random, initiative 0, stance calm.',
    ]);
  });

  test.each([
    [
      clean.replace('damage', 'damge'),
      'beasts.csv:1:9: "damge" is close to the name of a stat. Did you mean "damage"?',
    ],
    [clean.replace('damage', 'Damage (melee)'), '"Géant" has no damage'],
    [clean.replace('orc,6', 'orc,2-Jan'), 'beasts.csv:3:5: 2-Jan looks like a date'],
    [clean.replace('orc,6', 'orc,1/2/2024'), 'looks like a date'],
    [clean.replace('orc,6', 'orc,(1)'), 'could be a negative number'],
    [clean.replace('6,,no', '6,,no,5'), 'beasts.csv:3:11: This cell is past the last heading'],
    [clean.replace('orc,6,,no', 'orc,1,200,,'), 'beasts.csv:3:5: This row has a cell too many, so 1,200'],
    [semicolons.replace('4,5', '1,500'), 'could have decimals or thousands'],
    [`${clean}Orc,7,,\n`, '"Orc" is given twice'],
    [`${clean},7,,\n`, 'no name'],
    [`${clean}"elf,7,,\n`, 'beasts.csv:4:1: A quote is never closed'],
    ['a,b\n1,2\n', 'No row of this bestiary names a stat'],
  ])('names the cause (%#)', (csv, message) => {
    expect(mistakes(text, {}, { 'beasts.csv': csv })).toEqual([expect.stringContaining(message)]);
  });

  test('may be YAML', () => {
    const yaml = 'Géant: { hp: 4.5, damage: max(1, 1d8-1), shield: yes, loot: [gold] }\norc: { hp: 6, damage: 1d6 }';
    const scenario = load(text.replace('.csv', '.yaml'), {}, { 'beasts.yaml': yaml });
    expect(meaning(scenario)).toEqual(meaning(from(clean)));
    expect(scenario.notices[0]).toContain('loot');
  });
});

describe('files on disk', () => {
  const read = (bytes: string | Buffer) => diskFiles().read(folder({ 'a.csv': bytes }).path('a.csv')).text;

  test('are UTF-8 or UTF-16 with its mark, and anything else is refused with the way to save it', () => {
    expect(read('\ufeffGéant')).toBe('Géant');
    expect(() => read(Buffer.from('Géant', 'latin1'))).toThrow('CSV UTF-8');
    expect(read(Buffer.from('\ufeffGéant', 'utf16le'))).toBe('Géant');
  });

  test('name the cause when they cannot be read', () => {
    const here = folder({ 'a.csv': '' });
    expect(() => read(' '.repeat(LIMITS.fileBytes + 1))).toThrow('too large');
    expect(() => diskFiles().read(here.root)).toThrow('is a folder');
    expect(() => diskFiles().read(here.path('a'))).toThrow('Did you mean "a.csv"?');
    expect(diskFiles().bundled('../test/cases/grit')).toBeUndefined();
  });
});
