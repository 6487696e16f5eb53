import { LIMITS } from '../base/limits.js';
import type { Accounts } from './accounts.js';
import { Agenda, type Item } from './agenda.js';
import { causesIn } from './causes.js';
import { Graph } from './graph.js';
import { grown } from './grown.js';
import type { SolverProblem } from './problem.js';
import type { Stepper, Stop } from './stepper.js';
import { OUT_OF_TIME } from './stretches.js';
import { refuseEndless } from './too-large.js';

/** Fights are dropped from a node when their chance is under an even share of this, among all nodes. */
const NEGLIGIBLE = 1e-14;

/** Some 20 ms. */
const EFFORT_BETWEEN_PAUSES = 4_000_000;
/** That of leaving a node, on top of 1 for each edge. */
const LEAVING = 4;
const [BYTES_PER_NODE, BYTES_PER_ITEM] = [36, 4000];
const FIRST_ROOM = 1024;

/** Carries the chance of every state of one cell's fight from its start to its end. It pauses now and then. */
export class Flow {
  private readonly accounts: Accounts;
  private readonly graph: Graph;
  private readonly agenda: Agenda;
  private readonly items: Item[] = [];
  /** For each node, the chance of the fights that wait there. */
  private waiting = new Float64Array(FIRST_ROOM);
  /** For each node, where its edges start and end. Both are 0 until it has been expanded. */
  private spans = new Int32Array(2 * FIRST_ROOM);
  private nextPause = EFFORT_BETWEEN_PAUSES;

  constructor(
    private readonly stepper: Stepper,
    private readonly problem: SolverProblem,
    effortSoFar: number,
  ) {
    this.accounts = problem.openAccounts(stepper.layout.fight.layout);
    this.agenda = new Agenda(stepper.layout);
    this.graph = new Graph(stepper, problem, this.accounts, (node, stop) => this.enter(node, stop));
    this.graph.effort = effortSoFar;
  }

  get effort(): number {
    return this.graph.effort;
  }

  *solve(): Generator<void, Accounts> {
    this.graph.begin();
    this.spread(1, 0, this.graph.edges);
    yield* this.pass(this.agenda.whole, false);
    const { accounts, problem } = this;
    if (accounts.cutOff > LIMITS.exactCutOff) problem.refuseTooLarge(causesIn(this.stepper, this.graph.nodes));
    return accounts;
  }

  private enter(node: number, stop: Stop): number {
    if (node === this.waiting.length) {
      this.waiting = grown(this.waiting);
      this.spans = grown(this.spans);
    }
    const item = this.agenda.itemAt(stop);
    this.items.push(item);
    return BYTES_PER_NODE + (item.nodes++ === 0 ? BYTES_PER_ITEM : 0);
  }

  /** Moves on every fight that waits in an item, until it has left the item or come round to its top. */
  private *pass(item: Item, isOutOfTime: boolean): Generator<void> {
    item.isDue = false;
    if (item.queued > 0) {
      const nodes = item.queue.slice(0, item.queued);
      const chances = this.take(nodes);
      item.queued = 0;
      for (let place = 0; place < nodes.length; ) {
        place = this.leave(nodes, chances, place, isOutOfTime);
        if (this.graph.effort < this.nextPause) continue;
        this.graph.keepWithinLimits();
        this.nextPause = this.graph.effort + EFFORT_BETWEEN_PAUSES;
        yield;
      }
    }
    for (let part = item.nextDue(undefined); part; part = item.nextDue(part)) {
      if (!part.loop) yield* this.pass(part, isOutOfTime);
      else yield* part.loop === this.stepper.layout.clock.loop ? this.rounds(part) : this.repeat(part);
    }
    item.isDue = item.queued > 0 || item.nextDue(undefined) !== undefined;
  }

  private *rounds(item: Item): Generator<void> {
    const { maxRounds } = this.problem;
    for (let round = 1; item.isDue; round++) {
      yield* this.pass(item, round > maxRounds);
      this.accounts.closeRound(Math.min(round, maxRounds));
    }
  }

  private *repeat(item: Item): Generator<void> {
    for (let passes = 0; item.isDue; passes++) {
      if (passes === LIMITS.exactPasses) refuseEndless(item.loop!);
      yield* this.pass(item, false);
    }
  }

  /** All are taken before any moves on. A round with no stop in it leads straight back here, and must not be fought twice. */
  private take(nodes: Int32Array): Float64Array {
    const { waiting } = this;
    const chances = new Float64Array(nodes.length);
    for (let place = 0; place < nodes.length; place++) {
      chances[place] = waiting[nodes[place]!]!;
      waiting[nodes[place]!] = 0;
    }
    return chances;
  }

  /** Sends on the fights at these nodes, from a place among them until it is time to pause. Gives the place reached. */
  private leave(nodes: Int32Array, chances: Float64Array, from: number, isOutOfTime: boolean): number {
    const { graph, accounts } = this;
    const negligible = NEGLIGIBLE / graph.nodes.count;
    let place = from;
    for (; place < nodes.length && graph.effort < this.nextPause; place++) {
      const node = nodes[place]!;
      const chance = chances[place]!;
      if (chance < negligible) {
        accounts.totals[accounts.ofCutOff]! += chance;
      } else if (this.spans[2 * node + 1]! > 0 && !isOutOfTime) {
        this.spread(chance, this.spans[2 * node]!, this.spans[2 * node + 1]!);
      } else {
        const start = graph.edges;
        graph.expand(node, isOutOfTime ? OUT_OF_TIME : 0);
        this.spread(chance, start, graph.edges);
        if (isOutOfTime) continue;
        this.spans[2 * node] = start;
        this.spans[2 * node + 1] = graph.edges;
      }
    }
    return place;
  }

  private spread(chance: number, start: number, end: number): void {
    const { waiting, graph } = this;
    const { targets, chances } = graph;
    const { totals } = this.accounts;
    graph.effort += end - start + LEAVING;
    for (let edge = start; edge < end; edge++) {
      const target = targets[edge]!;
      const amount = chance * chances[edge]!;
      if (target < 0) {
        totals[~target]! += amount;
      } else {
        if (waiting[target] === 0) this.items[target]!.enqueue(target);
        waiting[target]! += amount;
      }
    }
  }
}
