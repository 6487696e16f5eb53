import type { Solution } from '../exact/solver.js';
import type { Cell } from '../fight/cell.js';
import { groupsOf } from '../scenario/grid.js';
import type { Scenario } from '../scenario/scenario.js';
import { metricsOf } from '../tally/metrics.js';
import { countsOf } from '../tally/read-tally.js';
import type { Tally } from '../tally/tally.js';
import { cellResultOf } from './cell-result.js';
import { type Evidence, estimateOf } from './estimates.js';
import { marginOf } from './intervals.js';
import type { CellResult, Results } from './results.js';

export function evidenceOf(cell: Cell, pairedCell: Cell, tally: Tally): Evidence {
  return { cell, counts: countsOf(cell, pairedCell, tally) };
}

export function solvedEvidence(cell: Cell, { sums, cutOff }: Solution): Evidence {
  return { cell, counts: countsOf(cell, cell, sums), cutOff };
}

/** Results from the evidence for each cell, which is asked for once, by its index and that of its first variant. */
export function resultsFrom(scenario: Scenario, evidenceFor: (index: number, paired: number) => Evidence): Results {
  const cells = new Array<CellResult>(scenario.cells.length);
  // Point by point, so that a large sweep never holds all its counts at once.
  for (const [point, group] of groupsOf(scenario).entries()) {
    const first = evidenceFor(point, point);
    for (const index of group) cells[index] = cellResultOf(index === point ? first : evidenceFor(index, point), first);
  }
  return { format: 1, title: scenario.title, seed: scenario.seed, cells };
}

/** `tallies` are in the order of the cells, each paired with the first variant at its sweep point. */
export function resultsOf(scenario: Scenario, tallies: readonly Tally[]): Results {
  const { cells } = scenario;
  return resultsFrom(scenario, (index, paired) => evidenceOf(cells[index]!, cells[paired]!, tallies[index]!));
}

/** Whether every share of the cell is known to within `precision` either way. */
export function isSharp(cell: Cell, pairedCell: Cell, tally: Tally, precision: number): boolean {
  const evidence = evidenceOf(cell, pairedCell, tally);
  return metricsOf(cell).every((metric) => {
    if (metric.unit !== 'share') return true;
    const estimate = estimateOf(evidence, metric);
    return estimate.value === null || marginOf(estimate) <= precision;
  });
}
