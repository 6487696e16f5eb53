/** A pick by weight is one die, so that it is sampled, scripted and solved alike. */
import { LIMITS } from '../../base/limits.js';
import type { FightBuilder } from '../../ir/builder.js';
import { and, atMost, below, divide, equal, floor, lookUp, onPaper, round, times, within } from '../../ir/ops.js';
import type { Expr } from '../../ir/program.js';
import type { List } from '../../state/list.js';

/** The faces for each unit of weight that are tried in turn. They cover short decimals, and thirds to tenths. */
const SCALES = [1, 2, 4, 10, 12, 100, 1000, 2520, 10_000];

/** The smallest die on which each weight has a whole number of faces. Failing that, the largest die is as near as can be. */
function sizeFor(b: FightBuilder, totals: List, total: Expr): Expr {
  const size = b.variable('size', LIMITS.dieSize);
  b.for(0, SCALES.length, (attempt, found) => {
    const scale = b.hold(lookUp(SCALES, attempt), 'scale');
    const faces = b.hold(onPaper('*', total, scale), 'faces');
    const fits = b.variable('fits', and(atMost(1, faces), atMost(faces, LIMITS.dieSize)));
    b.for(0, totals.size, (place) => {
      const upTo = b.hold(onPaper('*', totals.at(place), scale), 'up_to');
      b.set(fits, and(fits, equal(floor(upTo), upTo)));
    });
    b.if(fits, () => {
      b.set(size, within(faces, 1, LIMITS.dieSize));
      b.exit(found);
    });
  });
  return b.hold(size, 'size');
}

/** Picks a place, given the running totals of the weights. The last is `total`, which is above 0. */
export function placeByWeight(b: FightBuilder, totals: List, total: Expr): Expr {
  const size = sizeFor(b, totals, total);
  const face = b.die(size);
  const picked = b.variable('place', 0);
  b.for(0, totals.size, (place) =>
    b.tick(picked, below(round(times(divide(totals.at(place), total), size)), face), totals.size),
  );
  return picked;
}
