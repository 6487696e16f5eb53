/**
 * In a crowd, looking over a whole side for the weakest at every attack is most of the fight. A tournament tree keeps
 * the answer, and replays only the matches of those whose value may have changed.
 */
import { type FightBuilder, fixedVariable } from '../ir/builder.js';
import {
  and,
  atMost,
  below,
  choose,
  divide,
  floor,
  load,
  min,
  minus,
  not,
  plus,
  scratchTable,
  times,
  within,
} from '../ir/ops.js';
import { ASSUMPTION_FAILED } from '../ir/passes/assume.js';
import type { Block, Expr, Program, Step, Table, Variable } from '../ir/program.js';
import { mapBlocks, mapBodies } from '../ir/walk.js';
import type { Combatants } from './combatants.js';
import { type Dependencies, dependenciesOf } from './dependencies.js';
import type { List } from './list.js';

/** A side of no more than this is quicker to look over. */
export const CROWD = 32;

/** The value of a seat that does not compete. The first keeps a tree in 32 bits, but must be assumed to be high enough. */
export const CEILINGS = { assumed: 2 ** 26, sure: Number.MAX_VALUE } as const;

/** Writes a seat's value, which is 0 unless it competes. The lowest wins. */
type Contender = (seat: Expr) => { readonly competes: Expr; readonly value: Expr };

/** The winning value beneath a node, and how many have it. */
interface Standing {
  readonly value: Expr;
  readonly ties: Expr;
}

const onlyIf = (flag: Expr, value: Expr): Expr => choose(flag, value, 0, 'select');

/** One measure's tree for each side. Node 1 is the root, and node n has the children 2n and 2n + 1. */
class Tournament {
  private readonly leaves: number;
  /** Each node's standing, and how many of its winners are on its left. */
  private readonly values: Table;
  private readonly ties: Table;
  private readonly onLeft: Table;
  /** For each side, whether its tree has been built, and a list of the seats to enter again. */
  private readonly isBuilt = scratchTable('is_built', 2);
  private readonly staleCount = scratchTable('stale_count', 2);
  private readonly stale: Table;
  private readonly isStale: Table;

  constructor(
    private readonly b: FightBuilder,
    private readonly combatants: Combatants,
    private readonly ceiling: number,
    private readonly dependencies: Dependencies,
  ) {
    this.leaves = 2 ** Math.ceil(Math.log2(Math.max(...combatants.capacities)));
    const nodes = (name: string): Table => scratchTable(name, 4 * this.leaves);
    [this.values, this.ties, this.onLeft] = [nodes('winning'), nodes('ties'), nodes('on_left')];
    [this.stale, this.isStale] = [scratchTable('stale', combatants.total), scratchTable('is_stale', combatants.total)];
    dependencies.shared.add(combatants.size);
  }

  /** Writes what must go with a step of the program. */
  follow(step: Step): void {
    const { b, combatants, dependencies } = this;
    const changed =
      step.kind === 'set' ? step.variable : step.kind === 'store' || step.kind === 'copy' ? step.table : undefined;
    if (!changed) return;
    if (dependencies.shared.has(changed) || (step.kind === 'copy' && dependencies.own.has(step.table))) {
      for (const side of [0, 1]) b.store(this.isBuilt, side, 0);
    } else if (step.kind === 'store' && dependencies.own.has(step.table)) {
      const seat = b.hold(combatants.seat(floor(divide(step.index, combatants.tables.get(step.table)!))), 'seat');
      const side = b.hold(combatants.sideOf(seat), 'side');
      b.if(and(load(this.isBuilt, side), not(load(this.isStale, seat))), () => this.markStale(side, seat));
    }
  }

  /** Brings a side's tree up to date, and gives those who tie for first, in the order listed. */
  winners(side: Expr, contender: Contender): List {
    const { b, combatants, leaves, ceiling } = this;
    const tree = b.hold(times(side, 2 * leaves), 'tree');
    const first = combatants.firstSeat(side);
    b.if(not(load(this.isBuilt, side)), () => {
      b.for(leaves, 2 * leaves, (leaf) => this.put(plus(tree, leaf), { value: ceiling, ties: 0 }));
      b.store(this.staleCount, side, 0);
      b.for(first, combatants.endSeat(side), (seat) => this.markStale(side, combatants.seat(seat)));
    });
    const count = b.hold(load(this.staleCount, side), 'count');
    // Past this, it is less work to play every match once.
    const isFew = b.hold(and(load(this.isBuilt, side), below(count, leaves / Math.log2(leaves))), 'is_few');
    b.for(0, count, (place) => {
      const seat = b.hold(load(this.stale, combatants.seat(plus(first, place))), 'seat');
      const leaf = b.hold(within(plus(minus(seat, first), leaves), leaves, 2 * leaves - 1), 'leaf');
      b.store(this.isStale, seat, 0);
      const { competes, value } = contender(seat);
      b.require(atMost(value, ceiling), ASSUMPTION_FAILED);
      const standing = { value: b.hold(choose(competes, value, ceiling, 'select')), ties: competes };
      this.put(plus(tree, leaf), standing);
      b.if(isFew, () => this.replay(tree, leaf, standing));
    });
    b.if(not(isFew), () => {
      this.playAll(tree);
      b.store(this.isBuilt, side, 1);
    });
    b.store(this.staleCount, side, 0);
    return { size: load(this.ties, plus(tree, 1)), at: (place) => this.descend(side, tree, place) };
  }

  private markStale(side: Expr, seat: Expr): void {
    const { b, combatants } = this;
    const count = b.hold(load(this.staleCount, side), 'count');
    b.store(this.stale, combatants.seat(plus(combatants.firstSeat(side), count)), seat);
    b.store(this.staleCount, side, within(plus(count, 1), 1, this.leaves));
    b.store(this.isStale, seat, 1);
  }

  private get(node: Expr): Standing {
    return { value: this.b.hold(load(this.values, node)), ties: this.b.hold(load(this.ties, node)) };
  }

  private put(node: Expr, { value, ties }: Standing): void {
    this.b.store(this.values, node, value);
    this.b.store(this.ties, node, ties);
  }

  /** Settles a node from its children, in either order. It has no branches, since none could be predicted. */
  private play(node: Expr, one: Standing, other: Standing, isSwapped: Expr): Standing {
    const { b } = this;
    const ofOne = b.hold(onlyIf(atMost(one.value, other.value), one.ties));
    const ofOther = b.hold(onlyIf(atMost(other.value, one.value), other.ties));
    const winner = {
      value: b.hold(min(one.value, other.value), 'value'),
      ties: b.hold(within(plus(ofOne, ofOther), 0, this.leaves), 'ties'),
    };
    b.store(this.onLeft, node, choose(isSwapped, ofOther, ofOne, 'select'));
    this.put(node, winner);
    return winner;
  }

  private playAll(tree: Expr): void {
    const { b, leaves } = this;
    b.for(1, leaves, (place) => {
      const node = b.hold(minus(leaves, place), 'node');
      const left = b.hold(plus(tree, times(node, 2)), 'left');
      this.play(b.hold(plus(tree, node)), this.get(left), this.get(plus(left, 1)), 0);
    });
  }

  /** Plays the matches from a leaf up to the root. */
  private replay(tree: Expr, leaf: Expr, entered: Standing): void {
    const { b } = this;
    let [node, standing] = [leaf, entered];
    for (let width = this.leaves; width > 1; width /= 2) {
      const parent = b.hold(floor(divide(node, 2)), 'parent');
      const isRight = b.hold(within(minus(node, times(parent, 2)), 0, 1), 'is_right');
      const sibling = b.hold(plus(plus(tree, times(parent, 2)), not(isRight)), 'sibling');
      standing = this.play(b.hold(plus(tree, parent)), standing, this.get(sibling), isRight);
      node = parent;
    }
  }

  private descend(side: Expr, tree: Expr, place: Expr): Expr {
    const { b, combatants, leaves } = this;
    const skip = b.variable('skip', place);
    const onLeftOf = (node: Expr): Expr => b.hold(load(this.onLeft, plus(tree, node)), 'on_left');
    let [node, onLeft]: [Expr, Expr] = [1, onLeftOf(1)];
    for (let width = 2; width <= leaves; width *= 2) {
      const left = b.hold(times(node, 2), 'left');
      const goesRight = b.hold(atMost(onLeft, skip), 'goes_right');
      b.set(skip, within(minus(skip, onlyIf(goesRight, onLeft)), 0, leaves));
      node = b.hold(plus(left, goesRight), 'node');
      // Both children are read, so that the reading need not wait for the choice.
      if (width < leaves) onLeft = b.hold(choose(goesRight, onLeftOf(plus(left, 1)), onLeftOf(left), 'select'));
    }
    return plus(combatants.firstSeat(side), within(minus(node, leaves), 0, minus(combatants.capacity(side), 1)));
  }
}

/** Those of one program. */
export class Tournaments {
  private readonly all: Tournament[] = [];

  constructor(
    private readonly b: FightBuilder,
    private readonly combatants: Combatants,
    private readonly ceiling: number,
  ) {}

  /** Undefined if a tree cannot keep up with the values, as when it rolls dice or depends on who is asking. */
  winners(side: Expr, contender: Contender): List | undefined {
    const { b, combatants } = this;
    const member: Variable = fixedVariable('member');
    const { steps, result } = b.capture(() => contender(member));
    const dependencies = dependenciesOf(steps, member, combatants, b.program().functions);
    if (!dependencies) return undefined;
    const tournament = new Tournament(b, combatants, this.ceiling, dependencies);
    this.all.push(tournament);
    return tournament.winners(side, (seat) => {
      b.declare(member, seat);
      b.append(steps);
      return result;
    });
  }

  /** The finished program, with each tree told of every change that bears on it. */
  keptUp(program: Program): Program {
    const { b, all } = this;
    const followed = (block: Block): Block =>
      b.capture(() => {
        for (const step of block) {
          // Before the step, since a store may change its own index.
          for (const tournament of all) tournament.follow(step);
          b.emit(mapBlocks(step, followed));
        }
      }).steps;
    return mapBodies(program, followed);
  }
}
