import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { bundledPath, memoryFiles } from '../../src/scenario/files.js';
import { loadScenario } from '../../src/scenario/load.js';
import { formOf } from '../../src/workbench/engine/form.js';
import { dialsOf } from '../../src/workbench/model/dials.js';
import { addRecord, changeNames, enterValue, removeRecord } from '../../src/workbench/model/entering.js';
import { rename } from '../../src/workbench/model/scenario-edits.js';

const RULES = `record weapon { stat edge = 1 }
deck luck = 1..3
stat slots[1..4] = 0
stat weapons: list of weapon
stat shield: weapon
on turn(self) {
  let total = self.slots[1d4] + draw(self.luck) + sum(w in self.weapons by w.edge)
  if self.shield != nothing and self.shield.edge > total { kill(pick_target(self)) }
}`;

const SCENARIO = `rules: ./own.rules
bestiary: beasts.csv
variables: { tier: 2 }
catalog:
  axe: { edge: 2 }
  club: { edge: 3 }
  maul: { like: club }
combatants:
  listed: { weapons: [axe, club, axe], slots: [4, 3, 2], shield: axe }
  celled: { weapons: "axe, club", slots: "4, 3", shield: { edge: 5 }, luck: { 2: 4 } }
  named: { weapons: { axe: { edge: 6 }, fang: { like: maul } }, slots: { 2: 1 }, shield: [club] }
  itemized: { weapons: [{ name: axe, edge: 6 }, { fang: { edge: 4 } }], slots_3: 5 }
  heir: { like: named }
sides:
  us: { listed: 1, celled: { count: 2, arrives: 3 }, named: { count: 1, counted: no } }
  them: { itemized: 1, heir: 1, rat: 1 }
variants:
  plain: {}
  other: { combatants: { listed: { weapons: { club: { edge: 7 } } }, named: { weapons: [club, maul] } }, sides: { us: { celled: 3 } } }
`;

const bundled = readdirSync('rules/library').map((name) => ({
  path: bundledPath(`library/${name.slice(0, -6)}`),
  text: readFileSync(`rules/library/${name}`, 'utf8'),
}));
const filesOf = (text) =>
  memoryFiles([
    { path: 'a.yaml', text },
    { path: 'own.rules', text: RULES },
    { path: 'beasts.csv', text: 'name,weapons,slots\nrat,"axe, club","1, 2"\n' },
    ...bundled,
  ]);
const formFor = (text, variant) => formOf('a.yaml', filesOf(text), variant, bundled);
const cellOf = (text, variant = 'plain') =>
  loadScenario('a.yaml', filesOf(text)).cells.find((cell) => cell.variant === variant);
const fightIn = ({ sides, variables }) => ({ sides, variables });
const fightOf = (...input) => fightIn(cellOf(...input));
const statOf = (form, who, stat) =>
  form.combatants.find(({ name }) => name === who).stats.find(({ setting }) => setting.name === stat);

test('a form shows what is inside a stat, and what a squad inherits', () => {
  const form = formFor(SCENARIO, 'other');
  const shown = (...at) => `${statOf(form, ...at).text} (${statOf(form, ...at).origin})`;
  expect([
    shown('listed', 'weapons'),
    shown('heir', 'weapons'),
    shown('listed', 'slots'),
    shown('celled', 'luck'),
  ]).toEqual(['axe ×2, club (own)', 'club, maul (like)', '4, 3, 2 (inherited)', '1: 1, 2: 4, 3: 1 (inherited)']);
  const { count, entrance } = form.sides[0].squads[1];
  expect([count, ...entrance].map(({ text, origin }) => `${text} ${origin}`)).toEqual([
    '3 own',
    '3 inherited',
    'yes default',
  ]);
});

test.each([undefined, 'other'])(
  'every box of the variant %s does what --set does to its path',
  (variant) => {
    const dials = dialsOf(formFor(SCENARIO, variant)).filter(({ path }) => !/\.(targeting|initiative)$/.test(path));
    expect(dials.length).toBeGreaterThan(70);
    const scenario = loadScenario('a.yaml', filesOf(SCENARIO));
    const fightWith = (...set) => fightIn(scenario.with({ variants: [variant ?? 'plain'], set }).cells[0]);
    const untouched = fightWith();
    for (const { path, value } of dials) {
      const text = enterValue(SCENARIO, variant, value, '9');
      expect(fightOf(text, variant), path).toEqual(fightWith(`${path}=9`));
      const after = dialsOf(formFor(text, variant)).find((dial) => dial.path === path).value;
      expect([after.text, after.origin], path).toEqual(['9', 'own']);
      // Emptying the box takes back what was typed into it.
      if (value.origin !== 'own')
        expect(fightOf(enterValue(text, variant, after, ''), variant), path).toEqual(untouched);
    }
  },
  60_000,
);

test.each([undefined, 'other'])('adding or removing a record in the variant %s leaves the others', (variant) => {
  const held = (text, who) => statOf(formFor(text, variant), who, 'weapons').holding;
  const edges = ({ records }) => records.map(({ name, copies, stats }) => `${copies} ${name} ${stats[0].text}`);
  for (const who of ['listed', 'celled', 'named', 'itemized', 'heir', 'rat']) {
    const before = held(SCENARIO, who);
    const added = addRecord(SCENARIO, variant, before, 'trident', true);
    expect(edges(held(added, who)), who).toEqual([...edges(before), '1 trident 1']);
    const removed = removeRecord(SCENARIO, variant, before, before.names[0]);
    expect(edges(held(removed, who)), who).toEqual(edges(before).slice(1));
    for (const text of [added, removed]) expect(() => cellOf(text, variant)).not.toThrow();
  }
});

test("removing a record takes away a variant's changes to it, but not a variant's own list", () => {
  const without = (who, name) =>
    removeRecord(SCENARIO, undefined, statOf(formFor(SCENARIO), who, 'weapons').holding, name);
  expect(statOf(formFor(without('listed', 'club'), 'other'), 'listed', 'weapons').text).toBe('axe ×2');
  expect(statOf(formFor(without('named', 'axe'), 'other'), 'named', 'weapons').text).toBe('club, maul');
});

test('two changes to a list both hold, though the form is behind the first', () => {
  const { show } = formFor(SCENARIO);
  const text = ['rounds', 'us.wins'].reduce((text, name) => changeNames(text, show, (now) => [...now, name]), SCENARIO);
  expect(formFor(text).show.names).toEqual(['rounds', 'us.wins']);
});

test('a catalog that is a list is left to the text', () => {
  const listed = SCENARIO.replace(/^ {2}(axe|club|maul):/gm, '  - $1:');
  expect([formFor(SCENARIO).catalog.length, formFor(listed).catalog.length]).toEqual([1, 0]);
});

test('a renamed side is renamed in measures and in what is shown', () => {
  const text = `${SCENARIO}measures: { fine: us.wins and them.wins == 0 }\nshow: [us.dead]\n`;
  const renamed = rename(text, 'side', 'us', 'old guard');
  expect(renamed).toContain('fine: "`old guard.wins` and them.wins == 0" }\nshow: [old guard.dead]');
  expect(cellOf(renamed).sides[0].name).toBe('old guard');
});

test('emptying the middle of a list of values keeps the rest in their places', () => {
  const text = enterValue(SCENARIO, undefined, statOf(formFor(SCENARIO), 'listed', 'slots').parts[1], '');
  expect(statOf(formFor(text), 'listed', 'slots').text).toBe('4, 0, 2');
});

test('a value that goes by a variable is left to the text', () => {
  const form = formFor(
    SCENARIO.replace('[4, 3, 2]', '{ by tier: [[1], [2, 1]] }').replace('[axe, club, axe]', '{ by tier: [axe, club] }'),
  );
  for (const stat of ['slots', 'weapons']) expect(statOf(form, 'listed', stat).onlyAt).toBeDefined();
});
