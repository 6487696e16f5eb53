import { refuse } from '../../base/diagnostics.js';
import { type Journal, type UnfinishedSave, unfinishedSaves } from './journal.js';
import { KeptProject, randomId, type SaveState } from './kept-project.js';
import { checkVersion, PROJECT_VERSION } from './packed.js';
import { hasSameFiles, type Project } from './project.js';
import { copyIdOf, freeName, writeSave } from './saving.js';
import type { ProjectStore, Revision } from './store.js';

export interface ShelfEntry {
  readonly id: string;
  readonly name: string;
  readonly savedAt: number;
}

interface ShelvedProject extends ShelfEntry {
  readonly version: number;
  readonly project: Project;
  readonly base: Revision | undefined;
}

/** The projects that this browser keeps. */
export class Shelf {
  constructor(
    private readonly store: ProjectStore,
    private readonly journal?: Journal,
  ) {}

  /** Newest first. */
  async list(): Promise<ShelfEntry[]> {
    return (await this.everything()).map(({ id, name, savedAt }) => ({ id, name, savedAt }));
  }

  async open(id: string, onState?: (state: SaveState) => void): Promise<KeptProject> {
    const found = (await this.everything()).find((one) => one.id === id) ?? refuse('That project has been deleted.');
    checkVersion(found.version, `"${found.name}"`);
    return this.opened(found, onState);
  }

  /** Never overwrites: it opens a project that has the very same files, or else makes one with a free name. */
  async add(project: Project, onState?: (state: SaveState) => void): Promise<KeptProject> {
    const all = await this.everything();
    const isSame = (one: ShelvedProject): boolean =>
      one.version === PROJECT_VERSION && one.name.startsWith(project.name) && hasSameFiles(one.project, project);
    const same = all.find(isSame);
    if (same) return this.opened(same, onState);
    const name = freeName(
      project.name,
      all.map((one) => one.name),
    );
    const kept = this.opened({ id: randomId(), project: { ...project, name }, base: undefined }, onState);
    kept.save(kept.project);
    await kept.settled();
    return kept;
  }

  async remove(id: string): Promise<void> {
    for (const save of this.unfinished()) if (save.id === id || copyIdOf(save) === id) save.forget();
    await this.store.delete(id);
  }

  private opened(
    { id, project, base }: Pick<ShelvedProject, 'id' | 'project' | 'base'>,
    onState?: (state: SaveState) => void,
  ): KeptProject {
    return new KeptProject(this.store, this.journal, { id, project, base }, onState);
  }

  private unfinished(): UnfinishedSave[] {
    return this.journal ? unfinishedSaves(this.journal) : [];
  }

  /** Finishes a save that a closed page left. If the store will not take it, it is offered from the journal. */
  private async recover(save: UnfinishedSave): Promise<ShelvedProject[]> {
    const { id, base, revision } = save;
    const stored = await this.store.get(id).catch(() => undefined);
    const project = save.over(stored);
    try {
      await writeSave(this.store, { id, base, revision, project });
      save.forget();
      return [];
    } catch {
      const name = stored ? `${project.name} (recovered)` : project.name;
      const entry = { id: stored ? copyIdOf(save) : id, name, savedAt: Date.now() };
      return [{ ...entry, version: PROJECT_VERSION, project: { ...project, name }, base: undefined }];
    }
  }

  private async everything(): Promise<ShelvedProject[]> {
    const all: ShelvedProject[] = [];
    for (const save of this.unfinished()) all.push(...(await this.recover(save)));
    // Where the browser allows no store, the first save says so.
    for (const [id, { name, main, files, version, revision, savedAt }] of await this.store.entries().catch(() => [])) {
      all.push({ id, name, savedAt, version, project: { name, main, files }, base: revision });
    }
    return all.sort((a, b) => b.savedAt - a.savedAt);
  }
}
