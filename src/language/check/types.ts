import type { Span } from '../../base/source.js';
import type { Field } from '../definitions.js';

export type PlainKind = 'number' | 'flag' | 'dice' | 'combatant' | 'side' | 'blow' | 'nothing' | 'never' | 'unknown';

/**
 * `nothing` is the result of a rule that gives none, and `never` that of a rule that only fails. `unknown` fits
 * anywhere: it stands for what a mistake left behind, or for an argument of a rule that nothing calls.
 */
export type Type =
  | { readonly kind: PlainKind }
  | { readonly kind: 'choice'; readonly names: readonly string[] }
  /** The faces are kept in a table that belongs to the `origin`: the roll that made them, or the call that gave them. */
  | { readonly kind: 'pool'; readonly origin: Span }
  | RecordType
  /** The value of a list or a deck is whoever holds that field. */
  | { readonly kind: 'list' | 'deck'; readonly field: Field }
  /** A rule is checked again for each text, so a fight never sees one. */
  | { readonly kind: 'text'; readonly text: string };

/** One record, or nothing. `nothing` itself starts as a type variable, with no name, and its uses unify it. */
export interface RecordType {
  readonly kind: 'record';
  readonly name: string | undefined;
  unifiedWith?: RecordType;
}

export const recordOf = (name: string | undefined): RecordType => ({ kind: 'record', name });

const rootOf = (type: RecordType): RecordType => (type.unifiedWith ? rootOf(type.unifiedWith) : type);

/** Undefined if it has only been seen to be nothing. */
export const recordNameOf = (type: RecordType): string | undefined => rootOf(type).name;

/** Makes them the same kind of record, and gives whether they can be. */
export function unify(first: RecordType, second: RecordType): boolean {
  const [a, b] = [rootOf(first), rootOf(second)];
  if (a === b || (a.name && b.name)) return a.name === b.name;
  if (a.name) b.unifiedWith = a;
  else a.unifiedWith = b;
  return true;
}

export const NUMBER: Type = { kind: 'number' };
export const FLAG: Type = { kind: 'flag' };
export const DICE: Type = { kind: 'dice' };
export const COMBATANT: Type = { kind: 'combatant' };
export const NOTHING: Type = { kind: 'nothing' };
export const NEVER: Type = { kind: 'never' };
export const UNKNOWN: Type = { kind: 'unknown' };

export const choiceOf = (names: readonly string[]): Type => ({ kind: 'choice', names });

export const fitsAnywhere = ({ kind }: Type): boolean => kind === 'unknown' || kind === 'never';

const WORDS: Readonly<Record<Type['kind'], string>> = {
  number: 'a number',
  flag: 'true or false',
  dice: 'held dice',
  combatant: 'a combatant',
  side: 'a side',
  blow: 'a blow',
  nothing: 'a rule with no result',
  never: 'anything',
  unknown: 'anything',
  choice: 'a choice',
  pool: 'a pool',
  record: 'a record',
  list: 'a list',
  deck: 'a deck',
  text: 'a text',
};

const MENDS: Readonly<Record<string, string>> = {
  'dice as number': 'Roll them with roll(…).',
  'flag as number': 'Write: if … then 1 else 0',
  'number as flag': 'Write true or false, or compare it: … > 0',
  'number as dice': 'Dice in a rule are rolled on the spot. To hold them, write dice(1d6).',
  'combatant as flag': 'Write: … != nobody',
  'combatant as side': 'Its side is: ….side',
  'choice as flag': 'Compare it with a choice, using ==.',
  'pool as number': 'Take one face, as in faces[1], or add them up with sum(face in faces by face).',
  'combatant as number': 'Name one of its stats, as in: ….hp',
  'nothing as number': 'End that rule with a "return".',
  'nothing as flag': 'End that rule with a "return".',
  'record as flag': 'Write: … != nothing',
  'record as number': 'Name one of its stats, after a dot.',
  'combatant as record': 'A record that is missing is "nothing".',
  'record as combatant': 'A combatant who is missing is "nobody".',
  'list as number': 'Count it: count(each in …)',
  'list as flag': 'Write: any(each in …)',
  'list as record': 'Pick one: first(each in …)',
  'deck as number': 'Take a card with draw(…), or count them with left(…).',
  'deck as choice': 'Take a card with draw(…).',
  'blow as number': 'Its number is: ….amount',
};

export const describe = ({ kind }: Pick<Type, 'kind'>): string => WORDS[kind];

export const mendFor = (found: Type, wanted: Type['kind']): string | undefined => MENDS[`${found.kind} as ${wanted}`];

/** Two types with the same key are the same. */
export function typeKey(type: Type): string {
  if (type.kind === 'pool') return `pool ${type.origin.source.path} ${type.origin.start} ${type.origin.end}`;
  if (type.kind === 'record') return `record ${recordNameOf(type) ?? ''}`;
  if (type.kind === 'list' || type.kind === 'deck') return `${type.kind} ${type.field.owner} ${type.field.name}`;
  if (type.kind === 'text') return `text ${JSON.stringify(type.text)}`;
  return type.kind === 'choice' ? `choice ${type.names}` : type.kind;
}
