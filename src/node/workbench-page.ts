import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, relative, resolve, sep } from 'node:path';
import type { Source } from '../base/source.js';
import { isBundled } from '../scenario/files.js';
import type { Scenario } from '../scenario/scenario.js';

/** The workbench as it was built, with no project inside. */
export function workbenchPage(): string {
  const manifest = createRequire(import.meta.url).resolve('woundlab/package.json');
  return readFileSync(join(dirname(manifest), 'dist/workbench.html'), 'utf8');
}

/** A scenario's own files, itself first, by their paths from the deepest folder that holds them all. */
export function workbenchFiles({ sources }: Scenario): Map<string, string | Uint8Array> {
  const own = sources.filter((source) => !isBundled(source));
  let top = dirname(resolve(own[0]!.path));
  const stepsTo = ({ path }: Source): string[] => relative(top, resolve(path)).split(sep);
  while (own.some((source) => stepsTo(source)[0] === '..')) top = dirname(top);
  // A workbook's source is only its cells, and an exported zip needs the workbook.
  const contentOf = ({ path, text }: Source) => (/\.xlsx$/i.test(path) ? readFileSync(path) : text);
  return new Map(own.map((source) => [stepsTo(source).join('/'), contentOf(source)]));
}
