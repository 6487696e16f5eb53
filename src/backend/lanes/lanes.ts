import { Builder } from '../../ir/builder.js';
import type { Expr, MachineStep, Table, Variable } from '../../ir/program.js';
import { exactly, FLAG, INT32, type Range, span } from '../../ir/range.js';
import type { RangeAnalysis } from '../../ir/range-analysis.js';
import { I32, INT, OP } from '../webassembly/binary.js';
import type { FunctionWriter } from '../webassembly/functions.js';
import type { Divergence } from './divergence.js';
import { I8, I16, type LaneShape, V } from './opcodes.js';
import { Unvectorizable, type Vector, type VectorLocal, VectorWriter } from './vectors.js';

/** Stands for the mask of a step that every lane runs. */
export const ALL: Vector = () => {
  throw new Error('The mask of all lanes was used as a vector.');
};

/** What the parts of the vectorizer share: the lanes' shape, which of them are running, and whether any has gone wrong. */
export class Lanes extends VectorWriter {
  /** A mask: all ones in each lane that runs the step being written. */
  active: Vector = ALL;
  /** Either is set once some lane has done what lanes cannot. Its chunk is then run again on the scalar path. */
  readonly trouble: VectorLocal;
  readonly hasTrouble: Variable = { op: 'variable', name: 'trouble', changes: true, range: FLAG };

  constructor(
    scalar: FunctionWriter,
    readonly shape: LaneShape,
    readonly ranges: RangeAnalysis,
    readonly divergence: Divergence,
  ) {
    super(scalar);
    this.trouble = this.local();
  }

  get mask(): Vector {
    return this.active === ALL ? this.splat(-1) : this.active;
  }

  /** The mask of the running lanes that are also in this one. */
  narrowed(mask: Vector): Vector {
    return this.active === ALL ? mask : this.op(V.and, this.active, mask);
  }

  /** `fresh` in the running lanes, and `old` in the others. */
  blend(fresh: Vector, old: Vector): Vector {
    return this.active === ALL ? fresh : this.select(this.active, fresh, old);
  }

  /** `yes` in the lanes of the mask, and `no` in the others. A full select is three instructions on x86. */
  select(mask: Vector, yes: Vector, no: Vector): Vector {
    if (no === this.zero) return this.op(V.and, yes, mask);
    if (yes === this.zero) return this.op(V.andNot, no, mask);
    return yes === this.splat(-1) ? this.op(V.or, no, mask) : this.op(V.bitSelect, yes, no, mask);
  }

  fits({ lowest, highest, whole }: Range): boolean {
    return whole && lowest >= this.shape.lowest && highest <= this.shape.highest;
  }

  /** A number in every lane. */
  splat(value: number): Vector {
    if (!this.fits(exactly(value))) throw new Unvectorizable(`${value} does not fit in a lane.`);
    return this.constant(this.shape.width === 1 ? (value & 0xff) * 0x01010101 : (value & 0xffff) * 0x10001);
  }

  /** Notes trouble if any bit of the vector is set. */
  spoil(vector: Vector): void {
    this.trouble.set(this.op(V.or, this.trouble.get, vector));
  }

  /** Writes scalar steps. */
  scalarly(write: (b: Builder<MachineStep>) => void): void {
    const b = new Builder<MachineStep>();
    write(b);
    this.scalar.block(b.program().main);
  }

  /** Has `write` use a scalar variable that starts as what `initial` leaves. */
  withInteger(initial: () => void, range: Range, write: (variable: Variable) => void): void {
    const { scalar } = this;
    const variable: Variable = { op: 'variable', name: 'scalar', changes: true, range };
    scalar.step({ kind: 'declare', variable });
    initial();
    scalar.take(I32, variable);
    write(variable);
    scalar.giveBack(scalar.registerOf(variable));
  }

  /** Leaves a bit for each lane of the mask. */
  bitsOf(mask: Vector): Vector {
    return this.op(this.shape.ops.bitmask, mask);
  }

  /** Runs scalar steps for each lane of the mask in turn. It is the way to do whatever vectors cannot. */
  eachLane(write: (b: Builder<MachineStep>, lane: Expr) => void, mask: Vector = this.mask): void {
    const { scalar } = this;
    this.withInteger(this.bitsOf(mask), INT32, (bits) => {
      const lowestBit = (): void => {
        scalar.write(bits, I32);
        scalar.code.put(INT.ctz);
      };
      scalar.write(bits, I32);
      scalar.nested(OP.if, undefined, () =>
        scalar.nested(OP.loop, undefined, () => {
          this.withInteger(lowestBit, span(0, this.shape.lanes - 1, true), (lane) =>
            this.scalarly((b) => write(b, lane)),
          );
          scalar.step({
            kind: 'set',
            variable: bits,
            value: { op: 'mask', a: bits, b: { op: 'plus32', a: bits, b: -1 } },
          });
          scalar.write(bits, I32);
          scalar.code.put(OP.brIf, 0);
        }),
      );
    });
  }

  /** Each lane from its own entry of a table. */
  gathered(table: Table, indexOf: (lane: number) => Expr): Vector {
    const { scalar, shape } = this;
    const placed = scalar.storage.place(table);
    const withLane =
      (others: Vector, lane: number): Vector =>
      () => {
        scalar.offset(placed, indexOf(lane));
        this.op(shape.ops.loadLane, others)();
        scalar.code.put(0).integer(placed.address).put(lane);
      };
    // Short chains, which the processor can run side by side.
    const chains = Array.from({ length: shape.lanes / 4 }, (_, chain) =>
      [0, 1, 2, 3].map((place) => 4 * chain + place).reduce(withLane, this.zero),
    );
    return this.hold(chains.reduce((a, b) => this.op(V.or, a, b)));
  }

  /** The lanes as 16-bit numbers, eight to a vector. */
  halves(value: Vector): Vector[] {
    if (this.shape.width === 2) return [value];
    const held = this.hold(value);
    return [this.op(I8.extendLow, held), this.op(I8.extendHigh, held)];
  }

  /** The lanes as 32-bit numbers, four to a vector. */
  quarters(value: Vector): Vector[] {
    return this.halves(value).flatMap((half) => {
      const held = this.hold(half);
      return [this.op(I16.extendLow, held), this.op(I16.extendHigh, held)];
    });
  }

  /** The reverse of `quarters`. A number that does not fit becomes the nearest that does. */
  joined([a, b, c, d]: readonly Vector[]): Vector {
    const first = this.op(I16.narrow, a!, b!);
    return this.shape.width === 2 ? first : this.op(I8.narrow, first, this.op(I16.narrow, c!, d!));
  }
}
