/**
 * Rewrites a fight as a run of a block of fights, in the few steps that every emitter knows: variables, tables,
 * branches, loops and calls. So dice and tallies are written once, here, and not in each emitter.
 */
import { LIMITS } from '../base/limits.js';
import { Builder } from '../ir/builder.js';
import {
  and,
  atMost,
  below,
  between,
  choose,
  equal,
  floor,
  load,
  minus,
  not,
  plus,
  portTable,
  times,
  within,
} from '../ir/ops.js';
import type {
  Block,
  Expr,
  Fault,
  Func,
  HostCall,
  MachineStep,
  NoteTemplate,
  Step,
  StepOf,
  Variable,
} from '../ir/program.js';
import { ANY, INT32, span } from '../ir/range.js';
import type { Analyzed } from '../ir/range-analysis.js';
import { bodiesOf, mapBlocks, sizeOf } from '../ir/walk.js';
import type { Counters } from './counters.js';
import { globalStream, openFight, openStream, plus32, rollDie, type StreamState, times32 } from './generator.js';
import { BINS, BLOCK, LOWEST_BIN, ORDERS } from './machine.js';

export interface Lowering {
  readonly counters: Counters;
  readonly histograms: number;
  readonly records: number;
  /** Whether to count how often each arm and each function runs, in the port `hits`. */
  readonly isProfiled?: boolean;
  /** For a program that can narrate, whether it is doing so. Its dice are then rolled by one function. */
  readonly narrating?: Expr | undefined;
}

export interface Lowered extends Analyzed<MachineStep> {
  /** By the numbers that the host is given. */
  readonly faults: readonly Fault[];
  readonly notes: readonly NoteTemplate[];
  /** The block that each entry of `hits` counts. */
  readonly profiled: readonly Block[];
}

/** The ports that lowering adds. */
function portsFor(program: Analyzed, { counters, histograms, records, isProfiled }: Lowering) {
  const columns = [...counters.keys()].reduce((count, counter) => Math.max(count, counter + 1), 0);
  const blocks = isProfiled ? bodiesOf(program).reduce((count, body) => count + 1 + 2 * sizeOf(body), 0) : 0;
  return {
    orders: portTable('orders', ORDERS.keys + 2, INT32),
    columns: portTable('columns', columns * BLOCK, ANY),
    smallColumns: portTable('small columns', columns * BLOCK, INT32),
    /** For each small counter, its sum and then the sum of its squares. */
    sums: portTable('sums', columns * 2, INT32),
    bins: portTable('bins', histograms * BINS, ANY),
    /** For each record, the value to beat and then the fight that holds it. */
    peaks: portTable('peaks', records * 2, ANY),
    hits: portTable('hits', blocks, ANY),
  };
}

const FIGHT = span(0, LIMITS.fights, true);
const FACE = span(1, LIMITS.dieSize, true);

class Lowerer {
  readonly b = new Builder<MachineStep>();
  readonly faults: Fault[] = [];
  readonly notes: NoteTemplate[] = [];
  readonly profiled: Block[] = [];
  private readonly ports: ReturnType<typeof portsFor>;
  private readonly fight = this.b.global('fight', { range: FIGHT });
  private readonly row = this.b.global('row', { range: span(0, BLOCK - 1, true) });
  private readonly steps = this.b.global('steps', { range: ANY });
  private readonly origin: StreamState = globalStream(this.b, 'origin');
  private readonly stream: StreamState = globalStream(this.b, 'stream');
  private readonly sharedDie: Func | undefined;

  constructor(
    private readonly program: Analyzed,
    private readonly lowering: Lowering,
  ) {
    this.ports = portsFor(program, lowering);
    this.sharedDie = lowering.narrating === undefined ? undefined : this.defineDie(lowering.narrating);
    for (const [func, body] of program.functions) this.b.define(func, () => this.counted(body));
    this.run(program.main);
  }

  private run(main: Block): void {
    const { b, fight } = this;
    const order = (place: number): Expr => load(this.ports.orders, place);
    const from = b.ranged(FIGHT, order(ORDERS.from));
    const to = b.ranged(FIGHT, order(ORDERS.to));
    // Globals are declared at the top of `main`, which the fight no longer is.
    const isGlobal = (step: Step): step is StepOf<'declare'> => step.kind === 'declare' && !!step.variable.isGlobal;
    b.append(main.filter(isGlobal));
    const variable: Variable = { op: 'variable', name: 'number', changes: false, range: FIGHT };
    const { steps: body } = b.capture(() => {
      b.set(fight, variable);
      b.set(this.row, within(minus(variable, from), 0, BLOCK - 1));
      b.set(this.steps, 0);
      openFight(b, this.origin, fight, [order(ORDERS.keys), order(ORDERS.keys + 1)]);
      for (const step of main) this.step(isGlobal(step) ? { kind: 'set', variable: step.variable, value: 0 } : step);
    });
    b.emit({ kind: 'for', label: { name: 'fights' }, variable, from, to, body });
  }

  private block(block: Block): void {
    for (const step of block) this.step(step);
  }

  private counted(block: Block): void {
    if (this.lowering.isProfiled) this.b.raiseAt(this.ports.hits, this.profiled.push(block) - 1, 1);
    this.block(block);
  }

  private hold(value: Expr): Expr {
    return typeof value === 'number' ? value : this.b.ranged(this.program.ranges.rangeOf(value), value);
  }

  private host(name: HostCall['name'], ...args: Expr[]): void {
    this.b.emit({ kind: 'host', name, args });
  }

  private fail(fault: Fault, value: Expr): void {
    this.host('fail', this.faults.push(fault) - 1, value, this.fight);
  }

  private defineDie(narrating: Expr): Func {
    const { b } = this;
    const size: Variable = { op: 'variable', name: 'size', changes: false, range: FACE };
    const face: Variable = { op: 'variable', name: 'face', changes: true, range: FACE };
    return b.define({ name: 'die', parameters: [size], result: face }, () => {
      rollDie(b, this.stream, face, size, LIMITS.dieSize);
      b.if(narrating, () => b.emit({ kind: 'host', name: 'face', args: [size, face], into: face }));
    });
  }

  private die({ variable, size, onlyIf }: StepOf<'die'>): void {
    const { b, stream } = this;
    const before = onlyIf === undefined ? 0 : b.ranged(INT32, stream.counter);
    if (this.sharedDie) b.emit({ kind: 'call', callee: this.sharedDie, args: [size], into: variable });
    else rollDie(b, stream, variable, this.hold(size), this.program.ranges.rangeOf(size).highest);
    if (onlyIf !== undefined) b.set(stream.counter, choose(onlyIf, stream.counter, before, 'select'));
  }

  private add(counter: Expr, amount: Expr): void {
    const { b } = this;
    const { columns, smallColumns, sums } = this.ports;
    const cell = plus(times(counter, BLOCK), this.row);
    if (typeof counter !== 'number' || !this.lowering.counters.get(counter)) {
      b.raiseAt(columns, cell, amount);
      return;
    }
    const value = this.hold(amount);
    const raise = (sum: number, by: Expr): void => b.store(sums, sum, plus32(load(sums, sum), by));
    raise(2 * counter, value);
    raise(2 * counter + 1, times32(value, value));
    b.store(smallColumns, cell, value);
  }

  private bin(histogram: Expr, amount: Expr): void {
    const { b } = this;
    const [first, last] = [LOWEST_BIN, LOWEST_BIN + BINS - 1];
    const value = this.hold(amount);
    const { whole, lowest, highest } = this.program.ranges.rangeOf(value);
    const hasBin = and(
      lowest >= first && highest <= last ? 1 : between(value, first, last),
      whole ? 1 : equal(value, floor(value)),
    );
    b.if(
      hasBin,
      () => b.raiseAt(this.ports.bins, plus(minus(times(histogram, BINS), first), within(value, first, last)), 1),
      () => this.host('spill', histogram, value),
    );
  }

  private peak(record: Expr, value: Expr): void {
    const { peaks } = this.ports;
    const place = times(record, 2);
    this.b.if(below(load(peaks, place), value), () => {
      this.b.store(peaks, place, value);
      this.b.store(peaks, plus(place, 1), this.fight);
    });
  }

  private step(step: Step): void {
    const { b } = this;
    switch (step.kind) {
      case 'stream':
        b.block(() => openStream(b, this.stream, this.origin, step.keys));
        b.block(() => this.block(step.body));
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
      case 'reset-steps':
        b.set(this.steps, 0);
        break;
      case 'add':
      case 'bin':
      case 'peak':
        b.block(() => this[step.kind](step.index, step.value));
        break;
      case 'note':
        for (const value of step.args) this.host('value', value);
        this.host('note', this.notes.push(step.note) - 1);
        break;
      case 'forget':
      case 'meet':
        break;
      case 'if':
      case 'block':
      case 'loop':
      case 'for': {
        const inner = (block: Block): void => (step.kind === 'if' ? this.counted(block) : this.block(block));
        b.emit(mapBlocks<Step>(step, (block) => b.capture(() => inner(block)).steps) as MachineStep);
        break;
      }
      default:
        b.emit(step);
    }
  }
}

export function lower(program: Analyzed, lowering: Lowering): Lowered {
  const { b, faults, notes, profiled } = new Lowerer(program, lowering);
  return { ...b.program(), ranges: program.ranges, faults, notes, profiled };
}
