/** The pass before the grammar, which matches brackets and quotes so that it can say which one is at fault. */

import { refuse } from '../base/diagnostics.js';
import { LIMITS } from '../base/limits.js';
import type { Source, Span } from '../base/source.js';

export const TEXT = /"(?:\\.|[^"\\\r\n])*"|[“”„](?:\\.|[^"“”\\\r\n])*["“”]/g;
const TOKENS = new RegExp(`${TEXT.source}|#.*|/[/*]|["“”„()[\\]{}]|(?:^|[\\r\\n])[ \\t\\u00a0]*`, 'g');
const CLOSER_OF = new Map(['()', '[]', '{}'].map((pair) => [pair[0]!, pair[1]!]));
const OPENER_OF = new Map([...CLOSER_OF].map(([opener, closer]) => [closer, opener]));

interface Bracket extends Span {
  readonly mark: string;
  /** That of its line. */
  readonly indent: number;
}

function unclosed(at: Bracket): never {
  return refuse(`This "${at.mark}" is never closed.`, at, `Add the "${CLOSER_OF.get(at.mark)}" that goes with it.`);
}

function stray(at: Bracket): never {
  const mend = `Leave it out, or add the "${OPENER_OF.get(at.mark)}" that goes with it.`;
  return refuse(`This "${at.mark}" closes nothing.`, at, mend);
}

/** One missing brace shifts all the pairs after it, so it is blamed on the first pair whose indents differ. */
class Matcher {
  private readonly open: Bracket[] = [];
  private likelyUnclosed: Bracket | undefined;
  private likelyStray: Bracket | undefined;

  get isInRoundBrackets(): boolean {
    return this.open.at(-1)?.mark === '(';
  }

  take(bracket: Bracket, startsLine: boolean): void {
    if (CLOSER_OF.has(bracket.mark)) {
      if (this.open.push(bracket) <= LIMITS.nesting) return;
      refuse(`Brackets are nested more than ${LIMITS.nesting} deep.`, bracket);
    }
    const opener = this.open.pop() ?? stray(bracket.mark === '}' ? (this.likelyStray ?? bracket) : bracket);
    if (CLOSER_OF.get(opener.mark) !== bracket.mark) opener.mark === '{' ? stray(bracket) : unclosed(opener);
    if (bracket.mark !== '}') return;
    if (bracket.indent > opener.indent) this.likelyStray ??= bracket;
    if (bracket.indent < opener.indent && startsLine) this.likelyUnclosed ??= opener;
  }

  finish(): void {
    const last = this.open.at(-1);
    if (last) unclosed(last.mark === '{' ? (this.likelyUnclosed ?? last) : last);
  }
}

/** The text without comments, or line breaks inside round brackets, and with every offset as it was. */
export function flatten(source: Source): string {
  const matcher = new Matcher();
  let [indent, firstOfLine] = [0, 0];
  const text = source.text.replace(TOKENS, (mark: string, start: number) => {
    const at = { source, start, end: start + mark.length };
    if (mark.trim() === '') {
      [indent, firstOfLine] = [mark.replace(/^[\r\n]/, '').length, at.end];
      return matcher.isInRoundBrackets ? ' '.repeat(mark.length) : mark;
    }
    if (mark[0] === '#') return ' '.repeat(mark.length);
    if (mark[0] === '/')
      refuse(`There is no "${mark}".`, at, 'A comment starts with #, and runs to the end of its line.');
    if ('"“”„'.includes(mark)) refuse('This text has no closing quote.', at, 'Close it with " on the same line.');
    if (mark.length === 1) matcher.take({ ...at, mark, indent }, start === firstOfLine);
    return mark;
  });
  matcher.finish();
  return text;
}
