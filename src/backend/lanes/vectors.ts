import { below, constantTable, plus, scratchTable } from '../../ir/ops.js';
import type { Expr, Table, Variable } from '../../ir/program.js';
import { INT32, span } from '../../ir/range.js';
import { I32, INT, OP, V128 } from '../webassembly/binary.js';
import type { Register } from '../webassembly/expressions.js';
import type { FunctionWriter } from '../webassembly/functions.js';
import { PREFIX, V } from './opcodes.js';

/** Writes the code that leaves a value on the stack. It must be called before anything that it reads changes. */
export type Vector = () => void;

/** A vector that can be changed. */
export interface VectorLocal {
  readonly get: Vector;
  set(value: Vector): void;
}

/** Thrown for a program that lanes cannot run at all. */
export class Unvectorizable extends Error {}

/** Writes SIMD instructions into a function. */
export class VectorWriter {
  private readonly constants = new Map<number, { readonly register: Register; readonly get: Vector }>();
  private readonly held = new WeakSet<Vector>();
  private borrowed: Register[] = [];
  /** The locals that the innermost open loop has used so far. */
  private uses = { read: new Set<Register>(), written: new Set<Register>() };
  /** Nothing reads it. */
  private readonly sink: Table = { ...scratchTable('sink', 4), holds: INT32 };

  readonly zero: Vector = () => this.instruction(V.const).append(new Uint8Array(16));

  constructor(readonly scalar: FunctionWriter) {
    this.held.add(this.zero);
  }

  op(opcode: number, ...operands: readonly Vector[]): Vector {
    return () => {
      for (const operand of operands) operand();
      this.instruction(opcode);
    };
  }

  /** A scalar operand, as that of a shift or a splat. */
  integer(value: Expr): Vector {
    return () => this.scalar.write(value, I32);
  }

  /** The same 32 bits four times over. */
  constant(word: number): Vector {
    if (word === 0) return this.zero;
    if (!this.constants.has(word | 0)) {
      const register = this.scalar.unused(V128);
      const get = (): void => void this.scalar.get(register);
      this.constants.set(word | 0, { register, get });
      this.held.add(get);
    }
    return this.constants.get(word | 0)!.get;
  }

  /**
   * Writes a function's body, and before it the loading of its constants. V8 would build a literal one from its halves
   * at each use, and would spill one that was loaded there. One that is loaded once costs only a read of the stack.
   */
  body(write: () => void): void {
    write();
    const words = [...this.constants.keys()].flatMap((word) => [word, word, word, word]);
    const pool: Table = { ...constantTable('constants', words), holds: INT32 };
    this.scalar.code.insert(0, () => {
      for (const [row, { register }] of [...this.constants.values()].entries()) {
        this.load(pool, row)();
        this.scalar.put(register);
      }
    });
  }

  /** The vector that is `row` plus `more` vectors into a table. */
  load(table: Table, row: Expr, more = 0): Vector {
    return () => this.access(V.load, table, row, more);
  }

  store(table: Table, row: Expr, more: number, value: Vector): void {
    this.access(V.store, table, row, more, value);
  }

  /** Stores from any entry of a table, and not only from the start of a row. */
  storeAt(table: Table, index: Expr, value: Vector): void {
    const { scalar } = this;
    const placed = scalar.storage.place(table);
    scalar.offset(placed, index);
    value();
    this.instruction(V.store).put(0).integer(placed.address);
  }

  local(initial?: Vector): VectorLocal {
    const register = this.scalar.borrow(V128);
    this.borrowed.push(register);
    const local: VectorLocal = {
      get: () => {
        this.uses.read.add(register);
        this.scalar.get(register);
      },
      set: (value) => {
        value();
        this.uses.written.add(register);
        this.scalar.put(register);
      },
    };
    if (initial) local.set(initial);
    return local;
  }

  /** The value as it is now, cheap to use more than once. */
  hold(value: Vector): Vector {
    if (this.held.has(value)) return value;
    const { get } = this.local(value);
    this.held.add(get);
    return get;
  }

  /** Frees the locals that `write` takes, once it is done. */
  scope(write: () => void): void {
    const outer = this.borrowed;
    this.borrowed = [];
    write();
    this.scalar.giveBack(...this.borrowed);
    this.borrowed = outer;
  }

  /**
   * V8 works a value out as late as it can, even if that is inside a loop and so happens on every pass. Storing what the
   * loop only reads, before it begins, keeps that work outside.
   */
  loop(write: () => void): void {
    const { scalar, uses: outer } = this;
    const start = scalar.code.length;
    this.uses = { read: new Set(), written: new Set() };
    scalar.nested(OP.loop, undefined, write);
    const { read, written } = this.uses;
    const invariants = [...read].filter((register) => outer.written.has(register) && !written.has(register));
    scalar.code.insert(start, () => {
      for (const register of invariants) this.store(this.sink, 0, 0, () => scalar.get(register));
    });
    for (const register of read) outer.read.add(register);
    for (const register of written) outer.written.add(register);
    this.uses = outer;
  }

  /** Runs what `write` writes so many times, and once at least. */
  repeat(count: Expr, write: (pass: Expr) => void): void {
    const { scalar } = this;
    const variable: Variable = { op: 'variable', name: 'pass', changes: true, range: span(0, 2 ** 20, true) };
    scalar.step({ kind: 'declare', variable });
    this.loop(() => {
      write(variable);
      scalar.step({ kind: 'set', variable, value: plus(variable, 1) });
      scalar.write(below(variable, count), I32);
      scalar.code.put(OP.brIf, 0);
    });
  }

  /** Runs what `write` writes only if some bit of the vector is set. */
  ifAny(vector: Vector, write: () => void): void {
    this.op(V.anyTrue, vector)();
    this.scalar.nested(OP.if, undefined, write);
  }

  private instruction(opcode: number) {
    return this.scalar.code.put(PREFIX).integer(opcode);
  }

  private access(opcode: number, table: Table, row: Expr, more: number, value?: Vector): void {
    const { scalar } = this;
    scalar.write(typeof row === 'number' ? 0 : row, I32);
    if (typeof row !== 'number') scalar.code.put(INT.const, 4, INT.shl);
    value?.();
    const rows = more + (typeof row === 'number' ? row : 0);
    this.instruction(opcode)
      .put(4)
      .integer(scalar.storage.place(table).address + 16 * Math.max(0, rows));
  }
}
