import type { InputError } from '../base/diagnostics.js';
import type { Scenario } from '../scenario/scenario.js';
import type { Judgement } from './judge.js';

/** What the gate made of one scenario. */
export interface Checked extends Omit<Judgement, 'recorded'> {
  readonly path: string;
  readonly scenario: Scenario;
  readonly baselinePath: string;
  /** The last two come of `update`, under which drift is shown and fails nothing. */
  readonly baseline: 'compared' | 'missing' | 'written' | 'unchanged';
  readonly passed: boolean;
}

/** A path that could not be checked, and why. */
export interface Broken {
  readonly path: string;
  readonly error: InputError;
}

export interface GateResult {
  /** `broken` if anything could not be checked, whatever became of the rest. */
  readonly status: 'passed' | 'failed' | 'broken';
  readonly entries: readonly (Checked | Broken)[];
  /** YAML and JSON files in the folders that are no scenario. */
  readonly skipped: readonly string[];
}
