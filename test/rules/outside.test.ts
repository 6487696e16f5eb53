import { describe, expect, test } from 'vitest';
import { run } from '../../dist/index.js';
import { expectShares, oneBlow, play, rested, scenarioOf } from './table.js';

describe('death-saves', () => {
  const rules = 'death-saves';
  const HIT = 15;
  const ogre = { hp: 99, damage: 10, targeting: 'focus' };
  const fallen = (dice, { attacker = {}, friend = {}, ...more } = {}) =>
    play(
      {
        rules,
        max_rounds: 1,
        options: { care: 'never' },
        party: { ogre: { ...ogre, ...attacker } },
        foes: { victim: { hp: 10, attacks: 0 }, friend: { hp: 99, attacks: 0, ...friend } },
        ...more,
      },
      [HIT, ...dice],
    ).metrics;

  test('an unaided character survives 59.5125% of the time', async () => {
    const house = 'also on setup(self) { if self.hp == 0 { drop(self) } }';
    const scenario = scenarioOf({ rules, house, party: { ogre }, foes: { victim: { hp: 0 } } });
    const { results } = await run(scenario.with({ exact: true }));
    expect(1 - results.cells[0].metrics['foes.dead'].value).toBeCloseTo(0.595125, 12);
  });

  test('a 1 is two failures, three successes are stable, and a 20 gets up', () => {
    expect(fallen([1, 9])['foes.victim.dead']).toBe(1);
    expect(fallen([10, 9, 9, 10, 19])).toMatchObject({ 'foes.victim.dead': 0, 'foes.victim.down': 1 });
    expect(fallen([20])).toMatchObject({ 'foes.victim.down': 0, 'foes.victim.injured': 1 });
  });

  test('a critical hit doubles the dice and not the bonus, and massive damage kills outright', () => {
    const blow = (dice) => oneBlow({ rules }, { hp: 1, damage: '1d8+4' }, { hp: 10 }, dice)['events.Massive damage'];
    expect([blow([20, 8, 8]), blow([20, 8, 7, 20])]).toEqual([1, 0]);
  });

  test('a hit on the fallen is two failures from close by, and one from afar', () => {
    const finisher = { attacks: 2, finishes_off: true, damage: '1d12' };
    expect(fallen([10, 1, HIT, 1, 1, 9], { attacker: finisher })['foes.victim.dead_in_fight']).toBe(1);
    expect(fallen([10, HIT, 1, 9, 20], { attacker: { ...finisher, missile: true } })['foes.victim.dead']).toBe(0);
  });

  test('a healer gets an ally up while it has heals', () => {
    expect(fallen([9, 1], { friend: { healer: true } })).toMatchObject({
      'events.Healed from 0 HP': 1,
      'foes.down': 0,
    });
    expect(fallen([9, 1], { friend: { healer: true, heals: 0 } })['foes.victim.dead']).toBe(1);
  });

  test('after the fight a medic steadies the dying, and a friend tries to', () => {
    expect(fallen([9], { options: {}, friend: { medic: true } })['foes.victim.down']).toBe(1);
    expect(fallen([9, 9, 9, 10], { options: {} })['foes.victim.down']).toBe(1);
  });

  test('with last_gasp, a 20 can win a fight that was lost', () => {
    const setup = {
      rules,
      options: { last_gasp: true },
      party: { ogre: { ...ogre, dies_at_zero: true } },
      foes: { hero: { hp: 10, damage: 99 } },
    };
    expect(play(setup, [HIT, 9, 20, HIT]).metrics).toMatchObject({ 'foes.wins': 1, rounds: 2 });
  });

  test('a long rest heals all, and a short one spends hit dice', () => {
    const after = (days, dice) => rested({ rules }, { hp: 20, level: 2 }, ogre, [HIT, ...dice], days, ['hp']);
    expect([after(1, []), after(0, [3, 4])]).toEqual([[20], [17]]);
  });
});

describe('critical-damage', () => {
  const rules = 'critical-damage';
  const brute = { hp: 1, str: 10 };
  const blow = (damage, victim, dice, options = {}) =>
    oneBlow({ rules, options }, { ...brute, damage }, { hp: 3, str: 10, ...victim }, dice);

  test('only the highest die of several attackers counts', async () => {
    // 4 HP and 1 armor give way only to a 6, and one of three dice shows it 91 times in 216.
    const setup = {
      rules,
      max_rounds: 1,
      party: { brute: { ...brute, count: 3 } },
      foes: { victim: { hp: 4, armor: 1, str: 1, attacks: 0 } },
    };
    await expectShares(setup, { 'foes.dead': 91 / 216, 'events.Scar: broken bone': (125 - 64) / 216 });
  });

  test('damage past 0 HP comes off Strength before the save', () => {
    expect(blow(7, {}, [6])).toMatchObject({ 'events.Critical damage': 0, 'foes.injured': 1 });
    expect(blow(7, {}, [7])).toMatchObject({ 'events.Critical damage': 1, 'foes.dead': 1, 'foes.dead_in_fight': 0 });
    expect(blow(7, {}, [7], { care: 'always' })).toMatchObject({ 'foes.down': 1 });
    expect(blow(7, { dies_when_critical: true }, [7])).toMatchObject({ 'foes.dead_in_fight': 1 });
    expect(blow(13, {}, [])).toMatchObject({ 'foes.dead_in_fight': 1 });
  });

  test('exactly 0 HP is a scar, by the HP lost', () => {
    expect(blow(10, { hp: 10 }, [])).toMatchObject({ 'events.Scar: lost limb': 1, 'foes.maimed': 1 });
    expect(rested({ rules }, { hp: 3, str: 10 }, { ...brute, damage: 3 }, [4], 0, ['hp'])).toEqual([7]);
  });

  test('Strength comes back in a week', () => {
    const after = (days) =>
      rested({ rules }, { hp: 3, str: 10 }, { ...brute, damage: 7 }, [1], days, ['hp', 'str', 'injured']);
    expect([after(6), after(7)]).toEqual([
      [3, 6, true],
      [3, 10, false],
    ]);
  });
});

describe('shaken', () => {
  const rules = 'shaken';
  // Parry and Toughness are both 5. The cards are left out, so that the scripts hold only the rolls under test.
  const house = 'on side round_start(us) { }';
  const blow = (attacker, victim, dice) => oneBlow({ rules, house }, attacker, victim, dice);
  const hero = { wild_card: true, bennies: 0 };
  const RECOVERS = [4, 4];

  test('a wild die lifts a d6 against 4 from one half to three quarters', async () => {
    const setup = (wild_card) => ({
      rules,
      house,
      max_rounds: 1,
      party: { attacker: { wild_card, damage: 99 } },
      foes: { extra: { parry: 4, attacks: 0 } },
    });
    await expectShares(setup(false), { 'party.wins': 1 / 2 });
    await expectShares(setup(true), { 'party.wins': 3 / 4 });
  });

  test('dice explode, a raise to hit adds a d6, and each raise of damage is a Wound', () => {
    // 6 + 3 is a raise on Parry. The damage is 6 + 1, 2 and 4: two raises on Toughness.
    expect(blow({}, hero, [6, 3, 6, 1, 2, 4, ...RECOVERS])['foes.victim.wounds']).toBe(2);
  });

  test('a hit only shakes, unless its target is Shaken already', () => {
    expect(blow({ damage: 5 }, hero, [5, ...RECOVERS])['foes.victim.wounds']).toBe(0);
    expect(blow({ damage: 5, attacks: 2 }, hero, [5, 4, ...RECOVERS])['foes.victim.wounds']).toBe(1);
  });

  test('the Shaken act only after a Spirit roll, or a benny', () => {
    const wins = (victim, dice) =>
      play(
        {
          rules,
          house,
          max_rounds: 1,
          party: { attacker: { damage: 5 } },
          foes: { victim: { damage: 99, ...victim } },
        },
        [5, ...dice],
      ).metrics['foes.wins'];
    expect([wins({}, [3]), wins({}, [4, 5, 1]), wins({ bennies: 1, shakes_off: true }, [3, 5, 1])]).toEqual([0, 1, 1]);
  });

  test('a benny soaks a Wound for a success and each raise, until the bennies run out', () => {
    const once = { ...hero, bennies: 1 };
    expect(blow({ damage: 13 }, once, [5, 4, 1, ...RECOVERS])['foes.victim.wounds']).toBe(1);
    expect(blow({ damage: 13 }, once, [5, 6, 2, 1])).toMatchObject({ 'foes.victim.wounds': 0, 'events.Soaked': 1 });
    expect(blow({ damage: 13, attacks: 2 }, once, [5, 6, 2, 1, 5, ...RECOVERS])['foes.victim.wounds']).toBe(2);
  });

  test('a fourth Wound calls for a Vigor roll at -3', () => {
    const felled = (dice) => blow({ damage: 21 }, hero, [5, ...dice]);
    expect(felled([6, 1, 2])).toMatchObject({ 'foes.down': 1, 'foes.injured': 1 });
    expect(felled([1, 1])).toMatchObject({ 'foes.dead_in_fight': 1 });
    expect(felled([2, 2, 6, 1, 2, 6, 5, 2])).toMatchObject({ 'foes.maimed': 1 });
    expect(felled([2, 2, 5, 5])).toMatchObject({ 'foes.dead': 1, 'foes.dead_in_fight': 0 });
  });

  test('cards set a new order each round', () => {
    const notes = 'also on turn(self) { say "@{self}" }';
    const idle = { attacks: 0 };
    const setup = { rules, house: notes, initiative: 'custom', max_rounds: 2, party: { a: idle }, foes: { b: idle } };
    expect(play(setup, [10, 20, 30, 5]).notes).toEqual(['a', 'b', 'b', 'a']);
  });

  test('an extra who sits an encounter out does not roll for its life again', () => {
    const campaign = { encounters: 2, rest_days: 1 };
    const truce = `${house}\non turn(self) { if encounter == 1 { original(self) } }`;
    const [party, foes] = [{ extra: {}, friend: { attacks: 0 } }, { brute: { damage: 9, targeting: 'focus' } }];
    const setup = { rules, house: truce, campaign, max_rounds: 1, party, foes };
    expect(play(setup, [1, 5, 4]).metrics).toMatchObject({ 'campaign.survived': 1 });
  });

  test('five days of rest bring a Vigor roll to heal', () => {
    const after = (days, dice) => rested({ rules, house }, hero, { damage: 13 }, [5, ...dice], days, ['wounds']);
    expect([after(4, []), after(5, [6, 1, 1]), after(5, [6, 4, 1])]).toEqual([[2], [1], [0]]);
  });
});
