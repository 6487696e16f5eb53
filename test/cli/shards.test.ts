import { cpSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { loadScenario, merge, run, runShard } from '../../dist/index.js';
import { readShard, shardText } from '../../src/node/shard-file.js';
import { CLI, folder, melee } from './folder.js';

const FILES = {
  'hack.rules': 'rules "Hack"\nextends hit-points\nreport hp\n',
  'raid.yaml': melee(2, 1, 'variants: { plain: {}, hacked: { rules: ./hack.rules } }\nsweep: { sides.orcs.orc: 1..3 }'),
};
const shard = (index, count = 3) => `parts/raid.shard-${index}-of-${count}.json`;

async function sharded(here, count, overrides = {}, out = 'parts') {
  const scenario = loadScenario(here.path('raid.yaml'), { fights: 1100, ...overrides });
  const paths = [];
  for (let index = 1; index <= count; index++)
    paths.push(await runShard(scenario, { index, count, out: here.path(out) }));
  return { scenario, paths };
}

const hasParallel = () => folder().shell('parallel --version').stdout.startsWith('GNU parallel');

test('three shards under GNU parallel, merged in any order and without the scenario, are one run', ({ skip }) => {
  skip(!process.env.CI && !hasParallel(), 'GNU parallel is not installed');
  const here = folder(FILES);
  const flags = '--fights 10100 --seed 7 --set combatants.orc.hp=5';
  const whole = here.woundlab(`run raid.yaml ${flags} --json`).stdout;
  const summary = here.woundlab(`run raid.yaml ${flags} --out whole`).stdout;
  const { status, stderr } = here.shell(
    `parallel "${process.execPath}" "${CLI}" run raid.yaml ${flags} --shard {}/3 --out parts ::: 1 2 3 && rm raid.yaml hack.rules`,
  );
  expect(status, stderr).toBe(0);
  expect(here.list('parts').map((name) => `parts/${name}`)).toEqual(['parts/.origins', shard(1), shard(2), shard(3)]);
  expect(JSON.parse(whole).cells.map(({ fights }) => fights)).toEqual(Array(6).fill(10100));
  expect(here.woundlab(['merge', shard(3), shard(1), shard(2), '--json']).stdout).toBe(whole);
  const merged = here.woundlab(['merge', shard(2), shard(3), shard(1), '--out', 'merged']);
  expect(merged.stdout.replace('merged/', 'whole/')).toBe(summary);
  for (const name of ['raid.html', 'raid.csv', 'raid.json']) {
    expect(here.read(`merged/${name}`) === here.read(`whole/${name}`), name).toBe(true);
  }
});

test.each([1, 2, 5, 9])('%i shards of five blocks add up to one run', async (count) => {
  const { scenario, paths } = await sharded(folder(FILES), count);
  expect(merge(paths.reverse()).tallies).toEqual((await run(scenario)).tallies);
});

test('totals past 2^53 come through a shard whole', async () => {
  const here = folder(FILES);
  await sharded(here, 1);
  const first = JSON.parse(here.read(shard(1, 1))).shard;
  first.tallies[0][0].totals[0] = 2n ** 70n + 1n;
  here.write('big.json', shardText(first));
  expect(readShard(here.path('big.json'), first.build)).toEqual(first);
});

test('merge takes a folder, at any depth, or a pattern that no shell has expanded', async () => {
  const here = folder({ ...FILES, 'parts/notes.json': '{}' });
  const { scenario } = await sharded(here, 3);
  here.shell(`mkdir parts/late && mv ${shard(3)} parts/late`);
  const { results } = await run(scenario);
  for (const given of [['parts'], ['parts/raid.*.json', 'parts/la?e'], ['**/*shard*.json']]) {
    expect(merge(given.map(here.path)).results).toEqual(results);
  }
  expect(() => merge([here.path('parts/*.shard')])).toThrow('No file matches');
  expect(() => merge([folder().root])).toThrow('There is no shard in');
});

test('shards of checkouts with different line ends are one run', async () => {
  const here = folder(FILES);
  const { scenario } = await sharded(here, 2);
  for (const [name, text] of Object.entries(FILES)) here.write(name, text.replaceAll('\n', '\r\n'));
  const { paths } = await sharded(here, 2, {}, 'windows');
  expect(merge([paths[0], here.path(shard(2, 2))]).results).toEqual((await run(scenario)).results);
});

test('a shard that Windows has saved again still merges', () => {
  const { woundlab, read, write } = folder({ 'melee.yaml': melee(1, 1, 'fights: 100') });
  woundlab('run melee.yaml --shard 1/1');
  write('saved.json', `\ufeff${read('reports/melee.shard-1-of-1.json').replace('\n', '\r\n')}`);
  expect(woundlab('merge saved.json --json').stdout).toBe(woundlab('run melee.yaml --json').stdout);
});

test('two scenarios with one name keep their shards apart, and a damaged shard can be run again', () => {
  const here = folder({ 'a/duel.yaml': melee(), 'b/duel.yaml': melee(2) });
  const part = (place, index) => here.woundlab(`run ${place}/duel.yaml --fights 500 --shard ${index}/2 --out parts`);
  for (const [place, index] of ['a1', 'b2', 'b1', 'a2']) part(place, index);
  here.write('parts/duel.shard-1-of-2.json', here.read('parts/duel.shard-1-of-2.json').slice(0, 2000));
  part('a', 1);
  for (const [place, name] of Object.entries({ a: 'duel', b: 'b-duel' })) {
    const whole = here.woundlab(`run ${place}/duel.yaml --fights 500 --json`).stdout;
    expect(here.woundlab(`merge parts/${name}.*.json --json`).stdout).toBe(whole);
  }
});

describe('shards of another build', () => {
  const FLAGS = '--fights 1000 --seed 7';
  const old = (index) => `parts/duel.shard-${index}-of-2.json`;
  function released() {
    const here = folder({ 'duel.yaml': melee().replace(/\n$/, '') });
    cpSync('test/cli/shards-0.1.0', here.path('parts'), { recursive: true });
    return here;
  }
  function rewrite(here, path, change) {
    const { shard } = JSON.parse(here.read(path));
    here.write(path, shardText({ ...shard, ...change(shard) }));
  }

  test('are run again, and merge says so', () => {
    const here = released();
    const whole = here.woundlab(`run duel.yaml ${FLAGS} --json`).stdout;
    const merged = { status: 0, stdout: whole, stderr: expect.stringContaining('fights are run again') };
    expect(here.woundlab('merge parts --json')).toMatchObject(merged);
    expect(merge([here.path('parts')]).results).toEqual(JSON.parse(whole));
    here.woundlab(`run duel.yaml ${FLAGS} --shard 2/2 --out parts`);
    expect(here.list('parts')).toContain('duel.shard-2-of-2.json.bak');
    expect(here.woundlab('merge parts --json')).toMatchObject(merged);
    expect(here.woundlab(`merge ${old(1)}`).stderr).toBe('Missing shard 2/2.\n');
  });

  test('are known by their build, though the version is the same', async () => {
    const here = folder(FILES);
    const { scenario, paths } = await sharded(here, 2);
    rewrite(here, shard(1, 2), () => ({ build: 'other', tallies: [] }));
    expect(merge(paths).tallies).toEqual((await run(scenario)).tallies);
  });

  test('whose files are now refused get the mistake and the upgrade step', () => {
    const here = released();
    const spoil = (source) => ({ ...source, text: source.text.replace('attack: 3', 'atack: 3') });
    for (const index of [1, 2]) rewrite(here, old(index), ({ sources }) => ({ sources: sources.map(spoil) }));
    expect(here.woundlab('merge parts')).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/^duel\.yaml:4:.*"attack".*another version.*run the shards again/s),
    });
  });
});

describe('merge refuses by name', () => {
  const edit = (change) => (here) => here.write(shard(2), change(here.read(shard(2))));
  const rerun = (overrides) => async (here) => {
    await sharded(here, 3, overrides, 'other');
    here.write(shard(1), here.read('other/raid.shard-1-of-3.json'));
  };
  const newRules = (here) => {
    here.write('hack.rules', `${FILES['hack.rules']}stat ac = 11\n`);
    return rerun({})(here);
  };
  const foreign = /shard-1-of-3\.json is from a different run than .*shard-2-of-3/;

  test.each([
    ['a missing shard', [1, 3], () => {}, /^Missing shard 2\/3\.$/],
    ['a repeated one', [1, 2, 2, 3], () => {}, /shard-2-of-3\.json repeats shard 2\/3/],
    ['one that is not there', [1, 2, 3, 4], () => {}, /Cannot read .*shard-4-of-3\.json: no such file/],
    ['one cut off', [1, 2, 3], edit((text) => text.slice(0, -40)), /shard-2-of-3\.json is cut off/],
    [
      'one altered',
      [1, 2, 3],
      edit((text) => text.replace('"totals":[', '"totals":[7,')),
      /shard-2-of-3\.json is damaged/,
    ],
    [
      'a newer format',
      [1, 2, 3],
      edit((text) => text.replace('"format":1', '"format":2')),
      /shard-2-of-3\.json .* format 2/,
    ],
    ['other JSON', [1, 2, 3], edit(() => 'null'), /shard-2-of-3\.json is not a shard/],
    ['another seed', [1, 2, 3], rerun({ seed: 'other' }), foreign],
    ['another number of fights', [1, 2, 3], rerun({ fights: 1200 }), foreign],
    ['another --set', [1, 2, 3], rerun({ set: ['max_rounds=5'] }), foreign],
    ['other rules', [1, 2, 3], newRules, foreign],
  ])('%s', async (_, given, spoil, message) => {
    const here = folder(FILES);
    await sharded(here, 3);
    await spoil(here);
    expect(() => merge(given.map((index) => here.path(shard(index))))).toThrow(message);
  });
});

test.each([
  ['--shard 1/3 --precision 1%', '"precision" cannot be sharded'],
  ['--shard 0/3', 'There is no shard 0/3'],
  ['--shard 3', 'such as 2/8'],
])('run %s is refused', (flags, message) => {
  const { status, stderr } = folder(FILES).woundlab(`run raid.yaml ${flags}`);
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});
