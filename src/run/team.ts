import type { Host } from './host.js';
import { Pace } from './pace.js';
import { Pool } from './pool.js';
import { type Job, samplerFor } from './task.js';
import { Tiering } from './tiering.js';

/** Every worker holds every cell, at some 10 kB each, so by default a very large sweep gets fewer workers. */
const CELLS_IN_WORKERS = 30_000;
const FEWEST_WORKERS = 3;

/** What is kept of a job from one call to the next. */
export interface JobState {
  readonly pace: Pace;
  readonly tiering: Tiering;
}

/** The threads behind a Runner, and what they have learned, which all its calls share. */
export class Team {
  /** How long this thread has spent on fights and builds. */
  milliseconds = 0;
  pool: Pool | undefined;
  private readonly jobs = new WeakMap<Job, JobState>();
  private lastCall: Promise<unknown> = Promise.resolve();

  /** `isChosen` if the user asked for this many threads. */
  constructor(
    readonly host: Host,
    readonly threads: number,
    private readonly isChosen: boolean,
  ) {}

  /** Makes a call once those before it are over. */
  inTurn<T>(call: () => Promise<T>): Promise<T> {
    const done = this.lastCall.then(call);
    this.lastCall = done.catch(() => {});
    return done;
  }

  stateOf(job: Job): JobState {
    if (!this.jobs.has(job)) {
      this.jobs.set(job, { pace: new Pace(), tiering: new Tiering(samplerFor(job, () => this.host.now())) });
    }
    return this.jobs.get(job)!;
  }

  poolFor({ cells }: Job): Pool {
    const affordable = Math.max(FEWEST_WORKERS, Math.floor(CELLS_IN_WORKERS / cells.length));
    this.pool ??= new Pool(this.host, Math.min(this.threads - 1, this.isChosen ? Infinity : affordable));
    return this.pool;
  }

  async close(): Promise<void> {
    const { pool } = this;
    this.pool = undefined;
    await pool?.close();
  }
}
