import { shareOf } from '../analysis/distributions.js';
import type { CellResult } from '../analysis/results.js';
import { MOST_CASES } from '../report/study.js';
import type { Sampler } from '../sampler/sampler.js';
import { tellFight } from '../sampler/tell.js';
import type { SampleFight } from '../sampler/told-fight.js';
import { groupsOf } from '../scenario/grid.js';
import { GRAIN } from '../tally/grain.js';
import { RECORDS } from '../tally/layout.js';
import type { Run } from './run.js';
import { samplerFor } from './task.js';

/** Up to this many variants each have their own longest and deadliest fight. More share one of each. */
const FEW_CELLS = 6;

/** The likeliest ending nearly always comes within this many fights, so they are tried before a whole block is. */
const SOON = 24;

/** The first fight that ends in the likeliest way: in its likeliest round, if any does. */
function typicalFight(sampler: Sampler, cell: number, { distributions, fights }: CellResult): number {
  const [likeliest] = Object.entries(distributions.rounds)
    .map(([outcome, lengths]) => ({ outcome, lengths, share: shareOf(lengths) }))
    .sort((a, b) => b.share - a.share);
  const { outcome, lengths } = likeliest!;
  const rounds = lengths.toSorted((a, b) => b[1] - a[1])[0]?.[0];
  const to = Math.min(GRAIN, fights || GRAIN);
  const isTypical: Parameters<Sampler['find']>[3] = (figure) => figure(outcome) === 1 && figure('rounds') === rounds;
  const soon = Math.min(to, SOON);
  return (
    sampler.find(cell, 0, soon, isTypical) ??
    sampler.find(cell, soon, to, isTypical) ??
    sampler.find(cell, 0, to, (figure) => figure(outcome) === 1) ??
    0
  );
}

/** For a report to tell: a typical fight of each variant, and the longest and the deadliest, at one sweep point. */
export function sampleFights(run: Run, point: number = 0): SampleFight[] {
  const { cells, seed } = run.scenario;
  const sampler = samplerFor(run.scenario);
  const group = groupsOf(run.scenario)[point]!.slice(0, MOST_CASES);
  return group.flatMap((cell) => {
    const told = (reason: SampleFight['reason'], fight: number): SampleFight => {
      const { lines } = tellFight(cells[cell]!, seed, { fight });
      return { reason, variant: cells[cell]!.variant, cell, fight, lines };
    };
    const records = RECORDS.filter((record) => {
      const valueIn = (index: number): number => run.tallies?.[index]?.[record].value ?? 0;
      const holder = group.reduce((best, next) => (valueIn(next) > valueIn(best) ? next : best));
      return valueIn(cell) > 0 && (group.length <= FEW_CELLS || cell === holder);
    });
    return [
      told('typical', typicalFight(sampler, cell, run.results.cells[cell]!)),
      ...records.map((record) => told(record, run.tallies![cell]![record].fight)),
    ];
  });
}
