import { type Chart, type ChartPoint, HALF, type Measure, type Steps, whyEmpty } from './chart.js';
import { unitText } from './layout.js';
import { seriesStyle } from './palette.js';

/** One metric, in every cell. */
export interface SweptMetric extends Measure {
  readonly label: string;
  /** What a chart's caption says that it shows, if not its title. */
  readonly note?: string;
  readonly color: string;
  /** Whether 50% is an even fight, and so is marked. */
  readonly marksHalf: boolean;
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
const MOST_NAMED = 4;

/** Says why some points are missing, and from which rows if they are missing whole. */
function gapsText(rows: readonly (readonly ChartPoint[])[], names: readonly string[]): string {
  const reasons = new Set(rows.flat().filter((point) => typeof point === 'string'));
  const texts = Array.from(reasons, (reason) => {
    const whole = names.filter((_, up) => rows[up]!.every((point) => point === reason));
    if (whole.length === rows.length) return '';
    return whole.length > 0 && whole.length <= MOST_NAMED
      ? ` Not drawn: “${whole.join('”, “')}” (${reason}).`
      : ` Gaps: ${reason}.`;
  });
  return texts.join('');
}

export function sliceChart({ dimensions, metrics }: Sweep, { metric, across, by, draw, held }: Slice): Chart {
  const { label, title, note: shows = title, unit, color, marksHalf, points } = metrics[metric]!;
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
  const names = y.values.map((value) => (by === VARIANTS ? String(value) : `${y.title} = ${value}`));
  const gaps = gapsText(rows, names);
  const isRanked = draw === 'lines' && x.isUnordered === true;
  // A ranking's bars start at 0, and there is room for only a few side by side.
  if (
    isRanked &&
    rows.length <= MOST_NAMED &&
    rows.flat().every((point) => typeof point === 'string' || point[0] >= 0)
  ) {
    const figureAt = (over: number): number =>
      typeof rows[0]![over] === 'string' ? Number.MAX_VALUE : (rows[0]![over]![0] as number);
    const order = [...x.values.keys()].sort((a, b) => figureAt(a) - figureAt(b));
    const columns = rows.map((points, up) => ({
      title: rows.length > 1 ? names[up]! : title,
      unit,
      color: rows.length > 1 ? seriesStyle(up).color : color,
      cells: order
        .map((over) => points[over]!)
        .map((point) => ({ point, text: typeof point === 'string' ? point : unitText(point[0], unit, 1) })),
      guide: marksHalf ? HALF : undefined,
    }));
    const note = `${shows}, lowest first.${rows.length > 1 && !marksHalf ? ' Each column has its own scale.' : ''}`;
    return {
      kind: 'ranking',
      title: `${label}, by ${x.title}`,
      note,
      where,
      labels: order.map((over) => String(x.values[over])),
      columns,
    };
  }
  if (draw === 'heat' || isRanked) {
    const note = `${shows}.${marksHalf ? ' The dark line marks 50%.' : ''}${gaps}`;
    const caption = { title: `${label}, by ${x.title} and ${y.title}`, note, where };
    return { kind: 'heat', ...caption, x, y, measure, points: rows, middle: marksHalf ? HALF.at : undefined };
  }
  const every = Math.ceil(rows.length / MOST_LINES);
  const series = rows.flatMap((points, up) => {
    if (rows.length === 1) return { name: '', color, points };
    return up % every === 0 ? { name: names[up]!, ...seriesStyle(by === VARIANTS ? up : up / every), points } : [];
  });
  const banded = rows.flat().some((point) => typeof point !== 'string' && point.length > 1);
  const thinned = every > 1 ? ` One line in ${every} is drawn.` : '';
  const note = `${shows}.${banded ? ' Bands are 95% intervals.' : ''}${thinned}${gaps}`;
  return {
    kind: 'lines',
    title: `${label}, by ${x.title}`,
    note,
    where,
    x,
    y: measure,
    series,
    guides: marksHalf ? [HALF] : [],
  };
}

/** The slice, moved on to the first variant that has something to draw if the one that it holds has not. */
export function tellingSlice(sweep: Sweep, slice: Slice): Slice {
  const moved = sweep.dimensions[VARIANTS]!.values.map((_, variant) => ({
    ...slice,
    held: slice.held.with(VARIANTS, variant),
  }));
  return [slice, ...moved].find((other) => whyEmpty(sliceChart(sweep, other)) === undefined) ?? slice;
}
