/** Compiles a cell's measures into its fight's program, after the counters that they read. */
import { BINS, LOWEST_BIN } from '../backend/machine.js';
import { LIMITS } from '../base/limits.js';
import type { Cell } from '../fight/cell.js';
import { figuresIn, type MeasureDefinition, type MeasureFormula, type MeasureOperation } from '../fight/measure.js';
import type { FightBuilder } from '../ir/builder.js';
import {
  and,
  atMost,
  below,
  between,
  ceil,
  choose,
  equal,
  floor,
  max,
  min,
  negate,
  not,
  onPaper,
  or,
  plus,
  round,
  times,
} from '../ir/ops.js';
import type { Expr, Variable } from '../ir/program.js';
import type { Layout, Ratio, Term } from './layout.js';
import { metricsOf } from './metrics.js';

/** Where `isKnown` is 0 the fight has no such value, and `value` means nothing. */
interface MaybeValue {
  readonly value: Expr;
  readonly isKnown: Expr;
}

const holds = (value: Expr): Expr => not(equal(value, 0));

/** What is divided by in place of 0, where the result goes unused. */
const safe = (divisor: Expr): Expr => plus(divisor, equal(divisor, 0));

const OPERATIONS: Readonly<Record<MeasureOperation, (...operands: Expr[]) => Expr>> = {
  '+': (a, b) => onPaper('+', a, b),
  '-': (a, b) => onPaper('-', a, b),
  '*': (a, b) => onPaper('*', a, b),
  '/': (a, b) => onPaper('/', a, safe(b)),
  mod: (a, b) => onPaper('-', a, times(b, floor(onPaper('/', a, safe(b))))),
  '==': equal,
  '!=': (a, b) => not(equal(a, b)),
  '<': below,
  '<=': atMost,
  '>': (a, b) => below(b, a),
  '>=': (a, b) => atMost(b, a),
  not: (a) => equal(a, 0),
  and: (a, b) => and(holds(a), holds(b)),
  or: (a, b) => or(holds(a), holds(b)),
  if: (test, yes, no) => choose(holds(test), yes, no),
  when: (value) => value,
  min: (...all) => all.reduce((a, b) => min(a, b)),
  max: (...all) => all.reduce((a, b) => max(a, b)),
  abs: (a) => max(a, negate(a)),
  negate,
  floor,
  ceil,
  round,
};

/** As in the rules, `and`, `or` and `if` do without what they do not need. */
function isKnownAfter(operation: MeasureOperation, operands: readonly MaybeValue[]): Expr {
  const [first, second, third] = operands as [MaybeValue, MaybeValue, MaybeValue];
  const all = operands.reduce<Expr>((others, { isKnown }) => and(others, isKnown), 1);
  if (operation === '/' || operation === 'mod' || operation === 'when') return and(all, holds(second.value));
  if (operation === 'and') return and(first.isKnown, or(not(holds(first.value)), second.isKnown));
  if (operation === 'or') return and(first.isKnown, or(holds(first.value), second.isKnown));
  return operation === 'if' ? and(first.isKnown, choose(holds(first.value), second.isKnown, third.isKnown)) : all;
}

/** It uses arithmetic where it can, since no branch on how a fight came out could be predicted. */
export class MeasureWriter {
  private readonly measures: readonly MeasureDefinition[];
  private readonly ratios = new Map<string, Ratio>();
  /** What this fight has added to each counter that a measure reads. */
  private readonly amounts = new Map<number, Variable>();

  /** The solver needs no whole numbers, so nothing `isRounded` for it. */
  constructor(
    private readonly b: FightBuilder,
    private readonly layout: Layout,
    model: Cell,
    private readonly isRounded: boolean,
  ) {
    this.measures = model.questions?.measures ?? [];
    const read = new Set(this.measures.flatMap(({ formula }) => figuresIn(formula)));
    for (const metric of read.size > 0 ? metricsOf(model).filter(({ name }) => read.has(name)) : []) {
      const ratio = layout.countedRatioOf(metric);
      this.ratios.set(metric.name, ratio);
      for (const { counter } of [ratio.top, ratio.bottom]) {
        if (counter === undefined || this.amounts.has(counter)) continue;
        const amount = b.global('figure', { about: `${metric.name}, which a measure reads` });
        b.set(amount, 0);
        this.amounts.set(counter, amount);
      }
    }
  }

  /** Told of an addition to the counter `offset` places into a run of them. `isOnly` says that the fight makes no other to it. */
  note(first: number, length: number, offset: Expr, value: Expr, isOnly: boolean): void {
    for (const [counter, amount] of this.amounts) {
      if (counter < first || counter >= first + length) continue;
      const isIt = equal(offset, counter - first);
      if (isOnly) this.b.if(isIt, () => this.b.set(amount, value));
      else if (isIt !== 0) this.b.raise(amount, times(isIt, value));
    }
  }

  /** To be called once the fight has added all that it will. */
  write(): void {
    const { b, layout } = this;
    const most = LIMITS.reportedValue;
    for (const [place, { name, formula, scale, isShare, isConditional }] of this.measures.entries()) {
      const found = this.evaluate(formula);
      const value = b.hold(times(found.isKnown, found.value), name);
      const cause = (size: number): string =>
        `The measure "${name}" came to ${size}, and a measure stays within ±${most.toLocaleString('en')}.`;
      if (!isShare) b.require(between(value, -most, most), { at: undefined, cause }, value);
      const scaled = times(value, scale);
      b.emit({ kind: 'add', index: layout.ofMeasure(place), value: this.isRounded ? round(scaled) : scaled });
      if (isConditional) b.emit({ kind: 'add', index: layout.ofMeasure(place) + 1, value: found.isKnown });
      if (isShare) continue;
      // An interval only needs to know whether most fights are alike, so the bins are coarse and few.
      const bin = max(LOWEST_BIN, min(round(value), LOWEST_BIN + BINS - 1));
      b.emit({ kind: 'bin', index: plus(layout.measureHistogram(place), not(found.isKnown)), value: bin });
    }
  }

  private evaluate(formula: MeasureFormula): MaybeValue {
    const { b } = this;
    if (typeof formula === 'number') return { value: formula, isKnown: 1 };
    if (typeof formula === 'string') return this.figure(this.ratios.get(formula)!);
    const operands = formula.operands.map((operand) => this.evaluate(operand));
    const value = OPERATIONS[formula.operation](...operands.map((operand) => operand.value));
    return { value: b.hold(value), isKnown: b.hold(isKnownAfter(formula.operation, operands), 'is_known') };
  }

  private figure({ top, bottom, unit }: Ratio): MaybeValue {
    const { b } = this;
    const amountOf = ({ counter }: Term): Expr => (counter === undefined ? 1 : b.hold(this.amounts.get(counter)!));
    const [sum, count] = [amountOf(top), amountOf(bottom)];
    const divisor = times(max(1, count), unit);
    return { value: divisor === 1 ? sum : b.hold(onPaper('/', sum, divisor)), isKnown: b.hold(below(0, count)) };
  }
}
