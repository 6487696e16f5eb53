/** Records, and `nothing` in the place of one. */
import { textOf } from '../../base/source.js';
import { suggest } from '../../base/suggest.js';
import { type Definitions, fieldsOfRecord, isDeclaredFor } from '../definitions.js';
import type { ExpressionOf, Name } from '../syntax.js';
import type { Scope } from './scope.js';
import type { Typed } from './typed.js';
import { type RecordType, recordNameOf, recordOf, unify } from './types.js';

/** Whether a name is the built-in `nothing`, whatever a later file may declare by that name. */
export const isSurelyNothing = (definitions: Definitions, { name, at }: Name): boolean =>
  name === 'nothing' && isDeclaredFor(definitions, at, 'record') && !isDeclaredFor(definitions, at, 'value nothing');

export function nothingNamed({ records }: Definitions, { name, at }: Name): Typed | undefined {
  return name === 'nothing' && records.length > 0 ? { kind: 'nobody', type: recordOf(undefined), at } : undefined;
}

export const membersOf = (definitions: Definitions, record: string): string[] =>
  fieldsOfRecord(definitions, record).flatMap(({ name, partOf }) => (partOf ? [name, partOf.name] : name));

/** The kind of record that a member is asked of. What has only been `nothing` so far is known by that member. */
export function recordWith({ definitions }: Scope, type: RecordType, member: string): string | undefined {
  const [only, other] = definitions.records.filter((record) => membersOf(definitions, record).includes(member));
  if (only && !other && !recordNameOf(type)) unify(type, recordOf(only));
  return recordNameOf(type);
}

export function unknownField(scope: Scope, record: string | undefined, node: ExpressionOf<'member'>, of: Typed): Typed {
  const { name, at } = node.member;
  const holder = textOf(node.of.at);
  if (!record) {
    const mend = 'Start it from a record, or give a track its kind: track held: KIND';
    return scope.mistake(`"${holder}" has only been nothing so far, so its kind of record is not known.`, of.at, mend, [
      of,
    ]);
  }
  const members = membersOf(scope.definitions, record);
  const mend =
    name === 'name'
      ? `A text gives its name: "{${holder}}"`
      : members.includes(name)
        ? `It has several values. Say which: ${holder}.${name}[…]`
        : suggest(name, members);
  return scope.mistake(`A record of ${record} has no "${name}".`, at, mend, [of]);
}
