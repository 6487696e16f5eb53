import type { Block, Call, Expr, Func, Label, Program, Step, Table, Variable } from './program.js';
import { covers, exactly, join, narrow, ONLY_NOBODY, ofBinary, ofUnary, type Range, span } from './range.js';
import type { Subexpr } from './walk.js';

const ZERO = exactly(0);

/** A bound that is still moving after the delay is widened to each of these in turn, so that the analysis ends. */
const WIDENING_THRESHOLDS = [1024, 2 ** 20, 2 ** 26, Infinity];
const WIDENING_DELAY = 2;

/** An optimistic analysis assumes that whole numbers go no further than these, which lets them be 32-bit integers. */
const ASSUMED_BOUNDS = WIDENING_THRESHOLDS.slice(1, -1);

/** What one variable, or one side's part of a table, is ever given. */
class Bounds {
  range: Range | undefined;
  /** All that it has been given in the last pass. Once nothing moves, that is all that it can hold. */
  given: Range | undefined;
  private givenInPass = -1;
  private moves = 0;
  private movedInPass = -1;

  /** The value, cut to an assumed bound if widening has brought this that far. */
  assumed(value: Range): Range {
    const old = this.range;
    if (!old || this.moves <= WIDENING_DELAY || !old.whole || !value.whole || value.nobody) return value;
    const lowest = ASSUMED_BOUNDS.includes(-old.lowest) ? old.lowest : -Infinity;
    const highest = ASSUMED_BOUNDS.includes(old.highest) ? old.highest : Infinity;
    return value.lowest < lowest || value.highest > highest ? narrow(value, lowest, highest) : value;
  }

  /** Gives whether the range changed. */
  include(value: Range, pass: number, widens: boolean): boolean {
    const old = this.range;
    this.given = pass === this.givenInPass ? join(this.given, value) : value;
    this.givenInPass = pass;
    if (old && covers(old, value)) return false;
    const joined = join(old, value);
    if (pass !== this.movedInPass) this.moves++;
    this.movedInPass = pass;
    this.range = joined;
    if (!old || !widens || this.moves <= WIDENING_DELAY) return true;
    const widened = (bound: number): number => WIDENING_THRESHOLDS.find((threshold) => bound <= threshold)!;
    const lowest = joined.lowest < old.lowest ? -widened(-joined.lowest) : joined.lowest;
    const highest = joined.highest > old.highest ? widened(joined.highest) : joined.highest;
    this.range = { ...joined, lowest, highest, bits: -1 };
    return true;
  }
}

/**
 * Finds the range of every variable and table, over all the cells that a program serves. It is insensitive to flow and
 * to calling context, but follows only the branches that the ranges allow, so what an option switches off has no say.
 */
export class RangeAnalysis {
  /** The steps whose values are only assumed to be in a range, and must be guarded. */
  readonly assumptions = new Map<Step, Range>();
  /** The steps that add to a counter and can be reached. */
  readonly additions = new Set<{ readonly index: Expr; readonly value: Expr }>();
  private readonly variables = new Map<Variable, Bounds>();
  private readonly tables = new Map<Table, readonly [Bounds, Bounds]>();
  private readonly givenRanges = new Map<Table, Range[]>();
  private readonly exited = new Set<Label>();
  /** Whether each function that has been visited in this pass can return. */
  private readonly returns = new Map<Func, boolean>();
  private pass = 0;
  private changed = true;

  constructor(
    private readonly program: Program,
    private readonly isOptimistic = false,
  ) {
    for (; this.changed; this.pass++) {
      this.changed = false;
      this.assumptions.clear();
      this.returns.clear();
      this.run(program.main);
    }
    // Narrowing, which takes back what widening overshot.
    for (const bounds of [...this.variables.values(), ...[...this.tables.values()].flat()]) bounds.range = bounds.given;
  }

  /** `instead` may give the range of any part. */
  rangeOf(expr: Expr, instead?: (part: Subexpr) => Range | undefined): Range {
    if (typeof expr === 'number') return exactly(expr);
    const given = instead?.(expr);
    if (given) return given;
    if (expr.op === 'variable') return expr.range ?? this.variables.get(expr)?.range ?? ZERO;
    if (expr.op === 'nobody') return ONLY_NOBODY;
    const a = this.rangeOf(expr.a, instead);
    switch (expr.op) {
      case 'load':
        return this.contents(expr.table, a);
      case 'not':
      case 'floor':
      case 'round':
      case 'tidy':
        return ofUnary(expr.op, a);
      case 'within':
        return narrow(a, this.rangeOf(expr.b).lowest, this.rangeOf(expr.c).highest);
      case 'choose':
      case 'select':
        if (expr.op === 'choose' && a.lowest === a.highest) return this.rangeOf(a.lowest ? expr.b : expr.c, instead);
        return join(this.rangeOf(expr.b, instead), this.rangeOf(expr.c, instead));
      default:
        return ofBinary(expr.op, a, this.rangeOf(expr.b, instead));
    }
  }

  /** What a table holds at these indexes. */
  contents(table: Table, index: Range = span(0, table.size - 1, true)): Range {
    if (table.holds) return table.holds;
    let range: Range | undefined;
    if (table.given) {
      const slots = this.slotsOf(table, table.given);
      const last = Math.min(index.highest, table.size - 1);
      for (let slot = Math.max(0, index.lowest); slot <= last; slot++) {
        if (index.bits & (1 << slot)) range = join(range, slots[slot]!);
      }
      return range ?? ZERO;
    }
    const parts = this.tables.get(table);
    if (index.lowest < table.split) range = parts?.[0].range;
    const second = index.highest >= table.split && parts?.[1].range;
    return second ? join(range, second) : (range ?? ZERO);
  }

  private slotsOf(table: Table, rows: NonNullable<Table['given']>): Range[] {
    let slots = this.givenRanges.get(table);
    if (!slots) {
      slots = rows[0]!.map((first, slot) =>
        rows.reduce((range, row) => join(range, exactly(row[slot]!)), exactly(first)),
      );
      this.givenRanges.set(table, slots);
    }
    return slots;
  }

  private boundsOf(variable: Variable): Bounds {
    let bounds = this.variables.get(variable);
    if (!bounds) {
      bounds = new Bounds();
      this.variables.set(variable, bounds);
    }
    return bounds;
  }

  private partsOf(table: Table, { lowest, highest }: Range): Bounds[] {
    if (!this.tables.has(table)) this.tables.set(table, [new Bounds(), new Bounds()]);
    return this.tables.get(table)!.slice(lowest < table.split ? 0 : 1, highest < table.split ? 1 : 2);
  }

  private include(bounds: Bounds, value: Range, widens: boolean): void {
    if (bounds.include(value, this.pass, widens)) this.changed = true;
  }

  /** For a place that may be set from its own last value, and so must be widened. */
  private accumulate(step: Step, parts: readonly Bounds[], value: Range): void {
    const kept = this.isOptimistic ? parts.reduce((cut, part) => part.assumed(cut), value) : value;
    if (kept !== value) this.assumptions.set(step, kept);
    for (const part of parts) this.include(part, kept, true);
  }

  /** Gives whether the block can run to its end. */
  private run(block: Block): boolean {
    for (const step of block) if (!this.step(step)) return false;
    return true;
  }

  private call({ callee, args, into }: Call): boolean {
    // One call's result may be another's argument, which closes a circle.
    for (const [place, parameter] of callee.parameters.entries()) {
      this.include(this.boundsOf(parameter), this.rangeOf(args[place]!), true);
    }
    if (!this.returns.has(callee)) this.returns.set(callee, this.run(this.program.functions.get(callee)!));
    if (!this.returns.get(callee)) return false;
    if (into) this.include(this.boundsOf(into), this.rangeOf(callee.result!), false);
    return true;
  }

  private step(step: Step): boolean {
    switch (step.kind) {
      case 'set': {
        const { variable } = step;
        const bounds = this.boundsOf(variable);
        const value = this.rangeOf(step.value);
        if (variable.changes && !variable.isResult) this.accumulate(step, [bounds], value);
        else this.include(bounds, value, false);
        return true;
      }
      case 'store':
        this.accumulate(step, this.partsOf(step.table, this.rangeOf(step.index)), this.rangeOf(step.value));
        return true;
      case 'die':
        this.include(this.boundsOf(step.variable), span(1, this.rangeOf(step.size).highest, true), false);
        return true;
      case 'call':
        return this.call(step);
      case 'if': {
        const { lowest, highest } = this.rangeOf(step.test);
        const afterYes = highest > 0 && this.run(step.yes);
        return (lowest < 1 && this.run(step.no)) || afterYes;
      }
      case 'stream':
        return this.run(step.body);
      case 'block':
      case 'loop':
        return (this.run(step.body) && step.kind === 'block') || this.exited.has(step.label);
      case 'for': {
        const [first, last] = [this.rangeOf(step.from).lowest, this.rangeOf(step.to).highest - 1];
        if (first > last) return true;
        this.include(this.boundsOf(step.variable), span(first, last, true), false);
        this.run(step.body);
        return true;
      }
      case 'add':
        this.additions.add(step);
        return true;
      case 'exit':
        this.exited.add(step.label);
        return false;
      default:
        return step.kind !== 'fail';
    }
  }
}

/** A program with ranges that hold for it. A pass that only refines a program may hand on the ranges that it was given. */
export interface Analyzed<S = Step> extends Program<S> {
  readonly ranges: RangeAnalysis;
}

/** The analysis runs when a pass first asks for it. */
export function analyzed(program: Program, known?: RangeAnalysis): Analyzed {
  let ranges = known;
  return {
    main: program.main,
    functions: program.functions,
    get ranges() {
      ranges ??= new RangeAnalysis(program);
      return ranges;
    },
  };
}
