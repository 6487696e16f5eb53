/** Pools that are copied, held, joined or rerolled. The value of a pool is how many faces its table holds. */
import { LIMITS } from '../../base/limits.js';
import type { Span } from '../../base/source.js';
import { atMost, below, choose, divide, floor, load, plus, times, within } from '../../ir/ops.js';
import type { Expr, Table } from '../../ir/program.js';
import { spend } from '../../state/steps.js';
import type { TypedOf } from '../check/typed.js';
import type { Type } from '../check/types.js';
import { noteRoll } from './dice.js';
import type { Frame, PoolTables } from './frame.js';

/** Moving this many dice along costs as much as one pass through a loop. */
const MOVES_PER_STEP = 64;

const tablesOf = ({ faces, sizes }: PoolTables): Table[] => (sizes ? [faces, sizes] : [faces]);

function copy({ b }: Frame, count: Expr, from: PoolTables, start: Expr, to: PoolTables, end: Expr): void {
  const targets = tablesOf(to);
  b.for(0, count, (place) => {
    for (const [which, table] of tablesOf(from).entries()) {
      b.store(targets[which]!, plus(end, place), load(table, plus(start, place)));
    }
  });
}

/** The tables of a pool that is about to be written afresh. */
function emptied({ b, generator }: Frame, pool: Type): PoolTables {
  const tables = generator.poolOf(pool);
  for (const table of tablesOf(tables)) b.forget(table);
  return tables;
}

export function copyPool(frame: Frame, given: Expr, from: Type, to: Type): Expr {
  const count = frame.b.hold(given, 'count');
  copy(frame, count, frame.generator.poolOf(from), 0, emptied(frame, to), 0);
  return count;
}

/** Brings the pool that a track holds at a slot into the tables of the track's type. */
export function takePool(frame: Frame, held: PoolTables, slot: Expr, given: Expr, type: Type): Expr {
  const count = frame.b.hold(given, 'count');
  copy(frame, count, held, times(slot, LIMITS.heldPool), emptied(frame, type), 0);
  return count;
}

/** Puts a pool in a track. The places that it leaves are cleared, so that equal pools are equal states. */
export function keepPool(frame: Frame, held: PoolTables, slot: Expr, given: Expr, type: Type, at: Span): Expr {
  const { b } = frame;
  const cause = (size: number): string => `A track holds a pool of at most ${LIMITS.heldPool} dice, not ${size}.`;
  frame.require(atMost(given, LIMITS.heldPool), { at, cause }, given);
  const [count, start] = [within(given, 0, LIMITS.heldPool), times(slot, LIMITS.heldPool)];
  for (const table of tablesOf(held)) b.forget(table, start, plus(start, LIMITS.heldPool));
  copy(frame, count, frame.generator.poolOf(type), 0, held, start);
  return count;
}

/** Puts a die in its place among the `count` that a pool holds, highest first. */
function insert({ b }: Frame, pool: PoolTables, count: Expr, die: readonly Expr[], at: Span): void {
  const tables = tablesOf(pool);
  const carried = tables.map((_, which) => b.variable('carried', die[which]!));
  spend(b, floor(divide(count, MOVES_PER_STEP)), at);
  b.for(0, count, (place) => {
    const isHigher = b.hold(below(load(pool.faces, place), carried[0]!), 'is_higher');
    for (const [which, table] of tables.entries()) {
      const old = b.hold(load(table, place), 'old');
      b.store(table, place, choose(isHigher, carried[which]!, old));
      b.set(carried[which]!, choose(isHigher, old, carried[which]!));
    }
  });
  for (const [which, table] of tables.entries()) b.store(table, count, carried[which]!);
}

export function join(frame: Frame, { left, right, type, at }: TypedOf<'join'>): Expr {
  const { b, generator } = frame;
  const [first, second] = frame.values([left, right]).map((count) => b.hold(count, 'count')) as [Expr, Expr];
  const cause = (size: number): string =>
    `A pool has at most ${LIMITS.diceCount.toLocaleString('en')} dice, not ${size}.`;
  frame.require(atMost(plus(first, second), LIMITS.diceCount), { at, cause }, plus(first, second));
  copyPool(frame, first, left.type, type);
  b.for(0, second, (place) => {
    const die = tablesOf(generator.poolOf(right.type)).map((table) => load(table, place));
    insert(frame, generator.poolOf(type), within(plus(first, place), 0, LIMITS.diceCount - 1), die, at);
  });
  return b.hold(within(plus(first, second), 0, LIMITS.diceCount), 'count');
}

export function reroll(frame: Frame, { from, type, at }: TypedOf<'reroll'>): Expr {
  const { b, generator } = frame;
  const { pool } = from.group as Extract<typeof from.group, { kind: 'faces' }>;
  const count = b.hold(frame.value(pool), 'count');
  const [old, made] = [generator.poolOf(pool.type), emptied(frame, type)];
  b.for(0, count, (place) => {
    frame.spendOnGroup(1, at);
    const [face, size] = tablesOf(old).map((table) => b.hold(load(table, place))) as [Expr, Expr];
    const again = (): Expr => {
      frame.require(below(0, size), {
        at,
        cause: () => 'Only plain dice, numbered from 1, can be rerolled in a pool.',
      });
      return b.die(within(size, 1, LIMITS.dieSize));
    };
    frame.bind(from.item, face);
    insert(frame, made, place, [b.either(frame.value(from.where!), again, () => face), size], at);
  });
  noteRoll(frame, ['reroll']);
  return count;
}
