import { batch, computed, signal } from '@preact/signals';
import type { Progress } from '../../run/backlog.js';
import type { Attempt, Trouble } from '../engine/files.js';
import { ThreadEnded } from '../engine/thread.js';
import type { Project } from '../keep/project.js';
import { EngineClient, type RemoteEngine } from './engine-client.js';
import { faultText } from './live-figures.js';

/** One request at a time on a worker of its own, so that it holds up no figures and can be stopped at any moment. */
export class Errand<Result> {
  /** What the controls now ask for, as text. */
  readonly subject = signal('');
  /** With the project and the subject that it is true of. */
  readonly result = signal<{ readonly value: Result; readonly project: Project; readonly subject: string } | undefined>(
    undefined,
  );
  readonly isOfSubject = computed(() => this.result.value?.subject === this.subject.value);
  readonly troubles = signal<readonly Trouble[]>([]);
  readonly isBusy = signal(false);
  readonly progress = signal<Progress | undefined>(undefined);
  private readonly client: EngineClient;
  private ticket = 0;

  constructor(code: Blob, name: string) {
    this.client = new EngineClient(code, name, (ticket, { progress }) => {
      if (ticket === this.ticket) this.progress.value = progress;
    });
  }

  async start(
    project: Project,
    action: (engine: RemoteEngine, ticket: number) => Promise<Attempt<Result>>,
  ): Promise<Result | undefined> {
    this.stop();
    const [ticket, subject] = [this.ticket, this.subject.peek()];
    this.isBusy.value = true;
    const attempt = await this.client
      .call((engine) => action(engine, ticket))
      .catch((error) => ({ troubles: error instanceof ThreadEnded ? [] : [{ cause: faultText(error) }] }));
    if (ticket !== this.ticket) return undefined;
    batch(() => {
      this.isBusy.value = false;
      this.troubles.value = 'troubles' in attempt ? attempt.troubles : [];
      this.result.value = 'value' in attempt ? { value: attempt.value, project, subject } : undefined;
    });
    return this.result.peek()?.value;
  }

  stop(): void {
    this.ticket++;
    if (this.isBusy.peek()) this.client.end();
    this.isBusy.value = false;
    this.progress.value = undefined;
  }

  clear(): void {
    this.stop();
    this.result.value = undefined;
    this.troubles.value = [];
  }
}
