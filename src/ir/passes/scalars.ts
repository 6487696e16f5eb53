import type { Block, Expr, Step, Table, Variable } from '../program.js';
import { type Analyzed, analyzed } from '../range-analysis.js';
import { bodiesOf, mapBlocks, mapExprs, mapOperands, visitExprs, visitSteps } from '../walk.js';

/** Scalar replacement: a table that only `main` uses, and only at constants, becomes variables. In a duel most do. */
export function replaceScalars(program: Analyzed): Analyzed {
  const kept = new Set<Table>();
  for (const body of bodiesOf(program)) {
    const use = (table: Table, index: Expr | undefined): void => {
      if (body !== program.main || table.given || table.holds || typeof index !== 'number') kept.add(table);
    };
    visitSteps(body, (step) => {
      if (step.kind === 'copy' || step.kind === 'store')
        use(step.table, step.kind === 'store' ? step.index : undefined);
      visitExprs(step, (part) => part.op === 'load' && use(part.table, part.a));
    });
  }

  const scalars = new Map<Table, Map<Expr, Variable>>();
  const scalar = (table: Table, slot: Expr): Variable => {
    const slots = scalars.get(table) ?? new Map<Expr, Variable>();
    const { name, about } = table;
    if (!slots.has(slot)) scalars.set(table, slots.set(slot, { op: 'variable', name, about, changes: true }));
    return slots.get(slot)!;
  };
  const expr = (written: Expr): Expr =>
    typeof written === 'object' && written.op === 'load' && !kept.has(written.table)
      ? scalar(written.table, written.a)
      : mapOperands(written, expr);
  const block = (steps: Block): Block => steps.map(step);
  const step = (written: Step): Step => {
    const changed = mapBlocks(mapExprs(written, expr), block);
    if (changed.kind !== 'store' || kept.has(changed.table)) return changed;
    return { kind: 'set', variable: scalar(changed.table, changed.index), value: changed.value };
  };

  const steps = block(program.main);
  const variables = [...scalars.values()].flatMap((slots) => [...slots.values()]);
  const declarations = variables.map((variable): Step => ({ kind: 'declare', variable }));
  return analyzed({ main: [...declarations, ...steps], functions: program.functions });
}
