import type { Dice } from '../dice/notation.js';
import { numberOf } from '../language/checker/choices.js';
import { FIGHTING } from '../language/checker/combatants.js';
import { defaultOf, slotOf, widthOf } from '../language/checker/fields.js';
import { rollHeld } from '../language/checker/rolls.js';
import { typed } from '../language/checker/types.js';
import { type Field, inWords } from '../language/definitions.js';
import {
  atMost,
  equal,
  givenTable,
  load,
  minus,
  NOBODY,
  not,
  plus,
  scratchTable,
  times,
  within,
} from '../language/program/ops.js';
import type { Expr, Table } from '../language/program/program.js';
import type { Value } from '../language/rule-set.js';
import type { Owner } from '../language/syntax.js';
import { sum } from '../sum.js';
import type { Cell } from './cell.js';
import { countsOfSide, fewestOf, mostOf } from './cell.js';
import type { Stage } from './stage.js';

/** What the cells give for a stat, an option or a count. */
interface Input {
  readonly values: Table;
  /** The number in the book of the dice to roll in place of the value, or one of the two below. */
  readonly how: Table;
  readonly hasFormula: boolean;
}

const AS_GIVEN = -1;
const BY_FORMULA = -2;

/** Writes the seating of each side, and the rolling of its stats. */
export class Setup {
  /** Each squad's members sit from its `start` up to its `end`. */
  readonly start: Table;
  readonly end: Table;
  private readonly inputs = new Map<Field, Input>();
  private readonly counts: readonly Input[];

  /** It enters all the cells' dice in the book, so it must be made before any roll is written. */
  constructor(private readonly stage: Stage) {
    const { sides } = stage.model;
    const squads = {
      ...scratchTable('squads', sum(sides.map((side) => side.squads.length))),
      split: stage.firstSquad(1),
    };
    this.start = { ...squads, name: 'squad_start' };
    this.end = { ...squads, name: 'squad_end' };
    const settings = stage.c.definitions.fields.filter(({ role }) => role !== 'track');
    for (const field of settings.toSorted((a, b) => Number(b.holdsDice) - Number(a.holdsDice))) {
      const ofSides = sides.map(
        (_, side) => (cell: Cell) => cell.sides[side]!.squads.map(({ stats }) => stats.get(field.name)),
      );
      const parts = field.role === 'stat' ? ofSides : [(cell: Cell) => [cell.options.get(field.name)]];
      this.inputs.set(field, this.input(`${field.role} ${field.name}`, field.holdsDice, parts));
    }
    this.counts = sides.map((_, side) => {
      const encounters = stage.cells.reduce((longest, cell) => Math.max(longest, countsOfSide(cell, side).length), 0);
      const padded = (cell: Cell): Value[] => {
        const counts = countsOfSide(cell, side);
        return Array.from({ length: encounters }, (_, encounter) => counts[encounter] ?? counts[0]!).flat();
      };
      return this.input(`count ${side}`, false, [padded]);
    });
  }

  /** Each cell's row is made of the `parts` in turn. */
  private input(name: string, holdsDice: boolean, parts: readonly ((cell: Cell) => (Value | undefined)[])[]): Input {
    const { c, cells } = this.stage;
    const [values, how] = [cells.map((): number[] => []), cells.map((): number[] => [])];
    for (const [place, part] of parts.entries()) {
      const encode = (value: Value | undefined): [value: number, how: number] => {
        if (value === undefined) return [0, BY_FORMULA];
        if (typeof value === 'string') return [numberOf(c, value), AS_GIVEN];
        if (typeof value !== 'object' && !holdsDice) return [Number(value), AS_GIVEN];
        const dice = c.book.enter(typeof value === 'object' ? value : flatDice(Number(value)), `${name} ${place}`);
        return holdsDice ? [dice, AS_GIVEN] : [0, dice];
      };
      for (const [index, cell] of cells.entries()) {
        for (const [value, way] of part(cell).map(encode)) {
          values[index]!.push(value);
          how[index]!.push(way);
        }
      }
    }
    const hasFormula = how.some((row) => row.includes(BY_FORMULA));
    return { values: givenTable(name, values), how: givenTable(name, how), hasFormula };
  }

  /** Reads or rolls an input. `noteRoll` tells of the dice. */
  private read({ values, how }: Input, slot: Expr, noteRoll: (dice: Expr, rolled: Expr) => void): Expr {
    const { b, c } = this.stage;
    if (how.given!.every((row) => row.every((way) => way < 0))) return load(values, slot);
    const value = b.variable('input');
    const roll = (): void => {
      const dice = b.hold(within(load(how, slot), 0, Infinity), 'dice');
      b.set(value, rollHeld(c, dice));
      noteRoll(dice, value);
    };
    b.if(atMost(0, load(how, slot)), roll, () => b.set(value, load(values, slot)));
    return value;
  }

  private initialize(field: Field, holder: Expr, squad: Expr): void {
    const { b, c } = this.stage;
    const { table, type, overridden } = c.storage.get(field)!;
    const input = this.inputs.get(field);
    const byDefault = (): void =>
      b.for(0, widthOf(field), (place) => b.store(table, slotOf(field, holder, place), defaultOf(c, field, holder)));
    const who = field.owner === 'combatant' ? [typed('combatant', holder), ': '] : [];
    const noteRoll = (dice: Expr, expr: Expr): void =>
      c.note('roll', ...who, `${inWords(field.name)} `, typed('dice', dice), ' → ', { type, expr }, { kind: 'faces' });
    const asGiven = (): void => b.store(table, holder, this.read(input!, squad, noteRoll));
    if (!input) byDefault();
    else if (overridden) {
      b.store(overridden, holder, not(equal(load(input.how, squad), BY_FORMULA)));
      asGiven();
    } else if (input.hasFormula) b.if(equal(load(input.how, squad), BY_FORMULA), byDefault, asGiven);
    else asGiven();
  }

  /** Gives a holder its starting values: all of them, or only those that do not last from encounter to encounter. */
  private fill(owner: Owner, holder: Expr, squad: Expr, which: 'all' | 'passing'): void {
    const { c } = this.stage;
    const isDue = ({ role, lasting }: Field): boolean => which === 'all' || (role === 'track' && !lasting);
    const fields = c.definitions.fields.filter((field) => field.owner === owner && isDue(field));
    this.stage.stream('stats', owner, holder, () => {
      for (const field of fields) this.initialize(field, holder, squad);
    });
    if (owner !== 'combatant') return;
    c.blows.clearOn(holder);
    c.b.store(c.combatants.revived, holder, 0);
  }

  /** A squad's slot in a table of its side, which for the second side has a run of them for each encounter. */
  private squadSlot(side: number, squad: Expr): Expr {
    const { c, model } = this.stage;
    const place = minus(squad, this.stage.firstSquad(side));
    return side === 0 ? place : plus(times(minus(c.combatants.encounter, 1), model.sides[1].squads.length), place);
  }

  private countOf(side: number, squad: Expr): Expr {
    const { b, c } = this.stage;
    const [place, slot] = [minus(squad, this.stage.firstSquad(side)), this.squadSlot(side, squad)];
    const count = b.variable('count');
    const noteRoll = (dice: Expr, rolled: Expr): void =>
      c.note('roll', typed('side', side), ': head-count ', typed('dice', dice), ' → ', typed('number', rolled), {
        kind: 'faces',
      });
    this.stage.stream('counts', 'side', side, () => b.set(count, this.read(this.counts[side]!, slot, noteRoll)), place);
    return within(count, 0, c.combatants.seating.seats[side]!);
  }

  /** For each encounter, the second side's squads in its order. Undefined if all keep the side's own order. */
  private encounterOrders(): Table | undefined {
    const orders = this.stage.cells.map(({ campaign }) => campaign?.orders ?? []);
    if (orders.flat().every((order) => order.every((squad, place) => squad === place))) return undefined;
    const length = orders.reduce((longest, each) => Math.max(longest, each.length), 0);
    const rows = orders.map((each) => Array.from({ length }, (_, encounter) => each[encounter] ?? each[0]!).flat());
    return givenTable('squad_order', rows);
  }

  /** Seats a side afresh, squad by squad. */
  private recruit(side: number): void {
    const { stage } = this;
    const { b, c } = stage;
    const { combatants } = c;
    const [first, seats] = [side * combatants.seating.seats[0], combatants.seating.seats[side]!];
    const orders = side === 1 ? this.encounterOrders() : undefined;
    const beforeLastSquad = orders
      ? seats
      : stage.overCounts(side, Math.max, (counts) => sum(counts.slice(0, -1).map(mostOf)));
    const leastSize = stage.overCounts(side, Math.min, (counts) => sum(counts.map(fewestOf)));
    const next = b.variable('next', first);
    for (const [table, width] of combatants.seatTables) b.forget(table, first * width, (first + seats) * width);
    this.fill('side', side, 0, 'all');
    if (orders) for (const table of [this.start, this.end]) b.forget(table, stage.firstSquad(side));
    stage.eachSquad(side, (listed) => {
      const squad = orders
        ? b.hold(plus(stage.firstSquad(side), load(orders, this.squadSlot(side, listed))), 'squad')
        : listed;
      const start = b.hold(within(next, first, first + beforeLastSquad), 'start');
      const end = b.hold(within(plus(start, this.countOf(side, squad)), first, first + seats), 'end');
      b.store(this.start, squad, start);
      b.store(this.end, squad, end);
      b.set(next, end);
      c.note('seat', ...[squad, start, end].map((value) => typed('number', value)));
      b.for(start, end, (seat) => {
        b.store(combatants.status, seat, FIGHTING);
        for (const table of [combatants.injured, combatants.maimed, combatants.diedAfter]) b.store(table, seat, 0);
        b.store(combatants.fighting.seats, seat, seat);
        this.fill('combatant', seat, squad, 'all');
      });
    });
    const size = b.hold(within(minus(next, first), leastSize, seats), 'size');
    b.store(combatants.size, side, size);
    b.store(combatants.fighting.count, side, size);
  }

  /** The last encounter's foes are gone, and others will have their seats. A track that held one now holds nobody. */
  private forgetFoes(): void {
    const { b, c } = this.stage;
    const { combatants } = c;
    for (const [field, { table, type }] of c.storage) {
      if (type.kind !== 'combatant') continue;
      const holders = field.owner === 'combatant' ? combatants.endSeat(0) : 1;
      b.for(0, slotOf(field, holders), (slot) => {
        const held = b.hold(load(table, slot));
        const forgetIfFoe = (): void =>
          b.if(combatants.sideOf(combatants.seat(held)), () => b.store(table, slot, NOBODY));
        b.if(not(equal(held, NOBODY)), forgetIfFoe);
      });
    }
  }

  /** Sets up an encounter. After a campaign's first, the first side comes as it is. */
  write(): void {
    const { b, c } = this.stage;
    const begin = (): void => {
      this.fill('fight', 0, 0, 'all');
      this.recruit(0);
    };
    const carryOn = (): void => {
      this.forgetFoes();
      this.fill('fight', 0, 0, 'passing');
      this.fill('side', 0, 0, 'passing');
      this.stage.eachLiving(0, (seat) => this.fill('combatant', seat, 0, 'passing'));
    };
    b.set(c.combatants.round, 0);
    b.set(c.blows.count, 0);
    if (this.stage.model.campaign) b.if(equal(c.combatants.encounter, 1), begin, carryOn);
    else begin();
    this.recruit(1);
  }
}

function flatDice(value: number): Dice {
  return { text: String(value), notation: { kind: 'number', value }, lowest: value, highest: value };
}
