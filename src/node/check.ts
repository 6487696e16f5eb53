import { refuse } from '../base/diagnostics.js';
import type { Broken, Checked, GateResult } from '../gate/result.js';
import { checkScenario, type Planned } from '../run/check.js';
import { type Runner, type RunOptions, withRunner } from '../run/runner.js';
import type { Overrides } from '../scenario/scenario.js';
import { brokenBy, planCheck } from './check-plan.js';
import { onNode } from './host.js';
import { checkWritable, type NamedFile, replacing, writeFiles } from './named-files.js';

export interface CheckOptions extends RunOptions {
  /** Records each scenario's baseline anew. Nothing else ever writes one. */
  readonly update?: boolean | undefined;
  readonly overrides?: Omit<Overrides, 'variants'> | undefined;
  /** Files that the caller will write. If one is an input or cannot be written, that is refused before any fight. */
  readonly outputs?: readonly NamedFile[] | undefined;
  /** Hears of each entry as soon as it is settled. */
  readonly onEntry?: ((entry: Checked | Broken) => void) | undefined;
}

async function checkOne(planned: Planned, runner: Runner, update: boolean): Promise<Checked> {
  const { scenario, baselinePath } = planned;
  // A damaged baseline is still known by its note. Whatever else has its name is kept.
  const file = { path: baselinePath, judge: replacing(/Written by `woundlab check/, 'back up'), mend: 'Rename it.' };
  if (update) await checkWritable([file], scenario.sources);
  return checkScenario(planned, runner, update, (text) => writeFiles([{ ...file, text }]));
}

/** Judges the checks and the drift of each scenario at, or anywhere under, these paths. */
export async function check(paths: readonly string[], options: CheckOptions = {}): Promise<GateResult> {
  const { update = false, overrides = {}, outputs = [], onEntry } = options;
  if (paths.length === 0) refuse('There is nothing to check: no path was given.');
  if (update && overrides.set?.length) {
    const cause = '--update cannot be used with --set: the next check of the scenario as it is written would fail.';
    refuse(cause, undefined, 'Write the values into the scenario, or into a variant of it, and then run --update.');
  }
  const plan = planCheck(paths, overrides, update);
  await checkWritable(outputs, plan.inputs);
  const entries: (Checked | Broken)[] = [];
  await withRunner(onNode(options), async (runner) => {
    for (const planned of plan.entries) {
      const entry =
        'error' in planned
          ? planned
          : await checkOne(planned, runner, update).catch((error: unknown) => brokenBy(planned.path, error));
      entries.push(entry);
      onEntry?.(entry);
    }
  });
  const checked = entries.filter((entry) => 'passed' in entry);
  const status =
    checked.length < entries.length ? 'broken' : checked.every(({ passed }) => passed) ? 'passed' : 'failed';
  return { status, entries, skipped: plan.skipped };
}
