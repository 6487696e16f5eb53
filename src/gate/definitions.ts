import { fingerprintOfText } from '../analysis/changes.js';
import type { Source, Span } from '../base/source.js';
import { asWritten, type Field, type Hook, keyOf, type Rule, recordIn } from '../language/definitions.js';
import type { RuleSet } from '../language/rule-set.js';
import { fileName, isBundled } from '../scenario/files.js';

/** What a baseline keeps of a rule, a moment, a field or a set of choices. */
export interface RecordedDefinition {
  /** The words that open it: `rule wound`, `also on turn`. */
  readonly name: string;
  /** See `labelOf`. A set of choices has none. */
  readonly file: string;
  /** Of what it does, whatever its place, spacing, comments and narration. */
  readonly fingerprint: string;
}

export interface Definition extends RecordedDefinition {
  readonly at: Span | undefined;
  /** False if it was replaced by a rule that never calls `original`. */
  readonly isInUse: boolean;
}

/** A name for a file that is the same from any working folder. */
export function labelOf(source: Source): string {
  return isBundled(source) ? source.path : fileName(source.path);
}

const WITHOUT_EFFECT = new Set(['at', 'description', 'replaces', 'original', 'changed', 'isTold', 'mark', 'partOf']);

/** Parts that are empty are left out and the rest are sorted, so that the syntax tree can grow. */
function meaningOf(node: unknown): unknown {
  if (Array.isArray(node)) return node.filter((item) => item?.kind !== 'say').map(meaningOf);
  if (typeof node !== 'object' || node === null) return node;
  return Object.entries(node)
    .filter(([key, part]) => !WITHOUT_EFFECT.has(key) && (part ?? false) !== false)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([key, part]) => [key, meaningOf(part)]);
}

function definition(name: string, node: object, at: Span | undefined, isInUse = true): Definition {
  const fingerprint = fingerprintOfText(asWritten(JSON.stringify([name, meaningOf(node)])));
  return { name: asWritten(name), file: at ? labelOf(at.source) : '', fingerprint, at, isInUse };
}

/** A rule or a moment, after those that it replaced. */
function layersOf(name: string, rule: Rule, isInUse = true): Definition[] {
  const callsOriginal = (): boolean => JSON.stringify(meaningOf(rule.body)).includes('["name","original"]');
  const earlier = rule.original ? layersOf(name, rule.original, isInUse && callsOriginal()) : [];
  return [...earlier, definition(name, rule, rule.at, isInUse)];
}

export function hookName({ also, owner, name }: Hook): string {
  return `${also ? 'also ' : ''}on ${owner === 'combatant' ? '' : `${owner} `}${name}`;
}

export function fieldName({ role, owner, name, cards }: Field): string {
  if (recordIn(owner)) return `${role} ${name} of ${owner}`;
  if (cards) return `${owner === 'combatant' ? '' : `${owner} `}deck ${name}`;
  return `${role === 'track' && owner !== 'combatant' ? `${owner} ` : ''}${role} ${name}`;
}

const known = new WeakMap<RuleSet, Definition[]>();

/** In an order that only the order of one moment's parts can change. */
export function definitionsOf(ruleSet: RuleSet): Definition[] {
  const { fields, rules, hooks, sets, reported } = ruleSet.definitions;
  const inOrder = <T>(items: Iterable<T>, key: (item: T) => string): T[] =>
    [...items].sort((a, b) => Number(key(a) > key(b)) - Number(key(a) < key(b)));
  // A cell's setup has the values of its stats and options.
  const withoutDefault = (field: Field): Field => (field.role === 'track' ? field : { ...field, initial: null });
  const definitions = known.get(ruleSet) ?? [
    ...inOrder(hooks, keyOf).flatMap((hook) => layersOf(hookName(hook), hook)),
    ...inOrder(rules.values(), ({ name }) => name).flatMap((rule) => layersOf(`rule ${rule.name}`, rule)),
    ...inOrder(fields, keyOf).map((field) => definition(fieldName(field), withoutDefault(field), field.at)),
    ...inOrder(reported, ({ name }) => name).flatMap((one) =>
      one.formula ? definition(`report ${one.name}`, one, one.at) : [],
    ),
    ...inOrder(sets, ([name]) => name).map(([name, choices]) => definition(`choices ${name}`, choices, undefined)),
  ];
  known.set(ruleSet, definitions);
  return definitions;
}

/** The same for rules that differ only in their comments, narration and layout. */
export function fingerprintOfRules(ruleSet: RuleSet): string {
  return fingerprintOfText(String(definitionsOf(ruleSet).map(({ fingerprint }) => fingerprint)));
}
