import { refuse } from '../base/diagnostics.js';
import { LIMITS } from '../base/limits.js';
import type { Source, Span } from '../base/source.js';
import { nearest } from '../base/suggest.js';
import { mendOf } from '../dice/parse.js';
import { checkAmounts } from './amounts.js';
import { flatten, TEXT } from './brackets.js';
import { type Expectation, SyntaxError as GrammarError, parse } from './grammar.parser.js';
import { habitAt } from './habits.js';
import type { Calculation, Declaration } from './syntax.js';

const DECLARATIONS =
  'rules extends use about source assume initiative option stat dice choices track record deck report rule on'.split(
    ' ',
  );
const STATEMENTS = 'let if else while repeat for table stop return say count fail'.split(' ');
const LINE_STARTS = [
  ...STATEMENTS,
  ...DECLARATIONS,
  ...'also lasting live starting side fight refuse injured maimed withdraw'.split(' '),
];

const ROW = 'A row is written "2..4: …", and several statements go between { and }.';

/** What was wanted, most telling first. A designer needs one answer, not the grammar's whole list. */
const WANTED: readonly (readonly [token: string, words: string, mend?: string])[] = [
  ['stat', 'a declaration', `Outside a rule, a line starts with one of: ${DECLARATIONS.join(', ')}.`],
  ['let', 'a statement'],
  ['a row', 'a row, such as "2..4:" or "else:"', ROW],
  ['dice', 'a value'],
  ['the end of the line', 'the end of the line', 'Each statement, row or declaration goes on a line of its own.'],
  ['{', '"{"', 'What follows goes between { and }.'],
  ['then', '"then"', 'Write: if … then … else …'],
  ['else', '"else"', 'A value must be given either way: if … then … else …'],
  [':', '":"', ROW],
  ...[')', ']', '}', '(', '=', 'in', 'means', 'track'].map((token) => [token, `"${token}"`] as const),
  ['text in quotes', 'text in quotes'],
  ['a name', 'a name', 'A name is made of letters, digits and _, and does not start with a digit.'],
  ['a file', 'the name of a rule set, or a path in quotes'],
  ['space', 'a space'],
];

/** No more of a line than this is looked at, on either side of a mistake. */
const REACH = 300;

const firstWordOf = (line: string): string => /^\s*(\p{L}*)/u.exec(line)![1]!.toLowerCase();

/** The line on which the grammar gave up. */
class Scene {
  readonly line: string;
  readonly firstWord: string;
  private readonly start: number;
  private readonly earlier: string;

  constructor(
    private readonly source: Source,
    text: string,
    private readonly offset: number,
  ) {
    const before = text.slice(Math.max(0, offset - REACH), offset);
    const lead = before.split(/[\r\n]/).at(-1)!;
    // The start of a line that is out of reach is marked, so that no word is read as its first.
    const line =
      (lead.length < REACH ? lead : `…${lead.slice(1)}`) + text.slice(offset, offset + REACH).split(/[\r\n]/)[0];
    this.line = line.replace(TEXT, (quoted) => `"${' '.repeat(quoted.length - 2)}"`);
    this.start = offset - lead.length;
    this.earlier = text.slice(0, this.start).trimEnd();
    this.firstWord = firstWordOf(line);
  }

  private span(start: number, end: number): Span {
    return { source: this.source, start: this.start + start, end: this.start + end };
  }

  refuseHabit(): void {
    const slip = habitAt(this.line, this.offset - this.start);
    if (slip) refuse(slip.cause, this.span(slip.start, slip.end), slip.mend);
  }

  /** A line may break after an operator, so one that is left dangling shows only on the next. */
  refuseDangling(): void {
    const [mark] = /(?:[-+*/=<>,]|\band|\bor)$/i.exec(this.earlier.slice(-REACH)) ?? [];
    if (!mark || !(LINE_STARTS.includes(this.firstWord) || /^\s*(?:}|$)/.test(this.line))) return;
    const end = this.earlier.length - this.start;
    refuse(`Nothing follows this "${mark}".`, this.span(end - mark.length, end), 'Finish the line, or leave it out.');
  }

  /** Refuses a line, or a block on it, that starts with the wrong word for where it is. `isOutside` is of any rule. */
  refuseFirstWord(isOutside: boolean): void {
    const opening = this.line.slice(0, this.offset - this.start).lastIndexOf('{') + 1;
    const line = this.line.slice(opening);
    if (isOutside && opening > 0) return;
    const word = firstWordOf(line);
    const indent = opening + line.search(/\S/);
    const at = this.span(indent, indent + word.length);
    const goesOn = /^\s+[\p{L}\d"]/u.test(this.line.slice(indent + word.length));
    if (isOutside && (STATEMENTS.includes(word) || /^\s*\w+(?:\.\w|\()/.test(this.line))) {
      refuse('This line is outside any rule.', at, 'Put it in a rule, or in a moment such as: on turn(self) { … }');
    }
    if (isOutside && /^\s*\w+\s*[=:]/.test(this.line) && !LINE_STARTS.includes(word)) {
      refuse(`This does not say what "${word}" is.`, at, `Write: stat ${word} = …, or else option or track.`);
    }
    if (!isOutside && goesOn && DECLARATIONS.includes(word)) {
      refuse(`"${word}" cannot be used inside a rule.`, at, 'Move it out. For a value that one rule keeps, use "let".');
    }
    const meant = goesOn && !LINE_STARTS.includes(word) && nearest(word, isOutside ? LINE_STARTS : STATEMENTS);
    if (meant) refuse(`No line starts with "${word}".`, at, `Did you mean "${meant}"?`);
  }
}

function explain(
  source: Source,
  text: string,
  offset: number,
  expected: readonly Expectation[],
  isFile: boolean,
): never {
  const tokens = expected.map((item) => ('text' in item ? item.text : 'description' in item ? item.description : ''));
  const [token = '', wanted = 'something else', mend] = WANTED.find(([token]) => tokens.includes(token)) ?? [];
  const scene = new Scene(source, text, offset);
  scene.refuseDangling();
  scene.refuseHabit();
  const before = text.slice(0, offset);
  const code = before.replace(TEXT, '');
  scene.refuseFirstWord(isFile && code.split('{').length === code.split('}').length);
  // These may open the next line, so the grammar misses them only there.
  const end = before.trimEnd().length;
  const start = ['{', 'then', 'else'].includes(token) && /[\r\n]/.test(before.slice(end)) ? end : offset;
  const found = start < offset ? '' : /^(?:[\p{L}\d_]+|.)?/u.exec(text.slice(start, start + REACH))![0];
  const shown = found === '' ? 'the end of the line' : found === '"' ? 'a quote' : `"${found}"`;
  return refuse(`Expected ${wanted}, but found ${shown}.`, { source, start, end: start + found.length }, mend);
}

/** A long sum or chain of conditions needs no brackets to be deep, and whatever walks it later must not overflow. */
function refuseIfDeep(node: object, depth: number): void {
  const at = Array.isArray(node) ? undefined : (node as { at?: Span }).at;
  if (at && depth > LIMITS.programDepth) {
    refuse(`This is more than ${LIMITS.programDepth} deep.`, at, 'Split it over several statements, or use a table.');
  }
  for (const part of Object.values(node)) {
    if (part instanceof Object && part !== at) refuseIfDeep(part, at ? depth + 1 : depth);
  }
}

function refuseIfLong({ path, text }: Source, limit: number): void {
  if (text.length > limit) refuse(`${path} is too long: the limit is ${limit.toLocaleString('en')} characters.`);
}

/** Runs the grammar on `text`, and puts its mistakes in a designer's words. */
function explained<Tree>(source: Source, text: string, isFile: boolean, read: () => Tree): Tree {
  try {
    return read();
  } catch (error) {
    if (error instanceof RangeError)
      refuse('Something in this file is nested too deeply.', { source, start: 0, end: 0 });
    if (!(error instanceof GrammarError)) throw error;
    const { start, end } = error.location;
    if (error.expected) explain(source, text, start.offset, error.expected, isFile);
    const [cause, ...mends] = error.message.split('\n');
    return refuse(cause!, { source, start: start.offset, end: end.offset }, mendOf(mends, { place: 'rule' }));
  }
}

export function parseRules(source: Source): Declaration[] {
  refuseIfLong(source, LIMITS.rulesText);
  const text = flatten(source);
  return explained(source, text, true, () => {
    const declarations = parse(text, { source });
    refuseIfDeep(declarations, 0);
    checkAmounts(declarations, text);
    return declarations;
  });
}

/** It is mostly typed on one line, so a `;` ends a statement too. */
export function parseCalculation(source: Source): Calculation {
  refuseIfLong(source, LIMITS.oddsText);
  const text = flatten(source).replace(new RegExp(`${TEXT.source}|;`, 'g'), (mark) => (mark === ';' ? '\n' : mark));
  return explained(source, text, false, () => {
    const calculation = parse(text, { source, startRule: 'Calculation' });
    const { lines, result } = calculation;
    refuseIfDeep(calculation, 0);
    checkAmounts(result ? [...lines, { kind: 'return', value: result, at: result.at }] : lines, text);
    return calculation;
  });
}

export { DECLARATIONS, LINE_STARTS, STATEMENTS };
