import type { Expr, Table, Variable } from '../../ir/program.js';
import { isInt32 } from '../../ir/range.js';
import type { RangeAnalysis } from '../../ir/range-analysis.js';
import { headerOf, type TableHeader } from '../machine.js';
import { F64, I32, type ValueType } from './binary.js';

export interface Placed extends TableHeader {
  readonly address: number;
  readonly type: ValueType;
}

export interface Global {
  readonly index: number;
  readonly type: ValueType;
  readonly isGlobal: true;
}

/** An entry takes 2 to this power of bytes. */
export const widthOf = ({ type, width }: Pick<Placed, 'type' | 'width'>): number =>
  width ? width - 1 : type === I32 ? 2 : 3;

/** That of a vector. */
const ALIGNMENT = 16;

/** What the functions of a module share: its tables in memory, and its globals. */
export class Storage {
  readonly tables = new Map<Table, Placed>();
  readonly globals = new Map<Variable, Global>();
  bytes = 0;

  constructor(readonly ranges: RangeAnalysis) {}

  /** 32-bit integers wherever the ranges allow, and otherwise floats. */
  typeOf(...exprs: readonly Expr[]): ValueType {
    return exprs.every((expr) => isInt32(this.ranges.rangeOf(expr))) ? I32 : F64;
  }

  place(table: Table): Placed {
    if (!this.tables.has(table)) {
      const type = isInt32(this.ranges.contents(table)) ? I32 : F64;
      this.tables.set(table, { ...headerOf(table), address: this.bytes, type });
      this.bytes += Math.ceil((table.size * 2 ** widthOf({ ...table, type })) / ALIGNMENT) * ALIGNMENT;
    }
    return this.tables.get(table)!;
  }

  global(variable: Variable, type: ValueType = this.typeOf(variable)): Global {
    if (!this.globals.has(variable)) this.globals.set(variable, { index: this.globals.size, type, isGlobal: true });
    return this.globals.get(variable)!;
  }
}
