/** The least changes to the text of a YAML file that set, delete or rename one thing in it. */
import { InputError, refuse } from '../../base/diagnostics.js';
import type { TextChange } from '../../base/source.js';
import { fold } from '../../scenario/names.js';
import { entriesOf, type TreeNode } from '../../scenario/tree.js';
import { applyChanges, insertion, lineBreakOf, removal } from './changes.js';
import { isBlankYaml, layoutOf, treeOf, type YamlSlot } from './yaml-layout.js';
import { flowText, scalarOf, scalarText, type YamlValue } from './yaml-text.js';

/** Keys match as a scenario reads them, so `Hit Points` is `hit_points`. A number is a place in a list. */
export type YamlPath = readonly (string | number)[];

const INDENT = '  ';

function lineStart(text: string, at: number): number {
  let start = at;
  while (start > 0 && !'\r\n\ufeff'.includes(text[start - 1]!)) start--;
  return start;
}

const lineEnd = (text: string, at: number): number => at + text.slice(at).search(/[\r\n]|$/);

const indentOf = (text: string, at: number): string => ' '.repeat(at - lineStart(text, at));

function nodeAt(node: TreeNode | undefined, [step, ...rest]: YamlPath): TreeNode | undefined {
  if (step === undefined || !node) return node;
  if (typeof step === 'number') return nodeAt(node.kind === 'list' ? node.items[step] : undefined, rest);
  return nodeAt(node.kind === 'mapping' ? node.entries.get(fold(step))?.value : undefined, rest);
}

/** The slots along a path, from the whole file down, as far as they are written out there. */
function slotsAlong(slot: YamlSlot, [step, ...rest]: YamlPath): YamlSlot[] {
  const next =
    typeof step === 'string'
      ? slot.inner.find(({ key }) => key && fold(key.name) === fold(step))
      : step !== undefined && slot.kind === 'list' && slot.inner[step];
  return [slot, ...(next ? slotsAlong(next, rest) : [])];
}

export function plainValue(node: TreeNode): YamlValue {
  if (node.kind === 'leaf' && node.by) return { [`by ${node.by.name.text}`]: node.by.items.map(plainValue) };
  if (node.kind === 'list') return node.items.map(plainValue);
  if (node.kind !== 'mapping') return node.kind === 'leaf' ? scalarOf(node.text) : null;
  return Object.fromEntries(entriesOf(node).map(({ name, value }) => [name, plainValue(value)]));
}

/** A copy of `node`, with `value` at `path`. */
function valueWith(node: TreeNode | undefined, [step, ...rest]: YamlPath, value: YamlValue): YamlValue {
  if (step === undefined) return value;
  const inner = valueWith(nodeAt(node, [step]), rest, value);
  if (typeof step === 'number') {
    // A single value counts as a list of one.
    const items =
      node?.kind === 'list' ? node.items : node && (node.kind === 'leaf' || entriesOf(node).length > 0) ? [node] : [];
    return items.map(plainValue).toSpliced(step, 1, inner);
  }
  if (node?.kind !== 'mapping') return { [step]: inner };
  return { ...(plainValue(node) as object), [node.entries.get(fold(step))?.name ?? step]: inner };
}

/** The lines of a new entry. What holds other mappings is written as a block, and the innermost on one line. */
function blockLines(step: string | number, value: YamlValue): string[] {
  if (typeof step === 'number') return [`- ${flowText(value)}`];
  const isNested = value instanceof Object && Object.values(value).some((inner) => inner instanceof Object);
  if (!isNested) return [`${scalarText(step)}: ${flowText(value)}`];
  const entries = Array.isArray(value) ? [...value.entries()] : Object.entries(value);
  const lines = entries.flatMap(([key, inner]) => blockLines(key, inner));
  return [`${scalarText(step)}:`, ...lines.map((line) => INDENT + line)];
}

function replace(text: string, slot: YamlSlot, written: string): TextChange[] {
  const { kind, key, head, from, to } = slot;
  if (kind === 'empty') return [insertion(head, `${head === key?.to ? ':' : ''} ${written}`)];
  if (text.slice(from, to) === written) return [];
  const headEnd = lineEnd(text, head);
  if (from <= headEnd) return [{ from, to, insert: written }];
  // The value moves up beside its key, where a comment may stand. One on the last of its old lines goes with them.
  return [
    insertion(head, ` ${written}`),
    removal(headEnd, slot.isFlow || slot.inner.length === 0 ? to : lineEnd(text, to)),
  ];
}

function append(text: string, holder: YamlSlot, step: string | number, value: YamlValue): TextChange[] {
  const last = holder.inner.at(-1);
  if (last && !holder.isFlow) {
    const lead = lineBreakOf(text) + indentOf(text, holder.inner[0]!.start);
    return [insertion(lineEnd(text, last.to), lead + blockLines(step, value).join(lead))];
  }
  const entry = typeof step === 'number' ? flowText(value) : `${scalarText(step)}: ${flowText(value)}`;
  if (last) return [insertion(last.to, `, ${entry}`)];
  const isBare = holder.kind === 'mapping' && holder.to - holder.from === 2;
  return [insertion(holder.from + 1, isBare ? ` ${entry} ` : entry)];
}

/** No edit may leave a file that cannot be read, as taking away an anchor that is in use would. */
function checked(text: string, changes: TextChange[]): TextChange[] {
  try {
    treeOf(applyChanges(text, changes));
    return changes;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return refuse(
      `This change would break the file. ${error.diagnostics[0]!.cause}`,
      undefined,
      'Make it in the text.',
    );
  }
}

/** Makes any missing parents. What an alias brings in is overridden where it is used, and its anchor is left alone. */
export function setYaml(text: string, path: YamlPath, value: YamlValue): TextChange[] {
  if (isBlankYaml(text)) {
    const lines = blockLines(path[0]!, valueWith(undefined, path.slice(1), value));
    return [insertion(text.length, [...(/[^\r\n]$/.test(text) ? [''] : []), ...lines, ''].join(lineBreakOf(text)))];
  }
  const tree = treeOf(text);
  const slots = slotsAlong(layoutOf(text, tree), path);
  const [slot, found, missing] = [slots.at(-1)!, path.slice(0, slots.length - 1), path.slice(slots.length - 1)];
  const [step, ...rest] = missing;
  const node = nodeAt(tree, found);
  const inner = (): YamlValue => valueWith(nodeAt(node, [step!]), rest, value);
  if (step !== undefined && slot.kind === (typeof step === 'number' ? 'list' : 'mapping')) {
    return checked(text, append(text, slot, step, inner()));
  }
  const written =
    slot.kind === 'alias' && node?.kind === 'mapping' && typeof step === 'string'
      ? `{ <<: ${text.slice(slot.from, slot.to)}, ${scalarText(step)}: ${flowText(inner())} }`
      : flowText(valueWith(node, missing, value));
  return checked(text, replace(text, slot, written));
}

/** The slot at `path` and its holder, if there is anything there. */
function ownSlot(text: string, path: YamlPath): { slot: YamlSlot; holder: YamlSlot; tree: TreeNode } | undefined {
  const tree = isBlankYaml(text) ? undefined : treeOf(text);
  if (!tree || !nodeAt(tree, path)) return undefined;
  const slots = slotsAlong(layoutOf(text, tree), path);
  if (slots.length <= path.length) {
    refuse(`${path.join('.')} comes from another part of the file, through an alias.`, undefined, 'Change it there.');
  }
  return { slot: slots.at(-1)!, holder: slots.at(-2)!, tree };
}

function removeFromFlow(text: string, slot: YamlSlot, before?: YamlSlot, after?: YamlSlot): TextChange[] {
  const [from, to] = after ? [slot.to, after.start] : [before!.to, slot.start];
  const gap = text.slice(from, to);
  const comma = from + gap.replace(/#.*/g, (comment) => ' '.repeat(comment.length)).indexOf(',');
  const separator = gap.includes('#') ? removal(comma, comma + 1) : removal(from, to);
  return after ? [removal(slot.start, slot.to), separator] : [separator, removal(slot.start, slot.to)];
}

function removeFromBlock(text: string, { start, to }: YamlSlot): TextChange[] {
  const [first, last] = [lineStart(text, start), lineEnd(text, to)];
  const rest = text.slice(last);
  // The first entry of an item shares its line with the dash, which stays.
  if (text.slice(first, start).trim()) return [removal(start, last + rest.search(/\S|$/))];
  return [removal(first, last + /^(?:\r\n?|\n)?/.exec(rest)![0].length)];
}

/** A comment on the deleted lines goes with them. */
export function deleteYaml(text: string, path: YamlPath): TextChange[] {
  const own = ownSlot(text, path);
  if (!own) return [];
  const { slot, holder } = own;
  const place = holder.inner.indexOf(slot);
  if (holder.inner.length === 1) return checked(text, replace(text, holder, holder.kind === 'list' ? '[]' : '{}'));
  const [before, after] = [holder.inner[place - 1], holder.inner[place + 1]];
  return checked(text, holder.isFlow ? removeFromFlow(text, slot, before, after) : removeFromBlock(text, slot));
}

export function renameYaml(text: string, path: YamlPath, name: string): TextChange[] {
  const own = ownSlot(text, path);
  const key = own?.slot.key;
  if (!key) refuse(`There is no ${path.join('.')} to rename.`);
  if (name.trim() === '') refuse('A name cannot be empty.');
  if (fold(name) !== fold(key.name) && nodeAt(own.tree, [...path.slice(0, -1), name])) {
    refuse(`There is already one called "${name}".`, undefined, 'Choose another name.');
  }
  return checked(text, [{ from: key.from, to: key.to, insert: scalarText(name) }]);
}
