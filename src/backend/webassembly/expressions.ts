import { TIDY_ERROR, TIDY_SCALE } from '../../dice/arithmetic.js';
import type { BinaryOp } from '../../ir/operators.js';
import type { Expr, Variable } from '../../ir/program.js';
import { visitExpr } from '../../ir/walk.js';
import { Bytes, F64, FLOAT, I32, INT, OP, TO_INT, V128, type ValueType } from './binary.js';
import { type Placed, type Storage, widthOf } from './storage.js';

/** Each operation's instruction for integers, and for floats. */
const BINARY: Readonly<Record<BinaryOp, readonly [int?: number | undefined, float?: number]>> = {
  '+': [INT.add, FLOAT.add],
  '-': [INT.sub, FLOAT.sub],
  '*': [INT.mul, FLOAT.mul],
  '/': [undefined, FLOAT.div],
  min: [INT.lt, FLOAT.min],
  max: [INT.gt, FLOAT.max],
  '==': [INT.eq, FLOAT.eq],
  '<': [INT.lt, FLOAT.lt],
  '<=': [INT.le, FLOAT.le],
  and: [INT.and],
  or: [INT.or],
  plus32: [INT.add],
  times32: [INT.mul],
  xor: [INT.xor],
  shiftDown: [INT.shrU],
  mask: [INT.and],
};

/** The largest power of two that divides `TIDY_SCALE`. */
const TIDY_FRACTION = TIDY_SCALE & -TIDY_SCALE;

/** A local, or a global if `isGlobal`. */
export interface Register {
  readonly index: number;
  readonly type: ValueType;
  readonly isGlobal?: true;
}

function hasLoad(expr: Expr): boolean {
  let found = false;
  visitExpr(expr, ({ op }) => {
    found ||= op === 'load';
  });
  return found;
}

/** Writes expressions as WebAssembly: in 32-bit integers wherever their ranges allow, and otherwise in floats. */
export class WasmWriter {
  readonly code = new Bytes();
  readonly localTypes: ValueType[] = [];
  protected readonly registers = new Map<Variable, Register>();
  /** Locals are used again once their block ends, since V8's first compiler slows down with their number. */
  private readonly spare: Record<ValueType, Register[]> = { [I32]: [], [F64]: [], [V128]: [] };

  constructor(readonly storage: Storage) {}

  borrow(type: ValueType): Register {
    return this.spare[type].pop() ?? this.unused(type);
  }

  /** A local that no code so far has touched. */
  unused(type: ValueType): Register {
    return { index: this.localTypes.push(type) - 1, type };
  }

  giveBack(...registers: readonly Register[]): void {
    for (const register of registers) if (!register.isGlobal) this.spare[register.type].push(register);
  }

  registerOf(variable: Variable): Register {
    return this.registers.get(variable) ?? this.storage.global(variable);
  }

  get({ index, isGlobal }: Register): Bytes {
    return this.code.put(isGlobal ? OP.getGlobal : OP.get).integer(index);
  }

  /** Takes the value that is left. */
  put({ index, isGlobal }: Register): void {
    this.code.put(isGlobal ? OP.setGlobal : OP.set).integer(index);
  }

  private tee({ index }: Register): Bytes {
    return this.code.put(OP.tee).integer(index);
  }

  private float(value: number): Bytes {
    return this.code.put(FLOAT.const).float(value);
  }

  /** Leaves an entry's offset into its table, in bytes. */
  offset(table: Placed, index: Expr): void {
    if (typeof index === 'number') {
      this.code.put(INT.const).integer(index << widthOf(table));
      return;
    }
    this.write(index, I32);
    if (widthOf(table) > 0) this.code.put(INT.const, widthOf(table), INT.shl);
  }

  protected access(action: 'load' | 'store', table: Placed): void {
    const opcodes = [INT[`${action}8`], INT[`${action}16`], INT[action], FLOAT[action]];
    this.code.put(opcodes[widthOf(table)]!, widthOf(table)).integer(table.address);
  }

  protected convert(type: ValueType, wanted: ValueType): void {
    if (type !== wanted) this.code.put(...(wanted === I32 ? TO_INT : [FLOAT.fromInt]));
  }

  /** Leaves the value, as the type wanted. */
  write(expr: Expr, wanted: ValueType): void {
    if (typeof expr === 'number') {
      if (wanted === I32) this.code.put(INT.const).integer(expr | 0);
      else this.float(expr);
    } else if (expr.op === 'nobody' || expr.op === 'within') {
      this.write(expr.op === 'nobody' ? -1 : expr.a, wanted);
    } else {
      this.convert(this.work(expr), wanted);
    }
  }

  /** Leaves the value, and gives its type. */
  private work(expr: Exclude<Expr, number | { op: 'nobody' | 'within' }>): ValueType {
    switch (expr.op) {
      case 'variable': {
        const register = this.registerOf(expr);
        this.get(register);
        return register.type;
      }
      case 'load': {
        const table = this.storage.place(expr.table);
        this.offset(table, expr.a);
        this.access('load', table);
        return table.type;
      }
      case 'not':
        this.write(expr.a, I32);
        this.code.put(INT.eqz);
        return I32;
      case 'floor':
        return this.floor(expr.a);
      case 'round':
      case 'tidy':
        this.write(expr.a, F64);
        this[expr.op]();
        return F64;
      case 'choose':
      case 'select':
        return this.either(expr);
      default:
        return this.binary(expr);
    }
  }

  private binary(expr: Extract<Expr, { op: BinaryOp }>): ValueType {
    const [int, float] = BINARY[expr.op];
    const type = int === undefined ? F64 : float === undefined ? I32 : this.storage.typeOf(expr.a, expr.b, expr);
    this.write(expr.a, type);
    if (type === I32 && (expr.op === 'min' || expr.op === 'max')) {
      const [a, b] = [this.borrow(I32), this.borrow(I32)];
      this.tee(a);
      this.write(expr.b, I32);
      this.tee(b);
      this.get(a);
      this.get(b).put(int!, OP.select);
      this.giveBack(a, b);
      return I32;
    }
    this.write(expr.b, type);
    this.code.put((type === I32 ? int : float)!);
    return expr.op === '==' || expr.op === '<' || expr.op === '<=' ? I32 : type;
  }

  private either({ op, a: flag, b: yes, c: no }: Extract<Expr, { op: 'choose' | 'select' }>): ValueType {
    const type = this.storage.typeOf(yes, no);
    if (op === 'choose' && (hasLoad(yes) || hasLoad(no))) {
      this.write(flag, I32);
      this.code.put(OP.if, type);
      this.write(yes, type);
      this.code.put(OP.else);
      this.write(no, type);
      this.code.put(OP.end);
    } else {
      this.write(yes, type);
      this.write(no, type);
      this.write(flag, I32);
      this.code.put(OP.select);
    }
    return type;
  }

  private floor(expr: Expr): ValueType {
    const isQuotient = typeof expr === 'object' && expr.op === '/' && typeof expr.b === 'number';
    if (isQuotient && this.storage.typeOf(expr.a, expr.b) === I32 && (expr.b as number) > 0) {
      // Lifted above 0, an integer over a constant rounds down by itself, and V8 makes a multiplication of it.
      const divisor = expr.b as number;
      const { lowest, highest } = this.storage.ranges.rangeOf(expr.a);
      const lift = Math.max(0, Math.ceil(-lowest / divisor));
      if (highest + lift * divisor < 2 ** 31) {
        this.write({ op: 'plus32', a: expr.a, b: lift * divisor }, I32);
        this.code.put(INT.const).integer(divisor).put(INT.divU, INT.const).integer(lift).put(INT.sub);
        return I32;
      }
    }
    this.write(expr, F64);
    this.code.put(FLOAT.floor);
    return F64;
  }

  /** `roundAway` of the float that is left. */
  private round(): void {
    const [value, whole] = [this.borrow(F64), this.borrow(F64)];
    this.tee(value).put(FLOAT.abs, FLOAT.floor);
    this.tee(whole);
    this.float(0.5);
    this.get(value).put(FLOAT.abs);
    this.get(whole).put(FLOAT.sub, FLOAT.le, FLOAT.fromInt, FLOAT.add);
    this.get(value).put(FLOAT.copysign);
    this.giveBack(value, whole);
  }

  /** `tidy` of the float that is left. */
  private tidy(): void {
    const [value, short] = [this.borrow(F64), this.borrow(F64)];
    // Halves and the like are tidy already, and are the usual case.
    this.tee(value);
    this.float(TIDY_FRACTION).put(FLOAT.mul);
    this.tee(short).put(FLOAT.floor);
    this.get(short).put(FLOAT.eq, OP.if, F64);
    this.get(value).put(OP.else);
    this.get(value);
    this.float(TIDY_SCALE).put(FLOAT.mul);
    this.round();
    this.float(TIDY_SCALE).put(FLOAT.div);
    this.tee(short);
    this.get(value);
    this.get(value);
    this.get(short).put(FLOAT.sub, FLOAT.abs);
    this.float(TIDY_ERROR).put(FLOAT.lt, OP.select, OP.end);
    this.giveBack(value, short);
  }
}
