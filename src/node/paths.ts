import { lstatSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, normalize, resolve, sep } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { refuse } from '../base/diagnostics.js';

/** The system's words for why a call failed, if it was the system that refused. */
export function reasonFor(error: unknown): string | undefined {
  return getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
}

/** Turns the system's refusal to `verb` a path into a message. */
export function attempt<T>(verb: string, path: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    const reason = reasonFor(error);
    if (reason === undefined) throw error;
    return refuse(`Cannot ${verb} ${path}: ${reason}.`);
  }
}

/**
 * The same for every name of one file, even one that is not there yet. Inode numbers would not do: some disks have none.
 * Only the native `realpath` follows a link before the `..` that comes after it.
 */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return dirname(path) === path ? resolve(path) : join(realPath(dirname(path)), basename(path));
  }
}

export function isAmong(path: string, others: readonly { readonly path: string }[]): boolean {
  const real = realPath(path);
  return others.some((other) => realPath(other.path) === real);
}

/** `plain` is `path` with each `..` cancelled. It is a fair name for it unless one of those came after a link. */
export function plainIfSame(path: string, plain: string): string {
  return !path.includes('..') || realPath(dirname(path)) === realPath(dirname(plain)) ? plain : path;
}

/** Like `join`, but right where the folder is named through a link and `..`. */
export function within(folder: string, name: string): string {
  const path = `${folder || '.'}${sep}${name}`;
  return plainIfSame(path, normalize(path));
}

/** Whether anything has this name, be it only a broken link. */
export function isTaken(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch {
    return false;
  }
}

export function isFolder(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
  } catch {
    return false;
  }
}
