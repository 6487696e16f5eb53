/** The records that cells give to their combatants and options. */
import type { RecordRoom } from '../language/codegen/records.js';
import { type Field, isGivenRecords } from '../language/definitions.js';
import { withRecordNames } from '../language/events.js';
import type { Holdings, RecordSetting, RecordValue, RuleSet } from '../language/rule-set.js';
import type { Cell } from './cell.js';

/** A generic program has room for this many records in a list, or else for a power of two. */
const FEW_RECORDS = 8;

export const holdersOf = ({ ruleSet }: Cell): Field[] => ruleSet.definitions.fields.filter(isGivenRecords);

/** What a field is given: a list for each squad of a side, or for an option just one. */
export function listsOf(cell: Cell, { name, role }: Field, side: number): (readonly RecordValue[])[] {
  return (role === 'stat' ? cell.sides[side]!.squads : [cell]).map(({ records }) => records?.get(name) ?? []);
}

export function roomFor(cells: readonly Cell[], isGeneric: boolean): RecordRoom {
  return new Map(
    holdersOf(cells[0]!).map((field) => {
      const lists = cells.flatMap((cell) => [0, 1].flatMap((side) => listsOf(cell, field, side)));
      const most = lists.reduce((longest, { length }) => Math.max(longest, length), 1);
      return [field, isGeneric && field.holds!.isList ? Math.max(FEW_RECORDS, 2 ** Math.ceil(Math.log2(most))) : most];
    }),
  );
}

/** The cells, each with a rule set that knows the names of all their records, so that they count the same events. */
export function withNamesOfRecords(cells: Cell[]): Cell[] {
  const named = new Map<RuleSet, RuleSet>();
  for (const ruleSet of new Set(cells.map((cell) => cell.ruleSet))) {
    if (ruleSet.definitions.records.length === 0) continue;
    const own = cells.filter((cell) => cell.ruleSet === ruleSet);
    const names = new Map(ruleSet.definitions.records.map((kind) => [kind, new Set<string>()]));
    for (const field of holdersOf(own[0]!)) {
      const records = own.flatMap((cell) => [0, 1].flatMap((side) => listsOf(cell, field, side).flat()));
      for (const { name } of records) names.get(field.holds!.name)!.add(name);
    }
    named.set(ruleSet, withRecordNames(ruleSet, new Map(Array.from(names, ([kind, all]) => [kind, [...all]]))));
  }
  return named.size === 0
    ? cells
    : cells.map((cell) => ({ ...cell, ruleSet: named.get(cell.ruleSet) ?? cell.ruleSet }));
}

/** A record, under its path in a scenario. */
export interface HeldRecord {
  readonly path: string;
  readonly holder: RecordSetting;
  readonly record: RecordValue;
}

/** The records that lie under `path`, each name once. */
export function recordsAt(
  path: string,
  holders: RuleSet['holders']['stats'],
  holdings: Holdings | undefined,
): HeldRecord[] {
  return [...holders.values()].flatMap((holder) => {
    const byName = new Map(holdings?.get(holder.name)?.map((record) => [record.name, record]));
    return Array.from(byName, ([name, record]) => ({ path: `${path}.${holder.name}.${name}`, holder, record }));
  });
}

/** `cutlass, pistol`. */
export const namesText = (records: readonly RecordValue[] = []): string =>
  records.map(({ name }) => name).join(', ') || 'nothing';
