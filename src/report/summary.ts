import { marginOf } from '../analysis/intervals.js';
import type { Results } from '../analysis/results.js';
import type { Scenario } from '../scenario/scenario.js';
import { abandonedWarning, answerOf, bylineOf, stalemateWarning } from './answer/answer.js';
import {
  briefDifference,
  changeLines,
  comparisonText,
  differenceIn,
  otherVariants,
  WITHIN_NOISE,
} from './comparison.js';
import { figureText, intervalText, isKnown, NOISE, plain } from './format.js';
import { type Case, caseOf, headlineKeys, type Key, ownerOf, placeOf, read, type Study, studyOf } from './study.js';
import { paragraph, type Terminal, type TextColumn, textTable } from './terminal.js';
import { metricLabel, quoted } from './words.js';

/** A sweep of up to this many cells is listed whole. */
const MOST_ROWS = 30;

/** More lines of changes than this would push the answer off the screen. */
const MOST_CHANGE_LINES = 24;

function rowsOf(study: Study): readonly Case[] {
  const { scenario, at, cases } = study;
  if (at === undefined || scenario.cells.length > MOST_ROWS) return cases;
  const variantOf = (variant: string): string => (scenario.variants.length > 1 ? `${variant}, ` : '');
  return scenario.cells.map(({ variant }, index) => caseOf(study, index, variantOf(variant) + placeOf(study, index)));
}

function labelsOf(rows: readonly Case[]): TextColumn {
  return { heading: '', cells: rows.map(({ label }) => label), left: true };
}

/** A column for each headline metric that any of the rows has something to say of. */
function metricColumns(study: Study, rows: readonly Case[], textOf: (row: Case, key: Key) => string): TextColumn[] {
  return headlineKeys(study).flatMap((key) => {
    const cells = rows.map((row) => textOf(row, key));
    const { metric, cell } = ownerOf(study.cases, key);
    return cells.some(Boolean) ? { heading: metricLabel(metric, cell), cells } : [];
  });
}

function spelled(spell: typeof figureText): (row: Case, key: Key) => string {
  return (row, key) => {
    const reading = read(row, key(row));
    return reading ? spell(reading.estimate, reading.metric, row.result) : '';
  };
}

/** One case reads best down the page, where there is room for its intervals. */
function listOf(study: Study, terminal: Terminal): string[] {
  const { first } = study;
  const keys = headlineKeys(study);
  const isSampled = first.result.method === 'sampled';
  const column = (heading: string, spell: typeof figureText): TextColumn => ({
    heading,
    cells: keys.map((key) => spelled(spell)(first, key)),
  });
  const labels = keys.map((key) => metricLabel(first.metrics.get(key(first))!, first.cell));
  const figures = isSampled
    ? [column('figure', figureText), column('95% interval', intervalText)]
    : [column('exactly', figureText)];
  return textTable([{ heading: '', cells: labels, left: true }, ...figures], terminal);
}

function sharpnessText(study: Study, rows: readonly Case[]): string {
  const keys = headlineKeys(study);
  const margins = rows
    .filter(({ result }) => result.method === 'sampled')
    .flatMap((row) => keys.map((key) => read(row, key(row))))
    .map((reading) => (reading?.metric.unit === 'share' && isKnown(reading.estimate) ? marginOf(reading.estimate) : 0));
  if (margins.length === 0) return 'These figures are exact.';
  return `Shares are good to ±${plain(Math.ceil(Math.max(...margins) * 10_000) / 100)} points or better, with 95% confidence.`;
}

function tableOf(study: Study, terminal: Terminal): string[] {
  const rows = rowsOf(study);
  const place =
    rows === study.cases && study.at
      ? paragraph(`At ${study.at} (the report has the whole sweep)`, terminal, 'bold')
      : [];
  if (rows.length === 1) return [...place, ...listOf(study, terminal)];
  return [
    ...place,
    ...textTable([labelsOf(rows), ...metricColumns(study, rows, spelled(figureText))], terminal),
    ...paragraph(sharpnessText(study, rows), terminal, 'dim'),
  ];
}

/** One variant's differences come with their intervals, and those of several in a table like the first. */
function differencesOf(study: Study, terminal: Terminal): string[] {
  const others = study.cases.filter(({ against }) => against);
  const heading = paragraph(
    `Change from ${quoted(study.first.cell.variant)}${study.at ? `, at ${study.at}` : ''}`,
    terminal,
    'bold',
  );
  if (others.length === 1) {
    const columns = metricColumns(study, others, (one, key) =>
      differenceIn(one, key) ? comparisonText(one, key) : '',
    );
    const labels = { heading: '', cells: columns.map(({ heading }) => heading), left: true };
    const changes = { heading: others[0]!.label, cells: columns.map(({ cells }) => cells[0]!), left: true };
    return [...heading, ...textTable([labels, changes], terminal)];
  }
  const columns = metricColumns(
    study,
    others,
    (one, key) => briefDifference(one, key)?.size.replace(WITHIN_NOISE, 'noise') ?? '',
  );
  const isAnyNoise = columns.some(({ cells }) => cells.includes('noise'));
  const key = `In percentage points or rounds.${isAnyNoise ? ` A change marked “noise” ${NOISE}: its 95% interval holds 0.` : ''}`;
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
  const blocks = [
    [...paragraph(scenario.title, terminal, 'bold'), ...paragraph(bylineOf(study).join(' · '), terminal, 'dim')],
    [...paragraph(headline!, terminal, 'cyan'), ...rest.flatMap((text) => paragraph(text, terminal))],
    ...warnings.map((text) => paragraph(text, terminal, 'yellow')),
    tableOf(study, terminal),
    ...(scenario.variants.length > 1 ? [differencesOf(study, terminal), changesOf(study, terminal)] : []),
  ];
  return `${blocks.map((lines) => lines.join('\n')).join('\n\n')}\n`;
}
