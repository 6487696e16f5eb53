/** Lists a block's fights by their first coin, so that those of a chunk agree on which side goes first. */
import {
  atMost,
  constantTable,
  divide,
  floor,
  load,
  minus,
  plus,
  portTable,
  scratchTable,
  times,
  within,
} from '../../ir/ops.js';
import type { Expr, Table } from '../../ir/program.js';
import { FLAG, INT32, span } from '../../ir/range.js';
import { analyzed } from '../../ir/range-analysis.js';
import { plus32, times32 } from '../generator.js';
import { BLOCK, ORDERS } from '../machine.js';
import { binaryOf, MAIN } from '../webassembly/emit.js';
import { FunctionWriter } from '../webassembly/functions.js';
import type { Binary } from '../webassembly/instance.js';
import { Storage } from '../webassembly/storage.js';
import { LaneDice } from './dice.js';
import { Divergence } from './divergence.js';
import { Lanes } from './lanes.js';
import { LaneMemory } from './memory.js';
import { I8, I32X4, LANE_SHAPES } from './opcodes.js';
import { LaneValues } from './values.js';

/** The coin is the first die of the stream with these keys. The program fills the port `fights` from `orders`. */
export function sortByCoin(stream: readonly Expr[]): Binary {
  const { ranges } = analyzed({ main: [], functions: new Map() });
  const scalar = new FunctionWriter(new Storage(ranges));
  const lanes = new Lanes(scalar, LANE_SHAPES[0]!, ranges, new Divergence([]));
  const dice = new LaneDice(lanes, new LaneValues(lanes, new LaneMemory(lanes, [])));
  const [orders, fights] = [portTable('orders', ORDERS.keys + 2, INT32), portTable('fights', BLOCK, INT32)];
  const coins: Table = { ...scratchTable('coins', BLOCK), width: 1, holds: FLAG };
  const steps: Table = {
    ...constantTable(
      'steps',
      Array.from({ length: 16 }, (_, lane) => lane),
    ),
    holds: INT32,
  };
  const rowRange = span(-1, BLOCK + 16, true);
  const from = load(orders, ORDERS.from);
  const rows = within(plus32(load(orders, ORDERS.to), times32(from, -1)), 1, BLOCK);

  const tossChunk = (chunk: Expr): void => {
    const first = lanes.hold(lanes.op(I32X4.splat, lanes.integer(plus32(from, times(chunk, 16)))));
    dice.openFights(
      (quarter) => lanes.op(I32X4.add, first, lanes.load(steps, quarter)),
      [load(orders, ORDERS.keys), load(orders, ORDERS.keys + 1)],
    );
    dice.openStream(stream);
    lanes.store(coins, chunk, 0, lanes.op(I8.sub, dice.roll(2), lanes.splat(1)));
  };
  const write = (): void => {
    lanes.repeat(floor(divide(plus(rows, 15), 16)), tossChunk);
    lanes.scalarly((b) => {
      const [front, back, first] = [b.ranged(rowRange, 0), b.ranged(rowRange, minus(rows, 1)), b.ranged(INT32, from)];
      // Each is written at both ends, since a branch on a coin would be guessed wrong half of the time.
      const row = b.ranged(rowRange, 0);
      b.loop((done) => {
        const coin = b.ranged(FLAG, load(coins, row));
        for (const end of [front, back]) b.store(fights, end, plus32(first, row));
        b.set(back, minus(back, coin));
        b.set(front, plus(front, minus(1, coin)));
        b.raise(row, 1);
        b.exitUnless(atMost(front, back), done);
      });
    });
  };
  return binaryOf(scalar.storage, [scalar.func(MAIN, () => lanes.body(write))]);
}
