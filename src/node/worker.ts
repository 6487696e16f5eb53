import { setImmediate } from 'node:timers/promises';
import { deserialize } from 'node:v8';
import { taskHandler, type Work } from '../run/task.js';
import type { SharedTask } from './piscina.js';

const handle = taskHandler(() => performance.now());

let last: Promise<unknown> = Promise.resolve();

/**
 * Each task waits until the one before has been answered. Otherwise Piscina runs two that arrive together before it
 * answers either, and then this thread sits idle until the main one is free to send more.
 */
export default function enqueue(task: SharedTask): Promise<Work> {
  const done = last.then(() => setImmediate()).then(() => handle(task, () => deserialize(task.job)));
  last = done.catch(() => {});
  return done;
}

/** Answers once this file has loaded. */
export function greet(): void {}
