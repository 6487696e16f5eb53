import type { Span } from '../../base/source.js';
import { constantTable, equal, load, minus, or, within } from '../../ir/ops.js';
import type { Expr } from '../../ir/program.js';
import type { Type } from '../check/types.js';
import type { Frame } from './frame.js';

export const numberOf = ({ generator }: Frame, choice: string): number => generator.definitions.choices.indexOf(choice);

export function isOneOf(frame: Frame, choice: Expr, names: readonly string[]): Expr {
  return names.reduce<Expr>((others, name) => or(others, equal(choice, numberOf(frame, name))), 0);
}

/** Where a choice stands among `names`, which it is known to be one of. */
export function placeAmong(frame: Frame, choice: Expr, names: readonly string[]): Expr {
  const first = numberOf(frame, names[0]!);
  const isRun = names.every((name, place) => numberOf(frame, name) === first + place);
  const places = frame.generator.definitions.choices.map((name) => Math.max(0, names.indexOf(name)));
  if (typeof choice === 'number') return places[choice]!;
  return within(isRun ? minus(choice, first) : load(constantTable('place', places), choice), 0, names.length - 1);
}

/** The value as the type wanted. A choice that only may fit is checked here, in the fight. */
export function cast(frame: Frame, value: Expr, type: Type, wanted: Type, at: Span): Expr {
  if (type.kind !== 'choice' || wanted.kind !== 'choice') return value;
  if (type.names.every((name) => wanted.names.includes(name))) return value;
  const held = frame.b.hold(value);
  const { choices } = frame.generator.definitions;
  const cause = (choice: number): string => `"${choices[choice]}" is not one of the choices here.`;
  frame.require(
    isOneOf(frame, held, wanted.names),
    { at, cause, mend: `Choose from: ${wanted.names.join(', ')}.` },
    held,
  );
  return held;
}
