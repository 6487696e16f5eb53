import { type Diagnostic, InputError, positionOf, sentencesOf } from '../../base/diagnostics.js';
import type { Files, Source, Span } from '../../base/source.js';
import type { Destination } from '../../language/editor/answers.js';
import { isBundled, memoryFiles } from '../../scenario/files.js';
import { sourceOf } from '../../scenario/source-of.js';
import type { Project } from '../keep/project.js';

export function filesOf({ files }: Project, bundled: readonly Source[]): Files {
  const own = [...files].map(([path, content]) => ({ path, text: typeof content === 'string' ? content : '' }));
  const texts = memoryFiles([...own, ...bundled]);
  return {
    ...texts,
    // A workbook is unpacked only if the scenario names it.
    read(path, at) {
      const source = texts.read(path, at);
      const content = files.get(source.path);
      return typeof content === 'object' ? sourceOf(source.path, content) : source;
    },
  };
}

export function destinationOf({ source, start, end }: Span): Destination {
  return { path: source.path, from: start, to: end, ...(isBundled(source) && { bundledText: source.text }) };
}

/** A mistake as the page shows it. */
export interface Trouble extends Omit<Diagnostic, 'at'> {
  readonly at?: (Destination & { readonly line: number }) | undefined;
}

/** An error's own fields do not cross between threads, so mistakes travel as data. */
export type Attempt<T> = { readonly value: T } | { readonly troubles: readonly Trouble[] };

const FOR_A_TERMINAL = / --[a-z]|`woundlab /;

/** A hint without its sentences about commands and their options. */
function hintFor(mend = '', paste: readonly string[] = []): string | undefined {
  const words = sentencesOf(mend)
    .filter((sentence) => !FOR_A_TERMINAL.test(sentence))
    .join(' ');
  return words ? [words, ...(words === mend ? paste : [])].join('\n') : undefined;
}

export function troublesOf(error: unknown): Trouble[] {
  if (!(error instanceof InputError)) throw error;
  return error.diagnostics.map(({ cause, mend, paste, at }) => ({
    cause,
    mend: hintFor(mend, paste),
    at: at && { ...destinationOf(at), line: positionOf(at).line },
  }));
}

export async function attempted<T>(action: () => T | Promise<T>): Promise<Attempt<T>> {
  try {
    return { value: await action() };
  } catch (error) {
    return { troubles: troublesOf(error) };
  }
}
