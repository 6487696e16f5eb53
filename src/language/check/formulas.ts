/** A formula that is worked out once goes stale when its inputs change, so its author must say which is meant. */
import { positionOf } from '../../base/diagnostics.js';
import { type Source, type Span, textOf } from '../../base/source.js';
import type { Field } from '../definitions.js';
import type { Checker } from './scope.js';

function mendFor({ holdsDice, at, initial }: Field, own: Source, rolls: boolean): string {
  const word = holdsDice ? 'dice' : 'stat';
  const isHere = at.source === own;
  const written = textOf({ ...at, end: initial!.at.end });
  const spelled = (timing: string): string =>
    `"${timing} ${word} ${written.replace(/= *[[{].*/s, '= …')}"${isHere ? '' : ` in ${own.path}`}`;
  const once = `To work it out once, write ${spelled('starting')}.`;
  return rolls ? once : `To follow the change, write ${spelled('live')}. ${once}`;
}

/** Notes each plain stat whose formula reads something that changes, while no rule changes the stat itself. */
export function noteStaleFormulas(
  { defaults, mistakes }: Checker,
  own: Source,
  changed: ReadonlyMap<Field, Span>,
): void {
  // The stats of `armor[part]` share one declaration, and so one verdict.
  const settled = new Set(Array.from(changed.keys(), ({ at }) => at));
  const changeTo = (input: Field | 'round'): string | undefined => {
    if (input === 'round') return '"round" changes';
    const at = changed.get(input);
    return at && `"${input.name}" changes at ${at.source.path}:${positionOf(at).line}`;
  };
  for (const [field, { unit }] of defaults) {
    if (field.role !== 'stat' || field.timing || settled.has(field.at)) continue;
    const change = Array.from(unit.reads, changeTo).find(Boolean);
    if (!change) continue;
    settled.add(field.at);
    const cause = `${change}, and "${textOf(field.at)}" does not say whether it follows.`;
    mistakes.add({ cause, at: field.at, mend: mendFor(field, own, unit.effect !== undefined) });
  }
}
