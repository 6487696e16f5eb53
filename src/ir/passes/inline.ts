/**
 * Inlining gives each call its own ranges, which is what specializes a rule to one side's stats. But V8's time to
 * optimize a function grows faster than the function, so it stops at a budget.
 */
import { isFixed } from '../builder.js';
import { load } from '../ops.js';
import type { Block, Call, Expr, Func, Label, Program, Step, Table, Variable } from '../program.js';
import { type Analyzed, analyzed } from '../range-analysis.js';
import { bodiesOf, mapBlocks, mapExprs, mapOperands, sizeOf, visitSteps } from '../walk.js';

/** The functions of a program that is over budget are inlined if they have at most this many steps, tried in turn. */
const THRESHOLDS = [Infinity, 1000, 300, 100, 30, 10];

interface CallSummary {
  readonly size: number;
  /** One for each call. */
  readonly callees: readonly Func[];
}

function summaryOf(body: Block): CallSummary {
  const callees: Func[] = [];
  visitSteps(body, (step) => step.kind === 'call' && callees.push(step.callee));
  return { size: sizeOf(body), callees };
}

/** The functions that come to no more than `threshold` steps, and the program's size once those are inlined. */
function planFor(summaries: readonly CallSummary[], funcs: readonly Func[], threshold: number): [Set<Func>, number] {
  const inlined = new Map<Func, number>();
  let total = 0;
  for (const [place, { size, callees }] of summaries.entries()) {
    const grown = callees.reduce((sum, callee) => sum + (inlined.get(callee) ?? 0), size);
    if (funcs[place] && grown <= threshold) inlined.set(funcs[place], grown);
    else total += grown;
  }
  return [new Set(inlined.keys()), total];
}

/** How many steps the program would have with every call inlined. */
export function inlinedSize(program: Program): number {
  return planFor(bodiesOf(program).map(summaryOf), [...program.functions.keys()], Infinity)[1];
}

/** Copies one body, and writes out the calls in it. The copy of a callee gets variables and labels of its own. */
class Copier {
  private readonly values = new Map<Variable, Expr>();
  private readonly copies = new Map<Table | Label, Table | Label>();

  constructor(
    private readonly bodies: ReadonlyMap<Func, Block>,
    private readonly isCallee: boolean,
  ) {}

  block(block: Block, steps: Step[] = []): Step[] {
    for (const step of block) this.step(step, steps);
    return steps;
  }

  private variable(variable: Variable): Variable {
    if (!this.isCallee || variable.isGlobal) return variable;
    if (!this.values.has(variable)) this.values.set(variable, { ...variable });
    return this.values.get(variable) as Variable;
  }

  private own<T extends Table | Label>(thing: T): T {
    if (!this.isCallee || ('size' in thing && !thing.isTemporary)) return thing;
    if (!this.copies.has(thing)) this.copies.set(thing, { ...thing });
    return this.copies.get(thing) as T;
  }

  private expr = (expr: Expr): Expr => {
    if (typeof expr === 'number') return expr;
    if (expr.op === 'variable') return this.variable(expr);
    return expr.op === 'load' ? load(this.own(expr.table), this.expr(expr.a)) : mapOperands(expr, this.expr);
  };

  private writeOut({ callee, args, into }: Call, steps: Step[]): void {
    const inner = new Copier(this.bodies, true);
    for (const [place, parameter] of callee.parameters.entries()) {
      const value = args[place]!;
      if (isFixed(value) && !parameter.changes) inner.values.set(parameter, value);
      else {
        const variable = inner.variable(parameter);
        steps.push({ kind: 'declare', variable }, { kind: 'set', variable, value });
      }
    }
    if (into) inner.values.set(callee.result!, into);
    else if (callee.result) steps.push({ kind: 'declare', variable: inner.variable(callee.result) });
    inner.block(this.bodies.get(callee)!, steps);
  }

  private step(written: Step, steps: Step[]): void {
    let step = mapExprs(written, this.expr);
    if (step.kind === 'call') {
      step = { ...step, into: step.into && this.variable(step.into) };
      if (this.bodies.has(step.callee)) this.writeOut(step, steps);
      else steps.push(step);
    } else if (step.kind === 'if' && typeof step.test === 'number') {
      this.block(step.test ? step.yes : step.no, steps);
    } else {
      if ('variable' in step) step = { ...step, variable: this.variable(step.variable) };
      if ('table' in step) step = { ...step, table: this.own(step.table) };
      if ('label' in step) step = { ...step, label: this.own(step.label) };
      steps.push(mapBlocks(step, (inner) => this.block(inner)));
    }
  }
}

/** Inlines the smallest functions, and as many as leave the program within `budget` steps. */
export function inline(program: Analyzed, budget: number): Analyzed {
  const [summaries, funcs] = [bodiesOf(program).map(summaryOf), [...program.functions.keys()]];
  const plans = THRESHOLDS.map((threshold) => planFor(summaries, funcs, threshold));
  const [inlined] = plans.find(([, size]) => size <= budget) ?? [];
  if (!inlined) return program;
  const bodies = new Map([...program.functions].filter(([func]) => inlined.has(func)));
  const copy = (body: Block): Block => new Copier(bodies, false).block(body);
  const kept = [...program.functions].filter(([func]) => !inlined.has(func));
  return analyzed({ main: copy(program.main), functions: new Map(kept.map(([func, body]) => [func, copy(body)])) });
}
