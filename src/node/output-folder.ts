// Files that Woundlab names itself, such as reports and shards. Where a name is not free, they take another.
import { rmSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { InputError, unlessRefused } from '../base/diagnostics.js';
import type { Scenario } from '../scenario/scenario.js';
import { Ledger, ledgerPath } from './ledger.js';
import { attempt, isAmong, within } from './paths.js';
import { type Text, transact } from './transaction.js';

export interface OutputOptions {
  /** Files to leave alone, even if Woundlab wrote them. */
  readonly inputs?: readonly string[] | undefined;
  /** Told why files did not get their usual name. */
  readonly onNotice?: ((notice: string) => void) | undefined;
}

/** Files that are written together under one name. */
export interface Output {
  /** In order of preference, without end. */
  readonly names: Iterable<string>;
  /** The path of the scenario that they come from, if there is just one. */
  readonly origin?: string;
  readonly files: readonly {
    /** What follows the name, such as `.csv`. */
    readonly ending: string;
    readonly text: Text;
    /** Recognizes an earlier file that should make way though it is not as recorded. It is kept as a backup. */
    readonly isOfKind?: (text: string) => boolean;
  }[];
  /** The endings of a set that these files replace whole, such as numbered charts. */
  readonly supersedes?: RegExp | undefined;
}

export function* numbered(usual: string, other: string, suffix: string): Generator<string> {
  yield usual + suffix;
  yield other + suffix;
  for (let number = 2; ; number++) yield `${other}-${number}${suffix}`;
}

/** For what comes of a scenario: its own name, or else that with its folder's. */
export function namedAfter({ name, sources }: Scenario, suffix: string = ''): Omit<Output, 'files'> {
  const origin = sources[0]!.path;
  return { origin, names: numbered(name, `${basename(dirname(resolve(origin)))}-${name}`, suffix) };
}

/** Refuses, before any fight is run, a folder that cannot be written to. */
export async function checkFolder(folder: string): Promise<void> {
  ledgerPath(folder);
  await transact(folder, (transaction) => transaction.draft('', folder));
}

/** An earlier run's file would pass for this one's. It stays if it has been changed, or is held open. */
function discard(ledger: Ledger, folder: string, name: string, ending: string): void {
  const path = within(folder, name + ending);
  if (ledger.permissionFor(name, ending) === 'replace')
    unlessRefused(() => attempt('remove', path, () => rmSync(path, { force: true })));
}

/**
 * Writes the files under the first name at which they replace only what Woundlab wrote for the same scenario, unchanged.
 * The name is chosen under the folder's lock, so runs at the same time get one each.
 */
export function writeOutput(
  folder: string,
  { names, origin, files, supersedes }: Output,
  { inputs = [], onNotice }: OutputOptions = {},
): Promise<{ name: string; path: string }> {
  const spared = inputs.map((path) => ({ path }));
  const choices = names[Symbol.iterator]();
  const usual: string = choices.next().value;
  return transact(folder, (transaction) => {
    const drafted = files.map((file) => ({
      ...file,
      draft: transaction.draft(file.text, within(folder, usual + file.ending)),
    }));
    const hashes = Object.fromEntries(drafted.map(({ ending, draft }) => [ending, { sha256: draft.sha256 }]));

    return transaction.exclusively(() => {
      const ledger = new Ledger(folder);
      let hasFailed = false;
      for (let name = usual; ; name = choices.next().value) {
        if (ledger.isAnothers(name, origin)) continue;
        const moves = drafted.map(({ ending, draft, isOfKind }) => ({
          draft,
          path: within(folder, name + ending),
          permission: ledger.permissionFor(name, ending, isOfKind),
        }));
        const obstacle = moves.find(({ path, permission }) => permission === 'leave' || isAmong(path, spared));
        if (obstacle) {
          onNotice?.(`${obstacle.path} is left alone, since it is not as Woundlab wrote it.`);
          continue;
        }
        const draft = transaction.draft(ledger.textWith(name, origin, hashes), ledger.path);
        try {
          transaction.commit([...moves, { draft, path: ledger.path, permission: ledger.permission }]);
          const stale = ledger.endingsOf(name).filter((ending) => supersedes?.test(ending) && !(ending in hashes));
          for (const ending of stale) discard(ledger, folder, name, ending);
          return { name, path: moves[0]!.path };
        } catch (error) {
          // On Windows a file that is open in Excel cannot be replaced. That should not cost the fights.
          if (hasFailed || !(error instanceof InputError)) throw error;
          hasFailed = true;
          onNotice?.(`${error.message} If it is open in another program, close it before the next run.`);
        }
      }
    });
  });
}

/** Writes a page that comes of no one scenario, such as an index, and gives its path. */
export async function writePage(folder: string, name: string, text: string, options?: OutputOptions): Promise<string> {
  const names = numbered(name, `${name}.woundlab`, '');
  return (await writeOutput(folder, { names, files: [{ ending: '.html', text }] }, options)).path;
}
