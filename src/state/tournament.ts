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
  equal,
  floor,
  load,
  minus,
  not,
  or,
  plus,
  scratchTable,
  times,
  within,
} from '../ir/ops.js';
import type { Block, Expr, Program, Step, Table, Variable } from '../ir/program.js';
import { mapBlocks, mapBodies } from '../ir/walk.js';
import { type Combatants, FIGHTING } from './combatants.js';
import { type Dependencies, dependenciesOf } from './dependencies.js';

/** A side of no more than this is quicker to look over. */
export const CROWD = 32;

/** The fighting members of a side who tie for first, in the order listed. */
export interface Winners {
  readonly size: Expr;
  at(place: Expr): Expr;
}

interface Contender {
  readonly value: Expr;
  readonly ties: Expr;
}

const onlyIf = (flag: Expr, value: Expr): Expr => choose(flag, value, 0, 'select');

/** One measure's tree for each side. Node 1 is the root, and node n has the children 2n and 2n + 1. */
class Tournament {
  private readonly leaves: number;
  /** For each node, the winning value beneath it and how many have that. */
  private readonly values: Table;
  private readonly ties: Table;
  /** For each side, whether its tree has been built, and a list of the seats to enter again. */
  private readonly isBuilt = scratchTable('is_built', 2);
  private readonly staleCount = scratchTable('stale_count', 2);
  private readonly stale: Table;
  private readonly isStale: Table;

  constructor(
    private readonly b: FightBuilder,
    private readonly combatants: Combatants,
    private readonly highest: boolean,
    private readonly dependencies: Dependencies,
  ) {
    this.leaves = 2 ** Math.ceil(Math.log2(Math.max(...combatants.capacities)));
    [this.values, this.ties] = [scratchTable('winning', 4 * this.leaves), scratchTable('ties', 4 * this.leaves)];
    [this.stale, this.isStale] = [scratchTable('stale', combatants.total), scratchTable('is_stale', combatants.total)];
    dependencies.own.add(combatants.status);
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

  /** Brings a side's tree up to date. `measure` writes the measure of a seat. */
  winners(side: Expr, measure: (seat: Expr) => Expr): Winners {
    const { b, combatants, leaves } = this;
    const tree = b.hold(times(side, 2 * leaves), 'tree');
    b.if(not(load(this.isBuilt, side)), () => {
      b.for(0, 2 * leaves, (node) => this.put(plus(tree, node), 0, 0));
      b.store(this.staleCount, side, 0);
      b.for(combatants.firstSeat(side), combatants.endSeat(side), (seat) =>
        this.markStale(side, combatants.seat(seat)),
      );
      b.store(this.isBuilt, side, 1);
    });
    b.for(0, load(this.staleCount, side), (place) => {
      const seat = b.hold(load(this.stale, combatants.seat(plus(combatants.firstSeat(side), place))), 'seat');
      const leaf = b.hold(
        within(plus(minus(seat, combatants.firstSeat(side)), leaves), leaves, 2 * leaves - 1),
        'leaf',
      );
      b.store(this.isStale, seat, 0);
      const ties = b.variable('ties', combatants.is(seat, FIGHTING));
      const value = b.variable(
        'value',
        b.either(
          ties,
          () => measure(seat),
          () => 0,
        ),
      );
      this.replay(tree, leaf, { value, ties });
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

  private put(node: Expr, value: Expr, ties: Expr): void {
    this.b.store(this.values, node, value);
    this.b.store(this.ties, node, ties);
  }

  /** Carries an entry from its leaf up to the root. It has no branches, since none could be predicted. */
  private replay(tree: Expr, leaf: Expr, own: { readonly value: Variable; readonly ties: Variable }): void {
    const { b, leaves } = this;
    const goesOn = (one: Contender, other: Contender): Expr => {
      const isLevel = this.highest ? atMost(other.value, one.value) : atMost(one.value, other.value);
      return b.hold(and(below(0, one.ties), or(equal(other.ties, 0), isLevel)), 'goes_on');
    };
    let node = leaf;
    for (let width = leaves; width > 1; width /= 2) {
      const parent = b.hold(floor(divide(node, 2)), 'parent');
      const sibling = b.hold(
        plus(tree, within(minus(plus(times(parent, 4), 1), node), width, 2 * width - 1)),
        'sibling',
      );
      const rival = { value: b.hold(load(this.values, sibling)), ties: b.hold(load(this.ties, sibling)) };
      this.put(plus(tree, node), own.value, own.ties);
      const [ownGoesOn, rivalGoesOn] = [goesOn(own, rival), goesOn(rival, own)];
      b.set(own.ties, within(plus(onlyIf(ownGoesOn, own.ties), onlyIf(rivalGoesOn, rival.ties)), 0, leaves));
      b.set(own.value, choose(ownGoesOn, own.value, rival.value, 'select'));
      node = parent;
    }
    this.put(plus(tree, 1), own.value, own.ties);
  }

  private descend(side: Expr, tree: Expr, place: Expr): Expr {
    const { b, combatants, leaves } = this;
    const winning = b.hold(load(this.values, plus(tree, 1)), 'winning');
    const skip = b.variable('skip', place);
    let node: Expr = 1;
    for (let width = 2; width <= leaves; width *= 2) {
      const left = b.hold(plus(tree, times(node, 2)), 'left');
      const onLeft = b.hold(onlyIf(equal(load(this.values, left), winning), load(this.ties, left)), 'on_left');
      const goesRight = b.hold(atMost(onLeft, skip), 'goes_right');
      b.set(skip, within(minus(skip, onlyIf(goesRight, onLeft)), 0, leaves));
      node = b.hold(plus(times(node, 2), goesRight), 'node');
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
  ) {}

  /** Undefined if a tree cannot keep up with the measure, as when it rolls dice or depends on who is asking. */
  winners(side: Expr, highest: boolean, measure: (seat: Expr) => Expr): Winners | undefined {
    const { b, combatants } = this;
    const member: Variable = fixedVariable('member');
    const { steps, result: value } = b.capture(() => b.declare(fixedVariable('value'), measure(member)));
    const dependencies = dependenciesOf(steps, member, combatants, b.program().functions);
    if (!dependencies) return undefined;
    const tournament = new Tournament(b, combatants, highest, dependencies);
    this.all.push(tournament);
    return tournament.winners(side, (seat) => {
      b.declare(member, seat);
      b.append(steps);
      return value;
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
