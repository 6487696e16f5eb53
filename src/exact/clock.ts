import { bare } from '../ir/ops.js';
import type { Expr, SolverStep, Variable } from '../ir/program.js';
import { mapExprs, mapOperands, visitSteps } from '../ir/walk.js';
import type { SolverBlock, SolverProgram, SolverStepOf } from './program.js';

/**
 * Keeps the round's number out of a fight's state as far as the rules allow, so that a state that comes up in many
 * rounds is worked out once. The fight's own count stops at `last`, and the solver keeps the true one.
 */
export class Clock {
  /** A fight of one round at most has no loop, and counts for itself. */
  loop: SolverStepOf<'for'> | undefined;
  /** The rules cannot tell later rounds from this one. */
  last = 1;
  private readonly round: Variable;
  /** Whatever holds the round's number. */
  private readonly hands = new Set<Expr>();

  constructor(
    program: SolverBlock,
    private readonly fight: SolverProgram,
  ) {
    this.round = fight.combatants.round;
    this.hands.add(this.round);
    visitSteps(program, (step) => {
      if (step.kind === 'for' && step.label === fight.rounds) {
        this.loop = step;
        this.hands.add(step.variable);
      }
      if (step.kind === 'set' && this.isCopy(step)) this.hands.add(step.variable);
      else if (step !== this.loop && step.kind !== 'stream' && !this.isTallied(step)) mapExprs(step, this.read);
    });
  }

  /** Whether the step adds up or bins the round's number. */
  isTallied(step: SolverStep): boolean {
    return this.loop !== undefined && (step.kind === 'add' || step.kind === 'bin') && bare(step.value) === this.round;
  }

  private isCopy({ variable, value }: SolverStepOf<'set'>): boolean {
    return this.hands.has(bare(value)) && (variable === this.round || !variable.changes);
  }

  private readonly read = (expr: Expr): Expr => {
    if (typeof expr === 'number') return expr;
    if (this.hands.has(expr)) this.last = Infinity;
    if (expr.op === 'within') return this.read(expr.a);
    if (expr.op !== '==' && expr.op !== '<' && expr.op !== '<=') return mapOperands(expr, this.read);
    const compare = (one: Expr, other: Expr): void => {
      if (!this.hands.has(bare(one))) this.read(one);
      else this.last = Math.max(this.last, Math.floor(this.fight.ranges.rangeOf(other).highest) + 1);
    };
    compare(expr.a, expr.b);
    compare(expr.b, expr.a);
    return expr;
  };
}
