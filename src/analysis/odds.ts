import { refuse } from '../base/diagnostics.js';
import { type Distribution, distributionOf } from '../dice/distribution.js';
import type { Dice } from '../dice/notation.js';
import { DiceError, parseDice } from '../dice/parse.js';
import { trimmed } from '../scenario/numbers.js';

export interface OddsRow {
  readonly value: number;
  readonly exactly: number;
  readonly atLeast: number;
  readonly atMost: number;
}

export interface Odds {
  readonly format: 1;
  /** In the standard spelling. */
  readonly dice: string;
  readonly mean: number;
  readonly standardDeviation: number;
  /** The probability of explosions too long to follow, which no row holds. */
  readonly cutOff: number;
  /** Lowest first. */
  readonly outcomes: readonly OddsRow[];
}

function workOut(text: string): Dice & Distribution {
  try {
    const dice = parseDice(text);
    return { ...dice, ...distributionOf(dice) };
  } catch (error) {
    if (!(error instanceof DiceError)) throw error;
    return refuse(error.cause, { source: { path: 'dice', text }, start: error.offset, end: text.length }, error.mend);
  }
}

/** The exact chance of each result of dice such as `4d6kh3`. Throws an `InputError` if they are wrong or too large. */
export function odds(text: string): Odds {
  const { text: dice, outcomes, mean, cutOff } = workOut(text);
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
  return { format: 1, dice, mean: trimmed(mean), standardDeviation: Math.sqrt(variance), cutOff, outcomes: rows };
}
