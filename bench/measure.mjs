import { loadScenario, Runner, run } from '../dist/index.js';
import { writeScenario } from './scenes.mjs';

/** Many short trials, since on a shared machine only some of them have a core to themselves. */
const TRIALS = 40;
const TRIAL_MS = 10;
const WARM_UP_MS = 150;

export async function milliseconds(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Nanoseconds for each fight, once warm: the best of the trials. `fight(from, to)` runs those with these numbers. */
export async function nanosPerFight(fight) {
  let [next, fights, best] = [0, 10, Infinity];
  for (let trials = 0; trials < TRIALS; next += fights) {
    const took = await milliseconds(() => fight(next, next + fights));
    if (took < TRIAL_MS) fights *= 2;
    else [trials, best] = [trials + 1, Math.min(best, (took * 1e6) / fights)];
  }
  return best;
}

export const runOnOneThread = (scenario, fights) => run(scenario.with({ fights }), { threads: 1 });

/** For one fight of every variant, with all its tallies. Compiling is left out here, and timed with the commands. */
export async function timeScene(scene) {
  const scenario = loadScenario(writeScenario(scene));
  const [runner, group] = [new Runner({ threads: 1 }), [...scenario.cells.keys()]];
  const fight = (from, to) => runner.sample(scenario, [{ group, from, to }]);
  // A run compiles only what pays, so it is given a long enough one first.
  for (let to = 100; (await milliseconds(() => fight(0, to))) < WARM_UP_MS * group.length; ) to *= 3;
  return nanosPerFight(fight);
}

export function printTable(title, head, rows) {
  const lines = [head, head.map((_, column) => (column === 0 ? '---' : '---:')), ...rows];
  console.log(`\n### ${title}\n\n${lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')}`);
}
