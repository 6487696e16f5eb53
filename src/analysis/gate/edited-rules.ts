import type { RuleSet } from '../../language/rule-set.js';
import type { Span } from '../../language/source.js';
import { fingerprintOfText } from '../changes.js';

/** A rule, a moment or a track, under the words that open it: `rule wound`, `on turn`. */
export interface Passage {
  readonly name: string;
  readonly at: Span;
  /** Of what it says, whatever its place, spacing and comments. */
  readonly fingerprint: string;
}

const known = new WeakMap<RuleSet, Passage[]>();

function passage(keyword: string, definition: { name: string; at: Span }): Passage {
  const meaning = JSON.stringify(definition, (key, value) => (key === 'at' ? undefined : value));
  return { name: `${keyword} ${definition.name}`, at: definition.at, fingerprint: fingerprintOfText(meaning) };
}

/** Stats and options are left out, since a cell's description has their values. */
export function passagesOf(ruleSet: RuleSet): Passage[] {
  const { fields, rules, hooks } = ruleSet.definitions;
  const passages = known.get(ruleSet) ?? [
    ...hooks.map((hook) => passage('on', hook)),
    ...Array.from(rules.values(), (rule) => passage('rule', rule)),
    ...fields.filter(({ role }) => role === 'track').map((track) => passage('track', track)),
  ];
  known.set(ruleSet, passages);
  return passages;
}
