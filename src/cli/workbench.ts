import { printable } from '../base/diagnostics.js';
import { loadScenario } from '../node/load.js';
import { namedAfter, writeOutput, writePage } from '../node/output-folder.js';
import { workbenchFiles, workbenchPage } from '../node/workbench-page.js';
import { listed } from '../report/words.js';
import { embedProject } from '../workbench/keep/embed.js';
import { openInBrowser } from './browser.js';
import type { OutputFlags } from './present.js';
import { print, remark } from './terminal.js';

const options = { onNotice: remark };

async function writeWith(path: string, out: string): Promise<string> {
  const scenario = loadScenario(path);
  const files = workbenchFiles(scenario);
  const paths = [...files.keys()];
  const text = embedProject(workbenchPage(), { name: scenario.title, main: paths[0]!, files });
  print(printable(`The page holds ${listed(paths)}.`));
  const output = { ...namedAfter(scenario), files: [{ ending: '.workbench.html', text }] };
  return (await writeOutput(out, output, options)).path;
}

export default async function workbenchCommand(path: string | undefined, { out, open }: OutputFlags): Promise<void> {
  const page = await (path === undefined
    ? writePage(out, 'workbench', workbenchPage(), options)
    : writeWith(path, out));
  print(`Workbench: ${printable(page)}`);
  if (open) openInBrowser(page);
}
