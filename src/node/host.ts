import { setImmediate } from 'node:timers/promises';
import type { Host } from '../run/host.js';
import type { Hosted, RunnerOptions } from '../run/runner.js';
import { availableCores } from './cores.js';

export const nodeHost: Host = {
  cores: availableCores,
  now: () => performance.now(),
  yield: () => setImmediate(),
  // Piscina is slow to load, and a short run never needs it.
  startWorkers: async (count) => (await import('./piscina.js')).startPiscina(count),
};

export function onNode<Options extends RunnerOptions>(options: Options): Hosted<Options> {
  return { ...options, host: options.host ?? nodeHost };
}
