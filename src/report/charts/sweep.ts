import type { Chart, ChartPoint, Measure, Steps } from './chart.js';
import { seriesColor } from './palette.js';

/** One metric, in every cell. */
export interface SweptMetric extends Measure {
  readonly label: string;
  readonly color: string;
  readonly points: readonly ChartPoint[];
}

/** A whole sweep, of which a chart shows a slice. */
export interface Sweep {
  /** The variants, then each axis. The last changes fastest in a metric's points. */
  readonly dimensions: readonly Steps[];
  readonly metrics: readonly SweptMetric[];
}

/** All but `draw` are indexes. */
export interface Slice {
  readonly metric: number;
  /** The dimension along the bottom, and the one that gives the lines or the heat map's rows. */
  readonly across: number;
  readonly by: number;
  readonly draw: 'lines' | 'heat';
  /** Where each of the other dimensions is held. */
  readonly held: readonly number[];
}

export const VARIANTS = 0;
const MOST_LINES = 16;

export function sliceChart({ dimensions, metrics }: Sweep, { metric, across, by, draw, held }: Slice): Chart {
  const { label, title, unit, color, points } = metrics[metric]!;
  const [x, y] = [dimensions[across]!, dimensions[by]!];
  const pointAt = (over: number, up: number): ChartPoint => {
    const place = (at: number): number => (at === across ? over : at === by ? up : held[at]!);
    return points[dimensions.reduce((index, { values }, at) => index * values.length + place(at), 0)]!;
  };
  const rows = y.values.map((_, up) => x.values.map((_, over) => pointAt(over, up)));
  const others = dimensions.flatMap(({ title, values }, at) =>
    at === across || at === by || values.length === 1 ? [] : [`${title} = ${values[held[at]!]}`],
  );
  const where = others.length > 0 ? `At ${others.join(', ')}.` : '';
  const measure = { title, unit };
  if (draw === 'heat') {
    const caption = { title: `${label}, by ${x.title} and ${y.title}`, note: `${title}.`, where };
    return { kind: 'heat', ...caption, x, y, measure, points: rows };
  }
  const every = Math.ceil(rows.length / MOST_LINES);
  const series = rows
    .map((points, up) => ({ name: by === VARIANTS ? String(y.values[up]) : `${y.title} = ${y.values[up]}`, points }))
    .filter((_, up) => up % every === 0)
    .map((line, at) => (rows.length === 1 ? { ...line, name: '', color } : { ...line, color: seriesColor(at) }));
  const banded = rows.flat().some((point) => typeof point !== 'string' && point.length > 1);
  const thinned = every > 1 ? ` One line in ${every} is drawn.` : '';
  const note = `${title}.${banded ? ' Bands are 95% intervals.' : ''}${thinned}`;
  return { kind: 'lines', title: `${label}, by ${x.title}`, note, where, x, y: measure, series };
}
