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

/** What one die of the roll shows. */
export function dieOf(roll: Roll<number>): Weights {
  if (roll.die === 'd66') {
    return { start: 11, weights: Float64Array.from({ length: 56 }, (_, i) => (i % 10 < 6 ? 1 / 36 : 0)), cutOff: 0 };
  }
  const weights = plainDie(roll);
  return roll.explodes ? explodingDie(weights) : { start: roll.die === 'fudge' ? -1 : 1, weights, cutOff: 0 };
}

/** A face that can come up, with what it adds to the total above the least that any face adds. */
interface Face {
  readonly score: number;
  readonly probability: number;
}

/** Lowest first. Where successes are counted there are two: failure and success. */
function facesOf({ start, weights }: Weights, successAt: number | undefined): Face[] {
  const edge = Math.max(0, (successAt ?? 0) - start);
  const total = (part: Float64Array): number => part.reduce((sum, weight) => sum + weight, 0);
  const scored = successAt === undefined ? weights : [total(weights.subarray(0, edge)), total(weights.subarray(edge))];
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

/**
 * Goes through the faces from the most wanted to the least, settling how many of the remaining dice show each.
 * Once enough dice are kept the rest cannot matter, so the work grows with the dice kept, not with those rolled.
 */
function sumOfKept(worstFirst: readonly Face[], count: number, kept: number, top: number): Float64Array {
  const sums = Array.from({ length: kept + 1 }, (_, dice) => new Float64Array(dice * top + 1));
  let left = 0;
  const steps = worstFirst.map(({ score, probability }) => {
    left += probability;
    return { score, chance: probability / left };
  });
  sums[0]![0] = left ** count;
  for (const { score, chance } of steps.reverse()) {
    for (let settled = kept - 1; settled >= 0; settled--) {
      const [from, room] = [sums[settled]!, kept - settled];
      const showing = binomial(count - settled, chance);
      showing[room] = showing.subarray(room).reduce((sum, more) => sum + more);
      for (let dice = 1; dice <= room; dice++) addShifted(sums[settled + dice]!, from, dice * score, showing[dice]!);
      for (let i = 0; i < from.length; i++) from[i]! *= showing[0]!;
    }
  }
  return sums[kept]!;
}

/** Steps that one face costs to set up, as against one multiplication. */
const FACE_COST = 20;

function keptOf({ select }: Roll<number>, dice: number): number {
  return !select ? dice : select.action === 'keep' ? select.count : dice - select.count;
}

const keepsHighest = ({ select }: Roll<number>): boolean => (select?.action === 'keep') === (select?.end === 'highest');

/** The result of `kept` of the roll's dice, if each shows what `die` does. */
function resultOf(roll: Roll<number>, die: Weights, kept: number, spend: Spend): Weights {
  const { count, successAt } = roll;
  spend(die.weights.length * FACE_COST);
  const faces = facesOf(die, successAt);
  const top = faces.at(-1)!.score;
  const rest = { start: successAt === undefined ? kept * die.start : 0, cutOff: count * die.cutOff };
  if (kept === count) {
    spend((faces.length * top * count * (count - 1)) / 2);
    return { ...rest, weights: sumOfAll(faces, count, top) };
  }
  spend(faces.length * kept * (count * FACE_COST + (top * kept ** 2) / 6));
  return { ...rest, weights: sumOfKept(keepsHighest(roll) ? faces : faces.reverse(), count, kept, top) };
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

/** A pool that explosions add to ends as some dice of the highest face, and `count` others that are independent of them. */
function growingPool(roll: Roll<number>, spend: Spend): Weights {
  const { count, size, successAt } = roll;
  const faces = plainDie(roll);
  const chance = faces[size - 1]!;
  const other = { start: 1, weights: faces.subarray(0, -1).map((weight) => weight / (1 - chance)), cutOff: 0 };
  const topScore = successAt === undefined ? size : Number(size >= successAt);
  const { chances, cutOff } = explosionsOf(count, chance);
  const results = new Map<number, Weights>();
  const parts = chances.map((factor, tops) => {
    const kept = keptOf(roll, count + tops);
    const others = keepsHighest(roll) ? Math.max(0, kept - tops) : Math.min(kept, count);
    if (!results.has(others)) results.set(others, resultOf(roll, other, others, spend));
    const { start, weights } = results.get(others)!;
    spend(weights.length + topScore * FACE_COST);
    return { factor, weights, shift: start + (kept - others) * topScore };
  });
  const sums = new Float64Array(Math.max(...parts.map(({ shift, weights }) => shift + weights.length)));
  for (const { weights, shift, factor } of parts) addShifted(sums, weights, shift, factor);
  return { start: 0, weights: sums, cutOff };
}

/** The result of a roll whose amounts are all known. */
export function poolOf(roll: Roll<number>, spend: Spend): Weights {
  return roll.explodes === 'e'
    ? growingPool(roll, spend)
    : resultOf(roll, dieOf(roll), keptOf(roll, roll.count), spend);
}
