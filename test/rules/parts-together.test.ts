/** Library parts over the rule sets, and over each other, where each was written without the other in mind. */
import { describe, expect, test } from 'vitest';
import { listRules, weigh } from '../../dist/index.js';
import { expectShares, play, sampled, scenarioOf } from './table.js';

const post = (more = {}) => ({ hp: 50, attacks: 0, ...more });

describe.each(listRules().map((ruleSet) => [ruleSet.name, ruleSet] as const))('%s', (rules, ruleSet) => {
  const stats = { hp: 3, defense: 10, bypass: 15, dr: 0 };
  const own = Object.fromEntries(Object.entries(stats).filter(([name]) => ruleSet.stats.has(name)));
  const beating = (house, ours, theirs) => ({
    rules,
    house,
    initiative: ruleSet.initiative,
    party: { a: { ...own, ...ours } },
    foes: { b: { count: 2, ...own, attacks: 0, ...theirs } },
  });

  test.skipIf(rules.startsWith('injury-'))('never hurts the immune', () => {
    const house = 'use damage-types';
    const setup = beating(house, { damage_type: 'fire' }, { takes: { fire: 0 } });
    return expectShares(setup, { 'foes.unhurt': 1, stalemate: 1 }, 20);
  });

  test('lets whoever finishes off the fallen go on to the next foe', () =>
    expectShares(beating('use finishing-off', { finishes_off: true, attack: 5 }, {}), { 'party.wins': 1 }, 200));
});

test('under shaken, finishing off takes an attack and no roll, and ends the bleeding', async () => {
  const house = `use finishing-off
also on setup(self) {
  if self.wild_card {
    drop(self)
    self.bleeding_out = true
  }
}
on side round_start(us) { }`;
  const foes = { fallen: { wild_card: true }, friend: { attacks: 0 } };
  const setup = { rules: 'shaken', house, max_rounds: 1, party: { ghoul: { finishes_off: true } }, foes };
  expect(play(setup, []).metrics).toMatchObject({ 'foes.fallen.dead_in_fight': 1, 'foes.friend.unhurt': 1 });
});

test('under shaken, a second strike at whoever the first took down is no finishing move', () => {
  const house = 'on turn(self) {\nlet foe = pick_target(self)\nrepeat 3 * self.attacks { strike(self, foe) }\n}';
  const setup = { rules: 'shaken', house, party: { hero: {} }, foes: { thug: { attacks: 0 } } };
  return expectShares(setup, { 'foes.dead_in_fight': 0, 'party.wins': 1 }, 200);
});

test('under less-lethal, an area catches those who run when the first is struck', () => {
  const party = { dragon: { hp: 9, area: 3, damage: 9, pulls_punches: false } };
  const house = 'use area-attacks\nuse damage-totals\nrule hits(attacker, target, natural) { return true }';
  const setup = {
    rules: 'less-lethal',
    house,
    max_rounds: 1,
    party,
    foes: { peasant: post({ count: 4, hp: 1, morale: 0 }) },
  };
  return sampled(scenarioOf(setup), 50).then(([metrics]) => expect(metrics['party.dragon.damage_dealt']).toBe(27));
});

describe('whoever finishes off the fallen ignores those out of reach:', () => {
  const party = { ghoul: { hp: 9, finishes_off: true, attack: 99, damage: 50 } };

  test('the back rank', () => {
    const house = 'on round_start(self) { if self.hp == 1 { drop(self) } }';
    const foes = { mage: post({ hp: 1, rank: 'back' }), guard: post({ hp: 1 }), wall: post() };
    const setup = { rules: 'hit-points', house, with: ['ranks', 'finishing-off'], max_rounds: 1, party, foes };
    return expectShares(setup, { 'foes.mage.dead': 0, 'foes.guard.dead': 0.95, 'foes.wall.unhurt': 1 });
  });

  test('the swallowed', () => {
    const house = `on round_start(self) {
  if self.hp != 1 { return }
  drop(self)
  self.swallowed_by = first(enemy in enemies(self))
}
rule strike(attacker, target) { if target.status == fighting { count "Struck" } }`;
    const foes = { lunch: post({ hp: 1 }), wall: post() };
    const setup = { rules: 'less-lethal', house, with: ['finishing-off'], max_rounds: 1, party, foes };
    return expectShares(setup, { 'events.Struck': 1 }, 20);
  });
});

test.each([
  [true, 0],
  [false, 0.05 * 0.55],
])('a 20 on a first-round death save brings an attack only to the unsurprised: %s', (surprised, share) => {
  const house = 'use surprise\non round_start(self) { if self.hp == 1 { drop(self) } }';
  const party = { fallen: { hp: 1, surprised }, friend: post() };
  const setup = { rules: 'death-saves', house, max_rounds: 1, party, foes: { rat: post({ hp: 2 }) } };
  return expectShares(
    { ...setup, party: { ...party, fallen: { ...party.fallen, damage: 9 } } },
    { 'foes.dead': share },
  );
});

describe('in a campaign', () => {
  const road = (rules, hero) => ({
    rules,
    campaign: { encounters: 4 },
    party: { hero: { hp: 9, ...hero } },
    foes: { rat: post({ hp: 6, ...(rules === 'hit-points' ? {} : { dies_at_zero: true, saves: { dex: -99 } }) }) },
  });

  test("damage totals cover all of the first side's encounters", async () => {
    const [metrics] = await sampled(scenarioOf({ ...road('hit-points', { damage: 3 }), with: ['damage-totals'] }), 20);
    expect(metrics).toMatchObject({ 'party.hero.damage_dealt': 24, 'foes.rat.damage_taken': 6 });
  });

  test("fifth edition's spells reach from the back rank, and damage for each round counts every round", async () => {
    const setup = road('./examples/fifth-edition.rules', { rank: 'back', powers: { Zap: { amount: 3 } } });
    const party = { ...setup.party, wall: post() };
    const [metrics] = await sampled(scenarioOf({ ...setup, party, with: ['ranks'] }), 20);
    expect(metrics).toMatchObject({ rounds: 2, 'party.hero.damage_dealt': 24, 'party.hero.dealt_per_round': 3 });
  });
});

test('fifth edition reports a fight that is over before its first round', async () => {
  const setup = { rules: './examples/fifth-edition.rules', party: { hero: post() }, foes: { rat: post({ count: 0 }) } };
  expect((await sampled(scenarioOf(setup), 5))[0]['party.hero.dealt_per_round']).toBe(0);
});

test('weigh takes no step from a bonus to hit that a named attack does not have', async () => {
  const party = { bear: { hp: 9, named_attacks: { bite: { damage: 1 }, claw: { damage: 1, to_hit: 2 } } } };
  const scenario = scenarioOf({ rules: 'hit-points', with: ['named-attacks'], party, foes: { post: post({ hp: 2 }) } });
  const { weights } = await weigh(scenario.with({ fights: 10 }), { metric: 'rounds' }, { threads: 1 });
  const bonuses = weights.map(({ path }) => path).filter((path) => path.endsWith('to_hit'));
  expect(bonuses).toEqual(['combatants.bear.named_attacks.claw.to_hit']);
});

describe('with', () => {
  const over = (rules, part, stats = {}) =>
    scenarioOf({ rules, with: [part], party: { a: stats }, foes: { b: stats } });

  test.each([
    ['critical-damage', 'slow-healing', 'on rest'],
    ['less-lethal', 'attrition', 'rule take_damage'],
    ['shaken', 'hp', 'rule vigor'],
    ['ablation', 'attrition', 'injured means'],
    ['death-saves', 'armor-gaps', 'rule strike'],
  ])('refuses to let %s lose a rule to %s', (rules, part, lost) => {
    expect(() => over(rules, part)).toThrow(
      `${part} cannot be added to ${rules}, since it would replace its "${lost}"`,
    );
  });

  test.each([
    ['one-roll', 'powers'],
    ['one-roll', 'armor-bonus'],
    ['one-roll', 'ganging-up'],
    ['injury-scores', 'damage-types'],
    ['injury-scores', 'damage-totals'],
  ])('says that %s never reads %s', (rules, part) => {
    expect(over(rules, part).notices).toEqual([`with: ${part} changes nothing, since no rule of ${rules} reads it.`]);
  });
});
