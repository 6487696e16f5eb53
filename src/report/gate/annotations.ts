import { positionOf, printable } from '../../base/diagnostics.js';
import type { Span } from '../../base/source.js';
import type { Broken, Checked } from '../../gate/result.js';
import { isBundled } from '../../scenario/files.js';
import { findingsOf } from './findings.js';
import { few } from './phrases.js';

const MOST_LINES = 30;

interface Problem {
  readonly at: Span | undefined;
  readonly lines: readonly string[];
}

function problemsOf(entry: Checked | Broken): Problem[] {
  if ('error' in entry) {
    return entry.error.diagnostics.map(({ at, cause, mend }) => ({ at, lines: mend ? [cause, mend] : [cause] }));
  }
  return findingsOf(entry)
    .filter(({ status }) => status === 'failed')
    .map(({ at, name, summary, details }) => ({ at, lines: [`${name}: ${summary}`, ...details] }));
}

function escaped(text: string, special: RegExp): string {
  return printable(text).replace(special, encodeURIComponent);
}

/**
 * GitHub Actions' workflow commands: one error for each line that fails, since it shows only ten for a step.
 * `fromRoot` turns a path into one from the root of the repository.
 */
export function annotationsOf(entry: Checked | Broken, fromRoot: (path: string) => string): string[] {
  const property = (text: string): string => escaped(text, /[%:,]/g);
  const byPlace = new Map<string, string[]>();
  for (const { at, lines } of problemsOf(entry)) {
    const file = at && !isBundled(at.source) ? at : undefined;
    const place = `file=${property(fromRoot(file?.source.path ?? entry.path))},line=${file ? positionOf(file).line : 1}`;
    if (!byPlace.has(place)) byPlace.set(place, []);
    byPlace.get(place)!.push(...lines);
  }
  return Array.from(byPlace, ([place, lines]) => {
    const message = few(lines, MOST_LINES).map((line) => escaped(line, /%/g));
    return `::error ${place},title=${property(`Woundlab: ${entry.path}`)}::${message.join('%0A')}`;
  });
}
