import { estimateOf } from '../../src/analysis/estimates.js';
import { evidenceOf, resultsFrom, solvedEvidence } from '../../src/analysis/results-of.js';
import { Solver } from '../../src/exact/solver.js';
import type { Cell } from '../../src/fight/cell.js';
import { Sampler } from '../../src/sampler/sampler.js';
import type { Scenario } from '../../src/scenario/scenario.js';
import { metricsOf } from '../../src/tally/metrics.js';
import { loadStudy } from '../support/load.js';

export function solvedCell(cells: readonly Cell[], index: number) {
  const solving = new Solver(cells).solve(index);
  for (;;) {
    const { done, value } = solving.next();
    if (done) return solvedEvidence(cells[index], value as never);
  }
}

export const solved = (scenario: Scenario) => resultsFrom(scenario, (index) => solvedCell(scenario.cells, index)).cells;

/** One hero against one foe, the hero first, unless `more` says otherwise. */
export function duel(rules: string, more: Record<string, string> = {}) {
  const keys = {
    rules: './test.rules',
    initiative: 'listed',
    combatants: '{ hero: {}, foe: {} }',
    sides: '{ party: { hero: 1 }, foes: { foe: 1 } }',
    ...more,
  };
  const scenario = Object.entries(keys).map((entry) => entry.join(': '));
  return loadStudy({ rules: `rules "Test"\n${rules}\n`, scenario: scenario.join('\n') });
}

/** A true figure lies this many standard errors out less than once in a million. */
const Z = 5;

/** The figures and the bins of distributions in which sampled fights cannot be squared with the exact answer. */
export function disagreements(exact: ReturnType<typeof solvedCell>, fights: number) {
  const { cell } = exact;
  const sampled = evidenceOf(cell, cell, new Sampler([cell], 'oracle').sample([0], 0, fights)[0]);
  const figures = metricsOf(cell).flatMap((metric) => {
    const [{ value }, { low, high }] = [estimateOf(exact, metric), estimateOf(sampled, metric, Z)];
    const agrees = value === null ? low === null : low === null || (low - 1e-9 <= value && value <= high + 1e-9);
    return agrees ? [] : `${metric.name}: ${value} is not in ${low}..${high}`;
  });
  const histograms = ({ counts }: typeof exact) => [
    ...counts.rounds,
    ...counts.sides.flatMap(({ dead, maimed, fallen }) => [dead, maimed, fallen]),
    ...counts.values.values(),
  ];
  // One fight adds to a bin at most once for each member of each encounter, which bounds the variance.
  const members = Math.max(
    1,
    ...exact.counts.sides.map(({ dead }) => Math.max(...dead.keys())),
    ...exact.counts.sides.map((side) => side.members),
  );
  const most = Math.ceil(members) * 2 * (cell.campaign?.encounters.length ?? 1);
  const bins = histograms(exact).flatMap((chances, place) => {
    const counts = histograms(sampled)[place];
    return [...new Set([...chances.keys(), ...counts.keys()])].flatMap((value) => {
      const [expected, seen] = [(chances.get(value) ?? 0) * fights, counts.get(value) ?? 0];
      const agrees = expected > 0 && Math.abs(seen - expected) <= Z * (Math.sqrt(expected * most) + most);
      return agrees ? [] : `histogram ${place} at ${value}: ${seen} seen, ${expected} expected`;
    });
  });
  return [...figures, ...bins];
}
