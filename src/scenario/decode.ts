/** The bytes of a file as the text of a source. */
import { type Diagnostic, refuse } from '../base/diagnostics.js';
import type { Span } from '../base/source.js';

export const isWorkbook = (path: string): boolean => /\.xls[xm]$/i.test(path);

/** It is passed in, so that a run with no workbook never loads it. */
export type WorkbookReader = (bytes: Uint8Array) => string | Diagnostic;

const SAVE_AGAIN = 'Save it again as UTF-8. In Excel, choose "Excel Workbook (.xlsx)" or "CSV UTF-8" as the type.';

/** Excel's "Unicode Text" is UTF-16 with a byte order mark. With no mark, anything but UTF-8 would be a guess. */
export function decodeText(path: string, bytes: Uint8Array, at?: Span): string {
  const encoding = { '255,254': 'utf-16le', '254,255': 'utf-16be' }[bytes.subarray(0, 2).join()];
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return refuse(`${path} is not UTF-8 text.`, at, SAVE_AGAIN);
  }
}

export function decodeFile(path: string, bytes: Uint8Array, readWorkbook: WorkbookReader, at?: Span): string {
  if (!isWorkbook(path)) return decodeText(path, bytes, at);
  const read = readWorkbook(bytes);
  return typeof read === 'string' ? read : refuse(`${path} ${read.cause}`, at, read.mend);
}
