// Parts of a scenario that no cell reads. Left unsaid, a slip in one would pass for a change that makes no difference.

import type { Mistakes } from '../base/diagnostics.js';
import { nearest } from '../base/suggest.js';
import type { Cell } from '../fight/cell.js';
import { fold } from './names.js';
import type { Path } from './paths.js';
import { givesPath, type ScenarioPlan } from './plan.js';
import type { SettingResolver } from './setting-resolver.js';
import { entriesOf, type MappingEntry, stackAt, type TreeNode, valueAt } from './tree.js';

const combatantsOf = (patch: TreeNode | undefined): MappingEntry[] => entriesOf(valueAt(patch, 'combatants'));

/** The name that was most likely meant, or else `otherwise`. */
function mendFor(name: string, known: Iterable<string>, otherwise: string): string {
  const near = nearest(name, known);
  return near === undefined ? otherwise : `Did you mean "${near}"?`;
}

export function checkLikes({ base, variants, paths }: ScenarioPlan, mistakes: Mistakes): void {
  for (const { value } of [base.at(-1), ...variants.map((variant) => variant.value)].flatMap(combatantsOf)) {
    const like = valueAt(value, 'like');
    if (like?.kind === 'leaf') mistakes.attempt(() => paths.combatants.need(like.text, 'combatant', like.at));
  }
}

/** A combatant that only a variant knows, and that never fights, is most likely a misspelling of another. */
export function checkNewcomers(
  { base, variants, paths, changes }: ScenarioPlan,
  used: ReadonlySet<string>,
  mistakes: Mistakes,
): void {
  if (changes.some(({ path }) => path.keys[0] === 'sides' || path.keys[0] === 'campaign')) return;
  const known = stackAt(base, 'combatants');
  for (const { name, at } of variants.flatMap(({ value }) => combatantsOf(value))) {
    if (used.has(paths.combatants.find(name)!) || stackAt(known, fold(name)).length > 0) continue;
    const mend = mendFor(name, used, 'Put it on a side, or remove it.');
    mistakes.add({ cause: `This adds a new combatant, "${name}", who never fights.`, at, mend });
  }
}

/** What variants put under `key` that the file lacks, and that is not among the `used`, whose names are folded. */
function addedInVain(
  { base, variants, changes }: ScenarioPlan,
  key: string,
  used: ReadonlySet<string>,
): MappingEntry[] {
  if (changes.length > 0) return [];
  const known = stackAt(base, key);
  return variants
    .flatMap(({ value }) => entriesOf(valueAt(value, key)))
    .filter(({ name }) => !used.has(fold(name)) && stackAt(known, fold(name)).length === 0);
}

export function checkNewRecords(plan: ScenarioPlan, used: ReadonlySet<string>, mistakes: Mistakes): void {
  for (const { name, at } of addedInVain(plan, 'catalog', used)) {
    const known = stackAt(plan.base, 'catalog').flatMap((patch) => entriesOf(patch).map((entry) => entry.name));
    const mend = mendFor(name, known, 'Give it to someone, or remove it.');
    mistakes.add({ cause: `This adds a new record, "${name}", which nobody holds.`, at, mend });
  }
}

export function checkNewVariables(plan: ScenarioPlan, used: ReadonlySet<string>, mistakes: Mistakes): void {
  for (const { name, at } of addedInVain(plan, 'variables', used)) {
    const mend = mendFor(name, used, 'Use it in one, or remove it.');
    mistakes.add({ cause: `This adds a new variable, "${name}", which no formula reads.`, at, mend });
  }
}

/** A notice for each variant that gives a value of its own for a swept path, since the sweep comes after it. */
export function sweptOver({ axes, variants }: ScenarioPlan): string[] {
  return axes.flatMap(({ path }) =>
    variants
      .filter(({ value }) => givesPath(value, path))
      .map(({ name }) => `The sweep of ${path.text} replaces what variant "${name}" gives for it.`),
  );
}

/** A notice for each path that is swept or set to no purpose. */
export function idlePaths(
  { axes, changes, base }: ScenarioPlan,
  { used, usedRecords, usedVariables }: SettingResolver,
  cells: readonly Cell[],
): string[] {
  const ruleSets = [...new Set(cells.map(({ ruleSet }) => ruleSet))];
  const listsFoes =
    stackAt(stackAt([...base, ...changes.map(({ patch }) => patch)], 'campaign'), 'encounters')[0]?.kind === 'list';
  const whyIdle = ({ keys, setting }: Path): string | undefined => {
    const [top, name = ''] = keys;
    if (top === 'variables') return name !== '' && !usedVariables.has(fold(name)) ? 'no formula reads it' : undefined;
    if (top === 'catalog') return name !== '' && !usedRecords.has(fold(name)) ? `nobody holds a ${name}` : undefined;
    if (top === 'combatants' && name !== '' && !used.has(name)) return `no ${name} is on a side`;
    if (top === 'sides' && listsFoes && name === cells[0]!.sides[1].name)
      return 'the campaign lists its own encounters';
    const kind = top === 'options' ? 'options' : 'stats';
    const key = keys[top === 'options' ? 1 : 2]!;
    return setting && !ruleSets.some((ruleSet) => ruleSet[kind].has(key) || ruleSet.holders[kind].has(key))
      ? 'these rules do not have it'
      : undefined;
  };
  return [...axes, ...changes].flatMap(({ path }) => {
    const why = whyIdle(path);
    return why === undefined ? [] : [`${path.text} changes nothing, since ${why}.`];
  });
}
