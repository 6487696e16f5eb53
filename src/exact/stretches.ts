/** Writes, as JavaScript, each stretch of a fight: from one stop to whichever it comes to next. */
import { evaluate, JavaScriptWriter } from '../backend/javascript/expressions.js';
import { LIMITS } from '../base/limits.js';
import type { Expr, Fault, Func, Label, SolverStep, Table, Variable } from '../ir/program.js';
import { AssumptionFailed, type Assumptions } from './assumptions.js';
import { effectOf } from './faces.js';
import { buriedIn, type PackedArray, SMALL } from './memory.js';
import type { SolverBlock, SolverStepOf } from './program.js';
import type { StateLayout } from './state-layout.js';

/** What a stretch calls out to. */
export interface Accountant {
  /** `add` and `bin` are the program's steps. Their twins take the round's true number for a value. */
  add(counter: number, value: number): void;
  bin(histogram: number, value: number): void;
  addRound(counter: number): void;
  binRound(histogram: number): void;
  /** Told of the passes through loops that a stretch has made, if there were any. */
  spend(steps: number): void;
  fail(fault: Fault, value: number): never;
}

/** What a stretch gives in place of a stop, once the fight is over. */
export const END = -1;
/** What the top of a round is given in place of a face, when no more rounds may begin. */
export const OUT_OF_TIME = -1;

export interface Stretch {
  /** Gives the place in the layout's `stops` that it came to. */
  run(face: number, host: Accountant): number;
  /** For a die: its size, and the last face from `face` on that has the same effect. */
  size(): number;
  lastLike(face: number, size: number): number;
}

export class StretchWriter extends JavaScriptWriter {
  private readonly faults: Fault[] = [];
  private readonly failures: (() => AssumptionFailed)[] = [];
  private readonly locals = new Set<string>();
  private readonly taken = new Set<Label>();
  /** Whether what is written next could run. */
  private isReached = true;
  /** The die's variable, while its faces are being compared and not rolled. */
  private face: Variable | undefined;

  constructor(private readonly layout: StateLayout) {
    super();
  }

  override name(thing: Variable | Table | Label | Func): string {
    if (thing === this.face) return 'face';
    if (!('op' in thing)) return super.name(thing);
    const home = this.layout.memory.homes.get(thing);
    if (home) return `m${home.view}[${home.start}]`;
    this.locals.add(super.name(thing));
    return super.name(thing);
  }

  override value(expr: Expr): string {
    const { buried, memory, assumptions } = this.layout;
    if (typeof expr === 'number' || expr.op !== 'load' || !buried.has(expr.table)) return super.value(expr);
    const guard = this.guard({ readWhenDead: [...assumptions.readWhenDead, expr.table] });
    return `unburied(${super.value(expr)}, ${buriedIn(memory.homes.get(expr.table)!.row)}, ${guard})`;
  }

  /** The stretch from a stop, or from the start. `rowOf` gives the array that holds a table. */
  compile(stop: SolverStep | undefined, rowOf: (table: Table) => PackedArray): Stretch {
    const body = stop ? this.onward(stop, this.opening(stop)) : this.block(this.layout.outline.program);
    const die = stop?.kind === 'die' ? this.die(stop) : '';
    const source = `const guard = (place) => { throw failures[place](); };
const unburied = (value, buried, place) => (value === buried ? guard(place) : value);
const small = (value, place) => (Math.abs(value) <= ${SMALL} ? value : guard(place));
return {${die}
run(face, host) {
let ${['steps', ...this.locals].map((local) => `${local} = 0`).join(', ')};
let stop = ${END};
stretch: {
${body}
}
if (steps > 0) host.spend(steps);
return stop;
} };`;
    const views = this.layout.memory.views.map((view, place) => [`m${place}`, view]);
    const tables = this.tables.map((table) => [this.name(table), rowOf(table)]);
    return evaluate(source, {
      faults: this.faults,
      failures: this.failures,
      ...Object.fromEntries([...views, ...tables]),
    });
  }

  /** Gives the number by which the code says that an assumption has failed. */
  private guard(lesser: Partial<Assumptions>): number {
    return this.failures.push(() => new AssumptionFailed({ ...this.layout.assumptions, ...lesser })) - 1;
  }

  private valueFor(holder: Variable | Table, value: Expr): string {
    if (!this.layout.memory.homes.get(holder)?.isSqueezed) return this.value(value);
    return `small(${this.value(value)}, ${this.guard({ smallNumbers: false })})`;
  }

  private die(die: SolverStepOf<'die'>): string {
    this.face = die.variable;
    const effect = this.value(effectOf(die, this.layout));
    return `
size: () => ${this.value(die.size)},
lastLike(first, size) {
  let face = first;
  const effect = ${effect};
  for (face++; face <= size && ${effect} === effect; ) face++;
  return face - 1;
},`;
  }

  /** What is left of the step at which the fight was stopped. */
  private opening(stop: SolverStep): string {
    if (stop.kind === 'die') return `${this.name(stop.variable)} = face;`;
    if (stop.kind === 'stream') return this.block(stop.body);
    if (stop.kind !== 'for') return '';
    const round = (): string => `if (face === ${OUT_OF_TIME}) ${this.exit(stop.label)}\n${this.block(stop.body)}`;
    return this.closing(stop, round());
  }

  /** Adds all that follows a step to the `code` that finishes that step. */
  private onward(step: SolverStep, code: string): string {
    const { block, index, owner } = this.layout.outline.positionOf(step);
    const inner = `${code}\n${this.block(block.slice(index + 1))}`;
    return owner ? this.onward(owner, this.closing(owner, inner)) : inner;
  }

  /** Finishes a step, given the `code` that takes the fight to the end of its block. */
  private closing(owner: SolverStep, code: string): string {
    if (owner.kind !== 'block' && owner.kind !== 'loop' && owner.kind !== 'for') return code;
    const more = owner.kind === 'block' || !this.isReached ? '' : this.passes(owner, true);
    return this.labeled(owner.label, `${code}\n${more}`);
  }

  private labeled(label: Label, code: string): string {
    if (this.taken.delete(label)) this.isReached = true;
    return `${this.name(label)}: {\n${code}\n}`;
  }

  private exit(label: Label): string {
    this.taken.add(label);
    return `break ${this.name(label)};`;
  }

  /** The passes of a loop: all of them, or those after one that is just over. */
  private passes(loop: SolverStepOf<'block' | 'loop' | 'for'>, isUnderWay: boolean): string {
    if (loop.kind !== 'for') return this.leaving(`for (;;) {\n${this.block(loop.body)}\n}`);
    const index = this.name(loop.variable);
    const { clock } = this.layout;
    const start = `${index} = ${isUnderWay ? `${index} + 1` : this.value(loop.from)};`;
    if (loop === clock.loop) {
      // It never passes its range, which is all that its home is sure to hold.
      const last = Math.min(clock.last, this.layout.fight.ranges.rangeOf(loop.variable).highest);
      return `${start} ${index} = min(${index}, ${last}); ${this.stopAt(loop)}`;
    }
    const body = this.block(loop.body);
    this.isReached = true;
    return `for (${start} ${index} < ${this.value(loop.to)}; ${index}++) {\n${body}\n}`;
  }

  private leaving(code: string): string {
    this.isReached = false;
    return code;
  }

  private stopAt(step: SolverStep): string {
    return this.leaving(`stop = ${this.layout.ids.get(step)}; break stretch;`);
  }

  private block(block: SolverBlock): string {
    const lines: string[] = [];
    for (const step of block) if (this.isReached && !this.layout.liveness.isIdle(step)) lines.push(this.step(step));
    return lines.join('\n');
  }

  private fail(fault: Fault, value: Expr): string {
    return `host.fail(faults[${this.faults.push(fault) - 1}], ${this.value(value)});`;
  }

  private tally(step: SolverStepOf<'add' | 'bin'>): string {
    const [index, value] = [this.value(step.index), this.value(step.value)];
    const plain = `host.${step.kind}(${index}, ${value});`;
    // Before the first round the fight's own count, 0, is the true one.
    return this.layout.clock.isTallied(step)
      ? `if (${value} > 0) host.${step.kind}Round(${index}); else ${plain}`
      : plain;
  }

  private step(step: SolverStep): string {
    switch (step.kind) {
      case 'declare':
      case 'set':
        return `${this.name(step.variable)} = ${step.kind === 'set' ? this.valueFor(step.variable, step.value) : 0};`;
      case 'store': {
        const [table, index] = [this.name(step.table), this.value(step.index)];
        const store = `${table}[${index}] = ${this.valueFor(step.table, step.value)};`;
        if (!this.layout.cramped.has(step.table)) return store;
        return `if (${index} >= ${table}.length) guard(${this.guard({ room: this.layout.assumptions.room * 2 })}); ${store}`;
      }
      case 'copy':
        return this.copy(step);
      case 'forget': {
        const table = this.name(step.table);
        const end = `min(${this.value(step.end)}, ${table}.length)`;
        return `for (let entry = ${this.value(step.index)}; entry < ${end}; entry++) ${table}[entry] = 0;`;
      }
      case 'die':
      case 'stream':
      case 'meet':
        return this.stopAt(step);
      case 'if': {
        const yes = this.block(step.yes);
        const afterYes = this.isReached;
        this.isReached = true;
        const no = this.block(step.no);
        this.isReached ||= afterYes;
        return `if (${this.test(step.test)}) {\n${yes}\n} else {\n${no}\n}`;
      }
      case 'block':
      case 'loop':
      case 'for':
        return this.labeled(step.label, step.kind === 'block' ? this.block(step.body) : this.passes(step, false));
      case 'exit':
        return this.leaving(this.exit(step.label));
      case 'fail':
        return this.leaving(this.fail(step.fault, step.value));
      case 'spend':
        return `if (!((steps += ${this.value(step.value)}) <= ${LIMITS.steps})) ${this.fail(step.fault, 0)}`;
      case 'add':
      case 'bin':
        return this.tally(step);
      case 'reset-steps':
        // The solver counts steps stretch by stretch.
        return '';
    }
  }
}
