// The Runner and the verbs of `run/` as the package exports them, with Node for their host unless another is given.
import type { Tuning, TuningTable, Weighing } from '../analysis/answers.js';
import { type FigureOptions, type Run, run as runOn } from '../run/run.js';
import { Runner as HostedRunner, type RunnerOptions, type RunOptions } from '../run/runner.js';
import { type TuneQuestion, tuneEach as tuneEachOn, tune as tuneOn } from '../run/tune.js';
import { type WeighQuestion, weigh as weighOn } from '../run/weigh.js';
import type { Scenario } from '../scenario/scenario.js';
import { onNode } from './host.js';

/** Runs fights, and keeps its worker threads from one call to the next until it is closed. */
export class Runner extends HostedRunner {
  constructor(options: RunnerOptions = {}) {
    super(onNode(options));
  }
}

/** Runs every cell of a scenario. The results depend on the scenario alone, never on the options. */
export function run(scenario: Scenario, options: FigureOptions = {}): Promise<Run> {
  return runOn(scenario, onNode(options));
}

/** Finds the setting at which a metric comes nearest to a target, in the scenario's first variant. */
export function tune(scenario: Scenario, question: TuneQuestion, options: RunOptions = {}): Promise<Tuning> {
  return tuneOn(scenario, question, onNode(options));
}

/** Does that at every point of the scenario's sweep. */
export function tuneEach(scenario: Scenario, question: TuneQuestion, options: RunOptions = {}): Promise<TuningTable> {
  return tuneEachOn(scenario, question, onNode(options));
}

/** Ranks stats and options by what one step of each does to a metric. */
export function weigh(scenario: Scenario, question: WeighQuestion, options: RunOptions = {}): Promise<Weighing> {
  return weighOn(scenario, question, onNode(options));
}
