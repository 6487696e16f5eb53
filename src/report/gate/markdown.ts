import { printable } from '../../base/diagnostics.js';
import type { Broken, Checked, GateResult } from '../../gate/result.js';
import { counted } from '../format.js';
import { type Finding, findingsOf, notesOf, passesOf, tallyText, updateAdvice } from './findings.js';
import { few } from './phrases.js';

/** GitHub takes 65,536 characters in a comment. */
const MOST_CHARACTERS = 60_000;
const MOST_DETAILS = 16;

function longestTicks(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((most, ticks) => Math.max(most, ticks.length), 0);
}

// Escaping would not stop GitHub from making a mention of `@name` or a link of `#12`. Only code is left as it is.
function code(text: string): string {
  const ticks = '`'.repeat(longestTicks(text) + 1);
  const padding = text.includes('`') ? ' ' : '';
  return `${ticks}${padding}${printable(text)}${padding}${ticks}`;
}

function codeBlock(lines: readonly string[]): string {
  const text = lines.map(printable).join('\n');
  const fence = '`'.repeat(Math.max(3, longestTicks(text) + 1));
  return `${fence}text\n${text}\n${fence}`;
}

function findingBlock({ status, name, summary, details }: Finding): string {
  return `${status === 'failed' ? '❌' : '✏️'} ${code(name)}\n\n${codeBlock([summary, ...few(details, MOST_DETAILS)])}`;
}

function blocksOf(entry: Checked | Broken): string[] {
  if ('error' in entry) return [`### ⚠️ ${code(entry.path)}`, codeBlock(entry.error.message.split('\n'))];
  const notable = findingsOf(entry).filter(({ status }) => status !== 'passed');
  const rest = [...passesOf(entry).map((line) => `✓ ${line}`), ...notesOf(entry)];
  const accept = updateAdvice(entry);
  return [
    `### ${entry.passed ? '✅' : '❌'} ${code(entry.path)}`,
    ...(accept ? [codeBlock([`${accept.condition}:`, accept.command, 'Then commit the baseline.'])] : []),
    ...notable.map(findingBlock),
    ...(rest.length > 0 ? [`<details><summary>What holds</summary>\n\n${codeBlock(rest)}\n\n</details>`] : []),
  ];
}

/** For a pull-request comment or a job summary. Failures come first, and it is cut short to fit a comment. */
export function markdownText(result: GateResult): string {
  const hasPassed = (entry: Checked | Broken): number => Number('passed' in entry && entry.passed);
  const blocks = result.entries.toSorted((a, b) => hasPassed(a) - hasPassed(b)).flatMap(blocksOf);
  let length = 0;
  const kept = blocks.filter((block) => {
    length += block.length + 2;
    return length <= MOST_CHARACTERS;
  });
  const cut = blocks.length - kept.length;
  const ending = cut > 0 ? [`There is no room for ${counted(cut, 'more item')}. \`--junit\` lists them all.`] : [];
  return `${[`## Balance: ${tallyText(result)}`, ...kept, ...ending].join('\n\n')}\n`;
}
