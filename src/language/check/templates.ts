/** The statements that tell of a fight, and change nothing in it. */
import { LIMITS } from '../../base/limits.js';
import type { StatementOf, Template } from '../syntax.js';
import { expression, maybe } from './expressions.js';
import type { Quiet, Scope } from './scope.js';
import type { StatementForm, Typed, TypedTemplate } from './typed.js';
import { describe } from './types.js';

const SAYING: Quiet = { reason: '"say"', mend: 'Work it out first, with "let".' };

const fill = (scope: Scope, text: Template, check: (value: Typed) => Typed): TypedTemplate =>
  text.map((part) => (typeof part === 'string' ? part : check(expression(scope, part))));

export function say(scope: Scope, { text }: StatementOf<'say'>): StatementForm {
  const sayable = (value: Typed): Typed =>
    ['pool', 'blow', 'nothing'].includes(value.type.kind)
      ? scope.mistake(`This is ${describe(value.type)}, which cannot be said.`, value.at, undefined, [value])
      : value;
  return { kind: 'say', text: maybe(scope, () => fill(scope.inner(scope.loop, SAYING), text, sayable)) };
}

/** Every way to fill the text, or some past the limit. There are none if a slot is not known to be a choice. */
function namesFor(text: TypedTemplate): string[] {
  let names = [''];
  for (const part of text) {
    const endings = typeof part === 'string' ? [part] : part.type.kind === 'choice' ? part.type.names : [];
    names = names.slice(0, LIMITS.events + 1).flatMap((name) => endings.map((ending) => name + ending));
  }
  return names;
}

/** Events are numbered in the order in which the checker meets them. */
export function count(scope: Scope, node: StatementOf<'count'>): StatementForm {
  const { at } = node;
  scope.effect(at);
  const text = fill(scope, node.text, (value) => scope.expect(value, 'choice'));
  const known = scope.checker.usage.events;
  const names = namesFor(text);
  const added = [...new Set(names.slice(0, LIMITS.events + 1))].filter((name) => !known.includes(name));
  if (Math.max(names.length, known.length + added.length) > LIMITS.events) {
    scope.mistake(`These rules count more than ${LIMITS.events} kinds of event.`, at);
    return { kind: 'count', text, events: [] };
  }
  if (names[0]?.trim() === '') scope.mistake('An event needs a name.', at);
  known.push(...added);
  return { kind: 'count', text, events: names.map((name) => known.indexOf(name)) };
}
