import { printable } from '../base/diagnostics.js';
import { chartBundles } from '../node/chart-bundles.js';
import { loadScenario } from '../node/load.js';
import { checkFolder, namedAfter, writeOutput } from '../node/output-folder.js';
import type { ChartBundles } from '../report/shell.js';
import type { Terminal } from '../report/terminal.js';
import type { Hosted, RunOptions } from '../run/runner.js';
import { atPoint } from '../scenario/changes.js';
import type { Scenario } from '../scenario/scenario.js';
import { openInBrowser } from './browser.js';
import { overridesOf, type ScenarioFlags } from './flags.js';
import type { OutputFlags } from './present.js';
import { runnerOptions } from './runner-options.js';
import { print, remark, terminal } from './terminal.js';

export interface QuestionFlags extends ScenarioFlags, OutputFlags {
  readonly at?: readonly string[];
}

export interface Question<Answer> {
  /** The command's name, which its report's name ends with. */
  readonly name: string;
  ask(scenario: Scenario, options: Hosted<RunOptions>): Promise<Answer>;
  text(scenario: Scenario, answer: Answer, terminal: Terminal): string;
  page(scenario: Scenario, answer: Answer, bundles: ChartBundles): string;
  csv?(answer: Answer): string;
}

/** Asks a question of a scenario file, and does with the answer what the output flags ask. */
export async function answer<Answer>(path: string, flags: QuestionFlags, question: Question<Answer>): Promise<void> {
  const whole = loadScenario(path, overridesOf(flags));
  const scenario = flags.at ? atPoint(whole, flags.at) : whole;
  for (const notice of scenario.notices) remark(notice);
  const ask = (): Promise<Answer> => question.ask(scenario, runnerOptions(flags));
  if (flags.json) return print(JSON.stringify(await ask()));

  await checkFolder(flags.out);
  const answered = await ask();
  print(question.text(scenario, answered, terminal()));
  const files = [{ ending: `.${question.name}.html`, text: question.page(scenario, answered, chartBundles()) }];
  if (question.csv) files.push({ ending: `.${question.name}.csv`, text: question.csv(answered) });
  const { path: report } = await writeOutput(flags.out, { ...namedAfter(scenario), files }, { onNotice: remark });
  print(`\nReport: ${printable(report)}`);
  if (question.csv) print(`Spreadsheet: ${printable(report.replace(/html$/, 'csv'))}`);
  if (flags.open) openInBrowser(report);
}
