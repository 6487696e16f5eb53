/** Where stats, options and tracks are kept, and what their defaults mean. */
import { type Field, keyOf } from '../definitions.js';
import { refuse } from '../diagnostics.js';
import { load, plus, scratchTable, times } from '../program/ops.js';
import type { Expr, Table } from '../program/program.js';
import type { Value } from '../rule-set.js';
import type { Owner } from '../syntax.js';
import { holdDice, refuseAsHeld } from './built-ins.js';
import { Checker } from './checker.js';
import { choiceNamed, fit, setAround } from './choices.js';
import { expression } from './expressions.js';
import { diceOf } from './notation.js';
import { describe, type Type, type Typed, typed, UNKNOWN } from './types.js';

export interface Storage {
  readonly type: Type;
  readonly table: Table;
  /** For a live stat, whether the scenario gave a value in place of its formula. Only then does `table` hold it. */
  readonly overridden?: Table;
}

export const widthOf = ({ index }: Field): number => index?.length ?? 1;

/** `holder` is a seat or a side, or 0 for the fight. `place` is among the field's index. */
export const slotOf = (field: Field, holder: Expr, place: Expr = 0): Expr => plus(times(holder, widthOf(field)), place);

export function fieldNamed(c: Checker, owner: Owner, name: string): Field | undefined {
  return c.fields.get(keyOf({ owner, name }));
}

/** What a slot of a field holds now. A live stat is worked out at each reading, so it cannot go stale. */
export function readField(c: Checker, field: Field, slot: Expr): Expr {
  const { table, overridden } = c.storage.get(field)!;
  if (!overridden) return load(table, slot);
  const [seat, value] = [c.b.hold(slot, 'seat'), c.b.result(field.name)];
  c.b.if(
    load(overridden, seat),
    () => c.b.set(value, load(table, seat)),
    () => c.b.set(value, defaultOf(c, field, seat)),
  );
  return value;
}

/** A stat or a track that every combatant has. */
export function readNamed(c: Checker, name: string, seat: Expr): Expr {
  return readField(c, fieldNamed(c, 'combatant', name)!, seat);
}

/** The checker's state inside a live stat's formula, which must give the same at each reading. */
function whileFollowing(c: Checker, field: Field): Partial<Checker> {
  const following = [...c.following, field];
  if (c.following.includes(field)) {
    const circle = following.slice(following.indexOf(field)).map(({ name }) => name);
    refuse(`These live stats depend on each other in a circle: ${circle.join(' → ')}`, field.at);
  }
  const mend = 'Roll them in a stat of their own, and use that stat here.';
  return { following, quiet: { ...c.quiet, reason: 'a live stat', rule: undefined, mend } };
}

/** The default as a scenario would give it, unless it is a formula or there is none. */
export function plainDefault(c: Checker, field: Field): Value | undefined {
  const { initial } = field;
  if (initial?.kind === 'name') {
    if (initial.name === 'true' || initial.name === 'false') return initial.name === 'true';
    const isField = fieldNamed(c, field.owner, initial.name) !== undefined;
    return field.choices?.includes(initial.name) || (!isField && choiceNamed(c, initial.name))
      ? initial.name
      : undefined;
  }
  const dice = initial ? diceOf(initial) : undefined;
  return dice?.notation.kind === 'number' && !field.holdsDice ? dice.notation.value : dice;
}

function workOut(c: Checker, field: Field, holder: Expr): Typed {
  const plain = plainDefault(c, field);
  if (typeof plain === 'string') return choiceNamed(c, plain)!;
  if (typeof plain === 'object' && field.holdsDice) return holdDice(c, plain);
  if (field.holdsDice && ['arithmetic', 'roll'].includes(field.initial!.kind)) refuseAsHeld(field.initial!);
  const state = { initializing: field, actor: holder, frame: Checker.frameFor(undefined) };
  return c.with({ ...state, ...(field.timing === 'live' && whileFollowing(c, field)) }, () =>
    expression(c, field.initial!),
  );
}

/** Writes the working out of a field's default for one holder. */
export function defaultOf(c: Checker, field: Field, holder: Expr): Expr {
  return fit(c, workOut(c, field, holder), c.storage.get(field)!.type, field.initial!.at);
}

function typeOf(c: Checker, field: Field): Type {
  if (field.holdsDice) return { kind: 'dice' };
  if (field.choices) return { kind: 'choice', names: field.choices };
  if (field.bounds || (field.whole && !field.replaces) || !field.initial) return typed('number', 0).type;
  const { type } = c.b.capture(() => workOut(c, field, 0)).result;
  const allowed = ['unknown', 'number', 'flag', 'choice', ...(field.role === 'track' ? ['dice', 'combatant'] : [])];
  if (allowed.includes(type.kind)) return setAround(c, type);
  if (type.kind === 'pool') {
    refuse(`This ${field.role} cannot be a pool.`, field.initial.at, 'Roll it inside a rule: let faces = pool(3d6)');
  }
  const mend =
    type.kind === 'dice' ? 'Declare it with "dice".' : type.kind === 'combatant' ? 'Use a track.' : undefined;
  return refuse(`This ${field.role} cannot be ${describe(type)}.`, field.initial.at, mend);
}

function tableFor({ combatants }: Checker, field: Field): Table {
  const [name, width] = [field.name, widthOf(field)];
  if (field.owner === 'fight') return scratchTable(name, width);
  return field.owner === 'side' ? combatants.sideTable(name, width) : combatants.seatTable(name, width);
}

export function declareFields(c: Checker): void {
  for (const field of c.definitions.fields) {
    c.storage.set(field, {
      table: tableFor(c, field),
      ...(field.timing === 'live' && { overridden: c.combatants.seatTable(`${field.name}_overridden`) }),
      type: c.mistakes.attempt(() => typeOf(c, field)) ?? UNKNOWN.type,
    });
  }
}
