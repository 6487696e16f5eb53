import { refuse } from '../diagnostics.js';
import { atMost, below, choose, load, max, min, minus, NOBODY, not, or, scratchTable, within } from '../program/ops.js';
import type { Expr, Table, Variable } from '../program/program.js';
import type { ExpressionOf } from '../syntax.js';
import type { Checker } from './checker.js';
import { arithmetic, number } from './expressions.js';
import { type Group, groupOf, sift } from './groups.js';
import { type Typed, typed } from './types.js';

type Node = ExpressionOf<'query'>;
type Query = (c: Checker, node: Node, group: Group) => Typed;

/** Makes the variable for a picked item. `find` sets it and leaves; if it does not, there was none to pick. */
function pick(c: Checker, node: Node, { item }: Group, find: (found: (item: Expr) => void) => void): Typed {
  const picked = c.b.variable('picked');
  c.b.block((done) => {
    find((value) => {
      c.b.set(picked, value);
      c.b.exit(done);
    });
    if (item.kind === 'combatant' || item.kind === 'unknown') c.b.set(picked, NOBODY);
    else c.fail({ at: node.at, cause: () => 'There is nothing here to pick from.', mend: 'Check first with any(…).' });
  });
  return { type: item, expr: picked };
}

const mostOf = (group: Group): Expr => group.list?.size ?? group.capacity;

const count: Query = (c, { from }, group) => {
  if (group.list && !from.where) return typed('number', group.list.size);
  const total = c.b.variable('count', 0);
  sift(c, from, group, (_, passes) => c.b.tick(total, passes, mostOf(group)));
  return typed('number', total);
};

const any: Query = (c, { from }, group) => {
  if (group.list && !from.where) return typed('flag', below(0, group.list.size));
  const found = c.b.variable('any', 0);
  sift(c, from, group, (_, passes, done) =>
    c.b.if(passes, () => {
      c.b.set(found, 1);
      c.b.exit(done);
    }),
  );
  return typed('flag', found);
};

const sum: Query = (c, { from, by }, group) => {
  const total = c.b.variable('sum', 0);
  sift(c, from, group, (_, passes) =>
    c.b.if(passes, () => c.b.set(total, arithmetic(c, '+', [total, number(c, by!)], by!))),
  );
  return typed('number', total);
};

const first: Query = (c, node, group) =>
  pick(c, node, group, (found) => sift(c, node.from, group, (item, passes) => c.b.if(passes, () => found(item))));

type List = NonNullable<Group['list']>;

/** A list of some of a group's items. */
class ShortList implements List {
  readonly size: Variable;
  private readonly items: Table;

  constructor(
    private readonly c: Checker,
    private readonly group: Group,
  ) {
    this.items = scratchTable('short_list', group.capacity);
    this.size = c.b.variable('size', 0);
  }

  /** The item is written down and only then kept or not, which spares a branch that cannot be predicted. */
  offer(item: Expr, isKept: Expr): void {
    this.c.b.store(this.items, this.slot(this.size), item);
    this.c.b.tick(this.size, isKept, mostOf(this.group));
  }

  at(place: Expr): Expr {
    return load(this.items, this.slot(place));
  }

  private slot(place: Expr): Expr {
    return within(place, 0, minus(mostOf(this.group), 1));
  }
}

function drawLots(c: Checker, node: Node, group: Group, list: List): Typed {
  c.effect(node.at);
  const size = c.b.hold(list.size, 'size');
  return pick(c, node, group, (found) =>
    c.b.if(below(0, size), () => {
      const item = c.b.hold(list.at(minus(c.b.die(within(size, 1, size)), 1)), node.from.item.name);
      c.b.if(below(1, size), () => c.noteRoll(['one of ', typed('number', size)], { type: group.item, expr: item }));
      found(item);
    }),
  );
}

const random: Query = (c, node, group) => {
  if (group.list && !node.from.where) return drawLots(c, node, group, group.list);
  const list = new ShortList(c, group);
  sift(c, node.from, group, (item, passes) => list.offer(item, passes));
  return drawLots(c, node, group, list);
};

/**
 * Goes through the group for its highest or lowest value. `enter` is told of each item whether it beats all before
 * it, and whether it is at least level with them.
 */
function contest(
  c: Checker,
  { from, by }: Node,
  group: Group,
  highest: boolean,
  enter: (item: Expr, beats: Expr, isLevel: Expr) => void = () => {},
): { any: Expr; value: Expr } {
  const { b } = c;
  const [any, winning] = [b.variable('any', 0), b.variable('winning', 0)];
  sift(c, from, group, (item, passes) =>
    b.if(passes, () => {
      const value = b.hold(number(c, by!), 'value');
      const before = b.hold(choose(any, winning, value), 'before');
      const beats = or(not(any), highest ? below(before, value) : below(value, before));
      enter(item, beats, highest ? atMost(before, value) : atMost(value, before));
      b.set(winning, (highest ? max : min)(before, value));
      b.set(any, 1);
    }),
  );
  return { any, value: winning };
}

const firstWinner =
  (highest: boolean): Query =>
  (c, node, group) => {
    const winner = c.b.variable('winner');
    const { any } = contest(c, node, group, highest, (item, beats) => c.b.if(beats, () => c.b.set(winner, item)));
    return pick(c, node, group, (found) => c.b.if(any, () => found(winner)));
  };

const randomWinner =
  (highest: boolean): Query =>
  (c, node, group) => {
    const list = new ShortList(c, group);
    contest(c, node, group, highest, (item, beats, isLevel) => {
      c.b.set(list.size, choose(beats, 0, list.size));
      list.offer(item, isLevel);
    });
    return drawLots(c, node, group, list);
  };

const winningValue =
  (highest: boolean): Query =>
  (c, node, group) =>
    typed('number', contest(c, node, group, highest).value);

export const QUERIES: ReadonlyMap<string, { readonly write: Query; readonly needsBy?: true }> = new Map([
  ['count', { write: count }],
  ['any', { write: any }],
  ['first', { write: first }],
  ['random', { write: random }],
  ['sum', { write: sum, needsBy: true }],
  ['best', { write: firstWinner(true), needsBy: true }],
  ['worst', { write: firstWinner(false), needsBy: true }],
  ['random_best', { write: randomWinner(true), needsBy: true }],
  ['random_worst', { write: randomWinner(false), needsBy: true }],
  ['highest', { write: winningValue(true), needsBy: true }],
  ['lowest', { write: winningValue(false), needsBy: true }],
]);

export function query(c: Checker, node: Node): Typed {
  const { name } = node.callee;
  const { write, needsBy } = QUERIES.get(name)!;
  if (needsBy && !node.by)
    refuse(`"${name}" needs a value for each.`, node.at, `End it with: by ${node.from.item.name}.…`);
  if (!needsBy && node.by) refuse(`"${name}" takes no "by".`, node.by.at, 'To narrow the group, use "where".');
  return write(c, node, groupOf(c, node.from));
}
