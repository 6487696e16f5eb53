import { refuse, unlessRefused } from '../base/diagnostics.js';
import type { Span } from '../base/source.js';
import type { SweepPoint } from '../fight/cell.js';
import type { PartOf } from '../language/definitions.js';
import type { RecordSetting, Setting, Value } from '../language/rule-set.js';
import type { Declared, SettingKind } from './declared.js';
import { readArrives, readCounted } from './entrances.js';
import { HEAD_COUNT, labelOf, monstersFor, SideReader, sideIn } from './matchups.js';
import { fold, Names } from './names.js';
import { partOf, readNumber } from './numbers.js';
import { needKey } from './parts.js';
import { mentionedIn } from './records.js';
import { FIGHT_KEYS, RUN_KEYS } from './schema.js';
import { entriesOf, type Leaf, type MappingEntry, type TreeNode, valueAt } from './tree.js';
import { readAsAny, readCount, readEncounters, readInitiative, readMaxRounds, readRestDays } from './values.js';
import { isDerived, readDerived } from './variables.js';

/** A place in a scenario that `--set` or a sweep can change. */
export interface Path {
  /** The keys joined by dots. */
  readonly text: string;
  /** Each in the spelling with which the scenario or its rules introduce it. */
  readonly keys: readonly string[];
  /** The stat or option that it leads to, if it does. */
  readonly setting: Setting | undefined;
  /** Checks a value for it, and gives it in the form that a sweep point has. Undefined if it cannot be swept. */
  readonly read: ((value: Leaf) => SweepPoint[string]) | undefined;
  /** Whether a value for it may be a list: of records, or for a numbered stat. */
  readonly takesList?: boolean;
  /** Given if it leads to a whole side, along with the path of that side's count. */
  readonly side?: SideReader;
  readonly headCount?: Path;
}

/** The path that some values are for. Numbers that are given to a whole side are its count. */
export function pathFor(path: Path, values: readonly TreeNode[]): Path {
  return path.headCount && values.length > 0 && values.every((value) => path.side!.isCount(value))
    ? path.headCount
    : path;
}

export const namesUnder = (patches: readonly TreeNode[], key: string): Names =>
  new Names(patches.flatMap((patch) => entriesOf(valueAt(patch, key)).map(({ name }) => name)));

const TOP_KEYS = new Names([...Object.keys(FIGHT_KEYS), ...Object.keys(RUN_KEYS)]);

const READERS = new Map<string, (value: Leaf) => Value>([
  ['rules', ({ text }) => text],
  ['with', ({ text }) => text],
  ['initiative', readInitiative],
  ['max_rounds', readMaxRounds],
  ['campaign.encounters', readEncounters],
  ['campaign.rest_days', readRestDays],
]);

const INNER_KEYS = new Map([
  ['campaign', new Names(['encounters', 'rest_days'])],
  ['tolerance', new Names(['share', 'mean'])],
]);

const NEVER_DERIVED = ['rules', 'with', 'initiative', 'measures'];

const SQUAD_KEYS = new Names(['count', 'arrives', 'counted']);

/** How far into a path the end of a name is looked for. */
const LONGEST_NAME = 1_000;

function pathOf(keys: readonly string[], reader = READERS.get(keys.join('.')), setting?: Setting): Path {
  const read = (leaf: Leaf): SweepPoint[string] => {
    const value = isDerived(leaf) && !NEVER_DERIVED.includes(keys[0]!) ? readDerived(leaf) : reader!(leaf);
    return typeof value === 'object' ? value.text : value;
  };
  return { text: keys.join('.'), keys, setting, read: reader && read };
}

/** The path of all the values of a numbered or indexed stat together. */
function listPathOf(keys: readonly string[], whole: PartOf): Path {
  const read = ({ text, at }: Leaf): never => {
    const mend = `Give a list for each point, as in [[${text}], [${text}, ${text}]], or name one value: ${keys.join('.')}.${whole.keys[0]}`;
    return refuse(`${whole.name} has ${whole.keys.length} values.`, at, mend);
  };
  return { ...pathOf(keys), read, takesList: true };
}

function splitAt(leaf: Leaf, dot: number): [Leaf, Leaf] {
  return [partOf(leaf, 0, dot), partOf(leaf, dot + 1)];
}

/** Each way to split a path in two. */
function splitsOf(leaf: Leaf): [Leaf, Leaf][] {
  return Array.from(leaf.text.slice(0, LONGEST_NAME).matchAll(/\./g), ({ index }) => splitAt(leaf, index));
}

/** Matches paths against the names that exist, since a name may hold dots of its own. */
export class Paths {
  readonly combatants: Names;
  readonly catalog: Names;
  private readonly sides: Names;
  private readonly measures: Names;
  private readonly variables: Names;
  private readonly sweep: readonly MappingEntry[];

  /** `patches` are the file, its bestiaries and its variants. `rows` are the names of the bestiaries' combatants. */
  constructor(
    private readonly patches: readonly TreeNode[],
    private readonly declared: Declared,
    private readonly rows: readonly string[],
  ) {
    const under = (key: string): Names => namesUnder(patches, key);
    this.sweep = entriesOf(valueAt(patches[0], 'sweep'));
    this.variables = under('variables');
    this.combatants = under('combatants');
    // A side that is swept whole need not be written under `sides` as well.
    const [written, swept] = [[...under('sides')], this.sweep.flatMap(({ name }) => sideIn(name) ?? [])];
    this.sides = new Names(written.length < 2 ? [...written, ...swept.filter((name) => !name.includes('.'))] : written);
    this.catalog = under('catalog');
    this.measures = under('measures');
  }

  resolve(typed: Leaf): Path {
    const dot = typed.text.indexOf('.');
    const [head, rest] = dot < 0 ? [typed, undefined] : splitAt(typed, dot);
    const top = TOP_KEYS.find(head.text) ?? this.refuseHead(head, typed);
    if (!rest) return pathOf([top]);
    if (top === 'options') return this.setting([top], 'options', rest);
    if (top === 'combatants') return this.stat(rest);
    if (top === 'catalog') return this.record([top], this.catalog, this.declared.ofRecords(), rest);
    if (top === 'measures') return pathOf([top, this.measures.find(rest.text) ?? rest.text], ({ text }) => text);
    if (top === 'variables') return pathOf([top, this.variables.need(rest.text, 'variable', rest.at)], readNumber);
    if (top === 'sides') return this.squad(rest);
    const inner = INNER_KEYS.get(top) ?? refuse(`${top} is one value, with no keys inside it.`, rest.at);
    return pathOf([top, inner.need(rest.text, `key of ${top}`, rest.at)]);
  }

  /** What `each monster` stands for, in the sweep of a side. */
  monstersFor({ keys }: Path, at: Span): Leaf[] {
    return monstersFor(keys[1]!, this.rows, this.patches, at);
  }

  private refuseHead({ text, at }: Leaf, whole: Leaf): string {
    const starts = [
      this.variables.find(text) && 'variables',
      this.combatants.find(text) && 'combatants',
      this.sides.find(text) && 'sides',
      this.catalog.find(text) && 'catalog',
      this.declared.takes('options', text) && 'options',
      this.declared.takes('stats', text) && 'combatants.NAME',
    ];
    const start = starts.find(Boolean);
    if (start) refuse(`A path cannot start with "${text}".`, at, `Did you mean ${start}.${whole.text}?`);
    return TOP_KEYS.need(text, 'key to change', at);
  }

  private setting(keys: readonly string[], kind: SettingKind, typed: Leaf, declared = this.declared): Path {
    const pathTo = (settings: readonly Setting[]): Path =>
      pathOf([...keys, settings[0]!.name], (value) => readAsAny(value, settings), settings[0]);
    const [head, rest] = splitsOf(typed)[0] ?? [typed];
    const [holders, parts] = [declared.findHolders(kind, head.text), declared.findParts(kind, head.text)];
    if (declared.find(kind, typed.text) || !(holders || parts))
      return pathTo(declared.need(kind, typed.text, typed.at));
    if (holders) return this.held(keys, holders, rest);
    const whole = parts![0]!.partOf!;
    if (!rest) return whole.isDeck ? pathOf([...keys, whole.name]) : listPathOf([...keys, whole.name], whole);
    const key = needKey(rest, { ...whole, keys: parts!.map(({ partOf }) => partOf!.key) });
    return pathTo(parts!.filter(({ partOf }) => partOf!.key === key));
  }

  /** A stat or an option that holds records, or something inside it. `keys` lead to its owner. */
  private held(keys: readonly string[], holders: readonly RecordSetting[], rest: Leaf | undefined): Path {
    const holder = holders[0]!;
    const [own, fields] = [[...keys, holder.name], this.declared.ofRecords(holders)];
    if (!rest) return { ...pathOf(own, ({ text }) => this.catalog.find(text) ?? text), takesList: holder.isList };
    const names = new Names([...this.catalog, ...this.namesHeldBy(keys, holder)]);
    const isField = !holder.isList && !names.find(rest.text) && fields.takes('stats', rest.text);
    return isField ? this.setting(own, 'stats', rest, fields) : this.record(own, names, fields, rest);
  }

  /** The records that any patch gives to the options, or to a combatant or one that it may be like. */
  private namesHeldBy([top, combatant = '']: readonly string[], holder: RecordSetting): string[] {
    const under = (key: string): TreeNode[] => this.patches.flatMap((patch) => valueAt(patch, key) ?? []);
    const owners = top === 'options' ? under(top) : [];
    const line = new Set(top === 'options' ? [] : [fold(combatant)]);
    for (const name of line) {
      const own = under('combatants').flatMap((all) => valueAt(all, name) ?? []);
      owners.push(...own);
      for (const like of own.map((node) => valueAt(node, 'like'))) if (like?.kind === 'leaf') line.add(fold(like.text));
    }
    const values = owners.flatMap((owner) => valueAt(owner, fold(holder.name)) ?? []);
    // Their mistakes are told where they are read.
    return values.flatMap((value) => unlessRefused(() => mentionedIn(value, holder)) ?? []).map(({ name }) => name);
  }

  private record(keys: readonly string[], names: Names, fields: Declared, rest: Leaf): Path {
    const splits = splitsOf(rest);
    const found = splits.findLast(([name]) => names.find(name.text));
    const [name, field] = names.find(rest.text) ? [rest] : (found ?? splits.at(-1) ?? [rest]);
    const own = [...keys, names.need(name.text, 'record', name.at)];
    if (!field) return pathOf(own);
    if (fold(field.text) !== 'like') return this.setting(own, 'stats', field, fields);
    return pathOf([...own, 'like'], ({ text, at }) => names.need(text, 'record', at));
  }

  private stat(rest: Leaf): Path {
    const isCompound = (typed: Leaf): boolean => {
      const [{ text }] = splitsOf(typed)[0] ?? [typed];
      return (this.declared.findHolders('stats', text) ?? this.declared.findParts('stats', text)) !== undefined;
    };
    const splits = splitsOf(rest);
    const named = splits.filter(([name]) => this.combatants.find(name.text));
    const deep = (named.length > 0 ? named : splits).findLast(([, inner]) => isCompound(inner));
    if (deep && !this.combatants.find(rest.text))
      return this.setting(['combatants', this.combatant(deep[0])], 'stats', deep[1]);
    const dot = rest.text.lastIndexOf('.');
    const [name, stat] = splitAt(rest, dot);
    if (dot < 0 || (this.combatants.find(rest.text) && !this.combatants.find(name.text))) {
      return pathOf(['combatants', this.combatant(rest)]);
    }
    const keys = ['combatants', this.combatant(name)];
    if (fold(stat.text) === 'like') return pathOf([...keys, 'like'], (value) => this.combatant(value));
    return this.setting(keys, 'stats', stat);
  }

  private combatant({ text, at }: Leaf): string {
    return this.combatants.need(text, 'combatant', at);
  }

  /** The end of a combatant's own name is not taken for a key. */
  private squad(rest: Leaf): Path {
    const dot = rest.text.lastIndexOf('.');
    const [start, key] = splitAt(rest, dot);
    const isSquad = (leaf: Leaf): boolean =>
      splitsOf(leaf).some(([side, name]) => this.sides.find(side.text) && this.combatants.find(name.text));
    const hasKey = dot > 0 && (isSquad(start) || (start.text.includes('.') && SQUAD_KEYS.find(key.text)));
    if (isSquad(rest) || !hasKey) return this.count(rest);
    const [path, found] = [this.count(start), SQUAD_KEYS.need(key.text, 'key of a count', key.at)];
    return found === 'count' ? path : pathOf([...path.keys, found], found === 'arrives' ? readArrives : readCounted);
  }

  /** The last key of the path of a whole side's count, which gives way to a combatant's name. */
  private get countKey(): string {
    return this.combatants.find('count') ? '#' : 'count';
  }

  private side(name: string): Path {
    const swept = this.sweep.find((entry) => fold(sideIn(entry.name) ?? '') === fold(name));
    const side = new SideReader(this.combatants, swept?.value);
    const headCount = { ...pathOf(['sides', name, HEAD_COUNT], readCount), text: `sides.${name}.${this.countKey}` };
    return { ...pathOf(['sides', name], (leaf) => labelOf(side.read(leaf))), side, headCount };
  }

  private count(rest: Leaf): Path {
    const splits = splitsOf(rest);
    const sided = splits.filter(([side]) => this.sides.find(side.text));
    const [found, other] = sided.filter(([, combatant]) => this.combatants.find(combatant.text));
    if (found && other) {
      refuse(`This could be a count of side "${found[0].text}" or of "${other[0].text}".`, rest.at, 'Rename one.');
    }
    const whole = !found && this.sides.find(rest.text);
    const [side, combatant] = found ?? sided[0] ?? splits[0] ?? [rest, rest];
    if (whole) return this.side(whole);
    if (!found && [this.countKey, '#'].includes(fold(combatant.text)))
      return this.side(this.sides.need(side.text, 'side', side.at)).headCount!;
    return pathOf(['sides', this.sides.need(side.text, 'side', side.at), this.combatant(combatant)], readCount);
  }
}
