import { LIMITS } from '../base/limits.js';
import { sum } from '../base/sum.js';
import { atMost, below, choose, equal, load, minus, NOBODY, not, or, plus, times, within } from '../ir/ops.js';
import type { Expr, Table } from '../ir/program.js';
import { ANY, FLAG, type Range, span } from '../ir/range.js';
import { recordNameOf, type Type } from '../language/check/types.js';
import { fieldWords, holderWords, shownAs, slotOf, widthOf } from '../language/codegen/places.js';
import {
  type Field,
  fieldsOfRecord,
  isGivenAfresh,
  isGivenRecords,
  isHidden,
  recordIn,
} from '../language/definitions.js';
import type { Owner } from '../language/syntax.js';
import { DEAD, FIGHTING } from '../state/combatants.js';
import { FACES, type NotePart, shown } from '../state/story.js';
import { fewestOf, mostOf } from './cell.js';
import { holdersOf } from './holdings.js';
import { BY_FORMULA, dicePortOf, fieldPortOf, namePortOf, portOf, startPortOf } from './inputs.js';
import { overCounts, type Stage } from './stage.js';

const INDEX = span(0, 2 ** 24, true);
const DICE_PORT = span(BY_FORMULA, INDEX.highest, true);
const COUNT = span(0, LIMITS.members, true);

const rangeOf = ({ kind }: Type): Range => (kind === 'number' ? ANY : kind === 'flag' ? FLAG : INDEX);

/** Writes the seating of each side, and the rolling of its stats. */
export class Setup {
  /** These give a holder its starting values: all of them, or only those that do not last between encounters. */
  private readonly fill: Record<'all' | 'passing', Record<Owner, (holder: Expr, squad: Expr) => void>>;

  constructor(private readonly stage: Stage) {
    const fillers = (isDue: (field: Field) => boolean): Record<Owner, (holder: Expr, squad: Expr) => void> => {
      const of = (owner: Owner) =>
        stage.b.func(`fill_${owner}`, [owner, 'squad'], (holder, squad) => this.fillIn(owner, holder, squad, isDue));
      return { fight: of('fight'), side: of('side'), combatant: of('combatant') };
    };
    const isPassing = (field: Field): boolean => (field.role === 'track' ? !field.lasting : isGivenAfresh(field));
    this.fill = { all: fillers(() => true), passing: fillers(isPassing) };
  }

  /** Sets up an encounter. After a campaign's first, the first side comes as it is. */
  write(): void {
    const { stage } = this;
    const { b, combatants, arrivals, blows, model } = stage;
    const begin = (): void => {
      this.fill.all.fight(0, 0);
      this.recruit(0);
    };
    const isLeft = (seat: Expr): Expr => or(below(load(combatants.status, seat), DEAD), arrivals?.isWaiting(seat) ?? 0);
    const carryOn = (): void => {
      this.forgetFoes();
      this.fill.passing.fight(0, 0);
      this.fill.passing.side(0, 0);
      const refill = (seat: Expr, squad: Expr): void =>
        b.if(isLeft(seat), () => this.fill.passing.combatant(seat, squad));
      // Only a stat needs to know its squad.
      if (model.ruleSet.definitions.fields.some(isGivenAfresh))
        stage.eachSquad(0, (squad) => stage.eachOfSquad(squad, (seat) => refill(seat, squad)));
      else stage.eachMember(0, (seat) => refill(seat, 0));
    };
    b.set(combatants.round, 0);
    b.set(blows.count, 0);
    b.if(model.campaign ? equal(combatants.encounter, 1) : 1, begin, carryOn);
    this.recruit(1);
    if (stage.story.isWatched) stage.story.note('seated');
  }

  /** Reads an input, or rolls the dice that are given for it. `lead` opens the line that tells of them. */
  read(port: string, holds: Range, type: Type, slot: Expr, lead: readonly NotePart[]): Expr {
    const { stage } = this;
    const { b, held, story } = stage;
    const given = load(stage.input(port, holds), slot);
    if (type.kind !== 'number' && type.kind !== 'flag') return given;
    const ways = stage.input(dicePortOf(port), DICE_PORT);
    if (ways.given?.every((row) => row.every((way) => way < 0))) return given;
    const roll = (): Expr => {
      const dice = b.hold(within(load(ways, slot), 0, Infinity), 'dice');
      const rolled = held.roll(dice);
      story.note('roll', ...lead, shown('dice', dice), ' → ', shownAs(type, rolled), FACES);
      return holds.whole ? within(rolled, holds.lowest, holds.highest) : rolled;
    };
    return b.either(atMost(0, load(ways, slot)), roll, () => given);
  }

  /** `slot` is where the holder's value is in `port`: a squad's number, or a record's place. */
  private initialize(field: Field, holder: Expr, slot: Expr, port: string, hasFormula: boolean): void {
    const { stage } = this;
    const { b, rules } = stage;
    const { table, type, overridden } = rules.storageOf(field);
    const byDefault = (): void => rules.start(field, holder);
    // No scenario can set these.
    if (field.role === 'track' || isHidden(field.name)) {
      if (!overridden) byDefault();
      return;
    }
    const lead = [...holderWords({ generator: rules }, field, holder), `${fieldWords(field)} `];
    const asGiven = (): void => b.store(table, holder, this.read(port, rangeOf(type), type, slot, lead));
    const ways = stage.input(dicePortOf(port), DICE_PORT);
    const isLeft = hasFormula ? equal(load(ways, slot), BY_FORMULA) : 0;
    if (overridden) b.store(overridden, holder, not(isLeft));
    b.if(overridden ? 0 : isLeft, byDefault, asGiven);
  }

  /** Gives a holder its own copy of each record of a field. One who has them already gets only what is due afresh. */
  private fillRecords(field: Field, holder: Expr, squad: Expr, isDue: (field: Field) => boolean): void {
    const { stage } = this;
    const { b, rules } = stage;
    const { definitions, holders } = stage.model.ruleSet;
    const { name: kind, isList } = field.holds!;
    const settings = holders[field.role === 'stat' ? 'stats' : 'options'].get(field.name)?.fields;
    const [store, isNew] = [rules.recordsOf(kind), isDue(field)];
    const given = (port: string, slot: Expr): Expr => load(stage.input(port, INDEX), slot);
    if (isNew) {
      const { table, given: counts } = rules.storageOf(field);
      const count = b.hold(within(given(portOf(field), squad), 0, store.roomOf(field)), 'count');
      b.store(counts!, holder, count);
      if (!isList) b.store(table, holder, choose(count, store.at(field, holder, 0), NOBODY));
    }
    rules.eachRecord(field, holder, (record, place) => {
      const slot = isNew ? b.hold(plus(given(startPortOf(field), squad), place), 'slot') : 0;
      if (isNew) b.store(store.names, record, given(namePortOf(field), slot));
      for (const part of fieldsOfRecord(definitions, kind).filter(isDue)) {
        this.initialize(part, record, slot, fieldPortOf(field, part), settings?.get(part.name)?.formula !== undefined);
      }
    });
  }

  private fillIn(owner: Owner, holder: Expr, squad: Expr, isDue: (field: Field) => boolean): void {
    const { stage } = this;
    const { ruleSet } = stage.model;
    const settings = owner === 'combatant' ? ruleSet.stats : ruleSet.options;
    stage.stream('stats', owner, holder, () => {
      for (const field of ruleSet.definitions.fields.filter((one) => one.owner === owner)) {
        const hasFormula = settings.get(field.name)?.formula !== undefined;
        if (isGivenRecords(field)) this.fillRecords(field, holder, squad, isDue);
        else if (isDue(field)) this.initialize(field, holder, squad, portOf(field), hasFormula);
      }
    });
    if (owner !== 'combatant') return;
    stage.blows.clearOn(holder);
    stage.b.store(stage.combatants.revived, holder, 0);
  }

  /** A squad's slot in an input of its side, which for the second side has a run of them for each encounter. */
  squadSlot(side: number, squad: Expr): Expr {
    const { combatants, model } = this.stage;
    const place = minus(squad, this.stage.firstSquad(side));
    const earlier = side === 1 && model.campaign ? minus(combatants.encounter, 1) : 0;
    return plus(times(earlier, model.sides[1].squads.length), place);
  }

  private countOf(side: number, squad: Expr): Expr {
    const { stage } = this;
    const count = stage.b.variable('count');
    const lead = [shown('side', side), ': head-count '];
    const read = (): Expr => this.read(`counts ${side}`, COUNT, { kind: 'number' }, this.squadSlot(side, squad), lead);
    stage.stream('counts', 'side', side, () => stage.b.set(count, read()), minus(squad, stage.firstSquad(side)));
    return within(count, 0, stage.combatants.capacities[side]!);
  }

  /** For each encounter, the second side's squads in its order. Undefined if all are known to keep the side's own. */
  private encounterOrders(): Table | undefined {
    const { cells, model, isGeneric } = this.stage;
    if (!model.campaign) return undefined;
    const isListed = (order: readonly number[]): boolean => order.every((squad, place) => squad === place);
    if (!isGeneric && cells.every(({ campaign }) => campaign!.orders.every(isListed))) return undefined;
    return this.stage.input('squad order', span(0, model.sides[1].squads.length - 1, true));
  }

  /** Seats a side afresh, squad by squad. */
  private recruit(side: number): void {
    const { stage } = this;
    const { b, combatants, cells, isGeneric, squadStart, squadEnd } = stage;
    const [first, seats] = [side * combatants.capacities[0], combatants.capacities[side]!];
    const orders = side === 1 ? this.encounterOrders() : undefined;
    const beforeLastSquad =
      orders || isGeneric ? seats : overCounts(cells, side, Math.max, (counts) => sum(counts.slice(0, -1).map(mostOf)));
    const leastSize = isGeneric ? 0 : overCounts(cells, side, Math.min, (counts) => sum(counts.map(fewestOf)));
    const next = b.variable('next', first);
    for (const [table, width] of combatants.tables) b.forget(table, first * width, (first + seats) * width);
    this.fill.all.side(side, 0);
    if (orders) for (const table of [squadStart, squadEnd]) b.forget(table, stage.firstSquad(side));
    stage.eachSquad(side, (listed) => {
      const squad = orders
        ? b.hold(plus(stage.firstSquad(side), load(orders, this.squadSlot(side, listed))), 'squad')
        : listed;
      const start = b.hold(within(next, first, first + beforeLastSquad), 'start');
      const end = b.hold(within(plus(start, this.countOf(side, squad)), first, first + seats), 'end');
      b.store(squadStart, squad, start);
      b.store(squadEnd, squad, end);
      b.set(next, end);
      stage.story.note('seat', ...[squad, start, end].map((value) => shown('number', value)));
      b.for(start, end, (seat) => {
        b.store(combatants.status, seat, FIGHTING);
        for (const table of [combatants.injured, combatants.maimed, combatants.diedAfter]) b.store(table, seat, 0);
        b.store(combatants.fighting.members, seat, seat);
        this.fill.all.combatant(seat, squad);
      });
    });
    const size = b.hold(within(minus(next, first), leastSize, seats), 'size');
    b.store(combatants.size, side, size);
    b.store(combatants.fighting.counts, side, size);
  }

  /** The last encounter's foes are gone, and others will have their seats. What held one, or a record of one, now holds none. */
  private forgetFoes(): void {
    const { b, combatants, rules } = this.stage;
    for (const [field, { table, type }] of rules.storage) {
      const kind = type.kind === 'record' && recordNameOf(type);
      if (type.kind !== 'combatant' && !kind) continue;
      const store = kind ? rules.recordsOf(kind) : undefined;
      const isFoe = (held: Expr): Expr =>
        store?.isOfSecondSide(store.record(held)) ?? combatants.sideOf(combatants.seat(held));
      this.eachStaying(field.owner, (holder) =>
        b.for(0, widthOf(field), (place) => {
          const slot = slotOf(field, holder, place);
          const held = b.hold(load(table, slot));
          b.if(not(equal(held, NOBODY)), () => b.if(isFoe(held), () => b.store(table, slot, NOBODY)));
        }),
      );
    }
  }

  /** Goes through the holders of one sort that stay from one encounter to the next. */
  private eachStaying(owner: Field['owner'], write: (holder: Expr) => void): void {
    const { stage } = this;
    const kind = recordIn(owner);
    if (!kind) {
      stage.b.for(0, owner === 'combatant' ? stage.combatants.endSeat(0) : 1, write);
      return;
    }
    for (const field of holdersOf(stage.model).filter(({ holds }) => holds!.name === kind)) {
      this.eachStaying(field.owner, (holder) => stage.rules.eachRecord(field, holder, write));
    }
  }
}
