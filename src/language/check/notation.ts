import { checkDice } from '../../dice/check.js';
import { DiceError } from '../../dice/error.js';
import type { Dice, Notation } from '../../dice/notation.js';
import { mapAmounts } from '../../dice/notation.js';
import type { Expression } from '../syntax.js';

/** The expression as it is meant where a yes or no would be a mistake. */
export const asAmount = (node: Expression): Expression => (node.kind === 'comparison' && node.asDice) || node;

type IsName = (name: string) => boolean;

const FUNCTIONS = ['min', 'max', 'floor', 'ceil'] as const;

/** `onOther` is called for any part that is not dice notation. */
function notationOf(node: Expression, isName: IsName, onOther: () => void): Notation {
  const part = (inner: Expression): Notation => notationOf(asAmount(inner), isName, onOther);
  const zero = { kind: 'number', value: 0 } as const;
  if (node.kind === 'number') return { kind: 'number', value: node.value };
  if (node.kind === 'name' && node.asDice && !isName(node.name)) return part(node.asDice);
  if (node.kind === 'roll') return mapAmounts(node, part);
  if (node.kind === 'chance') return { kind: 'chance', odds: part(node.odds), size: part(node.size) };
  if (node.kind === 'negate') return { kind: 'binary', operator: '-', left: zero, right: part(node.operand) };
  if (node.kind === 'arithmetic' && node.operator !== 'mod') {
    return { kind: 'binary', operator: node.operator, left: part(node.left), right: part(node.right) };
  }
  const name = FUNCTIONS.find((known) => node.kind === 'call' && node.callee.name === known);
  if (name && node.kind === 'call') return { kind: 'call', name, args: node.args.map(part) };
  onOther();
  return zero;
}

/** The expression as dice, or what is wrong with them, if it is made of nothing but dice and plain numbers. */
export function readDice(node: Expression, isName: IsName = () => true): Dice | DiceError | undefined {
  let isNotation = true;
  const notation = notationOf(node, isName, () => {
    isNotation = false;
  });
  try {
    return isNotation ? checkDice(notation) : undefined;
  } catch (error) {
    if (error instanceof DiceError) return error;
    throw error;
  }
}

/** The expression as dice, if it is sound ones. */
export function diceOf(node: Expression, isName?: IsName): Dice | undefined {
  const dice = readDice(node, isName);
  return dice instanceof DiceError ? undefined : dice;
}
