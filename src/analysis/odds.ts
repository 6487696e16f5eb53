import { refuse } from '../base/diagnostics.js';
import { LIMITS } from '../base/limits.js';
import type { Source } from '../base/source.js';
import { type Distribution, distributionOf } from '../dice/distribution.js';
import type { Dice } from '../dice/notation.js';
import { DiceError, parseDice } from '../dice/parse.js';
import { readDice } from '../language/check/notation.js';
import { parseCalculation } from '../language/parse.js';
import type { Calculation } from '../language/syntax.js';
import { trimmed } from '../scenario/numbers.js';
import type { Scenario } from '../scenario/scenario.js';
import { calculate } from './calculation.js';

export interface OddsRow {
  readonly value: number;
  readonly exactly: number;
  readonly atLeast: number;
  readonly atMost: number;
}

export interface Odds {
  readonly format: 1;
  /** What it was called, before a colon. */
  readonly name?: string;
  /** Plain dice in the standard spelling, and anything else as it was typed. */
  readonly dice: string;
  /** Whether its results are 1 for true and 0 for false, so that the mean is its chance. */
  readonly isYesOrNo?: true;
  /** What the results are of, where the roll does not say. */
  readonly meaning?: string;
  readonly mean: number;
  readonly standardDeviation: number;
  /** The probability of explosions and loops too long to follow, which no row holds. */
  readonly cutOff: number;
  /** Lowest first. */
  readonly outcomes: readonly OddsRow[];
}

export interface OddsOptions {
  /** The roll may then use its rules, and its combatants by name. They are those of its first cell. */
  readonly scenario?: Scenario | undefined;
}

type WorkedOut = Distribution & Pick<Odds, 'dice' | 'isYesOrNo' | 'meaning'>;

/** `greatsword: 2d6+4`. A table's colon follows a brace. */
const NAME = /^([^:;{"?#\n]{1,80}):/;
/** What plain dice never have, but for a comparison that counts successes or explodes. */
const OF_THE_LANGUAGE = /[;\n<>=≤≥≠?]|\b(?:let|if|and|or|not|mod)\b|\w{3}\(/i;
/** `6d10>=7` and `d6!>4`, whose sign some dice tools apply to each die. */
const SIGN_ON_DICE = /^(\d*)d(\d+)(!*|e)(?:r[or]\d+)?([<>]=?|[≤≥])(\d+)$/i;

function refuseDice(error: unknown, source: Source, more = ''): never {
  if (!(error instanceof DiceError)) throw error;
  const mend = `${error.mend ?? ''} ${more}`.trim() || undefined;
  return refuse(error.cause, { source, start: error.offset, end: source.text.length }, mend);
}

/** Reads what is not plain dice. What was meant for dice gets their own message, which is `slip`. */
function calculationIn(source: Source, slip: unknown, hasRules: boolean): Calculation {
  const { text } = source;
  const [, count, size, explodes, sign, bound] = SIGN_ON_DICE.exec(text) ?? [];
  if ((Number(count) > 1 || explodes) && Number(bound) <= Number(size)) {
    refuseDice(slip, source, `To compare the total, write ${text.replace(sign!, ` ${sign} `)}.`);
  }
  let calculation: Calculation;
  try {
    calculation = parseCalculation(source);
  } catch (error) {
    if (OF_THE_LANGUAGE.test(text) || (hasRules && /[a-z]\.[a-z]/i.test(text))) throw error;
    refuseDice(slip, source);
  }
  const { lines, result } = calculation;
  const isDice = lines.length === 0 && (!result || readDice(result) !== undefined) && !/[;#]/.test(text);
  return isDice ? refuseDice(slip, source) : calculation;
}

/** Plain dice have algorithms of their own, which reach far larger pools than the solver. */
function workOut(text: string, scenario: Scenario | undefined): WorkedOut {
  const source = { path: 'dice', text };
  let dice: Dice;
  try {
    dice = parseDice(text);
  } catch (slip) {
    const calculation = calculationIn(source, slip, scenario !== undefined);
    const { isYesOrNo, loser, ...distribution } = calculate(source, calculation, scenario?.cells[0]);
    const meaning = loser && { meaning: `The hp that ${loser} loses.` };
    return { dice: text.trim(), ...distribution, ...(isYesOrNo && { isYesOrNo }), ...meaning };
  }
  try {
    return { dice: dice.text, ...distributionOf(dice) };
  } catch (error) {
    return refuseDice(error, source);
  }
}

/**
 * The exact chance of each result of a roll: dice such as `4d6kh3`, or lines of the rules language. A name and a colon
 * may come first. Throws an `InputError` if it is wrong or too large.
 */
export function odds(text: string, { scenario }: OddsOptions = {}): Odds {
  const [label = ''] = NAME.exec(text.trimStart()) ?? [];
  const name = label.slice(0, -1).trim();
  const { dice, outcomes, mean, cutOff, ...more } = workOut(text.trimStart().slice(label.length).trim(), scenario);
  const rows: { -readonly [Key in keyof OddsRow]: number }[] = [];
  for (const { value, probability } of outcomes) {
    const last = rows.at(-1);
    if (last?.value === trimmed(value)) last.exactly += probability;
    else rows.push({ value: trimmed(value), exactly: probability, atLeast: 0, atMost: 0 });
  }
  // Each tail is summed from its own end, so that a tiny one keeps its digits.
  let [below, above] = [0, 0];
  for (const row of rows) {
    below = Math.min(1, below + row.exactly);
    row.atMost = below;
  }
  for (const row of rows.toReversed()) {
    above = Math.min(1, above + row.exactly);
    row.atLeast = above;
  }
  const variance = rows.reduce((sum, { value, exactly }) => sum + exactly * (value - mean) ** 2, 0);
  const standardDeviation = Math.sqrt(variance);
  // Results that cancel leave some rounding error, which has no true digits to hide behind.
  const figures = { mean: Math.abs(mean) < 1e-13 * standardDeviation ? 0 : trimmed(mean), standardDeviation, cutOff };
  return { format: 1, ...(name && { name }), dice, ...more, ...figures, outcomes: rows };
}

/** The odds of rolls that are to share a chart. */
export function oddsOfEach(texts: readonly string[], options?: OddsOptions): Odds[] {
  if (texts.length > LIMITS.oddsRolls) refuse(`These are ${texts.length} rolls: the limit is ${LIMITS.oddsRolls}.`);
  return texts.map((text) => odds(text, options));
}
