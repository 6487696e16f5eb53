import { readdirSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { definitionsOf } from '../../src/gate/definitions.js';
import { BUILT_INS } from '../../src/language/built-ins.js';
import { gather } from '../../src/language/gather.js';
import { claimsIn } from '../../src/language/hygiene.js';
import { replay } from '../../src/run/replay.js';
import { Sampler } from '../../src/sampler/sampler.js';
import { bundledPath } from '../../src/scenario/files.js';
import { loadScenario } from '../../src/scenario/load.js';
import { countsOf } from '../../src/tally/read-tally.js';
import { load, mistakes, statsOf } from '../scenario/load.js';
import { filesOf } from '../support/load.js';
import released from './released-names.json';

const files = filesOf({});
const claimsOf = (file) => claimsIn(gather(files.bundled(file), files));
const keysOf = (file) =>
  ['rule', 'value'].flatMap((space) => released[file][space].split(' ').map((name) => `${space} ${name}`));
const releasedKeys = (file) => new Set([file, ...released[file].buildsOn.split(' ').filter(Boolean)].flatMap(keysOf));
const isPart = (file) => file.startsWith('library/');

describe.each(Object.keys(released))('%s', (file) => {
  const [claims, before] = [claimsOf(file), releasedKeys(file)];

  test('marks as new every name that it has gained since the release', () => {
    expect(claims.filter(({ key, isNew }) => !isNew && !before.has(key)).map(({ key }) => key)).toEqual([]);
  });

  test('marks no name that a released file could replace, here or in a part that it might use', () => {
    const old = new Set([...before, ...Object.keys(released).filter(isPart).flatMap(keysOf)]);
    // A new set may list a choice that the file already had.
    const marked = claims.filter(
      ({ key, isNew, declaration }) => isNew && (key.endsWith(` ${declaration.name}`) || !before.has(key)),
    );
    expect(marked.map(({ key }) => key).filter((key) => old.has(key))).toEqual([]);
  });
});

const scenarioOf = (hero, more = '', rules = './house.rules') => `rules: ${rules}
combatants: { hero: { ${hero} }, foe: {} }
sides: { party: { hero: 2 }, foes: { foe: 3 } }
${more}`;
const house = (rules, hero = '', more = '') => load(scenarioOf(hero, more), {}, { 'house.rules': rules });

function figuresOf({ cells, seed }) {
  const [tally] = new Sampler(cells, seed).sample([0], 0, 60);
  return countsOf(cells[0], cells[0], tally).moments;
}

/** Ways for a designer to declare a name, each of which tells in the event "Own". */
const counting = (test) => `also on round_end(self) { if ${test} { count "Own" } }`;
const WAYS = {
  value: [
    (name) => [`dice ${name} = 1d4\n${counting(`roll(self.${name}) > 3`)}`, `${name}: 1d8`],
    (name) => [`track ${name} = 0\nalso on setup(self) { self.${name} += 1d6 }\n${counting(`self.${name} > 3`)}`],
    (name) => [
      `option ${name}: own_a | own_b = own_a\n${counting(`${name} == own_b`)}`,
      '',
      `options: { ${name}: own_b }`,
    ],
    (name) => [
      `choices own: ${name} | own_a | own_b\ntrack own_way = ${name}\nalso on setup(self) { self.own_way = random(one in own) }\n${counting(`self.own_way == ${name}`)}`,
    ],
    (name) => [`choices ${name}: own_a | own_b\n${counting(`random(one in ${name}) == own_a`)}`],
  ],
  rule: [(name) => [`rule ${name}(a, b, c, e, f) { return 1d6 > a + f }\n${counting(`${name}(1, 0, 0, 0, 2)`)}`]],
};

const ruleSets = readdirSync('rules').flatMap((name) => /^(.*)\.rules$/.exec(name)?.[1] ?? []);
const parts = readdirSync('rules/library').map((name) => name.replace('.rules', ''));
const openings = [
  ...ruleSets.map((name) => [name, `extends ${name}`]),
  ...parts.map((name) => [`library/${name}`, `extends hit-points\nuse ${name}`]),
];
const protectedNames = new Map();
for (const [file, opening] of openings) {
  const claims = claimsOf(file);
  for (const { key, declaration } of claims) {
    if (claims.some((other) => other.key === key && !other.isNew)) continue;
    const id = `${key} in ${declaration.at.source.path}`;
    if (!protectedNames.has(id)) protectedNames.set(id, [id, key, opening]);
  }
}

// Each name is tried in every way, and run in one of them, since a build is slow.
test.each([...protectedNames.values()].map((row, place) => [...row, place]))(
  "a designer's own %s has the figures that it would have under another name",
  (_, key, opening, place) => {
    const [space, name] = key.split(' ');
    const under = (way, spelled) => {
      const [rules, hero, more] = way(spelled);
      return house(
        `${opening}\nstat hp = 6\n${rules}`,
        hero,
        `${more ?? ''}\ncampaign: { encounters: 2, rest_days: 6 }`,
      );
    };
    for (const way of WAYS[space]) expect(under(way, name).notices).toEqual([]);
    const way = WAYS[space][place % WAYS[space].length];
    const figures = figuresOf(under(way, name));
    expect(figures.get('events.Own').x).toBeGreaterThan(0);
    expect(figures).toEqual(figuresOf(under(way, 'quite_another')));
  },
);

const CAIRN = 'extends critical-damage\n';
const OWN_DEX = `${CAIRN}track dex = false\nrule save_on_ability() { return 1 in 2 }\n${counting('self.dex or save_on_ability()')}`;

test('a new stat that no designer declares is listed, read and set as any other', () => {
  const scenario = house(CAIRN + counting('self.dex == 17'), 'dex: 17');
  expect(scenario.cells[0].ruleSet.stats.get('dex')).toMatchObject({ default: 10, used: true });
  expect(figuresOf(scenario).get('events.Own').x).toBeGreaterThan(0);
});

test('"replace" and "original" replace on purpose', () => {
  const everyone = figuresOf(house(CAIRN, '', 'options: { player_characters: no }'));
  expect(figuresOf(house(`${CAIRN}replace option player_characters = false`))).toEqual(everyone);
  expect(figuresOf(house(`${CAIRN}option player_characters = false`))).toEqual(figuresOf(house(CAIRN)));
  expect(everyone).not.toEqual(figuresOf(house(CAIRN)));
  for (const rule of [
    'replace rule threaten(a, b) { count "Own" }',
    'rule threaten(a, b) { count "Own"\noriginal(a, b) }',
  ]) {
    expect(figuresOf(house(CAIRN + rule)).get('events.Own').x).toBeGreaterThan(0);
  }
});

test('a part that the designer uses is replaced as usual', () => {
  const rules = `${CAIRN}use area-attacks\nstat area = 3`;
  expect(house(rules).cells[0].ruleSet.stats.get('area')).toMatchObject({ default: 3, used: true, whole: true });
});

test("a designer's later file replaces the designer's own rule, and not the bundled one", () => {
  const texts = {
    'first.rules': OWN_DEX,
    'house.rules': 'extends "./first.rules"\nrule save_on_ability() { return original() }',
  };
  expect(figuresOf(load(scenarioOf(''), {}, texts))).toEqual(figuresOf(house(OWN_DEX)));
});

test('a copy of a bundled file has its figures', () => {
  const copy = house(files.bundled('critical-damage').text, 'area: 2');
  expect(figuresOf(copy)).toEqual(figuresOf(house(CAIRN, 'area: 2')));
});

test('an unused namesake gets a notice, and an unused near miss is no mistake', () => {
  expect(house(`${CAIRN}stat dex = 12`).notices).toEqual([expect.stringMatching(/^house.rules:2: .*"dex".*"replace"/)]);
  expect(house(`${CAIRN}stat blasts = 1\nrule threatens(a) { }`).notices).toEqual([]);
});

test('a mark must have something to mark, and neither word is reserved', () => {
  const of = (rules) => mistakes(scenarioOf(''), {}, { 'house.rules': CAIRN + rules });
  expect(of('replace stat dez = 12')).toEqual(['house.rules:2:14: There is no "dez" to replace. Did you mean "dex"?']);
  expect(of('replace on turn(self) { }')).toEqual([expect.stringContaining('Leave out "replace".')]);
  expect(of(`stat new = 1\nrule replace(new) { return new }\n${counting('replace(self.new) > 0')}`)).toEqual([]);
});

test('hidden names are shown as they were written', () => {
  const scenario = house(`${OWN_DEX}\nstat turns_begun = 1`);
  const { ruleSet } = scenario.cells[0];
  const told = JSON.stringify(replay(scenario).lines);
  expect(told).toContain('save on ability');
  const names = [...ruleSet.stats.keys(), ...definitionsOf(ruleSet).map(({ name }) => name)];
  expect(told + names).not.toMatch(/woundlab:(?!rules)/);
  const prints = (rules) => definitionsOf(house(rules).cells[0].ruleSet).map(({ fingerprint }) => fingerprint);
  expect(prints(OWN_DEX)).toEqual(expect.arrayContaining(prints(CAIRN)));
});

/** How often a fight counts the event "Seen", under house rules that extend a bundled file of this text. */
function seenUnder(text, rules, hero) {
  const texts = filesOf({ 'test.yaml': scenarioOf(hero, 'max_rounds: 1'), 'house.rules': `extends later\n${rules}` });
  const bundled = (name) => (name === 'later' ? { path: bundledPath(name), text } : texts.bundled(name));
  const { x, n } = figuresOf(loadScenario('test.yaml', { ...texts, bundled }, {})).get('events.Seen');
  return x / n;
}

test("a scenario sets a new stat to a choice that is also the designer's", () => {
  const text = 'new stat mood: bold | wary = wary\non turn(self) { if self.mood == bold { count "Seen" } }';
  expect(seenUnder(text, 'track bold = 0', 'mood: bold')).toBe(2);
});

test("a new stat for each choice is kept from a designer's stat with the name of one", () => {
  const text = `choices part: head | leg
new stat plate[part] = 2
on turn(self) { if self.plate[head] + self.plate_leg == 4 { count "Seen" } }`;
  expect(seenUnder(text, 'stat plate_head = 0', 'plate_head: 9')).toBe(5);
});

test("a designer's rule hides a new built-in only in the designer's files", () => {
  BUILT_INS.set('magnitude', BUILT_INS.get('abs'));
  onTestFinished(() => void BUILT_INS.delete('magnitude'));
  const text = 'on turn(self) { if magnitude(-2) == 2 { count "Seen" } }';
  const rules =
    'rule magnitude(a, b) { return a + b }\nalso on turn(self) { if magnitude(1, 2) == 3 { count "Seen" } }';
  expect(seenUnder(text, rules, '')).toBe(10);
});

test("a bestiary's column for a new stat is read if it fits, and is otherwise a note", () => {
  const sheet = 'name,hp,dex,area,will,damage\nogre,6,14,Old forest,iron,1d6\n';
  const text = 'rules: critical-damage\nbestiary: b.csv\nsides: { a: { ogre: 1 }, b: { ogre: 1 } }';
  const scenario = load(text, {}, { 'b.csv': sheet });
  expect(statsOf(scenario, 'ogre')).toMatchObject({ dex: '14', area: '1', wil: '10' });
  expect(scenario.notices).toEqual([
    expect.stringContaining('no rule reads: area, will.'),
    expect.stringContaining('new to these rules: dex.'),
    expect.stringContaining('ogre takes the defaults'),
  ]);
});
