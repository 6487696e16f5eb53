// What is typed into a form, written in whichever of its spellings the scenario already uses.
import { refuse } from '../../base/diagnostics.js';
import { fold, Names } from '../../scenario/names.js';
import { itemsInCell } from '../../scenario/parts.js';
import { areFields } from '../../scenario/records.js';
import { entriesOf, itemsOf, type TreeNode, valueAt } from '../../scenario/tree.js';
import { plainValue, type YamlPath } from '../edits/yaml.js';
import { scalarOf } from '../edits/yaml-text.js';
import type { FormList } from '../engine/form.js';
import type { FormHolder, FormValue } from '../engine/form-reader.js';
import { enter, nodeAt, remove, within, write } from './scenario-edits.js';

type Variant = string | undefined;

const put = (text: string, path: YamlPath, typed: string): string =>
  typed === '' ? remove(text, path) : write(text, path, scalarOf(typed));

/** A plain count becomes `{ count: N }` to gain another key, and is plain again once it has none. */
function enterSquad(text: string, variant: Variant, keys: readonly string[], typed: string): string {
  const [squad, key] = [keys.slice(0, 3), keys[3] ?? 'count'];
  const path = within(variant, squad);
  const own = nodeAt(text, path);
  if (key === 'count' && own?.kind !== 'mapping') return enter(text, variant, squad, typed);
  const longhand = own?.kind === 'leaf' ? write(text, path, { count: plainValue(own) }) : text;
  const entered = enter(longhand, variant, [...squad, key], typed);
  const [first, other] = entriesOf(nodeAt(entered, path));
  return first && !other && fold(first.name) === 'count' ? write(entered, path, plainValue(first.value)) : entered;
}

/** One value of a numbered stat, or one card of a deck. */
function enterPart(text: string, variant: Variant, { keys, setting }: FormValue, typed: string): string {
  const { name, key, keys: all } = setting.partOf!;
  const whole = [...keys.slice(0, -1), name];
  const path = within(variant, whole);
  const own = nodeAt(text, path);
  if (nodeAt(text, within(variant, keys))) return enter(text, variant, keys, typed);
  if (own?.kind === 'mapping' || (!own && setting.partOf!.isDeck)) return enter(text, variant, [...whole, key], typed);
  const items =
    own?.kind === 'list' ? own.items : own?.kind === 'leaf' && /[,;] |^\[/.test(own.text) ? itemsInCell(own) : [];
  const place = all.indexOf(key);
  if (items.length === 0 || place > items.length) return enter(text, variant, keys, typed);
  const listed = own!.kind === 'list' ? text : write(text, path, items.map(plainValue));
  if (typed !== '' || place >= items.length - 1) return put(listed, [...path, place], typed);
  // A list has no gaps, so the values that are left go by their keys.
  const left = items.map((item, at) => [all[at]!, plainValue(item)]).toSpliced(place, 1);
  return write(text, path, Object.fromEntries(left));
}

/** Whether a mapping of records here changes those beneath it. Where a combatant is first written, it names all that it has. */
const isPatch = (text: string, variant: Variant, { keys, isPatched }: FormHolder): boolean =>
  isPatched || (variant !== undefined && nodeAt(text, keys.slice(0, -1)) !== undefined);

/** The text with the holder written as a list or a mapping, which holds the same records as before. */
function spelledOut(
  text: string,
  variant: Variant,
  holder: FormHolder,
): { text: string; path: YamlPath; own?: TreeNode } {
  const path = within(variant, holder.keys);
  const own = nodeAt(text, path);
  const { names } = holder;
  const isUnnamed = !own && holder.isList && names.length > 0 && !isPatch(text, variant, holder);
  const spelled =
    own?.kind === 'leaf'
      ? write(
          text,
          path,
          names.length === 0 ? [] : new Names(names).find(own.text) ? [own.text] : itemsInCell(own).map(plainValue),
        )
      : isUnnamed
        ? write(text, path, Object.fromEntries(names.map((name) => [name, {}])))
        : text;
  return { text: spelled, path, own: nodeAt(spelled, path) };
}

/** The steps from an item of a list to the stats of the record of this name, if that is the one that it holds. */
function stepsIn(item: TreeNode, name: string): string[] | undefined {
  const title = item.kind === 'leaf' ? item : valueAt(item, 'name');
  if (title?.kind === 'leaf') return fold(title.text) === fold(name) ? [] : undefined;
  return valueAt(item, fold(name)) && [name];
}

function enterOfRecord(before: string, variant: Variant, { keys, of }: FormValue, typed: string): string {
  const { holder, name } = of!;
  const stat = keys.at(-1)!;
  const { text, path, own } = spelledOut(before, variant, holder);
  if (own?.kind !== 'list') {
    const isDirect = !holder.isList && (!own || areFields(own));
    const entered = put(text, [...path, ...(isDirect ? [] : [name]), stat], typed);
    if (entered === text) return before;
    return isDirect && entriesOf(nodeAt(entered, path)).length === 0 ? remove(entered, path) : entered;
  }
  const place = own.items.findIndex((item) => stepsIn(item, name));
  const item = own.items[place] ?? refuse(`There is no "${name}" here any more.`);
  if (item.kind !== 'leaf') return put(text, [...path, place, ...stepsIn(item, name)!, stat], typed);
  return typed === '' ? before : write(text, [...path, place], { [name]: { [stat]: scalarOf(typed) } });
}

/** Nothing takes the value away. */
export function enterValue(text: string, variant: Variant, value: FormValue, typed: string): string {
  const { keys, setting, of } = value;
  if (of) return enterOfRecord(text, variant, value, typed.trim());
  if (setting.partOf) return enterPart(text, variant, value, typed.trim());
  return (keys[0] === 'sides' ? enterSquad : enter)(text, variant, keys, typed.trim());
}

/** Changes a list of names as the text has it, since the form may not have caught up with the last change. */
export function changeNames(
  text: string,
  { key, variant, names }: FormList,
  how: (names: readonly string[]) => readonly string[],
): string {
  const path = within(variant, [key]);
  const own = nodeAt(text, path);
  const next = how(own ? itemsOf(own).flatMap((item) => (item.kind === 'leaf' ? item.text : [])) : names);
  // A variant's list takes the place of the file's, so it must be there even when it is empty.
  return next.length > 0 || variant !== undefined ? write(text, path, next) : remove(text, path);
}

/** Adds a record of the catalog, or a new one with its defaults. Where only one is held, it takes that one's place. */
export function addRecord(before: string, variant: Variant, holder: FormHolder, name: string, isNew: boolean): string {
  if (new Names(holder.names).find(name)) refuse(`There is one called "${name}" already.`);
  const { text, path, own } = spelledOut(before, variant, holder);
  const item = isNew ? { [name]: {} } : name;
  if (!holder.isList || holder.names.length === 0) return write(before, path, [item]);
  return own?.kind === 'list' ? write(text, [...path, own.items.length], item) : write(text, [...path, name], {});
}

/** A variant's changes to it go too, since they would bring it back. */
export function removeRecord(before: string, variant: Variant, holder: FormHolder, name: string): string {
  const { text, path, own } = spelledOut(before, variant, holder);
  const fromList = (left: string, item: TreeNode, place: number): string => {
    const steps = stepsIn(item, name);
    return steps ? remove(left, [...path, place, ...(entriesOf(item).length > 1 ? steps : [])]) : left;
  };
  const removed =
    holder.names.length === 1
      ? write(before, path, [])
      : own?.kind === 'list'
        ? own.items.reduceRight(fromList, text)
        : isPatch(text, variant, holder)
          ? write(text, [...path, name], null)
          : remove(text, [...path, name]);
  const variants = variant === undefined ? entriesOf(nodeAt(text, ['variants'])) : [];
  return variants.reduce((left, other) => enter(left, other.name, [...holder.keys, name], ''), removed);
}
