/** Reads a measure with the grammar of the rules, once its metrics' names have been masked so that they read as plain names. */
import { refuse } from '../base/diagnostics.js';
import { LIMITS } from '../base/limits.js';
import { commaInCall } from '../dice/marks.js';
import { SyntaxError as GrammarError, parse } from '../language/grammar.parser.js';
import type { Expression } from '../language/syntax.js';
import { partOf } from './numbers.js';
import type { Leaf } from './tree.js';

const PART = String.raw`(?:\x60[^\x60]*\x60|[\p{L}\p{M}\d_]+)`;
const NAME_OR_PERCENT = new RegExp(String.raw`(?<![\p{L}\d_.])(?:[\d.]+ ?%|(?!\d)${PART}(?:\.${PART})*)`, 'gu');
const WORDS = /^(?:and|or|not|if|then|else|mod|when)$/i;

export interface MeasureSyntax {
  readonly value: Expression;
  readonly when: Expression | undefined;
}

const BACKTICKS = 'A name with spaces or punctuation goes in backticks: `events.Knocked out`';

function refuseAt(leaf: Leaf, offset: number): never {
  const [found = ''] = /^(?:[\p{L}\d_.]+|\S)?/u.exec(leaf.text.slice(offset))!;
  const { at } = partOf(leaf, offset, offset + found.length);
  if (found === '') refuse('This measure is incomplete.', leaf.at, 'Finish it, and close every bracket.');
  if (found === '=' && offset === 0) refuse('A measure needs no "=" before it.', at, 'Leave it out.');
  if (found === '=') refuse('It takes two "=" to compare.', at, 'Write == here.');
  if (/^[<>]/.test(found) && /[<>]/.test(leaf.text.slice(0, offset)))
    refuse('Comparisons cannot be chained.', at, 'Join them with "and": 1 < rounds and rounds < 5');
  const mend = /^(if|where|given)$/i.test(found) ? 'To count only some fights, write "when" here.' : BACKTICKS;
  return refuse(`"${found}" cannot be used in this part of a measure.`, at, mend);
}

/** The spans in what it gives are places in the leaf's text. */
export function parseMeasure(leaf: Leaf): MeasureSyntax {
  const { text } = leaf;
  if (leaf.by)
    refuse('A measure cannot be a list by a variable.', leaf.at, 'Make the list a variable, and read that here.');
  if (text.length > LIMITS.measureText) refuse(`A measure has at most ${LIMITS.measureText} characters.`, leaf.at);
  const masked = text.replace(NAME_OR_PERCENT, (name: string, start: number) =>
    WORDS.test(name) || text[start + name.length] === '(' ? name : '_'.repeat(name.length),
  );
  const comma = commaInCall(masked);
  if (comma) refuse(comma.cause, leaf.at, comma.mends.join(' '));
  try {
    return parse(masked.replace(/\s/g, ' '), { source: { path: '', text }, startRule: 'Measure' });
  } catch (error) {
    if (!(error instanceof GrammarError)) throw error;
    return refuseAt(leaf, error.location.start.offset);
  }
}
