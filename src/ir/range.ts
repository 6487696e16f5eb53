import { roundAway, tidy } from '../dice/arithmetic.js';
import type { BinaryOp, UnaryOp } from './operators.js';

/** All that is known of the values that something can have. */
export interface Range {
  /** Bounds on its numbers. They cross if it can only be nobody. */
  readonly lowest: number;
  readonly highest: number;
  readonly whole: boolean;
  /** Has bit `n mod 32` set if it can be `n`, which tells apart sets of choices whose bounds overlap. */
  readonly bits: number;
  readonly nobody: boolean;
}

export function span(lowest: number, highest: number, whole: boolean): Range {
  const low = Number.isNaN(lowest) ? -Infinity : lowest + 0;
  const high = Number.isNaN(highest) ? Infinity : highest + 0;
  if (low === high) return exactly(low);
  return { lowest: low, highest: high, whole, bits: -1, nobody: false };
}

const constant = (value: number): Range => {
  const whole = Number.isInteger(value);
  return { lowest: value, highest: value, whole, bits: whole ? 1 << value : -1, nobody: false };
};

/** The analysis asks for these again and again. */
const SMALL = Array.from({ length: 256 }, (_, value) => constant(value));

export function exactly(value: number): Range {
  return (value === (value & 255) && SMALL[value]) || constant(value);
}

export const FLAG = span(0, 1, true);
export const INT32 = span(-(2 ** 31), 2 ** 31 - 1, true);
export const ANY = span(-Infinity, Infinity, false);

export const ONLY_NOBODY: Range = { lowest: Infinity, highest: -Infinity, whole: true, bits: 0, nobody: true };

export const constantOf = ({ lowest, highest, nobody }: Range): number | undefined =>
  lowest === highest && !nobody ? lowest : undefined;

export const isInt32 = ({ whole, lowest, highest }: Range): boolean =>
  whole && lowest >= -(2 ** 31) && highest < 2 ** 31;

export const covers = (a: Range, b: Range): boolean =>
  a.lowest <= b.lowest &&
  a.highest >= b.highest &&
  (b.whole || !a.whole) &&
  !(b.bits & ~a.bits) &&
  (a.nobody || !b.nobody);

export const isFlag = (range: Range): boolean => covers(FLAG, range);

export function join(a: Range | undefined, b: Range): Range {
  if (!a) return b;
  if (covers(a, b)) return a;
  return {
    lowest: Math.min(a.lowest, b.lowest),
    highest: Math.max(a.highest, b.highest),
    whole: a.whole && b.whole,
    bits: a.bits | b.bits,
    nobody: a.nobody || b.nobody,
  };
}

/** The whole numbers of `a` between the bounds. If there are none, this is never reached, and any answer will do. */
export function narrow(a: Range, lowest: number, highest: number): Range {
  const low = Math.ceil(Math.max(a.lowest, lowest));
  const high = Math.floor(Math.min(a.highest, highest));
  if (low >= high) return exactly(Math.max(lowest, Math.min(low, high)) + 0);
  return { lowest: low + 0, highest: high + 0, whole: true, bits: a.bits, nobody: false };
}

const [NEVER, ALWAYS] = [exactly(0), exactly(1)];

const flag = (can: boolean, must: boolean): Range => (must ? ALWAYS : can ? FLAG : NEVER);

export function ofUnary(op: UnaryOp, { lowest, highest, whole }: Range): Range {
  if (op === 'not') return span(1 - highest, 1 - lowest, true);
  if (op === 'tidy') return span(tidy(lowest), tidy(highest), whole);
  const round = op === 'floor' ? Math.floor : roundAway;
  return span(round(lowest), round(highest), true);
}

function ofCorners(a: Range, b: Range, work: (x: number, y: number) => number, whole: boolean): Range {
  const corners = [
    work(a.lowest, b.lowest),
    work(a.lowest, b.highest),
    work(a.highest, b.lowest),
    work(a.highest, b.highest),
  ];
  return span(Math.min(...corners), Math.max(...corners), whole);
}

function ofEqual(a: Range, b: Range): Range {
  const canMeet = a.lowest <= b.highest && b.lowest <= a.highest && (a.bits & b.bits) !== 0;
  const areNobody = a.lowest > a.highest && b.lowest > b.highest;
  const areOneNumber = constantOf(a) !== undefined && constantOf(a) === constantOf(b);
  return flag(canMeet || (a.nobody && b.nobody), areNobody || areOneNumber);
}

export function ofBinary(op: BinaryOp, a: Range, b: Range): Range {
  const whole = a.whole && b.whole;
  switch (op) {
    case '+':
      return span(a.lowest + b.lowest, a.highest + b.highest, whole);
    case '-':
      return span(a.lowest - b.highest, a.highest - b.lowest, whole);
    case '*':
      return ofCorners(a, b, (x, y) => (x === 0 || y === 0 ? 0 : x * y), whole);
    case '/':
      return b.lowest <= 0 && b.highest >= 0 ? ANY : ofCorners(a, b, (x, y) => x / y, false);
    case 'min':
    case 'and':
      return span(Math.min(a.lowest, b.lowest), Math.min(a.highest, b.highest), whole);
    case 'max':
    case 'or':
      return span(Math.max(a.lowest, b.lowest), Math.max(a.highest, b.highest), whole);
    case 'plus32':
    case 'times32':
    case 'xor':
      return INT32;
    case 'shiftDown':
      return span(0, 2 ** (32 - b.lowest) - 1, true);
    case 'mask':
      return span(0, b.highest, true);
    case '==':
      return ofEqual(a, b);
    case '<':
      return flag(a.lowest < b.highest, a.highest < b.lowest);
    case '<=':
      return flag(a.lowest <= b.highest, a.highest <= b.lowest);
  }
}
