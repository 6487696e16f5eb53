// How a bestiary joins a project, and how a scenario says what its columns mean.

import { fileName } from '../../scenario/files.js';
import type { ColumnReading, ImportColumn, ImportPreview } from '../../scenario/import/import.js';
import { entriesOf, itemsOf, type TreeNode, valueAt } from '../../scenario/tree.js';
import type { YamlValue } from '../edits/yaml-text.js';
import type { ImportRequest } from '../engine/importing.js';
import type { Project } from '../keep/project.js';
import { withFile } from './history.js';
import { freeName, nodeAt, write } from './scenario-edits.js';

export type ChosenColumns = NonNullable<ImportRequest['columns']>;

/** It has no ending, so that its kind is told from its text. */
export const PASTED = 'Pasted text';

const READ_AS_IT_IS = /\.(xlsx|csv|tsv|txt|json|ya?ml)$/i;

export const mayBeBestiary = (path: string): boolean =>
  /\.md$/i.test(path) || (READ_AS_IT_IS.test(path) && !/\.baseline\.json$/i.test(path));

/** Whether the scenario mentions a file, as a bestiary or as a catalog. */
export const isNamedIn = ({ files, main }: Project, path: string): boolean =>
  (files.get(main) as string).includes(fileName(path));

const textIn = (node: TreeNode | undefined): string | undefined => (node?.kind === 'leaf' ? node.text : undefined);

/** The items of `bestiary`, and the place among them of the file at `path`, which is -1 if it is not there. */
function entriesIn({ files, main }: Project, path: string) {
  const whole = nodeAt(files.get(main) as string, ['bestiary']);
  const items = whole?.kind === 'mapping' && whole.entries.size === 0 ? [] : itemsOf(whole);
  const isIt = (item: TreeNode): boolean =>
    textIn(valueAt(item, 'file') ?? item)?.replace(/^(\.\.?\/)+/, '') === path ||
    main.replace(/[^/]*$/, '') + textIn(valueAt(item, 'file') ?? item)?.replace(/^\.\//, '') === path;
  return { isList: whole?.kind === 'list', items, place: items.findIndex(isIt) };
}

/** A file of the project, with what its scenario says of it. */
export function requestFor(project: Project, path: string): ImportRequest {
  const { items, place } = entriesIn(project, path);
  const columns = entriesOf(valueAt(items[place], 'columns')).map(({ name, value }) => [name, textIn(value) ?? null]);
  return {
    path,
    content: project.files.get(path)!,
    sheets: itemsOf(valueAt(items[place], 'sheet')).flatMap((sheet) => textIn(sheet) ?? []),
    columns: columns.length > 0 ? Object.fromEntries(columns) : undefined,
  };
}

/** `columns`, with one reading of a column in the place of another. A stat that is dropped must be told not to come back. */
export const withReading = (columns: ChosenColumns, old?: ColumnReading, next?: ColumnReading): ChosenColumns => ({
  ...columns,
  ...(old && { [old.stat]: null }),
  ...(next && { [next.stat]: next.spelling }),
});

/** `columns`, with a column that was asked about left unread. */
export const withIgnored = (columns: ChosenColumns, { choices, readings }: ImportColumn): ChosenColumns => ({
  ...Object.fromEntries(choices.map(({ stat }) => [stat, null])),
  ...readings.reduce((left, reading) => withReading(left, reading), columns),
});

function freePath({ files }: Project, stem: string, ending: string): string {
  const stems = [...files.keys()].filter((path) => path.endsWith(ending)).map((path) => path.slice(0, -ending.length));
  return freeName(stem, stems, '-') + ending;
}

/** A table joins the project as it is, and the scenario gets its `columns`. Stat blocks become a file of YAML. */
export function withBestiary(project: Project, request: ImportRequest, preview: ImportPreview): Project {
  const { content, sheets = [] } = request;
  const isTable = preview.kind === 'table';
  const stem = request.path === PASTED ? 'monsters' : request.path.replace(/\.\w+$/, '');
  const path = !isTable
    ? freePath(project, stem, '.bestiary.yaml')
    : READ_AS_IT_IS.test(request.path)
      ? request.path
      : freePath(project, stem, /^\s*[[{]/.test(content as string) ? '.json' : '.csv');
  const file = '../'.repeat(project.main.split('/').length - 1) + path;
  const said = {
    ...(isTable && sheets.length > 0 && { sheet: sheets.length > 1 ? sheets : sheets[0]! }),
    ...(Object.keys(preview.chosen).length > 0 && { columns: preview.chosen }),
  };
  const entry: YamlValue = Object.keys(said).length > 0 ? { file, ...said } : file;

  const { isList, items, place } = entriesIn(project, path);
  const before = project.files.get(project.main) as string;
  const isAlone = !isList && (items.length === 0 || place === 0);
  const text = isAlone
    ? write(before, ['bestiary'], typeof entry === 'string' ? entry : [entry])
    : write(before, ['bestiary', place < 0 ? items.length : place], entry);
  return withFile(withFile(project, path, isTable ? content : preview.yaml), project.main, text);
}
