import type { Table, Variable } from '../ir/program.js';
import type { Range } from '../ir/range.js';
import type { SlotIndex, Slots } from './slots.js';

/** From the widest to the narrowest, so that laying them out in this order keeps each aligned. */
const KINDS = [Float64Array, Int32Array, Int16Array, Int8Array] as const;
type Kind = (typeof KINDS)[number];
export type PackedArray = InstanceType<Kind>;

/** A little is spare at each end: a loop's index goes one past its range, and the lowest value means "buried". */
function kindFor({ whole, lowest, highest }: Range): Kind {
  const fits = ({ BYTES_PER_ELEMENT }: Kind): boolean =>
    Math.max(-lowest, highest) < 2 ** (8 * BYTES_PER_ELEMENT - 1) - 1;
  return (whole && KINDS.slice(1).findLast(fits)) || Float64Array;
}

/** What stands in a row for an entry that has been wiped out. No fight gives it. */
export const buriedIn = (row: PackedArray): number =>
  row instanceof Float64Array ? -Number.MAX_VALUE : -(2 ** (8 * row.BYTES_PER_ELEMENT - 1));

/** The largest number that may be put in a squeezed row. */
export const SMALL = 2 ** 15 - 1;

export interface Home {
  readonly row: PackedArray;
  /** The place in `views` of the one with the same kind of entries, and where the row starts in it. */
  readonly view: number;
  readonly start: number;
  /** Whether it is narrower than its range, so that what is put in it must be checked. */
  readonly isSqueezed: boolean;
}

/** A table or a variable that needs a home. */
interface Allocation extends Pick<Home, 'isSqueezed'> {
  readonly holder: Variable | Table;
  readonly length: number;
  readonly kind: Kind;
}

/** One fight's tables and lasting variables, packed tightly, so that a state is a few words to copy and compare. */
export class Memory {
  readonly words: Int32Array;
  readonly views: readonly PackedArray[];
  readonly homes = new Map<Variable | Table, Home>();

  /** Only the variables in `lasting` get a home. */
  constructor(
    private readonly slotIndex: SlotIndex,
    lasting: Slots,
    maySqueeze: (holder: Variable | Table) => boolean,
  ) {
    const { ranges, lengths } = slotIndex;
    const variables = [...slotIndex.firstBits.keys()].filter((holder) => 'op' in holder);
    const allocation = (holder: Variable | Table, length: number, range: Range): Allocation => {
      const isSqueezed = range.whole && kindFor(range).BYTES_PER_ELEMENT > 2 && maySqueeze(holder);
      return { holder, length, isSqueezed, kind: isSqueezed ? Int16Array : kindFor(range) };
    };
    const allocations = [
      ...Array.from(lengths, ([table, length]) => allocation(table, length, ranges.contents(table))),
      ...variables
        .filter((variable) => lasting & slotIndex.of(variable))
        .map((variable) => allocation(variable, 1, ranges.rangeOf(variable))),
    ].sort((a, b) => b.kind.BYTES_PER_ELEMENT - a.kind.BYTES_PER_ELEMENT);
    const bytes = allocations.reduce((total, { length, kind }) => total + length * kind.BYTES_PER_ELEMENT, 0);
    const buffer = new ArrayBuffer(Math.ceil(bytes / 8) * 8);
    this.words = new Int32Array(buffer);
    this.views = KINDS.map((kind) => new kind(buffer));
    let offset = 0;
    for (const { holder, length, kind, isSqueezed } of allocations) {
      const row = new kind(buffer, offset, length);
      this.homes.set(holder, { row, isSqueezed, view: KINDS.indexOf(kind), start: offset / kind.BYTES_PER_ELEMENT });
      offset += row.byteLength;
    }
  }

  /** Visits each of the slots, as a row and an index. */
  each(slots: Slots, visit: (holder: Variable | Table, row: PackedArray, index: number) => void): void {
    const bits = slots.toString(2);
    for (const [holder, { row }] of this.homes) {
      const first = this.slotIndex.firstBits.get(holder) ?? Infinity;
      for (let index = 0; index < row.length; index++) {
        if (bits[bits.length - 1 - first - index] === '1') visit(holder, row, index);
      }
    }
  }

  /** The words that hold any of the slots, each with a mask of the bits that do. */
  wordsOf(slots: Slots): [word: number, mask: number][] {
    const bytes = new Uint8Array(this.words.byteLength);
    this.each(slots, (_, { byteOffset, BYTES_PER_ELEMENT }, index) => {
      const start = byteOffset + index * BYTES_PER_ELEMENT;
      bytes.fill(0xff, start, start + BYTES_PER_ELEMENT);
    });
    return [...new Int32Array(bytes.buffer).entries()].filter(([, mask]) => mask !== 0);
  }
}
