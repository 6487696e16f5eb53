import type { Label, SolverStep } from '../ir/program.js';
import { blocksOf, mapBlocks } from '../ir/walk.js';
import type { SolverBlock } from './program.js';

/** Where a step stands. */
export interface Position {
  readonly block: SolverBlock;
  readonly index: number;
  /** The step whose block that is. */
  readonly owner: SolverStep | undefined;
  /** Its place among all steps, as they are written. */
  readonly order: number;
}

const copyOf = (block: SolverBlock): SolverBlock => block.map((step) => ({ ...mapBlocks(step, copyOf) }));

/** A program in which each step stands once, so that a fight can be stopped at a step and taken up from there. */
export class Outline {
  readonly program: SolverBlock;
  private readonly positions = new Map<SolverStep, Position>();

  constructor(program: SolverBlock) {
    this.program = copyOf(program);
    this.enter(this.program, undefined);
  }

  positionOf(step: SolverStep): Position {
    return this.positions.get(step)!;
  }

  /** The steps that hold this one, the outermost first. */
  around(step: SolverStep): SolverStep[] {
    const { owner } = this.positionOf(step);
    return owner ? [...this.around(owner), owner] : [];
  }

  /** The block or loop that an exit leaves. */
  left(exit: SolverStep & { readonly label: Label }): SolverStep {
    return this.around(exit).findLast((step) => 'label' in step && step.label === exit.label)!;
  }

  private enter(block: SolverBlock, owner: SolverStep | undefined): void {
    for (const [index, step] of block.entries()) {
      this.positions.set(step, { block, index, owner, order: this.positions.size });
      for (const inner of blocksOf(step)) this.enter(inner, step);
    }
  }
}
