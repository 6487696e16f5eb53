/** The names that can be used at a place in a rules file. */
import type { Span } from '../../base/source.js';
import { GROUPS } from '../check/groups.js';
import type { Checker } from '../check/scope.js';
import type { Local, Typed, TypedSelection, TypedStatement } from '../check/typed.js';
import { recordNameOf, recordOf, type Type, UNKNOWN } from '../check/types.js';
import { MOMENTS, ownerFor } from '../definitions.js';
import { BUILT_IN } from '../link.js';
import { LINE_STARTS, STATEMENTS } from '../parse.js';
import { INITIATIVES } from '../rule-set.js';
import { codeOf, depthOf, type RulesAnalysis } from './analysis.js';
import type { Meaning } from './answers.js';
import { functionsOf, keyword, localMeaning, membersOf, type TypedMeaning } from './meanings.js';
import { OPERATOR_WORDS } from './words.js';

export type TypedPart = Typed | TypedStatement | (TypedSelection & { readonly kind?: never });

/** These lead out of a tree, to declarations and to other rules. */
const REFERENCES = new Set(['at', 'type', 'instance', 'field', 'local', 'item', 'written']);

/** Every part of the typed tree that is written in one file. It knows no kind of node, and so needs no change for a new one. */
export function partsIn({ instances, defaults }: Checker, path: string): TypedPart[] {
  const parts: TypedPart[] = [];
  const seen = new Set<object>();
  const visit = (node: unknown): void => {
    if (!(node instanceof Object) || seen.has(node)) return;
    seen.add(node);
    const { at } = (Array.isArray(node) ? {} : node) as { at?: Span };
    if (at && at.source.path !== path) return;
    if (at) parts.push(node as TypedPart);
    for (const [key, part] of Object.entries(node)) if (!REFERENCES.has(key)) visit(part);
  };
  for (const byTypes of instances.values()) for (const { instance } of byTypes.values()) visit(instance.body);
  for (const { initial } of defaults.values()) visit(initial);
  return parts;
}

/** Whether some code closes the block that it starts in, or, if it `opens` one, that block. */
function leavesBlock(code: string, opens: boolean): boolean {
  let depth = opens ? 0 : 1;
  return [...code.matchAll(/[{}]/g)].some(([brace]) => (brace === '{' ? ++depth : --depth) === 0);
}

/** Innermost first. `before` is the code up to the place. */
function localsAt(checker: Checker, path: string, before: string): TypedMeaning[] {
  const found: TypedMeaning[] = [];
  const offer = (local: Local, type: Type, opens: boolean): void => {
    const { source, start } = local.at;
    const isVisible = source.path === path && start <= before.length && !leavesBlock(before.slice(start), opens);
    if (isVisible) found.push(localMeaning(local, type));
  };
  for (const byTypes of checker.instances.values()) {
    for (const { instance } of byTypes.values())
      for (const { local, type } of instance.parameters) offer(local, type, true);
  }
  for (const part of partsIn(checker, path)) {
    if (part.kind === 'let') offer(part.local, part.value.type, false);
    if (part.kind === 'for') offer(part.from.item, part.from.itemType, true);
  }
  // A query's item is read from the line itself, which seldom parses while it is typed.
  const items = before
    .slice(before.lastIndexOf('\n') + 1)
    .matchAll(/(?:\(|\bfor)\s*([\p{L}_][\p{L}\d_]*)\s+in\s+(?:(?:fighting|waiting)\s+)?(?:\w+\.)*(\w*)/giu);
  const itemOf = (group: string): Type => {
    const list = checker.definitions.fields.find(({ name, holds }) => name === group && holds?.isList);
    return list ? recordOf(list.holds!.name) : (GROUPS.get(group)?.item ?? UNKNOWN);
  };
  return [
    ...Array.from(
      items,
      ([, label, group]): TypedMeaning => ({
        label: label!.toLowerCase(),
        kind: 'variable',
        type: itemOf(group!),
      }),
    ),
    ...found.sort((a, b) => b.at!.start - a.at!.start),
  ];
}

/** The members of what stands before a dot. Where its type is unknown, a combatant is by far the likeliest. */
function membersAfter(checker: Checker, chain: string, plain: readonly TypedMeaning[]): TypedMeaning[] {
  let members = plain;
  for (const name of chain.toLowerCase().split('.')) {
    const found = members.find(({ label, type }) => label === name && type)?.type ?? UNKNOWN;
    const owner = found.kind === 'record' ? ownerFor(recordNameOf(found) ?? '') : found.kind;
    members = membersOf(checker, owner === 'unknown' ? 'combatant' : owner);
  }
  return [...members];
}

function constantsOf({ checker, gathered }: RulesAnalysis): Meaning[] {
  const declarations = gathered.flatMap((file) => file.declarations).toReversed();
  const written = declarations.flatMap((one) => ('choices' in one ? (one.choices ?? []) : []));
  const { choices, sets } = checker.definitions;
  return [
    ...choices.map(
      (label): Meaning => ({
        label,
        kind: 'constant',
        detail: 'a choice',
        at: written.find(({ name }) => name === label)?.at,
      }),
    ),
    ...declarations.flatMap((one): Meaning[] =>
      one.kind === 'choices'
        ? [{ label: one.name, kind: 'constant', detail: sets.get(one.name)?.join(' | '), at: one.at }]
        : [],
    ),
    ...BUILT_IN.fight.map(keyword),
    ...(checker.definitions.records.length > 0 ? [keyword('nothing')] : []),
  ];
}

/** What a word that starts at `offset` could be, with those first that hide others. */
export function namesAt(analysis: RulesAnalysis, path: string, text: string, offset: number): TypedMeaning[] {
  const { checker } = analysis;
  const before = codeOf(text).slice(0, offset);
  const line = before.slice(before.lastIndexOf('\n') + 1);
  const isInRule = depthOf(before) > 0;
  const constants = (labels: readonly string[]): Meaning[] => labels.map((label) => ({ label, kind: 'constant' }));
  if (!isInRule) {
    if (/^\s*(also\s+)?on\s+((side|fight)\s+)?$/i.test(line)) return constants(MOMENTS);
    if (/^\s*(refuse\s+)?initiative\s+$/i.test(line)) return constants(INITIATIVES);
    if (line.trim() === '' && !/[=|,]\s*$/.test(before.slice(-200)))
      return LINE_STARTS.filter((word) => !STATEMENTS.includes(word)).map(keyword);
  }
  // In a default, a combatant's other stats need no "self".
  const own = isInRule ? [] : membersOf(checker, /\bside\s+track\b/i.test(line) ? 'side' : 'combatant');
  const values = [...localsAt(checker, path, before), ...own, ...membersOf(checker, 'fight')];
  const chain = /([\p{L}\d_.]*)(?<!\.)\.$/u.exec(line.slice(-200))?.[1];
  if (chain !== undefined) return /^\d+$/.test(chain) ? [] : membersAfter(checker, chain, values);
  const words = /(^|[{:])\s*$/.test(line) && isInRule ? STATEMENTS : OPERATOR_WORDS;
  return [...values, ...functionsOf(checker), ...constantsOf(analysis), ...words.map(keyword)];
}
