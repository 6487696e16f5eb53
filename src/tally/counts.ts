/**
 * Sums over all fights for one metric, which is a ratio: each fight adds `x` to its top and `n` to its bottom.
 * For a share of fights `n` is 1, and for a share of members it is how many there were.
 */
export interface Moments {
  readonly x: number;
  readonly n: number;
  readonly xx: number;
  readonly xn: number;
  readonly nn: number;
}

/** Sums of products between a cell's fights and the same fights of its paired cell, whose letter comes second. */
export interface PairedMoments {
  readonly xx: number;
  readonly xn: number;
  readonly nx: number;
  readonly nn: number;
}

/** Each value that occurred, with how often. */
export type Histogram = ReadonlyMap<number, number>;

export interface SideCounts {
  /** Fights, by how many of the side died, and by how many were maimed. */
  readonly dead: Histogram;
  readonly maimed: Histogram;
  /** Members, by the round in which they first went down or died. Round 0 is set-up. */
  readonly fallen: Histogram;
  /** How many members could have fallen. In a campaign, each encounter counts them again. */
  readonly members: number;
}

/** What happened in a cell's fights. An exact cell has one fight, and probabilities in place of counts. */
export interface Counts {
  readonly fights: number;
  /** For every metric but the quantiles. */
  readonly moments: ReadonlyMap<string, Moments>;
  /** For those that the paired cell has too. A cell may be paired with itself. */
  readonly paired: ReadonlyMap<string, PairedMoments>;
  /** Fight length where the first side wins, where the second does, in a draw and in a stalemate. */
  readonly rounds: readonly Histogram[];
  readonly sides: readonly SideCounts[];
  /** Members, by each reported value, under its metric's name. */
  readonly values: ReadonlyMap<string, Histogram>;
  /** Fights, by the nearest whole number to each measure that is no share. Far values are at the ends. */
  readonly measures: ReadonlyMap<string, Histogram>;
  /** For each value that is followed, under its metric's name: how it stood at the end of each round, from 0. */
  readonly timeline: ReadonlyMap<string, readonly Moments[]>;
  /** Shares of the first side after each encounter of a campaign. */
  readonly encounters: readonly { readonly survived: Moments; readonly maimed: Moments }[];
}
