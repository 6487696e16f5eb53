import type { Odds } from '../analysis/odds.js';
import { counted, fixed, plain } from './format.js';
import { paint, paragraph, type Terminal, textTable } from './terminal.js';

const CHANCE_WIDTH = 10;
const BAR_WIDTH = 30;
const EIGHTHS = ['', '▏', '▎', '▍', '▌', '▋', '▊', '▉'];

/** The least share that two decimals of a percentage can show. */
const VISIBLE = 0.000_05;
const MOST_ROWS = 1_000;
/** A result this likely, such as a miss, is shown however long the table is. */
const SPIKE = 0.005;
const LONGEST_LABEL = 28;

export function chanceText(share: number): string {
  if (share < VISIBLE) return '<0.01%';
  // Dice often give an exact half, such as 48.125%, which should round up whatever error its sum has.
  return share > 1 - VISIBLE && share < 1 - 1e-12 ? '>99.99%' : `${fixed(share * 100 + 1e-10, 2)}%`;
}

function bar(length: number): string {
  const eighths = Math.round(length * 8);
  return '█'.repeat(eighths >> 3) + EIGHTHS[eighths & 7];
}

/** Tails too thin to show are left out, and of a long table only one row in `stride` is kept. */
export function shownOutcomes({ outcomes }: Pick<Odds, 'outcomes'>): { rows: Odds['outcomes']; stride: number } {
  const likely = outcomes.filter(({ atLeast, atMost }) => Math.min(atLeast, atMost) >= VISIBLE);
  const stride = Math.ceil(likely.length / MOST_ROWS);
  return { rows: likely.filter(({ exactly }, index) => index % stride === 0 || exactly >= SPIKE), stride };
}

/** What to call a roll among others: a long one that has no name goes by its place. */
export const labelOf = ({ name, dice }: Odds, place: number): string =>
  name ?? (dice.length <= LONGEST_LABEL ? dice : `Roll ${place + 1}`);

export const meanText = ({ isYesOrNo, mean }: Odds): string =>
  isYesOrNo ? (mean === 0 ? '0%' : chanceText(mean)) : plain(mean, 4);

/** The figures by which rolls are compared, a column for each. */
export function summaryColumns(rolls: readonly Odds[]): { heading: string; cells: string[] }[] {
  const quantile = (roll: Odds, share: number): string =>
    plain(roll.outcomes.find(({ atMost }) => atMost >= share - 1e-12)!.value, 4);
  const ofAmounts = (textOf: (roll: Odds) => string): string[] =>
    rolls.map((roll) => (roll.isYesOrNo ? '–' : textOf(roll)));
  const columns = [
    { heading: 'Mean', cells: rolls.map(meanText) },
    { heading: 'Standard deviation', cells: ofAmounts(({ standardDeviation }) => plain(standardDeviation, 4)) },
    { heading: 'Median', cells: ofAmounts((roll) => quantile(roll, 0.5)) },
    { heading: 'Middle 90%', cells: ofAmounts((roll) => `${quantile(roll, 0.05)} to ${quantile(roll, 0.95)}`) },
  ];
  return rolls.every(({ isYesOrNo }) => isYesOrNo) ? [{ ...columns[0]!, heading: 'Chance' }] : columns;
}

/** A table with a bar for each result. */
function rollText(roll: Odds, terminal: Terminal): string {
  const { name, dice, meaning, isYesOrNo, mean, standardDeviation, outcomes } = roll;
  const title = paint(name ?? dice, 'bold', terminal);
  if (isYesOrNo) return `${title}: chance ${meanText(roll)}`;
  const { rows, stride } = shownOutcomes({ outcomes });
  const width = Math.max(...rows.map(({ value }) => plain(value, 4).length), 'result'.length);
  const line = (result: string, chances: readonly string[]): string =>
    result.padStart(width) + chances.map((text) => text.padStart(CHANCE_WIDTH)).join('');
  const lines = rows.map((row) => line(plain(row.value, 4), [row.exactly, row.atLeast, row.atMost].map(chanceText)));
  const room = Math.max(0, Math.min(BAR_WIDTH, terminal.width - lines[0]!.length - 2));
  const scale = room / Math.max(...rows.map(({ exactly }) => exactly));
  const hidden = outcomes.length - rows.length;
  const why = stride > 1 ? `The table shows one result in ${stride}.` : 'The far tails are too unlikely to show.';
  return [
    `${title}: mean ${plain(mean, 4)}, standard deviation ${plain(standardDeviation, 4)}`,
    ...(meaning ? paragraph(meaning, terminal, 'dim') : []),
    '',
    paint(line('result', ['exactly', 'at least', 'at most']), 'dim', terminal),
    ...lines.map((text, index) => `${text}  ${paint(bar(rows[index]!.exactly * scale), 'cyan', terminal)}`.trimEnd()),
    ...(hidden > 0
      ? ['', ...paragraph(`${why} --json gives the other ${counted(hidden, 'result')}.`, terminal, 'dim')]
      : []),
  ].join('\n');
}

/** Each roll's table and, under several, their means and spreads side by side. */
export function oddsText(rolls: readonly Odds[], terminal: Terminal): string {
  if (rolls.length === 1) return rollText(rolls[0]!, terminal);
  const labels = rolls.map(({ name, dice }) => name ?? dice);
  const columns = [{ heading: 'Roll', cells: labels, left: true }, ...summaryColumns(rolls)];
  const summary = textTable(
    columns.map((column) => ({ ...column, heading: column.heading.toLowerCase() })),
    terminal,
  );
  const tables = rolls.filter(({ isYesOrNo }) => !isYesOrNo).map((roll) => rollText(roll, terminal));
  return [...tables, summary.join('\n')].join('\n\n');
}
