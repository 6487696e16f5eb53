/**
 * The lanes emitter. It runs a chunk of fights in step, one in each lane of a SIMD vector. A chunk in which any lane
 * overflows, throws a die back or fails is marked, and its fights are run again on the scalar path.
 */
import { below, load, plus, portTable, times } from '../../ir/ops.js';
import type { Variable } from '../../ir/program.js';
import { FLAG, INT32, span } from '../../ir/range.js';
import type { Analyzed } from '../../ir/range-analysis.js';
import { sizeOf } from '../../ir/walk.js';
import { BLOCK, ORDERS } from '../machine.js';
import { I32, OP } from '../webassembly/binary.js';
import { binaryOf, MAIN } from '../webassembly/emit.js';
import { FunctionWriter } from '../webassembly/functions.js';
import type { Binary } from '../webassembly/instance.js';
import { Storage } from '../webassembly/storage.js';
import { LaneDice } from './dice.js';
import { Divergence } from './divergence.js';
import { Guards, type MaskedRegion } from './guards.js';
import { Lanes } from './lanes.js';
import { LaneMemory } from './memory.js';
import type { LaneShape } from './opcodes.js';
import { LaneSteps } from './steps.js';
import { type LaneCounting, LaneTallies } from './tallies.js';
import { LaneValues } from './values.js';

/**
 * The program, which has no calls, runs the chunks from `orders.from` up to `orders.to`. Without a choice of regions
 * to be `guarded`, it takes the profile to choose by. Throws `Unvectorizable` if lanes cannot run it.
 */
export function toLanes(
  { main, ranges }: Analyzed,
  shape: LaneShape,
  counting: LaneCounting,
  guarded: ReadonlySet<number> | undefined,
): { binary: Binary; regions: MaskedRegion } {
  const chunks = BLOCK / shape.lanes;
  const ports = {
    orders: portTable('orders', ORDERS.keys + 2, INT32),
    /** The number of the fight in each row. */
    fights: portTable('fights', BLOCK, INT32),
    /** −1 in each row that has a fight, and 0 in those that only fill the last chunk. */
    present: { ...portTable('present', BLOCK, span(-1, 0, true)), width: shape.width },
    /** For each chunk. */
    troubles: portTable('troubles', chunks, FLAG),
  };
  const scalar = new FunctionWriter(new Storage(ranges));
  const lanes = new Lanes(scalar, shape, ranges, new Divergence(main));
  // A step begins at most three regions: two arms, and whatever follows an exit.
  const guards = new Guards(lanes, 3 * sizeOf(main), guarded);
  const write = (): void => {
    const number: Variable = { op: 'variable', name: 'chunk', changes: true, range: span(0, chunks, true) };
    const memory = new LaneMemory(lanes, main);
    const values = new LaneValues(lanes, memory);
    const dice = new LaneDice(lanes, values);
    const tallies = new LaneTallies(lanes, values, memory, counting, {
      number,
      present: lanes.load(ports.present, number),
    });
    const [givenUp, again] = [{ name: 'chunk' }, { name: 'chunks' }];
    const steps = new LaneSteps({ lanes, memory, values, dice, tallies, guards }, givenUp);
    const order = (place: number) => load(ports.orders, place);

    for (const variable of [number, tallies.logged, steps.spent, lanes.hasTrouble])
      scalar.step({ kind: 'declare', variable });
    lanes.scalarly((b) => {
      b.set(number, order(ORDERS.from));
      memory.packGiven(b);
    });
    scalar.nested(OP.loop, again, () => {
      lanes.trouble.set(lanes.zero);
      for (const variable of [tallies.logged, steps.spent, lanes.hasTrouble])
        scalar.step({ kind: 'set', variable, value: 0 });
      const numbers = (quarter: number) => lanes.load(ports.fights, times(number, shape.lanes / 4), quarter);
      dice.openFights(numbers, [order(ORDERS.keys), order(ORDERS.keys + 1)]);
      scalar.nested(OP.block, givenUp, () => steps.block(main));
      dice.closeFights();
      lanes.ifAny(lanes.trouble.get, () => scalar.step({ kind: 'set', variable: lanes.hasTrouble, value: 1 }));
      lanes.scalarly((b) => {
        tallies.commit(b);
        b.store(ports.troubles, number, lanes.hasTrouble);
        b.set(number, plus(number, 1));
      });
      scalar.write(below(number, order(ORDERS.to)), I32);
      scalar.branch(OP.brIf, again);
    });
  };
  return { binary: binaryOf(scalar.storage, [scalar.func(MAIN, () => lanes.body(write))]), regions: guards.whole };
}
