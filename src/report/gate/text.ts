import type { Checked, GateResult } from '../../gate/result.js';
import { plain } from '../format.js';
import { paint, type Style, type Terminal } from '../terminal.js';
import { listed } from '../words.js';
import { type Finding, findingsOf, notesOf, passesOf, tallyText, updateAdvice } from './findings.js';
import { few, lineText } from './phrases.js';

type Colors = Pick<Terminal, 'color'>;

/** Past this many, a scenario's findings get one line each. */
const MOST_IN_FULL = 12;
const MOST_SHOWN = 100;

// Lines are left unwrapped, since most of them are read, and searched, in a CI log.
function findingLines({ status, name, summary, details, at }: Finding, inFull: boolean, colors: Colors): string[] {
  const mark = status === 'failed' ? paint('✗', 'red', colors) : paint('~', 'yellow', colors);
  return [
    `  ${mark} ${paint(`${name}: ${summary}`, undefined, colors)} ${paint(`[${lineText(at)}]`, 'dim', colors)}`,
    ...(inFull ? details : []).map((detail) => `      ${paint(detail, undefined, colors)}`),
  ];
}

export function checkedText(checked: Checked, colors: Colors): string {
  const [word, style]: [string, Style] = checked.passed ? ['PASS', 'green'] : ['FAIL', 'red'];
  const notable = findingsOf(checked).filter(({ status }) => status !== 'passed');
  const detailed = new Set(notable.filter(({ details }) => details.length > 0).slice(0, MOST_IN_FULL));
  const accept = updateAdvice(checked);
  const notes = [
    ...(notable.length > MOST_SHOWN ? [`And ${plain(notable.length - MOST_SHOWN)} more, which --junit lists.`] : []),
    ...notesOf(checked),
    ...(accept ? [`${accept.condition}: ${accept.command}`] : []),
  ];
  return [
    `${paint(word, style, colors)} ${paint(checked.path, 'bold', colors)}`,
    ...passesOf(checked).map((line) => `  ${paint('✓', 'green', colors)} ${paint(line, undefined, colors)}`),
    ...notable.slice(0, MOST_SHOWN).flatMap((finding) => findingLines(finding, detailed.has(finding), colors)),
    ...notes.map((note) => `  ${paint(note, 'dim', colors)}`),
  ].join('\n');
}

export function closingText(result: GateResult, colors: Colors): string {
  const { skipped, status } = result;
  const skips = skipped.length > 0 ? [`Skipped (not a scenario): ${listed(few(skipped, 20))}.`] : [];
  return [
    '',
    ...skips.map((line) => paint(line, 'dim', colors)),
    paint(`${tallyText(result)}.`, status === 'passed' ? 'green' : 'red', colors),
  ].join('\n');
}
