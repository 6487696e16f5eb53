import { LIMITS } from '../base/limits.js';

/** A copy of the array with more room. Much more costs little, since memory is only taken up as it is written. */
export function grown<T extends Int32Array | Float64Array>(array: T, atLeast = 0): T {
  // A large array gets all the room that there is, so that a huge one is never copied.
  const all = LIMITS.exactBytes / array.BYTES_PER_ELEMENT;
  const length = array.length * 16 < all ? array.length * 4 : Math.max(all, array.length * 2);
  const wider = new (array.constructor as new (length: number) => T)(Math.max(atLeast, length));
  wider.set(array);
  return wider;
}
