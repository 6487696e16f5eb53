import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { listRules, loadScenario, replay, run } from '../../dist/index.js';
import { INITIATIVES } from '../../src/language/rule-set.js';
import { tellFight } from '../../src/sampler/tell.js';
import { addTallies } from '../../src/tally/tally.js';
import { sampled, scenarioOf } from './table.js';

describe('the cases agree with their expected figures', () => {
  const FIGHTS = 8000;
  test.each(readdirSync('test/cases').filter((name) => name.endsWith('.yaml')))('%s', async (name) => {
    const expected = JSON.parse(readFileSync(`test/cases/${name.replace('.yaml', '.expected.json')}`, 'utf8'));
    const scenario = loadScenario(`test/cases/${name}`);
    expect(scenario.variants).toEqual(Object.keys(expected));
    for (const [index, found] of (await sampled(scenario, FIGHTS)).entries()) {
      const variant = scenario.variants[index];
      const { fights, metrics } = expected[variant];
      for (const [metric, [value, spread]] of Object.entries<number[]>(metrics)) {
        const room = 5 * (spread * Math.sqrt(1 / FIGHTS + 1 / fights) + 1 / FIGHTS);
        expect(Math.abs(found[metric] - value), `${variant}: ${metric}`).toBeLessThanOrEqual(room);
      }
    }
  });
});

// Two unlike combatants, who between them turn on most of what is off by default. Each set takes the stats that it has.
const VETERAN = {
  ...{ hp: '1d6+1', ac: 13, attack: 2, level: 2, morale: 8, medic: true, gives_aid: true, conviction: 'last_stand' },
  ...{ defense: 12, bypass: 17, dr: 2, shield: true, armor_kind: 'mail', area: 2, wild_card: true, healer: true },
};
const CUTTHROAT = {
  ...{ hp: '1d6', attacks: 2, morale: 7, targeting: 'weakest', finishes_off: true, pulls_punches: false, poison: 1 },
  ...{ defense: 11, bypass: 15, dr: 1, flees_when_critical: true, maneuver: 'trip', effect: 'poisoning', graze: 1 },
};

// Its fights are so short that any edge in who goes first shows at once.
const GLASS_CANNON = { hp: 2, attack: 4, damage: '2d6', defense: 10, bypass: 15, dr: 0, slight_levels: 0 };

const COUNTS = [
  ...['advance_every', 'area', 'max_attackers', 'slight_levels', 'poison', 'heals', 'bennies'],
  ...['fighting_die', 'vigor_die', 'spirit_die', 'healing_die'],
];

describe.each(listRules().map((ruleSet) => [ruleSet.name, ruleSet] as const))('%s', (rules, ruleSet) => {
  const known = (stats) => Object.fromEntries(Object.entries(stats).filter(([name]) => ruleSet.stats.has(name)));

  test('says what it is, and describes every stat and option', () => {
    const { about, credit, injuredMeans, maimedMeans, stats, options } = ruleSet;
    expect([about, credit, injuredMeans, maimedMeans].every(Boolean)).toBe(true);
    expect([...stats.values(), ...options.values()].filter(({ description }) => !description)).toEqual([]);
  });

  test('fights 0 to 999, replayed one by one, add up to the tally of running them together', async () => {
    const sides = {
      party: { veteran: { count: 2, ...known(VETERAN) } },
      foes: { cutthroat: { count: 2, ...known(CUTTHROAT) } },
    };
    const scenario = scenarioOf({
      rules,
      ...sides,
      initiative: ruleSet.initiative,
      options: { morale_checks: true },
      fights: 1000,
    });
    const { cells, seed } = scenario;
    const tallies = Array.from({ length: 1000 }, (_, fight) => tellFight(cells[0], seed, { fight }).tally);
    expect([tallies.reduce(addTallies)]).toEqual((await run(scenario, { threads: 1 })).tallies);
  });

  test.each([
    ['3/2', [1, 2, 1, 2, 1, 2]],
    ['1/2', [0, 1, 0, 1, 0, 1]],
    ['1/3', [0, 0, 1, 0, 0, 1]],
    ['5/2', [2, 3, 2, 3, 2, 3]],
    [2, [2, 2, 2, 2, 2, 2]],
  ])('%s attacks a turn come as %j', (attacks, expected) => {
    const house = `track swings = 0
rule strike(attacker, target) { attacker.swings += 1 }
also on round_end(self) {
  if self.attacks > 0 { say "@{self.swings}" }
  self.swings = 0
}`;
    const [party, foes] = [attacks, 0].map((rate) => ({ ...known(GLASS_CANNON), attacks: rate }));
    const options = ruleSet.options.has('player_characters') ? { player_characters: false } : {};
    const setup = { rules, house, options, max_rounds: 6, party: { fighter: party }, foes: { post: foes } };
    const notes = replay(scenarioOf(setup)).lines.filter(({ text }) => text.startsWith('@'));
    expect(notes.map(({ text }) => Number(text.slice(1)))).toEqual(expected);
  });

  test('a count refuses a fraction', () => {
    const twin = known(GLASS_CANNON);
    const load = (stats, options) => () =>
      scenarioOf({ rules, options, party: { a: { ...twin, ...stats } }, foes: { b: twin } });
    for (const name of COUNTS) {
      if (ruleSet.stats.has(name)) expect(load({ [name]: 2.5 }, {}), name).toThrow(/whole/);
      if (ruleSet.options.has(name)) expect(load({}, { [name]: 2.5 }), name).toThrow(/whole/);
    }
    expect(load({ level: 0.5 }, {})).not.toThrow();
  });

  test('a mirror match is even under every initiative but listed', async () => {
    const FIGHTS = 4000;
    const pair = { twin: { count: 2, ...known(GLASS_CANNON) } };
    const fair = INITIATIVES.filter(
      (initiative) =>
        initiative !== 'listed' &&
        (initiative !== 'chosen' || ruleSet.typed.nextActor) &&
        !ruleSet.refusals.has(initiative),
    );
    const variants = Object.fromEntries(fair.map((initiative) => [initiative, { initiative }]));
    // Cairn's player characters have rules of their own.
    const options = ruleSet.options.has('player_characters') ? { player_characters: false } : {};
    const cells = await sampled(scenarioOf({ rules, options, party: pair, foes: pair, variants }), FIGHTS);
    for (const [index, { 'party.wins': ours, 'foes.wins': theirs }] of cells.entries()) {
      expect(ours + theirs, fair[index]).toBeGreaterThan(0.2);
      expect(Math.abs(ours - theirs), fair[index]).toBeLessThan(4 * Math.sqrt((ours + theirs) / FIGHTS));
    }
  });
});
