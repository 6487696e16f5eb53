import { readShards } from '../node/merge.js';
import { run, sampledRun } from '../run/run.js';
import type { ScenarioFlags } from './flags.js';
import { type OutputFlags, present } from './present.js';
import { runnerOptions } from './runner-options.js';
import { remark } from './terminal.js';

export default function mergeCommand(paths: readonly string[], flags: OutputFlags & ScenarioFlags): Promise<void> {
  const { scenario, tallies } = readShards(paths);
  if (tallies) return present([scenario], () => sampledRun(scenario, tallies), flags);
  for (const notice of scenario.notices) remark(notice);
  return present([scenario], () => run(scenario, runnerOptions(flags)), flags);
}
