import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { describe, expect, test } from 'vitest';
import { check } from '../../dist/index.js';
import { positionOf } from '../../src/base/diagnostics.js';
import { holds } from '../../src/gate/comparison.js';
import { findingsOf } from '../../src/report/gate/findings.js';
import { causesOf } from '../../src/report/gate/phrases.js';
import { folder } from '../cli/folder.js';

/** A game, with a baseline of format 1. */
const GAME = Object.fromEntries(
  readdirSync('test/gate/format-1').map((name) => [name, readFileSync(`test/gate/format-1/${name}`, 'utf8')]),
);

/** Checks the game after some replacements in its files. The baseline is recorded first, unless it is to be the old one. */
async function after(replacements, { old = false, before = [] } = {}) {
  const { root, path, read, write } = folder(GAME);
  const replace = ([name, from, to]) => {
    expect(read(name)).toMatch(from);
    write(name, read(name).replace(from, to));
  };
  before.forEach(replace);
  if (!old) expect((await check([path('game.yaml')], { update: true })).status).toBe('passed');
  replacements.forEach(replace);
  const [entry] = (await check([path('game.yaml')])).entries;
  if (entry.error) throw entry.error;
  const causes = entry.comparisons.flatMap(causesOf).map((cause) => cause.replace(`${root}/`, ''));
  return { entry, causes };
}

const HARMLESS = ['house.rules', 'who.luck += 1', 'who.luck = who.luck + 1'];
const NO_OVERRIDE = ['house.rules', /rule peril.*/, ''];
const COMMENTS = [
  ['house.rules', 'extends', '# A note.\nextends'],
  ['base.rules', 'deaths - who', 'deaths   -   who'],
];
const DEADLIER = ['game.yaml', 'sides:', 'options: { deaths: 400 }\nsides:'];

describe('what a failure blames', () => {
  test.each([
    [
      'a deleted moment, before a harmless edit beside it',
      [['house.rules', /also on setup.*100 }/, ''], HARMLESS],
      ['also on setup (deleted from house.rules)', 'rule boast (house.rules:10)'],
    ],
    ['a deleted override of a rule', [NO_OVERRIDE], ['rule peril (deleted from house.rules)']],
    ['a deleted override of a track', [['house.rules', /track luck.*/, '']], ['track luck (deleted from house.rules)']],
    [
      'a deleted override of a bundled rule',
      [['house.rules', /rule pick_target.*/, ''], DEADLIER],
      ['rule pick_target (deleted from house.rules)', 'options.deaths: 300 → 400'],
    ],
    [
      'a rule that an override calls',
      [['base.rules', 'deaths - who', '2 * deaths - who']],
      ['rule peril (base.rules:10)'],
    ],
    [
      'moments that changed places',
      [['house.rules', /(also on setup.*\n)(also on setup.*\n)/, '$2$1']],
      ['the order of the rules'],
    ],
    ['a default, once', [['base.rules', 'deaths = 300', 'deaths = 400']], ['options.deaths: 300 → 400']],
    ['no comment or spacing', [...COMMENTS, DEADLIER], ['options.deaths: 300 → 400']],
    [
      'no narration or description',
      [['house.rules', '{who} boasts', '{who} brags'], ['house.rules', "A hero's luck", 'Luck'], DEADLIER],
      ['options.deaths: 300 → 400'],
    ],
    [
      'no rule that only moved to another file',
      [['house.rules', /rule boast.*?\n}/s, ''], ['base.rules', /$/, 'rule boast(who) { who.luck += 1 }'], DEADLIER],
      ['options.deaths: 300 → 400'],
    ],
    [
      'no respelling, and no kind with a count of 0',
      [['game.yaml', 'party', 'Party'], ['game.yaml', ', ghost: 0', ''], DEADLIER],
      ['options.deaths: 300 → 400'],
    ],
  ])('%s', async (_, replacements, causes) => {
    expect(await after(replacements)).toMatchObject({ entry: { passed: false }, causes });
  });

  test('no rule that an override hides', async () => {
    const before = [['house.rules', 'original(who) + 200', 'deaths']];
    const { causes } = await after([['base.rules', 'deaths - who', '2 - who'], DEADLIER], { before });
    expect(causes).toEqual(['options.deaths: 300 → 400']);
  });

  test('a set of choices', async () => {
    const before = [['base.rules', 'm == grim and outlook == grim', 'm != calm']];
    const { causes } = await after([['base.rules', 'calm | grim', 'calm | grim | dire']], { before });
    expect(causes).toContain('choices mood');
  });

  test('a deletion is shown at its file', async () => {
    const [{ at }] = findingsOf((await after([NO_OVERRIDE])).entry);
    expect([basename(at.source.path), positionOf(at).line]).toEqual(['house.rules', 1]);
  });
});

describe.each([1, 2])('a baseline of format %i', (format) => {
  const old = format === 1;

  test.each([
    ['as it is', []],
    ['with comments', COMMENTS],
    ['with a variant respelled', [['game.yaml', 'as played', 'As-Played']]],
    ['with a side respelled', [['game.yaml', 'party', 'Party']]],
    ['with a kind respelled', [['game.yaml', /\brat\b/g, 'RAT']]],
    ['with a kind of 0 added', [['game.yaml', 'hero: 1', 'ghost: 0, hero: 1']]],
    ['with a kind of 0 taken out', [['game.yaml', ', ghost: 0', '']]],
  ])('passes %s', async (_, replacements) => {
    expect((await after(replacements, { old })).entry.passed).toBe(true);
  });

  test('fails once a kind of 0 comes to the fight', async () => {
    expect((await after([['game.yaml', 'ghost: 0', 'ghost: 1']], { old })).entry.passed).toBe(false);
  });
});

test.each([
  ['campaign', 'fought', true],
  ['campaign', 'won', true],
  ['campaign', 'days', true],
  ['side', 'all_down', true],
  ['value', 'dead', true],
  ['side', 'dead', false],
  ['campaign', 'survived', false],
])("whether a baseline may lack the %s's metric %s: %s", (scope, key, mayLack) => {
  expect(holds({ moves: [], lost: [], unrecorded: [{ scope, key }] })).toBe(mayLack);
});

test('a sweep matches its baseline however its paths are spelled', async () => {
  const before = [['game.yaml', 'variants:', 'sweep: { sides.rats.rat: [1, 2], sides.party.hero: [1] }\nvariants:']];
  const { entry } = await after([['game.yaml', 'rats: {', 'Rats: {']], { before });
  expect(entry).toMatchObject({ passed: true, newCells: [], lostCells: [] });
});

describe('a baseline of format 1', () => {
  // The bundled rules may have changed since it was recorded.
  const ownCauses = async (replacements) =>
    (await after(replacements, { old: true })).causes.filter(
      (cause) => !/Woundlab has|too old|\((new|gone)\)/.test(cause),
    );

  test('names a reworded rule, and no comment', async () => {
    const edit = ['house.rules', '+ 200', '+ 300'];
    expect(await ownCauses([edit, ...COMMENTS])).toContain('rule peril (house.rules:9)');
    expect(await ownCauses([DEADLIER, ...COMMENTS])).toEqual(['options.deaths: 300 → 400']);
  });

  test('says that a rule was deleted', async () => {
    const { causes } = await after([['house.rules', /also on setup.*100 }/, '']], { old: true });
    expect(String(causes)).toContain('a deleted rule (this baseline is too old to name it)');
  });
});
