import type { FightBuilder } from '../ir/builder.js';
import { and, below, equal, load, not, plus } from '../ir/ops.js';
import type { Expr, Table, Variable } from '../ir/program.js';
import { Roster } from './roster.js';
import { Seats } from './seats.js';

export const STATUSES = ['fighting', 'fled', 'down', 'dead'] as const;
export const [FIGHTING, FLED, DOWN, DEAD] = [0, 1, 2, 3];
/** A latecomer's status until it enters. Rules never see it, and it comes last so that it is neither living nor worsened. */
export const WAITING = 4;

/** Who is in the fight, and in what state. */
export class Combatants extends Seats {
  readonly round: Variable;
  readonly encounter: Variable;
  readonly size: Table = this.sideTable('size', 1, 'the head-count');
  readonly status: Table = this.seatTable('status', 1, 'who has fallen');
  readonly injured: Table = this.seatTable('injured');
  readonly maimed: Table = this.seatTable('maimed');
  /** Whether it has got up again in this encounter, so that only its first fall is counted. */
  readonly revived: Table = this.seatTable('revived');
  readonly diedAfter: Table = this.seatTable('died_after');
  /** Its turns this round. It is kept only if something needs it. */
  readonly acted: Table = this.seatTable('acted', 1, 'who has acted');
  /** Its status when the round opened, under `simultaneous` initiative. */
  readonly opened: Table = this.seatTable('opening_status');
  readonly fighting: Roster;
  /** Those who were fighting then. */
  readonly opening: Roster;
  /** Lists a side's fighting afresh. */
  readonly muster: (side: Expr) => void;
  private readonly leave: (seat: Expr) => void;

  constructor(
    private readonly b: FightBuilder,
    capacities: readonly [number, number],
    inStep?: boolean,
  ) {
    super(capacities, inStep);
    this.round = b.global('round', { about: 'the number of the round' });
    this.encounter = b.global('encounter');
    b.set(this.encounter, 1);
    this.fighting = new Roster(b, this, this.size, 'fighting', (seat) => this.is(seat, FIGHTING), !inStep);
    this.opening = new Roster(b, this, this.size, 'opening', (seat) => equal(load(this.opened, seat), FIGHTING));
    this.muster = b.func('muster', ['side'], (side) => this.fighting.fill(side));
    this.leave = b.func('leave', ['seat'], (seat) => this.fighting.remove(b.hold(this.sideOf(seat), 'side'), seat));
  }

  endSeat(side: Expr): Expr {
    return plus(this.firstSeat(side), load(this.size, side));
  }

  headCount(): Expr {
    return plus(load(this.size, 0), load(this.size, 1));
  }

  is(seat: Expr, status: number): Expr {
    return equal(load(this.status, seat), status);
  }

  /** Whether going down or dying now would be its first fall of the encounter. */
  hasNotFallen(seat: Expr): Expr {
    return and(below(load(this.status, seat), DOWN), not(load(this.revived, seat)));
  }

  /** Gives it a status that is worse than the one it has. */
  worsen(seat: Expr, status: number, isAfterFight: boolean): void {
    const { b } = this;
    b.if(this.is(seat, FIGHTING), () => this.leave(seat));
    if (status === DEAD && isAfterFight) b.store(this.diedAfter, seat, 1);
    b.store(this.status, seat, status);
  }

  /** Brings back someone who has fled or is down. */
  revive(seat: Expr): void {
    const { b } = this;
    b.if(this.is(seat, DOWN), () => b.store(this.revived, seat, 1));
    b.store(this.status, seat, FIGHTING);
    this.muster(this.sideOf(seat));
  }
}
