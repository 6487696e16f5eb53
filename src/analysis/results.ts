import type { SweepPoint } from '../fight/cell.js';

/** A figure with its 95% interval. In an exact cell the interval holds whatever probability was cut off. */
export interface Interval {
  readonly value: number;
  readonly low: number;
  readonly high: number;
}

export const OF_NOBODY = { value: null, low: null, high: null } as const;

export type Estimate = Interval | typeof OF_NOBODY;

/** Each value that occurred, in rising order, with its share. */
export type Frequencies = readonly (readonly [value: number, share: number])[];

export interface SideDistributions {
  readonly name: string;
  /** How many of the side die in a fight, and how many are maimed. */
  readonly dead: Frequencies;
  readonly maimed: Frequencies;
  /** The share of its members who first go down or die in each round. The rest never fall during the fight. */
  readonly fallen: Frequencies;
}

export interface Distributions {
  /** Fight length under `SIDE.wins` (twice), `draw` and `stalemate`. The four together add up to 1. */
  readonly rounds: Readonly<Record<string, Frequencies>>;
  readonly sides: readonly SideDistributions[];
  /** Each reported value over the members of a squad, under its metric's name. */
  readonly values: Readonly<Record<string, Frequencies>>;
}

/** Shares of the first side once an encounter is over. */
export interface EncounterResult {
  readonly survived: Estimate;
  /** Alive and maimed. */
  readonly maimed: Estimate;
}

export interface CellResult {
  readonly variant: string;
  readonly sweep: SweepPoint;
  readonly method: 'sampled' | 'exact';
  /** Fights sampled, or campaigns if the cell has one. It is 0 in an exact cell. */
  readonly fights: number;
  readonly metrics: Readonly<Record<string, Estimate>>;
  /** This cell less the first variant at the same sweep point, for each metric that both have. */
  readonly differences: Readonly<Record<string, Estimate>>;
  readonly distributions: Distributions;
  readonly encounters?: readonly EncounterResult[];
  /**
   * For each value of the scenario's `timeline`, under its metric's name: its mean at the end of each round, from 0 for
   * set-up. A fight that is over counts as it ended.
   */
  readonly timeline?: Readonly<Record<string, readonly Estimate[]>>;
}

/** What a figure rests on. */
export type Basis = Pick<CellResult, 'method' | 'fights'>;

/** What `run --json` prints. Its cells are in the order of the scenario's. */
export interface Results {
  readonly format: 1;
  readonly title: string;
  readonly seed: string;
  readonly cells: readonly CellResult[];
}
