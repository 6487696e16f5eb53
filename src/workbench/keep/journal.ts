/**
 * A page that closes takes its unfinished writes to IndexedDB with it. So each edit is first noted in `localStorage`,
 * which is written at once, and stays there until the store has it.
 */
import { jsonOrNothing, type PackedProject, PROJECT_VERSION, pack, unpack } from './packed.js';
import type { Project } from './project.js';
import type { Save } from './saving.js';

export type Journal = Pick<Storage, 'length' | 'key' | 'getItem' | 'setItem' | 'removeItem'>;

const PREFIX = 'woundlab-journal:';

/** It holds only the files that were edited, and the paths of all. */
interface JournalRecord extends Omit<Save, 'project'> {
  readonly edited: PackedProject;
  readonly paths: readonly string[];
}

export function noteSave(journal: Journal, { project, ...save }: Save, editedPaths: ReadonlySet<string>): void {
  const files = new Map([...project.files].filter(([path]) => editedPaths.has(path)));
  const record: JournalRecord = { ...save, edited: pack({ ...project, files }), paths: [...project.files.keys()] };
  try {
    journal.setItem(PREFIX + save.revision.writer, JSON.stringify(record));
  } catch {
    // It is full. The store still gets the save, and says so if it fails too.
  }
}

export const clearNotes = (journal: Journal, writer: string): void => journal.removeItem(PREFIX + writer);

export interface UnfinishedSave extends Omit<Save, 'project'> {
  /** The whole project, given what the store has of it. */
  over(stored: Project | undefined): Project;
  /** Takes it out of the journal, unless its tab is still open and has noted a later one. */
  forget(): void;
}

export function unfinishedSaves(journal: Journal): UnfinishedSave[] {
  const keys = Array.from({ length: journal.length }, (_, place) => journal.key(place) ?? '');
  return keys
    .filter((key) => key.startsWith(PREFIX))
    .flatMap((key) => {
      const text = journal.getItem(key) ?? '';
      const record = jsonOrNothing(text) as JournalRecord | undefined;
      if (record?.edited?.version !== PROJECT_VERSION) return [];
      const { edited, paths, ...save } = record;
      const over = (stored: Project | undefined): Project => {
        const project = unpack(edited);
        const files = [...(stored?.files ?? []), ...project.files].filter(([path]) => paths.includes(path));
        return { ...project, files: new Map(files) };
      };
      const forget = (): void => {
        if (journal.getItem(key) === text) journal.removeItem(key);
      };
      return [{ ...save, over, forget }];
    });
}
