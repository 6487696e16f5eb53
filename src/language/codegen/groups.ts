/** Loops over groups. */
import { LIMITS } from '../../base/limits.js';
import { fixedVariable } from '../../ir/builder.js';
import {
  below,
  ceil,
  choose,
  equal,
  floor,
  load,
  lookUp,
  max,
  min,
  minus,
  plus,
  temporaryTable,
  within,
} from '../../ir/ops.js';
import type { Expr, Label, Table, Variable } from '../../ir/program.js';
import { FIGHTING } from '../../state/combatants.js';
import type { List } from '../../state/list.js';
import type { Roster } from '../../state/roster.js';
import { shown } from '../../state/story.js';
import type { Typed, TypedSelection } from '../check/typed.js';
import type { Field } from '../definitions.js';
import { numberOf } from './choices.js';
import { noteRoll } from './dice.js';
import { type Frame, MANY_PASSES } from './frame.js';
import { shownIn } from './places.js';

type Visit = (item: Expr, done: Label) => void;

export interface Group {
  /** The most items that it can have. */
  readonly capacity: number;
  readonly list?: List;
  /** Given if it is a side's roster. */
  readonly roster?: { readonly side: Expr; has(seat: Expr): Expr };
  /** `skip` is written for each combatant that is looked at and left out. */
  each(visit: Visit, skip?: () => void): void;
}

function listed({ b }: Frame, capacity: number, size: Expr, at: List['at']): Group {
  return { capacity, list: { size, at }, each: (visit) => b.for(0, size, (place, done) => visit(at(place), done)) };
}

/** Every member of one side, or of both. */
function seated(frame: Frame, side: Expr | undefined): Group {
  const { combatants } = frame.state;
  const { size, total, capacities } = combatants;
  if (side !== undefined)
    return listed(frame, total, load(size, side), (place) => plus(combatants.firstSeat(side), place));
  const inSecond = (place: Expr): Expr => plus(minus(place, load(size, 0)), capacities[0]);
  const seatAt = (place: Expr): Expr => combatants.seat(choose(below(place, load(size, 0)), place, inSecond(place)));
  return listed(frame, total, combatants.headCount(), seatAt);
}

/** Those of them who have yet to arrive, or else those who have. */
function byArrival(frame: Frame, side: Expr | undefined, isWaiting: boolean): Group {
  const { b, arrivals } = frame.state;
  const all = seated(frame, side);
  if (!arrivals) return isWaiting ? listed(frame, 1, 0, () => 0) : all;
  const belongs = (seat: Expr): Expr => equal(arrivals.isWaiting(seat), Number(isWaiting));
  return {
    capacity: all.capacity,
    each: (visit, skip) => all.each((seat, done) => b.if(belongs(seat), () => visit(seat, done), skip)),
  };
}

function fighting(frame: Frame, side: Expr | undefined, roster: Roster = frame.state.combatants.fighting): Group {
  const { b, combatants } = frame.state;
  const all = seated(frame, side);
  const bySeat: Group['each'] = (visit, skip) =>
    all.each((seat, done) => b.if(combatants.is(seat, FIGHTING), () => visit(seat, done), skip));
  if (side === undefined) return { capacity: all.capacity, each: bySeat };
  const group = listed(frame, all.capacity, roster.count(side), (place) => roster.at(side, place));
  // The roster is quicker to go through, but it cannot be trusted by a loop that changes it.
  const each: Group['each'] = (visit, skip) =>
    b.block((done) => {
      const member = fixedVariable('member');
      const { steps: body } = b.capture(() => visit(member, done));
      const changesRoster = b.reaches(body, (step) => step.kind === 'store' && step.table === roster.counts);
      (changesRoster || (combatants.inStep && roster === combatants.fighting) ? bySeat : group.each)((seat) => {
        b.declare(member, seat);
        b.append(body);
      }, skip);
    });
  return { ...group, each, roster: { side, has: roster.has } };
}

function wholeNumbers(frame: Frame, from: Typed, to: Typed): Group {
  const { b } = frame;
  const [lowest, highest] = frame.values([from, to]) as [Expr, Expr];
  const first = b.hold(ceil(lowest), 'first');
  const size = b.hold(max(0, plus(minus(floor(highest), first), 1)), 'size');
  const most = LIMITS.dieSize;
  const cause = (value: number): string => `A range has at most ${most.toLocaleString('en')} numbers, not ${value}.`;
  frame.require(below(size, most + 1), { at: to.at, cause }, size);
  return listed(frame, most, within(size, 0, most), (place) => plus(first, place));
}

function blowsOn(frame: Frame, of: Typed): Group {
  const { blows } = frame.state;
  const { phase, owner } = frame.context;
  const who = frame.value(of);
  if (phase === 'resolve' && who !== owner) blows.areSeenByOthers = true;
  const target = frame.somebody(who, of.at);
  return { capacity: blows.capacity, each: (visit) => blows.each(target, visit) };
}

export function recordsIn(frame: Frame, list: Typed): List & Pick<Group, 'capacity'> {
  const { b, generator } = frame;
  const { field } = list.type as { field: Field };
  const store = generator.recordsOf(field.holds!.name);
  const [holder, capacity] = [b.hold(frame.value(list), 'holder'), store.roomOf(field)];
  const size = b.hold(within(load(generator.storageOf(field).table, holder), 0, capacity), 'size');
  return { capacity, size, at: (place) => store.at(field, holder, place) };
}

export const mostIn = (group: Group): Expr => group.list?.size ?? group.capacity;

/** A list of some of a group's items. */
export class ShortList implements List {
  readonly size: Variable;
  private readonly items: Table;

  constructor(
    private readonly frame: Frame,
    private readonly group: Group,
  ) {
    this.items = temporaryTable('short_list', group.capacity);
    this.size = frame.b.variable('size', 0);
  }

  /** Tells the solver that what it held at its last use has no bearing on this one. */
  forgotten(): this {
    this.frame.b.forget(this.items);
    return this;
  }

  /** The item is written down and only then kept or not, which spares a branch that cannot be predicted. */
  offer(item: Expr, isKept: Expr): void {
    this.put(this.size, item);
    this.frame.b.tick(this.size, isKept, mostIn(this.group));
  }

  put(place: Expr, item: Expr): void {
    this.frame.b.store(this.items, this.slot(place), item);
  }

  at(place: Expr): Expr {
    return load(this.items, this.slot(place));
  }

  private slot(place: Expr): Expr {
    return within(place, 0, minus(mostIn(this.group), 1));
  }
}

/** Picks some items, each by one die over those that are left: the first steps of a Fisher-Yates shuffle. */
function sample(frame: Frame, wanted: Typed, from: TypedSelection): Group {
  const { b } = frame;
  const most = b.hold(floor(frame.value(wanted)), 'most');
  const group = groupOf(frame, from);
  const list = new ShortList(frame, group).forgotten();
  sift(frame, from, group, (_, item, passes) => list.offer(item, passes));
  const size = b.hold(within(max(0, min(most, list.size)), 0, group.capacity), 'size');
  b.for(0, size, (place) => {
    const left = b.hold(within(minus(list.size, place), 1, group.capacity), 'left');
    const other = b.hold(plus(place, minus(b.die(left), 1)), 'other');
    const item = b.hold(list.at(other), from.item.name);
    list.put(other, list.at(place));
    list.put(place, item);
    b.if(below(1, left), () =>
      noteRoll(frame, ['one of ', shown('number', left)], shownIn(frame, from.itemType, item)),
    );
  });
  return listed(frame, group.capacity, size, (place) => list.at(place));
}

export function groupOf(frame: Frame, { group, fighting: onlyFighting, waiting }: TypedSelection): Group {
  const { b, combatants } = frame.state;
  const ofSide = onlyFighting ? fighting : (inner: Frame, side: Expr | undefined) => byArrival(inner, side, waiting);
  const sideOf = (of: Typed): Expr => b.hold(combatants.sideOf(frame.somebody(frame.value(of), of.at)), 'side');
  const foesOf = (of: Typed): Expr => b.hold(minus(1, sideOf(of)), 'foes');
  switch (group.kind) {
    case 'everyone':
      return ofSide(frame, undefined);
    case 'allies':
      return ofSide(frame, sideOf(group.of));
    case 'enemies':
      return ofSide(frame, foesOf(group.of));
    case 'members':
      return ofSide(frame, b.hold(frame.value(group.of), 'side'));
    case 'targets': {
      const isOpening = frame.context.phase === 'opening' && !onlyFighting;
      return fighting(frame, foesOf(group.of), isOpening ? combatants.opening : combatants.fighting);
    }
    case 'blows':
      return blowsOn(frame, group.of);
    case 'range':
      return wholeNumbers(frame, group.from, group.to);
    case 'choices': {
      const choices = group.names.map((name) => numberOf(frame, name));
      return listed(frame, choices.length, choices.length, (place) => lookUp(choices, place));
    }
    case 'records': {
      const { capacity, size, at } = recordsIn(frame, group.list);
      return listed(frame, capacity, size, at);
    }
    case 'sample':
      return sample(frame, group.size, group.from);
    case 'faces': {
      const count = b.hold(frame.value(group.pool));
      if (group.pool.type.kind !== 'pool') return listed(frame, 1, 0, () => 0);
      const { faces } = frame.generator.poolOf(group.pool.type);
      return listed(frame, faces.size, count, (place) => load(faces, place));
    }
  }
}

/** Writes a loop over the group. `visit` gets a frame that names each item, and whether it passes the filter. */
export function sift(
  frame: Frame,
  from: TypedSelection,
  group: Group,
  visit: (inner: Frame, item: Expr, passes: Expr, done: Label) => void,
): void {
  const many = frame.with({ passes: () => MANY_PASSES, isCompared: false });
  // A range may be long, whatever the size of the fight.
  const charge = (): void =>
    from.group.kind === 'range' ? many.spendOnGroup(1, from.group.to.at) : frame.spendOnGroup(1, from.at);
  group.each((each, done) => {
    const inner = many.with({ loop: done });
    charge();
    const item = frame.b.hold(each, from.item.name);
    inner.bind(from.item, item);
    visit(inner, item, from.where ? inner.value(from.where) : 1, done);
  }, charge);
}
