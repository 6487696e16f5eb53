import { grown } from './grown.js';
import type { Packer } from './packer.js';

/** A state's record opens with its number, its bucket and the id of its stop, and goes on with its words. */
const [NUMBER, BUCKET, STOP, WORDS] = [0, 1, 2, 3];

/** Numbers the states of a fight from 0 as they come up, so that equal ones are one. */
export class States {
  count = 0;
  private records = new Int32Array(4096);
  /** It starts past 0, which stands for an empty bucket. */
  private used = 1;
  private starts = new Int32Array(1024);
  /** An open hash table of pairs: a state's hash, then where its record starts. */
  private buckets = new Int32Array(2048);

  get bytes(): number {
    return 4 * (this.used + this.count + this.buckets.length);
  }

  /** The number of the state that is in memory. A new one gets the next. */
  find(packer: Packer): number {
    const { used, buckets } = this;
    const length = WORDS + packer.length;
    if (used + length > this.records.length) this.records = grown(this.records, used + length);
    const { records } = this;
    records[used + STOP] = packer.id;
    const hash = packer.pack(records, used + WORDS);
    const mask = buckets.length - 2;
    let bucket = (hash << 1) & mask;
    for (; buckets[bucket + 1] !== 0; bucket = (bucket + 2) & mask) {
      if (buckets[bucket] !== hash) continue;
      const start = buckets[bucket + 1]!;
      let place = STOP;
      while (place < length && records[start + place] === records[used + place]) place++;
      if (place === length) return records[start + NUMBER]!;
    }
    return this.enter(bucket, hash, length);
  }

  stopOf(state: number): number {
    return this.records[this.starts[state]! + STOP]!;
  }

  /** Puts a state back in memory. */
  recall(state: number, packer: Packer): void {
    packer.unpack(this.records, this.starts[state]! + WORDS);
  }

  clear(): void {
    const { buckets, records, starts } = this;
    for (let state = 0; state < this.count; state++) buckets[records[starts[state]! + BUCKET]! + 1] = 0;
    this.count = 0;
    this.used = 1;
  }

  private enter(bucket: number, hash: number, length: number): number {
    const { count, used } = this;
    if (count === this.starts.length) this.starts = grown(this.starts);
    this.starts[count] = used;
    this.records[used + NUMBER] = count;
    this.put(bucket, hash, used);
    this.used += length;
    if (++this.count * 4 > this.buckets.length) this.spread();
    return count;
  }

  private put(bucket: number, hash: number, start: number): void {
    this.buckets[bucket] = hash;
    this.buckets[bucket + 1] = start;
    this.records[start + BUCKET] = bucket;
  }

  private spread(): void {
    const old = this.buckets;
    this.buckets = new Int32Array(old.length * 2);
    const mask = this.buckets.length - 2;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let bucket = (old[from]! << 1) & mask;
      while (this.buckets[bucket + 1] !== 0) bucket = (bucket + 2) & mask;
      this.put(bucket, old[from]!, old[from + 1]!);
    }
  }
}
