import { percent } from '../format.js';
import { type ColumnChart, type Guide, HALF, type Lines, type Steps } from './chart.js';
import {
  at,
  type ChartStyle,
  extentOf,
  layer,
  legendOf,
  linesOf,
  literal,
  measured,
  type Part,
  type Plot,
  pointTip,
  TOOLTIP,
  textWidth,
  UNIT_LABELS,
} from './layout.js';
import { stepsAcross } from './steps.js';

/** What the upright axis takes of the width. */
const AXIS_WIDTH = 66;
const DASHES = [
  [1, 0],
  [6, 3],
  [2, 3],
  [10, 3, 2, 3],
  [12, 5],
  [2, 6],
  [6, 3, 2, 3, 2, 3],
  [4, 7],
];
const MOST_DOTS = 30;
const FLAG = 15;

const heightFor = (width: number): number => Math.round(Math.max(180, Math.min(300, width * 0.38)));

/** Where each step of a line stands, on an axis of its own sizes if they are numbers. */
function across(
  steps: Steps,
  length: number,
): { places: readonly number[]; axis: Part; params: Part[]; length: number } {
  const { values, title } = steps;
  if (values.length < 2 || !values.every((value) => typeof value === 'number')) {
    const { param, ...stepped } = stepsAcross(steps, length, true);
    return { places: values.map((_, index) => index), ...stepped, params: [param] };
  }
  const tickMinStep = values.every(Number.isInteger) ? 1 : 0;
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const tickCount = Math.min(Math.round(length / 55), (most - least) / tickMinStep);
  const labels = { title: linesOf(title, length), grid: false, labelExpr: UNIT_LABELS.number, labelFlush: false };
  const scale = { domain: [least, most], zero: false, nice: false, padding: 8 };
  return { places: values, axis: { type: 'quantitative', scale, axis: { ...labels, tickCount } }, params: [], length };
}

export function linesPlot({ x, y, series, guides = [] }: Lines, { width, ink }: ChartStyle): Plot {
  const height = heightFor(width);
  const { places, axis, params, length } = across(x, width - AXIS_WIDTH);
  const rows = series.flatMap(({ name, color, points }, index) =>
    points.map((point, step) => {
      const [value = null, low = value, high = value] = typeof point === 'string' ? [] : point;
      const tip = `${name}\n${x.title}: ${x.values[step]}\n${pointTip(point, y.unit)}`.trim();
      return { series: index, color, x: places[step], value, low, high, tip };
    }),
  );
  const domain = extentOf([...series.flatMap(({ points }) => points), ...guides.map(({ at }) => [at] as const)]);
  const { color, param } = legendOf(series, width - AXIS_WIDTH, {
    symbolType: 'stroke',
    symbolStrokeWidth: 3,
    symbolSize: 220,
  });
  const dashes = series.map(({ dash = 0 }) => DASHES[dash % DASHES.length]);
  const strokeDash = { ...color, scale: { domain: series.map((_, index) => index), range: dashes } };
  const placed = { x: at('x'), y: at('value') };

  return {
    height,
    width: length + AXIS_WIDTH,
    params: [param, ...params],
    layer: [
      layer(
        rows,
        { type: 'area', opacity: 0.2 },
        { x: at('x'), y: at('low'), y2: { field: 'high' }, fill: literal('color'), detail: { field: 'series' } },
      ),
      layer(
        rows,
        { type: 'line', strokeWidth: 2.25, strokeJoin: 'round' },
        {
          x: { field: 'x', ...axis },
          y: measured('value', y, domain, height * 1.6, guides),
          stroke: color,
          strokeDash,
        },
      ),
      layer(
        places.length > MOST_DOTS ? [] : rows,
        { type: 'circle', size: 30, opacity: 1 },
        { ...placed, fill: literal('color') },
      ),
      layer(guides, { type: 'rule', stroke: ink, strokeDash: [4, 3], opacity: 0.7 }, { y: at('at') }),
      // The axis names 50%.
      layer(
        guides.filter(({ label }) => label !== HALF.label),
        { type: 'text', align: 'right', x: 'width', dy: -8 },
        { y: at('at'), text: { field: 'label' } },
      ),
      // Wider than the dots, to be easy to point at.
      layer(rows, { type: 'circle', size: 350, opacity: 0 }, { ...placed, ...TOOLTIP }),
    ],
  };
}

export function columnsPlot({ x, y, series, guides = [] }: ColumnChart, { width, ink }: ChartStyle): Plot {
  const height = heightFor(width) - 20;
  const length = width - AXIS_WIDTH;
  const half = Math.min(0.44, (32 * x.values.length) / length);
  const pieces = x.values.flatMap((bin, index) => {
    let to = 0;
    return series.flatMap(({ name, shares }, series) => {
      const from = to;
      const share = shares[index]!;
      to = Math.min(1, to + share);
      const tip = `${x.title}: ${bin}\n${name || y}: ${percent(share, 2)}`;
      return share > 0 ? [{ series, left: index - half, right: index + half, from, to, tip }] : [];
    });
  });
  const steps = stepsAcross(x, length, false);
  const { color, param } = legendOf(series, length);
  // Guides' labels stand in room left above the columns. Each runs over the guides that stand lower than it.
  const placeOf = ({ at }: Guide): number => ((at + 0.5) / x.values.length) * length;
  const runLeft = guides.some((guide) => placeOf(guide) + textWidth(guide.label) > length);
  const flagLayers = (runLeft ? guides.toReversed() : guides).flatMap((guide, line) => {
    const left = runLeft && placeOf(guide) > textWidth(guide.label);
    const y = FLAG * line;
    const text = { type: 'text', y, baseline: 'top', align: left ? 'right' : 'left', dx: left ? -4 : 4 };
    return [
      layer([guide], { type: 'rule', y, y2: 'height', stroke: ink, strokeDash: [3, 3], opacity: 0.7 }, { x: at('at') }),
      layer([guide], text, { x: at('at'), text: { field: 'label' } }),
    ];
  });
  const [, tallest] = extentOf(pieces.map(({ to }) => [to]));
  const upright = measured('from', { title: y, unit: 'share' }, [0, tallest], height * 1.6);
  const headroom = guides.length > 0 ? FLAG * guides.length + 4 : 0;
  return {
    height,
    params: [param, steps.param],
    layer: [
      layer(
        pieces,
        { type: 'rect' },
        {
          x: { field: 'left', ...steps.axis },
          x2: { field: 'right' },
          y: { ...upright, scale: { ...(upright.scale as Part), range: [height, headroom] } },
          y2: { field: 'to' },
          color,
          ...TOOLTIP,
        },
      ),
      ...flagLayers,
    ],
  };
}
