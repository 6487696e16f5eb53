/** The optimized build keeps a crowd's best and worst in a tree. The quick build looks them all over, and must agree. */
import { expect, test } from 'vitest';
import { inputsOf } from '../../src/fight/inputs.js';
import { printProgram } from '../../src/ir/print.js';
import { validate } from '../../src/ir/validate.js';
import { generate } from '../../src/sampler/compile.js';
import { Sampler } from '../../src/sampler/sampler.js';
import { loadStudy } from '../support/load.js';

const SCENARIO = `rules: ./test.rules
combatants:
  guard: { hp: 2d4, ac: 12, damage: 1d8 }
sides:
  watch: { guard: 1d6+32 }
  gang: { guard: 5d8 }
campaign: { encounters: 2 }`;

const rulesWith = (query: string) => `rules "Test"
extends hit-points
track marks[1..3] = 0
side track mood = 1
rule preferred_target(self) { return ${query} }
also on turn(self) {
  self.marks[1d3] += 1
  if 1d20 == 1 { self.side.mood = -self.side.mood }
  if 1d20 == 1 { flee(self) }
  for ally in allies(self) where ally.status == fled { if 1d10 == 1 { revive(ally) } }
}`;

function compared(query: string, initiative = 'sides') {
  const { cells } = loadStudy({ rules: rulesWith(query), scenario: `${SCENARIO}\ninitiative: ${initiative}` });
  const { program } = generate({ cells, inputs: inputsOf(cells) }, 'optimized');
  expect(validate(program)).toEqual([]);
  const [sampler, quick] = [new Sampler(cells, 'crowd'), new Sampler(cells, 'crowd')];
  sampler.families[0].switchTo('optimized');
  for (const from of [0, 30]) expect(sampler.sample([0], from, from + 30)).toEqual(quick.sample([0], from, from + 30));
  return { isKept: printProgram(program).includes('is_built'), tier: sampler.families[0].tier };
}

test.each([
  ['random_worst(enemy in targets(self) by enemy.hp)', true],
  ['random_best(enemy in targets(self) by enemy.marks[2] / 2 - enemy.hp)', true],
  ['best(enemy in targets(self) by enemy.hp * enemy.side.mood)', true],
  ['worst(enemy in targets(self) by abs(enemy.hp - round))', true],
  ['random_best(enemy in targets(self) where enemy.marks[1] < 2 by enemy.marks[3])', true],
  ['random_worst(enemy in targets(self) where enemy.hp > self.hp by enemy.hp)', false],
  ['random_worst(enemy in targets(self) by abs(enemy.hp - self.hp))', false],
  ['random_worst(enemy in targets(self) by enemy.hp + 1d2)', false],
])('%s', (query, isKept) => {
  expect(compared(query)).toEqual({ isKept, tier: 'optimized' });
});

test.each(['enemy.attacked', 'enemy.hp'])('under simultaneous initiative, by %s', (value) => {
  const query = `random_worst(enemy in targets(self) by ${value})`;
  expect(compared(query, 'simultaneous')).toEqual({ isKept: true, tier: 'optimized' });
});

test('values too high for 32 bits move it to the careful build', () => {
  const query = 'random_worst(enemy in targets(self) by 100000000 * enemy.hp)';
  expect(compared(query)).toEqual({ isKept: true, tier: 'careful' });
});
