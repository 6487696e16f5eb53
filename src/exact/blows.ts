import type { FightBuilder } from '../ir/builder.js';
import { below, load, plus, within } from '../ir/ops.js';
import type { Expr } from '../ir/program.js';
import { LinkedBlows } from '../state/blows.js';
import type { Seats } from '../state/seats.js';

/** Gives each target's blows numbers of their own, so that a state does not show which of two was struck first. */
export class BlowsByTarget extends LinkedBlows {
  constructor(b: FightBuilder, seats: Seats) {
    super(b, seats, seats.total);
  }

  override clear(): void {
    super.clear();
    this.forget(this.seats.total);
  }

  override resolved(seat: Expr): void {
    const { b } = this;
    if (this.areSeenByOthers) return;
    const blow = b.variable('blow', seat);
    b.loop((done) => {
      b.exitUnless(below(blow, load(this.last, seat)), done);
      b.set(blow, this.following(blow));
      this.forget(blow, plus(blow, 1));
    });
    this.clearOn(seat);
  }

  protected allocate(target: Expr): Expr {
    return this.b.hold(this.following(load(this.last, target)), 'blow');
  }

  private forget(from: Expr, end?: Expr): void {
    for (const table of [this.attacker, this.amount, this.next]) this.b.forget(table, from, end);
  }

  private following(blow: Expr): Expr {
    return within(plus(blow, this.seats.total), this.seats.total, this.next.size - 1);
  }
}
