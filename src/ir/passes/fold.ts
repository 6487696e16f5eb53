import { TIDY_DIVISOR } from '../../dice/arithmetic.js';
import { below, NOBODY, within } from '../ops.js';
import type { Block, Expr, Func, Label, Step, StepOf, Variable } from '../program.js';
import { constantOf } from '../range.js';
import { type Analyzed, analyzed, type RangeAnalysis } from '../range-analysis.js';
import { leaves, mapBlocks, mapBodies, mapExprs, mapOperands, someStep } from '../walk.js';
import { somebodiesAround, testedForNobody } from './nobody.js';

/** Steps past an early exit are moved into an `else` only if there are so few, which keeps long tables shallow. */
const SHORT_REST = 12;

/** The block without the exits that only go where its end goes anyway. Branches can be if-converted, and exits cannot. */
function withoutLastExits(block: Block, label: Label): Block {
  const isExit = (step: Step | undefined): boolean => step?.kind === 'exit' && step.label === label;
  const early = block.findIndex((step) => step.kind === 'if' && step.no.length === 0 && isExit(step.yes.at(-1)));
  const branch = block[early];
  const isShort = branch?.kind === 'if' && block.length - early <= SHORT_REST;
  const steps = isShort ? [...block.slice(0, early), { ...branch, no: block.slice(early + 1) }] : block;
  const last = steps.at(-1);
  if (isExit(last)) return withoutLastExits(steps.slice(0, -1), label);
  if (!last || last.kind === 'loop' || last.kind === 'for') return steps;
  return [...steps.slice(0, -1), mapBlocks(last, (inner) => withoutLastExits(inner, label))];
}

class Folder {
  private somebodies: readonly Variable[] = [];
  /** The functions so far that roll dice. */
  private readonly rollers = new Set<Func>();

  constructor(private readonly ranges: RangeAnalysis) {}

  body(written: Block, func: Func | undefined): Block {
    const body = this.block(written, []);
    if (func && this.rolls(body)) this.rollers.add(func);
    return body;
  }

  private rolls(block: Block): boolean {
    return someStep(block, (step) => step.kind === 'die' || (step.kind === 'call' && this.rollers.has(step.callee)));
  }

  private block(block: Block, somebodies = this.somebodies): Step[] {
    const before = this.somebodies;
    this.somebodies = somebodies;
    const steps: Step[] = [];
    for (const step of block) {
      for (const folded of this.step(step)) steps.push(folded);
      if (leaves(steps)) break;
    }
    this.somebodies = before;
    return steps;
  }

  private expr = (written: Expr): Expr => {
    if (typeof written === 'number') return written;
    const range = this.ranges.rangeOf(written);
    const constant = range.lowest > range.highest ? NOBODY : constantOf(range);
    if (constant !== undefined) return constant;
    if (written.op === 'within') return within(this.expr(written.a), range.lowest, range.highest);
    if (this.somebodies.includes(testedForNobody(written)!)) return 0;
    return this.shortened(mapOperands(written, this.expr));
  };

  private shortened(expr: Expr): Expr {
    if (typeof expr === 'number') return expr;
    switch (expr.op) {
      case 'floor':
      case 'round':
        return this.ranges.rangeOf(expr.a).whole ? expr.a : expr;
      case 'tidy':
        return this.isTidy(expr.a) ? expr.a : expr;
      case 'min':
      case 'max': {
        const { a, b } = expr;
        const [first, second] = [this.ranges.rangeOf(a), this.ranges.rangeOf(b)];
        const order = first.highest <= second.lowest ? [a, b] : second.highest <= first.lowest ? [b, a] : undefined;
        return order?.[expr.op === 'min' ? 0 : 1] ?? expr;
      }
      default:
        return expr;
    }
  }

  private isTidy(expr: Expr): boolean {
    if (typeof expr === 'number' || expr.op !== '/') return this.ranges.rangeOf(expr).whole;
    const { whole, lowest, highest } = this.ranges.rangeOf(expr.b);
    return whole && Math.max(-lowest, highest) <= TIDY_DIVISOR && this.ranges.rangeOf(expr.a).whole;
  }

  /** The expression, carrying its range for a back end to see. */
  private bounded(expr: Expr): Expr {
    const { lowest, highest, whole } = this.ranges.rangeOf(expr);
    return whole ? within(expr, lowest, highest) : expr;
  }

  private labeled(label: Label, written: Block): Block {
    const body = withoutLastExits(this.block(written), label);
    return someStep(body, (step) => step.kind === 'exit' && step.label === label)
      ? [{ kind: 'block', label, body }]
      : body;
  }

  private branch(step: StepOf<'if'>): Block {
    if (typeof step.test === 'number') return this.block(step.test ? step.yes : step.no);
    const inside = somebodiesAround(step, this.somebodies);
    const folded = { ...step, yes: this.block(step.yes, inside.yes), no: this.block(step.no, inside.no) };
    this.somebodies = somebodiesAround(folded, this.somebodies).after;
    return [folded];
  }

  private count(step: StepOf<'for'>): Block {
    const { variable, from, to, label, body } = step;
    if (this.ranges.rangeOf(to).highest - this.ranges.rangeOf(from).lowest > 1) {
      return [{ ...step, body: this.block(body) }];
    }
    const once: Block = [{ kind: 'declare', variable }, { kind: 'set', variable, value: from }, ...body];
    return this.step({ kind: 'if', test: below(from, to), yes: [{ kind: 'block', label, body: once }], no: [] });
  }

  private step(written: Step): Block {
    const step = mapExprs(written, this.expr);
    switch (step.kind) {
      case 'if':
        return this.branch(step);
      case 'block':
        return this.labeled(step.label, step.body);
      case 'loop':
        return [{ ...step, body: this.block(step.body) }];
      case 'for':
        return this.count(step);
      case 'stream': {
        const body = this.block(step.body);
        return this.rolls(body) ? [{ ...step, body }] : body;
      }
      case 'die':
        return [{ ...step, size: this.bounded(step.size) }];
      case 'bin':
        return [{ ...step, value: this.bounded(step.value) }];
      case 'add':
      case 'spend':
        return step.value === 0 ? [] : [step];
      default:
        return [step];
    }
  }
}

/** Constant folding by ranges: values that cannot vary, branches never taken, and loops that run once at most. */
export function fold(program: Analyzed): Analyzed {
  const folder = new Folder(program.ranges);
  return analyzed(
    mapBodies(program, (body, func) => folder.body(body, func)),
    program.ranges,
  );
}
