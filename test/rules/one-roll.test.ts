import { describe, expect, test } from 'vitest';
import { expectShares, oneBlow, play, rested } from './table.js';

const rules = 'one-roll';
const always = { care: 'always' };
const blow = (attacker, victim, dice = [], options = {}) =>
  oneBlow(
    { rules, options: { ...always, ...options } },
    { hp: 1, aim: 'head', ...attacker },
    { hp: 0, ...victim },
    dice,
  );
const duel = (attacker, victim, more = {}) => ({
  rules,
  options: always,
  max_rounds: 1,
  party: { attacker: { hp: 1, aim: 'head', ...attacker } },
  foes: { victim: { hp: 0, attacks: 0, ...victim } },
  ...more,
});

describe("the essay's examples", () => {
  test.each([
    [1, 'Scuffed', undefined],
    [2, 'Scuffed', undefined],
    [3, 'Serious', 'Scuffed'],
    [4, 'Serious', 'Scuffed'],
    [5, 'Lethal', 'Serious'],
    [6, 'Lethal', 'Serious'],
    [7, 'Instant death', 'Lethal'],
    [9, 'Instant death', 'Instant death'],
  ])('%i below 0 HP is %s, or with a helmet %s', (damage, bare, helmeted) => {
    const results = (victim) =>
      Object.entries(blow({ damage }, victim)).filter(([name, value]) => name.startsWith('events.') && value > 0);
    const expected = (result) => (result ? [[`events.${result}: head`, 1]] : []);
    expect(results({})).toEqual(expected(bare));
    expect(results({ armor_head: true })).toEqual(expected(helmeted));
    expect(results({ armor_head: true, shield: true })).toEqual(expected(helmeted));
  });

  test('only 6 HP is safe from the first exchange', async () => {
    await expectShares(duel({}, { hp: 6 }), { 'events.Scuffed: head': 0, 'foes.unhurt': 1 });
    await expectShares(duel({}, { hp: 5 }), { 'events.Scuffed: head': 1 / 6 });
  });

  test('both may fall in the same round', () => {
    const { metrics } = play(
      duel({ damage: 9 }, { attacks: 1, damage: 9, aim: 'head' }, { initiative: 'simultaneous' }),
      [1],
    );
    expect(metrics).toMatchObject({ draw: 1, 'party.dead': 1, 'foes.dead': 1 });
  });

  test('a shield that is placed first covers any one of the unarmored parts', async () => {
    const placed = { options: { shield_placed_first: true } };
    const scuffs = (share) => ({ 'events.Scuffed: head': share, 'events.Serious: head': 1 - share });
    await expectShares(duel({ damage: 3 }, { shield: true }, placed), scuffs(1 / 4));
    await expectShares(
      duel({ damage: 3 }, { shield: true, armor_arms: true, armor_legs: true }, placed),
      scuffs(1 / 2),
    );
  });

  test('a shield covers one part a round', () => {
    const { metrics } = play(
      duel({ damage: 3, attacks: 2, aim: 'random' }, { shield: true }, { options: { hp_resets: true } }),
      [2, 4],
    );
    expect(metrics).toMatchObject({ 'events.Scuffed: torso': 1, 'events.Serious: leg': 1 });
  });
});

describe('its further ideas', () => {
  // Against 0 HP a d6 is lethal 2 times in 6, and a d4 never is.
  test.each([
    [{ weapon: 'piercing' }, { armor_kind: 'gambeson' }, true],
    [{ weapon: 'cutting' }, { armor_kind: 'gambeson' }, false],
    [{ weapon: 'cutting' }, { armor_kind: 'mail' }, true],
    [{ weapon: 'piercing' }, { armor_kind: 'mail' }, false],
    [{ weapon: 'piercing' }, { armor_kind: 'plate' }, true],
    [{ weapon: 'cutting' }, { armor_kind: 'plate' }, true],
    [{ weapon: 'blunt' }, { armor_kind: 'plate' }, false],
  ])('%o against %o is impaired: %s', async (attacker, victim, impaired) => {
    await expectShares(duel(attacker, victim), {
      'foes.maimed': impaired ? 0 : 2 / 6,
      'foes.injured': impaired ? 2 / 4 : 2 / 6,
    });
  });

  test('a shield impairs missiles, and covers as well', async () => {
    await expectShares(duel({ missile: true }, { shield: true }), { 'events.Scuffed: head': 2 / 4, 'foes.injured': 0 });
  });

  test('under custom initiative an arrow lands before the charge', () => {
    const charger = { attacks: 1, damage: 9, aim: 'head' };
    expect(play(duel({ missile: true, damage: 9 }, charger, { initiative: 'custom' }), []).metrics).toMatchObject({
      'party.wins': 1,
    });
  });

  test('the least protected parts share the blows', async () => {
    await expectShares(duel({ aim: 'least_protected', damage: 3 }, { armor_head: true, armor_legs: true }), {
      'events.Serious: torso': 1 / 2,
      'events.Serious: arm': 1 / 2,
    });
  });

  test('a grapple lasts as many rounds as its depth, and opens plate to the knife', () => {
    const knight = { armor_head: true, armor_kind: 'plate', attacks: 1, damage: 0 };
    const house = `also on round_end(self) { if self.armor_head { say "@{self.hampered}" } }`;
    const setup = duel({ maneuver: 'grapple' }, knight, {
      house,
      max_rounds: 4,
      options: { ...always, hp_resets: true },
    });
    const { notes, metrics } = play(setup, [2, 4, 1, 1]);
    expect(notes).toEqual(['grapple', 'grapple', 'none', 'grapple']);
    expect(metrics).toMatchObject({ 'events.Maneuver': 2, 'events.Serious: head': 1, 'events.Scuffed: head': 1 });
  });

  test('the tripped roll a d4, and the blinded miss half the time', async () => {
    const hampered = (maneuver) => duel({ maneuver, damage: 1, hp: 0 }, { attacks: 1, aim: 'torso' });
    await expectShares(hampered('trip'), { 'party.injured': 2 / 4, 'party.maimed': 0 });
    await expectShares(hampered('sand'), { 'party.injured': 1 / 6, 'party.maimed': 1 / 6 });
  });

  test('fixed damage rolls nothing, and a d6 is 3', () => {
    expect(blow({}, { hp: 0 }, [], { fixed_damage: true })).toMatchObject({ 'events.Serious: head': 1 });
    expect(blow({}, { hp: 1 }, [], { fixed_damage: true })).toMatchObject({ 'events.Scuffed: head': 1 });
  });
});

test('HP come back at once, an injury mends in a week, and a lethal wound keeps its victim in bed', () => {
  const after = (damage, days) =>
    rested({ rules, options: always }, { hp: 2 }, { hp: 1, aim: 'leg', damage }, [], days, ['hp', 'injured', 'status']);
  expect([after(5, 6), after(5, 7)]).toEqual([
    [2, true, 'fighting'],
    [2, false, 'fighting'],
  ]);
  expect([after(7, 6)[2], after(7, 7)[2]]).toEqual(['down', 'fighting']);
});

test.each(['listed', 'simultaneous'])('a grapple ends when the grappler falls, under %s initiative', (initiative) => {
  // The hold would last 9 rounds. If the squire fells the wrestler in the first, the knight kills the page in the second.
  const pageDies = (squire) => {
    const striker = { hp: 0, damage: 9, aim: 'head', targeting: 'focus' };
    const house = 'on turn(self) { if (round == 2) == self.armor_head { original(self) } }';
    const party = { wrestler: { ...striker, maneuver: 'grapple' }, page: { hp: 0, attacks: 0 } };
    const foes = { knight: { ...striker, armor_head: true }, squire: { ...striker, damage: squire } };
    const tosses = initiative === 'listed' ? [] : [1, 1];
    return play({ rules, house, initiative, max_rounds: 2, party, foes }, tosses).metrics['party.page.dead'];
  };
  expect([pageDies(9), pageDies(5), pageDies(0)]).toEqual([1, 1, 0]);
});

describe('an arm that was struck', () => {
  const next = (damage, care, rest_days) => {
    const house = `on turn(self) { if encounter == 1 { original(self) } }
also on round_start(self) { if encounter == 2 and self.shield { say "@{self.main_hand_injured} {self.shield_dropped}" } }`;
    // The shield takes 2 off the depth.
    const foes = { attacker: { hp: 1, aim: 'arm', damage: damage + 2 } };
    const party = { victim: { hp: 0, attacks: 0, shield: true } };
    const campaign = { encounters: 2, rest_days };
    return play({ rules, house, options: { care }, campaign, max_rounds: 1, party, foes }, []).notes[0];
  };

  test('hinders until it heals', () => {
    expect([0, 6, 7].map((days) => next(4, 'always', days))).toEqual(['yes no', 'yes no', 'no no']);
    expect([0, 7].map((days) => next(3, 'always', days))).toEqual(['no yes', 'no no']);
  });

  test('hinders for good once it is maimed', () => {
    expect([next(4, 'never', 0), next(4, 'never', 99), next(6, 'always', 99)]).toEqual(['yes no', 'yes no', 'yes no']);
    expect([next(3, 'never', 99), next(5, 'always', 99)]).toEqual(['no yes', 'no yes']);
  });
});
