import { grown } from './grown.js';
import { States } from './states.js';
import type { Stop } from './stepper.js';

/**
 * Remembers how each turn came out, by just the part of the state that it can touch. A blow at an orc with 5 HP goes
 * the same ways whatever its attacker has left, so its dice are followed once.
 */
export class TransitionCache {
  private readonly situations = new States();
  /** For each situation, where its edges start and end. */
  private spans = new Int32Array(1024);
  private situation = 0;
  private readonly saved: Int32Array;

  constructor(private readonly memory: Int32Array) {
    this.saved = new Int32Array(memory.length);
  }

  get bytes(): number {
    return this.situations.bytes + 8 * this.situations.count;
  }

  get start(): number {
    return this.spans[2 * this.situation]!;
  }

  get end(): number {
    return this.spans[2 * this.situation + 1]!;
  }

  /** Looks up the state that is in memory. If it is not there, it must be worked out and then recorded. */
  find({ touched, untouched }: Stop): boolean {
    const known = this.situations.count;
    this.situation = this.situations.find(touched!);
    if (this.situation === known) return false;
    for (let place = 0; place < untouched.length; place += 2) {
      this.saved[place / 2] = this.memory[untouched[place]!]! & untouched[place + 1]!;
    }
    return true;
  }

  record(start: number, end: number): void {
    if (2 * this.situation === this.spans.length) this.spans = grown(this.spans);
    this.spans[2 * this.situation] = start;
    this.spans[2 * this.situation + 1] = end;
  }

  /** Turns one of the cached outcomes, which is in memory, into that of the state that was looked up. */
  adapt({ untouched }: Stop): void {
    const { memory, saved } = this;
    for (let place = 0; place < untouched.length; place += 2) {
      const word = untouched[place]!;
      memory[word] = (memory[word]! & ~untouched[place + 1]!) | saved[place / 2]!;
    }
  }
}
