/** Describes what the compiler's tables and a rule set's declarations hold. */
import { type Span, textOf } from '../../base/source.js';
import { BUILT_INS } from '../built-ins.js';
import { DECK_ACTIONS } from '../check/decks.js';
import { typeOfField } from '../check/fields.js';
import { GROUPS, QUERIES } from '../check/groups.js';
import type { Checker } from '../check/scope.js';
import type { Local } from '../check/typed.js';
import { describe, recordNameOf, type Type } from '../check/types.js';
import type { Field, Rule } from '../definitions.js';
import { PROPERTIES, type Property } from '../properties.js';
import type { Meaning } from './answers.js';

export interface TypedMeaning extends Meaning {
  readonly type?: Type;
}

function typeText(type: Type): string {
  if (type.kind === 'list') return `a list of ${type.field.holds!.name}`;
  if (type.kind === 'record') return recordNameOf(type) ?? 'nothing';
  return type.kind === 'choice' ? type.names.join(' | ') : describe(type);
}

/** The comment lines straight above a declaration. */
function commentAbove({ source, start }: Span): string {
  const lines = source.text.slice(0, start).split('\n').slice(0, -1);
  const comment = lines.slice(lines.findLastIndex((line) => !/^\s*#/.test(line)) + 1);
  return comment.map((line) => line.replace(/^\s*#+/, '').trim()).join(' ');
}

export const keyword = (label: string): Meaning => ({ label, kind: 'keyword' });

export const localMeaning = ({ name, at }: Local, type: Type): TypedMeaning => ({
  label: name,
  kind: 'variable',
  detail: typeText(type),
  at,
  type,
});

export function fieldMeaning(checker: Checker, field: Field): TypedMeaning {
  const { name, role, initial, description, at } = field;
  const type = typeOfField(checker, field);
  const start = initial && `${role === 'track' ? 'It starts at' : 'Default:'} ${textOf(initial.at)}`;
  const about = [description || commentAbove(at), start].filter(Boolean).join('\n');
  return { label: name, kind: 'property', detail: `${role}, ${typeText(type)}`, about, at, type };
}

export function ruleMeaning({ name, parameters, at }: Rule): Meaning {
  return {
    label: name,
    kind: 'function',
    detail: `(${parameters.map((one) => one.name).join(', ')})`,
    about: commentAbove(at),
    at,
  };
}

/** What follows the dot after something of this kind, or stands alone if it is the fight. */
export function membersOf(checker: Checker, owner: string): TypedMeaning[] {
  const properties: ReadonlyMap<string, Property> | undefined = PROPERTIES[owner as keyof typeof PROPERTIES];
  return [
    ...checker.definitions.fields
      .filter((field) => field.owner === owner && !field.partOf?.isDeck)
      .map((field) => fieldMeaning(checker, field)),
    ...Array.from(
      properties ?? [],
      ([label, { type, about }]): TypedMeaning => ({ label, kind: 'property', detail: typeText(type), about, type }),
    ),
  ];
}

/** Rules come first, since one hides a built-in of its name. */
export function functionsOf({ definitions }: Checker): Meaning[] {
  const called = (label: string, given: string, about: string): Meaning => ({
    label,
    kind: 'function',
    detail: `(${given})`,
    about,
  });
  return [
    ...Array.from(definitions.rules.values(), ruleMeaning),
    ...Array.from(BUILT_INS, ([name, { parameters, isVariadic, about }]) =>
      called(name, Object.keys(parameters).join(', ') + (isVariadic ? ', …' : ''), about),
    ),
    ...Array.from(GROUPS, ([name, { of }]) => called(name, of, 'A group, for a loop or a query.')),
    ...Array.from(QUERIES, ([name, { needsBy }]) =>
      called(name, `item in group where …${needsBy ? ' by …' : ''}`, 'A query. "where" can be left out.'),
    ),
    ...Array.from(DECK_ACTIONS, ([name, about]) => called(name, 'deck', about)),
    called('reroll', 'face in pool where …', 'Rolls some dice of a pool again.'),
    called('roll', 'dice', 'Rolls held dice.'),
    called('dice', '1d6', 'Holds dice, to be rolled later.'),
    called('pool', '3d6', 'Rolls dice, and keeps their faces.'),
    called('original', '…', 'Runs the rule that this one replaced.'),
  ];
}
