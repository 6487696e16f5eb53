import { LIMITS } from '../../base/limits.js';
import { nearest } from '../../base/suggest.js';
import { BUILT_INS, type BuiltIn } from '../built-ins.js';
import { asWritten, isDeclaredFor, type Rule } from '../definitions.js';
import { hidesBuiltIn } from '../hiding.js';
import type { Expression, ExpressionOf } from '../syntax.js';
import { bind } from './choices.js';
import { DECK_ACTIONS, deckAction } from './decks.js';
import { held, pool, rollHeld } from './dice.js';
import { expression } from './expressions.js';
import { GROUPS, QUERIES } from './groups.js';
import { asAmount } from './notation.js';
import { type Checker, Scope, Unit } from './scope.js';
import { body } from './statements.js';
import type { DeckAction, Instance, Typed } from './typed.js';
import { NEVER, NOTHING, type Type, typeKey, UNKNOWN, unify } from './types.js';

type CallNode = ExpressionOf<'call'>;

/** These take their one argument as it is written, and not as a value. Each has an example of it. */
export const SPECIAL_FORMS: ReadonlyMap<string, readonly [check: (scope: Scope, arg: Expression) => Typed, string]> =
  new Map([
    ['dice', [held, '1d6']],
    ['roll', [rollHeld, 'dice']],
    ['pool', [pool, '3d6']],
  ]);

function resultOf(scope: Scope, rule: Rule): Type {
  const { unit } = scope;
  if (unit.hasMistake) return UNKNOWN;
  const result = unit.result ?? (rule.body.at(-1)?.kind === 'fail' ? NEVER : NOTHING);
  if (result.kind === 'nothing' || !unit.reachable) return result;
  return scope.mistake(`"${rule.name}" can reach its end without a result.`, rule.at, 'End it with a "return".').type;
}

/** Checks a rule for arguments of these types, unless that has been done. */
export function instantiate(
  checker: Checker,
  rule: Rule,
  types: readonly Type[],
  caller?: Unit['caller'],
): { instance: Instance; unit: Unit } {
  const known = checker.instances.get(rule) ?? new Map();
  const key = types.map(typeKey).join(';');
  checker.instances.set(rule, known);
  checker.usage.called.add(rule);
  if (!known.has(key)) {
    const unit = new Unit({ rule }, caller);
    const scope = new Scope(checker, unit);
    const parameters = rule.parameters.map((name, place) => ({
      local: bind(scope, name, types[place]!),
      type: types[place]!,
    }));
    const statements = body(scope, rule.body);
    known.set(key, { instance: { rule, parameters, body: statements, result: resultOf(scope, rule) }, unit });
  }
  return known.get(key)!;
}

/** The rules from this one round to itself, if it is being checked already. */
function circleOf(from: Unit, rule: Rule): string[] | undefined {
  const names = [rule.name];
  for (let unit: Unit | undefined = from; unit?.of.rule; unit = unit.caller?.unit) {
    names.unshift(unit.of.rule.name);
    if (unit.of.rule === rule) return names;
  }
  return undefined;
}

function callRule(scope: Scope, rule: Rule, node: CallNode, checked?: Typed[]): Typed {
  const { unit: caller, checker } = scope;
  const { at } = node;
  const args = checked ?? node.args.map((arg) => expression(scope, arg));
  const empty = args.find(({ type }) => type.kind === 'nothing');
  if (empty) return scope.mistake('This gives no result to pass on.', empty.at, undefined, args);
  const circle = circleOf(caller, rule);
  if (circle) {
    const mend = rule.original
      ? 'To run the rule that this one replaces, write original(…).'
      : 'Use "while" or "repeat".';
    return scope.mistake(`Rules cannot call each other in a cycle: ${circle.join(' → ')}`, at, mend, args);
  }
  const types = args.map(({ type }) => type);
  const { instance, unit } = instantiate(checker, rule, types, { unit: caller, at });
  for (const [place, { type }] of instance.parameters.entries()) {
    const given = types[place]!;
    if (type.kind === 'record' && given.kind === 'record') unify(type, given);
  }
  scope.include(unit, at);
  if (unit.effect) scope.effect(at);
  caller.declares ??= unit.declares;
  caller.reachable &&= unit.reachable || unit.hasReturn || unit.hasMistake;
  // The next call would overwrite the rule's own faces.
  const type: Type = instance.result.kind === 'pool' ? { kind: 'pool', origin: at } : instance.result;
  return { kind: 'call', instance, args, type, at };
}

export function wrongArguments(scope: Scope, { callee, at }: CallNode, wanted: string): Typed {
  return scope.mistake(
    `"${callee.name}" is given the wrong number of arguments.`,
    at,
    `Write: ${callee.name}(${wanted})`,
  );
}

/** Where one file's call fitted a rule until another file replaced it, the fault is the replacement's. */
function misfit(scope: Scope, node: CallNode, rule: Rule): Typed {
  const listed = ({ parameters }: Rule): string => parameters.map(({ name }) => name).join(', ');
  const { name, original, at } = rule;
  if (original?.parameters.length !== node.args.length || at.source === node.at.source) {
    return wrongArguments(scope, node, listed(rule));
  }
  const cause = 'This rule needs the arguments of the one that it replaces.';
  return scope.mistake(cause, at, `Write: ${name}(${listed(original)})`);
}

function unknownRule(scope: Scope, { callee: { name, at }, args }: CallNode): Typed {
  if (args[0]?.kind === 'text' && /^(say|count|fail)$/.test(name)) {
    const bracket = { ...at, start: at.end, end: at.end + 1 };
    return scope.mistake('Text takes no brackets.', bracket, `Write it straight after the word: ${name} "…"`);
  }
  if (/^(print|echo|log)$/.test(name)) return scope.mistake(`There is no "${name}".`, at, 'Write: say "…"');
  if (name === 'original') return scope.mistake('This rule replaces no other, so it has no original.', at);
  if (GROUPS.has(name)) {
    const mend = `Loop over it, or ask about it: count(each in ${name}(…))`;
    return scope.mistake(`"${name}" gives a group, and not one value.`, at, mend);
  }
  if (DECK_ACTIONS.has(name)) return scope.mistake(`"${name}" is given one deck.`, at, `Write: ${name}(deck)`);
  if (name === 'reroll') {
    return scope.mistake('"reroll" needs to know which dice.', at, 'Write: reroll(face in faces where face < 6)');
  }
  if (name === 'random') return scope.mistake('"random" picks from a group.', at, 'For a number, roll dice: 1d6');
  if (QUERIES.has(name)) {
    return scope.mistake(`"${name}" asks about a group.`, at, `Write: ${name}(enemy in targets(self) …)`);
  }
  const meant = nearest(name, [
    ...scope.definitions.rules.keys(),
    ...BUILT_INS.keys(),
    ...SPECIAL_FORMS.keys(),
    ...DECK_ACTIONS.keys(),
  ]);
  const mend = meant
    ? `Did you mean "${meant}"?`
    : (scope.checker.advice ?? `Write it, or bring it in with "use": rule ${name}(…) { … }`);
  return scope.mistake(`No rule is called "${name}".`, at, mend);
}

function callBuiltIn(scope: Scope, builtIn: BuiltIn, node: CallNode): Typed {
  const { parameters, isVariadic, result, effect } = builtIn;
  const { args: given, at } = node;
  const kinds = Object.values(parameters);
  const most = isVariadic ? LIMITS.programDepth : kinds.length;
  if (given.length < kinds.length || given.length > most) {
    return wrongArguments(scope, node, Object.keys(parameters).join(', '));
  }
  if (effect) scope.effect(at);
  if (effect === 'declares') scope.unit.declares ??= at;
  if (effect === 'maims') scope.checker.usage.maims = true;
  const args = given.map((arg, place) => {
    const kind = kinds[place] ?? kinds.at(-1)!;
    return scope.expect(expression(scope, kind === 'number' ? asAmount(arg) : arg), kind);
  });
  return { kind: 'built-in', name: asWritten(node.callee.name), args, type: { kind: result }, at };
}

export function call(scope: Scope, node: CallNode): Typed {
  const { name, at } = node.callee;
  const [special, builtIn] = [SPECIAL_FORMS.get(name), BUILT_INS.get(asWritten(name))];
  if (special) {
    const [check, example] = special;
    return node.args.length === 1
      ? { ...check(scope, node.args[0]!), at: node.at }
      : wrongArguments(scope, node, example);
  }
  const rule = name === 'original' ? scope.unit.of.rule?.original : scope.definitions.rules.get(name);
  if (builtIn && !(rule && hidesBuiltIn(scope.definitions, `rule ${name}`, at)))
    return callBuiltIn(scope, builtIn, node);
  // A file may call a rule that only a later one declares, so there it takes a deck to mean the built-in.
  const mayBeOfDeck =
    DECK_ACTIONS.has(name) && node.args.length === 1 && !isDeclaredFor(scope.definitions, at, `rule ${name}`);
  const deck = mayBeOfDeck ? expression(scope, node.args[0]!) : undefined;
  if (deck && (!rule || deck.type.kind === 'deck')) return deckAction(scope, name as DeckAction, deck, node.at);
  if (!rule) return unknownRule(scope, node);
  if (scope.isDefault) {
    return scope.mistake('A default cannot call a rule.', node.at, 'Set the value in: also on setup(self)');
  }
  return node.args.length === rule.parameters.length
    ? callRule(scope, rule, node, deck && [deck])
    : misfit(scope, node, rule);
}
