/**
 * The checked form of a whole fight, which every back end takes as it is. All values are numbers: a flag is 0 or 1,
 * and choices, combatants, sides and held dice are numbered. Expressions have no effects.
 */
import type { Span } from '../source.js';
import type { Range } from './range.js';

export interface Variable {
  readonly op: 'variable';
  readonly name: string;
  /** False if it is set once, where it is declared. */
  readonly changes: boolean;
  /** True of the result of a rule or a roll, which is set in several places but never from its own last value. */
  readonly isResult?: true;
  /** Given for a variable that is made after the analysis, which therefore knows nothing of it. */
  readonly range?: Range;
}

/** A row of numbers. Nothing is read from one in a fight before that fight has written it, unless it is `given`. */
export interface Table {
  readonly name: string;
  readonly size: number;
  /** Where the second side's part begins. The two parts are reasoned about apart. */
  readonly split: number;
  /** The contents of a table that fights only read: one row for each cell, or one for all. */
  readonly given?: readonly (readonly number[])[];
  /** Given for a table that is made after the analysis. */
  readonly holds?: Range;
}

/** On 32-bit integers, wrapping round. Only lowering writes these, and `shiftDown` and `mask` take a constant. */
export type BitOp = 'plus32' | 'times32' | 'xor' | 'shiftDown' | 'mask';
export type BinaryOp = BitOp | '+' | '-' | '*' | '/' | 'min' | 'max' | '==' | '<' | '<=' | 'and' | 'or';
/** `tidy` is the function of that name in `dice/arithmetic.ts`. */
export type UnaryOp = 'not' | 'floor' | 'round' | 'tidy';

export type Expr =
  | number
  | Variable
  | { readonly op: 'nobody' }
  | { readonly op: 'load'; readonly table: Table; readonly a: Expr }
  /** A designer's sum carries the fault to raise if it grows too large. */
  | { readonly op: UnaryOp; readonly a: Expr; readonly overflow?: Fault }
  | { readonly op: BinaryOp; readonly a: Expr; readonly b: Expr }
  /** `b` if `a`, else `c`. A `blend` may work out both, and has no branch. */
  | { readonly op: 'choose' | 'blend'; readonly a: Expr; readonly b: Expr; readonly c: Expr }
  /** Just `a`, with a promise that it is a whole number from `b` to `c`. */
  | { readonly op: 'within'; readonly a: Expr; readonly b: Expr; readonly c: Expr };

/** Dice of up to this many faces are rolled in one way, which is safe for any size up to it, 0 included. */
export const SMALL_DIE = 1024;

export interface Label {
  /** Whether anything that can be reached leaves by it. */
  taken: boolean;
}

/** A way for a fight to go wrong, by the rules' doing. */
export interface Fault {
  readonly at: Span | undefined;
  readonly cause: (value: number) => string;
  readonly mend?: string;
}

export type Step =
  /** Scopes a variable to the rest of the block. It starts at 0. */
  | { readonly kind: 'declare'; readonly variable: Variable }
  | { readonly kind: 'set'; readonly variable: Variable; readonly value: Expr }
  | { readonly kind: 'store'; readonly table: Table; readonly index: Expr; readonly value: Expr }
  /** Moves the entries after `index`, up to but not including `end`, down by one. */
  | { readonly kind: 'shift'; readonly table: Table; readonly index: Expr; readonly end: Expr }
  /** A hint: the entries from `index` up to but not including `end` will be written before they are next read. */
  | { readonly kind: 'forget'; readonly table: Table; readonly index: Expr; readonly end: Expr }
  /** A hint: many fights that went differently are alike here. */
  | { readonly kind: 'meet' }
  /** Sets the variable to a face from 1 to `size`. Every die is inside exactly one stream, which it moves on `onlyIf`. */
  | { readonly kind: 'die'; readonly variable: Variable; readonly size: Expr; readonly onlyIf?: Expr }
  /** Its dice depend on the keys, but on no earlier dice, so that two variants of a fight fall back into step. */
  | { readonly kind: 'stream'; readonly keys: readonly Expr[]; readonly body: Block }
  | { readonly kind: 'if'; readonly test: Expr; readonly yes: Block; readonly no: Block }
  | { readonly kind: 'block' | 'loop'; readonly label: Label; readonly body: Block }
  /** Counts from `from` up to but not including `to`, which does not change meanwhile. */
  | {
      readonly kind: 'for';
      readonly label: Label;
      readonly variable: Variable;
      readonly from: Expr;
      readonly to: Expr;
      readonly body: Block;
    }
  | { readonly kind: 'exit'; readonly label: Label }
  | { readonly kind: 'fail'; readonly fault: Fault; readonly value: Expr }
  /** Counts steps toward the limit for one fight. */
  | { readonly kind: 'spend'; readonly fault: Fault; readonly value: Expr }
  /** Starts that count again, for the next part of a campaign. */
  | { readonly kind: 'reset_steps' }
  /** Enters the fight for a record, which the highest value holds. */
  | { readonly kind: 'peak'; readonly index: Expr; readonly value: Expr }
  /** `add` adds a whole number to one of the fight's measures, and `bin` counts a value in a histogram. */
  | { readonly kind: 'add' | 'bin'; readonly index: Expr; readonly value: Expr }
  /** Calls out to the host. Only lowering writes these. */
  | {
      readonly kind: 'call';
      readonly name: 'spill' | 'fail' | 'face' | 'note';
      readonly values: readonly Expr[];
      readonly into?: Variable;
    }
  | { readonly kind: 'note'; readonly note: number; readonly values: readonly Expr[] };

export type Block = readonly Step[];
