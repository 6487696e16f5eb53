import type { CellResult, Estimate, Results, SideDistributions } from '../analysis/results.js';
import type { Cell, Side } from '../fight/cell.js';
import { mostOf } from '../fight/cell.js';
import { pointsIn } from '../scenario/grid.js';
import type { Scenario } from '../scenario/scenario.js';
import { type Metric, metricsOf } from '../tally/metrics.js';
import type { ChartPoint, Steps } from './charts/chart.js';
import { brief } from './charts/chart.js';
import { isKnown, NOBODY, NOT_MODELED } from './format.js';
import { pointText, settingName } from './words.js';

/** A cell that is told of in full. */
export interface Case {
  readonly label: string;
  readonly cell: Cell;
  /** In the first variant's order, which a variant that renames or replaces a side may not keep. */
  readonly sides: readonly [Side, Side];
  readonly result: CellResult;
  readonly metrics: ReadonlyMap<string, Metric>;
  /** The first variant at the same sweep point, unless this is it. */
  readonly against: Case | undefined;
}

/** A run, as a report sees it. */
export interface Study {
  readonly scenario: Scenario;
  readonly results: Results;
  /** The sweep's axes, by the names that a reader is given. */
  readonly axes: readonly Steps[];
  /** Every cell of a small run. Of a larger sweep, each variant at one point. */
  readonly cases: readonly Case[];
  readonly first: Case;
  /** That point, in words. */
  readonly at: string | undefined;
}

/** One metric of one case. */
export interface Reading {
  readonly metric: Metric;
  readonly estimate: Estimate;
  readonly difference: Estimate | undefined;
}

const WHOLE_SWEEP = 12;
const NOTABLE_DRAWS = 0.005;
export const MOST_CASES = 60;

function axesOf({ sweep, cells }: Scenario): Steps[] {
  const names = sweep.map(({ path }) => settingName(path, cells[0]!));
  const isClear = new Set(names).size === names.length;
  return sweep.map(({ path, values }, at) => ({ title: isClear ? names[at]! : path, values }));
}

/** A cell's sweep point: `goblin count = 3`. */
export function placeOf({ scenario, axes }: Pick<Study, 'scenario' | 'axes'>, index: number): string {
  const { sweep } = scenario.cells[index]!;
  return pointText(Object.fromEntries(scenario.sweep.map(({ path }, at) => [axes[at]!.title, sweep[path]!])));
}

/** What says whether a sweep point is even: the first side's wins, or in a campaign its survival. */
export function balanceKey({ cells }: Scenario): Key {
  return cells[0]!.campaign ? SURVIVED : WINS;
}

/** The sweep point at which that is nearest to a half, in the first variant. */
export function evenestPoint(scenario: Scenario, { cells }: Results): number {
  const name = balanceKey(scenario)(scenario.cells[0]!);
  const lean = (at: number): number => Math.abs((cells[at]!.metrics[name]?.value ?? 0) - 0.5);
  let best = 0;
  for (let at = 1; at < pointsIn(scenario); at++) if (lean(at) < lean(best)) best = at;
  return best;
}

export function caseOf(
  { scenario, results }: Pick<Study, 'scenario' | 'results'>,
  index: number,
  label = '',
  against?: Case,
): Case {
  const cell = scenario.cells[index]!;
  const metrics = new Map(metricsOf(cell).map((metric) => [metric.name, metric]));
  const [[ours, theirs], [a, b]] = [scenario.cells[0]!.sides, cell.sides];
  const sides = a.name === theirs.name || b.name === ours.name ? ([b, a] as const) : cell.sides;
  return { label, cell, sides, result: results.cells[index]!, metrics, against };
}

export function studyOf(scenario: Scenario, results: Results): Study {
  const run = { scenario, results, axes: axesOf(scenario) };
  const points = pointsIn(scenario);
  const isWhole = points === 1 || scenario.cells.length <= WHOLE_SWEEP;
  const shown = isWhole ? Array.from({ length: points }, (_, at) => at) : [evenestPoint(scenario, results)];
  const cases: Case[] = [];
  for (const [variant, name] of scenario.variants.slice(0, MOST_CASES).entries()) {
    for (const [order, point] of shown.entries()) {
      const parts =
        shown.length === 1 ? [name] : [...(scenario.variants.length > 1 ? [name] : []), placeOf(run, point)];
      cases.push(caseOf(run, variant * points + point, parts.join(', '), variant > 0 ? cases[order] : undefined));
    }
  }
  return { ...run, cases, first: cases[0]!, at: isWhole ? undefined : placeOf(run, shown[0]!) };
}

export function read({ metrics, result, against }: Case, name: string): Reading | undefined {
  const metric = metrics.get(name);
  return metric && { metric, estimate: result.metrics[name]!, difference: against && result.differences[name] };
}

export function distributionsOf({ cell, sides, result }: Case, side: number): SideDistributions {
  return result.distributions.sides[cell.sides.indexOf(sides[side]!)]!;
}

/** Gives the name of one metric in any case, since a variant may rename a side. */
export type Key = (one: Pick<Case, 'sides'>) => string;

function named(name: string): Key {
  return () => name;
}

export function sideKey(side: number, measure: string): Key {
  return ({ sides }) => `${sides[side]!.name}.${measure}`;
}

export const WINS = sideKey(0, 'wins');
export const SURVIVED = named('campaign.survived');

/** A figure, or 0 where there is none. */
export function valueIn(one: Case, key: Key | string): number {
  return one.result.metrics[typeof key === 'string' ? key : key(one)]?.value ?? 0;
}

/** What a side is called, in all of some cases. */
export function sideName(cases: readonly Case[], side: number): string {
  return [...new Set(cases.map(({ sides }) => sides[side]!.name))].join(' / ');
}

/** The one combatant who makes up a side, if one does. */
export function loneMember({ squads }: Side): string | undefined {
  const present = squads.filter(({ count, entrance }) => mostOf(count) > 0 && entrance?.counted !== false);
  return present.length === 1 && present[0]!.count === 1 ? present[0]!.combatant : undefined;
}

/** The figures that answer most questions, in the order of a table's columns. */
export function headlineKeys({ scenario, results, cases }: Study): Key[] {
  const passes = (name: string, share: number): boolean =>
    results.cells.some(({ metrics }) => (metrics[name]?.value ?? 0) > share);
  const inCampaign = cases.some(({ cell }) => cell.campaign);
  const isGroup = scenario.cells.some(({ sides }) => loneMember(sides[0]) === undefined);
  return [
    inCampaign && SURVIVED,
    inCampaign && isGroup && named('campaign.wiped_out'),
    passes('campaign.abandoned', 0) && named('campaign.abandoned'),
    WINS,
    passes('draw', NOTABLE_DRAWS) && named('draw'),
    passes('stalemate', 0) && named('stalemate'),
    isGroup && sideKey(0, 'any_dead'),
    cases.some(({ cell }) => !cell.campaign) && sideKey(0, 'dead'),
    sideKey(0, 'maimed'),
    sideKey(1, 'dead'),
    named('rounds'),
  ].filter((key) => key !== false);
}

/** The first of some cases to have a metric, which may then speak for it. */
export function ownerOf(cases: readonly Case[], key: Key): { metric: Metric; cell: Cell } {
  const owner = cases.find((one) => one.metrics.has(key(one)))!;
  return { cell: owner.cell, metric: owner.metrics.get(key(owner))! };
}

/** A figure, for a chart. An exact one has no interval. */
export function pointOf(estimate: Estimate | undefined, { method }: CellResult, modeled = true): ChartPoint {
  if (!modeled) return NOT_MODELED;
  if (!isKnown(estimate)) return NOBODY;
  const { value, low, high } = estimate;
  return method === 'exact' || low === high ? [brief(value)] : [brief(value), brief(low), brief(high)];
}
