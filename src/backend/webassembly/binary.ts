/** As much of WebAssembly's binary format as the emitter uses. Names are those of its specification. */

export const I32 = 0x7f;
export const F64 = 0x7c;
export const V128 = 0x7b;
export type ValueType = typeof I32 | typeof F64 | typeof V128;

/** The type of a block that gives nothing. */
export const VOID = 0x40;

// biome-ignore format: a line for each family
export const OP = {
  unreachable: 0x00, block: 0x02, loop: 0x03, if: 0x04, else: 0x05, end: 0x0b, br: 0x0c, brIf: 0x0d, call: 0x10, drop: 0x1a, select: 0x1b,
  get: 0x20, set: 0x21, tee: 0x22, getGlobal: 0x23, setGlobal: 0x24,
} as const;

// biome-ignore format: a line for each family
export const INT = {
  const: 0x41, load: 0x28, load8: 0x2c, load16: 0x2e, store: 0x36, store8: 0x3a, store16: 0x3b,
  ctz: 0x68, popcnt: 0x69,
  eqz: 0x45, eq: 0x46, lt: 0x48, gt: 0x4a, le: 0x4c,
  add: 0x6a, sub: 0x6b, mul: 0x6c, divU: 0x6e, and: 0x71, or: 0x72, xor: 0x73, shl: 0x74, shrU: 0x76,
} as const;

// biome-ignore format: a line for each family
export const FLOAT = {
  const: 0x44, load: 0x2b, store: 0x39,
  eq: 0x61, lt: 0x63, le: 0x65,
  abs: 0x99, floor: 0x9c, add: 0xa0, sub: 0xa1, mul: 0xa2, div: 0xa3, min: 0xa4, max: 0xa5, copysign: 0xa6,
  fromInt: 0xb7,
} as const;

/** It saturates, so that a value which is thrown away cannot trap. */
export const TO_INT = [0xfc, 0x02] as const;
export const MEMORY_COPY = [0xfc, 0x0a, 0, 0] as const;

export const PAGE = 65_536;

/** Bytes that are written from first to last. */
export class Bytes {
  length = 0;
  private buffer = new Uint8Array(1024);

  get written(): Uint8Array<ArrayBuffer> {
    return this.buffer.subarray(0, this.length);
  }

  private reserve(count: number): void {
    if (this.length + count <= this.buffer.length) return;
    const { written } = this;
    this.buffer = new Uint8Array(2 * (this.length + count));
    this.buffer.set(written);
  }

  put(...bytes: readonly number[]): this {
    this.reserve(bytes.length);
    for (let place = 0; place < bytes.length; place++) this.buffer[this.length++] = bytes[place]!;
    return this;
  }

  /** In LEB128, which reads the same signed or unsigned for a number that is not negative. */
  integer(value: number): this {
    const [low, rest] = [value & 0x7f, value >> 7];
    return rest === (low & 0x40 ? -1 : 0) ? this.put(low) : this.put(low | 0x80).integer(rest);
  }

  float(value: number): this {
    this.reserve(8);
    new DataView(this.buffer.buffer).setFloat64(this.length, value, true);
    this.length += 8;
    return this;
  }

  append(bytes: ArrayLike<number>): this {
    this.reserve(bytes.length);
    this.buffer.set(bytes, this.length);
    this.length += bytes.length;
    return this;
  }

  /** Has `write` put its bytes at `start`, before those that are there. */
  insert(start: number, write: () => void): void {
    const rest = this.buffer.slice(start, this.length);
    this.length = start;
    write();
    this.append(rest);
  }

  sized(bytes: ArrayLike<number>): this {
    return this.integer(bytes.length).append(bytes);
  }

  name(text: string): this {
    return this.sized(new TextEncoder().encode(text));
  }

  list<Item>(items: readonly Item[], write: (item: Item, place: number) => void): this {
    this.integer(items.length);
    items.forEach(write);
    return this;
  }
}

export interface Signature {
  readonly parameters: readonly ValueType[];
  readonly result: ValueType | undefined;
}

export interface WasmFunction extends Signature {
  /** Those after the parameters. */
  readonly locals: readonly ValueType[];
  readonly code: Uint8Array;
}

export interface WasmModule {
  /** The functions of `host`, which are numbered before the module's own. */
  readonly imports: readonly (Signature & { readonly name: string })[];
  /** Each starts at 0. */
  readonly globals: readonly ValueType[];
  /** The last is exported as `run`. */
  readonly functions: readonly WasmFunction[];
}

const HEADER = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const SECTION = { type: 1, import: 2, function: 3, global: 6, export: 7, code: 10 } as const;
const [FUNCTION_TYPE, MUTABLE] = [0x60, 1];
const EXTERNAL = { function: 0x00, memory: 0x02 } as const;

/** The module also imports `host.memory`. Each function has a type of its own, with the same number. */
export function assemble({ imports, globals, functions }: WasmModule): Uint8Array<ArrayBuffer> {
  const module = new Bytes().put(...HEADER);
  const section = <Item>(id: number, items: readonly Item[], write: (to: Bytes, item: Item, place: number) => void) => {
    const bytes = new Bytes();
    module.put(id).sized(bytes.list(items, (item, place) => write(bytes, item, place)).written);
  };
  section(SECTION.type, [...imports, ...functions], (to, { parameters, result }) => {
    to.put(FUNCTION_TYPE).sized(parameters);
    to.sized(result ? [result] : []);
  });
  section(SECTION.import, [...imports.map(({ name }) => name), 'memory'], (to, name, place) => {
    to.name('host').name(name);
    if (place < imports.length) to.put(EXTERNAL.function).integer(place);
    else to.put(EXTERNAL.memory, 0x00, 0);
  });
  section(SECTION.function, functions, (to, _, place) => to.integer(imports.length + place));
  section(SECTION.global, globals, (to, type) => {
    to.put(type, MUTABLE);
    (type === I32 ? to.put(INT.const, 0) : to.put(FLOAT.const).float(0)).put(OP.end);
  });
  const last = imports.length + functions.length - 1;
  section(SECTION.export, ['run'], (to, name) => to.name(name).put(EXTERNAL.function).integer(last));
  section(SECTION.code, functions, (to, { locals, code }) => {
    const body = new Bytes();
    body.list(locals, (type) => body.put(1, type));
    to.sized(body.append(code).put(OP.end).written);
  });
  return module.written.slice();
}
