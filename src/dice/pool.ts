import type { Roll } from './notation.js';

/** The probability of each whole number from `start` on. They add up to 1 − `cutOff`. */
export interface Weights {
  readonly start: number;
  readonly weights: Float64Array;
  readonly cutOff: number;
}

/** Called with the cost of work before it is done, so that too much can be refused. */
export type Spend = (steps: number) => void;

/** An exploding die is followed until the rest of it is less likely than this. */
const NEGLIGIBLE = 1e-16;

/** Steps that one face costs to set up, as against one multiplication. */
const FACE_COST = 20;

const sum = (weights: Float64Array): number => weights.reduce((total, weight) => total + weight, 0);

function plainDie({ size, reroll }: Roll<number>): Float64Array {
  const upTo = reroll?.upTo ?? 0;
  const [rerolled, other] = reroll?.once ? [upTo / size ** 2, (size + upTo) / size ** 2] : [0, 1 / (size - upTo)];
  return new Float64Array(size).fill(rerolled, 0, upTo).fill(other, upTo);
}

function explodingDie(first: Float64Array): Weights {
  const size = first.length;
  const reach = [first[size - 1]!];
  while (reach.at(-1)! >= NEGLIGIBLE) reach.push(reach.at(-1)! / size);
  const weights = new Float64Array(size * reach.length);
  weights.set(first.subarray(0, -1));
  for (let depth = 1; depth < reach.length; depth++) weights.fill(reach[depth]!, depth * size, (depth + 1) * size - 1);
  return { start: 1, weights, cutOff: reach.at(-1)! };
}

/** For a die that explodes on every face from `from` up. `reach[total]` is the chance of rolling again on that total. */
function explodingRange(first: Float64Array, from: number, spend: Spend): Weights {
  const size = first.length;
  const length = size * Math.ceil(Math.log(NEGLIGIBLE) / Math.log((size - from + 1) / size) + 1);
  spend(length * (size + FACE_COST));
  const [reach, weights] = [new Float64Array(length + size).fill(1, 0, 1), new Float64Array(length + size)];
  for (let total = 0; total < length; total++) {
    for (let face = 1; face <= size; face++) {
      (face < from ? weights : reach)[total + face]! += reach[total]! * (total === 0 ? first[face - 1]! : 1 / size);
    }
  }
  return { start: 1, weights: weights.subarray(1), cutOff: sum(reach.subarray(length)) };
}

/** A die whose faces are all as likely. They come lowest first. */
function dieWith(faces: readonly number[]): Weights {
  const start = faces[0]!;
  const weights = new Float64Array(faces.at(-1)! - start + 1);
  for (const face of faces) weights[face - start]! += 1 / faces.length;
  return { start, weights, cutOff: 0 };
}

/** What one die of the roll shows. */
export function dieOf(roll: Roll<number>, spend: Spend): Weights {
  const { size, faces, least = 1, most = size, explodesFrom = size } = roll;
  if (faces) return dieWith(faces);
  if (roll.die === 'd66') {
    return { start: 11, weights: Float64Array.from({ length: 56 }, (_, i) => (i % 10 < 6 ? 1 / 36 : 0)), cutOff: 0 };
  }
  if (least > 1 || most < size) {
    spend(size * FACE_COST);
    return dieWith(Array.from({ length: size }, (_, below) => Math.max(least, Math.min(most, below + 1))));
  }
  const weights = plainDie(roll);
  if (!roll.explodes) return { start: roll.die === 'fudge' ? -1 : 1, weights, cutOff: 0 };
  return explodesFrom < size ? explodingRange(weights, explodesFrom, spend) : explodingDie(weights);
}

/** A face that can come up, with what it adds to the total above the least that any face adds. */
interface Face {
  readonly score: number;
  readonly probability: number;
}

/** Lowest first. Where successes are counted there are two: failure and success. */
function facesOf({ start, weights }: Weights, successAt: number | undefined): Face[] {
  const edge = Math.max(0, (successAt ?? 0) - start);
  const scored = successAt === undefined ? weights : [sum(weights.subarray(0, edge)), sum(weights.subarray(edge))];
  return Array.from(scored, (probability, score) => ({ score, probability })).filter((face) => face.probability > 0);
}

function addShifted(target: Float64Array, source: Float64Array, shift: number, factor: number): void {
  for (let i = 0; i < source.length; i++) target[i + shift]! += source[i]! * factor;
}

function sumOfAll(faces: readonly Face[], count: number, top: number): Float64Array {
  let sums = Float64Array.of(1);
  for (let die = 0; die < count; die++) {
    const next = new Float64Array(sums.length + top);
    for (const { score, probability } of faces) addShifted(next, sums, score, probability);
    sums = next;
  }
  return sums;
}

/** The chance of each number of hits in `tries`, through logarithms so that large pools do not underflow. */
function binomial(tries: number, chance: number): Float64Array {
  const chances = new Float64Array(tries + 1);
  if (chance >= 1) return chances.fill(1, tries);
  let logarithm = tries * Math.log1p(-chance);
  for (let hits = 0; hits <= tries; hits++) {
    chances[hits] = Math.exp(logarithm);
    logarithm += Math.log(((tries - hits) / (hits + 1)) * (chance / (1 - chance)));
  }
  return chances;
}

/** Which of some dice count, going from the most wanted to the least: `kept` of them, after `skipped`. */
interface KeptDice {
  readonly count: number;
  readonly skipped: number;
  readonly kept: number;
}

/**
 * Goes through the faces from the most wanted to the least, settling how many of the remaining dice show each.
 * Once enough dice are kept the rest cannot matter, so the work grows with the dice kept, not with those rolled.
 */
function sumOfKept(worstFirst: readonly Face[], { count, skipped, kept }: KeptDice, top: number): Float64Array {
  const end = skipped + kept;
  const keptAmong = (dice: number): number => Math.max(0, dice - skipped);
  const sums = Array.from({ length: end + 1 }, (_, dice) => new Float64Array(keptAmong(dice) * top + 1));
  let left = 0;
  const steps = worstFirst.map(({ score, probability }) => {
    left += probability;
    return { score, chance: probability / left };
  });
  sums[0]![0] = left ** count;
  for (const { score, chance } of steps.reverse()) {
    for (let settled = end - 1; settled >= 0; settled--) {
      const [from, room] = [sums[settled]!, end - settled];
      const showing = binomial(count - settled, chance);
      showing[room] = sum(showing.subarray(room));
      for (let dice = 1; dice <= room; dice++) {
        addShifted(
          sums[settled + dice]!,
          from,
          (keptAmong(settled + dice) - keptAmong(settled)) * score,
          showing[dice]!,
        );
      }
      for (let i = 0; i < from.length; i++) from[i]! *= showing[0]!;
    }
  }
  return sums[end]!;
}

function selectionOf({ select, alsoDropped: skipped = 0 }: Roll<number>, count: number): KeptDice {
  return {
    count,
    skipped,
    kept: !select ? count : select.action === 'keep' ? select.count : count - select.count - skipped,
  };
}

/** The part of a selection that falls on `count` dice, when `before` others are more wanted. */
function partOf({ skipped, kept }: KeptDice, before: number, count: number): KeptDice {
  const among = (dice: number): number => Math.max(0, Math.min(count, dice - before));
  return { count, skipped: among(skipped), kept: among(skipped + kept) - among(skipped) };
}

const keepsHighest = ({ select }: Roll<number>): boolean => (select?.action === 'keep') === (select?.end === 'highest');

/** The result of the selected dice, if each shows what `die` does. */
function resultOf(roll: Roll<number>, die: Weights, selection: KeptDice, spend: Spend): Weights {
  const { count, skipped, kept } = selection;
  spend(die.weights.length * FACE_COST);
  const faces = facesOf(die, roll.successAt);
  const top = faces.at(-1)!.score;
  const rest = { start: roll.successAt === undefined ? kept * die.start : 0, cutOff: count * die.cutOff };
  if (faces.length === 1) return { ...rest, start: rest.start + kept * top, weights: Float64Array.of(1) };
  if (kept === count) {
    spend((faces.length * top * count * (count - 1)) / 2);
    return { ...rest, weights: sumOfAll(faces, count, top) };
  }
  spend(faces.length * (skipped + kept) * (count * FACE_COST + (top * kept ** 2) / 6));
  return { ...rest, weights: sumOfKept(keepsHighest(roll) ? faces : faces.reverse(), selection, top) };
}

/** The chance of each number of explosions among `count` dice, which is negative binomial. */
function explosionsOf(count: number, chance: number): { chances: number[]; cutOff: number } {
  const chances: number[] = [];
  for (let logarithm = count * Math.log1p(-chance); ; ) {
    const ratio = (chance * (count + chances.length)) / (chances.length + 1);
    chances.push(Math.exp(logarithm));
    // The ratio of one chance to the last never grows, so a geometric series bounds the rest.
    const cutOff = (chances.at(-1)! * ratio) / (1 - ratio);
    if (ratio < 1 && cutOff < NEGLIGIBLE) return { chances, cutOff };
    logarithm += Math.log(ratio);
  }
}

/** A pool that explosions add to ends as some dice that exploded, and `count` lower ones that are independent of them. */
function growingPool(roll: Roll<number>, spend: Spend): Weights {
  const { count, explodesFrom = roll.size } = roll;
  const faces = plainDie(roll);
  const given = (start: number, part: Float64Array, all = sum(part)): Weights => ({
    start,
    weights: part.map((weight) => weight / all),
    cutOff: 0,
  });
  const exploding = faces.subarray(explodesFrom - 1);
  const [low, high] = [given(1, faces.subarray(0, explodesFrom - 1)), given(explodesFrom, exploding)];
  const { chances, cutOff } = explosionsOf(count, sum(exploding));
  const known = new Map<string, Weights>();
  const parts = chances.map((factor, exploded) => {
    const all = selectionOf(roll, count + exploded);
    const [beforeLow, beforeHigh] = keepsHighest(roll) ? [exploded, 0] : [0, count];
    const ofLow = partOf(all, beforeLow, count);
    const key = `${ofLow.skipped} ${ofLow.kept}`;
    if (!known.has(key)) known.set(key, resultOf(roll, low, ofLow, spend));
    const [lows, highs] = [known.get(key)!, resultOf(roll, high, partOf(all, beforeHigh, exploded), spend)];
    spend(lows.weights.length * highs.weights.length + roll.size * FACE_COST);
    return { factor, lows: lows.weights, highs: highs.weights, shift: lows.start + highs.start };
  });
  const sums = new Float64Array(
    parts.reduce((most, { shift, lows, highs }) => Math.max(most, shift + lows.length + highs.length), 0),
  );
  for (const { lows, highs, shift, factor } of parts) {
    for (const [more, weight] of highs.entries()) addShifted(sums, lows, shift + more, factor * weight);
  }
  return { start: 0, weights: sums, cutOff };
}

/** The result of a roll whose amounts are all known. */
export function poolOf(roll: Roll<number>, spend: Spend): Weights {
  return roll.explodes === 'e'
    ? growingPool(roll, spend)
    : resultOf(roll, dieOf(roll, spend), selectionOf(roll, roll.count), spend);
}
