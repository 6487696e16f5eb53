import { nodeHost } from '../node/host.js';
import { hearing } from '../node/signals.js';
import type { Hosted, RunnerOptions } from '../run/runner.js';
import type { ScenarioFlags } from './flags.js';
import { EXIT, progressBar } from './terminal.js';

/**
 * A listener for Ctrl-C has to wait for whatever this thread is computing, so there is one only during the fights,
 * which come in short slices. At other times the signal itself ends the process, and shells report that as 130 too.
 */
export function runnerOptions({ threads }: ScenarioFlags): Hosted<RunnerOptions> {
  return {
    host: nodeHost,
    threads,
    onProgress: progressBar(),
    aroundFights: (fights) => hearing(['SIGINT'], () => process.exit(EXIT.interrupted), fights),
  };
}
