/** Names, members and indexes: whatever can be read, and perhaps changed. */
import { type Span, textOf } from '../../base/source.js';
import { suggest } from '../../base/suggest.js';
import { areNumbers, type Field, type FieldOwner, nameFor, nameForCard, ownerFor, recordIn } from '../definitions.js';
import { hidesBuiltIn } from '../hiding.js';
import { PROPERTIES } from '../properties.js';
import type { Expression, ExpressionOf, Name } from '../syntax.js';
import { choiceNamed, fit } from './choices.js';
import { expression, number } from './expressions.js';
import { defaultOf, typeOfField } from './fields.js';
import { copiedTo } from './pools.js';
import { isSurelyNothing, membersOf, nothingNamed, recordWith, unknownField } from './records.js';
import type { Scope } from './scope.js';
import type { Typed } from './typed.js';
import { COMBATANT, choiceOf, describe, FLAG, fitsAnywhere, NUMBER, recordOf, type Type, UNKNOWN } from './types.js';
import { namesOf, unknownMember, unknownName } from './unknown-names.js';

/** Which of a field's values is meant. A number that only may be one of the keys is checked in the fight. */
function keyAmong(scope: Scope, index: Expression, keys: readonly string[]): Typed {
  if (!areNumbers(keys)) return fit(scope, expression(scope, index), choiceOf(keys));
  const key = number(scope, index);
  if (key.kind !== 'constant' || keys.includes(String(Math.floor(key.value)))) return key;
  return scope.mistake(`These are numbered from ${keys[0]} to ${keys.at(-1)}, so there is no ${key.value}.`, key.at);
}

function fieldAt(scope: Scope, field: Field, holder: Typed | undefined, at: Span, index?: Expression): Typed {
  if (field.index && !index) {
    return scope.mistake(
      `"${field.name}" has a value for each ${areNumbers(field.index) ? 'number' : 'choice'}.`,
      at,
      `Say which: ${field.name}[${field.index[0]}]`,
    );
  }
  const key = index && field.index ? keyAmong(scope, index, field.index) : undefined;
  const place: Typed = { kind: 'field', field, holder, key, type: typeOfField(scope.checker, field, scope.unit), at };
  if (!index || key) return place;
  if (place.type.kind === 'list' || place.type.kind === 'pool') return indexed(scope, valueAt(scope, place), index);
  return scope.mistake(`"${field.name}" has only one value.`, index.at);
}

/** The stats or options, by choice or by number, that `name[…]` may mean. A track of that name has its own values. */
function familyOf({ checker, definitions }: Scope, owner: FieldOwner, name: string): Map<string, Field> {
  if (checker.field(owner, name)?.index) return new Map();
  const parts = definitions.fields.flatMap((field) =>
    field.owner === owner && field.partOf?.name === name ? field.partOf.key : [],
  );
  const numbers = parts.filter((key) => areNumbers([key])).sort((a, b) => Number(a) - Number(b));
  const members = (numbers.length > 0 ? numbers : definitions.choices).map(
    (choice) => [choice, checker.field(owner, nameFor(name, choice))] as const,
  );
  return new Map(members.flatMap(([choice, field]) => (field ? [[choice, field]] : [])));
}

function familyAt(
  scope: Scope,
  family: Map<string, Field>,
  holder: Typed | undefined,
  at: Span,
  index: Expression,
): Typed {
  const key = keyAmong(scope, index, [...family.keys()]);
  const members = new Map([...family].filter(([name]) => key.type.kind !== 'choice' || key.type.names.includes(name)));
  const types = Array.from(members.values(), (field) => typeOfField(scope.checker, field, scope.unit));
  const type = types.reduce((others, one) => scope.union(others, one, at));
  return { kind: 'family', members, holder, key, type, at };
}

/** The stat, option or track of this name, if there is one. */
function declared(
  scope: Scope,
  owner: FieldOwner,
  holder: Typed | undefined,
  name: string,
  at: Span,
  index?: Expression,
) {
  const family = index && familyOf(scope, owner, name);
  if (family?.size) return familyAt(scope, family, holder, at, index!);
  const field = scope.checker.field(owner, name);
  return field && fieldAt(scope, field, holder, at, index);
}

function property(kind: keyof typeof PROPERTIES, holder: Typed | undefined, name: string, at: Span): Typed | undefined {
  const found = PROPERTIES[kind].get(name);
  return found && { kind: 'property', name, holder, type: found.type, at };
}

function literal({ name, at }: Name): Typed | undefined {
  if (name === 'nobody') return { kind: 'nobody', type: COMBATANT, at };
  if (name === 'true' || name === 'false') return { kind: 'constant', value: Number(name === 'true'), type: FLAG, at };
  return undefined;
}

function named(scope: Scope, node: ExpressionOf<'name'>, index?: Expression): Typed {
  const { name, at } = node;
  const binding = scope.locals.get(name);
  if (binding) {
    const local: Typed = { kind: 'local', local: binding.local, type: binding.type, at };
    return index ? indexed(scope, valueAt(scope, local), index) : local;
  }
  if (isSurelyNothing(scope.definitions, node)) return indexed(scope, nothingNamed(scope.definitions, node)!, index);
  const owner = scope.unit.of.field?.owner ?? 'fight';
  const type: Type = owner === 'combatant' || owner === 'side' ? { kind: owner } : recordOf(recordIn(owner));
  const own = owner !== 'fight' && declared(scope, owner, { kind: 'owner', type, at }, name, at, index);
  const field = own || declared(scope, 'fight', undefined, name, at, index);
  if (field) return field;
  if (name === 'self' && scope.unit.of.field?.isReport)
    return indexed(scope, { kind: 'owner', type: COMBATANT, at }, index);
  const found = literal(node) ?? property('fight', undefined, name, at) ?? choiceNamed(scope.definitions, name, at);
  return indexed(
    scope,
    found ??
      nothingNamed(scope.definitions, node) ??
      (node.asDice ? expression(scope, node.asDice) : unknownName(scope, node)),
    index,
  );
}

function memberOfUnknown(scope: Scope, of: Typed, { member, at }: ExpressionOf<'member'>, index?: Expression): Typed {
  const ofRecords = scope.definitions.records.flatMap((record) => membersOf(scope.definitions, record));
  const known = [...ofRecords, ...namesOf(scope, 'combatant'), ...namesOf(scope, 'side'), ...PROPERTIES.blow.keys()];
  const isKnown = known.includes(member.name) || (index && familyOf(scope, 'combatant', member.name).size > 0);
  if (isKnown || of.kind === 'mistake') return { kind: 'mistake', parts: [of], type: UNKNOWN, at };
  return scope.mistake(`No stat or track is called "${member.name}".`, member.at, suggest(member.name, known), [of]);
}

function member(scope: Scope, node: ExpressionOf<'member'>, index?: Expression): Typed {
  const of = expression(scope, node.of);
  const { name } = node.member;
  const { kind } = of.type;
  if (fitsAnywhere(of.type)) return memberOfUnknown(scope, of, node, index);
  if (of.type.kind === 'record') {
    const record = recordWith(scope, of.type, name);
    return (
      (record && declared(scope, ownerFor(record), of, name, node.at, index)) || unknownField(scope, record, node, of)
    );
  }
  if (kind !== 'combatant' && kind !== 'side' && kind !== 'blow') {
    const mend = kind === 'list' ? `Pick one of its records: first(each in ${textOf(of.at)}).${name}` : undefined;
    return scope.mistake(`This is ${describe(of.type)}, which has no "${name}".`, of.at, mend, [of]);
  }
  const own = kind !== 'blow' && scope.checker.field(kind, name);
  const isBuiltIn = own && PROPERTIES[kind].has(name) && !hidesBuiltIn(scope.definitions, `value ${name}`, node.at);
  const field = kind !== 'blow' && !isBuiltIn && declared(scope, kind, of, name, node.at, index);
  return field || indexed(scope, property(kind, of, name, node.at) ?? unknownMember(scope, kind, node, of), index);
}

/** A face of the pool or a record of the list, or the value itself if there is no index. */
function indexed(scope: Scope, value: Typed, index: Expression | undefined): Typed {
  if (!index) return value;
  if (value.type.kind === 'list') {
    const type = recordOf(value.type.field.holds!.name);
    return { kind: 'item', list: value, place: number(scope, index), type, at: value.at };
  }
  const [pool, rank] = [scope.expect(value, 'pool'), number(scope, index)];
  const { at } = value;
  return pool.type.kind === 'pool'
    ? { kind: 'face', pool, rank, type: NUMBER, at }
    : { kind: 'mistake', parts: [pool, rank], type: UNKNOWN, at };
}

function resolve(scope: Scope, node: Expression, index?: Expression): Typed {
  if (node.kind === 'name') return named(scope, node, index);
  if (node.kind === 'member') return member(scope, node, index);
  if (node.kind === 'index' && !index) return resolve(scope, node.of, node.index);
  return indexed(scope, expression(scope, node), index);
}

function fieldsAt(place: Typed): Field[] {
  return place.kind === 'field' ? [place.field] : place.kind === 'family' ? [...place.members.values()] : [];
}

function noteReading(scope: Scope, place: Typed): void {
  const { checker, unit } = scope;
  if (place.kind === 'property' && !place.holder && place.name === 'round') unit.reads.add('round');
  if (place.kind === 'property' && place.name === 'acted') checker.usage.readsActed = true;
  for (const field of fieldsAt(place)) {
    checker.usage.read.add(field);
    unit.reads.add(field);
    const setBy = field.owner === 'side' ? 'fight' : field.owner;
    for (const card of field.cards ?? []) checker.usage.read.add(checker.field(setBy, nameForCard(field.name, card))!);
    const formula = field.timing === 'live' && defaultOf(checker, field, unit)?.unit;
    if (!formula) continue;
    scope.include(formula, place.at);
    for (const input of formula.reads) unit.reads.add(input);
  }
}

function valueAt(scope: Scope, place: Typed): Typed {
  noteReading(scope, place);
  const mayChange = place.kind === 'field' || (place.kind === 'local' && place.local.changes);
  return mayChange ? copiedTo(place.at, place) : place;
}

export const read = (scope: Scope, node: Expression): Typed => valueAt(scope, { ...resolve(scope, node), at: node.at });

function refuseChange(scope: Scope, place: Typed): Typed | undefined {
  const { kind, type, at } = place;
  if (fitsAnywhere(type) && kind !== 'local') return place;
  if (kind === 'local') {
    return type.kind === 'pool' && type.origin !== place.local.at
      ? scope.mistake('A pool that a rule is given cannot be changed.', at, 'Make a new one with "let".')
      : undefined;
  }
  if (kind !== 'field' && kind !== 'family') {
    const holder = kind === 'property' && (place.holder?.type.kind as keyof typeof PROPERTIES | undefined);
    const mend = holder ? PROPERTIES[holder].get(place.name)?.changedBy : undefined;
    return scope.mistake(`"${textOf(at)}" cannot be changed.`, at, mend);
  }
  if (type.kind === 'list') return scope.mistake('A list keeps its records.', at, 'Change a stat of one of them.');
  if (type.kind === 'deck') return scope.mistake('A deck cannot be set.', at, 'Use draw(…) and shuffle(…).');
  for (const field of fieldsAt(place)) {
    if (field.role === 'option')
      return scope.mistake('An option cannot be changed in a fight.', at, 'Use a fight track.');
    if (field.timing !== 'live') continue;
    const mend = 'Change what its formula reads, or make it a "starting" stat.';
    return scope.mistake(`"${textOf(field.at)}" is a live stat, which rules cannot set.`, at, mend);
  }
  return undefined;
}

/**
 * Checks a change to a place, which a compound one such as `+=` also reads.
 * The target comes back with the type that the value must fit.
 */
export function change(
  scope: Scope,
  node: Expression,
  isCompound: boolean,
  checkValue: (wanted: Type) => Typed,
): { target: Typed; value: Typed } {
  const resolved = resolve(scope, node);
  const given = checkValue(resolved.type);
  if (isCompound) noteReading(scope, resolved);
  const place = isCompound ? scope.expect(resolved, 'number', node.at) : resolved;
  const refused = refuseChange(scope, place);
  if (refused) return { target: refused, value: given };
  let type: Type = place.type;
  if (place.kind === 'local') {
    const binding = scope.locals.get(place.local.name)!;
    // A loop may have read it already, so there it keeps to the choices that it had.
    if (binding.loop === scope.loop && given.type.kind === 'choice' && type.kind === 'choice') {
      type = binding.type = scope.union(binding.type, given.type, given.at);
    }
  } else scope.effect(place.at);
  const { changed } = scope.checker.usage;
  for (const field of fieldsAt(place)) if (!changed.has(field)) changed.set(field, place.at);
  const value = fit(scope, given, type);
  const isOwnPool = place.kind === 'local' && type.kind === 'pool';
  return { target: { ...place, type }, value: isOwnPool ? copiedTo(place.local.at, value) : value };
}
