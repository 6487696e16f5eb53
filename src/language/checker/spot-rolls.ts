/** Dice that stand in a rule, and are rolled on the spot. */
import type { Roll } from '../../dice/notation.js';
import { mapAmounts } from '../../dice/notation.js';
import { refuse } from '../diagnostics.js';
import { floor } from '../program/ops.js';
import type { Expr } from '../program/program.js';
import type { Expression, ExpressionOf } from '../syntax.js';
import type { Checker } from './checker.js';
import { number, numbers } from './expressions.js';
import { diceOf } from './notation.js';
import { rollChance, rollDice, rollPool } from './rolls.js';
import { type Typed, typed } from './types.js';

/** Works out a roll's amounts. Its `words` for a replay have each computed amount in place of its formula. */
function amountsOf(c: Checker, node: ExpressionOf<'roll'>): { amounts: Roll<Expr>; words: (string | Typed)[] } {
  c.effect(node.at);
  // Dice with nothing computed are held to the same rules as a scenario's, before any fight.
  diceOf(node);
  const computed: (Expression['at'] & { readonly value: Expr })[] = [];
  const amounts = mapAmounts(node, (amount) => {
    const value = c.b.hold(number(c, amount));
    if (amount.kind !== 'number') computed.push({ ...amount.at, value });
    return value;
  });
  computed.sort((a, b) => a.start - b.start);
  const upTo = (end: number, place: number): string =>
    node.at.source.text.slice(computed[place - 1]?.end ?? node.at.start, end);
  const words = computed.flatMap(({ start, value }, place) => [upTo(start, place), typed('number', floor(value))]);
  return { amounts, words: [...words, upTo(node.at.end, computed.length)] };
}

export function roll(c: Checker, node: ExpressionOf<'roll'>): Typed {
  const { amounts, words } = amountsOf(c, node);
  const total = typed('number', rollDice(c, amounts, node.at));
  c.noteRoll(words, total);
  return total;
}

export function pool(c: Checker, arg: Expression): Typed {
  if (arg.kind !== 'roll' || arg.successAt) refuse('A pool is made of one roll.', arg.at, 'Write: pool(3d6)');
  if (arg.explodes === '!') {
    const typed = arg.at.source.text.slice(arg.at.start, arg.at.end);
    const spelled = (mark: string): string => `pool(${typed.replace(/!(?=[^!]*$)/, mark)})`;
    const mend = `To add dice to the pool, write ${spelled('e')}. For one large die, write ${spelled('!!')}.`;
    refuse('Dice tools disagree on whether an explosion adds a die to the pool.', arg.at, mend);
  }
  const { amounts, words } = amountsOf(c, arg);
  const { faces, count } = rollPool(c, amounts, arg.at);
  c.noteRoll(words);
  return { type: { kind: 'pool', faces }, expr: count };
}

export function chance(c: Checker, node: ExpressionOf<'chance'>): Typed {
  c.effect(node.at);
  const [odds, size] = numbers(c, [node.odds, node.size]).map((amount) => c.b.hold(amount)) as [Expr, Expr];
  const happens = typed('flag', rollChance(c, odds, size, node.size.at));
  c.noteRoll([typed('number', odds), ' in ', typed('number', size)], happens);
  return happens;
}
