import type { Span } from '../../base/source.js';
import type { Cell } from '../../fight/cell.js';
import type { CellName } from '../../gate/baseline.js';
import type { CheckResult } from '../../gate/checks.js';
import { type CellComparison, holds, isAddition, type Move } from '../../gate/comparison.js';
import { isSteady } from '../../gate/judge.js';
import type { Checked, GateResult } from '../../gate/result.js';
import { command, overrideWords } from '../../scenario/commands.js';
import { counted, plain } from '../format.js';
import { listed, trialOf } from '../words.js';
import { blame, startOf } from './blame.js';
import { alike, causesOf, cellText, checkText, few, movesText, outcomeText, roomOf, sizeOf } from './phrases.js';

/** One verdict in words, which the terminal, JUnit, Markdown and annotations all tell alike. */
export interface Finding {
  /** `moved` is drift that an update has taken into the baseline. */
  readonly status: 'passed' | 'failed' | 'moved';
  /** It stays the same from run to run, so that a dashboard can follow it. */
  readonly name: string;
  readonly summary: string;
  readonly details: readonly string[];
  readonly at: Span;
}

const MOST_NAMED = 8;
const NO_CAUSE = 'no stat, option or rule. Is this another version of Woundlab, or was the baseline edited?';

function checkFinding({ scenario }: Checked, result: CheckResult): Finding {
  return {
    status: result.verdict === 'passed' ? 'passed' : 'failed',
    name: `${checkText(result)} in ${cellText(scenario.cells[result.cell]!)}`,
    summary: outcomeText(result, scenario),
    details: [],
    at: result.check.at,
  };
}

/** What has surely drifted or, if nothing has, what is too close to call. */
export function failingMoves({ moves }: CellComparison): Move[] {
  const drifted = moves.filter(({ verdict }) => verdict === 'drifted');
  return drifted.length > 0 ? drifted : moves.filter(({ verdict }) => verdict === 'too close');
}

function driftSummary(failing: readonly Move[], { after }: CellComparison, cell: Cell): string {
  if (failing.length === 0) return 'its metrics are not those of the baseline';
  if (failing[0]!.verdict === 'drifted') return `${counted(failing.length, 'metric')} drifted`;
  const effort = after.method === 'exact' ? '' : ` after ${counted(after.fights, trialOf(cell))}`;
  return `too close to call${effort}: it has moved by about the tolerance, or the baseline was recorded for a looser one`;
}

/** The metrics that only the baseline has, and those that it should have and does not. */
export function unmatchedMetrics({ lost, unrecorded }: CellComparison): [label: string, names: readonly string[]][] {
  return [
    ['No longer measured', lost],
    ['Not in the baseline', unrecorded.filter((metric) => !isAddition(metric)).map(({ name }) => name)],
  ];
}

function driftDetails(failing: readonly Move[], comparison: CellComparison): string[] {
  const labeled = (label: string, items: readonly string[]): string[] =>
    items.length > 0 ? [`${label}: ${few(items, MOST_NAMED).join('; ')}`] : [];
  const causes = causesOf(comparison);
  return [
    ...labeled('Changed since the baseline', causes.length > 0 ? causes : [NO_CAUSE]),
    ...unmatchedMetrics(comparison).flatMap(([label, names]) => labeled(label, names)),
    ...alike(failing).map((moves) => movesText(moves, comparison)),
  ];
}

export function isUpdate({ baseline }: Checked): boolean {
  return baseline === 'written' || baseline === 'unchanged';
}

function driftFindings(checked: Checked): Finding[] {
  const { scenario, comparisons, newCells, lostCells } = checked;
  const status = isUpdate(checked) ? 'moved' : 'failed';
  const nameOf = (cell: CellName): string => `baseline of ${cellText(cell)}`;
  const start = startOf(scenario);
  const compared = comparisons.map((comparison): Finding => {
    const cell = scenario.cells[comparison.cell]!;
    const name = nameOf(cell);
    if (holds(comparison)) return { status: 'passed', name, summary: 'it has not drifted', details: [], at: start };
    const failing = failingMoves(comparison);
    const [summary, details] = [driftSummary(failing, comparison, cell), driftDetails(failing, comparison)];
    return { status, name, summary, details, at: blame(scenario, cell.variant, comparison) };
  });
  const unmatched = (cell: CellName, summary: string): Finding => ({
    status,
    name: nameOf(cell),
    summary,
    details: [],
    at: blame(scenario, cell.variant),
  });
  return [
    ...compared,
    ...newCells.map((cell) =>
      unmatched(scenario.cells[cell]!, 'the scenario has this cell, and the baseline does not'),
    ),
    ...lostCells.map((cell) => unmatched(cell, 'the baseline has this cell, and the scenario no longer does')),
  ];
}

/** One for each check on each cell, and then one for each cell against the baseline. */
export function findingsOf(checked: Checked): Finding[] {
  return [...checked.checks.map((result) => checkFinding(checked, result)), ...driftFindings(checked)];
}

function passedChecks({ scenario, checks }: Checked): string[] {
  return scenario.checks.flatMap((check) => {
    const results = checks.filter((result) => result.check === check);
    if (results.length === 0 || results.some(({ verdict }) => verdict !== 'passed')) return [];
    const closest = results.reduce((a, b) => (roomOf(b) < roomOf(a) ? b : a));
    const cell = cellText(scenario.cells[closest.cell]!);
    const place = results.length > 1 ? `in ${plain(results.length)} cells; in the closest, ${cell},` : `in ${cell}:`;
    return `${checkText(closest)} ${place} ${outcomeText(closest, scenario)}`;
  });
}

/** The share that is furthest from its baseline, which shows how much room there is. */
function largestMove(comparisons: readonly CellComparison[]): string {
  let largest = 0;
  for (const move of comparisons.flatMap(({ moves }) => moves)) {
    if (move.metric.unit === 'share') largest = Math.max(largest, Math.abs(sizeOf(move) ?? 0));
  }
  if (largest === 0) return 'every share is as recorded';
  return `no share differs by more than ${counted(Math.ceil(largest * 1000 - 1e-9) / 10, 'point')}, dice included`;
}

/** What went well, in a line for each check and one for the baseline. */
export function passesOf(checked: Checked): string[] {
  const steady = isUpdate(checked) ? [] : checked.comparisons.filter(holds);
  const baseline = steady.length > 0 ? [`no drift in ${counted(steady.length, 'cell')}: ${largestMove(steady)}`] : [];
  return [...passedChecks(checked), ...baseline];
}

/** What is worth knowing, and fails nothing. */
export function notesOf(checked: Checked): string[] {
  const { scenario, baseline, baselinePath, comparisons } = checked;
  const additions = comparisons.flatMap(({ unrecorded }) => unrecorded.filter(isAddition).map(({ name }) => name));
  const unwatched = listed(few([...new Set(additions)], MOST_NAMED));
  const onBaseline = {
    compared: unwatched && `The baseline does not have ${unwatched} yet; --update adds them.`,
    missing: `There is no ${baselinePath}, so drift is not watched; --update records it.`,
    written: `Wrote ${baselinePath}.`,
    unchanged: `Nothing has changed in ${baselinePath}.`,
  }[baseline];
  return [...scenario.notices, onBaseline].filter(Boolean);
}

/** How to accept a scenario's drift, if it has failed by drifting. The condition leads up to the command. */
export function updateAdvice(checked: Checked): { readonly condition: string; readonly command: string } | undefined {
  if (isSteady(checked) || isUpdate(checked)) return undefined;
  const { set = [], ...others } = checked.scenario.overrides;
  const first = set.length > 0 ? `, write ${listed([...set])} into the scenario first` : '';
  return {
    condition: `If the change is intended${first}`,
    command: command('check', checked.path, [...overrideWords(others), '--update']),
  };
}

/** `2 scenarios passed, 1 failed, and 1 could not be checked`. */
export function tallyText({ entries }: GateResult): string {
  const checked = entries.filter((entry) => 'passed' in entry);
  const passed = checked.filter((entry) => entry.passed).length;
  const counts = [
    [passed, 'passed'],
    [checked.length - passed, 'failed'],
    [entries.length - checked.length, 'could not be checked'],
  ] as const;
  const parts = counts.filter(([count]) => count > 0);
  return listed(parts.map(([count, fate], at) => `${at === 0 ? counted(count, 'scenario') : plain(count)} ${fate}`));
}
