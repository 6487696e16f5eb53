import { randomUUID } from 'node:crypto';
import { readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { attempt, within } from './paths.js';

const PREFIX = '.woundlab-lock-';
/** In milliseconds. A lock is held only while finished files are renamed, so one this old was left by a killed run. */
const STALE = 15_000;
const LONGEST_WAIT = 1_000;

/** Puts this lock file in the folder, and tells whether it is the only one. Stale ones are cleared away. */
function acquire(folder: string, name: string): boolean {
  writeFileSync(within(folder, name), '');
  const timeOf = (lock: string): number | undefined =>
    statSync(within(folder, lock), { throwIfNoEntry: false })?.mtimeMs;
  // Both times are the disk's, since machines that share a drive need not share a clock.
  const now = timeOf(name)!;
  const others = readdirSync(folder).filter((other) => other.startsWith(PREFIX) && other !== name);
  for (const other of others) {
    if (Math.abs(now - (timeOf(other) ?? now)) > STALE) rmSync(within(folder, other), { force: true });
  }
  return others.length === 0;
}

/**
 * Runs `action` while no other run is changing the folder. Of two that try at once, at least one sees the other's
 * lock file and backs off. No name is used twice, so clearing a stale lock can never remove a fresh one.
 */
export async function locked<T>(folder: string, action: () => T): Promise<T> {
  for (let wait = 4; ; wait = Math.min(wait * 2, LONGEST_WAIT)) {
    const name = PREFIX + randomUUID();
    try {
      if (attempt('write', folder, () => acquire(folder, name))) return action();
    } finally {
      rmSync(within(folder, name), { force: true });
    }
    await sleep(Math.random() * wait);
  }
}
