import { type Host, TASKS_PER_WORKER, type Workers } from './host.js';
import { type Batch, type Job, samplerFor, type Task, type Work } from './task.js';
import { WorkerFault } from './worker-fault.js';

const MOST_TRIES = 4;

async function loaded(starting: Promise<Workers>): Promise<Workers> {
  try {
    const workers = await starting;
    await workers.ready;
    return workers;
  } catch (error) {
    throw new WorkerFault('A worker thread could not start', error);
  }
}

const dismiss = (starting: Promise<Workers>): Promise<void> =>
  starting.then((workers) => workers.close()).catch(() => {});

/** A host's worker threads, which are started anew if one of them dies. */
export class Pool {
  /** How many tasks it takes to keep every worker busy. */
  readonly capacity: number;
  private readonly sent = new WeakMap<Job, Omit<Task, 'batches'>>();
  private jobs = 0;
  private workers: Promise<Workers>;
  private closed = false;

  constructor(
    private readonly host: Host,
    private readonly size: number,
  ) {
    this.capacity = size * TASKS_PER_WORKER;
    this.workers = this.start();
  }

  /** Resolves once the workers have loaded. */
  async ready(): Promise<Pool> {
    await loaded(this.workers);
    return this;
  }

  async work(job: Job, batches: readonly Batch[]): Promise<Work> {
    for (let tries = 1; ; tries++) {
      const current = this.workers;
      const workers = await loaded(current);
      try {
        return await workers.run({ ...this.sendable(job), batches });
      } catch (error) {
        if (this.closed || tries === MOST_TRIES) throw new WorkerFault('Worker threads keep dying', error);
        // All are replaced, since a lone replacement that failed to load would leave its tasks waiting for ever.
        if (this.workers === current) {
          this.workers = this.start();
          void dismiss(current);
        }
      }
    }
  }

  close(): Promise<void> {
    this.closed = true;
    return dismiss(this.workers);
  }

  private async start(): Promise<Workers> {
    return this.host.startWorkers(this.size);
  }

  /** The job as plain data, with what this thread has compiled of it. */
  private sendable(job: Job): Omit<Task, 'batches'> {
    if (!this.sent.has(job)) {
      const plain = { cells: job.cells, seed: job.seed, blueprints: samplerFor(job).blueprints() };
      this.sent.set(job, { jobId: this.jobs++, job: plain });
    }
    return this.sent.get(job)!;
  }
}
