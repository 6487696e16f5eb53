/** Steps over lanes. A branch that lanes disagree on becomes a mask, and an arm that none of them takes may be skipped. */
import { atMost, below, load, not, plus } from '../../ir/ops.js';
import type { Block, Expr, Label, Step, StepOf, Variable } from '../../ir/program.js';
import { isFlag, span } from '../../ir/range.js';
import { someStep, visitSteps } from '../../ir/walk.js';
import { plus32 } from '../generator.js';
import { I32, INT, OP } from '../webassembly/binary.js';
import type { LaneDice } from './dice.js';
import type { Guards } from './guards.js';
import type { Lanes } from './lanes.js';
import type { LaneMemory } from './memory.js';
import { V } from './opcodes.js';
import type { LaneTallies } from './tallies.js';
import type { LaneValues } from './values.js';
import type { Vector, VectorLocal } from './vectors.js';

/** A chunk is given up after so many steps. Its lanes have then spent no more, which is well within a fight's limit. */
const FUEL = 200_000;

export interface LaneParts {
  readonly lanes: Lanes;
  readonly memory: LaneMemory;
  readonly values: LaneValues;
  readonly dice: LaneDice;
  readonly tallies: LaneTallies;
  readonly guards: Guards;
}

const hasDice = (block: Block): boolean => someStep(block, ({ kind }) => kind === 'die');

export class LaneSteps {
  readonly spent: Variable = { op: 'variable', name: 'spent', changes: true, range: span(0, 2 ** 30, true) };
  /** For each open label that lanes leave apart, the mask of those that have left. */
  private readonly gone = new Map<Label, VectorLocal>();
  /** The variables that are known to be still 0 in every lane. */
  private readonly unassigned = new Set<Variable>();
  private readonly lanes: Lanes;
  private readonly values: LaneValues;

  /** `givenUp` is the label that ends the chunk. */
  constructor(
    private readonly parts: LaneParts,
    private readonly givenUp: Label,
  ) {
    this.lanes = parts.lanes;
    this.values = parts.values;
  }

  block(block: Block): void {
    const { lanes } = this;
    lanes.scope(() => this.from(block, 0));
    for (const step of block) {
      if (step.kind === 'declare' && !lanes.divergence.varying.has(step.variable)) {
        lanes.scalar.giveBack(lanes.scalar.registerOf(step.variable));
      }
    }
  }

  private from(block: Block, start: number): void {
    for (let place = start; place < block.length; place++) {
      const step = block[place]!;
      if (step.kind === 'declare') this.declare(step.variable);
      else this.lanes.scope(() => this.step(step));
      const left = this.labelsLeftBy([step]);
      if (left.length === 0 || place === block.length - 1) continue;
      this.under(this.without(left), block.slice(place + 1), () => this.from(block, place + 1));
      return;
    }
  }

  /** The labels outside these steps that some lanes may leave by, and not all. */
  private labelsLeftBy(block: Block): Label[] {
    const left = new Set<Label>();
    visitSteps(block, (step) => {
      if (step.kind === 'exit' && this.lanes.divergence.partialExits.has(step) && this.gone.has(step.label))
        left.add(step.label);
    });
    return [...left];
  }

  private without(labels: readonly Label[], mask: Vector = this.lanes.mask): Vector {
    return labels.reduce<Vector>((rest, label) => this.lanes.op(V.andNot, rest, this.gone.get(label)!.get), mask);
  }

  /** Has `write` write these steps for the lanes of the mask. */
  private under(mask: Vector, steps: Block, write: () => void): void {
    const { lanes, guards } = this.parts;
    const outer = lanes.active;
    lanes.active = lanes.hold(mask);
    guards.around(
      someStep(steps, ({ kind }) => kind === 'loop' || kind === 'for'),
      write,
    );
    lanes.active = outer;
  }

  private declare(variable: Variable): void {
    const { lanes, memory } = this.parts;
    this.unassigned.add(variable);
    if (!lanes.divergence.varying.has(variable)) lanes.scalar.step({ kind: 'declare', variable });
    else if (memory.rangeOf(variable).whole) memory.locals.set(variable, lanes.local(lanes.zero));
    else for (let row = 0; row < lanes.shape.lanes / 2; row++) lanes.store(memory.rowsOf(variable), row, 0, lanes.zero);
  }

  private assign(step: StepOf<'set' | 'die'>, value: Vector): void {
    const { lanes, memory } = this.parts;
    const local = memory.locals.get(step.variable)!;
    const old = this.unassigned.delete(step.variable) ? lanes.zero : local.get;
    local.set(lanes.divergence.masked.has(step) ? lanes.blend(value, old) : value);
  }

  private set(step: StepOf<'set'>): void {
    const { lanes, memory, values } = this.parts;
    const { variable, value } = step;
    const range = memory.rangeOf(variable);
    if (!lanes.divergence.varying.has(variable)) lanes.scalar.step(step);
    else if (range.whole) this.assign(step, isFlag(range) ? values.mask(value) : values.value(value));
    else {
      const exprsFor = memory.forOneLane([value]);
      lanes.eachLane((b, lane) => b.store(memory.rowsOf(variable), lane, exprsFor(lane)[0]!));
    }
  }

  private store(step: StepOf<'store'>): void {
    const { lanes, memory, values } = this.parts;
    const { table, index, value } = step;
    if (!lanes.divergence.varying.has(table)) {
      lanes.scalar.step(step);
      const packed = memory.packed.get(table);
      if (packed) lanes.scalarly((b) => b.store(packed, index, load(table, index)));
    } else if (!values.scatter(table, index, value, lanes.divergence.masked.has(step))) {
      const exprsFor = memory.forOneLane([index, value]);
      lanes.eachLane((b, lane) => {
        const [place, given] = exprsFor(lane) as [Expr, Expr];
        memory.put(b, memory.rowsOf(table), memory.entry(table, place, lane), given);
      });
    }
  }

  private die(step: StepOf<'die'>): void {
    const { lanes, memory, dice } = this.parts;
    const face = dice.roll(step.size);
    this.assign(step, isFlag(memory.rangeOf(step.variable)) ? lanes.op(lanes.shape.ops.neg, face) : face);
  }

  private spend(amount: Expr): void {
    const { lanes, spent } = this;
    const isUniform = lanes.divergence.isUniform(amount);
    // Evaluating it in lanes notes the trouble of an amount that does not fit.
    if (!isUniform) lanes.hold(this.values.value(amount));
    const most = Math.min(this.values.rangeOf(amount).highest, isUniform ? FUEL + 1 : lanes.shape.highest);
    lanes.scalarly((b) => {
      b.set(spent, plus32(spent, Math.ceil(most)));
      b.if(not(atMost(spent, FUEL)), () => {
        b.set(lanes.hasTrouble, 1);
        b.exit(this.givenUp);
      });
    });
  }

  private branch({ test, yes, no }: StepOf<'if'>): void {
    const { lanes, dice } = this.parts;
    const before = dice.position;
    const positions = [before, before];
    const arm = (block: Block, place: number) => (): void => {
      dice.position = before;
      this.block(block);
      positions[place] = dice.position;
    };
    if (lanes.divergence.isUniform(test)) {
      lanes.scalar.write(test, I32);
      lanes.scalar.nested(OP.if, undefined, () => {
        arm(yes, 0)();
        if (no.length > 0) lanes.scalar.code.put(OP.else);
        arm(no, 1)();
      });
    } else {
      const holds = lanes.hold(this.values.mask(test));
      if (yes.length > 0) this.under(lanes.narrowed(holds), yes, arm(yes, 0));
      if (no.length > 0) this.under(lanes.op(V.andNot, lanes.mask, holds), no, arm(no, 1));
    }
    const isSure = positions.every((position) => position.isSure && position.dice === positions[0]!.dice);
    dice.position = { dice: Math.max(...positions.map((position) => position.dice)), isSure };
  }

  /** Opens a block or a loop, which lanes may leave apart. */
  private labeled({ label, body }: StepOf<'block' | 'loop' | 'for'>, write: () => void): void {
    const { lanes, dice } = this.parts;
    const exits: Step[] = [];
    visitSteps(body, (step) => step.kind === 'exit' && step.label === label && exits.push(step));
    if (exits.some((exit) => lanes.divergence.partialExits.has(exit))) this.gone.set(label, lanes.local(lanes.zero));
    lanes.scalar.nested(OP.block, label, write);
    this.gone.delete(label);
    if (hasDice(body)) dice.position = { ...dice.position, isSure: false };
  }

  /** Writes passes for as long as any lane goes on. `stays` writes a test at the top, and may give a mask for it. */
  private repeat(step: StepOf<'loop' | 'for'>, stays: () => Vector | undefined, next: () => void): void {
    const { lanes, dice } = this.parts;
    const { scalar } = lanes;
    const [outer, wasInLoop] = [lanes.active, dice.isInLoop];
    dice.isInLoop = true;
    this.unassigned.clear();
    this.labeled(step, () =>
      lanes.loop(() => {
        const [test, left] = [stays(), this.labelsLeftBy(step.body)];
        if (test || left.length > 0) {
          lanes.active = lanes.hold(this.without(left, test ? lanes.narrowed(test) : lanes.mask));
          lanes.op(V.anyTrue, lanes.active)();
          scalar.code.put(INT.eqz);
          scalar.branch(OP.brIf, step.label);
        }
        this.block(step.body);
        next();
        scalar.code.put(OP.br, 0);
      }),
    );
    lanes.active = outer;
    dice.isInLoop = wasInLoop;
  }

  private count(step: StepOf<'for'>): void {
    const { lanes, memory, values } = this.parts;
    const { scalar, divergence } = lanes;
    const { variable, from, to, label } = step;
    if (divergence.varying.has(variable)) {
      const [index, end] = [lanes.local(values.value(from)), lanes.hold(values.value(to))];
      const { lt, subSat, neg } = lanes.shape.ops;
      const shown = isFlag(memory.rangeOf(variable)) ? lanes.op(neg, index.get) : index.get;
      memory.locals.set(variable, { ...index, get: shown });
      this.repeat(
        step,
        () => lanes.op(lt, index.get, end),
        () => index.set(lanes.op(subSat, index.get, lanes.splat(-1))),
      );
      return;
    }
    // It goes one past its range.
    const { lowest, highest } = memory.rangeOf(variable);
    const index: Variable = { op: 'variable', name: 'index', changes: true, range: span(lowest, highest + 1, true) };
    const stays = (): Vector | undefined => {
      scalar.step({ kind: 'set', variable, value: index });
      if (!divergence.isUniform(to)) return values.mask(below(index, to));
      lanes.scalarly((b) => b.exitUnless(below(index, to), label));
      return undefined;
    };
    for (const declared of [index, variable]) scalar.step({ kind: 'declare', variable: declared });
    scalar.step({ kind: 'set', variable: index, value: from });
    this.repeat(step, stays, () => scalar.step({ kind: 'set', variable: index, value: plus(variable, 1) }));
    scalar.giveBack(scalar.registerOf(index), scalar.registerOf(variable));
  }

  private exit(step: StepOf<'exit'>): void {
    const { lanes } = this;
    const gone = lanes.divergence.partialExits.has(step) && this.gone.get(step.label);
    if (gone) gone.set(lanes.op(V.or, gone.get, lanes.mask));
    else lanes.scalar.step(step);
  }

  private step(step: Step): void {
    const { lanes, dice, tallies } = this.parts;
    if (step.kind === 'set') this.set(step);
    else if (step.kind === 'store') this.store(step);
    else if (step.kind === 'die') this.die(step);
    else if (step.kind === 'if') this.branch(step);
    else if (step.kind === 'for') this.count(step);
    else if (step.kind === 'exit') this.exit(step);
    else if (step.kind === 'spend') this.spend(step.value);
    else if (step.kind === 'block') this.labeled(step, () => this.block(step.body));
    else if (step.kind === 'add' || step.kind === 'bin' || step.kind === 'peak')
      tallies[step.kind](step.index, step.value);
    // Only long lists are copied, and those are left to the scalar path.
    else if (step.kind === 'fail' || step.kind === 'copy') lanes.spoil(lanes.mask);
    // Lanes that have gone wrong may never leave a loop.
    else if (step.kind === 'loop')
      this.repeat(
        step as StepOf<'loop'>,
        () => undefined,
        () => this.spend(1),
      );
    else if (step.kind === 'stream') {
      dice.openStream(step.keys);
      this.block(step.body);
    } else if (step.kind === 'call') throw new Error('Lanes were given a call.');
  }
}
