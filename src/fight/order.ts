import {
  and,
  atMost,
  below,
  equal,
  floor,
  load,
  max,
  min,
  minus,
  or,
  plus,
  scratchTable,
  times,
  within,
} from '../ir/ops.js';
import type { Expr, Table, Variable } from '../ir/program.js';
import { FACES, shown } from '../state/story.js';
import { sort } from './sort.js';
import type { Stage } from './stage.js';

/** A crowd of at least this many is sorted by counting, if its keys are whole and span few numbers for its size. */
const CROWD = 12;
const SPAN_FOR_EACH = 4;

/** The seats of those who are not dead, in the order of their turns: by `key`, lowest first. */
export class Order {
  readonly count: Variable;
  private readonly seats: Table;

  constructor(
    private readonly stage: Stage,
    readonly key: (seat: Expr) => Expr,
  ) {
    this.seats = this.table('order', undefined, 'the order of turns');
    this.count = stage.b.variable('count', 0);
  }

  at(place: Expr): Expr {
    return load(this.seats, this.stage.combatants.seat(place));
  }

  /** Lists the sides in the order in which `eachSide` gives them, which is kept among equal keys. */
  fill(eachSide: (write: (side: Expr) => void) => void): void {
    const { stage, count } = this;
    const { b, combatants } = stage;
    // Those who have entered so far are listed with the rest.
    stage.arrivals?.eachToPlace(() => {});
    if (combatants.inStep) {
      this.sortByRanking(eachSide);
      return;
    }
    eachSide((side) => stage.eachMember(side, (seat) => this.append(combatants.seat(seat))));
    b.if(below(1, count), () => {
      const first = b.hold(this.key(this.at(0)), 'first');
      const [lowest, highest, areWhole] = [
        b.variable('lowest', first),
        b.variable('highest', first),
        b.variable('whole', 1),
      ];
      b.for(0, count, (place) => {
        const key = b.hold(this.key(this.at(place)), 'key');
        b.set(lowest, min(lowest, key));
        b.set(highest, max(highest, key));
        b.set(areWhole, and(areWhole, equal(key, floor(key))));
      });
      const span = b.hold(minus(highest, lowest), 'span');
      const canCount = and(areWhole, and(atMost(CROWD, count), below(span, times(count, SPAN_FOR_EACH))));
      b.if(below(0, span), () =>
        b.if(
          canCount,
          () => this.sortByCounting(lowest, span),
          () => this.sortByComparing(),
        ),
      );
    });
  }

  /**
   * Goes through it for a round. `placeOf` gives the place of someone who has entered meanwhile, who then acts if that
   * is still to come. `visit` can ask for the seat's own place, as it is after its turn.
   */
  each(placeOf: (seat: Expr) => Expr, visit: (seat: Expr, place: () => Expr) => void): void {
    const { b, arrivals, combatants } = this.stage;
    if (!arrivals) {
      b.for(0, this.count, (place) => visit(b.hold(this.at(place), 'seat'), () => place));
      return;
    }
    const next = b.variable('next', 0);
    const placeEntrants = (): void =>
      arrivals.eachToPlace((seat) => {
        const place = b.hold(placeOf(seat), 'place');
        this.insert(seat, place);
        b.tick(next, below(place, next), combatants.total);
      });
    b.loop((done) => {
      placeEntrants();
      b.exitUnless(below(next, this.count), done);
      const seat = b.hold(this.at(next), 'seat');
      b.tick(next, 1, combatants.total);
      visit(seat, () => {
        placeEntrants();
        return b.hold(minus(next, 1), 'place');
      });
    });
  }

  /** For how many of those in it something holds. */
  countWhere(holds: (seat: Expr) => Expr): Expr {
    const { b, combatants } = this.stage;
    const found = b.variable('found', 0);
    b.for(0, this.count, (place) => b.tick(found, holds(b.hold(this.at(place), 'other')), combatants.total));
    return found;
  }

  /** The place of someone who is not yet in it, by lot among those that it ties with. */
  placeByLot(seat: Expr): Expr {
    const { stage, key } = this;
    const { b } = stage;
    const place = b.variable(
      'place',
      this.countWhere((other) => below(key(other), key(seat))),
    );
    const tied = this.countWhere((other) => equal(key(other), key(seat)));
    stage.stream('ties', 'combatant', seat, () => {
      b.tick(place, minus(b.die(plus(tied, 1)), 1), stage.combatants.total);
      b.if(below(0, tied), () => stage.story.note('roll', shown('combatant', seat), ': tie-break', FACES));
    });
    return place;
  }

  /** Spares later rounds a branch on each of the dead. */
  dropDead(): void {
    const { b } = this.stage;
    const before = b.hold(this.count, 'before');
    b.set(this.count, 0);
    b.for(0, before, (place) => this.append(b.hold(this.at(place), 'seat')));
    b.forget(this.seats, this.count);
  }

  /** Shuffles each run of equal keys as it is passed. */
  shuffleTies(): void {
    const { stage, seats, count } = this;
    const { b } = stage;
    const [tied, lastKey] = [b.variable('tied', 0), b.variable('last_key', 0)];
    b.if(below(0, count), () => b.set(lastKey, this.key(this.at(0))));
    b.for(1, count, (place) => {
      const seat = b.hold(this.at(place), 'seat');
      const key = b.hold(this.key(seat), 'key');
      b.set(tied, within(times(equal(key, lastKey), plus(tied, 1)), 0, place));
      b.set(lastKey, key);
      stage.stream('ties', 'combatant', seat, () => {
        const other = b.hold(within(plus(minus(place, tied), minus(b.die(plus(tied, 1)), 1)), 0, place), 'other');
        b.if(below(0, tied), () => stage.story.note('roll', shown('combatant', seat), ': tie-break', FACES));
        b.store(seats, place, this.at(other));
        b.store(seats, other, seat);
      });
    });
  }

  private table(name: string, size = this.stage.combatants.total, about?: string): Table {
    const table = { ...scratchTable(name, size), about };
    this.stage.b.forget(table);
    return table;
  }

  private append(seat: Expr): void {
    const { b, combatants } = this.stage;
    b.store(this.seats, combatants.seat(this.count), seat);
    b.tick(this.count, this.stage.isLiving(seat), combatants.total);
  }

  private insert(seat: Expr, place: Expr): void {
    const { b, combatants } = this.stage;
    const { seats, count } = this;
    b.for(0, minus(count, place), (step) => {
      const to = b.hold(minus(count, step), 'to');
      b.store(seats, combatants.seat(to), this.at(minus(to, 1)));
    });
    b.store(seats, combatants.seat(place), seat);
    b.tick(count, 1, combatants.total);
  }

  /** Each seat's place is how many come before it. That takes every pair, but the same pairs in every fight. */
  private sortByRanking(eachSide: (write: (side: Expr) => void) => void): void {
    const { stage, count } = this;
    const { b, combatants } = stage;
    const listed = this.table('listed');
    const eachSeat = (write: (seat: Expr) => void): void => stage.eachSide((side) => stage.eachMember(side, write));
    eachSide((side) =>
      stage.eachMember(side, (seat) => {
        b.store(listed, seat, count);
        b.tick(count, stage.isLiving(seat), combatants.total);
      }),
    );
    eachSeat((seat) => {
      const place = b.variable('place', 0);
      eachSeat((other) =>
        b.tick(place, and(stage.isLiving(other), this.precedes(listed, other, seat)), combatants.total - 1),
      );
      b.if(stage.isLiving(seat), () => b.store(this.seats, place, seat));
    });
  }

  private precedes(listed: Table, one: Expr, other: Expr): Expr {
    const { key } = this;
    return or(
      below(key(one), key(other)),
      and(equal(key(one), key(other)), below(load(listed, one), load(listed, other))),
    );
  }

  private sortByComparing(): void {
    const { stage } = this;
    const listed = this.table('listed');
    stage.b.for(0, this.count, (place) => stage.b.store(listed, this.at(place), place));
    sort(stage.b, this.seats, this.count, (one, other) => this.precedes(listed, one, other));
  }

  /** It compares nothing, so it has no branch to guess wrong. */
  private sortByCounting(lowest: Expr, keySpan: Expr): void {
    const { b, combatants } = this.stage;
    const { total } = combatants;
    const [starts, unsorted] = [this.table('starts', total * SPAN_FOR_EACH), this.table('unsorted')];
    const bucket = (offset: Expr): Expr => within(floor(offset), 0, starts.size - 1);
    const bucketOf = (seat: Expr): Expr => b.hold(bucket(minus(this.key(seat), lowest)), 'bucket');
    const buckets = b.hold(plus(bucket(keySpan), 1), 'buckets');
    const take = (index: Expr): Expr => {
      const start = b.hold(load(starts, index), 'start');
      b.store(starts, index, within(plus(start, 1), 1, total));
      return start;
    };
    b.for(0, buckets, (index) => b.store(starts, index, 0));
    b.for(0, this.count, (place) => {
      b.store(unsorted, place, this.at(place));
      take(bucketOf(this.at(place)));
    });
    const next = b.variable('next', 0);
    b.for(0, buckets, (index) => {
      const size = b.hold(load(starts, index), 'size');
      b.store(starts, index, next);
      b.tick(next, size, total);
    });
    b.for(0, this.count, (place) => {
      const seat = b.hold(load(unsorted, place), 'seat');
      b.store(this.seats, combatants.seat(take(bucketOf(seat))), seat);
    });
  }
}
