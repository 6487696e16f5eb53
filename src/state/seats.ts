import { atMost, choose, scratchTable, times, within } from '../ir/ops.js';
import type { Expr, Table } from '../ir/program.js';

/** A combatant is the number of its seat. The first side's seats come first, and some of each side's may be empty. */
export class Seats {
  readonly total: number;
  /** Every table that has entries for each seat, with how many. */
  readonly tables = new Map<Table, number>();

  /**
   * `capacities` are the most members that each side can have, and at least 1. Fights that run `inStep` go through
   * every seat alike, rather than each through its own roster.
   */
  constructor(
    readonly capacities: readonly [number, number],
    readonly inStep = false,
  ) {
    this.total = capacities[0] + capacities[1];
  }

  seatTable(name: string, width = 1, about?: string): Table {
    const table = { ...scratchTable(name, this.total * width), split: this.capacities[0] * width, about };
    this.tables.set(table, width);
    return table;
  }

  sideTable(name: string, width = 1, about?: string): Table {
    return { ...scratchTable(name, 2 * width), split: width, about };
  }

  /** A number that is known to be somebody's seat. */
  seat(number: Expr): Expr {
    return within(number, 0, this.total - 1);
  }

  sideOf(seat: Expr): Expr {
    return atMost(this.capacities[0], seat);
  }

  firstSeat(side: Expr): Expr {
    return times(side, this.capacities[0]);
  }

  capacity(side: Expr): Expr {
    return choose(side, this.capacities[1], this.capacities[0]);
  }
}
