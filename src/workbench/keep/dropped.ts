/** The files in a drop or a choice, with those inside its folders. */
import { refuse } from '../../base/diagnostics.js';
import { type BroughtFile, type FoundFile, isClutter, readFiles } from './bring.js';

type DroppedItem = DataTransferItem & { getAsFileSystemHandle?(): Promise<FileSystemHandle | null> };

async function* underHandle(
  pending: FileSystemHandle | Promise<FileSystemHandle | null>,
  folder = '',
): AsyncGenerator<FoundFile> {
  const handle = await pending;
  if (!handle || isClutter(handle.name)) return;
  const path = folder + handle.name;
  if (handle instanceof FileSystemFileHandle) yield [path, await handle.getFile()];
  else for await (const inner of (handle as FileSystemDirectoryHandle).values()) yield* underHandle(inner, `${path}/`);
}

async function* underEntry(entry: FileSystemEntry): AsyncGenerator<FoundFile> {
  if (isClutter(entry.name)) return;
  if (entry.isFile) {
    yield [entry.fullPath.slice(1), await new Promise((done, fail) => (entry as FileSystemFileEntry).file(done, fail))];
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const next = (): Promise<FileSystemEntry[]> => new Promise((done, fail) => reader.readEntries(done, fail));
  for (let batch = await next(); batch.length > 0; batch = await next()) {
    for (const inner of batch) yield* underEntry(inner);
  }
}

const alone = (file: File | null): FoundFile[] => (file ? [[file.webkitRelativePath || file.name, file]] : []);

function filesIn(item: DroppedItem): AsyncIterable<FoundFile> | FoundFile[] {
  const entry = item.webkitGetAsEntry();
  if (!entry?.isDirectory) return alone(item.getAsFile());
  // Chromium will not read an entry for a page that is on a disk, and other browsers have no handles.
  return item.getAsFileSystemHandle ? underHandle(item.getAsFileSystemHandle()) : underEntry(entry);
}

async function* joined(parts: readonly ReturnType<typeof filesIn>[]): AsyncGenerator<FoundFile> {
  for (const part of parts) yield* part;
}

/** A browser empties a `DataTransfer` once its event is over, so call this in the handler itself. */
export function droppedFiles(from: DataTransfer | FileList): Promise<BroughtFile[]> {
  const parts = 'items' in from ? Array.from(from.items, filesIn) : Array.from(from, alone);
  return readFiles(joined(parts)).catch((error) => {
    if (!(error instanceof DOMException)) throw error;
    return refuse('The browser could not read these files.', undefined, 'Try opening them under Projects.');
  });
}
