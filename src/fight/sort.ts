import type { FightBuilder } from '../ir/builder.js';
import { atMost, load, minus, within } from '../ir/ops.js';
import type { Expr, Table } from '../ir/program.js';

/** Ciura's gaps for Shell sort, which needs no second table. */
const GAPS = [1750, 701, 301, 132, 57, 23, 10, 4];

/** Writes a sort of the table's first `count` entries. Entries that `precedes` cannot tell apart may swap. */
export function sort(b: FightBuilder, table: Table, count: Expr, precedes: (first: Expr, second: Expr) => Expr): void {
  for (const gap of [...GAPS.filter((size) => size * 8 < table.size), 1]) {
    b.if(atMost(gap === 1 ? 2 : gap * 8, count), () =>
      b.for(gap, count, (index) => {
        const entry = b.hold(load(table, index));
        const hole = b.variable('hole', index);
        b.loop((done) => {
          b.exitUnless(atMost(gap, hole), done);
          const earlier = b.hold(load(table, within(minus(hole, gap), 0, index)));
          b.exitUnless(precedes(entry, earlier), done);
          b.store(table, hole, earlier);
          b.set(hole, within(minus(hole, gap), 0, index));
        });
        b.store(table, hole, entry);
      }),
    );
  }
}
