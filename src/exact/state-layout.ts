import { LIMITS } from '../base/limits.js';
import { sum } from '../base/sum.js';
import type { SolverStep, Table, Variable } from '../ir/program.js';
import { visitExprs, visitSteps } from '../ir/walk.js';
import type { Assumptions } from './assumptions.js';
import { Clock } from './clock.js';
import { Liveness, Reach } from './liveness.js';
import { Memory } from './memory.js';
import { Outline } from './outline.js';
import type { SolverProblem } from './problem.js';
import type { SolverProgram } from './program.js';
import { SlotIndex, type Slots } from './slots.js';

/** A table with more entries than this is seldom full, unless they are for seats. */
const LIST = 64;

/** Where a program's fights can stop, and what of their state must be kept there. */
export class StateLayout {
  readonly outline: Outline;
  readonly clock: Clock;
  readonly slots: SlotIndex;
  readonly liveness: Liveness;
  readonly memory: Memory;
  /** The tables that have fewer entries here than a fight might use. */
  readonly cramped = new Set<Table>();
  /** The stats and tracks whose entries for the dead are wiped out, with how many each seat has. */
  readonly buried: ReadonlyMap<Table, number>;
  /** The steps at which a fight can be stopped, and the place of each among them. */
  readonly stops: readonly SolverStep[];
  readonly ids: ReadonlyMap<SolverStep, number>;
  private readonly reach: Reach;

  constructor(
    readonly fight: SolverProgram,
    problem: SolverProblem,
    readonly assumptions: Assumptions,
  ) {
    this.outline = new Outline(fight.main);
    const { program } = this.outline;
    this.clock = new Clock(program, fight);
    const steps: SolverStep[] = [];
    visitSteps(program, (step) => steps.push(step));
    const borders = steps.filter((step) => step.kind === 'stream' || step.kind === 'meet' || step === this.clock.loop);
    this.stops = [...borders, ...steps.filter(({ kind }) => kind === 'die')];
    this.ids = new Map(this.stops.map((stop, id) => [stop, id]));

    const lengths = this.lengths(steps);
    const slots = sum([...lengths.values()]) + steps.filter(({ kind }) => kind === 'declare').length;
    if (steps.length * slots > LIMITS.exactProgram) problem.refuseTooLong();
    this.slots = new SlotIndex(fight.ranges, lengths);
    this.liveness = new Liveness(this.slots).over(program);
    this.reach = new Reach(this.slots, this.liveness, new Set(borders)).over(program);

    const lasting = this.stops.reduce((live, stop) => live | this.liveAt(stop), 0n);
    // Nothing checks what loops and dice put in their variables.
    const unchecked = new Set<Variable | Table>(
      steps.flatMap((step) => (step.kind === 'for' || step.kind === 'die' ? step.variable : [])),
    );
    this.memory = new Memory(this.slots, lasting, (holder) => assumptions.smallNumbers && !unchecked.has(holder));

    const isBuried = (table: Table): boolean =>
      fight.unreported.includes(table) && lengths.has(table) && !assumptions.readWhenDead.includes(table);
    this.buried = new Map([...fight.combatants.tables].filter(([table]) => isBuried(table)));
  }

  liveAt(stop: SolverStep): Slots {
    return stop.kind === 'for' ? this.liveness.atPass(stop) : this.liveness.before(stop);
  }

  /** What a stream and later steps may use, up to the next stop that is no die. Burial goes by everyone's status. */
  touchedBy(stream: SolverStep): Slots {
    return this.reach.before(stream) | this.slots.entries(this.fight.combatants.status, 0, Infinity);
  }

  /** How many entries to keep of each table that fights write. */
  private lengths(steps: readonly SolverStep[]): Map<Table, number> {
    const { ranges, combatants } = this.fight;
    const lengths = new Map<Table, number>();
    const use = (table: Table, length: number): void => {
      if (!table.given) lengths.set(table, Math.max(lengths.get(table) ?? 0, Math.min(length, table.size)));
    };
    for (const step of steps) {
      if ('table' in step) use(step.table, step.kind === 'store' ? ranges.rangeOf(step.index).highest + 1 : 0);
      visitExprs(step, (part) => part.op === 'load' && use(part.table, 0));
    }
    for (const [table, length] of lengths) {
      const room = combatants.total * this.assumptions.room;
      if (length <= Math.max(LIST, room) || combatants.tables.has(table)) continue;
      lengths.set(table, room);
      this.cramped.add(table);
    }
    return lengths;
  }
}
