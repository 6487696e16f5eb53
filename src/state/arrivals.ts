import type { FightBuilder } from '../ir/builder.js';
import { and, below, equal, load, not, or, plus, within } from '../ir/ops.js';
import type { Expr, Table, Variable } from '../ir/program.js';
import { type Combatants, FIGHTING, WAITING } from './combatants.js';
import { type Story, shown } from './story.js';

/** How far someone has come in. Any number above these is the round that it is due in. */
export const SETTLED = 0;
export const CALLED = -1;
const NEEDS_SETUP = -2;
const NEEDS_PLACE = -3;

/** Who has yet to enter, and who is counted. Only a fight with latecomers or uncounted members has one of these. */
export class Arrivals {
  readonly progress: Table;
  readonly counted: Table;
  /** How many of each side have arrived. */
  readonly present: Table;
  private readonly anyNeedsPlace: Variable;

  /** `onEntry` writes whatever else comes of an entry. */
  constructor(
    private readonly b: FightBuilder,
    private readonly combatants: Combatants,
    private readonly story: Story,
    private readonly onEntry: (seat: Expr) => void,
  ) {
    this.progress = combatants.seatTable('arrival', 1, 'when latecomers arrive');
    this.counted = combatants.seatTable('counted');
    this.present = combatants.sideTable('present');
    this.anyNeedsPlace = b.global('any_needs_place');
    b.set(this.anyNeedsPlace, 0);
  }

  isWaiting(seat: Expr): Expr {
    return this.combatants.is(seat, WAITING);
  }

  /** Whether it is in its side's figures. */
  isCounted(seat: Expr): Expr {
    return and(load(this.counted, seat), not(this.isWaiting(seat)));
  }

  /** Whether any of a side is due in some round. */
  isAwaited(side: Expr): Expr {
    const found = this.b.variable('is_awaited', 0);
    this.eachOf(side, (seat) => this.b.set(found, or(found, below(SETTLED, load(this.progress, seat)))));
    return found;
  }

  /** Counts and musters a side, after its statuses have been set. */
  recount(side: Expr): void {
    const { b, combatants } = this;
    const present = b.variable('present', 0);
    this.eachOf(side, (seat) => b.tick(present, not(this.isWaiting(seat)), combatants.capacity(side)));
    b.store(this.present, side, present);
    combatants.muster(side);
  }

  /** Brings in someone who is waiting. Its side must then be mustered. */
  admit(seat: Expr): void {
    const { b, combatants, present } = this;
    const side = b.hold(combatants.sideOf(seat), 'side');
    this.story.note('change', shown('combatant', seat), ' enters the fight');
    b.store(combatants.status, seat, FIGHTING);
    b.store(this.progress, seat, NEEDS_SETUP);
    b.store(present, side, within(plus(load(present, side), 1), 1, combatants.capacity(side)));
    b.set(this.anyNeedsPlace, 1);
    this.onEntry(seat);
  }

  /** Goes once through those who have entered and not run `setup`. */
  eachToSetUp(write: (seat: Expr) => void): void {
    this.advance(NEEDS_SETUP, NEEDS_PLACE, write);
  }

  /** Goes once through those who have entered since this was last asked, and so have no place in the order of turns. */
  eachToPlace(write: (seat: Expr) => void): void {
    this.b.if(this.anyNeedsPlace, () => {
      this.b.set(this.anyNeedsPlace, 0);
      this.advance(NEEDS_PLACE, SETTLED, write);
    });
  }

  private advance(from: number, to: number, write: (seat: Expr) => void): void {
    const { b, progress } = this;
    b.for(0, 2, (side) =>
      this.eachOf(side, (seat) =>
        b.if(equal(load(progress, seat), from), () => {
          b.store(progress, seat, to);
          write(seat);
        }),
      ),
    );
  }

  private eachOf(side: Expr, write: (seat: Expr) => void): void {
    const { b, combatants } = this;
    b.for(combatants.firstSeat(side), combatants.endSeat(side), (seat) => write(b.hold(combatants.seat(seat), 'seat')));
  }
}
