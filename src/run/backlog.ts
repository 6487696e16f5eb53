import { BLOCK } from '../backend/machine.js';
import type { Cell } from '../fight/cell.js';
import { mostOf } from '../fight/cell.js';
import { addTallies, type Tally } from '../tally/tally.js';
import type { Batch } from './task.js';

/** A stretch of the batch with this index. */
export interface Piece extends Batch {
  readonly batch: number;
}

export interface Progress {
  /** What both count: fights over all cells, or cells where they are solved exactly. */
  readonly unit: 'fights' | 'cells';
  readonly done: number;
  readonly total: number;
}

/** A rough guide to what one fight costs beside those of other cells. */
function headCount({ sides, campaign }: Cell): number {
  const counts = sides.flatMap(({ squads }) => squads.map(({ count }) => count));
  const members = counts.reduce<number>((sum, count) => sum + mostOf(count), 1);
  return members * (campaign?.encounters.length ?? 1);
}

/** Large fights are dealt fewer at a time than a block, so that no piece keeps its thread from Ctrl-C for long. */
const HEADS_IN_A_GRAIN = 32_768;

/** A power of two, so that it fills whole chunks of lanes. */
const grainFor = (heads: number): number => 2 ** Math.max(0, Math.floor(Math.log2(HEADS_IN_A_GRAIN / heads)));

/** In grains. It is short, since someone is waiting for the first figures. */
const FIRST_PASS = 1 / 4;

function fightsIn({ group, from, to }: Batch): number {
  return group.length * (to - from);
}

/** The batches in the order in which they are run. If they advance `together`, each pass doubles their fights. */
function stretchesOf(batches: readonly Batch[], grains: readonly number[], together: boolean): Piece[] {
  const whole = batches.map((batch, index) => ({ ...batch, batch: index }));
  if (!together) return whole;
  const stretches: Piece[] = [];
  for (let left = whole, grainsEach = FIRST_PASS; left.length > 0; grainsEach *= 2) {
    const endOf = ({ batch, to }: Piece): number =>
      Math.min(to, batches[batch]!.from + Math.ceil(grainsEach * grains[batch]!));
    for (const piece of left) stretches.push({ ...piece, to: endOf(piece) });
    left = left.map((piece) => ({ ...piece, from: endOf(piece) })).filter(({ from, to }) => from < to);
  }
  return stretches;
}

/** Cuts batches into pieces, in order, and adds up the tallies that come back, in any order. */
export class Backlog {
  readonly tallies: Tally[][];
  /** The load that is yet to be taken. A load is fights times head-count. */
  load = 0;
  /** The earliest piece in which the rules broke. */
  broken: Piece | undefined;
  private readonly stretches: readonly Piece[];
  private readonly weights: readonly number[];
  /** For each batch, the fewest fights that are cut from it. */
  private readonly grains: readonly number[];
  private readonly total: number;
  private done = 0;
  /** How many batches that have fights have no tally yet. */
  private unbegun: number;
  private next = 0;
  private from: number;

  constructor(cells: readonly Cell[], batches: readonly Batch[], together = false) {
    this.tallies = batches.map(() => []);
    const heads = batches.map(({ group }) => group.map((cell) => headCount(cells[cell]!)));
    this.weights = heads.map((counts) => counts.reduce((sum, count) => sum + count, 0));
    this.grains = heads.map((counts) => counts.reduce((grain, count) => Math.min(grain, grainFor(count)), BLOCK));
    this.stretches = stretchesOf(batches, this.grains, together);
    this.unbegun = batches.filter((batch) => fightsIn(batch) > 0).length;
    this.total = batches.reduce((sum, batch) => sum + fightsIn(batch), 0);
    this.from = batches[0]?.from ?? 0;
    for (const [index, { from, to }] of batches.entries()) this.load += (to - from) * this.weights[index]!;
  }

  get isEmpty(): boolean {
    return this.next === this.stretches.length;
  }

  get nextGroupSize(): number {
    return this.stretches[this.next]!.group.length;
  }

  get hasBegunAll(): boolean {
    return this.unbegun === 0;
  }

  get progress(): Progress {
    return { unit: 'fights', done: this.done, total: this.total };
  }

  /** The next pieces: at least one grain, and no more grains than it takes to make up `wanted`. */
  take(wanted: number): { pieces: Piece[]; load: number } {
    const pieces: Piece[] = [];
    let load = 0;
    do {
      const { from } = this;
      const { batch, group, to: end } = this.stretches[this.next]!;
      const [weight, grain] = [this.weights[batch]!, this.grains[batch]!];
      const to = Math.min(end, from + grain * Math.max(1, Math.ceil((wanted - load) / weight / grain)));
      if (to > from) pieces.push({ batch, group, from, to });
      load += (to - from) * weight;
      this.from = to < end ? to : (this.stretches[++this.next]?.from ?? 0);
    } while (load < wanted && !this.isEmpty);
    this.load -= load;
    return { pieces, load };
  }

  record(pieces: readonly Piece[], results: readonly Tally[][]): void {
    for (const [index, tallies] of results.entries()) {
      const piece = pieces[index]!;
      if (this.tallies[piece.batch]!.length === 0) this.unbegun--;
      this.tallies[piece.batch] = addGroups(this.tallies[piece.batch]!, tallies);
      this.done += fightsIn(piece);
    }
    const broken = pieces[results.length];
    if (!broken) return;
    if (!this.broken || (broken.batch - this.broken.batch || broken.from - this.broken.from) < 0) this.broken = broken;
    this.drop();
  }

  /** Gives up whatever has not been taken. */
  drop(): void {
    this.next = this.stretches.length;
  }
}

/** Adds tallies cell by cell. `sum` may be empty. */
export function addGroups(sum: readonly Tally[], more: readonly Tally[]): Tally[] {
  return more.map((tally, index) => (sum[index] ? addTallies(sum[index], tally) : tally));
}
