import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { refuse } from '../base/diagnostics.js';
import { attempt, isFolder, isTaken, realPath, within } from './paths.js';
import type { Permission } from './transaction.js';

const FILE_NAME = '.origins';
const FORMAT = 2;

export interface Fingerprint {
  readonly sha256: string;
  /** It was taken from a file of version 0.1, which may have been edited before then. */
  readonly unsure?: true;
}

/** Files that share a name, such as a report's page, CSV and JSON. */
interface Entry {
  readonly name: string;
  /** The scenario that they came from, from the folder. */
  readonly origin?: string | undefined;
  /** By what follows the name, such as `.csv`. */
  readonly files: Readonly<Record<string, Fingerprint>>;
}

const sha256Of = (bytes: Uint8Array): string => createHash('sha256').update(bytes).digest('hex');

/** Undefined for what is no readable file. */
function bytesAt(path: string): Buffer | undefined {
  try {
    return statSync(path).isFile() ? readFileSync(path) : undefined;
  } catch {
    return undefined;
  }
}

/** The endings of what version 0.1 wrote, and how each file began. */
const EARLIER_KINDS = [
  [/^(\.tune|\.weigh)?\.html$/, /<meta name="generator" content="Woundlab">/],
  [/^\.csv$/, /^\ufeffvariant,/],
  [/^\.json$/, /^\{"format":1,"title":/],
  [/^-\d+-.*\.svg$/, /^<svg xmlns/],
] as const;

/**
 * Version 0.1 kept only origins, and wrote them just after each report. So a file of the right kind that is no newer
 * than that record is likely to be as it was written. It kept no record of the two pages that have no one origin.
 */
function migrated(folder: string, origins: Readonly<Record<string, string>>, recordedAt: number): Entry[] {
  const names = readdirSync(folder);
  const owners = [...Object.entries(origins), ['index'], ['before-and-after']] as [string, string?][];
  return owners.flatMap(([key, origin]) => {
    const found = names.flatMap((name) => {
      const [path, ending] = [within(folder, name), name.slice(key.length)];
      const kind = name.toLowerCase().startsWith(key) && EARLIER_KINDS.find(([endings]) => endings.test(ending));
      const bytes = kind && bytesAt(path);
      if (!kind || !bytes || !kind[1].test(bytes.toString('utf8', 0, 1000))) return [];
      if (origin !== undefined && statSync(path).mtimeMs > recordedAt) return [];
      return [
        { name: name.slice(0, key.length), ending, fingerprint: { sha256: sha256Of(bytes), unsure: true } as const },
      ];
    });
    const files = Object.fromEntries(found.map(({ ending, fingerprint }) => [ending, fingerprint]));
    return found[0] ? [{ name: found[0].name, origin, files }] : [];
  });
}

function entriesIn(folder: string, path: string): Entry[] | undefined {
  try {
    const { format, origins, entries } = JSON.parse(new TextDecoder().decode(readFileSync(path)));
    if (format === 1) return migrated(folder, origins, statSync(path).mtimeMs);
    const isSound = ({ name, origin = '', files }: Entry): boolean =>
      [name, origin, ...Object.values(files).map(({ sha256 }) => sha256)].every((text) => typeof text === 'string');
    return format === FORMAT && entries.every(isSound) ? entries : undefined;
  } catch {
    return undefined;
  }
}

export function ledgerPath(folder: string): string {
  const path = within(folder, FILE_NAME);
  return isFolder(path) ? refuse(`Cannot write ${path}: it is a folder.`) : path;
}

/** A folder's record of what Woundlab wrote there: each file's hash, and the scenario that it came from. */
export class Ledger {
  readonly path: string;
  /** For the ledger's own file, which is kept if it cannot be understood. */
  readonly permission: Permission;
  /** By name in lower case, since many disks take names that differ only in letter case for one. */
  private readonly entries: ReadonlyMap<string, Entry>;

  constructor(private readonly folder: string) {
    this.path = ledgerPath(folder);
    const read = entriesIn(folder, this.path);
    const entries = read ?? attempt('read', folder, () => migrated(folder, {}, 0));
    this.permission = read ? 'replace' : 'back up';
    this.entries = new Map(entries.map((entry) => [entry.name.toLowerCase(), entry]));
  }

  /** Whether files of another scenario have this name. One that is gone is taken to have moved to `origin`. */
  isAnothers(name: string, origin: string | undefined): boolean {
    const entry = this.entries.get(name.toLowerCase());
    if (!entry || !Object.keys(entry.files).some((ending) => isTaken(within(this.folder, entry.name + ending)))) {
      return false;
    }
    if (entry.origin === undefined || origin === undefined) return entry.origin !== origin;
    const owner = realPath(resolve(realPath(this.folder), entry.origin));
    return owner !== realPath(origin) && (isTaken(owner) || !isTaken(origin));
  }

  /** `isOfKind` may vouch for a file that is not as recorded. */
  permissionFor(name: string, ending: string, isOfKind?: (text: string) => boolean): Permission {
    const path = within(this.folder, name + ending);
    if (!isTaken(path)) return 'replace';
    const bytes = bytesAt(path);
    if (!bytes) return 'leave';
    const recorded = this.entries.get(name.toLowerCase())?.files[ending];
    if (recorded?.sha256 === sha256Of(bytes)) return recorded.unsure ? 'back up' : 'replace';
    return isOfKind?.(bytes.toString()) ? 'back up' : 'leave';
  }

  /** What follows the name in each file that was written under it. */
  endingsOf(name: string): string[] {
    return Object.keys(this.entries.get(name.toLowerCase())?.files ?? {});
  }

  /** The ledger's text once these files are written. */
  textWith(name: string, origin: string | undefined, written: Entry['files']): string {
    const key = name.toLowerCase();
    const entry = {
      name,
      origin: origin && relative(realPath(this.folder), realPath(origin)).replaceAll('\\', '/'),
      files: { ...this.entries.get(key)?.files, ...written },
    };
    const entries = [...new Map(this.entries).set(key, entry).values()];
    return `${JSON.stringify({ format: FORMAT, entries }, null, 2)}\n`;
  }
}
