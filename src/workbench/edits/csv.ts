/** The least changes to the text of a CSV file. Row 0 is its first, and blank lines are not rows. */
import { refuse } from '../../base/diagnostics.js';
import type { TextChange } from '../../base/source.js';
import { insertion, lineBreakOf, removal } from './changes.js';
import { delimiterOf, type PlacedRow, placedRows } from './csv-layout.js';

function read(text: string): { delimiter: string; rows: PlacedRow[] } {
  const delimiter = delimiterOf(text);
  const isBlank = ({ cells, from, to }: PlacedRow): boolean => cells.length === 1 && !text.slice(from, to).trim();
  return { delimiter, rows: placedRows(text, delimiter).filter((row) => !isBlank(row)) };
}

const cellText = (value: string, delimiter: string): string =>
  value.includes(delimiter) || /["\r\n]/.test(value) ? `"${value.replaceAll('"', '""')}"` : value;

const rowOf = (rows: readonly PlacedRow[], row: number): PlacedRow =>
  rows[row] ?? refuse(`There is no row ${row + 1}.`);

export const csvCells = (text: string): string[][] =>
  read(text).rows.map(({ cells }) => cells.map(({ value }) => value));

export function setCsvCell(text: string, row: number, column: number, value: string): TextChange[] {
  const { delimiter, rows } = read(text);
  const { cells, to } = rowOf(rows, row);
  const cell = cells[column];
  if ((cell?.value ?? '') === value) return [];
  // A row of one empty cell must not become a blank line.
  const insert = cellText(value, delimiter) || (cells.length === 1 ? '""' : '');
  if (!cell) return [insertion(to, delimiter.repeat(column - cells.length + 1) + insert)];
  return [{ from: cell.from + text.slice(cell.from, cell.to).search(/[^ ]|$/), to: cell.to, insert }];
}

/** It goes before `row`, or last if there is no such row. */
export function insertCsvRow(text: string, row: number, values: readonly string[]): TextChange[] {
  const { delimiter, rows } = read(text);
  const line = values.map((value) => cellText(value, delimiter)).join(delimiter) || '""';
  const last = rows.at(-1);
  if (last && !rows[row]) return [insertion(last.to, lineBreakOf(text) + line)];
  return [insertion(rows[row]?.from ?? text.length, line + lineBreakOf(text))];
}

export function deleteCsvRow(text: string, row: number): TextChange[] {
  const { from, next } = rowOf(read(text).rows, row);
  return [removal(from, next)];
}

export function appendCsvColumn(text: string, heading: string): TextChange[] {
  const { delimiter, rows } = read(text);
  if (rows.length === 0) return insertCsvRow(text, 0, [heading]);
  const width = rows.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  return rows.map(({ cells, to }, row) =>
    insertion(to, delimiter.repeat(width - cells.length + 1) + (row === 0 ? cellText(heading, delimiter) : '')),
  );
}

export function deleteCsvColumn(text: string, column: number): TextChange[] {
  return read(text).rows.flatMap(({ cells }) => {
    const [before, cell, after] = [cells[column - 1], cells[column], cells[column + 1]];
    if (!cell) return [];
    return [before ? removal(before.to, cell.to) : removal(cell.from, after?.from ?? cell.to)];
  });
}
