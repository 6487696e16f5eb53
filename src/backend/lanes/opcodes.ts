/** As many of WebAssembly's SIMD instructions as lanes use. Each follows `PREFIX`. */
export const PREFIX = 0xfd;

// biome-ignore format: a line for each family
export const V = {
  load: 0, store: 11, const: 12, swizzle: 14,
  not: 77, and: 78, andNot: 79, or: 80, xor: 81, bitSelect: 82, anyTrue: 83,
} as const;

// biome-ignore format: a line for each family
export const I8 = {
  loadLane: 84, splat: 15, eq: 35, lt: 37, le: 41, abs: 96, neg: 97, bitmask: 100, narrow: 101, shrS: 108,
  add: 110, addSat: 111, sub: 113, subSat: 114, min: 118, minU: 119, max: 120,
  extendLow: 135, extendHigh: 136, extMulLow: 156, extMulHigh: 157,
} as const;

/** `narrow` gives this shape from the next wider one, and `extend` and `extMul` give that from this. */
// biome-ignore format: a line for each family
export const I16 = {
  loadLane: 85, splat: 16, eq: 45, lt: 47, le: 51, abs: 128, neg: 129, bitmask: 132, narrow: 133, shrS: 140,
  add: 142, addSat: 143, sub: 145, subSat: 146, mul: 149, min: 150, minU: 151, max: 152,
  extendLow: 167, extendHigh: 168, extMulLow: 188, extMulHigh: 189, dot: 186,
} as const;

// biome-ignore format: a line for each family
export const I32X4 = {
  splat: 17, lt: 57, ltU: 58, shrU: 173, add: 174, mul: 181, minU: 183,
} as const;

export const F32X4 = { floor: 104, div: 231, toInt: 248, fromInt: 250 } as const;

/** How a vector is cut into lanes, one for each fight. */
export interface LaneShape {
  readonly lanes: 8 | 16;
  /** In bytes. */
  readonly width: 1 | 2;
  readonly lowest: number;
  readonly highest: number;
  readonly ops: typeof I8 | typeof I16;
}

/** Narrowest first. */
export const LANE_SHAPES: readonly LaneShape[] = [
  { lanes: 16, width: 1, lowest: -128, highest: 127, ops: I8 },
  { lanes: 8, width: 2, lowest: -32_768, highest: 32_767, ops: I16 },
];
