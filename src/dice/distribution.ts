import { LIMITS } from '../base/limits.js';
import { FUNCTIONS, OPERATORS } from './arithmetic.js';
import { DiceError } from './error.js';
import { type Dice, mapAmounts, type Notation, type Roll } from './notation.js';
import { dieOf, poolOf, type Spend } from './pool.js';

export interface Outcome {
  readonly value: number;
  readonly probability: number;
}

export interface Distribution {
  /** Lowest first. Their probabilities add up to 1 − `cutOff`. */
  readonly outcomes: readonly Outcome[];
  readonly mean: number;
  /** The probability of explosions too long to follow. */
  readonly cutOff: number;
}

interface Chances {
  readonly of: Map<number, number>;
  cutOff: number;
}

/** Steps that one entry of a Map costs, as against one multiplication in an array. */
const ENTRY_COST = 40;

function tooLarge(why: string): never {
  throw new DiceError(`These dice are too large to work out exactly: ${why}.`, 'Use fewer or smaller dice.');
}

/** Throws a `DiceError` once too much has been spent. */
export function budget(): Spend {
  let spent = 0;
  return (steps) => {
    spent += steps;
    if (spent > LIMITS.oddsSteps) tooLarge(`it would take more than ${LIMITS.oddsSteps.toLocaleString('en')} steps`);
  };
}

function add({ of }: Chances, value: number, probability: number): void {
  if (probability > 0) of.set(value + 0, (of.get(value) ?? 0) + probability);
  if (of.size > LIMITS.outcomes) tooLarge(`they have more than ${LIMITS.outcomes.toLocaleString('en')} results`);
}

function combine(left: Chances, right: Chances, operate: (a: number, b: number) => number, spend: Spend): Chances {
  spend(left.of.size * right.of.size * ENTRY_COST);
  const result: Chances = { of: new Map(), cutOff: left.cutOff + right.cutOff };
  for (const [a, p] of left.of) for (const [b, q] of right.of) add(result, operate(a, b), p * q);
  return result;
}

/** Mixes what `visit` adds for each way in which the amounts can fall. */
function mix(
  amounts: readonly Notation[],
  spend: Spend,
  visit: (values: readonly number[], probability: number, result: Chances) => void,
): Chances {
  const parts = amounts.map((amount) => chancesOf(amount, spend));
  spend(parts.reduce((ways, part) => ways * part.of.size, ENTRY_COST * 10));
  const result: Chances = { of: new Map(), cutOff: parts.reduce((sum, part) => sum + part.cutOff, 0) };
  const descend = (values: readonly number[], probability: number): void => {
    const part = parts[values.length];
    if (!part) visit(values, probability, result);
    else for (const [value, chance] of part.of) descend([...values, value], probability * chance);
  };
  descend([], 1);
  return result;
}

/** Mixes what `visit` adds for each way in which the roll's amounts can fall. */
function mixRolls(
  roll: Roll<Notation>,
  spend: Spend,
  visit: (roll: Roll<number>, probability: number, result: Chances) => void,
): Chances {
  const amounts: Notation[] = [];
  const places = mapAmounts(roll, (amount) => amounts.push(amount) - 1);
  return mix(amounts, spend, (values, probability, result) => {
    const known = mapAmounts(places, (place) => values[place]!);
    visit(known, probability, result);
  });
}

function chancesOf(notation: Notation, spend: Spend): Chances {
  switch (notation.kind) {
    case 'number':
      return { of: new Map([[notation.value, 1]]), cutOff: 0 };
    case 'chance':
      return mix([notation.odds, notation.size], spend, ([odds = 0, size = 0], probability, result) => {
        add(result, 1, (probability * odds) / size);
        add(result, 0, (probability * (size - odds)) / size);
      });
    case 'roll':
      return mixRolls(notation, spend, (roll, probability, result) => {
        const { start, weights, cutOff } = poolOf(roll, spend);
        spend(weights.length * ENTRY_COST);
        for (const [index, weight] of weights.entries()) add(result, start + index, probability * weight);
        result.cutOff += probability * cutOff;
      });
    case 'binary':
      return combine(
        chancesOf(notation.left, spend),
        chancesOf(notation.right, spend),
        OPERATORS[notation.operator],
        spend,
      );
    case 'call': {
      const apply = FUNCTIONS[notation.name];
      if (notation.args.length === 1)
        return mix(notation.args, spend, ([value = 0], p, result) => add(result, apply(value), p));
      return notation.args.map((arg) => chancesOf(arg, spend)).reduce((a, b) => combine(a, b, apply, spend));
    }
  }
}

function weightedSum({ of }: Chances): number {
  let sum = 0;
  for (const [value, probability] of of) sum += value * probability;
  return sum;
}

/** Every result of the dice, exactly. Throws a `DiceError` if there is too much to work out. */
export function distributionOf({ notation }: Dice): Distribution {
  const chances = chancesOf(notation, budget());
  const outcomes = Array.from(chances.of, ([value, probability]) => ({ value, probability }));
  return { outcomes: outcomes.sort((a, b) => a.value - b.value), mean: weightedSum(chances), cutOff: chances.cutOff };
}

function meanOfNotation(notation: Notation, spend: Spend): number {
  if (notation.kind === 'binary' && (notation.operator !== '/' || notation.right.kind === 'number')) {
    // The two sides are independent, so even a product's mean is the product of theirs.
    return OPERATORS[notation.operator](meanOfNotation(notation.left, spend), meanOfNotation(notation.right, spend));
  }
  if (notation.kind !== 'roll' || notation.select || notation.successAt || notation.explodes === 'e')
    return weightedSum(chancesOf(notation, spend));
  const means = mixRolls(notation, spend, (roll, probability, result) => {
    const even = roll.die === 'plain' && !roll.explodes && !roll.reroll && !roll.least && !roll.most;
    if (even) return add(result, (roll.count * (roll.size + 1)) / 2, probability);
    const { start, weights } = dieOf(roll, spend);
    spend(weights.length * ENTRY_COST);
    add(result, roll.count * weights.reduce((sum, weight, index) => sum + weight * (start + index), 0), probability);
  });
  return weightedSum(means);
}

/** The mean alone, which for sums of any size needs no distribution. Throws a `DiceError` as `distributionOf` does. */
export function meanOf({ notation }: Dice): number {
  return meanOfNotation(notation, budget());
}
