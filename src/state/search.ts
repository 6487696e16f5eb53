import type { FightBuilder } from '../ir/builder.js';
import { below, divide, floor, minus, plus, times, within } from '../ir/ops.js';
import type { Expr } from '../ir/program.js';

/** Past this many entries, a binary search and a block move beat a pass over them all. */
export const SHORT_LIST = 16;

/**
 * The last of `count` places at which `holds`, given that it holds at 0 and not again once it has failed.
 * It is a binary search with no branch on what it finds.
 */
export function lastPlaceWhere(b: FightBuilder, count: Expr, holds: (place: Expr) => Expr): Expr {
  const [place, span] = [b.variable('place', 0), b.variable('span', count)];
  b.loop((found) => {
    b.exitUnless(below(1, span), found);
    const half = b.hold(within(floor(divide(span, 2)), 1, count), 'half');
    b.tick(place, times(half, holds(plus(place, half))), count);
    b.set(span, within(minus(span, half), 1, count));
  });
  return place;
}
