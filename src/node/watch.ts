import { statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '../base/diagnostics.js';
import type { Files } from '../base/source.js';
import { pathFrom } from '../scenario/files.js';
import { diskFiles } from './disk.js';
import { isFolder } from './paths.js';

export interface WatchOptions {
  /** Told of each mistake, after which the watch goes on. */
  readonly onError: (error: unknown) => void;
  /** Told when a round is over, and the watch is waiting for a change. */
  readonly onWait?: () => void;
  /** Folders in which a scenario that comes or goes is a change too. */
  readonly folders?: readonly string[];
  /** Ends the watch. */
  readonly signal?: AbortSignal;
}

/** Polling sees what the system's notices miss: saves by renaming, files yet to be made, and shared drives. */
const POLL_MILLISECONDS = 40;

function stampOf(path: string): string {
  try {
    const { ino, size, ctimeMs } = statSync(path);
    return `${ino}:${size}:${ctimeMs}`;
  } catch {
    return 'missing';
  }
}

/** Gives a test of whether the folder still holds the scenarios that it holds now. */
async function folderTest(folder: string): Promise<() => boolean> {
  const { filesUnder, findScenarios } = await import('./find-scenarios.js');
  let stamps: string | undefined;
  let scenarios = '';
  const look = (): string => {
    try {
      // Files are read only when one has changed. It may be no scenario, such as a report that was just written.
      const now = isFolder(folder) ? `:${filesUnder(folder).map((path) => path + stampOf(path))}` : '';
      if (now !== stamps) scenarios = now && findScenarios(folder).scenarios.join('\n');
      stamps = now;
      return scenarios;
    } catch (error) {
      if (error instanceof InputError) return error.message;
      throw error;
    }
  };
  const first = look();
  return () => look() === first;
}

/** The disk, noting how each file stood just before it was asked for. */
function watchedFiles(stamps: Map<string, string>): Files {
  const disk = diskFiles();
  return {
    ...disk,
    read(path, at) {
      const place = pathFrom(path, at);
      if (!stamps.has(place)) stamps.set(place, stampOf(place));
      return disk.read(path, at);
    },
  };
}

/**
 * Calls `action`, and again whenever a file that it read through `files` changes.
 * A change while it is still at work aborts the signal that it was given.
 */
export async function watch(
  action: (files: Files, signal: AbortSignal) => Promise<void>,
  { onError, onWait, folders = [], signal }: WatchOptions,
): Promise<void> {
  while (!signal?.aborted) {
    const stamps = new Map<string, string>();
    const tests = await Promise.all(folders.map(folderTest));
    const isUnchanged = (): boolean =>
      [...stamps].every(([path, stamp]) => stampOf(path) === stamp) && tests.every((test) => test());
    const stale = new AbortController();
    const round = (async () => {
      try {
        await action(watchedFiles(stamps), stale.signal);
      } catch (error) {
        if (!stale.signal.aborted) onError(error);
      }
      if (!stale.signal.aborted) onWait?.();
    })();
    do await sleep(POLL_MILLISECONDS);
    while (!signal?.aborted && isUnchanged());
    stale.abort();
    // The pause lets an editor finish saving.
    await Promise.all([round, sleep(POLL_MILLISECONDS / 2)]);
  }
}
