/** The statements that tell of a fight, and change nothing in it. */
import { LIMITS } from '../../base/limits.js';
import { eventsFor } from '../events.js';
import type { EventTemplate } from '../rule-set.js';
import type { StatementOf } from '../syntax.js';
import { expression, maybe } from './expressions.js';
import type { Quiet, Scope } from './scope.js';
import type { StatementForm, Typed, TypedTemplate } from './typed.js';
import { describe, fitsAnywhere, recordNameOf } from './types.js';

const SAYING: Quiet = { reason: '"say"', mend: 'Work it out first, with "let".' };

/** A text that a rule was given is written in at once. */
function fill(scope: Scope, node: StatementOf<'say' | 'count'>, check: (value: Typed) => Typed): TypedTemplate {
  return node.text.map((part) => {
    if (typeof part === 'string') return part;
    const type = part.kind === 'name' ? scope.locals.get(part.name)?.type : undefined;
    if (type?.kind === 'text') return type.text;
    if (node.isBare && !(type && fitsAnywhere(type))) {
      const at = { ...node.at, end: node.at.start + node.kind.length };
      return scope.mistake(`"${node.kind}" takes text in quotes.`, at, `Write: ${node.kind} "…"`);
    }
    const value = expression(scope, part);
    return value.type.kind === 'text' ? scope.mistake('Keep this text first, with "let".', value.at) : check(value);
  });
}

export function say(scope: Scope, node: StatementOf<'say'>): StatementForm {
  const sayable = (value: Typed): Typed =>
    ['pool', 'blow', 'nothing', 'list', 'deck'].includes(value.type.kind)
      ? scope.mistake(`This is ${describe(value.type)}, which cannot be said.`, value.at, undefined, [value])
      : value;
  return { kind: 'say', text: maybe(scope, () => fill(scope.inner(scope.loop, SAYING), node, sayable)) };
}

/** Nothing fills a gap that is not known to be a choice or a record. */
export const templateOf = (text: TypedTemplate): EventTemplate =>
  text.map((part) => {
    if (typeof part === 'string') return [part];
    const record = part.type.kind === 'record' && recordNameOf(part.type);
    return record ? { record } : part.type.kind === 'choice' ? part.type.names : [];
  });

/** Events are numbered in the order in which the checker meets them. Those that are named after records come last. */
export function count(scope: Scope, node: StatementOf<'count'>): StatementForm {
  const { at } = node;
  scope.effect(at);
  const text = fill(scope, node, (value) => (value.type.kind === 'record' ? value : scope.expect(value, 'choice')));
  const { events: known, recordCounts } = scope.checker.usage;
  if (text.some((part) => typeof part !== 'string' && part.type.kind === 'record')) recordCounts.push(text);
  const names = eventsFor(templateOf(text), new Map());
  const added = [...new Set(names.slice(0, LIMITS.events + 1))].filter((name) => !known.includes(name));
  if (Math.max(names.length, known.length + added.length) > LIMITS.events) {
    scope.mistake(`These rules count more than ${LIMITS.events} kinds of event.`, at);
    return { kind: 'count', text };
  }
  if (names[0]?.trim() === '') scope.mistake('An event needs a name.', at);
  known.push(...added);
  return { kind: 'count', text };
}
