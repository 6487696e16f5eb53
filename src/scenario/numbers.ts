import { InputError, refuse, sentencesOf, unlessRefused } from '../base/diagnostics.js';
import { type Context, listIn } from '../dice/marks.js';
import type { Dice } from '../dice/notation.js';
import { DiceError, parseDice, soundMend } from '../dice/parse.js';
import type { Leaf } from './tree.js';

const THOUSANDS = /^[^\d.,]?[1-9]\d{0,2}([, '’\u00a0\u202f])\d{3}(?:\1\d{3})*(?:\.\d+)?$/;
const DECIMAL_COMMA = /^[^\d.,]?\d+,\d+$/;
const DATE =
  /^(\d+([.-])\d+\2\d+|\d+\/\d+\/\d{4}|\d{4}\/\d+\/\d+|\d+[-. ]+(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec))$/i;
const PERCENT = /(?<!d ?) ?(%|percent|points?|pts?|pp)$/i;

/** The part of a leaf's text from `start` to `end`, placed in the source if it stands there as it is. */
export function partOf({ text, at }: Leaf, start: number, end: number = text.length): Leaf {
  const offset = at.source.text.slice(at.start, at.end).indexOf(text);
  const place = offset < 0 ? at : { ...at, start: at.start + offset + start, end: at.start + offset + end };
  return { kind: 'leaf', text: text.slice(start, end).trim(), at: place };
}

/** What `read` makes of the leaf. If it refuses, its mend is left with only the spellings that it would take. */
export function readOrAdvise<T>(leaf: Leaf, read: (leaf: Leaf) => T): T {
  const takes = (text: string): boolean => unlessRefused(() => [read({ ...leaf, text })]) !== undefined;
  try {
    return read(leaf);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(error.diagnostics.map((one) => ({ ...one, mend: soundMend(sentencesOf(one.mend), takes) })));
  }
}

/** A number in any common spelling, or dice. `stat` is the one that it is for, if any. */
export function readAmount(leaf: Leaf, stat?: string): number | Dice {
  const { text } = leaf;
  if (/^\+?\d{1,9}$/.test(text)) return Number(text);
  const context: Context = { place: leaf.inBestiary ? 'bestiary' : 'value', stat };
  const list = listIn(text, context);
  if (list) refuse(list.cause, leaf.at, list.mends.join(' '));
  if (/^\d{1,3}(\.\d{3}){2,}$/.test(text)) refusePoints(leaf);
  if (DATE.test(text)) {
    refuse(`${text} looks like a date.`, leaf.at, 'Spreadsheets make dates of 1/2 and 2-8. Write 0.5, or the dice.');
  }
  if (/^\([\d.,]+\)$/.test(text)) {
    refuse(`${text} could be a negative number, as accounts show them.`, leaf.at, 'Write it without the brackets.');
  }
  if (PERCENT.test(text)) {
    refuse(`${text} is a percentage, where a plain number is needed.`, leaf.at, 'Write the number that the rules use.');
  }
  const grouped = THOUSANDS.exec(text);
  const bare = grouped ? text.replaceAll(grouped[1]!, '') : DECIMAL_COMMA.test(text) ? text.replace(',', '.') : text;
  try {
    const dice = parseDice(bare, context);
    return dice.notation.kind === 'number' ? dice.notation.value : dice;
  } catch (error) {
    if (!(error instanceof DiceError)) throw error;
    return refuse(error.cause, partOf(leaf, error.offset).at, error.mend);
  }
}

function refusePoints({ text, at }: Leaf): never {
  return refuse(`The point in ${text} could mark decimals or thousands.`, at, 'Write the number without it.');
}

function numberIn(leaf: Leaf): number {
  if (!/\p{N}/u.test(leaf.text)) refuse(`"${leaf.text}" is not a number.`, leaf.at);
  const amount = readAmount(leaf);
  return typeof amount === 'number'
    ? amount
    : refuse(`A number is needed here, not dice such as ${amount.text}.`, leaf.at);
}

export const readNumber = (leaf: Leaf): number => readOrAdvise(leaf, numberIn);

/** `what` names the value in a message. */
export function readWhole(leaf: Leaf, what: string, lowest: number, highest: number): number {
  return readOrAdvise(leaf, (typed) => wholeIn(typed, what, lowest, highest));
}

function wholeIn(leaf: Leaf, what: string, lowest: number, highest: number): number {
  if (/^\d{1,3}\.\d{3}$/.test(leaf.text)) refusePoints(leaf);
  const value = numberIn(leaf);
  if (Number.isInteger(value) && value >= lowest && value <= highest) return value;
  return refuse(
    `${what} must be a whole number from ${lowest} to ${highest.toLocaleString('en')}, not ${leaf.text}.`,
    leaf.at,
  );
}

/** To twelve significant digits, so that figures of any size lose their binary rounding error. */
export function trimmed(value: number): number {
  return Number.isInteger(value) ? value : Number(value.toPrecision(12));
}

/** The share meant by `5%` or `5 points`, or undefined if the text has no such unit. */
export function readPercent(leaf: Leaf): number | undefined {
  const unit = PERCENT.exec(leaf.text);
  return unit ? trimmed(readNumber(partOf(leaf, leaf.text.startsWith('±') ? 1 : 0, unit.index)) / 100) : undefined;
}

/** `5%` or `0.05`. A bare number larger than `largestBare` is more likely a percentage without its sign. */
export function readShare(leaf: Leaf, largestBare: number = 1): number {
  const percent = readPercent(leaf);
  if (percent !== undefined) return percent;
  const share = readNumber(leaf);
  if (Math.abs(share) <= largestBare) return share;
  return refuse(
    `${leaf.text} would mean ${trimmed(share * 100)}%.`,
    leaf.at,
    `Write it with a percent sign, such as ${share}%.`,
  );
}

export interface WrittenRange {
  readonly low: Leaf;
  readonly high: Leaf;
  readonly step: Leaf | undefined;
}

/** The parts of `1..6` or `0..20 by 5`, or undefined if the text is not a range. */
export function splitRange(leaf: Leaf): WrittenRange | undefined {
  const dots = /(?<=[\p{N}%] ?)(\.{2,3}|…| to )/u.exec(leaf.text);
  if (!dots || /^[^\p{N}]*[/\\]/u.test(leaf.text)) return undefined;
  const by = / (by|step) /i.exec(leaf.text);
  return {
    low: partOf(leaf, 0, dots.index),
    high: partOf(leaf, dots.index + dots[0].length, by?.index),
    step: by ? partOf(leaf, by.index + by[0].length) : undefined,
  };
}

/** Steps that a range with a fraction may have been meant to take. */
const SMALL_STEPS = [0.5, 0.25, 0.1, 0.05, 0.01];

/** What a range from `low` needs after it to come to `high`. */
export function stepFor(low: number, high: number): string {
  const step = [1, ...SMALL_STEPS].find((size) => Number.isInteger(trimmed((high - low) / size)));
  return step === 1 ? '' : ` by ${step ?? trimmed(high - low)}`;
}

/** The numbers of the range that `leaf` holds. `dice` shows how to list dice in that place. */
export function readRange(leaf: Leaf, range: WrittenRange, dice: string): { low: number; high: number; step?: number } {
  if (/d\d/i.test(leaf.text)) refuse('A range runs between numbers.', leaf.at, `List dice, as in ${dice}.`);
  const [low, high, step] = [readNumber(range.low), readNumber(range.high), range.step && readNumber(range.step)];
  if (low > high)
    refuse(
      'This range runs downward.',
      leaf.at,
      `Write ${high}..${low}${step ? ` by ${Math.abs(step)}` : stepFor(high, low)}.`,
    );
  if (step !== undefined && step <= 0) refuse('The step of a range must be more than 0.', range.step?.at);
  return { low, high, step };
}
