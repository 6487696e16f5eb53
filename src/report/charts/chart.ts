/**
 * A chart is plain data. It becomes a Vega-Lite specification only where it is drawn,
 * since its layout depends on the width that it is given there.
 */
export type Chart = Stacks | Ranges | Ranking | Lines | ColumnChart | Heat;

export interface Caption {
  readonly title: string;
  /** What the marks measure. */
  readonly note: string;
  /** Which variant or sweep point it shows, as a sentence, so that it can be read away from its page. */
  readonly where?: string;
}

export function subtitleOf({ note, where }: Caption): string {
  return where ? `${note} ${where}` : note;
}

/** `points` is a difference of shares. Both it and `share` are given from 0 to 1, and shown out of 100. */
export type AxisUnit = 'share' | 'points' | 'number';

export interface Measure {
  readonly title: string;
  readonly unit: AxisUnit;
}

/** Settings along an axis. Numbers stand where their size puts them; anything else is evenly spaced. */
export interface Steps {
  readonly title: string;
  readonly values: readonly (number | string | boolean)[];
  /** As whole sides are, which are ranked and never joined by a line. */
  readonly isUnordered?: boolean | undefined;
}

export interface Series {
  readonly name: string;
  /** As `#rrggbb`. */
  readonly color: string;
  /** Which pattern of dashes tells a line from others of its color. 0 is none. */
  readonly dash?: number;
}

/** A figure and its interval. A string stands for a figure that cannot be drawn, and says why. */
export type ChartPoint = readonly [value: number, low?: number, high?: number] | string;

/** A dashed line with a label, such as a target or a median. */
export interface Guide {
  readonly at: number;
  readonly label: string;
}

/** Where a side wins half of its fights. */
export const HALF: Guide = { at: 0.5, label: '50%' };

/** A bar for each row, cut into shares. */
export interface Stacks extends Caption {
  readonly kind: 'stacks';
  readonly axis: string;
  readonly parts: readonly Series[];
  readonly rows: readonly { readonly label: string; readonly shares: readonly number[]; readonly text?: string }[];
  readonly guides?: readonly Guide[];
}

export interface RangeRow {
  readonly label: string;
  readonly point: ChartPoint;
  /** The figure in words, beside the label. */
  readonly text: string;
  readonly color: string;
  /** Drawn hollow, as a difference that could be just noise is. */
  readonly faint?: boolean;
}

/** A dot or a bar for each row, with a whisker for its interval. The axis always shows 0. */
export interface Ranges extends Caption {
  readonly kind: 'ranges';
  readonly mark: 'dot' | 'bar';
  readonly axis: Measure;
  readonly rows: readonly RangeRow[];
  readonly guides?: readonly Guide[];
}

/** One figure for every row of a ranking. */
export interface RankedColumn {
  readonly title: string;
  readonly unit: AxisUnit;
  readonly color: string;
  readonly cells: readonly { readonly point: ChartPoint; readonly text: string }[];
  /** A share to mark. The column then runs to 100%, and otherwise to its longest bar. */
  readonly guide?: Guide | undefined;
}

/** Columns of bars side by side, which share their rows. */
export interface Ranking extends Caption {
  readonly kind: 'ranking';
  readonly labels: readonly string[];
  readonly columns: readonly RankedColumn[];
}

/** Lines with a band for their intervals. Each series has a point for each of the x values. */
export interface Lines extends Caption {
  readonly kind: 'lines';
  readonly x: Steps;
  readonly y: Measure;
  readonly series: readonly (Series & { readonly points: readonly ChartPoint[] })[];
  /** Heights to mark. */
  readonly guides?: readonly Guide[];
}

/** A histogram. Each series has a share for each bin, and they are stacked. */
export interface ColumnChart extends Caption {
  readonly kind: 'columns';
  readonly x: Steps;
  readonly y: string;
  readonly series: readonly (Series & { readonly shares: readonly number[] })[];
  /** Bins to mark, by index. */
  readonly guides?: readonly Guide[];
}

export interface Heat extends Caption {
  readonly kind: 'heat';
  readonly x: Steps;
  readonly y: Steps;
  readonly measure: Measure;
  /** A row for each y value, with a point for each x value. */
  readonly points: readonly (readonly ChartPoint[])[];
  /** A share to mark: the colors turn there, and a line runs between the tiles on either side of it. */
  readonly middle?: number | undefined;
}

/** Why a chart has nothing to draw, if it has not. */
export function whyEmpty(chart: Chart): string | undefined {
  if (chart.kind !== 'heat' && chart.kind !== 'lines') return undefined;
  const points = chart.kind === 'heat' ? chart.points.flat() : chart.series.flatMap(({ points }) => points);
  return points.every((point) => typeof point === 'string') ? [...new Set(points)].join(', or ') : undefined;
}

/** Five digits are more than a chart can show, and far fewer bytes than seventeen. */
export function brief(value: number): number {
  // What is nearly certain must not become certain.
  if (Number.isInteger(value) || (value > 0.9999 && value < 1)) return value;
  const scale = 10 ** Math.max(0, 4 - Math.floor(Math.log10(Math.abs(value))));
  return Math.round(value * scale) / scale;
}
