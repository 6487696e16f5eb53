/** Spreadsheets as tables: text with commas, semicolons or tabs, and the sheets of a workbook. */
import { CsvError, parse } from 'csv-parse/sync';
import { type Diagnostic, refuse } from '../../base/diagnostics.js';
import type { Source } from '../../base/source.js';
import { fold } from '../names.js';
import type { Leaf } from '../tree.js';
import { isBlank } from './shorthand.js';
import type { BestiaryRow, BestiaryTable, HeaderWords } from './table.js';

type CsvRow = readonly Leaf[];

const DELIMITERS = [',', ';', '\t'];
/** How far down, in characters, the header is looked for. */
const TOP = 20_000;

function records(text: string, delimiter: string, forgiving: boolean): { record: string[]; raw: string }[] {
  const lenient = { relax_column_count: true, relax_quotes: true, skip_records_with_error: forgiving };
  const options = { ...lenient, delimiter, record_delimiter: ['\r\n', '\n', '\r'], bom: true, ltrim: true, raw: true };
  return parse(text, options) as never;
}

const scoreOf = (cells: readonly string[], { isKnown, isUsual }: HeaderWords): number =>
  cells.reduce((score, cell) => score + (isKnown(cell) ? 1 : isUsual(cell) ? 0.5 : 0), 0);

/** The delimiter under which some row has the most known headings. */
function findDelimiter({ text }: Source, words: HeaderWords): string | undefined {
  const scores = DELIMITERS.map((delimiter) =>
    Math.max(0, ...records(text.slice(0, TOP), delimiter, true).map(({ record }) => scoreOf(record, words))),
  );
  return DELIMITERS[scores.indexOf(Math.max(1, ...scores))];
}

/** A workbook's text has no quotes, and no line break inside a cell. */
function plainRowsOf(source: Source): CsvRow[] {
  let start = 0;
  return source.text.split('\n').map((line) =>
    line.split('\t').map((cell): Leaf => {
      const at = { source, start, end: start + cell.length };
      start = at.end + 1;
      return { kind: 'leaf', text: cell.trim(), at };
    }),
  );
}

function rowsOf(source: Source, delimiter: string): CsvRow[] {
  let rowStart = 0;
  const place = ({ record, raw }: { record: string[]; raw: string }): CsvRow => {
    const line = raw.trim();
    const offset = Math.max(rowStart, source.text.indexOf(line, rowStart));
    rowStart = offset + line.length;
    let cursor = 0;
    return record.map((cell) => {
      const text = cell.trim();
      const start = Math.max(cursor, line.indexOf(text.split('"')[0]!, cursor));
      cursor = start + text.length;
      return { kind: 'leaf', text, at: { source, start: offset + start, end: offset + cursor } };
    });
  };
  try {
    return records(source.text, delimiter, false).map(place);
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const start = source.text.lastIndexOf('"');
    return refuse('A quote is never closed.', { source, start, end: start + 1 }, 'Close it, or remove it.');
  }
}

/** Where commas do not separate the cells, a comma or a point in a number means different things in different countries. */
function localized(cell: Leaf, delimiter: string | undefined): Leaf {
  const { text, at } = cell;
  if (delimiter === undefined || delimiter === ',') return cell;
  if (/^\D?[1-9]\d{0,2}[.,]\d{3}$/.test(text)) {
    const mend = `For thousands, write ${text.replace(/[.,]/, '')}. For decimals, write ${text}0.`;
    return { ...cell, refusal: { cause: `${text} could have decimals or thousands.`, at, mend } };
  }
  // Spreadsheets save with semicolons where a comma marks decimals, so there 4,2 is no list. 12,14 may still be one.
  return delimiter === ';' && /^(\d,\d\d|\d+,\d)$/.test(text) ? { ...cell, text: text.replace(',', '.') } : cell;
}

function strayCellIn(pastHeadings: CsvRow): Diagnostic | undefined {
  const stray = pastHeadings.find(({ text }) => text !== '');
  const mend = 'Give its column a heading, or put quotes around a value that holds a comma.';
  return stray && { cause: 'This cell is past the last heading.', at: stray.at, mend };
}

/** For a row with a cell too many. If its last is empty, nothing else shows that a comma has moved the others. */
function splitNumberIn(row: CsvRow): Diagnostic | undefined {
  const place = row.findIndex(({ text }, at) => /^[1-9]\d{0,2},\d{3}$/.test(`${text},${row[at + 1]?.text}`));
  if (place < 0) return undefined;
  const [first, second] = [row[place]!, row[place + 1]!];
  return {
    cause: `This row has a cell too many, so ${first.text},${second.text} could be one number or two.`,
    at: { ...first.at, end: second.at.end },
    mend: `For one, write ${first.text}${second.text}. For two, take the last comma off the row.`,
  };
}

function tableOf([header = [], ...below]: readonly CsvRow[], delimiter: string | undefined): BestiaryTable {
  const filled = below.filter((row) => row.some(({ text }) => text !== ''));
  const widthOf = (row: CsvRow): number => row.findLastIndex(({ text }) => text !== '') + 1;
  // In text, a cell past the last heading may have been pushed there by a comma. In a workbook it is a column.
  const widest = delimiter ? header : filled.reduce((best, row) => (widthOf(row) > widthOf(best) ? row : best), header);
  const width = widthOf(widest);
  // A column with no heading may hold the names. It is called by its number, as a note is.
  const named = widest
    .slice(0, width)
    .map((cell, column) =>
      header[column]?.text ? header[column] : { ...(header[column] ?? cell), text: `#${column + 1}` },
    );
  const columns = new Map(named.map(({ text }, column) => [fold(text), column] as const).reverse());
  // Some programs end every row with a comma.
  const usualLength = filled.reduce((least, row) => Math.min(least, row.length), filled.length > 1 ? Infinity : 0);
  const rowOf = (row: CsvRow): BestiaryRow => {
    const isLong = delimiter === ',' && row.length > Math.max(header.length, usualLength);
    return {
      at: row[0]!.at,
      problem: strayCellIn(row.slice(width)) ?? (isLong ? splitNumberIn(row) : undefined),
      cell(heading) {
        const cell = row[columns.get(heading) ?? -1];
        return cell && localized(cell, delimiter);
      },
    };
  };
  return { isSheet: true, headings: named, rows: filled.map(rowOf) };
}

/** Whether a row holds headings, and no number. A sheet may have several, each with its own order of columns. */
function isHeader(row: CsvRow, { isName, isUsual }: HeaderWords): boolean {
  const cells = row.map(({ text }) => text).filter((text) => text !== '');
  if (cells.length < 2 || cells.some((text) => /^\W*d?\d[^a-ce-z]*$/i.test(text.slice(0, 100)))) return false;
  // In `Undead, Creature`, the second is only a kind of monster.
  return (cells.length > 2 ? cells : cells.slice(0, 1)).some(isName) || cells.filter(isUsual).length >= 2;
}

/**
 * Whether a row has words wherever the table above has numbers, as a header in other words does. To take it for a
 * combatant would read the rows below it in the wrong order. `previous` is the row just above, which may be empty.
 */
function breaksOff(row: CsvRow, previous: CsvRow, table: readonly CsvRow[], words: HeaderWords): boolean {
  const hasDigit = (cell: Leaf | undefined): boolean => /(?<!thac)\d/i.test(cell?.text ?? '');
  const [header = [], ...above] = table.slice(0, 5);
  const isNumeric = (column: number, heading = header[column]?.text ?? ''): boolean =>
    above.some((one) => hasDigit(one[column])) && words.isKnown(heading) && !words.isName(heading);
  if (row.some((cell, column) => hasDigit(cell) && isNumeric(column))) return false;
  const numeric = row.filter((_, column) => isNumeric(column));
  const texts = new Set(numeric.map(({ text }) => text).filter((text) => !isBlank(text)));
  const isSetApart = previous.every(({ text }) => text === '');
  return [...texts].some(words.isUsual)
    ? texts.size >= 2
    : isSetApart && texts.size >= 3 && texts.size === numeric.length;
}

/** One table for each header, and none if no row names a stat. */
export function readSheet(source: Source, words: HeaderWords, isOfWorkbook = false): BestiaryTable[] {
  const tables = isOfWorkbook ? tablesIn(plainRowsOf(source), undefined, words) : [];
  if (tables.length > 0) return tables;
  // A CSV file that was opened with the wrong separator, and saved as a workbook, has each row in one cell.
  const delimiter = findDelimiter(source, words);
  return delimiter === undefined ? [] : tablesIn(rowsOf(source, delimiter), delimiter, words);
}

function tablesIn(rows: readonly CsvRow[], delimiter: string | undefined, words: HeaderWords): BestiaryTable[] {
  const top = rows.filter((row) => row[0]!.at.start < TOP);
  const scores = top.map((row) =>
    scoreOf(
      row.map(({ text }) => text),
      words,
    ),
  );
  const best = Math.max(1, ...scores);
  const index = scores.indexOf(best);
  if (index < 0) return [];
  const tables: CsvRow[][] = [];
  for (const [place, row] of rows.entries()) {
    const isRepeat = row.length > 1 && row.every(({ text }, column) => text === tables.at(-1)?.[0]?.[column]?.text);
    // Above the best header, a title is likelier than a header with one known heading.
    const counts = place > index || row.filter(({ text }) => words.isKnown(text)).length >= 2;
    if (isRepeat) continue;
    const isNew = place > index && breaksOff(row, rows[place - 1]!, tables.at(-1)!, words);
    if (place === index || isNew || (counts && isHeader(row, words))) tables.push([row]);
    else tables.at(-1)?.push(row);
  }
  const filled = tables.filter((table) => table.length > 1);
  return (filled.length > 0 ? filled : tables).map((table) => tableOf(table, delimiter));
}
