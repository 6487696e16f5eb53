import type { Change } from '../../analysis/changes.js';
import type { Basis, Estimate } from '../../analysis/results.js';
import { positionOf } from '../../base/diagnostics.js';
import type { Span } from '../../base/source.js';
import { type CellName, changeFrom } from '../../gate/baseline.js';
import type { CheckResult } from '../../gate/checks.js';
import type { CellComparison, Move } from '../../gate/comparison.js';
import { SLACK } from '../../gate/confidence.js';
import type { Edit } from '../../gate/edits.js';
import type { Scenario } from '../../scenario/scenario.js';
import type { Metric } from '../../tally/metrics.js';
import { amountText, changeText, counted, intervalText, isKnown, NOT_MODELED, plain, whyNoFigure } from '../format.js';
import { pointText, quoted, trialOf } from '../words.js';

/** `“as played” at sides.goblins.goblin = 3`. */
export function cellText({ variant, sweep }: CellName): string {
  return [quoted(variant), pointText(sweep)].filter(Boolean).join(' at ');
}

export function lineText(at: Span): string {
  return `${at.source.path}:${positionOf(at).line}`;
}

/** The size of a difference: `0.5 points` of a share, `0.08` of anything else. */
function sizeText(size: number, { unit }: Metric, decimals = 2): string {
  if (unit !== 'share') return plain(size, decimals);
  const points = plain(size * 100, decimals);
  return `${points} ${points === '1' ? 'point' : 'points'}`;
}

function shiftText(shift: number, metric: Metric, basis: Basis): string {
  return `${changeText(shift, metric, basis)}${metric.unit === 'share' ? ' points' : ''}`;
}

/** The check as its author wrote it: `party.dead below 10%`. */
export function checkText({ check, metric }: CheckResult): string {
  const { lowest, highest, against } = check;
  const bound = (value: number): string =>
    metric.unit === 'share' && against === undefined ? `${plain(value * 100, 6)}%` : sizeText(value, metric, 6);
  const subject = against === undefined ? metric.name : `${metric.name}, against ${quoted(against)},`;
  if (lowest === -Infinity) return `${subject} below ${bound(highest)}`;
  if (highest === Infinity) return `${subject} above ${bound(lowest)}`;
  return `${subject} between ${bound(lowest)} and ${bound(highest)}`;
}

/** How far inside its bounds the figure is. It is negative if it is outside. */
export function roomOf({ estimate: { value }, check }: CheckResult): number {
  return value === null ? -Infinity : Math.min(value - check.lowest, check.highest - value);
}

function measuredText(result: CheckResult): string {
  const { check, metric, estimate } = result;
  if (!isKnown(estimate)) return whyNoFigure(metric);
  if (check.against === undefined) {
    if (!metric.modeled) return NOT_MODELED;
    const range = intervalText(estimate, metric, result);
    const figure = amountText(estimate.value, metric, result);
    if (range) return `${figure} (${range})`;
    return estimate.low < estimate.high && result.method === 'sampled'
      ? `${figure} (at most ${amountText(estimate.high, metric, result)})`
      : figure;
  }
  const ends = [estimate.low, estimate.high].map((end) => changeText(end, metric, result));
  return `${shiftText(estimate.value, metric, result)}${ends[0] === ends[1] ? '' : ` (${ends.join(' to ')})`}`;
}

/** What became of a check, and how far off it is. */
export function outcomeText(result: CheckResult, { cells }: Scenario): string {
  const { check, metric, estimate, verdict, method, fights } = result;
  if (!isKnown(estimate) && metric.scope === 'measure') return 'no fight gave it a value';
  if (!isKnown(estimate)) return 'it is a share of nobody; narrow the check with `variant` or `at`';
  const measured = `it is ${measuredText(result)}`;
  if (verdict === 'too close') {
    return `too close to call${method === 'exact' ? '' : ` after ${counted(fights, trialOf(cells[result.cell]!))}`}: ${measured}`;
  }
  const room = roomOf(result);
  const size = sizeText(Math.abs(room), metric, metric.unit === 'share' && Math.abs(room) >= 0.01 ? 1 : 2);
  if (Math.abs(room) < SLACK) return `${measured}, which is the bound itself`;
  if (verdict === 'passed') return `${measured}, with ${size} to spare`;
  return `${measured}, ${size} too ${estimate.value > check.highest ? 'high' : 'low'}`;
}

/** By how much a metric has moved, unless one of its figures is a share of nobody. */
export function sizeOf({ before, after }: Move): number | undefined {
  return isKnown(before) && isKnown(after) ? changeFrom(before.value, after.value) : undefined;
}

export function isPastTolerance(move: Move): boolean {
  return Math.abs(sizeOf(move) ?? 0) > move.allowed + SLACK;
}

/** The verdict on a move, with the reason if its figures alone would suggest another. */
function verdictText(move: Move): string {
  if (move.verdict === 'drifted') return 'drifted';
  if (move.verdict === 'too close') return 'too close to call';
  if (!isPastTolerance(move)) return 'steady';
  return move.metric.unit === 'quantile'
    ? 'passes: too few fights crossed the step'
    : 'passes: it may be only the dice';
}

export interface MoveWords {
  readonly metric: string;
  readonly before: string;
  readonly after: string;
  readonly change: string;
  readonly allowed: string;
  readonly verdict: string;
}

export function moveWords(move: Move, comparison: CellComparison): MoveWords {
  const { metric, before, after, allowed } = move;
  const size = sizeOf(move);
  // Both figures get the same digits, so that they can be read against each other.
  const basis = comparison.after;
  const figure = (estimate: Estimate): string =>
    isKnown(estimate) ? amountText(estimate.value, metric, basis) : whyNoFigure(metric);
  const now = metric.modeled || !isKnown(after) ? figure(after) : NOT_MODELED;
  return {
    metric: metric.name,
    before: size === 0 ? now : figure(before),
    after: now,
    change: size === undefined ? '' : size === 0 ? 'none' : shiftText(size, metric, basis),
    allowed: sizeText(allowed, metric),
    verdict: verdictText(move),
  };
}

/** Moves with the same figures, as `party.dead` and `orcs.wins` may have in a duel. A death rate speaks for them. */
export function alike(moves: readonly Move[]): Move[][] {
  const groups = new Map<string, Move[]>();
  for (const move of moves) {
    const key = String([move.metric.unit, move.before.value, move.after.value]);
    const others = groups.get(key) ?? [];
    const leads = move.metric.key === 'dead' && others[0]?.metric.key !== 'dead';
    groups.set(key, leads ? [move, ...others] : [...others, move]);
  }
  return [...groups.values()];
}

/** `party.dead: 12.3% → 13.8% (+1.5 points; the tolerance is 0.5 points); likewise orcs.wins`. */
export function movesText([first, ...rest]: readonly Move[], comparison: CellComparison): string {
  const { metric, before, after, change, allowed } = moveWords(first!, comparison);
  const size = change && ` (${change}; the tolerance is ${allowed})`;
  const likewise = rest.length > 0 ? `; likewise ${rest.map((move) => move.metric.name).join(', ')}` : '';
  return `${metric}: ${before} → ${after}${size}${likewise}`;
}

function settingText({ path, from, to }: Change): string {
  if (from === undefined) return `${path}: ${to} (new)`;
  return to === undefined ? `${path}: ${from} (gone)` : `${path}: ${from} → ${to}`;
}

function editText({ name, at, note = at && lineText(at) }: Edit): string {
  return note ? `${name} (${note})` : name;
}

/** What the designer changed since the baseline: `combatants.orc.hp: 9 → 10`, `rule wound (grit.rules:21)`. */
export function causesOf({ changes, edits }: CellComparison): string[] {
  const [sure, doubtful] = [edits.filter((edit) => !edit.isDoubtful), edits.filter((edit) => edit.isDoubtful)];
  return [...sure.map(editText), ...changes.map(settingText), ...doubtful.map(editText)];
}

/** The first few of some items, and how many more there are. */
export function few(items: readonly string[], most: number): string[] {
  return items.length > most + 1 ? [...items.slice(0, most), `and ${plain(items.length - most)} more`] : [...items];
}
