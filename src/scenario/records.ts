/** Reads what a scenario gives a stat or an option that holds records. */
import { refuse } from '../base/diagnostics.js';
import { LIMITS } from '../base/limits.js';
import type { Span } from '../base/source.js';
import { nearest, suggest } from '../base/suggest.js';
import type { RecordSetting } from '../language/rule-set.js';
import { fold, Names } from './names.js';
import { itemsInCell, refuseUnpicked } from './parts.js';
import {
  entriesOf,
  leafAt,
  type Mapping,
  type MappingEntry,
  mappingOf,
  merge,
  type Stack,
  stackAt,
  type TreeNode,
  valueAt,
} from './tree.js';

/** A record of a list, with the patches of its own fields. */
export interface ListedRecord {
  readonly name: string;
  readonly at: Span;
  readonly stack: Stack;
}

const isEmpty = (name: string): boolean => /^(nothing|none)?$/.test(fold(name));

/** Whether the keys are a record's fields, and not the names of records. */
export const areFields = (node: TreeNode): boolean => entriesOf(node).some(({ value }) => value.kind === 'leaf');

function fieldsOf({ name, value }: MappingEntry, holder: string): Mapping {
  if (value.kind === 'mapping') return value;
  const mend = `Write ${name}: { like: … }, or just list the names: ${holder}: [${name}]`;
  return refuse(`"${name}" needs its fields, as keys with their values.`, value.at, mend);
}

/** One item of a list: a name, `{ NAME: { … } }`, or `{ name: NAME, … }`. */
function recordsInItem(item: TreeNode, holder: string): ListedRecord[] {
  if (item.kind === 'leaf') return isEmpty(item.text) ? [] : [{ name: item.text, at: item.at, stack: [] }];
  if (item.kind !== 'mapping') refuse(`Each item of ${holder} is the name of a record.`, item.at);
  const title = valueAt(item, 'name');
  if (title?.kind === 'leaf') {
    const fields = entriesOf(item).filter(({ name }) => fold(name) !== 'name');
    return [{ name: title.text, at: title.at, stack: [mappingOf(fields, item.at)] }];
  }
  if (areFields(item)) refuse('This record has no name.', item.at, 'Add one, as in { name: claw, … }');
  return entriesOf(item).map((entry) => ({ name: entry.name, at: entry.at, stack: [fieldsOf(entry, holder)] }));
}

function listedIn(node: TreeNode, holder: string, catalog: Stack): ListedRecord[] {
  if (node.kind === 'leaf' && node.by) refuseUnpicked(node);
  const isOneName = node.kind !== 'leaf' || stackAt(catalog, fold(node.text)).length > 0;
  const items = node.kind === 'list' ? node.items : isOneName ? [node] : itemsInCell(node);
  const records = items.flatMap((item) => recordsInItem(item, holder));
  // A path names a record, so two of one name must be alike: the second is a copy of the first.
  return records.map((record) => {
    const first = records.find(({ name }) => fold(name) === fold(record.name))!;
    if (first === record || record.stack.length === 0) return first;
    return refuse(
      `"${record.name}" is given its fields twice.`,
      record.at,
      'Give the second only its name, or another name.',
    );
  });
}

/** Every record that a value mentions, whatever it is laid over. */
export function mentionedIn(node: TreeNode, holder: RecordSetting): ListedRecord[] {
  const { name, isList } = holder;
  if (node.kind === 'leaf' && node.by) return node.by.items.flatMap((item) => mentionedIn(item, holder));
  if (node.kind !== 'mapping') return node.kind === 'null' ? [] : listedIn(node, name, []);
  if (!isList && areFields(node)) return [{ name, at: node.at, stack: [node] }];
  const given = entriesOf(node).filter(({ value }) => value.kind !== 'null');
  return given.map((entry) => ({ name: entry.name, at: entry.at, stack: [fieldsOf(entry, name)] }));
}

function patched(
  before: readonly ListedRecord[],
  patch: Mapping,
  holder: RecordSetting,
  catalog: Stack,
): ListedRecord[] {
  if (!holder.isList && areFields(patch)) {
    const [own = { name: leafAt([patch], 'like')?.text ?? holder.name, at: patch.at, stack: [] }] = before;
    return [{ ...own, stack: [...own.stack, patch] }];
  }
  const kept = before.flatMap((record) => {
    const entry = patch.entries.get(fold(record.name));
    if (!entry) return [record];
    return entry.value.kind === 'null' ? [] : [{ ...record, stack: [...record.stack, fieldsOf(entry, holder.name)] }];
  });
  const names = new Names(before.map(({ name }) => name));
  const added = mentionedIn(patch, holder).filter(({ name }) => !names.find(name));
  const others = [...names].filter((name) => !patch.entries.has(fold(name)));
  for (const { name, at, stack } of added) {
    const isKnown = stackAt(catalog, fold(name)).length > 0 || stackAt(stack, 'like').length > 0;
    const meant = !isKnown && nearest(name, others);
    if (meant)
      refuse(
        `This adds "${name}" to ${holder.name}.`,
        at,
        `Did you mean "${meant}"? If it is new, put it in the catalog.`,
      );
  }
  return holder.isList || added.length === 0 ? [...kept, ...added] : added;
}

/** The records of a holder. `stacks` are the patches of a combatant, then of the one that it is `like`, and so on. */
export function recordsOf(holder: RecordSetting, stacks: readonly Stack[], catalog: Stack): readonly ListedRecord[] {
  const records = stacks.reduceRight<readonly ListedRecord[]>(
    (inherited, stack) =>
      stack.reduce((before, node, place) => {
        const value = node.kind === 'mapping' ? node.entries.get(fold(holder.name))?.value : undefined;
        if (!value || value.kind === 'null') return value ? inherited : before;
        if (value.kind !== 'mapping') return listedIn(value, holder.name, catalog);
        if (place > 0 || areFields(value)) return patched(before, value, holder, catalog);
        // Where a combatant is first written, the names are all that it has.
        const isNamed = ({ name }: ListedRecord): boolean => value.entries.has(fold(name));
        const order = [...value.entries.keys()];
        const rank = ({ name }: ListedRecord): number => order.indexOf(fold(name));
        return patched(before.filter(isNamed), value, holder, catalog).sort((a, b) => rank(a) - rank(b));
      }, inherited),
    [],
  );
  const most = holder.isList ? LIMITS.records : 1;
  if (records.length <= most) return records;
  const cause = `${holder.name} holds ${holder.isList ? `at most ${most} records` : 'one record'}, not ${records.length}.`;
  return refuse(
    cause,
    records.at(-1)!.at,
    holder.isList ? undefined : `For several, declare it as: list of ${holder.record}`,
  );
}

/** A record's own patches, then those of the one that it starts from, and so on, each by the name that led there. */
export function lineageOf(record: ListedRecord, siblings: readonly ListedRecord[], catalog: Stack): ListedRecord[] {
  const inCatalog = (name: string): Stack => stackAt(catalog, fold(name));
  const line = [record];
  for (let { name, at, stack } = record, isOwn = true; ; ) {
    const like = leafAt(stack, 'like');
    if (!like && (!isOwn || (stack.length > 0 && inCatalog(name).length === 0))) return line;
    [name, at] = like ? [like.text, like.at] : [name, at];
    const sibling: ListedRecord | undefined =
      like && isOwn ? siblings.find((one) => fold(one.name) === fold(name)) : undefined;
    isOwn = inCatalog(name).length === 0;
    if (isOwn && !sibling) {
      const known = Array.from(merge(catalog).values(), (entry) => entry.name);
      const mend = suggest(name, known) ?? `Add it, as in catalog: { ${name}: { … } }`;
      refuse(`The catalog has no record called "${name}".`, at, mend);
    }
    stack = isOwn ? sibling!.stack : inCatalog(name);
    if (
      stack.length > 0 &&
      line.some((earlier) => earlier.stack[0] === stack[0] && fold(earlier.name) === fold(name))
    ) {
      refuse(`"like" goes in a cycle: ${[...new Set(line.map((one) => one.name)), name].join(' → ')}.`, at);
    }
    if (line.push({ name, at, stack }) > LIMITS.nesting)
      refuse(`"like" leads through more than ${LIMITS.nesting} records.`, at);
  }
}
