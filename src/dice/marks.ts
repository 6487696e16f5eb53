/**
 * The one rule for when a slash, a dash, a comma or a sum is arithmetic. Stat blocks use the same marks for lists, ranges
 * and hit dice, so text that could be either is refused, with a spelling for each meaning.
 */
import { isCriticalRange } from './format.js';
import type { Dice } from './notation.js';

export interface Context {
  /**
   * From the most trusting to the least. A `rule` is a formula, where a mark with a space beside it is always arithmetic.
   * A `value` is typed for Woundlab, in a scenario, a flag or a default. A `bestiary` is often copied from a book.
   */
  readonly place: 'rule' | 'value' | 'bestiary';
  /** The stat that the text is for, in lower case. */
  readonly stat?: string;
}

export interface Doubt {
  readonly cause: string;
  /** Sentences. Those that end in ", write …" are shown only if that spelling can be read. */
  readonly mends: readonly string[];
  readonly offset: number;
}

type Test = (text: string, context: Context) => Doubt | undefined;

const NUMBER = String.raw`\d+(?:\.\d+)?`;
/** Before a number that is no part of a roll or of another number. */
const APART = String.raw`(?<![\w.]|\d *d +|[<>]= *)`;
const DICE = /(?<![a-z])d *[\d%f({]|\d *-? *in\b/i;
const RANGE = new RegExp(
  `${APART}(${NUMBER}) *(-|\\.\\.|to) *(${NUMBER})(?![\\w.]| *d *[\\d%f(]| *[*/] *(?:[a-z(]|\\d+d))`,
  'gi',
);

const isHitPoints = (stat = ''): boolean => /^(max_)?(hp|hit_points|health)$|^(hd|hit_dice)$/.test(stat);
const isDamage = (stat = ''): boolean => /(^|_)damage$/.test(stat);
const isTargetOrBonus = (stat = ''): boolean => /^(ac|armor_class|attack|to_hit|thac0)$/.test(stat);

/** Whether stat blocks list several values of it, as they do for attacks, armor and the hit points of a pack. */
function isOftenListed({ place, stat }: Context): boolean {
  return isTargetOrBonus(stat) || (place === 'bestiary' && (isHitPoints(stat) || isDamage(stat) || stat === 'armor'));
}

/** One spelling for each mark, a character for a character. */
function plain(text: string): string {
  return text
    .replace(/[\u2010-\u2015\u2212\u02d7\ufe58\ufe63\uff0d]/g, '-')
    .replace(/[÷\u2044\u2215]/g, '/')
    .replace(/[\u00d7\u2715\u2217]|(?<![a-z])x(?=d\d|[^a-z])/gi, '*')
    .replace(/[\s\u200b]/g, ' ');
}

/** The dice that roll from `low` to `high`, as old monster books mean by 2-8. */
function diceFor(low: number, high: number): string {
  const ways = [[low, high / low], ...[1, 2, 3, 4].map((count) => [count, (high - low) / count + 1])];
  const [count = 1, size = high - low + 1] =
    ways.find(([, faces]) => [3, 4, 6, 8, 10, 12, 20, 100].includes(faces!)) ?? [];
  const bonus = low - count;
  return `${count}d${/^666?$/.test(`${size}`) ? `(${size})` : size}${bonus > 0 ? '+' : ''}${bonus || ''}`;
}

/** The text with dice for each range. */
export function withDice(text: string): string {
  return text.replace(RANGE, (range, low, _, high) => (+low < +high ? diceFor(+low, +high) : range)).trim();
}

/** The first range that cannot be taken for part of a longer sum, as the 1-2 of 1d8+1-2 can. */
function rangeIn(text: string, { place }: Context): RegExpExecArray | undefined {
  return [...text.matchAll(RANGE)].find(({ 0: range, 1: low, 3: high, index }) => {
    const before = text.slice(0, index);
    const opens = /(^|[(,]) *$/.test(before) || place === 'bestiary' || !(DICE.test(before) || /- *$/.test(before));
    return Number(low) < Number(high) && opens && !(place === 'rule' && range.includes(' '));
  });
}

const range: Test = (text, context) => {
  const found = rangeIn(text, context);
  if (!found) return undefined;
  const { 0: typed, 1: low, 2: mark, 3: high, index } = found;
  const chance = /^1 *- *(\d+ *-? *in\b.*)/i.exec(text)?.[1];
  const mends = [
    chance ? `For the chance, write ${chance}.` : `For the range, write ${withDice(text)}.`,
    ...(isHitPoints(context.stat) && mark === '-' ? hitDice(text) : []),
    ...(mark === '-' && !chance ? [`To subtract, write ${text.replace(typed, `${low}-(${high})`)}.`] : []),
  ];
  return { cause: `"${typed}" could be a range or a subtraction.`, mends, offset: index };
};

function hitDice(text: string): string[] {
  const [, count, bonus] = /^(\d+)([-+]\d+)$/.exec(text.replaceAll(' ', '')) ?? [];
  const dice = `${count}d8${bonus}`;
  return count ? [`For hit dice, write ${Number(count) + Number(bonus) < 1 ? `max(1, ${dice})` : dice}.`] : [];
}

const partOfDice: Test = (text, { place }) => {
  const found = new RegExp(`${APART}(\\d+)( */ *)(\\d+) *(d *(?:\\d+|%)!?)(?![\\w!])`, 'i').exec(text);
  if (!found) return undefined;
  const { 0: typed, 1: top, 2: slash, 3: bottom, 4: die, index } = found;
  const isDivision = bottom === '1' || (slash !== '/' && Number(top) > Number(bottom));
  if (isDivision || (place !== 'rule' && DICE.test(text.slice(0, index)))) return undefined;
  const mends = [
    `For a part of the die, write ${text.replace(typed, `1${die}${top === '1' ? '' : `*${top}`}/${bottom}`)}.`,
    `To divide by the dice, write ${text.replace(typed, `${top}/(${bottom}${die})`)}.`,
  ];
  return { cause: `"${typed}" could be a part of a ${die}, or a division by dice.`, mends, offset: index };
};

const shareFactor = (a: number, b: number): boolean => (b === 0 ? a !== 1 : shareFactor(b, a % b));

/** Whether it is a fraction as people write them, such as 3/2, and not a pair such as 16/14. */
function isFraction(top: number, bottom: number, context: Context): boolean {
  if (context.place === 'rule') return true;
  if (isOftenListed(context)) return false;
  const isSimple = !shareFactor(top, bottom) && bottom <= 10;
  if (/attacks|rate/.test(context.stat ?? '')) return isSimple;
  if (top === 1 || (isSimple && top < 2 * bottom)) return true;
  return context.place === 'value' && (bottom === 2 || bottom % 100 === 0 || !Number.isInteger(top + bottom));
}

/** Where the brackets that are open at the end of `before` were opened, innermost last. */
function openBrackets(before: string): number[] {
  const open: number[] = [];
  for (const { 0: bracket, index } of before.matchAll(/[(){}]/g)) {
    if (bracket === '(' || bracket === '{') open.push(index);
    else open.pop();
  }
  return open;
}

function divides(before: string, after: string, context: Context): boolean {
  const { place } = context;
  if (/^ *(\(|$)/.test(after) || (place === 'rule' && (before.endsWith(' ') || after.startsWith(' ')))) return true;
  if (/^ *([-+*]|\d* *d *[\d%f(])/i.test(after))
    return place === 'rule' && !DICE.test(before) && !after.startsWith('+');
  const [, divisor, rest = ''] = new RegExp(`^ *(${NUMBER})(.*)`).exec(after) ?? [];
  const isInCall = openBrackets(before).some((open) => /[a-z] *$/i.test(before.slice(0, open)));
  if (divisor === undefined || isInCall) return true;
  if (/^ *\//.test(rest)) return false;
  const bottom = Number(divisor);
  if (/\) *$/.test(before) && place !== 'bestiary') return true;
  if (!DICE.test(before)) return isFraction(Number(/[\d.]* *$/.exec(before)![0]), bottom, context);
  if (place === 'bestiary') return bottom === 2 && /(d[\w!%<>=]+|\)) *$/i.test(before) && !/^ *-/.test(rest);
  return bottom !== 1 && !(isCriticalRange(bottom) && !/d *(20|100|%) *$/i.test(before));
}

function listMends(text: string, { stat }: Context): string[] {
  const parts = text
    .replace(/^\((.*)\)$/, '$1')
    .split('/')
    .map(withDice);
  const [first = '', ...others] = parts;
  const division = `To divide, write ${text.replace(/\/ *([\w.]+)/g, '/($1)')}.`;
  if (DICE.test(first) && /\/ *((1[5-9] *- *)?20|1[5-9]|\* *\d)(?![\dd])/i.test(text)) {
    return [`For the damage without its critical, write ${first}.`, ...(/\/ *\d+$/.test(text) ? [division] : [])];
  }
  if (isDamage(stat) || parts.some((part) => DICE.test(part))) {
    const attacks = `For the first of ${parts.length} attacks, write ${first}.`;
    const isPlain = parts.length === 2 && parts.join('/') === text;
    return [attacks, `For all of them as one blow, write ${parts.join('+')}.`, ...(isPlain ? [division] : [])];
  }
  const size = isHitPoints(stat) && first === '1' && others.length === 1 ? 8 / Number(others[0]) : 0;
  if (size === 2 || size === 4)
    return [`For that part of a hit die, write 1d${size}.`, `For the fraction, write ${size / 8}.`];
  const each = [`For the first, write ${first}.`, `For the second, write ${others[0]}.`];
  return others.length === 1 && /^[\d./ ]+$/.test(text) ? [...each, division] : each;
}

const slash: Test = (text, context) => {
  const slashes = Array.from(text.matchAll(/\//g), ({ index }) => index);
  const hasRange = rangeIn(text, context) !== undefined;
  const offset = slashes.find((index) => hasRange || !divides(text.slice(0, index), text.slice(index + 1), context));
  if (offset === undefined) return undefined;
  return {
    cause: `The slash in "${text}" could divide, or separate several values.`,
    mends: listMends(text, context),
    offset,
  };
};

const mixedNumber: Test = (text, { place }) => {
  const [, whole, top, bottom] = /^(\d+)-(\d)\/(\d)$/.exec(text) ?? [];
  if (!whole || place === 'rule' || Number(top) > Number(whole) || Number(top) >= Number(bottom)) return undefined;
  const [one, part] = [Number(whole), Number(top) / Number(bottom)];
  const mends = [`For the whole number and the fraction, write ${one + part}.`, `To subtract, write ${one - part}.`];
  return { cause: `The dash in "${text}" could join a fraction on, or subtract it.`, mends, offset: 0 };
};

/** In a bestiary, a book's shorthand is likelier than a sum that was left for Woundlab to work out. */
const shorthand: Test = (text, { place, stat }) => {
  if (place !== 'bestiary') return undefined;
  const doubt = (cause: string, ...mends: string[]): Doubt => ({ cause: `"${text}" ${cause}.`, mends, offset: 0 });
  if (isHitPoints(stat) && /^[½¼]$/.test(text)) {
    return doubt('could be part of a hit die', ...listMends(text === '½' ? '1/2' : '1/4', { place, stat }));
  }
  const [, dice, half] = /^(.*?) *([½¼])$/.exec(text) ?? [];
  if (isHitPoints(stat) && /^\d+$/.test(dice ?? '')) {
    const [size, part] = half === '½' ? [4, '5'] : [2, '25'];
    return doubt(
      'could be hit dice',
      `For hit dice, write ${dice}d8+1d${size}.`,
      `For the number, write ${dice}.${part}.`,
    );
  }
  if (DICE.test(dice ?? ''))
    return doubt('could add a fraction, or a part of some bonus', 'Write the bonus as a number.');
  const [, left, sign, right] = /^\(?([-+]?\d+) *([-+*]) *(\d+)\)?$/.exec(text) ?? [];
  if (left && sign !== '*') {
    const other = isHitPoints(stat) ? hitDice(`${left}${sign}${right}`) : [`For the first number, write ${left}.`];
    const meaning = isHitPoints(stat) ? 'hit dice' : 'a number and its bonus';
    return doubt(
      `could be ${meaning}, or a sum`,
      ...other,
      `For the sum, write ${Number(left) + Number(sign! + right)}.`,
    );
  }
  if (/^[-+*\d. ()]*$/.test(text) && /\d[ )]*[-+*][ (]*\d/.test(text) && !/^\d+-\(\d+\)$/.test(text)) {
    return doubt('could be shorthand, or arithmetic', 'Write one number, or dice.');
  }
  const [, low, high] = /^(\d*d\d+) *- *(\d*d\d+)$/i.exec(text) ?? [];
  return low
    ? doubt(
        'could be a range of dice, or a subtraction',
        `For the first, write ${low}.`,
        `To subtract, write ${low}-(${high}).`,
      )
    : undefined;
};

/** Takes the text as it was typed, since only an x or a × is also how books count attacks. */
const times: Test = (typed, { place, stat }) => {
  const found = /^([2-9]) *[x×✕] *(.+)$/i.exec(typed) ?? /^(.+?) *[x×✕] *([2-9])$/i.exec(typed);
  if (!found || place !== 'bestiary' || !isDamage(stat)) return undefined;
  const [count, each] = /^\d$/.test(found[1]!) ? [found[1], found[2]!] : [found[2], found[1]!];
  const one = withDice(plain(each).replace(/^\(([^()]*)\)$/, '$1'));
  const whole = /^\d+$/.test(one) ? Number(one) * Number(count) : `${/[-+]/.test(one) ? `(${one})` : one}*${count}`;
  const mends = [`For each of ${count} attacks, write ${one}.`, `To multiply, write ${whole}.`];
  return { cause: `"${typed}" could be ${count} attacks, or a multiplication.`, mends, offset: 0 };
};

/** A comma between digits, in a list of amounts such as those of `min`. `gaps` are where the list's commas stand. */
export function commaIn(text: string, gaps: readonly number[], canBeDecimal = true): Doubt | undefined {
  const isSpaced = canBeDecimal && gaps.some((gap) => text[gap + 1] === ' ');
  for (const gap of gaps) {
    const left = /(?<![\w.])\d+$/.exec(text.slice(Math.max(0, gap - 20), gap))?.[0];
    const right = /^\d+(?![\w])/.exec(text.slice(gap + 1, gap + 21))?.[0];
    if (!left || !right || !(isSpaced || /^0\d\d$/.test(right))) continue;
    const joined = right.length === 3 && left !== '0' ? left + right : `${left}.${right}`;
    const mends = [`For one number, write ${joined}.`, 'For two, put a space after the comma.'];
    return {
      cause: `The comma in ${left},${right} could separate two numbers, or belong to one.`,
      mends,
      offset: gap - left.length,
    };
  }
  return undefined;
}

/** The same, in any brackets of the text. */
export function commaInCall(text: string): Doubt | undefined {
  const lists = new Map<number, number[]>();
  for (const { index } of text.matchAll(/,/g)) {
    const open = openBrackets(text.slice(0, index)).at(-1);
    if (open !== undefined && !/^d\{/i.test(text.slice(open - 1))) lists.set(open, [...(lists.get(open) ?? []), index]);
  }
  return [...lists.values()].map((gaps) => commaIn(text, gaps)).find(Boolean);
}

/** For a number with commas or spaces among its digits, which could be a list, as the hit points 12,14 of a pair are. */
export function listIn(text: string, { stat }: Context): Doubt | undefined {
  if (!/^[1-9]\d*([, ]\d+)+$/.test(text)) return undefined;
  const [first = '', ...rest] = text.split(/[, ]/);
  const last = rest.at(-1)!;
  const isListed = isHitPoints(stat) || isDamage(stat) || isTargetOrBonus(stat) || stat === 'attacks';
  const isThousands = first.length <= 3 && rest.every((group) => group.length === 3);
  const isDecimal = !isThousands && rest.length === 1 && text.includes(',');
  const isPlain = isThousands
    ? !isListed || first.length === 1 || (first.length === 2 && last.endsWith('00'))
    : isDecimal &&
      (last.length > 2 || last === '5' || (isListed ? /^\d,[27]5$/ : /^(\d,.*|\d+,(\d|[27]5|50))$/).test(text));
  if (isPlain || ((isThousands || isDecimal) && rest.some((group) => group.startsWith('0')))) return undefined;
  const one = isThousands || isDecimal ? [`For one number, write ${[first, ...rest].join(isDecimal ? '.' : '')}.`] : [];
  return { cause: `"${text}" could be several numbers.`, mends: [...one, `For the first, write ${first}.`], offset: 0 };
}

/** Only a rule can compare, so this spells the same thing as dice that give 1 or 0. */
const comparison: Test = (text, { place }) => {
  const found =
    /(?<!(?:cs|\dr[or]?|[!e)]r[or]?| r[or]?) *|[<>])(?!(?<=[!e*])(?:>=|≥)\d)([<>]=?|[≤≥]) *(\d+)(?![\w.])/i.exec(text);
  if (!found || place === 'rule') return undefined;
  const { 0: typed, 1: sign = '', 2: face, index } = found;
  const start = (openBrackets(text.slice(0, index)).at(-1) ?? -1) + 1;
  const [left, after] = [text.slice(start, index).trim(), text.slice(index + typed.length)];
  const isAbove = /[>≥]/.test(sign);
  const edge = Number(face) + (sign === '>' ? 1 : sign === '<' ? -1 : 0);
  const offer = (meaning: string, spelling: string): string =>
    `${meaning}, write ${text.slice(0, start)}${spelling}${after}.`;
  const counts = `To count dice of ${edge} or more`;
  const [, roll, bonus = '0'] = /^(\d* *d *[\d%][^-+*/,]*?) *([-+] *\d+)?$/i.exec(left) ?? [];
  const isOneDie = /^1? *d *(\d+|%)$/i.test(roll ?? '');
  const test = `For 1 if the total is ${edge} or ${isAbove ? 'more' : 'less'}, and 0 if not`;
  const mends: string[] = [];
  if (isAbove && isOneDie)
    mends.push(offer(test, `${roll}cs>=${Math.max(1, edge - Number(bonus.replaceAll(' ', '')))}`));
  else if (!/[/.,]/.test(left)) {
    if (isAbove && roll && bonus === '0' && /(?<!!)!(?!!)/.test(roll)) {
      mends.push(offer(`${counts}, adding exploded dice to the pool`, `${roll.replace('!', 'e')}cs>=${edge}`));
      mends.push(offer(`${counts}, an exploded die being one large die`, `${roll.replace('!', '!!')}cs>=${edge}`));
    } else if (isAbove && roll && bonus === '0') mends.push(offer(counts, `${roll}cs>=${edge}`));
    mends.push(
      offer(
        test,
        `min(1, max(0, ${isAbove ? `${left}+(${1 - edge})` : `${edge + 1}-(${left})`}))`.replace(/\+\((-\d+)\)/, '$1'),
      ),
    );
  }
  const isWhole = /^ *($|\))/.test(after);
  const explodesFrom = isAbove && /[!e]$/i.test(left) ? [edge] : [];
  mends.push(...explodesFrom.map((from) => offer(`To explode on ${from} or more`, `${left}>=${from}`)));
  return {
    cause: `"${typed}" could count successes, or test the total.`,
    mends: isWhole ? mends : [],
    offset: index,
  };
};

const TESTS = [comparison, commaInCall, partOfDice, mixedNumber, slash, range, shorthand];

/** What keeps text of numbers and dice from being read as arithmetic, if anything does. */
export function doubtIn(typed: string, context: Context): Doubt | undefined {
  const text = plain(typed);
  let doubt = text.includes('/') ? undefined : times(typed, context);
  for (const test of TESTS) doubt ??= test(text, context);
  return doubt;
}

/** Damage that can never be above 0 has most likely been misread, unless it is typed as 0. */
export function noDamageIn(typed: string, { notation, highest }: Dice, { stat }: Context): Doubt | undefined {
  // A plain number in a stat such as bonus_damage may well be a penalty.
  const isDealt = stat === 'damage' || (isDamage(stat) && notation.kind !== 'number');
  if (!isDealt || highest > 0 || /^[-+]?0+(\.0+|d\d+)?$/i.test(plain(typed).trim())) return undefined;
  return { cause: `As damage, "${typed}" can never be above 0.`, mends: ['For no damage, write 0.'], offset: 0 };
}
