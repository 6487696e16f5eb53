/** What loops and queries go through. */
import { suggest } from '../../base/suggest.js';
import type { Expression, ExpressionOf, Selection } from '../syntax.js';
import { wrongArguments } from './calls.js';
import { bind, ranked } from './choices.js';
import { expression, flag, maybe, number } from './expressions.js';
import { asAmount } from './notation.js';
import type { Loop, Scope } from './scope.js';
import type { GroupName, QueryName, Typed, TypedGroup, TypedSelection } from './typed.js';
import { COMBATANT, choiceOf, describe, FLAG, fitsAnywhere, NUMBER, recordOf, type Type, UNKNOWN } from './types.js';

interface NamedGroup {
  readonly of: 'combatant' | 'side';
  readonly item: Type;
}

/** Each group that is written as a call, with what it is given and what it holds. */
export const GROUPS: ReadonlyMap<string, NamedGroup> = new Map(
  Object.entries({
    allies: { of: 'combatant', item: COMBATANT },
    enemies: { of: 'combatant', item: COMBATANT },
    members: { of: 'side', item: COMBATANT },
    targets: { of: 'combatant', item: COMBATANT },
    blows: { of: 'combatant', item: { kind: 'blow' } },
  } satisfies Record<GroupName, NamedGroup>),
);

interface Query {
  /** Undefined where it picks one of the items. */
  readonly result?: Type;
  readonly needsBy?: true;
  /** Whether a `by` may give each item a weight. */
  readonly weighs?: true;
  readonly rolls?: true;
}

export const QUERIES: ReadonlyMap<string, Query> = new Map(
  Object.entries({
    count: { result: NUMBER },
    any: { result: FLAG },
    first: {},
    random: { weighs: true, rolls: true },
    sum: { result: NUMBER, needsBy: true },
    best: { needsBy: true },
    worst: { needsBy: true },
    random_best: { needsBy: true, rolls: true },
    random_worst: { needsBy: true, rolls: true },
    highest: { result: NUMBER, needsBy: true },
    lowest: { result: NUMBER, needsBy: true },
  } satisfies Record<QueryName, Query>),
);

type GroupWithItem = readonly [group: TypedGroup, item: Type];

const wrong = (mistake: Typed): GroupWithItem => [{ kind: 'faces', pool: mistake }, UNKNOWN];

function ofCombatants(scope: Scope, { group: node }: Selection): GroupWithItem | undefined {
  const named = node.kind === 'call' ? GROUPS.get(node.callee.name) : undefined;
  if (!named && (node.kind !== 'name' || node.name !== 'everyone')) return undefined;
  if (scope.isDefault) {
    return wrong(scope.mistake('A default cannot look at others.', node.at, 'Set the value in: also on setup(self)'));
  }
  if (node.kind !== 'call' || !named) return [{ kind: 'everyone' }, COMBATANT];
  if (node.args.length !== 1) return wrong(wrongArguments(scope, node, 'self'));
  const of = scope.expect(expression(scope, node.args[0]!), named.of);
  return [{ kind: node.callee.name as GroupName, of }, named.item];
}

function ofValues(scope: Scope, { group: node, upTo }: Selection): GroupWithItem {
  if (upTo) return [{ kind: 'range', from: number(scope, node), to: number(scope, upTo) }, NUMBER];
  const { sets, rules } = scope.definitions;
  const names = node.kind === 'name' && !scope.locals.has(node.name) && sets.get(node.name);
  if (names) return [{ kind: 'choices', names }, choiceOf(names)];
  if (node.kind === 'call' && node.callee.name !== 'pool' && !rules.has(node.callee.name)) {
    const { name, at } = node.callee;
    return wrong(scope.mistake(`No group is called "${name}".`, at, suggest(name, GROUPS.keys())));
  }
  const pool = expression(scope, node);
  if (pool.type.kind === 'pool') return [{ kind: 'faces', pool }, NUMBER];
  if (pool.type.kind === 'list') return [{ kind: 'records', list: pool }, recordOf(pool.type.field.holds!.name)];
  if (fitsAnywhere(pool.type)) return wrong(pool);
  const mend = pool.type.kind === 'side' ? 'Write: members(…)' : 'Try allies(self), everyone or 1..3.';
  return wrong(scope.mistake(`This must be a group, but it is ${describe(pool.type)}.`, node.at, mend, [pool]));
}

/** Checks a selection, and then `checkInside` in a scope that names its item. */
export function selection<T>(scope: Scope, from: Selection, checkInside: (inner: Scope) => T): [TypedSelection, T] {
  const {
    fighting,
    waiting,
    group: { at },
  } = from;
  const size = from.sample && number(scope, from.sample);
  if (size) scope.effect(size.at);
  const [group, itemType] = ofCombatants(scope, from) ?? ofValues(scope, from);
  if (fighting && itemType.kind !== 'combatant' && itemType.kind !== 'unknown') {
    scope.mistake('Only combatants can be fighting.', at);
  }
  if (waiting && (fighting || group.kind === 'targets')) {
    scope.mistake('Whoever is waiting is not yet fighting.', at, 'Write waiting allies(…), or waiting enemies(…).');
  } else if (waiting && itemType.kind !== 'combatant' && itemType.kind !== 'unknown') {
    scope.mistake('Only combatants can be waiting.', at);
  }
  const loop: Loop = { isStopped: false };
  const inner = scope.inner(loop);
  const item = bind(inner, from.item, itemType);
  return maybe(scope, () => {
    const where = from.where ? flag(inner, from.where) : undefined;
    const all: TypedSelection = { item, itemType, group, fighting, waiting, where, at };
    const some = size && ({ ...all, group: { kind: 'sample', size, from: all }, where: undefined } as const);
    return [some ?? all, checkInside(inner)];
  });
}

export function query(scope: Scope, node: ExpressionOf<'query'>): Typed {
  const {
    callee: { name },
    at,
  } = node;
  const { result, needsBy, weighs, rolls } = QUERIES.get(name)!;
  if (needsBy && !node.by) {
    return scope.mistake(`"${name}" needs a value for each.`, at, `End it with: by ${node.from.item.name}.…`);
  }
  if (!needsBy && !weighs && node.by)
    return scope.mistake(`"${name}" takes no "by".`, node.by.at, 'To narrow the group, use "where".');
  const measure = (inner: Scope, by: Expression): Typed =>
    result || weighs ? number(inner, by) : inner.expect(ranked(inner, [expression(inner, asAmount(by))])[0]!, 'number');
  const [from, by] = selection(scope, node.from, (inner) => (node.by ? measure(inner, node.by) : undefined));
  if (rolls) scope.effect(at);
  return { kind: 'query', name: name as QueryName, from, by, type: result ?? from.itemType, at };
}
