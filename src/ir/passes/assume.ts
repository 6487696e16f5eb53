import { between, not, within } from '../ops.js';
import type { Block, Fault, Step } from '../program.js';
import { type Analyzed, analyzed, RangeAnalysis } from '../range-analysis.js';
import { mapBlocks, mapBodies } from '../walk.js';

/** The fight must be run again, by a program that assumes nothing. */
export const ASSUMPTION_FAILED: Fault = {
  at: undefined,
  cause: () => 'A whole number grew past the size that was assumed.',
};

/** Assumes that whole numbers with no known bound fit in 32 bits, and guards each place where one could cease to. */
export function assumeSmallIntegers(program: Analyzed): Analyzed {
  const ranges = new RangeAnalysis(program, true);
  const guarded = (step: Step): Block => {
    const assumed = ranges.assumptions.get(step);
    if (!assumed || (step.kind !== 'set' && step.kind !== 'store')) return [mapBlocks(step, block)];
    const { lowest, highest } = assumed;
    const fail: Step = { kind: 'fail', fault: ASSUMPTION_FAILED, value: 0 };
    return [
      { kind: 'if', test: not(between(step.value, lowest, highest)), yes: [fail], no: [] },
      { ...step, value: within(step.value, lowest, highest) },
    ];
  };
  const block = (steps: Block): Block => steps.flatMap(guarded);
  return analyzed(mapBodies(program, block), ranges);
}
