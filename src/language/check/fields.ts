/** The types of stats, options and tracks, and what their defaults mean. */
import { isWhole } from '../../dice/arithmetic.js';
import { DiceError } from '../../dice/error.js';
import type { Field } from '../definitions.js';
import type { Value } from '../rule-set.js';
import { choiceNamed, fit, setAround } from './choices.js';
import { held } from './dice.js';
import { expression } from './expressions.js';
import { asAmount, diceOf, readDice } from './notation.js';
import { poolAt } from './pools.js';
import { isSurelyNothing } from './records.js';
import { type Checker, type Quiet, Scope, Unit } from './scope.js';
import type { Typed, TypedField } from './typed.js';
import { choiceOf, DICE, describe, NUMBER, recordOf, type Type, UNKNOWN } from './types.js';

/** The schedule reads these of the core library's fields itself. */
export const SCHEDULED = ['initiative', 'turn_order'];

const LIVE: Quiet = { reason: 'a live stat', mend: 'Roll them in a stat of their own, and use that stat here.' };

const REPORT: Quiet = { reason: 'a reported formula', mend: 'Do it in the aftermath, and report a track.' };

/** The default as a scenario would give it, unless it is a formula or there is none. */
export function plainDefault(checker: Checker, field: Field): Value | undefined {
  const { initial } = field;
  const isName = (name: string): boolean => checker.declares(name);
  if (initial?.kind === 'name' && (!initial.asDice || isName(initial.name) || field.choices)) {
    const { name, at } = initial;
    if (name === 'true' || name === 'false') return name === 'true';
    if (isSurelyNothing(checker.definitions, initial)) return undefined;
    const isChoice = !checker.field(field.owner, name) && choiceNamed(checker.definitions, name, at);
    return field.choices?.includes(name) || isChoice ? name : undefined;
  }
  const dice = initial ? diceOf(field.holdsDice ? asAmount(initial) : initial, isName) : undefined;
  return dice?.notation.kind === 'number' && !field.holdsDice ? dice.notation.value : dice;
}

function checkDefault(scope: Scope, field: Field): Typed {
  const initial = field.initial!;
  const plain = plainDefault(scope.checker, field);
  if (typeof plain === 'string') return choiceNamed(scope.definitions, plain, initial.at)!;
  const isHeld = field.holdsDice && (typeof plain === 'object' || ['arithmetic', 'roll'].includes(initial.kind));
  // Dice that could never be rolled are told of as they would be in a scenario.
  return isHeld || readDice(initial) instanceof DiceError ? held(scope, initial) : expression(scope, initial);
}

/** The fields whose defaults are being checked, the outermost first. */
function trailOf(unit: Unit | undefined): Field[] {
  return unit?.of.field ? [...trailOf(unit.caller?.unit), unit.of.field] : [];
}

/** A field's default, checked once. It is undefined if there is none, or if it needs itself. */
export function defaultOf(checker: Checker, field: Field, needer?: Unit): { initial: Typed; unit: Unit } | undefined {
  if (!field.initial || checker.defaults.has(field)) return checker.defaults.get(field);
  const trail = trailOf(needer);
  if (trail.includes(field)) {
    const circle = [...trail.slice(trail.indexOf(field)), field];
    const what = circle.every(({ timing }) => timing === 'live') ? 'live stats' : 'defaults';
    const cause = `These ${what} depend on each other in a cycle: ${circle.map(({ name }) => name).join(' → ')}`;
    checker.mistakes.add({ cause, at: field.at });
    return undefined;
  }
  const unit = new Unit({ field }, needer && { unit: needer, at: field.at });
  const scope = new Scope(
    checker,
    unit,
    new Map(),
    undefined,
    field.isReport ? REPORT : field.timing === 'live' ? LIVE : undefined,
  );
  checker.defaults.set(field, { initial: checkDefault(scope, field), unit });
  return checker.defaults.get(field);
}

function inferredType(checker: Checker, field: Field, needer: Unit | undefined): Type {
  const { type, at } = defaultOf(checker, field, needer)?.initial ?? { type: UNKNOWN, at: field.at };
  const allowed = [
    'unknown',
    'number',
    'flag',
    'choice',
    ...(field.role === 'track' ? ['dice', 'combatant', 'record'] : []),
  ];
  if (type.kind === 'pool' && field.role === 'track') return poolAt(field.at);
  if (allowed.includes(type.kind) || field.isReport) return setAround(checker.definitions, type);
  const mends: Partial<Record<Type['kind'], string>> = {
    dice: 'Declare it with "dice".',
    combatant: 'Use a track.',
    pool: 'Use a track.',
    record: `Say which kind it holds, with no default: ${field.name}: ${checker.definitions.records[0]}`,
  };
  checker.mistakes.add({ cause: `This ${field.role} cannot be ${describe(type)}.`, at, mend: mends[type.kind] });
  return UNKNOWN;
}

export function typeOfField(checker: Checker, field: Field, needer?: Unit): Type {
  if (field.cards) return { kind: 'deck', field };
  if (field.holds) return field.holds.isList ? { kind: 'list', field } : recordOf(field.holds.name);
  if (field.holdsDice) return DICE;
  if (field.choices) return choiceOf(field.choices);
  if (field.bounds || (field.whole && !field.replaces) || !field.initial) return NUMBER;
  if (!checker.fieldTypes.has(field)) checker.fieldTypes.set(field, inferredType(checker, field, needer));
  return checker.fieldTypes.get(field)!;
}

function checkPlainDefault(scope: Scope, field: Field): void {
  const { bounds, whole, name } = field;
  const { at } = field.initial!;
  const value = plainDefault(scope.checker, field);
  const isDice = typeof value === 'object';
  if (whole && (isDice ? !isWhole(value.notation) : !Number.isInteger(Number(value) || 0))) {
    const mend = 'Make it whole or, to allow fractions, give bounds with no "whole" after the colon.';
    scope.mistake(`This default ${isDice ? 'can roll' : 'is'} a fraction, but "${name}" is a whole number.`, at, mend);
    return;
  }
  const reach = typeof value === 'number' ? { lowest: value, highest: value } : value;
  if (bounds && typeof reach === 'object' && (reach.lowest < bounds.lowest || reach.highest > bounds.highest)) {
    scope.mistake(`This default ${isDice ? 'can fall' : 'is'} outside its own bounds.`, at);
  }
}

export function checkField(checker: Checker, field: Field): TypedField {
  const type = typeOfField(checker, field);
  const scope = new Scope(checker, new Unit({ field }));
  if (field.owner === 'combatant' && SCHEDULED.includes(field.name) && (type.kind !== 'number' || field.index)) {
    scope.mistake(`"${field.name}" orders the turns, so it must be one number.`, field.at);
  }
  const written = defaultOf(checker, field)?.initial;
  const initial = written && fit(scope, written, type);
  if (initial && initial.kind !== 'mistake') checkPlainDefault(scope, field);
  return { type, initial };
}
