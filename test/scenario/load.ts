import { type Diagnostic, InputError, positionOf } from '../../src/base/diagnostics.js';
import { formatValue } from '../../src/language/rule-set.js';
import { loadScenario } from '../../src/scenario/load.js';
import type { Overrides, Scenario } from '../../src/scenario/scenario.js';
import { filesOf } from '../support/load.js';

const BRAWL = `rules "Brawl"
refuse initiative individual "Everyone swings at once."
option grit = 1
stat hp
stat armor: 0+ = 0
stat shield = false
stat stance: calm | last_stand = calm
starting stat nerve = hp / 2
dice damage = 1d6
on turn(self) {
  let target = pick_target(self)
  if not target.shield and self.stance == calm { target.hp -= roll(self.damage) + grit - target.armor }
  if target.hp < target.nerve { kill(target) }
}
`;

const LUCK = `rules "Luck"
stat luck = 1
on turn(self) {
  if d6 <= self.luck { kill(pick_target(self)) }
}
`;

export const BASE = `rules: ./brawl.rules
combatants:
  fighter: { hp: 12, damage: 1d8+2 }
  goblin: { hp: 4 }
  boss: { like: goblin, armor: 2 }
sides:
  party: { fighter: 1 }
  foes: { goblin: 3, boss: 1 }
`;

export function load(text: string, overrides: Overrides = {}, more: Record<string, string> = {}): Scenario {
  const texts = { 'test.yaml': text, 'brawl.rules': BRAWL, 'luck.rules': LUCK, ...more };
  return loadScenario('test.yaml', filesOf(texts), overrides);
}

function describe({ at, cause, mend }: Diagnostic): string {
  const place = at && `${at.source.path}:${positionOf(at).line}:${positionOf(at).column}:`;
  return [place, cause, mend].filter(Boolean).join(' ');
}

/** Each mistake on one line: its place, cause and mend. */
export function mistakes(...input: Parameters<typeof load>): string[] {
  try {
    load(...input);
  } catch (error) {
    if (error instanceof InputError) return error.diagnostics.map(describe);
    throw error;
  }
  return [];
}

export function statsOf({ cells }: Scenario, combatant: string, cell = 0): Record<string, string> {
  const { stats } = cells[cell].sides.flatMap(({ squads }) => squads).find((squad) => squad.combatant === combatant)!;
  return Object.fromEntries([...stats].map(([name, value]) => [name, formatValue(value)]));
}

/** All that a run depends on, without where it was written. */
export function meaning({ title, seed, effort, tolerance, cells, checks }: Scenario) {
  const fights = cells.map((cell) => ({ ...cell, ruleSet: cell.ruleSet.title }));
  return { title, seed, effort, tolerance, fights, checks: checks.map(({ at, ...check }) => check) };
}
