/** Files, folders and zips that are dropped on the page. */

import { InputError, refuse, unlessRefused } from '../../base/diagnostics.js';
import { zipEntries } from '../../base/unzip.js';
import { decodeText } from '../../scenario/decode.js';
import { fileName } from '../../scenario/files.js';
import { checkFileCount, type FileContent, isSafePath, PROJECT_LIMITS, type Project, refuseSize } from './project.js';

export type FoundFile = readonly [path: string, file: File];

export interface BroughtFile {
  readonly path: string;
  readonly bytes: Uint8Array;
}

const TEXT = /\.(ya?ml|json|rules|csv|tsv|txt|md)$/i;
const NOTES = /\.(txt|md)$/i;
const WORKBOOK = /\.xlsx$/i;
const ZIP = /\.zip$/i;
/** What systems and tools leave in a folder, which is not worth a mention. */
export const isClutter = (path: string): boolean => /(^|\/)(\.[^./]|~\$|(__MACOSX|node_modules)(\/|$))/.test(path);

/** What `woundlab run` leaves in a folder. It can be made again, and would swell every link. */
const REPORT = /(^|\/)reports\/[^/]*\.(json|csv|html)$/i;

const isWanted = (path: string): boolean => TEXT.test(path) || WORKBOOK.test(path);

/** A zip inside a folder is more likely an old copy than a part of the project. */
const isOpened = (path: string): boolean => ZIP.test(path) && !path.includes('/');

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

/** Reads what is of use, and only names the rest. */
export async function readFiles(found: AsyncIterable<FoundFile>): Promise<BroughtFile[]> {
  const [count, brought] = [fileCounter(), [] as BroughtFile[]];
  for await (const [path, file] of found) {
    if (isClutter(path) || REPORT.test(path)) continue;
    const isRead = isWanted(path) || isOpened(path);
    count(isRead ? file.size : 0);
    brought.push({ path, bytes: new Uint8Array(isRead ? await file.arrayBuffer() : []) });
  }
  // Each system lists a folder in an order of its own.
  return brought.sort((a, b) => a.path.localeCompare(b.path, 'en'));
}

function unzipped({ path, bytes }: BroughtFile, count: FileCounter): BroughtFile[] {
  const found: BroughtFile[] = [];
  try {
    for (const { name, unpack } of zipEntries(bytes)) {
      if (/[/\\]$/.test(name) || isClutter(name)) continue;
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
  const loose = brought.filter(({ path }) => !isClutter(path));
  for (const file of loose) if (isWanted(file.path)) count(file.bytes.length);
  const all = loose
    .flatMap((file) => (isOpened(file.path) ? unzipped(file, count) : [file]))
    .map(({ path, bytes }) => ({ path: path.replaceAll('\\', '/').replace(/^\.\//, '').normalize(), bytes }));
  // Notes that lie beside a project must not keep it from opening.
  const isUnreadNote = (file: BroughtFile): boolean =>
    all.length > 1 && NOTES.test(file.path) && unlessRefused(() => contentOf(file)) === undefined;
  const kept = all.filter((file) => isWanted(file.path) && isSafePath(file.path) && !isUnreadNote(file));
  const folder = commonFolder(kept.map(({ path }) => path));
  const files = new Map<string, FileContent>();
  for (const file of kept) {
    const path = file.path.slice(folder.length);
    if (files.has(path)) refuse(`Two of these files are called ${path}.`, undefined, 'Bring one at a time.');
    files.set(path, contentOf(file));
  }
  return { files, ignored: all.filter((file) => !kept.includes(file)).map(({ path }) => path) };
}

/** Where a dropped file goes: in the place of the one file of the project that it is a new copy of, if there is one. */
export function placeIn({ files }: Project, path: string): string {
  const [only, other] = [...files.keys()].filter((known) => known.endsWith(`/${path}`));
  return files.has(path) || other ? path : (only ?? path);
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
