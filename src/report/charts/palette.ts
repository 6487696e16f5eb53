import type { Metric } from '../../tally/metrics.js';

// Neighbors differ in lightness as well as hue, so that color-blind readers and gray printers can tell them apart.
// None is near black or white, so that one set serves a light page and a dark one.

export const FATE_COLORS = { dead: '#b3263e', maimed: '#ea7d2c', injured: '#f3d273', unhurt: '#8fbfd6' } as const;

/** Deaths after the fight: a paler shade of `dead`. */
export const LATE_DEATH_COLOR = '#e59aa6';

export const SIDE_COLORS = ['#2f6db5', '#c4a27a'] as const;
export const DRAW_COLOR = '#d3d6db';
export const STALEMATE_COLOR = '#62666f';

/** For a figure that belongs to no fate and no side. */
export const PLAIN_COLOR = '#3b8686';

const SERIES_COLORS = ['#2f6db5', '#e0a020', '#1f9e7a', '#cf6fa8', '#62b8e8', '#8a6a4a', '#8e929b', '#7a55c7'];

/** Lines past this many repeat the colors, with dashes. */
export const DISTINCT_SERIES = SERIES_COLORS.length;

export function seriesColor(index: number): string {
  return SERIES_COLORS[index % DISTINCT_SERIES]!;
}

/** A variant's look, which is the same on every chart. */
export function seriesStyle(index: number): { color: string; dash: number } {
  return { color: seriesColor(index), dash: Math.floor(index / DISTINCT_SERIES) };
}

/** From none to much. */
export const RAMP = ['#fbf3d5', '#a9d6b8', '#4aa5b5', '#2f64a8', '#33307a'];

/** From less, through no difference, to more. */
export const DIVERGING_RAMP = ['#2f64a8', '#9cc3de', '#f4f1ea', '#eeb872', '#b4561a'];

/** From the second side's color, through an even fight, to the first side's. */
export const WINS_RAMP = DIVERGING_RAMP.toReversed();

/** The color of a metric that measures a fate, or the plain one. */
export function keyColor(key: string): string {
  if (/dead|wiped_out|all_down/.test(key)) return FATE_COLORS.dead;
  return Object.entries(FATE_COLORS).find(([fate]) => key.endsWith(fate))?.[1] ?? PLAIN_COLOR;
}

export function metricColor({ key, scope, side }: Metric): string {
  if (scope === 'value' || scope === 'event' || scope === 'measure') return PLAIN_COLOR;
  return key === 'wins' ? SIDE_COLORS[side!]! : keyColor(key);
}

function channels(color: string): number[] {
  return [1, 3, 5].map((at) => Number.parseInt(color.slice(at, at + 2), 16));
}

/** The color at `part` of the way along a ramp. */
export function along(ramp: readonly string[], part: number): string {
  const place = part * (ramp.length - 1);
  const step = Math.min(Math.floor(place), ramp.length - 2);
  const to = channels(ramp[step + 1]!);
  const mixed = channels(ramp[step]!).map((from, at) => Math.round(from + (to[at]! - from) * (place - step)));
  return `#${mixed.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
}

/** Black or white, whichever reads better on a color. */
export function inkOn(color: string): string {
  const [red, green, blue] = channels(color);
  return 0.299 * red! + 0.587 * green! + 0.114 * blue! > 135 ? '#1d1c1a' : '#ffffff';
}
