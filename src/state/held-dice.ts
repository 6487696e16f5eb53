/** Rolls the dice that have a number in the book: by code for each of their shapes, or by an interpreter for any. */
import { LIMITS } from '../base/limits.js';
import type { FightBuilder } from '../ir/builder.js';
import {
  atMost,
  ceil,
  choose,
  constantTable,
  divide,
  equal,
  floor,
  load,
  lookUp,
  max,
  min,
  minus,
  onPaper,
  plus,
  temporaryTable,
  times,
  within,
} from '../ir/ops.js';
import type { Expr, Table } from '../ir/program.js';
import { ANY, type Range, span } from '../ir/range.js';
import { type DiceBook, type DiceFact, type Instruction, OPCODES, type Opcode } from './dice-book.js';
import {
  ALL_AMOUNTS,
  COMMON_AMOUNTS,
  type FaceAt,
  FIRST_RARE_MODE,
  FLAGS,
  type Mode,
  Roller,
  rollChance,
} from './rolls.js';

/** Deeper than any dice within the limits go. */
const STACK = 2048;
const INDEX = span(0, 2 ** 30, true);
const FACES = span(-LIMITS.dieSize, LIMITS.dieSize, true);

function modeFrom(b: FightBuilder, bits: Expr): Mode {
  let rest = b.hold(within(bits, 0, 2 ** FLAGS.length), 'mode');
  const next = (): Expr => {
    const [whole, half] = [rest, b.hold(floor(divide(rest, 2)), 'mode')];
    rest = half;
    return b.hold(within(minus(whole, times(half, 2)), 0, 1), 'flag');
  };
  return Object.fromEntries(FLAGS.map((flag) => [flag, next()])) as Mode;
}

const mostArgumentsOf = (opcode: Opcode): number =>
  ({ number: 0, roll: ALL_AMOUNTS, floor: 1, ceil: 1 })[opcode as string] ?? 2;

/** It is a number if the operand is. */
const arityOf = (opcode: Opcode, operand: Expr): Expr =>
  opcode === 'roll' ? choose(atMost(FIRST_RARE_MODE, operand), ALL_AMOUNTS, COMMON_AMOUNTS) : mostArgumentsOf(opcode);

/** `args` are what the instruction takes off the stack, the deepest first. */
function execute(b: FightBuilder, opcode: Opcode, operand: Expr, args: readonly Expr[], faceAt: FaceAt): Expr {
  const [first, second] = args as [Expr, Expr];
  switch (opcode) {
    case 'number':
      return operand;
    case 'roll':
      return new Roller(b, modeFrom(b, operand), args, faceAt).total();
    case 'chance':
      return rollChance(b, first, second);
    case 'min':
    case 'max':
      return { min, max }[opcode](first, second);
    case 'floor':
    case 'ceil':
      return { floor, ceil }[opcode](first);
    default:
      return onPaper(opcode, first, second);
  }
}

/** Dice that differ only in their numbers, as 1d6 and 2d8+1 do, have one shape. Range analysis drops the rest. */
function rollByShape(b: FightBuilder, { code, faces }: DiceBook, dice: Expr): Expr {
  const keys = code.map((entry) => entry.map(([opcode, operand]) => (opcode === 'roll' ? operand : opcode)).join());
  const shapes = [...new Map(keys.map((key, entry) => [key, code[entry]!]))];
  const places = new Map(shapes.map(([key], place) => [key, place]));
  const shapeOf = constantTable(
    'shape',
    keys.map((key) => places.get(key)!),
  );
  const total = b.result('rolled');
  const rollShape = (key: string, model: readonly Instruction[]): Expr => {
    const stack: Expr[] = [];
    for (const [place, [opcode, mode]] of model.entries()) {
      const numbers = (): number[] => code.map((entry, number) => (keys[number] === key ? entry : model)[place]![1]);
      const operand = opcode === 'number' ? load(constantTable('amount', numbers()), dice) : mode;
      const args = stack.splice(stack.length - (arityOf(opcode, mode) as number));
      stack.push(execute(b, opcode, operand, args, (face) => lookUp(faces, face)));
    }
    return stack[0]!;
  };
  b.block((done) => {
    for (const [place, [key, model]] of shapes.entries()) {
      b.if(equal(load(shapeOf, dice), place), () => {
        b.set(total, rollShape(key, model));
        b.exit(done);
      });
    }
  });
  return total;
}

type Input = (key: string, holds: Range) => Table;

function interpret(b: FightBuilder, input: Input, dice: Expr): Expr {
  const [starts, opcodes, operands] = [
    input('dice starts', INDEX),
    input('dice opcodes', INDEX),
    input('dice operands', ANY),
  ];
  const faceAt: FaceAt = (place) => load(input('dice faces', FACES), within(place, 0, INDEX.highest));
  const stack = temporaryTable('dice_stack', STACK + ALL_AMOUNTS);
  const depth = b.variable('depth', 0);
  b.for(load(starts, dice), load(starts, plus(dice, 1)), (place) =>
    b.block((done) => {
      const found = b.hold(load(opcodes, place), 'opcode');
      for (const [number, opcode] of OPCODES.entries()) {
        b.if(equal(found, number), () => {
          const operand = load(operands, place);
          const top = b.hold(within(minus(depth, arityOf(opcode, operand)), 0, STACK - 1), 'top');
          const args = Array.from({ length: mostArgumentsOf(opcode) }, (_, arg) => load(stack, plus(top, arg)));
          b.store(stack, top, execute(b, opcode, operand, args, faceAt));
          b.set(depth, plus(top, 1));
          b.exit(done);
        });
      }
    }),
  );
  return load(stack, 0);
}

export class HeldDice {
  readonly roll: (dice: Expr) => Expr;

  /** `input` gives the table for one of the book's rows. A generic program must roll whatever book it is given. */
  constructor(
    b: FightBuilder,
    readonly book: DiceBook,
    private readonly input: Input,
    isGeneric: boolean,
  ) {
    this.roll = b.func('roll_held', ['dice'], (dice) =>
      isGeneric ? interpret(b, input, dice) : rollByShape(b, book, dice),
    );
  }

  fact(fact: DiceFact, dice: Expr): Expr {
    return load(this.input(`dice ${fact}`, ANY), dice);
  }
}
