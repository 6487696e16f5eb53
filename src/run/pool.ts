import { type Host, TASKS_PER_WORKER, type Workers } from './host.js';
import type { FamilyBlueprint, Job, Task, Work } from './task.js';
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

interface SentJob extends Pick<Task, 'jobId' | 'job'> {
  /** How many of its builds each worker has. */
  readonly received: Map<number, number>;
}

/** A host's worker threads, which are started anew if one of them dies. */
export class Pool {
  /** How many tasks it takes to keep every worker busy. */
  readonly capacity: number;
  private readonly sent = new WeakMap<Job, SentJob>();
  private jobs = 0;
  private workers: Promise<Workers>;
  private closed = false;

  constructor(
    private readonly host: Host,
    readonly size: number,
  ) {
    this.capacity = size * TASKS_PER_WORKER;
    this.workers = this.start();
  }

  /** Resolves once the workers have loaded. */
  async ready(): Promise<Pool> {
    await loaded(this.workers);
    return this;
  }

  /** `builds` are all of the job's so far. */
  async work(job: Job, builds: readonly FamilyBlueprint[], wanted: Pick<Task, 'order' | 'batches'>): Promise<Work> {
    const { received, ...sendable } = this.sendable(job);
    for (let tries = 1; ; tries++) {
      const current = this.workers;
      const workers = await loaded(current);
      try {
        const skipped = received.size < this.size ? 0 : Math.min(...received.values());
        const work = await workers.run({ ...sendable, ...wanted, skipped, blueprints: builds.slice(skipped) });
        received.set(work.worker, work.received);
        return work;
      } catch (error) {
        if (this.closed || tries === MOST_TRIES) throw new WorkerFault('Worker threads keep dying', error);
        // All are replaced, since a lone replacement that failed to load would leave its tasks waiting for ever.
        if (this.workers === current) {
          this.workers = this.start();
          received.clear();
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

  /** The job as plain data. */
  private sendable(job: Job): SentJob {
    if (!this.sent.has(job)) {
      this.sent.set(job, { jobId: this.jobs++, job: { cells: job.cells, seed: job.seed }, received: new Map() });
    }
    return this.sent.get(job)!;
  }
}
