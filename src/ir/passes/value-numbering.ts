/**
 * Value numbering: what has been worked out, read or tested is not again, for as long as nothing can have changed it.
 * V8 reads WebAssembly's memory as often as it is told to, and rules read the same stat again and again.
 */
import { Builder, fixedVariable } from '../builder.js';
import type { Block, Expr, Step, StepOf, Table, Variable } from '../program.js';
import { covers, exactly, type Range } from '../range.js';
import { type Analyzed, analyzed } from '../range-analysis.js';
import { leaves, mapBlocks, mapBodies, mapExprs, mapOperands, visitExpr, visitSteps } from '../walk.js';

type Holder = Variable | Table;

/** A map whose changes are taken back at the end of each block. */
class Scoped<K, V> {
  private readonly entries = new Map<K, V | undefined>();
  private readonly undo: [K, V | undefined][] = [];

  get(key: K): V | undefined {
    return this.entries.get(key);
  }

  set(key: K, value: V): void {
    this.undo.push([key, this.entries.get(key)]);
    this.entries.set(key, value);
  }

  scope<T>(work: () => T): T {
    const mark = this.undo.length;
    const result = work();
    for (const [key, value] of this.undo.splice(mark).reverse()) this.entries.set(key, value);
    return result;
  }
}

/** `byCalls` is what any call may change. */
function changedBy(block: Block, byCalls: ReadonlySet<Holder>): Set<Holder> {
  const changed = new Set<Holder>();
  visitSteps(block, (step) => {
    if ('table' in step) changed.add(step.table);
    if ('variable' in step) changed.add(step.variable);
    if (step.kind === 'call') for (const holder of [...byCalls, ...(step.into ? [step.into] : [])]) changed.add(holder);
  });
  return changed;
}

function reads(expr: Expr, variable: Variable): boolean {
  let isRead = false;
  visitExpr(expr, (part) => {
    isRead ||= part === variable;
  });
  return isRead;
}

class Numbering {
  private readonly b = new Builder<Step>();
  private count = 0;
  /** The number of each operation, by its operator and its operands' numbers. */
  private readonly numbers = new Map<string, number>();
  private readonly operations = new Map<number, { readonly op: string; readonly operands: readonly number[] }>();
  /** The number of what each variable or table now holds. */
  private readonly current = new Scoped<Holder, number>();
  /** A constant or a variable that has had each number. */
  private readonly available = new Scoped<number, number | Variable>();
  private readonly addedRanges = new Map<Expr, Range>();

  constructor(
    private readonly program: Analyzed,
    private readonly changedByCalls: ReadonlySet<Holder>,
  ) {}

  /** `begin` notes what is known on the way in. */
  block(block: Block, begin?: () => void): Block {
    const write = (): void => {
      begin?.();
      for (const step of block) this.step(step);
    };
    return this.current.scope(() => this.available.scope(() => this.b.capture(write).steps)) as Block;
  }

  private step(written: Step): void {
    if (written.kind === 'loop' || written.kind === 'for') this.forgetChanges(written);
    const step = mapExprs(written, (expr) => this.expr(expr, true));
    if (step.kind === 'if') this.branch(step);
    else if (step.kind === 'set') this.set(step);
    else if (step.kind === 'store') this.store(step);
    else {
      this.b.emit(mapBlocks(step, (inner) => this.block(inner)));
      this.forgetChanges(step);
    }
  }

  private branch(step: StepOf<'if'>): void {
    if (typeof step.test === 'number') {
      for (const inner of step.test ? step.yes : step.no) this.step(inner);
      return;
    }
    const test = this.numberOf(step.test);
    const [yes, no] = [this.block(step.yes, () => this.learn(test, 1)), this.block(step.no, () => this.learn(test, 0))];
    this.b.emit({ ...step, yes, no });
    if (leaves(yes) !== leaves(no)) this.learn(test, Number(leaves(no)));
    this.forgetChanges(step);
  }

  private learn(test: number, flag: number): void {
    this.available.set(test, flag);
    const { op, operands = [] } = this.operations.get(test) ?? {};
    if (op === 'not') this.learn(operands[0]!, 1 - flag);
    if (op === (flag ? 'and' : 'or')) for (const operand of operands) this.learn(operand, flag);
  }

  private set({ variable, value }: StepOf<'set'>): void {
    // What cannot change is the better stand-in, since in lanes it stays uniform. A running total is left as it is.
    const held = variable.changes && !reads(value, variable) ? this.hold(value) : value;
    const number = this.numberOf(held);
    this.b.emit({ kind: 'set', variable, value: held });
    if (this.standIn(number) === undefined) this.available.set(number, typeof held === 'number' ? held : variable);
    this.current.set(variable, number);
  }

  private store({ table, index, value }: StepOf<'store'>): void {
    const [held, place] = [this.hold(value), this.numberOf(index)];
    this.b.emit({ kind: 'store', table, index, value: held });
    this.current.set(table, this.count++);
    this.numbers.set(`load ${this.versionOf(table)},${place}`, this.numberOf(held));
  }

  /** What only one arm of a `choose` reads may not be there to read, and so `isSure` is false there. */
  private expr(written: Expr, isSure: boolean): Expr {
    if (typeof written === 'number') return written;
    if (written.op === 'within') {
      const a = this.expr(written.a, isSure);
      return typeof a === 'number' ? a : { ...written, a };
    }
    const known = this.standIn(this.numberOf(written));
    if (known !== undefined && (typeof known === 'number' || covers(this.rangeOf(written), this.rangeOf(known))))
      return known;
    const expr = mapOperands(written, (operand) => this.expr(operand, isSure && written.op !== 'choose'));
    return written.op === 'load' && isSure ? this.hold(expr) : expr;
  }

  private hold(expr: Expr): Expr {
    const number = this.numberOf(expr);
    if (typeof expr === 'number') this.available.set(number, expr);
    if (typeof expr === 'number' || expr.op === 'variable' || expr.op === 'nobody') return expr;
    const variable = fixedVariable('held');
    this.addedRanges.set(variable, this.rangeOf(expr));
    this.b.declare(variable, expr);
    if (this.standIn(number) === undefined) this.available.set(number, variable);
    this.current.set(variable, number);
    return variable;
  }

  private standIn(number: number): number | Variable | undefined {
    const known = this.available.get(number);
    return typeof known === 'object' && this.current.get(known) !== number ? undefined : known;
  }

  private rangeOf(expr: Expr): Range {
    return typeof expr === 'number'
      ? exactly(expr)
      : this.program.ranges.rangeOf(expr, (part) => this.addedRanges.get(part));
  }

  private forgetChanges(step: Step): void {
    for (const holder of changedBy([step], this.changedByCalls)) this.renumber(holder);
  }

  private renumber(holder: Holder): number {
    const number = this.count++;
    this.current.set(holder, number);
    if ('op' in holder) this.available.set(number, holder);
    return number;
  }

  private versionOf(holder: Holder): number {
    return this.current.get(holder) ?? this.renumber(holder);
  }

  private numberOf(expr: Expr): number {
    if (typeof expr === 'number') return this.intern(String(expr), []);
    if (expr.op === 'variable') return this.versionOf(expr);
    if (expr.op === 'nobody') return this.intern(expr.op, []);
    if (expr.op === 'within') return this.numberOf(expr.a);
    if (expr.op === 'load') return this.intern(expr.op, [this.versionOf(expr.table), this.numberOf(expr.a)]);
    const operands = [expr.a, ...('b' in expr ? [expr.b] : []), ...('c' in expr ? [expr.c] : [])];
    return this.intern(
      expr.op,
      operands.map((operand) => this.numberOf(operand)),
    );
  }

  private intern(op: string, operands: readonly number[]): number {
    const key = `${op} ${operands}`;
    if (!this.numbers.has(key)) {
      this.operations.set(this.count, { op, operands });
      this.numbers.set(key, this.count++);
    }
    return this.numbers.get(key)!;
  }
}

export function numberValues(program: Analyzed): Analyzed {
  const inFunctions = changedBy([...program.functions.values()].flat(), new Set());
  const numbering = new Numbering(
    program,
    new Set([...inFunctions].filter((holder) => !('op' in holder) || holder.isGlobal)),
  );
  return analyzed(mapBodies(program, (body) => numbering.block(body)));
}
