/** Constructors for expressions. They fold whatever needs no ranges, so that constant code is never written. */
import { roundAway, tidy } from '../dice/arithmetic.js';
import type { Operator } from '../dice/notation.js';
import type { BinaryOp, UnaryOp } from './operators.js';
import type { Expr, Table } from './program.js';
import type { Range } from './range.js';

export const NOBODY: Expr = { op: 'nobody' };

const UNARY: Readonly<Record<UnaryOp, (a: number) => number>> = {
  not: (a) => 1 - a,
  floor: Math.floor,
  round: roundAway,
  tidy,
};

const BINARY: Readonly<Record<BinaryOp, (a: number, b: number) => number>> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  min: Math.min,
  max: Math.max,
  '==': (a, b) => Number(a === b),
  '<': (a, b) => Number(a < b),
  '<=': (a, b) => Number(a <= b),
  and: (a, b) => a & b,
  or: (a, b) => a | b,
  plus32: (a, b) => (a + b) | 0,
  times32: Math.imul,
  xor: (a, b) => a ^ b,
  shiftDown: (a, b) => a >>> b,
  mask: (a, b) => a & b,
};

export function unary(op: UnaryOp, a: Expr): Expr {
  if (typeof a === 'number') return UNARY[op](a) + 0;
  return op === 'not' && a.op === 'not' ? a.a : { op, a };
}

/** What is left of an operation with a neutral or an absorbing constant on the right, if anything is. */
function byIdentity(op: BinaryOp, a: Expr, b: number): Expr | undefined {
  switch (op) {
    case '+':
    case '-':
    case 'plus32':
      return b === 0 ? a : undefined;
    case '/':
      return b === 1 ? a : undefined;
    case '*':
    case 'and':
      return b === 1 ? a : b === 0 ? 0 : undefined;
    case 'or':
      return b === 1 ? 1 : a;
    default:
      return undefined;
  }
}

export function binary(op: BinaryOp, a: Expr, b: Expr): Expr {
  if (typeof b === 'number') {
    if (typeof a !== 'number') return byIdentity(op, a, b) ?? { op, a, b };
    // A division by zero is left for the check before it to catch.
    const value = BINARY[op](a, b);
    return Number.isFinite(value) ? value + 0 : { op, a, b };
  }
  if (op === '==' && a === b) return 1;
  const commutes = op !== '-' && op !== '/';
  return (typeof a === 'number' && commutes ? byIdentity(op, b, a) : undefined) ?? { op, a, b };
}

export const operator =
  (op: BinaryOp) =>
  (a: Expr, b: Expr): Expr =>
    binary(op, a, b);

export const plus = operator('+');
export const minus = operator('-');
export const times = operator('*');
export const divide = operator('/');
export const min = operator('min');
export const max = operator('max');
export const equal = operator('==');
export const below = operator('<');
export const atMost = operator('<=');
export const and = operator('and');
export const or = operator('or');

export const not = (a: Expr): Expr => unary('not', a);
export const floor = (a: Expr): Expr => unary('floor', a);
/** Halves go away from zero. */
export const round = (a: Expr): Expr => unary('round', a);
/** Arithmetic on a designer's numbers, which may be decimals. */
export const onPaper = (op: Operator, a: Expr, b: Expr): Expr => unary('tidy', binary(op, a, b));
export const negate = (a: Expr): Expr => minus(0, a);
export const ceil = (a: Expr): Expr => negate(floor(negate(a)));
export const between = (a: Expr, lowest: Expr, highest: Expr): Expr => and(atMost(lowest, a), atMost(a, highest));

export function choose(test: Expr, yes: Expr, no: Expr, op: 'choose' | 'select' = 'choose'): Expr {
  return typeof test === 'number' ? (test ? yes : no) : { op, a: test, b: yes, c: no };
}

export function within(a: Expr, lowest: Expr, highest: Expr): Expr {
  return typeof a === 'number' ? a : { op: 'within', a, b: lowest, c: highest };
}

/** One of two flags, without a branch. */
export function selectFlag(test: Expr, yes: Expr, no: Expr): Expr {
  if (typeof yes === 'number') return yes ? or(test, no) : and(not(test), no);
  if (typeof no === 'number') return no ? or(not(test), yes) : and(test, yes);
  return choose(test, yes, no, 'select');
}

/** The value inside any `within`. */
export const bare = (expr: Expr): Expr => (typeof expr === 'object' && expr.op === 'within' ? bare(expr.a) : expr);

export const load = (table: Table, index: Expr = 0): Expr => ({ op: 'load', table, a: index });

export const scratchTable = (name: string, size: number): Table => ({ name, size, split: size });

/** A table that the host fills or reads, by this name. */
export const portTable = (name: string, size: number, holds: Range): Table => ({
  ...scratchTable(name, size),
  port: name,
  holds,
});

export const temporaryTable = (name: string, size: number): Table => ({ name, size, split: size, isTemporary: true });

export function constantTable(name: string, row: readonly number[]): Table {
  return { ...scratchTable(name, row.length), given: [row] };
}

/** The value at a position in a fixed list. */
export function lookUp(values: readonly number[], position: Expr): Expr {
  if (typeof position === 'number') return values[position] ?? 0;
  const index = within(position, 0, values.length - 1);
  const isRun = values.every((value, place) => value === values[0]! + place);
  return isRun ? plus(index, values[0] ?? 0) : load(constantTable('list', values), index);
}
