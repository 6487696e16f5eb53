import { pointsIn } from '../../scenario/grid.js';
import { isModeledIn, repeatsItsSide } from '../../tally/metrics.js';
import { casesOf, isSome, type Key, keyOf, pointOf, sidesOf } from '../case.js';
import type { Chart, ChartPoint } from '../charts/chart.js';
import { metricColor } from '../charts/palette.js';
import { isNamed } from '../charts/steps.js';
import { type Slice, type Sweep, type SweptMetric, sliceChart, tellingSlice, VARIANTS } from '../charts/sweep.js';
import { differenceByPlace } from '../comparison.js';
import { figure, folded, note, select, table } from '../elements.js';
import { fixed, NOT_MODELED } from '../format.js';
import { briefText, headlineKeys, leadingKey, shownKeys, trimmed, usualKeys } from '../headlines.js';
import { type Content, data, html } from '../html.js';
import { headingOf, ownerOf } from '../labels.js';
import type { Section } from '../shell.js';
import { balanceKey, type Study } from '../study.js';
import { metricUnit, quoted } from '../words.js';

/** Some twenty bytes each. Past this, the page holds only the metrics that matter most. */
const MOST_POINTS = 25_000;
const FEWEST_METRICS = 8;
const MOST_ROWS = 150;
const RANKING_END = 12;

interface Choice {
  readonly key: Key;
  readonly isDifference: boolean;
}

/** A metric's name in each cell. */
function namesOf({ scenario }: Study, key: Key): string[] {
  return scenario.cells.map((cell) => key({ sides: sidesOf(scenario, cell) }));
}

function pointsOf(study: Study, { key, isDifference }: Choice): ChartPoint[] {
  const { scenario, results, cases, first } = study;
  const [{ metric }, names, points] = [ownerOf(cases, key), namesOf(study, key), pointsIn(scenario)];
  return results.cells.map((result, at): ChartPoint => {
    const own = result.metrics[names[at]!];
    if (!own) return 'no such figure';
    if (!isModeledIn(scenario.cells[at]!, metric)) return NOT_MODELED;
    if (!isDifference) return pointOf(own, result);
    const base = at % points;
    if (at === base) return 'the others are measured from it';
    const theirs = results.cells[base]!.metrics[names[base]!];
    if (!theirs || !isModeledIn(scenario.cells[base]!, metric))
      return `${NOT_MODELED} in ${quoted(first.cell.variant)}`;
    return pointOf(differenceByPlace(result, names[at]!, names[base]!, theirs), result);
  });
}

function sweptMetric(study: Study, choice: Choice): SweptMetric {
  const { key, isDifference } = choice;
  const { metric, cell } = ownerOf(study.cases, key);
  const [label, title, isShare] = [headingOf(study.cases, key), metricUnit(metric, cell), metric.unit === 'share'];
  const marksHalf =
    !isDifference && (metric.key === 'wins' || metric.key === 'survived') && metric.scope !== 'event' && isShare;
  const common = { color: metricColor(metric), marksHalf, points: pointsOf(study, choice) };
  if (!isDifference) return { ...common, label, title, unit: isShare ? 'share' : 'number' };
  const unit = isShare
    ? ({ title: 'Percentage points', unit: 'points' } as const)
    : ({ title, unit: 'number' } as const);
  return { ...common, ...unit, label: `${label}, change from ${quoted(study.first.cell.variant)}` };
}

/** The metrics in which something happens, the most telling first. */
function choicesOf(study: Study): Choice[] {
  const { scenario, results, cases, first } = study;
  const all = cases.flatMap((one) =>
    [...one.metrics.values()].flatMap((metric) => (repeatsItsSide(one.cell, metric) ? [] : keyOf(one, metric))),
  );
  const happens = (key: Key): boolean =>
    scenario.cells.some((cell, at) =>
      isSome(results.cells[at]!.metrics[key({ sides: sidesOf(scenario, cell) })]?.value ?? 0, first.result),
    );
  const byName = (keys: readonly Key[]): Key[] => [...new Map(keys.map((key) => [key(first), key])).values()];
  const usual = usualKeys(study).filter((key) => key === balanceKey(scenario) || happens(key));
  const headlines = byName([...shownKeys(study), ...usual]);
  const rest = byName([...headlines, ...all])
    .slice(headlines.length)
    .filter(happens);
  const changes = scenario.variants.length > 1 ? headlines.map((key) => ({ key, isDifference: true })) : [];
  const moves = (choice: Choice): boolean =>
    pointsOf(study, choice).some((point) => typeof point !== 'string' && point[0] !== 0);
  const plain = (key: Key): Choice => ({ key, isDifference: false });
  return [...headlines.map(plain), ...changes.filter(moves), ...rest.map(plain)];
}

function sweepOf(study: Study, choices: readonly Choice[]): Sweep {
  return {
    dimensions: [{ title: 'variant', values: study.scenario.variants }, ...study.axes],
    metrics: choices.map((choice) => sweptMetric(study, choice)),
  };
}

/** Numbers run across rather than names, and the longest axis first. A second makes a heat map. The rest are held at the answer. */
function firstSlice({ scenario, axes, focus }: Study, metric: number): Slice {
  const held = [focus.variant, ...scenario.sweep.map(({ path, values }) => values.indexOf(focus.cell.sweep[path]!))];
  const [across, by] = axes
    .map((steps, at) => ({
      at: at + 1,
      size: steps.values.length,
      isSide: steps.isUnordered === true,
      isLast: steps.values.length === 1 ? 2 : Number(isNamed(steps)),
    }))
    .sort((a, b) => a.isLast - b.isLast || b.size - a.size);
  const isGrid = by !== undefined && by.size > 1;
  // Names read best down the side of a grid, so the longer list of sides goes there.
  if (isGrid && across!.isSide) return { metric, across: by.at, by: across!.at, draw: 'heat', held };
  return {
    metric,
    across: across!.at,
    by: isGrid ? by.at : VARIANTS,
    draw: isGrid && by.size > 3 ? 'heat' : 'lines',
    held,
  };
}

/** The leading figure over the whole sweep, to stand with the answer. Of a long ranking, it gives both ends. */
export function sweepOverview(study: Study): Chart {
  const chart = sliceChart(sweepOf(study, [{ key: leadingKey(study), isDifference: false }]), firstSlice(study, 0));
  if (chart.kind !== 'ranking' || chart.labels.length <= 2 * RANKING_END) return chart;
  const ends = <Item>(items: readonly Item[]): Item[] => [...items.slice(0, RANKING_END), ...items.slice(-RANKING_END)];
  return {
    ...chart,
    note: `${chart.note} These are the first and last ${RANKING_END} of ${fixed(chart.labels.length)}. “The sweep” has them all.`,
    labels: ends(chart.labels),
    columns: chart.columns.map((column) => ({ ...column, cells: ends(column.cells) })),
  };
}

function sweepTable(study: Study): Content {
  const { scenario, results, axes, cases } = study;
  if (results.cells.length > MOST_ROWS) {
    return note(
      `“Table” lists the figures of the chart. The CSV file has every figure of all ${fixed(results.cells.length)} cells.`,
    );
  }
  const rows = cases.length === results.cells.length ? cases : casesOf(study, [...results.cells.keys()]);
  const { keys, remark } = trimmed(rows, headlineKeys(study), scenario.show);
  const columns = [
    ...(scenario.variants.length > 1
      ? [{ heading: 'Variant', cells: results.cells.map(({ variant }) => variant) }]
      : []),
    ...scenario.sweep.map(({ path }, at) => ({
      heading: axes[at]!.title,
      cells: results.cells.map(({ sweep }) => String(sweep[path])),
    })),
    ...keys.map((key) => ({ heading: headingOf(rows, key), cells: rows.map((one) => briefText(one, key)) })),
  ];
  return folded('The sweep as a table', [table(columns, { isWhole: true }), remark && note(remark)]);
}

export function sweepSection(study: Study): Section | undefined {
  const { scenario } = study;
  if (pointsIn(scenario) === 1) return undefined;
  const choices = choicesOf(study);
  const kept = choices.slice(0, Math.max(FEWEST_METRICS, Math.floor(MOST_POINTS / scenario.cells.length)));
  const sweep = sweepOf(study, kept);
  const opening = kept.findIndex(({ key }) => /^(dead|survived)$/.test(ownerOf(study.cases, key).metric.key));
  const slice = tellingSlice(sweep, firstSlice(study, Math.max(0, opening)));
  // A dimension with one value is no choice, unless a chart has no other.
  const usable = sweep.dimensions.flatMap(({ title, values }, at) =>
    values.length > 1 || at === slice.by ? [[at, title] as const] : [],
  );
  const isFlat = sweep.dimensions[slice.by]!.values.length === 1;
  const controls = [
    select('Metric', sweep.metrics.map(({ label }) => label).entries(), slice.metric, 'metric'),
    html`<div class="layout"${isFlat && ' hidden'}>${[
      select('Across', usable, slice.across, 'across'),
      select('Compare by', usable, slice.by, 'by'),
      select(
        'Draw as',
        [study.axes.some(({ isUnordered }) => isUnordered) ? 'lines or bars' : 'lines', 'heat map'].entries(),
        slice.draw === 'lines' ? 0 : 1,
        'draw',
      ),
    ]}</div>`,
    sweep.dimensions.map(({ title, values }, at) =>
      select(`Hold ${title} at`, values.map(String).entries(), slice.held[at], `held-${at}`),
    ),
  ];
  return {
    id: 'sweep',
    title: 'The sweep',
    content: html`<div class="explorer"><div class="controls">${controls}</div>${figure(sliceChart(sweep, slice), data(sweep))}</div>
${kept.length < choices.length && note(`To keep this page light, it charts ${kept.length} of the ${choices.length} metrics.`)}${sweepTable(study)}`,
  };
}
