import { relative, sep } from 'node:path';
import { refuse } from '../base/diagnostics.js';
import type { Broken, Checked, GateResult } from '../gate/result.js';
import { chartBundles } from '../node/chart-bundles.js';
import { check } from '../node/check.js';
import { replacing, writeFiles } from '../node/named-files.js';
import { writePage } from '../node/output-folder.js';
import { isTaken, realPath, within } from '../node/paths.js';
import { annotationsOf } from '../report/gate/annotations.js';
import { junitText } from '../report/gate/junit.js';
import { markdownText } from '../report/gate/markdown.js';
import { gatePage, needsPage } from '../report/gate/page.js';
import { checkedText, closingText } from '../report/gate/text.js';
import { pageText } from '../report/shell.js';
import { overridesOf, type ScenarioFlags } from './flags.js';
import { runnerOptions } from './runner-options.js';
import { complain, EXIT, print, remark, terminal } from './terminal.js';

interface CheckFlags extends ScenarioFlags {
  readonly update?: boolean;
  readonly junit?: readonly string[];
  readonly markdown?: readonly string[];
  readonly out: string;
}

const STATUSES = { passed: EXIT.done, failed: EXIT.checkFailed, broken: EXIT.badInput } as const;
const PAGE = 'before-and-after';

/** Each may replace an earlier file of its own kind, which is known by how it begins. */
const SUMMARIES = [
  { flag: 'junit', textOf: junitText, kind: /^<\?xml.*\s+<testsuites name="woundlab check"/, example: 'junit.xml' },
  { flag: 'markdown', textOf: markdownText, kind: /^## Balance: [\d,]+ scenarios? /, example: 'summary.md' },
] as const;

function show(entry: Checked | Broken): void {
  if ('error' in entry) remark(entry.error.message);
  else print(checkedText(entry, terminal()));
  const { GITHUB_ACTIONS, GITHUB_WORKSPACE = '.' } = process.env;
  if (GITHUB_ACTIONS !== 'true') return;
  const fromRoot = (path: string): string => relative(GITHUB_WORKSPACE, path).replaceAll(sep, '/');
  for (const annotation of annotationsOf(entry, fromRoot)) print(annotation);
}

/** A checkout that cannot be written to changes no verdict. */
async function writeGatePage(result: GateResult, folder: string): Promise<void> {
  // An earlier page must not go on telling of a failure.
  if (!needsPage(result) && !isTaken(within(folder, `${PAGE}.html`))) return;
  const page = gatePage(result);
  const written = writePage(folder, PAGE, pageText(page, chartBundles()), { onNotice: remark });
  await written.then((path) => remark(`Wrote ${path}`), complain);
}

export default async function checkCommand(paths: readonly string[], flags: CheckFlags): Promise<number> {
  const { update, junit = [], markdown = [], out } = flags;
  const shared = junit.find((path) => markdown.map(realPath).includes(realPath(path)));
  if (shared) refuse(`--junit and --markdown both name ${shared}.`, undefined, 'Give each a file of its own.');
  const summaries = SUMMARIES.flatMap(({ flag, textOf, kind, example }) => {
    const mend = `--${flag} takes the file to write, as in --${flag} ${example}. It replaces only an earlier summary.`;
    return [...new Set(flags[flag])].map((path) => ({ path, textOf, judge: replacing(kind), mend }));
  });
  const result = await check(paths, {
    ...runnerOptions(flags),
    update,
    overrides: overridesOf(flags),
    outputs: summaries,
    onEntry: show,
  });
  print(closingText(result, terminal()));
  for (const summary of summaries) await writeFiles([{ ...summary, text: summary.textOf(result) }]);
  await writeGatePage(result, out);
  return STATUSES[result.status];
}
