import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { loadScenario } from '../../dist/index.js';
import { folder } from '../cli/folder.js';
import { expectShares, play, sampled, scenarioOf } from './table.js';

const dataOf = (name) => parse(readFileSync(`examples/${name}.yaml`, 'utf8'));

test.each(['fifth-edition', 'token-bag', 'dice-pool'])('%s runs with no notice and no stalemate', async (name) => {
  const scenario = loadScenario(`examples/${name}.yaml`);
  expect(scenario.notices).toEqual([]);
  for (const metrics of await sampled(scenario, 200)) expect(metrics.stalemate).toBe(0);
});

test('the many stats of one index are listed in one row', () => {
  const { stdout } = folder().shell(`woundlab rules "${resolve('examples/fifth-edition.rules')}"`);
  expect(stdout.match(/^(slots|saves)_\S+/gm)).toEqual(['slots_…', 'saves_…']);
});

describe('fifth edition', () => {
  const { catalog, combatants } = dataOf('fifth-edition');
  const { Bruna, Vex, Odo, Mira, Owlbear } = combatants;
  const round = (party, foes, more = {}) => ({
    rules: './examples/fifth-edition.rules',
    catalog,
    max_rounds: 1,
    party,
    foes,
    ...more,
  });
  const post = (more = {}) => ({ hp: 500, ac: 13, attacks: 0, ...more });

  test("a fighter's first turn deals what the dice say it should", async () => {
    // Four swings. 6 to 18 hit and 19 or 20 are critical, and a d6 that rerolls 1 and 2 once averages 25/6.
    const swing = (13 / 20) * (25 / 3 + 4) + (2 / 20) * (50 / 3 + 4);
    const [metrics] = await sampled(scenarioOf(round({ Bruna }, { post: post() })), 20_000);
    // A turn's damage has a standard deviation under 14.
    expect(Math.abs(metrics['party.Bruna.damage_dealt'] - 4 * swing)).toBeLessThan((4 * 14) / Math.sqrt(20_000));
  });

  test('Shield is cast only where it turns a hit, and then covers the next attack', () =>
    // At +7 against 15, the 5 rolls from 8 to 12 call for it, and the 8 above them hit all the same.
    expectShares(round({ Owlbear }, { Mira: { ...Mira, hp: 500, attacks: 0, powers: ['Shield'] } }), {
      'events.Used: Shield': 1 - (15 / 20) ** 2,
    }));

  test('Uncanny Dodge halves the first hit alone', () => {
    const setup = round({ Owlbear }, { Vex: { ...Vex, attacks: 0 } });
    expect(play(setup, [9, 10, 9, 1, 1]).metrics['foes.Vex.damage_taken']).toBe(7 + 7);
  });

  test('a Fireball is rolled once, and halved by a save and again by resistance', () => {
    const setup = round({ Mira }, { imp: post({ count: 2, takes: { fire: '1/2' } }) });
    const dice = [...Array(7).fill(4), 3, 1, 15, 14];
    expect(play(setup, dice).metrics['party.Mira.damage_dealt']).toBe(7 + 15);
  });

  test('a rider has its own type, and its dice are doubled too', () => {
    const dragon = { ...combatants['Young green dragon'], powers: [] };
    const setup = round({ dragon }, { dwarf: post({ takes: { poison: '1/2' } }) });
    const dice = [20, 1, 1, 1, 1, 6, 6, 6, 5, 1, 1];
    expect(play(setup, dice).metrics['foes.dwarf.damage_taken']).toBe(8 + 11);
  });

  test('a spell takes a higher slot when it must, and then only a cantrip can follow', () => {
    const foes = { Odo: { ...Odo, slots: [0, 2] }, friend: post({ hp: 9 }) };
    const house =
      'also on setup(self) { if self.hp == 9 { suffer_damage(self, 9, false) } }\nalso on round_end(self) { say "@{self.hp}" }';
    const setup = round({ post: post() }, foes, { rules: '"./examples/fifth-edition.rules"', house });
    const { metrics, notes } = play(setup, [1, 2, 8, 8, 14]);
    expect([notes, metrics['events.Used: Bless']]).toEqual([['484', '38', '7'], 0]);
  });

  test('a breath comes back on a 5 or 6', async () => {
    const dragon = post({ powers: { Breath: { amount: 1 } } });
    const [metrics] = await sampled(scenarioOf(round({ dragon }, { post: post() }, { max_rounds: 4 })), 5000);
    expect(metrics['events.Used: Breath']).toBeCloseTo(1 + 3 / 3, 1);
  });

  test('slots come back after a day of rest, and not before', async () => {
    const fireballs = async (rest_days) => {
      const setup = round({ Mira }, { post: post() }, { campaign: { encounters: 3, rest_days } });
      return (await sampled(scenarioOf(setup), 10))[0]['events.Used: Fireball'];
    };
    expect([await fireballs(0), await fireballs(1)]).toEqual([2 / 3, 3 / 3]);
  });
});

describe('a bag of tokens', () => {
  const bag = (a, b, more) => ({
    rules: './examples/token-bag.rules',
    initiative: 'chosen',
    party: { a: { hp: 1, ...a } },
    foes: { b: { hp: 1, ...b } },
    ...more,
  });

  test('when one hit settles it, the odds are those of the tokens', () =>
    expectShares(bag({ tokens: 3 }, { tokens: 1 }), { 'party.wins': 3 / 4 }));

  test('a token comes out before the one that ends the round half of the time', () =>
    expectShares(bag({ tokens: 1 }, { tokens: 4, attacks: 0 }, { max_rounds: 1 }), { 'party.wins': 0.55 / 2 }));
});

describe('a dice pool', () => {
  const blow = (attacker, victim = {}, care = 'allies') => ({
    rules: './examples/dice-pool.rules',
    options: { ...dataOf('dice-pool').options, care },
    max_rounds: 1,
    party: { attacker },
    foes: { victim: { strength: 1, skill: 0, damage: 0, ...victim } },
  });

  const HITS = 1 - (5 / 6) ** 3;

  test('three dice hit unless none is a six', () =>
    expectShares(blow({ strength: 2, skill: 1 }), { 'party.wins': HITS }));

  test('a pushed die misses on a 1, or on 2 to 5 and then anything but a six', () => {
    const miss = 1 / 6 + (4 / 6) * (5 / 6);
    // With two 1s for Strength it does not push, and so gives up the skill die's second chance.
    const forgone = (1 / 36) * (4 / 6) * (1 / 6);
    const house =
      'rule critical_injury(victim) { count "Broken" }\non turn(self) { if self.pushes { original(self) } }';
    const setup = { ...blow({ strength: 2, skill: 1, pushes: true }), rules: '"./examples/dice-pool.rules"', house };
    return expectShares(setup, { 'events.Broken': 1 - miss ** 3 - forgone }, 20_000);
  });

  test('each 1 on a Strength die costs Strength, and one on a skill die does not', () => {
    const pushed = (dice) => play(blow({ strength: 2, skill: 1, pushes: true }), dice).metrics['party.down'];
    expect([pushed([1, 3, 1, 1]), pushed([1, 3, 1, 2, 2])]).toEqual([1, 0]);
  });

  test('of the 36 criticals, 9 maim, 4 kill the untended and 2 kill anyone', async () => {
    const attacker = { strength: 2, skill: 1 };
    await expectShares(blow(attacker, {}, 'always'), { 'foes.maimed': HITS * (9 / 36), 'foes.dead': HITS * (2 / 36) });
    await expectShares(blow(attacker, {}, 'never'), { 'foes.dead': HITS * (6 / 36) });
  });
});
