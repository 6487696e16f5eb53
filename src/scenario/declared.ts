import { type Mistakes, refuse } from '../base/diagnostics.js';
import type { Span } from '../base/source.js';
import { suggest } from '../base/suggest.js';
import { areNumbers } from '../language/definitions.js';
import type { RecordSetting, RuleSet, Setting } from '../language/rule-set.js';
import { fold, Names } from './names.js';
import { partsIn } from './parts.js';
import { mentionedIn } from './records.js';
import { singleValue } from './shape.js';
import { entriesOf, giveUp, type Leaf, type MappingEntry, type TreeNode, valueAt } from './tree.js';
import { readAsAny } from './values.js';
import { isDerived, readDerived, readPlain } from './variables.js';

export type SettingKind = 'stats' | 'options';

const KINDS = ['stats', 'options'] as const;

const MISPLACED: Record<SettingKind, string> = {
  stats: 'It is an option: put it under options.',
  options: 'It is a stat: give it to a combatant.',
};

type SettingSource = Pick<RuleSet, 'name' | SettingKind | 'holders'>;

type ByFold<Item> = Record<SettingKind, Map<string, Item[]>>;

function byFold<Item>(
  itemsOf: (kind: SettingKind) => Item[],
  nameOf: (item: Item) => string | undefined,
): ByFold<Item> {
  const grouped: ByFold<Item> = { stats: new Map(), options: new Map() };
  for (const kind of KINDS) {
    for (const item of itemsOf(kind)) {
      const name = nameOf(item);
      if (name) grouped[kind].set(fold(name), [...(grouped[kind].get(fold(name)) ?? []), item]);
    }
  }
  return grouped;
}

/** The stats and options that any rule set of a scenario declares. */
export class Declared {
  private readonly settings: ByFold<Setting>;
  private readonly holders: ByFold<RecordSetting>;
  /** By the name of the whole that they are parts of. */
  private readonly parts: ByFold<Setting>;
  private readonly records = new Map<string, Declared>();

  /** If some rule set could not be loaded, they are not `complete`, and no name can be called unknown. */
  constructor(
    readonly ruleSets: readonly RuleSet[],
    readonly complete: boolean,
    private readonly variables: Names = new Names([]),
    private readonly partWith: (stat: string) => string | undefined = () => undefined,
    private readonly sources: readonly SettingSource[] = ruleSets,
  ) {
    const all = (kind: SettingKind): Setting[] => sources.flatMap((source) => [...source[kind].values()]);
    this.settings = byFold(all, ({ name }) => name);
    this.parts = byFold(all, ({ partOf }) => partOf?.name);
    this.holders = byFold(
      (kind) => sources.flatMap(({ holders }) => [...holders[kind].values()]),
      ({ name }) => name,
    );
  }

  /** The fields of some holders' records, or of all, as if they were a combatant's stats. */
  ofRecords(
    holders: readonly RecordSetting[] = KINDS.flatMap((kind) => [...this.holders[kind].values()].flat()),
  ): Declared {
    const key = holders.map(({ name, record }) => `${name} ${record}`).join();
    const none = { options: new Map(), holders: { stats: new Map(), options: new Map() } };
    const sources = (): SettingSource[] =>
      holders.map(({ record, fields }) => ({ ...none, name: `the record ${record}`, stats: fields }));
    if (!this.records.has(key))
      this.records.set(key, new Declared(this.ruleSets, this.complete, this.variables, undefined, sources()));
    return this.records.get(key)!;
  }

  names(kind: SettingKind): string[] {
    return Array.from(this.settings[kind].values(), ([first]) => first!.name);
  }

  find(kind: SettingKind, name: string): readonly Setting[] | undefined {
    return this.settings[kind].get(fold(name));
  }

  findHolders(kind: SettingKind, name: string): readonly RecordSetting[] | undefined {
    return this.holders[kind].get(fold(name));
  }

  findParts(kind: SettingKind, name: string): readonly Setting[] | undefined {
    return this.parts[kind].get(fold(name));
  }

  /** Whether a bestiary's column of this name gives something. `armor` alone is no column for `armor[part]`. */
  takes(kind: SettingKind, name: string): boolean {
    const isWhole = this.findParts(kind, name)?.some(({ partOf }) => partOf!.isDeck || areNumbers(partOf!.keys));
    return isWhole || (this.find(kind, name) ?? this.findHolders(kind, name)) !== undefined;
  }

  /** Whether a value is for a stat or an option of its own, though its name may also be that of several. */
  isSingle(kind: SettingKind, { name, value }: MappingEntry): boolean {
    return this.find(kind, name) !== undefined && (value.kind === 'null' || value.kind === 'leaf');
  }

  need(kind: SettingKind, name: string, at: Span): readonly Setting[] {
    const found = this.find(kind, name);
    if (found) return found;
    if (!this.complete) giveUp();
    const other = kind === 'stats' ? 'options' : 'stats';
    const holders = Array.from(this.holders[kind].values(), ([first]) => first!.name);
    const wholes = Array.from(this.parts[kind].values(), ([first]) => first!.partOf!.name).filter((one) =>
      this.takes(kind, one),
    );
    const plain = this.names(kind).filter((one) => !this.find(kind, one)![0]!.partOf?.isDeck);
    const known = [...plain, ...holders, ...wholes, ...(kind === 'stats' ? ['like'] : [])];
    const owners = [...new Set(this.sources.map((source) => source.name))].join(' or ');
    const cause = `There is no ${kind.slice(0, -1)} called "${name}" in ${owners}.`;
    if (this.takes(other, name)) refuse(cause, at, MISPLACED[kind]);
    const part = kind === 'stats' && this.partWith(name);
    const mend = `It comes with a part of the library. Add that to the scenario, as in with: [${part}]`;
    return refuse(cause, at, part ? mend : suggest(name, known));
  }

  /** Checks every stat, option and record that a patch gives, whether or not any cell comes to use it. */
  check(patch: TreeNode, mistakes: Mistakes): void {
    for (const { value } of entriesOf(valueAt(patch, 'combatants'))) this.checkAll('stats', value, mistakes);
    this.checkAll('options', valueAt(patch, 'options'), mistakes);
    const fields = this.ofRecords();
    for (const { value, at } of entriesOf(valueAt(patch, 'catalog'))) {
      if (fields.sources.length > 0) fields.checkAll('stats', value, mistakes);
      else if (this.complete) {
        mistakes.add({ cause: 'These rules have no stat that holds records.', at, mend: 'Leave out the catalog.' });
        return;
      }
    }
  }

  private checkAll(kind: SettingKind, node: TreeNode | undefined, mistakes: Mistakes): void {
    for (const entry of entriesOf(node)) {
      if (kind === 'options' || fold(entry.name) !== 'like')
        mistakes.attempt(() => this.checkOne(kind, entry, mistakes));
      else if (entry.value.kind !== 'null') mistakes.attempt(() => singleValue(entry));
    }
  }

  private checkOne(kind: SettingKind, entry: MappingEntry, mistakes: Mistakes): void {
    const { name, at, value } = entry;
    if (value.kind === 'leaf' && value.by) {
      for (const item of value.by.items) this.checkOne(kind, { ...entry, value: item }, mistakes);
      return;
    }
    const check = (leaf: Leaf, settings: readonly Setting[]): unknown =>
      isDerived(leaf) ? readDerived(leaf) : readPlain(leaf, this.variables, (plain) => readAsAny(plain, settings));
    const [holders, parts] = [this.findHolders(kind, name), this.findParts(kind, name)];
    const isSingle = this.isSingle(kind, entry);
    if (holders && !isSingle) {
      const patches = mentionedIn(value, holders[0]!).flatMap(({ stack }) => stack);
      for (const fields of patches) this.ofRecords(holders).checkAll('stats', fields, mistakes);
    } else if (parts && !isSingle) {
      const keys = [...new Set(parts.map(({ partOf }) => partOf!.key))];
      for (const [key, given] of partsIn(entry, { ...parts[0]!.partOf!, keys })) {
        if (given === 'default' || given.kind === 'null') continue;
        const settings = parts.filter(({ partOf }) => partOf!.key === key);
        mistakes.attempt(() => check(singleValue({ name: settings[0]!.name, at, value: given }), settings));
      }
    } else {
      const settings = this.need(kind, name, at);
      if (value.kind !== 'null') check(singleValue(entry), settings);
    }
  }
}
