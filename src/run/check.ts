import { refuse } from '../base/diagnostics.js';
import type { Source } from '../base/source.js';
import type { Baseline } from '../gate/baseline.js';
import { baselineText, parseBaseline } from '../gate/baseline-file.js';
import { isSteady, judge } from '../gate/judge.js';
import type { Checked } from '../gate/result.js';
import type { Scenario } from '../scenario/scenario.js';
import { observer } from './observe.js';
import type { Runner } from './runner.js';

export interface Planned {
  readonly path: string;
  readonly scenario: Scenario;
  readonly baselinePath: string;
  /** What is stored, if anything, and what it says, unless it is damaged and about to be replaced. */
  readonly text: string | undefined;
  readonly baseline: Baseline | undefined;
}

/** A damaged baseline is refused, unless an `update` is about to replace it. */
export function readBaseline(source: Source, update: boolean): Pick<Planned, 'text' | 'baseline'> {
  // Git may have given it Windows line ends.
  const text = source.text.replaceAll('\r\n', '\n');
  const read = parseBaseline({ path: source.path, text });
  if ('damage' in read && !update) {
    const mend = 'Restore it from version control, or record it again with `woundlab check --update`.';
    refuse(`The baseline ${source.path} is damaged: ${read.damage}.`, undefined, mend);
  }
  return { text, baseline: 'damage' in read ? undefined : read };
}

/** Judges one scenario. Under `update`, `write` is given the text of its baseline if that has changed. */
export async function checkScenario(
  planned: Planned,
  runner: Runner,
  update: boolean,
  write: (text: string) => unknown,
): Promise<Checked> {
  const { path, scenario, baselinePath } = planned;
  const { recorded, ...judgement } = await judge(scenario, planned.baseline, observer(scenario, runner), update);
  const passed = judgement.checks.every(({ verdict }) => verdict === 'passed') && (update || isSteady(judgement));
  const checked = { ...judgement, path, scenario, baselinePath, passed };
  if (!recorded) return { ...checked, baseline: planned.baseline ? 'compared' : 'missing' };
  const text = baselineText(recorded);
  if (text === planned.text) return { ...checked, baseline: 'unchanged' };
  await write(text);
  return { ...checked, baseline: 'written' };
}
