import { Mistakes, refuse } from '../base/diagnostics.js';
import { LIMITS } from '../base/limits.js';
import { nodeOf } from '../scenario/changes.js';
import { partOf, readRange, splitRange, trimmed, type WrittenRange } from '../scenario/numbers.js';
import { type Path, pathFor } from '../scenario/paths.js';
import { itemsOf, type Leaf, leafOf } from '../scenario/tree.js';
import type { Written } from './steps.js';

/** The values that `tune` may try, in order. A range is never written out, so it may be huge. */
export interface SearchSpace {
  readonly count: number;
  at(index: number): Written;
}

/** A fractional range with no step of its own is cut at least this fine. */
const FRACTIONAL_STEPS = 100;

function decimalsIn({ text }: Leaf): number {
  return /\.(\d+)$/.exec(text)?.[1]?.length ?? 0;
}

/** 1 between whole numbers. Otherwise a power of ten that both ends are multiples of. */
function stepFor(range: WrittenRange, low: number, high: number): number {
  const decimals = Math.max(decimalsIn(range.low), decimalsIn(range.high));
  if (decimals === 0 && Number.isInteger(low) && Number.isInteger(high)) return 1;
  return 1 / 10 ** Math.max(1, decimals, Math.ceil(Math.log10(FRACTIONAL_STEPS / (high - low))));
}

function rangeSettings(leaf: Leaf, range: WrittenRange, read: (value: Leaf) => Written, whole: boolean): SearchSpace {
  const given = readRange(leaf, range, '1d4,1d6,1d8');
  const isRounded = whole && given.step === undefined;
  const [low, high] = isRounded ? [Math.ceil(given.low), Math.floor(given.high)] : [given.low, given.high];
  const step = given.step ?? (whole ? 1 : stepFor(range, low, high));
  if (whole && !Number.isInteger(step)) refuse(`This is a whole number, so it cannot go by ${step}.`, leaf.at);
  read(isRounded ? { ...range.low, text: String(low) } : range.low);
  read(isRounded ? { ...range.high, text: String(high) } : range.high);
  const count = low === high ? 1 : Math.floor(trimmed((high - low) / step)) + 1;
  if (count > LIMITS.tunedSettings) {
    const [size, limit] = [count, LIMITS.tunedSettings].map((each) => each.toLocaleString('en'));
    refuse(`This range holds ${size} settings: the limit is ${limit}.`, leaf.at, 'Narrow it, or take longer steps.');
  }
  return { count, at: (index) => read({ ...leaf, text: String(trimmed(trimmed(low / step + index) * step)) }) };
}

/** The items of `[a, b]` or of `a,b`. A comma inside round brackets belongs to the dice. */
function itemsIn(leaf: Leaf): Leaf[] {
  if (!leaf.text.startsWith('[')) {
    const items = leaf.text.matchAll(/(?:\([^)]*\)|[^,])+/g);
    return Array.from(items, ({ 0: text, index }) => partOf(leaf, index, index + text.length));
  }
  const mistakes = new Mistakes();
  const items = mistakes.attempt(() => itemsOf(nodeOf(leaf, mistakes)).map((item) => leafOf(item)));
  mistakes.throwIfAny();
  return items!;
}

/** The path that a range or a list varies: for a whole side, numbers vary its count. */
export const variedPath = (path: Path, values: Leaf): Path => (path.side ? pathFor(path, itemsIn(values)) : path);

/** Reads `1..12`, `0..3 by 0.5` or a list, as values for `path`. */
export function searchSpaceOf(leaf: Leaf, { text, read, setting }: Path): SearchSpace {
  if (!read) refuse(`${text} cannot be tuned.`, undefined, 'Vary a head-count, a stat or an option.');
  const range = leaf.text.startsWith('[') ? undefined : splitRange(leaf);
  const listed = range ? [] : [...new Set(itemsIn(leaf).map(read))];
  const settings = range
    ? rangeSettings(leaf, range, read, setting?.whole === true)
    : { count: listed.length, at: (index: number) => listed[index]! };
  if (settings.count < 2)
    refuse('There is nothing to choose between.', leaf.at, 'Give a range such as 1..12, or a list.');
  return settings;
}
