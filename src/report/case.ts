/** One cell of a run, and its figures by the place of a side, which stays when a variant renames or replaces it. */
import type { CellResult, Estimate, Results, SideDistributions } from '../analysis/results.js';
import { type Cell, mostOf, type Side } from '../fight/cell.js';
import { pointsIn } from '../scenario/grid.js';
import type { Scenario } from '../scenario/scenario.js';
import { type Metric, metricsOf } from '../tally/metrics.js';
import { brief, type ChartPoint } from './charts/chart.js';
import { CANNOT_HAPPEN, isKnown, type MetricKind, NEGLIGIBLE, NOBODY, NOT_MODELED } from './format.js';
import { isProvable, type MeasuredCell, proverOf } from './proofs.js';

/** A cell that is told of in full. */
export interface Case extends MeasuredCell {
  readonly label: string;
  /** The numbers of its variant and of its sweep point. */
  readonly variant: number;
  readonly point: number;
  /** In the first variant's order, which a variant that renames or replaces a side may not keep. */
  readonly sides: readonly [Side, Side];
  /** The first variant at the same sweep point, if that is another of the cases. */
  readonly against: Case | undefined;
  /** The names of metrics that are proved to be 0. */
  impossible(): ReadonlySet<string>;
}

/** One metric of one case. */
export interface Reading {
  readonly metric: Metric & MetricKind;
  readonly estimate: Estimate;
}

export function sidesOf({ cells }: Scenario, cell: Cell): Case['sides'] {
  const [[ours, theirs], [a, b]] = [cells[0]!.sides, cell.sides];
  return a.name === theirs.name || b.name === ours.name ? [b, a] : cell.sides;
}

/** The cells at some indexes, which are in rising order. */
export function casesOf(
  {
    scenario,
    results,
    proves = true,
  }: { readonly scenario: Scenario; readonly results: Results; readonly proves?: boolean },
  indexes: readonly number[],
  labelOf: (index: number) => string = () => '',
): Case[] {
  const points = pointsIn(scenario);
  const cases: Case[] = [];
  const prove = proverOf(cases);
  for (const index of indexes) {
    const [cell, point] = [scenario.cells[index]!, index % points];
    let impossible: ReadonlySet<string> | undefined;
    const one: Case = {
      label: labelOf(index),
      variant: Math.floor(index / points),
      point,
      cell,
      sides: sidesOf(scenario, cell),
      result: results.cells[index]!,
      metrics: new Map(metricsOf(cell).map((metric) => [metric.name, metric])),
      against: cases.find((other) => other.variant === 0 && other.point === point),
      impossible: () => (impossible ??= proves ? prove(one) : new Set()),
    };
    cases.push(one);
  }
  return cases;
}

/** Gives the name of one metric in any case. */
export type Key = (one: Pick<Case, 'sides'>) => string;

export function named(name: string): Key {
  return () => name;
}

export function sideKey(side: number, measure: string): Key {
  return ({ sides }) => `${sides[side]!.name}.${measure}`;
}

/** What stands for a metric of one case in every other. */
export function keyOf({ cell, sides }: Case, { name, side }: Metric): Key {
  if (side === undefined) return named(name);
  const own = cell.sides[side]!;
  return sideKey(sides.indexOf(own), name.slice(own.name.length + 1));
}

export const WINS = sideKey(0, 'wins');
export const SURVIVED = named('campaign.survived');
export const ROUNDS = named('rounds');

const nameIn = (one: Case, key: Key | string): string => (typeof key === 'string' ? key : key(one));

export function read(one: Case, key: Key | string): Reading | undefined {
  const metric = one.metrics.get(nameIn(one, key));
  if (!metric) return undefined;
  const estimate = one.result.metrics[metric.name]!;
  const isImpossible = estimate.value === 0 && isProvable(metric) && one.impossible().has(metric.name);
  return { metric: isImpossible ? { ...metric, isImpossible } : metric, estimate };
}

/** A figure, or 0 where there is none. */
export function valueIn(one: Case, key: Key | string): number {
  return one.result.metrics[nameIn(one, key)]?.value ?? 0;
}

/** Whether a figure is enough to speak of: seen at all, or if it is exact, more than the dust of a long sum. */
export function isSome(value: number, { method }: CellResult): boolean {
  return Math.abs(value) > (method === 'exact' ? NEGLIGIBLE : 0);
}

export function happens(one: Case, key: Key | string): boolean {
  return isSome(valueIn(one, key), one.result);
}

/** Where the side at a place stands in the cell's own order. */
export function ownSide({ cell, sides }: Case, side: number): number {
  return cell.sides.indexOf(sides[side]!);
}

export function distributionsOf(one: Case, side: number): SideDistributions {
  return one.result.distributions.sides[ownSide(one, side)]!;
}

/** The one combatant who makes up a side, if one does. */
export function loneMember({ squads }: Side): string | undefined {
  const present = squads.filter(({ count, entrance }) => mostOf(count) > 0 && entrance?.counted !== false);
  return present.length === 1 && present[0]!.count === 1 ? present[0]!.combatant : undefined;
}

/** A figure, for a chart. An exact one has no interval. */
export function pointOf(estimate: Estimate | undefined, { method }: CellResult, modeled = true): ChartPoint {
  if (!modeled) return NOT_MODELED;
  if (!isKnown(estimate)) return NOBODY;
  const { value, low, high } = estimate;
  if (method === 'exact') return [Math.abs(value) < NEGLIGIBLE ? 0 : brief(value)];
  return low === high ? [brief(value)] : [brief(value), brief(low), brief(high)];
}

export function pointIn(one: Case, key: Key): ChartPoint {
  const { metric, estimate } = read(one, key)!;
  return metric.isImpossible ? CANNOT_HAPPEN : pointOf(estimate, one.result, metric.modeled);
}
