import type { Dice, Notation } from '../dice/notation.js';
import { amountsOf, COMMON_AMOUNTS, FIRST_RARE_MODE, modeOf } from './rolls.js';

export const OPCODES = ['number', 'roll', '+', '-', '*', '/', 'chance', 'min', 'max', 'floor', 'ceil'] as const;
export type Opcode = (typeof OPCODES)[number];

/** One of a stack machine's. The operand is a number's value, or a roll's mode with a bit for each flag. */
export type Instruction = readonly [opcode: Opcode, operand: number];

const DICE_FACTS = ['highest', 'lowest', 'bonus'] as const;
export type DiceFact = (typeof DICE_FACTS)[number];

const numberOf = (value: number): Notation => ({ kind: 'number', value });

/** So that `1d6`, `1d6+1` and `1d6-1` differ only in their numbers. */
function withBonus(notation: Notation): Notation {
  const add = (left: Notation, value: number): Notation => ({
    kind: 'binary',
    operator: '+',
    left,
    right: numberOf(value),
  });
  if (notation.kind === 'roll') return add(notation, 0);
  const isPenalty = notation.kind === 'binary' && notation.operator === '-';
  return isPenalty && notation.right.kind === 'number' ? add(notation.left, 0 - notation.right.value) : notation;
}

/** The faces of custom dice are added to `faces`. */
function instructionsOf(notation: Notation, faces: number[]): Instruction[] {
  const postfix = (part: Notation): Instruction[] => instructionsOf(part, faces);
  switch (notation.kind) {
    case 'number':
      return [['number', notation.value]];
    case 'roll': {
      const selected = notation.select?.count;
      const flags = Object.values(modeOf(notation, selected?.kind === 'number' && selected.value === 1));
      const mode = flags.reduce((bits, flag, place) => bits + flag * 2 ** place, 0);
      const amounts = amountsOf<Notation>(notation, numberOf(0), numberOf(faces.length));
      faces.push(...(notation.faces ?? []));
      return [
        ...amounts.slice(0, mode < FIRST_RARE_MODE ? COMMON_AMOUNTS : undefined).flatMap(postfix),
        ['roll', mode],
      ];
    }
    case 'chance':
      return [...postfix(notation.odds), ...postfix(notation.size), ['chance', 0]];
    case 'binary':
      return [...postfix(notation.left), ...postfix(notation.right), [notation.operator, 0]];
    case 'call': {
      const { name, args } = notation;
      const isApplied = (place: number): boolean => place > 0 || name === 'floor' || name === 'ceil';
      return args.flatMap((arg, place): Instruction[] =>
        isApplied(place) ? [...postfix(arg), [name, 0]] : postfix(arg),
      );
    }
  }
}

function bonusOf(notation: Notation): number {
  if (notation.kind === 'number') return notation.value;
  if (notation.kind !== 'binary' || (notation.operator !== '+' && notation.operator !== '-')) return 0;
  return bonusOf(notation.left) + (notation.operator === '+' ? 1 : -1) * bonusOf(notation.right);
}

/** All the dice that a fight may hold, by number. A change of dice then changes tables, and not the program. */
export class DiceBook {
  readonly entries: Dice[] = [];
  /** For each entry. */
  readonly code: Instruction[][] = [];
  /** Those of all its custom dice, one die after another. */
  readonly faces: number[] = [];
  private readonly numbers = new Map<string, number>();

  /** The rules' own dice come first, so that their numbers are the same for any cells. */
  constructor(ofRules: readonly Dice[]) {
    for (const dice of ofRules) this.enter(dice);
  }

  /** Dice entered together for one `use` are numbered together, which keeps the range of that use's numbers narrow. */
  enter(dice: Dice, use = 'rules'): number {
    const key = `${use} ${dice.text}`;
    if (!this.numbers.has(key)) {
      this.numbers.set(key, this.entries.push(dice) - 1);
      this.code.push(instructionsOf(withBonus(dice.notation), this.faces));
    }
    return this.numbers.get(key)!;
  }

  /** The book as rows of numbers, by the keys of their ports. */
  rows(): [key: string, row: number[]][] {
    const instructions = this.code.flat();
    let start = 0;
    const starts = this.code.map(({ length }) => {
      start += length;
      return start;
    });
    const factOf = (dice: Dice, fact: DiceFact): number => (fact === 'bonus' ? bonusOf(dice.notation) : dice[fact]);
    return [
      ['dice starts', [0, ...starts]],
      ['dice opcodes', instructions.map(([opcode]) => OPCODES.indexOf(opcode))],
      ['dice operands', instructions.map(([, operand]) => operand)],
      ['dice faces', this.faces],
      ...DICE_FACTS.map((fact): [string, number[]] => [`dice ${fact}`, this.entries.map((dice) => factOf(dice, fact))]),
    ];
  }
}
