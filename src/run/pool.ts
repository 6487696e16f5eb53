import { serialize } from 'node:v8';
import { Piscina } from 'piscina';
import { type Batch, type Job, type SharedJob, samplerFor, type Task, type Work } from './task.js';
import { WorkerFault } from './worker-fault.js';

/** The second waits in the worker's own queue, since the main thread is often too busy to hand one over. */
const TASKS_PER_WORKER = 2;
const MOST_TRIES = 4;

interface Crew {
  readonly piscina: Piscina<Task | undefined, Work>;
  readonly ready: Promise<void>;
}

function hire(workers: number): Crew {
  const piscina = new Piscina<Task | undefined, Work>({
    filename: new URL('./worker.js', import.meta.url).href,
    // Otherwise idle threads are replaced, and their compiled code is lost.
    minThreads: workers,
    maxThreads: workers,
    concurrentTasksPerWorker: TASKS_PER_WORKER,
    stricterFIFO: true,
    recordTiming: false,
    // Fights allocate nothing. Under the usual limits, V8 lets each worker keep some 50 MB more of garbage.
    // It also reserves far more addresses for each one's code, which under `ulimit -v` aborts the process.
    resourceLimits: { maxYoungGenerationSizeMb: 4, maxOldGenerationSizeMb: 1_000, codeRangeSizeMb: 32 },
    // The host program's own flags, such as --input-type, can keep a worker from loading.
    execArgv: [],
  });
  // An idle worker that dies takes no fights with it, and Piscina replaces it.
  piscina.on('error', () => {});
  const greetings = Array.from({ length: workers }, () => piscina.run(undefined, { name: 'greet' }));
  const ready = Promise.all(greetings).then(
    () => {},
    (error: unknown) => Promise.reject(new WorkerFault('A worker thread could not start', error)),
  );
  return { piscina, ready };
}

/** Worker threads that outlive the death of any one of them. */
export class Pool {
  /** How many tasks it takes to keep every worker busy. */
  readonly capacity: number;
  private readonly workers: number;
  private readonly shared = new WeakMap<Job, SharedJob>();
  private jobs = 0;
  private crew: Crew;
  private closed = false;

  constructor(workers: number) {
    this.workers = workers;
    this.capacity = workers * TASKS_PER_WORKER;
    this.crew = hire(workers);
  }

  /** Resolves once the workers have loaded. */
  async ready(): Promise<Pool> {
    await this.crew.ready;
    return this;
  }

  async work(job: Job, batches: readonly Batch[]): Promise<Work> {
    for (let tries = 1; ; tries++) {
      const crew = this.crew;
      await crew.ready;
      try {
        return await crew.piscina.run({ job: this.share(job), batches });
      } catch (error) {
        if (this.closed || tries === MOST_TRIES) throw new WorkerFault('Worker threads keep dying', error);
        // Piscina's own replacement would leave tasks waiting for ever if it failed to load.
        if (this.crew === crew) {
          this.crew = hire(this.workers);
          void crew.piscina.destroy();
        }
      }
    }
  }

  close(): Promise<void> {
    this.closed = true;
    return this.crew.piscina.destroy();
  }

  private share(job: Job): SharedJob {
    let shared = this.shared.get(job);
    if (!shared) {
      const bytes = serialize({ cells: job.cells, seed: job.seed, blueprints: samplerFor(job).blueprints() });
      shared = { id: this.jobs++, bytes: new Uint8Array(new SharedArrayBuffer(bytes.length)) };
      shared.bytes.set(bytes);
      this.shared.set(job, shared);
    }
    return shared;
  }
}
