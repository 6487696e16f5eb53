// The time of one turn, under each rule set, initiative and targeting mode.
import { listRules, loadScenario } from '../dist/index.js';
import { printTable, runOnOneThread, timeScene } from './measure.mjs';
import { SIZES, scene, writeFile, writeScenario } from './scenes.mjs';

/** Counts turns with a house rule that changes no die. */
async function turnsPerFight(scenario) {
  const hooks = ['turn', 'turn_while_down'].map((moment) => `also on ${moment}(self) { count "Turn" }`);
  const rules = writeFile('rules', [`extends ${scenario.rules}`, ...hooks].join('\n'));
  const { results } = await runOnOneThread(loadScenario(writeScenario({ ...scenario, rules })), 1000);
  return results.cells[0].metrics['events.Turn'].value;
}

const nanosPerTurn = async (scenario) => (await timeScene(scenario)) / (await turnsPerFight(scenario));

const against = (nanos, base) => `${nanos.toFixed(1)} (${(nanos / base).toFixed(1)}×)`;

export async function ruleSets() {
  const names = ['hit-points', ...listRules().map(({ name }) => name)];
  const times = new Map();
  for (const name of new Set(names)) {
    times.set(name, []);
    for (const size of Object.values(SIZES)) times.get(name).push(await nanosPerTurn(scene(name, size)));
  }
  const base = times.get('hit-points');
  const rows = [...times].map(([name, row]) => [name, ...row.map((nanos, size) => against(nanos, base[size]))]);
  printTable('Nanoseconds a turn, and against hit-points', ['rule set', ...Object.keys(SIZES)], rows);
}

const MODES = {
  'sides, random': {},
  ...Object.fromEntries(
    ['sides_each_round', 'listed', 'individual', 'simultaneous', 'custom'].map((initiative) => [
      initiative,
      { initiative },
    ]),
  ),
  ...Object.fromEntries(['focus', 'weakest', 'spread'].map((targeting) => [targeting, { both: { targeting } }])),
};

export async function modes() {
  const sizes = { '4 v 6': [4, 6], '30 v 1': [30, 1], '20 v 20': [20, 20], '200 v 200': [200, 200] };
  const rows = [];
  let base;
  for (const [name, mode] of Object.entries(MODES)) {
    const row = [];
    for (const size of Object.values(sizes)) row.push(await nanosPerTurn(scene('hit-points', size, mode)));
    base ??= row[0];
    rows.push([name, ...row.map((nanos) => against(nanos, base))]);
  }
  printTable('Nanoseconds a turn in hit-points, and against the first', ['mode', ...Object.keys(sizes)], rows);
}

export async function together() {
  const names = ['hit-points', 'less-lethal', 'injury-scores', 'one-roll', 'wound-levels', 'ablation'];
  const scenes = names.map((name) => scene(name, SIZES['4 v 6']));
  let apart = 0;
  for (const one of scenes) apart += await timeScene(one);
  const variants = Object.fromEntries(scenes.map(({ rules, combatants }) => [rules, { rules, combatants }]));
  const joined = await timeScene({ ...scenes[0], variants });
  const row = ['4 v 6', apart.toFixed(0), joined.toFixed(0), (joined / apart).toFixed(2)];
  printTable('Nanoseconds for a fight under each of six rule sets', ['', 'apart', 'in one scenario', 'ratio'], [row]);
}
