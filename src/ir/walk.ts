import { binary, choose, load, unary, within } from './ops.js';
import type { AnyStep, Block, Expr, Func, Program } from './program.js';

export type Subexpr = Exclude<Expr, number>;

/** The expression with each direct operand changed, and then folded. */
export function mapOperands(expr: Expr, change: (operand: Expr) => Expr): Expr {
  if (typeof expr === 'number') return expr;
  switch (expr.op) {
    case 'variable':
    case 'nobody':
      return expr;
    case 'load':
      return load(expr.table, change(expr.a));
    case 'not':
    case 'floor':
    case 'round':
    case 'tidy':
      return unary(expr.op, change(expr.a));
    case 'within':
      return within(change(expr.a), change(expr.b), change(expr.c));
    case 'choose':
    case 'select':
      return choose(change(expr.a), change(expr.b), change(expr.c), expr.op);
    default:
      return binary(expr.op, change(expr.a), change(expr.b));
  }
}

/** Visits the expression and all that is evaluated for it, which leaves out the bounds of a `within`. */
export function visitExpr(expr: Expr, visit: (part: Subexpr) => void): void {
  if (typeof expr === 'number') return;
  visit(expr);
  if (expr.op === 'variable' || expr.op === 'nobody') return;
  visitExpr(expr.a, visit);
  if (expr.op === 'within' || !('b' in expr)) return;
  visitExpr(expr.b, visit);
  if ('c' in expr) visitExpr(expr.c, visit);
}

function withExprs(step: AnyStep, change: (expr: Expr) => Expr): AnyStep {
  switch (step.kind) {
    case 'set':
      return { kind: 'set', variable: step.variable, value: change(step.value) };
    case 'store':
      return { kind: 'store', table: step.table, index: change(step.index), value: change(step.value) };
    case 'if':
      return { ...step, test: change(step.test) };
    case 'fail':
    case 'spend':
      return { kind: step.kind, fault: step.fault, value: change(step.value) };
    case 'add':
    case 'bin':
    case 'peak':
      return { kind: step.kind, index: change(step.index), value: change(step.value) };
    case 'copy':
      return { ...step, to: change(step.to), from: change(step.from), count: change(step.count) };
    case 'forget':
      return { ...step, index: change(step.index), end: change(step.end) };
    case 'die':
      return { ...step, size: change(step.size), ...(step.onlyIf !== undefined && { onlyIf: change(step.onlyIf) }) };
    case 'stream':
      return { ...step, keys: step.keys.map(change) };
    case 'for':
      return { ...step, from: change(step.from), to: change(step.to) };
    case 'call':
    case 'host':
    case 'note':
      return { ...step, args: step.args.map(change) };
    case 'declare':
    case 'block':
    case 'loop':
    case 'exit':
    case 'meet':
    case 'reset-steps':
      return step;
  }
}

/** The step with each of its own expressions changed. */
export const mapExprs = <S extends AnyStep>(step: S, change: (expr: Expr) => Expr): S => withExprs(step, change) as S;

export function visitExprs(step: AnyStep, visit: (part: Subexpr) => void): void {
  withExprs(step, (expr) => {
    visitExpr(expr, visit);
    return expr;
  });
}

const NO_BLOCKS: readonly never[] = [];

export function blocksOf<S extends AnyStep>(step: S): readonly Block<S>[] {
  if (step.kind === 'if') return [step.yes, step.no] as Block<S>[];
  return 'body' in step ? [step.body as Block<S>] : NO_BLOCKS;
}

export function mapBlocks<S extends AnyStep>(step: S, change: (block: Block<S>) => Block<AnyStep>): S {
  if (step.kind === 'if') return { ...step, yes: change(step.yes as Block<S>), no: change(step.no as Block<S>) };
  return 'body' in step ? { ...step, body: change(step.body as Block<S>) } : step;
}

/** Whether any step, at any depth, passes the test. It does not follow calls. */
export function someStep<S extends AnyStep>(block: Block<S>, test: (step: S) => boolean): boolean {
  return block.some((step) => test(step) || blocksOf(step).some((inner) => someStep(inner, test)));
}

export function visitSteps<S extends AnyStep>(block: Block<S>, visit: (step: S) => void): void {
  for (const step of block) {
    visit(step);
    for (const inner of blocksOf(step)) visitSteps(inner, visit);
  }
}

export const bodiesOf = <S>({ main, functions }: Program<S>): Block<S>[] => [...functions.values(), main];

/** Changes each function's body, callees first, and then `main`. */
export function mapBodies<S, T>(
  { main, functions }: Program<S>,
  change: (body: Block<S>, func: Func | undefined) => Block<T>,
): Program<T> {
  return {
    functions: new Map(Array.from(functions, ([func, body]) => [func, change(body, func)])),
    main: change(main, undefined),
  };
}

/** How many steps it has, at any depth. */
export function sizeOf(block: Block<AnyStep>): number {
  let steps = 0;
  visitSteps(block, () => steps++);
  return steps;
}

export const leaves = (block: Block): boolean => block.at(-1)?.kind === 'exit' || block.at(-1)?.kind === 'fail';
