// The one way in which files reach the disk: drafted beside their place, and then renamed, all or none, under a lock.
import { createHash, randomUUID } from 'node:crypto';
import {
  chmodSync,
  closeSync,
  constants,
  copyFileSync,
  linkSync,
  mkdirSync,
  openSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { locked } from './lock.js';
import { attempt, isFolder, isTaken, realPath, within } from './paths.js';
import { uninterrupted } from './signals.js';

/** Whole, or in parts. */
export type Text = string | Iterable<string>;

export const partsOf = (text: Text): Iterable<string> => (typeof text === 'string' ? [text] : text);

/** What may be done with a file that is in the way. One that is only likely to be ours is kept as `NAME.bak`. */
export type Permission = 'replace' | 'back up' | 'leave';

export interface Draft {
  readonly path: string;
  readonly sha256: string;
}

export interface FileMove {
  readonly draft: Draft;
  readonly path: string;
  readonly permission: Permission;
}

/** Node's own recursive mkdir never returns where a folder that exists answers ENOENT, as /proc does. */
function makeFolder(path: string): void {
  if (isTaken(path)) return;
  if (dirname(path) !== path) makeFolder(dirname(path));
  try {
    mkdirSync(path);
  } catch (error) {
    // Shards that start together may make the same folder.
    if (!isFolder(path)) throw error;
  }
}

function backupPath(path: string): string {
  for (let number = 1; ; number++) {
    const backup = number === 1 ? `${path}.bak` : `${path}.${number}.bak`;
    if (!isTaken(backup)) return backup;
  }
}

/** Gives a file a second name, so that its own is never missing. Some disks have no hard links. */
function duplicate(path: string, copy: string): void {
  try {
    linkSync(path, copy);
  } catch {
    copyFileSync(path, copy, constants.COPYFILE_EXCL);
  }
}

export class Transaction {
  private readonly scratch: string[] = [];

  constructor(private readonly folder: string) {}

  /** `meant` is the path that a message names. */
  draft(text: Text, meant: string): Draft {
    return attempt('write', meant, () => {
      makeFolder(this.folder);
      const path = this.scratchPath(this.folder);
      const hash = createHash('sha256');
      const file = openSync(path, 'wx');
      try {
        for (const part of partsOf(text)) {
          const bytes = Buffer.from(part);
          hash.update(bytes);
          writeFileSync(file, bytes);
        }
      } finally {
        closeSync(file);
      }
      return { path, sha256: hash.digest('hex') };
    });
  }

  /** Look at the files that are in the way, and `commit`, only inside `action`. */
  exclusively<T>(action: () => T): Promise<T> {
    return locked(this.folder, action);
  }

  /** Gives each draft its name. If one cannot have it, everything is put back, drafts included. */
  commit(moves: readonly FileMove[]): void {
    const undo: (() => void)[] = [];
    try {
      for (const move of moves) attempt('write', move.path, () => this.move(move, undo));
    } catch (error) {
      for (const step of undo.reverse()) step();
      throw error;
    }
  }

  cleanUp(): void {
    for (const path of this.scratch) if (isTaken(path)) rmSync(path);
  }

  private move({ draft, path, permission }: FileMove, undo: (() => void)[]): void {
    const target = realPath(path);
    const old = statSync(target, { throwIfNoEntry: false });
    if (!old) {
      renameSync(draft.path, target);
      undo.push(() => renameSync(target, draft.path));
      return;
    }
    const kept = permission === 'back up' ? backupPath(target) : this.scratchPath(dirname(target));
    duplicate(target, kept);
    undo.push(() => rmSync(kept, { force: true }));
    if (statSync(draft.path).mode !== old.mode) chmodSync(draft.path, old.mode);
    renameSync(draft.path, target);
    undo.push(() => {
      duplicate(target, draft.path);
      renameSync(kept, target);
    });
  }

  private scratchPath(folder: string): string {
    this.scratch.push(within(folder, `.woundlab-draft-${randomUUID()}`));
    return this.scratch.at(-1)!;
  }
}

/** Ctrl-C waits for the end of it, and no draft is left behind. */
export function transact<T>(folder: string, action: (transaction: Transaction) => T | Promise<T>): Promise<T> {
  return uninterrupted(async () => {
    const transaction = new Transaction(folder);
    try {
      return await action(transaction);
    } finally {
      transaction.cleanUp();
    }
  });
}
