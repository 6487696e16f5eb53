import { LIMITS } from '../base/limits.js';
import type { FightBuilder } from '../ir/builder.js';
import { below, load, plus, scratchTable, within } from '../ir/ops.js';
import type { Expr, Label, Table, Variable } from '../ir/program.js';
import type { Seats } from './seats.js';

/**
 * The blows declared in the current group, in a linked list for each target. Blows are numbered on from the seats, and a
 * seat heads its own list, so that the first blow is added like any other. A list ends with 0.
 */
export abstract class Blows {
  readonly attacker: Table;
  readonly amount: Table;
  readonly capacity: number;
  readonly count: Variable;
  /** Whose turn it is. */
  readonly declarer: Variable;
  /** Set once anyone's `resolve` looks at the blows on another. */
  areSeenByOthers = false;
  protected readonly next: Table;
  protected readonly last: Table;

  /** The tables have `room` times the capacity. */
  constructor(
    protected readonly b: FightBuilder,
    protected readonly seats: Seats,
    room: number,
  ) {
    this.capacity = seats.total * LIMITS.blows;
    const size = seats.total + this.capacity * room;
    this.attacker = scratchTable('blow_attacker', size);
    this.amount = { ...scratchTable('blow_amount', size), about: 'the blows declared' };
    this.next = scratchTable('next_blow', size);
    this.last = seats.seatTable('last_blow');
    this.count = b.global('blows');
    this.declarer = b.global('declarer');
  }

  /** Drops every blow. */
  abstract clear(): void;

  /** Told that someone's `resolve` is over. */
  resolved(_seat: Expr): void {}

  /** Takes a number for a new blow on the target. */
  protected abstract allocate(target: Expr): Expr;

  clearOn(seat: Expr): void {
    this.b.store(this.next, seat, 0);
    this.b.store(this.last, seat, seat);
  }

  declare(target: Expr, amount: Expr): void {
    const { b } = this;
    const blow = this.allocate(target);
    b.set(this.count, within(plus(this.count, 1), 1, this.capacity));
    b.store(this.attacker, blow, this.declarer);
    b.store(this.amount, blow, amount);
    b.store(this.next, blow, 0);
    b.store(this.next, load(this.last, target), blow);
    b.store(this.last, target, blow);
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
}

/** Numbers blows as they come, so that clearing costs no more than declaring did. */
export class BlowsInOrder extends Blows {
  private readonly target: Table = scratchTable('blow_target', this.capacity);

  constructor(b: FightBuilder, seats: Seats) {
    super(b, seats, 1);
  }

  clear(): void {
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
