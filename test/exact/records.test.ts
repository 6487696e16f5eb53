/** Records, decks, picks and pools against hand calculations, solved and sampled. */
import { expect, test } from 'vitest';
import { estimateOf } from '../../src/analysis/estimates.js';
import { loadScenario } from '../../src/scenario/load.js';
import { metricsOf } from '../../src/tally/metrics.js';
import { filesOf } from '../support/load.js';
import { disagreements, duel, solvedCell } from './solve.js';

function eventsOf({ cells }) {
  const exact = solvedCell(cells, 0);
  expect(disagreements(exact, 5000)).toEqual([]);
  const events = metricsOf(cells[0]).filter(({ scope }) => scope === 'event');
  return Object.fromEntries(events.map((metric) => [metric.key, estimateOf(exact, metric).value]));
}

const near = (figures: Record<string, number>) =>
  Object.fromEntries(Object.entries(figures).map(([name, value]) => [name, expect.closeTo(value, 9)]));

const once = (declarations: string, body: string) =>
  duel(`${declarations}\non turn(self) { }\non fight setup() {\n${body}\n}`, { max_rounds: '1' });

test.each([
  [
    'two aces in two cards',
    once('fight deck cards = { 1..13: 4 }', 'if draw(cards) == 1 and draw(cards) == 1 { count "Yes" }'),
    (4 / 52) * (3 / 51),
  ],
  [
    'the same card twice across a shuffle',
    once('fight deck cards = 1..5', 'let card = draw(cards)\nshuffle(cards)\nif draw(cards) == card { count "Yes" }'),
    1 / 5,
  ],
  ['whole weights', once('', 'if random(n in 0..3 by n) == 2 { count "Yes" }'), 2 / 6],
  [
    'weights in thirds and sevenths',
    once('', 'if random(n in 3..7 where n mod 4 == 3 by 1 / n) == 3 { count "Yes" }'),
    0.7,
  ],
  [
    'two of four, after "where"',
    once('', 'for n in random 2 of 1..5 where n > 1 { if n == 5 { count "Yes" } }'),
    2 / 4,
  ],
  ['all, if there are fewer', once('', 'for n in random 9 of 1..3 { count "Yes" }'), 3],
  [
    'a rule that returns one pool or another',
    once(
      'rule pushed(all) {\nif all[1] == 4 { return all }\nreturn reroll(f in all where true)\n}',
      'if pushed(pool(1d4))[1] == 4 { count "Yes" }',
    ),
    1 / 4 + (3 / 4) * (1 / 4),
  ],
  [
    'a six among a d6 and a d8 that are pushed',
    once('', 'let all = pool(1d6) + pool(1d8)\nif reroll(f in all where f > 1 and f < 6)[1] >= 6 { count "Yes" }'),
    1 - (1 / 6 + (4 / 6) * (5 / 6)) * (1 / 8 + (4 / 8) * (5 / 8)),
  ],
])('%s', (_, scenario, chance) => {
  expect(eventsOf(scenario)).toEqual(near({ Yes: chance }));
});

test('stats, lasting tracks and lasting decks last through a campaign, and nothing of a foe does', () => {
  const rules = `record weapon {
  stat shots = 0
  track heat = 0
  lasting track notches = 0
}
stat arms: list of weapon
lasting track loot: weapon
lasting track own: weapon
deck fresh = 1..4
lasting deck worn = 1..4
on turn(self) {
  let arm = self.arms[1]
  repeat arm.shots { count "Shots" }
  repeat arm.heat { count "Heat" }
  repeat arm.notches { count "Notches" }
  repeat left(self.fresh) { count "Fresh" }
  repeat left(self.worn) { count "Worn" }
  if self.loot != nothing { count "Loot" }
  if self.own != nothing { count "Own {self.own}" }
  arm.shots -= 1
  arm.heat += 1
  arm.notches += 1
  draw(self.fresh)
  draw(self.worn)
  let foe = pick_target(self)
  self.loot = foe.arms[1]
  self.own = arm
  kill(foe)
}`;
  const combatants = '{ hero: { arms: { bow: { shots: 5 } } }, foe: { arms: { club: {} } } }';
  // Each is the mean of two encounters.
  expect(eventsOf(duel(rules, { combatants, campaign: '{ encounters: 2 }' }))).toEqual(
    near({ Shots: 4.5, Heat: 0, Notches: 0.5, Fresh: 4, Worn: 3.5, Loot: 0, 'Own bow': 0.5, 'Own club': 0 }),
  );
});

test('a name that a house rule declares hides a built-in only from there on', () => {
  const files = filesOf({
    'part.rules': 'rule helped() { return draw(1) }',
    'base.rules': `rules "Base"
record weapon { stat harm = 1 }
stat spare: weapon
deck luck = { 7: 1 }
on turn(self) {
  if draw(self.luck) == 7 and left(self.luck) == 0 and self.spare == nothing { count "Built in" }
}`,
    'house.rules': `rules "House"
extends "./base.rules"
use "./part.rules"
stat loot: nothing | gold = nothing
rule draw(n) { return n + 1 }
rule left(n) { return n + 2 }
also on turn(self) { if draw(1) == 2 and left(1) == 3 and helped() == 2 and self.loot == nothing { count "Own" } }`,
    'test.yaml': 'rules: ./house.rules\nmax_rounds: 1\ncombatants: { a: {} }\nsides: { us: { a: 1 }, them: { a: 1 } }',
  });
  expect(eventsOf(loadScenario('test.yaml', files, {}))).toEqual(near({ 'Built in': 2, Own: 2 }));
});
