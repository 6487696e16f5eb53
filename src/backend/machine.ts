import type { Table } from '../ir/program.js';

/**
 * Fights are run a block at a time. Each counter is a column of this many rows, one for each fight. It is a multiple
 * of 32 but no power of two, which would put the same row of every column in one set of the processor's cache.
 */
export const BLOCK = 1056;

/** Each histogram counts this many whole values in a table, from the lowest up. Others go to `Embedder.spill`. */
export const BINS = 160;
export const LOWEST_BIN = -32;

/** The places in the port `orders`. The run's two keys come last. */
export const ORDERS = { from: 0, to: 1, keys: 2 } as const;

/** What a running fight calls out to. Only a narrated fight uses `face`, `value` and `note`. */
export interface Embedder {
  spill(histogram: number, value: number): void;
  fail(fault: number, value: number, fight: number): never;
  /** Gives the face to use. */
  face?(size: number, rolled: number): number;
  /** Told of each value of a note, and then of the note. */
  value?(value: number): void;
  note?(note: number): void;
}

export type TableArray = Int8Array | Int16Array | Int32Array | Float64Array;

/** What an emitter makes of a lowered program. All that goes in and comes out, but for host calls, is in its ports. */
export interface Machine {
  /** Those that the program uses. */
  readonly ports: ReadonlyMap<string, TableArray>;
  run(host: Embedder): void;
}

/** All that a machine must know of a table. */
export type TableHeader = Pick<Table, 'size' | 'port' | 'width'> & {
  readonly constants: readonly number[] | undefined;
};

export const headerOf = ({ size, port, given, width }: Table): TableHeader => ({
  size,
  width,
  ...(port !== undefined && { port }),
  constants: port === undefined ? given?.[0] : undefined,
});

/** Fills the constant tables, and gives the ports. */
export function connect(arrays: readonly (readonly [TableHeader, TableArray])[]): Machine['ports'] {
  for (const [{ constants }, array] of arrays) if (constants) array.set(constants);
  return new Map(arrays.flatMap(([{ port }, array]) => (port === undefined ? [] : [[port, array]])));
}
