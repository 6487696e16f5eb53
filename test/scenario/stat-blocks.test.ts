/** Made-up cells in the styles of old-school, third- and fifth-edition stat blocks. What each means is model-labelled. */
import { describe, expect, test } from 'vitest';
import { InputError } from '../../src/base/diagnostics.js';
import { load, mistakes, statsOf } from './load.js';

/**
 * Each cell is `typed => meant`. One with no `=>` has no single value, so that any reading is a misreading.
 * Several attacks that are alike mean the dice of one, and set `attacks` too. */
const CELLS = {
  damage: {
    'old-school': `1d6 => 1d6; d8 => 1d8; 2d4 => 2d4; 1D10 => 1d10; 1d6+1 => 1d6+1; 1d4 - 1 => 1d4-1; 1d6–1 => 1d6-1; 1 => 1;
      0 => 0; 3d6 => 3d6; 1d3 => 1d3; 1-6 => 1d6; 2-8 => 2d4; 2–7 => 1d6+1; 1-2 => 1d2; 3-18 => 3d6; 1 - 8 => 1d8; 1 to 6 => 1d6;
      5-30 => 5d6; 0-3 => 1d4-1; 1-6+1 => 1d6+1; 1-8 +2 => 1d8+2; 2-12 - 1 => 2d6-1; 1-6/1-6; 1-3/1-3/2-8; 1-4/1-4/1-8; 1-3/2-8;
      1/1; 1/2; 1/1/1-4; 2/2/6; 1/1-6; 1-2/1; 1d4/1d4 => 1d4; 1d3/1d3/1d6; d4/d4/d8; 1d6 / 1d6 / 2d8; 1d4+1/1d4+1 => 1d4+1; 1d6+1/2d6; 1d3/1;
      1/1/1d4; 1/2d4; 1-8 x2; 1-4 (x2); 2 x 1-6; 1-3 × 8; 2 x 1d6; 2×1d4; 1d6 x 2; 1d4x3; 3 x (1d6+1); 2 x 3; 1d6 or 1d8;
      1-6 or by weapon; by weapon; 1-6 + poison; 1d8 + paralysis; 1-4 + 1-4; 1d6 + 1-4; 1d4-1d8; 1d6, 1d6 => 1d6; 1-4, 1-4, 2-8; 1,1,4;
      2,8; 1d4 each; 1d6*; 2 (1d6); 1-1; nil; special; 1d8 1d8; 1d4 & 1d4 => 1d4; (1-6); 1d6\\1d6; 6-Jan; 1.6.2024`,
    third: `1d8+3 => 1d8+3; 2d6+10 => 2d6+10; 1d3−4; 1d2-5; 1d4–2 => 1d4-2; 1d8/19-20 => 1d8; 1d8+4/19–20 => 1d8+4;
      1d6+2/18-20 => 1d6+2; 1d12+6/x3 => 1d12+6; 1d8/×3 => 1d8; 2d4+4/×4 => 2d4+4; 1d8/20 => 1d8; 1d8/19 => 1d8; 1d8+1/3 => 1d8+1;
      1d8/3 => 1d8; 2d6+9/17-20/x3 => 2d6+9; (1d8+3/19-20) => 1d8+3; (1d6+1) => 1d6+1; 1d8+2 (19-20) => 1d8+2; 1d8 19-20/x2 => 1d8;
      1d8+2/19–20 plus 1d6 fire; 1d6+1 plus disease; 1d6+3/1d6+1; 1d8+5/+2; 1d4 nonlethal => 1d4; 1d10+4 x3; 1d8+1½; 1d6+1/2`,
    fifth: `5 (1d6 + 2) => 1d6+2; 7 (2d6) => 2d6; 2 (1d4) => 1d4; 1 (1d4 − 1) => 1d4-1; 13 (2d8 + 4) slashing => 2d8+4; 1d6 + 2 => 1d6+2;
      2d10 + 8 => 2d10+8; 1d8 + 3 + 2d6 => 1d8+3+2d6; 1 piercing => 1; 4 (1d8) or 5 (1d10); 1d8/1d10; 1d8+3/1d10+3; 1d8 (1d10);
      6 (1d8 + 2) plus 3 (1d6) fire; 5/7; 10(3d6) => 3d6; 2d6 + 3 bludgeoning => 2d6+3; 1d6+2,1d6+2 => 1d6+2; 4d6/2 => 4d6/2`,
  },
  hp: {
    'old-school': `4 => 4; 27 => 27; 1d8 => 1d8; 3d8+1 => 3d8+1; 1d8-1 => 1d8-1; 1d4 => 1d4; 4.5 => 4.5; 4+1 => 4d8+1; 1-1 => 1d8-1;
      1+1 => 1d8+1; 6 + 3 => 6d8+3; 2-1 => 2d8-1; 1–1 => 1d8-1; 1/2 => 1d4; ½ => 1d4; 1/4 => 1d2; ¼ => 1d2; 3* => 3d8; 4+1** => 4d8+1;
      1-4 => 1d4; 1-2; 7-12; 45-75; 9 to 11; 8/12/16; 3/5; 12,14; 5,7; 9,12; 6, 4, 3; 7,5,3; 22,25; 110,120; 14 11; 4 each => 4;
      3+1 (14hp); 2 (9 hp); 1 hp => 1; 8+2-7; 10+1d4 => 10+1d4; 4+1+1; 3x8; 12+; 1 ½; 1-1/2; 2½`,
    third: `2d8+2 (11 hp) => 2d8+2; 1/2 d8 (2 hp) => 1d4; 1/2d8 => 1d8/2; ¼d8 => 1d8/4; 1/2 d8+1; 4d10+12 => 4d10+12; 3d8+2d10+10 => 3d8+2d10+10;
      34 (4d10+12) => 4d10+12; 52 (7 HD) => 52; 19/19 => 19; 12/30; 1,200 => 1200; 6d12 plus 3`,
    fifth: `22 (5d8) => 5d8; 7 (2d6) => 2d6; 136 (16d10 + 48) => 16d10+48; 1 (1d4 - 1) => 1d4-1; 45 => 45; 6d10 + 12 => 6d10+12;
      45/45 => 45; 30+5; 20 + 5 per level; 58 (9d8+18) => 9d8+18; 310 => 310`,
  },
  ac: {
    'old-school': `13 => 13; 7 => 7; 0 => 0; -2 => -2; −1 => -1; 6 [13] => 13; 7[12] => 12; -1 [20] => 20; 13 (6); 5/3; 3/7; 2/4; 1/2; 9/2;
      7/5/2; 0/-2; -1/2; 4/6; 5 (4); 2 or 7; 7-5; 5-7; 4+1; 6,4; 3, 7; 9*; as leather; (3); 2/1`,
    third: `15 (+1 size, +4 natural) => 15; 16/14; 17/12/15; 18, touch 11, flat-footed 17 => 18; 14 (–1 size, +5 natural), touch 9 => 14;
      20/10; 15/2; 10+2+3; 16 / 14; 12+2; 16,14; 13–15; 19-2`,
    fifth: `15 (natural armor) => 15; 18 (plate) => 18; 12 (15 with mage armor); 16 (chain shirt, shield) => 16; 12/15; 11 => 11; 13 + PB;
      14 in bear form, 10 in human form; 17 natural => 17; 15+2; 12 (+2)`,
  },
};

const SCENARIO = `rules: ./block.rules
bestiary: beasts.csv
sides: { us: { beast: 1 }, them: { beast: 1 } }`;
const RULES =
  'stat hp = 1\nstat ac = 1\nstat attack = 0\nstat attacks = 1\nstat level = 1\ndice damage = 1\non turn(self) { }';
const filesOf = (csv: string) => ({ 'block.rules': RULES, 'beasts.csv': csv });

function read(stat: string, typed: string): string | undefined {
  try {
    return statsOf(load(SCENARIO, {}, filesOf(`name,${stat}\nbeast,"${typed}"\n`)), 'beast')[stat];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    expect(error.diagnostics[0].at?.source.path, typed).toBe('beasts.csv');
    return undefined;
  }
}

const CASES = Object.entries(CELLS).flatMap(([stat, styles]) =>
  Object.values(styles).flatMap((cells) => cells.split(/;\s+/).map((cell) => [stat, ...cell.split(' => ')])),
);

describe('cells of stat blocks', () => {
  test('none is misread', () => {
    expect(CASES.length).toBeGreaterThan(200);
    const readings = CASES.map(([stat, typed, meant]) => ({ stat, typed, meant, got: read(stat, typed) }));
    expect(readings.filter(({ meant, got }) => got !== undefined && got !== meant)).toEqual([]);
  });

  test('a plain number or roll is never refused', () => {
    const plain = CASES.filter(([, typed, meant]) => typed.replaceAll(' ', '').replace(/[–−]/, '-') === meant);
    expect(plain.length).toBeGreaterThan(25);
    for (const [stat, typed, meant] of plain) expect(read(stat, typed), typed).toBe(meant);
  });

  test.each([
    ['attacks', '3/2', '1.5'],
    ['attacks', '1/2', '0.5'],
    ['attacks', '2/1', '2'],
    ['level', '1/2', '0.5'],
    ['level', '1/8', '0.125'],
    ['attack', '+4', '4'],
    ...['+11/+6/+1', '+6/+1', '6/1', '+3/4', '4+2'].map((typed) => ['attack', typed, undefined]),
    ...['1/1/1', '1-2', '2+1', '1,2'].map((typed) => ['attacks', typed, undefined]),
  ])('%s %s is %s', (stat, typed, meant) => {
    expect(read(stat, typed)).toBe(meant);
  });

  test('a YAML bestiary is read as a spreadsheet is, and a scenario may still add numbers up', () => {
    const files = { ...filesOf(''), 'beasts.yaml': 'beast: { hp: 4+1 }' };
    const text = SCENARIO.replace('.csv', '.yaml');
    expect(mistakes(text, {}, files)).toEqual([expect.stringContaining('For hit dice, write 4d8+1.')]);
    expect(statsOf(load(`${text}\ncombatants: { beast: { hp: 4+1 } }`, {}, files), 'beast').hp).toBe('5');
  });

  test.each([
    'ac=16/14',
    'ac=5/2',
    'attack=+6/+1',
    'damage=1-6/1-6',
    'damage=1-8 x2',
    'damage=1d8/19-20',
    'damage=1d4-4',
    'damage=-1',
    'hp=12,14',
    'hp=100,200,300',
    'damage=min(50, 1,000)',
  ])('%s is refused in a scenario and a flag too', (assignment) => {
    const files = filesOf('name,hp\nbeast,1\n');
    expect(mistakes(SCENARIO, { set: [`combatants.beast.${assignment}`] }, files)).toHaveLength(1);
    const patch = `combatants: { beast: { ${assignment.replace('=', ': ')} } }`;
    expect(mistakes(`${SCENARIO}\n${patch}`, {}, files)).toHaveLength(1);
  });
});

describe('a second header', () => {
  const top = 'Level 1\nName,HP,AC,Damage\nimp,4,13,1d6\n\nLevel 2\n';
  const both = SCENARIO.replace('{ beast', '{ imp');

  test.each([
    'Name,AC,HP,Damage\nbeast,13,30,1d10',
    'Creature,Damage,AC,HP\nbeast,1d10,13,30',
    'AC,HP,Damage,name\n13,30,1d10,beast',
    'Undead,AC,HP,Damage\nbeast,13,30,1d10',
    ',AC,HP,Damage\nbeast,13,30,1d10',
    'Name,XP,Level,AC,HP,Damage\nbeast,200,3,13,30,1d10',
  ])('gives the order of the rows under it (%#)', (rest) => {
    const scenario = load(both, {}, filesOf(top + rest));
    expect(statsOf(scenario, 'beast')).toMatchObject({ hp: '30', ac: '13', damage: '1d10' });
    expect(statsOf(scenario, 'imp')).toMatchObject({ hp: '4', ac: '13', damage: '1d6' });
  });

  test.each(['Name,AC,HP,Damge', 'Undead,Armor Class,Hit Points,Damge'])(
    'is not excused by the first: %s',
    (header) => {
      expect(mistakes(both, {}, filesOf(`${top}${header}\nbeast,13,30,1d10`)).join()).toContain('"Damge" is close to');
    },
  );
});
