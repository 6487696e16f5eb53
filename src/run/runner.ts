import { refuse } from '../base/diagnostics.js';
import { LIMITS } from '../base/limits.js';
import type { Solution } from '../exact/solver.js';
import type { Cell } from '../fight/cell.js';
import { FightFault } from '../sampler/fault.js';
import { withReplayCommand } from '../scenario/commands.js';
import type { Scenario } from '../scenario/scenario.js';
import type { Tally } from '../tally/tally.js';
import type { Progress } from './backlog.js';
import { Dispatcher, type Listeners, MAIN_SLICE } from './dispatcher.js';
import type { Host } from './host.js';
import type { Batch, Job } from './task.js';
import { Team } from './team.js';

export interface RunnerOptions {
  /** How many threads run fights, the calling one included. The default is one for each core. */
  readonly threads?: number | undefined;
  readonly signal?: AbortSignal | undefined;
  readonly onProgress?: ((progress: Progress) => void) | undefined;
  /** Wraps each stretch of sampling or solving, throughout which the event loop turns often. */
  readonly aroundFights?: (<T>(fights: () => Promise<T>) => Promise<T>) | undefined;
  /** The cores, the clock and the worker threads. The package's default is Node's. */
  readonly host?: Host | undefined;
}

/** Options as this layer takes them: it has no host of its own. */
export type Hosted<Options extends RunnerOptions> = Options & { readonly host: Host };

/** The options that a single call may have of its own, even on a runner that it shares. */
export type CallOptions = Pick<RunnerOptions, 'signal' | 'onProgress'>;

/**
 * Runs fights on the calling thread and, once that is worth it, on a pool of others.
 * Timing decides who runs which fights, and never what they add up to.
 */
export class Runner {
  readonly host: Host;
  private readonly options: RunnerOptions;
  private readonly team: Team;

  constructor(options: Hosted<RunnerOptions>, team?: Team) {
    const { threads = Math.min(options.host.cores(), LIMITS.threads) } = options;
    if (!Number.isInteger(threads) || threads < 1 || threads > LIMITS.threads) {
      refuse(`The number of threads must be a whole number from 1 to ${LIMITS.threads}, not ${threads}.`);
    }
    this.options = options;
    this.host = options.host;
    this.team = team ?? new Team(options.host, threads, options.threads !== undefined);
  }

  /** The same threads, for calls that either signal stops, and whose progress goes elsewhere. */
  with({ signal, onProgress = this.options.onProgress }: CallOptions): Runner {
    const signals = [this.options.signal, signal].filter((one) => one !== undefined);
    const either = signals.length > 1 ? AbortSignal.any(signals) : signals[0];
    return new Runner({ ...this.options, host: this.host, signal: either, onProgress }, this.team);
  }

  /**
   * For each batch, a tally for each cell of its group (none for an empty range).
   * Passing the same `job` object again saves preparing it again.
   * If the rules break, it throws the fault that one thread would meet first.
   * For a scenario, that comes with the command to replay it.
   */
  sample(job: Job | Scenario, batches: readonly Batch[], onTallies?: Listeners['onTallies']): Promise<Tally[][]> {
    const { team, options } = this;
    const dispatch = (): Promise<Tally[][]> => new Dispatcher(team, job, batches, { ...options, onTallies }).run();
    return team
      .inTurn(() => this.around(dispatch))
      .catch((error: unknown) => {
        throw error instanceof FightFault && 'sources' in job ? withReplayCommand(error, job) : error;
      });
  }

  /** The exact answer for each of these cells, or for those at the `indexes`. It is worked out on this thread. */
  solve(cells: readonly Cell[], indexes: readonly number[] = [...cells.keys()]): Promise<Solution[]> {
    return this.around(() => this.solveEach(cells, indexes));
  }

  close(): Promise<void> {
    return this.team.close();
  }

  private around<T>(fights: () => Promise<T>): Promise<T> {
    return this.options.aroundFights?.(fights) ?? fights();
  }

  private async solveEach(cells: readonly Cell[], indexes: readonly number[]): Promise<Solution[]> {
    const { Solver } = await import('../exact/solver.js');
    const solver = new Solver(cells);
    const solutions: Solution[] = [];
    let yielded = this.host.now();
    for (const index of indexes) {
      const solving = solver.solve(index);
      for (let step: IteratorResult<void, Solution> | undefined; !step?.done; ) {
        if (this.host.now() - yielded > MAIN_SLICE) {
          await this.host.yield();
          yielded = this.host.now();
        }
        this.options.signal?.throwIfAborted();
        step = solving.next();
        if (step.done) solutions.push(step.value);
      }
      this.options.onProgress?.({ unit: 'cells', done: solutions.length, total: indexes.length });
    }
    return solutions;
  }
}

/** Either a runner to use, whose threads then serve many calls, or the options for a new one. */
export interface RunOptions extends RunnerOptions {
  readonly runner?: Runner | undefined;
}

/** Calls `use` with the given runner, or with a new one that it closes afterwards. */
export async function withRunner<T>(options: Hosted<RunOptions>, use: (runner: Runner) => Promise<T>): Promise<T> {
  if (options.runner) return use(options.signal || options.onProgress ? options.runner.with(options) : options.runner);
  const runner = new Runner(options);
  try {
    return await use(runner);
  } finally {
    await runner.close();
  }
}
