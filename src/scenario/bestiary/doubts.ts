/** Columns whose heading plainly means a stat, but whose cells or neighbors suggest another reading. */
import type { Leaf } from '../tree.js';
import { cellsUnder, type TableColumns } from './columns.js';
import { areDescending, armorChoices, type ColumnChoice, named, wordsOf } from './headings.js';
import type { KnownStats } from './known-stats.js';
import type { BestiaryTable } from './table.js';

export interface ColumnDoubt {
  readonly heading: Leaf;
  readonly cause: string;
  readonly choices: readonly ColumnChoice[];
}

interface DoubtedColumn {
  readonly heading: Leaf;
  readonly cells: readonly Leaf[];
  readonly table: BestiaryTable;
  readonly columns: TableColumns;
  readonly stats: KnownStats;
}

type Doubter = (column: DoubtedColumn) => Omit<ColumnDoubt, 'heading'> | undefined;

/** Fewer combatants listed by name were most likely typed for these rules, with a low armor class on purpose. */
const FEW = 5;

const descendingArmor: Doubter = ({ heading: { text }, cells, table: { rows }, stats }) => {
  if (!stats.hasAscendingArmor || (rows[0]?.key && rows.length < FEW) || !areDescending(cells)) return undefined;
  const cause = `"${text}" is nearly all under 10, as descending armor classes are. In these rules they ascend.`;
  return { cause, choices: armorChoices(text) };
};

const rollToHit: Doubter = ({ heading: { text }, cells }) => {
  if (!/^to ?hit$/.test(wordsOf(text))) return undefined;
  if (cells.filter((cell) => /^(1\d|20)\+?$/.test(cell.text)).length < 0.8 * cells.length) return undefined;
  const choices = [
    { stat: 'attack', spelling: `=19 - ${named(text)}`, meaning: 'THAC0' },
    { stat: 'attack', spelling: text, meaning: 'the bonus to hit' },
  ];
  return { cause: `"${text}" is nearly all from 10 to 20, as rolls that are needed to hit are.`, choices };
};

const bareDice: Doubter = ({ heading: { text }, cells }) => {
  if (!/ (die|dice)$/.test(wordsOf(text)) || !cells.every((cell) => /^\d+$/.test(cell.text))) return undefined;
  const choices = [
    { stat: 'damage', spelling: `=1d(${named(text)})`, meaning: 'the size of a die' },
    { stat: 'damage', spelling: `=(${named(text)})d6`, meaning: 'a number of d6s' },
    { stat: 'damage', spelling: text, meaning: 'the damage itself' },
  ];
  return { cause: `"${text}" holds only numbers, and no dice.`, choices };
};

const DAMAGE_BONUS = /^(damage|dmg|dam) (bonus|mod|modifier|adj|adjustment)$|^bonus (damage|dmg)$/;

const bonusApart: Doubter = ({ heading: { text }, cells, table, columns }) => {
  const bonus = columns.unread.find((other) => !other.text.startsWith('#') && DAMAGE_BONUS.test(wordsOf(other.text)));
  if (!bonus || cells.some((cell) => /\d ?[-+−] ?\d/.test(cell.text))) return undefined;
  if (!cellsUnder(table, bonus.text, Infinity).some((cell) => /[1-9]/.test(cell.text))) return undefined;
  const choices = [
    { stat: 'damage', spelling: `=${named(text)} + ${named(bonus.text)}`, meaning: 'to be added' },
    { stat: 'damage', spelling: text, meaning: 'a note' },
  ];
  return { cause: `"${bonus.text}" could be added to "${text}".`, choices };
};

const DOUBTERS: ReadonlyMap<string, readonly Doubter[]> = new Map([
  ['ac', [descendingArmor]],
  ['attack', [rollToHit]],
  ['damage', [bareDice, bonusApart]],
]);

/** At most one for each column. One that `columns` names is never doubted. */
export function doubtsOf(table: BestiaryTable, columns: TableColumns, stats: KnownStats): ColumnDoubt[] {
  return columns.stats.flatMap(({ stat, heading }) => {
    const doubters = DOUBTERS.get(stat);
    if (!heading || !doubters) return [];
    const cells = cellsUnder(table, heading.text, Infinity);
    const column = { heading, cells, table, columns, stats };
    const doubt = cells.length > 0 && doubters.map((doubter) => doubter(column)).find(Boolean);
    return doubt ? { ...doubt, heading } : [];
  });
}
