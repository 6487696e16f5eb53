import type { Odds } from '../analysis/odds.js';
import { counted, fixed, plain } from './format.js';
import { paint, paragraph, type Terminal } from './terminal.js';

const CHANCE_WIDTH = 10;
const BAR_WIDTH = 30;
const EIGHTHS = ['', '▏', '▎', '▍', '▌', '▋', '▊', '▉'];

/** The least share that two decimals of a percentage can show. */
const VISIBLE = 0.000_05;
const MOST_ROWS = 1_000;

export function chanceText(share: number): string {
  if (share < VISIBLE) return '<0.01%';
  return share > 1 - VISIBLE && share < 1 - 1e-12 ? '>99.99%' : `${fixed(share * 100, 2)}%`;
}

function bar(length: number): string {
  const eighths = Math.round(length * 8);
  return '█'.repeat(eighths >> 3) + EIGHTHS[eighths & 7];
}

/** Tails too thin to show are left out, and of a long table only one row in `stride` is kept. */
export function shownOutcomes({ outcomes }: Pick<Odds, 'outcomes'>): { rows: Odds['outcomes']; stride: number } {
  const likely = outcomes.filter(({ atLeast, atMost }) => Math.min(atLeast, atMost) >= VISIBLE);
  const stride = Math.ceil(likely.length / MOST_ROWS);
  return { rows: likely.filter((_, index) => index % stride === 0), stride };
}

/** A table with a bar for each result. */
export function oddsText({ dice, mean, standardDeviation, outcomes }: Odds, terminal: Terminal): string {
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
    `${paint(dice, 'bold', terminal)}: mean ${plain(mean, 4)}, standard deviation ${plain(standardDeviation, 4)}`,
    '',
    paint(line('result', ['exactly', 'at least', 'at most']), 'dim', terminal),
    ...lines.map((text, index) => `${text}  ${paint(bar(rows[index]!.exactly * scale), 'cyan', terminal)}`.trimEnd()),
    ...(hidden > 0
      ? ['', ...paragraph(`${why} --json gives the other ${counted(hidden, 'result')}.`, terminal, 'dim')]
      : []),
  ].join('\n');
}
