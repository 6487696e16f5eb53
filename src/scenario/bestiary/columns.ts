/** Which column of a table gives each stat: as `columns` says, or else as the headings plainly do. */
import { type Diagnostic, type Mistakes, refuse } from '../../base/diagnostics.js';
import type { Span } from '../../base/source.js';
import { suggest } from '../../base/suggest.js';
import { evaluate, type Formula, isFormula, parseFormula } from '../formula.js';
import { fold } from '../names.js';
import { readAmount } from '../numbers.js';
import { entriesOf, type Leaf, leafOf, type MappingEntry, type TreeNode, valueAt } from '../tree.js';
import { givenTwice } from '../yaml.js';
import { COLUMN_FUNCTIONS } from './functions.js';
import { holdsNotes, isUnheaded, nameRank, plainStat } from './headings.js';
import { ATTACK_STATS, type KnownStats } from './known-stats.js';
import { bareCell, isBlank, orRefusal, pairIn, plainMarks } from './shorthand.js';
import type { BestiaryRow, BestiaryTable } from './table.js';

/** A line of `columns`. */
export interface ChosenColumn {
  /** Folded. */
  readonly stat: string;
  readonly entry: MappingEntry;
  /** The headings and paths that it reads. With none and no formula, the stat is not to be read. */
  readonly headings: readonly Leaf[];
  readonly formula?: Formula;
}

export function chosenColumn(entry: MappingEntry, stats: KnownStats): ChosenColumn {
  const stat = fold(entry.name);
  if (stat !== 'name' && !stats.takes(stat)) stats.declared.need('stats', entry.name, entry.at);
  if (entry.value.kind === 'null') return { stat, entry, headings: [] };
  const leaf = leafOf(entry.value);
  if (!isFormula(leaf)) return { stat, entry, headings: [leaf] };
  const formula = parseFormula(leaf, COLUMN_FUNCTIONS);
  return { stat, entry, headings: formula.names, formula };
}

export interface StatColumn {
  readonly stat: string;
  readonly at: Span;
  /** The heading that plainly means the stat, unless `columns` chose. */
  readonly heading?: Leaf;
  /** Whether it mostly holds words, as an `Attack` column of "bite" and "club" does. */
  readonly isWorded?: boolean;
  read(row: BestiaryRow): TreeNode | undefined;
}

export interface TableColumns {
  readonly name: StatColumn | undefined;
  readonly stats: readonly StatColumn[];
  readonly unread: readonly Leaf[];
}

/** Undefined if it is blank. A list of plain values is one cell, and so is an object's own `value`. */
function filledCell(node: TreeNode | undefined): TreeNode | undefined {
  if (node?.kind === 'leaf') return isBlank(node.text) ? undefined : { ...node, inBestiary: true };
  const items = node?.kind === 'list' ? node.items : entriesOf(node);
  return items.length > 0 ? node : undefined;
}

/** The one value that JSON gives as `{ "value": 15 }`, `[{ "value": 15 }]` or `["1d6 claw", "1d8 bite"]`. */
export function asLeaf(node: TreeNode, heading: string): Leaf {
  if (node.kind === 'leaf') return node;
  const items = node.kind === 'list' ? node.items : [node];
  const [first] = items;
  const value = valueAt(first, 'value');
  // With `{ "value": 3, "max": 9 }` or `{ "value": 10, "bonus": 3 }`, the value is not the whole of it.
  const numbers = entriesOf(first).flatMap((entry) => (entry.value.kind === 'leaf' && Number(entry.value.text)) || []);
  if (items.length === 1 && value?.kind === 'leaf' && numbers.every((number) => number === Number(value.text)))
    return { ...value, inBestiary: true };
  const texts = items.flatMap((item) => (item.kind === 'leaf' ? item.text : []));
  const leaf = { kind: 'leaf', text: texts.join(', '), at: node.at, inBestiary: true } as const;
  if (texts.length === items.length) return leaf;
  const key = value ? 'value' : entriesOf(first).find((entry) => entry.value.kind === 'leaf')?.name;
  const path = [heading, node.kind === 'list' && '0', key].filter(Boolean).join('.');
  const mend = `Say which with a path under "columns", such as ${path}`;
  return { ...leaf, refusal: { cause: `${heading} holds several values.`, at: node.at, mend } };
}

/** Up to `most` of a column's cells that are filled. */
export function cellsUnder({ rows }: BestiaryTable, heading: string, most = 40): Leaf[] {
  const [key, cells] = [fold(heading), [] as Leaf[]];
  for (const row of rows) {
    const cell = filledCell(row.cell(key));
    if (cell && cells.push(asLeaf(cell, heading)) === most) break;
  }
  return cells;
}

function amountOf(value: Leaf, isSubtracted: boolean): string {
  const cell = bareCell(value, 'amount');
  if (cell.refusal) refuse(cell.refusal.cause, cell.refusal.at, cell.refusal.mend);
  const pair = pairIn(plainMarks(cell.text));
  if (pair && isSubtracted) return pair.old;
  if (pair)
    refuse(`A formula could mean either number of ${cell.text}.`, cell.at, 'Name the column alone, for the second.');
  const amount = readAmount(cell);
  return typeof amount === 'number' ? String(amount) : amount.text;
}

/** The names that a formula adds at its top level, as `Bonus` in `=Dice + Bonus`. */
function addendsOf({ parts }: Formula): Leaf[] {
  const markAt = (place: number): string => {
    const part = parts[place];
    return part === undefined ? '' : part.kind === 'notation' ? part.text : '?';
  };
  return parts.flatMap((part, place) =>
    part.kind === 'name' && markAt(place - 1) === '+' && /^[-+−]?$/.test(markAt(place + 1)) ? part.name : [],
  );
}

function reader({ stat, headings: [heading], formula }: ChosenColumn): StatColumn['read'] {
  if (!formula) {
    const key = heading && fold(heading.text);
    return (row) => (key === undefined ? undefined : filledCell(row.cell(key)));
  }
  const keys = new Map(formula.names.map((name) => [name, fold(name.text)]));
  const addends = addendsOf(formula);
  return (row) => {
    const cellOf = (name: Leaf): TreeNode | undefined => filledCell(row.cell(keys.get(name)!));
    if (keys.size > 0 && !formula.names.some(cellOf)) return undefined;
    // A default must not take the place of the cells that are filled.
    const lookUp = (name: Leaf): Leaf => {
      const cell = cellOf(name);
      if (cell) return asLeaf(cell, name.text);
      if (addends.includes(name)) return { kind: 'leaf', text: '0', at: row.at };
      const mend = `Fill it in, or give this combatant its ${stat} under "combatants".`;
      return refuse(`"${name.text}" is blank in this row, and ${formula.leaf.text} needs it.`, row.at, mend);
    };
    return orRefusal(formula.leaf, () => evaluate(formula, { lookUp, amountOf, functions: COLUMN_FUNCTIONS }));
  };
}

function lacks({ headings, rows, isSheet }: BestiaryTable, { text }: Leaf): boolean {
  const key = fold(text);
  return !headings.some((heading) => fold(heading.text) === key) && (isSheet || !rows.some((row) => row.cell(key)));
}

function noColumn({ text, at }: Leaf, tables: readonly BestiaryTable[]): Diagnostic {
  const known = tables.flatMap(({ headings }) => headings.map((heading) => heading.text));
  const mend = /^[-+]?\d|^d\d|\w\(| [-+*] /.test(text)
    ? `For a value or a formula, write =${text}`
    : suggest(text, known);
  return { cause: `This bestiary has no column "${text}".`, at, mend };
}

export function checkChosen(
  chosen: readonly ChosenColumn[],
  tables: readonly BestiaryTable[],
  mistakes: Mistakes,
): void {
  for (const heading of chosen.flatMap(({ headings }) => headings)) {
    if (tables.every((table) => lacks(table, heading))) mistakes.add(noColumn(heading, tables));
  }
}

function chosenIn(table: BestiaryTable, column: ChosenColumn, mistakes: Mistakes): StatColumn {
  const { stat, entry, headings } = column;
  for (const { text } of headings) {
    const [first, second] = table.headings.filter((heading) => fold(heading.text) === fold(text));
    if (second) mistakes.add(givenTwice({ name: first!.text }, { name: second.text, at: second.at }));
  }
  // Another header of the sheet may have the column, and a default here would hide that this one does not.
  const absent = table.isSheet && headings.find((heading) => lacks(table, heading));
  const cause = absent && `The header above this row has no column "${absent.text}".`;
  const refused = (row: BestiaryRow): Leaf => ({
    kind: 'leaf',
    text: '',
    at: row.at,
    refusal: { cause: `${cause}`, at: row.at },
  });
  return { stat, at: entry.at, read: absent ? refused : reader(column) };
}

function couldBothBe(stat: string, first: Leaf, second: Leaf): Diagnostic {
  const cause = `"${first.text}" and "${second.text}" could both be ${stat}.`;
  return { cause, at: second.at, mend: `Say which, as in columns: { ${stat}: ${first.text} }` };
}

function headed(stat: string, headings: readonly Leaf[]): StatColumn {
  const keys = headings.map(({ text }) => fold(text));
  const read = (row: BestiaryRow): TreeNode | undefined => {
    const cells = keys.map((key) => filledCell(row.cell(key)));
    const place = cells.findIndex(Boolean);
    const cell = cells[place];
    if (cell?.kind !== 'leaf' || keys[place] === stat) return cell;
    const other = cells.findIndex((one) => one?.kind === 'leaf' && one.text !== cell.text);
    return other < 0 ? cell : { ...cell, refusal: couldBothBe(stat, headings[place]!, headings[other]!) };
  };
  return { stat, at: headings[0]!.at, heading: headings[0]!, read };
}

function nameHeading(table: BestiaryTable, stats: KnownStats): Leaf | undefined {
  if (table.rows[0]?.key) return undefined;
  const [best] = table.headings
    .filter(({ text }) => nameRank(text) >= 0)
    .sort((a, b) => nameRank(a.text) - nameRank(b.text));
  const others = table.headings.filter(({ text }) => !plainStat(text, stats) && cellsUnder(table, text, 1).length > 0);
  const found =
    best ?? others.find(({ text }) => cellsUnder(table, text).some((cell) => /\p{L}/u.test(cell.text))) ?? others[0];
  if (found || table.rows.length === 0) return found;
  return refuse('No column holds the names.', table.headings[0]?.at ?? table.rows[0]!.at, 'Add one, headed "name".');
}

export function columnsOf(
  table: BestiaryTable,
  chosen: readonly ChosenColumn[],
  stats: KnownStats,
  mistakes: Mistakes,
): TableColumns {
  const columns = chosen.map((column) => chosenIn(table, column, mistakes));
  const keysOf = (some: readonly ChosenColumn[]): string[] =>
    some.flatMap(({ headings }) => headings.flatMap(({ text }) => [fold(text), fold(text).split('.')[0]!]));
  const used = new Set(keysOf(chosen));
  const ofAttacks = keysOf(chosen.filter(({ stat }) => ATTACK_STATS.includes(stat)));
  const names = chosen.some(({ stat }) => stat === 'name') ? undefined : nameHeading(table, stats);

  const plain = new Map<string, Leaf[]>();
  for (const heading of table.headings) {
    const stat = heading === names ? undefined : plainStat(heading.text, stats);
    if (!stat || chosen.some((column) => column.stat === stat)) continue;
    // With `attacks: Attack`, that column is not also the bonus.
    if (ATTACK_STATS.includes(stat) && ofAttacks.includes(fold(heading.text))) continue;
    if (!holdsNotes(stat, cellsUnder(table, heading.text, 400), stats))
      plain.set(stat, [...(plain.get(stat) ?? []), heading]);
  }
  for (const [stat, all] of plain) {
    const own = all.filter(({ text }) => fold(text) === stat);
    // Objects may each spell a key in their own way, but a sheet has one column for a stat.
    const headings = !table.isSheet ? [...new Set([...own, ...all])] : own.length > 0 ? own : all;
    const [first, second] = headings as [Leaf, Leaf?];
    if (table.isSheet && second && fold(first.text) === fold(second.text)) {
      mistakes.add(givenTwice({ name: first.text }, { name: second.text, at: second.at }));
    } else if (table.isSheet && second) mistakes.add(couldBothBe(stat, first, second));
    for (const { text } of headings) used.add(fold(text));
    const cells = cellsUnder(table, first.text);
    const isWorded =
      /^attacks?$/i.test(first.text) && cells.filter(({ text }) => /\p{L}{3}/u.test(text)).length * 2 > cells.length;
    columns.push({ ...headed(stat, headings), isWorded });
  }
  return {
    name: names ? headed('name', [names]) : columns.find(({ stat }) => stat === 'name'),
    stats: columns.filter(({ stat }) => stat !== 'name'),
    unread: table.headings.filter(
      (heading) => heading !== names && !used.has(fold(heading.text)) && !isUnheaded(heading.text),
    ),
  };
}
