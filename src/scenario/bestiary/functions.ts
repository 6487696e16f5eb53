/** The functions of `columns` that read a cell as it was typed. */
import { refuse } from '../../base/diagnostics.js';
import { LIMITS } from '../../base/limits.js';
import { withDice } from '../../dice/marks.js';
import type { TextFunction } from '../formula.js';
import { readWhole } from '../numbers.js';
import type { Leaf } from '../tree.js';
import { type AttackLine, DIE, joinAttacks, readAttacks, settled, spellAttacks } from './attacks.js';
import { bareCell, dateIn, plainMarks } from './shorthand.js';

const HIT_DICE = /^(?:(\d+(?:\.\d+)?)|(?:(\d+) )?(\d+)\/(\d+))(?: ?d(\d+))?(?: ?([-+]) ?(\d+))?$/i;

/** The dice that hit dice stand for, never under 1, and how many they are. Undefined if the text is of no such form. */
export function hitDiceOf(typed: string, usualSize = 8): { dice: string; count?: number } | undefined {
  const text = plainMarks(typed.replace(/[¼-¾⅐-⅞]/g, (part) => ` ${part.normalize('NFKD').replace('\u2044', '/')}`))
    .replace(/\*+|\((?:\+\d+|\d+ ?hp)\)| ?hd\b/gi, '')
    .replace(/^d(?=\d)/i, '1d')
    .replace(/(?<=^\d),(?=(?:5|25)$)/, '.')
    .trim();
  const [, points] = /^(\d+|\d+d\d+|\d+-\d+) ?(?:hp|hit points?)$/i.exec(text) ?? [];
  if (points) return { dice: withDice(points) };
  if (/^\d+d\d+( ?\+ ?\d+(d\d+)?){2,}$|^\d+d\d+ ?\+ ?\d+d\d+$/i.test(text)) return { dice: text };
  const [found, plain, whole = '0', top, bottom, size = usualSize, sign = '+', amount = '0'] =
    HIT_DICE.exec(text) ?? [];
  const count = plain ? Number(plain) : Number(whole) + Number(top) / Number(bottom);
  const bonus = Number(sign + amount);
  const isRange = !/d/i.test(text) && -bonus > count;
  if (!found || isRange || Number(top) >= Number(bottom) || !(count > 0 && count <= LIMITS.diceCount)) return undefined;
  const part = Number.isInteger(count) ? 0 : Math.max(1, Math.round((count % 1) * Number(size)));
  const terms = [count >= 1 && `${Math.floor(count)}d${size}`, part === 1 ? '1' : part > 1 && `1d${part}`];
  const dice = `${terms.filter(Boolean).join('+')}${bonus === 0 ? '' : sign + amount}`;
  return { dice: Math.ceil(count) + bonus < 1 ? `max(1, ${dice})` : dice, count };
}

/** The text has been read, so its marks are now arithmetic. */
const worked = ({ at }: Leaf, text: string): Leaf => ({ kind: 'leaf', text, at });

function checked(cell: Leaf): Leaf {
  const refusal = cell.refusal ?? dateIn(cell);
  return refusal ? refuse(refusal.cause, refusal.at, refusal.mend) : cell;
}

function hitDice([cell, size]: readonly Leaf[]): Leaf {
  const { text, at } = checked(bareCell(cell!, 'hd'));
  const found = hitDiceOf(text, size ? readWhole(size, 'The size of a hit die', 2, 100) : undefined);
  if (found) return worked(cell!, found.dice);
  return refuse(`"${cell!.text}" is not hit dice.`, at, 'Hit dice look like 3, 4+1, 1-1, 1/2 or 2d8+2.');
}

const AMOUNT = new RegExp(
  String.raw`[-+]?(?:${DIE}(?: ?[-+] ?(?:${DIE}|\d+))*|[1-9]\d{0,2}(?:,\d{3})+(?!\d)|\d+(?:\.\d+)?(?:-\d+)?)`,
  'i',
);

function first([cell]: readonly Leaf[]): Leaf {
  const { text, at } = checked(cell!);
  const amount = AMOUNT.exec(plainMarks(text));
  return amount ? worked(cell!, withDice(amount[0].replaceAll(',', ''))) : refuse(`"${text}" has no number in it.`, at);
}

/** The attacks of a cell of damage, with those of a cell that counts them, such as `2 claws, 1 bite`. */
export function attackLineOf(damage: Leaf, counts?: Leaf): AttackLine {
  const dealt = readAttacks(checked(damage).text);
  if (!counts) return settled(dealt);
  const [isNumber, whole, halves] = /^(?:(\d+(?:\.\d+)?)|([13579])\/2)$/.exec(counts.text) ?? [];
  const counted = isNumber
    ? { attacks: [{ times: whole ? Number(whole) : Number(halves) / 2 }], guesses: [] }
    : readAttacks(checked(counts).text);
  const joined = joinAttacks(counted, dealt);
  if (joined) return settled(isNumber && dealt.attacks.length > 1 ? dealt : joined);
  const mend = 'Give the damage of each attack, as in: 2 claws 1d4, 1 bite 1d8';
  return refuse(`The attacks "${counts.text}" do not fit the damage "${damage.text}".`, damage.at, mend);
}

function attacks(cells: readonly Leaf[]): Leaf {
  const damage = cells.at(-1)!;
  const line = attackLineOf(damage, cells.at(-2));
  if (line.attacks.length > 0) return { ...damage, text: spellAttacks(line.attacks) };
  return refuse(
    `"${damage.text}" has no damage in it.`,
    damage.at,
    'Give this combatant its damage under "combatants".',
  );
}

export const COLUMN_FUNCTIONS: ReadonlyMap<string, TextFunction> = new Map([
  ['hit_dice', { mostArguments: 2, apply: hitDice }],
  ['first', { mostArguments: 1, apply: first }],
  ['attacks', { mostArguments: 2, apply: attacks }],
]);
