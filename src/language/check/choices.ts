import type { Span } from '../../base/source.js';
import { STATUSES } from '../../state/combatants.js';
import type { Definitions } from '../definitions.js';
import type { Name } from '../syntax.js';
import type { Scope } from './scope.js';
import type { Local, Typed } from './typed.js';
import { choiceOf, fitsAnywhere, type Type } from './types.js';

export function choiceNamed({ choices }: Definitions, name: string, at: Span): Typed | undefined {
  const value = choices.indexOf(name);
  return value < 0 ? undefined : { kind: 'constant', value, type: choiceOf([name]), at };
}

/** The smallest declared set that holds these choices: what something that starts as one of them may become. */
export function setAround({ sets, fields }: Definitions, type: Type): Type {
  if (type.kind !== 'choice') return type;
  const declared = [STATUSES, ...sets.values(), ...fields.map(({ choices }) => choices ?? [])];
  const holding = declared.filter((set: readonly string[]) => type.names.every((name) => set.includes(name)));
  return choiceOf(holding.sort((a, b) => a.length - b.length)[0] ?? type.names);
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
  return type.kind === 'choice' ? among(scope, checked, type.names) : checked;
}
