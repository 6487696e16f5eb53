import type { Span } from '../../base/source.js';
import { textOf } from '../../base/source.js';
import type { FightBuilder } from '../../ir/builder.js';
import { atMost, equal, NOBODY, not } from '../../ir/ops.js';
import type { Expr, Fault, Label, Table, Variable } from '../../ir/program.js';
import type { FightState } from '../../state/fight-state.js';
import { spend } from '../../state/steps.js';
import type { Instance, Local, Typed, TypedBody } from '../check/typed.js';
import type { Type } from '../check/types.js';
import type { Definitions, Field, FieldOwner } from '../definitions.js';
import type { RuleSet } from '../rule-set.js';
import type { RecordStore } from './records.js';

/**
 * What a rule does depends on so much of the moment, so it gets a function for each that it is called in. `opening`
 * is a turn under `simultaneous` initiative, `after` is the aftermath or a rest, and `entering` is the `setup`
 * of someone whom a rule has called in.
 */
export type Phase = 'fight' | 'opening' | 'resolve' | 'after' | 'entering';

/** The faces of a pool, highest first. The size of each die is kept only if the rules reroll, and is 0 for odd dice. */
export interface PoolTables {
  readonly faces: Table;
  readonly sizes: Table | undefined;
}

export interface FieldStorage {
  readonly type: Type;
  readonly table: Table;
  /** For a live stat, whether the scenario gave a value in place of its formula. Only then does `table` hold it. */
  readonly overridden?: Table;
  /** For a stat or an option that holds records, how many each holder was given. For a list it is `table`. */
  readonly given?: Table;
  /** For a track that holds a pool. `table` then has how many dice. */
  readonly pool?: PoolTables;
}

/** What the code of a whole rule set shares. The recursion over the tree goes through it. */
export interface Generator {
  readonly state: FightState;
  readonly definitions: Definitions;
  /** Set by a fault that must only lose a line of the story. */
  readonly isLineLost: Variable;
  storageOf(field: Field): FieldStorage;
  readonly ruleSet: Pick<RuleSet, 'events' | 'recordNames'>;
  fieldNamed(owner: FieldOwner, name: string): Field;
  recordsOf(kind: string): RecordStore;
  poolOf(pool: Type): PoolTables;
  /** Gives a track, a deck or a stat's formula its starting values, for one holder. */
  start(field: Field, holder: Expr): void;
  value(frame: Frame, node: Typed): Expr;
  run(frame: Frame, body: TypedBody): void;
  call(frame: Frame, instance: Instance, args: readonly Expr[]): Expr;
  read(frame: Frame, field: Field, slot: Expr): Expr;
  setUpEntrants(frame: Frame): void;
}

/** A `repeat` of fewer is read as a turn's attacks. Any other loop counts as this many. */
export const MANY_PASSES = 100;

export interface FrameContext {
  readonly phase: Phase;
  /** The rule or the field whose code this is, for a replay to name, and whom it rolls for. */
  readonly name: string;
  readonly roller: Expr;
  readonly locals: Map<Local, Expr>;
  /** How often the loops that are open may come round to this place. Asking may add a parameter to the function. */
  readonly passes: () => Expr;
  /** Whose default is being worked out, or whose blows resolved. */
  readonly owner?: Expr | undefined;
  /** Which of an indexed track's values that default is for. */
  readonly place?: Expr;
  readonly result?: { readonly variable: Variable | undefined; readonly done: Label };
  readonly loop?: Label;
  /** Inside a `say`, where a fault leaves to: a fight must go the same way told and untold. */
  readonly wayOut?: Label | undefined;
  /** Whether the value will only be compared, and so cannot feed an overflow. */
  readonly isCompared?: boolean;
  /** Whether these are a calculation's own lines, and not those of a rule that it calls. */
  readonly isCalculation?: boolean;
}

/** Where in a rule the code is being written. */
export class Frame {
  readonly b: FightBuilder;
  readonly state: FightState;

  constructor(
    readonly generator: Generator,
    readonly context: FrameContext,
  ) {
    this.state = generator.state;
    this.b = generator.state.b;
  }

  with(changes: Partial<FrameContext>): Frame {
    return new Frame(this.generator, { ...this.context, ...changes });
  }

  value(node: Typed): Expr {
    return this.generator.value(this, node);
  }

  /** Evaluates from left to right: what a later one changes does not reach back to an earlier one. */
  values(nodes: readonly Typed[]): Expr[] {
    let values: Expr[] = [];
    for (const node of nodes) {
      const { steps, result } = this.b.capture(() => this.value(node));
      if (steps.length > 0) values = values.map((value) => this.b.hold(value));
      this.b.append(steps);
      values.push(result);
    }
    return values;
  }

  bind(local: Local, value: Expr): void {
    const { name, changes } = local;
    this.context.locals.set(local, changes ? this.b.variable(name, value, `"${name}"`) : this.b.hold(value, name));
  }

  fail(fault: Fault, value?: Expr): void {
    const { wayOut } = this.context;
    if (!wayOut) {
      this.b.fail(fault, value);
      return;
    }
    this.b.set(this.generator.isLineLost, 1);
    this.b.exit(wayOut);
  }

  require(test: Expr, fault: Fault, value?: Expr): void {
    this.b.if(not(test), () => this.fail(fault, value));
  }

  /** The seat of a combatant who must be somebody. */
  somebody(value: Expr, at: Span): Expr {
    const seat = this.b.hold(value, 'who');
    const fault = { at, cause: () => `"${textOf(at)}" is nobody here.`, mend: 'Check for that first: if … != nobody' };
    if (typeof seat !== 'number') this.b.if(equal(seat, NOBODY), () => this.fail(fault));
    return this.state.combatants.seat(seat);
  }

  /** The place of a record that must be something. */
  something(value: Expr, kind: string, at: Span): Expr {
    const record = this.b.hold(value, kind);
    const fault = {
      at,
      cause: () => `"${textOf(at)}" is nothing here.`,
      mend: 'Check for that first: if … != nothing',
    };
    this.b.if(typeof record === 'number' ? 0 : equal(record, NOBODY), () => this.fail(fault));
    return this.generator.recordsOf(kind).record(record);
  }

  /** One pass through a group is bounded by the fight's size, and a few are free. Many count as steps. */
  spendOnGroup(size: Expr, at: Span): void {
    this.b.if(atMost(MANY_PASSES, this.context.passes()), () => spend(this.b, size, at));
  }
}
