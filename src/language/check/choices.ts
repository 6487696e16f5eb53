import type { Span } from '../../base/source.js';
import { STATUSES } from '../../state/combatants.js';
import type { Definitions } from '../definitions.js';
import type { Name } from '../syntax.js';
import type { Scope } from './scope.js';
import type { Local, Typed } from './typed.js';
import { choiceOf, fitsAnywhere, NUMBER, type Type } from './types.js';

export function choiceNamed({ choices }: Definitions, name: string, at: Span): Typed | undefined {
  const value = choices.indexOf(name);
  return value < 0 ? undefined : { kind: 'constant', value, type: choiceOf([name]), at };
}

/** The declared sets that hold all these choices, the smallest first. */
function setsHolding({ sets, fields }: Definitions, names: readonly string[]): (readonly string[])[] {
  const declared: (readonly string[])[] = [
    STATUSES,
    ...sets.values(),
    ...fields.map(({ choices, cards }) => choices ?? cards ?? []),
  ];
  return declared.filter((set) => names.every((name) => set.includes(name))).sort((a, b) => a.length - b.length);
}

/** The smallest declared set that holds these choices: what something that starts as one of them may become. */
export function setAround(definitions: Definitions, type: Type): Type {
  if (type.kind !== 'choice') return type;
  return choiceOf(setsHolding(definitions, type.names)[0] ?? type.names);
}

/** Choices as numbers, by their order in a set that holds them all. Other values are left as they are. */
export function ranked(scope: Scope, values: readonly Typed[]): Typed[] {
  const lists = values.flatMap(({ type }) => (type.kind === 'choice' ? [type.names] : []));
  if (lists.length === 0 || values.some(({ type }) => type.kind !== 'choice' && !fitsAnywhere(type)))
    return [...values];
  const sets = setsHolding(scope.definitions, lists.flat());
  // Two sets may hold the same choices in different orders, and then a stat's own set is meant.
  const names = sets.find((set) => lists.some((list) => String(list) === String(set))) ?? sets[0];
  if (names) return values.map((choice) => ({ kind: 'rank', choice, names, type: NUMBER, at: choice.at }));
  const cause = 'These choices are not of one set, so they have no order.';
  const mistake = scope.mistake(
    cause,
    values.at(-1)!.at,
    'List them together, lowest first: choices size: small | large',
  );
  return values.map(() => mistake);
}

/** Makes a local. One that will be changed may become any choice of the set that it starts in. */
export function bind(scope: Scope, name: Name, type: Type): Local {
  return scope.declare(name, scope.changes(name.name) ? setAround(scope.definitions, type) : type);
}

/** The value, unless it is a choice that can never be one of those allowed. */
export function among(scope: Scope, value: Typed, allowed: readonly string[]): Typed {
  const { type, at } = value;
  if (type.kind !== 'choice' || type.names.some((name) => allowed.includes(name))) return value;
  const cause = `"${type.names.join('", "')}" is not one of the choices here.`;
  return scope.mistake(cause, at, `Choose from: ${allowed.join(', ')}.`, [value]);
}

/** The value, if it may be of the type. A choice that only may fit is checked again in the fight. */
export function fit(scope: Scope, value: Typed, type: Type): Typed {
  if (fitsAnywhere(type)) return value;
  const checked = scope.expect(value, type.kind);
  if (type.kind === 'choice') return among(scope, checked, type.names);
  if (type.kind !== 'pool') scope.union(type, checked.type, checked.at);
  return checked;
}
