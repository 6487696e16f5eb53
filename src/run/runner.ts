import { refuse } from '../base/diagnostics.js';
import { LIMITS } from '../base/limits.js';
import type { Solution } from '../exact/solver.js';
import type { Cell } from '../fight/cell.js';
import { FightFault } from '../sampler/fault.js';
import { withReplayCommand } from '../scenario/commands.js';
import type { Scenario } from '../scenario/scenario.js';
import type { Tally } from '../tally/tally.js';
import { Backlog, type Piece, type Progress } from './backlog.js';
import type { Host } from './host.js';
import { Pace } from './pace.js';
import { Pool } from './pool.js';
import { type Batch, type Job, sampleBatches, samplerFor, type Work } from './task.js';
import { Tiering } from './tiering.js';

export interface RunnerOptions {
  /** How many threads run fights, the calling one included. The default is one for each core. */
  readonly threads?: number | undefined;
  readonly signal?: AbortSignal | undefined;
  readonly onProgress?: ((progress: Progress) => void) | undefined;
  /** Wraps each stretch of sampling or solving, throughout which the event loop turns often. */
  readonly aroundFights?: (<T>(fights: () => Promise<T>) => Promise<T>) | undefined;
  /** The cores, the clock and the worker threads. The package's default is Node's. */
  readonly host?: Host | undefined;
}

/** Options as this layer takes them: it has no host of its own. */
export type Hosted<Options extends RunnerOptions> = Options & { readonly host: Host };

/** In milliseconds. The main thread must yield before a worker runs out of tasks. */
const MAIN_SLICE = 15;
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
/** Every worker holds every cell, at some 10 kB each, so by default a very large sweep gets fewer workers. */
const CELLS_IN_WORKERS = 30_000;
const FEWEST_WORKERS = 3;

/**
 * Runs fights on the calling thread and, once that is worth it, on a pool of others.
 * Timing decides who runs which fights, and never what they add up to.
 */
export class Runner {
  private readonly options: RunnerOptions;
  private readonly host: Host;
  private readonly threads: number;
  private readonly jobs = new WeakMap<Job, { readonly pace: Pace; readonly tiering: Tiering }>();
  private pool: Pool | undefined;
  private milliseconds = 0;
  private lastCall: Promise<unknown> = Promise.resolve();

  constructor(options: Hosted<RunnerOptions>) {
    const { threads = Math.min(options.host.cores(), LIMITS.threads) } = options;
    if (!Number.isInteger(threads) || threads < 1 || threads > LIMITS.threads) {
      refuse(`The number of threads must be a whole number from 1 to ${LIMITS.threads}, not ${threads}.`);
    }
    this.options = options;
    this.host = options.host;
    this.threads = threads;
  }

  /**
   * For each batch, a tally for each cell of its group (none for an empty range).
   * Passing the same `job` object again saves preparing it again.
   * If the rules break, it throws the fault that one thread would meet first.
   * For a scenario, that comes with the command to replay it.
   */
  sample(job: Job | Scenario, batches: readonly Batch[]): Promise<Tally[][]> {
    const call = this.lastCall.then(() => this.around(() => this.clear(job, batches)));
    this.lastCall = call.catch(() => {});
    return call.catch((error: unknown) => {
      throw error instanceof FightFault && 'sources' in job ? withReplayCommand(error, job) : error;
    });
  }

  /** The exact answer for each of these cells, or for those at the `indexes`. It is worked out on this thread. */
  solve(cells: readonly Cell[], indexes: readonly number[] = [...cells.keys()]): Promise<Solution[]> {
    return this.around(() => this.solveEach(cells, indexes));
  }

  async close(): Promise<void> {
    const pool = this.pool;
    this.pool = undefined;
    await pool?.close();
  }

  private around<T>(fights: () => Promise<T>): Promise<T> {
    return this.options.aroundFights?.(fights) ?? fights();
  }

  private async solveEach(cells: readonly Cell[], indexes: readonly number[]): Promise<Solution[]> {
    const { Solver } = await import('../exact/solver.js');
    const solver = new Solver(cells);
    const solutions: Solution[] = [];
    let yielded = this.host.now();
    for (const index of indexes) {
      const solving = solver.solve(index);
      for (let step: IteratorResult<void, Solution> | undefined; !step?.done; ) {
        if (this.host.now() - yielded > MAIN_SLICE) {
          await this.host.yield();
          yielded = this.host.now();
        }
        this.options.signal?.throwIfAborted();
        step = solving.next();
        if (step.done) solutions.push(step.value);
      }
      this.options.onProgress?.({ unit: 'cells', done: solutions.length, total: indexes.length });
    }
    return solutions;
  }

  private async clear(job: Job, batches: readonly Batch[]): Promise<Tally[][]> {
    const backlog = new Backlog(job.cells, batches);
    const sampler = samplerFor(job, () => this.host.now());
    if (!this.jobs.has(job)) this.jobs.set(job, { pace: new Pace(), tiering: new Tiering(sampler) });
    const { pace, tiering } = this.jobs.get(job)!;
    const whole = backlog.load;
    tiering.expect(batches);
    const feeds: Promise<void>[] = [];
    let failure: unknown;
    const fail = (error: unknown): void => {
      failure ??= error;
      backlog.drop();
    };
    const feed = async (pool: Pool): Promise<void> => {
      const perform = async (pieces: readonly Piece[]): Promise<Work['tallies']> =>
        (await pool.work(job, tiering.published(), { order: undefined, batches: pieces })).tallies;
      while (!backlog.isEmpty) await this.slice(backlog, pace, WORKER_SLICE, perform);
    };

    try {
      let pool: Pool | undefined;
      while (!backlog.isEmpty) {
        this.options.signal?.throwIfAborted();
        if (!pool && this.wantsHelp(backlog, pace)) {
          this.pool ??= new Pool(this.host, this.workersFor(job));
          pool = this.pool;
          const open = (ready: Pool): number =>
            feeds.push(...Array.from({ length: ready.capacity }, () => feed(ready).catch(fail)));
          // Nothing waits for this: if the workers are slow to start, this thread finishes without them.
          pool.ready().then(open, fail);
        }
        tiering.worthOptimizing(backlog.load / whole)?.switchTo('optimized');
        await this.slice(backlog, pace, MAIN_SLICE, (pieces, load) => {
          const start = this.host.now();
          const tallies = sampleBatches(sampler, pieces);
          const milliseconds = this.host.now() - start;
          pace.note(load, milliseconds);
          this.milliseconds += milliseconds;
          return tallies;
        });
        await this.host.yield();
      }
    } finally {
      backlog.drop();
    }
    await Promise.all(feeds);
    if (failure) throw failure;
    if (!backlog.broken) return backlog.tallies;
    // Meeting the fault again here is simpler than carrying it between threads.
    sampler.sample(backlog.broken.group, backlog.broken.from, backlog.broken.to);
    throw new Error('A fight broke once, and not when it was run again.');
  }

  private workersFor({ cells }: Job): number {
    const affordable = Math.max(FEWEST_WORKERS, Math.floor(CELLS_IN_WORKERS / cells.length));
    return Math.min(this.threads - 1, this.options.threads === undefined ? affordable : Infinity);
  }

  private wantsHelp({ load }: Backlog, pace: Pace): boolean {
    if (this.threads === 1) return false;
    if (this.pool || load > SURELY_WORTH_A_POOL) return true;
    // Many short calls, as a search makes, add up to a long one.
    const ahead = Math.max(pace.millisecondsFor(load), this.milliseconds / 2);
    return this.milliseconds > WARM_UP && ahead > WORTH_A_POOL;
  }

  /** Has `perform` do about `milliseconds` of the backlog, or less near its end, so that threads finish together. */
  private async slice(
    backlog: Backlog,
    pace: Pace,
    milliseconds: number,
    perform: (pieces: readonly Piece[], load: number) => Work['tallies'] | Promise<Work['tallies']>,
  ): Promise<void> {
    const wanted = Math.max(1, backlog.nextGroupSize / CELLS_PER_STRETCH, this.milliseconds / MILLISECONDS_PER_STRETCH);
    const stretch = Math.min(wanted, MOST_STRETCH);
    const fairShare = Math.max(backlog.load / (8 * this.threads), pace.loadFor(SHORTEST_SLICE * stretch));
    const { pieces, load } = backlog.take(Math.min(pace.loadFor(milliseconds * stretch), fairShare));
    backlog.record(pieces, await perform(pieces, load));
    this.options.onProgress?.(backlog.progress);
  }
}

/** Either a runner to use, whose threads then serve many calls, or the options for a new one. */
export interface RunOptions extends RunnerOptions {
  readonly runner?: Runner | undefined;
}

/** Calls `use` with the given runner, or with a new one that it closes afterwards. */
export async function withRunner<T>(options: Hosted<RunOptions>, use: (runner: Runner) => Promise<T>): Promise<T> {
  if (options.runner) return use(options.runner);
  const runner = new Runner(options);
  try {
    return await use(runner);
  } finally {
    await runner.close();
  }
}
