import { chmodSync, lstatSync, rmSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { loadScenario, run, writeReports } from '../../dist/index.js';
import { folder, melee } from './folder.js';
import { preloading } from './preload.js';

const CHECKED = melee(1, 1, 'checks: [{ metric: party.wins, above: 10% }]');
const FAILING = melee(1, 1, 'checks: [{ metric: party.wins, below: 10% }]');
const RUN = 'run duel.yaml --fights 100';
const TUNE = 'tune duel.yaml --fights 100 --vary sides.orcs.orc=1..2 --target party.wins=50%';
const pathIn = (stdout) => /^Report: (.*)$/m.exec(stdout)[1];
const contents = (here, name) => here.list(name).map((file) => [file, here.read(`${name}/${file}`)]);

async function reporter(here, path = 'duel.yaml') {
  const done = await run(loadScenario(here.path(path), { fights: 100 }));
  return async (options) =>
    (await writeReports(done, { out: here.path('reports'), ...options })).slice(here.root.length + 1);
}

describe('a file that Woundlab names', () => {
  test("--svg leaves none of an earlier run's charts among its own, unless it has been edited", () => {
    const { woundlab, write, read, list } = folder({ 'duel.yaml': melee(1, 1, 'fights: 100') });
    woundlab('run duel.yaml --svg');
    const edited = list('reports').find((name) => name.startsWith('duel-01'));
    write(`reports/${edited}`, 'retouched');
    write('duel.yaml', melee(1, 1, 'fights: 100\nvariants: { a: {}, b: { combatants: { orc: { hp: 30 } } } }'));
    woundlab('run duel.yaml --svg');
    woundlab('run duel.yaml --svg --out fresh');
    expect(list('reports')).toEqual([...list('fresh'), edited].sort());
    expect(read(`reports/${edited}`)).toBe('retouched');
  });

  test.each([
    [RUN, 'duel.csv'],
    [`${RUN} --svg`, 'duel-02-what-becomes-of-each-side.svg'],
    [TUNE, 'duel.tune.html'],
    ['weigh duel.yaml --fights 100 --metric rounds', 'duel.weigh.html'],
    ['check duel.yaml', 'before-and-after.html'],
    ['run duel.yaml other.yaml --fights 100', 'index.html'],
  ])('is replaced until it is changed: %s, %s', (command, name) => {
    const here = folder({ 'duel.yaml': FAILING, 'other.yaml': melee() });
    here.woundlab(command);
    const files = here.list('reports');
    here.woundlab(command);
    expect(here.list('reports')).toEqual(files);
    const edited = `${here.read(`reports/${name}`)} `;
    here.write(`reports/${name}`, edited);
    expect(here.woundlab(command).stderr).toContain(`reports/${name} is left alone`);
    expect(here.read(`reports/${name}`) === edited).toBe(true);
    expect(here.list('reports').length).toBeGreaterThan(files.length);
  });

  test("leaves the user's own alone, even under a name that the scenario has used", () => {
    const here = folder({ 'duel.yaml': melee() });
    here.woundlab(TUNE);
    here.write('reports/duel.csv', 'mine');
    const [first, second] = [1, 2].map(() => pathIn(here.woundlab(RUN).stdout));
    expect([here.read('reports/duel.csv'), second]).toEqual(['mine', first]);
  });

  test('is left alone after an edit that keeps its size and time', async () => {
    const here = folder({ 'game/duel.yaml': melee() });
    const report = await reporter(here, 'game/duel.yaml');
    await report();
    const { atime, mtime } = statSync(here.path('reports/duel.csv'));
    here.write('reports/duel.csv', here.read('reports/duel.csv').replace('base', 'mine'));
    utimesSync(here.path('reports/duel.csv'), atime, mtime);
    expect(await report()).toBe('reports/game-duel.html');
  });

  test('keeps its mode, and a link to it', async () => {
    const here = folder({ 'duel.yaml': melee() });
    const report = await reporter(here);
    await report();
    chmodSync(here.path('reports/duel.csv'), 0o600);
    here.shell('mv reports/duel.html kept.html && ln -s ../kept.html reports/duel.html');
    expect(await report()).toBe('reports/duel.html');
    expect(statSync(here.path('reports/duel.csv')).mode & 0o777).toBe(0o600);
    expect(lstatSync(here.path('reports/duel.html')).isSymbolicLink()).toBe(true);
  });

  test.each(['', 'mine', '{"format":2,"entries":[null]}', '{"format":3}'])(
    'is left alone if .origins is %j, which is kept too',
    async (text) => {
      const here = folder({ 'game/duel.yaml': melee() });
      const report = await reporter(here, 'game/duel.yaml');
      await report();
      here.write('reports/.origins', text);
      expect([await report(), here.read('reports/.origins.bak')]).toEqual(['reports/game-duel.html', text]);
    },
  );

  test('that cannot be renamed over keeps its old set whole, and the new set takes another name', () => {
    const here = folder({ 'game/duel.yaml': melee() });
    here.woundlab('run game/duel.yaml --fights 100');
    const before = contents(here, 'reports');
    const lockedBy = (pattern) =>
      preloading(
        here,
        `const { renameSync } = fs;
        fs.renameSync = (from, to) => {
          if (${pattern}.test(to)) throw Object.assign(new Error(), { code: 'EPERM', errno: -1 });
          renameSync(from, to);
        }`,
      );
    expect(here.woundlab('run game/duel.yaml --fights 200', lockedBy(/\.csv$/)).status).toBe(2);
    expect(contents(here, 'reports')).toEqual(before);
    const { stdout, stderr } = here.woundlab('run game/duel.yaml --fights 200', lockedBy(/\/duel\.csv$/));
    expect([pathIn(stdout), stderr]).toEqual(['reports/game-duel.html', expect.stringContaining('another program')]);
    expect(contents(here, 'reports').slice(1, 4)).toEqual(before.slice(1));
    expect(JSON.parse(here.read('reports/game-duel.json')).cells[0].fights).toBe(200);
  });
});

describe('runs at once', () => {
  const places = ['a', 'b', 'c', 'd'];
  const files = Object.fromEntries(places.map((place) => [`${place}/duel.yaml`, melee(1, 1, `seed: ${place}`)]));
  // A pause after each look at the folder's record lets every run get there before any has written.
  const DAWDLING = `const { readFileSync } = fs;
    fs.readFileSync = (path, ...rest) => {
      try { return readFileSync(path, ...rest); }
      finally { if (/origins$/.test(path)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 250); }
    }`;

  test('get a report each', async () => {
    const here = folder(files);
    const env = preloading(here, DAWDLING);
    const runs = places.map((place) => here.start(`run ${place}/duel.yaml --fights 100`, env));
    await Promise.all(runs.map(({ ended }) => ended));
    const seeds = runs.map(({ stdout }) => JSON.parse(here.read(pathIn(stdout).replace('.html', '.json'))).seed);
    expect(seeds).toEqual(places);
    expect(JSON.parse(here.read('reports/.origins')).entries).toHaveLength(4);
    expect(here.list('reports')).toHaveLength(13);
  });

  test('wait for a fresh lock, and clear one that a killed run left', async () => {
    const here = folder({ 'duel.yaml': melee(), 'reports/.woundlab-lock-1': '' });
    const writing = (await reporter(here))();
    await new Promise((done) => setTimeout(done, 300));
    expect(here.list('reports')).not.toContain('duel.html');
    utimesSync(here.path('reports/.woundlab-lock-1'), 0, 0);
    await writing;
    expect(here.list('reports')).toEqual(['.origins', 'duel.csv', 'duel.html', 'duel.json']);
  });
});

describe('a folder of version 0.1', () => {
  const OLD = {
    'duel.html': '<!doctype html>\n<meta name="generator" content="Woundlab">old',
    'duel.csv': '\ufeffvariant,method,fights\n',
    'duel.json': '{"format":1,"title":"Old"}',
  };
  function earlier() {
    const here = folder({ 'game/duel.yaml': melee(), 'keep/duel.yaml': melee() });
    for (const [name, text] of Object.entries(OLD)) here.write(`reports/${name}`, text);
    here.write('reports/.origins', JSON.stringify({ format: 1, origins: { duel: '../game/duel.yaml' } }));
    return here;
  }

  test('keeps its names and owners, and a copy of each file that is replaced', async () => {
    const here = earlier();
    expect(await (await reporter(here, 'keep/duel.yaml'))()).toBe('reports/keep-duel.html');
    const report = await reporter(here, 'game/duel.yaml');
    expect([await report(), await report()]).toEqual(['reports/duel.html', 'reports/duel.html']);
    const backups = contents(here, 'reports').filter(([name]) => name.endsWith('.bak'));
    expect(Object.fromEntries(backups.map(([name, text]) => [name.replace('.bak', ''), text]))).toEqual(OLD);
  });

  test.each([
    ['edited since', `${OLD['duel.csv']}my notes`, 60],
    ["the user's own", 'name,hp\n', -60],
  ])('keeps a file that is %s', async (_, text, seconds) => {
    const here = earlier();
    here.write('reports/duel.csv', text);
    utimesSync(here.path('reports/duel.csv'), 0, Date.now() / 1000 + seconds);
    expect(await (await reporter(here, 'game/duel.yaml'))()).toBe('reports/game-duel.html');
    expect(here.read('reports/duel.csv')).toBe(text);
  });
});

describe('a path given outright', () => {
  test.each([
    [['check', 'duel.yaml', '--update', '--markdown', '--junit'], 'Give a path'],
    [['check', 'duel.yaml', '--update', '--markdown', ''], 'It is empty'],
    [['check', 'duel.yaml', '--update', '--junit', 'out/'], 'it is a folder'],
    [['run', 'duel.yaml', '--out', '--open'], 'Give a path'],
  ])('%j names no file, and writes none', (args, said) => {
    const { woundlab, list } = folder({ 'duel.yaml': melee() });
    expect(woundlab(args)).toMatchObject({ status: 2, stderr: expect.stringContaining(said) });
    expect(list()).toEqual(['duel.yaml']);
  });

  test.each(['--markdown', '--junit'])('to %s replaces only an earlier file of that kind', (flag) => {
    const here = folder({ 'a.yaml': CHECKED, 'b.yaml': CHECKED, empty: '' });
    expect(here.woundlab(`check ${flag} a.yaml b.yaml`)).toMatchObject({ status: 2, stdout: '' });
    expect(here.read('a.yaml')).toBe(CHECKED);
    for (const name of ['a', 'b']) expect(here.woundlab(`check ${name}.yaml ${flag} empty`).status).toBe(0);
    expect([here.read('empty').includes('a.yaml'), here.read('empty').includes('b.yaml')]).toEqual([false, true]);
    expect(here.woundlab(`check b.yaml ${flag === '--junit' ? '--markdown' : '--junit'} empty`).status).toBe(2);
  });

  test.each([
    '--markdown /dev/stdout >> log',
    '--markdown log >> log',
    '--markdown /dev/stderr 2>> log',
    '--markdown /dev/fd/3 3>> log',
    '--markdown /dev/stdout | cat >> log',
  ])('adds to a log: %s', (ending) => {
    const here = folder({ 'a.yaml': CHECKED, log: 'earlier\n' });
    expect(here.shell(`woundlab check a.yaml ${ending}`).status).toBe(0);
    expect(here.read('log')).toMatch(/^earlier\n.*## Balance: 1 scenario passed/s);
  });

  test("adds to a job's summary", () => {
    const here = folder({ 'a.yaml': CHECKED, step: 'earlier\n' });
    for (const _ of [1, 2])
      here.woundlab('check a.yaml --markdown step --markdown also.md', { GITHUB_STEP_SUMMARY: here.path('step') });
    expect(here.read('step').match(/^earlier|^## Balance/gm)).toEqual(['earlier', '## Balance', '## Balance']);
    expect(here.read('also.md').match(/^## Balance/gm)).toHaveLength(1);
  });

  test("--update keeps a copy of what has a baseline's name and is none", () => {
    const here = folder({ 'a.yaml': melee(1, 1, 'tolerance: 10%'), 'a.baseline.json': '{ "mine": 1 }' });
    for (const seed of [1, 2]) expect(here.woundlab(`check a.yaml --update --seed ${seed}`).status).toBe(0);
    expect(here.list().filter((name) => name.endsWith('.bak'))).toEqual(['a.baseline.json.bak']);
    expect(here.read('a.baseline.json.bak')).toBe('{ "mine": 1 }');
  });
});

test('a disk without inode numbers or hard links hides no folder, and takes reports', () => {
  const here = folder({ 'a/duel.yaml': CHECKED, 'b/duel.yaml': FAILING });
  const env = preloading(
    here,
    `for (const name of ['statSync', 'lstatSync', 'fstatSync']) {
      const stat = fs[name];
      fs[name] = (...given) => {
        const found = stat(...given);
        return found && Object.assign(found, { ino: typeof found.ino === 'bigint' ? 0n : 0 });
      };
    }
    fs.linkSync = () => { throw new Error('no links'); }`,
  );
  expect(here.woundlab('check .', env).stdout).toContain('1 scenario passed and 1 failed');
  for (const _ of [1, 2]) expect(here.woundlab('run a b --fights 100', env).status).toBe(0);
  expect(here.list('reports').filter((name) => name.endsWith('.csv'))).toEqual(['b-duel.csv', 'duel.csv']);
});

test('`..` after a link leads where the system says', () => {
  const rules = (title) => `rules "${title}"\nextends hit-points\n`;
  const here = folder({
    'game/fights/duel.yaml': melee().replace('hit-points', '../house.rules'),
    'game/house.rules': rules('Right'),
    'house.rules': rules('Wrong'),
  });
  symlinkSync('game/fights', here.path('link'));
  expect(here.woundlab('run link/duel.yaml --fights 100 --out link/../out').stdout).toContain('Rules: Right');
  expect([here.list('game/out').includes('duel.html'), here.list('out')]).toEqual([true, []]);
  expect(here.woundlab('run link/.. --fights 100').stdout).toContain('Rules: Right');
  here.woundlab('run link/duel.yaml --fights 100 --shard 1/1 --out parts');
  rmSync(here.path('game'), { recursive: true });
  expect(here.woundlab('merge parts').stdout).toContain('Rules: Right');
});
