/** JSON and YAML as a table: a list of objects, or objects by their names. */
import { type Mistakes, refuse } from '../../base/diagnostics.js';
import { Names } from '../names.js';
import { entriesOf, type Leaf, type TreeNode, valueAt } from '../tree.js';
import type { BestiaryRow, BestiaryTable } from './table.js';

/** Keys under which exports keep a monster's stats, beside its name and its description. */
const GROUPS = ['stats', 'statistics', 'attributes'];

export function nodeAt(node: TreeNode | undefined, path: string): TreeNode | undefined {
  const whole = valueAt(node, path);
  if (whole || !path.includes('.')) return whole;
  const stepInto = (found: TreeNode | undefined, step: string): TreeNode | undefined =>
    found?.kind === 'list' ? found.items[/^\d+$/.test(step) ? Number(step) : -1] : valueAt(found, step);
  return path.split('.').reduce(stepInto, node);
}

const isObjectList = (node: TreeNode): boolean => node.kind === 'list' && node.items[0]?.kind === 'mapping';

/** Keys under which exports keep their monsters, as a list or by name. */
const COLLECTIONS = ['monsters', 'creatures', 'bestiary', 'npcs', 'enemies'];

function holdsObjects(node: TreeNode | undefined): boolean {
  const values = node?.kind === 'list' ? node.items : entriesOf(node).map(({ value }) => value);
  return values.length > 0 && values.every(({ kind }) => kind === 'mapping');
}

/** An export may keep its list under a key, beside a title or a count. */
export function listedIn(root: TreeNode, sheet?: Leaf): TreeNode {
  const lists = entriesOf(root).filter(({ value }) => isObjectList(value));
  if (sheet) {
    const name = new Names(entriesOf(root).map((entry) => entry.name)).need(sheet.text, 'list', sheet.at);
    return entriesOf(root).find((entry) => entry.name === name)!.value;
  }
  const combatants = valueAt(root, 'combatants');
  if (combatants) return combatants;
  const collection = COLLECTIONS.map((key) => valueAt(root, key)).find(holdsObjects);
  if (collection && lists.length < 2) return collection;
  if (valueAt(root, 'name')?.kind === 'leaf' && entriesOf(root).length > 3 && !collection) {
    return { kind: 'list', items: [root], at: root.at };
  }
  if (lists.length < 2) return lists[0]?.value ?? root;
  const names = lists.map(({ name }) => name);
  return refuse(
    `This file has several lists: ${names.join(', ')}.`,
    lists[1]!.at,
    `Say which, as in sheet: ${names[0]}`,
  );
}

/** An item such as `- Imp: { hp: 4 }`. */
const isOneByName = (node: TreeNode): boolean => entriesOf(node).length === 1 && holdsObjects(node);

export function objectTable(listed: TreeNode, mistakes: Mistakes): BestiaryTable {
  if (listed.kind !== 'list' && listed.kind !== 'mapping') {
    refuse('This is not a bestiary.', listed.at, 'List combatants with their stats, such as goblin: { hp: 4 }');
  }
  const objects =
    listed.kind === 'list' && !listed.items.every(isOneByName)
      ? listed.items.map((value) => ({ value, key: undefined }))
      : (listed.kind === 'list' ? listed.items : [listed])
          .flatMap((node) => entriesOf(node))
          .map(({ name, at, value }) => ({ value, key: { kind: 'leaf', text: name, at } as const }));
  const headings = new Map<string, Leaf>();
  const note = (node: TreeNode, prefix: string): void => {
    for (const [key, { name, at, value }] of node.kind === 'mapping' ? node.entries : []) {
      if (prefix === '' && GROUPS.includes(key) && value.kind === 'mapping') note(value, `${key}.`);
      else if (!headings.has(prefix + key)) headings.set(prefix + key, { kind: 'leaf', text: prefix + name, at });
    }
  };
  const rows = objects.flatMap(({ value, key }): BestiaryRow[] => {
    note(value, '');
    if (value.kind === 'mapping') return [{ at: key?.at ?? value.at, key, cell: (path) => nodeAt(value, path) }];
    const cause = `${key?.text ?? 'Each item'} must be names with their values, such as { hp: 12, damage: 1d8 }.`;
    if (value.kind !== 'null') mistakes.add({ cause, at: value.at });
    return [];
  });
  return { isSheet: false, headings: [...headings.values()], rows };
}
