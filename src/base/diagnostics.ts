import type { Source, Span } from './source.js';

/** A mistake in the user's input. */
export interface Diagnostic {
  readonly cause: string;
  /** The likely way to put it right. */
  readonly mend?: string | undefined;
  /** Lines to paste into the file, which follow the mend. */
  readonly paste?: readonly string[] | undefined;
  readonly at?: Span | undefined;
}

export const sentencesOf = (mend = ''): string[] => mend.split(/(?<=\.) (?=[A-Z])/);

/** Bad input, as against a fault of ours. Its message shows every diagnostic. */
export class InputError extends Error {
  override readonly name = 'InputError';
  readonly diagnostics: readonly Diagnostic[];

  constructor(diagnostics: readonly Diagnostic[]) {
    super(diagnostics.map(formatDiagnostic).join('\n\n'));
    this.diagnostics = diagnostics;
  }
}

/**
 * Abandons a reading that an earlier mistake has spoiled. Whoever throws it vouches that the mistake is noted in the
 * `Mistakes` that will be thrown at the end. It adds no diagnostic, so that one slip gives one message.
 */
export class AlreadyReported extends InputError {
  constructor() {
    super([]);
  }
}

export function refuse(cause: string, at?: Span, mend?: string): never {
  throw new InputError([{ cause, at, mend }]);
}

const MOST_SHOWN = 50;

/** Gathers mistakes, so that all those of a file are reported at once. */
export class Mistakes {
  private readonly found = new Map<string, Diagnostic>();
  private abandoned: AlreadyReported | undefined;

  get isEmpty(): boolean {
    return this.found.size === 0;
  }

  add(diagnostic: Diagnostic): void {
    const { at, cause } = diagnostic;
    if (this.found.size < MOST_SHOWN) this.found.set(`${at?.source.path}:${at?.start}:${cause}`, diagnostic);
  }

  /** Runs `action`, and notes its mistakes in place of throwing them, unless there are already as many as are shown. */
  attempt<T>(action: () => T): T | undefined {
    if (this.found.size === MOST_SHOWN) this.throwIfAny();
    try {
      return action();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (error instanceof AlreadyReported) this.abandoned ??= error;
      for (const diagnostic of error.diagnostics) this.add(diagnostic);
      return undefined;
    }
  }

  throwIfAny(): void {
    if (this.found.size === 0) {
      if (this.abandoned)
        throw new Error('A reading was given up, but no mistake was noted.', { cause: this.abandoned });
      return;
    }
    const pathOf = ({ at }: Diagnostic): string | undefined => at?.source.path;
    const all = [...this.found.values()];
    const paths = all.map(pathOf);
    const fileOf = (diagnostic: Diagnostic): number => paths.indexOf(pathOf(diagnostic));
    throw new InputError(all.sort((a, b) => fileOf(a) - fileOf(b) || (a.at?.start ?? 0) - (b.at?.start ?? 0)));
  }
}

const LINE_END = /\r\n?|\n/;

/** A long bestiary may have a mistake on every line, and each needs its place. */
const lineStarts = new WeakMap<Source, number[]>();

/** Both count from 1. */
export function positionOf({ source, start }: Span): { line: number; column: number } {
  if (!lineStarts.has(source)) {
    lineStarts.set(source, [0, ...Array.from(source.text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length)]);
  }
  const starts = lineStarts.get(source)!;
  const line = Math.max(1, starts.findLastIndex((offset) => offset <= start) + 1);
  return { line, column: start - starts[line - 1]! + 1 };
}

/** Users' text with nothing in it that a terminal would obey. */
export function printable(text: string): string {
  return text.replace(/[\t\n\r]/g, ' ').replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, '\ufffd');
}

const CONTEXT = 100;

export function formatDiagnostic({ cause, mend, paste, at }: Diagnostic): string {
  const advice = [...(mend === undefined ? [] : [`  ${mend}`]), ...(paste ? ['', ...paste] : [])];
  if (!at) return [cause, ...advice].map(printable).join('\n');
  const { line, column } = positionOf(at);
  const lead = Math.min(column - 1, CONTEXT);
  const shown = at.source.text.slice(at.start - lead, at.start + CONTEXT).split(LINE_END)[0]!;
  const carets = '^'.repeat(Math.max(1, Math.min(at.end - at.start, shown.length - lead)));
  const gutter = String(line);
  return [
    `${at.source.path}:${line}:${column}: ${cause}`,
    `  ${gutter} | ${shown}`,
    `  ${' '.repeat(gutter.length)} | ${' '.repeat(lead)}${carets}`,
    ...advice,
  ]
    .map(printable)
    .join('\n');
}

/** What `action` gives, or nothing if its input is refused. */
export const unlessRefused = <T>(action: () => T): T | undefined => new Mistakes().attempt(action);
