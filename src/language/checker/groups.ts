/** What loops and queries go through. */
import { LIMITS } from '../../limits.js';
import { refuse } from '../diagnostics.js';
import { below, ceil, choose, floor, load, lookUp, max, minus, plus, within } from '../program/ops.js';
import type { Expr, Label } from '../program/program.js';
import { someStep } from '../program/walk.js';
import { suggest } from '../suggest.js';
import type { Expression, Selection } from '../syntax.js';
import { refuseArguments } from './calls.js';
import { type Checker, MANY_PASSES } from './checker.js';
import { numberOf } from './choices.js';
import { FIGHTING, type Roster } from './combatants.js';
import { expression, flag, numbers } from './expressions.js';
import { bindLocal, somebody } from './places.js';
import { describe, expect, type Type, UNKNOWN } from './types.js';

type Visit = (item: Expr, done: Label) => void;

export interface Group {
  readonly item: Type;
  /** The most items that it can have. */
  readonly capacity: number;
  /** For a group whose items can be reached directly, from place 0. */
  readonly list?: { readonly size: Expr; at(place: Expr): Expr };
  /** Whether each pass is a step, even outside any other loop. */
  readonly isCharged?: true;
  /** `skip` is written for each combatant that is looked at and left out. */
  each(visit: Visit, skip?: () => void): void;
}

function listed(c: Checker, item: Type, capacity: number, size: Expr, at: (place: Expr) => Expr): Group {
  return {
    item,
    capacity,
    list: { size, at },
    each: (visit) => c.b.for(0, size, (place, done) => visit(at(place), done)),
  };
}

/** Every member of one side, or of both. */
function seated(c: Checker, side: Expr | undefined): Group {
  const { combatants } = c;
  const { size, total, seating } = combatants;
  const item = { kind: 'combatant' } as const;
  if (side !== undefined)
    return listed(c, item, total, load(size, side), (place) => plus(combatants.firstSeat(side), place));
  const inSecond = (place: Expr): Expr => plus(minus(place, load(size, 0)), seating.seats[0]);
  const seatAt = (place: Expr): Expr => combatants.seat(choose(below(place, load(size, 0)), place, inSecond(place)));
  return listed(c, item, total, combatants.headCount(), seatAt);
}

function fighting(c: Checker, side: Expr | undefined, roster: Roster = c.combatants.fighting): Group {
  const { b, combatants } = c;
  const all = seated(c, side);
  const bySeat = (visit: Visit, skip?: () => void): void =>
    all.each((seat, done) => b.if(combatants.is(seat, FIGHTING), () => visit(seat, done), skip));
  if (side === undefined) return { item: all.item, capacity: all.capacity, each: bySeat };
  const group = listed(c, all.item, all.capacity, combatants.countOf(roster, side), (place) =>
    combatants.at(roster, side, place),
  );
  // The roster is quicker to go through, but it cannot be trusted by a loop that changes it.
  const each = (visit: Visit, skip?: () => void): void =>
    b.block((done) => {
      const member = { op: 'variable', name: 'member', changes: false } as const;
      const body = b.maybe(() => visit(member, done));
      const changesRoster = someStep(body, (step) => step.kind === 'store' && step.table === roster.count);
      (changesRoster ? bySeat : group.each)((seat) => {
        b.append([{ kind: 'declare', variable: member }, { kind: 'set', variable: member, value: seat }, ...body]);
      }, skip);
    });
  return { ...group, each };
}

const sideOf = (c: Checker, arg: Expression): Expr =>
  c.b.hold(c.combatants.sideOf(somebody(c, expression(c, arg), arg.at)), 'side');
const foesOf = (c: Checker, arg: Expression): Expr => c.b.hold(minus(1, sideOf(c, arg)), 'foes');

type Named = (c: Checker, arg: Expression, onlyFighting: boolean) => Group;

const ofSide =
  (find: (c: Checker, arg: Expression) => Expr): Named =>
  (c, arg, onlyFighting) =>
    (onlyFighting ? fighting : seated)(c, find(c, arg));

const targets: Named = (c, arg, onlyFighting) => {
  const isOpening = c.combatants.seating.simultaneous && c.moment?.startsWith('turn') && !onlyFighting;
  return fighting(c, foesOf(c, arg), isOpening ? c.combatants.opening : c.combatants.fighting);
};

const blows: Named = (c, arg) => {
  const who = expression(c, arg);
  if (c.moment === 'resolve' && who.expr !== c.actor) c.blows.areSeenByOthers = true;
  const target = somebody(c, who, arg.at);
  return { item: { kind: 'blow' }, capacity: c.blows.capacity, each: (visit) => c.blows.each(target, visit) };
};

export const GROUPS: ReadonlyMap<string, Named> = new Map([
  ['allies', ofSide(sideOf)],
  ['enemies', ofSide(foesOf)],
  ['members', ofSide((c, arg) => c.b.hold(expect(expression(c, arg), 'side', arg.at), 'side'))],
  ['targets', targets],
  ['blows', blows],
]);

function wholeNumbers(c: Checker, from: Expression, upTo: Expression): Group {
  const [lowest, highest] = numbers(c, [from, upTo]) as [Expr, Expr];
  const first = c.b.hold(ceil(lowest), 'first');
  const size = c.b.hold(max(0, plus(minus(floor(highest), first), 1)), 'size');
  const most = LIMITS.dieSize;
  const cause = (value: number): string => `A range has at most ${most.toLocaleString('en')} numbers, not ${value}.`;
  c.require(below(size, most + 1), { at: upTo.at, cause }, size);
  return {
    ...listed(c, { kind: 'number' }, most, within(size, 0, most), (place) => plus(first, place)),
    isCharged: true,
  };
}

function ofCombatants(c: Checker, { group: node, fighting: onlyFighting }: Selection): Group | undefined {
  const named = node.kind === 'call' ? GROUPS.get(node.callee.name) : undefined;
  if (!named && (node.kind !== 'name' || node.name !== 'everyone')) return undefined;
  if (c.initializing) refuse('A default cannot look at others.', node.at, 'Set the value in: also on setup(self)');
  if (node.kind !== 'call' || !named) return (onlyFighting ? fighting : seated)(c, undefined);
  return node.args.length === 1 ? named(c, node.args[0]!, onlyFighting) : refuseArguments(node, 'self');
}

function ofValues(c: Checker, { group: node, upTo }: Selection): Group {
  if (upTo) return wholeNumbers(c, node, upTo);
  const { sets, rules } = c.definitions;
  const names = node.kind === 'name' && !c.frame.locals.has(node.name) && sets.get(node.name);
  if (names) {
    const choices = names.map((name) => numberOf(c, name));
    return listed(c, { kind: 'choice', names }, names.length, names.length, (place) => lookUp(choices, place));
  }
  if (node.kind === 'call' && node.callee.name !== 'pool' && !rules.has(node.callee.name)) {
    refuse(`No group is called "${node.callee.name}".`, node.callee.at, suggest(node.callee.name, GROUPS.keys()));
  }
  const { type, expr } = expression(c, node);
  if (type.kind === 'pool') {
    return listed(c, { kind: 'number' }, type.faces.size, c.b.hold(expr), (place) => load(type.faces, place));
  }
  if (type.kind === 'unknown') return listed(c, UNKNOWN.type, 1, 1, () => 0);
  const mend = type.kind === 'side' ? 'Write: members(…)' : 'Try allies(self), everyone or 1..3.';
  return refuse(`This must be a group, but it is ${describe(type)}.`, node.at, mend);
}

export function groupOf(c: Checker, from: Selection): Group {
  const group = ofCombatants(c, from) ?? ofValues(c, from);
  if (from.fighting && group.item.kind !== 'combatant') refuse('Only combatants can be fighting.', from.group.at);
  return group;
}

/** Writes a loop over the group. `visit` gets each item, in a scope that names it, and whether it passes the filter. */
export function sift(
  c: Checker,
  from: Selection,
  group: Group,
  visit: (item: Expr, passes: Expr, done: Label) => void,
): void {
  const passes = group.isCharged ? MANY_PASSES : c.passes;
  const charge = (): void => c.with({ passes }, () => c.spendOnGroup(1, (from.upTo ?? from.group).at));
  c.with({ passes: MANY_PASSES }, () =>
    group.each(
      (each, done) =>
        c.scope(() => {
          charge();
          const item = c.b.hold(each, from.item.name);
          bindLocal(c, from.item, { type: group.item, expr: item });
          visit(item, from.where ? flag(c, from.where) : 1, done);
        }, done),
      charge,
    ),
  );
}
