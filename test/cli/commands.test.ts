import { realpathSync, renameSync, rmSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { loadScenario, replay, run, sampleFights } from '../../dist/index.js';
import { slowHost } from '../run/host.js';
import { CLI, folder, melee } from './folder.js';

const GRID = 'variants: { plain: {}, tough: { combatants: { fighter: { hp: 30 } } } }\nsweep: { sides.orcs.orc: 1..3 }';
const soon = (check) => vi.waitFor(check, { timeout: 30_000, interval: 20 });

describe('run', () => {
  test.each([
    ['fights', '20100'],
    ['precision', '0.7%'],
  ])('--%s %s gives the same results on 1, 2 and 5 threads', async (flag, value) => {
    const here = folder({ 'raid.yaml': melee(2, 1, GRID) });
    const alone = JSON.parse(here.woundlab(`run raid.yaml --json --${flag} ${value} --threads 1`).stdout);
    expect([alone.cells.length, here.list()]).toEqual([6, ['raid.yaml']]);
    for (const threads of [2, 5]) {
      const host = slowHost();
      const { results } = await run(loadScenario(here.path('raid.yaml'), { [flag]: value }), { threads, host });
      expect(JSON.stringify(results)).toBe(JSON.stringify(alone));
      expect([host.started, host.answered > 0]).toEqual([[threads - 1], true]);
    }
  });

  test('prints a summary, and writes the results of --json beside the report', () => {
    const here = folder({ 'raid.yaml': melee(2, 1, GRID) });
    const flags = '--fights 1e3 --seed 9 --variant tough --set sides.orcs.orc=5';
    const { status, stdout, stderr } = here.woundlab(`run raid.yaml ${flags} --out a/b`);
    expect([status, stderr, stdout]).toEqual([
      0,
      '',
      expect.stringMatching(/^Melee\n.*\nReport: a\/b\/raid\.html\n$/s),
    ]);
    expect(here.read('a/b/raid.json')).toBe(here.woundlab(`run raid.yaml ${flags} --json`).stdout);
    expect(JSON.parse(here.read('a/b/raid.json'))).toMatchObject({
      seed: '9',
      cells: [{ variant: 'tough', fights: 1000 }],
    });
  });

  test('--svg writes pictures, and --open hands the report to the browser', async () => {
    const here = folder({ 'duel.yaml': melee(), browser: '#!/bin/sh\necho "$1" > opened' });
    here.shell('chmod +x browser; BROWSER=./browser woundlab run duel.yaml --fights 100 --svg --open');
    expect(here.read(`reports/${here.list('reports').find((name) => name.endsWith('.svg'))}`)).toMatch(/^<svg/);
    await soon(() => expect(here.read('opened')).toMatch(/\/reports\/duel\.html\n/));
  });

  test('--open passes on the arguments in BROWSER, and says when it fails', () => {
    const here = folder({ 'duel.yaml': melee(), 'my browser': '#!/bin/sh\nprintf "%s\\n" "$@" > opened' });
    here.shell('chmod +x "my browser"');
    const open = (BROWSER) => here.woundlab('run duel.yaml --fights 100 --open', { BROWSER }).stderr;
    const page = realpathSync(here.root).concat('/reports/duel.html');
    expect([open('./my browser'), here.read('opened')]).toEqual(['', `${page}\n`]);
    expect([open('"./my browser" -P "a b"'), here.read('opened')]).toEqual(['', `-P\na b\n${page}\n`]);
    expect([open('"./my browser" --url=%s -n'), here.read('opened')]).toEqual(['', `--url=${page}\n-n\n`]);
    expect(open('false')).toBe('false failed. Open reports/duel.html in a browser yourself.\n');
    expect(open('./absent')).toMatch(/^Could not start/);
  });

  test('of several files gives a list, or an index that leaves a foreign one alone', () => {
    const here = folder({ 'a.yaml': melee(), 'index.yaml': melee(2), 'site/index.html': 'mine' });
    expect(JSON.parse(here.woundlab('run a.yaml . --fights 10 --json').stdout)).toHaveLength(2);
    expect(here.woundlab('run a.yaml index.yaml --fights 10 --out site').stdout).toMatch(
      /site\/index\.woundlab\.html\n$/,
    );
    expect(here.read('site/index.html')).toBe('mine');
  });

  test('shows progress on a terminal, and clears it before the summary', ({ skip }) => {
    const here = folder({ 'raid.yaml': melee(4, 6) });
    skip(here.shell('script --version').status !== 0, 'there is no `script` to make a terminal with');
    const { stdout } = here.shell(
      `TERM=xterm script -qec '"${process.execPath}" "${CLI}" run raid.yaml --fights 2e6' /dev/null`,
    );
    expect(stdout).toMatch(/█*░+ \d+% of 2,000,000 fights/);
    expect(stdout).toContain('fights\r\x1b[KMelee');
  });

  test('--watch follows the scenario, its rules and its bestiary, and outlives mistakes', async () => {
    const scenario = 'rules: ./hack.rules\nbestiary: beasts.csv\nsides: { us: { hero: 1 }, them: { rat: 1 } }\n';
    const hack = 'rules "Hack"\nextends hit-points\n';
    const here = folder({ 'game/duel.yaml': scenario, 'game/hack.rules': hack });
    const running = here.start('run game/duel.yaml --fights 200 --watch');
    const cell = () => JSON.parse(here.read('reports/duel.json')).cells[0];

    await soon(() => expect(running.stderr).toMatch(/no file game\/beasts\.csv.*Watching/s));
    here.write('game/beasts.csv', 'name,hp\nhero,1000\nrat,1\n');
    await soon(() => expect(cell().metrics['us.wins'].value).toBe(1));
    here.write('game/hack.rules', `${hack}stat = \n`);
    await soon(() => expect(running.stderr).toContain('game/hack.rules:3:'));
    here.write('draft', `${hack}stat attacks = 0\n`);
    renameSync(here.path('draft'), here.path('game/hack.rules'));
    await soon(() => expect(cell().metrics.stalemate.value).toBe(1));
    here.write('game/duel.yaml', `${scenario}max_rounds: 3\n`);
    await soon(() => expect(cell().metrics.rounds.value).toBe(3));
  });

  test('--watch on a folder sees scenarios come and go, and not its own reports', async () => {
    const here = folder({ 'later.yaml': 'note: to do' });
    const running = here.start('run . --fights 100 --watch');
    const rounds = (count) => soon(() => expect(running.stderr.match(/Watching/g)).toHaveLength(count));
    await rounds(1);
    here.write('deep/duel.yaml', melee());
    await rounds(2);
    here.write('later.yaml', melee());
    await rounds(3);
    expect(here.list('reports')).toEqual(expect.arrayContaining(['duel.html', 'later.html']));
    rmSync(here.path('deep'), { recursive: true });
    await rounds(4);
    await new Promise((done) => setTimeout(done, 600));
    await rounds(4);
  });

  test('--watch drops a long run when its scenario is saved', async () => {
    const here = folder({ 'duel.yaml': melee(4, 6, 'fights: 2e9') });
    here.start('run duel.yaml --watch');
    await soon(() => expect(here.list()).toContain('reports'));
    here.write('duel.yaml', melee(4, 6, 'fights: 10'));
    await soon(() => expect(JSON.parse(here.read('reports/duel.json')).cells[0].fights).toBe(10));
  });
});

describe('replay', () => {
  const load = (overrides) => loadScenario(folder({ 'raid.yaml': melee(2, 1, GRID) }).path('raid.yaml'), overrides);
  const where = { variant: 'TOUGH', at: ['sides.orcs.orc=3'] };

  test('tells the fights that a run counted, at any variant and sweep point', async () => {
    const scenario = load({ fights: 2000 });
    const done = await run(scenario);
    const { longest } = done.tallies[5];
    const told = replay(scenario, { ...where, fight: longest.fight });
    expect(told.tally.longest).toEqual(longest);
    const sample = sampleFights(done, 2).find(({ cell, reason }) => cell === 5 && reason === 'longest');
    expect(sample.lines).toEqual(told.lines);
  });

  test('finds the first fight that fits, from any start', () => {
    const scenario = load();
    const lengths = Array.from({ length: 60 }, (_, fight) => replay(scenario, { fight }).lines).map(
      (lines) => lines.filter(({ kind, text }) => kind === 'heading' && text.startsWith('Round')).length,
    );
    const first = lengths.findIndex((rounds) => rounds >= 4);
    for (const metric of ['Rounds', 'rounds.median', 'rounds.p95']) {
      expect(replay(scenario, { find: `${metric} >= 4` }).fight).toBe(first);
    }
    expect(replay(scenario, { find: 'rounds>3', fight: first + 1 }).fight).toBe(
      lengths.findIndex((rounds, at) => rounds >= 4 && at > first),
    );
    expect(replay(scenario, { find: 'rounds=1' }).fight).toBe(lengths.indexOf(1));
  });

  test('takes scripted dice', () => {
    const here = folder({ 'duel.yaml': melee(1, 1, 'initiative: listed') });
    const { status, stdout } = here.woundlab(['replay', 'duel.yaml', '--dice', '10,3, 13 19,8']);
    expect([status, stdout]).toEqual([0, expect.stringMatching(/hits orc for 5.*misses fighter.*hits orc for 10/is)]);
  });
});

test('init writes a scenario whose checks hold, and never overwrites', () => {
  const here = folder({ 'mine.rules': 'precious' });
  expect(here.woundlab(['init', "games/Ogre's den"]).status).toBe(0);
  expect(here.woundlab(['check', "games/Ogre's den.yaml"]).status).toBe(0);
  expect(here.woundlab('init mine')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('mine.rules is already there'),
  });
  expect([here.read('mine.rules'), here.list().includes('mine.yaml')]).toEqual(['precious', false]);
});

test('rules lists the bundled sets, and shows one of them or a file', () => {
  const here = folder({
    'hack.rules': 'rules "Hack"\nextends hit-points\nassume "Nobody cheats."\noption dead_at = -7\n',
  });
  expect(here.woundlab('rules').stdout).toMatch(/^hit-points +The classic baseline.*^wound-levels /ms);
  expect(here.woundlab('rules hit-points').stdout).toMatch(/^targeting +random .*^dead_at +0 /ms);
  expect(here.woundlab('rules hack.rules').stdout).toMatch(/^Hack\n.*^dead_at +-7 .*Nobody cheats\./ms);
});

test.each([
  ['', 'Usage'],
  ['rnu duel.yaml', 'Did you mean run?'],
  ['run', 'missing required argument'],
  ['run duel.yaml --fihgts 5', 'Did you mean --fights?'],
  ['run duel.yaml --threads 0', 'from 1 to 256'],
  ['run duel.yaml --threads two', 'whole number'],
  ['run duel.yaml --json --open', 'cannot be used with'],
  ['run duel.yaml absent.yaml', 'There is no file absent.yaml'],
  ['replay duel.yaml --find party.daed', 'Did you mean "party.dead"?'],
  ['replay duel.yaml --find party.maimed', 'cannot maim'],
  ['replay duel.yaml --find stalemate', 'No fight from 0 to 999999'],
  ['replay duel.yaml --dice 1d6', 'such as 18,2,5'],
  ['rules hitpoints', 'Did you mean "hit-points"?'],
])('woundlab %s exits 2', (command, message) => {
  const here = folder({ 'duel.yaml': melee() });
  expect(here.woundlab(command.split(' ').filter(Boolean))).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
  expect(here.list('reports')).toEqual([]);
});

test.each([
  ['replay duel.yaml', 'sides.orks.orc=2'],
  ['replay duel.yaml', 'sides.orcs.orc=many'],
  ['weigh duel.yaml --metric rounds', 'sides.orcs.orc'],
])('a mistake in --at is laid at --at: %s %s', (command, at) => {
  const { status, stderr } = folder({ 'duel.yaml': melee() }).woundlab(`${command} --at ${at}`);
  expect([status, stderr]).toEqual([2, expect.stringMatching(/^--at/)]);
});
