import type { Builder } from '../../ir/builder.js';
import { and, below, between, equal, load, max, min, minus, not, plus, scratchTable, times } from '../../ir/ops.js';
import type { Expr, MachineStep, Table, Variable } from '../../ir/program.js';
import { INT32, span } from '../../ir/range.js';
import type { Counters } from '../counters.js';
import { plus32, times32 } from '../generator.js';
import { BINS, BLOCK, LOWEST_BIN } from '../machine.js';
import { INT } from '../webassembly/binary.js';
import type { Lanes } from './lanes.js';
import type { LaneMemory } from './memory.js';
import { I16, V } from './opcodes.js';
import { factored } from './units.js';
import type { LaneValues } from './values.js';
import { Unvectorizable, type Vector } from './vectors.js';

/** No counter of a fight goes past this in lanes, so that a block's products add up within 32 bits. */
export const LARGEST_COUNT = 2047;

/** A histogram's value is compared with each that it may be, if there are no more than this. */
const FEW_VALUES = 7;

const LONGEST_LOG = 8192;

const VECTORS_IN_A_COLUMN = BLOCK / 8;

export interface LaneCounting {
  readonly counters: Counters;
  /** The number of each counter's column. The records' come first. */
  readonly columns: ReadonlyMap<number, number>;
  /** What each counter's column must be multiplied by. */
  readonly units: ReadonlyMap<number, number>;
  readonly histograms: number;
  readonly records: number;
}

/** Counters and records go to columns of 16-bit numbers, with a row for each lane. What is for a histogram is logged until the chunk is known to be sound. */
export class LaneTallies {
  private readonly columns: Table;
  private readonly bins: Table;
  /** For each record, a row with the most that each lane has entered. It spares a search of most blocks' columns. */
  private readonly highs: Table;
  /** Each entry is a bin and then how many fights it gains. */
  private readonly log: Table = { ...scratchTable('log', 2 * LONGEST_LOG + 2), holds: span(0, 2 ** 30, true) };
  readonly logged: Variable = { op: 'variable', name: 'logged', changes: true, range: span(0, 2 * LONGEST_LOG, true) };

  /** `present` masks the lanes that have a fight. */
  constructor(
    private readonly lanes: Lanes,
    private readonly values: LaneValues,
    private readonly memory: LaneMemory,
    private readonly counting: LaneCounting,
    private readonly chunk: { readonly number: Variable; readonly present: Vector },
  ) {
    const columns = scratchTable('columns', (counting.records + counting.columns.size) * BLOCK);
    this.columns = { ...columns, port: 'columns', width: 2, holds: span(-LARGEST_COUNT, LARGEST_COUNT, true) };
    this.highs = { ...memory.scratch(counting.records), port: 'highs' };
    this.bins = { ...scratchTable('bins', counting.histograms * BINS), port: 'bins', holds: INT32 };
  }

  add(index: Expr, amount: Expr): void {
    const { lanes, values, counting } = this;
    const { lowest, highest } = values.rangeOf(index);
    const { count, unit } = factored(amount, lanes.ranges);
    const unscaled = times(count, unit / counting.units.get(lowest)!);
    if (!values.rangeOf(unscaled).whole) throw new Unvectorizable('A fraction is counted.');
    const value = lanes.hold(lanes.narrowed(values.value(unscaled)));
    const first = counting.columns.get(lowest)!;
    if (lanes.divergence.isUniform(index)) {
      const column = plus(minus(max(lowest, min(index, highest)), lowest), first);
      this.addTo(column, value, typeof index === 'number' && counting.counters.get(index)!);
      return;
    }
    const address = values.addressOf(index, highest + 1);
    if (!address || typeof address.uniform !== 'number') {
      this.addInEachLane(plus(minus(max(lowest, min(index, highest)), lowest), first), unscaled);
      return;
    }
    const key = lanes.hold(values.value(address.varying));
    for (const candidate of address.candidates) {
      const isIt = lanes.op(lanes.shape.ops.eq, key, lanes.splat(candidate));
      this.addTo(first + address.uniform + candidate * address.stride - lowest, lanes.op(V.and, value, isIt), false);
    }
  }

  peak(record: Expr, value: Expr): void {
    const { lanes, highs } = this;
    const held = lanes.hold(lanes.narrowed(this.values.value(value)));
    this.addTo(record, held, false);
    lanes.store(highs, record, 0, lanes.op(lanes.shape.ops.max, held, lanes.load(highs, record)));
  }

  bin(histogram: Expr, value: Expr): void {
    const { lanes, values } = this;
    if (!values.rangeOf(value).whole) throw new Unvectorizable('A fraction is binned.');
    const mask = lanes.hold(lanes.narrowed(this.chunk.present));
    const { lowest, highest } = values.rangeOf(value);
    const isUniform = (expr: Expr): boolean => lanes.divergence.isUniform(expr);
    if (isUniform(histogram) && isUniform(value)) this.binAlike(histogram, value, mask);
    else if (isUniform(histogram) && highest - lowest < FEW_VALUES && lanes.fits(values.rangeOf(value))) {
      const held = lanes.hold(values.value(value));
      for (let one = lowest; one <= highest; one++) {
        this.binAlike(histogram, one, lanes.op(V.and, mask, lanes.op(lanes.shape.ops.eq, held, lanes.splat(one))));
      }
    } else {
      const exprsFor = this.memory.forOneLane([histogram, value]);
      lanes.eachLane((b, lane) => this.raise(b, ...(exprsFor(lane) as [Expr, Expr]), 1), mask);
    }
  }

  commit(b: Builder<MachineStep>): void {
    const { log, bins } = this;
    const entry = b.ranged(this.logged.range!, times(this.logged, not(this.lanes.hasTrouble)));
    b.loop((done) => {
      b.exitUnless(below(0, entry), done);
      b.raise(entry, -2);
      const bin = b.ranged(log.holds!, load(log, entry));
      b.store(bins, bin, plus32(load(bins, bin), load(log, plus(entry, 1))));
    });
  }

  private binAlike(histogram: Expr, value: Expr, mask: Vector): void {
    const { lanes } = this;
    const count = (): void => {
      lanes.bitsOf(mask)();
      lanes.scalar.code.put(INT.popcnt);
    };
    lanes.withInteger(count, span(0, lanes.shape.lanes, true), (fights) =>
      lanes.scalarly((b) => this.raise(b, histogram, value, fights)),
    );
  }

  private raise(b: Builder<MachineStep>, histogram: Expr, value: Expr, by: Expr): void {
    const range = this.values.rangeOf(value);
    const held = typeof value === 'number' ? value : b.ranged(range, value);
    const [first, last] = [LOWEST_BIN, LOWEST_BIN + BINS - 1];
    const bin = plus32(plus32(times32(histogram, BINS), -first), held);
    const { log, logged } = this;
    const append = (): void => {
      b.store(log, logged, bin);
      b.store(log, plus(logged, 1), by);
      b.set(logged, plus32(logged, 2));
    };
    const hasBin = range.lowest >= first && range.highest <= last ? 1 : between(held, first, last);
    b.if(and(hasBin, below(logged, 2 * LONGEST_LOG)), append, () =>
      b.if(not(equal(by, 0)), () => b.set(this.lanes.hasTrouble, 1)),
    );
  }

  /** `isOnly` if nothing else adds to it, and it is known to be small. */
  private addTo(column: Expr, value: Vector, isOnly: boolean): void {
    const { lanes, columns } = this;
    const halves = lanes.halves(value);
    const row = times(this.chunk.number, halves.length);
    const [uniformRow, more] =
      typeof column === 'number'
        ? [row, column * VECTORS_IN_A_COLUMN]
        : [plus(times(column, VECTORS_IN_A_COLUMN), row), 0];
    for (const [place, half] of halves.entries()) {
      const total = isOnly
        ? half
        : lanes.hold(lanes.op(I16.addSat, lanes.load(columns, uniformRow, more + place), half));
      lanes.store(columns, uniformRow, more + place, total);
      if (!isOnly) lanes.spoil(lanes.op(V.and, lanes.op(I16.abs, total), lanes.constant(~(LARGEST_COUNT * 0x10001))));
    }
  }

  private addInEachLane(column: Expr, amount: Expr): void {
    const { lanes, columns } = this;
    const exprsFor = this.memory.forOneLane([column, amount]);
    lanes.eachLane((b, lane) => {
      const [which, value] = exprsFor(lane) as [Expr, Expr];
      const cell = b.ranged(INT32, plus(plus(times(which, BLOCK), times(this.chunk.number, lanes.shape.lanes)), lane));
      const total = plus(load(columns, cell), value);
      b.if(not(between(total, -LARGEST_COUNT, LARGEST_COUNT)), () => b.set(lanes.hasTrouble, 1));
      b.store(columns, cell, total);
    });
  }
}
