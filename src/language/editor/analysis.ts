/** Checks rules that are still being typed, as far as they can be read. */
import { Mistakes, unlessRefused } from '../../base/diagnostics.js';
import type { Files, Source } from '../../base/source.js';
import { TEXT } from '../brackets.js';
import { checkRules } from '../check/rule-set.js';
import type { Checker } from '../check/scope.js';
import { gather, type RulesFile } from '../gather.js';
import { link } from '../link.js';
import { parseRules } from '../parse.js';
import { diagnosticsOf } from './answers.js';

/** A rules file in an editor. */
export interface OpenRules {
  readonly source: Source;
  /** The rule set that it is a part of, which may be itself. */
  readonly root: Source;
  readonly files: Files;
}

const MOST_REPAIRS = 12;

const blank = (text: string): string => text.replace(/[^\r\n]/g, ' ');

const NOT_CODE = new RegExp(`${TEXT.source}|#.*`, 'g');

/** The text without its comments and quoted words, and with every offset as it was. */
export const codeOf = (text: string): string => text.replace(NOT_CODE, blank);

export const depthOf = (code: string): number => code.split('{').length - code.split('}').length;

export function lineAround(text: string, offset: number): { start: number; end: number } {
  return { start: text.slice(0, offset).lastIndexOf('\n') + 1, end: offset + text.slice(offset).search(/\n|$/) };
}

/** Blanks a line, but for what keeps the blocks round it whole. */
function withoutLine(text: string, offset: number): string {
  const { start, end } = lineAround(text, offset);
  const line = codeOf(text.slice(start, end)).trim();
  const depth = depthOf(line);
  const kept = /^}.*{$/.test(line) ? '}else{' : depth > 0 ? 'if 0{' : depth < 0 ? '}' : '';
  const isRepaired = kept === line || kept.length > end - start;
  return text.slice(0, start) + (isRepaired ? '' : kept).padEnd(end - start) + text.slice(end);
}

const closed = (text: string): string => text + '\n}'.repeat(Math.max(0, depthOf(codeOf(text))));

/** A text that parses. Up to the cursor, all that is left of the old one is where it was. */
function repaired({ path, text }: Source, cursor: number): string {
  const mistakeIn = (text: string) => diagnosticsOf(() => parseRules({ path, text }))[0];
  const isWordStarted = /[\p{L}\d_]/u.test(text[cursor - 1] ?? '');
  const named = `${text.slice(0, cursor)}${isWordStarted ? '' : '_'}${text.slice(cursor)}`;
  for (const attempt of [text, closed(named)]) if (!mistakeIn(attempt)) return attempt;
  let rest = withoutLine(text, cursor);
  for (let repairs = 0; repairs < MOST_REPAIRS; repairs++) {
    const mistake = mistakeIn(closed(rest));
    if (!mistake) return closed(rest);
    rest = withoutLine(rest, Math.min(mistake.at?.start ?? 0, rest.length));
  }
  return text.replace(/^(?!(?:extends|use) ).*/gim, blank);
}

/** `files`, with one file as the editor has it. */
export function filesWith(files: Files, source: Source): Files {
  const swap = <Read extends Source | undefined>(read: Read) => (read?.path === source.path ? source : read);
  return {
    read: (path, at) => swap(files.read(path, at)),
    bundled: (name) => swap(files.bundled(name)),
    bundledNames: (folder) => files.bundledNames(folder),
  };
}

export interface RulesAnalysis {
  readonly checker: Checker;
  readonly gathered: readonly RulesFile[];
}

/** Undefined if a file that these rules build on cannot be read. */
export function analyze({ source, root, files }: OpenRules, cursor: number): RulesAnalysis | undefined {
  const own = { path: source.path, text: repaired(source, cursor) };
  const top = root.path === own.path ? own : root;
  return unlessRefused(() => {
    const gathered = gather(top, filesWith(files, own));
    return { gathered, checker: checkRules(link(gathered, new Mistakes()), gathered.at(-1)!.source, {}).checker };
  });
}
