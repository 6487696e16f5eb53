import { bare } from '../ir/ops.js';
import type { Block, Expr, Func, Table, Variable } from '../ir/program.js';
import { blocksOf, visitExprs } from '../ir/walk.js';
import type { Seats } from './seats.js';

/** What the value that some steps work out for one combatant can change with. */
export interface Dependencies {
  /** The tables of which only that combatant's entries are read. */
  readonly own: Set<Table>;
  readonly shared: Set<Table | Variable>;
}

const PURE = ['declare', 'set', 'if', 'block', 'exit', 'call', 'fail', 'forget'];

/** Undefined if the steps do more than work out a value, or read a variable from outside other than `seat`. */
export function dependenciesOf(
  steps: Block,
  seat: Variable,
  seats: Seats,
  functions: ReadonlyMap<Func, Block>,
): Dependencies | undefined {
  const found: Dependencies = { own: new Set(), shared: new Set() };
  let isPure = true;

  function visit(block: Block, declared: Set<Variable>, aliases: Set<Expr>): void {
    const isSeat = (expr: Expr): boolean => aliases.has(bare(expr));
    const isOwn = (index: Expr, width: number | undefined): boolean => {
      if (width === 1 || typeof index === 'number') return isSeat(index);
      return index.op === '+' ? isOwn(index.a, width) : index.op === '*' && index.b === width && isSeat(index.a);
    };
    for (const step of block) {
      isPure &&= PURE.includes(step.kind);
      if (step.kind === 'declare') declared.add(step.variable);
      if (step.kind === 'set') isPure &&= declared.has(step.variable);
      if (step.kind === 'set' && !step.variable.changes && isSeat(step.value)) aliases.add(step.variable);
      visitExprs(step, (part) => {
        if (part.op === 'load') found[isOwn(part.a, seats.tables.get(part.table)) ? 'own' : 'shared'].add(part.table);
        else if (part.op === 'variable' && part.isGlobal) found.shared.add(part);
        else if (part.op === 'variable') isPure &&= declared.has(part);
      });
      for (const inner of blocksOf(step)) visit(inner, declared, aliases);
      if (step.kind !== 'call' || !isPure) continue;
      const { parameters, result } = step.callee;
      const given = parameters.filter((_, place) => isSeat(step.args[place]!));
      visit(functions.get(step.callee)!, new Set(result ? [...parameters, result] : parameters), new Set(given));
    }
  }

  visit(steps, new Set([seat]), new Set([seat]));
  return isPure ? found : undefined;
}
