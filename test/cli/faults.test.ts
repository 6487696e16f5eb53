import { existsSync, symlinkSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { loadScenario, run } from '../../dist/index.js';
import { slowHost } from '../run/host.js';
import { folder, melee } from './folder.js';
import { atJob, preloading } from './preload.js';

const REPORT = ['.origins', 'duel.csv', 'duel.html', 'duel.json'];
const FOREVER = '--fights 2e9';
const soon = (check) => vi.waitFor(check, { timeout: 30_000, interval: 20 });

describe('Ctrl-C', () => {
  test('stops the fights, and leaves the last report as it was', async () => {
    const here = folder({ 'duel.yaml': melee(4, 6) });
    here.woundlab('run duel.yaml --fights 100');
    const before = here.read('reports/duel.json');
    const env = preloading(here, atJob("fs.writeFileSync('busy', '')"));
    const running = here.start(`run duel.yaml --threads 2 ${FOREVER}`, env);
    await soon(() => expect(existsSync(here.path('busy'))).toBe(true));
    running.child.kill('SIGINT');
    expect(await running.ended).toEqual({ status: 130, signal: null });
    expect(here.list('reports')).toEqual(REPORT);
    expect(here.read('reports/duel.json')).toBe(before);
  });

  test('in the middle of writing waits for whole files, and a shell sees 130', () => {
    const here = folder({ 'duel.yaml': melee() });
    const { NODE_OPTIONS } = preloading(
      here,
      `const { writeFileSync } = fs;
      fs.writeFileSync = (file, text) => {
        if (String(text).startsWith('<!doctype')) process.kill(process.pid, 'SIGINT');
        writeFileSync(file, text);
      };`,
    );
    const { stdout } = here.shell(
      `NODE_OPTIONS='${NODE_OPTIONS}' woundlab run duel.yaml --fights 100 >/dev/null; echo $?`,
    );
    expect(stdout).toBe('130\n');
    expect(here.list('reports')).toEqual(REPORT);
    expect(here.read('reports/duel.html')).toMatch(/<\/html>\n$/);
    expect(JSON.parse(here.read('reports/duel.json')).cells[0].fights).toBe(100);
  });
});

describe('a worker', () => {
  test('that dies has its fights run again', async () => {
    const scenario = loadScenario(folder({ 'duel.yaml': melee(4, 6) }).path('duel.yaml'), { fights: 20_000 });
    const host = slowHost((number, workers) => number === 3 && workers.close());
    const { tallies } = await run(scenario, { threads: 2, host });
    expect([host.started, tallies]).toEqual([[1, 1], (await run(scenario, { threads: 1 })).tallies]);
  });

  test.each([
    ['that always dies', atJob('process.exit(9)'), 'Worker threads keep dying'],
    ['that cannot start', "if (!threads.isMainThread) throw new Error('no room');", 'could not start: no room'],
  ])('%s ends the run with a message', (_, code, message) => {
    const here = folder({ 'duel.yaml': melee() });
    const { status, stderr } = here.woundlab(`run duel.yaml --threads 3 ${FOREVER}`, preloading(here, code));
    expect([status, stderr]).toEqual([3, expect.stringContaining(message)]);
    expect(stderr).not.toMatch(/^\s+at /m);
    expect(here.list('reports')).toEqual([]);
  });
});

test.runIf(process.platform === 'linux')('six threads run under a limit on addresses', () => {
  const here = folder({ 'duel.yaml': melee(4, 6) });
  const { status, stderr } = here.shell('ulimit -v 4000000; woundlab run duel.yaml --json --threads 6 --fights 1e6');
  expect([status, stderr]).toEqual([0, '']);
});

describe('a place that cannot be written', () => {
  test.each([
    ['--out taken/reports', 'not a directory'],
    ['--out taken --shard 1/1', 'not a directory'],
    ['--out odd', 'it is a folder'],
    ...(process.platform === 'linux' ? [['--out /proc/reports', '[a-z -]+']] : []),
  ])('is found before the fights: %s', (flags, reason) => {
    const here = folder({ 'duel.yaml': melee(40, 60), taken: '', 'odd/.origins/inside': '' });
    const { status, stderr } = here.woundlab(`run duel.yaml ${FOREVER} ${flags}`);
    expect([status, stderr]).toEqual([2, expect.stringMatching(new RegExp(`^Cannot write .*: ${reason}\\.\n$`))]);
  });

  test('part of the way through leaves the last report whole', () => {
    const here = folder({ 'duel.yaml': melee() });
    here.woundlab('run duel.yaml --fights 100');
    const before = REPORT.map((name) => here.read(`reports/${name}`));
    const { status, stderr } = here.shell('ulimit -f 100; woundlab run duel.yaml --fights 200');
    expect([status, stderr]).toEqual([2, expect.stringContaining('Cannot write reports/duel.html: file too large')]);
    expect(here.list('reports').map((name) => here.read(`reports/${name}`))).toEqual(before);
  });
});

test.each([
  ['run duel.yaml --fights 100', REPORT],
  ['run duel.yaml --fights 100 --json', []],
  ['rules', []],
])('a closed pipe is quiet: %s', async (command, written) => {
  const here = folder({ 'duel.yaml': melee() });
  const running = here.start(command);
  running.child.stdout.destroy();
  expect((await running.ended).status).toBe(0);
  expect(running.stderr).not.toMatch(/EPIPE|Error|Cannot/);
  expect(here.list('reports')).toEqual(written);
});

describe('two scenarios with one name', () => {
  const files = { 'cave/duel.yaml': melee(1, 1, 'seed: cave'), 'keep/Duel.yaml': melee(1, 1, 'seed: keep') };
  const seeds = (here) => ['duel', 'keep-Duel'].map((name) => JSON.parse(here.read(`reports/${name}.json`)).seed);

  test('get a report each, and an index that leads to both', () => {
    const here = folder(files);
    here.woundlab('run cave/duel.yaml keep/Duel.yaml --fights 100');
    expect(seeds(here)).toEqual(['cave', 'keep']);
    expect(here.read('reports/index.html')).toMatch(/href="(\.\/)?duel\.html".*href="(\.\/)?keep-Duel\.html"/s);
  });

  test('keep their own from one run to the next', () => {
    const here = folder({ ...files, 'keep/duel.yaml': files['keep/Duel.yaml'] });
    for (const place of ['cave', 'keep', 'keep', 'cave']) here.woundlab(`run ${place}/duel.yaml --fights 100`);
    expect(here.list('reports').filter((name) => name.endsWith('.json'))).toEqual(['duel.json', 'keep-duel.json']);
    expect(JSON.parse(here.read('reports/duel.json')).seed).toBe('cave');
  });
});

describe('no output overwrites an input', () => {
  const bestiary = 'name,hp\nrat,1\n';

  test('a bestiary that has the name of the CSV, even through a link', () => {
    const here = folder({
      'game/duel.yaml': melee(1, 1, 'bestiary: duel.csv'),
      'game/duel.csv': bestiary,
      'game/duel.html': '',
    });
    symlinkSync('game', here.path('link'));
    expect(here.woundlab('run game/duel.yaml --fights 100 --out link').status).toBe(0);
    expect(here.read('game/duel.csv')).toBe(bestiary);
    expect(here.list('game')).toContain('game-duel.csv');
  });

  test('a file of that name which this run does not read', () => {
    const here = folder({ 'game/duel.yaml': melee(), 'game/duel.csv': bestiary });
    expect(here.woundlab('run game/duel.yaml --fights 100 --out game').status).toBe(0);
    expect(here.read('game/duel.csv')).toBe(bestiary);
  });
});

test('a mistake exits 2 with its place, and leaves the last report as it was', () => {
  const here = folder({ 'duel.yaml': melee() });
  here.woundlab('run duel.yaml --fights 100');
  const before = here.read('reports/duel.html');
  here.write('duel.yaml', melee().replace('attack: 3', 'atack: 3'));
  const { status, stdout, stderr } = here.woundlab('run duel.yaml');
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(/^duel\.yaml:4:30: .*\^.*"attack"/s);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(here.read('reports/duel.html')).toBe(before);
});

test('rules that break name the same fight on any number of threads, with a command that replays it', async () => {
  const here = folder({
    'rare.rules': `rules "Rare"
extends hit-points
option odds = 1
also on aftermath(self) {
  if 1d1000 <= odds and 1d100 == 1 { fail "the sky fell" }
}`,
    'my duel.yaml': melee(4, 6, "variants: { safe: { options: { odds: 0 } }, it's odd: {} }").replace(
      'hit-points',
      './rare.rules',
    ),
  });
  const one = here.woundlab(['run', 'my duel.yaml', '--seed', '5', '--fights', '2e9', '--threads', '1']);
  expect([one.status, one.stderr]).toEqual([2, expect.stringMatching(/^rare\.rules:5:.*the sky fell/)]);
  const host = slowHost();
  const scenario = loadScenario(here.path('my duel.yaml'), { seed: 5, fights: 2e9 });
  const fault = await run(scenario, { threads: 3, host }).catch((error) => error);
  expect(one.stderr).toMatch(new RegExp(`--fight ${fault.fight}\\b`));
  expect(host.answered).toBeGreaterThan(0);
  const replayed = here.shell(/woundlab replay .*/.exec(one.stderr)[0]);
  expect([replayed.status, replayed.stdout, replayed.stderr]).toEqual([
    2,
    expect.stringMatching(/Round 1/),
    expect.stringContaining('the sky fell'),
  ]);
});
