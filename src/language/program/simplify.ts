import { Analysis } from './analysis.js';
import { fold } from './fold.js';
import { checkSums } from './overflow.js';
import type { Block } from './program.js';
import { prune } from './prune.js';
import { toScalars } from './scalars.js';

export interface Simplified {
  readonly program: Block;
  readonly analysis: Analysis;
}

/**
 * Specializes a program to the cells whose values are in its tables. Every fight goes exactly as it would have,
 * except that a sum that overflows stops it, and that a hopeful program may fail with `OUTGROWN`.
 */
export function simplify(written: Block, isHopeful = false): Simplified {
  const first = new Analysis(written);
  // Hope waits for the second pass, or its checks would keep alive what nothing reads.
  const scalars = toScalars(prune(fold(checkSums(written, first), first)));
  const analysis = new Analysis(scalars, isHopeful);
  return { program: prune(fold(scalars, analysis)), analysis };
}
