/** One value as stat blocks write it, such as `22 (5d8)` or `6 [13]`. What is not known here is left for the dice to judge. */
import { type Diagnostic, InputError } from '../../base/diagnostics.js';
import { LIMITS } from '../../base/limits.js';
import type { Leaf } from '../tree.js';

export const isBlank = (text: string): boolean => /^([\p{Pd}−]*|n\/a|null|nan|na)$/iu.test(text);

/** One spelling for each mark, and none of Markdown's. */
export const plainMarks = (text: string): string =>
  text
    .slice(0, LIMITS.diceText + 1)
    .replace(/[\p{Pd}−]/gu, '-')
    .replace(/[×✕]/g, 'x')
    .replace(/\s+/g, ' ')
    .trim();

const MONTH =
  '(?:(?:jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}|ene|gen|f[eé]vr?|mrt|a[bv]r|mei|mag|juin|giu|juil|lug|ago|ao[uû]t|ott|dic|déc)\\.?';
const DATES = [
  /^\d{4}([-/.])(\d\d?)\1(\d\d?)(?:[ T]\d\d?:[\d:.]+Z?)?$/,
  /^()(\d\d?)[-/.](\d\d?)[-/.]\d{4}(?: \d\d?:[\d:]+(?: [ap]m)?)?$/i,
  new RegExp(`^(?:\\d\\d?[-./ ]+${MONTH}(?:[-./ ]+\\d{2,4})?|${MONTH}[-./ ]+\\d\\d?(?:,? \\d{4})?)$`, 'i'),
];

export function dateIn({ text, at }: Leaf): Diagnostic | undefined {
  const [date, , first, second] = DATES.map((pattern) => pattern.exec(text)).find(Boolean) ?? [];
  if (!date) return undefined;
  const typed = first ? `${+first}-${+second!} and ${+first}/${+second!}` : '1-1 and 1/2';
  const mend = `Spreadsheets make dates of ${typed}. Format the column as Text, and type the value again.`;
  return { cause: `${text} looks like a date.`, at, mend };
}

/** A date that has lost its format is a count of days since 1900. */
function daysIn({ text, at }: Leaf): Diagnostic | undefined {
  if (!/^[345]\d{4}$/.test(text)) return undefined;
  const mend = 'Spreadsheets make dates of 1-1 and 1/2. Type the value again, as Text.';
  return { cause: `${text} looks like a date, as a number of days.`, at, mend };
}

const DAMAGE_TYPES =
  'acid|bludgeoning|cold|electricity|electric|fire|force|lightning|necrotic|piercing|poison|psychic|radiant|slashing|sonic|thunder|nonlethal|physical';
/** Square brackets hold a label, as in `1d4[fire]`, unless they say when or how often the dice count. */
const CONDITIONS = 'or|if|vs|each|per|twice|thrice|save|healing';
const ROLL = String.raw`(\d*)d(\d+)(?: ?([-+]) ?(\d+))?`;
const TYPED = new RegExp(
  `(?<=[\\d)]) ?(?:\\[(?![a-z ,]*\\b(?:${CONDITIONS})\\b)[a-z ,]+\\]|\\((?:${DAMAGE_TYPES})\\)|(?<= )(?:${DAMAGE_TYPES})\\b(?: damage)?| (?:damage|dmg|hp|points?)\\b)`,
  'gi',
);
const AVERAGED = new RegExp(`(?<![\\w+-])(\\d+) ?\\((${ROLL})\\)`, 'gi');
const CRITICAL =
  /(?<=d\d+(?: ?[-+] ?\d+)?)(?:\/| \(?)(?:(?:1[5-9]-20)(?:\/x[2-5])?|(?<=\/)x[2-5])(?:(?<=\([^()]*)(?<= \([-\d/x]+)\))?/gi;

/** `5 (1d6 + 2)` is its dice if 5 is their average, since `2 (1d6)` may be two attacks. Hit points are never that. */
function withoutAverages(text: string, isHitPoints: boolean): string {
  return text.replace(
    AVERAGED,
    (whole, stated: string, dice: string, count: string, size: string, sign = '+', bonus = '0') => {
      const average = (Number(count || 1) * (Number(size) + 1)) / 2 + Number(sign + bonus);
      return Math.abs(Number(stated) - average) < (isHitPoints ? Math.max(1, average / 2) : 1) ? dice : whole;
    },
  );
}

/** Without averages, types of damage and criticals. */
export const bareDamage = (text: string): string =>
  withoutAverages(text, false)
    .replace(TYPED, '')
    .replace(CRITICAL, '')
    .replace(/(?<=\d)\.$/, '');

/** Descending and ascending armor class, as in `6 [13]`, or THAC0 and the bonus to hit, as in `17 [+2]`. */
export function pairIn(text: string): { readonly old: string; readonly modern: string } | undefined {
  const [, old, modern] = /^(-?\d+) ?\[([-+]?\d+)\]$/.exec(text) ?? [];
  const sum = Number(old) + Number(modern);
  return sum >= 18 && sum <= 21 ? { old: old!, modern: modern! } : undefined;
}

/** A bracket that says where a number comes from. One with a number of its own offers another value. */
const REASONS =
  /^([-+]?\d+) ?\((?![^)]*\b(?:hd|hp|dice|per|each)\b)(?:[^()\d]|[-+]\d+ (?!vs|against|with|when|if|in\b)[a-z])+\)$/i;

function bareText(typed: string, stat: string): string {
  if (/(^|_)damage$/.test(stat)) return bareDamage(typed);
  const points = /^(max_)?(hp|hit_points|health)$/.test(stat)
    ? typed.replace(/(?<=^\d+) (hp|hit points?|\(\d+ ?hd\))$/i, '')
    : typed;
  const text = withoutAverages(points, true)
    .replace(/(?<=d\d+(?: ?[-+] ?\d+)?) \(\d+(?: ?hp)?\)$/i, '')
    .replace(/,? touch -?\d+(?:, flat-footed -?\d+)?$/i, '')
    .replace(/(?<=\d) (?:natural(?: armou?r)?|to hit|melee|ranged)$/i, '')
    .replace(REASONS, '$1')
    .replace(/(?<=\]) ?\([^()\d]+\)$/, '');
  const pair = pairIn(text);
  // Books put the descending armor class first, so 13 [6] is of some other kind.
  const isPlain = stat === 'attack' || (stat === 'ac' && Number(pair?.old) <= 10);
  return pair && isPlain ? pair.modern : text;
}

/** Hit points and damage run to five digits in some games, but these never do. */
const SMALL_STATS = ['ac', 'attack', 'attacks', 'hd'];

/** The cell with only the number or the dice that it means, if it has one meaning. `stat` is folded. */
export function bareCell(cell: Leaf, stat: string): Leaf {
  const days = SMALL_STATS.includes(stat) ? daysIn(cell) : undefined;
  if (cell.refusal || (!days && /^[-+]?\d+(d\d+([-+]\d+)?)?$/.test(cell.text))) return cell;
  const refusal = days ?? dateIn(cell) ?? faultIn(cell);
  if (refusal) return { ...cell, refusal };
  const typed = plainMarks(cell.text);
  const text = bareText(typed, stat);
  return text === typed || cell.text.length > LIMITS.diceText ? cell : { ...cell, text };
}

function faultIn({ text, at }: Leaf): Diagnostic | undefined {
  if (!/^(#¡?[A-Z/0]+[!?]|#N\/[AD]|#NV|Err:\d{3})$/.test(text)) return undefined;
  const mend = 'Open the spreadsheet, see that its formula gives a value, and save it.';
  return { cause: `This cell's formula has no value: ${text}`, at, mend };
}

/** What `read` gives, or the cell with the mistake that it met, to be told of only if its combatant fights. */
export function orRefusal<T>(cell: Leaf, read: () => T): T | Leaf {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { ...cell, refusal: error.diagnostics[0] };
  }
}
