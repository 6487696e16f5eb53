import type { Block, Expr, Fault, Label, Step, Table, Variable } from './program.js';
import { covers, exactly, join, narrow, ONLY_NOBODY, ofBinary, ofUnary, type Range, span } from './range.js';

const ZERO = exactly(0);

/** A bound that keeps moving jumps to each of these in turn, so that the analysis ends. */
const LANDINGS = [1024, 2 ** 20, 2 ** 26, Infinity];
const FREE_MOVES = 2;

/** A hopeful analysis takes it that whole numbers go no further than these, which lets them be 32-bit integers. */
const HOPED_FOR = LANDINGS.slice(1, -1);

/** Raised where that hope fails. The fight must be run again with a program that makes no such assumption. */
export const OUTGROWN: Fault = { at: undefined, cause: () => 'A number outgrew its place.' };

/** What one variable, or one side's part of a table, is ever given. */
class Bounds {
  range: Range | undefined;
  private moves = 0;
  private movedInPass = -1;

  /** The value, cut to what is hoped for if this has grown that far by going round in a circle. */
  hopedFor(value: Range): Range {
    const old = this.range;
    if (!old || this.moves <= FREE_MOVES || !old.whole || !value.whole || value.nobody) return value;
    const [lowest, highest] = [
      HOPED_FOR.includes(-old.lowest) ? old.lowest : -Infinity,
      HOPED_FOR.includes(old.highest) ? old.highest : Infinity,
    ];
    return value.lowest < lowest || value.highest > highest ? narrow(value, lowest, highest) : value;
  }

  /** Gives whether that was news. */
  include(value: Range, pass: number, canCircle: boolean): boolean {
    const old = this.range;
    if (old && covers(old, value)) return false;
    const joined = join(old, value);
    if (pass !== this.movedInPass) this.moves++;
    this.movedInPass = pass;
    this.range = joined;
    if (!old || !canCircle || this.moves <= FREE_MOVES) return true;
    const reach = (bound: number): number => LANDINGS.find((landing) => bound <= landing)!;
    const lowest = joined.lowest < old.lowest ? -reach(-joined.lowest) : joined.lowest;
    const highest = joined.highest > old.highest ? reach(joined.highest) : joined.highest;
    this.range = { ...joined, lowest, highest, bits: -1 };
    return true;
  }
}

/** `x == floor(x)`, which the ranges of its two halves cannot settle. */
const asksIfWhole = (expr: Exclude<Expr, number>): boolean =>
  expr.op === '==' && typeof expr.b === 'object' && expr.b.op === 'floor' && expr.b.a === expr.a;

/**
 * Finds the range of every variable and table, over all the cells that a program serves. It follows only the branches
 * that those ranges allow, so whatever an option switches off has no say in them.
 */
export class Analysis {
  /** The steps whose values are only hoped to be in a range, and must be checked in the fight. */
  readonly hopes = new Map<Step, Range>();
  private readonly bounds = new Map<Variable | Table, Bounds[]>();
  private readonly givenRanges = new Map<Table, Range[]>();
  private readonly taken = new Set<Label>();
  private pass = 0;
  private hasNews = true;

  constructor(
    program: Block,
    private readonly isHopeful = false,
  ) {
    for (; this.hasNews; this.pass++) {
      this.hasNews = false;
      this.hopes.clear();
      this.run(program);
    }
  }

  /** `instead` may give the range of any part. */
  rangeOf(expr: Expr, instead?: (part: Exclude<Expr, number>) => Range | undefined): Range {
    if (typeof expr === 'number') return exactly(expr);
    const given = instead?.(expr);
    if (given) return given;
    if (expr.op === 'variable') return expr.range ?? this.bounds.get(expr)?.[0]?.range ?? ZERO;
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
        if (a.lowest === a.highest) return this.rangeOf(a.lowest ? expr.b : expr.c, instead);
        return join(this.rangeOf(expr.b, instead), this.rangeOf(expr.c, instead));
      case 'blend':
        return join(this.rangeOf(expr.b, instead), this.rangeOf(expr.c, instead));
      default:
        if (a.whole && asksIfWhole(expr)) return exactly(1);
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
    } else {
      for (const part of this.partsOf(table, index)) if (part.range) range = join(range, part.range);
    }
    return range ?? ZERO;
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

  private boundsOf(holder: Variable | Table): Bounds[] {
    let bounds = this.bounds.get(holder);
    if (!bounds) {
      bounds = 'op' in holder ? [new Bounds()] : [new Bounds(), new Bounds()];
      this.bounds.set(holder, bounds);
    }
    return bounds;
  }

  private partsOf(table: Table, { lowest, highest }: Range): Bounds[] {
    return this.boundsOf(table).slice(lowest < table.split ? 0 : 1, highest < table.split ? 1 : 2);
  }

  private give(step: Step, parts: readonly Bounds[], value: Range): void {
    // What is set only once follows other bounds, and cannot keep itself moving.
    const canCircle =
      step.kind === 'store' || (step.kind === 'set' && step.variable.changes && !step.variable.isResult);
    const kept = this.isHopeful && canCircle ? parts.reduce((cut, part) => part.hopedFor(cut), value) : value;
    if (kept !== value) this.hopes.set(step, kept);
    for (const part of parts) if (part.include(kept, this.pass, canCircle)) this.hasNews = true;
  }

  /** Gives whether the block can run to its end. */
  private run(block: Block): boolean {
    return block.every((step) => this.step(step));
  }

  private step(step: Step): boolean {
    switch (step.kind) {
      case 'set':
        this.give(step, this.boundsOf(step.variable), this.rangeOf(step.value));
        return true;
      case 'store':
        this.give(step, this.partsOf(step.table, this.rangeOf(step.index)), this.rangeOf(step.value));
        return true;
      case 'die':
        this.give(step, this.boundsOf(step.variable), span(1, this.rangeOf(step.size).highest, true));
        return true;
      case 'if': {
        const { lowest, highest } = this.rangeOf(step.test);
        const afterYes = highest > 0 && this.run(step.yes);
        return (lowest < 1 && this.run(step.no)) || afterYes;
      }
      case 'stream':
        return this.run(step.body);
      case 'block':
      case 'loop':
        return (this.run(step.body) && step.kind === 'block') || this.taken.has(step.label);
      case 'for': {
        const [first, last] = [this.rangeOf(step.from).lowest, this.rangeOf(step.to).highest - 1];
        if (first > last) return true;
        this.give(step, this.boundsOf(step.variable), span(first, last, true));
        this.run(step.body);
        return true;
      }
      case 'exit':
        this.taken.add(step.label);
        return false;
      default:
        return step.kind !== 'fail';
    }
  }
}
