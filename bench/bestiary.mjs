// Rates a made-up bestiary with the command, and holds five of the ratings against separate, longer runs on other dice.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { loadScenario, run } from '../dist/index.js';
import { milliseconds, printTable } from './measure.mjs';
import { folder, writeFile, writeScenario } from './scenes.mjs';

const CLI = fileURLToPath(new URL('../dist/cli.js', import.meta.url));
const MONSTERS = 200;
const HIT_DICE = [1, 1, 1, 2, 2, 3, 3, 4, 5, 6, 8, 10];
const DAMAGE = ['1d4', '1d6', '1d8', '1d10', '2d6'];

function row(number) {
  const dice = HIT_DICE[number % HIT_DICE.length];
  const attacks = dice > 3 ? 1 + (Math.floor(number / 12) % 3) : 1;
  return [`monster ${number}`, `${dice}d8`, 11 + (number % 7), dice, DAMAGE[number % DAMAGE.length], attacks].join();
}

export async function bestiary() {
  const rows = ['name,hp,ac,attack,damage,attacks', ...Array.from({ length: MONSTERS }, (_, number) => row(number))];
  const fight = {
    rules: 'hit-points',
    bestiary: writeFile('csv', rows.join('\n')),
    combatants: { fighter: { hp: '4d8+4', ac: 16, attack: 4, damage: '1d8+2' } },
  };
  const path = writeScenario({ ...fight, sides: { party: { fighter: 4 } }, sweep: { 'sides.foes': 'each monster' } });
  const words = ['tune', path, '--each', '--vary', 'sides.foes=1..30', '--target', 'party.wins=50%', '--json'];
  let printed;
  const time = await milliseconds(() => {
    printed = execFileSync(process.execPath, [CLI, ...words], { cwd: folder, maxBuffer: 2 ** 30 });
  });

  const compared = [];
  for (const { sweep, setting, estimate } of JSON.parse(printed).points.filter((_, at) => at % 41 === 0)) {
    const name = sweep['sides.foes'];
    const sides = { party: { fighter: 4 }, foes: { [name]: 1 } };
    const alone = {
      ...fight,
      sides,
      seed: 'other',
      fights: 50_000,
      sweep: { [`sides.foes.${name}`]: `1..${setting + 3}` },
    };
    const { cells } = (await run(loadScenario(writeScenario(alone)))).results;
    const wins = cells.map(({ metrics }) => metrics['party.wins'].value);
    const nearest = wins.toSorted((a, b) => Math.abs(a - 0.5) - Math.abs(b - 0.5))[0];
    const shares = [estimate.low, estimate.high, nearest].map((share) => `${(100 * share).toFixed(1)}%`);
    compared.push([name, setting, `${shares[0]} to ${shares[1]}`, wins.indexOf(nearest) + 1, shares[2]]);
  }
  const title = `${MONSTERS} monsters rated in ${(time / 1000).toFixed(1)} s`;
  printTable(title, ['', 'rating', 'wins', 'in a separate run', 'wins'], compared);
}
