import { describe, expect, test } from 'vitest';
import { diskFiles } from '../../src/node/disk.js';
import { listRules } from '../../src/node/load.js';
import { isBundled } from '../../src/scenario/files.js';
import { loadScenario } from '../../src/scenario/load.js';
import { WorkbenchEngine } from '../../src/workbench/engine/engine.js';
import { filesOf } from '../../src/workbench/engine/files.js';
import { pairedScenario } from '../../src/workbench/engine/pin.js';
import { withFile } from '../../src/workbench/model/history.js';
import { recipesFor, withHouseRule } from '../../src/workbench/model/house-rules.js';
import { changingFields, stepFound } from '../../src/workbench/model/watching.js';

const sources = listRules().flatMap(({ sources }) => sources.filter(isBundled));
const bundled = [...new Map(sources.map((source) => [source.path, source])).values()];
const host = { cores: () => 1, now: () => performance.now(), yield: () => new Promise(setImmediate) };
const engine = new WorkbenchEngine(host, bundled, () => {});

const DUEL = {
  name: 'Duel',
  main: 'duel.yaml',
  files: new Map([
    [
      'duel.yaml',
      `# Kept
rules: ./mine.rules
fights: 500
bestiary: beasts.csv
combatants:
  knight: { hp: 12, ac: 15 }
  squire: { like: knight, hp: 6 }
sides: { party: { knight: 1, squire: 1 }, foes: { orc: 2 } }
`,
    ],
    ['mine.rules', 'extends "./base.rules"\n'],
    ['base.rules', 'extends hit-points\nrule attack_bonus(attacker) { return 1 }\n'],
    ['beasts.csv', 'name,hp,ac\norc,7,13\nrat,1,9\n'],
  ]),
};

const changed = (project, path, from, to) => withFile(project, path, project.files.get(path).replace(from, to));
const load = (project) => loadScenario(project.main, filesOf(project, bundled));
const cellsOf = async (project) => JSON.parse((await engine.output(0, project, 'json')).value).cells;

describe('the form', () => {
  const cell = ({ value: { combatants } }, who, stat) => {
    const { text, origin, onlyAt } = combatants
      .find(({ name }) => name === who)
      .stats.find(({ keys }) => keys[2] === stat);
    return `${text} ${origin}${onlyAt ? ' as text' : ''}`;
  };

  test('says where each value comes from, and leaves out beasts that do not fight', async () => {
    const form = await engine.form(DUEL, undefined);
    const cells = [
      ['squire', 'hp'],
      ['squire', 'ac'],
      ['orc', 'hp'],
      ['orc', 'damage'],
    ].map((at) => cell(form, ...at));
    expect(cells).toEqual(['6 own', '15 like', '7 inherited', '1d6 default']);
    expect(form.value.combatants.map(({ name }) => name)).toEqual(['orc', 'knight', 'squire']);
    expect(form.value.everyone).toContain('rat');
  });

  test('survives a wrong value, and leaves to the text what it cannot show', async () => {
    const form = await engine.form(changed(DUEL, 'duel.yaml', 'hp: 12, ac: 15', 'hp: 1d, ac: [1, 2]'), undefined);
    expect([cell(form, 'knight', 'hp'), cell(form, 'knight', 'ac')]).toEqual(['1d own', '[1, 2] own as text']);
  });
});

describe('a pin', () => {
  const EDITS = [
    ['a stat', 'duel.yaml', 'ac: 15', 'ac: 18'],
    ['a stat that is taken away', 'duel.yaml', ', ac: 15', ''],
    ['a side', 'duel.yaml', 'foes: { orc: 2 }', 'rats: { rat: 5 }'],
    ['a bestiary', 'beasts.csv', 'orc,7', 'orc,11'],
    ['a rules file beneath the top one', 'base.rules', 'return 1', 'return 5'],
    ['the rule set', 'duel.yaml', './mine.rules', 'death-saves'],
  ];

  test('keeps a change to a file that is laid over the rules', async () => {
    const layered = changed(DUEL, 'duel.yaml', 'fights:', 'with: [ganging-up, ./over.rules]\nfights:');
    const pin = withFile(layered, 'over.rules', 'rule attack_bonus(attacker) { return 2 }');
    const now = changed(pin, 'over.rules', '2', '9');
    const both = await cellsOf((await engine.keep(pin, now, undefined, 'edited')).value);
    const apart = [...(await cellsOf(pin)), ...(await cellsOf(now))];
    expect(both.map(({ metrics }) => metrics)).toEqual(apart.map(({ metrics }) => metrics));
  });

  test.each(EDITS)('keeps a change of %s as a variant with the same figures', async (_, ...edit) => {
    const now = changed(changed(DUEL, ...edit), 'duel.yaml', 'fights: 500', 'fights: 500\ntitle: New');
    const { value: kept } = await engine.keep(DUEL, now, undefined, 'edited');
    const [[before], [after], both] = [await cellsOf(DUEL), await cellsOf(now), await cellsOf(kept)];
    expect(after.metrics).not.toEqual(before.metrics);
    expect(both.map(({ metrics }) => metrics)).toEqual([before.metrics, after.metrics]);
    expect(kept.files.get('duel.yaml')).toMatch(/^# Kept[\s\S]*title: New/);
  });

  test('is compared just as that variant is', async () => {
    const now = changed(DUEL, 'base.rules', 'return 1', 'return 5');
    const { figures } = await engine.run(0, { project: now, pin: DUEL });
    const { value: kept } = await engine.keep(DUEL, now, undefined, 'now');
    const changes = ({ html }) => html.match(/<small><b>[^<]*<\/b><span class="margin">[^<]*/g);
    expect(changes(figures).length).toBeGreaterThan(0);
    expect(changes(figures)).toEqual(changes((await engine.run(0, { project: kept })).figures));
  });

  test('is never paired with another point of a sweep', () => {
    const swept = (range) => load(changed(DUEL, 'duel.yaml', /$/, `sweep: { sides.foes.orc: ${range} }`));
    expect(() => pairedScenario(swept('1..2'), swept('2..3'), undefined)).toThrow('The sweep has changed');
  });
});

test.each(diskFiles().bundledNames())('every house rule that is offered over %s is sound', async (name) => {
  const text = `rules: ${name}\ncombatants: { a: {} }\nsides: { us: { a: 1 }, them: { a: 1 } }\n`;
  const project = { name, main: 'a.yaml', files: new Map([['a.yaml', text]]) };
  const { value: form } = await engine.form(project, undefined);
  for (const recipe of recipesFor(form.ruleSet)) {
    const added = withHouseRule(project, form, recipe);
    const { value, troubles } = await engine.form(added.project, added.variant);
    expect([troubles, value?.ruleSet.title.toLowerCase()]).toEqual([undefined, recipe.name]);
  }
});

test('a run that is overtaken gives nothing, and rules that break say in which fight', async () => {
  const long = engine.run(1, { project: changed(DUEL, 'duel.yaml', 'fights: 500', 'fights: 1e9') });
  const broken = await engine.run(2, { project: changed(DUEL, 'base.rules', 'return 1', 'fail "No"') });
  expect(await long).toEqual({});
  expect(broken).toMatchObject({ broken: { fight: 0 }, troubles: [{ at: { path: 'base.rules', line: 2 } }] });
});

test('a baseline is recorded as a file, against which a change then fails', async () => {
  const { file } = (await engine.ask(0, DUEL, { kind: 'check', update: true })).value;
  const guarded = withFile(DUEL, file.path, file.text);
  const verdict = async (project) => (await engine.ask(0, project, { kind: 'check', update: false })).value.html;
  expect(file.path).toBe('duel.baseline.json');
  expect(await verdict(guarded)).toContain('Every check passes.');
  expect(await verdict(changed(guarded, 'beasts.csv', 'orc,7', 'orc,20'))).toContain('Fails');
});

test('a watched fight opens at the event that was looked for, with a column for what changes', async () => {
  const project = changed(DUEL, 'base.rules', 'return 1', 'count "Swing"\n return 1');
  const { lines } = (await engine.watch(project, { find: 'events.Swing' })).value;
  expect(lines[stepFound(lines, 'events.Swing')]).toMatchObject({
    kind: 'event',
    at: { source: { path: 'base.rules' } },
  });
  expect(changingFields(lines)).toEqual(['hp']);
});
