/** The names of events, some of which depend on the names of a scenario's records. */
import { refuse } from '../base/diagnostics.js';
import { LIMITS } from '../base/limits.js';
import { RecentlyUsed } from '../base/recently-used.js';
import type { EventTemplate, RuleSet } from './rule-set.js';

type RecordNames = RuleSet['recordNames'];

export const fillingsOf = (gap: EventTemplate[number], names: RecordNames): readonly string[] =>
  'record' in gap ? (names.get(gap.record) ?? []) : gap;

/** Every way to fill the template, with the last gap changing fastest, or some past the limit. */
export function eventsFor(template: EventTemplate, names: RecordNames): string[] {
  return template.reduce<string[]>(
    (events, gap) =>
      events.slice(0, LIMITS.events + 1).flatMap((start) => fillingsOf(gap, names).map((end) => start + end)),
    [''],
  );
}

/** `Used: {weapon}`. */
export const templateText = (template: EventTemplate): string =>
  template
    .map((gap) => ('record' in gap ? `{${gap.record}}` : gap.length > 1 ? `{${gap.join(' | ')}}` : gap[0]))
    .join('');

/** Cells share a program only if they have the very same rule set. */
const named = new WeakMap<RuleSet, RecentlyUsed<RuleSet>>();

/** The rule set for a scenario whose records have these names. */
export function withRecordNames(ruleSet: RuleSet, recordNames: RecordNames): RuleSet {
  if (!named.has(ruleSet)) named.set(ruleSet, new RecentlyUsed(8));
  return named.get(ruleSet)!.get(JSON.stringify([...recordNames]), () => {
    const filled = ruleSet.recordEvents.map((template) => eventsFor(template, recordNames));
    const events = [...new Set([...ruleSet.events, ...filled.flat()])];
    if ([events, ...filled].some(({ length }) => length > LIMITS.events)) {
      const cause = `With the names of these records, ${ruleSet.name} counts more than ${LIMITS.events} kinds of event.`;
      refuse(cause, undefined, 'Use fewer records, or count them by a choice.');
    }
    return { ...ruleSet, recordNames, events };
  });
}

/** The names that a program relies on, beside the text of its rules. */
export const countedNamesOf = ({ recordEvents, recordNames }: RuleSet): string =>
  JSON.stringify(recordEvents.flat().map((gap) => fillingsOf(gap, recordNames)));
