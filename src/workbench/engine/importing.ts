// What a bestiary would come to under a scenario's rules, before it joins the project.
import { refuse, unlessRefused } from '../../base/diagnostics.js';
import type { Files } from '../../base/source.js';
import { type ImportOptions, type ImportPreview, previewImport, sheetsOf } from '../../scenario/import/import.js';
import { planScenario } from '../../scenario/load.js';
import { sourceOf } from '../../scenario/source-of.js';
import type { FileContent } from '../keep/project.js';
import { remove } from '../model/scenario-edits.js';
import { type Attempt, attempted } from './files.js';

/** A file or pasted text, with what has been said of it so far. */
export interface ImportRequest extends Pick<ImportOptions, 'sheets' | 'columns'> {
  readonly path: string;
  readonly content: FileContent;
}

export interface ImportAnswer {
  /** All of a workbook's, and those that were read. */
  readonly allSheets: readonly string[];
  readonly sheets: readonly string[];
  readonly preview: Attempt<ImportPreview>;
}

export async function importAnswer(main: string, files: Files, request: ImportRequest): Promise<ImportAnswer> {
  // The scenario's own bestiaries are left unread, since one of them may be the file that needs explaining.
  const withoutBestiaries: Files = {
    ...files,
    read(path, at) {
      const source = files.read(path, at);
      return source.path === main ? { ...source, text: remove(source.text, ['bestiary']) } : source;
    },
  };
  const rules = planScenario(main, withoutBestiaries).declared.ruleSets[0] ?? refuse('The scenario has no rules.');
  const source = sourceOf(request.path, request.content);
  const read = (sheets: readonly string[]): ImportPreview =>
    previewImport(source, { rules, sheets: sheets.length > 0 ? sheets : undefined, columns: request.columns });
  const allSheets = sheetsOf(source);
  const first = (): string => allSheets.find((name) => unlessRefused(() => read([name]))) ?? allSheets[0]!;
  const sheets = request.sheets?.length ? request.sheets : allSheets.length > 1 ? [first()] : [];
  return { allSheets, sheets, preview: await attempted(() => read(sheets)) };
}
