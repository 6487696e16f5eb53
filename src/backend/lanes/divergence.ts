import type { Block, Expr, Label, Step, Table, Variable } from '../../ir/program.js';
import { blocksOf, visitExpr } from '../../ir/walk.js';

/**
 * Divergence analysis. A value is uniform if every lane that can read it has the same, and is then kept in a scalar.
 * A step is divergent if the lanes that enter it may not all go the same way through it.
 */
export class Divergence {
  readonly varying = new Set<Variable | Table>();
  /** The assignments that some lanes may sit out, and that must keep those lanes' old values. */
  readonly masked = new Set<Step>();
  /** The exits that only some of the lanes in their block or loop may take. */
  readonly partialExits = new Set<Step>();
  private readonly divergent = new Set<Step>();
  /** The steps that hold the one being visited, the outermost first. */
  private readonly around: Step[] = [];
  private readonly depths = new Map<Variable | Label, number>();

  constructor(main: Block) {
    for (let before = -1; before < this.varying.size + this.divergent.size; ) {
      before = this.varying.size + this.divergent.size;
      this.visit(main);
    }
  }

  isUniform(expr: Expr): boolean {
    let isUniform = true;
    visitExpr(expr, (part) => {
      if (part.op === 'variable' || part.op === 'load')
        isUniform &&= !this.varying.has(part.op === 'load' ? part.table : part);
    });
    return isUniform;
  }

  private divergesSince(depth: number): boolean {
    return this.around.some((step, place) => place >= depth && this.divergent.has(step));
  }

  private assign(step: Step, holder: Variable | Table, isUniform: boolean): void {
    const isMasked = this.divergesSince('op' in holder ? this.depths.get(holder)! : 0);
    if (isMasked) this.masked.add(step);
    if (isMasked || !isUniform) this.varying.add(holder);
  }

  private visit(block: Block): void {
    for (const step of block) {
      this.enter(step);
      this.around.push(step);
      for (const inner of blocksOf(step)) this.visit(inner);
      this.around.pop();
    }
  }

  private enter(step: Step): void {
    const areUniform = (...exprs: Expr[]): boolean => exprs.every((expr) => this.isUniform(expr));
    if ('label' in step && step.kind !== 'exit') this.depths.set(step.label, this.around.length);
    switch (step.kind) {
      case 'declare':
        this.depths.set(step.variable, this.around.length);
        break;
      case 'set':
        this.assign(step, step.variable, areUniform(step.value));
        break;
      case 'die':
        this.assign(step, step.variable, false);
        break;
      case 'store':
        this.assign(step, step.table, areUniform(step.index, step.value));
        break;
      case 'copy':
        this.assign(step, step.table, areUniform(step.to, step.from, step.count));
        break;
      case 'if':
        if (!areUniform(step.test)) this.divergent.add(step);
        break;
      case 'for':
        if (!areUniform(step.from)) this.varying.add(step.variable);
        if (!areUniform(step.from, step.to)) this.divergent.add(step);
        break;
      case 'exit': {
        const depth = this.depths.get(step.label)!;
        if (!this.divergesSince(depth + 1)) break;
        this.partialExits.add(step);
        this.divergent.add(this.around[depth]!);
      }
    }
  }
}
