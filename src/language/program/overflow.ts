/**
 * Stops a fight whose sums overflow. A check on every sum would slow all fights, and keep alive totals that nothing
 * reads. But no fight is long enough to add its way there unless the sum doubles, so only those that can are checked.
 */
import type { Analysis } from './analysis.js';
import { between, not } from './ops.js';
import type { Block, Expr, Fault, Step, Table, Variable } from './program.js';
import { mapBlocks, visitSteps } from './walk.js';

/** Well short of infinity, so that such numbers can still be added up. */
const LARGEST_RESULT = 1e300;

export const isWorkable = (value: Expr): Expr => between(value, -LARGEST_RESULT, LARGEST_RESULT);

type Holder = Variable | Table;
type Assignment = Extract<Step, { kind: 'set' | 'store' }>;

const isAssignment = (step: Step): step is Assignment => step.kind === 'set' || step.kind === 'store';
const holderOf = (step: Assignment): Holder => (step.kind === 'set' ? step.variable : step.table);

/** The expression, and the parts of it that bear on its size. Tests and indexes do not. */
function partsOf(expr: Expr): Exclude<Expr, number>[] {
  if (typeof expr === 'number') return [];
  if (!('a' in expr) || ['load', 'not', '==', '<', '<=', 'and', 'or'].includes(expr.op)) return [expr];
  if (expr.op === 'choose' || expr.op === 'blend') return [expr, ...partsOf(expr.b), ...partsOf(expr.c)];
  return [expr, ...partsOf(expr.a), ...('b' in expr && expr.op !== 'within' ? partsOf(expr.b) : [])];
}

const sourcesOf = (expr: Expr): Holder[] =>
  partsOf(expr).flatMap((part): Holder[] => (part.op === 'variable' ? [part] : part.op === 'load' ? [part.table] : []));

/** The strongly connected components of the flow of values, by Kosaraju's algorithm: each holder with its root. */
function componentsOf(program: Block): Map<Holder, Holder> {
  const [sources, sinks] = [new Map<Holder, Holder[]>(), new Map<Holder, Holder[]>()];
  const link = (edges: typeof sources, from: Holder, to: Holder): unknown =>
    edges.get(from)?.push(to) ?? edges.set(from, [to]);
  visitSteps(program, (step) => {
    if (!isAssignment(step)) return;
    for (const source of sourcesOf(step.value)) {
      link(sources, holderOf(step), source);
      link(sinks, source, holderOf(step));
    }
  });
  const [finished, seen] = [[] as Holder[], new Set<Holder>()];
  for (const start of sources.keys()) {
    if (seen.has(start)) continue;
    for (const trail = [start]; trail.length > 0; ) {
      seen.add(trail.at(-1)!);
      const next = sources.get(trail.at(-1)!)?.pop();
      if (!next) finished.push(trail.pop()!);
      else if (!seen.has(next)) trail.push(next);
    }
  }
  const roots = new Map<Holder, Holder>();
  for (const root of finished.reverse()) {
    for (const due = [root]; due.length > 0; ) {
      const holder = due.pop()!;
      if (roots.has(holder)) continue;
      roots.set(holder, root);
      for (const sink of sinks.get(holder) ?? []) due.push(sink);
    }
  }
  return roots;
}

/** Adds a check wherever both halves of a sum feed on its own result, or its range is known to pass the limit. */
export function checkSums(program: Block, analysis: Analysis): Block {
  const roots = componentsOf(program);
  const faultOf = (step: Assignment): Fault | undefined => {
    const root = roots.get(holderOf(step));
    const feedsBack = (half: Expr): boolean => sourcesOf(half).some((source) => roots.get(source) === root);
    const isKnownLarge = (): boolean => {
      const { lowest, highest } = analysis.rangeOf(step.value);
      return [-lowest, highest].some((bound) => bound > LARGEST_RESULT && bound < Infinity);
    };
    for (const part of partsOf(step.value)) {
      if (part.op !== 'tidy' || !part.overflow) continue;
      const { a, b } = part.a as { a: Expr; b: Expr };
      if ((feedsBack(a) && feedsBack(b)) || isKnownLarge()) return part.overflow;
    }
    return undefined;
  };
  const check = (block: Block): Block =>
    block.flatMap((step): Block => {
      if (!isAssignment(step)) return [mapBlocks(step, check)];
      const fault = faultOf(step);
      if (!fault) return [step];
      return [
        { kind: 'if', test: not(isWorkable(step.value)), yes: [{ kind: 'fail', fault, value: 0 }], no: [] },
        step,
      ];
    });
  return check(program);
}
