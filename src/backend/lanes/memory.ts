import type { Builder } from '../../ir/builder.js';
import { below, between, load, max, min, not, plus, scratchTable, times, within } from '../../ir/ops.js';
import type { Block, Expr, MachineStep, Table, Variable } from '../../ir/program.js';
import { ANY, isFlag, type Range, span } from '../../ir/range.js';
import { mapOperands, visitExprs, visitSteps } from '../../ir/walk.js';
import { mask, plus32, times32 } from '../generator.js';
import type { Lanes } from './lanes.js';
import { I16, V } from './opcodes.js';
import { Unvectorizable, type Vector, type VectorLocal } from './vectors.js';

const LARGEST_TABLE = 10_000;
const LARGEST_PACKED = 128;

/** An index as `uniform + varying × stride`. */
export interface Stride {
  readonly uniform: Expr;
  readonly varying: Expr;
  readonly stride: number;
}

/** Where varying values are kept, and how scalar code for one lane gets at them. */
export class LaneMemory {
  /** A varying whole number is in a local, and a flag is there as a mask. */
  readonly locals = new Map<Variable, VectorLocal>();
  /** For each uniform table that is read at a varying index, a copy as narrow as the lanes. */
  readonly packed = new Map<Table, Table>();
  private readonly rows = new Map<Table | Variable, Table>();

  constructor(
    private readonly lanes: Lanes,
    main: Block,
  ) {
    const { divergence, shape } = lanes;
    visitSteps(main, (step) =>
      visitExprs(step, (part) => {
        if (part.op !== 'load' || divergence.varying.has(part.table) || divergence.isUniform(part.a)) return;
        const { table } = part;
        const isSmall = table.size <= LARGEST_PACKED && lanes.fits(this.rangeOf(table));
        if (isSmall && !this.packed.has(table))
          this.packed.set(table, this.scratch(Math.ceil(table.size / shape.lanes)));
      }),
    );
  }

  rangeOf(holder: Table | Variable): Range {
    return 'op' in holder ? this.lanes.ranges.rangeOf(holder) : this.lanes.ranges.contents(holder);
  }

  /**
   * A row of lanes for each entry: a vector if they are whole numbers, and otherwise floats. It has as many rows again
   * to spare, since a gather may look past the end.
   */
  rowsOf(holder: Table | Variable): Table {
    if (!this.rows.has(holder)) {
      const entries = 'op' in holder ? 1 : 2 * holder.size;
      if (entries > LARGEST_TABLE) throw new Unvectorizable(`"${holder.name}" is too large.`);
      this.rows.set(holder, this.scratch(entries, this.rangeOf(holder)));
    }
    return this.rows.get(holder)!;
  }

  scratch(rows = 1, holds: Range = span(-Infinity, Infinity, true)): Table {
    const { lanes, width, lowest, highest } = this.lanes.shape;
    const table = scratchTable('lanes', rows * lanes);
    return holds.whole ? { ...table, width, holds: span(lowest, highest, true) } : { ...table, holds: ANY };
  }

  /** Fills the packed copies of the tables that the program does not fill itself. */
  packGiven(b: Builder<MachineStep>): void {
    for (const [table, packed] of this.packed) {
      if (!table.given) continue;
      const entry = b.ranged(span(0, table.size, true), 0);
      b.loop((done) => {
        b.exitUnless(below(entry, table.size), done);
        b.store(packed, entry, load(table, entry));
        b.raise(entry, 1);
      });
    }
  }

  /** Where one lane has an entry. Lanes that have gone wrong may give any index, and must not write over others. */
  entry(table: Table, index: Expr, lane: Expr): Expr {
    const inside = within(max(0, min(index, table.size - 1)), 0, table.size - 1);
    return plus(times(inside, this.lanes.shape.lanes), lane);
  }

  /** Writes the variables in these expressions to memory, and gives them as scalar code for a lane would have them. */
  forOneLane(exprs: readonly Expr[]): (lane: Expr) => Expr[] {
    const { lanes } = this;
    const { varying } = lanes.divergence;
    const spilled = new Set<Variable>();
    const rewrite = (expr: Expr, lane: Expr): Expr => {
      if (typeof expr === 'number') return expr;
      if (expr.op === 'load' && varying.has(expr.table)) {
        return load(this.rowsOf(expr.table), plus(times(rewrite(expr.a, lane), lanes.shape.lanes), lane));
      }
      if (expr.op !== 'variable' || !varying.has(expr)) return mapOperands(expr, (operand) => rewrite(operand, lane));
      spilled.add(expr);
      return load(this.rowsOf(expr), lane);
    };
    for (const expr of exprs) rewrite(expr, 0);
    for (const variable of spilled) {
      const local = this.locals.get(variable)?.get;
      const value = local && isFlag(this.rangeOf(variable)) ? lanes.op(lanes.shape.ops.neg, local) : local;
      if (value) lanes.store(this.rowsOf(variable), 0, 0, value);
    }
    return (lane) => exprs.map((expr) => rewrite(expr, lane));
  }

  /** Stores one lane's value, which is trouble if it is whole and does not fit. */
  put(b: Builder<MachineStep>, table: Table, index: Expr, value: Expr): void {
    const { lanes } = this;
    const range = lanes.ranges.rangeOf(value);
    const held = b.ranged(range, value);
    if (table.width && !lanes.fits(range)) {
      b.if(not(between(held, lanes.shape.lowest, lanes.shape.highest)), () => b.set(lanes.hasTrouble, 1));
    }
    b.store(table, index, held);
  }

  /** Evaluates a whole number lane by lane. */
  scalarized(expr: Expr): Vector {
    const { lanes } = this;
    const [exprsFor, results] = [this.forOneLane([expr]), this.scratch()];
    lanes.eachLane((b, lane) => this.put(b, results, lane, exprsFor(lane)[0]!));
    return lanes.hold(lanes.load(results, 0));
  }

  /**
   * Reads a varying table in each lane in turn. Lanes that are not running read too, since a loop over only those that
   * are would end at a branch that nothing can predict.
   */
  readEach(table: Table, { uniform, stride }: Stride, varying: Vector): Vector {
    const { lanes } = this;
    const [keys, count] = [this.scratch(), lanes.shape.lanes];
    lanes.store(keys, 0, 0, lanes.narrowed(varying));
    return lanes.gathered(this.rowsOf(table), (lane) =>
      plus32(times32(load(keys, lane), stride * count), plus32(times32(uniform, count), lane)),
    );
  }

  /** The same for writing. Lanes that are not running write to a spare row, and no index reaches past that. */
  writeEach(table: Table, index: Vector, value: Vector): void {
    const { lanes } = this;
    const count = lanes.shape.lanes;
    // All ones in binary, and so what a key of −1 is cut down to.
    const spare = 2 ** Math.ceil(Math.log2(table.size + 1)) - 1;
    const [keys, values] = [this.scratch(), this.scratch()];
    lanes.store(keys, 0, 0, lanes.op(V.or, index, lanes.op(V.not, lanes.mask)));
    lanes.store(values, 0, 0, value);
    lanes.scalarly((b) => {
      for (let lane = 0; lane < count; lane++) {
        b.store(this.rowsOf(table), plus32(times32(mask(load(keys, lane), spare), count), lane), load(values, lane));
      }
    });
  }

  /** Reads a uniform table at a varying index, by swizzles of its packed copy. */
  lookUp(table: Table, index: Vector, { lowest, highest }: Range): Vector {
    const { lanes } = this;
    const { ops, width, lanes: count } = lanes.shape;
    const [packed, held] = [this.packed.get(table)!, lanes.hold(index)];
    const [first, last] = [Math.max(0, lowest), Math.min(highest, table.size - 1)].map((entry) =>
      Math.floor(entry / count),
    );
    const parts = Array.from({ length: last! - first! + 1 }, (_, place) => {
      const row = first! + place;
      const entry = row === 0 ? held : lanes.op(ops.sub, held, lanes.splat(row * count));
      return lanes.op(V.swizzle, lanes.load(packed, row), width === 1 ? entry : this.byteIndexes(entry));
    });
    return parts.reduce((a, b) => lanes.op(V.or, a, b));
  }

  /** A swizzle picks bytes, and gives 0 for an index past the end. */
  private byteIndexes(entry: Vector): Vector {
    const { lanes } = this;
    const inside = lanes.op(I16.minU, entry, lanes.splat(lanes.shape.lanes));
    return lanes.op(I16.add, lanes.op(I16.mul, inside, lanes.splat(0x0202)), lanes.splat(0x0100));
  }
}
