// Files whose path is given outright, such as a baseline or that of --junit. There is no other name to fall back on.
import { appendFileSync, fstatSync, readFileSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { refuse } from '../base/diagnostics.js';
import { attempt, isAmong, isFolder, isTaken, realPath } from './paths.js';
import { type Permission, transact } from './transaction.js';

export interface NamedFile {
  readonly path: string;
  /** Judges the text of a file that is already there. */
  readonly judge: (text: string) => Permission;
  /** What to do if that file must be left. */
  readonly mend: string;
}

/** An empty file, as from `mktemp`, has nothing to lose. */
export function replacing(kind: RegExp, otherwise: Permission = 'leave'): NamedFile['judge'] {
  return (text) => (text.trim() === '' || kind.test(text) ? 'replace' : otherwise);
}

function standardStreamAt(path: string): NodeJS.WriteStream | undefined {
  const found = statSync(path, { bigint: true, throwIfNoEntry: false });
  const leadsTo = (descriptor: number, name: string): boolean => {
    if ([`/dev/${name}`, `/dev/fd/${descriptor}`].includes(resolve(path))) return true;
    const { dev, ino } = fstatSync(descriptor, { bigint: true });
    return ino !== 0n && ino === found?.ino && dev === found.dev;
  };
  if (leadsTo(1, 'stdout')) return process.stdout;
  return leadsTo(2, 'stderr') ? process.stderr : undefined;
}

/** A device, a pipe, a file that the shell opened and a job's summary are added to, never replaced. */
function appenderFor(path: string): ((text: string) => void) | undefined {
  if (isFolder(path) || /[\\/]$/.test(path)) refuse(`Cannot write ${path}: it is a folder.`);
  const stream = standardStreamAt(path);
  if (stream) return (text) => stream.write(text);
  const jobSummary = process.env.GITHUB_STEP_SUMMARY;
  const isLog =
    /^\/(dev|proc\/\w+)\/fd\/\d+$/.test(resolve(path)) ||
    (jobSummary && realPath(jobSummary) === realPath(path)) ||
    statSync(path, { throwIfNoEntry: false })?.isFile() === false;
  return isLog ? (text) => appendFileSync(path, text) : undefined;
}

function permissionFor({ path, judge, mend }: NamedFile): Permission {
  if (!isTaken(path)) return 'replace';
  const permission = judge(new TextDecoder().decode(attempt('read', path, () => readFileSync(path))));
  return permission === 'leave' ? refuse(`${path} is already there, and would be lost.`, undefined, mend) : permission;
}

const folderOf = ({ path }: NamedFile): string => dirname(realPath(path));

/** Refuses, before any fight is run, files that cannot or may not be written. */
export async function checkWritable(
  files: readonly NamedFile[],
  inputs: readonly { readonly path: string }[],
): Promise<void> {
  for (const file of files) {
    const { path, mend } = file;
    if (isAmong(path, inputs)) refuse(`${path} is an input, and would be overwritten.`, undefined, mend);
    if (attempt('write', path, () => appenderFor(path))) continue;
    permissionFor(file);
    await transact(folderOf(file), (transaction) => transaction.draft('', path));
  }
}

/** Writes files of one folder, all or none. */
export async function writeFiles(files: readonly (NamedFile & { readonly text: string })[]): Promise<void> {
  const ordinary = files.filter(({ path, text }) =>
    attempt('write', path, () => {
      const append = appenderFor(path);
      append?.(text);
      return !append;
    }),
  );
  if (ordinary.length === 0) return;
  await transact(folderOf(ordinary[0]!), (transaction) => {
    const drafted = ordinary.map((file) => ({ ...file, draft: transaction.draft(file.text, file.path) }));
    return transaction.exclusively(() =>
      transaction.commit(drafted.map((file) => ({ ...file, permission: permissionFor(file) }))),
    );
  });
}
