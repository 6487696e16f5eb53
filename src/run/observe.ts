import { evidenceOf, solvedEvidence } from '../analysis/results-of.js';
import type { Solution } from '../exact/solver.js';
import type { Observe, PairedCells } from '../gate/judge.js';
import type { Scenario } from '../scenario/scenario.js';
import type { Tally } from '../tally/tally.js';
import { addGroups } from './backlog.js';
import type { Runner } from './runner.js';

/** Keeps each group's tallies, so that a further look runs only the further fights. */
function sampling(scenario: Scenario, runner: Runner): Observe {
  const { cells } = scenario;
  const soFar = new Map<string, Tally[]>();
  const talliesOf = (group: PairedCells): Tally[] => soFar.get(String(group)) ?? [];
  return async (groups, to) => {
    const batches = groups.map((group) => ({ group, from: talliesOf(group)[0]?.fights ?? 0, to }));
    const more = await runner.sample(scenario, batches);
    for (const [index, group] of groups.entries()) soFar.set(String(group), addGroups(talliesOf(group), more[index]!));
    return (group) =>
      talliesOf(group).map((tally, index) => evidenceOf(cells[group[index]!]!, cells[group[0]!]!, tally));
  };
}

/** Solves each cell once, however often it is looked at. */
function solving({ cells }: Scenario, runner: Runner): Observe {
  const solved = new Map<number, Solution>();
  return async (groups) => {
    const wanted = [...new Set(groups.flat())].filter((index) => !solved.has(index));
    for (const [place, solution] of (await runner.solve(cells, wanted)).entries()) solved.set(wanted[place]!, solution);
    return (group) => group.map((index) => solvedEvidence(cells[index]!, solved.get(index)!));
  };
}

export function observer(scenario: Scenario, runner: Runner): Observe {
  return (scenario.effort.kind === 'exact' ? solving : sampling)(scenario, runner);
}
