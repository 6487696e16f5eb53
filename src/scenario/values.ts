import { isWhole } from '../dice/arithmetic.js';
import { parseDice } from '../dice/parse.js';
import type { Count } from '../fight/cell.js';
import { InputError, refuse } from '../language/diagnostics.js';
import { INITIATIVES, type Initiative, type Setting, type Value } from '../language/rule-set.js';
import { suggest } from '../language/suggest.js';
import { LIMITS } from '../limits.js';
import { fold, Names } from './names.js';
import { readAmount, readPercent, readWhole, trimmed } from './numbers.js';
import type { Leaf } from './tree.js';

const YES = new Set(['true', 'yes', 'y', 'on', '1', 'x', '✓', '✔']);
const NO = new Set(['false', 'no', 'n', 'off', '0']);

function yesOrNo({ text }: Leaf): boolean | undefined {
  return YES.has(fold(text)) ? true : NO.has(fold(text)) ? false : undefined;
}

export function readFlag(leaf: Leaf, what: string): boolean {
  return yesOrNo(leaf) ?? refuse(`${what} must be yes or no, not "${leaf.text}".`, leaf.at);
}

function readChance(leaf: Leaf, what: string): Value {
  const share = readPercent(leaf);
  if (share !== undefined && share >= 0 && share <= 1) {
    const size = [100, 10_000, LIMITS.dieSize].find((faces) => Number.isInteger(trimmed(share * faces)));
    if (size) return parseDice(`${trimmed(share * size)}-in-${size}`);
  }
  const chance = /\d\W*in\W*\d/i.test(leaf.text) && readAmount(leaf);
  if (typeof chance === 'object' && chance.notation.kind === 'chance') return chance;
  return refuse(`${what} must be yes or no, not "${leaf.text}".`, leaf.at, 'It may also be a chance: 2-in-6, or 25%.');
}

function readChoice({ text, at }: Leaf, what: string, choices: readonly string[]): string {
  const choice = choices.includes(text) ? text : new Names(choices).find(text);
  return choice ?? refuse(`${what} cannot be "${text}".`, at, suggest(text, choices));
}

function refuseFraction({ text, at }: Leaf, name: string, amount: Count): void {
  if (typeof amount === 'number') {
    if (!Number.isInteger(amount)) refuse(`${name} must be a whole number, not ${text}.`, at);
  } else if (!isWhole(amount.notation)) {
    const mend = `Write floor(${amount.text}) or ceil(${amount.text}).`;
    refuse(`${name} must be a whole number, but ${amount.text} can roll a fraction.`, at, mend);
  }
}

function readBounded(leaf: Leaf, { name, lowest, highest, whole }: Setting): Value {
  const amount = readAmount(leaf);
  if (whole) refuseFraction(leaf, name, amount);
  const [low, high] = typeof amount === 'number' ? [amount, amount] : [amount.lowest, amount.highest];
  if (low >= lowest && high <= highest) return amount;
  const bound = low < lowest ? `at least ${lowest}` : `at most ${highest}`;
  if (typeof amount === 'number') refuse(`${name} must be ${bound}, not ${leaf.text}.`, leaf.at);
  const [side, mend] =
    low < lowest ? ['less', `max(${lowest}, ${amount.text})`] : ['more', `min(${highest}, ${amount.text})`];
  return refuse(`${name} must be ${bound}, but ${amount.text} can roll ${side}.`, leaf.at, `Write ${mend}.`);
}

export function readSetting(leaf: Leaf, setting: Setting): Value {
  if (setting.type === 'choice') return readChoice(leaf, setting.name, setting.choices);
  return setting.type === 'flag' ? (yesOrNo(leaf) ?? readChance(leaf, setting.name)) : readBounded(leaf, setting);
}

/** As the first rule set that accepts it reads it, where several declare the one name. */
export function readAsAny(leaf: Leaf, [first, ...others]: readonly Setting[]): Value {
  try {
    return readSetting(leaf, first!);
  } catch (error) {
    if (error instanceof InputError && others.length > 0) return readAsAny(leaf, others);
    throw error;
  }
}

export function readCount(leaf: Leaf): Count {
  const count = readAmount(leaf);
  if (typeof count === 'number') return readWhole(leaf, 'A head-count', 0, LIMITS.members);
  const { text, notation, lowest, highest } = count;
  if (!isWhole(notation))
    refuse(`${text} can roll part of a combatant.`, leaf.at, `Write floor(${text}) or ceil(${text}).`);
  if (lowest < 0) refuse(`${text} can roll a head-count below 0.`, leaf.at, `Write max(0, ${text}).`);
  if (highest === Infinity)
    refuse(`${text} can roll any head-count at all.`, leaf.at, `Cap it, as in min(20, ${text}).`);
  return count;
}

export const readInitiative = (leaf: Leaf): Initiative => readChoice(leaf, 'initiative', INITIATIVES) as Initiative;
export const readMaxRounds = (leaf: Leaf): number => readWhole(leaf, 'max_rounds', 1, LIMITS.rounds);
export const readEncounters = (leaf: Leaf): number => readWhole(leaf, 'encounters', 1, LIMITS.encounters);
export const readRestDays = (leaf: Leaf): number => readWhole(leaf, 'rest_days', 0, LIMITS.restDays);
