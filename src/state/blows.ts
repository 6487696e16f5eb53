import { LIMITS } from '../base/limits.js';
import type { FightBuilder } from '../ir/builder.js';
import { below, load, plus, scratchTable, times, within } from '../ir/ops.js';
import { ASSUMPTION_FAILED } from '../ir/passes/assume.js';
import type { Expr, Label, Table, Variable } from '../ir/program.js';
import type { Seats } from './seats.js';

/** The blows declared in the current group, in order for each target. */
export abstract class Blows {
  readonly attacker: Table;
  readonly amount: Table;
  readonly capacity: number;
  readonly count: Variable;
  /** Whose turn it is. */
  readonly declarer: Variable;
  /** Set once anyone's `resolve` looks at the blows on another. */
  areSeenByOthers = false;

  /** Blows are numbered below `size`. */
  constructor(
    protected readonly b: FightBuilder,
    protected readonly seats: Seats,
    size: number,
  ) {
    this.capacity = seats.total * LIMITS.blows;
    this.attacker = scratchTable('blow_attacker', size);
    this.amount = { ...scratchTable('blow_amount', size), about: 'the blows declared' };
    this.count = b.global('blows');
    this.declarer = b.global('declarer');
  }

  /** Drops every blow. */
  clear(): void {
    this.b.for(0, this.seats.total, (seat) => this.clearOn(seat));
    this.b.set(this.count, 0);
  }

  abstract clearOn(seat: Expr): void;

  abstract each(target: Expr, visit: (blow: Expr, done: Label) => void): void;

  /** Told that someone's `resolve` is over. */
  resolved(_seat: Expr): void {}

  /** Puts a new blow last among the target's, and gives its number. */
  protected abstract append(target: Expr): Expr;

  declare(target: Expr, amount: Expr): void {
    const { b } = this;
    const blow = this.append(target);
    b.set(this.count, within(plus(this.count, 1), 1, this.capacity));
    b.store(this.attacker, blow, this.declarer);
    b.store(this.amount, blow, amount);
  }
}

/**
 * Keeps a linked list for each target. Blows are numbered on from the seats, and a seat heads its own list, so that the
 * first blow is added like any other. A list ends with 0.
 */
export abstract class LinkedBlows extends Blows {
  protected readonly next: Table;
  protected readonly last: Table;

  /** The tables have `room` times the capacity. */
  constructor(b: FightBuilder, seats: Seats, room: number) {
    super(b, seats, seats.total * (1 + LIMITS.blows * room));
    this.next = scratchTable('next_blow', this.amount.size);
    this.last = seats.seatTable('last_blow');
  }

  /** Takes a number for a new blow on the target. */
  protected abstract allocate(target: Expr): Expr;

  clearOn(seat: Expr): void {
    this.b.store(this.next, seat, 0);
    this.b.store(this.last, seat, seat);
  }

  each(target: Expr, visit: (blow: Expr, done: Label) => void): void {
    const { b } = this;
    const link = b.variable('link', load(this.next, target));
    b.loop((done) => {
      b.exitUnless(below(0, link), done);
      const blow = b.hold(within(link, this.seats.total, this.next.size - 1), 'blow');
      visit(blow, done);
      b.set(link, load(this.next, blow));
    });
  }

  protected append(target: Expr): Expr {
    const { b } = this;
    const blow = this.allocate(target);
    b.store(this.next, blow, 0);
    b.store(this.next, load(this.last, target), blow);
    b.store(this.last, target, blow);
    return blow;
  }
}

/** Numbers blows as they come, so that clearing costs no more than declaring did. */
export class BlowsInOrder extends LinkedBlows {
  private readonly target: Table = scratchTable('blow_target', this.capacity);

  constructor(b: FightBuilder, seats: Seats) {
    super(b, seats, 1);
  }

  override clear(): void {
    const { b } = this;
    b.for(0, this.count, (place) => this.clearOn(b.hold(load(this.target, place))));
    b.set(this.count, 0);
  }

  protected allocate(target: Expr): Expr {
    const place = within(this.count, 0, this.capacity - 1);
    this.b.store(this.target, place, target);
    return this.b.hold(plus(this.seats.total, place), 'blow');
  }
}

/** Lanes leave a fight to the scalar path if anyone takes more blows than this in one group. */
const MOST_IN_STEP = 48;

/** Gives a target's first blow the same number in every fight, and its second, and so on. Lanes then read them together. */
export class BlowsInStep extends Blows {
  private readonly taken: Table;

  constructor(b: FightBuilder, seats: Seats) {
    super(b, seats, seats.total * MOST_IN_STEP);
    this.taken = seats.seatTable('blows_taken');
  }

  clearOn(seat: Expr): void {
    this.b.store(this.taken, seat, 0);
  }

  each(target: Expr, visit: (blow: Expr, done: Label) => void): void {
    const { b } = this;
    b.for(0, MOST_IN_STEP, (place, done) => {
      b.exitUnless(below(place, load(this.taken, target)), done);
      visit(this.numberOf(target, place), done);
    });
  }

  protected append(target: Expr): Expr {
    const { b } = this;
    const taken = b.hold(load(this.taken, target), 'taken');
    b.require(below(taken, MOST_IN_STEP), ASSUMPTION_FAILED);
    const place = within(taken, 0, MOST_IN_STEP - 1);
    b.store(this.taken, target, plus(place, 1));
    return this.numberOf(target, place);
  }

  private numberOf(target: Expr, place: Expr): Expr {
    return this.b.hold(plus(times(place, this.seats.total), target), 'blow');
  }
}
