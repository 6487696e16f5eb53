/** What a scenario asks to be tallied beside the usual metrics. It is plain data, so that it can cross threads. */
import type { Operator } from '../dice/notation.js';
import type { Comparison } from '../language/syntax.js';

export const MEASURE_FUNCTIONS = ['min', 'max', 'floor', 'ceil', 'round', 'abs'] as const;

export type MeasureOperation =
  | Operator
  | Comparison
  | (typeof MEASURE_FUNCTIONS)[number]
  | 'mod'
  | 'negate'
  | 'not'
  | 'and'
  | 'or'
  /** A test, and then the value if it holds and the value if not. */
  | 'if'
  /** A value, and then the test without which a fight has none. */
  | 'when';

/** A number, one fight's figure for the metric of that name, or an operation. */
export type MeasureFormula =
  number | string | { readonly operation: MeasureOperation; readonly operands: readonly MeasureFormula[] };

export interface MeasureDefinition {
  readonly name: string;
  /** As it was written. */
  readonly text: string;
  readonly formula: MeasureFormula;
  /** Whether it is true or false, or else a share, in each fight. */
  readonly isShare: boolean;
  /** Whether some fights may have no value for it. */
  readonly isConditional: boolean;
  /** It is tallied in whole numbers, of which this many make 1. */
  readonly scale: number;
}

export interface Questions {
  readonly measures: readonly MeasureDefinition[];
  /** The metrics of the reported values that are followed round by round. */
  readonly timeline: readonly string[];
  /** The same for cells in which they compile alike. */
  readonly key: string;
}

export function figuresIn(formula: MeasureFormula): string[] {
  if (typeof formula === 'number') return [];
  return typeof formula === 'string' ? [formula] : formula.operands.flatMap(figuresIn);
}
