// Each of the sampler's builds by itself. A run chooses among them, so this reaches beneath the library.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { listRules, loadScenario } from '../dist/index.js';
import { nanosPerFight, printTable } from './measure.mjs';
import { folder, SIZES, scene, writeScenario } from './scenes.mjs';

async function loadSampler() {
  const outfile = join(folder, 'sampler.mjs');
  await build({ entryPoints: ['src/sampler/sampler.ts'], outfile, bundle: true, format: 'esm', platform: 'node' });
  return (await import(pathToFileURL(outfile).href)).Sampler;
}

export async function paths() {
  const Sampler = await loadSampler();
  async function time(scenario, tier) {
    const sampler = new Sampler(loadScenario(writeScenario(scenario)).cells, 'bench');
    const blueprint = sampler.families[0].switchTo(tier);
    if (tier === 'lanes' && !blueprint.program) return undefined;
    return nanosPerFight((from, to) => sampler.sample([0], from, to));
  }
  const row = async (name, scenario) => {
    const [quick, scalar, lanes] = [
      await time(scenario, 'quick'),
      await time(scenario, 'optimized'),
      await time(scenario, 'lanes'),
    ];
    return [
      name,
      ...[quick, scalar, lanes].map((nanos) => nanos?.toFixed(0) ?? ''),
      lanes ? (scalar / lanes).toFixed(2) : '',
    ];
  };
  const rows = [await row('hit-points, duel', scene('hit-points', SIZES.duel))];
  for (const { name } of listRules()) rows.push(await row(`${name}, 4 v 6`, scene(name, SIZES['4 v 6'])));
  rows.push(await row('hit-points, 16 v 16', scene('hit-points', [16, 16])));
  rows.push(await row('hit-points, 30 v 1, individual', scene('hit-points', [30, 1], { initiative: 'individual' })));
  printTable('Nanoseconds a fight under each build', ['fight', 'quick', 'optimized', 'lanes', 'gain of lanes'], rows);
}
