import { nodeHost } from '../../dist/index.js';

/**
 * A host on which even a short run goes mostly to real workers: its clock races, and its main thread waits for them.
 * `onTask` is given each task's number, from 1, and the workers that have just been handed it.
 */
export function slowHost(onTask = (_number, _workers) => {}) {
  let [time, tasks] = [0, 0];
  let loading: Promise<unknown> | undefined;
  const host = {
    ...nodeHost,
    /** The number of workers at each start. */
    started: [],
    answered: 0,
    now: () => (time += 200),
    yield: async () => {
      await loading;
      await new Promise((done) => setTimeout(done, 2));
    },
    startWorkers(count) {
      host.started.push(count);
      const starting = nodeHost.startWorkers(count);
      loading = starting.then(({ ready }) => ready).catch(() => {});
      return starting.then((workers) => ({
        ...workers,
        async run(task) {
          const answer = workers.run(task);
          onTask(++tasks, workers);
          return answer.then((work) => {
            host.answered++;
            return work;
          });
        },
      }));
    },
  };
  return host;
}
