import type { Cell } from '../fight/cell.js';
import { FightFault } from '../fight/fault.js';
import { type Blueprints, Sampler } from '../fight/sampler.js';
import type { Tally } from '../fight/tally.js';

/** All that fights depend on, but for their numbers. A scenario is one. */
export interface Job {
  readonly cells: readonly Cell[];
  readonly seed: string;
  /** What the main thread had compiled of it by the time that it was sent to the workers. */
  readonly blueprints?: Blueprints;
}

/** Fights `from` up to `to` of the cells in `group`, each paired with the first. */
export interface Batch {
  readonly group: readonly number[];
  readonly from: number;
  readonly to: number;
}

/** What a worker is asked to do. It is plain data, which survives `structuredClone`. */
export interface Task {
  /** Stands for `job`, which is large: a worker whose last task had the same id does not need it again. */
  readonly jobId: number;
  readonly job: Job;
  readonly batches: readonly Batch[];
}

/** The tallies of each batch in turn. They stop short at a batch in which the rules break. */
export type Work = readonly Tally[][];

const samplers = new WeakMap<Job, Sampler>();

/** One for each job in each thread, since a sampler compiles the rules. */
export function samplerFor(job: Job): Sampler {
  if (!samplers.has(job)) samplers.set(job, new Sampler(job.cells, job.seed, job.blueprints));
  return samplers.get(job)!;
}

export function work(job: Job, batches: readonly Batch[]): Work {
  const sampler = samplerFor(job);
  const tallies: Tally[][] = [];
  try {
    for (const { group, from, to } of batches) tallies.push(sampler.sample(group, from, to));
  } catch (error) {
    if (!(error instanceof FightFault)) throw error;
  }
  return tallies;
}

/** What one worker thread does with its tasks. It keeps the last job compiled, and calls `loadJob` only for another. */
export function taskHandler(): (task: Omit<Task, 'job'>, loadJob: () => Job) => Work {
  let current: { id: number; job: Job } | undefined;
  return ({ jobId, batches }, loadJob) => {
    if (current?.id !== jobId) current = { id: jobId, job: loadJob() };
    return work(current.job, batches);
  };
}
