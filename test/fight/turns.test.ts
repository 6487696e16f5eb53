/** Conditions and chosen turns against hand calculations. */
import { describe, expect, test } from 'vitest';
import { INITIATIVES } from '../../src/language/rule-set.js';
import { expectFigures, sampled } from '../support/figures.js';

const DUEL = 'combatants: { a: {}, b: {} }\nsides: { us: { a: 1 }, them: { b: 1 } }\n';
const EACH_ONCE = 'rule next_actor(last) { return random(x in fighting everyone where x.acted == 0) }\n';

describe.each(['quick', 'optimized'])('the %s build', (tier) => {
  test.each(INITIATIVES)('counts turns, and fades a track once in each, under %s', (initiative) => {
    const rules = `${EACH_ONCE}track stunned = 2 fades at turn_end
      on round_start(self) { if self.acted != 0 { fail "not cleared" } }
      on turn(self) {
        if pick_target(self).acted == 0 { count "First" }
        if self.stunned > 0 { return }
        count "Free"
      }
      on round_end(self) { if self.acted == 1 { count "Acted" } }`;
    const [counts] = sampled(rules, `${DUEL}initiative: ${initiative}\nmax_rounds: 5`, 100, tier);
    expectFigures(counts, { 'events.First': 5, 'events.Free': 6, 'events.Acted': 10 });
  });

  test('gives each of two turns in a round its own dice', () => {
    const rules = `initiative chosen
      rule next_actor(last) { return first(x in everyone where x.acted < 2) }
      on turn(self) { if 1 in 2 { kill(pick_target(self)) } }`;
    // Two tries at a half kill three times in four, and a round passes one time in sixteen.
    expectFigures(sampled(rules, DUEL, 20_000, tier)[0], { 'us.wins': 3 / 4 / (15 / 16), rounds: 16 / 15 });
  });
});

test('a round that never ends is stopped', () => {
  const rules = 'initiative chosen\nrule next_actor(last) { return first(x in everyone) }\non turn(self) { }';
  const scenario = 'combatants: { a: {} }\nsides: { us: { a: 50 }, them: { a: 50 } }';
  expect(() => sampled(rules, scenario, 1)).toThrow(/20,000,000 steps[\s\S]*must return nobody to end the round/);
});

test('chosen initiative is refused for rules that do not choose', () => {
  expect(() =>
    sampled('rule next_actor(side) { return 2 }\non turn(self) { }', `${DUEL}initiative: chosen`, 1),
  ).toThrow(/test does not say who acts next under chosen initiative/);
});
