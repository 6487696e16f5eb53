import { BINS, LOWEST_BIN, type TableArray } from '../backend/machine.js';
import { addHistograms, inThousandths } from '../tally/tally.js';

/** Lanes' bins are emptied this often. A chunk logs only so much for them, so they cannot overflow. */
const BLOCKS_IN_32_BITS = 64;

/** A cell's histograms so far. Cells take turns on an engine, so their bins are copied in and out of its port. */
export class Histograms {
  /** Those of the scalar path. */
  readonly bins: Float64Array;
  private readonly spilled = new Map<number, Map<number, number>>();
  private inLanes: Int32Array | undefined;
  private blocksInLanes = 0;

  constructor(
    private readonly count: number,
    room: Float64Array,
  ) {
    this.bins = room.subarray(0, count * BINS).fill(0);
  }

  spill(histogram: number, value: number): void {
    const counts = this.spilled.get(histogram) ?? new Map<number, number>();
    const thousandths = inThousandths(value);
    this.spilled.set(histogram, counts.set(thousandths, (counts.get(thousandths) ?? 0) + 1));
  }

  lendToLanes(port: TableArray): void {
    this.inLanes ??= new Int32Array(this.bins.length);
    port.set(this.inLanes);
  }

  takeFromLanes(port: TableArray): void {
    this.inLanes!.set(port);
    if (++this.blocksInLanes % BLOCKS_IN_32_BITS === 0) this.flush();
  }

  /** In the form that a tally has them. */
  list(): number[][] {
    this.flush();
    return Array.from({ length: this.count }, (_, place) => {
      const dense: number[] = [];
      for (let bin = 0; bin < BINS; bin++) {
        const fights = this.bins[place * BINS + bin]!;
        if (fights > 0) dense.push(inThousandths(bin + LOWEST_BIN), fights);
      }
      const spilled = this.spilled.get(place);
      return spilled ? addHistograms(dense, [...spilled].sort(([a], [b]) => a - b).flat()) : dense;
    });
  }

  private flush(): void {
    const { bins, inLanes } = this;
    if (!inLanes) return;
    for (let bin = 0; bin < bins.length; bin++) bins[bin]! += inLanes[bin]!;
    inLanes.fill(0);
  }
}
