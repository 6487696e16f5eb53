import { LIMITS } from '../base/limits.js';
import type { Span } from '../base/source.js';
import type { FightBuilder } from '../ir/builder.js';
import type { Expr } from '../ir/program.js';

const MEND = 'Look for a loop that never ends.';

const cause = (): string => `A fight took more than ${LIMITS.steps.toLocaleString('en')} steps, the last ones here.`;

/** Counts steps toward a fight's limit, which is what stops a loop that never ends. */
export function spend(b: FightBuilder, value: Expr, at: Span | undefined, mend: string = MEND): void {
  if (value !== 0) b.emit({ kind: 'spend', fault: { at, cause, mend }, value });
}
