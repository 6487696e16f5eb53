import { batch, computed, signal } from '@preact/signals';
import { InputError } from '../../base/diagnostics.js';
import type { Destination } from '../../language/editor/answers.js';
import type { EditorService } from '../editor/service.js';
import type { FightChoice, Reply, WatchedFight } from '../engine/engine.js';
import type { Attempt } from '../engine/files.js';
import type { ScenarioForm } from '../engine/form.js';
import type { ImportAnswer, ImportRequest } from '../engine/importing.js';
import { PINNED } from '../engine/pin-names.js';
import { ThreadEnded } from '../engine/thread.js';
import type { KeptProject, SaveState } from '../keep/kept-project.js';
import { keepPin, pinOf } from '../keep/pins.js';
import { hasSameFiles, type Project } from '../keep/project.js';
import type { Shelf } from '../keep/shelf.js';
import { EngineClient } from './engine-client.js';
import { Errand } from './errand.js';
import { changedPaths, UndoHistory, withFile } from './history.js';
import { faultText, LiveFigures } from './live-figures.js';

export type EditTab = 'fight' | 'files';
export type ViewTab = 'results' | 'ask' | 'watch';

/** A fight to watch, of the pinned project or else of the present one. */
export interface WatchChoice extends FightChoice {
  readonly isPinned?: boolean;
}

const NO_PROJECT: Project = { name: '', main: '', files: new Map() };

/** An editor counts a line end as one character. */
const withPlainLineEnds = (project: Project): Project => ({
  ...project,
  files: new Map(
    Array.from(project.files, ([path, text]) => [path, typeof text === 'string' ? text.replace(/\r\n?/g, '\n') : text]),
  ),
});

/** All that the screens show, and all that they can do. */
export class Session {
  readonly project = signal(NO_PROJECT);
  /** Its place on the shelf. */
  readonly id = signal<string | undefined>(undefined);
  readonly saveState = signal<SaveState>({ kind: 'saved' });
  readonly steps = signal({ canUndo: false, canRedo: false });
  /** Counts the changes that came from no control, which then drops what was being typed in it. */
  readonly upsets = signal(0);
  readonly variant = signal<string | undefined>(undefined);
  readonly pin = signal<Project | undefined>(undefined);
  readonly isPastPin = computed(() => !!this.pin.value && !hasSameFiles(this.pin.value, this.project.value));
  readonly form = signal<ScenarioForm | undefined>(undefined);
  /** Whether the text has since become unreadable, so that the form is out of date. */
  readonly isFormLost = signal(false);
  readonly editTab = signal<EditTab>('fight');
  readonly viewTab = signal<ViewTab>('results');
  /** A phone has room for only one of the two. */
  readonly front = signal<'edit' | 'view'>('view');
  readonly opened = signal<Pick<Destination, 'path'> & Partial<Destination>>({ path: '' });
  readonly watching = signal<WatchChoice>({});
  /** The bestiary that is being looked over. */
  readonly importing = signal<ImportRequest | undefined>(undefined);
  readonly message = signal<{ readonly text: string } | undefined>(undefined);
  readonly live: LiveFigures;
  readonly question: Errand<Reply>;
  readonly replay: Errand<WatchedFight>;
  readonly editorService: EditorService;
  /** It never runs a fight, so forms and the editor answer whatever the rules do. */
  private readonly reader: EngineClient;
  private history = new UndoHistory(NO_PROJECT);
  private kept: KeptProject | undefined;
  private readings = 0;

  constructor(
    code: Blob,
    readonly shelf: Shelf,
  ) {
    this.live = new LiveFigures(code);
    this.reader = new EngineClient(code, 'reader');
    this.question = new Errand(code, 'question');
    this.replay = new Errand(code, 'replay');
    const asking =
      <Name extends keyof EditorService>(name: Name, fallback?: unknown) =>
      (...input: unknown[]) =>
        this.reader
          .serve(({ editor }) =>
            (editor as unknown as Record<Name, (...input: unknown[]) => Promise<never>>)[name](...input),
          )
          .catch(() => fallback as never);
    this.editorService = {
      problems: asking('problems', []),
      hover: asking('hover'),
      definition: asking('definition'),
      complete: asking('complete'),
    };
  }

  /** Starts the workers, which then load while the store is being read. */
  warmUp(): void {
    for (const client of [this.live.client, this.reader]) client.call((engine) => engine.stop()).catch(() => {});
  }

  say(text: string): void {
    this.message.value = { text };
  }

  /** Runs `action`, and tells the user if it is refused. */
  async guard(action: () => unknown): Promise<boolean> {
    try {
      await action();
      return true;
    } catch (error) {
      const [first] = error instanceof InputError ? error.diagnostics : [];
      this.say(first ? `${first.cause} ${first.mend ?? ''}` : faultText(error));
      return false;
    }
  }

  /** Whether closing this project would lose work. */
  get isUnsaved(): boolean {
    return this.saveState.peek().kind === 'failed' && (this.history.canUndo || this.history.canRedo);
  }

  /** Opens a project of the shelf by its id, or puts a new one there. It overwrites nothing. */
  async open(which: string | Project): Promise<void> {
    await this.kept?.settled();
    const doubt = 'The browser could not save this project, so your changes will be lost. Close it anyway?';
    if (this.isUnsaved && !confirm(doubt)) return;
    let [kept, early]: [KeptProject?, SaveState?] = [];
    const onState = (state: SaveState): void => {
      if (!kept) early = state;
      else if (kept === this.kept) this.noteSave(state);
    };
    kept = await (typeof which === 'string'
      ? this.shelf.open(which, onState)
      : this.shelf.add(withPlainLineEnds(which), onState));
    const pin = await pinOf(kept.id);
    this.kept = kept;
    this.history = new UndoHistory(kept.project);
    batch(() => {
      this.pin.value = pin?.project;
      this.variant.value = pin?.variant;
      this.form.value = this.importing.value = undefined;
      this.noteSave(early ?? { kind: 'saved' });
      this.opened.value = { path: kept.project.main };
      this.watching.value = {};
      for (const part of [this.live, this.question, this.replay]) part.clear();
      this.show('results');
      this.upsets.value++;
      this.publish(false);
    });
  }

  /** `subject` names what is being typed in or dragged, whose edits are undone together. */
  change(project: Project, subject?: string): void {
    const { present } = this.history;
    if (project.main === present.main && changedPaths(present, project).length === 0) return;
    this.history.record(project, subject);
    this.publish();
  }

  /** Changes the scenario's text. Gives whether it could. */
  edit(change: (text: string) => string, subject?: string): Promise<boolean> {
    const project = this.project.peek();
    const text = project.files.get(project.main) as string;
    return this.guard(() => this.change(withFile(project, project.main, change(text)), subject));
  }

  rename(name: string): void {
    this.project.value = { ...this.project.peek(), name };
    this.kept!.save(this.project.peek());
  }

  step(direction: 'undo' | 'redo'): void {
    const before = this.history.present;
    this.history[direction]();
    if (this.history.present === before) return;
    const changed = changedPaths(before, this.history.present).filter((path) => this.history.present.files.has(path));
    batch(() => {
      if (changed.length > 0 && !changed.includes(this.opened.peek().path)) this.opened.value = { path: changed[0]! };
      this.upsets.value++;
      this.publish();
    });
  }

  /** Chooses the variant that the forms edit, and that a pin compares. */
  choose(variant: string | undefined): void {
    this.variant.value = variant;
    void this.read();
    if (this.pin.peek()) this.setPin(this.pin.peek());
  }

  setPin(pin: Project | undefined): void {
    this.pin.value = pin;
    this.savePin();
    this.run();
  }

  preview(request: ImportRequest): Promise<Attempt<ImportAnswer>> {
    return this.reader
      .insist((engine) => engine.preview(this.project.peek(), request))
      .catch((error) => ({ troubles: [{ cause: faultText(error) }] }));
  }

  async keepAsVariant(name: string): Promise<void> {
    const [pin, project, variant] = [this.pin.peek()!, this.project.peek(), this.variant.peek()];
    const kept = await this.reader.insist((engine) => engine.keep(pin, project, variant, name));
    if ('troubles' in kept) return this.say(kept.troubles[0]?.cause ?? 'Fix the mistakes first.');
    if (project !== this.project.peek()) return;
    batch(() => {
      this.pin.value = undefined;
      this.variant.value = name;
      this.upsets.value++;
      this.change(kept.value);
    });
    this.savePin();
  }

  show(tab: EditTab | ViewTab): void {
    const isEdit = tab === 'fight' || tab === 'files';
    batch(() => {
      if (isEdit) this.editTab.value = tab;
      else this.viewTab.value = tab;
      this.front.value = isEdit ? 'edit' : 'view';
    });
  }

  goTo(destination: Pick<Destination, 'path'> & Partial<Destination>): void {
    this.opened.value = { ...destination };
    this.show('files');
  }

  /** Shows a fight of a cell of the figures on screen, whose variants are the pin's two while there is one. */
  watch(choice: FightChoice): void {
    const isPinned = choice.variant === PINNED;
    const variant = this.form.peek()?.variant;
    this.watching.value = this.isPastPin.peek() ? { ...choice, variant, isPinned } : choice;
    this.show('watch');
  }

  run(): void {
    const pin = this.isPastPin.peek() ? this.pin.peek() : undefined;
    void this.live.request({ project: this.project.peek(), pin, variant: this.variant.peek() });
  }

  private savePin(): void {
    const project = this.pin.peek();
    void keepPin(this.kept!.id, project && { project, variant: this.variant.peek() });
  }

  private noteSave(state: SaveState): void {
    this.saveState.value = state;
    this.id.value = this.kept!.id;
    if (state.kind !== 'copied') return;
    this.project.value = { ...this.project.peek(), name: state.name };
    this.savePin();
    this.say(state.message);
  }

  private publish(isEdit = true): void {
    const { present, canUndo, canRedo } = this.history;
    // A name is no part of what is undone.
    const project = { ...present, name: isEdit ? this.project.peek().name : present.name };
    batch(() => {
      this.project.value = project;
      this.steps.value = { canUndo, canRedo };
      this.run();
    });
    void this.read();
    if (isEdit) this.kept!.save(project);
  }

  private async read(): Promise<void> {
    const reading = ++this.readings;
    await this.reader.free();
    if (reading !== this.readings) return;
    const [project, variant] = [this.project.peek(), this.variant.peek()];
    const form = await Promise.all([
      this.reader.serve((served) => served.edit(project)),
      this.reader.call((engine) => engine.form(project, variant)),
    ]).then(
      ([, form]) => form,
      (error) => (error instanceof ThreadEnded ? 'ended' : undefined),
    );
    if (reading !== this.readings) return;
    // A worker that was slow over an earlier reading can be ended during this one, which is no fault of the text.
    if (form === 'ended') return this.read();
    batch(() => {
      this.isFormLost.value = !form || 'troubles' in form;
      if (form && 'value' in form) this.form.value = form.value;
    });
  }
}
