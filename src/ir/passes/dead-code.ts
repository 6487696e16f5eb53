import type { Block, Func, Label, Step, Table, Variable } from '../program.js';
import { type Analyzed, analyzed } from '../range-analysis.js';
import { blocksOf, mapBlocks, mapBodies, visitExprs } from '../walk.js';

/** Mark and sweep: drops every step and function that has no bearing on the dice, the tallies, the story or a fault. */
export function eliminateDeadCode(program: Analyzed): Analyzed {
  const live = new Set<Step | Variable | Table | Label | Func>();
  /** Whether each function that has been marked in this round has a live step. */
  const marked = new Map<Func, boolean>();

  function markCallee(callee: Func): boolean {
    if (!marked.has(callee)) marked.set(callee, mark(program.functions.get(callee)!));
    return marked.get(callee)!;
  }

  function matters(step: Step): boolean {
    switch (step.kind) {
      case 'declare':
      case 'set':
        return live.has(step.variable);
      case 'store':
      case 'copy':
      case 'forget':
        return live.has(step.table) || step.table.port !== undefined;
      case 'exit':
        return live.has(step.label);
      case 'call':
        if (step.into && live.has(step.into)) live.add(step.callee.result!);
        return markCallee(step.callee);
      case 'if':
      case 'stream':
      case 'block':
      case 'loop':
      case 'for':
        // Every block is marked, whatever the first gave.
        return blocksOf<Step>(step).map(mark).includes(true);
      default:
        return true;
    }
  }

  function mark(block: Block): boolean {
    let holdsLive = false;
    for (let place = block.length - 1; place >= 0; place--) {
      const step = block[place]!;
      if (!matters(step)) continue;
      holdsLive = true;
      if (live.has(step)) continue;
      live.add(step);
      if ('label' in step) live.add(step.label);
      if (step.kind === 'die') live.add(step.variable);
      if (step.kind === 'call') live.add(step.callee);
      visitExprs(step, (part) => {
        if (part.op === 'variable' || part.op === 'load') live.add(part.op === 'load' ? part.table : part);
      });
    }
    return holdsLive;
  }

  for (let before = -1; before < live.size; marked.clear()) {
    before = live.size;
    mark(program.main);
  }
  const swept = (step: Step): Step =>
    step.kind === 'call' && step.into && !live.has(step.into) ? { ...step, into: undefined } : mapBlocks(step, sweep);
  const sweep = (block: Block): Block => block.filter((step) => live.has(step)).map(swept);
  const functions = new Map([...program.functions].filter(([func]) => live.has(func)));
  return analyzed(mapBodies({ main: program.main, functions }, sweep), program.ranges);
}
