/** The lesser tables of the terminal's summary. */
import type { Metric } from '../tally/metrics.js';
import { repeatsItsSide } from '../tally/metrics.js';
import { type Case, casesOf, happens } from './case.js';
import { briefFigure, fixed } from './format.js';
import { briefText, leadingKey } from './headlines.js';
import { headingOf } from './labels.js';
import { coursesOf, figureAt, lastRoundOf, TIMELINE_NOTE } from './sections/questions.js';
import { FEW_VARIANTS, placeOf, type Study, variantsAtFocus } from './study.js';
import { paragraph, type Terminal, textTable } from './terminal.js';
import { metricLabel } from './words.js';

/** A kind of figure of which there are more is left to the report. */
const FEW = 12;
const MOST_COURSES = 24;
const ROUNDS_SHOWN = [0, 1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30];
const MOST_GRID_CELLS = 2_000;

const KINDS: readonly [title: string, isOf: (metric: Metric, one: Case) => boolean][] = [
  [
    'Fates',
    (metric, { cell }) =>
      metric.scope === 'squad' && /^(dead|maimed)$/.test(metric.key) && !repeatsItsSide(cell, metric),
  ],
  ['Reported values', ({ scope }) => scope === 'value'],
  ['Events, times in each fight', ({ scope }) => scope === 'event'],
];

const atFocus = (study: Study): string => (study.axes.length > 0 ? `, at ${placeOf(study, study.focus.point)}` : '');

/** Each character's fate, the reported values and the events, where there are few. */
export function detailBlocks(study: Study, terminal: Terminal): string[][] {
  const cases = variantsAtFocus(study);
  if (study.scenario.show.length > 0 || cases.length > FEW_VARIANTS) return [];
  return KINDS.flatMap(([title, isOf]) => {
    const labels = new Map<string, string>();
    for (const one of cases) {
      for (const metric of one.metrics.values()) {
        const isTold = metric.scope === 'value' || metric.key === 'dead' || happens(one, metric.name);
        if (isTold && isOf(metric, one)) labels.set(metric.name, metricLabel(metric, one.cell));
      }
    }
    if (labels.size === 0 || labels.size > FEW) return [];
    const columns = cases.map((one) => ({
      heading: cases.length > 1 ? one.cell.variant : '',
      cells: Array.from(labels.keys(), (name) => briefText(one, name)),
    }));
    const lines = textTable([{ heading: '', cells: [...labels.values()], left: true }, ...columns], terminal);
    const heading = cases.some(({ cell }) => cell.campaign) ? title.replace(/,.*/, '') : title;
    return [[...paragraph(heading + atFocus(study), terminal, 'bold'), ...lines.slice(cases.length > 1 ? 0 : 1)]];
  });
}

export function timelineBlocks(study: Study, terminal: Terminal): string[][] {
  const cases = variantsAtFocus(study);
  const all = coursesOf(cases);
  if (all.length === 0) return [];
  const courses = all.slice(0, MOST_COURSES);
  const last = lastRoundOf(courses);
  const labels = courses.map(({ one, label }) => (cases.length > 1 ? `${label}, ${one.cell.variant}` : label));
  const columns = ROUNDS_SHOWN.filter((round) => round <= last).map((round) => ({
    heading: round === 0 ? 'start' : String(round),
    cells: courses.map((course) => {
      const estimate = figureAt(course, round);
      const isLarge = Math.abs(estimate.value ?? 0) >= 1;
      return isLarge
        ? fixed(estimate.value!, 1)
        : briefFigure(estimate, course.one.metrics.get(course.name)!, course.one.result);
    }),
  }));
  return [
    [
      ...paragraph(`Round by round${atFocus(study)}`, terminal, 'bold'),
      ...textTable([{ heading: '', cells: labels, left: true }, ...columns], terminal),
      ...paragraph(
        TIMELINE_NOTE + (all.length > courses.length ? ' The report has the other lines.' : ''),
        terminal,
        'dim',
      ),
    ],
  ];
}

/** A sweep of sides along two axes, as a grid of one figure for each variant. The longer axis runs down. */
export function gridBlocks(study: Study, terminal: Terminal): string[][] {
  const { scenario, axes } = study;
  if (axes.length !== 2 || !axes.some(({ isUnordered }) => isUnordered) || scenario.cells.length > MOST_GRID_CELLS)
    return [];
  const [outer, inner] = axes as [(typeof axes)[0], (typeof axes)[0]];
  const isTurned = inner.values.length > outer.values.length;
  const [down, across] = isTurned ? [inner, outer] : [outer, inner];
  const key = leadingKey(study);
  const size = outer.values.length * inner.values.length;
  return scenario.variants.slice(0, FEW_VARIANTS).map((name, variant) => {
    const cases = casesOf(
      study,
      Array.from({ length: size }, (_, point) => variant * size + point),
    );
    const at = (row: number, column: number): Case =>
      cases[isTurned ? column * inner.values.length + row : row * inner.values.length + column]!;
    const columns = across.values.map((value, column) => ({
      heading: String(value),
      cells: down.values.map((_, row) => briefText(at(row, column), key)),
    }));
    const title = `${headingOf(study.cases, key)}, by ${down.title} (down) and ${across.title} (across)`;
    return [
      ...paragraph(scenario.variants.length > 1 ? `${title}, with ${name}` : title, terminal, 'bold'),
      ...textTable([{ heading: '', cells: down.values.map(String), left: true }, ...columns], terminal),
    ];
  });
}
