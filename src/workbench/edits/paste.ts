import { placedRows } from './csv-layout.js';

/** A block of cells as spreadsheets copy it: tabs between them, and quotes around one that holds a line break. */
export const pastedCells = (clipboard: string): string[][] =>
  placedRows(clipboard, '\t').map(({ cells }) => cells.map(({ value }) => value));
