import type { Operator } from '../../dice/notation.js';
import { type Diagnostic, InputError, positionOf, refuse } from '../diagnostics.js';
import { floor, min, times } from '../program/ops.js';
import type { Label } from '../program/program.js';
import type { Body, Statement, StatementOf } from '../syntax.js';
import { BUILT_INS } from './built-ins.js';
import { type Checker, MANY_PASSES, TooLarge } from './checker.js';
import { arithmetic, expression, flag, number } from './expressions.js';
import { groupOf, sift } from './groups.js';
import { bindLocal, placeOf } from './places.js';
import { table } from './tables.js';
import { count, say } from './telling.js';
import { either, expect, NOTHING, type Typed, typed, UNKNOWN } from './types.js';

function define(c: Checker, { local, value: node }: StatementOf<'let'>): void {
  if (c.frame.locals.has(local.name)) {
    refuse(`There is already a "${local.name}" here.`, local.at, `To change it, leave out "let".`);
  }
  try {
    const value = expression(c, node);
    if (value.type.kind === 'nothing') refuse('This gives no result to keep.', node.at);
    bindLocal(c, local, value);
  } catch (error) {
    bindLocal(c, local, UNKNOWN);
    throw error;
  }
}

function assign(c: Checker, { target, operator, value }: StatementOf<'assign'>): void {
  const place = placeOf(c, target);
  const changed = (op: Operator): Typed => {
    const amount = number(c, value);
    return typed('number', arithmetic(c, op, [expect(place.read(), 'number', target.at), amount], value));
  };
  place.write(operator === null ? expression(c, value) : changed(operator), value.at);
}

function giveBack(c: Checker, { value: node, at }: StatementOf<'return'>): void {
  const result = c.frame.result!;
  const value = node ? expression(c, node) : NOTHING;
  if (result.type && (result.type.kind === 'nothing') !== (value.type.kind === 'nothing')) {
    refuse('One "return" of this rule gives a result, and another does not.', at);
  }
  result.type = result.type ? either(result.type, value.type, node?.at ?? at) : value.type;
  c.b.set(result.variable, value.expr);
  c.b.exit(result.done);
}

function act(c: Checker, { action, at }: StatementOf<'do'>): void {
  const { type } = expression(c, action);
  if (action.kind === 'call' && (type.kind === 'nothing' || !BUILT_INS.has(action.callee.name))) return;
  refuse('This line works something out, and does nothing with it.', at, 'Keep the result: let … = …');
}

function statement(c: Checker, node: Statement): boolean {
  const { b } = c;
  let isSound = true;
  const inner = (statements: Body, loop?: Label): void => {
    isSound = body(c, statements, loop) && isSound;
  };
  switch (node.kind) {
    case 'let':
      define(c, node);
      break;
    case 'assign':
      assign(c, node);
      break;
    case 'if':
      b.if(
        flag(c, node.test),
        () => inner(node.yes),
        () => inner(node.no),
      );
      break;
    case 'while':
      c.with({ passes: MANY_PASSES }, () =>
        b.loop((done) => {
          b.exitUnless(flag(c, node.test), done);
          c.spend(1, node.at);
          inner(node.body, done);
        }),
      );
      break;
    case 'repeat': {
      const passes = b.hold(floor(number(c, node.times)), 'times');
      c.with({ passes: times(c.passes, passes) }, () =>
        b.for(0, passes, (pass, done) => {
          // The first is free, so that a single attack costs nothing.
          c.spend(min(pass, 1), node.at);
          inner(node.body, done);
        }),
      );
      break;
    }
    case 'for':
      sift(c, node.from, groupOf(c, node.from), (_, passes) => b.if(passes, () => inner(node.body)));
      break;
    case 'table':
      return table(c, node);
    case 'stop':
      b.exit(c.frame.loop ?? refuse('"stop" leaves a loop, and this is not in one.', node.at, 'Use "return".'));
      break;
    case 'return':
      giveBack(c, node);
      break;
    case 'say':
      say(c, node);
      break;
    case 'count':
      count(c, node);
      break;
    case 'fail':
      c.fail({ at: node.at, cause: () => node.text });
      break;
    case 'do':
      act(c, node);
      break;
  }
  return isSound;
}

/** A mistake in another file's rule is most likely in how it was called. */
function withCaller({ frame }: Checker, mistake: Diagnostic): Diagnostic {
  if (frame.rule?.original || frame.rule?.at.source !== mistake.at?.source) return mistake;
  for (let inner = frame; inner.caller; inner = inner.caller) {
    const at = inner.calledAt;
    if (!at || at.source === mistake.at?.source) continue;
    const call = `"${inner.rule!.name}" is called at ${at.source.path}:${positionOf(at).line}.`;
    return { ...mistake, mend: [mistake.mend, call].filter(Boolean).join(' ') };
  }
  return mistake;
}

/** Checks each statement, whatever is wrong with those before it, and gives whether all were free of mistakes. */
export function body(c: Checker, statements: Body, loop?: Label): boolean {
  const attempt = (node: Statement): boolean => {
    try {
      return c.piece(node.at, () => statement(c, node));
    } catch (error) {
      if (!(error instanceof InputError) || error instanceof TooLarge) throw error;
      for (const mistake of error.diagnostics) c.mistakes.add(withCaller(c, mistake));
      return false;
    }
  };
  return c.scope(() => statements.map(attempt).every(Boolean), loop);
}
