/** What the schedule asks of a rule set, beside its moments. */
import { suggest } from '../../base/suggest.js';
import { type Field, isGivenAfresh, isOfCombatants, MOMENTS, ownerFor } from '../definitions.js';
import { instantiate } from './calls.js';
import { typeOfField } from './fields.js';
import { Checker } from './scope.js';
import type { Instance } from './typed.js';
import { COMBATANT, describe, fitsAnywhere, UNKNOWN } from './types.js';

/** Checks `fades at` or `resets at`, if the field has one. */
export function checkExpiry(checker: Checker, field: Field): void {
  if (!field.expiry) return;
  const { mistakes, usage } = checker;
  const { verb, name, at } = field.expiry;
  const type = typeOfField(checker, field);
  const holders = checker.definitions.fields.filter(
    ({ role, holds }) => role !== 'track' && holds && ownerFor(holds.name) === field.owner,
  );
  const [shared] = holders.every(({ role }) => role === 'option') ? holders : [];
  if (field.role !== 'track' && !isGivenAfresh(field)) {
    const cause =
      verb === 'fades' ? 'Only a track fades.' : 'Only a track resets, or a plain stat of a combatant at setup.';
    mistakes.add({ cause, at: field.at, mend: `Write: track ${field.name} = …` });
  } else if (!MOMENTS.some((moment) => moment === name)) {
    mistakes.add({ cause: `No moment is called "${name}".`, at, mend: suggest(name, MOMENTS) });
  } else if ((field.owner === 'side' || field.owner === 'fight') && isOfCombatants(name)) {
    mistakes.add({ cause: `Only combatants have the moment "${name}".`, at, mend: `Write: ${verb} at round_end` });
  } else if (shared && isOfCombatants(name)) {
    const cause = `The records of the option "${shared.name}" are the whole fight's, and only combatants have the moment "${name}".`;
    mistakes.add({ cause, at, mend: `Write: ${verb} at round_end` });
  } else if (verb === 'fades' && type.kind !== 'number' && !fitsAnywhere(type)) {
    const cause = `Only a number can count down, and "${field.name}" is ${describe(type)}.`;
    mistakes.add({ cause, at: field.at, mend: `Write: resets at ${name}` });
  }
  if (!usage.changed.has(field)) usage.changed.set(field, at);
}

function instantiateNextActor(checker: Checker): Instance {
  const rule = checker.definitions.rules.get('next_actor')!;
  const types = rule.parameters.map((_, place) => (place === 0 ? COMBATANT : UNKNOWN));
  const { instance, unit } = instantiate(checker, rule, types);
  const { at } = rule;
  if (types.length !== 1) {
    checker.mistakes.add({ cause: 'This rule is given whoever acted last.', at, mend: 'Write: next_actor(last)' });
  } else if (instance.result.kind !== 'combatant' && !fitsAnywhere(instance.result)) {
    checker.mistakes.add({ cause: 'This rule must return a combatant, or nobody to end the round.', at });
  } else if (unit.declares) {
    checker.mistakes.add({ cause: 'Blows are declared on a turn, not in "next_actor".', at: unit.declares });
  }
  return instance;
}

/**
 * The rule for `chosen` initiative. Where the rules do not ask for that initiative, a rule of this name may mean
 * something else, and then it is left alone.
 */
export function checkNextActor(checker: Checker, isNeeded: boolean): Instance | undefined {
  if (!checker.definitions.rules.has('next_actor')) return undefined;
  const trial = new Checker(checker.definitions);
  if (!isNeeded) instantiateNextActor(trial);
  return trial.mistakes.isEmpty ? instantiateNextActor(checker) : undefined;
}
