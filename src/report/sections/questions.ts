/** What the scenario itself asks for: its measures, and its timeline. */

import { type Case, named, pointIn, pointOf, read } from '../case.js';
import type { ChartPoint, Lines, Ranges } from '../charts/chart.js';
import { metricColor, seriesStyle } from '../charts/palette.js';
import { figure, grid, MOST_COLUMNS, table } from '../elements.js';
import { isKnown } from '../format.js';
import { briefText } from '../headlines.js';
import { html } from '../html.js';
import { ownerOf } from '../labels.js';
import type { Section } from '../shell.js';
import type { Study } from '../study.js';
import { metricLabel, metricUnit } from '../words.js';
import { byCase, figureCell, lineStyle, whereText, whiskers } from './figures.js';

const MOST_CHARTS = 24;
/** Past this many cases, each gets a timeline of its own. */
const MOST_LINES = 8;

const textsOf = (cases: readonly Case[], name: string): string[] => [
  ...new Set(cases.flatMap(({ cell }) => cell.questions?.measures.find((one) => one.name === name)?.text ?? [])),
];

function measureCharts(study: Study, names: readonly string[]): Ranges[] {
  const { cases, first } = study;
  // One case has one figure for each, so its shares make one chart. Means have no scale in common.
  const groups =
    cases.length > 1
      ? names.map((name) => ({
          title: name,
          note: `${textsOf(cases, name).join(', or ')}.`,
          rows: cases.map((one) => ({ one, label: one.label, key: named(`measures.${name}`) })),
        }))
      : [
          {
            title: 'Your measures that are shares',
            note: `How often each holds${names.some((name) => / when /.test(textsOf(cases, name)[0]!)) ? ', among the fights that meet its “when”, if it has one' : ''}.`,
            rows: names
              .map((name) => ({ one: first, label: name, key: named(`measures.${name}`) }))
              .filter(({ key }) => read(first, key)!.metric.unit === 'share'),
          },
        ];
  return groups.flatMap(({ title, note, rows: all }) => {
    const rows = all.filter(({ one, key }) => read(one, key));
    if (rows.length === 0) return [];
    const { metric, cell } = ownerOf(cases, rows[0]!.key);
    return {
      kind: 'ranges',
      mark: 'bar',
      title,
      note: note + whiskers(first),
      where: whereText(study),
      axis:
        metric.unit === 'share'
          ? { title: metricUnit(metric, cell), unit: 'share' }
          : { title: 'Mean', unit: 'number' },
      rows: rows.map(({ one, label, key }) => ({
        label,
        point: pointIn(one, key),
        text: briefText(one, key),
        color: metricColor(metric),
      })),
    };
  });
}

export function measuresSection(study: Study): Section | undefined {
  const { cases } = study;
  const names = [...new Set(cases.flatMap(({ cell }) => cell.questions?.measures.map(({ name }) => name) ?? []))];
  if (names.length === 0) return undefined;
  const figures = table(
    [
      { heading: 'Measure', cells: names },
      {
        heading: 'Formula',
        cells: names.map((name) => textsOf(cases, name).map((text) => html`<code>${text}</code> `)),
        left: true,
      },
      ...cases.map((one) => ({
        heading: cases.length > 1 ? one.label : 'Figure',
        cells: names.map((name) => figureCell(one, `measures.${name}`)),
      })),
    ],
    { stacks: cases.length < MOST_COLUMNS },
  );
  const charts = measureCharts(study, names).slice(0, MOST_CHARTS);
  return { id: 'measures', title: 'Your measures', content: [grid(charts.map((chart) => figure(chart))), figures] };
}

/** One value of one case, round by round. */
export interface Course {
  readonly one: Case;
  readonly name: string;
  readonly label: string;
}

export function coursesOf(cases: readonly Case[]): Course[] {
  return cases.flatMap((one) =>
    Object.keys(one.result.timeline ?? {}).map((name) => ({
      one,
      name,
      label: metricLabel(one.metrics.get(name)!, one.cell, undefined, ''),
    })),
  );
}

export const lastRoundOf = (courses: readonly Course[]): number =>
  Math.max(...courses.map(({ one, name }) => one.result.timeline![name]!.length)) - 1;

/** Once its longest fight is over, nothing changes. */
export function figureAt({ one, name }: Course, round: number) {
  const figures = one.result.timeline![name]!;
  return figures[round] ?? figures.at(-1)!;
}

export const TIMELINE_NOTE = 'The mean at the end of each round. A fight that is over counts as it ended.';

/** An interval may reach below 0 where the value was never seen to, and would take the axis with it. */
function pointsOf(course: Course, rounds: readonly number[]): ChartPoint[] {
  const { result } = course.one;
  const figures = rounds.map((round) => figureAt(course, round));
  const isSigned =
    figures.some(({ value }) => (value ?? 0) < 0) ||
    result.distributions.values[course.name]?.some(([value]) => value < 0);
  return figures.map((figure) =>
    pointOf(isSigned || !isKnown(figure) ? figure : { ...figure, low: Math.max(0, figure.low) }, result),
  );
}

/** With several cases, a chart for each value. With one, a chart for each kind of value, which has a line for each who has it. */
function timelineCharts(study: Study, cases: readonly Case[], where: string): Lines[] {
  const groups = new Map<string, Course[]>();
  for (const course of coursesOf(cases)) {
    const title = cases.length > 1 ? course.label : course.one.metrics.get(course.name)!.words;
    groups.set(title, [...(groups.get(title) ?? []), course]);
  }
  return Array.from(groups, ([title, courses]): Lines => {
    const rounds = Array.from({ length: lastRoundOf(courses) + 1 }, (_, round) => round);
    return {
      kind: 'lines',
      title: `${title}, round by round`,
      note: TIMELINE_NOTE,
      where,
      x: { title: 'Round', values: rounds },
      y: { title: 'Mean', unit: 'number' },
      series: courses.map((course, at) => ({
        ...(cases.length > 1
          ? { name: course.one.label, ...lineStyle(study, course.one) }
          : { name: course.label, ...seriesStyle(at) }),
        points: pointsOf(course, rounds),
      })),
    };
  });
}

export function timelineSection(study: Study): Section | undefined {
  const cases = study.cases.filter(({ result }) => result.timeline);
  if (cases.length === 0) return undefined;
  const view = (some: readonly Case[], where: string) =>
    grid(timelineCharts(study, some, where).map((chart) => figure(chart)));
  const content =
    cases.length > MOST_LINES
      ? byCase(study, (one, where) => view([one], where), cases)
      : view(cases, whereText(study, cases.length === 1 ? cases[0] : undefined));
  return { id: 'timeline', title: 'Round by round', content };
}
