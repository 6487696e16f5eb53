/**
 * A chart is plain data. It becomes a Vega-Lite specification only where it is drawn,
 * since its layout depends on the width that it is given there.
 */
export type Chart = Stacks | Ranges | Lines | ColumnChart | Heat;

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
}

export interface Series {
  readonly name: string;
  /** As `#rrggbb`. */
  readonly color: string;
}

/** A figure and its interval. A string stands for a figure that cannot be drawn, and says why. */
export type ChartPoint = readonly [value: number, low?: number, high?: number] | string;

/** A dashed line with a label, such as a target or a median. */
export interface Guide {
  readonly at: number;
  readonly label: string;
}

/** A bar for each row, cut into shares. */
export interface Stacks extends Caption {
  readonly kind: 'stacks';
  readonly axis: string;
  readonly parts: readonly Series[];
  readonly rows: readonly { readonly label: string; readonly shares: readonly number[]; readonly text?: string }[];
}

export interface RangeRow {
  readonly label: string;
  readonly point: ChartPoint;
  /** The figure in words, beside the label. */
  readonly text: string;
  readonly color: string;
  /** Drawn hollow, as a difference that cannot be told from noise is. */
  readonly faint?: boolean;
}

/** A dot or a bar for each row, with a whisker for its interval. The axis always shows 0. */
export interface Ranges extends Caption {
  readonly kind: 'ranges';
  readonly mark: 'dot' | 'bar';
  readonly axis: Measure;
  readonly rows: readonly RangeRow[];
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
}

/** Five digits are more than a chart can show, and far fewer bytes than seventeen. */
export function brief(value: number): number {
  // What is nearly certain must not become certain.
  return Number(value.toPrecision(value > 0.9999 && value < 1 ? 12 : 5));
}
