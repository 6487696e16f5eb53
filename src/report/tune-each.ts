/** The answer of `tune --each`: a setting for every point of a sweep. */
import type { TunedPoint, TuningTable } from '../analysis/answers.js';
import type { Basis } from '../analysis/results.js';
import { sum } from '../base/sum.js';
import { assignmentsOf } from '../fight/cell.js';
import { command, overrideWords } from '../scenario/commands.js';
import type { Scenario } from '../scenario/scenario.js';
import type { Chart, ChartPoint, Steps } from './charts/chart.js';
import { PLAIN_COLOR } from './charts/palette.js';
import { sliceChart, VARIANTS } from './charts/sweep.js';
import { csvText } from './csv.js';
import { annotated, type Column, commandLine, figure, lead, note, table } from './elements.js';
import { counted, figureText, fixed, intervalText } from './format.js';
import { type Framing, framingOf } from './question.js';
import { type ChartBundles, type Page, pageText } from './shell.js';
import type { Terminal, TextColumn } from './terminal.js';
import { searchText, settingsText, targetText } from './tune.js';
import { listed, metricLabel, settingNames, trialOf } from './words.js';

interface Rating extends Framing {
  readonly tuning: TuningTable;
  /** The varied path in words, and the axes of the sweep. */
  readonly varied: string;
  readonly axes: readonly (Steps & { readonly path: string })[];
}

function ratingOf(scenario: Scenario, tuning: TuningTable): Rating {
  const { sweep, tried } = tuning.points[0]!;
  const framing = framingOf(scenario, { ...tuning, sweep: {} }, { ...sweep, [tuning.path]: tried[0]!.setting });
  const swept = scenario.sweep.filter(({ path }) => Object.hasOwn(sweep, path));
  const [varied, ...titles] = settingNames([tuning.path, ...swept.map(({ path }) => path)], framing.cell);
  const axes = swept.map(({ path, values, isSide }, at) => ({ path, title: titles[at]!, values, isUnordered: isSide }));
  return { ...framing, tuning, varied: varied!, axes };
}

function basisOf({ method }: TuningTable, { tried, setting }: TunedPoint): Basis {
  return { method, fights: tried.find((trial) => trial.setting === setting)?.fights ?? 0 };
}

/** What the setting alone does not say. */
function remarkOn({ tuning, metric }: Rating, { setting, reachable, estimate, crossings, rivals }: TunedPoint): string {
  const { target, method } = tuning;
  if (setting === null) return '';
  if (!reachable)
    return `out of reach: always ${estimate.value! > target ? 'above' : 'below'} ${targetText(tuning, metric)}`;
  const remarks = [
    crossings.length > 1 && `reached in ${crossings.length} places`,
    rivals.length > 0 && `${method === 'exact' ? 'as near' : 'perhaps as near'}: ${settingsText(rivals)}`,
  ];
  return remarks.filter(Boolean).join('; ');
}

/** A list of sides is ranked by its settings, and those that come to the same by their figures. */
function rowsOf({ tuning, axes }: Rating): readonly TunedPoint[] {
  const { points } = tuning;
  if (axes.length > 1 || !axes[0]!.isUnordered || points.some(({ setting }) => typeof setting === 'string'))
    return points;
  const rise = Math.sign(
    sum(points.map(({ tried }) => (tried.at(-1)!.estimate.value ?? 0) - (tried[0]!.estimate.value ?? 0))),
  );
  // Where the target is out of reach, the setting that it would take lies beyond one end of the range.
  const rank = ({ setting, reachable, estimate }: TunedPoint): number =>
    reachable
      ? Number(setting)
      : Number.MAX_SAFE_INTEGER * (rise * ((estimate.value ?? tuning.target) - tuning.target) > 0 ? -1 : 1);
  return points.toSorted((a, b) => rank(a) - rank(b) || rise * (b.estimate.value! - a.estimate.value!));
}

function columnsOf(rating: Rating): TextColumn[] {
  const { tuning, axes, varied, metric, cell } = rating;
  const rows = rowsOf(rating);
  const column = (heading: string, text: (point: TunedPoint) => string, left = false): TextColumn => ({
    heading,
    cells: rows.map(text),
    left,
  });
  const remarks = column('', (point) => remarkOn(rating, point), true);
  return [
    ...axes.map(({ path, title }) => column(title, ({ sweep }) => String(sweep[path]), true)),
    column(varied, ({ setting }) => String(setting ?? 'none')),
    column(metricLabel(metric, cell), (point) =>
      figureText(
        point.estimate,
        rating.metricAt({ ...point.sweep, [tuning.path]: point.setting ?? point.tried[0]!.setting }, point.estimate),
        basisOf(tuning, point),
      ),
    ),
    ...(tuning.method === 'sampled'
      ? [column('95% interval', (point) => intervalText(point.estimate, metric, basisOf(tuning, point)))]
      : []),
    ...(remarks.cells.some(Boolean) ? [remarks] : []),
  ];
}

/** Remarks and intervals stand under their figures, so that a phone has room for the table. */
function pageColumnsOf(rating: Rating): Column[] {
  const { tuning, axes } = rating;
  const columns = columnsOf(rating);
  const [settings, figures, intervals] = columns.slice(axes.length);
  const isSampled = tuning.method === 'sampled';
  return [
    ...columns.slice(0, axes.length),
    { ...settings!, cells: rowsOf(rating).map((point, at) => annotated(settings!.cells[at], remarkOn(rating, point))) },
    {
      heading: annotated(figures!.heading, isSampled && intervals!.heading),
      cells: figures!.cells.map((text, at) => annotated(text, isSampled && intervals!.cells[at])),
    },
  ];
}

function headlineOf(rating: Rating): string {
  const { tuning, axes, varied, metric, subject } = rating;
  const target = targetText(tuning, metric);
  const reached = rowsOf(rating).filter(({ reachable }) => reachable);
  if (reached.length === 0) return `No ${varied} that was tried brings ${subject} to ${target}, at any point.`;
  const isEverywhere = reached.length === tuning.points.length;
  const opening = `${isEverywhere ? 'The' : 'Where the target is in reach, the'} ${varied} that brings ${subject} nearest to ${target}`;
  const settings = [...new Set(reached.map(({ setting }) => setting))];
  if (settings.length === 1) return `${opening} is ${settings[0]}${isEverywhere ? ' at every point' : ''}.`;
  if (!settings.every((setting) => typeof setting === 'number'))
    return `${opening} depends on the ${listed(axes.map(({ title }) => title))}.`;
  const end = (wanted: number): string => {
    const [first, ...others] = reached.filter(({ setting }) => setting === wanted);
    const place = axes.map(
      ({ path, title, isUnordered }) => `${isUnordered ? '' : `${title} = `}${first!.sweep[path]}`,
    );
    return `${wanted} (${place.join(', ')}${others.length > 0 ? `, and ${counted(others.length, 'other point')}` : ''})`;
  };
  return `${opening} runs from ${end(Math.min(...settings))} to ${end(Math.max(...settings))}.`;
}

function verdictOf(rating: Rating): string[] {
  const { tuning, varied, subject } = rating;
  const { points } = tuning;
  const empty = points.filter(({ setting }) => setting === null).length;
  const missed = points.filter(({ reachable }) => !reachable).length - empty;
  const at = (count: number): string => `At ${fixed(count)} of ${counted(points.length, 'point')}`;
  const { tried } = points[0]!;
  const range = `from ${tried[0]!.setting} to ${tried.at(-1)!.setting}`;
  return [
    headlineOf(rating),
    missed > 0 && `${at(missed)}, no ${varied} tried ${range} reaches the target, and the table gives the nearest.`,
    empty > 0 && `${at(empty)}, ${subject} has no value at any setting tried.`,
  ].filter((text) => text !== false);
}

function effortText({ tuning: { points, method }, cell }: Rating): string {
  const tried = points.flatMap((point) => point.tried);
  const work = `${counted(tried.length, 'setting')} at ${counted(points.length, 'point')}`;
  if (method === 'exact') return `Solved ${work}.`;
  return `Tried ${work}, in ${counted(sum(tried.map(({ fights }) => fights)), trialOf(cell))}.`;
}

export function tuningTableText(scenario: Scenario, tuning: TuningTable, terminal: Terminal): string {
  const rating = ratingOf(scenario, tuning);
  const heading = [tuning.title, ...rating.byline];
  return searchText(heading, verdictOf(rating), columnsOf(rating), effortText(rating), terminal);
}

/** Only numbers can be drawn, and only along one or two axes. */
function chartOf(rating: Rating): Chart | undefined {
  const { tuning, axes, varied, metric, subject } = rating;
  if (axes.length > 2 || tuning.points.some(({ setting }) => setting !== null && typeof setting !== 'number'))
    return undefined;
  const pointOf = ({ setting, reachable }: TunedPoint): ChartPoint =>
    setting === null ? 'no value' : reachable ? [Number(setting)] : 'out of reach';
  const aim = `The setting that brings ${subject} nearest to ${targetText(tuning, metric)}`;
  if (axes.length === 1 && axes[0]!.isUnordered) {
    const rows = rowsOf(rating);
    const cells = rows.map((point) => ({
      point: pointOf(point),
      text: point.reachable
        ? String(point.setting)
        : remarkOn(rating, point) || figureText(point.estimate, metric, basisOf(tuning, point)),
    }));
    const labels = rows.map(({ sweep }) => String(sweep[axes[0]!.path]));
    if (rows.every(({ setting }) => Number(setting) >= 0)) {
      const columns = [{ title: varied, unit: 'number', color: PLAIN_COLOR, cells } as const];
      return { kind: 'ranking', title: `${varied}, by ${axes[0]!.title}`, note: `${aim}.`, labels, columns };
    }
  }
  const drawn = {
    label: varied,
    title: varied,
    note: aim,
    unit: 'number',
    color: PLAIN_COLOR,
    marksHalf: false,
  } as const;
  const sweep = {
    dimensions: [{ title: 'variant', values: [tuning.variant] }, ...axes],
    metrics: [{ ...drawn, points: tuning.points.map(pointOf) }],
  };
  const layout =
    axes.length === 2
      ? ({ across: 2, by: 1, draw: 'heat' } as const)
      : ({ across: 1, by: VARIANTS, draw: 'lines' } as const);
  return sliceChart(sweep, { metric: 0, held: [0, 0, 0], ...layout });
}

export function tuningTableReport(scenario: Scenario, tuning: TuningTable): Page {
  const rating = ratingOf(scenario, tuning);
  const chart = chartOf(rating);
  const { sweep, setting, tried } = tuning.points[0]!;
  const point = assignmentsOf({ ...sweep, [tuning.path]: setting ?? tried[0]!.setting });
  const closer = overrideWords({ ...rating.scenario.overrides, set: [...(scenario.overrides.set ?? []), ...point] });
  return {
    title: `${tuning.title}: tuning ${rating.varied}`,
    byline: rating.byline,
    opening: lead(verdictOf(rating), chart && figure(chart)),
    sections: [
      {
        id: 'points',
        title: 'Each point',
        content: [note(effortText(rating)), table(pageColumnsOf(rating), { isWhole: true })],
      },
      {
        id: 'next',
        title: 'The full report at one point',
        content: commandLine(command('run', scenario.sources[0]!.path, closer)),
      },
    ],
  };
}

export function tuningTablePage(scenario: Scenario, tuning: TuningTable, bundles?: ChartBundles): string {
  return pageText(tuningTableReport(scenario, tuning), bundles);
}

/** A row for each point, in the order of the sweep. */
export function tuningTableCsv(tuning: TuningTable): string {
  const { path, metric, points } = tuning;
  const paths = Object.keys(points[0]!.sweep);
  const rows = points.map((point) => {
    const { sweep, setting, estimate, reachable, rivals, crossings } = point;
    const [crossing] = crossings;
    return [
      ...paths.map((one) => sweep[one]),
      ...[setting, estimate.value, estimate.low, estimate.high, basisOf(tuning, point).fights, reachable],
      ...[crossings.length, crossing?.before, crossing?.after, rivals.join('; ')],
    ];
  });
  const figures = [metric, `${metric} low`, `${metric} high`];
  return csvText([
    [...paths, path, ...figures, 'fights', 'reachable', 'crossings', 'before', 'after', 'rivals'],
    ...rows,
  ]);
}
