/** Where the checker is: in a rule set, in one rule or default of it, and in one block of that. */
import { Mistakes, positionOf } from '../../base/diagnostics.js';
import { LIMITS } from '../../base/limits.js';
import type { Span } from '../../base/source.js';
import type { Dice } from '../../dice/notation.js';
import { type Definitions, type Field, type FieldOwner, keyOf, type Rule } from '../definitions.js';
import type { Name } from '../syntax.js';
import type { Instance, Local, Typed, TypedTemplate } from './typed.js';
import { describe, fitsAnywhere, mendFor, recordNameOf, type Type, typeKey, UNKNOWN, unify } from './types.js';

/** What the code that has been checked so far can do, in the order in which it was met. */
export class Usage {
  events: string[] = [];
  /** The texts of the events that are named after records. */
  recordCounts: TypedTemplate[] = [];
  dice: Dice[] = [];
  read = new Set<Field>();
  /** Each with the first place that changes it. */
  changed = new Map<Field, Span>();
  called = new Set<Rule>();
  maims = false;
  readsActed = false;
  rerolls = false;

  copy(): Usage {
    const { events, dice, read, changed, called, maims, readsActed, rerolls, recordCounts } = this;
    const parts = { events: [...events], dice: [...dice], read: new Set(read), changed: new Map(changed), maims };
    return Object.assign(new Usage(), parts, {
      called: new Set(called),
      readsActed,
      rerolls,
      recordCounts: [...recordCounts],
    });
  }
}

/** What is known of a whole rule set. Each rule and default is checked when it is first needed. */
export class Checker {
  readonly mistakes = new Mistakes();
  readonly usage = new Usage();
  /** For each rule, by the types of its arguments. */
  readonly instances = new Map<Rule, Map<string, { readonly instance: Instance; readonly unit: Unit }>>();
  readonly defaults = new Map<Field, { readonly initial: Typed; readonly unit: Unit }>();
  readonly fieldTypes = new Map<Field, Type>();
  /** How many statements and expressions have been checked. */
  size = 0;
  private readonly fields: ReadonlyMap<string, Field>;

  /** `advice` is for a name or a rule that is unknown, where it cannot simply be declared. */
  constructor(
    readonly definitions: Definitions,
    readonly advice?: string,
  ) {
    this.fields = new Map(definitions.fields.map((field) => [keyOf(field), field]));
  }

  field(owner: FieldOwner, name: string): Field | undefined {
    return this.fields.get(keyOf({ owner, name }));
  }

  /** Whether a stat, an option or a track has this name. */
  declares(name: string): boolean {
    return this.definitions.fields.some((field) => field.name === name);
  }
}

/** One instance of a rule, or one default. It gathers the summary by which its callers are checked. */
export class Unit {
  /** The first place in it that rolls dice or changes the fight. */
  effect: Span | undefined;
  /** The first place that declares a blow, in it or in what it calls. */
  declares: Span | undefined;
  /** The fields that it reads, itself or through live stats, and whether it reads the round. */
  readonly reads = new Set<Field | 'round'>();
  /** Whether the statement that is being checked could run. At the end, whether it can return. */
  reachable = true;
  hasReturn = false;
  result: Type | undefined;
  hasMistake = false;
  /** Its statements and expressions, and how deep they go, counting those of every call. */
  size = 0;
  deepest: number;
  depth: number;

  constructor(
    readonly of: { readonly rule: Rule; readonly field?: never } | { readonly field: Field; readonly rule?: never },
    readonly caller?: { readonly unit: Unit; readonly at: Span },
    readonly base: number = caller?.unit.depth ?? 0,
  ) {
    this.depth = this.deepest = base;
  }
}

/** A stretch in which nothing may be rolled or changed. */
export interface Quiet {
  readonly reason: string;
  readonly mend?: string;
}

export interface Binding {
  readonly local: Local;
  /** Assignments widen it. */
  type: Type;
  /** The loop that it was made in. */
  readonly loop: Loop | undefined;
}

export interface Loop {
  /** Whether a `stop` in it could run. */
  isStopped: boolean;
}

/** One block. An inner block gets a scope of its own. */
export class Scope {
  constructor(
    readonly checker: Checker,
    readonly unit: Unit,
    readonly locals = new Map<string, Binding>(),
    readonly loop?: Loop,
    readonly quiet?: Quiet,
  ) {}

  get definitions(): Definitions {
    return this.checker.definitions;
  }

  /** Whether this is a default, which is worked out before anyone else need be there. */
  get isDefault(): boolean {
    return this.unit.of.field !== undefined && !this.unit.of.field.isReport;
  }

  inner(loop = this.loop, quiet = this.quiet): Scope {
    return new Scope(this.checker, this.unit, new Map(this.locals), loop, quiet);
  }

  /** Notes a mistake, and gives the node that stands for it. */
  mistake(cause: string, at: Span, mend?: string, parts: readonly Typed[] = []): Typed {
    const call = this.callFromAfar(at);
    // One wrong argument makes many mistakes in a rule that the designer did not write.
    if (!call || !this.unit.hasMistake) {
      this.checker.mistakes.add({ cause, at, mend: call ? [mend, call].filter(Boolean).join(' ') : mend });
    }
    this.unit.hasMistake = true;
    return { kind: 'mistake', parts, type: UNKNOWN, at };
  }

  /** The value if it is of this kind, and otherwise a mistake. */
  expect(value: Typed, kind: Type['kind'], at: Span = value.at): Typed {
    const { type } = value;
    if (type.kind === kind || fitsAnywhere(type)) return value;
    return this.mistake(`This must be ${describe({ kind })}, but it is ${describe(type)}.`, at, mendFor(type, kind), [
      value,
    ]);
  }

  /** The type of a value that may come from either of two places. */
  union(first: Type, second: Type, at: Span): Type {
    if (first.kind === 'never' || second.kind === 'never') return first.kind === 'never' ? second : first;
    if (first.kind === 'unknown' || second.kind === 'unknown') return UNKNOWN;
    if (first.kind !== second.kind)
      return this.expect({ kind: 'mistake', parts: [], type: second, at }, first.kind).type;
    if (first.kind === 'record' && second.kind === 'record' && !unify(first, second)) {
      return this.mistake(
        `This must be a record of ${recordNameOf(first)}, but it is one of ${recordNameOf(second)}.`,
        at,
      ).type;
    }
    if (first.kind !== 'choice' && typeKey(first) !== typeKey(second)) {
      return this.mistake(`A value cannot be either of two ${first.kind}s.`, at).type;
    }
    if (first.kind !== 'choice' || second.kind !== 'choice') return first;
    return { kind: 'choice', names: [...new Set([...first.names, ...second.names])] };
  }

  /** To be called for anything that rolls dice or changes the fight. */
  effect(at: Span): void {
    this.unit.effect ??= at;
    if (this.quiet) {
      this.mistake(`This rolls dice or changes something, which ${this.quiet.reason} cannot do.`, at, this.quiet.mend);
    }
  }

  /** Checks one statement or expression, within the limits on size and depth. */
  piece<T>(at: Span, check: () => T): T {
    this.checker.size++;
    this.unit.depth++;
    this.grow(1, 0, at);
    const checked = check();
    this.unit.depth--;
    return checked;
  }

  /** Counts a rule that is called, or a live stat that is read, as if it were written out here. */
  include(callee: Unit, at: Span): void {
    this.grow(callee.size, callee.deepest - callee.base, at);
  }

  /** Calls take no steps, so these limits are what bounds a fight's time between its loops. */
  private grow(size: number, depth: number, at: Span): void {
    const { unit, checker } = this;
    unit.size += size;
    unit.deepest = Math.max(unit.deepest, unit.depth + depth);
    const cause =
      Math.max(unit.size, checker.size) > LIMITS.programSize
        ? `With every call written out, these rules run to more than ${LIMITS.programSize.toLocaleString('en')} pieces.`
        : unit.deepest > LIMITS.programDepth &&
          `With every call written out, this is more than ${LIMITS.programDepth} deep.`;
    if (!cause) return;
    checker.mistakes.add({ cause, at, mend: 'Use a loop or a table instead of many calls or conditions.' });
    checker.mistakes.throwIfAny();
  }

  declare({ name, at }: Name, type: Type): Local {
    const local = { name, at, changes: this.changes(name) };
    this.locals.set(name, { local, type, loop: this.loop });
    return local;
  }

  changes(name: string): boolean {
    return this.unit.of.rule?.changed.includes(name) ?? false;
  }

  /** A mistake in another file's rule is most likely in how it was called. */
  private callFromAfar({ source }: Span): string | undefined {
    const { rule } = this.unit.of;
    if (rule?.original || rule?.at.source !== source) return undefined;
    for (let unit = this.unit; unit.caller; unit = unit.caller.unit) {
      const { at } = unit.caller;
      if (at.source !== source) return `"${unit.of.rule!.name}" is called at ${at.source.path}:${positionOf(at).line}.`;
    }
    return undefined;
  }
}
