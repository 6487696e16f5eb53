/** Files, folders and zips that are dropped on the page. */

import { InputError, refuse } from '../../base/diagnostics.js';
import { zipEntries } from '../../base/unzip.js';
import { decodeText } from '../../scenario/decode.js';
import { fileName } from '../../scenario/files.js';
import { checkFileCount, type FileContent, isSafePath, PROJECT_LIMITS, type Project, refuseSize } from './project.js';

export interface BroughtFile {
  readonly path: string;
  readonly bytes: Uint8Array;
}

const TEXT = /\.(ya?ml|json|rules|csv|tsv|txt|md)$/i;
const WORKBOOK = /\.xlsx$/i;
const ZIP = /\.zip$/i;
/** What systems and tools leave in a folder, which is not worth a mention. */
const CLUTTER = /(^|\/)(\.[^./]|~\$|(__MACOSX|node_modules)(\/|$))/;

const isWanted = (path: string): boolean => TEXT.test(path) || WORKBOOK.test(path);

type FileCounter = (bytes: number, files?: number) => void;

/** Gives what counts files and their bytes as they are read, and refuses what passes a limit. */
function fileCounter(): FileCounter {
  let [count, total] = [0, 0];
  return (bytes, files = 1) => {
    count += files;
    checkFileCount(count);
    total += bytes;
    if (total > PROJECT_LIMITS.bytes) refuseSize('This', PROJECT_LIMITS.bytes);
  };
}

async function* filesUnder(entry: FileSystemEntry): AsyncGenerator<[string, File]> {
  if (CLUTTER.test(entry.name)) return;
  if (entry.isFile) {
    yield [entry.fullPath.slice(1), await new Promise((done, fail) => (entry as FileSystemFileEntry).file(done, fail))];
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const next = (): Promise<FileSystemEntry[]> => new Promise((done, fail) => reader.readEntries(done, fail));
  for (let batch = await next(); batch.length > 0; batch = await next()) {
    for (const inner of batch) yield* filesUnder(inner);
  }
}

/** A browser empties a `DataTransfer` once its event is over, so call this in the handler itself. */
export async function droppedFiles(from: DataTransfer | FileList): Promise<BroughtFile[]> {
  const entries = 'items' in from ? Array.from(from.items).flatMap((item) => item.webkitGetAsEntry() ?? []) : [];
  const plain = Array.from(
    'items' in from ? from.files : from,
    (file) => [file.webkitRelativePath || file.name, file] as const,
  );
  const [count, brought] = [fileCounter(), [] as BroughtFile[]];
  for (const found of entries.length > 0 ? entries.map(filesUnder) : [plain]) {
    for await (const [path, file] of found) {
      if (CLUTTER.test(path)) continue;
      const isRead = isWanted(path) || ZIP.test(path);
      count(isRead ? file.size : 0);
      brought.push({ path, bytes: new Uint8Array(isRead ? await file.arrayBuffer() : []) });
    }
  }
  return brought;
}

function unzipped({ path, bytes }: BroughtFile, count: FileCounter): BroughtFile[] {
  const found: BroughtFile[] = [];
  try {
    for (const { name, unpack } of zipEntries(bytes)) {
      if (/[/\\]$/.test(name) || CLUTTER.test(name)) continue;
      count(0);
      found.push({ path: name, bytes: isWanted(name) ? unpack((more) => count(more, 0)) : new Uint8Array() });
    }
    return found;
  } catch (error) {
    if (error instanceof InputError) throw error;
    return refuse(`${path} cannot be opened as a zip.`, undefined, 'Unpack it, and bring its folder.');
  }
}

function contentOf({ path, bytes }: BroughtFile): FileContent {
  return TEXT.test(path) ? decodeText(path, bytes).replace(/\r\n?/g, '\n') : bytes;
}

function commonFolder(paths: readonly string[]): string {
  let folder = paths[0]?.replace(/[^/]*$/, '') ?? '';
  while (!paths.every((path) => path.startsWith(folder))) folder = folder.replace(/[^/]*\/$/, '');
  return folder;
}

/** Opens zips, and leaves out a folder that holds everything. `ignored` are of no use to a project, or have unsafe paths. */
export function unpackFiles(brought: readonly BroughtFile[]): { files: Map<string, FileContent>; ignored: string[] } {
  const count = fileCounter();
  const loose = brought.filter(({ path }) => !CLUTTER.test(path));
  // A zip inside a folder is more likely an old copy than a part of the project.
  const isOpened = ({ path }: BroughtFile): boolean => ZIP.test(path) && !path.includes('/');
  for (const file of loose) if (isWanted(file.path)) count(file.bytes.length);
  const all = loose
    .flatMap((file) => (isOpened(file) ? unzipped(file, count) : [file]))
    .map(({ path, bytes }) => ({ path: path.replaceAll('\\', '/').replace(/^\.\//, '').normalize(), bytes }));
  const kept = all.filter(({ path }) => isWanted(path) && isSafePath(path));
  const folder = commonFolder(kept.map(({ path }) => path));
  const files = new Map<string, FileContent>();
  for (const file of kept) {
    const path = file.path.slice(folder.length);
    if (files.has(path)) refuse(`Two of these files are called ${path}.`, undefined, 'Bring one at a time.');
    files.set(path, contentOf(file));
  }
  return { files, ignored: all.filter((file) => !kept.includes(file)).map(({ path }) => path) };
}

export const isScenario = ([path, content]: [string, FileContent]): boolean =>
  typeof content === 'string' &&
  (/\.ya?ml$/i.test(path) ? /^["']?(sides|rules)["']? *:/im : /^\s*\{(?![\s\S]*"format")[\s\S]*"sides"/).test(content);

/** Of several scenarios, the one nearest the top is opened. */
export function projectFromFiles(brought: readonly BroughtFile[]): { project: Project; ignored: string[] } {
  const { files, ignored } = unpackFiles(brought);
  const scenarios = [...files].filter(isScenario).map(([path]) => path);
  const rank = (path: string): number => path.split('/').length + (/\.json$/i.test(path) ? PROJECT_LIMITS.files : 0);
  const [main] = scenarios.sort((a, b) => rank(a) - rank(b));
  if (main === undefined)
    refuse('None of these files is a scenario.', undefined, 'A scenario is a YAML file with "sides:" in it.');
  return { project: { name: fileName(main).replace(/\.\w+$/, ''), main, files }, ignored };
}
