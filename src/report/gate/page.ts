import type { Basis } from '../../analysis/results.js';
import type { Cell } from '../../fight/cell.js';
import { type CellComparison, holds, type Move } from '../../gate/comparison.js';
import type { Broken, Checked, GateResult } from '../../gate/result.js';
import { bullets, commandLine, figure, folded, lead, note, table, warning } from '../elements.js';
import { counted } from '../format.js';
import { type Content, type Html, html } from '../html.js';
import type { Page, Section } from '../shell.js';
import { listed, trialOf } from '../words.js';
import { failingMoves, findingsOf, isUpdate, passesOf, tallyText, unmatchedMetrics, updateAdvice } from './findings.js';
import { gateOverview, sharesChart } from './overview.js';
import { causesOf, cellText, few, isPastTolerance, moveWords } from './phrases.js';

/** Cells of one scenario that get a chart and tables of their own. The rest get a line. */
const MOST_IN_FULL = 12;
const MOST_LINES = 500;

function basisText({ method, fights }: Basis, cell: Cell): string {
  return method === 'exact' ? 'the exact answer' : counted(fights, trialOf(cell));
}

function movesTable(moves: readonly Move[], comparison: CellComparison): Html {
  const words = moves.map((move) => moveWords(move, comparison));
  return table([
    { heading: 'Metric', cells: words.map(({ metric }) => metric) },
    { heading: 'Before', cells: words.map(({ before }) => before) },
    { heading: 'After', cells: words.map(({ after }) => after) },
    {
      heading: 'Change',
      cells: words.map(({ change }, at) =>
        moves[at]!.verdict === 'drifted' ? html`<span class="change">${change}</span>` : change,
      ),
    },
    { heading: 'Tolerance', cells: words.map(({ allowed }) => allowed) },
    { heading: 'Verdict', cells: words.map(({ verdict }) => verdict), left: true },
  ]);
}

function labeledList(label: string, items: readonly string[]): Content {
  return items.length > 0 && html`<p>${label}:</p>${bullets(items.map((item) => html`<code>${item}</code>`))}`;
}

function comparisonContent({ scenario }: Checked, comparison: CellComparison, isCharted: boolean): Html {
  const failing = failingMoves(comparison);
  const rest = comparison.moves.filter((move) => !failing.includes(move));
  const doubtful = rest.filter((move) => move.verdict !== 'steady' || isPastTolerance(move));
  const others = rest.filter((move) => !doubtful.includes(move));
  const shown = [...failing, ...doubtful];
  const chart = isCharted && sharesChart(comparison);
  const cell = scenario.cells[comparison.cell]!;
  return html`<h3>${cellText(cell)}</h3>
${labeledList('Changed since the baseline', causesOf(comparison))}
${unmatchedMetrics(comparison).map(([label, names]) => labeledList(label, names))}
${chart && figure(chart)}${shown.length > 0 && movesTable(shown, comparison)}
${others.length > 0 && folded(`${counted(others.length, 'other metric')} within the tolerance`, movesTable(others, comparison))}
${note(`Before: ${basisText(comparison.before, cell)}. After: ${basisText(comparison.after, cell)}.`)}`;
}

function notableLines(checked: Checked): string[] {
  return findingsOf(checked).flatMap(({ status, name, summary }) => (status === 'passed' ? [] : `${name}: ${summary}`));
}

function scenarioSection(checked: Checked, index: number, all: readonly Checked[]): Section {
  const moved = checked.comparisons.filter((comparison) => !holds(comparison));
  // The first screen has the chart of a lone cell.
  const isCharted = moved.length > 1 || all.length > 1;
  const [accept, passes] = [updateAdvice(checked), passesOf(checked)];
  const content: Content = [
    note(`${checked.path}${isUpdate(checked) ? ', whose baseline now holds the figures after' : ''}`),
    bullets(few(notableLines(checked), MOST_LINES)),
    accept && html`<p>${accept.condition}:</p>${commandLine(accept.command)}<p>Then commit the baseline.</p>`,
    moved.slice(0, MOST_IN_FULL).map((comparison) => comparisonContent(checked, comparison, isCharted)),
    moved.length > MOST_IN_FULL && note(`Only the first ${MOST_IN_FULL} cells that moved are shown in full.`),
    passes.length > 0 && folded('What holds', bullets(passes)),
  ];
  return { id: `scenario-${index + 1}`, title: checked.scenario.title, content };
}

function isNotable(entry: Checked | Broken): entry is Checked {
  return 'passed' in entry && notableLines(entry).length > 0;
}

/** Whether any scenario failed or moved. */
export function needsPage({ entries }: GateResult): boolean {
  return entries.some(isNotable);
}

/** Before against after, for each scenario that failed or moved. */
export function gatePage(result: GateResult): Page {
  const { entries } = result;
  const steady = entries
    .filter((entry) => 'passed' in entry && notableLines(entry).length === 0)
    .map(({ path }) => path);
  const broken = entries.filter((entry) => 'error' in entry);
  const overview = gateOverview(entries.filter(isNotable));
  return {
    title: 'Before and after',
    byline: ['woundlab check', counted(entries.length, 'scenario')],
    opening: [
      lead([`${tallyText(result)}.`, ...(overview ? [overview.sentence] : [])], overview && figure(overview.chart)),
      broken.map(({ path }) => warning(`${path} could not be checked.`)),
      steady.length > 0 && note(`Nothing failed or moved in ${listed(few(steady, MOST_IN_FULL))}.`),
    ],
    sections: entries.filter(isNotable).map(scenarioSection),
  };
}
