import { fingerprintOfText } from '../analysis/changes.js';
import { asWritten } from '../language/definitions.js';
import type { RuleSet } from '../language/rule-set.js';
import { isBundled } from '../scenario/files.js';
import { fieldName, hookName } from './definitions.js';
import type { Edit } from './edits.js';

// A baseline of format 1 has a fingerprint for each rule, moment and track in force, but not their names.

/** The parts that the syntax tree had, all of which went into a fingerprint. */
const KEYS = new Set(
  `action also args body bounds by callee changed choices count description die end explodes fighting from group highest
  holdsDice index initial item kind labels lasting left local lowest member name no odds of once operand operator
  original owner parameters replaces reroll right role rows select size successAt target test text times upTo value
  where yes`.split(/\s+/),
);

function fingerprintOf(node: object): string {
  const asItWas = (key: string, part: unknown): unknown => {
    if (key === 'explodes') return Boolean(part);
    return KEYS.has(key) || /^\d*$/.test(key) ? part : undefined;
  };
  return fingerprintOfText(JSON.stringify(node, asItWas));
}

export function editsSinceFormat1(recorded: ReadonlySet<string>, ruleSet: RuleSet): Edit[] {
  const { fields, rules, hooks } = ruleSet.definitions;
  const current = [
    ...hooks.map((hook) => [hookName(hook), hook] as const),
    ...Array.from(rules.values(), (rule) => [`rule ${rule.name}`, rule] as const),
    ...fields.filter(({ role }) => role === 'track').map((track) => [fieldName(track), track] as const),
  ].map(([name, node]) => ({ name: asWritten(name), at: node.at, fingerprint: fingerprintOf(node) }));
  const edits = current.filter(({ fingerprint }) => !recorded.has(fingerprint)).map(({ name, at }) => ({ name, at }));
  const gone =
    recorded.size - new Set(current.map(({ fingerprint }) => fingerprint).filter((each) => recorded.has(each))).size;
  const deleted = (name: string): Edit => ({ name, at: undefined, note: 'this baseline is too old to name it' });
  const note = 'an override of it was deleted, or Woundlab has changed it';
  return [
    ...(gone > edits.length ? [deleted('a deleted rule')] : []),
    ...edits.filter(({ at }) => !isBundled(at.source)),
    // A rewording looks just like one rule deleted and another added.
    ...(gone > 0 && gone <= edits.length ? [{ ...deleted('perhaps a deleted rule'), isDoubtful: true }] : []),
    ...edits.filter(({ at }) => isBundled(at.source)).map((edit) => ({ ...edit, note, isDoubtful: true })),
  ];
}
