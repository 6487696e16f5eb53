import type { Mistakes } from '../base/diagnostics.js';
import type { Source, Span } from '../base/source.js';
import type { RuleSet } from '../language/rule-set.js';
import type { Bestiary } from './bestiary.js';
import { nodeOf, type PathAssignment, readChange, type SetOverride, splitAssignment } from './changes.js';
import { Declared } from './declared.js';
import { inLonghand } from './entrances.js';
import type { FileCache } from './file-cache.js';
import { Memo } from './memo.js';
import { fold, Names } from './names.js';
import { namesUnder, type Path, Paths } from './paths.js';
import type { RulesChoice } from './rule-sets.js';
import type { Overrides, Scenario } from './scenario.js';
import { combatantsSchema } from './schema.js';
import { checkShape } from './shape.js';
import { type Axis, readAxis, textOfList } from './sweep.js';
import {
  entriesOf,
  giveUp,
  itemsOf,
  type Mapping,
  type MappingEntry,
  mappingOf,
  patchOf,
  type Stack,
  stackAt,
  type TreeNode,
  valueAt,
} from './tree.js';
import { givenTwice } from './yaml.js';

/** As it was read, before any override. */
export interface ScenarioFile {
  readonly source: Source;
  readonly root: Mapping;
  readonly cache: FileCache;
  /** The scenario under no overrides, once it has been needed. */
  plain?: Scenario;
}

/** A scenario file under overrides, with its names resolved: all that is needed to make its cells. */
export interface ScenarioPlan {
  readonly bestiary: Bestiary;
  /** The files that `catalog` names, read as bestiaries are. */
  readonly catalog: Bestiary;
  /** The bestiary, the catalog and the file. */
  readonly base: readonly Mapping[];
  /** Those that are to be run. */
  readonly variants: readonly MappingEntry[];
  readonly variantNames: Names;
  readonly axes: readonly Axis[];
  /** The paths of the sweep as it is written, with those that a change has taken out of it. */
  readonly swept: readonly string[];
  readonly changes: readonly SetOverride[];
  readonly declared: Declared;
  readonly paths: Paths;
  ruleSetOf(choice: RulesChoice): RuleSet;
}

function variantsOf(root: Mapping): MappingEntry[] {
  const written = entriesOf(valueAt(root, 'variants'));
  return written.length > 0 ? written : [{ name: 'base', at: root.at, value: mappingOf([], root.at) }];
}

/** Every rule set that is mentioned, in variants that are left out too: together they say which stats exist. */
function rulesNamed(
  written: readonly TreeNode[],
  sweep: readonly MappingEntry[],
  set: readonly PathAssignment[],
  mistakes: Mistakes,
): RulesChoice[] {
  const swept = (key: string): TreeNode[] =>
    sweep.flatMap(({ name, value }) => (fold(name) === key ? itemsOf(value) : []));
  const given = (key: string): TreeNode[] =>
    set.flatMap(({ path, value }) => (fold(path.text) === key ? nodeOf(value, mistakes) : []));
  const pairs = (names: readonly TreeNode[], lists: readonly (TreeNode | undefined)[]): RulesChoice[] =>
    names.flatMap((rules) =>
      rules.kind === 'leaf' ? lists.map((list) => ({ rules, layers: list?.kind === 'null' ? [] : itemsOf(list) })) : [],
    );
  const either = <Item>(...lists: (readonly Item[])[]): readonly Item[] => lists.find(({ length }) => length > 0) ?? [];
  const [setRules, setLayers] = [given('rules'), given('with').slice(-1)];
  return written.flatMap((patch) => {
    const [own, [layers]] = ['rules', 'with'].map((key) => stackAt([written[0]!, patch], key)) as [Stack, Stack];
    const [names, lists] = [either(swept('rules'), own), either<TreeNode | undefined>(swept('with'), [layers])];
    return [
      ...pairs(own, [layers]),
      ...pairs(names, lists),
      ...pairs(either(setRules, names), either(setLayers, lists)),
    ];
  });
}

/** A swept file is found from the scenario's folder, also when `--at` or `--set` names it. */
function besideSweep({ path, value }: PathAssignment, sweep: readonly MappingEntry[]): PathAssignment {
  const key = fold(path.text);
  const items = key === 'rules' || key === 'with' ? itemsOf(sweep.find(({ name }) => fold(name) === key)?.value) : [];
  const swept = items.find((item) => textOfList(item) === value.text);
  return { path, value: swept ? { ...value, at: swept.at } : value };
}

function axesOf(sweep: readonly MappingEntry[], paths: Paths, mistakes: Mistakes): Axis[] {
  const axes = new Map<string, Axis>();
  for (const entry of sweep) {
    const axis = mistakes.attempt(() => readAxis(entry, paths));
    if (axis && axes.has(axis.path.text)) mistakes.add(givenTwice({ name: axis.path.text }, entry));
    else if (axis) axes.set(axis.path.text, axis);
  }
  return [...axes.values()];
}

/** Whether `patch` gives or deletes what lies at `keys`. */
function touches(patch: TreeNode | undefined, [key, ...rest]: readonly string[]): boolean {
  if (patch?.kind !== 'mapping' || key === undefined) return patch !== undefined;
  return touches(patch.entries.get(fold(key))?.value, rest);
}

/** Whether `patch` gives or deletes what a path names. A squad's plain count is only one of its keys. */
export function givesPath(patch: TreeNode, { keys }: Path): boolean {
  const [top, side, combatant, key = 'count'] = keys;
  const squads = top === 'sides' && combatant !== undefined && valueAt(valueAt(patch, top), fold(side!));
  return squads ? touches(inLonghand(squads), [combatant, key]) : touches(patch, keys);
}

/** Whether a change takes a path out of the sweep. */
function takesOver({ path, patch, isSide }: SetOverride, axis: Path): boolean {
  const { keys, side: swept } = axis;
  const [top, side] = keys;
  // Counts are laid over a swept side, whichever of the two is set.
  if (swept && path.keys.length > keys.length) return false;
  if (isSide && top === 'sides' && side === path.keys[1]) return swept !== undefined || !path.side!.isSwept;
  return givesPath(patch, axis);
}

function bestiaryPatch(key: string, { combatants }: Bestiary, at: Span): Mapping {
  return patchOf([key], { kind: 'mapping', entries: combatants, at }, at);
}

/** The files that `catalog` names, and the scenario with only the records that are written in it. */
function splitCatalog(root: Mapping, mistakes: Mistakes): { root: Mapping; catalogFiles: TreeNode[] } {
  const entry = root.entries.get('catalog');
  const items = itemsOf(valueAt(root, 'catalog'));
  const isFile = (item: TreeNode): boolean => item.kind !== 'mapping' || valueAt(item, 'file')?.kind === 'leaf';
  if (!entry || items.length === 0) return { root, catalogFiles: [] };
  const value = mappingOf(items.filter((item) => !isFile(item)).flatMap(entriesOf), entry.value.at);
  if (entry.value.kind === 'list') checkShape(value, combatantsSchema, mistakes);
  const entries = new Map(root.entries).set('catalog', { ...entry, value });
  return { root: { ...root, entries }, catalogFiles: items.filter(isFile) };
}

export function planOf(file: ScenarioFile, overrides: Overrides, mistakes: Mistakes): ScenarioPlan {
  const { cache } = file;
  const { root, catalogFiles } = splitCatalog(file.root, mistakes);
  const variants = variantsOf(root);
  const sweep = entriesOf(valueAt(root, 'sweep'));
  const set = (overrides.set ?? [])
    .flatMap((text) => mistakes.attempt(() => splitAssignment('--set', text)) ?? [])
    .map((one) => besideSweep(one, sweep));
  const written = [root, ...variants.map(({ value }) => value)];

  const loaded = new Memo<RuleSet>();
  const ruleSetOf = (choice: RulesChoice): RuleSet =>
    loaded.get([choice.rules.at.source, choice.rules.text, ...choice.layers], () => cache.ruleSet(choice));
  const ruleSets = rulesNamed(written, sweep, set, mistakes).map((choice) => mistakes.attempt(() => ruleSetOf(choice)));
  const known = [...new Set(ruleSets)].filter((ruleSet) => ruleSet !== undefined);
  const declared = new Declared(
    known,
    known.length > 0 && !ruleSets.includes(undefined),
    namesUnder(written, 'variables'),
    (stat) => known.map((ruleSet) => cache.partWith(stat, ruleSet)).find(Boolean),
  );
  for (const patch of written) declared.check(patch, mistakes);

  // Without the rules a bestiary's columns are unknown, and without its bestiaries a scenario's combatants are.
  const files = itemsOf(valueAt(root, 'bestiary'));
  if (files.length + catalogFiles.length > 0 && ruleSets.includes(undefined)) giveUp();
  const bestiary = cache.bestiary(known.length > 0 ? files : [], declared, mistakes);
  const beasts = bestiaryPatch('combatants', bestiary, root.at);
  const catalog = cache.bestiary(known.length > 0 ? catalogFiles : [], declared.ofRecords(), mistakes);
  const listed = bestiaryPatch('catalog', catalog, root.at);
  const paths = new Paths(
    [root, beasts, listed, ...written.slice(1)],
    declared,
    Array.from(bestiary.combatants.values(), ({ name }) => name),
  );

  const changes = set.flatMap((assignment) => mistakes.attempt(() => readChange(assignment, paths, mistakes)) ?? []);
  for (const { patch } of changes) declared.check(patch, mistakes);
  const isSet = (axis: Axis): boolean => changes.some((change) => takesOver(change, axis.path));
  const allAxes = axesOf(sweep, paths, mistakes);

  const variantNames = new Names(variants.map(({ name }) => name));
  const chosen = overrides.variants?.map((name) => mistakes.attempt(() => variantNames.need(name, 'variant')));
  const running = chosen?.length ? variants.filter(({ name }) => chosen.includes(name)) : variants;
  return {
    bestiary,
    catalog,
    base: [beasts, listed, root],
    variants: running,
    variantNames,
    axes: allAxes.filter((axis) => !isSet(axis)),
    swept: allAxes.map(({ path }) => path.text),
    changes,
    declared,
    paths,
    ruleSetOf,
  };
}
