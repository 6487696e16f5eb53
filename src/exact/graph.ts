import { InputError } from '../base/diagnostics.js';
import { LIMITS } from '../base/limits.js';
import type { Weights } from '../dice/pool.js';
import type { Fault } from '../ir/program.js';
import type { Accounts } from './accounts.js';
import { causesIn } from './causes.js';
import { grown } from './grown.js';
import type { SolverProblem } from './problem.js';
import { States } from './states.js';
import type { Stepper, Stop } from './stepper.js';
import { type Accountant, END } from './stretches.js';
import { TransitionCache } from './transition-cache.js';

/**
 * So many dice are followed from one node, and the next is then a node too. From such a node few are followed, since
 * its neighbors would come to the same ones.
 */
const MOST_DICE = 50_000;
const FEW_DICE = 16;
/** A run of dice that could go on for ever, as when they explode, is cut off once it is this unlikely. */
const UNLIKELY = 1e-19;

/** The effort of a stretch, of finding a node and of making one, on top of that for each word of the state. */
const [STRETCH, FINDING, MAKING] = [8, 16, 64];
const EFFORT_BETWEEN_CHECKS = 100_000;

/**
 * The states at which fights meet, and the chance of going from each to the next. It grows as it is asked about.
 * An edge leads to a node or, if its target is negative, to an account.
 */
export class Graph implements Accountant {
  readonly nodes = new States();
  targets = new Int32Array(4096);
  chances = new Float64Array(4096);
  edges = 0;
  /** A measure of the work done so far, which is the same on every computer. */
  effort = 0;
  private nextCheck = 0;
  private bytesBeside = 0;

  private readonly cache: TransitionCache;
  /** The dice on the way from one node, the chance that waits at each, and the order in which to roll them. */
  private readonly dice = new States();
  private waiting = new Float64Array(256);
  private queue = new Int32Array(256);
  private queued = 0;
  private mostDice = 0;
  /** The chance of the way that is being followed. */
  private chance = 1;
  private firstEdge = 0;
  /** The latest edge to each node and to each account, so that all ways from one node to another make one edge. */
  private edgeToNode = new Int32Array(1024);
  private edgeToAccount = new Int32Array(1024);

  /** `onNode` hears of each new node while its state is in memory, and says how many bytes it keeps for it. */
  constructor(
    private readonly stepper: Stepper,
    private readonly problem: SolverProblem,
    private readonly accounts: Accounts,
    private readonly onNode: (node: number, stop: Stop) => number,
  ) {
    this.cache = new TransitionCache(stepper.layout.memory.words);
  }

  /** Appends the edges from the start of the fight. */
  begin(): void {
    this.stepper.layout.memory.words.fill(0);
    this.open(MOST_DICE);
    this.setOut(this.stepper.start.run(0, this));
  }

  /** Appends the edges from a node. `face` is for the top of a round. */
  expand(node: number, face: number): void {
    const stop = this.recall(node);
    this.open(stop.isDie ? FEW_DICE : MOST_DICE);
    this.setOut(stop.isDie || stop.isStream ? stop.id : stop.run(face, this));
  }

  keepWithinLimits(): void {
    const { nodes, stepper } = this;
    const bytes = nodes.bytes + this.bytesBeside + this.dice.bytes + this.cache.bytes + 12 * this.edges + stepper.bytes;
    if (bytes > LIMITS.exactBytes || this.effort > this.problem.mostEffort)
      this.problem.refuseTooLarge(causesIn(stepper, nodes));
    this.nextCheck = this.effort + EFFORT_BETWEEN_CHECKS;
  }

  add(account: number, value: number): void {
    if (value === 0) return;
    if (account >= this.edgeToAccount.length) this.edgeToAccount = grown(this.edgeToAccount, account + 1);
    this.edgeToAccount[account] = this.link(~account, this.edgeToAccount[account]!, this.chance * value);
  }

  bin(histogram: number, value: number): void {
    this.add(this.accounts.ofBin(histogram, value), 1);
  }

  addRound(counter: number): void {
    this.add(this.accounts.ofRoundAdded(counter), 1);
  }

  binRound(histogram: number): void {
    this.add(this.accounts.ofRoundBinned(histogram), 1);
  }

  spend(steps: number): void {
    this.effort += steps;
  }

  fail({ at, cause, mend }: Fault, value: number): never {
    throw new InputError([{ at, cause: cause(value), mend }, { cause: this.problem.faultNote }]);
  }

  private recall(node: number): Stop {
    const stop = this.stepper.stop(this.nodes.stopOf(node));
    this.nodes.recall(node, stop);
    return stop;
  }

  private open(mostDice: number): void {
    this.dice.clear();
    this.queued = 0;
    this.mostDice = mostDice;
    this.chance = 1;
    this.firstEdge = this.edges;
  }

  /** Takes on a fight that has not yet split, and so needs no node at the first stream that it comes to. */
  private setOut(reached: number): void {
    const stop = reached === END ? undefined : this.stepper.stop(reached);
    this.firstEdge = this.edges;
    if (stop?.touched && this.cache.find(stop)) {
      this.followCached(stop);
      return;
    }
    this.follow(stop?.isStream ? stop.run(0, this) : reached);
    this.rollAll();
    if (stop?.touched) this.cache.record(this.firstEdge, this.edges);
  }

  private followCached(from: Stop): void {
    const { cache } = this;
    for (let edge = cache.start; edge < cache.end; edge++) {
      const target = this.targets[edge]!;
      this.chance = this.chances[edge]!;
      if (target < 0) {
        this.add(~target, 1);
      } else {
        const stop = this.recall(target);
        cache.adapt(from);
        this.arrive(stop);
      }
    }
  }

  /** Adds to the edge from the open node to a target, and gives which that is. */
  private link(target: number, latest: number, amount: number): number {
    if (latest >= this.firstEdge && latest < this.edges && this.targets[latest] === target) {
      this.chances[latest]! += amount;
      return latest;
    }
    if (this.edges === this.targets.length) {
      this.targets = grown(this.targets);
      this.chances = grown(this.chances);
    }
    this.targets[this.edges] = target;
    this.chances[this.edges] = amount;
    return this.edges++;
  }

  /** Takes note of the fight that is in memory, at the stop that it has reached. */
  private follow(reached: number): void {
    if (this.effort > this.nextCheck) this.keepWithinLimits();
    this.effort += STRETCH;
    if (reached === END) return;
    const stop = this.stepper.stop(reached);
    if (stop.isInLoop && this.chance < UNLIKELY) this.add(this.accounts.ofCutOff, 1);
    else if (stop.isDie && this.queued < this.mostDice) this.wait(stop);
    else this.arrive(stop);
  }

  private arrive(stop: Stop): void {
    const known = this.nodes.count;
    const node = this.nodes.find(stop);
    this.effort += FINDING + stop.length;
    if (node === known) {
      if (node === this.edgeToNode.length) this.edgeToNode = grown(this.edgeToNode);
      this.effort += MAKING;
      this.bytesBeside += this.onNode(node, stop);
    }
    this.edgeToNode[node] = this.link(node, this.edgeToNode[node]!, this.chance);
  }

  private wait(stop: Stop): void {
    const die = this.dice.find(stop);
    this.effort += stop.length;
    if (die === this.waiting.length) this.waiting = grown(this.waiting);
    if (this.queued === this.queue.length) this.queue = grown(this.queue);
    if (this.waiting[die] === 0) this.queue[this.queued++] = die;
    this.waiting[die]! += this.chance;
  }

  private rollWeighted(die: number, stop: Stop, { weights, cutOff }: Weights, chance: number): void {
    this.chance = chance;
    this.add(this.accounts.ofCutOff, cutOff);
    for (let face = 1; face <= weights.length; face++) {
      if (weights[face - 1] === 0) continue;
      this.dice.recall(die, stop);
      const last = stop.lastLike(face, weights.length);
      let weight = 0;
      for (let like = face; like <= last; like++) weight += weights[like - 1]!;
      this.chance = chance * weight;
      // Too small a chance rounds to 0, which is the mark of a state at which nothing waits.
      if (this.chance > 0) this.follow(stop.run(face, this));
      face = last;
    }
  }

  /** First come, first rolled, so that all the ways to one total have met before the next die is added to it. */
  private rollAll(): void {
    const { dice } = this;
    for (let place = 0; place < this.queued; place++) {
      const die = this.queue[place]!;
      const stop = this.stepper.stop(dice.stopOf(die));
      const chance = this.waiting[die]!;
      this.waiting[die] = 0;
      dice.recall(die, stop);
      const size = stop.size();
      this.effort += size;
      if (stop.pool) {
        this.rollWeighted(die, stop, stop.pool, chance);
        continue;
      }
      for (let face = 1; face <= size; ) {
        if (face > 1) dice.recall(die, stop);
        const last = stop.lastLike(face, size);
        this.chance = (chance * (last - face + 1)) / size;
        this.follow(stop.run(face, this));
        face = last + 1;
      }
    }
  }
}
