/** What an editor is told. It is plain data, so that it can leave a worker. */
import { type Diagnostic, InputError } from '../../base/diagnostics.js';
import type { Span } from '../../base/source.js';

export interface EditorProblem {
  readonly from: number;
  readonly to: number;
  readonly cause: string;
  readonly mend?: string | undefined;
}

export interface Hover {
  readonly from: number;
  readonly to: number;
  readonly heading: string;
  readonly about: string;
}

export interface Destination {
  readonly path: string;
  readonly from: number;
  readonly to: number;
  /** The whole file, if it is a bundled one, which no project holds. */
  readonly bundledText?: string;
}

export interface CompletionItem {
  readonly label: string;
  readonly kind: 'keyword' | 'function' | 'variable' | 'property' | 'constant';
  readonly detail?: string | undefined;
  readonly about?: string | undefined;
}

export interface Completions {
  readonly from: number;
  readonly options: readonly CompletionItem[];
}

/** What a name stands for, and where it is declared if it is not built in. */
export interface Meaning extends CompletionItem {
  readonly at?: Span | undefined;
}

/** A name in a file, with its meaning. */
export interface Mention {
  readonly from: number;
  readonly to: number;
  readonly meaning: Meaning;
}

/** The first meaning of each name. */
export function completionsOf(from: number, meanings: readonly Meaning[]): Completions | undefined {
  const options = new Map<string, CompletionItem>();
  for (const { at: _, ...option } of meanings) if (!options.has(option.label)) options.set(option.label, option);
  return options.size > 0 ? { from, options: [...options.values()] } : undefined;
}

export function diagnosticsOf(read: () => unknown): readonly Diagnostic[] {
  try {
    read();
    return [];
  } catch (error) {
    if (error instanceof InputError) return error.diagnostics;
    throw error;
  }
}
