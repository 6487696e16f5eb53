import { BUILT_INS } from '../built-ins.js';
import type { Body, Statement, StatementOf } from '../syntax.js';
import { SPECIAL_FORMS } from './calls.js';
import { bind } from './choices.js';
import { eitherArm, expression, flag, maybe, number, operand } from './expressions.js';
import { selection } from './groups.js';
import { asAmount } from './notation.js';
import { change } from './places.js';
import { copiedTo } from './pools.js';
import type { Loop, Scope } from './scope.js';
import { table } from './tables.js';
import { count, say } from './templates.js';
import type { StatementForm, TypedBody } from './typed.js';
import { NOTHING, type Type } from './types.js';

function define(scope: Scope, { local: name, value: node }: StatementOf<'let'>): StatementForm {
  const given = expression(scope, node);
  if (scope.locals.has(name.name)) {
    const cause = `There is already a "${name.name}" here.`;
    return { kind: 'do', action: scope.mistake(cause, name.at, `To change it, leave out "let".`, [given]) };
  }
  const isEmpty = given.type.kind === 'nothing';
  const value = isEmpty ? scope.mistake('This gives no result to keep.', node.at, undefined, [given]) : given;
  const kept = scope.changes(name.name) ? copiedTo(name.at, value) : value;
  return { kind: 'let', local: bind(scope, name, kept.type), value: kept };
}

function assign(scope: Scope, { target, operator, value }: StatementOf<'assign'>): StatementForm {
  const checkValue = ({ kind }: Type) =>
    operator === null
      ? expression(scope, kind === 'number' ? asAmount(value) : value)
      : operand(scope, operator, value);
  return { kind: 'assign', operator, ...change(scope, target, operator !== null, checkValue) };
}

function giveBack(scope: Scope, { value: node, at }: StatementOf<'return'>): StatementForm {
  const { unit } = scope;
  const { at: origin, body: lines } = unit.of.rule!;
  const given = node ? expression(scope, node) : undefined;
  // The pools of several returns meet in one table.
  const isOnly = !unit.result && lines.at(-1)!.at === at;
  const value = given && !isOnly ? copiedTo(origin, given) : given;
  const type = value?.type ?? NOTHING;
  if (unit.result && (unit.result.kind === 'nothing') !== (type.kind === 'nothing')) {
    if (!unit.hasMistake) scope.mistake('One "return" of this rule gives a result, and another does not.', at);
  } else unit.result = unit.result ? scope.union(unit.result, type, node?.at ?? at) : type;
  unit.hasReturn ||= unit.reachable;
  unit.reachable = false;
  return { kind: 'return', value };
}

function act(scope: Scope, { action: node, at }: StatementOf<'do'>): StatementForm {
  const action = expression(scope, node);
  const isBuiltIn = (name: string): boolean => BUILT_INS.has(name) || SPECIAL_FORMS.has(name);
  const isDone =
    node.kind === 'call' &&
    action.kind !== 'left' &&
    (action.type.kind === 'nothing' || action.kind === 'call' || !isBuiltIn(node.callee.name));
  if (!isDone && action.kind !== 'mistake') {
    scope.mistake('This line works something out, and does nothing with it.', at, 'Keep the result: let … = …');
  }
  return { kind: 'do', action };
}

function loopWhile(scope: Scope, node: StatementOf<'while'>): StatementForm {
  const loop: Loop = { isStopped: false };
  const test = flag(scope, node.test);
  const statements = maybe(scope, () => body(scope, node.body, loop));
  if (test.kind === 'constant' && test.value === 1) scope.unit.reachable = loop.isStopped;
  return { kind: 'while', test, body: statements };
}

function stop(scope: Scope, { at }: Statement): StatementForm {
  if (scope.loop) scope.loop.isStopped ||= scope.unit.reachable;
  else scope.mistake('"stop" leaves a loop, and this is not in one.', at, 'Use "return".');
  scope.unit.reachable = false;
  return { kind: 'stop' };
}

function statement(scope: Scope, node: Statement): StatementForm {
  switch (node.kind) {
    case 'let':
      return define(scope, node);
    case 'assign':
      return assign(scope, node);
    case 'if': {
      const test = flag(scope, node.test);
      const [yes, no] = eitherArm(
        scope,
        test,
        () => body(scope, node.yes),
        () => body(scope, node.no),
      );
      return { kind: 'if', test, yes, no };
    }
    case 'while':
      return loopWhile(scope, node);
    case 'repeat': {
      const times = number(scope, node.times);
      return { kind: 'repeat', times, body: maybe(scope, () => body(scope, node.body, { isStopped: false })) };
    }
    case 'for': {
      const [from, statements] = selection(scope, node.from, (inner) => body(inner, node.body));
      return { kind: 'for', from, body: statements };
    }
    case 'table':
      return table(scope, node);
    case 'stop':
      return stop(scope, node);
    case 'return':
      return giveBack(scope, node);
    case 'say':
      return say(scope, node);
    case 'count':
      return count(scope, node);
    case 'fail':
      scope.unit.reachable = false;
      return { kind: 'fail', text: node.text };
    case 'do':
      return act(scope, node);
  }
}

/** Checks a block, which is the body of `loop` if that is given. */
export function body(outer: Scope, statements: Body, loop?: Loop): TypedBody {
  const scope = outer.inner(loop);
  return statements.map((node) => ({ ...scope.piece(node.at, () => statement(scope, node)), at: node.at }));
}
