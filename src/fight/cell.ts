import { sum } from '../base/sum.js';
import type { Dice } from '../dice/notation.js';
import type { Holdings, Initiative, RuleSet, Value } from '../language/rule-set.js';
import type { Questions } from './measure.js';

/** A head-count: whole, never negative, and with a finite highest roll. */
export type Count = number | Dice;

export const mostOf = (count: Count): number => (typeof count === 'number' ? count : count.highest);
export const fewestOf = (count: Count): number => (typeof count === 'number' ? count : count.lowest);

/** How a squad joins the fight, if it is late or left out of its side's figures. */
export interface Entrance {
  /** The round that it enters just before. At 0 it is there from the start. */
  readonly arrives: Count | 'called';
  readonly counted: boolean;
}

/** The members of a side who are one kind of combatant. */
export interface Squad {
  readonly combatant: string;
  readonly count: Count;
  readonly entrance?: Entrance | undefined;
  /** Every stat of the cell's rule set, defaults included, but for those left to a formula. */
  readonly stats: ReadonlyMap<string, Value>;
  /** What its stats that hold records are given. It is left out where the rules have none. */
  readonly records?: Holdings;
}

export interface Side {
  readonly name: string;
  readonly squads: readonly Squad[];
}

export interface Campaign {
  /** For each encounter, the count of each squad of the second side. These replace the squads' own counts. */
  readonly encounters: readonly (readonly Count[])[];
  /** For each encounter, the places of all those squads, in the order in which it lists them. */
  readonly orders: readonly (readonly number[])[];
  /** Likewise each one's entrance, if the encounters are listed and any has one. */
  readonly entrances?: readonly (readonly (Entrance | undefined)[])[] | undefined;
  readonly restDays: number;
}

/** A point of a sweep: each path, with its value there. Dice are given as text. */
export type SweepPoint = Readonly<Record<string, number | boolean | string>>;

/** A point as `--at` and `--set` take it: `PATH=VALUE` for each path. */
export function assignmentsOf(point: SweepPoint): string[] {
  return Object.entries(point).map(([path, value]) => `${path}=${value}`);
}

/** One variant at one sweep point: all that a fight depends on, but for its dice. */
export interface Cell {
  readonly variant: string;
  readonly sweep: SweepPoint;
  readonly ruleSet: RuleSet;
  readonly initiative: Initiative;
  /** Every option of the rule set, defaults included, but for those left to a formula. */
  readonly options: ReadonlyMap<string, Value>;
  /** Likewise, for the options. */
  readonly records?: Holdings;
  readonly maxRounds: number;
  readonly sides: readonly [Side, Side];
  readonly campaign: Campaign | undefined;
  readonly questions?: Questions;
  /** The scenario's variables, if it has any. No fight reads them: the values and measures that follow them are worked out. */
  readonly variables?: ReadonlyMap<string, number>;
}

/** Each encounter's count of each of a side's squads. */
export function countsOfSide({ sides, campaign }: Cell, side: number): readonly (readonly Count[])[] {
  return side === 1 && campaign ? campaign.encounters : [sides[side]!.squads.map(({ count }) => count)];
}

/** Each encounter's entrance for each of a side's squads. A single list serves for all. */
export function entrancesOfSide({ sides, campaign }: Cell, side: number): NonNullable<Campaign['entrances']> {
  return (side === 1 && campaign?.entrances) || [sides[side]!.squads.map(({ entrance }) => entrance)];
}

/** Whether anyone is late or not counted. */
export function hasEntrances({ sides, campaign }: Cell): boolean {
  return campaign?.entrances !== undefined || sides.some(({ squads }) => squads.some(({ entrance }) => entrance));
}

/** Those whom an encounter of the cell's campaign lists, from 0, in its order and with its counts. */
export function foesIn({ sides, campaign }: Cell, encounter: number): Squad[] {
  const counts = campaign!.encounters[encounter]!;
  const present = campaign!.orders[encounter]!.filter((squad) => counts[squad] !== 0);
  const entrances = campaign!.entrances?.[encounter];
  return present.map((squad) => ({
    ...sides[1].squads[squad]!,
    count: counts[squad]!,
    ...(entrances && { entrance: entrances[squad] }),
  }));
}

/** The most members that each side can have. */
export function headCounts(cell: Cell): number[] {
  return cell.sides.map((_, side) => Math.max(...countsOfSide(cell, side).map((counts) => sum(counts.map(mostOf)))));
}
