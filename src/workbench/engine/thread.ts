import { type Remote, wrap } from 'comlink';

/** A call was cut short because its worker was ended. */
export class ThreadEnded extends Error {}

/** A worker whose calls always settle, even if it fails or is ended. */
export class WorkerThread<Api> {
  private readonly worker: Worker;
  private readonly remote: Remote<Api>;
  private readonly waiting = new Set<(error: Error) => void>();
  private ending: Error | undefined;

  constructor(script: string, name: string) {
    this.worker = new Worker(script, { name });
    this.worker.onerror = ({ message }) => this.end(new Error(message ?? 'A worker could not start.'));
    this.remote = wrap<Api>(this.worker);
  }

  get unanswered(): number {
    return this.waiting.size;
  }

  get hasEnded(): boolean {
    return this.ending !== undefined;
  }

  call<T>(action: (remote: Remote<Api>) => Promise<T>): Promise<T> {
    return new Promise((done, fail) => {
      if (this.ending) return fail(this.ending);
      this.waiting.add(fail);
      action(this.remote)
        .finally(() => this.waiting.delete(fail))
        .then(done, fail);
    });
  }

  /** Stops it at once, whatever it is doing, with any workers of its own. */
  end(reason: Error = new ThreadEnded()): void {
    this.ending ??= reason;
    this.worker.terminate();
    for (const fail of this.waiting) fail(reason);
    this.waiting.clear();
  }
}
