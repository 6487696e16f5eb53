import type { Task, Work } from './task.js';

/** What a Runner needs of the place where it runs: Node, a browser or a test. */
export interface Host {
  cores(): number;
  /** In milliseconds, from any start. */
  now(): number;
  /** Lets the event loop turn, so that workers' answers and requests to stop get through. */
  yield(): Promise<void>;
  /** It need not wait for them to load. */
  startWorkers(count: number): Workers | Promise<Workers>;
}

/** Some worker threads, each of which answers its tasks in turn with a `taskHandler` of its own. */
export interface Workers {
  /** Resolves once all have loaded, and rejects if one cannot. */
  readonly ready: Promise<unknown>;
  /** Gives the task to the least busy worker. Rejects if that one dies, or the workers are closed. */
  run(task: Task): Promise<Work>;
  close(): Promise<void>;
}

/** The second waits in the worker's own queue, since the main thread is often too busy to hand one over. */
export const TASKS_PER_WORKER = 2;
