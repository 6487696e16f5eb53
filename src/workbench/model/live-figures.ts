import { batch, signal } from '@preact/signals';
import { refuse } from '../../base/diagnostics.js';
import type { ChartBundles } from '../../report/shell.js';
import type { Progress } from '../../run/backlog.js';
import type { Figures, RunOutcome, RunRequest } from '../engine/engine.js';
import { ThreadEnded } from '../engine/thread.js';
import type { Project } from '../keep/project.js';
import { EngineClient } from './engine-client.js';

export type RunStage = 'running' | 'done' | 'stopped' | 'troubled';

/** In milliseconds. It doubles at each try, so that rules which really are this slow still get their figures. */
const LONGEST_SILENCE = 8_000;

export function faultText(error: unknown): string {
  return `Woundlab itself hit a bug, and your files are safe: ${error instanceof Error ? error.message : error}`;
}

/** The figures of the latest request, as they sharpen. Until it has some, those of an earlier one stay, marked stale. */
export class LiveFigures {
  readonly figures = signal<Figures | undefined>(undefined);
  readonly isStale = signal(false);
  readonly stage = signal<RunStage>('running');
  readonly progress = signal<Progress | undefined>(undefined);
  readonly failure = signal<Pick<RunOutcome, 'troubles' | 'broken'>>({});
  readonly client: EngineClient;
  private freed = Promise.resolve();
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
    this.freed = this.client.free();
    await this.freed;
    let outcome: RunOutcome | undefined;
    // A worker that hangs, or is still busy with an earlier run, is ended. This run then starts again on another.
    for (let silence = LONGEST_SILENCE; !outcome && ticket === this.ticket; silence *= 2) {
      outcome = await this.client
        .watched((engine) => engine.run(ticket, request), silence)
        .catch((error) => (error instanceof ThreadEnded ? undefined : { troubles: [{ cause: faultText(error) }] }));
    }
    const { figures, ...failure } = outcome ?? {};
    if (ticket !== this.ticket) return;
    batch(() => {
      if (figures) this.show(figures);
      this.failure.value = failure;
      this.stage.value = figures ? 'done' : failure.troubles ? 'troubled' : 'stopped';
    });
  }

  /** The text of a file that `woundlab run` writes, once all the fights are over. */
  async output(project: Project, kind: 'csv' | 'json' | ChartBundles): Promise<string> {
    const { ticket } = this;
    await this.freed;
    const made = await this.client
      .call((engine) => engine.output(ticket, project, kind))
      .catch((error) => {
        if (!(error instanceof ThreadEnded)) throw error;
        return undefined;
      });
    if (!made) return ticket === this.ticket ? this.output(project, kind) : refuse('The fights were stopped.');
    return 'value' in made ? made.value : refuse(`There are no figures to save. ${made.troubles[0]?.cause}`);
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
