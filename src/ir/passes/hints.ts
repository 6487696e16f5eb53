import type { Block } from '../program.js';
import { type Analyzed, analyzed } from '../range-analysis.js';
import { mapBlocks, mapBodies } from '../walk.js';

const withoutHints = (block: Block): Block =>
  block.filter(({ kind }) => kind !== 'forget' && kind !== 'meet').map((step) => mapBlocks(step, withoutHints));

/** Hints are for the solver. In a sampled fight they would keep values alive, and stand in the way of if-conversion. */
export const stripHints = (program: Analyzed): Analyzed => analyzed(mapBodies(program, withoutHints));
