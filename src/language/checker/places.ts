/** Names, members and indexes: whatever can be read, and perhaps changed. */
import { type Field, inWords, nameFor } from '../definitions.js';
import { refuse } from '../diagnostics.js';
import { and, atMost, choose, equal, floor, load, minus, NOBODY, not, within } from '../program/ops.js';
import type { Expr } from '../program/program.js';
import type { Span } from '../source.js';
import { suggest } from '../suggest.js';
import type { Expression, ExpressionOf, Owner } from '../syntax.js';
import type { Checker, Local } from './checker.js';
import { choiceNamed, fit, isOneOf, placeAmong, STATUS, setAround } from './choices.js';
import { expression } from './expressions.js';
import { fieldNamed, readField, slotOf } from './fields.js';
import { describe, either, expect, type Typed, typed, UNKNOWN } from './types.js';
import { namesOf, unknownMember, unknownName } from './unknown-names.js';

export interface Place {
  /** Gives what is there at the time when its expression is worked out. */
  read(): Typed;
  write(value: Typed, at: Span): void;
}

export const textOf = ({ source, start, end }: Span): string => source.text.slice(start, end).replace(/\s+/g, ' ');

function fixed(value: Typed, { at }: Expression, mend?: string): Place {
  const write = (): void => {
    if (value.type.kind !== 'unknown') refuse(`"${textOf(at)}" cannot be changed.`, at, mend);
  };
  return { read: () => value, write };
}

/** The seat of a combatant who must be somebody. */
export function somebody(c: Checker, value: Typed, at: Span): Expr {
  const seat = c.b.hold(expect(value, 'combatant', at), 'who');
  const fault = { at, cause: () => `"${textOf(at)}" is nobody here.`, mend: 'Check for that first: if … != nobody' };
  c.b.if(equal(seat, NOBODY), () => c.fail(fault));
  return c.combatants.seat(seat);
}

function localPlace(c: Checker, local: Local, node: Expression): Place {
  const write = (value: Typed, at: Span): void => {
    if (local.type.kind === 'pool') refuse('A pool cannot be changed.', node.at, 'Make a new one with "let".');
    // A loop may have read it already, so there it keeps to the choices that it had.
    if (local.loop === c.frame.loop) local.type = either(local.type, value.type, at);
    const expr = fit(c, value, local.type, at);
    if (typeof local.expr === 'object' && local.expr.op === 'variable') c.b.set(local.expr, expr);
  };
  return { read: () => ({ type: local.type, expr: local.expr }), write };
}

function fieldPlace(c: Checker, field: Field, holder: Expr, node: Expression, index?: Expression): Place {
  const storage = c.storage.get(field);
  if (!storage) return fixed(UNKNOWN, node);
  const { type, table } = storage;
  if (field.index && !index) {
    refuse(`"${field.name}" has a value for each choice.`, node.at, `Say which: ${field.name}[${field.index[0]}]`);
  }
  if (index && !field.index) refuse(`"${field.name}" has only one value.`, index.at);
  const keys = { kind: 'choice', names: field.index ?? [] } as const;
  const key = index && c.b.hold(fit(c, expression(c, index), keys, index.at));
  const slot = slotOf(field, holder, key === undefined ? 0 : placeAmong(c, key, keys.names));
  const read = (): Typed => {
    c.findings.read.add(field);
    return { type, expr: readField(c, field, slot) };
  };
  const write = (value: Typed, at: Span): void => {
    if (field.role === 'option') refuse('An option cannot be changed in a fight.', node.at, 'Use a fight track.');
    if (field.timing === 'live') {
      const mend = 'Change what its formula reads, or make it a "starting" stat.';
      refuse(`"${textOf(field.at)}" is a live stat, which rules cannot set.`, node.at, mend);
    }
    c.effect(node.at);
    if (!c.findings.changed.has(field)) c.findings.changed.set(field, node.at);
    const expr = c.b.hold(fit(c, value, type, at), field.name);
    // The core library's bookkeeping is no part of the story.
    const isBookkeeping = field.at.source === c.definitions.fields[0]!.at.source && field.name !== 'turn_order';
    if (c.narrated && !isBookkeeping) {
      const who = field.owner === 'fight' ? [] : [typed(field.owner, holder), ': '];
      const which = key === undefined ? [] : [' (', { type: keys, expr: key }, ')'];
      const [name, old] = [inWords(field.name), load(table, slot)];
      const change = [{ type, expr: old }, ' → ', { type, expr }];
      c.b.if(not(equal(old, expr)), () => c.note('change', ...who, name, ...which, ' ', ...change));
    }
    c.b.store(table, slot, expr);
  };
  return { read, write };
}

/** The stats or options, by choice, that `name[…]` may mean. A track of that name has its own values. */
function familyOf(c: Checker, owner: Owner, name: string): Map<string, Field> {
  if (fieldNamed(c, owner, name)?.index) return new Map();
  const members = c.definitions.choices.map((choice) => [choice, fieldNamed(c, owner, nameFor(name, choice))] as const);
  return new Map(members.flatMap(([choice, field]) => (field ? [[choice, field]] : [])));
}

/** `armor[aim]` is whichever of `armor_head`, `armor_torso` and so on the choice picks. */
function familyPlace(c: Checker, family: Map<string, Field>, holder: Expr, node: Expression, index: Expression): Place {
  const wanted = expression(c, index);
  const key = c.b.hold(fit(c, wanted, { kind: 'choice', names: [...family.keys()] }, index.at));
  const places = [...family]
    .filter(([choice]) => wanted.type.kind !== 'choice' || wanted.type.names.includes(choice))
    .map(([choice, field]) => ({ isIt: isOneOf(c, key, [choice]), place: fieldPlace(c, field, holder, node) }));
  const read = (): Typed =>
    places.slice(1).reduce((others, { isIt, place }) => {
      const { type, expr } = place.read();
      return { type: either(others.type, type, node.at), expr: choose(isIt, expr, others.expr) };
    }, places[0]!.place.read());
  const write = ({ type, expr }: Typed, at: Span): void => {
    const value = { type, expr: c.b.hold(expr) };
    for (const { isIt, place } of places) c.b.if(isIt, () => place.write(value, at));
  };
  return { read, write };
}

/** The stat, option or track of this name, if there is one. */
function declaredPlace(
  c: Checker,
  owner: Owner,
  holder: Expr,
  node: ExpressionOf<'name' | 'member'>,
  index?: Expression,
): Place | undefined {
  const { name } = node.kind === 'name' ? node : node.member;
  const field = fieldNamed(c, owner, name);
  const family = index && familyOf(c, owner, name);
  if (family?.size) return familyPlace(c, family, holder, node, index!);
  return field && fieldPlace(c, field, holder, node, index);
}

function namePlace(c: Checker, node: ExpressionOf<'name'>, index?: Expression): Place {
  const { name } = node;
  const local = c.frame.locals.get(name);
  if (local) return indexed(c, localPlace(c, local, node), node, index);
  const owner = c.initializing?.owner ?? 'fight';
  const own = owner === 'fight' ? undefined : declaredPlace(c, owner, c.actor, node, index);
  const declared = own ?? declaredPlace(c, 'fight', 0, node, index);
  if (declared) return declared;
  const builtIn = new Map([
    ['true', typed('flag', 1)],
    ['false', typed('flag', 0)],
    ['nobody', typed('combatant', NOBODY)],
    ['round', typed('number', c.combatants.round)],
    ['encounter', typed('number', c.combatants.encounter)],
  ]);
  return indexed(c, fixed(builtIn.get(name) ?? choiceNamed(c, name) ?? unknownName(c, node), node), node, index);
}

function builtInMembers({ combatants, blows }: Checker, kind: string, holder: Expr): Map<string, Typed> {
  if (kind === 'blow') {
    return new Map([
      ['attacker', typed('combatant', load(blows.attacker, holder))],
      ['amount', typed('number', load(blows.amount, holder))],
    ]);
  }
  if (kind === 'side') {
    return new Map([
      ['fighting', typed('number', combatants.countOf(combatants.fighting, holder))],
      ['size', typed('number', load(combatants.size, holder))],
      ['foes', typed('side', minus(1, holder))],
    ]);
  }
  return new Map([
    ['status', { type: STATUS, expr: load(combatants.status, holder) }],
    ['injured', typed('flag', load(combatants.injured, holder))],
    ['maimed', typed('flag', load(combatants.maimed, holder))],
    ['side', typed('side', combatants.sideOf(holder))],
  ]);
}

const CHANGED_BY = new Map([
  ['status', 'Use flee, drop, kill or revive.'],
  ['injured', 'Use injure or heal.'],
  ['maimed', 'Use maim.'],
]);

function memberPlace(c: Checker, node: ExpressionOf<'member'>, index?: Expression): Place {
  const of = expression(c, node.of);
  const { name, at } = node.member;
  const { kind } = of.type;
  if (kind === 'unknown') {
    const known = [...namesOf(c, 'combatant'), ...namesOf(c, 'side'), ...builtInMembers(c, 'blow', 0).keys()];
    const isKnown = known.includes(name) || (index && familyOf(c, 'combatant', name).size > 0);
    if (!isKnown) refuse(`No stat or track is called "${name}".`, at, suggest(name, known));
    return fixed(UNKNOWN, node);
  }
  if (kind !== 'combatant' && kind !== 'side' && kind !== 'blow') {
    refuse(`This is ${describe(of.type)}, which has no "${name}".`, node.of.at);
  }
  const holder = kind === 'combatant' ? somebody(c, of, node.of.at) : c.b.hold(of.expr);
  const builtIn = builtInMembers(c, kind, holder);
  if (builtIn.has(name)) return indexed(c, fixed(builtIn.get(name)!, node, CHANGED_BY.get(name)), node, index);
  return (kind !== 'blow' && declaredPlace(c, kind, holder, node, index)) || unknownMember(c, kind, node);
}

/** A face of the pool that is in `place`, or `place` itself if there is no index. */
function indexed(c: Checker, place: Place, node: Expression, index: Expression | undefined): Place {
  if (!index) return place;
  const pool = place.read();
  const count = c.b.hold(expect(pool, 'pool', node.at));
  const rank = c.b.hold(floor(expect(expression(c, index), 'number', index.at)), 'rank');
  if (pool.type.kind !== 'pool') return fixed(UNKNOWN, node);
  const { faces } = pool.type;
  const face = c.b.variable('face', 0);
  c.b.if(and(atMost(1, rank), atMost(rank, count)), () => c.b.set(face, load(faces, minus(within(rank, 1, count), 1))));
  return fixed(typed('number', face), node);
}

export function placeOf(c: Checker, node: Expression, index?: Expression): Place {
  if (node.kind === 'name') return namePlace(c, node, index);
  if (node.kind === 'member') return memberPlace(c, node, index);
  if (node.kind === 'index' && !index) return placeOf(c, node.of, node.index);
  return indexed(c, fixed(expression(c, node), node), node, index);
}

/** Makes a local. One that will be changed may become any choice of the set that it starts in. */
export function bindLocal(c: Checker, local: { name: string }, value: Typed): void {
  c.bind(local, c.frame.rule?.changed.includes(local.name) ? { ...value, type: setAround(c, value.type) } : value);
}
