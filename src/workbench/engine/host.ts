import { expose } from 'comlink';
import type { Host, Workers } from '../../run/host.js';
import { type Job, type Task, taskHandler, type Work } from '../../run/task.js';
import { WorkerThread } from './thread.js';

/** The name of a worker that only runs fights for another. */
export const SAMPLER = 'sampler';

interface Sampling {
  greet(): void;
  /** `job` is left out if the last task had the same. */
  work(task: Omit<Task, 'job'>, job: Job | undefined): Work;
}

export function serveTasks(): void {
  const handle = taskHandler(() => performance.now());
  const sampling: Sampling = { greet() {}, work: (task, job) => handle(task, () => job!) };
  expose(sampling);
}

function startWorkers(script: string, count: number, tasks: Set<Promise<unknown>>): Workers {
  const all = Array.from({ length: count }, () => ({
    thread: new WorkerThread<Sampling>(script, SAMPLER),
    jobId: -1,
  }));
  return {
    ready: Promise.all(all.map(({ thread }) => thread.call((remote) => remote.greet()))),
    run({ job, ...task }) {
      const idlest = all.reduce((best, one) => (one.thread.unanswered < best.thread.unanswered ? one : best));
      const needed = idlest.jobId === task.jobId ? undefined : job;
      idlest.jobId = task.jobId;
      const answer = idlest.thread.call((remote) => remote.work(task, needed));
      tasks.add(answer);
      return answer.finally(() => tasks.delete(answer));
    },
    async close() {
      for (const { thread } of all) thread.end();
    },
  };
}

/** A host for a Runner that is itself in a worker. `code` is the script that this worker was started from. */
export function browserHost(code: Blob): Host & { drained(): Promise<void> } {
  // A timer would be held back by 4 ms at each turn, and by a second in a tab that is out of sight.
  const { port1, port2 } = new MessageChannel();
  const yielding: (() => void)[] = [];
  port1.onmessage = () => yielding.shift()!();
  const script = URL.createObjectURL(code);
  const tasks = new Set<Promise<unknown>>();
  return {
    /** Resolves once the workers have answered the tasks that they have now. */
    drained: async () => void (await Promise.allSettled(tasks)),
    cores: () => navigator.hardwareConcurrency,
    now: () => performance.now(),
    yield: () =>
      new Promise((resume) => {
        yielding.push(resume);
        port2.postMessage(null);
      }),
    startWorkers: (count) => startWorkers(script, count, tasks),
  };
}
