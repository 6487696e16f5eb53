/** What the compiler can prove never happens, so that a report need not call it merely unseen. */
import type { Cell } from '../fight/cell.js';
import { inputsOf } from '../fight/inputs.js';
import { runPasses } from '../ir/passes/pipeline.js';
import { constantOf } from '../ir/range.js';
import { generate, INLINING_BUDGET } from './compile.js';

const INLINING = ['strip-hints', 'fold', 'dead-code', 'inline'] as const;

/**
 * Some of the metrics that are 0 in every possible fight, for each of some cells of one family. They are found by range
 * analysis of a program that is specialized to just those cells, so they are the same whichever build ran.
 * `inlines` takes several times as long, and proves more, since it follows each side's own dice through the rules.
 */
export function impossibleIn(cells: readonly Cell[], inlines: boolean): (cell: Cell) => ReadonlySet<string> {
  const { program, layout } = generate({ cells, inputs: inputsOf(cells) }, 'careful');
  const { ranges } = runPasses(program, inlines ? INLINING : [], { inliningBudget: INLINING_BUDGET });
  const added = new Set<number>();
  for (const { index, value } of ranges.additions) {
    if (constantOf(ranges.rangeOf(value)) === 0) continue;
    const { lowest, highest, bits } = ranges.rangeOf(index);
    for (let counter = lowest; counter <= highest; counter++) if (bits & (1 << counter)) added.add(counter);
  }
  return (cell) =>
    new Set(layout.ratiosOf(cell).flatMap(({ name, top }) => (name && !added.has(top.counter!) ? name : [])));
}
