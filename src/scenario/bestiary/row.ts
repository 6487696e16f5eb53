/** A row's cells as a combatant's stats. A cell that cannot be read keeps its refusal, in case the combatant fights. */
import { type Diagnostic, refuse } from '../../base/diagnostics.js';
import { fold } from '../names.js';
import { type Leaf, type MappingEntry, mappingOf, type TreeNode } from '../tree.js';
import { type Attack, type AttackLine, countOf, isAlike, readAttacks, settled, spellAttacks } from './attacks.js';
import { asLeaf, type StatColumn } from './columns.js';
import { attackLineOf } from './functions.js';
import { hasDice, named } from './headings.js';
import { ATTACK_STATS, type AttackList, type KnownStats } from './known-stats.js';
import { bareCell, orRefusal } from './shorthand.js';
import type { BestiaryRow } from './table.js';

export interface RowStats {
  readonly cells: ReadonlyMap<string, TreeNode>;
  /** Its attacks, if a cell lists them. With any guess, its cells refuse them. */
  readonly line?: AttackLine | undefined;
  /** Why rules with no list of attacks cannot take them. */
  readonly unlisted?: Diagnostic | undefined;
}

const PLAIN = /^[-+]?\d*d?\d+( ?[-+] ?\d+)?$/i;
const hasWords = ({ text }: Leaf): boolean => /\p{L}{3}/u.test(text.replace(/min|max|floor|ceil/gi, ''));

/** Cells that give what the attacks do not say themselves. */
type SharedCells = Partial<Record<'toHit' | 'times' | 'damage', Leaf>>;

function recordsOf(attacks: readonly Attack[], list: AttackList, { at }: Leaf, shared: SharedCells): TreeNode {
  const leaf = (value: string | number): Leaf => ({ kind: 'leaf', text: String(value), at });
  const field = (name: string | undefined, value: Leaf | undefined): MappingEntry[] =>
    name && value ? [{ name, at, value }] : [];
  const seen = new Map<string, number>();
  const items = attacks.flatMap(({ name = 'attack', times, toHit, damage }) => {
    const count = (seen.get(fold(name)) ?? 0) + 1;
    seen.set(fold(name), count);
    const title = leaf(count > 1 ? `${name} ${count}` : name);
    const often = shared.times ?? leaf(times ?? 1);
    const isWhole = /^\d{1,3}$/.test(often.text);
    const refusal = { cause: `A list of attacks cannot hold ${often.text} of one.`, at: often.at };
    const dice = shared.damage ?? leaf(damage!);
    const record = [
      ...field('name', title),
      ...field(list.damage, list.times || isWhole ? dice : { ...dice, refusal }),
      ...field(list.toHit, toHit === undefined ? shared.toHit : leaf(toHit)),
      ...field(list.times, often),
    ];
    // A name that is listed again is a copy of the record.
    const copies = list.times || !isWhole ? 0 : Number(often.text) - 1;
    return copies < 0 ? [] : [mappingOf(record, at), ...Array<Leaf>(copies).fill(title)];
  });
  return { kind: 'list', items, at };
}

/** The cell's attacks, or undefined if it is one roll, or best left to the dice to explain. */
function lineOf(cell: Leaf, counts: Leaf | undefined, stats: KnownStats): AttackLine | undefined {
  const isRoll = PLAIN.test(cell.text) || (!hasWords(cell) && !/[/,;&]/.test(cell.text)) || stats.fits(cell, 'damage');
  const isCounted = counts !== undefined && hasWords(counts);
  if (isRoll && !isCounted) return undefined;
  const own = settled(readAttacks(cell.text));
  if (!hasWords(cell) && own.guesses.length > 0) return undefined;
  const isOne = own.attacks.length === 1 && own.attacks[0]!.times === undefined;
  const isWhole = own.attacks.every(({ name, toHit }) => name && toHit !== undefined);
  const line = !counts || (isCounted ? isWhole : isOne) ? own : attackLineOf(cell, counts);
  if (line.attacks.length === 0) {
    refuse(`"${cell.text}" gives no dice for damage.`, cell.at, 'Give this combatant its damage under "combatants".');
  }
  return line;
}

function guessed(cell: Leaf, { attacks, guesses }: AttackLine, isCounted: boolean): Leaf {
  const cause = `"${cell.text}" can be read only with a guess. ${guesses.join(' ')}`;
  const formula = `=attacks(${isCounted ? 'ATTACKS, DAMAGE' : 'DAMAGE'})`;
  const mend = `To read it as "${spellAttacks(attacks)}", put damage: ${formula} under "columns", with your own headings.`;
  return { ...cell, refusal: { cause, at: cell.at, mend } };
}

function differing(attacks: readonly Attack[], { at }: Leaf): Diagnostic {
  const [first] = attacks as [Attack];
  const bonus = first.toHit === undefined ? '' : `, attack: ${first.toHit}`;
  const mend = `Add "with: named-attacks" to the scenario, or give this combatant one kind under "combatants", such as { attacks: ${countOf(attacks)}${bonus}, damage: ${first.damage} }`;
  return { cause: `These rules have no list to hold the attacks "${spellAttacks(attacks)}".`, at, mend };
}

/** A column of numbers that says otherwise than the attacks do. Either could be right. */
function contradiction({ attacks }: AttackLine, cell: Leaf, toHit?: Leaf, count?: Leaf): Leaf | undefined {
  const differs = (given: Leaf | undefined, own: readonly number[]): boolean =>
    !!given && /^[-+]?\d+$/.test(given.text) && own.length > 0 && !own.includes(Number(given.text));
  const isCounted = attacks.length > 1 || attacks[0]!.times !== undefined;
  const bonuses = attacks.flatMap((attack) => attack.toHit ?? []);
  const columns = [
    { stat: 'attack', given: toHit, own: bonuses },
    { stat: 'attacks', given: count, own: isCounted ? [countOf(attacks)] : [] },
  ];
  const { stat, given } = columns.find((column) => differs(column.given, column.own)) ?? {};
  if (!given) return undefined;
  const cause = `This row gives ${stat} as ${given.text}, but its attacks are "${spellAttacks(attacks)}".`;
  const mend = `To go by the attacks, put ${stat}: null under "columns". Or give this combatant its damage under "combatants".`;
  return { ...cell, refusal: { cause, at: given.at, mend } };
}

/** Puts a row's attacks where the rules have them: in a list, or in `damage`, `attack` and `attacks`. */
function placeAttacks(
  cells: Map<string, TreeNode>,
  columns: readonly StatColumn[],
  stats: KnownStats,
): Omit<RowStats, 'cells'> {
  const { attackList: list } = stats;
  const leafAt = (stat = ''): Leaf | undefined => {
    const cell = cells.get(stat);
    return cell?.kind === 'leaf' && !cell.refusal ? cell : undefined;
  };
  const isLine = (cell: Leaf | undefined): boolean =>
    !!cell && hasDice(cell) && (hasWords(cell) || /[/,]/.test(cell.text));
  const from = cells.has('damage') ? 'damage' : [list?.name, 'attacks', 'attack'].find((stat) => isLine(leafAt(stat)));
  const cell = cells.get(from ?? '');
  if (cell?.kind !== 'leaf' || !stats.takes('damage')) return {};
  // Among numbers, a word is a mistake, and no attack's name.
  const namesAttacks = (stat: string, words = leafAt(stat)): boolean =>
    !!words &&
    hasWords(words) &&
    (hasDice(words) ||
      (stat === 'attacks' && /^\W*\d/.test(words.text)) ||
      columns.some((one) => one.stat === stat && one.isWorded));
  const worded = ['attacks', 'attack'].filter((stat) => stat !== from && namesAttacks(stat));
  const stated = from === 'attacks' ? undefined : leafAt('attacks');
  const counts = leafAt(worded[0]) ?? (stated && !hasWords(stated) ? stated : undefined);
  const read = cell.refusal ? cell : orRefusal(cell, () => lineOf(cell, counts, stats));
  const found = read && 'attacks' in read ? read : undefined;
  const line = found?.guesses.length
    ? guessed(cell, found, worded.length > 0)
    : ((found && contradiction(found, cell, leafAt('attack'), stated)) ?? read);
  const mustList = list && !stats.isUsed('damage') && (list.name === 'attacks' || !cells.has(list.name));
  if (!line && !mustList) return {};
  for (const stat of [from!, ...worded]) cells.delete(stat);
  const set = (stat: string, leaf: Leaf): unknown => stats.isSingle(stat) && cells.set(stat, leaf);
  if (line && 'kind' in line) {
    for (const stat of ['damage', ...worded]) set(stat, line);
    if (list && mustList) cells.set(list.name, recordsOf([{}], list, cell, { damage: line }));
    return { line: found };
  }
  const attacks = line?.attacks ?? [{ damage: cell.text }];
  const [first] = attacks as [Attack];
  const isOne = attacks.length === 1 && first.times === undefined;
  const isUniform =
    attacks.every((attack) => isAlike(attack, first)) && (isOne || countOf(attacks) === 1 || stats.isSingle('attacks'));
  const isListed = list && (mustList || countOf(attacks) > 1) && (list.name === 'attacks' || !cells.has(list.name));
  if (isListed) {
    const given = {
      toHit: leafAt('attack'),
      times: isOne ? leafAt('attacks') : undefined,
      damage: line ? undefined : cell,
    };
    cells.set(list.name, recordsOf(attacks, list, cell, given));
    if (stats.allList && list.name !== 'attacks') cells.delete('attacks');
    if (stats.allList) return { line: found };
  }
  const number = (value: string | number): Leaf => ({ kind: 'leaf', text: String(value), at: cell.at });
  if (isUniform) {
    set('damage', line ? number(first.damage!) : cell);
    if (!isOne) set('attacks', number(countOf(attacks)));
    if (first.toHit !== undefined) set('attack', number(first.toHit));
    return { line: found };
  }
  const refusal = differing(attacks, cell);
  if (isListed) return { line: found, unlisted: refusal };
  for (const stat of ['damage', 'attacks', ...(first.toHit === undefined ? [] : ['attack'])])
    set(stat, { ...cell, refusal });
  return { line: found };
}

/** A value with a remark after it, as in `15 (17 with shield)`. The dice would advise editing the cell. */
const REMARKED = /^([-+]?\d+(?:d\d+(?:[-+]\d+)?)?)(?:\*+$| ?[([](?!x)| (?:or|with|in|if|when)\b|, )/i;

function withAdvice(cell: Leaf, { stat, heading }: StatColumn, stats: KnownStats): Leaf {
  const [, value] = REMARKED.exec(cell.text) ?? [];
  if (!value || cell.refusal || !stats.isSingle(stat) || !stats.isOnlySingle(stat) || stats.fits(cell, stat))
    return cell;
  // Before the damage, a number is likelier to be a count or a bonus.
  if (stat === 'damage' && !value.includes('d')) return cell;
  const mend = `To read it as ${value}, put ${stat}: =first(${heading ? named(heading.text) : 'HEADING'}) under "columns". Or give this combatant its ${stat} under "combatants".`;
  return { ...cell, refusal: { cause: `"${cell.text}" is more than one number or roll.`, at: cell.at, mend } };
}

export function statsOfRow(row: BestiaryRow, columns: readonly StatColumn[], stats: KnownStats): RowStats {
  const cells = new Map<string, TreeNode>();
  for (const { stat, heading, read } of columns) {
    const cell = read(row);
    if (!cell) continue;
    const isOne = cell.kind === 'leaf' || stat === 'like' || stats.isOnlySingle(stat);
    const leaf = isOne && asLeaf(cell, heading?.text ?? stat);
    cells.set(stat, !leaf ? cell : leaf.inBestiary && stat !== 'like' ? bareCell(leaf, stat) : leaf);
  }
  const placed = placeAttacks(cells, columns, stats);
  for (const stat of ATTACK_STATS) if (!stats.isDeclared(stat)) cells.delete(stat);
  // A stat that no rule reads cannot change a figure, so whatever its cell holds is a note.
  for (const [stat, cell] of cells) {
    if (cell.kind === 'leaf' && !PLAIN.test(cell.text) && stats.isIdle(stat) && !stats.fits(cell, stat))
      cells.delete(stat);
  }
  for (const column of columns) {
    const cell = cells.get(column.stat);
    if (cell?.kind === 'leaf') cells.set(column.stat, withAdvice(cell, column, stats));
  }
  return { cells, ...placed };
}
