import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { refuse } from '../base/diagnostics.js';
import { LIMITS } from '../base/limits.js';
import type { Files, Span } from '../base/source.js';
import { nearest } from '../base/suggest.js';
import { decodeFile, type WorkbookReader } from '../scenario/decode.js';
import { bundledPath, pathFrom, plainPath } from '../scenario/files.js';
import { loadParsed } from './parsed-ahead.js';
import { plainIfSame, realPath, reasonFor } from './paths.js';

/** The folder that the package is installed in. */
const PACKAGE_FOLDER = dirname(createRequire(import.meta.url).resolve('woundlab/package.json'));

const RULES_FOLDER = join(PACKAGE_FOLDER, 'rules');

/** `loadScenario` cannot wait for an import, so this has a bundle of its own that can be required. */
const readWorkbook: WorkbookReader = (bytes) =>
  createRequire(import.meta.url)(join(PACKAGE_FOLDER, 'dist', 'workbook.cjs')).workbookText(bytes);

function readText(path: string, at?: Span): string {
  const stats = statSync(path);
  if (!stats.isFile()) refuse(`${path} is ${stats.isDirectory() ? 'a folder, ' : ''}not a file.`, at);
  if (stats.size > LIMITS.fileBytes) {
    const [size, limit] = [stats.size, LIMITS.fileBytes].map((bytes) => bytes.toLocaleString('en'));
    refuse(`${path} is too large, at ${size} bytes: the limit is ${limit}.`, at);
  }
  return decodeFile(path, readFileSync(path), readWorkbook, at);
}

function nearFile(path: string): string | undefined {
  try {
    const [name, names] = [basename(path), readdirSync(dirname(path))];
    const near = names.find((other) => other.startsWith(`${name}.`)) ?? nearest(name, names);
    return near && near !== name ? `Did you mean "${near}"?` : undefined;
  } catch {
    return undefined;
  }
}

function explain(error: unknown, path: string, at: Span | undefined): never {
  const { code } = error as NodeJS.ErrnoException;
  if (code === undefined) throw error;
  if (code === 'ENOENT') refuse(`There is no file ${path}.`, at, nearFile(path));
  return refuse(`Cannot read ${path}: ${reasonFor(error) ?? 'that is not a path'}.`, at);
}

/** Files as they are on the disk at each read. */
export function diskFiles(): Files {
  const firstPaths = new Map<string, string>();
  return {
    read(typed, at) {
      const full = pathFrom(typed, at);
      const path = plainIfSame(full, plainPath(full));
      try {
        const text = readText(path, at);
        const real = realPath(path);
        if (!firstPaths.has(real)) firstPaths.set(real, path);
        return { path: firstPaths.get(real)!, text };
      } catch (error) {
        return explain(error, path, at);
      }
    },
    bundled(name) {
      const path = join(RULES_FOLDER, `${name}.rules`);
      const exists = /^(library\/)?[\w-]+$/.test(name) && existsSync(path);
      return exists ? { path: bundledPath(name), text: readText(path) } : undefined;
    },
    parsed: (source) => loadParsed(join(PACKAGE_FOLDER, 'dist'), source),
    bundledNames: (folder = '') =>
      readdirSync(join(RULES_FOLDER, folder))
        .filter((name) => name.endsWith('.rules'))
        .map((name) => basename(name, '.rules'))
        .sort(),
  };
}
