import { choose, plus, times } from '../ir/ops.js';
import type { Expr, SolverStep, Variable } from '../ir/program.js';
import { mapOperands, visitExpr } from '../ir/walk.js';
import type { SolverBlock, SolverStepOf } from './program.js';
import type { Slots } from './slots.js';
import type { StateLayout } from './state-layout.js';

/** How far to look past a die, in steps over all branches, and how long a value may grow on the way. */
const STEPS = 60;
const LONGEST_VALUE = 100;
/** More than there can be ways through that many steps. */
const WAYS = 64;

/** What has been set since the die, in terms of its face and of things as they were before it. */
type Values = ReadonlyMap<Variable, Expr>;

/** Follows the steps after a die for as long as they only work things out. */
class Lookahead {
  private steps = STEPS;
  private ways = 0;

  constructor(
    private readonly face: Variable,
    private readonly layout: StateLayout,
  ) {}

  after(step: SolverStep, values: Values): Expr {
    const { block, index, owner } = this.layout.outline.positionOf(step);
    const next = block[index + 1];
    if (next) return this.from(next, values);
    if (!owner) return this.ways++;
    if (owner.kind !== 'for' && owner.kind !== 'loop') return this.after(owner, values);
    return this.way(this.layout.liveness.after(step), values);
  }

  private into(owner: SolverStep, block: SolverBlock, values: Values): Expr {
    return block[0] ? this.from(block[0], values) : this.after(owner, values);
  }

  private partsOf(expr: Expr): Expr[] {
    const parts: Expr[] = [];
    visitExpr(expr, (part) => parts.push(part));
    return parts;
  }

  /** The variables that still matter, and that depend on the face. */
  private traces(live: Slots, values: Values): [Variable, Expr][] {
    return [...values].filter(
      ([variable, value]) => live & this.layout.slots.of(variable) && this.partsOf(value).includes(this.face),
    );
  }

  /** Ends one way, with a number for it and for what is left of the face. */
  private way(live: Slots, values: Values): Expr {
    const [trace, ...others] = this.traces(live, values);
    if (!trace) return this.ways++;
    const { whole, lowest, highest } = this.layout.fight.ranges.rangeOf(trace[0]);
    const isTelling = others.length === 0 && whole && Math.max(-lowest, highest) < 2 ** 40;
    return plus(times(isTelling ? trace[1] : this.face, WAYS), this.ways++);
  }

  private from(step: SolverStep, values: Values): Expr {
    const live = this.layout.liveness.before(step);
    if (this.traces(live, values).length === 0 || --this.steps < 0) return this.way(live, values);
    const substitute = (expr: Expr): Expr => values.get(expr as Variable) ?? mapOperands(expr, substitute);
    if (this.layout.liveness.isIdle(step)) return this.after(step, values);
    switch (step.kind) {
      case 'declare':
      case 'set': {
        const value = step.kind === 'set' ? substitute(step.value) : 0;
        if (this.partsOf(value).length > LONGEST_VALUE) return this.way(live, values);
        return this.after(step, new Map(values).set(step.variable, value));
      }
      case 'if':
        return choose(substitute(step.test), this.into(step, step.yes, values), this.into(step, step.no, values));
      case 'block':
      case 'loop':
        return this.into(step, step.body, values);
      case 'exit':
        return this.after(this.layout.outline.left(step), values);
      default:
        return this.way(live, values);
    }
  }
}

/**
 * A number that is the same for two faces of a die only if the fight goes the same way after both. It is why a d20
 * against a target number is worked out twice, and not twenty times.
 */
export function effectOf(die: SolverStepOf<'die'>, layout: StateLayout): Expr {
  const face = die.variable;
  return new Lookahead(face, layout).after(die, new Map([[face, face]]));
}
