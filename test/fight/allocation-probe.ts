/** Prints the bytes that each fight allocates once the code is warm. Its arguments are a scenario, a count and a build. */
import { GCProfiler, getHeapStatistics } from 'node:v8';
import { diskFiles } from '../../src/node/disk.js';
import { Sampler } from '../../src/sampler/sampler.js';
import { loadScenario } from '../../src/scenario/load.js';

const [path, count, build] = process.argv.slice(-3);
const fights = Number(count);
const { cells, seed } = loadScenario(path, diskFiles(), {});
const sampler = new Sampler(cells.slice(0, 1), seed);
const family = sampler.familyOf(0);
family.switchTo('optimized');
if (build === 'lanes' && !family.switchTo('lanes').program) throw new Error('It does not run in lanes.');
for (let pass = 0; pass < 10; pass++) sampler.sample([0], 0, 30_000);

function bytesOf(action: () => unknown): number {
  const profiler = new GCProfiler();
  profiler.start();
  const before = getHeapStatistics().used_heap_size;
  action();
  const grown = getHeapStatistics().used_heap_size - before;
  const swept = profiler.stop().statistics.map(({ beforeGC, afterGC }) => {
    return beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize;
  });
  return swept.reduce((total, bytes) => total + bytes, grown);
}

const kept = [];
const control = bytesOf(() => {
  for (let fight = 0; fight < 1_000_000; fight++) kept[0] = { fight };
});
console.log(
  JSON.stringify({ perFight: bytesOf(() => sampler.sample([0], 0, fights)) / fights, perObject: control / 1e6 }),
);
