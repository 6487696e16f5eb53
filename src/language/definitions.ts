import type { Span } from '../base/source.js';
import type { Expression, FieldDeclaration, Marked, Name, Owner, Reported, RuleDeclaration } from './syntax.js';

export const MOMENTS = [
  'setup',
  'round_start',
  'turn',
  'turn_while_down',
  'resolve',
  'round_end',
  'aftermath',
  'rest',
  'turn_start',
  'turn_end',
] as const;
export type Moment = (typeof MOMENTS)[number];

/** Turns and rest belong to combatants alone. */
export const isOfCombatants = (moment: string): boolean => moment === 'rest' || moment.startsWith('turn');

export type FieldOwner = Owner | `record ${string}`;

export const ownerFor = (record: string): FieldOwner => `record ${record}`;

/** The kind of record that this owner is, if it is one. */
export const recordIn = (owner: FieldOwner): string | undefined => /^record (.*)/.exec(owner)?.[1];

/** Combatants, sides, the fight and each kind of record have names of their own. */
export const keyOf = ({ owner, name }: { owner: FieldOwner; name: string }): string => `${owner} ${name}`;

/** `stat armor[part]` is a stat for each choice, such as `armor_head`, so that a spreadsheet has a column for each. */
export const nameFor = (name: string, choice: string): string => `${name}_${choice}`;

/** No name in a file can have a colon. */
const HIDDEN = 'woundlab:';

/** What bundled files call something of theirs when a designer has its name. See `hygiene.ts`. */
export const hiddenName = (name: string): string => HIDDEN + name;
export const isHidden = (name: string): boolean => name.includes(HIDDEN);

/** Text with each hidden name as its file wrote it. */
export const asWritten = (text: string): string => text.replaceAll(HIDDEN, '');

/** The stat or option that says how many of a card a deck has. No rule can name it. */
export const nameForCard = (deck: string, card: string): string => `${deck}.${card}`;

/** Whether the keys of an index, or the cards of a deck, are numbers. If not, they are choices. */
export const areNumbers = (keys: readonly string[]): boolean => /^-?\d/.test(keys[0]!);

/** Which of several values a stat or an option is: `slots_2` of `slots`, or one kind of card of a deck. */
export interface PartOf {
  readonly name: string;
  readonly key: string;
  readonly keys: readonly string[];
  readonly isDeck: boolean;
}

/** A name as a replay shows it. */
export const inWords = (name: string): string => asWritten(name).replaceAll('_', ' ');

/** A stat, an option or a track. */
export interface Field
  extends Name,
    Marked,
    Pick<FieldDeclaration, 'role' | 'holds' | 'holdsDice' | 'lasting' | 'bounds' | 'whole' | 'timing' | 'expiry'> {
  readonly owner: FieldOwner;
  readonly partOf: PartOf | null;
  /** The kinds of card, if it is a deck. A deck is a track, which starts from a stat or an option for each kind. */
  readonly cards: readonly string[] | null;
  /** The choices, or the numbers, that it has one value for each of. */
  readonly index: readonly string[] | null;
  readonly choices: readonly string[] | null;
  readonly initial: Expression | null;
  readonly description: string;
  /** Whether replays tell of its changes. They leave out the core library's bookkeeping. */
  readonly isTold: boolean;
  /** Whether an earlier file declared it too. */
  readonly replaces: boolean;
  /** Whether it stands for the formula of a `report`, and so is not among the rule set's fields. */
  readonly isReport?: true;
}

export interface Rule extends RuleDeclaration {
  /** The rule that it replaced. */
  readonly original: Rule | undefined;
}

export interface Hook extends Rule {
  readonly owner: Owner;
  readonly also: boolean;
}

/** What stands once every file of a rule set has had its say. It is plain data, so that it can cross threads. */
export interface Definitions {
  /** Each comes after those that its default reads. */
  readonly fields: readonly Field[];
  readonly sets: ReadonlyMap<string, readonly string[]>;
  /** Every choice, whose place here is its number in a fight. The statuses come first. */
  readonly choices: readonly string[];
  /** The kinds of record. Their fields are among the others. */
  readonly records: readonly string[];
  /** By a file's path, what it and the files that it builds on declare: `rule NAME`, `value NAME` and `record`. */
  readonly declaredFor: ReadonlyMap<string, ReadonlySet<string>>;
  readonly rules: ReadonlyMap<string, Rule>;
  /** In the order in which they run. */
  readonly hooks: readonly Hook[];
  readonly reported: readonly Reported[];
  /** The paths of a designer's parts that have no title. They may use names that only a later file declares. */
  readonly parts: ReadonlySet<string>;
  /** The paths of the bundled files. */
  readonly bundled: ReadonlySet<string>;
}

export const isDeclaredFor = ({ declaredFor }: Definitions, { source }: Span, what: string): boolean =>
  declaredFor.get(source.path)!.has(what);

export const fieldsOfRecord = ({ fields }: Definitions, record: string): Field[] =>
  fields.filter(({ owner }) => owner === ownerFor(record));

/** Whether it is a stat that is taken from the scenario afresh in each encounter, and its dice rolled again. */
export const isGivenAfresh = ({ owner, role, expiry, holds, timing }: Field): boolean =>
  owner === 'combatant' && role === 'stat' && !holds && !timing && expiry?.verb === 'resets' && expiry.name === 'setup';

/** Whether it is a stat or an option that scenarios fill with records. */
export const isGivenRecords = ({ holds, role }: Field): boolean => holds !== null && role !== 'track';
