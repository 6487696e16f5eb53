/** Every pass, and the order in which they run. None may change how any fight goes. */
import type { Program } from '../program.js';
import { type Analyzed, analyzed } from '../range-analysis.js';
import { assumeSmallIntegers } from './assume.js';
import { eliminateDeadCode } from './dead-code.js';
import { fold } from './fold.js';
import { scaleFractions } from './fractions.js';
import { stripHints } from './hints.js';
import { convertIfs, type Profile } from './if-conversion.js';
import { inline } from './inline.js';
import { replaceScalars } from './scalars.js';
import { formSelects } from './selects.js';
import { numberValues } from './value-numbering.js';

export interface PassOptions {
  /** The most steps that inlining may bring a program to. */
  readonly inliningBudget: number;
  /** Runs a few fights of a program. Without it, no branch is if-converted. */
  readonly profile?: (program: Analyzed) => Profile;
  /** Told of the program after each pass. */
  readonly after?: ((pass: PassName, program: Analyzed) => void) | undefined;
}

export const PASSES = {
  'strip-hints': stripHints,
  fold,
  'dead-code': eliminateDeadCode,
  inline: (program, { inliningBudget }) => inline(program, inliningBudget),
  scalars: replaceScalars,
  'value-numbering': numberValues,
  fractions: scaleFractions,
  selects: formSelects,
  assume: assumeSmallIntegers,
  'if-conversion': (program, { profile }) => (profile ? convertIfs(program, profile(program)) : program),
} satisfies Record<string, (program: Analyzed, options: PassOptions) => Analyzed>;

export type PassName = keyof typeof PASSES;

const CLEAN_UP = ['fold', 'dead-code'] as const;

/** What both fast builds begin with. */
const SPECIALIZE = [
  'strip-hints',
  ...CLEAN_UP,
  'inline',
  ...CLEAN_UP,
  'scalars',
  'value-numbering',
  ...CLEAN_UP,
] as const;

/**
 * `assume` comes late, or its guards would keep alive what nothing reads. `selects` and `if-conversion` come last, since
 * they move a `within` out of the branch in which it holds.
 */
export const PIPELINES = {
  quick: ['strip-hints', ...CLEAN_UP],
  optimized: [...SPECIALIZE, 'assume', ...CLEAN_UP, 'if-conversion'],
  lanes: [...SPECIALIZE, 'fractions', 'dead-code', 'value-numbering', ...CLEAN_UP, 'selects'],
  solved: [...CLEAN_UP, 'inline', ...CLEAN_UP, 'scalars', ...CLEAN_UP],
} satisfies Record<string, readonly PassName[]>;

export function runPasses(written: Program, passes: readonly PassName[], options: PassOptions): Analyzed {
  let program = analyzed(written);
  for (const name of passes) {
    program = PASSES[name](program, options);
    options.after?.(name, program);
  }
  return program;
}
