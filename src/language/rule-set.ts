import type { Source } from '../base/source.js';
import type { Dice } from '../dice/notation.js';
import type { TypedRules } from './check/typed.js';
import { areNumbers, type Definitions, nameForCard, type PartOf } from './definitions.js';

export const INITIATIVES = [
  'sides',
  'sides_each_round',
  'listed',
  'individual',
  'simultaneous',
  'custom',
  'chosen',
] as const;
export type Initiative = (typeof INITIATIVES)[number];

/** What a scenario gives for a stat or an option. A string is a choice. */
export type Value = number | boolean | string | Dice;

/** A stat or an option, as a scenario's author sees it. */
export interface Setting {
  readonly name: string;
  /**
   * Dice given for a `number` are rolled once a fight, and so is a chance (`2-in-6`) given for a `flag`.
   * A `dice` setting is rolled each time that the rules ask, and may be a plain number.
   * Only a form's stand-in for a `RecordSetting` is of `records`.
   */
  readonly type: 'number' | 'flag' | 'choice' | 'dice' | 'records';
  readonly choices: readonly string[];
  /** The bounds of a number. They are infinite unless the rule set gives some. */
  readonly lowest: number;
  readonly highest: number;
  /** Whether it is a count, which takes no fraction. */
  readonly whole: boolean;
  /** A setting with neither a `default` nor a `formula` is required. */
  readonly default: Value | undefined;
  /** The text of a default that depends on other settings. */
  readonly formula: string | undefined;
  readonly description: string;
  /** Whether its bundled file marks it `new`, so that an older bestiary may mean something else by its name. */
  readonly isNew?: boolean;
  /** False if no rule reads it, as with `medic` where nobody can be saved. */
  readonly used: boolean;
  /** Given if a scenario may set it together with others, as in `slots: [4, 3, 2]`. */
  readonly partOf?: PartOf;
}

/** A stat or an option that holds records. */
export interface RecordSetting extends Pick<Setting, 'name' | 'description' | 'used'> {
  readonly record: string;
  readonly isList: boolean;
  /** The stats of that kind of record. */
  readonly fields: ReadonlyMap<string, Setting>;
}

/** One record, as a scenario gives it. */
export interface RecordValue {
  readonly name: string;
  /** Every stat, defaults included, but for those left to a formula. */
  readonly stats: ReadonlyMap<string, Value>;
}

/** The records of a combatant or of the options, by the name of the stat or option that holds them. */
export type Holdings = ReadonlyMap<string, readonly RecordValue[]>;

/** The name of an event. Each gap is filled by one of some texts, or by the name of a record of some kind. */
export type EventTemplate = readonly (readonly string[] | { readonly record: string })[];

/** A checked rules file, with all that it extends and uses. */
export interface RuleSet {
  /** A bundled name, or the file's name. */
  readonly name: string;
  readonly title: string;
  readonly about: string;
  /** The essay or game that it comes from. */
  readonly credit: string | undefined;
  readonly assumptions: readonly string[];
  readonly injuredMeans: string | undefined;
  readonly maimedMeans: string | undefined;
  readonly canMaim: boolean;
  readonly initiative: Initiative;
  /** Each refused initiative, with the reason. */
  readonly refusals: ReadonlyMap<Initiative, string>;
  readonly stats: ReadonlyMap<string, Setting>;
  readonly options: ReadonlyMap<string, Setting>;
  /** Those that hold records, which are not among `stats` and `options`. */
  readonly holders: Readonly<Record<'stats' | 'options', ReadonlyMap<string, RecordSetting>>>;
  /** For each kind, the names of a scenario's records. A name's place here is its number in a fight. */
  readonly recordNames: ReadonlyMap<string, readonly string[]>;
  /** The events that are named after records. They are among `events` once there are `recordNames`. */
  readonly recordEvents: readonly EventTemplate[];
  readonly reported: readonly string[];
  readonly events: readonly string[];
  /** What its author may not have meant, though it is no mistake. */
  readonly notices: readonly string[];
  /** Every file that went into it, its own last. */
  readonly sources: readonly Source[];
  readonly definitions: Definitions;
  readonly typed: TypedRules;
}

/** Equal only for the same texts under the same paths. */
export const fingerprintOf = (sources: readonly Source[]): string =>
  sources.map(({ path, text }) => `${path.length} ${text.length} ${path}${text}`).join('');

export function formatValue(value: Value): string {
  return typeof value === 'object' ? value.text : String(value);
}

/** `miss: 2, plain: 3`, or `1..13: 4`. `countOf` is given the name of a card's setting. */
export function deckText({ name, keys }: PartOf, countOf: (setting: string) => string): string {
  const runs: { first: string; last: string; count: string }[] = [];
  for (const key of keys) {
    const [count, run] = [countOf(nameForCard(name, key)), runs.at(-1)];
    if (run?.count === count && areNumbers(keys) && Number(key) === Number(run.last) + 1) run.last = key;
    else runs.push({ first: key, last: key, count });
  }
  return runs.map(({ first, last, count }) => `${first === last ? first : `${first}..${last}`}: ${count}`).join(', ');
}
