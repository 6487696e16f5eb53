import type { Span } from '../base/source.js';
import type { RuleSet } from '../language/rule-set.js';
import { isBundled } from '../scenario/files.js';
import { type Definition, definitionsOf, labelOf, type RecordedDefinition } from './definitions.js';

/** One way in which the rules differ from a baseline's. */
export interface Edit {
  /** Such as `rule wound`. */
  readonly name: string;
  /** Its line or, if it was deleted, the top of the file that had it. */
  readonly at: Span | undefined;
  /** What became of it, unless it is simply new or reworded. */
  readonly note?: string;
  /** The baseline is too old to tell whether the designer made it. */
  readonly isDoubtful?: boolean;
}

/** Those of `all` that are left once each of `others` has taken one that it matches. */
function without<T, U>(all: readonly T[], others: readonly U[], matches: (one: T, other: U) => boolean): T[] {
  const rest = [...all];
  for (const other of others) {
    const index = rest.findIndex((one) => matches(one, other));
    if (index >= 0) rest.splice(index, 1);
  }
  return rest;
}

const isSetting = ({ name }: RecordedDefinition): boolean => /^(stat|option) /.test(name);

/** A rule or a moment keeps the one that it replaces. Anything else takes its place. */
const isLayered = ({ name }: RecordedDefinition): boolean => /^(rule|on|also) /.test(name);

/** Deletions come first: nothing else points to them. */
export function editsSince(recorded: readonly RecordedDefinition[], ruleSet: RuleSet): Edit[] {
  const current = definitionsOf(ruleSet);
  const isSame = (a: RecordedDefinition, b: RecordedDefinition): boolean => a.fingerprint === b.fingerprint;
  const [added, removed] = [without(current, recorded, isSame), without(recorded, current, isSame)];
  if (added.length + removed.length === 0) return [{ name: 'the order of the rules', at: undefined }];

  const files = ruleSet.sources.map(labelOf);
  const isOverrideOf = (old: RecordedDefinition, now: Definition): boolean =>
    old.name === now.name &&
    (files.includes(old.file)
      ? files.indexOf(old.file) > files.indexOf(now.file)
      : now.at !== undefined && isBundled(now.at.source));
  const isRewordedAs = (old: RecordedDefinition, now: Definition): boolean =>
    old.name === now.name && (old.file === now.file || !(isLayered(old) || isOverrideOf(old, now)));
  // The cell's setup tells of a stat or an option that comes or goes.
  const isWorthNaming = (one: RecordedDefinition, others: readonly RecordedDefinition[]): boolean =>
    !isSetting(one) || others.some(({ name }) => name === one.name);

  const deleted = without(removed, added, isRewordedAs).filter((old) => isWorthNaming(old, added));
  const deletions = deleted.map(({ name, file }): Edit => {
    const source = ruleSet.sources[files.indexOf(file)];
    if (source) return { name, at: { source, start: 0, end: 0 }, note: `deleted from ${source.path}` };
    return file ? { name: file, at: undefined, note: 'no longer used' } : { name, at: undefined, note: 'deleted' };
  });
  const isUncovered = (now: Definition): boolean => !isLayered(now) && deleted.some((old) => isOverrideOf(old, now));
  return [
    ...new Map(deletions.map((edit) => [`${edit.name} ${edit.note}`, edit])).values(),
    ...added
      .filter((now) => now.isInUse && isWorthNaming(now, removed) && !isUncovered(now))
      .map(({ name, at }) => ({ name, at })),
  ];
}
