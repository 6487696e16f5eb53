/** Turns stat blocks, a spreadsheet or JSON into a YAML bestiary, and says what it did not understand. */
import { Mistakes, printable, refuse } from '../../base/diagnostics.js';
import type { Source } from '../../base/source.js';
import type { RuleSet } from '../../language/rule-set.js';
import { cellsUnder, chosenColumn } from '../bestiary/columns.js';
import { isData, worksheetsOf } from '../bestiary/file.js';
import { armorChoices, type ColumnChoice } from '../bestiary/headings.js';
import { readData } from '../bestiary/json.js';
import { ATTACK_STATS, KnownStats } from '../bestiary/known-stats.js';
import { listedIn } from '../bestiary/objects.js';
import { choicesUnder, quoted } from '../bestiary/questions.js';
import { type Monster, type ReadTable, readBestiary } from '../bestiary/read.js';
import type { RowStats } from '../bestiary/row.js';
import { Declared } from '../declared.js';
import { isWorkbook } from '../decode.js';
import { fileName } from '../files.js';
import { fold } from '../names.js';
import { itemsOf, typedLeaf } from '../tree.js';
import { readAsAny } from '../values.js';
import { statBlocksIn } from './blocks.js';
import { fifthMonster, isFifth } from './fifth.js';
import { type ImportedMonster, lineCounter, MonsterDraft } from './monster.js';
import { blockMonster } from './stat-block.js';

export interface ImportOptions {
  /** The rules whose stats a table's columns are for. */
  readonly rules: RuleSet;
  readonly sheets?: readonly string[] | undefined;
  /** As `columns` in a scenario: for each stat a heading, a path or a formula, or null to leave it unread. */
  readonly columns?: Readonly<Record<string, string | null>> | undefined;
}

/** A line of `columns`. */
export type ColumnReading = Pick<ColumnChoice, 'stat' | 'spelling'>;

export interface ImportColumn {
  readonly heading: string;
  /** Its first few filled cells. */
  readonly samples: readonly string[];
  /** The stat that it is read for now, which may be `name`. */
  readonly stat: string | undefined;
  /** Every stat that it is read for, and how. */
  readonly readings: readonly ColumnReading[];
  /** What it could be, the likeliest first. */
  readonly choices: readonly ColumnChoice[];
  /** Why it must be chosen, if it must. */
  readonly question: string | undefined;
}

export interface ImportPreview {
  readonly kind: 'table' | 'stat blocks' | 'fifth edition';
  /** For a table. */
  readonly columns: readonly ImportColumn[];
  /** The `columns` with which a scenario reads that table in the same way: those given, and those assumed. */
  readonly chosen: Readonly<Record<string, string | null>>;
  readonly monsters: readonly ImportedMonster[];
  /** What was not understood or was assumed, and is not of one monster. */
  readonly doubts: readonly string[];
  /** The bestiary, with every doubt as a comment. */
  readonly yaml: string;
}

type ImportFindings = Omit<ImportPreview, 'yaml'>;

/** The names of a workbook's sheets, and none for any other file. */
export const sheetsOf = (source: Source): string[] =>
  isWorkbook(source.path) ? worksheetsOf(source).map(({ name }) => name) : [];

function tableMonster(
  { entry, problems }: Monster,
  { cells, line: attacks }: RowStats,
  stats: KnownStats,
  line: number,
): ImportedMonster {
  const draft = new MonsterDraft();
  draft.doubts.push(...problems.map(({ cause }) => cause));
  for (const [stat, cell] of cells) {
    const settings = stats.declared.find('stats', stat);
    const isOfAttacks =
      cell.kind === 'leaf' ? cell.refusal && ATTACK_STATS.includes(stat) : stat === stats.attackList?.name;
    if (attacks && isOfAttacks) continue;
    if (cell.kind !== 'leaf') draft.doubts.push(`${stat} holds several values, and is left out.`);
    else {
      draft.attempt(() => {
        const value = settings && readAsAny(cell, settings);
        draft.stats[stat] = value === undefined ? cell.text : typeof value === 'object' ? value.text : String(value);
      });
    }
  }
  if (attacks) draft.setAttacks(attacks);
  return draft.finish(entry.name, line);
}

function columnsIn(
  { table, columns, open: questions }: ReadTable,
  { columns: given = {} }: ImportOptions,
  stats: KnownStats,
): ImportColumn[] {
  const chosen = Object.entries(given).map(([stat, text]) => ({ ...chosenOf(stat, text, stats), spelling: text }));
  return table.headings.map((heading) => {
    const isIt = ({ text }: { text: string }): boolean =>
      fold(text) === fold(heading.text) || (!table.isSheet && fold(text).startsWith(`${fold(heading.text)}.`));
    const plain = [...columns.stats, ...(columns.name ? [columns.name] : [])].find(
      (one) => one.heading === heading,
    )?.stat;
    const question = questions.find((one) => one.heading === heading);
    const choices =
      plain === 'ac'
        ? armorChoices(heading.text)
        : plain
          ? [{ stat: plain, spelling: heading.text, meaning: plain }]
          : choicesUnder(table, heading, stats);
    const readings = [
      ...(plain ? [{ stat: plain, spelling: heading.text }] : []),
      ...chosen
        .filter(({ headings }) => headings.some(isIt))
        .map(({ stat, spelling }) => ({ stat, spelling: spelling! })),
    ].filter(({ stat }, place, all) => all.findLastIndex((other) => other.stat === stat) === place);
    return {
      heading: heading.text,
      samples: cellsUnder(table, heading.text, 5).map(({ text }) => text),
      stat: readings[0]?.stat,
      readings,
      choices: question?.choices ?? (plain === 'ac' ? choices.toReversed() : choices),
      question: question?.cause,
    };
  });
}

function chosenOf(stat: string, text: string | null, stats: KnownStats) {
  const leaf = typedLeaf('--column', text ?? '');
  return chosenColumn({ name: stat, at: leaf.at, value: text === null ? { kind: 'null', at: leaf.at } : leaf }, stats);
}

/** A column that could be only one thing is read as that, and listed. */
function fromTable(source: Source, options: ImportOptions): ImportFindings {
  const first = readTables(source, options);
  const taken = new Map<string, ImportColumn>();
  for (const column of first.columns) {
    const [choice, other] = column.choices;
    if (
      column.question &&
      choice &&
      !other &&
      !taken.has(choice.stat) &&
      !Object.hasOwn(options.columns ?? {}, choice.stat) &&
      choice.stat !== 'damage'
    ) {
      taken.set(choice.stat, column);
    }
  }
  if (taken.size === 0) return first;
  const spellings = Array.from(taken, ([stat, { choices }]) => [stat, choices[0]!.spelling]);
  const second = readTables(source, { ...options, columns: { ...Object.fromEntries(spellings), ...options.columns } });
  const assumed = Array.from(
    taken,
    ([stat, { heading, choices }]) => `"${heading}" is read as ${stat}: ${choices[0]!.spelling}`,
  );
  return { ...second, doubts: [...assumed, ...second.doubts] };
}

function readTables(source: Source, options: ImportOptions): ImportFindings {
  const [stats, mistakes] = [new KnownStats(new Declared([options.rules], true)), new Mistakes()];
  const item = {
    file: typedLeaf('file', source.path),
    sheets: (options.sheets ?? []).map((name) => typedLeaf('--sheet', name)),
    chosen: Object.entries(options.columns ?? {}).map(([stat, text]) => chosenOf(stat, text, stats)),
  };
  const tables = mistakes.attempt(() => readBestiary(source, item, stats, mistakes)) ?? [];
  mistakes.throwIfAny();
  const monsters = tables.flatMap(({ monsters, questions }) => {
    const lineAt = lineCounter(monsters[0]?.entry.at.source.text ?? '');
    // A column in doubt, such as an armor class that may be descending, is left out until it has been chosen.
    const open = questions.filter(({ kind }) => kind === 'doubt').map(({ choices }) => choices[0]!.stat);
    return monsters.map((monster) => {
      const cells = new Map([...monster.stats().cells].filter(([stat]) => !open.includes(stat)));
      return tableMonster(monster, { ...monster.stats(), cells }, stats, lineAt(monster.entry.at.start));
    });
  });
  const columns = [
    ...new Map(tables.flatMap((table) => columnsIn(table, options, stats)).map((one) => [one.heading, one])).values(),
  ];
  const unread = columns.filter(({ stat, question }) => !stat && !question).map(({ heading }) => heading);
  const asked = columns.flatMap(({ question, choices }) => {
    const spellings = choices.map(({ stat, spelling }) => `"${stat}=${spelling}"`).join(' or ');
    return question ? `${question} It is left out until you choose the column ${spellings}.` : [];
  });
  return {
    kind: 'table',
    chosen: options.columns ?? {},
    columns,
    monsters,
    doubts: [...asked, ...(unread.length > 0 ? [`These columns are left out: ${unread.join(', ')}.`] : [])],
  };
}

function fromBlocks(source: Source): ImportFindings | undefined {
  const { blocks, strays } = statBlocksIn(source.text);
  if (blocks.length === 0) return undefined;
  const hasHitDice = blocks.some(({ text }) => /\b(HD|Hit Dice)\b/i.test(text));
  const doubts = [
    'Only the lines of stats are read. Descriptions and special abilities are left out.',
    ...(hasHitDice ? ['Hit dice are read as d8s, and a THAC0 of 19 as +0.'] : []),
    ...strays.map(
      ({ line, text }) => `Line ${line} has a stat, but is not understood as a stat block: ${text.slice(0, 100)}`,
    ),
  ];
  return {
    kind: 'stat blocks',
    columns: [],
    chosen: {},
    monsters: blocks.map((block) => blockMonster(block, source)),
    doubts,
  };
}

function fromData(source: Source, options: ImportOptions): ImportFindings {
  const root = readData(source, new Mistakes());
  const objects = options.columns || options.sheets ? [] : itemsOf(listedIn(root));
  if (!isFifth(objects)) return fromTable(source, options);
  const lineAt = lineCounter(source.text);
  const monsters = objects.map((node) => fifthMonster(node, lineAt(node.at.start)));
  return {
    kind: 'fifth edition',
    columns: [],
    chosen: {},
    monsters,
    doubts: ['Initiative is the Dexterity modifier. Saves, speed and reach are left out.'],
  };
}

/** Pasted text has no telling name, so its kind is told from the text. */
function find(source: Source, options: ImportOptions): ImportFindings {
  const { path, text } = source;
  if (isData(path)) return fromData(source, options);
  if (isWorkbook(path) || /\.(csv|tsv)$/i.test(path)) return fromTable(source, options);
  if (/^\s*(\[\s*\{|\{\s*")/.test(text)) return fromData({ text, path: `${path}.json` }, options);
  const blocks = fromBlocks(source);
  if (blocks || /[,;\t].*[\r\n].*[,;\t]/.test(text.slice(0, 2000))) return blocks ?? fromTable(source, options);
  const mend = 'A stat block looks like this: Goblin: AC 6 [13], HD 1-1, Att 1 × spear (1d6), THAC0 19 [0], ML 7';
  return refuse(`${path} has no stat block, and no table.`, undefined, mend);
}

/** A bestiary needs a name of its own for each monster. */
function withNames(monsters: readonly ImportedMonster[]): ImportedMonster[] {
  const taken = new Set<string>(['combatants', 'name', '<<']);
  const tried = new Map<string, number>();
  return monsters.map((monster) => {
    const wanted = monster.name || 'monster';
    let [name, number] = [wanted, tried.get(wanted) ?? 1];
    while (taken.has(fold(name))) name = `${wanted} ${++number}`;
    taken.add(fold(name));
    tried.set(wanted, number);
    const doubt = monster.name ? `The name "${wanted}" is taken.` : 'No name was found.';
    return name === monster.name ? monster : { ...monster, name, doubts: [doubt, ...monster.doubts] };
  });
}

function yamlOf({ monsters, doubts }: ImportFindings, path: string): string {
  const comment = (text: string): string => `# ${printable(text).replace(/[\u2028\u2029]/g, ' ')}`;
  const entries = monsters.map(({ name, stats, doubts }) => {
    const values = Object.entries(stats).map(
      ([stat, value]) => `  ${stat}: ${/^[-+]\d+$/.test(value) ? value : quoted(value)}`,
    );
    return [
      `${quoted(name)}:${values.length > 0 ? '' : ' {}'}`,
      ...values,
      ...doubts.map((doubt) => `  ${comment(doubt)}`),
    ].join('\n');
  });
  return `${[[`Imported from ${fileName(path)}. Review each comment.`, ...doubts].map(comment).join('\n'), ...entries].join('\n\n')}\n`;
}

/** Throws an `InputError` if nothing in the source can be read. */
export function previewImport(source: Source, options: ImportOptions): ImportPreview {
  const found = find(source, options);
  if (found.monsters.length === 0) refuse(`${source.path} has no monsters in it.`);
  const named = { ...found, monsters: withNames(found.monsters) };
  return { ...named, yaml: yamlOf(named, source.path) };
}
