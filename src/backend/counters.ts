import type { Block } from '../ir/program.js';
import type { Analyzed } from '../ir/range-analysis.js';
import { blocksOf } from '../ir/walk.js';

/** The squares of a block of values this small add up within 32 bits. */
const SMALL = 2 ** 10;

/**
 * The counters that a program can add to, each with whether it is small: given one small number a fight at most, so
 * that the fight can keep its running sums. Any other is only written down for each fight, and summed afterward.
 */
export type Counters = ReadonlyMap<number, boolean>;

export function countersOf({ main, functions, ranges }: Analyzed): Counters {
  const counters = new Map<number, boolean>();
  const visit = (block: Block, isRepeated: boolean): void => {
    for (const step of block) {
      for (const inner of blocksOf(step)) visit(inner, isRepeated || step.kind === 'for' || step.kind === 'loop');
      if (step.kind !== 'add') continue;
      const [index, { lowest, highest }] = [ranges.rangeOf(step.index), ranges.rangeOf(step.value)];
      const isSmall = !isRepeated && typeof step.index === 'number' && lowest >= -SMALL && highest <= SMALL;
      for (let counter = index.lowest; counter <= index.highest; counter++) {
        counters.set(counter, isSmall && !counters.has(counter));
      }
    }
  };
  visit(main, false);
  for (const body of functions.values()) visit(body, true);
  return counters;
}
