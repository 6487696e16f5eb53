import type { Builder } from '../../ir/builder.js';
import {
  and,
  below,
  between,
  equal,
  load,
  max,
  min,
  minus,
  not,
  or,
  plus,
  portTable,
  scratchTable,
  times,
} from '../../ir/ops.js';
import type { Expr, MachineStep, Table, Variable } from '../../ir/program.js';
import { INT32, span } from '../../ir/range.js';
import { mask, plus32, shiftDown, times32 } from '../generator.js';
import { BINS, BLOCK, LOWEST_BIN } from '../machine.js';
import { INT } from '../webassembly/binary.js';
import type { LaneColumns } from './columns.js';
import type { Lanes } from './lanes.js';
import type { LaneMemory } from './memory.js';
import { I16, I32X4, V } from './opcodes.js';
import { factored } from './units.js';
import type { LaneValues } from './values.js';
import { Unvectorizable, type Vector } from './vectors.js';

/** No counter of a fight goes past this in lanes, so that a block's products add up within 32 bits. */
export const LARGEST_COUNT = 2047;

/** The lanes in each bin are counted, if they can be in no more bins than this. */
const FEW_CASES = 7;

const LONGEST_LOG = 16_384;

/** An entry of the log is a bin, shifted up by this many bits, and how many fights it gains. */
const GAIN_BITS = 5;
const [BIN_STEP, HISTOGRAM_STEP] = [2 ** GAIN_BITS, BINS * 2 ** GAIN_BITS];

const HIGHEST_BIN = LOWEST_BIN + BINS - 1;

const entryFor = (histogram: Expr, value: Expr, gain: Expr): Expr =>
  [times32(histogram, HISTOGRAM_STEP), times32(value, BIN_STEP), gain].reduce(plus32, -LOWEST_BIN * BIN_STEP);

const VECTORS_IN_A_COLUMN = BLOCK / 8;

export interface LaneCounting {
  readonly columns: LaneColumns;
  readonly histograms: number;
  readonly records: number;
}

/** Counters and records go to columns of 16-bit numbers, with a row for each lane. What is for a histogram is logged until the chunk is known to be sound. */
export class LaneTallies {
  private readonly columns: Table;
  private readonly bins: Table;
  /** For each record, a row with the most that each lane has entered. It spares a search of most blocks' columns. */
  private readonly highs: Table;
  /** Once it is full, entries go to a spare row at its end. */
  private readonly log: Table = { ...scratchTable('log', LONGEST_LOG + 16), holds: INT32 };
  readonly logged: Variable = { op: 'variable', name: 'logged', changes: true, range: span(0, LONGEST_LOG, true) };

  /** `present` masks the lanes that have a fight. */
  constructor(
    private readonly lanes: Lanes,
    private readonly values: LaneValues,
    private readonly memory: LaneMemory,
    private readonly counting: LaneCounting,
    private readonly chunk: { readonly number: Variable; readonly present: Vector },
  ) {
    const counts = span(-LARGEST_COUNT, LARGEST_COUNT, true);
    this.columns = { ...portTable('columns', counting.columns.count * BLOCK, counts), width: 2 };
    this.highs = { ...memory.scratch(counting.records), port: 'highs' };
    this.bins = portTable('bins', counting.histograms * BINS, INT32);
  }

  add(index: Expr, amount: Expr): void {
    const { lanes, values } = this;
    const { byCounter, counters } = this.counting.columns;
    const { lowest, highest } = values.rangeOf(index);
    const { count, unit } = factored(amount, lanes.ranges);
    const { place: first, unit: shared } = byCounter.get(lowest)!;
    const unscaled = times(count, unit / shared);
    if (!values.rangeOf(unscaled).whole) throw new Unvectorizable('A fraction is counted.');
    const value = lanes.hold(lanes.narrowed(values.value(unscaled)));
    if (lanes.divergence.isUniform(index)) {
      const column = plus(minus(max(lowest, min(index, highest)), lowest), first);
      this.addTo(column, value, typeof index === 'number' && counters.get(index)!);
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
    const chosen = lanes.hold(lanes.narrowed(this.chunk.present));
    const [histograms, bins] = [this.casesOf(histogram), this.casesOf(value)];
    if (!histograms || !bins || histograms.length * bins.length > FEW_CASES) {
      this.binEach(histogram, value, chosen);
      return;
    }
    for (const [one, isOne] of histograms) {
      for (const [bin, isBin] of bins) this.binAlike(one, bin, isBin(isOne(chosen)));
    }
  }

  /** Each value that it may have, with what narrows a mask to the lanes that have that. Undefined if there are many. */
  private casesOf(expr: Expr): (readonly [Expr, (mask: Vector) => Vector])[] | undefined {
    const { lanes, values } = this;
    if (lanes.divergence.isUniform(expr)) return [[expr, (all) => all]];
    const { lowest, highest } = values.rangeOf(expr);
    if (highest - lowest >= FEW_CASES || !lanes.fits(values.rangeOf(expr))) return undefined;
    const held = lanes.hold(values.value(expr));
    return Array.from({ length: highest - lowest + 1 }, (_, place) => [
      lowest + place,
      (all) => lanes.op(V.and, all, lanes.op(lanes.shape.ops.eq, held, lanes.splat(lowest + place))),
    ]);
  }

  commit(b: Builder<MachineStep>): void {
    const { log, logged, bins } = this;
    const { hasTrouble } = this.lanes;
    b.set(hasTrouble, or(hasTrouble, equal(logged, LONGEST_LOG)));
    const place = b.ranged(logged.range!, times(logged, not(hasTrouble)));
    b.loop((done) => {
      b.exitUnless(below(0, place), done);
      b.raise(place, -1);
      const entry = b.ranged(INT32, load(log, place));
      const bin = b.ranged(INT32, shiftDown(entry, GAIN_BITS));
      b.store(bins, bin, plus32(load(bins, bin), mask(entry, BIN_STEP - 1)));
    });
  }

  private binAlike(histogram: Expr, value: Expr, chosen: Vector): void {
    const { lanes, log, logged } = this;
    const { lowest, highest } = this.values.rangeOf(value);
    const count = (): void => {
      lanes.bitsOf(chosen)();
      lanes.scalar.code.put(INT.popcnt);
    };
    const hasBin = lowest >= LOWEST_BIN && highest <= HIGHEST_BIN ? 1 : between(value, LOWEST_BIN, HIGHEST_BIN);
    lanes.withInteger(count, span(0, lanes.shape.lanes, true), (fights) =>
      lanes.scalarly((b) => {
        b.store(log, logged, entryFor(histogram, value, fights));
        // With no lane running, the histogram and the value may be anything.
        b.set(logged, min(plus(logged, below(0, fights)), LONGEST_LOG));
        b.if(and(not(hasBin), below(0, fights)), () => b.set(lanes.hasTrouble, 1));
      }),
    );
  }

  /** Logs an entry for every lane. Those that are not chosen gain nothing. */
  private binEach(histogram: Expr, value: Expr, chosen: Vector): void {
    const { lanes, values, log, logged } = this;
    const { uniform, varying, stride } = values.split(histogram);
    const held = lanes.hold(values.value(value));
    const { lowest, highest } = values.rangeOf(value);
    const { lt } = lanes.shape.ops;
    if (lowest < LOWEST_BIN) lanes.spoil(lanes.op(V.and, chosen, lanes.op(lt, held, lanes.splat(LOWEST_BIN))));
    if (highest > HIGHEST_BIN) lanes.spoil(lanes.op(V.and, chosen, lanes.op(lt, lanes.splat(HIGHEST_BIN), held)));
    const first = lanes.hold(lanes.op(I32X4.splat, lanes.integer(entryFor(uniform, 0, 1))));
    const scaled = (vector: Vector, step: number): Vector[] =>
      lanes.quarters(vector).map((part) => lanes.op(I32X4.mul, part, lanes.constant(step)));
    const terms = [scaled(held, BIN_STEP)];
    if (varying !== 0) terms.push(scaled(values.value(varying), stride * HISTOGRAM_STEP));
    for (const [quarter, isChosen] of lanes.quarters(chosen).entries()) {
      const entries = terms.reduce((sum, term) => lanes.op(I32X4.add, sum, term[quarter]!), first);
      lanes.storeAt(log, plus(logged, 4 * quarter), lanes.op(V.and, entries, isChosen));
    }
    lanes.scalarly((b) => b.set(logged, min(plus(logged, lanes.shape.lanes), LONGEST_LOG)));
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
