const MOST_GROWTH = 4;

/** How much load a thread gets through in a given time, going by the main thread's last slice. */
export class Pace {
  private rate = 0;
  private largest = 0;

  get isKnown(): boolean {
    return this.rate > 0;
  }

  /** A slice too short to time well is trusted only so far. */
  loadFor(milliseconds: number): number {
    return Math.min(this.rate * milliseconds, this.largest * MOST_GROWTH);
  }

  /** It is 0 until a slice has been timed. */
  millisecondsFor(load: number): number {
    return this.rate === 0 ? 0 : load / this.rate;
  }

  note(load: number, milliseconds: number): void {
    if (load === 0) return;
    this.rate = load / Math.max(milliseconds, 0.001);
    this.largest = Math.max(this.largest, load);
  }
}
