import { describe, expect, test } from 'vitest';
import { expectShares, oneBlow, play, rested } from './table.js';

const [PASS, FAIL] = [20, 1];

describe('injury-scores', () => {
  const rules = 'injury-scores';

  test("the post's 13 leaves a first-level fighter bleeding and maimed, but standing", () => {
    expect(oneBlow({ rules }, {}, {}, [13, 3, PASS])).toMatchObject({
      'foes.maimed': 1,
      'foes.down': 0,
      'events.Maimed: right arm': 1,
    });
    expect(oneBlow({ rules, options: { order: 'bimd' } }, {}, {}, [13, PASS])).toMatchObject({
      'foes.injured': 1,
      'foes.down': 1,
    });
  });

  test('14 incapacitates, and 16 calls for the save against death', () => {
    expect(oneBlow({ rules }, {}, {}, [14, 1, PASS])).toMatchObject({ 'foes.down': 1 });
    expect(oneBlow({ rules }, {}, {}, [16, 1, FAIL])).toMatchObject({ 'foes.dead': 1 });
  });

  test('one who finishes off strikes the fallen, at +8 for all three conditions', () => {
    const setup = (finishes_off) => ({
      rules,
      max_rounds: 1,
      party: { killer: { attacks: 2, targeting: 'focus', finishes_off } },
      foes: { victim: { attacks: 0 }, friend: { attacks: 0 } },
    });
    expect(play(setup(true), [14, 1, 8, 1, FAIL]).metrics).toMatchObject({
      'foes.victim.dead': 1,
      'foes.friend.unhurt': 1,
    });
    expect(play(setup(false), [14, 1, 8, PASS, PASS]).metrics).toMatchObject({
      'foes.victim.dead': 0,
      'foes.friend.injured': 1,
    });
  });

  test('nobody can finish off someone who is sitting the encounter out', () => {
    const setup = {
      rules,
      max_rounds: 1,
      campaign: { encounters: 2, rest_days: 1 },
      party: { victim: { attacks: 0 }, friend: { attacks: 0 } },
      foes: { killer: { targeting: 'focus', finishes_off: true } },
    };
    const { metrics } = play(setup, [8, FAIL, 6, 8, PASS]);
    expect(metrics).toMatchObject({ 'party.friend.injured': 1, 'party.victim.injured': 1 });
  });

  test('armor is no help against an attack that ignores it', () => {
    expect(oneBlow({ rules }, {}, { ac: 17 }, [14])).toMatchObject({ 'foes.unhurt': 1 });
    expect(oneBlow({ rules }, { ignores_armor: true }, { ac: 17 }, [8, PASS])).toMatchObject({ 'foes.injured': 1 });
  });

  test('a lingering death is saved against at +2 with a medic, and not at all with a healer', () => {
    const dead = (victim, dice) =>
      oneBlow({ rules, options: { maiming_kills: true } }, {}, victim, [12, 1, PASS, ...dice])['foes.dead'];
    expect([
      dead({}, [10]),
      dead({ medic: true }, [10]),
      dead({ medic: true }, [9]),
      dead({ healer: true }, []),
    ]).toEqual([1, 0, 1, 0]);
  });

  test('failing to stop the bleeding costs 1d6 days, and an advance is a level', () => {
    const after = (days) =>
      rested({ rules, options: { advance_every: 1 } }, {}, {}, [8, FAIL, 4], days, ['status', 'injured', 'level']);
    expect([after(3), after(4)]).toEqual([
      ['down', true, 2],
      ['fighting', false, 2],
    ]);
  });
});

describe('injury-saves', () => {
  const rules = 'injury-saves';
  const mobbed = (fighter, foes, options = {}) => ({
    rules,
    options,
    max_rounds: 1,
    party: foes,
    foes: { fighter: { attacks: 0, ...fighter } },
  });
  const orcs = (count) => ({ orc: { count } });
  const rats = { rat: { count: 16, level: 0.5 } };

  // The save is d20 + modifier, and 5 or less is dead, 7 maimed and 11 bleeding.
  test.each([
    ['an orc', {}, orcs(1), 0],
    ['a kobold', {}, { kobold: { level: 0.5 } }, 1],
    ['an ogre', {}, { ogre: { level: 4 } }, -3],
    ['five orcs', {}, orcs(5), -2],
    ['an ogre and three orcs', {}, { ...orcs(3), ogre: { level: 4 } }, -5],
    ['ten orcs, at tenth level', { level: 10 }, orcs(10), 5],
    ['an orc, in mail and shield', { ac: 16 }, orcs(1), 6],
    ['sixteen rats, at tenth level', { level: 10 }, rats, 6],
    ['sixteen rats, at tenth level in magic plate', { level: 10, ac: 22 }, rats, 18],
  ])("the comment's fighter against %s", async (_, fighter, foes, modifier) => {
    const chance = (score) => Math.max(0, score - modifier) / 20;
    await expectShares(mobbed(fighter, foes, { max_attackers: 16 }), {
      'foes.dead': chance(5),
      'foes.dead_or_maimed': chance(7),
      'foes.unhurt': 1 - chance(11),
    });
  });

  test('only the first eight attackers count', async () => {
    // Eight orcs are a threat of 4.5, so a fifth-level fighter saves at +1. The ogre behind them adds nothing.
    await expectShares(mobbed({ level: 5 }, { ...orcs(8), ogre: { level: 4 } }), { 'foes.dead': 4 / 20 });
  });

  test('an attacker counts once, however many attacks it makes', async () => {
    // One ogre is a threat of 4, and the save is at -3. Mail brings that to +2.
    await expectShares(mobbed({ ac: 15 }, { ogre: { level: 4, attacks: 3 } }), { 'foes.dead': 3 / 20 });
    // Nor does it use up the places of others: with an orc, the threat is 4.5 and the save is at -4.
    const pair = { ogre: { level: 4, attacks: 3 }, orc: { attacks: 2 } };
    await expectShares(mobbed({}, pair, { max_attackers: 2 }), { 'foes.dead': 9 / 20 });
  });

  test('an area attack catches different foes, evenly', async () => {
    const idle = { attacks: 0 };
    const setup = (area) => ({
      rules,
      max_rounds: 1,
      party: { wizard: { area, targeting: 'focus' } },
      foes: { a: idle, b: idle, c: idle, d: idle },
    });
    await expectShares(setup(3), {
      'foes.a.dead': 1 / 4,
      'foes.b.dead': 1 / 6,
      'foes.c.dead': 1 / 6,
      'foes.d.dead': 1 / 6,
    });
    await expectShares(setup(9), { 'foes.dead': 1 / 4 });
  });

  test('poison has four grades and no bleeding, and petrification has two', async () => {
    await expectShares(mobbed({}, { snake: { effect: 'poisoning' } }), {
      'foes.dead': 5 / 20,
      'foes.maimed': 2 / 20,
      'foes.down': 4 / 20,
      'foes.injured': 4 / 20,
    });
    await expectShares(mobbed({}, { gorgon: { effect: 'petrifying' } }), {
      'foes.dead': 5 / 20,
      'foes.maimed': 2 / 20,
      'foes.down': 0,
      'foes.injured': 0,
    });
  });

  test('individual initiative is refused', () => {
    expect(() => play({ ...mobbed({}, orcs(1)), initiative: 'individual' }, [])).toThrow(/one at a time/);
  });
});
