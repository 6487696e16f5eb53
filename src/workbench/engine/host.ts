import { expose, type Remote, wrap } from 'comlink';
import type { Host, Workers } from '../../run/host.js';
import { type Job, type Task, taskHandler, type Work } from '../../run/task.js';

/** Starts so many samplers in the place of any earlier ones, and gives a line to each. */
export type Hire = (count: number) => Promise<MessagePort[]>;

interface Sampling {
  /** `job` is left out if the last task had the same. */
  work(task: Omit<Task, 'job'>, job: Job | undefined): Work;
}

export function serveTasks(): void {
  const handle = taskHandler(() => performance.now());
  const sampling: Sampling = { work: (task, job) => handle(task, () => job!) };
  expose(sampling);
}

function startWorkers(hire: Hire, count: number, tasks: Set<Promise<unknown>>): Workers {
  let all: { remote: Remote<Sampling>; jobId: number; waiting: Set<(error: Error) => void> }[] = [];
  return {
    ready: hire(count).then((ports) => {
      all = ports.map((port) => ({ remote: wrap<Sampling>(port), jobId: -1, waiting: new Set() }));
    }),
    run({ job, ...task }) {
      const idlest = all.reduce((best, one) => (one.waiting.size < best.waiting.size ? one : best));
      const needed = idlest.jobId === task.jobId ? undefined : job;
      idlest.jobId = task.jobId;
      const answer = new Promise<Work>((done, fail) => {
        idlest.waiting.add(fail);
        idlest.remote
          .work(task, needed)
          .finally(() => idlest.waiting.delete(fail))
          .then(done, fail);
      });
      tasks.add(answer);
      return answer.finally(() => tasks.delete(answer));
    },
    // The page ends them, with this worker or when others are hired.
    async close() {
      for (const { waiting } of all.splice(0)) for (const fail of waiting) fail(new Error('The samplers were closed.'));
    },
  };
}

/** A host for a Runner that is itself in a worker. The page starts its samplers, so that this worker never waits on a worker's start. */
export function browserHost(hire: Hire): Host & { drained(): Promise<void> } {
  // A timer would be held back by 4 ms at each turn, and by a second in a tab that is out of sight.
  const { port1, port2 } = new MessageChannel();
  const yielding: (() => void)[] = [];
  port1.onmessage = () => yielding.shift()!();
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
    startWorkers: (count) => startWorkers(hire, count, tasks),
  };
}
