import { percent } from '../format.js';
import type { Guide, Ranges, Stacks } from './chart.js';
import {
  type ChartStyle,
  extentOf,
  LINE_HEIGHT,
  layer,
  legendOf,
  linesOf,
  literal,
  measured,
  type Part,
  type Plot,
  pixels,
  pointTip,
  TOOLTIP,
  textWidth,
} from './layout.js';
import { inkOn } from './palette.js';

// Each row's label stands above its mark, where a long name has room even on a phone.

const GAP = 11;

interface Rows {
  /** Where each row's mark is centered. */
  readonly middles: readonly number[];
  readonly height: number;
  readonly labels: readonly Part[];
}

function layOut(rows: readonly { label: string; text?: string }[], thickness: number, { width }: ChartStyle): Rows {
  let height = 0;
  const placed = rows.map(({ label, text = '' }) => {
    const lines = label || text ? linesOf(label, width - 24 - textWidth(text)) : [];
    const top = height;
    height += lines.length * LINE_HEIGHT + 2 + thickness + GAP;
    return { lines, text, top, middle: height - GAP - thickness / 2 };
  });
  const text = { type: 'text', baseline: 'top', lineHeight: LINE_HEIGHT };
  return {
    middles: placed.map(({ middle }) => middle),
    height: height - GAP / 2,
    labels: [
      layer(placed, { ...text, align: 'left', x: 0 }, { y: pixels('top'), text: { field: 'lines' } }),
      layer(
        placed,
        { ...text, align: 'right', x: 'width', opacity: 0.75 },
        { y: pixels('top'), text: { field: 'text' } },
      ),
    ],
  };
}

/** A guide crosses each row's mark and leaves its label clear. The axis names it. */
function guideLayer(
  guides: readonly Guide[],
  middles: readonly number[],
  thickness: number,
  { ink }: ChartStyle,
): Part {
  const ticks = guides.flatMap(({ at }) =>
    middles.map((y) => ({ at, from: y - thickness / 2 - 2, to: y + thickness / 2 + 5 })),
  );
  const placed = { x: { field: 'at', type: 'quantitative' }, y: pixels('from'), y2: { field: 'to' } };
  return layer(ticks, { type: 'rule', stroke: ink, strokeDash: [3, 2] }, placed);
}

const STACK = 22;

export function stacksPlot({ rows, parts, axis, guides = [] }: Stacks, style: ChartStyle): Plot {
  const { middles, height, labels } = layOut(rows, STACK, style);
  const pieces = rows.flatMap(({ label, shares }, row) => {
    let to = 0;
    return shares.flatMap((share, series) => {
      const from = to;
      to = Math.min(1, to + share);
      const { name, color } = parts[series]!;
      const tip = `${label}\n${name}: ${percent(share, 2)}`.trim();
      const text = percent(share, share > 0.01 && share < 0.99 ? 0 : 1);
      const piece = { series, from, to, center: (from + to) / 2, y: middles[row], tip, text, ink: inkOn(color) };
      return share > 0 ? [piece] : [];
    });
  });
  const domain = extentOf(pieces.map(({ to }) => [to]));
  const roomy = pieces.filter(({ from, to, text }) => ((to - from) / domain[1]) * style.width * 0.85 > textWidth(text));
  const x = measured('from', { title: axis, unit: 'share' }, domain, style.width, guides);
  const { color, param } = legendOf(parts, style.width);
  return {
    height,
    params: [param],
    layer: [
      layer(
        pieces,
        { type: 'rect', height: STACK },
        {
          x: { ...x, axis: { ...(x.axis as Part), grid: false } },
          x2: { field: 'to' },
          y: pixels('y'),
          color,
          ...TOOLTIP,
        },
      ),
      guideLayer(guides, middles, STACK, style),
      layer(
        roomy,
        { type: 'text', fontSize: 11, fontWeight: 600, dy: 1 },
        {
          x: { field: 'center', type: 'quantitative' },
          y: pixels('y'),
          text: { field: 'text' },
          fill: literal('ink'),
          ...TOOLTIP,
        },
      ),
      ...labels,
    ],
  };
}

const RANGE = 12;

export function rangesPlot({ rows, mark, axis, guides = [] }: Ranges, style: ChartStyle): Plot {
  const { middles, height, labels } = layOut(rows, RANGE, style);
  const marks = rows.flatMap(({ label, point, color, faint }, row) => {
    if (typeof point === 'string') return [];
    const [value, low = value, high = value] = point;
    const tip = `${label}\n${pointTip(point, axis.unit)}`.trim();
    return [{ value, low, high, zero: 0, y: middles[row], color, fill: faint ? 'transparent' : color, tip }];
  });
  const x = measured('value', axis, extentOf(rows.map(({ point }) => point)), style.width, guides);
  const at = (field: string): Part => ({ x: { field, type: 'quantitative' }, y: pixels('y') });
  const valued = { x: { ...x, axis: { ...(x.axis as Part), grid: false } }, y: pixels('y'), ...TOOLTIP };
  const whisker = { ...at('low'), x2: { field: 'high' }, ...TOOLTIP };
  const tracks = middles.map((y) => ({ y, zero: 0 }));
  const drawn =
    mark === 'bar'
      ? [
          layer(marks, { type: 'rect', height: RANGE }, { ...valued, x2: { field: 'zero' }, fill: literal('color') }),
          layer(marks, { type: 'rule', stroke: style.ink, strokeWidth: 1.5 }, whisker),
        ]
      : [
          layer(
            marks,
            { type: 'rect', height: RANGE - 4, opacity: 0.22 },
            { ...at('value'), x2: { field: 'zero' }, fill: literal('color') },
          ),
          layer(marks, { type: 'rule', strokeWidth: 2.5 }, { ...whisker, stroke: literal('color') }),
          layer(
            marks,
            { type: 'point', size: 90, strokeWidth: 2, opacity: 1 },
            { ...valued, stroke: literal('color'), fill: literal('fill') },
          ),
        ];
  return {
    height,
    layer: [
      layer(tracks, { type: 'rule', x: 0, x2: 'width', stroke: style.ink, opacity: 0.15 }, { y: pixels('y') }),
      layer(tracks, { type: 'rect', width: 1.5, height: RANGE + 4, fill: style.ink, opacity: 0.6 }, at('zero')),
      ...drawn,
      guideLayer(guides, middles, RANGE, style),
      ...labels,
    ],
  };
}
