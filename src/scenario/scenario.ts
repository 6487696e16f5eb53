import type { Source, Span } from '../base/source.js';
import type { Cell, SweepPoint } from '../fight/cell.js';
import type { Path } from './paths.js';

/** What the command line, or a program, changes in a scenario. Values are text as a user would type it, or numbers. */
export interface Overrides {
  /** `PATH=VALUE` patches, which apply last. Setting a swept path takes it out of the sweep. */
  readonly set?: readonly string[];
  /** Keeps only these variants, in the scenario's order. */
  readonly variants?: readonly string[];
  readonly fights?: number | string;
  readonly precision?: number | string;
  readonly seed?: number | string;
  readonly exact?: boolean;
}

/** How much work each cell gets. `precision` is a share: 0.001 for ±0.1 points. */
export type Effort =
  | { readonly kind: 'fights'; readonly fights: number }
  | { readonly kind: 'precision'; readonly precision: number }
  | { readonly kind: 'exact' };

export interface SweepAxis {
  readonly path: string;
  readonly values: readonly SweepPoint[string][];
  /** Whether its values are whole sides, such as `orc` and `4 goblin`. */
  readonly isSide?: boolean;
}

/** The cell with this index, under one more `PATH=VALUE`. */
export interface Variation {
  readonly cell: number;
  readonly set: string;
}

/** One of the designer's intentions. `below` leaves `lowest` at −Infinity, and `above` leaves `highest` at Infinity. */
export interface Check {
  readonly metric: string;
  readonly lowest: number;
  readonly highest: number;
  /** The variant that the bound is on the difference from. */
  readonly against: string | undefined;
  /** Indexes of the cells that it applies to. Each has the metric. */
  readonly cells: readonly number[];
  readonly at: Span;
}

/** How far a metric may move from its baseline. */
export interface Tolerance {
  /** As a difference of shares: 0.005 is half a point. */
  readonly share: number;
  /** As a part of the baseline's value. */
  readonly mean: number;
}

export interface Scenario {
  /** The file's name without its extension. */
  readonly name: string;
  readonly title: string;
  readonly seed: string;
  readonly effort: Effort;
  readonly variants: readonly string[];
  readonly sweep: readonly SweepAxis[];
  /** Variant by variant, each through every sweep point, the last axis changing fastest. */
  readonly cells: readonly Cell[];
  /** The metrics that reports lead with. It is empty if they are to choose their own. */
  readonly show: readonly string[];
  readonly checks: readonly Check[];
  readonly tolerance: Tolerance;
  /** Things to tell the user that are not mistakes, such as a bestiary's unused columns. */
  readonly notices: readonly string[];
  /** Every file that went into it: its own first, then bestiaries and rules. */
  readonly sources: readonly Source[];
  readonly overrides: Overrides;
  /** What a path, as a user typed it, leads to. Throws an `InputError` that names `origin`, such as `--vary`. */
  path(typed: string, origin?: string): Path;
  /** Many single cells, for far less than a call of `with` for each. They share rule sets, and so builds. */
  varied(wanted: readonly Variation[]): Cell[];
  /**
   * The same files under more overrides, without reading them again. `set` is appended, and the rest replace:
   * `fights`, `precision` and `exact` replace each other.
   */
  with(overrides: Overrides): Scenario;
}
