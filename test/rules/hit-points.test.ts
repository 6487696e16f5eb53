import { describe, expect, test } from 'vitest';
import { expectShares, oneBlow, play, rested } from './table.js';

const rules = 'hit-points';

describe('hit-points', () => {
  test('a natural 20 hits anything for at least 1, and a natural 1 misses', () => {
    expect(oneBlow({ rules }, { hp: 1, damage: '1d4-3' }, { hp: 1, ac: 30 }, [20, 1])).toMatchObject({
      'foes.dead': 1,
    });
    expect(oneBlow({ rules }, { hp: 1, attack: 30 }, { hp: 1 }, [1])).toMatchObject({ 'foes.unhurt': 1 });
  });

  test('a rest gives quick healing once and daily healing each day, up to full', () => {
    const setup = { rules, options: { quick_healing: '1d4' } };
    const after = (days, dice) =>
      rested(setup, { hp: 12 }, { hp: 1, damage: 8 }, [15, ...dice], days, ['hp', 'injured']);
    expect(after(2, [2, 1, 3])).toEqual([10, true]);
    expect(after(30, [2, 3, 2, 3])).toEqual([12, false]);
  });

  test('whoever is still at 0 HP after the rest stays down', () => {
    const setup = { rules, options: { dead_at: -10 } };
    const after = (die) => rested(setup, { hp: 2 }, { hp: 1, damage: 4 }, [15, die], 1, ['status']);
    expect([after(2), after(3)]).toEqual([['down'], ['fighting']]);
  });
});

describe('side morale', () => {
  // The slayer kills the first orc who stands on any roll but a 1, once a round.
  const party = { slayer: { hp: 1, attack: 20, damage: 1, targeting: 'focus' } };
  const foes = (count) => ({ orc: { count, hp: 1, attacks: 0, morale: 7 } });
  const options = { morale_checks: true };

  test('is rolled at the first loss and at half strength, and at no other time', () => {
    const holds = (count) => Array(count).fill([3, 4]).flat();
    const dice = [10, ...holds(5), 10, 10, ...holds(2), 4, 4, 10];
    const { metrics } = play({ rules, options, party, foes: foes(6), max_rounds: 4 }, dice);
    expect(metrics).toMatchObject({ 'foes.dead': 4 / 6, 'foes.fled': 1 / 6 });
  });

  test.each([
    // One of four dies in the last round, and the other three check.
    [{ orc: { count: 4, arrives: 2 } }, 2, { 'foes.fled': (19 / 20) * (3 / 4) }],
    [{ orc: 2, late: { count: 2, arrives: 1 } }, 1, { 'foes.late.fled': 19 / 20 }],
    // The scout's death is half of its side, and so is the second of the four, which takes a hit in each round.
    [{ orc: 1, late: { count: 3, arrives: 2 } }, 2, { 'foes.late.fled': 0.95 ** 2 * (2 / 3) + 0.05 * 0.95 }],
  ])('counts latecomers once they have arrived: %j', (side, max_rounds, shares) => {
    const coward = { hp: 1, attacks: 0, morale: 0 };
    const sides = { party: { slayer: 1 }, foes: side };
    return expectShares({ rules, options, party, foes: { orc: coward, late: coward }, sides, max_rounds }, shares);
  });

  test('morale 7 breaks 15 times in 36, and a pair checks only once', async () => {
    const setup = { rules, options, party, foes: foes(2), max_rounds: 1 };
    await expectShares(setup, { 'foes.fled': (19 / 20) * (15 / 36) * (1 / 2) });
    await expectShares({ ...setup, options: {} }, { 'foes.fled': 0 });
  });
});
