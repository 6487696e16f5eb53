import { batch, signal } from '@preact/signals';
import type { Progress } from '../../run/backlog.js';
import type { Figures, RunOutcome, RunRequest } from '../engine/engine.js';
import { ThreadEnded } from '../engine/thread.js';
import { EngineClient } from './engine-client.js';

export type RunStage = 'running' | 'done' | 'stopped' | 'troubled';

export function faultText(error: unknown): string {
  return `Woundlab itself has gone wrong, and your files are safe: ${error instanceof Error ? error.message : error}`;
}

/** The figures of the latest request, as they sharpen. Until it has some, those of an earlier one stay, marked stale. */
export class LiveFigures {
  readonly figures = signal<Figures | undefined>(undefined);
  readonly isStale = signal(false);
  readonly stage = signal<RunStage>('running');
  readonly progress = signal<Progress | undefined>(undefined);
  readonly failure = signal<Pick<RunOutcome, 'troubles' | 'broken'>>({});
  readonly client: EngineClient;
  /** Counts the requests. */
  ticket = 0;

  constructor(code: Blob) {
    this.client = new EngineClient(code, 'figures', (ticket, { figures, progress }) => {
      if (ticket !== this.ticket || this.stage.peek() !== 'running') return;
      if (progress) this.progress.value = progress;
      if (figures) this.show(figures);
    });
  }

  async request(request: RunRequest): Promise<void> {
    const ticket = ++this.ticket;
    batch(() => {
      this.isStale.value = true;
      this.stage.value = 'running';
      this.progress.value = undefined;
    });
    await this.client.free();
    if (ticket !== this.ticket) return;
    const { figures, ...failure } = await this.client
      .call((engine) => engine.run(ticket, request))
      .catch((error): RunOutcome => (error instanceof ThreadEnded ? {} : { troubles: [{ cause: faultText(error) }] }));
    if (ticket !== this.ticket) return;
    batch(() => {
      if (figures) this.show(figures);
      this.failure.value = failure;
      this.stage.value = figures ? 'done' : failure.troubles ? 'troubled' : 'stopped';
    });
  }

  /** The figures so far stay. */
  stop(): void {
    this.ticket++;
    this.stage.value = 'stopped';
    void this.client.free();
  }

  /** For another project, of which these figures say nothing. */
  clear(): void {
    this.figures.value = undefined;
    this.failure.value = {};
  }

  private show(figures: Figures): void {
    batch(() => {
      this.figures.value = figures;
      this.isStale.value = false;
      if (this.failure.peek().troubles) this.failure.value = {};
    });
  }
}
