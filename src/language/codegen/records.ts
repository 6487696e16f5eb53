/** Where records are kept. A record is its place in the tables of its kind, and `nothing` is as `nobody` is. */
import {
  and,
  atMost,
  below,
  choose,
  divide,
  equal,
  floor,
  load,
  NOBODY,
  plus,
  scratchTable,
  times,
  within,
} from '../../ir/ops.js';
import type { Expr, Table } from '../../ir/program.js';
import type { Seats } from '../../state/seats.js';
import type { Shown } from '../../state/story.js';
import type { Field } from '../definitions.js';

/** The most records that each stat or option can be given. */
export type RecordRoom = ReadonlyMap<Field, number>;

/** All the records of one kind. Each seat has a run of places, and the options' records come after the last seat's. */
export class RecordStore {
  /** Each record's name, by its place among the rule set's `recordNames`. */
  readonly names: Table;
  private readonly offsets = new Map<Field, number>();
  private readonly perSeat: number;
  private readonly size: number;

  constructor(
    readonly kind: string,
    private readonly seats: Seats,
    private readonly room: RecordRoom,
  ) {
    const layOut = (owner: Field['owner'], start: number): number => {
      let next = start;
      for (const [field, most] of room) {
        if (field.holds!.name !== kind || field.owner !== owner) continue;
        this.offsets.set(field, next);
        next += most;
      }
      return next;
    };
    this.perSeat = layOut('combatant', 0);
    this.size = Math.max(1, layOut('fight', seats.total * this.perSeat));
    this.names = this.table(`${kind}_name`, 1);
  }

  table(name: string, width: number, about?: string): Table {
    const table = {
      ...scratchTable(name, this.size * width),
      split: this.seats.capacities[0] * this.perSeat * width,
      about,
    };
    this.seats.tables.set(table, this.perSeat * width);
    return table;
  }

  roomOf(field: Field): number {
    return this.room.get(field)!;
  }

  /** The record at a place, from 0, among those that a holder was given for a field. */
  at(field: Field, holder: Expr, place: Expr): Expr {
    return plus(plus(times(holder, this.perSeat), this.offsets.get(field)!), within(place, 0, this.roomOf(field) - 1));
  }

  /** A number that is known to be a record. */
  record(number: Expr): Expr {
    return within(number, 0, this.size - 1);
  }

  /** The seat of whoever was given it. For an option's record it is nobody's. */
  seatOf(record: Expr): Expr {
    return this.perSeat === 0 ? NOBODY : floor(divide(record, this.perSeat));
  }

  isOfSecondSide(record: Expr): Expr {
    const { capacities, total } = this.seats;
    return and(atMost(capacities[0] * this.perSeat, record), below(record, total * this.perSeat));
  }

  /** It may be nothing. */
  shown(record: Expr): Shown {
    const value = choose(equal(record, NOBODY), -1, load(this.names, this.record(record)));
    return { format: 'record', of: this.kind, value };
  }
}
