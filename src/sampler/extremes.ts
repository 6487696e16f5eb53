import { RECORDS } from '../tally/layout.js';
import type { Extreme } from '../tally/tally.js';

/** The fights that hold a cell's records. Among equals, the earliest does. */
export class Extremes {
  readonly holders: Extreme[] = RECORDS.map(() => ({ value: -1, fight: -1 }));

  enter(record: number, value: number, fight: number): void {
    const holder = this.holders[record]!;
    if (value > holder.value || (value === holder.value && fight < holder.fight))
      this.holders[record] = { value, fight };
  }

  of(name: (typeof RECORDS)[number]): Extreme {
    return this.holders[RECORDS.indexOf(name)]!;
  }
}
