import type { SolverStep } from '../ir/program.js';
import { grown } from './grown.js';
import type { StateLayout } from './state-layout.js';
import type { Stop } from './stepper.js';

/**
 * A part of the fight: a stop, a loop, or one pass of a counted loop. Working through these in order brings all the
 * ways into a state together before it is left, so that each state is left once in a round.
 */
export class Item {
  /** In order. */
  private readonly parts: Item[] = [];
  /** Whether fights wait here, or anywhere inside. */
  isDue = false;
  /** How many nodes a stop has. */
  nodes = 0;
  /** The nodes at a stop at which fights wait. */
  queue = new Int32Array(16);
  queued = 0;
  private readonly byKey = new Map<number, Item>();

  constructor(
    readonly key: number,
    readonly whole: Item | undefined,
    /** The loop that it stands for, if that goes round until its fights have left it. */
    readonly loop?: SolverStep,
  ) {}

  part(key: number, loop?: SolverStep): Item {
    let part = this.byKey.get(key);
    if (!part) {
      part = new Item(key, this, loop);
      this.byKey.set(key, part);
      this.parts.splice(this.placeAfter(key), 0, part);
    }
    return part;
  }

  /** The first part with fights waiting that comes after `last`. */
  nextDue(last: Item | undefined): Item | undefined {
    let place = last ? this.placeAfter(last.key) : 0;
    while (this.parts[place]?.isDue === false) place++;
    return this.parts[place];
  }

  enqueue(node: number): void {
    if (this.queued === this.queue.length) this.queue = grown(this.queue);
    this.queue[this.queued++] = node;
    if (this.queued === 1) for (let item: Item | undefined = this; item; item = item.whole) item.isDue = true;
  }

  private placeAfter(key: number): number {
    let [low, high] = [0, this.parts.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.parts[middle]!.key > key) high = middle;
      else low = middle + 1;
    }
    return low;
  }
}

export class Agenda {
  readonly whole = new Item(0, undefined);
  /** For each stop, the way to find its item. */
  private readonly finders: (() => Item)[] = [];

  constructor(private readonly layout: StateLayout) {}

  /** The item of the state that is in memory. */
  itemAt({ id, step }: Stop): Item {
    this.finders[id] ??= this.finderFor(step);
    return this.finders[id]();
  }

  private finderFor(stop: SolverStep): () => Item {
    const { outline, clock, memory } = this.layout;
    const loops = [...outline.around(stop), stop].filter((step) => step.kind === 'for' || step.kind === 'loop');
    const levels = loops.map((loop) => {
      const isCounted = loop.kind === 'for' && loop !== clock.loop;
      const index = isCounted ? memory.homes.get(loop.variable)?.row : undefined;
      return { order: outline.positionOf(loop).order, loop: index ? undefined : loop, index };
    });
    const { order } = outline.positionOf(stop);
    return () => {
      let item = this.whole;
      for (const { order, loop, index } of levels) {
        item = item.part(order, loop);
        if (index) item = item.part(index[0]!);
      }
      return item.part(order);
    };
  }
}
