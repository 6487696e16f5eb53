import { clearNotes, type Journal, noteSave } from './journal.js';
import { hasSameFiles, isSameContent, type Project } from './project.js';
import { type Save, writeSave } from './saving.js';
import type { ProjectStore, Revision } from './store.js';

export type SaveState =
  | { readonly kind: 'saved' }
  | { readonly kind: 'saving' }
  /** The work is still in the page, and the next edit tries again. */
  | { readonly kind: 'failed'; readonly message: string }
  /** Another tab changed the project first. This one has saved to a copy, and goes on doing so. */
  | { readonly kind: 'copied'; readonly name: string; readonly message: string };

export const randomId = (): string =>
  Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join('');

function failure(error: unknown): SaveState {
  const isFull = (error as Error | null)?.name === 'QuotaExceededError';
  const message = isFull
    ? "This browser's storage is full, so your work is not saved. Export a zip, or delete an old project."
    : 'This browser does not let the page save your work. Export a zip to keep it.';
  return { kind: 'failed', message };
}

/** An open project, which is saved as it changes. */
export class KeptProject {
  private latest: Save;
  /** Since the store last had everything. */
  private readonly edited = new Set<string>();
  private isStored: boolean;
  private writing: Promise<void> | undefined;
  /** The name that it had before it became a copy, which the caller may go on giving. */
  private formerName: string | undefined;

  /** With no `base`, the store does not have it yet. */
  constructor(
    private readonly store: ProjectStore,
    private readonly journal: Journal | undefined,
    opened: { readonly id: string; readonly project: Project; readonly base: Revision | undefined },
    private readonly onState: (state: SaveState) => void = () => {},
  ) {
    this.latest = { ...opened, revision: { writer: randomId(), serial: 0 } };
    this.isStored = opened.base !== undefined;
    if (!this.isStored) for (const path of opened.project.files.keys()) this.edited.add(path);
  }

  get id(): string {
    return this.latest.id;
  }

  get project(): Project {
    return this.latest.project;
  }

  save({ name, main, files }: Project): void {
    const project = { name: name === this.formerName ? this.project.name : name, main, files: new Map(files) };
    if (this.isStored && project.name === this.project.name && hasSameFiles(project, this.project)) return;
    for (const [path, content] of files)
      if (!isSameContent(content, this.project.files.get(path))) this.edited.add(path);
    const { writer, serial } = this.latest.revision;
    this.latest = { ...this.latest, project, revision: { writer, serial: serial + 1 } };
    this.isStored = false;
    if (this.journal) noteSave(this.journal, this.latest, this.edited);
    this.onState({ kind: 'saving' });
    this.writing ??= this.write();
  }

  /** Resolves once the last edit is saved, or has failed to be. */
  async settled(): Promise<void> {
    while (this.writing) await this.writing;
  }

  private async write(): Promise<void> {
    let state: SaveState = { kind: 'saved' };
    try {
      while (!this.isStored) {
        const made = await writeSave(this.store, this.latest);
        if (made.id !== this.id) state = this.becomeCopy(made);
        this.isStored = made.revision === this.latest.revision;
      }
      this.edited.clear();
      if (this.journal) clearNotes(this.journal, this.latest.revision.writer);
    } catch (error) {
      state = failure(error);
    }
    this.writing = undefined;
    this.onState(state);
  }

  private becomeCopy({ id, project: { name } }: Save): SaveState {
    this.formerName = this.project.name;
    this.latest = { ...this.latest, id, project: { ...this.project, name } };
    return {
      kind: 'copied',
      name,
      message: `Another tab changed "${this.formerName}", so your work here is saved as "${name}".`,
    };
  }
}
