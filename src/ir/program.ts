/**
 * The intermediate representation of a whole fight. All values are numbers: a flag is 0 or 1, and choices, combatants,
 * sides and held dice are numbered. Control flow is structured, and expressions have no effects.
 */
import type { Span } from '../base/source.js';
import type { BinaryOp, UnaryOp } from './operators.js';
import type { Range } from './range.js';

interface Named {
  /** For the printer. */
  readonly name: string;
  /** What a designer would call it, if it is something that they can do anything about. */
  readonly about?: string | undefined;
}

export interface Variable extends Named {
  readonly op: 'variable';
  /** False if it is set once, where it is declared. */
  readonly changes: boolean;
  /** True of a result, which is set in several places but never from its own last value, and so needs no widening. */
  readonly isResult?: true;
  /** True if `main` declares it for every function to use. */
  readonly isGlobal?: true;
  /** Given for a variable that is made after range analysis. */
  readonly range?: Range;
}

/** An array of numbers. Nothing is read from one in a fight before that fight has written it, unless it is a port or given. */
export interface Table extends Named {
  readonly size: number;
  /** Where the second side's part begins. Range analysis keeps the two parts apart. */
  readonly split: number;
  /** The key by which the host finds it, to load a cell's values or to read what the fights counted. */
  readonly port?: string;
  /** The contents of a table that fights only read, where the compiler may rely on them: a row, or one for each cell. */
  readonly given?: readonly (readonly number[])[];
  /** The range of a table that the program does not fill, or that is made after range analysis. */
  readonly holds?: Range;
  /** The bytes that each of its whole numbers takes, if that is fewer than 4. */
  readonly width?: 1 | 2;
  /** True if it means nothing outside one call of the function that uses it, so that each inlined copy gets its own. */
  readonly isTemporary?: true;
}

export type Expr =
  | number
  | Variable
  | { readonly op: 'nobody' }
  | { readonly op: 'load'; readonly table: Table; readonly a: Expr }
  | { readonly op: UnaryOp; readonly a: Expr }
  | { readonly op: BinaryOp; readonly a: Expr; readonly b: Expr }
  /** `b` if `a`, else `c`. A `select` may evaluate both, and has no branch. */
  | { readonly op: 'choose' | 'select'; readonly a: Expr; readonly b: Expr; readonly c: Expr }
  /** Just `a`, with a promise to range analysis that it is a whole number from `b` to `c`. */
  | { readonly op: 'within'; readonly a: Expr; readonly b: Expr; readonly c: Expr };

/** Dice of up to this many faces are rolled in one way, which is safe for any size up to it, 0 included. */
export const SMALL_DIE = 1024;

export interface Label {
  readonly name: string;
}

/** A function's signature. It returns by reaching the end of its body, with whatever `result` then holds. */
export interface Func {
  readonly name: string;
  readonly parameters: readonly Variable[];
  readonly result: Variable | undefined;
}

/** A way for a fight to go wrong, by the rules' doing. */
export interface Fault {
  readonly at: Span | undefined;
  readonly cause: (value: number) => string;
  readonly mend?: string;
}

/** Says what a `note` tells. Only the narrator looks inside. */
export interface NoteTemplate {
  readonly kind: string;
}

type Straight =
  /** Scopes a variable to the rest of the block. It starts at 0. */
  | { readonly kind: 'declare'; readonly variable: Variable }
  | { readonly kind: 'set'; readonly variable: Variable; readonly value: Expr }
  | { readonly kind: 'store'; readonly table: Table; readonly index: Expr; readonly value: Expr }
  /** Moves `count` entries inside one side's part of a table. The two stretches may overlap. */
  | { readonly kind: 'copy'; readonly table: Table; readonly to: Expr; readonly from: Expr; readonly count: Expr }
  | { readonly kind: 'exit'; readonly label: Label };

export interface If<S> {
  readonly kind: 'if';
  readonly test: Expr;
  readonly yes: readonly S[];
  readonly no: readonly S[];
}

/** A `block` runs once, and a `loop` until something exits it. */
interface Labeled<S> {
  readonly kind: 'block' | 'loop';
  readonly label: Label;
  readonly body: readonly S[];
}

/** Counts from `from` up to but not including `to`, which does not change meanwhile. */
export interface For<S> {
  readonly kind: 'for';
  readonly label: Label;
  readonly variable: Variable;
  readonly from: Expr;
  readonly to: Expr;
  readonly body: readonly S[];
}

/** Its dice depend on the keys, but on no earlier dice, so that two variants of a fight fall back into step. */
interface Stream<S> {
  readonly kind: 'stream';
  readonly keys: readonly Expr[];
  readonly body: readonly S[];
}

export interface Call {
  readonly kind: 'call';
  readonly callee: Func;
  readonly args: readonly Expr[];
  readonly into: Variable | undefined;
}

type Effect =
  /** Sets the variable to a face from 1 to `size`. Every die is rolled in one stream, which it moves on `onlyIf`. */
  | { readonly kind: 'die'; readonly variable: Variable; readonly size: Expr; readonly onlyIf?: Expr }
  | { readonly kind: 'fail'; readonly fault: Fault; readonly value: Expr }
  /** Counts steps toward the limit for one fight. */
  | { readonly kind: 'spend'; readonly fault: Fault; readonly value: Expr }
  /** Starts that count again, for the next part of a campaign. */
  | { readonly kind: 'reset-steps' }
  /** `add` adds a whole number to one of the fight's counters, and `bin` counts a value in a histogram. */
  | { readonly kind: 'add' | 'bin'; readonly index: Expr; readonly value: Expr };

/** These tell of a single fight. */
type SingleFightStep =
  /** Enters the fight for a record, which the highest value holds. */
  | { readonly kind: 'peak'; readonly index: Expr; readonly value: Expr }
  | { readonly kind: 'note'; readonly note: NoteTemplate; readonly args: readonly Expr[] };

/** These change no fight. They help the solver to merge states, and lowering drops them. */
type Hint =
  /** The entries from `index` up to but not including `end` are dead: what they hold has no more bearing on the fight. */
  | { readonly kind: 'forget'; readonly table: Table; readonly index: Expr; readonly end: Expr }
  /** Many fights that went differently are alike here. */
  | { readonly kind: 'meet' };

export interface HostCall {
  readonly kind: 'host';
  readonly name: 'spill' | 'fail' | 'face' | 'value' | 'note';
  readonly args: readonly Expr[];
  readonly into?: Variable;
}

/** What code generation writes, and the passes take. */
export type Step =
  Straight | If<Step> | Labeled<Step> | For<Step> | Stream<Step> | Call | Effect | SingleFightStep | Hint;

/** What the solver takes: every call is inlined, and nothing is told of single fights. */
export type SolverStep =
  Straight | If<SolverStep> | Labeled<SolverStep> | For<SolverStep> | Stream<SolverStep> | Effect | Hint;

/** What an emitter takes: dice, faults, tallies and notes have been lowered. */
export type MachineStep = Straight | If<MachineStep> | Labeled<MachineStep> | For<MachineStep> | Call | HostCall;

export type AnyStep = Step | MachineStep;

export type StepOf<Kind extends S['kind'], S extends AnyStep = Step> = S & { readonly kind: Kind };

export type Block<S = Step> = readonly S[];

export interface Program<S = Step> {
  readonly main: Block<S>;
  /** Each comes after those that it calls, so none can call itself. */
  readonly functions: ReadonlyMap<Func, Block<S>>;
}
