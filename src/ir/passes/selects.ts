/** Lanes run both arms of a short branch anyway. As an expression, it needs no masks. */
import { choose, selectFlag } from '../ops.js';
import type { Block, Step, StepOf, Variable } from '../program.js';
import { isFlag } from '../range.js';
import { type Analyzed, analyzed } from '../range-analysis.js';
import { mapBlocks, mapBodies, visitExprs } from '../walk.js';

const LONGEST_ARM = 12;

/** Those that cost little, and cannot go wrong on values that they were not meant for. */
const HARMLESS = [
  'variable',
  'nobody',
  'within',
  'not',
  'and',
  'or',
  '==',
  '<',
  '<=',
  '+',
  '-',
  'min',
  'max',
  'select',
  'choose',
];

/** The step that ends an arm, if that sets a variable and the rest only works out its value. */
function resultOf(arm: Block): StepOf<'set'> | undefined {
  const last = arm.at(-1);
  const own = new Set<Variable>();
  let isHarmless = arm.length <= LONGEST_ARM;
  for (const step of arm) {
    if (step.kind === 'declare') own.add(step.variable);
    else isHarmless &&= step.kind === 'set' && own.has(step.variable) !== (step === last);
    visitExprs(step, (part) => {
      isHarmless &&= HARMLESS.includes(part.op);
    });
  }
  return isHarmless && last?.kind === 'set' ? last : undefined;
}

/** Turns each branch that only chooses a whole number for one variable into a `select`. */
export function formSelects(program: Analyzed): Analyzed {
  const { ranges } = program;
  function convert(written: Step): Block {
    const step = mapBlocks(written, (block) => block.flatMap(convert));
    if (step.kind !== 'if') return [step];
    const [yes, no] = [resultOf(step.yes), resultOf(step.no)];
    if (!yes || yes.variable !== no?.variable || !ranges.rangeOf(yes.variable).whole) return [step];
    const value = isFlag(ranges.rangeOf(yes.variable))
      ? selectFlag(step.test, yes.value, no.value)
      : choose(step.test, yes.value, no.value, 'select');
    return [...step.yes.slice(0, -1), ...step.no.slice(0, -1), { ...yes, value }];
  }
  return analyzed(mapBodies(program, (body) => body.flatMap(convert)));
}
