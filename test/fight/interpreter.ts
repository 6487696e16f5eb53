/**
 * Runs a fight's program as it was written, one step at a time, and throws if the program breaks its own contract:
 * by reading what this fight has not written, by going off the end of a table, or by a value outside its range.
 */
import { tidy } from '../../src/dice/arithmetic.js';
import type { Inputs } from '../../src/fight/inputs.js';
import type { Block, Expr, Label, Program, Step, Table, Variable } from '../../src/ir/program.js';
import { RangeAnalysis } from '../../src/ir/range-analysis.js';

const OPERATIONS = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  min: Math.min,
  max: Math.max,
  '==': (a, b) => Number(a === b),
  '<': (a, b) => Number(a < b),
  '<=': (a, b) => Number(a <= b),
  and: (a, b) => a & b,
  or: (a, b) => a | b,
  not: (a) => 1 - a,
  floor: Math.floor,
  round: (a) => Math.sign(a) * Math.round(Math.abs(a)),
  tidy,
};

const FAILED: Label = { name: 'failed' };

export interface Trace {
  /** Each note's kind, and then its values. */
  readonly notes: unknown[][];
  readonly counters: Map<number, number>;
  failed: boolean;
}

export function interpreter(program: Program, inputs: Inputs) {
  const analysis = new RangeAnalysis(program);

  return (cell: number, nextFace: (size: number) => number): Trace => {
    const trace: Trace = { notes: [], counters: new Map(), failed: false };
    const variables = new Map<Variable, number>();
    const tables = new Map<Table, number[]>();

    function slots(table: Table, index: number): readonly number[] {
      if (!Number.isInteger(index) || index < 0 || index >= table.size) throw Error(`${table.name} has no ${index}`);
      if (table.port === 'narrating') return [1];
      const given = table.given ?? inputs.rows.get(table.port);
      if (given) return given[given.length > 1 ? cell : 0];
      return tables.get(table) ?? tables.set(table, []).get(table);
    }

    function workOut(expr: Exclude<Expr, number>): number | undefined {
      if (expr.op === 'variable') return variables.get(expr);
      if (expr.op === 'nobody') return -1;
      const a = value(expr.a);
      if (expr.op === 'load') return slots(expr.table, a)[a];
      if (expr.op === 'within') return a;
      if (expr.op === 'choose') return value(a ? expr.b : expr.c);
      return OPERATIONS[expr.op](a, 'b' in expr ? value(expr.b) : undefined);
    }

    function value(expr: Expr): number {
      if (typeof expr === 'number') return expr;
      const found = workOut(expr);
      const range = analysis.rangeOf(expr);
      const fits = found >= range.lowest && found <= range.highest && range.bits & (1 << found);
      if ((fits && (Number.isInteger(found) || !range.whole)) || (range.nobody && found === -1)) return found + 0;
      const name = 'name' in expr ? expr.name : 'table' in expr ? expr.table.name : expr.op;
      throw Error(`${name} is ${found}, outside ${JSON.stringify(range)}`);
    }

    /** These give the label that they leave by, if they do. */
    function run(block: Block): Label | undefined {
      for (const next of block) {
        const left = step(next);
        if (left) return left;
      }
    }

    function repeat(label: Label, body: Block, goesOn: () => boolean): Label | undefined {
      let left: Label | undefined;
      while (!left && goesOn()) left = run(body);
      return left === label ? undefined : left;
    }

    function step(next: Step): Label | undefined {
      let passes = 0;
      switch (next.kind) {
        case 'stream':
          next.keys.forEach(value);
          return run(next.body);
        case 'if':
          return run(value(next.test) ? next.yes : next.no);
        case 'block':
        case 'loop':
          return repeat(next.label, next.body, () => next.kind === 'loop' || passes++ === 0);
        case 'for': {
          const from = value(next.from);
          return repeat(next.label, next.body, () => {
            variables.set(next.variable, from + passes);
            return from + passes++ < value(next.to);
          });
        }
        case 'call': {
          const { callee, into } = next;
          for (const [place, arg] of next.args.map(value).entries()) variables.set(callee.parameters[place], arg);
          variables.delete(callee.result);
          const left = run(program.functions.get(callee));
          if (into && !left) variables.set(into, value(callee.result));
          return left;
        }
        case 'exit':
          return next.label;
        case 'fail':
          return FAILED;
        default:
          act(next);
      }
    }

    function act(next: Step): void {
      if (next.kind === 'meet' || next.kind === 'forget' || next.kind === 'reset-steps') return;
      if (next.kind === 'declare')
        next.variable.isGlobal ? variables.set(next.variable, 0) : variables.delete(next.variable);
      else if (next.kind === 'set') variables.set(next.variable, value(next.value));
      else if (next.kind === 'die') variables.set(next.variable, nextFace(value(next.size)));
      else if (next.kind === 'note') trace.notes.push([next.note.kind, ...next.args.map(value)]);
      else if (next.kind === 'spend' || next.kind === 'bin' || next.kind === 'peak') value(next.value);
      else if (next.kind === 'add') {
        const total = (trace.counters.get(value(next.index)) ?? 0) + value(next.value);
        trace.counters.set(value(next.index), total);
      } else if (next.kind === 'store') {
        const index = value(next.index);
        (slots(next.table, index) as number[])[index] = value(next.value);
      } else if (next.kind === 'copy') {
        const [to, from] = [value(next.to), value(next.from)];
        const row = slots(next.table, Math.min(to, from)) as number[];
        row.copyWithin(to, from, from + value(next.count));
      } else throw Error(`There is no step "${next.kind}"`);
    }

    trace.failed = run(program.main) === FAILED;
    return trace;
  };
}
