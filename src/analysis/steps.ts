import { LIMITS } from '../base/limits.js';
import { formatNotation } from '../dice/format.js';
import type { Notation } from '../dice/notation.js';
import type { Cell } from '../fight/cell.js';
import { recordsAt } from '../fight/holdings.js';
import type { Holdings, Setting, Value } from '../language/rule-set.js';
import { trimmed } from '../scenario/numbers.js';

/** A value as a scenario would give it. Dice are text. */
export type Written = number | boolean | string;

export type Direction = 'down' | 'up';

type Steppable = Pick<Setting, 'type' | 'choices' | 'lowest' | 'highest' | 'formula'>;

const ROUND: Steppable = { type: 'number', choices: [], lowest: 0, highest: LIMITS.rounds, formula: undefined };

const VARIABLE: Steppable = { ...ROUND, lowest: -Infinity, highest: Infinity };

/** A variable, a stat of one combatant, an option, or the round in which a squad arrives. */
export interface Factor {
  readonly path: string;
  readonly setting: Steppable;
  /** Undefined if it is left to a formula. */
  readonly value: Value | undefined;
}

/** Every variable and option of a cell, and every stat of someone in it or of a record, that some rule reads, and each round of arrival. */
export function factorsOf({ ruleSet, sides, options, records, variables }: Cell): Factor[] {
  const factors = (
    path: string,
    settings: ReadonlyMap<string, Setting>,
    values: ReadonlyMap<string, Value>,
  ): Factor[] =>
    [...settings.values()]
      .filter(({ used }) => used)
      .map((setting) => ({ path: `${path}.${setting.name}`, setting, value: values.get(setting.name) }));
  const ofRecords = (path: string, kind: 'stats' | 'options', holdings: Holdings | undefined): Factor[] =>
    recordsAt(path, ruleSet.holders[kind], holdings)
      .filter(({ holder }) => holder.used)
      .flatMap((held) => factors(held.path, held.holder.fields, held.record.stats));
  const present = sides.flatMap(({ squads }) => squads).filter(({ count }) => count !== 0);
  const combatants = new Map(present.map((squad) => [`combatants.${squad.combatant}`, squad]));
  const arrivals = sides.flatMap(({ name, squads }) =>
    squads.flatMap(({ combatant, count, entrance }): Factor[] => {
      const value = entrance?.arrives ?? 0;
      return count === 0 || value === 0 || value === 'called'
        ? []
        : [{ path: `sides.${name}.${combatant}.arrives`, setting: ROUND, value }];
    }),
  );
  return [
    ...Array.from(variables ?? [], ([name, value]) => ({ path: `variables.${name}`, setting: VARIABLE, value })),
    ...[...combatants].flatMap(([path, squad]) => [
      ...factors(path, ruleSet.stats, squad.stats),
      ...ofRecords(path, 'stats', squad.records),
    ]),
    ...arrivals,
    ...factors('options', ruleSet.options, options),
    ...ofRecords('options', 'options', records),
  ];
}

/** The dice on a gaming table. */
const DIE_SIZES = [2, 3, 4, 6, 8, 10, 12, 20];

/** The notation with `amount` added, to its own bonus if it has one. */
function shifted(notation: Notation, amount: number): Notation {
  if (notation.kind === 'number') return { kind: 'number', value: trimmed(notation.value + amount) };
  if (notation.kind === 'binary' && notation.right.kind === 'number' && '+-'.includes(notation.operator)) {
    const bonus = notation.operator === '+' ? notation.right.value : -notation.right.value;
    return shifted(notation.left, trimmed(bonus + amount));
  }
  if (amount === 0) return notation;
  const right: Notation = { kind: 'number', value: Math.abs(amount) };
  return { kind: 'binary', operator: amount > 0 ? '+' : '-', left: notation, right };
}

/** The notation with its first plain die one size up or down: null for no such size, undefined for no such die. */
function resized(notation: Notation, by: number): Notation | null | undefined {
  switch (notation.kind) {
    case 'roll': {
      if (notation.die !== 'plain' || notation.size.kind !== 'number') return undefined;
      const now = notation.size.value;
      const size = by > 0 ? DIE_SIZES.find((each) => each > now) : DIE_SIZES.findLast((each) => each < now);
      return size === undefined ? null : { ...notation, size: { kind: 'number', value: size } };
    }
    case 'binary': {
      const left = resized(notation.left, by);
      if (left !== undefined) return left && { ...notation, left };
      const right = resized(notation.right, by);
      return right && { ...notation, right };
    }
    case 'call': {
      const args = notation.args.map((arg) => resized(arg, by));
      const first = args.findIndex((arg) => arg !== undefined);
      return args[first] && { ...notation, args: notation.args.with(first, args[first]) };
    }
    default:
      return undefined;
  }
}

/** The value one step from this one, if there is any within the setting's bounds. */
export function stepOf(setting: Steppable, value: Value, direction: Direction): Written | undefined {
  const by = direction === 'up' ? 1 : -1;
  const fits = (lowest: number, highest: number): boolean =>
    lowest + by >= setting.lowest && highest + by <= setting.highest;
  // A chance, such as 2-in-6, lies between never and always.
  if (setting.type === 'flag' || typeof value === 'boolean') return value === by > 0 ? undefined : by > 0;
  if (typeof value === 'string') return setting.choices[setting.choices.indexOf(value) + by];
  if (typeof value === 'number') return fits(value, value) ? trimmed(value + by) : undefined;
  const sized = setting.type === 'dice' ? resized(value.notation, by) : undefined;
  if (sized !== undefined) return sized ? formatNotation(sized) : undefined;
  return fits(value.lowest, value.highest) ? formatNotation(shifted(value.notation, by)) : undefined;
}
