/** What the fallen may still do: attack in the round that fells them, and nothing else. */
import { describe, expect, test } from 'vitest';
import { expectShares, play } from './table.js';

const HIT = 15;
const MISS = 2;
/** The party wins the toss, so its blow lands before the victim's turn of the same round. */
const together = (rules, attacker, foes, dice, more = {}) =>
  play(
    {
      rules,
      initiative: 'simultaneous',
      max_rounds: 1,
      options: { care: 'never' },
      party: { attacker: { targeting: 'focus', ...attacker } },
      foes,
      ...more,
    },
    [1, ...dice],
  );

test('a fallen healer swings, and does not heal itself', () => {
  const priest = { hp: 10, damage: 3, healer: true };
  const { metrics } = together('death-saves', { hp: 3, damage: 10, dies_at_zero: true }, { priest }, [HIT, HIT, 1, 2]);
  expect(metrics).toMatchObject({ 'events.Healed from 0 HP': 0, 'party.dead': 1, 'foes.dead': 1 });
});

test('a fallen wild card does not stop its own bleeding', () => {
  // It fails the Vigor roll, hurts a leg, recovers from Shaken on 10 - 3, misses, and bleeds to death.
  const hero = { wild_card: true, bennies: 0, healer: true };
  const dice = [5, 2, 2, 5, 5, 6, 4, 1, 2, 2, 2, 2];
  const more = { house: 'on side round_start(us) { }', options: {} };
  const { metrics } = together('shaken', { damage: 21 }, { hero }, dice, more);
  expect(metrics).toMatchObject({ 'events.Bleeding stopped': 0, 'foes.dead': 1 });
});

describe('less-lethal', () => {
  const rules = 'less-lethal';
  // 16 damage is 4 Wounds, and three failures leave it Dying.
  const brute = { hp: 0, damage: 16 };
  const DYING = [HIT, 1, 1, 1, 8];
  const DIES = [1, 1];

  test('the Dying do not give themselves aid', () => {
    const victim = { hp: 0, healer: true, gives_aid: true };
    expect(together(rules, brute, { victim }, [...DYING, MISS, ...DIES]).metrics['foes.dead']).toBe(1);
  });

  test('the fallen do not bandage themselves', () => {
    const house = `also on setup(self) { if self.medic { self.bleed = open } }
also on resolve(self) { if self.medic { say "@{self.bleed}" } }`;
    expect(together(rules, brute, { victim: { hp: 0, medic: true } }, [...DYING, ...DIES], { house }).notes).toEqual([
      'open',
    ]);
  });

  test.each(['capture', 'swallow'])('the fallen strike an ordinary blow in place of a %s', (trick) => {
    const victim = { hp: 0, damage: 1, trick };
    const { metrics } = together(rules, brute, { victim }, [...DYING, HIT, 8, ...DIES]);
    expect(metrics).toMatchObject({ 'events.Taken captive': 0, 'events.Swallowed': 0, 'events.Shrugged off': 1 });
  });

  // Everyone is left Dying with 4 Wounds, so only the worse of two d8, over 4 one time in four, can save them.
  const poisoned = (victims) => ({
    rules,
    house: `also on setup(self) { self.venom = self.poison }
rule roll_for_harm(victim, die) { return 3 }`,
    max_rounds: 1,
    party: { snake: { hp: 1, attacks: 0 } },
    foes: victims,
  });
  const victim = { hp: 1, attacks: 0, poison: 4 };

  test.each([{ healer: true }, { medic: true }, {}, { healer: true, count: 2 }])(
    'those who are Dying of poison tend nobody: %o',
    (more) => expectShares(poisoned({ victim: { ...victim, ...more } }), { 'foes.dead': 3 / 4 }),
  );

  test('a healer who is well saves them', () =>
    expectShares(poisoned({ victim, friend: { hp: 1, attacks: 0, healer: true } }), { 'foes.dead': 0 }));
});
