import { CsvError, parse } from 'csv-parse/sync';
import { type Mistakes, refuse } from '../base/diagnostics.js';
import type { Source } from '../base/source.js';
import { fold } from './names.js';
import type { Leaf, MappingEntry } from './tree.js';
import { givenTwice } from './yaml.js';

type CsvRow = readonly Leaf[];

const DELIMITERS = [',', ';', '\t'];
const NAME_HEADINGS = ['name', 'combatant', 'monster', 'creature'];
const BLANK = /^([\p{Pd}−]*|n\/a)$/iu;
/** How far down, in characters, the header is looked for. */
const TOP = 20_000;

function records(text: string, delimiter: string, forgiving: boolean): { record: string[]; raw: string }[] {
  const lenient = { relax_column_count: true, relax_quotes: true, skip_records_with_error: forgiving };
  const options = { ...lenient, delimiter, record_delimiter: ['\r\n', '\n', '\r'], bom: true, ltrim: true, raw: true };
  return parse(text, options) as never;
}

/** The delimiter, and the row, under which the most headings are known. */
function findHeader(source: Source, isKnown: (heading: string) => boolean): { delimiter: string; index: number } {
  let best = { delimiter: ',', index: -1, score: 0 };
  for (const delimiter of DELIMITERS) {
    for (const [index, { record }] of records(source.text.slice(0, TOP), delimiter, true).entries()) {
      const score = record.filter(isKnown).length;
      if (score > best.score) best = { delimiter, index, score };
    }
  }
  const mend = 'Give it a row of headings, such as: name,hp,ac,damage';
  return best.score > 0 ? best : refuse('No row of this bestiary names a stat.', { source, start: 0, end: 1 }, mend);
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

/** Where commas do not separate the cells, 1,500 and 1.500 mean different things in different countries. */
function checkSeparator({ text, at }: Leaf, mistakes: Mistakes): void {
  if (!/^\D?[1-9]\d{0,2}[.,]\d{3}$/.test(text)) return;
  const mend = `For thousands, write ${text.replace(/[.,]/, '')}. For decimals, write ${text}0.`;
  mistakes.add({ cause: `${text} could have decimals or thousands.`, at, mend });
}

/** Spreadsheets save with semicolons where a comma marks decimals, so there 4,2 is no list. 12,14 may still be one. */
function withPoint(cell: Leaf): Leaf {
  return /^(\d,\d\d|\d+,\d)$/.test(cell.text) ? { ...cell, text: cell.text.replace(',', '.') } : cell;
}

/** A header, and the rows under it. */
export interface CsvTable {
  /** All but that of the names. */
  readonly headings: readonly Leaf[];
  /** One for each combatant, with the cells that are stats. */
  readonly combatants: readonly MappingEntry[];
}

type IsWord = (heading: string) => boolean;

function readTable(
  [header = [], ...rows]: readonly CsvRow[],
  delimiter: string,
  isStat: IsWord,
  mistakes: Mistakes,
): CsvTable {
  const keys = header.map(({ text }) => fold(text));
  const named = NAME_HEADINGS.map((heading) => keys.indexOf(heading)).find((column) => column >= 0);
  const isFilled = (column: number): boolean => rows.some((row) => row[column]?.text);
  const nameColumn = named ?? keys.findIndex((key, column) => !isStat(key) && isFilled(column));
  if (nameColumn < 0) refuse('No column holds the names.', header[0]?.at, 'Add one, headed "name".');
  const statColumns = new Map<string, number>();
  for (const [column, key] of keys.entries()) {
    const { text, at } = header[column]!;
    if (statColumns.has(key))
      mistakes.add(givenTwice({ name: header[statColumns.get(key)!]!.text }, { name: text, at }));
    else if (isStat(key)) statColumns.set(key, column);
  }
  const width = keys.findLastIndex((key, column) => key !== '' || column === nameColumn) + 1;

  const combatantOf = (row: CsvRow): MappingEntry[] => {
    const name = row[nameColumn];
    const entries = new Map<string, MappingEntry>();
    for (const [key, column] of statColumns) {
      const [value, heading] = [row[column], header[column]!];
      if (!value || BLANK.test(value.text)) continue;
      if (delimiter !== ',') checkSeparator(value, mistakes);
      entries.set(key, { name: heading.text, at: heading.at, value: delimiter === ';' ? withPoint(value) : value });
    }
    const extra = row.slice(width).find(({ text }) => text !== '');
    const mend = 'Give its column a heading, or put quotes round a value that holds a comma.';
    if (extra) mistakes.add({ cause: 'This cell is past the last heading.', at: extra.at, mend });
    if (name?.text) return [{ name: name.text, at: name.at, value: { kind: 'mapping', entries, at: name.at } }];
    if (entries.size > 0) mistakes.add({ cause: 'This row has stats, but no name.', at: row[0]!.at });
    return [];
  };
  const headings = header.filter(({ text }, column) => column !== nameColumn && text !== '');
  return { headings, combatants: rows.flatMap(combatantOf) };
}

const isName = (heading: string): boolean => NAME_HEADINGS.includes(fold(heading));

/** Whether a row holds headings, and no number. A sheet may have several, each with its own order of columns. */
function isHeader(row: CsvRow, meansStat: IsWord): boolean {
  const cells = row.map(({ text }) => text).filter((text) => text !== '');
  if (cells.length < 2 || cells.some((text) => /^\W*d?\d[^a-ce-z]*$/i.test(text))) return false;
  return cells.some(isName) || cells.filter(meansStat).length >= 2;
}

/** Reads a spreadsheet with one combatant a row. `meansStat` is also true of the usual headings of monster tables. */
export function readSheet(source: Source, isStat: IsWord, meansStat: IsWord, mistakes: Mistakes): CsvTable[] {
  const isKnown = (heading: string): boolean => isStat(heading) || isName(heading);
  const { delimiter, index } = findHeader(source, isKnown);
  const tables: CsvRow[][] = [];
  for (const [place, row] of rowsOf(source, delimiter).entries()) {
    const isRepeat = row.length > 1 && row.every(({ text }, column) => text === tables.at(-1)?.[0]?.[column]?.text);
    // Above the best header, a title is likelier than a header with one known heading.
    const counts = place > index || row.filter(({ text }) => isKnown(text)).length >= 2;
    if (isRepeat) continue;
    if (place === index || (counts && isHeader(row, meansStat))) tables.push([row]);
    else tables.at(-1)?.push(row);
  }
  const filled = tables.filter((rows) => rows.length > 1);
  return (filled.length > 0 ? filled : tables).map((rows) => readTable(rows, delimiter, isStat, mistakes));
}
