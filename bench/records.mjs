// What records cost: one fight written with them, and its twin written with a stat for each field of each weapon.
import { loadScenario, Runner } from '../dist/index.js';
import { milliseconds, printTable, runOnOneThread } from './measure.mjs';
import { writeFile, writeScenario } from './scenes.mjs';

const COMMON = `initiative listed
stat hp = 10
stat ac = 12
rule strike(self, to_hit, damage) {
  let target = pick_target(self)
  if target == nobody or 1d20 + to_hit < target.ac { return }
  target.hp -= roll(damage)
  if target.hp <= 0 { kill(target) }
}`;

const RECORDS = `${COMMON}
record weapon {
  stat to_hit = 0
  dice damage = 1d6
  stat shots = 99
}
stat weapons: list of weapon`;

const LONG_HAND = `${COMMON}
choices hand: one | two | three
stat to_hit[hand] = 0
dice damage[hand] = 1d6
stat shots[hand] = 0`;

const use = (hand) => `{
    self.shots_${hand} -= 1
    strike(self, self.to_hit_${hand}, self.damage_${hand})
  }`;

const HANDS = ['one', 'two', 'three'];

/** Each is a turn with records, and the same turn without. */
const TURNS = {
  'every weapon': [
    `for weapon in self.weapons where weapon.shots > 0 {
    weapon.shots -= 1
    strike(self, weapon.to_hit, weapon.damage)
  }`,
    HANDS.map((hand) => `if self.shots_${hand} > 0 ${use(hand)}`).join('\n'),
  ],
  'the first that is loaded': [
    `let weapon = first(w in self.weapons where w.shots > 0)
  weapon.shots -= 1
  strike(self, weapon.to_hit, weapon.damage)`,
    HANDS.map((hand) => `if self.shots_${hand} > 0 ${use(hand)}`).join(' else '),
  ],
  'the best that is loaded': [
    `let weapon = best(w in self.weapons where w.shots > 0 by highest(w.damage))
  weapon.shots -= 1
  strike(self, weapon.to_hit, weapon.damage)`,
    `let held = best(h in hand where self.shots[h] > 0 by highest(self.damage[h]))
  self.shots[held] -= 1
  strike(self, self.to_hit[held], self.damage[held])`,
  ],
};

const CAST = {
  corsair: {
    pistol: { to_hit: 1, damage: '2d6', shots: 2 },
    cutlass: { to_hit: 3, damage: '1d8', shots: 999 },
  },
  marine: {
    musket: { to_hit: 1, damage: '2d8', shots: 1 },
    knife: { to_hit: 2, damage: '1d6', shots: 2 },
    butt: { to_hit: 0, damage: '1d4', shots: 999 },
  },
};

const inColumns = (weapons) =>
  Object.fromEntries(
    Object.values(weapons).flatMap((weapon, place) =>
      Object.entries(weapon).map(([field, value]) => [`${field}_${HANDS[place]}`, value]),
    ),
  );

const sceneOf = (declarations, turn, count, statsOf) => ({
  rules: writeFile('rules', `${declarations}\non turn(self) {\n${turn}\n}`),
  combatants: Object.fromEntries(
    Object.entries(CAST).map(([name, weapons]) => [name, { hp: 20, ...statsOf(weapons) }]),
  ),
  sides: { pirates: { corsair: count }, navy: { marine: count } },
});

async function roundsOf(scene) {
  const { results } = await runOnOneThread(loadScenario(writeScenario(scene)), 1000);
  return results.cells[0].metrics.rounds.value;
}

const [WARM_UP, TRIAL, TRIALS] = [1_000_000, 2_500, 400];

/** Nanoseconds for a fight of each: the best of many short trials that take turns, once both are optimized. */
async function timeTwins(scenes) {
  const runners = scenes.map(() => new Runner({ threads: 1 }));
  const scenarios = scenes.map((scene) => loadScenario(writeScenario(scene)));
  const best = scenes.map(() => Infinity);
  for (let trial = 0; trial <= TRIALS; trial++) {
    for (const [place, scenario] of scenarios.entries()) {
      const to = trial === 0 ? WARM_UP : TRIAL;
      const took = await milliseconds(() => runners[place].sample(scenario, [{ group: [0], from: 0, to }]));
      best[place] = Math.min(best[place], (took * 1e6) / to);
    }
  }
  return best;
}

export async function records() {
  const rows = [];
  for (const [name, [short, long]] of Object.entries(TURNS)) {
    for (const count of [1, 4]) {
      const twins = [
        sceneOf(RECORDS, short, count, (weapons) => ({ weapons })),
        sceneOf(LONG_HAND, long, count, inColumns),
      ];
      if ((await roundsOf(twins[0])) !== (await roundsOf(twins[1]))) throw new Error(`The twins differ: ${name}.`);
      const [withThem, without] = await timeTwins(twins);
      rows.push([
        `${name}, ${count} v ${count}`,
        withThem.toFixed(0),
        without.toFixed(0),
        (withThem / without).toFixed(2),
      ]);
    }
  }
  printTable(
    'Nanoseconds a fight, with records and without',
    ['each turn uses', 'records', 'long hand', 'ratio'],
    rows,
  );
}
