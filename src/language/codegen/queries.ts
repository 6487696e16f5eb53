import { atMost, below, choose, max, min, minus, NOBODY, negate, not, or, within } from '../../ir/ops.js';
import type { Expr } from '../../ir/program.js';
import type { List } from '../../state/list.js';
import { shown } from '../../state/story.js';
import type { QueryName, TypedOf } from '../check/typed.js';
import { arithmetic } from './arithmetic.js';
import { noteRoll } from './dice.js';
import { type Frame, MANY_PASSES } from './frame.js';
import { type Group, groupOf, mostIn, ShortList, sift } from './groups.js';
import { shownIn } from './places.js';
import { placeByWeight } from './weights.js';

type QueryNode = TypedOf<'query'>;
type QueryWriter = (frame: Frame, node: QueryNode, group: Group) => Expr;

/** Makes the variable for a picked item. `find` sets it and leaves; if it does not, there was none to pick. */
function pick(frame: Frame, { type, at }: QueryNode, find: (found: (item: Expr) => void) => void): Expr {
  const { b } = frame;
  const picked = b.result('picked');
  b.block((done) => {
    find((item) => {
      b.set(picked, item);
      b.exit(done);
    });
    if (type.kind === 'combatant' || type.kind === 'record') b.set(picked, NOBODY);
    else frame.fail({ at, cause: () => 'There is nothing here to pick from.', mend: 'Check first with any(…).' });
  });
  return picked;
}

const count: QueryWriter = (frame, { from }, group) => {
  if (group.list && !from.where) return group.list.size;
  const total = frame.b.variable('count', 0);
  sift(frame, from, group, (_, __, passes) => frame.b.tick(total, passes, mostIn(group)));
  return total;
};

const any: QueryWriter = (frame, { from }, group) => {
  const { b } = frame;
  if (group.list && !from.where) return below(0, group.list.size);
  const found = b.variable('any', 0);
  sift(frame, from, group, (_, __, passes, done) =>
    b.if(passes, () => {
      b.set(found, 1);
      b.exit(done);
    }),
  );
  return found;
};

const sum: QueryWriter = (frame, { from, by }, group) => {
  const { b } = frame;
  const total = b.variable('sum', 0);
  sift(frame, from, group, (inner, _, passes) =>
    b.if(passes, () => b.set(total, arithmetic(inner, '+', total, inner.value(by!), by!))),
  );
  return total;
};

const first: QueryWriter = (frame, node, group) =>
  pick(frame, node, (found) =>
    sift(frame, node.from, group, (_, item, passes) => frame.b.if(passes, () => found(item))),
  );

function drawLots(frame: Frame, node: QueryNode, list: List): Expr {
  const { b } = frame;
  const size = b.hold(list.size, 'size');
  return pick(frame, node, (found) =>
    b.if(below(0, size), () => {
      const item = b.hold(list.at(minus(b.die(within(size, 1, size)), 1)), node.from.item.name);
      b.if(below(1, size), () => noteRoll(frame, ['one of ', shown('number', size)], shownIn(frame, node.type, item)));
      found(item);
    }),
  );
}

const byWeight: QueryWriter = (frame, node, group) => {
  const { b } = frame;
  const by = node.by!;
  const [items, totals] = [new ShortList(frame, group).forgotten(), new ShortList(frame, group).forgotten()];
  const total = b.variable('total', 0);
  sift(frame, node.from, group, (inner, item, passes) =>
    b.if(passes, () => {
      const weight = b.hold(inner.value(by), 'weight');
      const cause = (value: number): string => `A weight cannot be below 0, but this is ${value}.`;
      inner.require(atMost(0, weight), { at: by.at, cause, mend: 'Write: max(0, …)' }, weight);
      b.set(total, arithmetic(inner, '+', total, weight, by));
      items.offer(item, 1);
      totals.offer(total, 1);
    }),
  );
  return pick(frame, node, (found) =>
    b.if(below(0, total), () => {
      const item = b.hold(items.at(placeByWeight(b, totals, total)), node.from.item.name);
      noteRoll(frame, ['by weight, of ', shown('number', total)], shownIn(frame, node.type, item));
      found(item);
    }),
  );
};

const random: QueryWriter = (frame, node, group) => {
  if (node.by) return byWeight(frame, node, group);
  if (group.list && !node.from.where) return drawLots(frame, node, group.list);
  const list = new ShortList(frame, group);
  sift(frame, node.from, group, (_, item, passes) => list.offer(item, passes));
  return drawLots(frame, node, list);
};

/**
 * Goes through the group for its highest or lowest value. `enter` is told of each item whether it beats all before
 * it, and whether it is at least level with them.
 */
function contest(
  frame: Frame,
  { from, by }: QueryNode,
  group: Group,
  highest: boolean,
  enter: (item: Expr, beats: Expr, isLevel: Expr) => void = () => {},
): { any: Expr; value: Expr } {
  const { b } = frame;
  const [any, winning] = [b.variable('any', 0), b.variable('winning', 0)];
  sift(frame, from, group, (inner, item, passes) =>
    b.if(passes, () => {
      const value = b.hold(inner.value(by!), 'value');
      const before = b.hold(choose(any, winning, value), 'before');
      const beats = or(not(any), highest ? below(before, value) : below(value, before));
      enter(item, beats, highest ? atMost(before, value) : atMost(value, before));
      b.set(winning, (highest ? max : min)(before, value));
      b.set(any, 1);
    }),
  );
  return { any, value: winning };
}

/** Those who tie for first, if a tournament tree can keep them. */
function keptWinners(frame: Frame, { from, by }: QueryNode, group: Group, highest: boolean): List | undefined {
  const { b } = frame;
  const { roster } = group;
  const winners =
    roster &&
    frame.state.tournaments?.winners(roster.side, (seat) => {
      const inner = frame.with({ passes: () => MANY_PASSES, isCompared: false });
      inner.bind(from.item, seat);
      const [competes, value] = [b.variable('competes', roster.has(seat)), b.variable('value', 0)];
      if (from.where) b.if(competes, () => b.set(competes, inner.value(from.where!)));
      b.if(competes, () => b.set(value, highest ? negate(inner.value(by!)) : inner.value(by!)));
      return { competes, value };
    });
  if (winners) frame.spendOnGroup(group.list!.size, from.at);
  return winners;
}

const firstWinner =
  (highest: boolean): QueryWriter =>
  (frame, node, group) => {
    const { b } = frame;
    const kept = keptWinners(frame, node, group, highest);
    if (kept) return pick(frame, node, (found) => b.if(below(0, kept.size), () => found(kept.at(0))));
    const winner = b.variable('winner');
    const { any } = contest(frame, node, group, highest, (item, beats) => b.if(beats, () => b.set(winner, item)));
    return pick(frame, node, (found) => b.if(any, () => found(winner)));
  };

const randomWinner =
  (highest: boolean): QueryWriter =>
  (frame, node, group) => {
    const kept = keptWinners(frame, node, group, highest);
    if (kept) return drawLots(frame, node, kept);
    const list = new ShortList(frame, group);
    contest(frame, node, group, highest, (item, beats, isLevel) => {
      frame.b.set(list.size, choose(beats, 0, list.size));
      list.offer(item, isLevel);
    });
    return drawLots(frame, node, list);
  };

const winningValue =
  (highest: boolean): QueryWriter =>
  (frame, node, group) =>
    contest(frame, node, group, highest).value;

const WRITERS: Readonly<Record<QueryName, QueryWriter>> = {
  count,
  any,
  first,
  random,
  sum,
  best: firstWinner(true),
  worst: firstWinner(false),
  random_best: randomWinner(true),
  random_worst: randomWinner(false),
  highest: winningValue(true),
  lowest: winningValue(false),
};

export const query = (frame: Frame, node: QueryNode): Expr =>
  WRITERS[node.name](frame, node, groupOf(frame, node.from));
