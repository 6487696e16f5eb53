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

/** Combatants, sides and the fight each have names of their own. */
export const keyOf = ({ owner, name }: { owner: Owner; name: string }): string => `${owner} ${name}`;

/** `stat armor[part]` is a stat for each choice, such as `armor_head`, so that a spreadsheet has a column for each. */
export const nameFor = (name: string, choice: string): string => `${name}_${choice}`;

/** No name in a file can have a colon. */
const HIDDEN = 'woundlab:';

/** What bundled files call something of theirs when a designer has its name. See `hygiene.ts`. */
export const hiddenName = (name: string): string => HIDDEN + name;
export const isHidden = (name: string): boolean => name.includes(HIDDEN);

/** Text with each hidden name as its file wrote it. */
export const asWritten = (text: string): string => text.replaceAll(HIDDEN, '');

/** A name as a replay shows it. */
export const inWords = (name: string): string => asWritten(name).replaceAll('_', ' ');

/** A stat, an option or a track. */
export interface Field
  extends Name,
    Marked,
    Pick<FieldDeclaration, 'role' | 'owner' | 'holdsDice' | 'lasting' | 'bounds' | 'whole' | 'timing' | 'expiry'> {
  /** The choices that it has one value for each of. */
  readonly index: readonly string[] | null;
  readonly choices: readonly string[] | null;
  readonly initial: Expression | null;
  readonly description: string;
  /** Whether replays tell of its changes. They leave out the core library's bookkeeping. */
  readonly isTold: boolean;
  /** Whether an earlier file declared it too. */
  readonly replaces: boolean;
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
  readonly rules: ReadonlyMap<string, Rule>;
  /** In the order in which they run. */
  readonly hooks: readonly Hook[];
  readonly reported: readonly Reported[];
  /** For each file that stands alone, by its path, those of itself and all that it builds on. */
  readonly bases: ReadonlyMap<string, ReadonlySet<string>>;
}
