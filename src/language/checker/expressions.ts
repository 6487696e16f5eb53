import type { Operator } from '../../dice/notation.js';
import { LIMITS } from '../../limits.js';
import { refuse } from '../diagnostics.js';
import { atMost, below, choose, equal, floor, negate, not, onPaper, times } from '../program/ops.js';
import { isWorkable } from '../program/overflow.js';
import type { Expr, Fault } from '../program/program.js';
import type { Comparison, Expression, ExpressionOf } from '../syntax.js';
import { call } from './calls.js';
import type { Checker } from './checker.js';
import { refuseUnlessShared } from './choices.js';
import { placeOf, textOf } from './places.js';
import { query } from './queries.js';
import { chance, roll } from './spot-rolls.js';
import { describe, either, expect, mendFor, NEVER, type Type, type Typed, typed } from './types.js';

type Pair = [Expr, Expr];

export const number = (c: Checker, node: Expression): Expr => expect(expression(c, node), 'number', node.at);
export const flag = (c: Checker, node: Expression): Expr => expect(expression(c, node), 'flag', node.at);

/** Works out expressions from left to right: what a later one changes does not reach back to an earlier one. */
export function inOrder(c: Checker, nodes: readonly Expression[]): Typed[] {
  let values: Typed[] = [];
  for (const node of nodes) {
    const { steps, result } = c.b.capture(() => expression(c, node));
    if (steps.length > 0) values = values.map(({ type, expr }) => ({ type, expr: c.b.hold(expr) }));
    c.b.append(steps);
    values.push(result);
  }
  return values;
}

export function numbers(c: Checker, nodes: readonly Expression[]): Expr[] {
  return inOrder(c, nodes).map((value, place) => expect(value, 'number', nodes[place]!.at));
}

const tooLarge = ({ at }: Expression): Fault => ({
  at,
  cause: () => 'This makes a number too large to work with.',
  mend: 'Cap it with min(…).',
});

/** Stops the fight before a result can become infinite. The test folds away wherever ranges are bounded. */
function finite(c: Checker, result: Expr, node: Expression): Expr {
  c.require(isWorkable(result), tooLarge(node));
  return result;
}

/** `right` is where `b` came from. */
export function arithmetic(c: Checker, operator: Operator | 'mod', [a, b]: Pair, right: Expression): Expr {
  if (operator === '+' || operator === '-') return { op: 'tidy', a: { op: operator, a, b }, overflow: tooLarge(right) };
  if (operator === '*') return finite(c, onPaper('*', a, b), right);
  if (b === 0 && right.kind === 'number') refuse('This divides by zero.', right.at);
  const [top, bottom] = [c.b.hold(a), c.b.hold(b)];
  c.require(not(equal(bottom, 0)), { at: right.at, cause: () => 'This divides by zero.' });
  const quotient = onPaper('/', top, bottom);
  if (typeof b !== 'number' || Math.abs(b) < 1) finite(c, quotient, right);
  return operator === '/' ? quotient : onPaper('-', top, times(bottom, floor(quotient)));
}

const COMPARISONS: Readonly<Record<Comparison, (a: Expr, b: Expr) => Expr>> = {
  '==': equal,
  '!=': (a, b) => not(equal(a, b)),
  '<': below,
  '<=': atMost,
  '>': (a, b) => below(b, a),
  '>=': (a, b) => atMost(b, a),
};

function comparison(c: Checker, { operator, left, right }: ExpressionOf<'comparison'>): Expr {
  const compare = COMPARISONS[operator];
  if (operator !== '==' && operator !== '!=') return compare(...(numbers(c, [left, right]) as Pair));
  const [a, b] = inOrder(c, [left, right]) as [Typed, Typed];
  const { kind } = a.type.kind === 'dice' ? a.type : either(a.type, b.type, right.at);
  if (kind === 'dice' || kind === 'pool' || kind === 'nothing') {
    refuse(`This is ${describe(a.type)}, which cannot be compared.`, left.at, mendFor(a.type, 'number'));
  }
  // An argument that is one fixed choice at this call may be any at another, so only a wider type rules a choice out.
  if (a.type.kind === 'choice' && b.type.kind === 'choice' && left.kind !== 'name') {
    refuseUnlessShared(b.type.names, a.type.names, right.at);
  }
  return compare(a.expr, b.expr);
}

/** One of two values. Only the one that is chosen is worked out. */
function branch(c: Checker, test: Expr, writeYes: () => Expr, writeNo: () => Expr): Expr | [yes: Expr, no: Expr] {
  const result = { op: 'variable', name: 'either', changes: true } as const;
  const arms: Expr[] = [];
  let isPlain = true;
  const arm = (write: () => Expr) => (): void => {
    const { steps, result: value } = c.b.capture(write);
    isPlain &&= steps.length === 0;
    c.b.append(steps);
    c.b.set(result, value);
    arms.push(value);
  };
  const { steps } = c.b.capture(() => c.b.if(test, arm(writeYes), arm(writeNo)));
  if (isPlain) return arms as Pair;
  c.b.append([{ kind: 'declare', variable: result }, ...steps]);
  return result;
}

function logic(c: Checker, { operator, left, right }: ExpressionOf<'logic'>): Expr {
  const first = flag(c, left);
  const second = (): Expr => flag(c, right);
  const result = operator === 'and' ? branch(c, first, second, () => 0) : branch(c, first, () => 1, second);
  return Array.isArray(result) ? { op: operator, a: first, b: result[operator === 'and' ? 0 : 1] } : result;
}

/** Whether it is the same when it is read twice in a row. */
function isSteady(node: Expression): boolean {
  if (node.kind === 'index') return isSteady(node.of) && isSteady(node.index);
  return node.kind === 'member' ? isSteady(node.of) : node.kind === 'name';
}

/** In `if aim == anywhere then … else aim`, the last `aim` is not `anywhere`. */
function narrowed(c: Checker, type: Type, arm: Expression, test: Expression, operator: Comparison): Type {
  if (type.kind !== 'choice' || test.kind !== 'comparison' || test.operator !== operator) return type;
  const { left, right } = test;
  if (!isSteady(arm) || textOf(left.at) !== textOf(arm.at)) return type;
  const names = type.names.filter((name) => right.kind !== 'name' || name !== right.name || c.frame.locals.has(name));
  return names.length > 0 ? { kind: 'choice', names } : NEVER.type;
}

function eitherOf(c: Checker, node: ExpressionOf<'either'>): Typed {
  const test = flag(c, node.test);
  const types: Type[] = [];
  const arm = (value: Expression, ruledOut: Comparison) => (): Expr => {
    const { type, expr } = expression(c, value);
    types.push(narrowed(c, type, value, node.test, ruledOut));
    return expr;
  };
  const result = branch(c, test, arm(node.yes, '!='), arm(node.no, '=='));
  return {
    type: either(types[0]!, types[1]!, node.no.at),
    expr: Array.isArray(result) ? choose(test, ...result) : result,
  };
}

export function expression(c: Checker, node: Expression): Typed {
  return c.piece(node.at, (): Typed => {
    switch (node.kind) {
      case 'number':
        if (node.value > LIMITS.number) refuse(`A number is at most ${LIMITS.number.toLocaleString('en')}.`, node.at);
        return typed('number', node.value);
      case 'name':
      case 'member':
      case 'index':
        return placeOf(c, node).read();
      case 'roll':
        return roll(c, node);
      case 'chance':
        return chance(c, node);
      case 'negate':
        return typed('number', negate(number(c, node.operand)));
      case 'not':
        return typed('flag', not(flag(c, node.operand)));
      case 'arithmetic':
        return typed('number', arithmetic(c, node.operator, numbers(c, [node.left, node.right]) as Pair, node.right));
      case 'comparison':
        return typed('flag', comparison(c, node));
      case 'logic':
        return typed('flag', logic(c, node));
      case 'either':
        return eitherOf(c, node);
      case 'call':
        return call(c, node);
      case 'query':
        return query(c, node);
    }
  });
}
