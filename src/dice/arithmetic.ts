import type { Notation, Operator } from './notation.js';

type FunctionName = Extract<Notation, { kind: 'call' }>['name'];

export const TIDY_SCALE = 1e6;
export const TIDY_ERROR = 1e-10;

/**
 * Takes binary rounding error off a result that is meant to be a short decimal, so that 10 × 1.1 is 11 and is not
 * rounded up to 12. It keeps numbers in order, and leaves whole ones alone.
 */
export const tidy = (value: number): number => {
  const short = Math.round(value * TIDY_SCALE) / TIDY_SCALE;
  return Math.abs(value - short) < TIDY_ERROR ? short : value;
};

/** Halves go away from zero. */
export const roundAway = (value: number): number => Math.sign(value) * Math.round(Math.abs(value));

/** A quotient of whole numbers is tidy already, unless its divisor is larger than this. */
export const TIDY_DIVISOR = 1000;

export const OPERATORS: Record<Operator, (left: number, right: number) => number> = {
  '+': (left, right) => tidy(left + right),
  '-': (left, right) => tidy(left - right),
  '*': (left, right) => tidy(left * right),
  '/': (left, right) => tidy(left / right),
};

export const FUNCTIONS: Record<FunctionName, (...args: number[]) => number> = {
  min: Math.min,
  max: Math.max,
  floor: Math.floor,
  ceil: Math.ceil,
};

/** Whether its form makes sure that it rolls only whole numbers. */
export function isWhole(notation: Notation): boolean {
  switch (notation.kind) {
    case 'number':
      return Number.isInteger(notation.value);
    case 'binary':
      return notation.operator !== '/' && isWhole(notation.left) && isWhole(notation.right);
    case 'call':
      return notation.name === 'floor' || notation.name === 'ceil' || notation.args.every(isWhole);
    default:
      return true;
  }
}
