/** An editor's questions about a rules file. */

import type { Checker } from '../check/scope.js';
import type { Typed } from '../check/typed.js';
import { follow } from '../gather.js';
import { analyze, codeOf, lineAround, type OpenRules, type RulesAnalysis } from './analysis.js';
import { type Completions, completionsOf, type Meaning, type Mention } from './answers.js';
import { fieldMeaning, localMeaning, membersOf, ruleMeaning } from './meanings.js';
import { namesAt, partsIn } from './names.js';

/** No name is looked for further than this from the cursor. */
const REACH = 200;

const wordStart = (text: string, offset: number): number =>
  offset - /[\p{L}\p{M}\d_]*$/u.exec(text.slice(Math.max(0, offset - REACH), offset))![0].length;

/** Whether the end of a line's start lies in a comment, or in quotes but outside a `{slot}`. */
function isInWords(line: string): boolean {
  const rest = line.replace(/"(?:\\.|[^"\\])*"|#.*/g, (found) => (found[0] === '#' ? '#' : ''));
  return /^[^"]*#/.test(rest) || (rest.includes('"') && !/\b(say|count)\s*".*\{[^}]*$/i.test(rest));
}

/** The text with the quotes and words before the cursor blanked, so that a slot reads as plain code. */
function withSlotOpened(text: string, offset: number): string {
  const { start } = lineAround(text, offset);
  const line = text.slice(start, offset);
  const opened =
    line.split('"').length % 2 === 0 ? line.replace(/"[^"]*\{/, (words) => '('.padEnd(words.length)) : line;
  return text.slice(0, start) + opened;
}

export function completeRules(open: OpenRules, offset: number): Completions | undefined {
  const { path, text } = open.source;
  const line = text.slice(lineAround(text, offset).start, offset);
  const base = /^\s*extends\s+([\w-]*)$/i.exec(line)?.[1];
  if (base !== undefined) {
    return completionsOf(
      offset - base.length,
      open.files.bundledNames().map((label) => ({ label, kind: 'constant' })),
    );
  }
  const from = wordStart(text, offset);
  const isNewName = /(^|\s)(let|for|stat|option|track|choices|dice)\s+$/i.test(text.slice(offset - line.length, from));
  if (isInWords(line) || isNewName || /\d/.test(text.slice(from, offset)[0] ?? '')) return undefined;
  const analysis = analyze(open, offset);
  return analysis && completionsOf(from, namesAt(analysis, path, withSlotOpened(text, from), from));
}

/** What the checker resolved a node's name to. */
function meaningsOf(checker: Checker, node: Typed): Meaning[] {
  if (node.kind === 'local') return [localMeaning(node.local, node.type)];
  if (node.kind === 'field') return [fieldMeaning(checker, node.field)];
  if (node.kind === 'property') return membersOf(checker, node.holder?.type.kind ?? 'fight');
  if (node.kind === 'call')
    return [node.instance.rule.name, 'original'].map((label) => ({ ...ruleMeaning(node.instance.rule), label }));
  if (node.kind !== 'family') return [];
  return Array.from(node.members, ([choice, field]) => ({
    ...fieldMeaning(checker, field),
    label: field.name.slice(0, -choice.length - 1),
  }));
}

function linkAt({ gathered }: RulesAnalysis, { source, files }: OpenRules, offset: number): Mention | undefined {
  for (const one of gathered.find((file) => file.source.path === source.path)?.declarations ?? []) {
    if ((one.kind !== 'extends' && one.kind !== 'use') || offset < one.at.start || offset > one.at.end) continue;
    const at = { source: follow(one, files), start: 0, end: 0 };
    return {
      from: one.at.start,
      to: one.at.end,
      meaning: { label: one.name, kind: 'constant', detail: 'a rules file', at },
    };
  }
  return undefined;
}

export function mentionInRules(open: OpenRules, offset: number): Mention | undefined {
  const { path, text } = open.source;
  const from = wordStart(text, offset);
  const to = from + /^[\p{L}\p{M}\d_]*/u.exec(text.slice(from, from + REACH))![0].length;
  const analysis = from < to ? analyze(open, to) : undefined;
  if (!analysis) return undefined;
  const { checker } = analysis;
  const link = linkAt(analysis, open, offset);
  if (link || isInWords(text.slice(lineAround(text, from).start, from))) return link;
  const resolved = partsIn(checker, path)
    .filter(({ at }) => at.start <= from && to <= at.end)
    .sort((a, b) => a.at.end - a.at.start - (b.at.end - b.at.start))
    .slice(0, 1)
    .flatMap((part) => ('type' in part ? meaningsOf(checker, part) : []));
  const declared = checker.definitions.fields.filter(({ at }) => at.source.path === path && at.start === from);
  const isCalled = /^\s*\(/.test(codeOf(text.slice(to, to + REACH)));
  const visible = namesAt(analysis, path, withSlotOpened(text, from), from).filter(
    ({ kind }) => kind !== 'keyword' && (kind === 'function') === isCalled,
  );
  const word = text.slice(from, to).normalize().toLowerCase();
  const meaning = [...resolved, ...declared.map((field) => fieldMeaning(checker, field)), ...visible].find(
    ({ label }) => label === word,
  );
  return meaning && { from, to, meaning };
}
