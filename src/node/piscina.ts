import { serialize } from 'node:v8';
import { Piscina } from 'piscina';
import { TASKS_PER_WORKER, type Workers } from '../run/host.js';
import type { Job, Task, Work } from '../run/task.js';

/** A task whose job is in memory that all threads share, so that sending it costs nothing. */
export interface SharedTask extends Omit<Task, 'job'> {
  readonly job: Uint8Array;
}

const shared = new WeakMap<Job, Uint8Array>();

function share(job: Job): Uint8Array {
  if (!shared.has(job)) {
    const bytes = serialize(job);
    const copy = new Uint8Array(new SharedArrayBuffer(bytes.length));
    copy.set(bytes);
    shared.set(job, copy);
  }
  return shared.get(job)!;
}

export function startPiscina(count: number): Workers {
  const piscina = new Piscina<SharedTask | undefined, Work>({
    filename: new URL('./worker.cjs', import.meta.url).href,
    // Otherwise idle threads are replaced, and their compiled code is lost.
    minThreads: count,
    maxThreads: count,
    concurrentTasksPerWorker: TASKS_PER_WORKER,
    stricterFIFO: true,
    recordTiming: false,
    // Fights allocate nothing. Under the usual limits, V8 lets each worker keep some 50 MB more of garbage.
    // It also reserves far more addresses for each one's code, which under `ulimit -v` aborts the process.
    resourceLimits: { maxYoungGenerationSizeMb: 4, maxOldGenerationSizeMb: 1_000, codeRangeSizeMb: 32 },
    // The calling program's own flags, such as --input-type, can keep a worker from loading.
    execArgv: [],
  });
  // An idle worker that dies takes no fights with it, and Piscina replaces it.
  piscina.on('error', () => {});
  return {
    ready: Promise.all(Array.from({ length: count }, () => piscina.run(undefined, { name: 'greet' }))),
    run: (task) => piscina.run({ ...task, job: share(task.job) }),
    close: () => piscina.destroy(),
  };
}
