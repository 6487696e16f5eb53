import type { FightBuilder } from '../ir/builder.js';
import { atMost, choose, load, minus, plus, within } from '../ir/ops.js';
import type { Expr, Table } from '../ir/program.js';
import { lastPlaceWhere, SHORT_LIST } from './search.js';
import type { Seats } from './seats.js';

const TINY_ROSTER = 8;

/** Some members of each side, in the order listed. Each side's begin at its first seat. */
export class Roster {
  readonly members: Table;
  readonly counts: Table;

  /** `sizes` has the head-count of each side. Unless it `keepsList`, it finds its members by asking whether it `has` each. */
  constructor(
    private readonly b: FightBuilder,
    private readonly seats: Seats,
    private readonly sizes: Table,
    name: string,
    readonly has: (seat: Expr) => Expr,
    private readonly keepsList = true,
  ) {
    this.members = seats.seatTable(`${name}_roster`);
    this.counts = seats.sideTable(name);
  }

  count(side: Expr): Expr {
    return within(load(this.counts, side), 0, this.seats.capacity(side));
  }

  /** The member at a place in a side's roster, from 0. */
  at(side: Expr, place: Expr): Expr {
    if (this.keepsList) return load(this.members, this.slot(side, place));
    const held = this.b.hold(place, 'place');
    return this.b.either(
      side,
      () => this.countTo(1, held),
      () => this.countTo(0, held),
    );
  }

  private countTo(side: number, place: Expr): Expr {
    const { b, seats } = this;
    const first = side * seats.capacities[0];
    let [found, seen]: [Expr, Expr] = [first, 0];
    for (let seat = first; seat < first + seats.capacities[side]! - 1; seat++) {
      seen = b.hold(plus(seen, this.has(seat)), 'seen');
      found = plus(found, atMost(seen, place));
    }
    return found;
  }

  /** Lists a side's members afresh. */
  fill(side: Expr): void {
    const { b, seats } = this;
    const found = b.variable('found', 0);
    this.forgetFrom(side, 0);
    b.for(seats.firstSeat(side), plus(seats.firstSeat(side), load(this.sizes, side)), (seat) => {
      b.store(this.members, this.slot(side, found), seat);
      b.tick(found, this.has(seat), seats.capacity(side));
    });
    b.store(this.counts, side, found);
    this.forgetFrom(side, found);
  }

  /** Takes out someone who is on it. */
  remove(side: Expr, seat: Expr): void {
    const { b, members } = this;
    const capacity = this.seats.capacity(side);
    const left = b.hold(within(minus(load(this.counts, side), 1), 0, minus(capacity, 1)), 'left');
    b.store(this.counts, side, left);
    if (!this.keepsList) return;
    const closeGap = (): void =>
      // A tiny roster is gone through to the side's full size, since a loop of one length is easier to predict.
      b.for(0, choose(atMost(capacity, TINY_ROSTER), minus(load(this.sizes, side), 1), left), (place) => {
        const source = plus(place, atMost(seat, this.at(side, place)));
        b.store(members, this.slot(side, place), this.at(side, source));
      });
    b.if(atMost(left, SHORT_LIST), closeGap, () => {
      const place = lastPlaceWhere(b, plus(left, 1), (other) => atMost(this.at(side, other), seat));
      const to = this.slot(side, place);
      b.emit({ kind: 'copy', table: members, to, from: plus(to, 1), count: minus(left, place) });
    });
    this.forgetFrom(side, left);
  }

  private slot(side: Expr, place: Expr): Expr {
    return plus(this.seats.firstSeat(side), within(place, 0, minus(this.seats.capacity(side), 1)));
  }

  private forgetFrom(side: Expr, place: Expr): void {
    const first = this.seats.firstSeat(side);
    this.b.forget(this.members, plus(first, place), plus(first, this.seats.capacity(side)));
  }
}
