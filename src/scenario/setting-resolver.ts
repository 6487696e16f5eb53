import type { Mistakes } from '../base/diagnostics.js';
import { refuse } from '../base/diagnostics.js';
import { LIMITS } from '../base/limits.js';
import type { Span } from '../base/source.js';
import { nearest } from '../base/suggest.js';
import type { Holdings, RecordSetting, RecordValue, RuleSet, Setting, Value } from '../language/rule-set.js';
import type { Declared, SettingKind } from './declared.js';
import { Memo } from './memo.js';
import { fold, type Names } from './names.js';
import { entryFor } from './parts.js';
import { type ListedRecord, lineageOf, recordsOf } from './records.js';
import { singleValue } from './shape.js';
import { entriesOf, giveUp, leafAt, type MappingEntry, merge, type Stack, stackAt } from './tree.js';
import { readSetting } from './values.js';

export interface Settings {
  readonly values: ReadonlyMap<string, Value>;
  /** The required ones that were not given. `values` holds a stand-in for each. */
  readonly missing: readonly string[];
  /** Left out if none of them holds records. */
  readonly records?: Holdings;
}

function standIn({ type, choices, lowest, highest }: Setting): Value {
  return type === 'choice' ? choices[0]! : type === 'flag' ? false : Math.min(highest, Math.max(lowest, 0));
}

/** Works out stats and options. Cells in which the same patches bear on a combatant share one result. */
export class SettingResolver {
  /** Every combatant that has been on a side, or that one who has is like. */
  readonly used = new Set<string>();
  /** The folded names of the records that have been held, or that a held one is like. */
  readonly usedRecords = new Set<string>();
  /** How each name of a record was first spelled, by its folded form. */
  private readonly spellings = new Map<string, string>();
  private readonly results = new Memo<Settings>();
  private readonly values = new Memo<Value>();
  private readonly keys = new Memo<[string, Setting][]>();

  constructor(
    private readonly names: Names,
    private readonly declared: Declared,
    private readonly mistakes: Mistakes,
  ) {}

  options(ruleSet: RuleSet, options: Stack, catalog: Stack): Settings {
    return this.withRecords(ruleSet, 'options', [options], catalog);
  }

  /** `name` is as it was written `at` that place. */
  stats(ruleSet: RuleSet, combatants: Stack, catalog: Stack, name: string, at: Span): Settings {
    return this.withRecords(ruleSet, 'stats', this.lineage(combatants, name, at), catalog);
  }

  nameOf(typed: string, at: Span): string {
    return this.names.need(typed, 'combatant', at);
  }

  /** The combatant, then the one that it is `like`, and so on. */
  private lineage(combatants: Stack, name: string, at: Span): Stack[] {
    const line = new Map<string, Stack>();
    for (let next: { text: string; at: Span } | undefined = { text: name, at }; next; ) {
      const [key, known] = [fold(next.text), this.nameOf(next.text, next.at)];
      const stack = stackAt(combatants, key);
      if (stack.length === 0) refuse(`"${known}" has been deleted, or is only in another variant.`, next.at);
      if (stack[0]!.kind !== 'mapping') giveUp();
      if (line.has(known)) refuse(`"like" goes in a circle: ${[...line.keys(), known].join(' → ')}.`, next.at);
      if (line.size > LIMITS.nesting) refuse(`"like" leads through more than ${LIMITS.nesting} combatants.`, at);
      line.set(known, stack);
      this.used.add(known);
      next = leafAt(stack, 'like');
    }
    return [...line.values()];
  }

  private withRecords(ruleSet: RuleSet, kind: SettingKind, stacks: readonly Stack[], catalog: Stack): Settings {
    const settings = this.settings(ruleSet[kind], stacks, (entry) => this.declared.isSingle(kind, entry));
    const holders = [...ruleSet.holders[kind].values()];
    if (holders.length === 0) return settings;
    return this.results.get([settings, ...catalog], () => {
      const held = (holder: RecordSetting): RecordValue[] =>
        recordsOf(holder, stacks, catalog).map((record, _, all) =>
          this.record(holder, lineageOf(record, all, catalog), catalog),
        );
      return {
        ...settings,
        records: new Map(holders.map((holder) => [holder.name, this.mistakes.attempt(() => held(holder)) ?? []])),
      };
    });
  }

  /** `line` is the record, then the one that it starts from, and so on. */
  private record(holder: RecordSetting, line: readonly ListedRecord[], catalog: Stack): RecordValue {
    const [{ name, at }, stacks] = [line[0]!, line.map(({ stack }) => stack)];
    const [fields, all] = [this.declared.ofRecords([holder]), this.declared.ofRecords()];
    for (const record of line) this.usedRecords.add(fold(record.name));
    const given = stacks
      .flat()
      .flatMap(entriesOf)
      .filter((entry) => fold(entry.name) !== 'like');
    // A bestiary's records may have keys that no rule reads, and are checked only here.
    for (const entry of given.filter((one) => !all.takes('stats', one.name))) {
      if (nearest(entry.name, fields.names('stats'))) fields.need('stats', entry.name, entry.at);
    }
    if (
      given.length > 0 &&
      given.every((entry) => all.takes('stats', entry.name) && !fields.takes('stats', entry.name))
    ) {
      refuse(`${holder.name} holds records of ${holder.record}, and "${name}" has none of their stats.`, at);
    }
    const { values, missing } = this.settings(holder.fields, stacks, (entry) => all.isSingle('stats', entry));
    if (missing.length > 0) {
      const cause = `"${name}" has no ${missing.join(', ')}, which the record ${holder.record} requires.`;
      refuse(cause, at, `Add ${missing.length > 1 ? 'them' : 'it'} to its fields.`);
    }
    const key = fold(name);
    if (!this.spellings.has(key)) this.spellings.set(key, merge(catalog).get(key)?.name ?? name);
    return { name: this.spellings.get(key)!, stats: values };
  }

  /** The first of `stacks` that has a setting gives it. */
  private settings(
    declared: RuleSet['stats'],
    stacks: readonly Stack[],
    isSingle: (entry: MappingEntry) => boolean,
  ): Settings {
    return this.results.get([declared, ...stacks.flatMap((stack) => [...stack, null])], () => {
      const keys = this.keys.get([declared], () => Array.from(declared.values(), (one) => [fold(one.name), one]));
      const values = new Map<string, Value>();
      const missing: string[] = [];
      for (const [key, setting] of keys) {
        const value = this.given(stacks, key, setting, isSingle) ?? setting.default;
        if (value === undefined && setting.formula !== undefined) continue;
        if (value === undefined) missing.push(setting.name);
        values.set(setting.name, value ?? standIn(setting));
      }
      return { values, missing };
    });
  }

  private given(
    stacks: readonly Stack[],
    key: string,
    setting: Setting,
    isSingle: (entry: MappingEntry) => boolean,
  ): Value | undefined {
    const read = (): [Value?] => {
      const entry = stacks.map((stack) => entryFor(stack, key, setting, isSingle)).find(Boolean);
      if (typeof entry !== 'object') return [];
      return [this.values.get([setting, entry.value], () => readSetting(singleValue(entry), setting))];
    };
    return (this.mistakes.attempt(read) ?? [standIn(setting)])[0];
  }
}
