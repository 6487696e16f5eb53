/** A formula that is worked out once goes stale when its inputs change, so its author must say which is meant. */
import type { Field } from '../definitions.js';
import { positionOf } from '../diagnostics.js';
import type { Table, Variable } from '../program/program.js';
import { someStep, visitExprs, visitSteps } from '../program/walk.js';
import type { Source, Span } from '../source.js';
import type { Checker } from './checker.js';
import { defaultOf } from './fields.js';
import { textOf } from './places.js';

/** What a default reads, through any live stats too, and whether it rolls dice. */
function inputsOf(c: Checker, field: Field): { inputs: Set<Table | Variable>; rolls: boolean } {
  const { steps } = c.b.capture(() => c.b.variable(field.name, defaultOf(c, field, 0)));
  const inputs = new Set<Table | Variable>();
  visitSteps(steps, (step) =>
    visitExprs(step, (part) => {
      if (part.op === 'load' || part.op === 'variable') inputs.add(part.op === 'load' ? part.table : part);
    }),
  );
  return { inputs, rolls: someStep(steps, ({ kind }) => kind === 'die') };
}

function mendFor({ holdsDice, at, initial }: Field, own: Source, rolls: boolean): string {
  const word = holdsDice ? 'dice' : 'stat';
  const isHere = at.source === own;
  const spelled = (timing: string): string =>
    `"${timing} ${word} ${textOf({ ...at, end: initial!.at.end })}"${isHere ? '' : ` in ${own.path}`}`;
  const once = `To work it out once, write ${spelled('starting')}.`;
  return rolls ? once : `To follow the change, write ${spelled('live')}. ${once}`;
}

/** Notes each plain stat whose formula reads something that changes, while no rule changes the stat itself. */
export function noteStaleFormulas(c: Checker, own: Source, changed: ReadonlyMap<Field, Span>): void {
  // The stats of `armor[part]` share one declaration, and so one verdict.
  const settled = new Set(Array.from(changed.keys(), ({ at }) => at));
  const changes = new Map<Table | Variable, string>();
  for (const [field, at] of changed) {
    changes.set(c.storage.get(field)!.table, `"${field.name}" changes at ${at.source.path}:${positionOf(at).line}`);
  }
  changes.set(c.combatants.round, '"round" changes');
  for (const field of c.definitions.fields) {
    if (field.role !== 'stat' || field.timing || !field.initial || settled.has(field.at)) continue;
    settled.add(field.at);
    const { inputs, rolls } = c.with({ room: Infinity }, () => inputsOf(c, field));
    const input = [...inputs].find((one) => changes.has(one));
    if (!input) continue;
    const cause = `${changes.get(input)}, and "${textOf(field.at)}" does not say whether it follows.`;
    c.mistakes.add({ cause, at: field.at, mend: mendFor(field, own, rolls) });
  }
}
