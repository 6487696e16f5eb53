import { BLOCK } from '../backend/machine.js';
import { keysOf } from '../dice/random.js';
import type { Cell } from '../fight/cell.js';
import { familiesOf, kindOf, type Membership } from '../fight/families.js';
import type { Tally } from '../tally/tally.js';
import { Accumulator, type Sheets, sheetsFor } from './accumulator.js';
import { Family } from './family.js';
import { Bailout, FightFault } from './fault.js';
import type { LanesBuild } from './lanes/build.js';
import { LanesSheet } from './lanes/sheet.js';

/**
 * Runs fights on this thread. Each is a pure function of the seed, its cell and its number.
 * A family runs on the quick build until it is switched to another.
 */
export class Sampler {
  readonly families: readonly Family[];
  private readonly keys: Int32Array;
  private readonly memberships: readonly Membership<Family>[];
  private readonly sheets: Sheets[] = [];
  private lanesSheet: LanesSheet | undefined;

  constructor(
    private readonly cells: readonly Cell[],
    seed: string,
    private readonly now: () => number = () => 0,
  ) {
    this.keys = keysOf(seed);
    this.memberships = familiesOf(cells, kindOf, () => new Family());
    this.families = [...new Set(this.memberships.map(({ family }) => family))];
  }

  familyOf(cell: number): Family {
    return this.memberships[cell]!.family;
  }

  /** Runs fights `from` up to `to` of the cells at these indexes, pairing each with the first. */
  sample(group: readonly number[], from: number, to: number): Tally[] {
    return this.withBailouts(() => {
      const sums: Accumulator[] = [];
      for (const index of group) sums.push(this.accumulator(index, sums.length, sums[0]));
      for (let start = from; start < to; start += BLOCK)
        this.countBlock(group, sums, start, Math.min(start + BLOCK, to));
      return sums.map((sum) => sum.tally());
    });
  }

  /** The first fight from `from` up to `to` whose own figures are as wanted. */
  find(
    cell: number,
    from: number,
    to: number,
    wanted: (figure: (metric: string) => number | null) => boolean,
  ): number | undefined {
    return this.withBailouts(() => {
      const accumulator = this.accumulator(cell, 0, undefined);
      accumulator.keepsRows = true;
      const ratios = new Map(accumulator.plan.ratios.map((ratio) => [ratio.name, ratio]));
      let row = 0;
      const figure = (metric: string): number | null => accumulator.figure(ratios.get(metric)!, row);
      for (let start = from; start < to; start += BLOCK) {
        const rows = Math.min(BLOCK, to - start);
        accumulator.resolve(start, start + rows);
        for (row = 0; row < rows; row++) if (wanted(figure)) return start + row;
      }
      return undefined;
    });
  }

  /** Work that bails out is done again on the quick build. If it does not fail there, an assumption was to blame. */
  private withBailouts<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof Bailout)) throw error;
      const family = this.familyOf(error.cell);
      const { tier } = family;
      family.switchTo('quick');
      const done = this.withBailouts(work);
      if (tier === 'optimized') family.switchTo('careful');
      return done;
    }
  }

  private accumulator(index: number, sheet: number, paired: Accumulator | undefined): Accumulator {
    const { family, place } = this.memberships[index]!;
    const { build, inputs } = family;
    const plan = family.planFor(this.cells[index]!, paired?.plan);
    this.sheets[sheet] = sheetsFor(build, this.sheets[sheet]);
    return new Accumulator({ build, plan, inputs, keys: this.keys, index, place }, this.sheets[sheet], paired);
  }

  /** One that has room for the whole group, and the block's fights in order. */
  private sheetFor(lanes: LanesBuild, group: readonly Accumulator[], from: number, to: number): LanesSheet {
    let sheet = this.lanesSheet;
    for (const { cell, plan } of group) {
      const [counters, pairs] = [cell.build.layout.counters, plan.pairs.length];
      if (sheet && sheet.counters >= counters && sheet.pairs >= pairs) continue;
      sheet = new LanesSheet(Math.max(counters, sheet?.counters ?? 0), Math.max(2 * pairs, sheet?.pairs ?? 0));
    }
    this.lanesSheet = sheet;
    if (sheet!.from !== from || sheet!.rows !== to - from) {
      sheet!.begin(from, to - from);
      lanes.sort(this.keys, from, to - from, sheet!.fights);
    }
    return sheet!;
  }

  /** Of the faults in a block, the earliest fight's is thrown, so that it does not matter where blocks begin. */
  private countBlock(group: readonly number[], accumulators: readonly Accumulator[], from: number, to: number): void {
    let earliest: FightFault | undefined;
    for (let place = 0; place < accumulators.length; place++) {
      const family = this.familyOf(group[place]!);
      const [accumulator, { lanes }, start] = [accumulators[place]!, family, this.now()];
      try {
        if (lanes && !earliest) accumulator.countInStep(lanes, this.sheetFor(lanes, accumulators, from, to));
        else accumulator.count(from, earliest?.fight ?? to);
      } catch (error) {
        if (!(error instanceof FightFault)) throw error;
        earliest = error;
      }
      if (!earliest) family.noteBlock(to - from, this.now() - start);
    }
    if (earliest) throw earliest;
  }
}
