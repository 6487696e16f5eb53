import type { HostCall } from '../../ir/program.js';
import { connect, type Embedder, type Machine } from '../machine.js';
import { F64, I32, type Signature } from './binary.js';
import { type Placed, widthOf } from './storage.js';

/** A module, and where its tables lie in its memory. It is plain data, so that it can cross threads. */
export interface Binary {
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly pages: number;
  readonly tables: readonly Placed[];
}

const SIGNATURES: Readonly<Record<HostCall['name'], Signature>> = {
  spill: { parameters: [I32, F64], result: undefined },
  fail: { parameters: [I32, F64, I32], result: undefined },
  face: { parameters: [I32, I32], result: I32 },
  value: { parameters: [F64], result: undefined },
  note: { parameters: [I32], result: undefined },
};

export const IMPORTS = Object.entries(SIGNATURES).map(([name, signature], index) => ({ ...signature, name, index }));

const ARRAYS = [Int8Array, Int16Array, Int32Array, Float64Array];

export function instantiate({ bytes, pages, tables }: Binary): Machine {
  const memory = new WebAssembly.Memory({ initial: pages });
  let current: Required<Embedder>;
  const host: Required<Embedder> = {
    spill: (histogram, value) => current.spill(histogram, value),
    fail: (fault, value, fight) => current.fail(fault, value, fight),
    face: (size, rolled) => current.face(size, rolled),
    value: (value) => current.value(value),
    note: (note) => current.note(note),
  };
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(bytes), { host: { ...host, memory } });
  const start = exports.run as () => void;
  const arrayOf = (table: Placed) => new ARRAYS[widthOf(table)]!(memory.buffer, table.address, table.size);
  return {
    ports: connect(tables.map((table) => [table, arrayOf(table)])),
    run(given) {
      current = given as Required<Embedder>;
      start();
    },
  };
}
