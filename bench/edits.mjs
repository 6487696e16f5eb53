// What a designer waits for: from a saved file to a new report of 2,000 fights, for rule sets of three sizes.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadScenario, Runner, run, writeReports } from '../dist/index.js';
import { milliseconds, printTable } from './measure.mjs';
import { folder, SIZES, scene } from './scenes.mjs';

const EDITS = 9;
const [scenarioPath, rulesPath, out] = ['edited.yaml', 'edited.rules', 'edited'].map((name) => join(folder, name));

/** Fifteen lines. Each spell calls the rules for an attack in two places. */
const spell = (number) => `stat knows_${number} = ${number % 3 === 0}
track cast_${number} = 0
rule spell_${number}(caster, target) {
  if not caster.knows_${number} or caster.cast_${number} >= ${1 + (number % 2)} {
    strike(caster, target)
    return
  }
  caster.cast_${number} += 1
  if 1d20 + caster.attack >= ${8 + (number % 7)} {
    target.hp -= ${1 + (number % 3)}d6
  } else {
    strike(caster, target)
  }
  if target.hp <= 0 { kill(target) }
}`;

function spellbook(spells) {
  const numbers = Array.from({ length: spells }, (_, place) => place + 1);
  const rows = numbers.map((number) => `    ${number}: spell_${number}(self, target)`);
  const turn = `on turn(self) {\n  let target = pick_target(self)\n  table 1d${spells} {\n${rows.join('\n')}\n  }\n}`;
  return `extends hit-points\n${numbers.map(spell).join('\n')}\n${turn}`;
}

const RULE_SETS = [
  ['hit-points', 'hit-points', 'extends hit-points'],
  ['less-lethal', 'less-lethal', 'extends less-lethal'],
  ['1,500 lines of spells', 'hit-points', spellbook(94)],
];

function save(base, text, { hp, luck }) {
  const scenario = { ...scene(base, SIZES['4 v 6']), rules: './edited.rules', fights: 2000 };
  scenario.combatants.fighter.hp = hp;
  writeFileSync(scenarioPath, JSON.stringify(scenario));
  writeFileSync(rulesPath, `rules "Edited"\n${text}\nalso on turn(self) { if 1d(${luck}) == 1 { flee(self) } }\n`);
}

async function median(work) {
  const times = [];
  for (let edit = 0; edit < EDITS + 3; edit++) times.push(await milliseconds(() => work(edit)));
  return times.slice(3).sort((a, b) => a - b)[EDITS >> 1];
}

/** Starts `run --watch`, and gives a way to wait until it has next written its report. */
function watching() {
  const child = spawn(process.execPath, ['dist/cli.js', 'run', scenarioPath, '--out', out, '--watch']);
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (text) => String(text).includes('Watching') && child.emit('waiting'));
  }
  return { report: () => once(child, 'waiting'), stop: () => child.kill() };
}

export async function edits() {
  const runner = new Runner();
  const report = async () => writeReports(await run(loadScenario(scenarioPath), { runner }), { out });
  const rows = [];
  for (const [name, base, text] of RULE_SETS) {
    const after = (change, reported = report) =>
      median((edit) => {
        save(base, text, { hp: 12, luck: 100, ...change(edit) });
        return reported();
      });
    const times = [await after((edit) => ({ hp: 12 + edit })), await after((edit) => ({ luck: 101 + edit }))];
    const watch = watching();
    await watch.report();
    times.push(await after((edit) => ({ hp: 30 + edit }), watch.report));
    watch.stop();
    times.push(await median(() => execFileSync(process.execPath, ['dist/cli.js', 'run', scenarioPath, '--out', out])));
    rows.push([name, ...times.map((time) => time.toFixed(0))]);
  }
  await runner.close();
  printTable(
    'Milliseconds to a new report',
    ['rules', 'a stat changes', 'a rule changes', 'a stat, under --watch', 'the command, cold'],
    rows,
  );
}

/** Needs `node --expose-gc`. */
export async function memory() {
  const runner = new Runner({ threads: 1 });
  const rows = [];
  for (let edit = 1; edit <= 3000; edit++) {
    save('hit-points', 'extends hit-points', { hp: 1 + edit, luck: 100 + (edit >> 1) });
    await run(loadScenario(scenarioPath, { fights: 100 }), { runner });
    if (edit % 1000 > 0 && edit !== 200) continue;
    globalThis.gc();
    const { heapUsed, rss } = process.memoryUsage();
    rows.push([edit, ...[heapUsed, rss].map((bytes) => (bytes / 2 ** 20).toFixed(0))]);
  }
  printTable('Megabytes after so many edits, half of them to a rule', ['edits', 'heap', 'process'], rows);
}
