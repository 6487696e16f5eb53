import { percent, plain, signed } from '../format.js';
import type { AxisUnit, Heat } from './chart.js';
import {
  at,
  type ChartStyle,
  extentOf,
  layer,
  literal,
  type Plot,
  pointTip,
  TOOLTIP,
  textWidth,
  UNIT_LABELS,
} from './layout.js';
import { along, DIVERGING_RAMP, inkOn, RAMP, WINS_RAMP } from './palette.js';
import { isNamed, stepsAcross, stepsUpward } from './steps.js';

function tileText(value: number, unit: AxisUnit): string {
  if (unit === 'number') return plain(value, Math.abs(value) < 1 ? 2 : 1);
  if (unit === 'points') return signed(Math.round(value * 1000) / 10, 1);
  return value > 0 && value < 0.01 ? '<1%' : value > 0.99 && value < 1 ? '>99%' : percent(value, 0);
}

/** The edges between tiles that lie on either side of `middle`. */
function contourOf({ points, middle }: Heat): object[] {
  if (middle === undefined) return [];
  const crosses = (a: (typeof points)[0][0], b: typeof a | undefined): boolean =>
    typeof a === 'object' && typeof b === 'object' && a[0] < middle !== b[0] < middle;
  return points.flatMap((row, up) =>
    row.flatMap((point, over) => {
      const corner = { right: over + 0.5, top: up + 0.5 };
      return [
        ...(crosses(point, row[over + 1]) ? [{ ...corner, left: over + 0.5, bottom: up - 0.5 }] : []),
        ...(crosses(point, points[up + 1]?.[over]) ? [{ ...corner, left: over - 0.5, bottom: up + 0.5 }] : []),
      ];
    }),
  );
}

function rampOf({ points, measure, middle }: Heat): { ramp: readonly string[]; from: number; to: number } {
  if (middle !== undefined) return { ramp: WINS_RAMP, from: 0, to: 2 * middle };
  const [least, most] = extentOf(points.flat().map((point) => (typeof point === 'string' ? point : [point[0]])));
  const to = Math.max(-least, most);
  return least < 0 || measure.unit === 'points' ? { ramp: DIVERGING_RAMP, from: -to, to } : { ramp: RAMP, from: 0, to };
}

/** Numbers rise up the side, but a list of names is read from the top. */
function inReadingOrder(chart: Heat): Heat {
  const { y, points } = chart;
  return y.isUnordered ? { ...chart, y: { ...y, values: y.values.toReversed() }, points: points.toReversed() } : chart;
}

export function heatPlot(heat: Heat, { width }: ChartStyle): Plot {
  const chart = inReadingOrder(heat);
  const { x, y, measure, points, middle } = chart;
  const upward = stepsUpward(
    y,
    Math.round(Math.max(120, Math.min(y.values.length * 40, 340, width))),
    Math.min(200, width * 0.36),
  );
  const across = stepsAcross(x, width - upward.margin, isNamed(x));
  const { ramp, from, to } = rampOf(chart);
  const tiles = points.flatMap((row, up) =>
    row.flatMap((point, over) => {
      if (typeof point === 'string') return [];
      const [value] = point;
      const tip = `${x.title}: ${x.values[over]}\n${y.title}: ${y.values[up]}\n${pointTip(point, measure.unit)}`;
      const color = along(ramp, (value - from) / (to - from));
      const edges = { left: over - 0.5, right: over + 0.5, bottom: up - 0.5, top: up + 0.5 };
      return [{ over, up, ...edges, value, tip, color, ink: inkOn(color), text: tileText(value, measure.unit) }];
    }),
  );
  // Small tiles drop the percent sign, then take smaller type, and at last have no figure.
  const bare = tiles.map((tile) => ({ ...tile, text: tile.text.replace('%', '') }));
  const [labeled, fontSize] = (
    [
      [tiles, 11],
      [bare, 11],
      [bare, 9],
    ] as const
  ).find(
    ([some, size]) =>
      upward.length / y.values.length >= size + 3 &&
      some.every(({ text }) => textWidth(text, size) + 4 < across.length / x.values.length),
  ) ?? [[], 0];
  const scale = { domain: ramp.map((_, index) => from + ((to - from) * index) / (ramp.length - 1)), range: ramp };
  const legend = {
    type: 'gradient',
    ...(middle === undefined ? { tickCount: 3 } : { values: [from, middle, to] }),
    labelExpr: UNIT_LABELS[measure.unit],
    gradientLength: Math.min(260, width - upward.margin - 30),
  };
  const edges = { x: at('left'), x2: { field: 'right' }, y: at('bottom'), y2: { field: 'top' } };
  return {
    height: upward.length,
    width: across.length + upward.margin,
    params: [across.param, upward.param],
    layer: [
      layer(
        tiles,
        { type: 'rect', strokeWidth: 0.6 },
        {
          ...edges,
          x: { field: 'left', ...across.axis },
          y: { field: 'bottom', ...upward.axis },
          fill: { ...at('value'), scale: { ...scale, interpolate: 'rgb' }, legend },
          // An outline of the same color hides the seams between tiles.
          stroke: literal('color'),
          ...TOOLTIP,
        },
      ),
      layer(contourOf(chart), { type: 'rule', stroke: '#1d1c1a', strokeWidth: 2, strokeCap: 'round' }, edges),
      layer(
        labeled,
        { type: 'text', fontSize },
        { x: at('over'), y: at('up'), text: { field: 'text' }, color: literal('ink'), ...TOOLTIP },
      ),
    ],
  };
}
