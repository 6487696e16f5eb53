import type { Cell } from '../fight/cell.js';
import type { Blueprint } from '../sampler/build.js';
import type { Tier } from '../sampler/compile.js';
import { FightFault } from '../sampler/fault.js';
import type { LanesBlueprint } from '../sampler/lanes/program.js';
import { Sampler } from '../sampler/sampler.js';
import type { Tally } from '../tally/tally.js';

/** All that fights depend on, but for their numbers. A scenario is one. */
export interface Job {
  readonly cells: readonly Cell[];
  readonly seed: string;
}

/** Fights `from` up to `to` of the cells in `group`, each paired with the first. */
export interface Batch {
  readonly group: readonly number[];
  readonly from: number;
  readonly to: number;
}

/** A build to compile. `family` is a place among the sampler's. */
export interface BuildOrder {
  readonly family: number;
  readonly tier: Tier | 'lanes';
}

export interface FamilyBlueprint {
  readonly family: number;
  readonly blueprint: Blueprint | LanesBlueprint;
}

/** What a worker is asked to do. It is plain data, which survives `structuredClone`. */
export interface Task {
  /** Stands for `job`, which is large: a worker whose last task had the same id does not need it again. */
  readonly jobId: number;
  readonly job: Job;
  /** The job's builds in the order in which they were made, but for the first so many, which every worker has. */
  readonly skipped: number;
  readonly blueprints: readonly FamilyBlueprint[];
  readonly order: BuildOrder | undefined;
  readonly batches: readonly Batch[];
}

export interface Work {
  /** Those of each batch in turn. They stop short at a batch in which the rules break. */
  readonly tallies: readonly Tally[][];
  readonly blueprint: Blueprint | LanesBlueprint | undefined;
  /** Who did it, and how many of the job's builds it has been sent. */
  readonly worker: number;
  readonly received: number;
}

const samplers = new WeakMap<Job, Sampler>();

/** One for each job in each thread, since a sampler keeps the job's builds. */
export function samplerFor(job: Job, now?: () => number): Sampler {
  if (!samplers.has(job)) samplers.set(job, new Sampler(job.cells, job.seed, now));
  return samplers.get(job)!;
}

export function sampleBatches(sampler: Sampler, batches: readonly Batch[]): Work['tallies'] {
  const tallies: Tally[][] = [];
  try {
    for (const { group, from, to } of batches) tallies.push(sampler.sample(group, from, to));
  } catch (error) {
    if (!(error instanceof FightFault)) throw error;
  }
  return tallies;
}

/** Takes a build from another thread, unless this one has a better. */
export function adopt(sampler: Sampler, { family: place, blueprint }: FamilyBlueprint): void {
  const family = sampler.families[place]!;
  const isBetter = !family.tier || (family.tier === 'quick' && blueprint.tier !== 'quick');
  if (blueprint.tier === 'lanes' ? !family.lanesBlueprint : isBetter) family.switchTo(blueprint);
}

/** What one worker thread does with its tasks. It keeps the last job compiled, and calls `loadJob` only for another. */
export function taskHandler(now?: () => number): (task: Omit<Task, 'job'>, loadJob: () => Job) => Work {
  const worker = Math.random();
  let current: { id: number; sampler: Sampler; received: number } | undefined;
  return ({ jobId, skipped, blueprints, order, batches }, loadJob) => {
    if (current?.id !== jobId) current = { id: jobId, sampler: samplerFor(loadJob(), now), received: 0 };
    const { sampler } = current;
    for (const sent of blueprints) adopt(sampler, sent);
    if (skipped <= current.received) current.received = skipped + blueprints.length;
    const blueprint = order && sampler.families[order.family]!.switchTo(order.tier);
    return { tallies: sampleBatches(sampler, batches), blueprint, worker, received: current.received };
  };
}
