/** What the before-and-after page opens on: the largest moves of all its scenarios, or else the checks that failed. */
import type { CheckResult } from '../../gate/checks.js';
import type { CellComparison, Move } from '../../gate/comparison.js';
import type { Checked } from '../../gate/result.js';
import { brief, type RangeRow, type Ranges } from '../charts/chart.js';
import { keyColor } from '../charts/palette.js';
import { isKnown } from '../format.js';
import { failingMoves } from './findings.js';
import { alike, cellText, checkText, moveWords, outcomeText } from './phrases.js';

const MOST_CHARTED = 12;

type MoveRow = RangeRow & { readonly point: readonly [number, number, number] };

function moveRows(moves: readonly Move[], comparison: CellComparison, ofShares: boolean, place = ''): MoveRow[] {
  return alike(moves).flatMap(([move]) => {
    const { metric, before, after, verdict } = move!;
    if ((metric.unit === 'share') !== ofShares || !isKnown(before) || !isKnown(after)) return [];
    const words = moveWords(move!, comparison);
    return {
      label: `${metric.name}${place}${verdict === 'too close' ? ' (too close to call)' : ''}`,
      point: [brief(after.value - before.value), brief(after.low - before.high), brief(after.high - before.low)],
      text: `${words.before} → ${words.after}`,
      color: keyColor(metric.key),
    };
  });
}

function movesChart(rows: readonly MoveRow[], ofShares: boolean): Ranges | undefined {
  if (rows.length === 0) return undefined;
  const hasWhiskers = rows.some(({ point: [, low, high] }) => high - low > 1e-4);
  return {
    kind: 'ranges',
    mark: 'bar',
    title: 'Before against after',
    note: `The largest moves of the ${ofShares ? 'shares' : 'figures'} that drifted, or else are too close to call.${hasWhiskers ? ' A whisker holds all that the dice could account for.' : ''}`,
    axis: ofShares ? { title: 'Change, in points', unit: 'points' } : { title: 'Change', unit: 'number' },
    rows: rows.toSorted((a, b) => Math.abs(b.point[0]) - Math.abs(a.point[0])).slice(0, MOST_CHARTED),
  };
}

export function sharesChart(comparison: CellComparison): Ranges | undefined {
  return movesChart(moveRows(failingMoves(comparison), comparison, true), true);
}

interface FailedCheck {
  readonly result: CheckResult;
  readonly place: string;
  readonly outcome: string;
}

/** The checks that are in the same unit as the first. */
function checksChart(failed: readonly FailedCheck[]): Ranges {
  const unitOf = ({ metric, check }: CheckResult) =>
    metric.unit !== 'share' ? 'number' : check.against === undefined ? 'share' : 'points';
  const unit = unitOf(failed[0]!.result);
  const rows = failed.filter(({ result }) => unitOf(result) === unit).slice(0, MOST_CHARTED);
  return {
    kind: 'ranges',
    mark: 'bar',
    title: 'Checks that did not pass',
    note: 'What each figure came to.',
    axis: { title: { number: 'Figure', share: 'Share', points: 'Difference, in points' }[unit], unit },
    rows: rows.map(({ result, place, outcome }) => ({
      label: `${checkText(result)}${place}: ${outcome}`,
      point: isKnown(result.estimate)
        ? [brief(result.estimate.value), brief(result.estimate.low), brief(result.estimate.high)]
        : '',
      text: '',
      color: keyColor(result.metric.key),
    })),
  };
}

export function gateOverview(entries: readonly Checked[]): { sentence: string; chart: Ranges } | undefined {
  const placeIn = ({ scenario, path }: Checked, cell: number): string =>
    (entries.length > 1 ? ` in ${path}` : '') +
    (scenario.cells.length > 1 ? `, for ${cellText(scenario.cells[cell]!)}` : '');
  for (const ofShares of [true, false]) {
    const rows = entries.flatMap((entry) =>
      entry.comparisons.flatMap((comparison) =>
        moveRows(failingMoves(comparison), comparison, ofShares, placeIn(entry, comparison.cell)),
      ),
    );
    const chart = movesChart(rows, ofShares);
    const top = chart?.rows[0];
    if (top)
      return {
        chart,
        sentence: `Nothing in the chart moved more than ${top.label}: ${top.text}.`,
      };
  }
  const failed = entries.flatMap((entry) =>
    entry.checks
      .filter(({ verdict }) => verdict !== 'passed')
      .map((result) => ({ result, place: placeIn(entry, result.cell), outcome: outcomeText(result, entry.scenario) })),
  );
  const [first] = failed;
  return (
    first && {
      chart: checksChart(failed),
      sentence: `The check ${checkText(first.result)}${first.place} did not pass: ${first.outcome}.`,
    }
  );
}
