import type { Label, SolverStep } from '../ir/program.js';
import type { SolverBlock } from './program.js';
import type { SlotIndex, Slots } from './slots.js';

/** A backward dataflow analysis: finds a set of slots for each step, from those of the steps that can follow it. */
abstract class BackwardDataflow {
  private readonly entering = new Map<SolverStep, Slots>();
  private readonly leaving = new Map<SolverStep, Slots>();
  private readonly passes = new Map<SolverStep, Slots>();
  private readonly exits = new Map<Label, Slots>();
  private changed = true;

  constructor(protected readonly slots: SlotIndex) {}

  over(program: SolverBlock): this {
    while (this.changed) {
      this.changed = false;
      this.block(program, 0n);
    }
    return this;
  }

  before(step: SolverStep): Slots {
    return this.entering.get(step)!;
  }

  after(step: SolverStep): Slots {
    return this.leaving.get(step)!;
  }

  /** At the top of each pass through a loop. */
  atPass(loop: SolverStep): Slots {
    return this.passes.get(loop) ?? 0n;
  }

  /** The set before a step that holds no other, given the set after it. */
  protected abstract through(step: SolverStep, after: Slots): Slots;

  /** How much of the set at a step, or at the top of a loop's pass, is seen by what leads there. */
  protected seen(_: SolverStep, slots: Slots): Slots {
    return slots;
  }

  private block(block: SolverBlock, atEnd: Slots): Slots {
    return block.reduceRight((after, step) => {
      this.leaving.set(step, after);
      const before = this.step(step, after);
      this.entering.set(step, before);
      return step.kind === 'for' ? before : this.seen(step, before);
    }, atEnd);
  }

  private pass(loop: SolverStep, slots: Slots): Slots {
    if (slots !== this.atPass(loop)) this.changed = true;
    this.passes.set(loop, slots);
    return slots;
  }

  private step(step: SolverStep, after: Slots): Slots {
    const { slots } = this;
    if ('label' in step && step.kind !== 'exit') this.exits.set(step.label, after);
    switch (step.kind) {
      case 'if':
        return slots.read(step) | this.block(step.yes, after) | this.block(step.no, after);
      case 'stream':
      case 'block':
        return this.block(step.body, after);
      case 'loop':
        return this.pass(step, this.block(step.body, this.atPass(step)));
      case 'for': {
        const body = this.block(step.body, this.atPass(step));
        const test = slots.of(step.variable) | slots.read({ ...step, from: 0 });
        return this.through(step, this.pass(step, test | this.seen(step, after | body)));
      }
      case 'exit':
        return this.exits.get(step.label)!;
      default:
        return this.through(step, step.kind === 'fail' ? 0n : after);
    }
  }
}

const ONLY_WRITES = new Set<SolverStep['kind']>(['declare', 'set', 'store', 'copy', 'forget']);

/** What the rest of the fight may still read. All else is left out of its state. */
export class Liveness extends BackwardDataflow {
  /** Whether the step only writes what nothing will read. */
  isIdle(step: SolverStep): boolean {
    return ONLY_WRITES.has(step.kind) && (this.slots.written(step) & this.after(step)) === 0n;
  }

  protected through(step: SolverStep, after: Slots): Slots {
    return this.isIdle(step) ? after : (after & ~this.slots.replaced(step)) | this.slots.read(step);
  }
}

/** What may be read or written before the fight next comes to one of the `borders`. */
export class Reach extends BackwardDataflow {
  constructor(
    slots: SlotIndex,
    private readonly liveness: Liveness,
    private readonly borders: ReadonlySet<SolverStep>,
  ) {
    super(slots);
  }

  protected through(step: SolverStep, after: Slots): Slots {
    return this.liveness.isIdle(step) ? after : after | this.slots.written(step) | this.slots.read(step);
  }

  protected override seen(step: SolverStep, slots: Slots): Slots {
    return this.borders.has(step) ? 0n : slots;
  }
}
