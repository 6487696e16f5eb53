/**
 * A guard is a branch round masked code, taken when no lane is running. It saves that code, but costs a test and is
 * often mispredicted. A profile says where one pays.
 */
import { load, portTable } from '../../ir/ops.js';
import type { Table } from '../../ir/program.js';
import { INT32 } from '../../ir/range.js';
import { plus32 } from '../generator.js';
import type { TableArray } from '../machine.js';
import type { Lanes } from './lanes.js';

/** In bytes of code that take as long to run. */
const COST = { test: 50, misprediction: 1600 };

/** Code that is written under a mask. They are numbered in the order in which they begin. */
export interface MaskedRegion {
  readonly number: number;
  readonly inner: MaskedRegion[];
  /** Its bytes, less those of the inner ones. */
  size: number;
  /** A loop may never end if no lane is running. */
  readonly hasLoop: boolean;
}

/** Writes the guards of the `chosen` regions. Without a choice it guards all, and counts in the port `hits` what each does. */
export class Guards {
  readonly whole: MaskedRegion = { number: -1, inner: [], size: 0, hasLoop: true };
  private open = this.whole;
  private count = 0;
  private readonly hits: Table;

  constructor(
    private readonly lanes: Lanes,
    most: number,
    private readonly chosen: ReadonlySet<number> | undefined,
  ) {
    this.hits = portTable('hits', 2 * most, INT32);
  }

  /** `write` writes a region for the running lanes. */
  around(hasLoop: boolean, write: () => void): void {
    const { lanes, chosen, open: outer } = this;
    const { code } = lanes.scalar;
    const region: MaskedRegion = { number: this.count++, inner: [], size: 0, hasLoop };
    const start = code.length;
    const measured = (): void => {
      this.hit(2 * region.number + 1);
      region.size -= code.length;
      write();
      region.size += code.length;
    };
    outer.inner.push(region);
    this.open = region;
    this.hit(2 * region.number);
    if (chosen?.has(region.number) ?? true) lanes.ifAny(lanes.active, measured);
    else measured();
    outer.size -= code.length - start;
    this.open = outer;
  }

  private hit(place: number): void {
    if (!this.chosen) this.lanes.scalarly((b) => b.store(this.hits, place, plus32(load(this.hits, place), 1)));
  }
}

interface Guarding {
  readonly cost: number;
  readonly guarded: readonly number[];
}

/** The regions to guard for the least cost in all, by dynamic programming. */
export function guardsThatPay(whole: MaskedRegion, hits: TableArray): Set<number> {
  /** Running a region so many `times`, of which `needed` have a running lane. The profile ran only those. */
  const run = (region: MaskedRegion, times: number, needed: number): Guarding => {
    const choices = region.inner.map((inner) => {
      const reached = hits[2 * inner.number] || needed;
      // What the profile never saw is taken to be rare.
      return best(inner, (times / needed) * reached, hits[2 * inner.number + 1] || reached / (reached + 10));
    });
    return {
      cost: choices.reduce((sum, { cost }) => sum + cost, times * region.size),
      guarded: choices.flatMap(({ guarded }) => guarded),
    };
  };
  const whenGuarded = new Map<MaskedRegion, Guarding>();
  const best = (region: MaskedRegion, times: number, needed: number): Guarding => {
    if (!whenGuarded.has(region)) whenGuarded.set(region, run(region, needed, needed));
    const inside = whenGuarded.get(region)!;
    const cost = inside.cost + times * COST.test + needed * (1 - needed / times) * COST.misprediction;
    const bare = region.hasLoop ? undefined : run(region, times, needed);
    return bare && bare.cost <= cost ? bare : { cost, guarded: [region.number, ...inside.guarded] };
  };
  return new Set(run(whole, 1, 1).guarded);
}
