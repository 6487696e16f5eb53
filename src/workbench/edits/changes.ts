import type { TextChange } from '../../base/source.js';

export function applyChanges(text: string, changes: readonly TextChange[]): string {
  const pieces = changes.map(({ from, insert }, place) => text.slice(changes[place - 1]?.to ?? 0, from) + insert);
  return pieces.join('') + text.slice(changes.at(-1)?.to ?? 0);
}

export const insertion = (at: number, insert: string): TextChange => ({ from: at, to: at, insert });

export const removal = (from: number, to: number): TextChange => ({ from, to, insert: '' });

/** The line break that a text uses. */
export const lineBreakOf = (text: string): string => /\r\n?|\n/.exec(text)?.[0] ?? '\n';
