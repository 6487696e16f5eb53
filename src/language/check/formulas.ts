/** A formula that is worked out once goes stale when its inputs change, so its author must say which is meant. */
import { positionOf } from '../../base/diagnostics.js';
import { type Source, type Span, textOf } from '../../base/source.js';
import type { Definitions, Field } from '../definitions.js';
import type { Checker } from './scope.js';

/** A plain stat whose formula reads something that changes, while no rule changes the stat itself. */
export interface StaleFormula {
  readonly field: Field;
  readonly input: Field | 'round';
  /** Where a rule changes the input. */
  readonly change: Span | undefined;
  readonly rolls: boolean;
}

export function staleFormulas({ defaults }: Checker, changed: ReadonlyMap<Field, Span>): StaleFormula[] {
  // The stats of `armor[part]` share one declaration, and so one verdict.
  const settled = new Set(Array.from(changed.keys(), ({ at }) => at));
  return [...defaults].flatMap(([field, { unit }]) => {
    if (field.role !== 'stat' || field.timing || settled.has(field.at)) return [];
    const input = [...unit.reads].find((one) => one === 'round' || changed.has(one));
    if (!input) return [];
    settled.add(field.at);
    return { field, input, change: input === 'round' ? undefined : changed.get(input), rolls: !!unit.effect };
  });
}

/**
 * Where one bundled file changes what another's formula reads, as `named-attacks` does the damage behind ablation's graze,
 * the designer wrote neither and the formula follows. It is not `live` in its file, since house rules may set it.
 */
export function withBundledFollowing(definitions: Definitions, stale: readonly StaleFormula[]): Definitions {
  const isBundled = (at: Span | undefined): boolean => !!at && definitions.bundled.has(at.source.path);
  const following = stale.filter(({ field, change, rolls }) => isBundled(field.at) && isBundled(change) && !rolls);
  if (following.length === 0) return definitions;
  const follows = ({ at }: Field): boolean => following.some(({ field }) => field.at === at);
  return { ...definitions, fields: definitions.fields.map((one) => (follows(one) ? { ...one, timing: 'live' } : one)) };
}

function mendFor({ field: { holdsDice, at, initial }, rolls }: StaleFormula, own: Source): string {
  const word = holdsDice ? 'dice' : 'stat';
  const isHere = at.source === own;
  const written = textOf({ ...at, end: initial!.at.end });
  const spelled = (timing: string): string =>
    `"${timing} ${word} ${written.replace(/= *[[{].*/s, '= …')}"${isHere ? '' : ` in ${own.path}`}`;
  const once = `To work it out once, write ${spelled('starting')}.`;
  return rolls ? once : `To follow the change, write ${spelled('live')}. ${once}`;
}

/** The message points into a file that the designer can change, which `own` is not if it is bundled. */
export function noteStaleFormula(
  { definitions: { bundled }, mistakes }: Checker,
  stale: StaleFormula,
  own: Source,
): void {
  const { field, input, change } = stale;
  const what =
    input === 'round'
      ? '"round" changes'
      : `"${input.name}" changes at ${change!.source.path}:${positionOf(change!).line}`;
  const at = (bundled.has(field.at.source.path) && change) || field.at;
  const cause = `${what}, and "${textOf(field.at)}" does not say whether it follows.`;
  mistakes.add({ cause, at, mend: mendFor(stale, bundled.has(own.path) ? at.source : own) });
}
