import type { Span } from '../../base/source.js';
import { choose, equal, load, not, plus, times } from '../../ir/ops.js';
import type { Expr, Variable } from '../../ir/program.js';
import { type Format, type NotePart, shown } from '../../state/story.js';
import type { Typed, TypedOf } from '../check/typed.js';
import { choiceOf, type Type } from '../check/types.js';
import { type Field, inWords } from '../definitions.js';
import { cast, isOneOf, placeAmong } from './choices.js';
import type { Frame } from './frame.js';

/** A place whose holder and key have been evaluated. */
export interface Reference {
  /** Gives what is there at the time when its expression is evaluated. */
  read(): Expr;
  write(value: Expr, type: Type, at: Span): void;
}

export const widthOf = ({ index }: Field): number => index?.length ?? 1;

/** `holder` is a seat or a side, or 0 for the fight. `place` is among the field's index. */
export const slotOf = (field: Field, holder: Expr, place: Expr = 0): Expr => plus(times(holder, widthOf(field)), place);

/** The checker has seen to it that the type is one that can be shown. */
export const shownAs = ({ kind }: Type, value: Expr): NotePart => shown(kind as Format, value);

export function holderOf(frame: Frame, holder: Typed | undefined): Expr {
  if (!holder) return 0;
  const value = frame.value(holder);
  if (holder.kind === 'owner') return value;
  return holder.type.kind === 'combatant' ? frame.somebody(value, holder.at) : frame.b.hold(value);
}

function keyOf(frame: Frame, key: Typed, names: readonly string[]): Expr {
  return frame.b.hold(cast(frame, frame.value(key), key.type, choiceOf(names), key.at), 'key');
}

export function fieldAt(frame: Frame, field: Field, holder: Expr, key?: Expr): Reference {
  const { b, generator, state } = frame;
  const { type, table } = generator.storageOf(field);
  const slot = slotOf(field, holder, key === undefined ? 0 : placeAmong(frame, key, field.index!));
  const tell = (value: Expr): void => {
    const who = field.owner === 'fight' ? [] : [shown(field.owner, holder), ': '];
    const which = key === undefined ? [] : [' (', shown('choice', key), ')'];
    const old = load(table, slot);
    const change = [shownAs(type, old), ' → ', shownAs(type, value)];
    state.story.noteIf(not(equal(old, value)), 'change', ...who, inWords(field.name), ...which, ' ', ...change);
  };
  return {
    read: () => generator.read(frame, field, slot),
    write(given, givenType, at) {
      const value = b.hold(cast(frame, given, givenType, type, at), field.name);
      if (field.isTold) tell(value);
      b.store(table, slot, value);
    },
  };
}

function familyAt(frame: Frame, node: TypedOf<'family'>): Reference {
  const holder = holderOf(frame, node.holder);
  const key = keyOf(frame, node.key, [...node.members.keys()]);
  const members = Array.from(node.members, ([choice, field]) => ({
    isIt: isOneOf(frame, key, [choice]),
    place: fieldAt(frame, field, holder),
  }));
  return {
    read: () =>
      members
        .slice(1)
        .reduce((others, { isIt, place }) => choose(isIt, place.read(), others), members[0]!.place.read()),
    write(given, type, at) {
      const value = frame.b.hold(given);
      for (const { isIt, place } of members) frame.b.if(isIt, () => place.write(value, type, at));
    },
  };
}

export function referenceTo(frame: Frame, node: TypedOf<'local' | 'field' | 'family'>): Reference {
  if (node.kind === 'family') return familyAt(frame, node);
  if (node.kind === 'field') {
    const holder = holderOf(frame, node.holder);
    return fieldAt(frame, node.field, holder, node.key && keyOf(frame, node.key, node.field.index!));
  }
  const value = frame.context.locals.get(node.local)!;
  return {
    read: () => value,
    write: (given, type, at) => frame.b.set(value as Variable, cast(frame, given, type, node.type, at)),
  };
}
