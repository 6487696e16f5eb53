import type { Span } from '../../base/source.js';
import { between, choose, equal, floor, load, minus, not, plus, times, within } from '../../ir/ops.js';
import type { Expr, Variable } from '../../ir/program.js';
import { type Format, type NotePart, shown } from '../../state/story.js';
import type { Typed, TypedOf } from '../check/typed.js';
import { choiceOf, recordNameOf, type Type } from '../check/types.js';
import { areNumbers, type Field, inWords, recordIn } from '../definitions.js';
import { cast, isOneOf, placeAmong } from './choices.js';
import type { Frame } from './frame.js';
import { keepPool, takePool } from './pools.js';

/** A place whose holder and key have been evaluated. */
export interface Reference {
  /** Gives what is there at the time when its expression is evaluated. */
  read(): Expr;
  write(value: Expr, type: Type, at: Span): void;
}

export const widthOf = ({ index, cards }: Field): number => (index ?? cards)?.length ?? 1;

/** `holder` is a seat, a side or a record, or 0 for the fight. `place` is among the field's index. */
export const slotOf = (field: Field, holder: Expr, place: Expr = 0): Expr => plus(times(holder, widthOf(field)), place);

/** The checker has seen to it that the type is one that can be shown. */
export const shownAs = ({ kind }: Type, value: Expr): NotePart => shown(kind as Format, value);

/** As `shownAs`, for a value that may be a record. */
export function shownIn({ generator }: Frame, type: Type, value: Expr): NotePart {
  if (type.kind !== 'record') return shownAs(type, value);
  const kind = recordNameOf(type);
  return kind ? generator.recordsOf(kind).shown(value) : 'nothing';
}

/** `slots (2)`, since `slots 2` would run into the value that follows. */
export const fieldWords = ({ name, partOf }: Field): string =>
  partOf && (partOf.isDeck || areNumbers(partOf.keys)) ? inWords(`${partOf.name} (${partOf.key})`) : inWords(name);

/** How a line of a replay about a field opens. */
export function holderWords({ generator }: Pick<Frame, 'generator'>, { owner }: Field, holder: Expr): NotePart[] {
  if (owner === 'fight') return [];
  if (owner === 'combatant' || owner === 'side') return [shown(owner, holder), ': '];
  const store = generator.recordsOf(recordIn(owner)!);
  return [store.shown(holder), shown('roller', store.seatOf(holder)), ': '];
}

export function holderOf(frame: Frame, holder: Typed | undefined): Expr {
  if (!holder) return 0;
  const value = frame.value(holder);
  if (holder.kind === 'owner') return value;
  if (holder.type.kind === 'record') return frame.something(value, recordNameOf(holder.type)!, holder.at);
  return holder.type.kind === 'combatant' ? frame.somebody(value, holder.at) : frame.b.hold(value);
}

function keyOf(frame: Frame, key: Typed, names: readonly string[]): Expr {
  const { b } = frame;
  if (!areNumbers(names)) return b.hold(cast(frame, frame.value(key), key.type, choiceOf(names), key.at), 'key');
  const [number, lowest, highest] = [b.hold(floor(frame.value(key)), 'key'), Number(names[0]), Number(names.at(-1))];
  const cause = (value: number): string => `These are numbered from ${lowest} to ${highest}, so there is no ${value}.`;
  frame.require(between(number, lowest, highest), { at: key.at, cause }, number);
  // A constant that is out of bounds has failed the fight, and must not shape the steps that follow.
  return typeof number === 'number' ? Math.max(lowest, Math.min(highest, number)) : within(number, lowest, highest);
}

const placeOf = (frame: Frame, key: Expr, names: readonly string[]): Expr =>
  areNumbers(names) ? minus(key, Number(names[0])) : placeAmong(frame, key, names);

export function fieldAt(frame: Frame, field: Field, holder: Expr, key?: Expr): Reference {
  const { b, generator, state } = frame;
  const { type, table, pool } = generator.storageOf(field);
  const slot = slotOf(field, holder, key === undefined ? 0 : placeOf(frame, key, field.index!));
  const tell = (value: Expr): void => {
    const who = holderWords(frame, field, holder);
    const which = key === undefined ? [] : [' (', shown(areNumbers(field.index!) ? 'number' : 'choice', key), ')'];
    const old = load(table, slot);
    const change = [shownIn(frame, type, old), ' → ', shownIn(frame, type, value)];
    state.story.noteIf(not(equal(old, value)), 'change', ...who, fieldWords(field), ...which, ' ', ...change);
  };
  return {
    read() {
      if (type.kind === 'list' || type.kind === 'deck') return holder;
      const value = generator.read(frame, field, slot);
      return pool ? takePool(frame, pool, slot, value, type) : value;
    },
    write(given, givenType, at) {
      const value = b.hold(cast(frame, given, givenType, type, at), field.name);
      if (field.isTold && !pool) tell(value);
      b.store(table, slot, pool ? keepPool(frame, pool, slot, value, givenType, at) : value);
    },
  };
}

function familyAt(frame: Frame, node: TypedOf<'family'>): Reference {
  const holder = holderOf(frame, node.holder);
  const key = keyOf(frame, node.key, [...node.members.keys()]);
  const members = Array.from(node.members, ([choice, field]) => ({
    isIt: areNumbers([choice]) ? equal(key, Number(choice)) : isOneOf(frame, key, [choice]),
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
