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
  const QUICK = 10;
  const blow = (damage, victim, dice, options = {}) =>
    oneBlow({ rules, options }, { ...brute, damage }, { hp: 3, str: 10, fearless: true, ...victim }, [QUICK, ...dice]);
  const post = { hp: 0, str: 1, attacks: 0, fearless: true };
  const oneRound = (party, foes, more = {}) => ({ rules, initiative: 'custom', max_rounds: 1, party, foes, ...more });

  test('only the highest die of several attackers counts', async () => {
    // 4 HP and 1 armor give way only to a 6, and one of three dice shows it 91 times in 216.
    const setup = {
      rules,
      max_rounds: 1,
      options: { player_characters: false },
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
    expect(blow(10, { hp: 10 }, [20])).toMatchObject({ 'events.Scar: lost limb': 1, 'foes.maimed': 1 });
    expect(rested({ rules }, { hp: 3, str: 10 }, { ...brute, damage: 3 }, [4], 0, ['hp'])).toEqual([7]);
  });

  test('scars may raise Dexterity and Willpower', () => {
    const after = (damage, dice) =>
      rested({ rules }, { hp: damage, str: 10 }, { ...brute, damage }, dice, 0, ['dex', 'wil']);
    expect([after(6, [3, 4, 4, 4]), after(7, [5, 5, 5]), after(8, [10, 3]), after(9, [6, 6, 6])]).toEqual([
      [12, 10],
      [15, 10],
      [10, 13],
      [10, 18],
    ]);
  });

  test('a player character who passes the DEX save acts before its foe, and otherwise after', async () => {
    const hero = { hp: 0, str: 1, damage: 9, dex: 13 };
    const monster = { ...hero, dex: 1, dies_when_critical: true };
    const toTheEnd = { max_rounds: 9 };
    await expectShares(oneRound({ hero }, { monster }, toTheEnd), { 'party.wins': 13 / 20, 'foes.wins': 7 / 20 });
    await expectShares(oneRound({ monster }, { hero }, toTheEnd), { 'foes.wins': 13 / 20 });
    await expectShares(oneRound({ hero: { ...hero, dex: 25 } }, { monster }), { 'party.wins': 19 / 20 });
    const secondRound = oneRound({ hero }, { post }, { max_rounds: 2 });
    await expectShares(secondRound, { 'party.wins': 1 });
  });

  test('foes save on WIL at the first loss and at half strength, before they next attack', () => {
    const setup = {
      rules,
      max_rounds: 3,
      house:
        'rule threaten(attacker, target) { if attacker.hp == 0 { say "@{round}" } else { original(attacker, target) } }',
      party: { hero: { hp: 9, str: 10, damage: 9, targeting: 'focus' } },
      foes: { bandit: { hp: 0, str: 1, wil: 9, count: 6 } },
    };
    // Five stand firm at the first loss. The second calls for no save, and at the third two of the three run.
    const { metrics, notes } = play(setup, [QUICK, 9, 9, 9, 9, 9, 10, 9, 10]);
    expect(notes.join('')).toBe('1111122223');
    expect(metrics).toMatchObject({ 'foes.dead': 3 / 6, 'foes.fled': 2 / 6 });
  });

  test('a lone foe saves on reaching 0 HP, and player characters never do', async () => {
    const hero = { hp: 1, str: 10, damage: 3, dex: 19 };
    const foe = { hp: 3, str: 10, wil: 9, attacks: 0, dies_when_critical: true };
    await expectShares(oneRound({ hero }, { foe }), { 'foes.fled': (19 / 20) * (11 / 20) });
    await expectShares(oneRound({ hero }, { foe: { ...foe, hp: 4 } }), { 'foes.fled': 0 });
    await expectShares(oneRound({ hero }, { foe: { ...foe, count: 2 } }), { 'foes.fled': 0 });
    await expectShares(oneRound({ hero }, { foe }, { options: { morale_checks: false } }), { 'foes.fled': 0 });
    const cowards = { coward: { ...post, fearless: false, wil: 1, count: 2 } };
    await expectShares(oneRound(cowards, { brute }), { 'party.fled': 0 });
  });

  test.each([
    [{ impaired: true }, 1 / 4],
    [{ enhanced: true }, 9 / 12],
    [{ impaired: true, enhanced: true }, 3 / 6],
  ])('an attack that is %o deals 4 or more with chance %d', (more, chance) =>
    expectShares(oneRound({ victim: { ...post, hp: 0, armor: 3 } }, { brute: { ...brute, ...more } }), {
      'party.dead': chance,
    }),
  );

  test('a blast catches as many as its die shows, and rolls against each', async () => {
    const crowd = (more) => ({ victim: { ...post, count: 4, ...more } });
    const bomb = { ...brute, damage: '1d4', blast: true };
    await expectShares(oneRound(crowd({}), { bomb }), { 'party.dead': 2.5 / 4, 'foes.wins': 1 / 4 });
    // Only a 3 or a 4 gets through this armor, and all four must.
    await expectShares(oneRound(crowd({ armor: 2 }), { bomb: { ...bomb, area: 4 } }), { 'foes.wins': 1 / 16 });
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
  const LEG = [5, 5];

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
    expect(blow({ damage: 5, attacks: 2 }, hero, [5, 5, ...RECOVERS])['foes.victim.wounds']).toBe(1);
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
    expect(felled([6, 1, 2, ...LEG])).toMatchObject({ 'foes.down': 1, 'foes.injured': 1, 'events.Injury: leg': 1 });
    expect(felled([1, 1])).toMatchObject({ 'foes.dead_in_fight': 1 });
    expect(felled([2, 2, ...LEG, 6, 1, 2, 6, 5, 2])).toMatchObject({ 'foes.maimed': 1 });
    expect(felled([2, 2, ...LEG, 5, 5])).toMatchObject({ 'foes.dead': 1, 'foes.dead_in_fight': 0 });
  });

  test.each([
    [1, 1, 0],
    [3, 1, 2],
    [3, 2, 1],
    [2, 3, 0],
    [9, 1, 4],
  ])('%i attackers against %i each have +%i', (attackers, defenders, bonus) => {
    const setup = {
      rules,
      house: `${house}\nrule take_damage(victim, amount, attacker) { say "@hit" }`,
      max_rounds: 1,
      party: { thug: { count: attackers, attacks: 2, damage: 1, targeting: 'focus' } },
      foes: { guard: { count: defenders, attacks: 0, parry: 5 + Math.min(1, bonus) } },
    };
    const needed = 5 + Math.min(1, bonus) - bonus;
    const hits = (face) => play(setup, Array(attackers * 2).fill(face)).notes.length;
    expect([hits(needed), hits(needed - 1)]).toEqual([attackers * 2, 0]);
  });

  describe('bleeding out', () => {
    // With a d6 and a wild die at -3, a roll succeeds on 7 or more, and has a raise on 11 or more.
    const [success, raise] = [1 - (5 / 6) ** 2, 1 - (1 - 2 / 36) ** 2];
    /** The chance of living, where help that works with this chance comes before each Vigor roll. */
    const lives = (help) => (help + (1 - help) * raise) / (1 - (1 - help) * (success - raise));
    const bleeding = (care, friend) => ({
      rules,
      house: `${house}
also on fight aftermath() {
  for victim in everyone where victim.wild_card {
    victim.wounds = 4
    victim.bleeding_out = true
    drop(victim)
  }
}`,
      options: { care },
      max_rounds: 1,
      party: { idler: { attacks: 0 } },
      foes: { victim: { ...hero, attacks: 0 }, friend: { attacks: 0, ...friend } },
    });

    test.each([
      ['never', { healer: true }, 0],
      ['allies', { count: 0 }, 0],
      // Unskilled, an exploding d4 must reach 6.
      ['always', { count: 0 }, 3 / 16],
      ['allies', {}, 3 / 16],
      ['allies', { count: 2 }, 1 - (13 / 16) ** 2],
      ['allies', { medic: true }, 3 / 6],
      ['allies', { healing_die: 12 }, 9 / 12],
      ['allies', { healer: true }, 1],
    ])('with care %s and a friend %o, help works with chance %d', (care, friend, help) =>
      expectShares(bleeding(care, friend), { 'foes.victim.dead': 1 - lives(help) }),
    );

    test('an ally gives up its attack to stop it', () => {
      const foes = (friend) => ({ friend: { medic: true, ...friend }, victim: hero });
      const setup = (friend) => ({
        rules,
        house: `${house}\nrule preferred_target(self) { return best(foe in targets(self) by foe.bennies + foe.fighting_die) }`,
        max_rounds: 1,
        party: { attacker: { damage: 21 } },
        foes: { ...foes(friend), victim: { ...hero, fighting_die: 8, parry: 5 } },
      });
      const FELLED = [5, 2, 2, ...LEG];
      expect(play(setup({}), [...FELLED, 4]).metrics).toMatchObject({ 'events.Bleeding stopped': 1, 'foes.dead': 0 });
      expect(play(setup({ gives_aid: false }), [...FELLED, 4, 2, 2]).metrics['foes.victim.dead']).toBe(1);
    });
  });

  test('an injury hinders until the last Wound heals, or after a failed Vigor roll for good', () => {
    const BATTERED = [3, 4, 3];
    const tough = { ...hero, vigor_die: 8 };
    const notes = `${house}\nalso on rest(self, days) { self.level = vigor_die_types_lost(self) }`;
    const lost = (dice, days) =>
      rested({ rules, house: notes }, tough, { damage: 22 }, [5, ...dice], days, ['wounds', 'level']);
    const [SUCCESS, RAISE, FAILURE] = [
      [7, 1],
      [8, 3, 1],
      [2, 2],
    ];
    // A battered d8 is a d6, which explodes on a 6.
    const HEALS = [6, 5, 1];
    expect(lost([...SUCCESS, ...BATTERED, ...HEALS], 5)).toEqual([1, 1]);
    expect(lost([...SUCCESS, ...BATTERED, ...HEALS, ...HEALS], 10)).toEqual([0, 0]);
    expect(lost([...RAISE, ...BATTERED, 7, 1], 5)).toEqual([2, 0]);
    expect(lost([...FAILURE, ...BATTERED, ...HEALS, ...HEALS, ...HEALS], 10)).toEqual([0, 1]);
  });

  test.each([
    // Unhindered, a 5 or more hits, and 9 damage is just a Wound.
    ['useless_weapon_arm', 9, 1 / 6],
    ['busted_guts', 10, 2 / 6],
    ['busted_guts', 9, 0],
    ['battered_guts', 8, 2 / 6],
  ])('with %s all round, %i damage fells an extra with chance %d', (injury, damage, chance) =>
    expectShares(
      {
        rules,
        house: `${house}
rule raise_damage() { return 0 }
also on setup(self) { self.hindering_injuries[${injury}] = 1 }`,
        max_rounds: 1,
        party: { attacker: { damage } },
        foes: { extra: { attacks: 0 } },
      },
      { 'party.wins': chance },
    ),
  );

  test('cards set a new order each round', () => {
    const notes = 'also on turn(self) { say "@{self}" }';
    const idle = { attacks: 0 };
    const setup = { rules, house: notes, initiative: 'custom', max_rounds: 2, party: { a: idle }, foes: { b: idle } };
    expect(play(setup, [10, 20, 30, 5]).notes).toEqual(['a', 'b', 'b', 'a']);
  });

  test('a card stays out of the deck until the round after a joker', () => {
    const notes = 'also on turn(self) { say "@{self.turn_order}" }';
    const setup = { rules, house: notes, max_rounds: 3, party: { a: { attacks: 0 } }, foes: { b: { attacks: 0 } } };
    // Each die picks among the cards that are left, so the third of them is a higher card each time.
    expect(play(setup, [3, 3, 3, 1, 3, 3]).notes).toEqual(['3', '4', '5', '1', '3', '4']);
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

  test('one roll heals two Wounds at most, and a critical failure adds one', () => {
    const after = (damage, dice) => rested({ rules, house }, hero, { damage }, [5, ...dice], 5, ['wounds', 'status']);
    expect(after(17, [6, 6, 6, 1, 1])).toEqual([1, 'fighting']);
    expect(after(13, [1, 1])).toEqual([3, 'fighting']);
    // Past the third Wound, it rolls until a raise or a failure.
    expect(after(17, [1, 1, 6, 1, 1, 6, 5, 1])).toEqual([4, 'down']);
    const campaign = { encounters: 2, rest_days: 5 };
    const setup = { rules, house, campaign, max_rounds: 1, party: { hero: { ...hero, attacks: 0 } } };
    const { metrics } = play({ ...setup, foes: { brute: { damage: 17 } } }, [5, 1, 1, 2, 2]);
    expect(metrics['campaign.survived']).toBe(0);
  });
});
