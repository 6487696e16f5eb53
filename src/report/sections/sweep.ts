import type { Cell } from '../../fight/cell.js';
import { pointsIn } from '../../scenario/grid.js';
import type { Metric } from '../../tally/metrics.js';
import { isModeledIn, repeatsItsSide } from '../../tally/metrics.js';
import type { ChartPoint } from '../charts/chart.js';
import { metricColor } from '../charts/palette.js';
import { type Slice, type Sweep, type SweptMetric, sliceChart, VARIANTS } from '../charts/sweep.js';
import { figure, folded, note, select, table } from '../elements.js';
import { figureText, fixed, NOT_MODELED } from '../format.js';
import { type Content, data, html } from '../html.js';
import type { Section } from '../shell.js';
import { balanceKey, evenestPoint, headlineKeys, type Key, ownerOf, pointOf, type Study } from '../study.js';
import { metricLabel, metricUnit, quoted } from '../words.js';

/** Some twenty bytes each. Past this, the page holds only the metrics that matter most. */
const MOST_POINTS = 25_000;
const FEWEST_METRICS = 8;
const MOST_ROWS = 150;

interface Choice {
  readonly metric: Metric;
  readonly cell: Cell;
  readonly isDifference: boolean;
}

function sweptMetric({ scenario, results, first }: Study, { metric, cell, isDifference }: Choice): SweptMetric {
  const label = metricLabel(metric, cell);
  const points = results.cells.map((result, at): ChartPoint => {
    const estimate = (isDifference ? result.differences : result.metrics)[metric.name];
    return estimate ? pointOf(estimate, result, isModeledIn(scenario.cells[at]!, metric)) : NOT_MODELED;
  });
  const common = { color: metricColor(metric), points };
  const title = metricUnit(metric, cell);
  if (!isDifference) return { ...common, label, title, unit: metric.unit === 'share' ? 'share' : 'number' };
  const unit =
    metric.unit === 'share'
      ? ({ title: 'Percentage points', unit: 'points' } as const)
      : ({ title, unit: 'number' } as const);
  return { ...common, ...unit, label: `${label}, change from ${quoted(first.cell.variant)}` };
}

function choiceOf({ cases }: Study, key: Key): Choice {
  return { ...ownerOf(cases, key), isDifference: false };
}

/** The metrics worth a chart, the most telling first. */
function choicesOf(study: Study): Choice[] {
  const { scenario, cases } = study;
  const headlines = headlineKeys(study).map((key) => choiceOf(study, key));
  const all = cases.flatMap(({ cell, metrics }) =>
    Array.from(metrics.values(), (metric) => ({ metric, cell, isDifference: false })),
  );
  const differences =
    scenario.variants.length > 1 ? headlines.map((choice) => ({ ...choice, isDifference: true })) : [];
  const canMaim = scenario.cells.some(({ ruleSet }) => ruleSet.canMaim);
  const choices = [...headlines, ...differences, ...all].filter(
    ({ metric, cell }) => (canMaim || metric.modeled) && !repeatsItsSide(cell, metric),
  );
  return [...new Map(choices.map((choice) => [`${choice.isDifference} ${choice.metric.name}`, choice])).values()];
}

function sweepOf(study: Study, choices: readonly Choice[]): Sweep {
  return {
    dimensions: [{ title: 'variant', values: study.scenario.variants }, ...study.axes],
    metrics: choices.map((choice) => sweptMetric(study, choice)),
  };
}

/** The longest axis runs across. A second makes a heat map, and the others are held where the fight is most even. */
function firstSlice({ scenario, results }: Study, metric: number): Slice {
  const { sweep } = scenario.cells[evenestPoint(scenario, results)]!;
  const held = [0, ...scenario.sweep.map(({ path, values }) => values.indexOf(sweep[path]!))];
  const [across, by] = scenario.sweep
    .map(({ values }, at) => ({ at: at + 1, size: values.length }))
    .sort((a, b) => b.size - a.size);
  const isGrid = by !== undefined && by.size > 1;
  return {
    metric,
    across: across!.at,
    by: isGrid ? by.at : VARIANTS,
    draw: isGrid && by.size > 3 ? 'heat' : 'lines',
    held,
  };
}

/** The first side's wins or survival over the whole sweep, to stand with the answer. */
export function sweepOverview(study: Study): Content {
  return figure(sliceChart(sweepOf(study, [choiceOf(study, balanceKey(study.scenario))]), firstSlice(study, 0)));
}

function sweepTable(study: Study): Content {
  const { scenario, results, axes } = study;
  if (results.cells.length > MOST_ROWS)
    return note(`The CSV file has every figure of all ${fixed(results.cells.length)} cells.`);
  const figures = headlineKeys(study).map((key) => {
    const { metric, cell } = choiceOf(study, key);
    const cells = results.cells.map((result, at) => {
      const estimate = result.metrics[metric.name];
      return estimate && figureText(estimate, { ...metric, modeled: isModeledIn(scenario.cells[at]!, metric) }, result);
    });
    return { heading: metricLabel(metric, cell), cells };
  });
  const columns = [
    ...(scenario.variants.length > 1
      ? [{ heading: 'Variant', cells: results.cells.map(({ variant }) => variant) }]
      : []),
    ...scenario.sweep.map(({ path }, at) => ({
      heading: axes[at]!.title,
      cells: results.cells.map(({ sweep }) => String(sweep[path])),
    })),
  ];
  return folded('The sweep as a table', table([...columns, ...figures]));
}

export function sweepSection(study: Study): Section | undefined {
  const { scenario } = study;
  if (pointsIn(scenario) === 1) return undefined;
  const choices = choicesOf(study);
  const kept = choices.slice(0, Math.max(FEWEST_METRICS, Math.floor(MOST_POINTS / scenario.cells.length)));
  const sweep = sweepOf(study, kept);
  const slice = firstSlice(
    study,
    Math.max(
      0,
      kept.findIndex(({ metric }) => /^(dead|survived)$/.test(metric.key)),
    ),
  );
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
      select('Draw as', ['lines', 'heat map'].entries(), slice.draw === 'lines' ? 0 : 1, 'draw'),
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
