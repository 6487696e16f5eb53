import { roundAway, tidy } from '../../dice/arithmetic.js';
import type { BinaryOp } from '../../ir/operators.js';
import type { Expr, Func, Label, StepOf, Table, Variable } from '../../ir/program.js';

/** The functions that emitted expressions call. */
const RUNTIME = { floor: Math.floor, imul: Math.imul, max: Math.max, min: Math.min, round: roundAway, tidy };

/** Runs emitted source, and gives what it returns. V8 builds an array's address into code only if it is an argument. */
export function evaluate<Result>(source: string, bindings: Readonly<Record<string, unknown>>): Result {
  const all = { ...RUNTIME, ...bindings };
  return new Function(...Object.keys(all), `'use strict';\n${source}`)(...Object.values(all));
}

const BINARY: Readonly<Record<BinaryOp, (a: string, b: string) => string>> = {
  '+': (a, b) => `(${a} + ${b})`,
  '-': (a, b) => `(${a} - ${b})`,
  '*': (a, b) => `(${a} * ${b})`,
  '/': (a, b) => `(${a} / ${b})`,
  min: (a, b) => `min(${a}, ${b})`,
  max: (a, b) => `max(${a}, ${b})`,
  '==': (a, b) => `(${a} === ${b} | 0)`,
  '<': (a, b) => `(${a} < ${b} | 0)`,
  '<=': (a, b) => `(${a} <= ${b} | 0)`,
  and: (a, b) => `(${a} & ${b})`,
  or: (a, b) => `(${a} | ${b})`,
  plus32: (a, b) => `(${a} + ${b} | 0)`,
  times32: (a, b) => `imul(${a}, ${b})`,
  xor: (a, b) => `(${a} ^ ${b})`,
  shiftDown: (a, b) => `(${a} >>> ${b})`,
  mask: (a, b) => `(${a} & ${b})`,
};

/** Writes expressions as JavaScript. Everything is named by a number, so none of a user's text becomes code. */
export class JavaScriptWriter {
  readonly tables: Table[] = [];
  private readonly names = new Map<Variable | Table | Label | Func, string>();

  name(thing: Variable | Table | Label | Func): string {
    let name = this.names.get(thing);
    if (name === undefined) {
      name = 'size' in thing ? `t${this.tables.push(thing) - 1}` : `n${this.names.size}`;
      this.names.set(thing, name);
    }
    return name;
  }

  /** As a number. */
  value(expr: Expr): string {
    if (typeof expr === 'number') return expr < 0 ? `(${expr})` : String(expr);
    switch (expr.op) {
      case 'variable':
        return this.name(expr);
      case 'nobody':
        return '(-1)';
      case 'load':
        return `${this.name(expr.table)}[${this.value(expr.a)}]`;
      case 'within':
        return this.value(expr.a);
      case 'floor':
      case 'round':
      case 'tidy':
        return `${expr.op}(${this.value(expr.a)})`;
      case 'not':
        return `(${this.value(expr.a)} ^ 1)`;
      case 'choose':
      case 'select':
        return `(${this.test(expr.a)} ? ${this.value(expr.b)} : ${this.value(expr.c)})`;
      default:
        return BINARY[expr.op](this.value(expr.a), this.value(expr.b));
    }
  }

  /** As a condition. */
  test(expr: Expr): string {
    return `${this.value(expr)} !== 0`;
  }

  copy({ table, to, from, count }: StepOf<'copy'>): string {
    const start = this.value(from);
    return `${this.name(table)}.copyWithin(${this.value(to)}, ${start}, ${start} + ${this.value(count)});`;
  }
}
