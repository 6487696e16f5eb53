/** The generator's own formulas, over four lanes of 32 bits at a time. */
import { fixedVariable } from '../../ir/builder.js';
import { scratchTable } from '../../ir/ops.js';
import { type Expr, SMALL_DIE, type Table, type Variable } from '../../ir/program.js';
import { INT32 } from '../../ir/range.js';
import { advanced, counterAt, hashOf, keyAt, offsetOf, originOf, plus32, SMALL, spread } from '../generator.js';
import type { Lanes } from './lanes.js';
import { I32X4, V } from './opcodes.js';
import type { LaneValues } from './values.js';
import { Unvectorizable, type Vector, type VectorLocal } from './vectors.js';

const WORD_OPS = { plus32: I32X4.add, times32: I32X4.mul, xor: V.xor, mask: V.and };

/** Dice with no more surplus than this share one test for a draw that is thrown back. All the usual ones do. */
const COMMON_SURPLUS = 4;

/** Where the running lanes are in their stream. */
export interface StreamPosition {
  /** How many dice they have drawn: for sure, if `isSure`, and otherwise if they took the longest way. */
  readonly dice: number;
  readonly isSure: boolean;
}

export class LaneDice {
  position: StreamPosition = { dice: 0, isSure: true };
  /** Whether the next die is inside a loop of its stream, where no guess at the position holds twice. */
  isInLoop = false;
  /** For each quarter of the lanes, the counter and the key of its fights' origins. */
  private origins: (readonly [Expr, Expr])[] = [];
  /** The least fraction of any draw. V8 would put off working out a local, and spill all that goes into it. */
  private readonly leastFraction: Table = { ...scratchTable('least fraction', 4), holds: INT32 };
  /** The greatest surplus of any die that is tested by it. */
  private surplus = 0;
  private readonly words = new Map<Variable, Vector>();
  private readonly quarters: number[];
  /** For each quarter of the lanes, the offset of the open stream. */
  private offsets: Expr[] = [];
  /** How many dice each lane has drawn from it. */
  private drawn!: VectorLocal;

  constructor(
    private readonly lanes: Lanes,
    private readonly values: LaneValues,
  ) {
    this.quarters = Array.from({ length: lanes.shape.lanes / 4 }, (_, quarter) => quarter);
  }

  /** `numbers` gives the fights' numbers for a quarter of the lanes. */
  openFights(numbers: (quarter: number) => Vector, keys: readonly [Expr, Expr]): void {
    const { lanes } = this;
    lanes.store(this.leastFraction, 0, 0, lanes.constant(-1));
    const spreadKeys = keys.map((key) => this.named(lanes.hold(this.everywhere(key)))) as [Expr, Expr];
    this.origins = this.quarters.map((quarter) => {
      const [counter, key] = originOf(this.named(lanes.hold(numbers(quarter))), spreadKeys, this.share);
      return [this.share(counter), this.share(key)];
    });
  }

  /** A draw that would have been thrown back is trouble. */
  closeFights(): void {
    const { lanes } = this;
    lanes.spoil(lanes.op(I32X4.ltU, lanes.load(this.leastFraction, 0), lanes.constant(this.surplus)));
  }

  openStream(keys: readonly Expr[]): void {
    const { lanes } = this;
    const isUniform = (key: Expr): boolean => lanes.divergence.isUniform(key);
    const shared = this.named(lanes.hold(this.everywhere(offsetOf(keys.map((key) => (isUniform(key) ? key : 0))))));
    const varying = keys.map((key) => (isUniform(key) ? undefined : lanes.quarters(this.values.value(key))));
    this.offsets = this.quarters.map((quarter) => {
      const terms = varying.flatMap((parts, place) => (parts ? [spread(this.named(parts[quarter]!), place)] : []));
      return terms.length === 0 ? shared : this.share(terms.reduce(plus32, shared));
    });
    this.drawn = lanes.local(lanes.zero);
    this.position = { dice: 0, isSure: true };
    this.isInLoop = false;
  }

  /** Gives a face from 1 in each running lane. */
  roll(size: Expr): Vector {
    const { lanes } = this;
    const { ops, highest: most } = lanes.shape;
    const { lowest, highest } = this.values.rangeOf(size);
    const isUniform = lanes.divergence.isUniform(size);
    if (isUniform && lowest > SMALL_DIE) throw new Unvectorizable('A die is too large.');
    const face = highest <= 1 ? lanes.splat(1) : lanes.hold(lanes.op(ops.sub, this.faces(size), lanes.splat(-1)));
    this.drawn.set(lanes.op(ops.subSat, this.drawn.get, lanes.mask));
    if (this.isInLoop || this.position.dice >= most - 1)
      lanes.spoil(lanes.op(ops.eq, this.drawn.get, lanes.splat(most)));
    this.position = { ...this.position, dice: this.position.dice + 1 };
    return face;
  }

  /** From 0. */
  private faces(size: Expr): Vector {
    const { lanes } = this;
    const { lowest, highest } = this.values.rangeOf(size);
    const largest = Math.min(highest, lanes.shape.highest, SMALL_DIE);
    // Evaluating it in lanes notes the trouble of a size that does not fit.
    const inLanes = lanes.hold(this.values.value(size));
    if (highest > SMALL_DIE && largest === SMALL_DIE)
      lanes.spoil(lanes.narrowed(lanes.op(lanes.shape.ops.lt, lanes.splat(SMALL_DIE), inLanes)));
    let surplus = 0;
    for (let one = Math.max(1, lowest); one <= largest; one++) surplus = Math.max(surplus, SMALL.surplus(one));
    const isCommon = surplus <= COMMON_SURPLUS;
    if (isCommon) this.surplus = Math.max(this.surplus, surplus);
    const isEven = typeof size === 'number' && SMALL.surplus(size) === 0;
    const same = lanes.divergence.isUniform(size) && !isEven ? lanes.hold(this.everywhere(size)) : undefined;
    // A lane that is not running may have a size of 0, whose every draw would look unfair.
    const sizes = same || isEven ? [] : lanes.quarters(lanes.op(lanes.shape.ops.max, inLanes, lanes.splat(1)));
    const advances = this.advances();
    const fractions = [lanes.load(this.leastFraction, 0)];
    const faces = this.quarters.map((quarter) => {
      const [counter, key] = this.origins[quarter]!;
      const hash = hashOf(plus32(counter, advances[quarter]!), keyAt(key, this.offsets[quarter]!), this.share);
      if (isEven) return lanes.hold(this.vectorOf(SMALL.evenFace(hash, size as number)));
      const product = this.share(SMALL.product(hash, this.named(same ?? sizes[quarter]!)));
      const fraction = this.vectorOf(SMALL.fraction(product));
      if (isCommon) fractions.push(fraction);
      // A surplus is less than the size.
      else lanes.spoil(lanes.op(I32X4.lt, fraction, same ?? sizes[quarter]!));
      return lanes.hold(this.vectorOf(SMALL.face(product)));
    });
    if (fractions.length > 1)
      lanes.store(
        this.leastFraction,
        0,
        0,
        fractions.reduceRight((a, b) => lanes.op(I32X4.minU, a, b)),
      );
    return lanes.joined(faces);
  }

  /** For each quarter, what is added to the origin's counter for the next die. */
  private advances(): Expr[] {
    const { lanes, offsets, position, isInLoop } = this;
    // The error of the guess must fit in a lane.
    const guess = isInLoop ? 0 : Math.min(position.dice, lanes.shape.highest);
    const guessed = new Map(
      [...new Set(offsets)].map((offset) => [offset, this.share(advanced(counterAt(0, offset), guess + 1))]),
    );
    const advances = offsets.map((offset) => guessed.get(offset)!);
    if (position.isSure && !isInLoop) return advances;
    const error = lanes.hold(lanes.op(lanes.shape.ops.sub, this.drawn.get, lanes.splat(guess)));
    const locals = advances.map((advance) => lanes.local(this.vectorOf(advance)));
    const correct = (): void => {
      for (const [quarter, part] of lanes.quarters(error).entries()) {
        locals[quarter]!.set(this.vectorOf(advanced(advances[quarter]!, this.named(part))));
      }
    };
    if (isInLoop) correct();
    else lanes.ifAny(lanes.narrowed(error), correct);
    return locals.map(({ get }) => this.named(get));
  }

  private everywhere(value: Expr): Vector {
    const { lanes } = this;
    return typeof value === 'number' ? lanes.constant(value) : lanes.op(I32X4.splat, lanes.integer(value));
  }

  /** Lets a vector stand in a formula. */
  private named(vector: Vector): Variable {
    const variable = fixedVariable('words');
    this.words.set(variable, vector);
    return variable;
  }

  private readonly share = (value: Expr): Expr => this.named(this.lanes.hold(this.vectorOf(value)));

  private vectorOf(expr: Expr): Vector {
    const { lanes } = this;
    if (typeof expr === 'number') return lanes.constant(expr);
    if (expr.op === 'variable') return this.words.get(expr)!;
    const { op, a, b } = expr as { op: keyof typeof WORD_OPS | 'shiftDown'; a: Expr; b: Expr };
    if (op === 'shiftDown') return lanes.op(I32X4.shrU, this.vectorOf(a), lanes.integer(b));
    return lanes.op(WORD_OPS[op], this.vectorOf(a), this.vectorOf(b));
  }
}
