import { describe, expect, test } from 'vitest';
import { withBestiary } from '../../src/workbench/model/bestiaries.js';
import { changeBetween, UndoHistory, withFile } from '../../src/workbench/model/history.js';
import { pastedStats } from '../../src/workbench/model/pasting.js';
import * as edits from '../../src/workbench/model/scenario-edits.js';
import { rangeAround, stepped } from '../../src/workbench/model/stepping.js';

const RAID = `# A raid
rules: hit-points
combatants:
  orc: { hp: 9 } # the usual
  boss: { like: Orc }
  Lt. Dan: { hp: 12 }
sides:
  party: { Lt. Dan: 1 }
  orcs: { orc: 2, boss: 1 }
variants:
  plain: {}
  mob: { sides: { orcs: { orc: 5 } } }
sweep:
  combatants.Lt. Dan.hp: 10..12
  sides.orcs.orc: 1..2
checks:
  - { metric: orcs.orc.dead, above: 1%, variant: mob }
`;

describe("a form's edit", () => {
  test('changes one value, and nothing else', () => {
    expect(edits.enter(RAID, undefined, ['combatants', 'orc', 'hp'], ' 2d8 ')).toBe(RAID.replace('hp: 9', 'hp: 2d8'));
  });

  test('leaves no trace in a variant once it is emptied', () => {
    const patched = edits.enter(RAID, 'plain', ['combatants', 'orc', 'hp'], '4');
    expect(patched).toMatch(/plain: \{ combatants: \{ orc: \{ hp: 4 \} \} \}/);
    expect(edits.enter(patched, 'plain', ['combatants', 'orc', 'hp'], '')).toBe(RAID);
  });

  test.each([
    ['combatant', 'orc', 'imp', RAID.replace(/\borc\b/gi, 'imp')],
    ['combatant', 'Lt. Dan', 'Ann', RAID.replaceAll('Lt. Dan', 'Ann')],
    ['side', 'orcs', 'foes', RAID.replaceAll('orcs', 'foes')],
    ['variant', 'mob', 'horde', RAID.replaceAll('mob', 'horde')],
  ])('renames the %s %s wherever it is named', (kind, from, to, expected) => {
    expect(edits.rename(RAID, kind, from, to)).toBe(expected);
  });

  test('refuses a name that is taken, and a deletion that would break something', () => {
    expect(() => edits.rename(RAID, 'combatant', 'orc', 'BOSS')).toThrow('already');
    expect(() => edits.discard(RAID, 'combatant', 'orc')).toThrow('"boss" is like it');
    expect(() => edits.discard(RAID, 'variant', 'mob')).toThrow('`checks` names it');
    expect(edits.discard(RAID, 'combatant', 'boss')).not.toContain('boss');
  });

  test("takes the file's own squad off a side in a variant with null", () => {
    expect(edits.dismiss(RAID, 'mob', ['sides', 'orcs', 'boss'])).toContain('{ orc: 5, boss: null }');
  });

  test('gives a first variant something to be compared with', () => {
    expect(edits.addVariant('rules: x\n', 'new')).toMatch(/as written: \{\},?\s+new: \{\}/);
  });

  test('reads ranges and lists for a sweep', () => {
    const typed = ['1..6', '1,000', '1d4, max(1, 2)', '[2,3]'];
    expect(typed.map(edits.sweepValues)).toEqual(['1..6', '1,000', ['1d4', 'max(1, 2)'], [2, 3]]);
  });

  test.each([
    ['', 'bestiary: b.csv'],
    ['bestiary: a.csv\n', 'bestiary: [a.csv, b.csv]'],
    ['bestiary: { file: a.csv, sheet: x }\n', 'bestiary: [{ file: a.csv, sheet: x }, b.csv]'],
    ['bestiary: [a.csv, { file: ./b.csv, columns: { hp: HD } }]\n', 'bestiary: [a.csv, b.csv]'],
  ])('names a bestiary once, beside those of %j', (before, after) => {
    const project = { main: 'x.yaml', files: new Map([['x.yaml', `seed: 1\n${before}`]]) };
    const { files } = withBestiary(project, { path: 'b.csv', content: 'name,hp' }, { kind: 'table', chosen: {} });
    expect([...files.values()]).toEqual([`seed: 1\n${after}\n`, 'name,hp']);
  });
});

describe('stepping', () => {
  const number = { name: 'hp', type: 'number', choices: [], lowest: 0, highest: Infinity, whole: false };

  test.each([
    ['number', '+2', 'up', '+3'],
    ['number', '0', 'down', '0'],
    ['number', '2d6+2', 'up', '2d6+3'],
    ['number', '1d', 'up', '1d'],
    ['dice', '1d8+2', 'down', '1d6+2'],
  ])('the %s %s goes %s to %s', (type, text, direction, expected) => {
    expect(stepped({ ...number, type }, text, direction)).toBe(expected);
  });

  test('a first range stays within bounds', () => {
    expect([rangeAround(number, '0'), rangeAround({ ...number, type: 'dice' }, '1d6')]).toEqual([
      '0..3',
      '1d4, 1d6, 1d8, 1d10',
    ]);
  });
});

describe('cells from a spreadsheet', () => {
  const target = { combatants: ['elf', 'orc'], stats: ['ac', 'hp'], row: 0, column: 1 };
  const pasted = (cells) => pastedStats(cells, ['ac', 'hp', 'damage'], target);
  const shown = (cells) => pasted(cells).stats.map(({ combatant, stat, text }) => `${combatant} ${stat} ${text}`);
  const rows = (text) => text.split(';').map((row) => row.split(','));

  test('go by their headings, across or down', () => {
    expect(shown(rows('Name,HP,Damage,Loot;ogre,30,2d6,gems'))).toEqual(['ogre hp 30', 'ogre damage 2d6']);
    expect(shown(rows(',ogre;HP,30;Damage,2d6'))).toEqual(['ogre hp 30', 'ogre damage 2d6']);
    expect(pasted(rows('Name,HP,Loot;ogre,30,gems')).ignored).toEqual(['Loot']);
  });

  test('fill the grid from the cursor, and are refused whole if they do not fit', () => {
    expect(shown(rows('14;7'))).toEqual(['orc ac 14', 'orc hp 7']);
    expect(() => pasted(rows('14,7'))).toThrow('do not fit');
  });
});

describe('the undo history', () => {
  const at = (text) => withFile({ name: 'p', main: 'a', files: new Map() }, 'a', text);
  const undone = (history) => {
    const texts = [];
    for (; history.canUndo; texts.push(history.present.files.get('a'))) history.undo();
    return texts;
  };

  test('joins a burst of typing in one place, and no more', () => {
    const history = new UndoHistory(at('0'));
    for (const [text, subject, time] of [
      ['1', 'hp', 0],
      ['12', 'hp', 200],
      ['13', 'ac', 300],
      ['14', 'ac', 5_000],
    ]) {
      history.record(at(text), subject, time);
    }
    expect(undone(history)).toEqual(['13', '12', '0']);
    history.redo();
    history.record(at('x'));
    expect([history.canRedo, undone(history)]).toEqual([false, ['12', '0']]);
  });

  test('forgets the oldest steps, sooner if they are large', () => {
    const [small, large] = [new UndoHistory(at('')), new UndoHistory(at(''))];
    for (let step = 0; step < 400; step++) small.record(at(String(step)));
    for (let step = 0; step < 10; step++) large.record(at(String(step).repeat(5_000_000)));
    expect([undone(small).length, undone(large).length]).toEqual([300, 4]);
  });

  test('finds the stretch that differs', () => {
    expect(changeBetween('hp: 11\n', 'hp: 111\n')).toEqual({ from: 6, to: 6, insert: '1' });
  });
});
