import { expect, test } from 'vitest';
import { cpuQuota } from '../../src/node/cores.js';
import { folder } from '../cli/folder.js';

const V1 = '3:cpuset:/\n2:cpu,cpuacct:/docker/1f\n';
const period = { 'cpu/cpu.cfs_period_us': '100000\n' };

test.each([
  ['a container', '0::/\n', { 'cpu.max': '150000 100000\n' }, 1.5],
  ['no limit', '0::/\n', { 'cpu.max': 'max 100000\n' }, Infinity],
  ['a limit on a group above', '0::/a/b\n', { 'a/cpu.max': '200000 100000', 'a/b/cpu.max': '400000 100000' }, 2],
  ['a container, in version 1', V1, { 'cpu/cpu.cfs_quota_us': '50000\n', ...period }, 0.5],
  ['no limit, in version 1', V1, { 'cpu/cpu.cfs_quota_us': '-1\n', ...period }, Infinity],
  ['no control groups', '', {}, Infinity],
])('the CPU quota with %s', (_, groups, limits, cores) => {
  const here = folder({ 'proc/self/cgroup': groups });
  for (const [name, text] of Object.entries(limits)) here.write(`sys/fs/cgroup/${name}`, text);
  expect(cpuQuota(here.root)).toBe(cores);
});
