/** Cells and layouts that could pass for something else. Every monster here is invented. */
import { describe, expect, test } from 'vitest';
import type { InputError } from '../../src/base/diagnostics.js';
import { imp, scenarioOf, strikesOf } from './load.js';
import { workbook } from './workbook.js';

const sheet = (cells: Record<string, string>): string => {
  const all = { name: 'Mire Imp', hp: '9', ...cells };
  return `${Object.keys(all)}\n${Object.values(all).map((text) => `"${text}"`)}\n`;
};
const json = (value: unknown, keys = '') => imp(JSON.stringify(value), { file: 'b.json', keys });

function refusalOf(action: () => unknown) {
  try {
    action();
  } catch (error) {
    return (error as InputError).diagnostics[0];
  }
  throw new Error('It was not refused.');
}

describe('cells', () => {
  test.each([
    [{ attack: '+4 melee' }, { attack: '4' }],
    [{ attacks: 'two' }, { attacks: '2' }],
    [{ damage: 'two handed sword 1d10' }, { attacks: '1', damage: '1d10' }],
    [{ damage: '2 claws 1d4/1d4' }, { attacks: '2', damage: '1d4' }],
    [{ damage: '1d8[sneak attack]' }, { damage: '1d8' }],
    [
      { attack: '4', damage: 'bite +4 (1d8)' },
      { attack: '4', damage: '1d8' },
    ],
    [{ 'A.C.': '15' }, { ac: '15' }],
  ])('%j is %j', (cells, stats) => {
    expect(imp(sheet({ damage: '1d12', ...cells }))).toMatchObject(stats);
  });

  test.each([
    [{ attack: '+4 bite' }, 'with no bonus to hit'],
    [{ attacks: 'claws twice' }, 'only a name'],
    [{ attack: 'bite (1d8)' }, 'The 1d8 of "1 bite (1d8)" is left out'],
    [{ attack: '2 claws', attacks: '3' }, 'gives attacks as 3'],
    [{ attack: '5', damage: 'sword +1 (1d8)' }, 'gives attack as 5'],
    [{ damage: '30 ft cone 3d6' }, 'a guess'],
    [{ damage: '2 handed axe (1d10)' }, 'a guess'],
    [{ damage: '3 claws 1d4/1d4' }, 'further attacks'],
    [{ damage: '1d6 [twice]' }, 'a guess'],
    [{ damage: '1d4 Constitution damage' }, 'a guess'],
    [{ damage: 'heals 1d6' }, 'a guess'],
    [{ ac: '#N/A' }, 'formula has no value'],
    [{ attacks: '45293' }, 'looks like a date'],
    [{ attacks: '03-févr' }, 'looks like a date'],
  ])('%j is refused', (cells, cause) => {
    expect(() => imp(sheet({ damage: '1d12', ...cells }))).toThrow(cause);
  });

  test('each roll after a counted attack is one of its blows', () => {
    expect(strikesOf(sheet({ damage: '2 claws 1d4/1d6, bite 1d8' }))).toEqual([
      'claws 1d4 0 1',
      'claws 2 1d6 0 1',
      'bite 1d8 0 1',
    ]);
  });

  test.each([
    ['ac', '15 (17 with shield)', '15'],
    ['hp', '1200*', '1200'],
    ['damage', '1d8+1 (1d10+1)', '1d8+1'],
  ])('%s of %s offers a line of columns that reads it', (stat, text, value) => {
    const content = sheet({ damage: '1d12', [stat]: text });
    const [, said, line] = /read it as (\S+), put (.*?) under/.exec(refusalOf(() => imp(content)).mend);
    expect([said, imp(content, { keys: `columns: { ${line} }` })[stat]]).toEqual([value, value]);
  });
});

describe('formulas', () => {
  test.each([
    ['1,200 (huge)', '1200'],
    ['2d6+1d4 or so', '2d6+1d4'],
    ['4d6kh3, or 12', '4d6kh3'],
  ])('first(%s) is %s', (hp, value) => {
    expect(imp(sheet({ hp, damage: '1' }), { keys: 'columns: { hp: =first(hp) }' }).hp).toBe(value);
  });

  test('add a blank as 0, and do not put a default in place of cells that are filled', () => {
    const content = sheet({ armor: '14', shield: '', damage: '1' });
    expect(imp(content, { keys: 'columns: { ac: =armor + shield }' }).ac).toBe('14');
    for (const formula of ['armor * shield', 'armor + shield * 2', 'shield - armor'])
      expect(() => imp(content, { keys: `columns: { ac: =${formula} }` })).toThrow('"shield" is blank');
  });

  test('attacks() takes a count of 3/2', () => {
    const keys = 'columns: { damage: "=attacks(Rate, Harm)" }';
    expect(imp(sheet({ Rate: '3/2', Harm: '1d8' }), { keys })).toMatchObject({ attacks: '1.5', damage: '1d8' });
  });
});

describe('headings', () => {
  test.each([
    [{ 'Damage Dice': '2d6', 'Damage Bonus': '3' }, 'damage', ['2d6+3', '2d6']],
    [{ 'Damage Die': '8' }, 'damage', ['1d8', '8d6', '8']],
    [{ 'To Hit': '17', damage: '1' }, 'attack', ['2', '17']],
    [{ Multiattack: '2', damage: '1' }, 'attacks', ['2']],
  ])('%j is asked about, and each answer means what it says', (cells, stat, values) => {
    const lines = refusalOf(() => imp(sheet(cells))).paste.slice(3);
    const answered = lines.map((line) => imp(sheet(cells), { keys: `columns:\n${line.replace(/^( +)# /, '$1')}` }));
    expect(answered.map((stats) => stats[stat])).toEqual(values);
  });

  test.each([
    ['b.csv', 'name,,hp\nMire Imp,1d10,9\n'],
    [
      'b.xlsx',
      workbook({
        Imps: [
          ['name', 'hp'],
          ['Mire Imp', 9, '1d10'],
        ],
      }),
    ],
  ])('dice with no heading in %s are asked about', (file, content) => {
    const line = refusalOf(() => imp(content, { file })).paste[3];
    expect(imp(content, { file, keys: `columns:\n${line}` }).damage).toBe('1d10');
  });

  test('a bonus that the damage already holds is a note', () => {
    expect(imp(sheet({ Damage: '2d6+3', 'Damage Bonus': '3' })).damage).toBe('2d6+3');
  });

  const ABOVE = 'name,hp,ac,attack,damage,kind\nFen Ox,9,13,2,1d8,beast\n';

  test.each(['2,ac,hp,attack,damage', 'name,ac,hp,attack,damage,2024'])('%s is a second header', (header) => {
    expect(imp(`${ABOVE}${header}\nMire Imp,15,40,2,1d6\n`)).toMatchObject({ hp: '40', ac: '15' });
  });

  test.each(['Bosses,Defense,HP,Bonus,Hurt', '\nBosses,Guard,Life,Bonus,Hurt'])('%j is asked about', (header) => {
    expect(() => imp(`${ABOVE}${header}\nMire Imp,15,40,2,1d6\n`)).toThrow('Say what its columns mean');
  });

  test.each(['Undead,,,,,Creature', '\nWisp,varies,varies,none,special,spirit'])('%j is no header', (row) => {
    expect(imp(`${ABOVE}${row}\nMire Imp,15,12,2,1d6,\n`)).toMatchObject({ hp: '15', ac: '12' });
  });
});

describe('JSON', () => {
  const { name, ...stats } = { name: 'Mire Imp', hp: 9, damage: '1d8' };

  test.each([
    [{ name: 'Fen', version: 1, author: 'us', creatures: [{ name, ...stats }] }],
    [{ monsters: { [name]: stats } }],
    [[{ [name]: stats }]],
    [[{ name, ...stats, hp: { value: 9, min: 0, max: 9 } }]],
  ])('%j', (value) => {
    expect(json(value)).toMatchObject({ hp: '9', damage: '1d8' });
  });

  test('with two numbers for a stat is refused', () => {
    expect(() => json([{ name, ...stats, hp: { value: 3, max: 9 } }])).toThrow('hp holds several values');
    expect(() => json([{ name, health: 3, hit_points: 30 }])).toThrow('could both be hp');
  });

  test("a path that one monster lacks is not silently that stat's default", () => {
    const actions = [{ damage: '1d8', bonus: 4 }];
    const list = [
      { name, hp: 9, actions: [{}, ...actions] },
      { name: 'Fen Ox', hp: 9, actions },
    ];
    expect(() => json(list, 'columns: { damage: actions.0.damage }')).toThrow('would deal the default');
    const keys = 'columns: { damage: actions.1.damage, attack: actions.0.bonus }';
    expect(scenarioOf(JSON.stringify(list), { file: 'b.json', keys }).notices.join()).toContain('attack 0');
  });
});

describe('a workbook', () => {
  const read = (cells, parts = {}, given = {}) => {
    const all = { name: 'Mire Imp', hp: 9, damage: 1, ...cells };
    return imp(workbook({ Imps: [Object.keys(all), Object.values(all)] }, parts), { file: 'b.xlsx', ...given });
  };
  const formula = (text: string, value: number) => ({ attributes: '', inner: `<f>${text}</f><v>${value}</v>` });

  test('gives back the slashes that it took for division', () => {
    expect(() => read({ attack: formula('+11/6/1', 11 / 6) })).toThrow('The slash in "+11/6/1"');
    expect(read({ attacks: formula('3/2', 1.5), hp: formula('B9/2', 7) })).toMatchObject({ attacks: '1.5', hp: '7' });
  });

  test.each([
    ['&quot;1d&quot;0', '1d8'],
    ['\\dGeneral', '1d8'],
    ['0&quot;d6&quot;', '8d6'],
    ['0&quot; dmg&quot;', '8'],
  ])('shows 8 in the format %s as %s', (code, damage) => {
    const styles = `<styleSheet><numFmt numFmtId="164" formatCode="${code}"/><cellXfs><xf numFmtId="0"/><xf numFmtId="164"/></cellXfs></styleSheet>`;
    expect(read({ damage: { attributes: 's="1"', inner: '<v>8</v>' } }, { 'xl/styles.xml': styles }).damage).toBe(
      damage,
    );
  });

  test('keeps the lines of a cell apart', () => {
    expect(() => read({ hp: '12\n200' })).toThrow('200');
    expect(read({ damage: 'claw 1d4\nbite 1d4', hp: '9\n(2d8)' })).toMatchObject({ attacks: '2', hp: '2d8' });
  });
});
