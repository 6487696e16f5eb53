import { describe, expect, test } from 'vitest';
import { BASE, load, mistakes } from './load.js';

const duel = (rules: string, parts = '', stats = '') => `rules: ${rules}
with: [${parts}]
combatants: { knave: { hp: 5, ${stats} } }
sides: { us: { knave: 1 }, them: { knave: 1 } }
`;
const assumed = (text: string, files = {}) => load(text, {}, files).cells[0].ruleSet.assumptions.join('\n');

describe('assumptions', () => {
  test.each([
    ['hit-points', 'finishing-off', 'Nobody finishes off'],
    ['death-saves', 'surprise', 'Nobody is surprised'],
    ['death-saves', 'ranks', 'can reach everyone'],
    ['death-saves', 'damage-types', 'Resistances are left out'],
  ])('%s with %s no longer says "%s"', (rules, part, words) => {
    expect(assumed(duel(rules))).toContain(words);
    expect(assumed(duel(rules, part))).not.toContain(words);
  });

  test('a house rule withdraws what it inherits, and keeps the rest and its own', () => {
    const files = { 'bleed.rules': 'assume "The fallen bleed to death in a day."\nwithdraw "Bleed to  death."' };
    const [before, after] = [assumed(duel('hit-points')), assumed(duel('hit-points', './bleed.rules'), files)];
    expect(after).toBe(before.replace('do not bleed to death.', 'bleed to death in a day.'));
    expect(after).not.toBe(before);
  });

  test('one that withdraws nothing gets a notice, and the word is free for names', () => {
    const files = { 'slip.rules': 'track withdraw = 0\nwithdraw "flying"\nreport withdraw' };
    expect(load(duel('hit-points', './slip.rules, ranks'), {}, files).notices).toEqual([
      expect.stringMatching(/^slip.rules:2: this withdraws nothing/),
    ]);
  });
});

describe('a stat that comes with a part of the library', () => {
  test.each([
    ['rank: back', 'ranks'],
    ['missile: yes', 'ranks'],
    ['area: 2', 'area-attacks'],
    ['surprised: yes', 'surprise'],
    ['takes: { fire: 2 }', 'damage-types'],
    ['named_attacks: { claw: { damage: 1d4 } }', 'named-attacks'],
  ])('%s names %s, with which it loads', (stats, part) => {
    expect(mistakes(duel('hit-points', '', stats))).toEqual([expect.stringContaining(`with: [${part}]`)]);
    expect(mistakes(duel('hit-points', part, stats))).toEqual([]);
  });

  test.each(['attacks: { claw: { damage: 1d4 } }', 'damage: [1d4, 1d8]'])('%s is sent to named_attacks', (stats) => {
    const found = mistakes(duel('hit-points', '', stats));
    expect(found).toEqual([expect.stringContaining('with: [named-attacks]')]);
    const offered = /write (named_attacks: .*)$/.exec(found[0])[1];
    expect(mistakes(duel('hit-points', 'named-attacks', offered))).toEqual([]);
  });

  test('is not offered to rules without common, whose turn the part would replace', () => {
    expect(mistakes(duel('./brawl.rules', '', 'rank: back')).join()).not.toContain('with');
    expect(mistakes(duel('./brawl.rules', 'ranks'))).toEqual([expect.stringContaining('Put "use common" at the top')]);
  });
});

test("a record of the whole fight cannot fade at a combatant's moment", () => {
  const rules = (moment: string) => ({
    'traps.rules': `record trap { track armed = 2 fades at ${moment} }\noption traps: list of trap`,
  });
  const text = duel('hit-points', './traps.rules');
  expect(mistakes(text, {}, rules('turn_end'))).toEqual([expect.stringContaining('Write: fades at round_end')]);
  expect(mistakes(text, {}, rules('round_end'))).toEqual([]);
});

test("a notice says when the sweep replaces a variant's value", () => {
  const variants = 'variants: { a: {}, b: { combatants: { goblin: { hp: 9 } }, sides: { foes: { boss: 2 } } } }\n';
  const noticesOf = (path: string) => load(`${BASE}${variants}sweep: { ${path}: [1, 2] }`).notices;
  expect(noticesOf('combatants.goblin.hp')).toEqual([
    'The sweep of combatants.goblin.hp replaces what variant "b" gives for it.',
  ]);
  expect(noticesOf('sides.foes.boss')).toHaveLength(1);
  expect(noticesOf('sides.foes.boss.arrives')).toEqual([]);
});
