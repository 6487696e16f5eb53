import { InputError, refuse } from '../base/diagnostics.js';
import { LIMITS } from '../base/limits.js';
import { suggest } from '../base/suggest.js';
import { isWhole } from '../dice/arithmetic.js';
import type { Dice } from '../dice/notation.js';
import { parseDice } from '../dice/parse.js';
import type { Count } from '../fight/cell.js';
import { INITIATIVES, type Initiative, type Setting, type Value } from '../language/rule-set.js';
import { fold, Names } from './names.js';
import { readAmount, readOrAdvise, readPercent, readWhole, trimmed } from './numbers.js';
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

type SettingBounds = Pick<Setting, 'lowest' | 'highest' | 'whole'>;

/** The mend for dice that can roll outside their bounds, or a fraction where a count is needed. */
function fitting(dice: Dice, { lowest, highest, whole }: SettingBounds): string {
  const rounded = whole && !isWhole(dice.notation) ? [`floor(${dice.text})`, `ceil(${dice.text})`] : [dice.text];
  const raised = rounded.map((text) => (dice.lowest < lowest ? `max(${lowest}, ${text})` : text));
  return `Write ${raised.map((text) => (dice.highest > highest ? `min(${highest}, ${text})` : text)).join(' or ')}.`;
}

function readBounded(leaf: Leaf, setting: Setting): Value {
  const { name, lowest, highest, whole } = setting;
  const amount = readAmount(leaf, name);
  const [low, high] = typeof amount === 'number' ? [amount, amount] : [amount.lowest, amount.highest];
  const isFraction = whole && !(typeof amount === 'number' ? Number.isInteger(amount) : isWhole(amount.notation));
  if (!isFraction && low >= lowest && high <= highest) return amount;
  const bound = low < lowest ? [`at least ${lowest}`, 'less'] : [`at most ${highest}`, 'more'];
  const [wanted, rolled] = isFraction ? ['a whole number', 'a fraction'] : bound;
  if (typeof amount === 'number') refuse(`${name} must be ${wanted}, not ${leaf.text}.`, leaf.at);
  return refuse(`${name} must be ${wanted}, but ${amount.text} can roll ${rolled}.`, leaf.at, fitting(amount, setting));
}

export function readSetting(leaf: Leaf, setting: Setting): Value {
  if (leaf.refusal) throw new InputError([leaf.refusal]);
  if (setting.type === 'choice') return readChoice(leaf, setting.name, setting.choices);
  return readOrAdvise(leaf, (typed) =>
    setting.type === 'flag' ? (yesOrNo(typed) ?? readChance(typed, setting.name)) : readBounded(typed, setting),
  );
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

/** The cap that is offered for a head-count that could be any size. */
const CROWD = 20;

function countIn(leaf: Leaf): Count {
  const count = readAmount(leaf);
  if (typeof count === 'number') return readWhole(leaf, 'A head-count', 0, LIMITS.members);
  const { text, notation, lowest, highest } = count;
  const mend = fitting(count, { lowest: 0, highest: highest === Infinity ? CROWD : Infinity, whole: true });
  if (!isWhole(notation)) refuse(`${text} can roll part of a combatant.`, leaf.at, mend);
  if (lowest < 0) refuse(`${text} can roll a head-count below 0.`, leaf.at, mend);
  if (highest === Infinity) refuse(`${text} can roll any head-count at all.`, leaf.at, mend);
  return count;
}

export const readCount = (leaf: Leaf): Count => readOrAdvise(leaf, countIn);
export const readInitiative = (leaf: Leaf): Initiative => readChoice(leaf, 'initiative', INITIATIVES) as Initiative;
export const readMaxRounds = (leaf: Leaf): number => readWhole(leaf, 'max_rounds', 1, LIMITS.rounds);
export const readEncounters = (leaf: Leaf): number => readWhole(leaf, 'encounters', 1, LIMITS.encounters);
export const readRestDays = (leaf: Leaf): number => readWhole(leaf, 'rest_days', 0, LIMITS.restDays);
