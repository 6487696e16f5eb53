/**
 * The random generator, as steps of a program. It is counter-based: a die is a hash of the run's keys, the fight's
 * number, where in the fight it is rolled, and how many dice came before it there. So no fight depends on another,
 * and two variants of a fight share their dice turn by turn.
 */
import type { Builder } from '../ir/builder.js';
import { atMost, below, divide, floor, minus, operator, times } from '../ir/ops.js';
import { type Expr, type MachineStep, SMALL_DIE, type Variable } from '../ir/program.js';
import { INT32 } from '../ir/range.js';

/** 2³² over the golden ratio, and over the plastic number. */
const STEP = 0x9e3779b9 | 0;
const SALT_STEP = 0xc13fa9a9 | 0;

/** The multipliers of one of the "lowbias32" family of integer hashes. */
const FIRST = 0x21f0aaad;
const SECOND = 0x735a2d97;

/** Odd numbers with no simple relation among them, one for each of a stream's keys. */
const SPREADS = [0x85ebca6b, 0xc2b2ae35, 0x27d4eb2f, 0x165667b1, 0xd3a2646d, 0xfd7046c5].map((spread) => spread | 0);

/** A small die is drawn from this many of the hash's top bits, so that their product with its size fits in 32. */
const BITS = 32 - Math.log2(SMALL_DIE);

type MachineBuilder = Builder<MachineStep>;

export const plus32 = operator('plus32');
export const times32 = operator('times32');
const xor = operator('xor');
export const shiftDown = operator('shiftDown');
export const mask = operator('mask');

/** Gives the value in a form that may be used twice. The formulas below serve scalar code and lanes alike. */
export type Share = (value: Expr) => Expr;

function stir(value: Expr, shift: number, share: Share): Expr {
  const x = share(value);
  return xor(x, shiftDown(x, shift));
}

const remainder = (a: Expr, b: Expr): Expr => minus(a, times(b, floor(divide(a, b))));

/** The counter and the key of the stream that each of a fight's others is a shift of. */
export function originOf(fight: Expr, keys: readonly [Expr, Expr], share: Share): [counter: Expr, key: Expr] {
  const mixed = (step: number, key: Expr): Expr => {
    const first = times32(stir(plus32(times32(fight, step), key), 16, share), FIRST);
    return stir(times32(stir(first, 15, share), SECOND), 15, share);
  };
  return [mixed(STEP, keys[0]), mixed(SALT_STEP, keys[1])];
}

/** What one of a stream's keys adds to its offset. */
export const spread = (key: Expr, place: number): Expr => times32(key, SPREADS[place]!);

export function offsetOf(keys: readonly Expr[]): Expr {
  const terms = keys.map(spread);
  const constant = terms.filter((term) => typeof term === 'number').reduce(plus32, 0);
  return terms.filter((term) => typeof term !== 'number').reduce(plus32, constant);
}

export const counterAt = plus32;
export const keyAt = xor;

/** The counter once so many more dice have been drawn. */
export const advanced = (counter: Expr, dice: Expr): Expr => plus32(counter, times32(dice, STEP));

/** The top bits are the best mixed. */
export function hashOf(counter: Expr, key: Expr, share: Share): Expr {
  return times32(stir(xor(times32(stir(counter, 16, share), FIRST), key), 15, share), SECOND);
}

/** Lemire's method for a small die. The draw is thrown back if the `fraction` of its `product` is under the `surplus`. */
export const SMALL = {
  product: (hash: Expr, size: Expr): Expr => times32(shiftDown(hash, 32 - BITS), size),
  fraction: (product: Expr): Expr => mask(product, 2 ** BITS - 1),
  /** From 0. */
  face: (product: Expr): Expr => shiftDown(product, BITS),
  /** The same, for a size of 2 or more that has no surplus. */
  evenFace: (hash: Expr, size: number): Expr => shiftDown(hash, 32 - Math.log2(size)),
  surplus: (size: number): number => 2 ** BITS % size,
};

const sharedIn =
  (b: MachineBuilder): Share =>
  (value) =>
    typeof value === 'object' && value.op !== 'variable' ? b.ranged(INT32, value) : value;

export interface StreamState {
  readonly counter: Variable;
  readonly key: Variable;
}

/** A stream that every function can draw from. */
export function globalStream(b: MachineBuilder, name: string): StreamState {
  return { counter: b.global(`${name}_counter`, { range: INT32 }), key: b.global(`${name}_key`, { range: INT32 }) };
}

export function openFight(b: MachineBuilder, origin: StreamState, fight: Expr, keys: readonly [Expr, Expr]): void {
  const [counter, key] = originOf(fight, keys, sharedIn(b));
  b.set(origin.counter, counter);
  b.set(origin.key, key);
}

export function openStream(b: MachineBuilder, stream: StreamState, origin: StreamState, keys: readonly Expr[]): void {
  const offset = b.ranged(INT32, offsetOf(keys));
  b.set(stream.counter, counterAt(origin.counter, offset));
  b.set(stream.key, keyAt(origin.key, offset));
}

/** Moves the stream on, and leaves its hash in `x`. */
function draw(b: MachineBuilder, { counter, key }: StreamState, x: Variable): void {
  b.set(counter, advanced(counter, 1));
  b.set(x, hashOf(counter, key, sharedIn(b)));
}

/**
 * Sets `face` from 1 to `size`, drawing each hash into `x` with `next`. Draws that would favor some faces are thrown
 * back, so every size is exactly even. A face never depends on `largest`.
 */
export function toFace(
  b: MachineBuilder,
  face: Variable,
  size: Expr,
  largest: number,
  next: (x: Variable) => void,
): void {
  const x = b.ranged(INT32, 0);
  const drawFairly = (prepare: Expr, judged: Expr, draws: number): void => {
    const again = (): void => {
      next(x);
      b.set(x, prepare);
    };
    const surplus = typeof size === 'number' ? draws % size : remainder(draws, size);
    again();
    if (surplus === 0) return;
    // The surplus is less than the size, which is a quicker first test.
    b.if(below(judged, typeof surplus === 'number' ? surplus : size), () =>
      b.loop((fair) => {
        b.exitUnless(below(judged, surplus), fair);
        again();
      }),
    );
  };
  const small = (): void => {
    drawFairly(SMALL.product(x, size), SMALL.fraction(x), 2 ** BITS);
    b.set(x, SMALL.face(x));
  };
  const large = (): void => {
    drawFairly(shiftDown(stir(x, 15, sharedIn(b)), 1), x, 2 ** 31);
    b.set(x, remainder(x, size));
  };
  if (largest <= SMALL_DIE) small();
  else b.if(atMost(size, SMALL_DIE), small, large);
  b.set(face, plus32(x, 1));
}

export function rollDie(b: MachineBuilder, stream: StreamState, face: Variable, size: Expr, largest: number): void {
  if (largest > 1) {
    toFace(b, face, size, largest, (x) => draw(b, stream, x));
    return;
  }
  // The stream moves on all the same, to stay in step with a variant that has more to pick from.
  b.set(stream.counter, advanced(stream.counter, 1));
  b.set(face, 1);
}
