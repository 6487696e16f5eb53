/** Expressions over lanes. A value is exact in every running lane, or else trouble has been noted. */
import type { BinaryOp } from '../../ir/operators.js';
import { atMost, bare, below, between, binary, ceil, floor, max, min, negate, not, plus } from '../../ir/ops.js';
import type { Expr, Table } from '../../ir/program.js';
import { isFlag, type Range } from '../../ir/range.js';
import type { Subexpr } from '../../ir/walk.js';
import { ALL, type Lanes } from './lanes.js';
import type { LaneMemory, Stride } from './memory.js';
import { F32X4, V } from './opcodes.js';
import type { Vector } from './vectors.js';

/** A gather or a scatter compares the index with each entry that it may be, up to so many. Past that it goes lane by lane. */
const LONGEST_CHAIN = 16;

type Operation = Extract<Expr, { readonly b: Expr }>;

export interface Address extends Stride {
  /** The values that `varying` may have. */
  readonly candidates: readonly number[];
}

export class LaneValues {
  constructor(
    private readonly lanes: Lanes,
    private readonly memory: LaneMemory,
  ) {}

  rangeOf(expr: Expr): Range {
    return this.lanes.ranges.rangeOf(expr);
  }

  /** A flag, as all ones or all zeros. */
  mask(expr: Expr): Vector {
    const { lanes } = this;
    if (typeof expr === 'number') return lanes.splat(-expr);
    if (lanes.divergence.isUniform(expr)) return lanes.op(lanes.shape.ops.splat, lanes.integer(negate(expr)));
    switch (expr.op) {
      case 'within':
        return isFlag(this.rangeOf(expr.a)) ? this.mask(expr.a) : this.negated(this.value(expr.a));
      case 'not':
        return lanes.op(V.not, this.mask(expr.a));
      case 'and':
      case 'or':
        return lanes.op(V[expr.op], this.mask(expr.a), this.mask(expr.b));
      case '==':
      case '<':
      case '<=':
        return this.compare(expr);
      default:
        return this.isMask(expr) && expr.op === 'variable'
          ? this.memory.locals.get(expr)!.get
          : this.negated(this.value(expr));
    }
  }

  /** A whole number, or nobody. */
  value(expr: Expr): Vector {
    const { lanes, memory } = this;
    if (typeof expr === 'number' || lanes.divergence.isUniform(expr)) return this.broadcast(expr);
    if (this.isMask(expr)) return this.negated(this.mask(expr));
    if (expr.op === 'floor') return this.quotient(expr.a) ?? memory.scalarized(expr);
    if (!this.isWhole(expr)) return memory.scalarized(expr);
    switch (expr.op) {
      case 'variable':
        return memory.locals.get(expr)!.get;
      case 'load':
        return this.gather(expr.table, expr.a) ?? memory.scalarized(expr);
      case 'within': {
        const { a } = expr;
        const isSum =
          typeof a === 'object' && (a.op === '+' || a.op === '-') && this.isWhole(a) && !lanes.divergence.isUniform(a);
        return isSum ? this.sum(a as Operation, this.rangeOf(expr)) : this.value(a);
      }
      case 'tidy':
      case 'round':
        return this.value(expr.a);
      case '+':
      case '-':
        return this.sum(expr);
      case '*':
        return this.product(expr);
      case 'min':
      case 'max':
        return lanes.op(lanes.shape.ops[expr.op], this.value(expr.a), this.value(this.capped(expr)));
      case 'choose':
      case 'select':
        return lanes.select(this.mask(expr.a), this.value(expr.b), this.value(expr.c));
      default:
        return memory.scalarized(expr);
    }
  }

  /** Splits a varying index into `size` entries, if it can be only a few of them. */
  addressOf(index: Expr, size: number): Address | undefined {
    const whole = this.rangeOf(index);
    const { uniform, varying, stride } = this.split(index);
    const { lowest, highest, bits, whole: isWhole } = this.rangeOf(varying);
    const offset = this.rangeOf(uniform);
    const first = Math.max(lowest, Math.ceil((Math.max(0, whole.lowest) - offset.highest) / stride));
    const last = Math.min(highest, Math.floor((Math.min(size - 1, whole.highest) - offset.lowest) / stride));
    const isInside = typeof uniform === 'number' || (first >= 0 && offset.lowest >= 0 && offset.whole);
    if (!isWhole || !isInside || !(last - first < LONGEST_CHAIN) || last > this.lanes.shape.highest) return undefined;
    const candidates = Array.from({ length: Math.max(0, last - first + 1) }, (_, place) => first + place);
    return { uniform, varying, stride, candidates: candidates.filter((candidate) => bits & (1 << candidate)) };
  }

  /** Writes a whole number to a varying table, in the running lanes. Gives false if that must be done lane by lane. */
  scatter(table: Table, index: Expr, expr: Expr, isMasked: boolean): boolean {
    const { lanes } = this;
    const rows = this.memory.rowsOf(table);
    // The spare rows cover what a wrong index can reach from there.
    const inside = (row: Expr): Expr => (typeof row === 'number' ? row : max(0, min(row, table.size - 1)));
    if (!rows.width) return false;
    if (lanes.divergence.isUniform(index)) {
      const [row, value] = [inside(index), this.value(expr)];
      if (typeof row === 'number' && (row < 0 || row >= table.size)) return true;
      lanes.store(rows, row, 0, isMasked ? lanes.blend(value, lanes.load(rows, row)) : value);
      return true;
    }
    const address = this.addressOf(index, table.size);
    if (!address) {
      const isDirect = this.isInLanes(index);
      if (isDirect) this.memory.writeEach(table, this.value(index), lanes.hold(this.value(expr)));
      return isDirect;
    }
    // A lane that is not running is given a key that no candidate has.
    const isCounted = address.candidates.every((candidate) => candidate >= 0);
    const given = this.value(address.varying);
    const key = lanes.hold(
      isCounted && lanes.active !== ALL ? lanes.op(V.or, given, lanes.op(V.not, lanes.active)) : given,
    );
    const [value, row] = [lanes.hold(this.value(expr)), inside(address.uniform)];
    // A constant that has every bit of any entry, such as a flag's 1, need not clear what was there.
    const { lowest, highest, nobody } = this.memory.rangeOf(table);
    const hasEveryBit = expr === highest && lowest >= 0 && !nobody && (highest & (highest + 1)) === 0;
    for (const candidate of address.candidates) {
      const isKey = lanes.op(lanes.shape.ops.eq, key, lanes.splat(candidate));
      const [isIt, more] = [isCounted ? isKey : lanes.narrowed(isKey), candidate * address.stride];
      const old = lanes.load(rows, row, more);
      lanes.store(
        rows,
        row,
        more,
        hasEveryBit ? lanes.op(V.or, old, lanes.op(V.and, isIt, value)) : lanes.select(isIt, value, old),
      );
    }
    return true;
  }

  split(index: Expr): Stride {
    const { divergence } = this.lanes;
    if (divergence.isUniform(index)) return { uniform: index, varying: 0, stride: 1 };
    const expr = bare(index);
    if (typeof expr === 'object' && expr.op === '+' && (divergence.isUniform(expr.a) || divergence.isUniform(expr.b))) {
      const [same, other] = divergence.isUniform(expr.a) ? [expr.a, expr.b] : [expr.b, expr.a];
      const inner = this.split(other);
      return { ...inner, uniform: plus(inner.uniform, same) };
    }
    const isScaled = typeof expr === 'object' && expr.op === '*' && typeof expr.b === 'number' && expr.b > 0;
    if (isScaled && Number.isInteger(expr.b)) return { uniform: 0, varying: expr.a, stride: expr.b as number };
    return { uniform: 0, varying: index, stride: 1 };
  }

  private gather(table: Table, index: Expr): Vector | undefined {
    const { lanes, memory } = this;
    if (!lanes.divergence.varying.has(table)) {
      const range = this.rangeOf(index);
      return memory.packed.has(table) && range.whole ? memory.lookUp(table, this.value(index), range) : undefined;
    }
    const rows = memory.rowsOf(table);
    if (!rows.width) return undefined;
    if (lanes.divergence.isUniform(index)) return lanes.load(rows, index);
    const address = this.addressOf(index, table.size);
    if (!address) {
      const parts = this.split(index);
      return this.isInLanes(parts.varying)
        ? memory.readEach(table, parts, lanes.hold(this.value(parts.varying)))
        : undefined;
    }
    const { uniform, varying, stride, candidates } = address;
    if (candidates.length < 2) return lanes.load(rows, uniform, (candidates[0] ?? 0) * stride);
    const key = lanes.hold(this.value(varying));
    return candidates
      .map((one) =>
        lanes.op(V.and, lanes.op(lanes.shape.ops.eq, key, lanes.splat(one)), lanes.load(rows, uniform, one * stride)),
      )
      .reduce((a, b) => lanes.op(V.or, a, b));
  }

  /** Whether working it out in lanes risks no new overflow. */
  private isInLanes(index: Expr): boolean {
    const [expr, range] = [bare(index), this.rangeOf(index)];
    return this.lanes.fits(range) || (range.whole && typeof expr === 'object' && expr.op === 'variable');
  }

  private negated(vector: Vector): Vector {
    return this.lanes.op(this.lanes.shape.ops.neg, vector);
  }

  private isMask(expr: Expr): boolean {
    if (typeof expr === 'number' || this.lanes.divergence.isUniform(expr)) return false;
    if (expr.op === 'variable') return isFlag(this.rangeOf(expr));
    return expr.op === 'within' ? this.isMask(expr.a) : ['not', 'and', 'or', '==', '<', '<='].includes(expr.op);
  }

  /** Whether it and its operands are whole numbers. */
  private isWhole(expr: Subexpr): boolean {
    const operands =
      expr.op === 'within' || expr.op === 'load'
        ? [expr.a]
        : [expr, ...['a', 'b', 'c'].flatMap((key) => (expr as never)[key] ?? [])];
    return operands.every((operand) => this.rangeOf(operand).whole);
  }

  /** A uniform value in every lane. */
  private broadcast(expr: Expr): Vector {
    const { lanes } = this;
    const { lowest, highest, ops } = lanes.shape;
    const known = typeof expr === 'number' ? expr : expr.op === 'nobody' ? -1 : undefined;
    if (known !== undefined && known >= lowest && known <= highest) return lanes.splat(known);
    if (!lanes.fits(this.rangeOf(expr))) {
      lanes.spoil(lanes.narrowed(lanes.op(ops.splat, lanes.integer(negate(not(between(expr, lowest, highest)))))));
    }
    return lanes.op(ops.splat, lanes.integer(expr));
  }

  /** The second operand of `min` or `max`. A cap that is out of the lanes' reach is as good as their own. */
  private capped({ op, b }: Operation): Expr {
    const { lowest, highest } = this.lanes.shape;
    return typeof b !== 'number' ? b : op === 'min' ? Math.min(b, highest) : Math.max(b, lowest);
  }

  private sum(expr: Operation, range: Range = this.rangeOf(expr)): Vector {
    const { lanes } = this;
    const { add, addSat, sub, subSat } = lanes.shape.ops;
    // A mask is minus its flag.
    const isFlipped = this.isMask(expr.b);
    const [wrapping, saturating] = (expr.op === '+') !== isFlipped ? [add, addSat] : [sub, subSat];
    const operands = [this.value(expr.a), isFlipped ? this.mask(expr.b) : this.value(expr.b)];
    if (lanes.fits(range)) return lanes.op(wrapping, ...operands);
    const held = operands.map((operand) => lanes.hold(operand));
    const result = lanes.hold(lanes.op(saturating, ...held));
    lanes.spoil(lanes.narrowed(lanes.op(V.xor, result, lanes.op(wrapping, ...held))));
    return result;
  }

  private product(expr: Operation): Vector {
    const { lanes } = this;
    const { ops, lowest, highest } = lanes.shape;
    for (const [flag, other] of [
      [expr.a, expr.b],
      [expr.b, expr.a],
    ] as const) {
      if (isFlag(this.rangeOf(flag))) return lanes.op(V.and, this.mask(flag), this.value(other));
    }
    const [a, b] = [lanes.hold(this.value(expr.a)), lanes.hold(this.value(expr.b))];
    const result = lanes.hold(lanes.op(ops.narrow, lanes.op(ops.extMulLow, a, b), lanes.op(ops.extMulHigh, a, b)));
    const isAt = (end: number): Vector => lanes.op(ops.eq, result, lanes.splat(end));
    if (!lanes.fits(this.rangeOf(expr))) lanes.spoil(lanes.narrowed(lanes.op(V.or, isAt(lowest), isAt(highest))));
    return result;
  }

  /** The top and the bottom of an expression that is one whole number over another. */
  private fraction(expr: Expr): readonly [top: Expr, bottom: Expr] | undefined {
    if (this.rangeOf(expr).whole) return [expr, 1];
    if (typeof expr === 'number' || !('a' in expr)) return undefined;
    if (expr.op === 'tidy') return this.fraction(expr.a);
    if (expr.op === '/') return this.rangeOf(expr.a).whole && this.rangeOf(expr.b).whole ? [expr.a, expr.b] : undefined;
    const inner = expr.op === '-' && expr.a === 0 ? this.fraction(expr.b) : undefined;
    return inner && [negate(inner[0]), inner[1]];
  }

  /** The floor of such an expression. For numbers this small, single precision is never out by a whole one. */
  private quotient(expr: Expr): Vector | undefined {
    const { lanes } = this;
    const [top, bottom] = this.fraction(expr) ?? [];
    if (top === undefined || bottom === undefined) return undefined;
    if (bottom === 1) return this.value(top);
    const shift = typeof bottom === 'number' ? Math.log2(bottom) : Number.NaN;
    if (Number.isInteger(shift) && shift < 8)
      return lanes.op(lanes.shape.ops.shrS, this.value(top), lanes.integer(shift));
    const dividend = lanes.hold(this.value(top));
    // The lowest number over −1 does not fit.
    if (this.rangeOf(bottom).lowest < 0)
      lanes.spoil(lanes.narrowed(lanes.op(lanes.shape.ops.eq, dividend, lanes.splat(lanes.shape.lowest))));
    const [tops, bottoms] = [dividend, this.value(bottom)].map((value) =>
      lanes.quarters(value).map((part) => lanes.op(F32X4.fromInt, part)),
    );
    return lanes.joined(
      tops!.map((part, place) =>
        lanes.op(F32X4.toInt, lanes.op(F32X4.floor, lanes.op(F32X4.div, part, bottoms![place]!))),
      ),
    );
  }

  private compare(expr: Operation): Vector {
    const { lanes } = this;
    const { ops, lowest, highest } = lanes.shape;
    const { op, a, b } = expr;
    const [isWholeA, isWholeB] = [this.rangeOf(a).whole, this.rangeOf(b).whole];
    if (op !== '==' && isWholeA !== isWholeB) {
      // Against a whole number, a fraction may be rounded the right way first.
      const rounded = (isWholeA === (op === '<') ? ceil : floor)(isWholeA ? b : a);
      const fraction = isWholeA ? b : a;
      if (lanes.divergence.isUniform(fraction) || this.fraction(fraction)) {
        return this.mask((op === '<' ? below : atMost)(isWholeA ? a : rounded, isWholeA ? rounded : b));
      }
    }
    if (!isWholeA || !isWholeB) return this.negated(this.memory.scalarized(expr));
    const constant = typeof a === 'number' ? a : typeof b === 'number' ? b : undefined;
    if (constant !== undefined && (constant < lowest || constant > highest)) {
      // The other side is evaluated all the same, since it is in trouble if it is out there too.
      lanes.hold(this.value(typeof a === 'number' ? b : a));
      return lanes.splat(op !== '==' && constant > 0 === (typeof b === 'number') ? -1 : 0);
    }
    const [flag, other] = this.isMask(a) ? [a, b] : [b, a];
    if (this.isMask(flag) && typeof other === 'number') {
      const [ifNot, ifSo] = [0, 1].map((value) =>
        binary(op as BinaryOp, flag === a ? value : other, flag === a ? other : value),
      );
      return this.mask(ifNot === ifSo ? ifSo! : ifSo ? flag : not(flag));
    }
    // `<` is one instruction, and `<=` two.
    if (op === '<=' && typeof a === 'number' && a > lowest) return this.mask(below(a - 1, b));
    if (op === '<=' && typeof b === 'number' && b < highest) return this.mask(below(a, b + 1));
    return lanes.op(op === '==' ? ops.eq : op === '<' ? ops.lt : ops.le, this.value(a), this.value(b));
  }
}
