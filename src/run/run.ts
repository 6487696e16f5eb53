import type { Results } from '../analysis/results.js';
import { isSharp, resultsFrom, resultsOf, solvedEvidence } from '../analysis/results-of.js';
import { LIMITS } from '../base/limits.js';
import type { Solution } from '../exact/solver.js';
import { groupsOf, inCellOrder } from '../scenario/grid.js';
import type { Scenario } from '../scenario/scenario.js';
import { GRAIN } from '../tally/grain.js';
import type { Tally } from '../tally/tally.js';
import { addGroups } from './backlog.js';
import type { Listeners } from './dispatcher.js';
import { type Hosted, type Runner, type RunOptions, withRunner } from './runner.js';

/** A scenario, and what came of it. */
export interface Run {
  readonly scenario: Scenario;
  readonly results: Results;
  /** One for each cell, if its fights were sampled. */
  readonly tallies?: readonly Tally[];
}

export function sampledRun(scenario: Scenario, byGroup: readonly (readonly Tally[])[]): Run {
  const tallies = inCellOrder(byGroup);
  return { scenario, tallies, results: resultsOf(scenario, tallies) };
}

function solvedRun(scenario: Scenario, solutions: readonly Solution[]): Run {
  const results = resultsFrom(scenario, (index) => solvedEvidence(scenario.cells[index]!, solutions[index]!));
  return { scenario, results };
}

export interface FigureOptions extends RunOptions {
  /** Told of the figures so far: as soon as every cell has a few fights, and then as they sharpen. */
  readonly onFigures?: ((run: Run) => void) | undefined;
}

/** Figures are made again after so many milliseconds, or so many times as long as they took to make and show. */
const FIGURES_APART = { least: 100, times: 10 };

function showing(scenario: Scenario, { host }: Runner, onFigures: (run: Run) => void): Listeners['onTallies'] {
  let due = -Infinity;
  return (tallies) => {
    const start = host.now();
    if (start < due) return;
    onFigures(sampledRun(scenario, tallies));
    due = start + Math.max(FIGURES_APART.least, FIGURES_APART.times * (host.now() - start));
  };
}

const GROWTH = 1.25;

/** The fight numbers at which precision is tested. They depend on nothing else, so neither do the results. */
function* checkpoints(precision: number): Generator<number> {
  // Before this, even something never seen is not known well enough.
  for (let fights = 3 / precision; fights < LIMITS.fights; fights *= GROWTH) {
    fights = Math.ceil(fights / GRAIN) * GRAIN;
    yield fights;
  }
  yield LIMITS.fights;
}

/** The variants at one sweep point stop together, so that every fight of one has its pair in the others. */
async function sampleUntilSharp(
  scenario: Scenario,
  precision: number,
  runner: Runner,
  show?: Listeners['onTallies'],
): Promise<Tally[][]> {
  const { cells } = scenario;
  const points = groupsOf(scenario).map((group) => ({ group, tallies: [] as Tally[] }));
  let blurred = points;
  let from = 0;
  for (const to of checkpoints(precision)) {
    const more = await runner.sample(
      scenario,
      blurred.map(({ group }) => ({ group, from, to })),
    );
    for (const [index, point] of blurred.entries()) point.tallies = addGroups(point.tallies, more[index]!);
    blurred = blurred.filter(({ group, tallies }) =>
      group.some((cell, index) => !isSharp(cells[cell]!, cells[group[0]!]!, tallies[index]!, precision)),
    );
    if (blurred.length === 0) break;
    show?.(points.map(({ tallies }) => tallies));
    from = to;
  }
  return points.map(({ tallies }) => tallies);
}

/** Runs every cell of a scenario. The results depend on the scenario alone, never on the options. */
export async function run(scenario: Scenario, options: Hosted<FigureOptions>): Promise<Run> {
  const { effort, cells } = scenario;
  if (effort.kind === 'exact') return solvedRun(scenario, await withRunner(options, (runner) => runner.solve(cells)));
  // The workers are let go before the figures are made, so that a large sweep needs room for only one or the other.
  const tallies = await withRunner(options, (runner) => {
    const show = options.onFigures && showing(scenario, runner, options.onFigures);
    if (effort.kind === 'precision') return sampleUntilSharp(scenario, effort.precision, runner, show);
    const batches = groupsOf(scenario).map((group) => ({ group, from: 0, to: effort.fights }));
    return runner.sample(scenario, batches, show);
  });
  return sampledRun(scenario, tallies);
}
