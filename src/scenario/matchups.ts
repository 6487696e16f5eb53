/** Whole sides as values: `orc`, `{ goblin: 4 }`, and `each monster` in a sweep. */
import { refuse } from '../base/diagnostics.js';
import type { Span } from '../base/source.js';
import { inLonghand } from './entrances.js';
import { fold, type Names } from './names.js';
import { partOf } from './numbers.js';
import { entriesOf, itemsOf, type Leaf, type Mapping, mappingOf, type TreeNode, valueAt } from './tree.js';

/** The key under which a patch gives the count of a side of one kind. No combatant can have it for a name. */
export const HEAD_COUNT = '';

const EACH_MONSTER = /^(each|every|all)_(monster|row)s?$/;
const COUNT = /^(=|[\d.]*d?[\d%][^ ]*( (by|step|to) [^ ]+)*$)/i;
const COUNTED_NAME = /^(\d[^ ]*) +(?:[x×] +)?(.+)$/;

/** The side that a key of `sweep` names, if it may be a whole one. */
export const sideIn = (path: string): string | undefined => /^sides\.(.+)$/is.exec(path)?.[1];

/** `orc`, `4 goblin + boss`. It names the side in reports, and `--at` takes it. */
export function labelOf(side: TreeNode): string {
  const squads = entriesOf(inLonghand(side)).map(({ name, value }) => {
    const keys = entriesOf(value).flatMap((key) =>
      key.value.kind === 'leaf' ? [[fold(key.name), key.value.text]] : [],
    );
    const count = keys.find(([key]) => key === 'count')?.[1] ?? '1';
    const rest = keys.filter(([key]) => key !== 'count').map((key) => ` (${key.join(' ')})`);
    return `${count === '1' ? '' : `${count.replace(/^=(.*)/, '($1)')} `}${name}${rest.join('')}`;
  });
  return squads.join(' + ');
}

/** Reads the values of one side. */
export class SideReader {
  /** `swept` is what the file's sweep gives that side. */
  constructor(
    private readonly combatants: Names,
    private readonly swept: TreeNode | undefined,
  ) {}

  get isSwept(): boolean {
    return this.swept !== undefined;
  }

  isCount(node: TreeNode): boolean {
    return node.kind === 'leaf' && !this.combatants.find(node.text) && (!!node.by || COUNT.test(node.text));
  }

  isEachMonster(node: TreeNode): boolean {
    return node.kind === 'leaf' && !this.combatants.find(node.text) && EACH_MONSTER.test(fold(node.text));
  }

  /** The mapping that takes the side's place. */
  read(node: TreeNode): Mapping {
    if (node.kind === 'leaf') return this.named(node);
    const squads = entriesOf(node).filter(({ value }) => value.kind !== 'null');
    if (squads.length === 0) refuse('This is not a side.', node.at, 'Give a name, or counts such as { goblin: 4 }.');
    const named = squads.map((squad) => ({ ...squad, name: this.combatants.need(squad.name, 'combatant', squad.at) }));
    return { ...mappingOf(named, node.at), replaces: true };
  }

  private named(leaf: Leaf): Mapping {
    const squad = (name: string, value: Leaf): Mapping => this.read(mappingOf([{ name, at: leaf.at, value }], leaf.at));
    const one: Leaf = { kind: 'leaf', text: '1', at: leaf.at };
    if (this.combatants.find(leaf.text)) return squad(leaf.text, one);
    const listed = itemsOf(this.swept).find(
      (item) => item.kind === 'mapping' && fold(labelOf(item)) === fold(leaf.text),
    );
    if (listed) return this.read(listed);
    if (this.isEachMonster(leaf)) refuse(`"${leaf.text}" can only be used in a sweep.`, leaf.at);
    const [, count, name] = COUNTED_NAME.exec(leaf.text) ?? [];
    return count && name ? squad(name, partOf(leaf, 0, count.length)) : squad(leaf.text, one);
  }
}

/** The rows of the bestiary, but for those who are on the other side, in any of `patches` or in its own sweep. */
export function monstersFor(side: string, rows: readonly string[], patches: readonly TreeNode[], at: Span): Leaf[] {
  if (rows.length === 0)
    refuse('There is no bestiary to take the monsters from.', at, 'Add one: bestiary: monsters.csv');
  const swept = entriesOf(valueAt(patches[0], 'sweep')).map(({ name, value }) => ({ name: sideIn(name) ?? '', value }));
  const others = patches
    .flatMap((patch) => entriesOf(valueAt(patch, 'sides')))
    .filter(({ name }) => fold(name) !== fold(side));
  const values = [...others, ...swept.filter(({ name }) => name !== '' && fold(name) !== fold(side))].flatMap(
    ({ name, value }) => itemsOf(swept.find((axis) => fold(axis.name) === fold(name))?.value ?? value),
  );
  const taken = new Set(
    values.flatMap((one) => (one.kind === 'leaf' ? one.text : entriesOf(one).map(({ name }) => name))).map(fold),
  );
  const monsters = rows.filter((name) => !taken.has(fold(name)));
  if (monsters.length === 0) refuse('Every row of the bestiary is on the other side.', at);
  return monsters.map((text) => ({ kind: 'leaf', text, at }));
}
