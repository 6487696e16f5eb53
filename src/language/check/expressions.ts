import { LIMITS } from '../../base/limits.js';
import { textOf } from '../../base/source.js';
import type { Comparison, Expression, ExpressionOf } from '../syntax.js';
import { call } from './calls.js';
import { among, ranked } from './choices.js';
import { chance, roll } from './dice.js';
import { query } from './groups.js';
import { asAmount } from './notation.js';
import { read } from './places.js';
import { poolAt, reroll } from './pools.js';
import type { Scope } from './scope.js';
import type { Typed } from './typed.js';
import { choiceOf, describe, FLAG, fitsAnywhere, mendFor, NEVER, NUMBER, type Type, UNKNOWN } from './types.js';

export const number = (scope: Scope, node: Expression): Typed =>
  scope.expect(expression(scope, asAmount(node)), 'number');
export const flag = (scope: Scope, node: Expression): Typed => scope.expect(expression(scope, node), 'flag');

/** The right side of an operator. */
export function operand(scope: Scope, operator: string, node: Expression): Typed {
  const isByZero = (operator === '/' || operator === 'mod') && node.kind === 'number' && node.value === 0;
  return isByZero ? scope.mistake('This divides by zero.', node.at) : number(scope, node);
}

/** Checks what may not be evaluated, so that a rule which fails in there does not end the block. */
export function maybe<T>({ unit }: Scope, check: () => T): T {
  const { reachable } = unit;
  const checked = check();
  unit.reachable = reachable;
  return checked;
}

/** Checks two arms, of which one is evaluated. */
export function eitherArm<T>({ unit }: Scope, test: Typed, checkYes: () => T, checkNo: () => T): [T, T] {
  const { reachable } = unit;
  const known = test.kind === 'constant' ? test.value : undefined;
  unit.reachable = reachable && known !== 0;
  const yes = checkYes();
  const afterYes = unit.reachable;
  unit.reachable = reachable && known !== 1;
  const no = checkNo();
  unit.reachable ||= afterYes;
  return [yes, no];
}

function comparison(scope: Scope, node: ExpressionOf<'comparison'>): Typed {
  const { operator, at } = node;
  const isEquality = operator === '==' || operator === '!=';
  const sides = [node.left, node.right].map((side) => expression(scope, isEquality ? side : asAmount(side)));
  const [left, right] = (isEquality ? sides : ranked(scope, sides).map((side) => scope.expect(side, 'number'))) as [
    Typed,
    Typed,
  ];
  const { kind } = left.type.kind === 'dice' ? left.type : scope.union(left.type, right.type, right.at);
  if (['dice', 'pool', 'nothing', 'list', 'deck', 'text'].includes(kind)) {
    scope.mistake(`This is ${describe(left.type)}, which cannot be compared.`, left.at, mendFor(left.type, 'number'));
  }
  // An argument that is one fixed choice at this call may be any at another, so only a wider type rules a choice out.
  if (left.type.kind === 'choice' && node.left.kind !== 'name') among(scope, right, left.type.names);
  return { kind: 'comparison', operator, left, right, type: FLAG, at };
}

/** Whether it is the same when it is read twice in a row. */
function isSteady(node: Expression): boolean {
  if (node.kind === 'index') return isSteady(node.of) && isSteady(node.index);
  return node.kind === 'member' ? isSteady(node.of) : node.kind === 'name';
}

/** In `if aim == anywhere then … else aim`, the last `aim` is not `anywhere`. */
function narrowed(scope: Scope, type: Type, arm: Expression, test: Expression, operator: Comparison): Type {
  if (type.kind !== 'choice' || test.kind !== 'comparison' || test.operator !== operator) return type;
  const { left, right } = test;
  if (!isSteady(arm) || textOf(left.at) !== textOf(arm.at)) return type;
  const names = type.names.filter((name) => right.kind !== 'name' || name !== right.name || scope.locals.has(name));
  return names.length > 0 ? choiceOf(names) : NEVER;
}

function either(scope: Scope, node: ExpressionOf<'either'>): Typed {
  const test = flag(scope, node.test);
  const [yes, no] = eitherArm(
    scope,
    test,
    () => expression(scope, node.yes),
    () => expression(scope, node.no),
  );
  const ifYes = narrowed(scope, yes.type, node.yes, node.test, '!=');
  const ifNo = narrowed(scope, no.type, node.no, node.test, '==');
  return { kind: 'either', test, yes, no, type: scope.union(ifYes, ifNo, no.at), at: node.at };
}

function arithmetic(scope: Scope, { operator, at, ...node }: ExpressionOf<'arithmetic'>): Typed {
  const first = expression(scope, asAmount(node.left));
  const second = operator === '+' && first.type.kind !== 'number' ? expression(scope, asAmount(node.right)) : undefined;
  if (second && [first, second].every(({ type }) => type.kind === 'pool' || fitsAnywhere(type))) {
    const isSure = first.type.kind === 'pool' && second.type.kind === 'pool';
    if (isSure) return { kind: 'join', left: first, right: second, type: poolAt(at), at };
    // An argument of a rule that nothing calls may be a pool or a number.
    return { kind: 'mistake', parts: [first, second], type: UNKNOWN, at };
  }
  const left = scope.expect(first, 'number');
  const right = second ? scope.expect(second, 'number') : operand(scope, operator, node.right);
  return { kind: 'arithmetic', operator, left, right, type: NUMBER, at };
}

function text(scope: Scope, { text: parts, at }: ExpressionOf<'text'>): Typed {
  const gap = parts.find((part) => typeof part !== 'string');
  if (!gap) return { kind: 'constant', value: 0, type: { kind: 'text', text: parts.join('') }, at };
  return scope.mistake(
    'A text that is given to a rule has no {…} in it.',
    gap.at,
    'Give that value as another argument.',
  );
}

function each(scope: Scope, { entries, at }: ExpressionOf<'each'>): Typed {
  const values = entries.map(({ value }) => expression(scope, value));
  return { kind: 'each', values, type: values.reduce((type, one) => scope.union(type, one.type, one.at), NEVER), at };
}

function check(scope: Scope, node: Expression): Typed {
  const { at } = node;
  switch (node.kind) {
    case 'number':
      if (node.value <= LIMITS.number) return { kind: 'constant', value: node.value, type: NUMBER, at };
      return scope.mistake(`A number is at most ${LIMITS.number.toLocaleString('en')}.`, at);
    case 'name':
    case 'member':
    case 'index':
      return read(scope, node);
    case 'roll':
      return roll(scope, node);
    case 'chance':
      return chance(scope, node);
    case 'negate':
      return { kind: 'negate', operand: number(scope, node.operand), type: NUMBER, at };
    case 'not':
      return { kind: 'not', operand: flag(scope, node.operand), type: FLAG, at };
    case 'arithmetic':
      return arithmetic(scope, node);
    case 'comparison':
      return comparison(scope, node);
    case 'logic': {
      const [left, right] = [flag(scope, node.left), maybe(scope, () => flag(scope, node.right))];
      return { kind: 'logic', operator: node.operator, left, right, type: FLAG, at };
    }
    case 'either':
      return either(scope, node);
    case 'call':
      return call(scope, node);
    case 'query':
      return query(scope, node);
    case 'reroll':
      return reroll(scope, node);
    case 'text':
      return text(scope, node);
    case 'each':
      return each(scope, node);
  }
}

export const expression = (scope: Scope, node: Expression): Typed => scope.piece(node.at, () => check(scope, node));
