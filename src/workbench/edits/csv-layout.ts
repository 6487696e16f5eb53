/** Where the cells of a CSV file stand in its text, which a parser that gives only their values cannot say. */

export interface PlacedCell {
  readonly value: string;
  readonly from: number;
  readonly to: number;
}

export interface PlacedRow {
  readonly cells: readonly PlacedCell[];
  readonly from: number;
  readonly to: number;
  /** Past its line break. */
  readonly next: number;
}

export function placedRows(text: string, delimiter: string): PlacedRow[] {
  const end = `${delimiter}|\\r\\n?|\\n|$`;
  const cell = new RegExp(`(?: *"([^"]*(?:""[^"]*)*)" *|([^${delimiter}\\r\\n]*))(${end})`, 'y');
  const rows: PlacedRow[] = [];
  let cells: PlacedCell[] = [];
  cell.lastIndex = text.startsWith('\ufeff') ? 1 : 0;
  while (cell.lastIndex < text.length || cells.length > 0) {
    const from = cell.lastIndex;
    const [, quoted, plain, after] = cell.exec(text)!;
    const to = cell.lastIndex - after!.length;
    cells.push({ value: (quoted?.replaceAll('""', '"') ?? plain!).trim(), from, to });
    if (after === delimiter) continue;
    rows.push({ cells, from: cells[0]!.from, to, next: cell.lastIndex });
    cells = [];
  }
  return rows;
}

/** How far down, in characters, the headings are looked for. */
const TOP = 2_000;

/** The one that splits some row into the most plain words, as it does the headings. */
export function delimiterOf(text: string): string {
  const words = ({ cells }: PlacedRow): number => cells.filter(({ value }) => /^\p{L}[^,;\t]*$/u.test(value)).length;
  const score = (delimiter: string): number => Math.max(0, ...placedRows(text.slice(0, TOP), delimiter).map(words));
  return [',', ';', '\t'].reduce((best, other) => (score(other) > score(best) ? other : best));
}
