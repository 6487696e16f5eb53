/** Stats and options that are given together, as in `slots: [4, 3, 2]` and `luck: { miss: 1 }`. */
import { refuse } from '../base/diagnostics.js';
import { suggest } from '../base/suggest.js';
import { areNumbers, type PartOf } from '../language/definitions.js';
import type { Setting } from '../language/rule-set.js';
import { fold } from './names.js';
import { partOf } from './numbers.js';
import type { Leaf, MappingEntry, Stack, TreeNode } from './tree.js';

/** The items of a list that is typed in one cell of a spreadsheet, with or without its brackets. */
export function itemsInCell(leaf: Leaf): Leaf[] {
  const items = leaf.text.matchAll(/(?:\([^)]*\)|\{[^}]*\}|[^,;[\]])+/g);
  return Array.from(items, ({ 0: text, index }) => partOf(leaf, index, index + text.length)).filter(
    ({ text }) => text !== '',
  );
}

/** A comma with no space after it may be part of a number. */
const isListInCell = ({ text }: Leaf): boolean => /^\[.*\]$|[,;] /.test(text);

/** `+1` is the card 1. */
const keyFor = (typed: string, { keys }: PartOf): string | undefined =>
  keys.find((key) => fold(key) === fold(typed) || `+${key}` === typed.trim());

export function needKey({ text, at }: Pick<Leaf, 'text' | 'at'>, whole: PartOf): string {
  const { name, keys, isDeck } = whole;
  const mend =
    areNumbers(keys) && keys.length > 9 ? `They run from ${keys[0]} to ${keys.at(-1)}.` : suggest(text, keys);
  return keyFor(text, whole) ?? refuse(`${name} has no ${isDeck ? 'card' : 'value for'} "${text}".`, at, mend);
}

/** Several values, or records, can go by a variable, and by nothing else. */
export function refuseUnpicked({ refusal, at }: Leaf): never {
  return refuse(refusal?.cause ?? 'A list by a variable cannot be used here.', refusal?.at ?? at, refusal?.mend);
}

/** What is given for each key. A list gives every key, and those past its end keep their defaults. */
export function partsIn({ value }: MappingEntry, whole: PartOf): Map<string, TreeNode | 'default'> {
  const { name, keys, isDeck } = whole;
  if (value.kind === 'null') return new Map(keys.map((key) => [key, value]));
  if (value.kind === 'mapping') {
    return new Map(
      Array.from(value.entries.values(), (entry) => [needKey({ text: entry.name, at: entry.at }, whole), entry.value]),
    );
  }
  if (value.kind === 'leaf' && value.by) refuseUnpicked(value);
  if (isDeck)
    refuse(`${name} is a deck, which is changed card by card.`, value.at, `Write: ${name}: { ${keys[0]}: 2 }`);
  if (value.kind === 'leaf' && !isListInCell(value)) {
    refuse(
      `${name} has ${keys.length} values.`,
      value.at,
      `Write ${name}: [${value.text}, …], or ${name}_${keys[0]}: ${value.text}`,
    );
  }
  const items = value.kind === 'list' ? value.items : itemsInCell(value);
  if (items.length > keys.length)
    refuse(`${name} has ${keys.length} values, not ${items.length}.`, items[keys.length]!.at);
  return new Map(keys.map((key, place) => [key, items[place] ?? 'default']));
}

/**
 * The last word of some patches on a setting, by its own name or as part of a whole. `isOther` is true of what
 * only shares the whole's name.
 */
export function entryFor(
  stack: Stack,
  key: string,
  { partOf: whole }: Setting,
  isOther: (entry: MappingEntry) => boolean,
): MappingEntry | 'default' | undefined {
  let found: MappingEntry | 'default' | undefined;
  for (const node of stack) {
    if (node.kind !== 'mapping') continue;
    const together = whole && node.entries.get(fold(whole.name));
    const value = together && !isOther(together) ? partsIn(together, whole).get(whole.key) : undefined;
    if (value) found = value === 'default' ? value : { ...together!, name: `${whole!.name} ${whole!.key}`, value };
    found = node.entries.get(key) ?? found;
  }
  return typeof found === 'object' && found.value.kind === 'null' ? undefined : found;
}
