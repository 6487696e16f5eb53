import { formatValue } from '../../src/language/rule-set.js';
import { sourceOf } from '../../src/scenario/source-of.js';
import { load, statsOf } from '../scenario/load.js';

export const PLAIN = `stat hp
stat ac = 10
stat attack = 0
stat attacks = 1
stat save = 12
dice damage = 1d6
on turn(self) {
  let foe = pick_target(self)
  repeat self.attacks { if d20 + self.attack >= foe.ac and d20 < foe.save { foe.hp -= roll(self.damage) } }
  if foe.hp <= 0 { kill(foe) }
}`;

export const listed = (times = 'stat times = 1') => `record strike {\ndice damage = 1\nstat to_hit = 0\n${times}\n}
stat hp
stat strikes: list of strike
on turn(self) {
  let foe = pick_target(self)
  for one in self.strikes { if d20 + one.to_hit > 10 { foe.hp -= roll(one.damage) } }
  if foe.hp <= 0 { kill(foe) }
}`;

interface Given {
  file?: string;
  /** More keys of the bestiary's item. */
  keys?: string;
  rules?: string;
  more?: string;
  fighter?: string;
}

export function scenarioOf(
  content: string | Uint8Array,
  { file = 'b.csv', keys = '', rules = PLAIN, more = '', fighter = 'Mire Imp' }: Given = {},
) {
  const text = `rules: ./t.rules\nbestiary:\n  - file: ${file}\n    ${keys}\nsides: { us: { ${fighter}: 1 }, them: { ${fighter}: 1 } }\n${more}`;
  return load(text, {}, { 't.rules': rules, [file]: sourceOf(file, content).text });
}

export const imp = (content: string | Uint8Array, given: Given = {}) =>
  statsOf(scenarioOf(content, given), given.fighter ?? 'Mire Imp');

export function strikesOf(content: string, given: Given = {}): string[] {
  const [squad] = scenarioOf(content, { rules: listed(), ...given }).cells[0].sides[0].squads;
  return squad.records
    .get('strikes')
    .map(({ name, stats }) => [name, ...[...stats.values()].map(formatValue)].join(' '));
}
