/** The keys of an indexed field, or the cards of a deck, and the value that is written for each. */
import { refuse } from '../base/diagnostics.js';
import { LIMITS } from '../base/limits.js';
import { textOf } from '../base/source.js';
import { suggest } from '../base/suggest.js';
import type { Expression, ExpressionOf, RowLabel } from './syntax.js';

/** The numbers, or the one choice, that a label names. */
export function keysOf(label: RowLabel): string[] {
  if (label.kind !== 'numbers') return label.kind === 'choice' ? [label.name] : [];
  const { lowest, highest, at } = label;
  if (!Number.isInteger(lowest) || !Number.isInteger(highest)) {
    refuse('This must run from one whole number to another.', at, 'Write a range such as 1..9.');
  }
  if (lowest > highest) refuse('This range runs backward.', at, `Write ${highest}..${lowest}.`);
  if (highest - lowest >= LIMITS.numbered) refuse(`This holds more than ${LIMITS.numbered} numbers.`, at);
  return Array.from({ length: highest - lowest + 1 }, (_, place) => String(lowest + place));
}

/** A value for each key. Those that are left out get the one after `else`, or else 0 or false. */
export function valuesFor(keys: readonly string[], { entries, at }: ExpressionOf<'each'>): Expression[] {
  const values = new Map<string, Expression>();
  const isFlag = /^(true|false)$/i.test(textOf(entries[0]!.value.at));
  let rest: Expression = isFlag ? { kind: 'name', name: 'false', at } : { kind: 'number', value: 0, at };
  for (const [place, { labels, value }] of entries.entries()) {
    if (!labels) {
      const key = keys[place] ?? refuse(`This has ${entries.length} values, for ${keys.length} places.`, value.at);
      values.set(key, value);
    }
    for (const label of labels ?? []) {
      if (label.kind === 'else') rest = value;
      for (const key of keysOf(label)) {
        if (!keys.includes(key)) refuse(`There is no "${key}" here.`, label.at, suggest(key, keys));
        if (values.has(key)) refuse(`"${key}" is given twice.`, label.at, 'Keep one of the two.');
        values.set(key, value);
      }
    }
  }
  return keys.map((key) => values.get(key) ?? rest);
}
