/** Unpacks zips and links a bite at a time, so that a limit holds on the real bytes, whatever sizes are declared. */
import { Inflate, strFromU8 } from 'fflate';

/** Deflate packs at most about 1,000 to 1, so one bite unpacks to 8 MB at most. */
const BITE = 8192;

/** Hears of each piece that is unpacked, and throws once there is too much. */
export type ByteCounter = (bytes: number) => void;

export function inflated(packed: Uint8Array, count: ByteCounter): Uint8Array {
  const pieces: Uint8Array[] = [];
  let size = 0;
  const inflate = new Inflate((piece) => {
    count(piece.length);
    size += piece.length;
    pieces.push(piece);
  });
  for (let at = 0; at < packed.length; at += BITE)
    inflate.push(packed.subarray(at, at + BITE), at + BITE >= packed.length);
  const whole = new Uint8Array(size);
  for (const piece of pieces.toReversed()) {
    size -= piece.length;
    whole.set(piece, size);
  }
  return whole;
}

export interface ZipEntry {
  readonly name: string;
  unpack(count: ByteCounter): Uint8Array;
}

const [END, END_64, ENTRY] = [0x06054b50, 0x07064b50, 0x02014b50];
const [STORED, DEFLATED] = [0, 8];
const IN_ZIP_64 = 0xffffffff;

/**
 * The files in a zip's directory. Throws if it is no zip. fflate's own readers will not do: one trusts declared sizes,
 * and the other can take a workbook's inner files for those of the zip that holds it.
 */
export function* zipEntries(bytes: Uint8Array): Generator<ZipEntry> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const u16 = (at: number): number => view.getUint16(at, true);
  const u32 = (at: number): number => view.getUint32(at, true);
  const u64 = (at: number): number => Number(view.getBigUint64(at, true));
  let end = bytes.length - 22;
  while (u32(end) !== END) end--;
  let at = end >= 20 && u32(end - 20) === END_64 ? u64(u64(end - 12) + 48) : u32(end + 16);
  for (; u32(at) === ENTRY; at += 46 + u16(at + 28) + u16(at + 30) + u16(at + 32)) {
    const [flags, method] = [u16(at + 8), u16(at + 10)];
    let extra = at + 46 + u16(at + 28);
    const name = strFromU8(bytes.subarray(at + 46, extra), !(flags & 0x800));
    const fields = [u32(at + 24), u32(at + 20), u32(at + 42)];
    while (fields.includes(IN_ZIP_64) && u16(extra) !== 1) extra += 4 + u16(extra + 2);
    const [, size, header] = fields.map((field, place) => {
      const earlier = fields.slice(0, place).filter((other) => other === IN_ZIP_64).length;
      return field === IN_ZIP_64 ? u64(extra + 4 + 8 * earlier) : field;
    }) as [number, number, number];
    const unpack = (count: ByteCounter): Uint8Array => {
      if (flags & 1 || (method !== STORED && method !== DEFLATED)) throw new Error(`${name} cannot be unpacked.`);
      const from = header + 30 + u16(header + 26) + u16(header + 28);
      const packed = bytes.subarray(from, from + size);
      if (method === DEFLATED) return inflated(packed, count);
      count(packed.length);
      return packed.slice();
    };
    yield { name, unpack };
  }
}
