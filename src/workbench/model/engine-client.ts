import { proxy, type Remote } from 'comlink';
import type { EngineListener, WorkbenchEngine } from '../engine/engine.js';
import { ThreadEnded, WorkerThread } from '../engine/thread.js';
import type { Served } from '../engine/worker.js';

/** An engine as another thread sees it. Comlink's own type would split each union of answers. */
export type RemoteEngine = {
  readonly [Name in keyof WorkbenchEngine]: (
    ...input: Parameters<WorkbenchEngine[Name]>
  ) => Promise<Awaited<ReturnType<WorkbenchEngine[Name]>>>;
};

/** In milliseconds. A worker that cannot answer in this time is deep in a fight or a compile that nobody wants now. */
const PATIENCE = 2_000;

/** The page's end of an engine in a worker, which is started when needed, and again after it has been ended. */
export class EngineClient {
  private readonly script: string;
  private thread: WorkerThread<Served> | undefined;
  private started: Promise<unknown> = Promise.resolve();
  private freeing: Promise<void> | undefined;

  constructor(
    code: Blob,
    private readonly name: string,
    private readonly listener: EngineListener = () => {},
  ) {
    this.script = URL.createObjectURL(code);
  }

  serve<T>(action: (served: Remote<Served>) => Promise<T>): Promise<T> {
    if (!this.thread || this.thread.hasEnded) {
      const thread = new WorkerThread<Served>(this.script, this.name);
      const hire = proxy((count: number) => thread.hire(count));
      this.thread = thread;
      // If it cannot start, the call that follows says so.
      this.started = thread.call((served) => served.start(hire, proxy(this.listener))).catch(() => {});
    }
    return this.thread.call(action);
  }

  call<T>(action: (engine: RemoteEngine) => Promise<T>): Promise<T> {
    return this.serve((served) => action(served.engine as unknown as RemoteEngine));
  }

  /** As `call`, but a worker that is replaced for its slowness over other work is asked again. */
  insist<T>(action: (engine: RemoteEngine) => Promise<T>): Promise<T> {
    return this.call(action).catch((error) =>
      error instanceof ThreadEnded ? this.insist(action) : Promise.reject(error),
    );
  }

  /** As `call`, but the worker is ended if it or a sampler gives no sign of life for `milliseconds`. */
  watched<T>(action: (engine: RemoteEngine) => Promise<T>, milliseconds: number): Promise<T> {
    const answer = this.call(action);
    const thread = this.thread!;
    let isAlive = true;
    const timer = setInterval(() => {
      if (!isAlive) return thread.end();
      isAlive = false;
      thread
        .call((served) => served.drained())
        .then(
          () => (isAlive = true),
          () => {},
        );
    }, milliseconds);
    return answer.finally(() => clearInterval(timer));
  }

  /** Cancels its run, and resolves once it is ready for another. If it will not stop, it is replaced. */
  free(): Promise<void> {
    if (!this.thread?.unanswered) return Promise.resolve();
    this.freeing ??= this.stop().finally(() => (this.freeing = undefined));
    return this.freeing;
  }

  end(): void {
    this.thread?.end();
  }

  private async stop(): Promise<void> {
    const thread = this.thread!;
    // One that is still loading is not stuck, and another would load no faster.
    const timer = this.started.then(() => setTimeout(() => thread.end(), PATIENCE));
    const stopped = this.call((engine) => engine.stop()).catch(() => {});
    // Its samplers can be stuck too. The next run need not wait to find that out.
    void this.serve((served) => served.drained())
      .catch(() => {})
      .finally(() => timer.then(clearTimeout));
    await stopped;
  }
}
