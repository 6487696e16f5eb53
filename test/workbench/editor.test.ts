import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bundledPath, memoryFiles } from '../../src/scenario/files.js';
import { editorService } from '../../src/workbench/editor/service.js';

const bundled = readdirSync('rules', { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.rules'))
  .map((name) => ({ path: bundledPath(name.slice(0, -6)), text: readFileSync(`rules/${name}`, 'utf8') }));

const PROJECT = {
  'raid.yaml': `rules: ./own.rules
bestiary: beasts.csv
combatants:
  old hero: { hp: 9, ac: 12, attack: 1, damage: 1d6 }
sides:
  party: { old hero: 1 }
  orcs: { orc: 2 }
`,
  'own.rules': `extends hit-points
use "./part.rules"
stat mood: calm | angry = calm "How it feels."
option fog = false
side track nerve = 3
# Twice as much.
rule twice(amount) { return amount * 2 }
`,
  'part.rules': 'also on round_end(self) { if self.mood == angry { self.hp -= twice(1) } }\n',
  'beasts.csv': 'name,hp,ac,attack,damage\norc,5,13,1,1d8\n',
};
const files = memoryFiles([...Object.entries(PROJECT).map(([path, text]) => ({ path, text })), ...bundled]);
const service = editorService(() => ({ files, main: 'raid.yaml' }));

/** Asks at the ‸ in what is added to a file. */
function ask(question, path, added, base = PROJECT[path]) {
  const text = base + added;
  return service[question](path, text.replace('‸', ''), text.indexOf('‸'));
}
const labels = async (...args) => (await ask('complete', ...args))?.options.map(({ label }) => label) ?? [];

test.each([
  ['also on turn(self) {\n  self.‸\n}', ['hp', 'mood', 'status'], ['nerve', 'fog']],
  ['also on turn(self) { self.side.‸ }', ['nerve', 'foes'], ['hp']],
  ['also on turn(self) {\n  let us = self.side\n  if (us.‸ > {\n    stop\n  }\n}', ['nerve'], ['hp']],
  [
    'also on turn(self) {\n  if fog { let gone = 1 }\n  let here = 2\n  here = max(‸\n',
    ['here', 'self', 'fog', 'twice', 'angry'],
    ['gone', 'amount'],
  ],
  ['also on resolve(self) {\n  let n = sum(hit in blows(self) by hit.‸\n}', ['amount'], ['hp']],
  ['also on turn(self) {\n  say "now {self.‸}"\n}', ['hp'], ['twice']],
  ['also on ‸', ['round_end'], ['twice']],
  ['stat grit = h‸', ['hp'], ['amount']],
  ['tr‸', ['track'], ['while']],
  ['# self.‸', [], ['hp']],
])('completes %j in rules', async (added, wanted, unwanted) => {
  const found = await labels('own.rules', added);
  expect([wanted.filter((one) => !found.includes(one)), unwanted.filter((one) => found.includes(one))]).toEqual([
    [],
    [],
  ]);
});

test.each([
  ['fi‸', 'fights'],
  ['options:\n  ‸', 'fog'],
  ['options: { fog: ‸', 'true'],
  ['initiative: ‸', 'listed'],
  ['variants:\n  a:\n    combatants: { orc: { hp: 2, mood: ‸', 'angry'],
  ['variants:\n  a:\n    sides:\n      orcs:\n        ‸', 'old hero'],
  ['variants:\n  a: { rules: ‸ }', 'hit-points'],
  ['sweep:\n  combatants.o‸', 'combatants.orc.hp'],
  ['sweep:\n  combatants.orc.mood: [calm, ‸', 'angry'],
  ['checks:\n- metric: par‸', 'party.dead'],
  ['checks:\n  - metric: rounds\n    ‸', 'below'],
])('completes %j in a scenario', async (added, wanted) => expect(await labels('raid.yaml', added)).toContain(wanted));

test.each([
  ['a.yaml', 'combatants:\n  hero: { wea‸', ['weapons'], ['edge']],
  ['a.yaml', 'combatants:\n  hero: { weapons: [‸', ['axe'], ['edge']],
  ['a.yaml', 'combatants:\n  hero:\n    weapons:\n      ‸', ['axe'], ['weapons']],
  ['a.yaml', 'combatants:\n  hero: { weapons: { fang: { ‸', ['edge', 'like'], ['weapons', 'axe']],
  ['a.yaml', 'combatants:\n  hero: { weapons: { fang: { like: ‸', ['axe'], ['hero']],
  ['a.yaml', 'combatants:\n  hero: { weapons: { fang: { grip: ‸', ['both'], ['axe']],
  ['a.yaml', '  club: { ‸', ['edge', 'like'], ['weapons']],
  ['a.yaml', '  club: { grip: ‸', ['one', 'both'], ['edge']],
  ['b.rules', 'on turn(self) { for w in self.weapons { w.‸ } }', ['edge', 'grip'], ['weapons']],
])('completes records in %s: %j', async (path, added, wanted, unwanted) => {
  const texts = {
    'a.yaml': 'rules: ./b.rules\ncatalog:\n  axe: { edge: 2 }\n',
    'b.rules': `record weapon {\n  stat edge = 1\n  stat grip: one | both = one\n}\nstat weapons: list of weapon\n${path === 'a.yaml' ? 'on turn(self) { flee(self) }' : ''}\n`,
  };
  const files = memoryFiles([...Object.entries(texts).map(([path, text]) => ({ path, text })), ...bundled]);
  const text = texts[path] + added;
  const { options } = await editorService(() => ({ files, main: 'a.yaml' })).complete(
    path,
    text.replace('‸', ''),
    text.indexOf('‸'),
  );
  const found = options.map(({ label }) => label);
  expect([...wanted, ...unwanted].filter((one) => found.includes(one))).toEqual(wanted);
});

test('hover describes a name, even beside a line that does not parse', async () => {
  const rule = (line) => ask('hover', 'own.rules', `also on turn(self) {\n  let = =\n  ${line}\n}`);
  expect(await rule('self.mo‸od = angry')).toMatchObject({
    heading: 'mood: stat, calm | angry',
    about: 'How it feels.\nDefault: calm',
  });
  expect(await rule('self.hp = tw‸ice(1)')).toMatchObject({ heading: 'twice(amount)', about: 'Twice as much.' });
  expect(await rule('ki‸ll(self)')).toMatchObject({ about: 'Kills someone.' });
  expect((await ask('hover', 'beasts.csv', 'name,Mo‸od', '')).about).toContain('How it feels.');
  expect((await ask('hover', 'raid.yaml', 'se‸ed: 1')).about).toContain('same dice');
});

test('goes to a definition in this file, another, a bestiary or a bundled file', async () => {
  const target = async (...args) => {
    const { path, from, to, bundledText } = await ask('definition', ...args);
    return [path, (bundledText ?? PROJECT[path]).slice(from, to)];
  };
  expect(await target('part.rules', 'stat x = tw‸ice(2)')).toEqual(['own.rules', 'twice']);
  expect(await target('own.rules', 'stat x = h‸p')).toEqual([expect.stringMatching(/^woundlab:/), 'hp']);
  expect(await target('own.rules', 'extends hit-p‸oints', '')).toEqual([bundledPath('hit-points'), '']);
  expect(await target('raid.yaml', '  more: { o‸rc: 1 }')).toEqual(['beasts.csv', 'orc']);
  expect(await target('raid.yaml', 'rules: ./ow‸n.rules', '')).toEqual(['own.rules', '']);
});

test('each file gets its own mistakes, and a part is checked inside its rule set', async () => {
  for (const [path, text] of Object.entries(PROJECT)) expect(await service.problems(path, text)).toEqual([]);
  for (const [path, right, wrong] of [
    ['part.rules', 'mood', 'mod_'],
    ['raid.yaml', 'attack', 'atack'],
    ['beasts.csv', '13', 'x'],
  ]) {
    const text = PROJECT[path].replace(right, wrong);
    expect((await service.problems(path, text)).map(({ from, to }) => text.slice(from, to))).toContain(wrong);
  }
});

test('every question has an answer inside the text, wherever typing has got to', async () => {
  const property = fc.asyncProperty(
    fc.constantFrom(...Object.keys(PROJECT)),
    fc.nat(),
    fc.nat(30),
    fc.constantFrom('', ...'{}[("#:.-\n'),
    async (path, pick, cut, typed) => {
      const start = pick % PROJECT[path].length;
      const text = PROJECT[path].slice(0, start) + typed + PROJECT[path].slice(start + cut);
      const offset = start + typed.length;
      await service.problems(path, text);
      expect((await service.hover(path, text, offset))?.to ?? 0).toBeLessThanOrEqual(text.length);
      expect((await service.complete(path, text, offset))?.from ?? 0).toBeLessThanOrEqual(offset);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 150 });
}, 60_000);
