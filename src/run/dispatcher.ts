import type { Tally } from '../tally/tally.js';
import { Backlog, type Piece, type Progress } from './backlog.js';
import type { Pace } from './pace.js';
import type { Pool } from './pool.js';
import { type Batch, type BuildOrder, type Job, sampleBatches, samplerFor, type Work } from './task.js';
import type { Team } from './team.js';
import { costOf, type Tiering } from './tiering.js';

/** In milliseconds. The main thread must yield before a worker runs out of tasks. */
export const MAIN_SLICE = 15;
const WORKER_SLICE = 30;
const SHORTEST_SLICE = 2;
/** Each cell of a slice costs a tally, in time and garbage. So slices stretch with the group, and as a run goes on. */
const CELLS_PER_STRETCH = 2;
const MILLISECONDS_PER_STRETCH = 100;
const MOST_STRETCH = 10;
/** Until the rules are compiled and V8 has optimized them, the pace says little. */
const WARM_UP = 120;
/** Work that one thread gets through in less than this is over before a pool pays for its start. */
const WORTH_A_POOL = 300;
/** No rules get through this load in less than that. */
const SURELY_WORTH_A_POOL = 10_000_000;
/** The first few compiles take this many times as long as later ones, and a new worker's would too. */
const COLD_COMPILE = 3;
/** A longer compile is left to a worker, if someone is watching the figures or the workers need feeding. */
const BRIEF_COMPILE = 60;

export interface Listeners {
  readonly signal?: AbortSignal | undefined;
  readonly onProgress?: ((progress: Progress) => void) | undefined;
  /** Told often of the tallies so far, from when each batch has some. The batches then advance together. */
  readonly onTallies?: ((tallies: readonly Tally[][]) => void) | undefined;
}

/** Shares out one call's fights and builds among the threads. Timing decides who does what, and never a result. */
export class Dispatcher {
  private readonly backlog: Backlog;
  private readonly pace: Pace;
  private readonly tiering: Tiering;
  private readonly wholeLoad: number;
  /** The slices that workers are running. A build that they are still compiling at the end is not waited for. */
  private readonly slices = new Set<Promise<void>>();
  private pool: Pool | undefined;
  private areWorkersReady = false;
  private failure: unknown;
  private quickCompile = 0;
  /** Whether a faster build has come since the last slice on this thread. */
  private isPaceStale = false;

  constructor(
    private readonly team: Team,
    private readonly job: Job,
    batches: readonly Batch[],
    private readonly listeners: Listeners,
  ) {
    this.backlog = new Backlog(job.cells, batches, listeners.onTallies !== undefined);
    this.wholeLoad = this.backlog.load;
    ({ pace: this.pace, tiering: this.tiering } = team.stateOf(job));
    this.tiering.expect(batches);
  }

  async run(): Promise<Tally[][]> {
    const { backlog } = this;
    try {
      while (!backlog.isEmpty) {
        this.listeners.signal?.throwIfAborted();
        if (!this.pool && this.wantsHelp()) this.callWorkers();
        if (!this.buildHere()) await this.slice(MAIN_SLICE, (pieces, load) => this.sampleHere(pieces, load));
        await this.team.host.yield();
      }
    } finally {
      backlog.drop();
    }
    await Promise.allSettled(this.slices);
    if (this.failure) throw this.failure;
    if (!backlog.broken) return backlog.tallies;
    // Meeting the fault again here is simpler than carrying it between threads.
    samplerFor(this.job).sample(backlog.broken.group, backlog.broken.from, backlog.broken.to);
    throw new Error('A fight failed once, but not when it was run again.');
  }

  private timed(work: () => void): number {
    const { host } = this.team;
    const start = host.now();
    work();
    const milliseconds = host.now() - start;
    this.team.milliseconds += milliseconds;
    return milliseconds;
  }

  private sampleHere(pieces: readonly Piece[], load: number): Work['tallies'] {
    let tallies: Work['tallies'] = [];
    const milliseconds = this.timed(() => {
      tallies = sampleBatches(samplerFor(this.job), pieces);
    });
    this.pace.note(load, milliseconds);
    this.isPaceStale = false;
    return tallies;
  }

  private dueForOptimizing(): ReturnType<Tiering['worthCompiling']> {
    const threads = this.areWorkersReady ? this.team.threads : 1;
    return this.tiering.worthCompiling(this.backlog.load / this.wholeLoad / threads);
  }

  /** Compiles one build on this thread, if one is due that is not better left to a worker. */
  private buildHere(): boolean {
    // It does not wait for a quick build that a worker has begun, since a cold worker is slow.
    const [unbuilt] = this.tiering.unbuilt;
    if (unbuilt) {
      this.quickCompile = this.timed(() => unbuilt.switchTo('quick'));
      return true;
    }
    const due = this.dueForOptimizing();
    const { threads } = this.team;
    const canBlock = !this.listeners.onTallies && (!this.areWorkersReady || due.length >= threads);
    const next = due.find(({ family }) => threads === 1 || canBlock || costOf(family) < BRIEF_COMPILE);
    if (!next) return false;
    this.timed(() => next.family.switchTo(next.tier));
    this.isPaceStale = true;
    return true;
  }

  private wantsHelp(): boolean {
    const { threads, pool, milliseconds } = this.team;
    const { load } = this.backlog;
    if (threads === 1) return false;
    if (pool || load > SURELY_WORTH_A_POOL) return true;
    if (this.listeners.onTallies && this.dueForOptimizing().length > 0) return true;
    const building = (this.quickCompile * this.tiering.unbuilt.length) / COLD_COMPILE;
    // Many short calls, as a search makes, add up to a long one.
    const ahead = Math.max(this.pace.millisecondsFor(load), building, milliseconds / 2);
    return !this.isPaceStale && milliseconds > WARM_UP && ahead > WORTH_A_POOL;
  }

  /** Nothing waits for this: if the workers are slow to start, this thread finishes without them. */
  private callWorkers(): void {
    const fail = (error: unknown): void => {
      this.failure ??= error;
      this.backlog.drop();
    };
    const pool = this.team.poolFor(this.job);
    this.pool = pool;
    pool.ready().then(() => {
      this.areWorkersReady = true;
      for (let place = 0; place < pool.capacity; place++) this.feed(pool, place < pool.size).catch(fail);
    }, fail);
  }

  private nextOrder(): BuildOrder | undefined {
    const { tiering } = this;
    const unbuilt = tiering.unbuilt.slice(1).findLast((family) => !tiering.isOrdered(family, 'quick'));
    if (unbuilt) return tiering.order(unbuilt, 'quick');
    const due = this.dueForOptimizing().at(-1);
    return due && tiering.order(due.family, due.tier);
  }

  /** Keeps one task with the workers for as long as there is work. Only one task for each worker `compiles`. */
  private async feed(pool: Pool, compiles: boolean): Promise<void> {
    const { backlog, tiering, job } = this;
    const perform = async (batches: readonly Piece[]): Promise<Work['tallies']> =>
      (await pool.work(job, tiering.published(), { order: undefined, batches })).tallies;
    while (!backlog.isEmpty) {
      const order = compiles ? this.nextOrder() : undefined;
      if (order) {
        tiering.receive(order, (await pool.work(job, tiering.published(), { order, batches: [] })).blueprint!);
      } else if (tiering.unbuilt.length > 0 || !this.pace.isKnown) {
        await this.team.host.yield();
      } else {
        const slice = this.slice(WORKER_SLICE, perform);
        this.slices.add(slice);
        await slice;
        this.slices.delete(slice);
      }
    }
  }

  /** Has `perform` do about `milliseconds` of the backlog, or less near its end, so that threads finish together. */
  private async slice(
    milliseconds: number,
    perform: (pieces: readonly Piece[], load: number) => Work['tallies'] | Promise<Work['tallies']>,
  ): Promise<void> {
    const { backlog, pace, team, listeners } = this;
    const age = listeners.onTallies ? 0 : team.milliseconds / MILLISECONDS_PER_STRETCH;
    const stretch = Math.min(Math.max(1, backlog.nextGroupSize / CELLS_PER_STRETCH, age), MOST_STRETCH);
    const fairShare = Math.max(backlog.load / (8 * team.threads), pace.loadFor(SHORTEST_SLICE * stretch));
    const { pieces, load } = backlog.take(Math.min(pace.loadFor(milliseconds * stretch), fairShare));
    backlog.record(pieces, await perform(pieces, load));
    if (listeners.signal?.aborted) return;
    listeners.onProgress?.(backlog.progress);
    if (backlog.hasBegunAll) listeners.onTallies?.(backlog.tallies);
  }
}
