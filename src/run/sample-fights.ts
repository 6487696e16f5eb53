import { shareOf } from '../analysis/distributions.js';
import type { CellResult } from '../analysis/results.js';
import { BLOCK } from '../backend/machine.js';
import type { Sampler } from '../sampler/sampler.js';
import { tellFight } from '../sampler/tell.js';
import type { SampleFight } from '../sampler/told-fight.js';
import { groupsOf } from '../scenario/grid.js';
import type { Run } from './run.js';
import { samplerFor } from './task.js';

const MOST_CELLS = 6;

/** The first fight that ends in the likeliest way: in its likeliest round, if any does. */
function typicalFight(sampler: Sampler, cell: number, { distributions, fights }: CellResult): number {
  const [likeliest] = Object.entries(distributions.rounds)
    .map(([outcome, lengths]) => ({ outcome, lengths, share: shareOf(lengths) }))
    .sort((a, b) => b.share - a.share);
  const { outcome, lengths } = likeliest!;
  const rounds = lengths.toSorted((a, b) => b[1] - a[1])[0]?.[0];
  const to = Math.min(BLOCK, fights || BLOCK);
  return (
    sampler.find(cell, 0, to, (figure) => figure(outcome) === 1 && figure('rounds') === rounds) ??
    sampler.find(cell, 0, to, (figure) => figure(outcome) === 1) ??
    0
  );
}

/** For a report to tell: a typical fight, the longest and the deadliest, of the first variants at one sweep point. */
export function sampleFights(run: Run, point: number = 0): SampleFight[] {
  const { cells, seed } = run.scenario;
  const sampler = samplerFor(run.scenario);
  return groupsOf(run.scenario)
    [point]!.slice(0, MOST_CELLS)
    .flatMap((cell) => {
      const told = (reason: SampleFight['reason'], fight: number): SampleFight => {
        const { lines } = tellFight(cells[cell]!, seed, { fight });
        return { reason, variant: cells[cell]!.variant, cell, fight, lines };
      };
      const tally = run.tallies?.[cell];
      return [
        told('typical', typicalFight(sampler, cell, run.results.cells[cell]!)),
        ...(tally ? [told('longest', tally.longest.fight)] : []),
        ...(tally && tally.deadliest.value > 0 ? [told('deadliest', tally.deadliest.fight)] : []),
      ];
    });
}
