/** Checks a calculation as one more rule of a rule set, whose arguments are combatants. */
import { refuse } from '../../base/diagnostics.js';
import { type Source, textOf } from '../../base/source.js';
import type { Definitions } from '../definitions.js';
import type { RuleSet } from '../rule-set.js';
import type { Body, Calculation, Expression } from '../syntax.js';
import { instantiate } from './calls.js';
import { Checker } from './scope.js';
import type { Instance } from './typed.js';
import { COMBATANT, describe, mendFor } from './types.js';

export interface CheckedCalculation {
  /** The one that it was checked against, with what the calculation adds. */
  readonly ruleSet: RuleSet;
  readonly instance: Instance;
  readonly declaresBlows: boolean;
  /** Whose loss of `hp` is the result, where the last line gives none. */
  readonly loser?: string;
}

/** No user can write this name. */
const BEFORE = 'hp before';

/** Does `action`, and returns the `hp` that `loser` loses by it. */
function lossBy(action: Expression, loser: Expression): Body {
  const { at } = action;
  const hp: Expression = { kind: 'member', of: loser, member: { name: 'hp', at }, at };
  const before: Expression = { kind: 'name', name: BEFORE, at };
  return [
    { kind: 'let', local: { name: BEFORE, at }, value: hp, at },
    { kind: 'do', action, at },
    { kind: 'return', value: { kind: 'arithmetic', operator: '-', left: before, right: hp, at }, at },
  ];
}

/** Which argument of a call is struck shows only in what its rule calls them. */
function struckBy(action: Expression, { rules }: Definitions): Expression | undefined {
  if (action.kind !== 'call') return undefined;
  const place = rules.get(action.callee.name)?.parameters.findIndex(({ name }) => /^(target|victim)$/.test(name));
  const struck = action.args[place ?? -1];
  return struck?.kind === 'name' ? struck : undefined;
}

const adviceFor = (combatants: readonly string[]): string =>
  combatants.length > 0
    ? `A roll can use the scenario's rules, its own "let" values, and these combatants: ${combatants.join(', ')}.`
    : 'Make a value first, as in "let hit = d20;". For rules and combatants, give a scenario (--scenario FILE).';

/** It sees all that the rule set's own file does. */
function seenFrom({ path }: Source, { definitions, sources }: RuleSet): Definitions {
  const { declaredFor } = definitions;
  return { ...definitions, declaredFor: new Map(declaredFor).set(path, declaredFor.get(sources.at(-1)!.path)!) };
}

/** Throws an `InputError` with every mistake. */
export function checkCalculation(
  source: Source,
  { lines, result, changed }: Calculation,
  ruleSet: RuleSet,
  combatants: readonly string[],
): CheckedCalculation {
  const definitions = seenFrom(source, ruleSet);
  const at = { source, start: 0, end: source.text.length };
  const check = (ending: Body): CheckedCalculation => {
    const checker = new Checker(definitions, adviceFor(combatants));
    const parameters = combatants.map((name) => ({ name, at }));
    const rule = { name: 'the roll', at, parameters, body: [...lines, ...ending], changed, original: undefined };
    const { instance, unit } = instantiate(checker, rule, Array(parameters.length).fill(COMBATANT));
    checker.mistakes.throwIfAny();
    const [{ typed }, { usage }] = [ruleSet, checker];
    const uses = {
      dice: [...typed.dice, ...usage.dice],
      rerolls: typed.rerolls || usage.rerolls,
      readsActed: typed.readsActed || usage.readsActed,
    };
    return {
      ruleSet: { ...ruleSet, definitions, typed: { ...typed, ...uses } },
      instance,
      declaresBlows: unit.declares !== undefined,
    };
  };

  const checked = check(result ? [{ kind: 'return', value: result, at: result.at }] : []);
  const { result: type } = checked.instance;
  if (type.kind === 'number' || type.kind === 'flag') return checked;
  if (!result) refuse('This gives no result.', lines.at(-1)?.at ?? at, 'End with the value whose odds you want.');
  if (type.kind !== 'nothing' && type.kind !== 'never') {
    const mend = mendFor(type, 'number') ?? mendFor(type, 'flag');
    refuse(`The result must be a number, or true or false, but it is ${describe(type)}.`, result.at, mend);
  }
  const struck = struckBy(result, definitions);
  if (!struck || !ruleSet.stats.get('hp')?.used) {
    const example = struck ? `, as in: ${textOf(result.at)}; ${textOf(struck.at)}.injured` : ', after a ";".';
    refuse('This gives no result.', result.at, `Follow it with what you want to know${example}`);
  }
  return { ...check(lossBy(result, struck)), loser: textOf(struck.at) };
}
