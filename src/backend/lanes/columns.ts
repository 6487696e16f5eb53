/** Which column each counter has. The fewer there are, the less each block costs to clear, copy and multiply. */
import { isFixed } from '../../ir/builder.js';
import type { Block, Expr } from '../../ir/program.js';
import { isFlag } from '../../ir/range.js';
import type { Analyzed, RangeAnalysis } from '../../ir/range-analysis.js';
import { mapOperands } from '../../ir/walk.js';
import { type Counters, countersOf } from '../counters.js';
import { unitsOf } from './units.js';

export interface LaneColumn {
  /** The records' columns come first. */
  readonly place: number;
  /** What it must be multiplied by. */
  readonly unit: number;
  /** Whether it holds only 0 and 1, and so is its own square. */
  readonly isFlag: boolean;
}

export interface LaneColumns {
  readonly counters: Counters;
  readonly byCounter: ReadonlyMap<number, LaneColumn>;
  readonly count: number;
}

/** The expression without its tests of whether a flag is set. */
function simplified(written: Expr, ranges: RangeAnalysis): Expr {
  const expr = mapOperands(written, (operand) => simplified(operand, ranges));
  if (typeof expr === 'number') return expr;
  if (expr.op === 'and' && expr.a === expr.b) return expr.a;
  const tested = expr.op === '<' && expr.a === 0 ? expr.b : expr.op === '==' && expr.b === 1 ? expr.a : undefined;
  return tested !== undefined && isFlag(ranges.rangeOf(tested)) ? tested : expr;
}

/**
 * Counters that always agree share a column, as a lone combatant's death does with its side's. `main` is left with one
 * step for each such column.
 */
export function shareColumns(program: Analyzed, records: number): { main: Block; columns: LaneColumns } {
  const { ranges } = program;
  const [counters, units] = [countersOf(program), unitsOf(program.main, ranges)];
  const [firstWith, twins, flags] = [new Map<Expr, number>(), new Map<number, number>(), new Set<number>()];
  const main = program.main.filter((step) => {
    if (step.kind !== 'add' || typeof step.index !== 'number' || !counters.get(step.index)) return true;
    const value = simplified(step.value, ranges);
    if (isFlag(ranges.rangeOf(value))) flags.add(step.index);
    if (firstWith.has(value)) twins.set(step.index, firstWith.get(value)!);
    else if (isFixed(value)) firstWith.set(value, step.index);
    return !twins.has(step.index);
  });
  const own = [...counters.keys()].filter((counter) => !twins.has(counter)).sort((a, b) => a - b);
  const byCounter = new Map(
    own.map((counter, place) => [
      counter,
      { place: records + place, unit: units.get(counter)!, isFlag: flags.has(counter) },
    ]),
  );
  for (const [twin, first] of twins) byCounter.set(twin, byCounter.get(first)!);
  return { main, columns: { counters, byCounter, count: records + own.length } };
}
