/** Attacks as stat blocks list them: `1d4/1d4/1d6`, `2 claws 1d4, bite 1d8`, `2 slam +3 (1d6) or 1 rock`. */
import { withDice } from '../../dice/marks.js';
import { bareDamage, plainMarks } from './shorthand.js';

export interface Attack {
  readonly name?: string | undefined;
  readonly times?: number | undefined;
  readonly toHit?: number | undefined;
  readonly damage?: string | undefined;
}

export interface AttackLine {
  readonly attacks: readonly Attack[];
  /** What was left out or assumed, as sentences. With none, the text has one meaning. */
  readonly guesses: readonly string[];
}

const COUNTS = ['one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight'];
export const DIE = String.raw`\d*d\d+(?:!|k[hl]\d+)?`;
/** With spaces around its sign, a number before a word belongs to the word, as in `1d6 + 1 level`. */
const DAMAGE = String.raw`(?<![\w'])(?:${DIE}|\d+-\d+(?![\d'd]))(?: ?[-+] ?${DIE}|[-+]\d+(?![\d/])| ?[-+] ?\d+(?!\d| ?[a-z/]))*`;
const BRACKETED = new RegExp(`(?<=\\([ ,]*)(?:${DAMAGE}|\\d+(?= ?[)+,]| plus))`, 'i');
const TO_HIT =
  /(?<=[a-z)]:? |\()[-+](?: (?=\d+ \())?\d+(?:\/[-+]\d+)*(?: (?:melee|ranged|touch|to hit))*(?=,? ?(?:\(|\d*d\d|\d+\))|$)/i;
const REACH = /\((?:(?:close|near|far|double|melee|ranged?|reach|\d+(?:'|’| ?ft\.?))[/, ]*)+\)/gi;
/** After dice, these say what the dice do, and so name no attack. */
const EFFECT =
  /\b(each|per|twice|thrice|doubled?|tripled?|half|halved|exploding|explodes|max|min|ongoing|special|plus|str|dex|con|int|wis|cha|strength|dexterity|constitution|intelligence|wisdom|charisma|rounds?|turns?|levels?|drain|if|vs|on|x)\b/i;

/** Wherever these stand, they are more than a name. */
const TELLING = /\b(twice|thrice|heals?|healing|regenerates?)\b/i;
/** The number before these counts no attacks: `two handed sword`, `10 foot pole`. */
const MEASURE = String.raw`(?:handed|headed|foot|feet|ft\.?|yard|meter|metre|inch|lb\.?) [a-z]`;

/** Splits at a mark that is in no bracket. */
function split(text: string, mark: RegExp): string[] {
  let depth = 0;
  const outside = text.replace(/./gs, (letter) => {
    depth += Number('(['.includes(letter)) - Number(')]'.includes(letter));
    return depth > 0 ? '_' : letter;
  });
  const parts: string[] = [];
  let start = 0;
  for (const { 0: found, index } of outside.matchAll(mark)) {
    parts.push(text.slice(start, index));
    start = index + found.length;
  }
  return [...parts, text.slice(start)].map((part) => part.trim()).filter(Boolean);
}

const tidied = (text: string): string =>
  text
    .replace(/\([ ,:]*\)/g, '')
    .replace(/ +/g, ' ')
    .replace(/^[ ,:]+|[ ,:.]+$/g, '');

/** One attack, or one for each bonus of `+11/+6`. */
function readAttack(typed: string, guesses: string[]): Attack[] {
  const bonuses = TO_HIT.exec(typed)?.[0] ?? '';
  const text = typed.replace(TO_HIT, '').replace(REACH, '');
  const found = BRACKETED.exec(text) ?? new RegExp(DAMAGE, 'i').exec(text) ?? /^\d+$/.exec(text);
  const [start, end] = found ? [found.index, found.index + found[0].length] : [text.length, text.length];
  const isOpen = /\([ ,]*$/.test(text.slice(0, start));
  let before = tidied(text.slice(0, start).replace(/\([ ,]*$/, ''));
  let after = tidied(isOpen ? text.slice(end).replace(')', '') : text.slice(end));

  const count = new RegExp(
    `^(?:(\\d+(?:\\.\\d+)?)(?: ?x ?| (?!${MEASURE})|$)|(${COUNTS.join('|')})(?: (?!${MEASURE})|$))`,
    'i',
  ).exec(before);
  const repeats = /(?:^| )\(?x ?(\d+)\)?$|^\(?(\d+) ?x\)?$/i;
  const repeat = repeats.exec(before) ?? repeats.exec(after);
  const written = count?.[1] ?? repeat?.[1] ?? repeat?.[2];
  const times = count?.[2]
    ? COUNTS.indexOf(count[2].toLowerCase()) + 1
    : written === undefined
      ? undefined
      : Number(written);
  before = before.slice(count?.[0].length).replace(repeats, '');
  if (!count) after = after.replace(repeats, '');

  const words = (part: string): string => /^(?:\+\d )?\p{L}[\p{L}' ’-]*/u.exec(part)?.[0].trim() ?? '';
  const isNamedAfter = before === '' && !isOpen && !EFFECT.test(words(after));
  const name = isNamedAfter ? words(after) : words(before);
  const rest = tidied(isNamedAfter ? after.slice(name.length) : `${before.slice(name.length)} ${after}`);
  if (rest) guesses.push(`"${rest}" is left out.`);
  if (TELLING.test(name)) guesses.push(`"${name}" is read as only a name.`);
  if (name.startsWith('+') && !bonuses) guesses.push(`"${name}" is read as a name, with no bonus to hit.`);
  if (found && times !== undefined && !name) guesses.push(`"${typed}" is read as ${times} attacks.`);

  const damage = found ? withDice(found[0]).replaceAll(' ', '') : undefined;
  if (found && damage !== found[0].replaceAll(' ', '')) guesses.push(`${found[0]} is read as ${damage}.`);
  const toHits = bonuses
    ? bonuses
        .replace(' ', '')
        .match(/[-+]\d+/g)!
        .map(Number)
    : [undefined];
  return toHits.map((toHit) => ({ name: name || undefined, times, toHit, damage }));
}

/** In `2 claws 1d4/1d4` the second roll is the second claw's, and no third attack. */
function spread(attacks: readonly Attack[], guesses: string[]): Attack[] {
  const result = [...attacks];
  for (const [place, attack] of attacks.entries()) {
    if (!attack.name || !attack.damage || (attack.times ?? 1) < 2) continue;
    const end = attacks.findIndex(({ name, times }, other) => other > place && (name || times !== undefined));
    const own = attacks.slice(place, end < 0 ? undefined : end);
    if (own.length === attack.times)
      result.splice(place, own.length, ...own.map(({ damage }) => ({ ...attack, times: 1, damage })));
    else if (own.length > 1) guesses.push(`The dice after "${spellAttacks([attack])}" are read as further attacks.`);
  }
  return result;
}

/** The attacks of the first choice that deals damage. They may lack their damage, as those of `2 claws, 1 bite` do. */
export function readAttacks(typed: string): AttackLine {
  const guesses: string[] = [];
  const text = bareDamage(plainMarks(typed).replace(/^- | -$|[_*](?!\d)/g, ''))
    .replace(/(?<![\w/+-])(\d)\/([24])(?= ?x ?\p{L})/giu, (_, top, bottom) => String(top / bottom))
    .replace(new RegExp(` ?\\+ ?${DIE} ?(?:/|per )(?:round|rd|turn)`, 'gi'), (lasting) => {
      guesses.push(`"${lasting.trim()}" is left out.`);
      return '';
    })
    .replace(new RegExp(` plus (?=${DIE}(?: ?[-+] ?\\d+)?(?:\\)|,|$))`, 'gi'), () => {
      guesses.push('The dice after "plus" are added to every hit.');
      return '+';
    });
  if (/[_*](?!\d)/.test(typed)) guesses.push('A mark such as * is left out.');
  const choices = split(text, /,? or(?![a-z])/gi);
  const dealing = new RegExp(`${DAMAGE}|\\(\\d+[ )]`, 'i');
  const chosen = choices.find((choice) => dealing.test(choice)) ?? choices[0] ?? '';
  for (const other of choices) if (other !== chosen) guesses.push(`The other choice, "${other}", is left out.`);
  const parts = split(chosen.replace(/^\[([^[\]]*)\]$/, '$1'), /,? and |[,;&]|\/(?![-+]\d)/gi);
  if (parts.length > 1 && parts.some((part) => /^\d+$/.test(part))) {
    guesses.push(`"${chosen}" is read as ${parts.length} attacks.`);
  }
  return {
    attacks: spread(
      parts.flatMap((part) => readAttack(part, guesses)),
      guesses,
    ),
    guesses,
  };
}

const stemsOf = (name = ''): string[] =>
  name
    .toLowerCase()
    .split(/[ -]/)
    .map((word) => word.replace(/ves$/, 'f').replace(/(?<=.)e?s?$/, ''));

const isNamedAlike = (a: Attack, b: Attack): boolean =>
  stemsOf(a.name).some((stem) => stem && stemsOf(b.name).includes(stem));

export const countOf = (attacks: readonly Attack[]): number => attacks.reduce((sum, { times = 1 }) => sum + times, 0);

/** Joins `2 claws, 1 bite` to `1d4/1d4/1d8` or to `1d4 claw, 1d8 bite`. Undefined if they do not fit. */
export function joinAttacks(counted: AttackLine, dealt: AttackLine): AttackLine | undefined {
  const guesses = [...counted.guesses, ...dealt.guesses];
  const join = (attack: Attack, { damage, toHit }: Attack): Attack => {
    const joined = { ...attack, toHit: attack.toHit ?? toHit, damage };
    if (attack.damage && !isAlike(attack, { ...attack, damage }))
      guesses.push(`The ${attack.damage} of "${spellAttacks([attack])}" is left out.`);
    return joined;
  };
  const matches = counted.attacks.map((attack) => dealt.attacks.filter((other) => isNamedAlike(attack, other)));
  if (matches.every((found) => found.length === 1)) {
    const spare = dealt.attacks.filter((attack) => !matches.flat().includes(attack));
    guesses.push(...spare.map((attack) => `"${spellAttacks([attack])}" is left out.`));
    return { attacks: counted.attacks.map((attack, place) => join(attack, matches[place]![0]!)), guesses };
  }
  const singly = ({ attacks }: AttackLine): Attack[] =>
    countOf(attacks) > 100 || attacks.some(({ times = 1 }) => !Number.isInteger(times))
      ? []
      : attacks.flatMap((attack) => Array<Attack>(attack.times ?? 1).fill({ ...attack, times: 1 }));
  const isPaired = counted.attacks.length === dealt.attacks.length && dealt.attacks.every(({ times }) => !times);
  const [attacks, damages] = isPaired ? [counted.attacks, dealt.attacks] : [singly(counted), singly(dealt)];
  if (attacks.length !== damages.length || attacks.length === 0) return undefined;
  return { attacks: attacks.map((attack, place) => join(attack, damages[place]!)), guesses };
}

/** Those that deal damage, with the same one twice in a row as one of `times` 2. */
export function settled({ attacks, guesses }: AttackLine): AttackLine {
  const merged: Attack[] = [];
  const harmless: string[] = [];
  for (const attack of attacks) {
    const last = merged.at(-1);
    const isSame = last && last.name === attack.name && isAlike(last, attack);
    if (attack.damage === undefined) harmless.push(`"${spellAttacks([attack])}" has no damage, and is left out.`);
    else if (isSame) merged[merged.length - 1] = { ...last, times: countOf([last, attack]) };
    else merged.push(attack);
  }
  return { attacks: merged, guesses: [...new Set([...guesses, ...harmless])] };
}

export const isAlike = (a: Attack, b: Attack): boolean =>
  a.toHit === b.toHit && a.damage?.replace(/^d/i, '1d') === b.damage?.replace(/^d/i, '1d');

export const signed = (bonus: number): string => (bonus < 0 ? String(bonus) : `+${bonus}`);

/** A spelling that `readAttacks` reads back with no guess. */
export function spellAttacks(attacks: readonly Attack[]): string {
  const spell = ({ name = '', times = 1, toHit, damage }: Attack): string => {
    const words = name
      .replace(/\(.*|[^\p{L}' ’-]|\b(and|or|x)\b/giu, ' ')
      .replace(/^[^\p{L}]+/u, '')
      .replace(/ +/g, ' ')
      .trim();
    return [times, words || 'attack', toHit !== undefined && signed(toHit), damage && `(${damage})`]
      .filter((part) => part || part === 0)
      .join(' ');
  };
  return attacks.map(spell).join(', ');
}
