/**
 * Turns an .xlsx workbook into text, which travels in shards and links as any source does. Each sheet is a form feed and
 * its name on one line, and then a line for each row, with tabs between the cells. A tab follows a hidden sheet's name.
 * The command loads this file by itself, as dist/workbook.cjs, so it gives its refusals back and throws none.
 */
import { Parser } from 'saxen';
import type { Diagnostic } from '../../base/diagnostics.js';
import { LIMITS } from '../../base/limits.js';
import { zipEntries } from '../../base/unzip.js';

class WorkbookTooLarge extends Error {}

const WANTED = /^xl\/(workbook\.xml|_rels\/workbook\.xml\.rels|sharedstrings\.xml|styles\.xml|worksheets\/[^/]+\.xml)$/;

function unpack(bytes: Uint8Array): Map<string, string> {
  const parts = new Map<string, string>();
  let total = 0;
  const count = (more: number): void => {
    total += more;
    if (total > LIMITS.workbookBytes) throw new WorkbookTooLarge(`${LIMITS.workbookBytes / 1e6} MB once unpacked`);
  };
  for (const entry of zipEntries(bytes)) {
    const name = entry.name.toLowerCase().replaceAll('\\', '/');
    if (WANTED.test(name)) parts.set(name, new TextDecoder().decode(entry.unpack(count)));
  }
  return parts;
}

interface XmlVisitor {
  open?(tag: string, attributes: () => Record<string, string | undefined>): void;
  text?(text: string, tag: string): void;
  close?(tag: string): void;
}

function visit(xml: string | undefined, visitor: XmlVisitor): void {
  const parser = new Parser();
  const local = (name: string): string => name.slice(name.indexOf(':') + 1);
  let inside = '';
  parser.on('openTag', (name, attributes, decode) => {
    inside = local(name);
    visitor.open?.(inside, () => {
      const found: Record<string, string> = {};
      for (const [key, value] of Object.entries(attributes())) found[local(key)] = decode(value);
      return found;
    });
  });
  parser.on('text', (text, decode) => visitor.text?.(decode(text), inside));
  parser.on('cdata', (text) => visitor.text?.(text, inside));
  parser.on('closeTag', (name) => {
    inside = '';
    visitor.close?.(local(name));
  });
  if (xml !== undefined) parser.parse(xml);
}

const oneLine = (text: string): string =>
  text
    .replace(/_x([\da-f]{4})_/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)))
    // A line that ends in a value is one of a list: 12 over 200 is not 12 200.
    .replace(/(?<=[\d)]) ?[\n\r]+ ?(?=[\p{L}\d])/gu, '; ')
    .replace(/[\t\n\v\f\r]+/g, ' ');

function sharedStrings(xml: string | undefined): string[] {
  const strings: string[] = [];
  let [text, isPhonetic] = ['', false];
  visit(xml, {
    open(tag) {
      isPhonetic ||= tag === 'rPh';
    },
    text(part, tag) {
      if (tag === 't' && !isPhonetic) text += part;
    },
    close(tag) {
      isPhonetic &&= tag !== 'rPh';
      if (tag !== 'si') return;
      strings.push(oneLine(text));
      text = '';
    },
  });
  return strings;
}

/** A format such as `"1d"0` shows a number as dice. It is kept with # for the number. */
type NumberFormat = 'date' | 'percent' | 'plain' | `${string}#${string}`;

/** The numbers below 82 are formats that a workbook need not spell out (ECMA-376, 18.8.30). */
function formatOf(id: number, code = ''): NumberFormat {
  const marks = code.replace(/"[^"]*"|\[[^\][]*\]|[\\_*].|general/gi, '');
  if (/[dmyhs]/i.test(marks)) return 'date';
  const shown = code
    .split(';')[0]!
    .replace(/"([^"]*)"|\\(.)|[0#]+|general/gi, (_, quoted, escaped) => quoted ?? escaped ?? '#');
  if (/^(\d*d#|#d\d+)$/i.test(shown)) return shown as NumberFormat;
  if (marks.includes('%') || id === 9 || id === 10) return 'percent';
  const dates = [14, 22, 27, 36, 45, 47, 50, 58, 71, 81];
  return dates.some((low, place) => place % 2 === 0 && id >= low && id <= dates[place + 1]!) ? 'date' : 'plain';
}

function cellFormats(xml: string | undefined): NumberFormat[] {
  const [codes, formats] = [new Map<string | undefined, string | undefined>(), [] as NumberFormat[]];
  let isOfCells = false;
  visit(xml, {
    open(tag, attributes) {
      isOfCells ||= tag === 'cellXfs';
      const { numFmtId, formatCode } = attributes();
      if (tag === 'numFmt' && !codes.has(numFmtId)) codes.set(numFmtId, formatCode?.slice(0, 255));
      if (tag === 'xf' && isOfCells) formats.push(formatOf(Number(numFmtId), codes.get(numFmtId)));
    },
    close(tag) {
      isOfCells &&= tag !== 'cellXfs';
    },
  });
  return formats;
}

interface Workbook {
  readonly strings: readonly string[];
  readonly formats: readonly NumberFormat[];
  /** The time of day 0, in milliseconds. */
  readonly epoch: number;
  /** Counts characters toward the limit, since one long string may stand in any number of cells. */
  spend(characters: number): void;
}

const DAY = 86_400_000;

function cellText(value: string, type: string | undefined, style: number, book: Workbook): string {
  if (type === 's') return book.strings[Number(value)] ?? '#REF!';
  if (type === 'b') return value === '1' ? 'TRUE' : 'FALSE';
  if (type === 'd') return value.slice(0, 10);
  if (type !== undefined && type !== 'n') return oneLine(value);
  const [number, format] = [Number(value), book.formats[style]];
  if (format === 'date' && Math.abs(number) < 3e6)
    return new Date(book.epoch + number * DAY).toISOString().slice(0, 10);
  if (format?.includes('#')) return format.replace('#', String(number));
  // Excel shows 15 digits, and keeps the dust of binary fractions beyond them.
  return format === 'percent' ? `${+(number * 100).toPrecision(15)}%` : String(+number.toPrecision(15));
}

/** Both count from 0. */
function placeOf(reference: string): [row: number, column: number] {
  const [, letters = '', digits] = /^([A-Z]{1,3})(\d{1,7})$/.exec(reference) ?? [];
  if (!digits) throw new SyntaxError(`${reference} is not a cell.`);
  return [Number(digits) - 1, [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1];
}

interface OpenCell {
  readonly type: string | undefined;
  readonly style: number;
  value: string;
  formula: string | undefined;
  isPhonetic: boolean;
}

/** A spreadsheet makes a formula of `+11/+6/+1` as it is typed, and saves 1.83. What was typed is given back. */
const SLASHES = /^[-+]?\d+(\/[-+]?\d+)+$/;

function sheetText(xml: string, book: Workbook): string {
  const rows: string[][] = [];
  const put = (row: number, column: number, text: string): void => {
    if (text === '') return;
    book.spend(text.length + Math.max(1, column - (rows[row]?.length ?? 0)) + Math.max(0, row - rows.length));
    rows[row] ??= [];
    rows[row][column] = text;
  };
  let [row, column] = [-1, -1];
  let cell: OpenCell = { type: undefined, style: 0, value: '', formula: undefined, isPhonetic: false };
  visit(xml, {
    open(tag, attributes) {
      if (tag === 'row') [row, column] = [Number(attributes().r ?? row + 2) - 1, -1];
      else if (tag === 'f') cell.formula = '';
      else if (tag === 'rPh') cell.isPhonetic = true;
      else if (tag === 'c') {
        const { r, t, s } = attributes();
        [row, column] = r ? placeOf(r) : [row, column + 1];
        cell = { type: t, style: Number(s ?? 0), value: '', formula: undefined, isPhonetic: false };
      } else if (tag === 'mergeCell') {
        // A cell that is merged downward holds for each of its rows.
        const [[top, left], [bottom] = [top]] = attributes().ref!.split(':').map(placeOf) as [
          [number, number],
          number[]?,
        ];
        const text = rows[top]?.[left];
        for (let below = top + 1; text && below <= bottom!; below++) put(below, left, text);
      }
    },
    text(text, tag) {
      if (tag === 'v' || (tag === 't' && !cell.isPhonetic)) cell.value += text;
      else if (tag === 'f') cell.formula += text;
    },
    close(tag) {
      if (tag !== 'c') return;
      if (cell.formula && SLASHES.test(cell.formula)) put(row, column, cell.formula);
      else if (cell.value !== '') put(row, column, cellText(cell.value, cell.type, cell.style, book));
      else if (cell.formula !== undefined && cell.type !== 'str') put(row, column, '#UNCALCULATED!');
    },
  });
  return Array.from(rows, (cells) => cells?.join('\t') ?? '').join('\n');
}

function textOfParts(parts: ReadonlyMap<string, string>): string {
  const targets = new Map<string | undefined, string>();
  visit(parts.get('xl/_rels/workbook.xml.rels'), {
    open(_, attributes) {
      const { Id, Target = '' } = attributes();
      targets.set(Id, Target.toLowerCase().replace(/^(\/xl\/)?/, 'xl/'));
    },
  });
  const sheets = new Map<string, string>();
  let epoch = Date.UTC(1899, 11, 30);
  visit(parts.get('xl/workbook.xml'), {
    open(tag, attributes) {
      const { name = '', id, state = 'visible', date1904 } = attributes();
      if (date1904 === '1' || date1904 === 'true') epoch = Date.UTC(1904, 0, 1);
      const part = tag === 'sheet' ? targets.get(id) : undefined;
      if (part?.startsWith('xl/worksheets/')) sheets.set(part, oneLine(name) + (state === 'visible' ? '' : '\t'));
    },
  });
  if (sheets.size === 0 || [...sheets.keys()].some((part) => !parts.has(part)))
    throw new SyntaxError('A sheet is missing.');
  let spent = 0;
  const book: Workbook = {
    strings: sharedStrings(parts.get('xl/sharedstrings.xml')),
    formats: cellFormats(parts.get('xl/styles.xml')),
    epoch,
    spend(characters) {
      spent += characters;
      if (!(spent <= LIMITS.fileBytes))
        throw new WorkbookTooLarge(`${LIMITS.fileBytes.toLocaleString('en')} characters in its cells`);
    },
  };
  return Array.from(sheets, ([part, name]) => `\f${name}\n${sheetText(parts.get(part)!, book)}\n`).join('');
}

/** A refusal's cause follows the file's name. */
export function workbookText(bytes: Uint8Array): string | Diagnostic {
  try {
    return textOfParts(unpack(bytes));
  } catch (error) {
    if (error instanceof WorkbookTooLarge) {
      return {
        cause: `is too large: the limit is ${error.message}.`,
        mend: 'Copy the sheet to a workbook of its own.',
      };
    }
    const mend = 'Save it again as "Excel Workbook (.xlsx)", with no password.';
    return { cause: 'cannot be opened as a workbook: it is damaged, locked, or of another kind.', mend };
  }
}
