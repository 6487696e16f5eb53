import type { RankedColumn, Ranking } from './chart.js';
import {
  type ChartStyle,
  extentOf,
  LINE_HEIGHT,
  layer,
  linesOf,
  literal,
  type Plot,
  pixels,
  pointTip,
  TOOLTIP,
  textWidth,
} from './layout.js';

// All is placed in pixels. Where there is room a row is one line: its label, then each bar with its figure at its end.
// On a phone the label stands above the row, and each figure above its bar.

const ROOM_FOR_A_COLUMN = 150;
const GAP = 14;
const FIGURE_SIZE = 11;

export function rankingPlot({ labels, columns }: Ranking, { width: whole, ink }: ChartStyle): Plot {
  const width = whole - 4;
  const isWide = width >= ROOM_FOR_A_COLUMN * (columns.length + 1);
  const margin =
    isWide && labels.some(Boolean)
      ? Math.min(width * 0.28, Math.max(...labels.map((label) => textWidth(label)))) + GAP
      : 0;
  const step = (width - margin + GAP) / columns.length;
  const room = step - GAP;
  const titles = columns.map(({ title }, at) => ({ x: margin + at * step, y: 0, lines: linesOf(title, room, 13) }));
  const top = Math.max(...titles.map(({ lines }) => lines.length)) * LINE_HEIGHT + 8;
  const thickness = isWide ? 14 : 7;

  let height = top;
  const rows = labels.map((label, row) => {
    const lines = label ? linesOf(label, isWide ? margin - GAP + 1 : width, isWide ? undefined : 13) : [];
    const figures = columns.map(({ cells }) => linesOf(cells[row]!.text, room, FIGURE_SIZE));
    const [start, labelHeight] = [height, lines.length * LINE_HEIGHT];
    const figureHeight = Math.max(...figures.map(({ length }) => length)) * LINE_HEIGHT;
    height += isWide ? Math.max(labelHeight, figureHeight) + 9 : labelHeight + figureHeight + thickness + 13;
    const figureTop = start + 6 + (isWide ? 0 : labelHeight);
    return { lines, figures, start, figureTop, middle: figureTop + (isWide ? 5.5 : figureHeight + 1) };
  });

  const drawn = ({ title, unit, color, cells, guide }: RankedColumn, at: number) => {
    const left = margin + at * step;
    const widest = Math.max(
      0,
      ...cells.map(({ point, text }) =>
        typeof point === 'string' || point[0] === 0 ? 0 : textWidth(text, FIGURE_SIZE),
      ),
    );
    const length = isWide ? Math.max(room / 3, room - widest - 6) : room;
    const most = guide ? 1 : extentOf(cells.map(({ point }) => point))[1];
    const place = (value: number): number => left + (length * value) / most;
    const marks = cells.map(({ point, text }, row) => {
      const [value = 0, low = value, high = value] = typeof point === 'string' ? [] : point;
      const { middle, figureTop, figures } = rows[row]!;
      const tip = `${labels[row]}\n${title}: ${value > 0 ? pointTip(point, unit) : text}`.trim();
      // A figure keeps clear of the guide.
      const after =
        guide && place(high) < place(guide.at) && place(high) + widest + 8 > place(guide.at) ? guide.at : high;
      const x = isWide && value > 0 ? place(after) + 5 : left;
      const bar = { left, end: Math.max(place(value), left + 1), low: place(low), high: place(high), middle, color };
      return { ...bar, value, tip, x, y: figureTop, lines: figures[at], opacity: value > 0 ? 1 : 0.6 };
    });
    const reach = isWide ? 12 : 4;
    const ticks = guide
      ? rows.map(({ middle }) => ({ x: place(guide.at), y: middle - reach, to: middle + reach }))
      : [];
    return { marks, ticks, flags: guide ? [{ x: place(guide.at), y: height + 3, lines: guide.label }] : [] };
  };
  const parts = columns.map(drawn);
  const [marks, flags] = [parts.flatMap(({ marks }) => marks), parts.flatMap(({ flags }) => flags)];
  const bars = marks.filter(({ value }) => value > 0);
  const text = { type: 'text', align: 'left', baseline: 'top', lineHeight: LINE_HEIGHT };
  const placed = { x: pixels('x'), y: pixels('y'), text: { field: 'lines' } };
  const across = (from: string, to: string) => ({
    x: pixels(from),
    x2: { field: to },
    y: pixels('middle'),
    ...TOOLTIP,
  });
  return {
    height: height + (flags.length > 0 ? LINE_HEIGHT + 2 : 0),
    layer: [
      layer(
        rows.map(({ start }) => ({ y: start })),
        { type: 'rule', x: 0, x2: width, stroke: ink, opacity: 0.12 },
        { y: pixels('y') },
      ),
      layer(bars, { type: 'rect', height: thickness }, { ...across('left', 'end'), fill: literal('color') }),
      layer(bars, { type: 'rule', stroke: ink, strokeWidth: 1.25 }, across('low', 'high')),
      layer(
        parts.flatMap(({ ticks }) => ticks),
        { type: 'rule', stroke: ink, strokeDash: [3, 3] },
        { x: pixels('x'), y: pixels('y'), y2: { field: 'to' } },
      ),
      layer(titles, { ...text, fontWeight: 600 }, placed),
      layer(
        rows.map(({ lines, start }) => ({ x: 0, y: start + 5, lines })),
        { ...text, fontWeight: isWide ? 400 : 600 },
        placed,
      ),
      layer(marks, { ...text, fontSize: FIGURE_SIZE }, { ...placed, opacity: pixels('opacity'), ...TOOLTIP }),
      layer(flags, { ...text, align: 'center', fontSize: FIGURE_SIZE, opacity: 0.75 }, placed),
    ],
  };
}
