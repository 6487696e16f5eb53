import { choose, load, not, plus, within } from './ops.js';
import type { AnyStep, Block, Call, Expr, Fault, Func, Label, Program, Step, Table, Variable } from './program.js';
import type { Range } from './range.js';
import { someStep } from './walk.js';

/**
 * Writes a program step by step, with the steps that every stage has. Each callback runs at once, to write its part,
 * unless a constant shows that the part could never run.
 */
export class Builder<S extends AnyStep> {
  private steps: AnyStep[] = [];
  private readonly functions = new Map<Func, Block<S>>();

  program(): Program<S> {
    return { main: this.steps as S[], functions: this.functions };
  }

  emit(step: S): void {
    this.steps.push(step);
  }

  append(steps: Block<S>): void {
    for (const step of steps) this.steps.push(step);
  }

  /** Keeps the steps that `write` writes apart, for the caller to place. */
  capture<T>(write: () => T): { steps: Block<S>; result: T } {
    const outer = this.steps;
    const steps: S[] = [];
    this.steps = steps;
    const result = write();
    this.steps = outer;
    return { steps, result };
  }

  private nest(step: object): void {
    this.steps.push(step as S);
  }

  declare(variable: Variable, value?: Expr): Variable {
    this.steps.push({ kind: 'declare', variable });
    if (value !== undefined) this.set(variable, value);
    return variable;
  }

  variable(name: string, value?: Expr, about?: string): Variable {
    return this.declare({ op: 'variable', name, about, changes: true }, value);
  }

  /** To be called outside any function. */
  global(name: string, more: Pick<Variable, 'range' | 'about'> = {}): Variable {
    return this.declare({ op: 'variable', name, changes: true, isGlobal: true, ...more });
  }

  result(name: string): Variable {
    return this.declare(resultVariable(name));
  }

  /** A variable in a program that has been analyzed already. */
  ranged(range: Range, value: Expr): Variable {
    return this.declare({ op: 'variable', name: 'local', changes: true, range }, value);
  }

  /** The value as it is now, safe to read later and more than once. */
  hold(value: Expr, name = 'held'): Expr {
    return isFixed(value) ? value : this.declare(fixedVariable(name), value);
  }

  set(variable: Variable, value: Expr): void {
    this.steps.push({ kind: 'set', variable, value });
  }

  raise(variable: Variable, amount: Expr): void {
    this.set(variable, plus(variable, amount));
  }

  /** Raises a count that is known to stay from 0 to `most`. */
  tick(variable: Variable, amount: Expr, most: Expr): void {
    this.set(variable, within(plus(variable, amount), 0, most));
  }

  store(table: Table, index: Expr, value: Expr): void {
    this.steps.push({ kind: 'store', table, index, value });
  }

  raiseAt(table: Table, index: Expr, amount: Expr): void {
    this.store(table, index, plus(load(table, index), amount));
  }

  if(test: Expr, writeYes: () => void, writeNo?: () => void): void {
    if (typeof test === 'number') {
      (test ? writeYes : writeNo)?.();
      return;
    }
    const [yes, no] = [this.capture(writeYes).steps, writeNo ? this.capture(writeNo).steps : []];
    if (yes.length + no.length > 0) this.nest({ kind: 'if', test, yes, no });
  }

  /** The value of whichever arm is taken. Only that one's steps are run. */
  either(test: Expr, writeYes: () => Expr, writeNo: () => Expr): Expr {
    if (typeof test === 'number') return (test ? writeYes : writeNo)();
    const [yes, no] = [this.capture(writeYes), this.capture(writeNo)];
    if (yes.steps.length + no.steps.length === 0) return choose(test, yes.result, no.result);
    const variable = this.result('either');
    const arm = ({ steps, result: value }: typeof yes): AnyStep[] => [...steps, { kind: 'set', variable, value }];
    this.nest({ kind: 'if', test, yes: arm(yes), no: arm(no) });
    return variable;
  }

  block(write: (done: Label) => void): void {
    const label = { name: 'block' };
    this.nest({ kind: 'block', label, body: this.capture(() => write(label)).steps });
  }

  loop(write: (done: Label) => void): void {
    const label = { name: 'loop' };
    this.nest({ kind: 'loop', label, body: this.capture(() => write(label)).steps });
  }

  for(from: Expr, end: Expr, write: (index: Expr, done: Label) => void): void {
    if (typeof from === 'number' && typeof end === 'number' && end - from <= 1) {
      if (from < end) this.block((done) => write(from, done));
      return;
    }
    const [label, variable, to] = [{ name: 'for' }, fixedVariable('index'), this.hold(end, 'end')];
    this.nest({ kind: 'for', label, variable, from, to, body: this.capture(() => write(variable, label)).steps });
  }

  exit(label: Label): void {
    this.steps.push({ kind: 'exit', label });
  }

  exitUnless(test: Expr, label: Label): void {
    this.if(not(test), () => this.exit(label));
  }

  /** Writes a function's body, wherever the builder happens to be. */
  define(func: Func, write: () => void): Func {
    this.functions.set(func, this.capture(write).steps);
    return func;
  }

  /** Whether any step of the block, or of a function that it calls, passes the test. */
  reaches(block: Block<S>, test: (step: S) => boolean, seen = new Set<Func>()): boolean {
    const isNew = ({ callee }: Call): boolean => !seen.has(callee) && !!seen.add(callee);
    return someStep(
      block,
      (step) =>
        test(step) ||
        (step.kind === 'call' && isNew(step) && this.reaches(this.functions.get(step.callee)!, test, seen)),
    );
  }

  /** Gives the result, or 0 if there is none. */
  call(callee: Func, args: readonly Expr[]): Expr {
    const into = callee.result && this.declare({ ...callee.result });
    this.steps.push({ kind: 'call', callee, args, into });
    return into ?? 0;
  }
}

export const fixedVariable = (name: string): Variable => ({ op: 'variable', name, changes: false });

export const resultVariable = (name: string): Variable => ({ op: 'variable', name, changes: true, isResult: true });

export const isFixed = (value: Expr): boolean =>
  typeof value === 'number' || value.op === 'nobody' || (value.op === 'variable' && !value.changes);

/** Also writes the steps that only a fight has. */
export class FightBuilder extends Builder<Step> {
  die(size: Expr): Variable {
    const variable = this.declare(fixedVariable('face'));
    this.emit({ kind: 'die', variable, size });
    return variable;
  }

  stream(keys: readonly Expr[], write: () => void): void {
    const body = this.capture(write).steps;
    if (body.length > 0) this.emit({ kind: 'stream', keys, body });
  }

  fail(fault: Fault, value: Expr = 0): void {
    this.emit({ kind: 'fail', fault, value });
  }

  require(test: Expr, fault: Fault, value?: Expr): void {
    this.if(not(test), () => this.fail(fault, value));
  }

  forget(table: Table, index: Expr = 0, end: Expr = table.size): void {
    this.emit({ kind: 'forget', table, index, end });
  }

  /**
   * Gives what calls a function, which is written when it is first called. Its parameters never change, and `write`
   * gives its result, if it has one.
   */
  func(name: string, names: readonly string[], write: (...args: Expr[]) => unknown): (...args: Expr[]) => Expr {
    let func: Func | undefined;
    const define = (): Func => {
      const parameters = names.map(fixedVariable);
      const { steps, result: value } = this.capture(() => write(...parameters) as Expr | undefined);
      const result = value === undefined ? undefined : resultVariable(name);
      return this.define({ name, parameters, result }, () => {
        this.append(steps);
        if (result) this.set(result, value!);
      });
    };
    return (...args) => {
      func ??= define();
      return this.call(func, args);
    };
  }
}
