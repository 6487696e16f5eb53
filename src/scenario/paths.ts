import { refuse } from '../base/diagnostics.js';
import type { SweepPoint } from '../fight/cell.js';
import type { Setting, Value } from '../language/rule-set.js';
import type { Declared, SettingKind } from './declared.js';
import { readArrives, readCounted } from './entrances.js';
import { fold, Names } from './names.js';
import { partOf } from './numbers.js';
import { FIGHT_KEYS, RUN_KEYS } from './schema.js';
import { entriesOf, type Leaf, type TreeNode, valueAt } from './tree.js';
import { readAsAny, readCount, readEncounters, readInitiative, readMaxRounds, readRestDays } from './values.js';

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
}

const TOP_KEYS = new Names([...Object.keys(FIGHT_KEYS), ...Object.keys(RUN_KEYS)]);

const READERS = new Map<string, (value: Leaf) => Value>([
  ['rules', ({ text }) => text],
  ['initiative', readInitiative],
  ['max_rounds', readMaxRounds],
  ['campaign.encounters', readEncounters],
  ['campaign.rest_days', readRestDays],
]);

const INNER_KEYS = new Map([
  ['campaign', new Names(['encounters', 'rest_days'])],
  ['tolerance', new Names(['share', 'mean'])],
]);

const SQUAD_KEYS = new Names(['count', 'arrives', 'counted']);

function pathOf(keys: readonly string[], reader = READERS.get(keys.join('.')), setting?: Setting): Path {
  const read = (leaf: Leaf): SweepPoint[string] => {
    const value = reader!(leaf);
    return typeof value === 'object' ? value.text : value;
  };
  return { text: keys.join('.'), keys, setting, read: reader && read };
}

function splitAt(leaf: Leaf, dot: number): [Leaf, Leaf] {
  return [partOf(leaf, 0, dot), partOf(leaf, dot + 1)];
}

/** Matches paths against the names that exist, since a name may hold dots of its own. */
export class Paths {
  readonly combatants: Names;
  private readonly sides: Names;

  /** `patches` are the file, its bestiaries and its variants. */
  constructor(
    patches: readonly TreeNode[],
    private readonly declared: Declared,
  ) {
    const under = (key: string): Names =>
      new Names(patches.flatMap((patch) => entriesOf(valueAt(patch, key)).map(({ name }) => name)));
    this.combatants = under('combatants');
    this.sides = under('sides');
  }

  resolve(typed: Leaf): Path {
    const dot = typed.text.indexOf('.');
    const [head, rest] = dot < 0 ? [typed, undefined] : splitAt(typed, dot);
    const top = TOP_KEYS.find(head.text) ?? this.refuseHead(head, typed);
    if (!rest) return pathOf([top]);
    if (top === 'options') return this.setting([top], 'options', rest);
    if (top === 'combatants') return this.stat(rest);
    if (top === 'sides') return this.squad(rest);
    const inner = INNER_KEYS.get(top) ?? refuse(`${top} is one value, with no keys inside it.`, rest.at);
    return pathOf([top, inner.need(rest.text, `key of ${top}`, rest.at)]);
  }

  private refuseHead({ text, at }: Leaf, whole: Leaf): string {
    const starts = [
      this.combatants.find(text) && 'combatants',
      this.sides.find(text) && 'sides',
      this.declared.find('options', text) && 'options',
      this.declared.find('stats', text) && 'combatants.NAME',
    ];
    const start = starts.find(Boolean);
    if (start) refuse(`A path cannot start with "${text}".`, at, `Did you mean ${start}.${whole.text}?`);
    return TOP_KEYS.need(text, 'key to change', at);
  }

  private setting(keys: readonly string[], kind: SettingKind, { text, at }: Leaf): Path {
    const settings = this.declared.need(kind, text, at);
    return pathOf([...keys, settings[0]!.name], (value) => readAsAny(value, settings), settings[0]);
  }

  private stat(rest: Leaf): Path {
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
      this.splits(leaf).some(([side, name]) => this.sides.find(side.text) && this.combatants.find(name.text));
    const hasKey = dot > 0 && (isSquad(start) || (start.text.includes('.') && SQUAD_KEYS.find(key.text)));
    if (isSquad(rest) || !hasKey) return this.count(rest);
    const [path, found] = [this.count(start), SQUAD_KEYS.need(key.text, 'key of a count', key.at)];
    return found === 'count' ? path : pathOf([...path.keys, found], found === 'arrives' ? readArrives : readCounted);
  }

  private splits(rest: Leaf): [Leaf, Leaf][] {
    return Array.from(rest.text.slice(0, LONGEST_NAME).matchAll(/\./g), ({ index }) => splitAt(rest, index));
  }

  private count(rest: Leaf): Path {
    const splits = this.splits(rest);
    const sided = splits.filter(([side]) => this.sides.find(side.text));
    const [found, other] = sided.filter(([, combatant]) => this.combatants.find(combatant.text));
    if (found && other) {
      refuse(`This could be a count of side "${found[0].text}" or of "${other[0].text}".`, rest.at, 'Rename one.');
    }
    const whole = !found && this.sides.find(rest.text);
    const [side, combatant] = found ?? sided[0] ?? splits[0] ?? [rest, rest];
    if (whole) return pathOf(['sides', whole]);
    return pathOf(['sides', this.sides.need(side.text, 'side', side.at), this.combatant(combatant)], readCount);
  }
}

/** How far into a path the end of a side's name is looked for. */
const LONGEST_NAME = 1_000;
