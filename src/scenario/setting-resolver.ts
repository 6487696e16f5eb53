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
import { entriesOf, giveUp, type Leaf, leafAt, merge, type Stack, stackAt } from './tree.js';
import { readSetting } from './values.js';
import { hasDerived, isDerived, type Neighbors, Trail, Variables } from './variables.js';

export interface Settings {
  readonly values: ReadonlyMap<string, Value>;
  /** The required ones that were not given. `values` holds a stand-in for each. */
  readonly missing: readonly string[];
  /** Left out if none of them holds records. */
  readonly records?: Holdings;
}

/** What the settings of a cell may draw on. */
export interface Surroundings {
  readonly combatants: Stack;
  readonly catalog: Stack;
  readonly variables: Variables;
}

/** The settings of one combatant or record, or the options. The first of `stacks` that has a setting gives it. */
interface SettingOwner {
  readonly kind: SettingKind;
  /** Those of the cell's rules, and those of any rules of the scenario. */
  readonly own: RuleSet['stats'];
  readonly all: Declared;
  readonly stacks: readonly Stack[];
  readonly variables: Variables;
  /** Whoever holds this record, if the record has formulas, which may read their settings too. */
  readonly bearer?: SettingOwner | undefined;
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
  /** Likewise the variables that some formula reads. */
  readonly usedVariables = new Set<string>();
  /** How each name of a record was first spelled, by its folded form. */
  private readonly spellings = new Map<string, string>();
  private readonly results = new Memo<Settings>();
  private readonly variableSets = new Memo<Variables>();
  private readonly values = new Memo<Value>();
  private readonly keys = new Memo<[string, Setting][]>();

  constructor(
    private readonly names: Names,
    private readonly declared: Declared,
    private readonly mistakes: Mistakes,
  ) {}

  surroundingsOf(patches: Stack): Surroundings {
    const stack = stackAt(patches, 'variables');
    const variables = this.variableSets.get(stack, () => new Variables(stack, this.usedVariables, this.mistakes));
    return { combatants: stackAt(patches, 'combatants'), catalog: stackAt(patches, 'catalog'), variables };
  }

  options(ruleSet: RuleSet, options: Stack, around: Surroundings): Settings {
    return this.withRecords(ruleSet, 'options', [options], around);
  }

  /** `name` is as it was written `at` that place. */
  stats(ruleSet: RuleSet, around: Surroundings, name: string, at: Span): Settings {
    return this.withRecords(ruleSet, 'stats', this.lineage(around.combatants, name, at), around);
  }

  /** A combatant's stats as a formula for its count reads them, whatever the rules. */
  statsForCount({ combatants, variables }: Surroundings, name: string, at: Span): Neighbors {
    const stacks = this.lineage(combatants, name, at);
    return this.neighborsOf({ kind: 'stats', own: new Map(), all: this.declared, stacks, variables }, new Trail());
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
      if (line.has(known)) refuse(`"like" goes in a cycle: ${[...line.keys(), known].join(' → ')}.`, next.at);
      if (line.size > LIMITS.nesting) refuse(`"like" leads through more than ${LIMITS.nesting} combatants.`, at);
      line.set(known, stack);
      this.used.add(known);
      next = leafAt(stack, 'like');
    }
    return [...line.values()];
  }

  private withRecords(ruleSet: RuleSet, kind: SettingKind, written: readonly Stack[], around: Surroundings): Settings {
    const { catalog, variables } = around;
    const stacks = written.map((stack) => stack.map(variables.pick));
    const owner = { kind, own: ruleSet[kind], all: this.declared, stacks, variables };
    const settings = this.settings(owner);
    const holders = [...ruleSet.holders[kind].values()];
    if (holders.length === 0) return settings;
    return this.results.get([settings, ...catalog], () => {
      const held = (holder: RecordSetting): RecordValue[] =>
        recordsOf(holder, stacks, catalog).map((record, _, all) =>
          this.record(holder, lineageOf(record, all, catalog), owner, around),
        );
      return {
        ...settings,
        records: new Map(holders.map((holder) => [holder.name, this.mistakes.attempt(() => held(holder)) ?? []])),
      };
    });
  }

  /** `line` is the record, then the one that it starts from, and so on. */
  private record(
    holder: RecordSetting,
    line: readonly ListedRecord[],
    owner: SettingOwner,
    { catalog, variables }: Surroundings,
  ): RecordValue {
    const [{ name, at }, stacks] = [line[0]!, line.map(({ stack }) => stack.map(variables.pick))];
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
    const bearer = stacks.flat().some(hasDerived) ? owner : undefined;
    const { values, missing } = this.settings({ kind: 'stats', own: holder.fields, all, stacks, variables, bearer });
    if (missing.length > 0) {
      const cause = `"${name}" has no ${missing.join(', ')}, which the record ${holder.record} requires.`;
      refuse(cause, at, `Add ${missing.length > 1 ? 'them' : 'it'} to its fields.`);
    }
    const key = fold(name);
    if (!this.spellings.has(key)) this.spellings.set(key, merge(catalog).get(key)?.name ?? name);
    return { name: this.spellings.get(key)!, stats: values };
  }

  private settings(owner: SettingOwner): Settings {
    const { own, stacks, variables, bearer } = owner;
    return this.results.get([own, variables, bearer ?? null, ...stacks.flatMap((stack) => [...stack, null])], () => {
      const keys = this.keys.get([own], () => Array.from(own.values(), (one) => [fold(one.name), one]));
      const values = new Map<string, Value>();
      const missing: string[] = [];
      for (const [key, setting] of keys) {
        const [given] = this.mistakes.attempt(() => [this.given(owner, key, setting)]) ?? [standIn(setting)];
        const value = given ?? setting.default;
        if (value === undefined && setting.formula !== undefined) continue;
        if (value === undefined) missing.push(setting.name);
        values.set(setting.name, value ?? standIn(setting));
      }
      return { values, missing };
    });
  }

  private given(owner: SettingOwner, key: string, setting: Setting, trail?: Trail): Value | undefined {
    const { kind, all, stacks, variables } = owner;
    const entry = stacks.map((stack) => entryFor(stack, key, setting, (one) => all.isSingle(kind, one))).find(Boolean);
    if (typeof entry !== 'object') return undefined;
    const read = (neighbors?: Neighbors): Value =>
      variables.read(singleValue(entry), (leaf) => readSetting(leaf, setting), neighbors);
    const { value } = entry;
    if (value.kind !== 'leaf' || !isDerived(value)) return this.values.get([setting, value], read);
    const way = trail ?? new Trail();
    return way.through(setting.name, value, () =>
      this.values.get([owner, setting], () => read(this.neighborsOf(owner, way))),
    );
  }

  private neighborsOf(owner: SettingOwner, trail: Trail): Neighbors {
    const { kind, own, all, bearer } = owner;
    const outer = bearer && this.neighborsOf(bearer, new Trail());
    const read = (name: Leaf): Value | undefined => {
      const { text, at } = name;
      const namesakes = all.find(kind, text);
      const its = namesakes?.find((one) => own.get(one.name) === one);
      const borne = its ? undefined : outer?.read(name);
      if (borne !== undefined) return borne;
      const setting = its ?? namesakes?.[0];
      if (!setting) return undefined;
      const value = this.given(owner, fold(text), setting, trail) ?? setting.default;
      if (value === undefined && setting.formula !== undefined) {
        const cause = `${setting.name} follows a formula in the rules, which is worked out later than this one.`;
        refuse(cause, at, `Give ${setting.name} a value, or write out its formula here: ${setting.formula}`);
      }
      if (value === undefined)
        refuse(`${setting.name} is given no value for this formula to read.`, at, 'Give it one.');
      // Its dice would be rolled a second time, and the two would not agree.
      if (typeof value === 'object' && setting.type !== 'dice') {
        const cause = `${setting.name} is rolled for each fight, and this formula is worked out only once.`;
        refuse(cause, at, `To follow the roll, use a starting stat in the rules. To roll again, write ${value.text}.`);
      }
      return value;
    };
    return {
      noun: kind === 'stats' ? 'stat' : 'option',
      names: () => [...all.names(kind), ...(outer?.names() ?? [])],
      read,
    };
  }
}
