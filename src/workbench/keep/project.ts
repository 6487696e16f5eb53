import { refuse } from '../../base/diagnostics.js';

/** Text, or the bytes of a file such as a workbook. */
export type FileContent = string | Uint8Array;

export interface Project {
  readonly name: string;
  /** The path of the scenario. */
  readonly main: string;
  readonly files: ReadonlyMap<string, FileContent>;
}

/** What comes in from outside is refused past these. */
export const PROJECT_LIMITS = { files: 1_000, bytes: 20_000_000, linkBytes: 5_000_000 } as const;

export function refuseSize(what: string, limit: number): never {
  return refuse(`${what} is too large: the limit is ${limit / 1_000_000} MB once unpacked.`);
}

export function checkFileCount(count: number): void {
  if (count > PROJECT_LIMITS.files)
    refuse(`A project holds at most ${PROJECT_LIMITS.files.toLocaleString('en')} files.`);
}

/** Whether a path stays inside the folder that it is unpacked into, on any system. */
export const isSafePath = (path: string): boolean =>
  path.length <= 500 && path.split('/').every((step) => !/^[. ]*$|[\\:\p{Cc}]|^__proto__$/u.test(step));

export function isSameContent(a: FileContent | undefined, b: FileContent | undefined): boolean {
  if (a === b || typeof a !== 'object' || typeof b !== 'object') return a === b;
  return a.length === b.length && a.every((byte, place) => byte === b[place]);
}

export const hasSameFiles = (a: Project, b: Project): boolean =>
  a.main === b.main &&
  a.files.size === b.files.size &&
  [...a.files].every(([path, content]) => isSameContent(content, b.files.get(path)));
