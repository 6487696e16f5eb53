/** Writes the steps that roll dice, whether they stand in a rule or are held. */
import type { Notation, Roll } from '../../dice/notation.js';
import { mapAmounts } from '../../dice/notation.js';
import { LIMITS } from '../../limits.js';
import {
  atMost,
  below,
  between,
  ceil,
  divide,
  equal,
  floor,
  load,
  max,
  min,
  minus,
  onPaper,
  plus,
  scratchTable,
  times,
  within,
} from '../program/ops.js';
import type { Expr, Table, Variable } from '../program/program.js';
import { sort } from '../program/sort.js';
import type { Span } from '../source.js';
import type { Checker } from './checker.js';
import type { Shape } from './dice-book.js';

/** This many dice cost as much as one pass through a loop. */
const DICE_PER_STEP = 8;
/** Sorting them costs this many times as much. */
const SORTING_COST = 16;

function wholeAmount(c: Checker, amount: Expr, least: number, most: number, what: string, at?: Span): Expr {
  const whole = c.b.hold(floor(amount));
  const cause = (value: number): string =>
    `${what} must be from ${least} to ${most.toLocaleString('en')}, not ${value}.`;
  c.require(between(whole, least, most), { at, cause }, amount);
  return within(whole, least, most);
}

const dieSize = (c: Checker, size: Expr, at?: Span): Expr =>
  wholeAmount(c, size, 1, LIMITS.dieSize, 'The size of a die', at);

function oneFace(c: Checker, { die, size, reroll, explodes }: Roll<Expr>, at?: Span): Expr {
  const { b } = c;
  if (die === 'fudge') return minus(b.die(3), 2);
  if (die === 'd66') return plus(times(b.die(6), 10), b.die(6));
  if (!reroll && !explodes) return b.die(size);
  const face = b.variable('face', b.die(size));
  const rollAgainWhile = (test: Expr, before: () => void): void =>
    b.loop((done) => {
      b.exitUnless(test, done);
      c.spend(1, at);
      before();
      b.set(face, b.die(size));
    });
  if (reroll?.once) b.if(atMost(face, reroll.upTo), () => b.set(face, b.die(size)));
  else if (reroll) rollAgainWhile(atMost(face, reroll.upTo), () => {});
  if (!explodes) return face;
  const banked = b.variable('banked', 0);
  rollAgainWhile(equal(face, size), () => b.raise(banked, face));
  return plus(banked, face);
}

/** Rolls one die and those that its explosions add to the pool. It counts the highest faces in `tops`, and gives the last. */
function lastFace(c: Checker, roll: Roll<Expr>, tops: Variable, at?: Span): Expr {
  const { b } = c;
  const face = b.variable('face', 1);
  b.loop((done) => {
    b.set(face, oneFace(c, { ...roll, explodes: false }, at));
    b.exitUnless(equal(face, roll.size), done);
    c.spend(1, at);
    b.raise(tops, 1);
  });
  return face;
}

/** How to roll each die of the roll. `tops` then holds how many more dice there are, all of the highest face. */
function thrower(c: Checker, roll: Roll<Expr>, at?: Span): { next: () => Expr; tops?: Variable } {
  if (roll.explodes !== 'e') return { next: () => oneFace(c, roll, at) };
  const tops = c.b.variable('tops', 0);
  return { next: () => lastFace(c, roll, tops, at), tops };
}

/** The roll with its count and size made whole and checked. */
function checked(c: Checker, roll: Roll<Expr>, at?: Span): Roll<Expr> {
  const count = wholeAmount(c, roll.count, 0, LIMITS.diceCount, 'The number of dice', at);
  c.spend(floor(divide(count, DICE_PER_STEP)), at);
  return { ...roll, count, size: dieSize(c, roll.size, at) };
}

/** The kept dice are those at `from` up to `to` of `faces`, and `tops` more of the highest face. */
interface Kept {
  readonly faces: Table;
  readonly from: Expr;
  readonly to: Expr;
  readonly tops?: Expr;
}

/** Rolls into a table, highest first. */
function sortedFaces(c: Checker, roll: Roll<Expr>, at?: Span): Kept {
  const { b } = c;
  const { count, select } = roll;
  const faces = scratchTable('faces', LIMITS.diceCount);
  c.spend(times(floor(divide(count, DICE_PER_STEP)), SORTING_COST), at);
  const { next, tops } = thrower(c, roll, at);
  b.forget(faces);
  b.for(0, count, (place) => {
    b.store(faces, place, next());
    // A solver then meets each set of faces once, and not once in every order.
    if (b.hints) sortFaces(c, faces, plus(place, 1));
  });
  if (!b.hints) sortFaces(c, faces, count);
  if (!select) return { faces, from: 0, to: count, tops };
  const all = tops ? plus(count, tops) : count;
  const named = max(0, min(floor(select.count), all));
  const wanted = select.action === 'keep' ? named : minus(all, named);
  const fromTop = (select.action === 'keep') === (select.end === 'highest');
  const inTable = !tops ? wanted : fromTop ? max(0, minus(wanted, tops)) : min(wanted, count);
  const kept = b.hold(within(inTable, 0, count), 'kept');
  const rest = { faces, tops: tops && b.hold(max(0, minus(wanted, kept)), 'tops') };
  return fromTop ? { ...rest, from: 0, to: kept } : { ...rest, from: within(minus(count, kept), 0, count), to: count };
}

function sortFaces(c: Checker, faces: Table, count: Expr): void {
  sort(c.b, faces, count, (first, second) => below(second, first));
}

export function rollPool(c: Checker, written: Roll<Expr>, at: Span): { faces: Table; count: Expr } {
  const { b } = c;
  const roll = checked(c, written, at);
  const { faces, from, to, tops } = sortedFaces(c, roll, at);
  const count = b.hold(within(minus(to, from), 0, to), 'count');
  if (from !== 0) b.for(0, count, (place) => b.store(faces, place, load(faces, plus(place, from))));
  if (tops === undefined) return { faces, count };
  const all = b.hold(wholeAmount(c, plus(count, tops), 0, LIMITS.diceCount, 'The number of dice in a pool', at));
  b.for(count, all, (place) => b.store(faces, place, roll.size));
  sortFaces(c, faces, all);
  return { faces, count: all };
}

export function rollDice(c: Checker, written: Roll<Expr>, at?: Span): Expr {
  const { b } = c;
  const roll = checked(c, written, at);
  const { count, select, successAt } = roll;
  const score = (face: Expr): Expr => (successAt === undefined ? face : atMost(successAt, face));
  const withTops = (total: Expr, tops?: Expr): Expr =>
    tops === undefined ? total : plus(total, times(tops, score(roll.size)));
  if (select && (select.count !== 1 || roll.explodes === 'e')) {
    const { faces, from, to, tops } = sortedFaces(c, roll, at);
    const kept = b.variable('total', 0);
    b.for(from, to, (place) => b.raise(kept, score(load(faces, place))));
    return withTops(kept, tops);
  }
  const { next, tops } = thrower(c, roll, at);
  // The first die is rolled apart, so that a single die keeps its own narrow range and needs no loop.
  const total = b.result('total');
  const rollAll = (): void => {
    const first = b.hold(score(next()));
    const [sum, extreme] = [b.variable('sum', first), b.variable('extreme', first)];
    b.for(1, count, () => {
      const face = b.hold(score(next()));
      b.raise(sum, face);
      b.set(extreme, (select?.end === 'lowest' ? min : max)(extreme, face));
    });
    b.set(total, !select ? sum : select.action === 'keep' ? extreme : minus(sum, extreme));
  };
  b.if(atMost(1, count), rollAll, () => b.set(total, 0));
  const isPlain = roll.die === 'plain' && !roll.explodes && !select && successAt === undefined;
  return isPlain ? within(total, count, times(count, roll.size)) : withTops(total, tops);
}

export function rollChance(c: Checker, odds: Expr, size: Expr, at?: Span): Expr {
  return atMost(c.b.die(dieSize(c, size, at)), odds);
}

function rollShape(c: Checker, { notation, amounts }: Shape, held: Expr): Expr {
  const part = (node: Notation): Expr => {
    switch (node.kind) {
      case 'number':
        return load(amounts[node.value]!, held);
      case 'roll':
        return rollDice(
          c,
          mapAmounts(node, part, (kept) => (kept.kind === 'number' ? kept.value : part(kept))),
        );
      case 'chance':
        return rollChance(c, part(node.odds), part(node.size));
      case 'binary':
        return onPaper(node.operator, part(node.left), part(node.right));
      case 'call': {
        const args = node.args.map(part);
        if (node.name === 'floor' || node.name === 'ceil') return { floor, ceil }[node.name](args[0]!);
        return args.reduce({ min, max }[node.name]);
      }
    }
  };
  return part(notation);
}

/** Rolls the dice with this number in the book. Shapes that it cannot have are dropped later. */
export function rollHeld(c: Checker, dice: Expr): Expr {
  const { b } = c;
  const { shapes, shapeOf } = c.book.shapes();
  const held = b.hold(dice, 'dice');
  const total = b.result('rolled');
  b.block((done) => {
    for (const [place, shape] of shapes.entries()) {
      b.if(equal(load(shapeOf, held), place), () => {
        b.set(total, rollShape(c, shape, held));
        b.exit(done);
      });
    }
  });
  return total;
}
