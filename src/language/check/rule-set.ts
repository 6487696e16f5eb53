import type { Source } from '../../base/source.js';
import { type Definitions, type Hook, MOMENTS } from '../definitions.js';
import { instantiate } from './calls.js';
import { checkField } from './fields.js';
import { noteStaleFormula, staleFormulas, withBundledFollowing } from './formulas.js';
import { checkReported, type TakenNames } from './reports.js';
import { checkExpiry, checkNextActor } from './schedule.js';
import { Checker, type Usage } from './scope.js';
import { noteStrays } from './strays.js';
import type { Instance, TypedRules } from './typed.js';
import { fitsAnywhere, NUMBER, UNKNOWN } from './types.js';

/** No rule may have one of these names. Do not add to them: any other built-in is hidden by a rule of its name. */
const RESERVED =
  `min max floor ceil round abs dice roll pool highest lowest bonus flee drop kill revive injure heal maim declare
  allies enemies members targets blows original`.split(/\s+/);

export interface CheckedRules {
  readonly typed: TypedRules;
  /** Of what a fight can reach. */
  readonly usage: Usage;
  /** It has the mistakes, and the instances of the rules that nothing calls too. */
  readonly checker: Checker;
}

function checkHook(checker: Checker, hook: Hook): Instance {
  const { instance, unit } = instantiate(checker, hook, hook.owner === 'fight' ? [] : [{ kind: hook.owner }, NUMBER]);
  if (unit.declares && !hook.name.startsWith('turn')) {
    checker.mistakes.add({ cause: `Blows are declared on a turn, not in "${hook.name}".`, at: unit.declares });
  }
  return instance;
}

function checkStillInFight(checker: Checker): Instance {
  const rule = checker.definitions.rules.get('still_in_fight')!;
  const types = rule.parameters.map((_, place) => (place === 0 ? ({ kind: 'side' } as const) : UNKNOWN));
  const { instance, unit } = instantiate(checker, rule, types);
  const { at } = rule;
  if (types.length !== 1) {
    checker.mistakes.add({ cause: 'This rule is given one side.', at, mend: 'Write: still_in_fight(us)' });
  } else if (unit.effect) {
    const cause = 'This rolls dice or changes something, which the rule "still_in_fight" cannot do.';
    checker.mistakes.add({ cause, at: unit.effect });
  } else if (instance.result.kind !== 'flag' && !fitsAnywhere(instance.result)) {
    checker.mistakes.add({ cause: 'This rule must return true or false.', at });
  }
  return instance;
}

/**
 * Checks all that a fight can reach, and then the rules that nothing calls. `own` is the rule set's own file, and
 * `isChosen` is whether its initiative is `chosen`.
 */
export function checkRules(definitions: Definitions, own: Source, taken: TakenNames, isChosen = false): CheckedRules {
  const checker = new Checker(definitions);
  const { mistakes } = checker;
  for (const { name, at } of definitions.rules.values()) {
    if (RESERVED.includes(name))
      mistakes.add({ cause: `"${name}" is built in.`, at, mend: 'Give this rule another name.' });
  }
  const fields = new Map(definitions.fields.map((field) => [field, checkField(checker, field)]));
  const reports = definitions.reported.flatMap((reported) => {
    const field = checkReported(checker, reported, taken);
    if (field?.isReport) fields.set(field, checkField(checker, field));
    return field ? [{ field, at: reported.at }] : [];
  });
  const inOrder = MOMENTS.flatMap((moment) => definitions.hooks.filter(({ name }) => name === moment));
  const hooks = new Map(inOrder.map((hook) => [hook, checkHook(checker, hook)]));
  const stillInFight = checkStillInFight(checker);
  const nextActor = checkNextActor(checker, isChosen);
  for (const field of definitions.fields) checkExpiry(checker, field);
  const usage = checker.usage.copy();
  for (const rule of definitions.rules.values()) {
    if (!checker.usage.called.has(rule)) instantiate(checker, rule, Array(rule.parameters.length).fill(UNKNOWN));
  }
  // A mistake may hide a use.
  if (mistakes.isEmpty) {
    const stale = staleFormulas(checker, usage.changed);
    const following = withBundledFollowing(definitions, stale);
    if (following !== definitions) return checkRules(following, own, taken, isChosen);
    noteStrays(checker, own, usage.called);
    for (const formula of stale) noteStaleFormula(checker, formula, own);
  }
  return {
    typed: {
      fields,
      reports,
      hooks,
      stillInFight,
      nextActor,
      readsActed: usage.readsActed,
      dice: usage.dice,
      rerolls: usage.rerolls,
    },
    usage,
    checker,
  };
}
