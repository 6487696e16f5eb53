import { join, relative, resolve, sep } from 'node:path';
import type { Broken, Checked, GateResult } from '../analysis/gate/result.js';
import { refuse } from '../language/diagnostics.js';
import { annotationsOf } from '../report/gate/annotations.js';
import { junitText } from '../report/gate/junit.js';
import { markdownText } from '../report/gate/markdown.js';
import { gatePage } from '../report/gate/page.js';
import { checkedText, closingText } from '../report/gate/text.js';
import { pageText } from '../report/shell.js';
import { chartBundles } from '../run/chart-bundles.js';
import { check } from '../run/check.js';
import { writeFiles } from '../run/output.js';
import { overridesOf, type ScenarioFlags } from './flags.js';
import { runnerOptions } from './runner-options.js';
import { complain, EXIT, print, remark, terminal } from './terminal.js';

interface Flags extends ScenarioFlags {
  readonly update?: boolean;
  readonly junit?: string;
  readonly markdown?: string;
  readonly out: string;
}

const STATUSES = { passed: EXIT.done, failed: EXIT.checkFailed, broken: EXIT.badInput } as const;
const PAGE = 'before-and-after.html';

function show(entry: Checked | Broken): void {
  if ('error' in entry) remark(entry.error.message);
  else print(checkedText(entry, terminal()));
  const { GITHUB_ACTIONS, GITHUB_WORKSPACE = '.' } = process.env;
  if (GITHUB_ACTIONS !== 'true') return;
  const fromRoot = (path: string): string => relative(GITHUB_WORKSPACE, path).replaceAll(sep, '/');
  for (const annotation of annotationsOf(entry, fromRoot)) print(annotation);
}

/** A checkout that cannot be written to changes no verdict. */
async function writePage(result: GateResult, folder: string): Promise<void> {
  const page = gatePage(result);
  if (!page) return;
  const path = join(folder, PAGE);
  await writeFiles([{ path, text: pageText(page, chartBundles()) }]).then(() => remark(`Wrote ${path}`), complain);
}

export default async function checkCommand(paths: readonly string[], flags: Flags): Promise<number> {
  const { update, junit, markdown, out } = flags;
  if (junit !== undefined && markdown !== undefined && resolve(junit) === resolve(markdown)) {
    refuse(`--junit and --markdown both name ${junit}.`, undefined, 'Give each a file of its own.');
  }
  const summaries = [
    ...(junit === undefined ? [] : [{ path: junit, textOf: junitText }]),
    ...(markdown === undefined ? [] : [{ path: markdown, textOf: markdownText }]),
  ];
  const result = await check(paths, {
    ...runnerOptions(flags),
    update,
    overrides: overridesOf(flags),
    outputs: summaries.map(({ path }) => path),
    onEntry: show,
  });
  print(closingText(result, terminal()));
  await writeFiles(summaries.map(({ path, textOf }) => ({ path, text: textOf(result) })));
  await writePage(result, out);
  return STATUSES[result.status];
}
