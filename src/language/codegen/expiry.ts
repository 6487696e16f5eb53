/** Tracks that fade or reset at a moment. */
import { below, choose, max, onPaper } from '../../ir/ops.js';
import type { Expr } from '../../ir/program.js';
import { areNumbers, type Field, type Moment } from '../definitions.js';
import { numberOf } from './choices.js';
import type { Frame } from './frame.js';
import { fieldAt } from './places.js';

/** A reset at the start of something must not undo what that moment's own lines set. All else waits for them. */
export const expiresFirst = ({ expiry }: Field, moment: Moment): boolean =>
  expiry!.verb === 'resets' && (moment === 'round_start' || moment === 'turn_start');

/** `initial` works out the track's default, at a place in its index. */
export function expire(frame: Frame, field: Field, holder: Expr, initial: (place: number) => Expr): void {
  const { type } = frame.generator.storageOf(field);
  const keys = field.index?.map((name) => (areNumbers([name]) ? Number(name) : numberOf(frame, name))) ?? [undefined];
  for (const [which, key] of keys.entries()) {
    const place = fieldAt(frame, field, holder, key);
    const faded = (old: Expr): Expr => choose(below(0, old), max(0, onPaper('-', old, 1)), old);
    place.write(field.expiry!.verb === 'fades' ? faded(frame.b.hold(place.read())) : initial(which), type, field.at);
  }
}
