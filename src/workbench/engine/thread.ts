import { createEndpoint, type Remote, transfer, wrap } from 'comlink';

/** The name of a worker that only runs fights for another. */
export const SAMPLER = 'sampler';

/** A call was cut short because its worker was ended. */
export class ThreadEnded extends Error {}

/** A worker whose calls always settle, even if it fails or is ended. */
export class WorkerThread<Api> {
  private readonly worker: Worker;
  private readonly remote: Remote<Api>;
  private readonly waiting = new Set<(error: Error) => void>();
  private samplers: WorkerThread<unknown>[] = [];
  private ending: Error | undefined;

  constructor(
    private readonly script: string,
    name: string,
  ) {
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

  /** Starts samplers for this worker in the place of any that it had, and gives the ports that it is to be sent. */
  async hire(count: number): Promise<MessagePort[]> {
    this.dismiss();
    if (this.ending) throw this.ending;
    this.samplers = Array.from({ length: count }, () => new WorkerThread(this.script, SAMPLER));
    const ports = await Promise.all(this.samplers.map((one) => one.call((remote) => remote[createEndpoint]())));
    return transfer(ports, ports);
  }

  /** Stops it at once, whatever it is doing, with its samplers. */
  end(reason: Error = new ThreadEnded()): void {
    this.ending ??= reason;
    this.worker.terminate();
    this.dismiss();
    for (const fail of this.waiting) fail(reason);
    this.waiting.clear();
  }

  private dismiss(): void {
    for (const sampler of this.samplers.splice(0)) sampler.end();
  }
}
