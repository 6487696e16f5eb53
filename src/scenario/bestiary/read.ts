/** One bestiary file as combatants. */
import type { Diagnostic, Mistakes } from '../../base/diagnostics.js';
import type { Source, Span } from '../../base/source.js';
import { fold } from '../names.js';
import type { Leaf, Mapping, MappingEntry } from '../tree.js';
import { asLeaf, type ChosenColumn, checkChosen, columnsOf, type TableColumns } from './columns.js';
import { tablesOf } from './file.js';
import { isUsual, nameRank, plainStat } from './headings.js';
import type { KnownStats } from './known-stats.js';
import { type ColumnQuestion, columnLines, questionsOf, quoted } from './questions.js';
import { type RowStats, statsOfRow } from './row.js';
import type { BestiaryRow, BestiaryTable, HeaderWords } from './table.js';

/** An item of `bestiary`. */
export interface BestiaryFile {
  /** Its path, as it is typed there. */
  readonly file: Leaf;
  readonly sheets: readonly Leaf[];
  readonly chosen: readonly ChosenColumn[];
}

export interface ReadTable {
  readonly table: BestiaryTable;
  readonly columns: TableColumns;
  /** The lines of `columns`. */
  readonly chosen: readonly ChosenColumn[];
  /** About the columns that nothing reads, and those that may not mean what their headings say. */
  readonly open: readonly ColumnQuestion[];
  /** Those of them that a run asks. With `columns`, the other columns are meant to be ignored. */
  readonly questions: readonly ColumnQuestion[];
  readonly monsters: readonly Monster[];
  /** A refusal that ends with the `bestiary` block to paste. `lacking` is a stat that must be in it. */
  ask(cause: string, at: Span, lacking?: string): Diagnostic;
}

export interface Monster {
  readonly entry: MappingEntry;
  /** Its cells are read when they are first needed, since few of a bestiary's combatants fight. */
  stats(): RowStats;
  /** What is wrong with it, if it fights. */
  readonly problems: Diagnostic[];
}

function headerWords(chosen: readonly ChosenColumn[], stats: KnownStats): HeaderWords {
  const named = new Set(chosen.flatMap(({ headings }) => headings.map(({ text }) => fold(text))));
  const isName = (text: string): boolean => text.length < 20 && nameRank(text) >= 0;
  const isKnown = (text: string): boolean => named.has(fold(text)) || isName(text) || !!plainStat(text, stats);
  return { isName, isKnown, isUsual: (text) => isKnown(text) || isUsual(text) };
}

function blockFor(
  { file, sheets, chosen }: BestiaryFile,
  questions: readonly ColumnQuestion[],
  lacking?: string,
): string[] {
  const written = chosen.map(
    ({ entry: { name, value } }) => `${name}: ${value.kind === 'leaf' ? quoted(value.text) : 'null'}`,
  );
  const lines = [...written, ...columnLines(questions)];
  if (lacking && !lines.some((line) => line.startsWith(`${lacking}:`)))
    lines.push(lacking === 'damage' ? 'damage: =1d6   # or its column' : `${lacking}: HEADING   # that of its column`);
  const sheet = sheets.map(({ text }) => JSON.stringify(text)).join(', ');
  const more = [
    ...(sheet ? [`sheet: ${sheets.length > 1 ? `[${sheet}]` : sheet}`] : []),
    'columns:',
    ...lines.map((line) => `  ${line}`),
  ];
  return ['bestiary:', `  - file: ${quoted(file.text)}`, ...more.map((line) => `    ${line}`)];
}

function monsterOf(
  { text, at }: Leaf,
  { problem }: BestiaryRow,
  read: () => RowStats,
  required: readonly MappingEntry[],
): Monster {
  let [known, entries]: [RowStats?, Mapping['entries']?] = [];
  const stats = (): RowStats => (known ??= read());
  const value: Mapping = {
    kind: 'mapping',
    at,
    get entries() {
      const { cells } = stats();
      const own = (): MappingEntry[] => Array.from(cells, ([name, cell]) => ({ name, at: cell.at, value: cell }));
      entries ??= new Map([...own(), ...(cells.has('like') ? [] : required)].map((entry) => [entry.name, entry]));
      return entries;
    },
  };
  return { entry: { name: text, at, value }, stats, problems: problem ? [problem] : [] };
}

function readTable(table: BestiaryTable, item: BestiaryFile, stats: KnownStats, mistakes: Mistakes): ReadTable {
  const columns = columnsOf(table, item.chosen, stats, mistakes);
  const all = questionsOf(table, columns, stats);
  const questions = item.chosen.length > 0 ? all.filter(({ kind }) => kind === 'doubt') : all;
  const ask: ReadTable['ask'] = (cause, at, lacking) => {
    const open = all.filter((one) => questions.includes(one) || one.choices.some(({ stat }) => stat === lacking));
    const mend = 'Say what its columns mean. Put this in the scenario, and keep the lines that are right:';
    return { cause, at, mend, paste: blockFor(item, open, lacking) };
  };
  // A stat that the rules require is asked for before anyone's defaults could be.
  const required = stats.required().flatMap((stat) => {
    const question = all.find(({ choices }) => choices.some((choice) => choice.stat === stat));
    const heading = question?.heading ?? (table.isSheet ? columns.unread[0] : undefined);
    if (!heading || columns.stats.some((column) => column.stat === stat)) return [];
    const refusal = ask(`No column clearly gives ${stat}. ${question?.cause ?? ''}`.trim(), heading.at, stat);
    return { name: stat, at: heading.at, value: { ...heading, refusal } };
  });

  const monsters: Monster[] = [];
  for (const row of table.rows) {
    const named = columns.name?.read(row) ?? row.key;
    const name = named && asLeaf(named, 'name');
    if (name?.refusal) mistakes.add(name.refusal);
    if (name?.text) monsters.push(monsterOf(name, row, () => statsOfRow(row, columns.stats, stats), required));
    else if ([...statsOfRow(row, columns.stats, stats).cells.values()].some(({ at }) => at.source === row.at.source)) {
      // It may hold a second attack of the combatant above.
      const problem = { cause: 'This row has stats, but no name.', at: row.at };
      if (monsters.length > 0 && table.isSheet) monsters.at(-1)!.problems.push(problem);
      else mistakes.add(problem);
    }
  }
  return { table, columns, chosen: item.chosen, open: all, questions, monsters, ask };
}

export function readBestiary(source: Source, item: BestiaryFile, stats: KnownStats, mistakes: Mistakes): ReadTable[] {
  const tables = tablesOf(source, item.sheets, headerWords(item.chosen, stats), mistakes, item.file.at);
  checkChosen(item.chosen, tables, mistakes);
  return tables.map((table) => readTable(table, item, stats, mistakes));
}
