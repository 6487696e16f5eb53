/** Any kind of bestiary file, as tables. */
import { type Mistakes, refuse } from '../../base/diagnostics.js';
import type { Source, Span } from '../../base/source.js';
import { isWorkbook } from '../decode.js';
import { Names } from '../names.js';
import type { Leaf } from '../tree.js';
import { readData } from './json.js';
import { listedIn, objectTable } from './objects.js';
import { readSheet } from './sheet.js';
import type { BestiaryTable, HeaderWords } from './table.js';

export const isData = (path: string): boolean => /\.(ya?ml|json)$/i.test(path);

export function checkKind(path: string, at?: Span): void {
  if (isWorkbook(path) || isData(path) || /\.(csv|tsv|tab|txt)$/i.test(path)) return;
  const mend = 'Save a spreadsheet as .xlsx. For stat blocks, use woundlab import.';
  refuse('A bestiary is an .xlsx, .csv, .tsv, .txt, .json or .yaml file.', at, mend);
}

export interface Worksheet {
  readonly name: string;
  readonly isHidden: boolean;
  /** Its lines are the sheet's rows, so that messages give their numbers. */
  readonly source: Source;
}

/** The sheets in the text that `workbookText` makes. */
export function worksheetsOf({ path, text }: Source): Worksheet[] {
  if (!text.startsWith('\f'))
    refuse(`${path} was given as text, and not as a workbook.`, undefined, 'Read it with sourceOf.');
  return text
    .slice(1)
    .split('\f')
    .map((sheet) => {
      const end = sheet.indexOf('\n');
      const name = sheet.slice(0, end).trim();
      return {
        name,
        isHidden: sheet[end - 1] === '\t',
        source: { path: `${path}[${name}]`, text: sheet.slice(end + 1) },
      };
    });
}

function noHeader(source: Source): never {
  const mend = 'Give it a row of headings, such as name,hp,ac,damage, or say what its own mean with "columns".';
  return refuse('No row of this bestiary names a stat.', { source, start: 0, end: 1 }, mend);
}

function workbookTables(source: Source, chosen: readonly Leaf[], words: HeaderWords, at?: Span): BestiaryTable[] {
  const sheets = worksheetsOf(source);
  const names = new Names(sheets.map(({ name }) => name));
  if (chosen.length > 0) {
    return chosen.flatMap(({ text, at }) => {
      const name = names.need(text, 'sheet', at);
      const sheet = sheets.find((one) => one.name === name)!.source;
      const tables = readSheet(sheet, words, true);
      return tables.length > 0 ? tables : noHeader(sheet);
    });
  }
  const found = sheets
    .filter(({ isHidden }) => !isHidden)
    .map(({ name, source }) => ({ name, tables: readSheet(source, words, true) }))
    .filter(({ tables }) => tables.some(({ headings, rows }) => headings.length > 1 && rows.length > 0));
  if (found.length < 2) return found[0]?.tables ?? noHeader(sheets[0]!.source);
  const cause = `${source.path} has several sheets that could be the bestiary: ${found.map(({ name }) => name).join(', ')}.`;
  return refuse(
    cause,
    at,
    `Say which, or list several, as in sheet: ${JSON.stringify(found[0]!.name)} beside its "file".`,
  );
}

/** `sheets` are sheets of a workbook, or keys of JSON or YAML. `at` is where the file is named. */
export function tablesOf(
  source: Source,
  sheets: readonly Leaf[],
  words: HeaderWords,
  mistakes: Mistakes,
  at?: Span,
): BestiaryTable[] {
  if (isWorkbook(source.path)) return workbookTables(source, sheets, words, at);
  if (isData(source.path)) {
    const root = readData(source, mistakes);
    return (sheets.length > 0 ? sheets : [undefined]).map((sheet) => objectTable(listedIn(root, sheet), mistakes));
  }
  if (sheets[0]) refuse(`${source.path} has no sheets.`, sheets[0].at, 'Leave "sheet" out.');
  const tables = readSheet(source, words);
  return tables.length > 0 ? tables : noHeader(source);
}
