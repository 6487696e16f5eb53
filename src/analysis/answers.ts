import type { SweepPoint } from '../fight/cell.js';
import type { CellResult, Estimate } from './results.js';
import type { Direction, Written } from './steps.js';

/** The cell that a question was asked of, and the figure that it was about. */
export interface Answer {
  readonly format: 1;
  readonly title: string;
  readonly seed: string;
  readonly variant: string;
  /** Where the scenario's own sweep was held. */
  readonly sweep: SweepPoint;
  readonly method: CellResult['method'];
  readonly metric: string;
}

export interface TriedSetting {
  readonly setting: Written;
  /** 0 if it was solved. */
  readonly fights: number;
  readonly estimate: Estimate;
}

/** Somewhere that the target is passed or touched. */
export interface Crossing {
  /** The nearest settings on either side that surely miss the target, or null at an end of the range. */
  readonly before: Written | null;
  readonly after: Written | null;
  /** Those tried between them, which cannot be told from the target. */
  readonly meeting: readonly Written[];
}

/** What `tune --json` prints. */
export interface Tuning extends Answer {
  readonly path: string;
  readonly target: number;
  /** The setting that comes nearest to the target, and what it gives. */
  readonly setting: Written;
  readonly estimate: Estimate;
  /** Other settings that may be as near. */
  readonly rivals: readonly Written[];
  /** False if every setting misses on the same side. */
  readonly reachable: boolean;
  readonly crossings: readonly Crossing[];
  /** How many settings the range holds, and those that were tried, in its order. */
  readonly settings: number;
  readonly tried: readonly TriedSetting[];
}

/** The search at one point of a sweep. */
export interface TunedPoint
  extends Pick<Tuning, 'sweep' | 'estimate' | 'rivals' | 'reachable' | 'crossings' | 'tried'> {
  /** Null if the metric has no value there at any setting. */
  readonly setting: Written | null;
}

/** What `tune --each --json` prints. Its points are in the order of the sweep. */
export interface TuningTable extends Omit<Answer, 'sweep'>, Pick<Tuning, 'path' | 'target' | 'settings'> {
  readonly points: readonly TunedPoint[];
}

export interface WeighedStep {
  readonly direction: Direction;
  readonly to: Written;
  /** The metric after the step, less the metric before it. */
  readonly difference: Estimate;
}

export interface Weight {
  readonly path: string;
  readonly from: Written;
  readonly steps: readonly WeighedStep[];
}

/** What `weigh --json` prints. */
export interface Weighing extends Answer {
  /** For each step. It is 0 if they were solved. */
  readonly fights: number;
  /** The metric before any step. */
  readonly estimate: Estimate;
  /** The setting with the largest step comes first. */
  readonly weights: readonly Weight[];
  /** Settings and steps that could not be weighed. */
  readonly skipped: readonly { readonly path: string; readonly to?: Written; readonly reason: string }[];
}
