import { inWords } from '../../language/definitions.js';
import type { Metric } from '../../tally/metrics.js';
import { binned, binsFor } from '../bins.js';
import { type Case, happens, pointOf } from '../case.js';
import { PLAIN_COLOR } from '../charts/palette.js';
import { figure, folded, grid, note, table } from '../elements.js';
import { figureText } from '../format.js';
import type { Content } from '../html.js';
import type { Section } from '../shell.js';
import type { Study } from '../study.js';
import { metricLabel, metricUnit } from '../words.js';
import { byCase, figureCell, metricName } from './figures.js';

const MOST_CHARTS = 24;
const MOST_BARS = 40;
const SMALLEST_FAMILY = 3;

function scoped({ metrics }: Case, scope: Metric['scope']): Metric[] {
  return [...metrics.values()].filter((metric) => metric.scope === scope);
}

function valueCharts(one: Case, where: string): Content[] {
  const { cell, result } = one;
  return scoped(one, 'value').flatMap((metric) => {
    const distribution = result.distributions.values[metric.name];
    if (!distribution || distribution.length < 2) return [];

    const bins = binsFor([distribution]);
    return figure({
      kind: 'columns',
      title: metricLabel(metric, cell),
      note: `${cell.campaign && metric.side === 0 ? 'At the end of the campaign' : 'Once the aftermath is over'}. The mean is ${figureText(result.metrics[metric.name]!, metric, result)}.`,
      where,
      x: { title: inWords(metric.key), values: bins.labels },
      y: metric.per === 'member' ? 'Share of members' : 'Share of fights',
      series: [{ name: '', color: PLAIN_COLOR, shares: binned(distribution, bins) }],
    });
  });
}

/** Events counted by one line share words: `Injury: leg` and `Injury: arm`, or `leg wound` and `arm wound`. */
function familiesOf(events: readonly Metric[]): Map<string, Metric[]> {
  const stemsOf = ({ key }: Metric): string[] =>
    [/^([^:]+):/, /^(.+) \S+$/, /^\S+ (.+)$/].flatMap((pattern) => pattern.exec(key)?.[1] ?? []);
  const sizes = new Map<string, number>();
  for (const event of events) for (const stem of new Set(stemsOf(event))) sizes.set(stem, (sizes.get(stem) ?? 0) + 1);
  const families = new Map<string, Metric[]>();
  for (const event of events) {
    const stem = stemsOf(event).find((stem) => sizes.get(stem)! >= SMALLEST_FAMILY) ?? '';
    families.set(stem, [...(families.get(stem) ?? []), event]);
  }
  return families;
}

function eventCharts(one: Case, where: string): Content[] {
  const { cell, result } = one;
  const families = familiesOf(scoped(one, 'event'));
  const seen = Array.from(
    families,
    ([stem, events]) => [stem, events.filter(({ name }) => happens(one, name))] as const,
  )
    .filter(([, events]) => events.length > 0)
    .sort(([a], [b]) => Number(a === '') - Number(b === ''));
  return seen.map(([stem, events]) =>
    figure({
      kind: 'ranges',
      mark: 'bar',
      title: stem ? `Events: ${stem}` : seen.length > 1 ? 'Other events' : 'Events',
      note: `How often each happens, on both sides together.${events.length > MOST_BARS ? ` These are the first ${MOST_BARS}.` : ''}`,
      where,
      axis: { title: metricUnit(events[0]!, cell), unit: 'number' },
      rows: events.slice(0, MOST_BARS).map((metric) => ({
        label: metric.key.startsWith(`${stem}: `) ? metric.key.slice(stem.length + 2) : metric.key,
        point: pointOf(result.metrics[metric.name], result),
        text: figureText(result.metrics[metric.name]!, metric, result),
        color: PLAIN_COLOR,
      })),
    }),
  );
}

function chartsOf(one: Case, where: string): Content {
  const groups = [valueCharts(one, where), eventCharts(one, where)].filter(({ length }) => length > 0);
  if (groups.length === 0) return note('No reported value varies here, and no event was seen.');
  return groups.map((charts) => grid(charts.slice(0, MOST_CHARTS)));
}

export function detailsSection(study: Study): Section | undefined {
  const { cases } = study;
  const names = [
    ...new Set(cases.flatMap((one) => [...scoped(one, 'value'), ...scoped(one, 'event')].map(({ name }) => name))),
  ];
  if (names.length === 0) return undefined;
  const means = table([
    { heading: 'Mean', cells: names.map((name) => metricName(cases, name)) },
    ...cases.map((one) => ({ heading: one.label, cells: names.map((name) => figureCell(one, name)) })),
  ]);
  return {
    id: 'events',
    title: 'Values and events',
    content: [byCase(study, chartsOf), folded('Values and events as a table', means)],
  };
}
