/** What `report` names: a combatant's stat or track, a side's or the fight's track, or a formula. */
import { suggest } from '../../base/suggest.js';
import type { Field } from '../definitions.js';
import type { Owner, Reported } from '../syntax.js';
import { checkField } from './fields.js';
import type { Checker } from './scope.js';
import { describe } from './types.js';

/** The names that a reported value cannot have, since its owner has metrics of those names already. */
export type TakenNames = Partial<Record<Owner, readonly string[]>>;

/** It is like a live stat, but it has no storage, and no name by which rules or scenarios could reach it. */
function fieldFor({ name, at, formula }: Reported): Field {
  const plain = {
    holdsDice: false,
    lasting: false,
    bounds: null,
    whole: false,
    index: null,
    choices: null,
    expiry: null,
    holds: null,
    partOf: null,
    cards: null,
  };
  const unseen = { description: '', isTold: false, replaces: false, isReport: true } as const;
  return { name, at, role: 'stat', owner: 'combatant', timing: 'live', initial: formula, ...plain, ...unseen };
}

function fieldNamed({ definitions, mistakes }: Checker, { name, at }: Reported): Field | undefined {
  const known = definitions.fields.filter(
    ({ owner, role }) => owner === 'combatant' || (role === 'track' && ['side', 'fight'].includes(owner)),
  );
  const named = known.filter((field) => field.name === name);
  const found = ['combatant', 'side', 'fight'].flatMap((owner) => named.filter((field) => field.owner === owner))[0];
  const names = known.map((field) => field.name);
  if (!found) mistakes.add({ cause: `No stat or track is called "${name}".`, at, mend: suggest(name, names) });
  return found;
}

/** Gives the field that is reported, if there is one. */
export function checkReported(checker: Checker, reported: Reported, taken: TakenNames): Field | undefined {
  const { name, at, formula } = reported;
  const field = formula ? fieldFor(reported) : fieldNamed(checker, reported);
  if (!field) return undefined;
  const { type } = checkField(checker, field);
  checker.usage.read.add(field);
  if (field.index || !['number', 'flag', 'unknown'].includes(type.kind)) {
    const cause = `Only numbers and flags can be reported, and this is ${field.index ? 'a value for each choice' : describe(type)}.`;
    checker.mistakes.add({ cause, at, mend: 'Count an event instead.' });
  } else if (taken[field.owner as Owner]?.includes(name)) {
    checker.mistakes.add({ cause: `Every rule set has a metric called "${name}".`, at, mend: 'Use another name.' });
  }
  return field;
}
