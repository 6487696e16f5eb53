import { LIMITS } from '../base/limits.js';
import { checkDice } from './check.js';
import { DiceError } from './error.js';
import { type Context, type Doubt, doubtIn, noDamageIn } from './marks.js';
import type { Dice } from './notation.js';
import { SyntaxError as NotationSyntaxError, parse } from './notation.parser.js';

export { checkDice, DiceError };

function checkSize(text: string): void {
  if (text.length > LIMITS.diceText) {
    throw new DiceError(`These dice are ${text.length} characters long: the limit is ${LIMITS.diceText}.`);
  }
  let depth = 0;
  for (const { 0: bracket, index } of text.matchAll(/[()[\]{}]/g)) {
    depth += '([{'.includes(bracket) ? 1 : -1;
    if (depth > LIMITS.nesting)
      throw new DiceError(`Brackets nest more than ${LIMITS.nesting} deep.`, undefined, index);
  }
}

const VALUE: Context = { place: 'value' };

/** Without a mend, whose spellings would have to be read in their turn. */
function read(text: string, context: Context): Dice | Doubt {
  checkSize(text);
  try {
    const doubt = doubtIn(text, context);
    if (doubt) return doubt;
    const dice = checkDice(parse(text));
    return noDamageIn(text, dice, context) ?? dice;
  } catch (error) {
    if (!(error instanceof NotationSyntaxError)) throw error;
    const [cause, ...mends] = error.message.split('\n');
    return { cause: cause!, mends, offset: error.location.start.offset };
  }
}

function loads(spelling: string, context: Context): boolean {
  // The amounts of a rule's dice may be formulas, which only its checker can judge.
  if (context.place === 'rule' && /\([^)]*[a-z]/i.test(spelling)) return true;
  try {
    return 'notation' in read(spelling, context);
  } catch (error) {
    if (error instanceof DiceError) return false;
    throw error;
  }
}

/** Joins the sentences of a mend, less any that ends in ", write …" with a spelling that would be refused too. */
export function soundMend(sentences: readonly string[], isSound: (spelling: string) => boolean): string | undefined {
  const sound = sentences.filter((sentence) => {
    const spelling = /, write (.+)\.$/.exec(sentence)?.[1];
    return spelling === undefined || isSound(spelling);
  });
  return [...new Set(sound)].join(' ') || undefined;
}

export function mendOf(sentences: readonly string[], context: Context): string | undefined {
  return soundMend(sentences, (spelling) => loads(spelling, context));
}

/** Reads dice as people type them. A plain number is dice too. Throws a `DiceError`. */
export function parseDice(text: string, context: Context = VALUE): Dice {
  const found = read(text.replace(/[\r\n]/g, ' '), context);
  if ('notation' in found) return found;
  throw new DiceError(found.cause, mendOf(found.mends, context), found.offset);
}

/** Reads notation that a program has put together, in which every mark is arithmetic. Throws a `DiceError`. */
export function calculateDice(text: string): Dice {
  checkSize(text);
  try {
    return checkDice(parse(text));
  } catch (error) {
    if (!(error instanceof NotationSyntaxError)) throw error;
    throw new DiceError(error.message.split('\n')[0]!, undefined, error.location.start.offset, true);
  }
}
