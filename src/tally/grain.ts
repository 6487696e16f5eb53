/** Shards, looks and rounded-up counts of fights come in multiples of this many. Stored results depend on it. */
export const GRAIN = 250;
