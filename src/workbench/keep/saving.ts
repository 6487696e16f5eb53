/** Writes a project to the store, never over a save that its writer has not seen. */
import { PROJECT_VERSION } from './packed.js';
import type { Project } from './project.js';
import type { ProjectStore, Revision } from './store.js';

export interface Save {
  readonly id: string;
  /** What the writer opened. */
  readonly base: Revision | undefined;
  readonly revision: Revision;
  readonly project: Project;
}

export function freeName(name: string, taken: readonly string[]): string {
  let free = name;
  for (let number = 2; taken.includes(free); number++) free = `${name} ${number}`;
  return free;
}

/** It depends on the save alone, so a tab and whoever recovers its journal make the same copy. */
export const copyIdOf = ({ id, revision }: Pick<Save, 'id' | 'revision'>): string => `${id}+${revision.writer}`;

/** Gives the save as it was made: under another id and name, if somebody else had changed the project. */
export async function writeSave(store: ProjectStore, save: Save): Promise<Save> {
  const { id, base, revision, project } = save;
  let isTaken = false;
  await store.update(id, (old) => {
    const record = { ...project, version: PROJECT_VERSION, revision, savedAt: Date.now() };
    if (!old) return record;
    const { writer, serial } = old.revision;
    if (writer === revision.writer) return serial > revision.serial ? old : record;
    isTaken = writer !== base?.writer || serial !== base.serial;
    return isTaken ? old : record;
  });
  if (!isTaken) return save;
  const copyId = copyIdOf(save);
  const others = (await store.entries()).filter(([other]) => other !== copyId).map(([, { name }]) => name);
  return writeSave(store, {
    ...save,
    id: copyId,
    project: { ...project, name: freeName(`${project.name} (copy)`, others) },
  });
}
