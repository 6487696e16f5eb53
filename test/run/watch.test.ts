import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loadScenario, replay } from '../../dist/index.js';
import { folder, melee } from '../cli/folder.js';

const RULES = `rules "Taps"
stat hp = 3
live stat double = hp * 2
live stat ratio = 6 / taps
track taps = 0
side track losses = 0
on turn(self) {
  let foe = first(one in fighting enemies(self))
  self.taps += 1
  foe.hp -= 1d4
  if foe.hp <= 0 {
    injure(foe)
    drop(foe)
    foe.side.losses = 1
  }
}
`;

const fieldsOf = ({ fields }) => Object.fromEntries(fields.map(({ name, value }) => [name, value]));

test('each line has the rules behind it, and the state just after it', () => {
  const here = folder({
    'taps.rules': RULES,
    'a.yaml':
      'rules: ./taps.rules\ninitiative: listed\ncombatants: { cat: { double: 1 }, rat: { hp: 1d6 } }\nsides: { a: { cat: 1 }, b: { rat: 1 } }',
  });
  const { watched } = replay(loadScenario(here.path('a.yaml')), { dice: [2, 4], watch: true });
  const rows = watched.map(
    ({
      text,
      at,
      state: {
        combatants: [cat, rat],
        sides,
      },
    }) => [
      text,
      at?.source.text.slice(at.start, at.end),
      [fieldsOf(cat).taps, fieldsOf(rat).hp, rat.status, ...rat.fates, fieldsOf(sides[1]).losses].join(' '),
    ],
  );
  expect(rows).toEqual([
    ['Set-up', undefined, '0 2 fighting 0'],
    ['rat: hp 1d6 → 2', undefined, '0 2 fighting 0'],
    ['Round 1', undefined, '0 2 fighting 0'],
    ['cat', undefined, '0 2 fighting 0'],
    ['cat: taps 0 → 1', 'self.taps += 1', '1 2 fighting 0'],
    ['turn: 1d4 → 4', 'foe.hp -= 1d4', '1 2 fighting 0'],
    ['rat: hp 2 → -2', 'foe.hp -= 1d4', '1 -2 fighting 0'],
    ['rat is injured', 'injure(foe)', '1 -2 fighting injured 0'],
    ['rat is down', 'drop(foe)', '1 -2 down injured 0'],
    ['b: losses 0 → 1', 'foe.side.losses = 1', '1 -2 down injured 1'],
    ['A win for a, after 1 round', undefined, '1 -2 down injured 1'],
  ]);
  const live = (line) => watched[line].state.combatants.map(fieldsOf).flatMap(({ double, ratio }) => [double, ratio]);
  expect(live(0)).toEqual(['1', '= 6 / taps', '4', '= 6 / taps']);
  expect(live(6)).toEqual(['1', '6', '-4', '= 6 / taps']);
});

test('a horde is shown in part, and the rest are counted', () => {
  const { state } = replay(loadScenario(folder({ 'a.yaml': melee(1, 130) }).path('a.yaml')), { watch: true })
    .watched[0];
  expect([state.combatants.length, state.unshown]).toEqual([101, 30]);
});

const studies = readdirSync('scenarios').filter(
  (name) => name.endsWith('.yaml') && /^sides:/m.test(readFileSync(`scenarios/${name}`, 'utf8')),
);

test.each(studies)('watching %s changes no line, and the state agrees with each change that is told', (name) => {
  const scenario = loadScenario(`scenarios/${name}`);
  const variant = scenario.variants.at(-1);
  const { lines, watched } = replay(scenario, { variant, watch: true });
  expect(lines).toEqual(replay(scenario, { variant }).lines);
  const changes = structuredClone(watched).flatMap(({ kind, text, at, state }) => {
    const [, who, what, value] = (kind === 'change' && /^(.*): (.*) \S+ → (\S+)$/.exec(text)) || [];
    const holder = state.combatants.find((one) => one.name === who);
    return holder && what in fieldsOf(holder) ? [{ text, told: value, held: fieldsOf(holder)[what], at }] : [];
  });
  expect(watched.map(({ kind, text }) => ({ kind, text }))).toEqual(lines);
  if (name === 'shoot-out.yaml') expect(changes.length).toBeGreaterThan(0);
  expect(changes.filter(({ told, held, at }) => told !== held || !at).map(({ text }) => text)).toEqual([]);
});

test('the state has the records that someone holds, and how many cards are left', () => {
  const here = folder({
    'a.rules': `record weapon {
  stat shots = 9
  live stat twice = 2 * shots
}
stat arms: list of weapon
track held: weapon
deck luck = 1..4
on turn(self) {
  self.held = self.arms[2]
  self.held.shots -= 1
  say "{left(self.luck)}"
  draw(self.luck)
}`,
    'a.yaml': `rules: ./a.rules
max_rounds: 1
combatants: { cat: { arms: { axe: {}, bow: { shots: 3 } } }, rat: { arms: { bow: {}, fang: { shots: 5 } } } }
sides: { a: { cat: 1 }, b: { rat: 1 } }`,
  });
  const { watched } = replay(loadScenario(here.path('a.yaml')), { watch: true });
  expect(watched.at(-1).state.combatants.map(fieldsOf)).toMatchObject([
    { arms: '2 held', 'axe: shots': '9', 'bow: shots': '2', held: 'bow', luck: '3 left' },
    { arms: '2 held', 'bow: shots': '9', 'fang: shots': '4', held: 'fang', luck: '3 left' },
  ]);
});
