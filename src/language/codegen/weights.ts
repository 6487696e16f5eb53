/** A pick by weight is one die, so that it is sampled, scripted and solved alike. */
import { LIMITS } from '../../base/limits.js';
import type { FightBuilder } from '../../ir/builder.js';
import { and, atMost, below, divide, equal, floor, lookUp, onPaper, round, times, within } from '../../ir/ops.js';
import type { Expr } from '../../ir/program.js';
import type { List } from '../../state/list.js';

/** The faces for each unit of weight that are tried in turn. They cover short decimals, and thirds to tenths. */
const SCALES = [1, 2, 4, 10, 12, 100, 1000, 2520, 10_000];

/** Whether the weights have a whole number of faces each, and fit on a die, at so many faces for each unit. */
function fitsAt(b: FightBuilder, totals: List, faces: Expr, facesOf: (weight: Expr) => Expr): Expr {
  const fits = b.variable('fits', and(atMost(1, faces), atMost(faces, LIMITS.dieSize)));
  b.for(0, totals.size, (place) => {
    const upTo = b.hold(facesOf(totals.at(place)), 'up_to');
    b.set(fits, and(fits, equal(floor(upTo), upTo)));
  });
  return fits;
}

/** The smallest die that fits. Failing that, the largest die is as near as can be. */
function sizeFor(b: FightBuilder, totals: List, total: Expr): Expr {
  const size = b.variable('size', LIMITS.dieSize);
  b.for(0, SCALES.length, (attempt, found) => {
    const scale = b.hold(lookUp(SCALES, attempt), 'scale');
    const faces = b.hold(onPaper('*', total, scale), 'faces');
    b.if(
      fitsAt(b, totals, faces, (weight) => onPaper('*', weight, scale)),
      () => {
        b.set(size, within(faces, 1, LIMITS.dieSize));
        b.exit(found);
      },
    );
  });
  return b.hold(size, 'size');
}

/** Picks a place, given the running totals of the weights. The last is `total`, which is above 0. */
export function placeByWeight(b: FightBuilder, totals: List, total: Expr): Expr {
  const picked = b.variable('place', 0);
  const roll = (size: Expr, facesOf: (weight: Expr) => Expr): void => {
    const face = b.die(size);
    b.for(0, totals.size, (place) => b.tick(picked, below(facesOf(totals.at(place)), face), totals.size));
  };
  const asItIs = (weight: Expr): Expr => weight;
  // Whole weights, which are the usual ones, need no division.
  b.if(
    fitsAt(b, totals, total, asItIs),
    () => roll(within(total, 1, LIMITS.dieSize), asItIs),
    () => {
      const size = sizeFor(b, totals, total);
      roll(size, (weight) => round(times(divide(weight, total), size)));
    },
  );
  return picked;
}
