import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { posix } from 'node:path';

function wordsIn(path: string): string[] {
  try {
    return readFileSync(path, 'utf8').trim().split(/\s+/);
  } catch {
    return [];
  }
}

const lineage = (path: string): string[] => (path === '/' ? [path] : [path, ...lineage(posix.dirname(path))]);

/** The cores' worth of time that Linux's control groups allow this process. Each group above its own limits it too. */
export function cpuQuota(root: string = ''): number {
  const quotas = wordsIn(`${root}/proc/self/cgroup`).flatMap((line) => {
    // Version 2 names no controllers.
    const [, controllers, group] = /^\d+:([^:]*):(\/.*)/.exec(line) ?? [];
    if (!group || (controllers && !controllers.split(',').includes('cpu'))) return [];
    const files = controllers ? ['cpu.cfs_quota_us', 'cpu.cfs_period_us'] : ['cpu.max'];
    return lineage(group).map((path) => {
      const folder = `${root}/sys/fs/cgroup${controllers ? '/cpu' : ''}${path}`;
      const [quota, period] = files.flatMap((file) => wordsIn(`${folder}/${file}`));
      return Number(quota) / Number(period);
    });
  });
  // No limit is written as -1 or as "max".
  return Math.min(...quotas.filter((quota) => quota > 0));
}

/** Node 20 counts the machine's cores, whatever a container is allowed. */
export function availableCores(): number {
  return Math.min(availableParallelism(), Math.ceil(cpuQuota()));
}
