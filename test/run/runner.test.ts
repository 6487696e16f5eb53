import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { loadScenario, nodeHost, Runner, replay, run } from '../../dist/index.js';
import { BLOCK } from '../../src/backend/machine.js';
import { Backlog } from '../../src/run/backlog.js';
import { Runner as SourceRunner } from '../../src/run/runner.js';
import { samplerFor } from '../../src/run/task.js';
import { Sampler } from '../../src/sampler/sampler.js';
import { folder, melee } from '../cli/folder.js';
import { slowHost } from './host.js';

const GRID = 'variants: { plain: {}, tough: { combatants: { fighter: { hp: 13 } } } }\nsweep: { sides.orcs.orc: 1..8 }';
const load = (text, overrides) => loadScenario(folder({ 'melee.yaml': text }).path('melee.yaml'), overrides);

function runner(options) {
  const made = new Runner(options);
  onTestFinished(() => made.close());
  return made;
}

test('however a backlog is cut, it deals every fight once, in order, and cuts small fights only between blocks', () => {
  const { cells } = load(melee(4, 1, GRID));
  const batch = fc.record({ cell: fc.nat(15), block: fc.nat(9), size: fc.nat(3000) });
  const dealing = fc.property(fc.array(batch), fc.infiniteStream(fc.nat(20_000)), (plans, wanted) => {
    const batches = plans.map(({ cell, block, size }) => ({
      group: [cell],
      from: block * BLOCK,
      to: block * BLOCK + size,
    }));
    const backlog = new Backlog(cells, batches);
    const reached = batches.map(({ from }) => from);
    while (!backlog.isEmpty) {
      for (const { batch, from, to } of backlog.take(wanted.next().value).pieces) {
        expect([from, from % BLOCK]).toEqual([reached[batch], 0]);
        reached[batch] = to;
      }
    }
    expect([reached, backlog.load]).toEqual([batches.map(({ to }) => to), 0]);
  });
  fc.assert(dealing, { seed: 1 });
});

test('large fights are dealt a few at a time, and add up to the same', async () => {
  const scenario = load(melee(400, 600));
  const batch = { group: [0], from: 0, to: 60 };
  expect(new Backlog(scenario.cells, [batch]).take(1).pieces[0].to).toBe(32);
  const [dealt] = await runner({ threads: 1 }).sample(scenario, [batch]);
  expect(dealt).toEqual(new Sampler(scenario.cells, scenario.seed).sample([0], 0, 60));
});

test('of the pieces in which the rules broke, a backlog keeps the earliest', () => {
  const backlog = new Backlog(load(melee()).cells, [{ group: [0], from: 0, to: 4 * BLOCK }]);
  const [first, second, third] = [1, 2, 3].map(() => backlog.take(1).pieces);
  for (const pieces of [second, first, third]) backlog.record(pieces, []);
  expect([backlog.broken.from, backlog.isEmpty]).toEqual([0, true]);
});

test('figures sharpen, and each is what a run of that many fights gives', async () => {
  const scenario = load(melee(2, 3), { fights: 20_000 });
  const shown = [];
  const done = await run(scenario, {
    threads: 1,
    host: slowHost(),
    onFigures: ({ results }) => shown.push(results.cells[0]),
  });
  const counts = shown.map(({ fights }) => fights);
  expect(counts.length).toBeGreaterThan(1);
  expect(counts).toEqual([...new Set(counts)].sort((a, b) => a - b));
  expect(shown[0]).toEqual((await run(scenario.with({ fights: counts[0] }), { threads: 1 })).results.cells[0]);
  expect(done.results).toEqual((await run(scenario, { threads: 1 })).results);
});

test('a changed stat, count or option compiles nothing, and nor does a replay', async () => {
  const here = folder();
  const options = { runner: runner({ threads: 1, host: { ...nodeHost, now: () => 0 } }) };
  const edited = async (text) => {
    here.write('melee.yaml', text);
    const scenario = loadScenario(here.path('melee.yaml'), { fights: 100 });
    replay(scenario, {});
    return (await run(scenario, options)).results.cells[0].metrics.rounds.value;
  };
  const rounds = [await edited(melee(2, 3))];
  const compiles = vi.spyOn(WebAssembly, 'Module');
  onTestFinished(() => compiles.mockRestore());
  for (const text of [melee(2, 9), melee(2, 3).replace('hp: 9', 'hp: 4d8+1'), melee(2, 3, 'max_rounds: 2')]) {
    rounds.push(await edited(text));
  }
  expect([new Set(rounds).size, compiles.mock.calls.length]).toEqual([4, 0]);
});

test('many short calls come to run in lanes, and a single short one compiles no more than it must', async () => {
  const tiersAfter = async (calls) => {
    const scenario = load(melee(2, 3));
    let time = 0;
    const own = new SourceRunner({ threads: 1, host: { ...nodeHost, now: () => (time += 10) } });
    for (let call = 0; call < calls; call++) await own.sample(scenario, [{ group: [0], from: 0, to: 100 }]);
    const [{ tier, lanesBlueprint }] = samplerFor(scenario).families;
    return [tier, lanesBlueprint?.program.lanes];
  };
  expect([await tiersAfter(1), await tiersAfter(25)]).toEqual([
    ['quick', undefined],
    ['quick', 16],
  ]);
});

test('one runner serves many jobs, even at once, as a single thread would', async () => {
  const host = slowHost();
  const shared = runner({ threads: 3, host });
  const scenario = load(melee(4, 1, GRID), { fights: 5_100 });
  const jobs = [scenario, scenario.with({ seed: 2 }), scenario.with({ set: ['combatants.orc.ac=10'] })];
  const together = await Promise.all([...jobs, scenario].map((job) => run(job, { runner: shared })));
  for (const [index, job] of jobs.entries()) {
    expect(together[index].tallies).toEqual((await run(job, { threads: 1 })).tallies);
  }
  expect([host.started, host.answered > 0]).toEqual([[2], true]);
  expect(together[3].tallies).toEqual(together[0].tallies);
  expect(together[1].tallies).not.toEqual(together[0].tallies);
});

test("by default there is a thread for each of the host's cores", async () => {
  const host = Object.assign(slowHost(), { cores: () => 4 });
  await run(load(melee(), { fights: 2000 }), { host });
  expect(host.started).toEqual([3]);
});

test('progress rises to the number of fights in all cells', async () => {
  const seen = [];
  await run(load(melee(1, 1, GRID), { fights: 10_001 }), { onProgress: (progress) => seen.push(progress) });
  expect(seen.length).toBeGreaterThan(2);
  expect(seen.map(({ done }) => done)).toEqual(seen.map(({ done }) => done).sort((a, b) => a - b));
  expect(seen.at(-1)).toEqual({ unit: 'fights', done: 160_016, total: 160_016 });
});

test.each([1, 2])('a signal stops a run on %i threads', async (threads) => {
  const stop = new AbortController();
  const onProgress = ({ done }) => done > 500_000 && stop.abort(new Error('enough'));
  await expect(run(load(melee(4, 6), { fights: 2e9 }), { threads, signal: stop.signal, onProgress })).rejects.toThrow(
    'enough',
  );
});

test('precision runs each sweep point until it is sharp, and little longer', async () => {
  const scenario = load(melee(4, 1, GRID), { precision: '0.5%' });
  const { cells } = (await run(scenario)).results;
  for (const { metrics } of cells) {
    const shares = Object.entries(metrics).filter(([name]) => !name.startsWith('rounds'));
    expect(Math.max(...shares.map(([, { low, high }]) => high - low))).toBeLessThanOrEqual(0.01);
  }
  // An even chance takes (1.96 × 0.5 / 0.005)² fights, and nothing takes more.
  const fights = cells.map((cell) => cell.fights);
  expect(Math.max(...fights)).toBeGreaterThan(36_000);
  expect(Math.max(...fights)).toBeLessThan(38_416 * 1.26);
  expect(fights[0]).toBeLessThan(10_000);
  expect(fights.slice(8)).toEqual(fights.slice(0, 8));
  expect(cells[0]).toEqual((await run(scenario.with({ fights: fights[0] }))).results.cells[0]);
});

test.each([0, 1.5, 257, Number.NaN])('%d threads are refused', (threads) => {
  expect(() => new Runner({ threads })).toThrow('a whole number from 1 to 256');
});
