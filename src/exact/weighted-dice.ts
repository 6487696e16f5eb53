/** A pool of known dice, as one die with uneven chances. The solver then takes any pool that plain dice can. */
import { refuse } from '../base/diagnostics.js';
import { budget } from '../dice/distribution.js';
import { DiceError } from '../dice/error.js';
import { poolOf, type Weights } from '../dice/pool.js';
import { fixedVariable } from '../ir/builder.js';
import { plus } from '../ir/ops.js';
import type { SolverStep, Variable } from '../ir/program.js';
import type { PoolWriter } from '../state/fight-state.js';

/** Passes copy a variable whole, so its weights stay with it. No sampler reads them. */
interface WeightedFace extends Variable {
  readonly pool?: Weights;
}

/** The chance of each face, if the step is such a die. */
export const weightsAt = (step: SolverStep): Weights | undefined =>
  step.kind === 'die' ? (step.variable as WeightedFace).pool : undefined;

/** All the pools that it writes share one limit on their work. */
export function weightedDice(): PoolWriter {
  const spend = budget();
  return (b, roll, at) => {
    try {
      const pool = poolOf(roll, spend);
      const variable: WeightedFace = { ...fixedVariable('face'), pool };
      b.declare(variable);
      b.emit({ kind: 'die', variable, size: pool.weights.length });
      return plus(variable, pool.start - 1);
    } catch (error) {
      if (!(error instanceof DiceError)) throw error;
      return refuse(error.cause, at, error.mend);
    }
  };
}
