import { marginOf, ROUNDING, signOf } from '../analysis/intervals.js';
import type { Basis, Estimate, Interval } from '../analysis/results.js';
import type { Metric } from '../tally/metrics.js';

/** All that the spelling of a figure needs to know of its metric. */
export type MetricKind = Pick<Metric, 'unit' | 'modeled'> &
  Partial<Pick<Metric, 'scope'>> & { readonly isImpossible?: boolean };

export const NOT_MODELED = 'not modeled';
export const NOBODY = 'nobody';
/** A measure's condition held in no fight. */
export const NO_SUCH_FIGHT = 'no such fight';
export const CANNOT_HAPPEN = 'cannot happen';
export const NONE_SEEN = 'none seen';
export const NOISE = 'could be just noise';

/** An exact figure's digits end here. Further out they may be rounding error, and they matter to no game. */
export const NEGLIGIBLE = 1e-6;

/** `1,234.50`, with a true minus sign. (`Intl` would take longer to load than a whole report takes to write.) */
export function fixed(value: number, decimals = 0): string {
  const digits = Math.abs(value).toFixed(Math.min(decimals, 20));
  const grouped =
    Math.abs(value) < 999 ? digits : digits.replace(/^\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','));
  return value < 0 && Number(digits) > 0 ? `−${grouped}` : grouped;
}

/** A number as one would write it in a stat block: `3.5`, `7`, `4.33`. */
export function plain(value: number, decimals = 2): string {
  return fixed(value, decimalsFor(value, decimals)).replace(/\.0*$|(\.\d*?)0+$/, '$1');
}

/** `least`, or as many more as a small number needs to keep a digit that is not 0 and the one after it. */
function decimalsFor(value: number, least: number): number {
  const size = Math.abs(value);
  return size === 0 || size >= 10 ** -least ? least : Math.min(1 - Math.floor(Math.log10(size)), 12);
}

/** Only never reads as 0%, and only always as 100%. */
export function percent(share: number, decimals = 1): string {
  const points = Number((share * 100).toFixed(10));
  if (points === 0 || points === 100) return `${points}%`;
  const nearWhole = Math.max(decimals, decimalsFor(100 - points, decimals) - 1);
  const nearNone = Math.max(decimals, decimalsFor(points, 0));
  return `${fixed(points, points > 50 ? nearWhole : nearNone)}%`;
}

export function signed(value: number, decimals: number): string {
  return value === 0 ? '0' : `${value > 0 ? '+' : ''}${fixed(value, decimalsFor(value, decimals))}`;
}

/** `1 fight`, `20,000 fights`. */
export function counted(count: number, noun: string): string {
  return `${plain(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export function isKnown(estimate: Estimate | undefined): estimate is Interval {
  return estimate !== undefined && estimate.value !== null;
}

/** From here on a share's interval is about a tenth of a point, so that a second decimal means something. */
const SHARP_FIGHTS = 500_000;

function decimalsOf({ unit }: MetricKind, { method, fights }: Basis): number {
  if (unit === 'quantile') return 0;
  return unit === 'mean' || method === 'exact' || fights >= SHARP_FIGHTS ? 2 : 1;
}

/** `percent`, but for the far ends of an exact share. */
export function sharePercent(share: number, { method }: Basis, decimals = 1): string {
  if (method === 'exact' && share > 0 && share < NEGLIGIBLE) return '<0.0001%';
  if (method === 'exact' && share > 1 - NEGLIGIBLE) return share < 1 - ROUNDING ? '>99.9999%' : '100%';
  return percent(share, decimals);
}

/** A value in its metric's unit: `13.6%` or `4.25`. */
export function amountText(value: number, kind: MetricKind, basis: Basis): string {
  const decimals = decimalsOf(kind, basis);
  if (kind.unit === 'share') return sharePercent(value, basis, decimals);
  if (basis.method === 'exact' && Math.abs(value) < NEGLIGIBLE) return fixed(0, decimals);
  return fixed(value, Math.abs(value) < 0.1 && value !== 0 ? decimalsFor(value, 1) : decimals);
}

/** The rule of three: the 95% bound on something that no fight showed. Fights with nobody to show it do not count. */
function neverSeen({ high }: Interval, { fights }: Basis): string {
  return `under 3 in ${fixed(high < 1 ? Math.min(fights, 3 / high) : fights)}`;
}

export function isUnseen({ value }: Interval, { unit, scope }: MetricKind, { method }: Basis): boolean {
  return value === 0 && method === 'sampled' && (unit === 'share' || scope === 'event');
}

export function whyNoFigure({ scope }: MetricKind): string {
  return scope === 'measure' ? NO_SUCH_FIGHT : NOBODY;
}

/** A figure as a person should read it: `13.6%`, `4.25`, `under 3 in 10,000`, `not modeled`. */
export function figureText(estimate: Estimate, kind: MetricKind, basis: Basis): string {
  if (!kind.modeled) return NOT_MODELED;
  if (!isKnown(estimate)) return whyNoFigure(kind);
  if (kind.isImpossible) return CANNOT_HAPPEN;
  return isUnseen(estimate, kind, basis) ? neverSeen(estimate, basis) : amountText(estimate.value, kind, basis);
}

/** The same, for a column of figures, which a bound would widen. */
export function briefFigure(estimate: Estimate, kind: MetricKind, basis: Basis): string {
  const text = figureText(estimate, kind, basis);
  return text.startsWith('under') ? NONE_SEEN : text;
}

function hasInterval({ low, high }: Interval, kind: MetricKind, basis: Basis): boolean {
  return kind.modeled && !kind.isImpossible && basis.method === 'sampled' && low < high;
}

/** Enough to tell the ends of an interval apart. */
function endDecimalsOf(interval: Interval, kind: MetricKind, basis: Basis): number {
  const needed = -Math.floor(Math.log10(marginOf(interval) * scaleOf(kind)));
  return Math.max(decimalsOf(kind, basis), Math.min(needed, 6));
}

/** `13.5% to 13.7%`. It is empty where `figureText` has said all there is. */
export function intervalText(estimate: Estimate, kind: MetricKind, basis: Basis): string {
  if (!isKnown(estimate) || !hasInterval(estimate, kind, basis) || isUnseen(estimate, kind, basis)) return '';
  const decimals = endDecimalsOf(estimate, kind, basis);
  const end = (value: number): string => (kind.unit === 'share' ? percent(value, decimals) : fixed(value, decimals));
  return `${end(estimate.low)} to ${end(estimate.high)}`;
}

function scaleOf({ unit }: MetricKind): number {
  return unit === 'share' ? 100 : 1;
}

/** `+2.4`: in percentage points if the metric is a share. */
export function changeText(change: number, kind: MetricKind, basis: Basis): string {
  return signed(change * scaleOf(kind), decimalsOf(kind, basis));
}

/** Whether the dice alone could have made a difference of this size. */
export function isNoise(difference: Interval): boolean {
  return signOf(difference) === 0 || Math.abs(difference.value) < NEGLIGIBLE / 1000;
}

/** Whether a difference is known to be nothing, as between identical variants. */
export function isSame(difference: Interval, { method }: Basis): boolean {
  return isNoise(difference) && (method === 'exact' || difference.low === difference.high);
}

/** `±0.3`: the longer arm of an interval, rounded up. It is empty where there is no interval to give. */
export function marginText(estimate: Estimate, kind: MetricKind, basis: Basis): string {
  if (!isKnown(estimate) || !hasInterval(estimate, kind, basis)) return '';
  const decimals = kind.unit === 'share' ? endDecimalsOf(estimate, kind, basis) : decimalsOf(kind, basis);
  return `±${fixed(Math.ceil(marginOf(estimate) * scaleOf(kind) * 10 ** decimals - 1e-9) / 10 ** decimals, decimals)}`;
}

/** A difference's `±0.3`, or its `(+0.1 to +5.7)` where that would reach to 0 and the interval does not. */
export function changeMargin(difference: Interval, kind: MetricKind, basis: Basis): string {
  const margin = marginText(difference, kind, basis);
  const sizeOf = (text: string): number => Number(text.slice(1).replaceAll(',', ''));
  if (!margin || isNoise(difference) || sizeOf(margin) < sizeOf(changeText(difference.value, kind, basis)))
    return margin;
  return `(${changeText(difference.low, kind, basis)} to ${changeText(difference.high, kind, basis)})`;
}

/** `+2.4 points (+2.3 to +2.5)`, and whether that could be just noise. */
export function differenceText(difference: Estimate, kind: MetricKind, basis: Basis): string {
  if (!kind.modeled) return NOT_MODELED;
  if (!isKnown(difference)) return whyNoFigure(kind);
  if (isSame(difference, basis)) return 'no difference';
  const unit = kind.unit === 'share' ? ' points' : '';
  if (!hasInterval(difference, kind, basis)) return changeText(difference.value, kind, basis) + unit;
  const end = (value: number): string => signed(value * scaleOf(kind), endDecimalsOf(difference, kind, basis));
  const { value, low, high } = difference;
  return `${end(value)}${unit} (${end(low)} to ${end(high)})${isNoise(difference) ? `, ${NOISE}` : ''}`;
}
