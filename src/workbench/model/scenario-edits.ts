// What the forms do to a scenario's text. Each keeps its comments and its layout.
import { refuse } from '../../base/diagnostics.js';
import { fold, Names } from '../../scenario/names.js';
import { entriesOf, itemsOf, type TreeNode, valueAt } from '../../scenario/tree.js';
import { applyChanges } from '../edits/changes.js';
import { deleteYaml, plainValue, renameYaml, setYaml, type YamlPath } from '../edits/yaml.js';
import { treeOf } from '../edits/yaml-layout.js';
import { scalarOf, type YamlValue } from '../edits/yaml-text.js';
import type { ScenarioForm } from '../engine/form.js';

export const write = (text: string, path: YamlPath, value: YamlValue): string =>
  applyChanges(text, setYaml(text, path, value));

export const remove = (text: string, path: YamlPath): string => applyChanges(text, deleteYaml(text, path));

/** A path under a variant, or at the top of the file. */
export const within = (variant: string | undefined, keys: YamlPath): YamlPath =>
  variant === undefined ? keys : ['variants', variant, ...keys];

export const nodeAt = (text: string, path: YamlPath): TreeNode | undefined =>
  path.reduce<TreeNode | undefined>((node, key) => valueAt(node, fold(String(key))), treeOf(text));

/** Writes what was typed. Nothing takes the key away, with any patches that this leaves empty. */
export function enter(text: string, variant: string | undefined, keys: readonly string[], typed: string): string {
  if (typed.trim() !== '') return write(text, within(variant, keys), scalarOf(typed.trim()));
  let left = remove(text, within(variant, keys));
  // An empty combatant or side still says that there is one.
  const isPatch = variant !== undefined || !['combatants', 'sides', 'catalog'].includes(keys[0]!);
  for (let depth = keys.length - 1; depth > 0 && isPatch; depth--) {
    const path = within(variant, keys.slice(0, depth));
    const holder = nodeAt(left, path);
    if (holder?.kind === 'mapping' && holder.entries.size === 0) left = remove(left, path);
  }
  return left;
}

/** `name`, or it with the first number that makes it unlike those that are `taken`. */
export function freeName(name: string, taken: Iterable<string>, joint = ' '): string {
  const names = new Names(taken);
  for (let number = 1; ; number++) {
    const tried = number === 1 ? name : `${name}${joint}${number}`;
    if (!names.find(tried)) return tried;
  }
}

/** A name fit for a file. */
export const slugOf = (name: string): string =>
  name
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join('-')
    .slice(0, 60) ?? 'untitled';

export const FIRST_VARIANT = 'as written';

/** The others are compared with the first variant, so a scenario with none first gets one that changes nothing. */
export function addVariant(text: string, name: string): string {
  const variants = entriesOf(nodeAt(text, ['variants']));
  if (variants.some((other) => fold(other.name) === fold(name))) refuse(`There is a variant called "${name}" already.`);
  return write(variants.length > 0 ? text : write(text, ['variants', FIRST_VARIANT], {}), ['variants', name], {});
}

/** `1..6` is a range, and `1d4, 1d6` a list, with or without its brackets. */
export function sweepValues(typed: string): YamlValue {
  const inside = /^\s*\[(.*?)\]?\s*$/.exec(typed)?.[1];
  // Sides such as { goblin: 4 }, and lists of records, are YAML.
  if (/(?<!d)\{|\[/.test(inside ?? typed))
    return plainValue(valueAt(treeOf(`values: [${inside ?? typed}]`), 'values')!);
  if (inside === undefined && !/,\s/.test(typed)) return scalarOf(typed.trim());
  return (inside ?? typed)
    .split(/,(?![^({]*[)}])/)
    .map((item) => scalarOf(item.trim()))
    .filter((item) => item !== '');
}

export type NameKind = 'combatant' | 'side' | 'variant';

interface NameUse {
  readonly path: YamlPath;
  /** Whether the name is in the last key of `path`, and not in its value. */
  readonly isKey: boolean;
  readonly text: string;
}

/** Every key and value of a file, each before the key that holds it, so that renaming one spoils no later path. */
function* mentionsIn(node: TreeNode, path: YamlPath = []): Generator<NameUse> {
  if (node.kind === 'leaf') yield { path, isKey: false, text: node.text };
  if (node.kind === 'list') for (const [place, item] of node.items.entries()) yield* mentionsIn(item, [...path, place]);
  for (const { name, value } of entriesOf(node)) {
    yield* mentionsIn(value, [...path, name]);
    yield { path: [...path, name], isKey: true, text: name };
  }
}

const PATCH = '(variants/[^/]*/)?';

/** The places that hold each kind of name. A key's ends in a colon. */
const PLACES: Record<NameKind, RegExp> = {
  combatant: RegExp(`^${PATCH}((combatants|sides/[^/]*|campaign/encounters/\\d+)/[^/]*:|combatants/[^/]*/like)$`),
  side: RegExp(`^${PATCH}sides/[^/]*:$`),
  variant: /^(variants\/[^/]*:|checks\/\d+\/(variant|against)(\/\d+)?)$/,
};

/** Where paths and metrics stand, and what comes before each kind of name in those. */
const DOTTED = /^((sweep|checks\/\d+\/at)\/[^/]*:|checks\/\d+\/metric|(show|timeline)(\/\d+)?)$/;
const LEADS: Record<NameKind, RegExp> = {
  combatant: /^(combatants|sides\..+|(?!(options|sides|events|campaign)$)[^.]+)$/,
  side: /^(sides)?$/,
  variant: /(?!)/,
};

const MEASURE = RegExp(`^${PATCH}measures/[^/]*(?<!:)$`);

/** A metric's name as a formula takes it. */
export const metricText = (name: string): string => (/^\p{L}[\p{L}\d_.]*$/u.test(name) ? name : `\`${name}\``);

/** A formula with its metrics renamed, if any is. */
function inFormula(formula: string, rename: (metric: string) => string | undefined): string | undefined {
  let isChanged = false;
  const text = formula.replace(/`([^`]*)`|\p{L}[\p{L}\d_]*\.[\p{L}\d_.]+/gu, (whole, quoted?: string) => {
    const renamed = rename(quoted ?? whole);
    isChanged ||= renamed !== undefined;
    return renamed === undefined ? whole : metricText(renamed);
  });
  return isChanged ? text : undefined;
}

/** The mentions of a name, each with its text under another. */
function mentionsOf(text: string, kind: NameKind, name: string, other: string): (NameUse & { renamed: string })[] {
  return [...mentionsIn(treeOf(text))].flatMap((mention) => {
    const place =
      mention.path.map((key) => fold(String(key)).replaceAll('/', ' ')).join('/') + (mention.isKey ? ':' : '');
    if (PLACES[kind].test(place)) return fold(mention.text) === fold(name) ? { ...mention, renamed: other } : [];
    const inPath = (path: string): string | undefined => {
      const [steps, size] = [path.split('.'), name.split('.').length];
      const at = steps.findIndex(
        (_, at) =>
          fold(steps.slice(at, at + size).join('.')) === fold(name) && LEADS[kind].test(steps.slice(0, at).join('.')),
      );
      return at < 0 ? undefined : steps.toSpliced(at, size, other).join('.');
    };
    const renamed = DOTTED.test(place)
      ? inPath(mention.text)
      : MEASURE.test(place)
        ? inFormula(mention.text, inPath)
        : undefined;
    return renamed === undefined ? [] : { ...mention, renamed };
  });
}

/** Renames it wherever the scenario names it: in sides, variants, the sweep, measures and checks. */
export function rename(text: string, kind: NameKind, from: string, to: string): string {
  if (fold(from) !== fold(to) && mentionsOf(text, kind, to, to).some(({ isKey }) => isKey)) {
    refuse(`There is a ${kind} called "${to}" already.`);
  }
  return mentionsOf(text, kind, from, to).reduce(
    (left, { path, isKey, renamed }) =>
      isKey ? applyChanges(left, renameYaml(left, path, renamed)) : write(left, path, renamed),
    text,
  );
}

/** Deletes it, with every key that is about it. One that a value still names is refused, since that would break. */
export function discard(text: string, kind: NameKind, name: string): string {
  const mentions = mentionsOf(text, kind, name, name);
  const user = mentions.find(({ isKey }) => !isKey);
  if (user) {
    const who = user.path.at(-1) === 'like' ? `"${user.path.at(-2)}" is like it` : `\`${user.path[0]}\` names it`;
    refuse(`"${name}" cannot be deleted while ${who}.`);
  }
  return mentions.reduce((left, { path }) => remove(left, path), text);
}

export function addCheck(text: string, check: Readonly<Record<string, YamlValue>>): string {
  const { length } = itemsOf(nodeAt(text, ['checks']));
  return length === 0 ? write(text, ['checks'], [check]) : write(text, ['checks', length], check);
}

/** Adds one with the stats of the last, so that it can fight at once. */
export function addCombatant(text: string, { everyone, combatants }: ScenarioForm): { text: string; name: string } {
  const name = freeName('newcomer', everyone);
  const last = combatants.at(-1);
  const given = last?.stats.filter(({ origin }) => origin !== 'default') ?? [];
  const stats = given.some(({ onlyAt, parts, holding }) => onlyAt ?? parts ?? holding)
    ? { like: last!.name }
    : Object.fromEntries(given.map(({ setting, text }) => [setting.name, scalarOf(text)]));
  return { name, text: write(text, ['combatants', name], stats) };
}

/** Takes away a squad, a variable or a measure. A variant must say `null` to undo what the file has. */
export function dismiss(text: string, variant: string | undefined, keys: readonly string[]): string {
  return variant !== undefined && nodeAt(text, keys)
    ? write(text, within(variant, keys), null)
    : enter(text, variant, keys, '');
}
