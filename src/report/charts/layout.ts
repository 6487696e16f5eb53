import { percent, plain, signed } from '../format.js';
import { columnsOf, wrap } from '../terminal.js';
import type { AxisUnit, ChartPoint, Guide, Measure, Series } from './chart.js';

// Users' text reaches Vega only as data, never as a field's name or in an expression. So marks are placed and grouped
// by number, and axes and legends look their labels up in parameters.

/** A piece of a Vega-Lite specification. */
export type Part = Record<string, unknown>;

export interface Plot {
  readonly height: number;
  /** With its axes, if its labels need more than it was given. The reader then scrolls. */
  readonly width?: number;
  readonly layer: readonly Part[];
  readonly params?: readonly Part[];
}

export interface ChartStyle {
  /** In pixels, with the axes. */
  readonly width: number;
  /** The color of text. */
  readonly ink: string;
}

export const FONT_SIZE = 12;
export const LINE_HEIGHT = 15;

/** A generous guess, since a chart is laid out before any font is at hand. */
export function textWidth(text: string, size = FONT_SIZE): number {
  const capitals = text.replace(/[^A-Z%@<>≥mw]/g, '').length;
  return size * (0.55 * columnsOf(text) + 0.25 * capitals);
}

export function linesOf(text: string, width: number, size = FONT_SIZE): string[] {
  const whole = textWidth(text, size);
  return whole <= width ? [text] : wrap(text, Math.max(4, Math.floor((columnsOf(text) * width) / whole)));
}

export function layer(values: readonly object[], mark: Part, encoding: Part): Part {
  return { data: { values }, mark, encoding };
}

/** A channel whose data are already colors or pixels. */
export function literal(field: string, type: 'nominal' | 'quantitative' = 'nominal'): Part {
  return { field, type, scale: null };
}

export const at = (field: string): Part => ({ field, type: 'quantitative' });
export const pixels = (field: string): Part => literal(field, 'quantitative');

export const TOOLTIP = { tooltip: { field: 'tip' } };

export function unitText(value: number, unit: AxisUnit, decimals = 2): string {
  if (unit === 'share') return percent(value, decimals);
  return unit === 'points' ? `${signed(value * 100, decimals)} points` : plain(value, 3);
}

export function pointTip(point: ChartPoint, unit: AxisUnit): string {
  if (typeof point === 'string') return point;
  const [value, low = value, high = value] = point;
  return unitText(value, unit) + (low < high ? ` (${unitText(low, unit)} to ${unitText(high, unit)})` : '');
}

/** The least and the most of some figures and their intervals, with 0 between them. */
export function extentOf(points: readonly ChartPoint[]): [number, number] {
  const values = points.flatMap((point) => (typeof point === 'string' ? [] : (point as readonly number[])));
  const least = values.reduce((least, value) => Math.min(least, value), 0);
  const most = values.reduce((most, value) => Math.max(most, value), 0);
  return least === most ? [0, 0.01] : [least, most];
}

export const UNIT_LABELS: Readonly<Record<AxisUnit, string>> = {
  share: "format(datum.value, '.4~%')",
  points: "datum.value === 0 ? '0' : format(100 * datum.value, '+.4~f')",
  number: "format(datum.value, ',.6~f')",
};

/** The position of `field` on a measured axis that is about `length` pixels long. One that marks 50% runs to 100%. */
export function measured(
  field: string,
  { title, unit }: Measure,
  domain: readonly number[],
  length: number,
  guides: readonly Guide[] = [],
): Part {
  const tickCount = Math.max(3, Math.min(6, Math.round(length / 70)));
  const axis = { title, tickCount, labelExpr: UNIT_LABELS[unit] };
  return unit === 'share' && guides.some(({ at }) => at === 0.5)
    ? { field, type: 'quantitative', scale: { domain: [0, 1] }, axis: { ...axis, values: [0, 0.25, 0.5, 0.75, 1] } }
    : { field, type: 'quantitative', scale: { domain, nice: tickCount }, axis };
}

/** Colors marks by their `series` number, with a legend above that wraps to the width. */
export function legendOf(series: readonly Series[], width: number, symbol: Part = {}): { color: Part; param: Part } {
  const labels = series.map(({ name }) => linesOf(name, width - 40));
  const entry = Math.max(...labels.flat().map((line) => textWidth(line))) + 38;
  const inOneRow = series.reduce((sum, { name }) => sum + textWidth(name) + 34, 0) <= width;
  return {
    color: {
      field: 'series',
      type: 'nominal',
      scale: { domain: series.map((_, at) => at), range: series.map(({ color }) => color) },
      legend: series.some(({ name }) => name)
        ? {
            labelExpr: 'names[datum.value]',
            columns: inOneRow ? series.length : Math.max(1, Math.floor(width / entry)),
            ...symbol,
          }
        : null,
    },
    param: { name: 'names', value: labels },
  };
}
