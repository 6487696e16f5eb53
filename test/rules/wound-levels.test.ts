import { describe, expect, test } from 'vitest';
import { oneBlow, play, rested } from './table.js';

const fighter = { defense: 14, bypass: 19, dr: 3, con: 3, attack: 1, damage: '1d6+3', ap: 1 };
const goblin = { defense: 11, bypass: 16, dr: 3, attack: 2, damage: '1d6', ap: 1, slight_levels: 0 };

const NOTE_WOUNDS = `
rule strike(attacker, target) {
  original(attacker, target)
  say "@{target.wounds}"
}`;

/** Each blow is its dice (a choice of target, attack, damage, save), and its target's Wounds afterward. */
function playtest(setup, blows: [number[], number][]) {
  const fight = play(
    { rules: 'wound-levels', party: { fighter }, ...setup },
    blows.flatMap(([dice]) => dice),
  );
  expect(fight.notes.map(Number)).toEqual(blows.map(([, wounds]) => wounds));
  return fight.metrics;
}

describe('the playtest', () => {
  test('the fighter kills a goblin with a shield in three rounds', () => {
    const foes = { goblin: { ...goblin, defense: 13, bypass: 18, damage: '1d6-1' } };
    const metrics = playtest({ foes, house: NOTE_WOUNDS }, [
      [[18, 2, 4], 3],
      [[19, 2], 0],
      [[7], 3],
      [[11], 0],
      [[12, 5, 18], 4],
    ]);
    expect(metrics).toMatchObject({ rounds: 3, 'party.wins': 1, 'party.unhurt': 1, 'foes.dead': 1 });
  });

  test('the fighter kills three goblins in eight rounds, and takes 2 Wounds', () => {
    // The referee sends the injured goblin in first, from the second round on.
    const house = `${NOTE_WOUNDS}
stat place = 0
stat later_place = place
also on round_start(self) { self.turn_order = if round == 1 then self.place else self.later_place }`;
    const foes = {
      first: { ...goblin, place: 2 },
      injured: { ...goblin, place: 3, later_place: 1 },
      last: { ...goblin, place: 4 },
    };
    const rounds: [number[], number][][] = [
      [
        [[2, 12, 5, 11], 2],
        [[19, 1, 13], 0],
        [[15, 2], 0],
        [[16, 4, 5], 2],
      ],
      [
        [[1, 7], 0],
        [[18, 3, 15], 2],
        [[8], 2],
        [[4], 2],
      ],
      [
        [[2, 16, 4, 14], 4],
        [[1], 2],
        [[4], 2],
      ],
      [
        [[1, 1], 0],
        [[4], 2],
        [[6], 2],
      ],
      [
        [[1, 12, 1, 13], 0],
        [[12, 5, 15], 2],
        [[3], 2],
      ],
      [
        [[1, 19, 1, 1], 4],
        [[4], 2],
      ],
      [
        [[16, 3, 16], 0],
        [[4], 2],
      ],
      [[[20, 4, 1], 6]],
    ];
    const metrics = playtest({ foes, house, initiative: 'custom' }, rounds.flat());
    expect(metrics).toMatchObject({ rounds: 8, 'party.fighter.wounds': 2, 'foes.all_dead': 1 });
  });
});

describe('wound-levels', () => {
  const blow = (victim, dice, more = {}) =>
    oneBlow({ rules: 'wound-levels', ...more }, fighter, { ...goblin, ...victim }, dice);

  test('with a dying level, exactly one Wound too many is down, and two are dead', () => {
    // 9 damage at a gap is a save against 19: a 4 fails by 15, and a natural 1 by 18.
    const options = { dying_level: true };
    expect(blow({}, [19, 6, 4], { options })).toMatchObject({ 'foes.victim.wounds': 4, 'foes.down': 1 });
    expect(blow({}, [19, 6, 1], { options })).toMatchObject({ 'foes.victim.wounds': 5, 'foes.dead': 1 });
  });

  test('only the Critically Wounded flee', () => {
    expect(blow({ flees_when_critical: true }, [18, 2, 4])).toMatchObject({ 'foes.victim.wounds': 3, 'foes.fled': 1 });
    expect(blow({ flees_when_critical: true }, [18, 2, 10])).toMatchObject({ 'foes.victim.wounds': 2, 'foes.fled': 0 });
  });

  test('a Wound heals each day, and the injury with the last', () => {
    const after = (days) => rested({ rules: 'wound-levels' }, goblin, fighter, [18, 2, 4], days, ['wounds', 'injured']);
    expect(after(2)).toEqual([1, true]);
    expect(after(3)).toEqual([0, false]);
  });
});

describe('wound-points', () => {
  const { con, ...spearman } = { ...fighter, hp: 12 };
  const { slight_levels, ...target } = goblin;

  test('armor comes off the damage, and 0 HP is dead', () => {
    const blow = (dice) => oneBlow({ rules: 'wound-points' }, spearman, { ...target, hp: 4 }, dice);
    expect(blow([10, 2])).toMatchObject({ 'foes.injured': 1 });
    expect(blow([10, 3])).toMatchObject({ 'foes.dead': 1 });
    expect(blow([15, 1])).toMatchObject({ 'foes.dead': 1 });
  });

  test('hit points come back day by day', () => {
    expect(rested({ rules: 'wound-points' }, { ...target, hp: 12 }, spearman, [15, 6, 2, 3], 2, ['hp'])).toEqual([8]);
  });
});

test('a rate of one Wound a week adds up over rests of a day', () => {
  const house = `also on setup(self) { if encounter == 1 { self.wounds = 2 } }
also on rest(self, days) { say "@{self.wounds}" }`;
  const idle = { defense: 10, bypass: 15, dr: 0, attacks: 0 };
  const campaign = { encounters: 9, rest_days: 1 };
  const setup = { rules: 'wound-levels', house, campaign, max_rounds: 1, party: { a: idle }, foes: { b: idle } };
  expect(play({ ...setup, options: { wounds_healed: '1/7' } }, []).notes.join('')).toBe('22222211');
});
