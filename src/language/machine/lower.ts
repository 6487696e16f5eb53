/**
 * Rewrites a fight as a run of a block of fights, in the few steps that every emitter knows: variables, tables,
 * branches, loops and calls. So dice and tallies are written once, here, and not in each emitter.
 */
import { LIMITS } from '../../limits.js';
import type { Analysis } from '../program/analysis.js';
import { Builder } from '../program/builder.js';
import {
  and,
  atMost,
  below,
  between,
  equal,
  floor,
  load,
  minus,
  not,
  plus,
  round,
  scratchTable,
  times,
  within,
} from '../program/ops.js';
import type { Block, Expr, Fault, Label, Step, Table, Variable } from '../program/program.js';
import { ANY, INT32, type Range, span } from '../program/range.js';
import type { Simplified } from '../program/simplify.js';
import { mapBlocks, visitSteps } from '../program/walk.js';
import { openFight, openStream, plus32, rollDie, type Stream, times32 } from './generator.js';
import { BINS, BLOCK, LOWEST_BIN, PEAKS } from './machine.js';
import type { Measures } from './measures.js';

/** The places in `Ports.orders`. The run's two keys come last. */
export const ORDERS = { from: 0, to: 1, keys: 2 } as const;

/** The tables by which a run is told what to do, and tells what it found. */
export interface Ports {
  readonly orders: Table;
  /** A column for each measure: in `measures` if it is of the kind `column`, and otherwise in `smallMeasures`. */
  readonly measures: Table;
  readonly smallMeasures: Table;
  /** For each of the latter, its sum, then the sum of its squares unless it is a flag. */
  readonly sums: Table;
  readonly bins: Table;
  /** For each record, the value to beat and then the fight that holds it. */
  readonly peaks: Table;
  /** How often each of the `arms` has run. */
  readonly hits: Table;
}

export interface Lowered extends Simplified {
  readonly ports: Ports;
  readonly faults: readonly Fault[];
  /** The arms of every `if`, if it is profiled. */
  readonly arms: readonly Block[];
}

export interface Lowering {
  readonly mode: 'plain' | 'profiled' | 'narrated';
  readonly measures: Measures;
  readonly histograms: number;
}

const port = (name: string, size: number, holds: Range): Table => ({ ...scratchTable(name, size), holds });

class Lowerer {
  readonly b = new Builder();
  readonly faults: Fault[] = [];
  readonly arms: Block[] = [];
  readonly ports: Ports;
  private readonly analysis: Analysis;
  private readonly stopped: Label = { taken: true };
  private readonly fight: Variable = {
    op: 'variable',
    name: 'fight',
    changes: false,
    range: span(0, LIMITS.fights, true),
  };
  private row: Expr = 0;
  private steps!: Variable;
  private origin!: Stream;
  private stream!: Stream;

  constructor(
    { program, analysis }: Simplified,
    private readonly lowering: Lowering,
  ) {
    this.analysis = analysis;
    let branches = 0;
    visitSteps(program, ({ kind }) => {
      branches += Number(kind === 'if' && lowering.mode === 'profiled');
    });
    const measures = [...lowering.measures.keys()].reduce((count, measure) => Math.max(count, measure + 1), 0);
    this.ports = {
      orders: port('orders', ORDERS.keys + 2, INT32),
      measures: port('measures', measures * BLOCK, ANY),
      smallMeasures: port('small_measures', measures * BLOCK, INT32),
      sums: port('sums', measures * 2, INT32),
      bins: port('bins', lowering.histograms * BINS, ANY),
      peaks: port('peaks', PEAKS * 2, ANY),
      hits: port('hits', branches * 2, ANY),
    };
    this.run(program);
  }

  private order(place: number): Expr {
    return load(this.ports.orders, place);
  }

  private run(program: Block): void {
    const { b, fight } = this;
    const [from, to] = [b.ranged(INT32, this.order(ORDERS.from)), b.ranged(INT32, this.order(ORDERS.to))];
    const body = b.maybe(() => {
      this.row = within(minus(fight, within(from, 0, LIMITS.fights)), 0, BLOCK - 1);
      this.steps = b.ranged(ANY, 0);
      this.origin = openFight(b, fight, [this.order(ORDERS.keys), this.order(ORDERS.keys + 1)]);
      this.block(program);
    });
    b.emit({ kind: 'for', label: this.stopped, variable: fight, from, to, body });
  }

  private block(block: Block): void {
    for (const step of block) this.step(step);
  }

  private hold(value: Expr): Expr {
    return typeof value === 'number' ? value : this.b.ranged(this.analysis.rangeOf(value), value);
  }

  private fail(fault: Fault, value: Expr): void {
    const number = this.faults.push(fault) - 1;
    this.b.emit({ kind: 'call', name: 'fail', values: [number, value, this.fight] });
    this.b.exit(this.stopped);
  }

  private die({ variable, size, onlyIf }: Extract<Step, { kind: 'die' }>): void {
    const { b, stream } = this;
    const before = onlyIf === undefined ? 0 : b.ranged(INT32, stream.counter);
    const faces = this.hold(size);
    rollDie(b, stream, variable, faces, this.analysis.rangeOf(size).highest);
    if (onlyIf !== undefined) b.set(stream.counter, { op: 'blend', a: onlyIf, b: stream.counter, c: before });
    if (this.lowering.mode === 'narrated')
      b.emit({ kind: 'call', name: 'face', values: [faces, variable], into: variable });
  }

  private add(measure: Expr, amount: Expr): void {
    const { b } = this;
    const { measures, smallMeasures, sums } = this.ports;
    const cell = plus(typeof measure === 'number' ? measure * BLOCK : times(measure, BLOCK), this.row);
    const kind = typeof measure === 'number' ? this.lowering.measures.get(measure) : 'column';
    if (typeof measure !== 'number' || kind === 'column') {
      b.raiseAt(measures, cell, amount);
      return;
    }
    const value = this.hold(amount);
    const raise = (sum: number, by: Expr): void => b.store(sums, sum, plus32(load(sums, sum), by));
    raise(2 * measure, value);
    if (kind === 'small') raise(2 * measure + 1, times32(value, value));
    b.store(smallMeasures, cell, value);
  }

  private bin(histogram: Expr, amount: Expr): void {
    const { b } = this;
    const [first, last] = [LOWEST_BIN, LOWEST_BIN + BINS - 1];
    const value = this.hold(amount);
    const { whole, lowest, highest } = this.analysis.rangeOf(value);
    const count = (): void => {
      const bin = plus(plus(times(histogram, BINS), -first), within(value, first, last));
      b.raiseAt(this.ports.bins, bin, 1);
    };
    const spill = (): void => b.emit({ kind: 'call', name: 'spill', values: [histogram, round(times(value, 1000))] });
    if (whole && lowest >= first && highest <= last) count();
    else b.if(and(between(value, first, last), whole ? 1 : equal(value, floor(value))), count, spill);
  }

  private peak(record: Expr, value: Expr): void {
    const { peaks } = this.ports;
    const place = times(record, 2);
    this.b.if(below(load(peaks, place), value), () => {
      this.b.store(peaks, place, value);
      this.b.store(peaks, plus(place, 1), this.fight);
    });
  }

  private inner(block: Block, isArm: boolean): Block {
    return this.b.maybe(() => {
      if (isArm && this.lowering.mode === 'profiled') this.b.raiseAt(this.ports.hits, this.arms.push(block) - 1, 1);
      this.block(block);
    });
  }

  private step(step: Step): void {
    const { b } = this;
    switch (step.kind) {
      case 'stream':
        b.block(() => {
          this.stream = openStream(b, this.origin, step.keys);
          this.block(step.body);
        });
        break;
      case 'die':
        b.block(() => this.die(step));
        break;
      case 'fail':
        this.fail(step.fault, step.value);
        break;
      case 'spend':
        b.raise(this.steps, step.value);
        b.if(not(atMost(this.steps, LIMITS.steps)), () => this.fail(step.fault, 0));
        break;
      case 'reset_steps':
        b.set(this.steps, 0);
        break;
      case 'add':
      case 'bin':
      case 'peak':
        b.block(() => this[step.kind](step.index, step.value));
        break;
      case 'note':
        b.emit({ kind: 'call', name: 'note', values: [step.note, ...step.values] });
        break;
      default:
        b.emit(mapBlocks(step, (block) => this.inner(block, step.kind === 'if')));
    }
  }
}

export function lower(fight: Simplified, lowering: Lowering): Lowered {
  const { b, ports, faults, arms } = new Lowerer(fight, lowering);
  return { program: b.written(), analysis: fight.analysis, ports, faults, arms };
}
