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
const shiftDown = operator('shiftDown');
const mask = operator('mask');

const stir = (x: Variable, shift: number): Expr => xor(x, shiftDown(x, shift));
const remainder = (a: Expr, b: Expr): Expr => minus(a, times(b, floor(divide(a, b))));

export interface StreamState {
  readonly counter: Variable;
  readonly key: Variable;
}

/** A stream that every function can draw from. */
export function globalStream(b: MachineBuilder, name: string): StreamState {
  return { counter: b.global(`${name}_counter`, { range: INT32 }), key: b.global(`${name}_key`, { range: INT32 }) };
}

/** Seeds `origin`, the stream that each of a fight's others is a shift of. */
export function openFight(b: MachineBuilder, origin: StreamState, fight: Expr, keys: readonly [Expr, Expr]): void {
  const mix = (x: Variable, step: number, key: Expr): void => {
    b.set(x, plus32(times32(fight, step), key));
    b.set(x, times32(stir(x, 16), FIRST));
    b.set(x, times32(stir(x, 15), SECOND));
    b.set(x, stir(x, 15));
  };
  mix(origin.counter, STEP, keys[0]);
  mix(origin.key, SALT_STEP, keys[1]);
}

export function openStream(b: MachineBuilder, stream: StreamState, origin: StreamState, keys: readonly Expr[]): void {
  const fixed = keys.reduce<number>(
    (sum, key, place) => (typeof key === 'number' ? (sum + Math.imul(key, SPREADS[place]!)) | 0 : sum),
    0,
  );
  const terms = keys.flatMap((key, place) => (typeof key === 'number' ? [] : [times32(key, SPREADS[place]!)]));
  const offset = b.ranged(INT32, terms.reduce(plus32, fixed));
  b.set(stream.counter, plus32(origin.counter, offset));
  b.set(stream.key, xor(origin.key, offset));
}

/** Moves the stream on, and leaves its hash in `x`. The top bits are the best mixed. */
function draw(b: MachineBuilder, { counter, key }: StreamState, x: Variable): void {
  b.set(counter, plus32(counter, STEP));
  b.set(x, xor(times32(stir(counter, 16), FIRST), key));
  b.set(x, times32(stir(x, 15), SECOND));
}

/**
 * Sets `face` from 1 to `size`, drawing each hash into `x` with `next`. Draws that would favor some faces are thrown
 * back (Lemire's method for small dice), so every size is exactly even. A face never depends on `largest`.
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
    drawFairly(times32(shiftDown(x, 32 - BITS), size), mask(x, 2 ** BITS - 1), 2 ** BITS);
    b.set(x, shiftDown(x, BITS));
  };
  const large = (): void => {
    drawFairly(shiftDown(stir(x, 15), 1), x, 2 ** 31);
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
  b.set(stream.counter, plus32(stream.counter, STEP));
  b.set(face, 1);
}
