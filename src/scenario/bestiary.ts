import { type Mistakes, refuse } from '../base/diagnostics.js';
import type { Files, Source } from '../base/source.js';
import { chosenColumn } from './bestiary/columns.js';
import { checkKind } from './bestiary/file.js';
import { KnownStats } from './bestiary/known-stats.js';
import { type BestiaryFile, type Monster, type ReadTable, readBestiary } from './bestiary/read.js';
import type { RowStats } from './bestiary/row.js';
import type { Declared } from './declared.js';
import { fold, Names } from './names.js';
import { bestiaryFileSchema } from './schema.js';
import { checkShape } from './shape.js';
import { entriesOf, giveUp, itemsOf, leafOf, type MappingEntry, type TreeNode, valueAt } from './tree.js';
import { givenTwice } from './yaml.js';

export interface Bestiary {
  readonly combatants: ReadonlyMap<string, MappingEntry>;
  /** Where each comes from, by its folded name. */
  readonly origins: ReadonlyMap<string, { readonly monster: Monster; readonly from: ReadTable }>;
  readonly sources: readonly Source[];
  readonly notices: readonly string[];
}

function itemOf(node: TreeNode, stats: KnownStats, mistakes: Mistakes): BestiaryFile {
  if (node.kind === 'leaf') return { file: node, sheets: [], chosen: [] };
  if (node.kind === 'mapping' && !valueAt(node, 'file'))
    refuse('This bestiary has no file.', node.at, 'Add one, as in file: monsters.xlsx');
  checkShape(node, bestiaryFileSchema, mistakes, 'Each bestiary');
  const chosen = entriesOf(valueAt(node, 'columns')).map((entry) => mistakes.attempt(() => chosenColumn(entry, stats)));
  return {
    file: leafOf(valueAt(node, 'file') ?? giveUp()),
    sheets: itemsOf(valueAt(node, 'sheet')).map(leafOf),
    chosen: chosen.map((column) => column ?? giveUp()),
  };
}

/** How many names a notice lists. */
const LISTED = 12;

export function shortList(names: readonly string[]): string {
  const more = names.length - LISTED;
  return more > 1 ? `${names.slice(0, LISTED).join(', ')} and ${more} more` : names.join(', ');
}

function noticesOf({ path }: Source, tables: readonly ReadTable[], stats: KnownStats, item: BestiaryFile): string[] {
  const unread = [...new Names(tables.flatMap(({ columns }) => columns.unread.map(({ text }) => text)))];
  const isNew = tables
    .flatMap(({ columns }) => columns.stats)
    .filter(({ stat, heading }) => heading && stats.isNew(stat));
  const fresh = [...new Names(isNew.map(({ heading }) => heading!.text))];
  const mend = `If one is only a note, start its heading with #, as in "#${fresh[0]}".`;
  return [
    ...(unread.length > 0 && item.chosen.length === 0
      ? [`${path} has unused columns, which no rule reads: ${shortList(unread)}.`]
      : []),
    ...(fresh.length > 0 ? [`${path} sets stats that are new to these rules: ${fresh.join(', ')}. ${mend}`] : []),
  ];
}

const spelled = ({ cells, line }: RowStats): string =>
  JSON.stringify([line, Array.from(cells, ([stat, cell]) => [stat, cell.kind === 'leaf' ? cell.text : cell.at.start])]);

/** Reads the files that `bestiary:` names. A combatant's values are checked only if it fights. */
export function readBestiaries(
  items: readonly TreeNode[],
  files: Files,
  declared: Declared,
  mistakes: Mistakes,
): Bestiary {
  const stats = new KnownStats(declared);
  const origins = new Map<string, { monster: Monster; from: ReadTable }>();
  const [sources, notices] = [[] as Source[], [] as string[]];
  for (const item of items.map((node) => itemOf(node, stats, mistakes))) {
    checkKind(item.file.text, item.file.at);
    const source = files.read(item.file.text, item.file.at);
    const tables = readBestiary(source, item, stats, mistakes);
    for (const from of tables) {
      for (const { kind, cause, mend, heading } of from.questions)
        if (kind === 'slip') mistakes.add({ cause, at: heading.at, mend });
      for (const monster of from.monsters) {
        const key = fold(monster.entry.name);
        const earlier = origins.get(key)?.monster;
        if (!earlier) origins.set(key, { monster, from });
        else if (spelled(earlier.stats()) !== spelled(monster.stats()))
          earlier.problems.push(givenTwice(earlier.entry, monster.entry));
      }
    }
    notices.push(...noticesOf(source, tables, stats, item));
    sources.push(source);
  }
  return {
    combatants: new Map(Array.from(origins, ([key, { monster }]) => [key, monster.entry])),
    origins,
    sources,
    notices,
  };
}
