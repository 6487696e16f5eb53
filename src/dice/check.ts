import { LIMITS } from '../base/limits.js';
import { FUNCTIONS, isWhole, OPERATORS } from './arithmetic.js';
import { DiceError } from './error.js';
import { formatNotation } from './format.js';
import type { Dice, Notation, Roll } from './notation.js';
import { mapAmounts } from './notation.js';

type Bounded = Omit<Dice, 'text'>;
type Of<Kind> = Extract<Notation, { kind: Kind }>;

function constant(value: number): Bounded {
  if (!(Math.abs(value) <= LIMITS.number)) {
    throw new DiceError(`${value} is too large a number: the limit is ${LIMITS.number.toLocaleString('en')}.`);
  }
  return { notation: { kind: 'number', value: value + 0 }, lowest: value + 0, highest: value + 0 };
}

/** Spans the results at the corners of the parts' bounds. Where there are no dice among the parts, it is a number. */
function combined(notation: Notation, parts: readonly Bounded[], corners: readonly number[]): Bounded {
  if (parts.every((part) => part.notation.kind === 'number')) return constant(corners[0]!);
  // An explosion's endless top gives NaN against 0 or against another; the remaining corners span the result.
  const results = corners.filter((corner) => !Number.isNaN(corner));
  for (const result of results.filter(Number.isFinite)) constant(result);
  return { notation, lowest: Math.min(...results) + 0, highest: Math.max(...results) + 0 };
}

function wholeAmount(amount: Notation, what: string, least: number, most: number): Bounded {
  const found = bound(amount);
  const text = formatNotation(found.notation);
  if (!isWhole(found.notation)) {
    throw new DiceError(
      `${what} must be a whole number, not ${text}.`,
      'For half a d6, write 1d6/2. For 1 to 3, write 1d3.',
    );
  }
  if (found.lowest < least || found.highest > most) {
    throw new DiceError(`${what} must be from ${least} to ${most.toLocaleString('en')}, not ${text}.`);
  }
  return found;
}

function keptDice({ count, select, explodes, alsoDropped = constant(0) }: Roll<Bounded>): [number, number] {
  const most = explodes === 'e' && count.highest > 0 ? Infinity : count.highest;
  if (!select) return [count.lowest, most];
  const { lowest, highest } = select.count;
  if (select.action === 'keep') return [lowest, highest];
  return [count.lowest - highest - alsoDropped.highest, most - lowest - alsoDropped.lowest];
}

function facesOf(roll: Roll<Bounded>): [number, number] {
  const { die, faces, size, reroll, explodes, select, least, most, explodesFrom = size } = roll;
  if (faces) return [faces[0]!, faces.at(-1)!];
  if (die !== 'plain') return die === 'fudge' ? [-1, 1] : [11, 66];
  const lowest = reroll && !reroll.once ? reroll.upTo.lowest + 1 : (least?.lowest ?? 1);
  if (explodes !== 'e') return [lowest, explodes ? Infinity : (most ?? size).highest];
  // Each die leaves one in the pool that did not explode, so the lowest are never of a face that does.
  return [lowest, select?.action === 'keep' && select.end === 'lowest' ? explodesFrom.highest - 1 : size.highest];
}

function boundAmounts(roll: Roll<Notation>): Roll<Bounded> {
  const { kind, die, explodes, reroll, select, successAt } = roll;
  const count = wholeAmount(roll.count, 'The number of dice', 0, LIMITS.diceCount);
  const what = explodes ? 'The size of an exploding die' : 'The size of a die';
  const size = wholeAmount(roll.size, what, explodes ? 2 : 1, LIMITS.dieSize);
  const explodesFrom =
    roll.explodesFrom && wholeAmount(roll.explodesFrom, 'The lowest face to explode', 2, size.lowest);
  const least = roll.least && wholeAmount(roll.least, 'The least that a die counts as', 1, size.lowest);
  const most = roll.most && wholeAmount(roll.most, 'The most that a die counts as', least?.highest ?? 1, size.lowest);
  // Rerolling all but the faces that explode would add dice for ever.
  const rerollable = explodes === 'e' && !reroll?.once ? (explodesFrom ?? size).lowest - 2 : size.lowest - 1;
  const selected = select && wholeAmount(select.count, `The number of dice to ${select.action}`, 0, count.lowest);
  const left = count.lowest - (selected?.highest ?? 0);
  return {
    kind,
    die,
    explodes: explodes === '!!' && !select && !successAt ? '!' : explodes,
    count,
    size,
    faces: roll.faces,
    explodesFrom,
    least,
    most,
    reroll: reroll && { ...reroll, upTo: wholeAmount(reroll.upTo, 'The highest face to reroll', 0, rerollable) },
    select: select && { ...select, count: selected! },
    alsoDropped: roll.alsoDropped && wholeAmount(roll.alsoDropped, 'The number of lowest dice to drop', 0, left),
    successAt: successAt && wholeAmount(successAt, 'The lowest face to succeed', 0, LIMITS.dieSize),
  };
}

function boundRoll(written: Roll<Notation>): Bounded {
  const roll = boundAmounts(written);
  const { successAt } = roll;
  const notation = mapAmounts(roll, (amount) => amount.notation);
  const [low, high] = facesOf(roll);
  const scores = successAt ? [Number(low >= successAt.highest), Number(high >= successAt.lowest)] : [low, high];
  const totals = keptDice(roll).flatMap((kept) => scores.map((score) => (kept && score ? kept * score : 0)));
  return { notation, lowest: Math.min(...totals), highest: Math.max(...totals) };
}

function boundChance(chance: Of<'chance'>): Bounded {
  const size = wholeAmount(chance.size, 'The second number of a chance', 1, LIMITS.dieSize);
  const odds = wholeAmount(chance.odds, 'The first number of a chance', 0, size.lowest);
  return {
    notation: { kind: 'chance', odds: odds.notation, size: size.notation },
    lowest: Number(odds.lowest >= size.highest),
    highest: Number(odds.highest > 0),
  };
}

function boundBinary(binary: Of<'binary'>): Bounded {
  const [left, right] = [bound(binary.left), bound(binary.right)];
  if (binary.operator === '/' && right.lowest <= 0 && right.highest >= 0) {
    if (right.lowest === right.highest) throw new DiceError('This would divide by zero.');
    throw new DiceError(`Dividing by ${formatNotation(right.notation)} could divide by zero.`);
  }
  const operate = OPERATORS[binary.operator];
  const corners = [left.lowest, left.highest].flatMap((end) => [
    operate(end, right.lowest),
    operate(end, right.highest),
  ]);
  const endless = corners.every(Number.isNaN);
  return combined({ ...binary, left: left.notation, right: right.notation }, [left, right], endless ? [0] : corners);
}

function boundCall({ name, args }: Of<'call'>): Bounded {
  const rounds = name === 'floor' || name === 'ceil';
  if (rounds !== (args.length === 1)) {
    const mend = `Write ${name}(${rounds ? '1d6/2' : '1, 1d6-1'}).`;
    throw new DiceError(`${name} takes ${rounds ? 'one amount' : 'two amounts or more'}.`, mend);
  }
  const parts = args.map(bound);
  const corners = (['lowest', 'highest'] as const).map((end) => FUNCTIONS[name](...parts.map((part) => part[end])));
  return combined({ kind: 'call', name, args: parts.map((part) => part.notation) }, parts, corners);
}

function bound(notation: Notation): Bounded {
  switch (notation.kind) {
    case 'number':
      return constant(notation.value);
    case 'roll':
      return boundRoll(notation);
    case 'chance':
      return boundChance(notation);
    case 'binary':
      return boundBinary(notation);
    case 'call':
      return boundCall(notation);
  }
}

/** Makes sure that notation can always be rolled, and works out any part that has no dice. Throws a `DiceError`. */
export function checkDice(notation: Notation): Dice {
  const bounded = bound(notation);
  return { text: formatNotation(bounded.notation), ...bounded };
}
