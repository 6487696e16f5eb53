import { printable } from '../base/diagnostics.js';
import type { ReportOptions } from '../node/write-reports.js';
import { resultsJson } from '../report/json.js';
import type { Run } from '../run/run.js';
import type { Scenario } from '../scenario/scenario.js';
import { openInBrowser } from './browser.js';
import { print, remark, terminal } from './terminal.js';

export interface OutputFlags extends ReportOptions {
  readonly out: string;
  readonly json?: boolean;
  readonly open?: boolean;
}

type RunOf = (scenario: Scenario) => Run | Promise<Run>;

/** Several scenarios make a list, printed only once it is whole. */
async function presentJson(scenarios: readonly Scenario[], runOf: RunOf): Promise<void> {
  const all = [];
  for (const scenario of scenarios) all.push((await runOf(scenario)).results);
  for (const [index, results] of all.entries()) {
    if (all.length > 1) print(index === 0 ? '[' : ',');
    for (const line of resultsJson(results)) print(line);
  }
  if (all.length > 1) print(']');
}

/** Does with each scenario's run what the output flags ask. */
export async function present(scenarios: readonly Scenario[], runOf: RunOf, flags: OutputFlags): Promise<void> {
  if (flags.json) return presentJson(scenarios, runOf);
  const { summaryText } = await import('../report/summary.js');
  const { reportFolder } = await import('../node/write-reports.js');
  const folder = await reportFolder(scenarios, { ...flags, onNotice: remark });
  for (const scenario of scenarios) {
    const run = await runOf(scenario);
    print(summaryText(scenario, run.results, terminal()));
    print(`\nReport: ${printable(await folder.write(run))}${scenarios.length > 1 ? '\n\n' : ''}`);
  }
  const page = await folder.finish();
  if (scenarios.length > 1) print(`All reports: ${printable(page)}`);
  if (flags.open) openInBrowser(page);
}
