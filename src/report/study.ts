import type { Results } from '../analysis/results.js';
import { pointsIn } from '../scenario/grid.js';
import type { Scenario } from '../scenario/scenario.js';
import { type Case, casesOf, type Key, SURVIVED, sidesOf, WINS } from './case.js';
import type { Steps } from './charts/chart.js';
import { pointText, settingNames } from './words.js';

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
  /** The case that the answer opens with: the first, or in a sweep the even one. */
  readonly focus: Case;
}

const WHOLE_SWEEP = 12;
export const MOST_CASES = 60;

/** Past this many, variants are ranked, and are not told of one by one. */
export const FEW_VARIANTS = 4;

/** How far from half of its fights a side may win, for the fight to be called even. */
export const EVEN = 0.1;

function axesOf({ sweep, cells }: Scenario): Steps[] {
  const names = settingNames(
    sweep.map(({ path }) => path),
    cells[0]!,
  );
  return sweep.map(({ values, isSide }, at) => ({
    title: names[at]!,
    values,
    ...(isSide && { isUnordered: true }),
  }));
}

/** A cell's sweep point: `goblin count = 3`. */
export function placeOf({ scenario, axes }: Pick<Study, 'scenario' | 'axes'>, index: number): string {
  const { sweep } = scenario.cells[index]!;
  return pointText(Object.fromEntries(scenario.sweep.map(({ path }, at) => [axes[at]!.title, sweep[path]!])));
}

/** A cell's variant, if there are several, and its sweep point. */
export function cellLabel(study: Pick<Study, 'scenario' | 'axes'>, index: number): string {
  const { variants, cells } = study.scenario;
  return [...(variants.length > 1 ? [cells[index]!.variant] : []), placeOf(study, index)].join(', ');
}

/** What says whether a sweep point is even: the first side's wins, or in a campaign its survival. */
export function balanceKey({ cells }: Scenario): Key {
  return cells[0]!.campaign ? SURVIVED : WINS;
}

/** One metric in each cell of a variant. */
export function valuesOver(
  { scenario, results }: Pick<Study, 'scenario' | 'results'>,
  variant: number,
  key: Key,
): (number | undefined)[] {
  const points = pointsIn(scenario);
  return Array.from({ length: points }, (_, point) => {
    const index = variant * points + point;
    return results.cells[index]!.metrics[key({ sides: sidesOf(scenario, scenario.cells[index]!) })]?.value ?? undefined;
  });
}

export interface Balance {
  /** The cell that is nearest to a half, and how far from it. */
  readonly index: number;
  readonly lean: number;
}

/** For each variant that is described. One that lacks the figure leans without end. */
export function balancesOf(run: Pick<Study, 'scenario' | 'results'>): Balance[] {
  const { scenario } = run;
  return scenario.variants.slice(0, MOST_CASES).map((_, variant) => {
    const leans = valuesOver(run, variant, balanceKey(scenario)).map((share) => Math.abs((share ?? Infinity) - 0.5));
    const point = leans.reduce((best, lean, at) => (lean < leans[best]! ? at : best), 0);
    return { index: variant * leans.length + point, lean: leans[point]! };
  });
}

export const isEven = ({ lean }: Balance): boolean => lean <= EVEN + 1e-12;

/** The most even cell of the first variant that has an even one, or failing that of them all. */
function evenestCell(scenario: Scenario, results: Results): number {
  if (pointsIn(scenario) === 1) return 0;
  const balances = balancesOf({ scenario, results });
  return (balances.find(isEven) ?? balances.reduce((best, next) => (next.lean < best.lean ? next : best))).index;
}

/** The sweep point that a report describes. */
export function evenestPoint(scenario: Scenario, results: Results): number {
  return evenestCell(scenario, results) % pointsIn(scenario);
}

/** Unless it `proves` what cannot happen, which takes longer than a few hundred fights, that reads as not seen. */
export function studyOf(scenario: Scenario, results: Results, proves = true): Study {
  const run = { scenario, results, axes: axesOf(scenario) };
  const [points, evenest] = [pointsIn(scenario), evenestCell(scenario, results)];
  const isWhole = points === 1 || scenario.cells.length <= WHOLE_SWEEP;
  const shown = isWhole ? Array.from({ length: points }, (_, at) => at) : [evenest % points];
  const indexes = scenario.variants
    .slice(0, MOST_CASES)
    .flatMap((_, variant) => shown.map((at) => variant * points + at));
  const cases = casesOf({ ...run, proves }, indexes, (index) =>
    shown.length === 1 ? scenario.cells[index]!.variant : cellLabel(run, index),
  );
  const at = isWhole ? undefined : placeOf(run, evenest);
  return { ...run, cases, first: cases[0]!, at, focus: cases[indexes.indexOf(evenest)]! };
}

/** Each variant, at the sweep point of the answer. */
export function variantsAtFocus({ cases, focus }: Study): Case[] {
  return cases.filter(({ point }) => point === focus.point);
}
