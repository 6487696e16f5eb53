import type { Dice } from '../../dice/notation.js';
import { LIMITS } from '../../limits.js';
import { type Definitions, type Field, inWords, keyOf, type Moment, type Rule } from '../definitions.js';
import { InputError, Mistakes, refuse } from '../diagnostics.js';
import { Builder } from '../program/builder.js';
import { atMost, NOBODY, not } from '../program/ops.js';
import type { Expr, Fault, Label, Variable } from '../program/program.js';
import type { Span } from '../source.js';
import { Blows } from './blows.js';
import { Combatants, type Seating } from './combatants.js';
import { DiceBook } from './dice-book.js';
import type { Storage } from './fields.js';
import { type Type, type Typed, typed } from './types.js';

/** A gap for the dice rolled since the last line. */
type Faces = { readonly kind: 'faces' };

/** A line of a replay, whose types are gaps for values. */
export interface Note {
  /** A `heading` or a `pause` is told only if something happens beneath it. A `seat` says where a squad sits. */
  readonly kind: 'encounter' | 'heading' | 'pause' | 'turn' | 'roll' | 'say' | 'change' | 'event' | 'outcome' | 'seat';
  readonly parts: readonly (string | Type | Faces)[];
}

export interface Local {
  type: Type;
  readonly expr: Expr;
  /** The loop that it was made in. */
  readonly loop: Label | undefined;
}

/** Where in a rule the checker is. */
export interface Frame {
  readonly rule: Rule | undefined;
  readonly calledAt: Span | undefined;
  readonly caller: Frame | undefined;
  readonly result: Result | undefined;
  locals: Map<string, Local>;
  loop: Label | undefined;
}

export interface Result {
  readonly variable: Variable;
  readonly done: Label;
  type: Type | undefined;
}

/** A stretch in which nothing may be rolled or changed. */
interface Quiet {
  readonly reason: string;
  /** The rule that it began in. */
  readonly rule: Rule | undefined;
  /** For a fault that must not stop the fight. */
  readonly wayOut?: Label;
  readonly mend?: string;
}

/** What the rules can do, as far as the checker has got. */
export interface Findings {
  readonly events: string[];
  readonly dice: Dice[];
  readonly read: Set<Field>;
  /** Each with the first place that changes it. */
  readonly changed: Map<Field, Span>;
  readonly called: Set<Rule>;
  maims: boolean;
}

/** A `repeat` of fewer is taken for a turn's attacks. Any other loop counts as this many. */
export const MANY_PASSES = 100;

/** Ends the check at once, where an ordinary mistake lets it go on to find the others. */
export class TooLarge extends InputError {}

/**
 * The state of one pass over a rule set, which checks its types and writes its program together. Every call is
 * written out in place, so each use of a rule is checked with the types that it is really given.
 */
export class Checker {
  readonly b = new Builder();
  readonly mistakes = new Mistakes();
  readonly findings: Findings = {
    events: [],
    dice: [],
    read: new Set(),
    changed: new Map(),
    called: new Set(),
    maims: false,
  };
  readonly fields: ReadonlyMap<string, Field>;
  readonly storage = new Map<Field, Storage>();
  readonly notes: Note[] = [];
  readonly book = new DiceBook();
  readonly combatants: Combatants;
  readonly blows: Blows;

  frame: Frame = Checker.frameFor(undefined);
  /** Undefined in a rule that nothing calls. */
  moment: Moment | undefined;
  /** Whose turn it is, or whose default is being worked out. */
  actor: Expr = 0;
  /** The field whose default is being worked out. */
  initializing: Field | undefined;
  /** The live stats whose formulas are being worked out, the outermost first. */
  following: readonly Field[] = [];
  quiet: Quiet | undefined;
  /** How often the loops that are open may come round to this place. */
  passes: Expr = 1;
  depth = 0;
  /** How many more pieces may be written out. */
  room = Infinity;

  constructor(
    readonly definitions: Definitions,
    seating: Seating,
    readonly narrated: boolean,
    hints = false,
  ) {
    this.b.hints = hints;
    this.fields = new Map(definitions.fields.map((field) => [keyOf(field), field]));
    this.combatants = new Combatants(this.b, seating);
    this.blows = new Blows(this.b, this.combatants);
    for (const dice of definitions.dice) this.book.enter(dice, 'rules');
  }

  static frameFor(rule: Rule | undefined, call?: Pick<Frame, 'calledAt' | 'caller' | 'result'>): Frame {
    return {
      rule,
      calledAt: undefined,
      caller: undefined,
      result: undefined,
      ...call,
      locals: new Map(),
      loop: undefined,
    };
  }

  /** Runs `write` with some of the state changed, and then puts it back. */
  with<T>(changes: Partial<Checker>, write: () => T): T {
    const before = Object.fromEntries(Object.keys(changes).map((key) => [key, this[key as keyof Checker]]));
    Object.assign(this, changes);
    try {
      return write();
    } finally {
      Object.assign(this, before);
    }
  }

  /** Runs `write` with locals of its own, inside `loop` if that is a new one. */
  scope<T>(write: () => T, loop: Label | undefined = this.frame.loop): T {
    return this.with({ frame: { ...this.frame, locals: new Map(this.frame.locals), loop } }, write);
  }

  bind({ name }: { name: string }, { type, expr }: Typed): void {
    const changes = this.frame.rule?.changed.includes(name);
    const held = changes ? this.b.variable(name, expr) : this.b.hold(expr, name);
    this.frame.locals.set(name, { type, expr: held, loop: this.frame.loop });
  }

  /** Checks one piece of a rule, within the limits on size and depth. */
  piece<T>(at: Span, write: () => T): T {
    const cause =
      --this.room < 0
        ? `With every call written out, these rules run to more than ${LIMITS.programSize.toLocaleString('en')} pieces.`
        : this.depth >= LIMITS.programDepth &&
          `With every call written out, this is more than ${LIMITS.programDepth} deep.`;
    if (cause) {
      this.room = 0;
      throw new TooLarge([{ cause, at, mend: 'Use a loop or a table in place of many calls or conditions.' }]);
    }
    this.depth++;
    try {
      return write();
    } finally {
      this.depth--;
    }
  }

  /** To be called before writing anything that rolls dice or changes the fight. */
  effect(at: Span): void {
    if (!this.quiet) return;
    let place = at;
    for (let frame = this.frame; frame.rule !== this.quiet.rule; frame = frame.caller!) place = frame.calledAt!;
    const mend = this.quiet.mend ?? (this.quiet.wayOut && 'Work it out first, with "let".');
    refuse(`This rolls dice or changes something, which ${this.quiet.reason} cannot do.`, place, mend);
  }

  fail(fault: Fault, value?: Expr): void {
    if (this.quiet?.wayOut) this.b.exit(this.quiet.wayOut);
    else this.b.fail(fault, value);
  }

  require(test: Expr, fault: Fault, value?: Expr): void {
    this.b.if(not(test), () => this.fail(fault, value));
  }

  spend(steps: Expr, at: Span | undefined): void {
    const cause = (): string =>
      `A fight took more than ${LIMITS.steps.toLocaleString('en')} steps, the last ones here.`;
    const fault = { at, cause, mend: 'Look for a loop that never ends.' };
    this.b.emit({ kind: 'spend', fault, value: steps });
  }

  /** One pass through a group is bounded by the fight's size, and a few are free. Many count as steps. */
  spendOnGroup(size: Expr, at: Span): void {
    this.b.if(atMost(MANY_PASSES, this.passes), () => this.spend(size, at));
  }

  note(kind: Note['kind'], ...parts: readonly (string | Typed | Faces)[]): void {
    if (!this.narrated) return;
    const isValue = (part: (typeof parts)[number]): part is Typed => typeof part === 'object' && 'expr' in part;
    const note = this.notes.push({ kind, parts: parts.map((part) => (isValue(part) ? part.type : part)) }) - 1;
    this.b.emit({ kind: 'note', note, values: parts.filter(isValue).map(({ expr }) => expr) });
  }

  /** Whom the dice that are rolled here are for: the first that the rule is given, or the holder of a default. */
  private roller(): Expr {
    const first = this.frame.locals.get(this.frame.rule?.parameters[0]?.name ?? '');
    if (first?.type.kind === 'combatant') return first.expr;
    return this.initializing?.owner === 'combatant' ? this.actor : NOBODY;
  }

  /** Notes a roll, with the rule that made it. */
  noteRoll(dice: readonly (string | Typed)[], ...results: readonly Typed[]): void {
    const { name } = this.frame.rule ?? this.initializing!;
    const lead = [inWords(name), typed('roller', this.roller()), ': '];
    this.note('roll', ...lead, ...dice, ...results.flatMap((result) => [' → ', result]), { kind: 'faces' });
  }
}
