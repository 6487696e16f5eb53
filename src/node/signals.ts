import { setImmediate } from 'node:timers/promises';

/** Gives `listener` each of these signals that comes while `action` runs. */
export async function hearing<T>(
  signals: readonly NodeJS.Signals[],
  listener: (signal: NodeJS.Signals) => void,
  action: () => T | Promise<T>,
): Promise<T> {
  for (const signal of signals) process.on(signal, listener);
  try {
    return await action();
  } finally {
    // A signal reaches its listeners only when the event loop next polls, which lies between these two.
    await setImmediate();
    await setImmediate();
    for (const signal of signals) process.off(signal, listener);
  }
}

/** Puts off Ctrl-C until `action` is over. */
export async function uninterrupted<T>(action: () => Promise<T>): Promise<T> {
  let held: NodeJS.Signals | undefined;
  try {
    return await hearing(['SIGINT', 'SIGTERM'], (signal) => (held = signal), action);
  } finally {
    if (held && process.listenerCount(held) === 0) process.kill(process.pid, held);
  }
}
