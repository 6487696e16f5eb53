/** Dice that are rolled on the spot, and dice that are held. */
import { textOf } from '../../base/source.js';
import { DiceError } from '../../dice/error.js';
import { mapAmounts } from '../../dice/notation.js';
import type { Expression, ExpressionOf } from '../syntax.js';
import { expression, number } from './expressions.js';
import { asAmount, readDice } from './notation.js';
import type { Scope } from './scope.js';
import type { Typed } from './typed.js';
import { DICE, FLAG, NUMBER } from './types.js';

export function roll(scope: Scope, node: ExpressionOf<'roll'>): Typed {
  const { at } = node;
  scope.effect(at);
  // Dice with nothing computed are held to the same rules as a scenario's, before any fight.
  const dice = readDice(node);
  if (dice instanceof DiceError) return scope.mistake(dice.cause, at, dice.mend);
  return { kind: 'roll', roll: mapAmounts(node, (amount) => number(scope, amount)), written: at, type: NUMBER, at };
}

export function pool(scope: Scope, written: Expression): Typed {
  const arg = (written.kind === 'name' && !scope.locals.has(written.name) && written.asDice) || asAmount(written);
  if (arg.kind !== 'roll' || arg.successAt)
    return scope.mistake('A pool is made of one roll.', arg.at, 'Write: pool(3d6)');
  if (arg.explodes === '!') {
    const spelled = (mark: string): string => `pool(${textOf(arg.at).replace(/!(?=[^!]*$)/, mark)})`;
    const mend = `To add dice to the pool, write ${spelled('e')}. For one large die, write ${spelled('!!')}.`;
    return scope.mistake('Dice tools disagree on whether an explosion adds a die to the pool.', arg.at, mend);
  }
  const rolled = roll(scope, arg);
  return rolled.kind === 'roll' ? { ...rolled, kind: 'pool', type: { kind: 'pool', origin: arg.at } } : rolled;
}

export function chance(scope: Scope, { odds, size, at }: ExpressionOf<'chance'>): Typed {
  scope.effect(at);
  return { kind: 'chance', odds: number(scope, odds), size: number(scope, size), type: FLAG, at };
}

export function held(scope: Scope, node: Expression): Typed {
  const { at } = node;
  const dice = readDice(asAmount(node), (name) => scope.locals.has(name) || scope.checker.declares(name));
  if (dice instanceof DiceError) return scope.mistake(dice.cause, at, dice.mend);
  if (!dice) {
    const mend = 'Work out the rest in a rule, as in: roll(self.damage) + self.level, or (self.level)d6';
    return scope.mistake('Held dice are made of dice and plain numbers only.', at, mend);
  }
  scope.checker.usage.dice.push(dice);
  return { kind: 'held', dice, type: DICE, at };
}

export function rollHeld(scope: Scope, arg: Expression): Typed {
  const { at } = arg;
  scope.effect(at);
  const value = expression(scope, arg);
  const field = value.kind === 'field' && !value.key ? value.field : undefined;
  if (value.type.kind === 'number' && field && field.role !== 'track') {
    const mend = `To roll it each time, declare: dice ${field.role === 'option' ? 'option ' : ''}${field.name} = 1d6`;
    return scope.mistake(`"${field.name}" is a number, set once a fight.`, at, mend, [value]);
  }
  if (value.type.kind === 'number' && (arg.kind === 'roll' || arg.kind === 'arithmetic')) {
    return scope.mistake('Dice in a rule are rolled on the spot.', at, 'Leave out roll(…), which is for held dice.');
  }
  return { kind: 'roll held', dice: scope.expect(value, 'dice'), type: NUMBER, at };
}
