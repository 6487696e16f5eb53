import { marginOf } from '../analysis/intervals.js';
import type { Results } from '../analysis/results.js';
import type { Scenario } from '../scenario/scenario.js';
import { abandonedWarning, answerOf, bylineOf, stalemateWarning } from './answer/answer.js';
import { type Case, casesOf, type Key, read, valueIn } from './case.js';
import { briefDifference, changeLines, comparisonText, mayDiffer, otherVariants, WITHIN_NOISE } from './comparison.js';
import { figureText, intervalText, isKnown, NOISE, plain } from './format.js';
import { briefText, changeUnits, headlineKeys, leadingKey, shownKeys, trimmed } from './headlines.js';
import { headingOf } from './labels.js';
import { cellLabel, type Study, studyOf } from './study.js';
import { detailBlocks, gridBlocks, timelineBlocks } from './summary-details.js';
import { paragraph, type Terminal, type TextColumn, textTable } from './terminal.js';
import { quoted } from './words.js';

/** A sweep of up to this many cells is listed whole. */
const MOST_ROWS = 30;

/** And a sweep of sides, which is ranked, up to this many. */
const MOST_RANKED = 500;

/** More lines of changes than this would push the answer off the screen. */
const MOST_CHANGE_LINES = 24;

function rowsOf(study: Study): readonly Case[] {
  const { scenario, at, cases } = study;
  if (study.axes.length === 1 && study.axes[0]!.isUnordered && scenario.cells.length <= MOST_RANKED) {
    const labelOf = (index: number): string => cellLabel(study, index).replace(`${study.axes[0]!.title} = `, '');
    const [all, key] = [casesOf(study, [...scenario.cells.keys()], labelOf), leadingKey(study)];
    const rank = (one: Case): number => valueIn(one.against ?? one, key);
    return all.toSorted((a, b) => rank(a) - rank(b) || a.point - b.point);
  }
  if (at === undefined || scenario.cells.length > MOST_ROWS) return cases;
  return casesOf(study, [...scenario.cells.keys()], (index) => cellLabel(study, index));
}

function labelsOf(rows: readonly Case[]): TextColumn {
  return { heading: '', cells: rows.map(({ label }) => label), left: true };
}

function metricColumns(
  cases: readonly Case[],
  rows: readonly Case[],
  keys: readonly Key[],
  textOf: (row: Case, key: Key) => string,
): TextColumn[] {
  return keys.map((key) => ({ heading: headingOf(cases, key), cells: rows.map((row) => textOf(row, key)) }));
}

/** One case reads best down the page, where there is room for its intervals. */
function listColumns(one: Case, keys: readonly Key[]): TextColumn[] {
  const readings = keys.map((key) => read(one, key)!);
  const column = (heading: string, spell: typeof figureText): TextColumn => ({
    heading,
    cells: readings.map(({ estimate, metric }) => spell(estimate, metric, one.result)),
  });
  const figures =
    one.result.method === 'sampled'
      ? [column('figure', figureText), column('95% interval', intervalText)]
      : [column('exactly', figureText)];
  return [{ heading: '', cells: keys.map((key) => headingOf([one], key)), left: true }, ...figures];
}

function sharpnessText(rows: readonly Case[], keys: readonly Key[]): string {
  if (rows.every(({ result }) => result.method === 'exact')) return 'These figures are exact.';
  const margins = rows
    .flatMap((row) => keys.map((key) => read(row, key)))
    .flatMap((reading) =>
      reading?.metric.unit === 'share' && isKnown(reading.estimate) ? marginOf(reading.estimate) : [],
    );
  if (margins.length === 0) return '';
  return `Shares are good to ±${plain(Math.ceil(Math.max(...margins) * 10_000) / 100)} points or better, with 95% confidence.`;
}

function tableOf(study: Study, rows: readonly Case[], terminal: Terminal): string[] {
  const { keys, remark } = trimmed(rows, headlineKeys(study), study.scenario.show);
  const isList = rows.length === 1;
  const key = [isList ? '' : sharpnessText(rows, keys), remark].filter(Boolean).join(' ');
  return [
    ...(rows === study.cases && study.at
      ? paragraph(`At ${study.at} (the report has the whole sweep)`, terminal, 'bold')
      : []),
    ...textTable(
      isList ? listColumns(rows[0]!, keys) : [labelsOf(rows), ...metricColumns(rows, rows, keys, briefText)],
      terminal,
    ),
    ...(key ? paragraph(key, terminal, 'dim') : []),
  ];
}

/** One variant's differences come with their intervals, and those of several in a table like the first. */
function differencesOf(study: Study, terminal: Terminal): string[] {
  const { cases, first, at } = study;
  const others = cases.filter(({ against }) => against);
  const heading = paragraph(`Change from ${quoted(first.cell.variant)}${at ? `, at ${at}` : ''}`, terminal, 'bold');
  const keys = headlineKeys(study).filter((key) => mayDiffer(others, key));
  if (keys.length === 0) return [...heading, ...paragraph('None in the figures that can be compared.', terminal)];
  if (others.length === 1) {
    const labels = { heading: '', cells: keys.map((key) => headingOf(cases, key)), left: true };
    const changes = {
      heading: others[0]!.label,
      cells: keys.map((key) => comparisonText(others[0]!, key)),
      left: true,
    };
    return [...heading, ...textTable([labels, changes], terminal)];
  }
  const columns = metricColumns(
    cases,
    others,
    keys,
    (one, key) => briefDifference(one, key)?.size.replace(WITHIN_NOISE, 'noise') ?? '',
  );
  const isAnyNoise = columns.some(({ cells }) => cells.includes('noise'));
  const key = `In ${changeUnits(study)}.${isAnyNoise ? ` A change marked “noise” ${NOISE}: its 95% interval holds 0.` : ''}`;
  return [...heading, ...textTable([labelsOf(others), ...columns], terminal), ...paragraph(key, terminal, 'dim')];
}

function changesOf(study: Study, terminal: Terminal): string[] {
  const listed = (isBrief: boolean): string[] =>
    otherVariants(study).flatMap((one) => [
      ...paragraph(one.cell.variant, terminal),
      ...changeLines(one, isBrief).flatMap((line) => paragraph(line, terminal, 'dim', 2)),
    ]);
  const [whole, brief] = [listed(false), listed(true)];
  const isCut = whole.length > Math.max(MOST_CHANGE_LINES, brief.length);
  const rest = paragraph('The report also lists the stats and options that only some variants have.', terminal, 'dim');
  return [
    ...paragraph(`What differs from ${quoted(study.first.cell.variant)}`, terminal, 'bold'),
    ...(isCut ? [...brief, ...rest] : whole),
  ];
}

/** What `run` prints: the answer, the table of variants, and how each differs from the first. */
export function summaryText(scenario: Scenario, results: Results, terminal: Terminal): string {
  const study = studyOf(scenario, results);
  const [headline, ...rest] = answerOf(study);
  const warnings = [stalemateWarning(study), abandonedWarning(study)].filter((text) => text !== undefined);
  const grids = gridBlocks(study, terminal);
  const figures = [...grids, tableOf(study, grids.length > 0 && study.at ? study.cases : rowsOf(study), terminal)];
  const isShown = shownKeys(study).length > 0;
  const blocks = [
    [...paragraph(scenario.title, terminal, 'bold'), ...paragraph(bylineOf(study).join(' · '), terminal, 'dim')],
    ...(isShown ? figures : []),
    [...paragraph(headline!, terminal, 'cyan'), ...rest.flatMap((text) => paragraph(text, terminal))],
    ...warnings.map((text) => paragraph(text, terminal, 'yellow')),
    ...(isShown ? [] : figures),
    ...timelineBlocks(study, terminal),
    ...detailBlocks(study, terminal),
    ...(scenario.variants.length > 1 ? [differencesOf(study, terminal), changesOf(study, terminal)] : []),
  ];
  return `${blocks.map((lines) => lines.join('\n')).join('\n\n')}\n`;
}
