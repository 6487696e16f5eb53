/** Writes the steps that roll dice, whether they stand in a rule or are held. */
import { LIMITS } from '../base/limits.js';
import type { Span } from '../base/source.js';
import type { Roll } from '../dice/notation.js';
import type { FightBuilder } from '../ir/builder.js';
import {
  and,
  atMost,
  between,
  choose,
  divide,
  equal,
  floor,
  load,
  max,
  min,
  minus,
  not,
  or,
  plus,
  temporaryTable,
  times,
  within,
} from '../ir/ops.js';
import type { Expr, Table } from '../ir/program.js';
import { lastPlaceWhere, SHORT_LIST } from './search.js';
import { spend } from './steps.js';

/** This many dice cost as much as one pass through a loop. */
const DICE_PER_STEP = 8;
/** Sorting them costs this many times as much. */
const SORTING_COST = 16;

/** What kind of roll it is, as flags. They are constants but where any held dice at all must be rolled. */
export function modeOf(roll: Roll<unknown>, selectsOne: boolean) {
  const { die, reroll, explodes, select, successAt } = roll;
  const [hasRange, dropsBoth] = [roll.explodesFrom !== undefined, roll.alsoDropped !== undefined];
  return {
    isFudge: Number(die === 'fudge'),
    isD66: Number(die === 'd66'),
    rerollsOnce: Number(reroll?.once === true),
    rerolls: Number(reroll?.once === false),
    compounds: Number(explodes === '!' || explodes === '!!'),
    addsDice: Number(explodes === 'e' && !hasRange),
    keeps: Number(select?.action === 'keep'),
    drops: Number(select?.action === 'drop'),
    isLowest: Number(select?.end === 'lowest'),
    sorts: Number(select !== undefined && (!selectsOne || explodes === 'e' || dropsBoth)),
    counts: Number(successAt !== undefined),
    // Only rolls with one of these have the rare amounts.
    hasLeast: Number(roll.least !== undefined),
    hasMost: Number(roll.most !== undefined),
    hasRange: Number(hasRange),
    addsRange: Number(explodes === 'e' && hasRange),
    dropsBoth: Number(dropsBoth),
    isCustom: Number(die === 'custom'),
  };
}

export type Mode = Readonly<Record<keyof ReturnType<typeof modeOf>, Expr>>;

export const FLAGS = Object.keys(modeOf({ kind: 'roll', count: 0, size: 0, die: 'plain', explodes: false }, false));
export const [COMMON_AMOUNTS, ALL_AMOUNTS] = [5, 10];
/** With a bit for each flag, modes from this on have all the amounts. */
export const FIRST_RARE_MODE = 2 ** FLAGS.indexOf('hasLeast');

/** In the order in which they are worked out. Those that a roll lacks are `absent`. */
export function amountsOf<Amount>(roll: Roll<Amount>, absent: Amount, firstFace = absent): Amount[] {
  const common = [roll.count, roll.size, roll.reroll?.upTo, roll.select?.count, roll.successAt];
  const rare = [roll.least, roll.most, roll.explodesFrom, roll.alsoDropped, firstFace];
  return [...common, ...rare].map((amount) => amount ?? absent);
}

/** Gives a face of the custom dice, by its place among them all. */
export type FaceAt = (place: Expr) => Expr;

function wholeAmount(b: FightBuilder, amount: Expr, least: number, most: number, what: string, at?: Span): Expr {
  const whole = b.hold(floor(amount));
  const cause = (value: number): string =>
    `${what} must be from ${least} to ${most.toLocaleString('en')}, not ${value}.`;
  b.require(between(whole, least, most), { at, cause }, amount);
  // A constant that is out of bounds has failed the fight, and must not shape the steps that follow.
  return typeof whole === 'number' ? Math.max(least, Math.min(most, whole)) : within(whole, least, most);
}

const dieSize = (b: FightBuilder, size: Expr, at?: Span): Expr =>
  wholeAmount(b, size, 1, LIMITS.dieSize, 'The size of a die', at);

const poolSize = (b: FightBuilder, count: Expr, least: number, at?: Span): Expr =>
  wholeAmount(b, count, least, LIMITS.diceCount, 'The number of dice in a pool', at);

export function rollChance(b: FightBuilder, odds: Expr, size: Expr, at?: Span): Expr {
  return atMost(b.die(dieSize(b, size, at)), odds);
}

/** Puts a face in its place among the `count` that a table holds, highest first. */
function insert(b: FightBuilder, faces: Table, count: Expr, face: Expr): void {
  const byExchange = (): void => {
    const carried = b.variable('carried', face);
    b.for(0, count, (place) => {
      const old = b.hold(load(faces, place), 'old');
      b.store(faces, place, max(old, carried));
      b.set(carried, min(old, carried));
    });
    b.store(faces, count, carried);
  };
  b.if(atMost(count, SHORT_LIST), byExchange, () => {
    const found = lastPlaceWhere(b, plus(count, 1), (end) =>
      atMost(face, load(faces, within(minus(end, 1), 0, count))),
    );
    const place = within(found, 0, count);
    // The solver grows a table only at a store.
    b.store(faces, count, face);
    b.emit({ kind: 'copy', table: faces, to: plus(place, 1), from: place, count: minus(count, place) });
    b.store(faces, place, face);
  });
}

const facesTable = (): Table => ({ ...temporaryTable('faces', LIMITS.diceCount), about: 'the faces of a pool' });

/** Writes one roll. */
export class Roller {
  private readonly count: Expr;
  private readonly size: Expr;
  private readonly rerolledUpTo: Expr;
  private readonly selected: Expr;
  private readonly successAt: Expr;
  private readonly least: Expr;
  private readonly most: Expr;
  private readonly explodesFrom: Expr;
  private readonly alsoDropped: Expr;
  private readonly firstFace: Expr;
  /** How many dice explosions have added to the pool. They all show the highest face. */
  private readonly added: Expr;

  /** `amounts` are as `amountsOf` lists them, and must not change meanwhile. */
  constructor(
    private readonly b: FightBuilder,
    private readonly mode: Mode,
    amounts: readonly Expr[],
    private readonly faceAt: FaceAt,
    private readonly at?: Span,
  ) {
    const [count, size, rerolledUpTo, selected, successAt] = amounts as [Expr, Expr, Expr, Expr, Expr];
    this.count = wholeAmount(b, count, 0, LIMITS.diceCount, 'The number of dice', at);
    spend(b, floor(divide(this.count, DICE_PER_STEP)), at);
    this.size = dieSize(b, size, at);
    this.rerolledUpTo = rerolledUpTo;
    this.selected = selected;
    this.successAt = successAt;
    this.added = mode.addsDice === 0 ? 0 : b.variable('added', 0);
    const [least = 0, most = 0, from = 0, alsoDropped = 0, firstFace = 0] = amounts.slice(COMMON_AMOUNTS);
    const face = (has: Expr, amount: Expr, lowest: number, what: string, otherwise: Expr): Expr =>
      b.hold(
        b.either(
          has,
          () => wholeAmount(b, amount, lowest, LIMITS.dieSize, what, at),
          () => otherwise,
        ),
      );
    this.least = face(mode.hasLeast, least, 0, 'The least that a die counts as', 1);
    this.most = face(mode.hasMost, most, 0, 'The most that a die counts as', this.size);
    this.explodesFrom = face(mode.hasRange, from, 2, 'The lowest face to explode', this.size);
    this.alsoDropped = choose(mode.dropsBoth, max(0, floor(alsoDropped)), 0);
    this.firstFace = firstFace;
  }

  total(): Expr {
    return this.b.either(
      this.mode.sorts,
      () => this.sortedTotal(),
      () => this.runningTotal(),
    );
  }

  /** Leaves the kept faces in the table, highest first, and gives how many there are. */
  pool(faces: Table): Expr {
    const { b } = this;
    const { from, to, added } = this.sorted(faces);
    const count = b.hold(within(minus(to, from), 0, to), 'count');
    if (from !== 0) b.for(0, count, (place) => b.store(faces, place, load(faces, plus(place, from))));
    if (added === 0) return count;
    const all = b.hold(poolSize(b, plus(count, added), 0, this.at));
    b.for(count, all, (place) => insert(b, faces, place, this.size));
    return all;
  }

  private score(face: Expr): Expr {
    return choose(this.mode.counts, atMost(this.successAt, face), face);
  }

  private explodes(face: Expr): Expr {
    return this.mode.hasRange === 0 ? equal(face, this.size) : atMost(this.explodesFrom, face);
  }

  /** How many dice a face adds to the pool, where a range of faces explodes and so they cannot merely be counted. */
  private addedBy(face: Expr): Expr {
    return and(this.mode.addsRange, this.explodes(face));
  }

  /** Rolls the dice from the one at `from` on, with `owed` more that earlier ones added. Gives how many there were in all. */
  private eachDie(from: number, owed: Expr, use: (face: Expr, place: Expr) => void): Expr {
    const { b, count } = this;
    if (this.mode.addsRange === 0) {
      b.for(from, count, (place) => use(this.die(), place));
      return count;
    }
    const [place, left] = [b.variable('place', from), b.variable('left', plus(minus(count, from), owed))];
    b.loop((done) => {
      b.exitUnless(atMost(1, left), done);
      const face = b.hold(this.die(), 'face');
      use(face, place);
      spend(b, this.addedBy(face), this.at);
      b.raise(place, 1);
      b.raise(left, minus(this.addedBy(face), 1));
    });
    return place;
  }

  private rollAgainWhile(test: Expr, again: () => void): void {
    this.b.loop((done) => {
      this.b.exitUnless(test, done);
      spend(this.b, 1, this.at);
      again();
    });
  }

  private rerolledDie(): Expr {
    const { b, mode, size } = this;
    if (mode.rerollsOnce === 0 && mode.rerolls === 0) return b.die(size);
    const face = b.variable('face', b.die(size));
    const again = (): void => b.set(face, b.die(size));
    const isLow = atMost(face, this.rerolledUpTo);
    b.if(and(mode.rerollsOnce, isLow), again);
    b.if(mode.rerolls, () => this.rollAgainWhile(isLow, again));
    return face;
  }

  private plainDie(): Expr {
    const { b, mode, size, added } = this;
    if (mode.compounds === 0 && mode.addsDice === 0) return this.rerolledDie();
    const face = b.variable('face', this.rerolledDie());
    b.if(mode.addsDice, () =>
      this.rollAgainWhile(equal(face, size), () => {
        if (typeof added === 'object' && added.op === 'variable') b.raise(added, 1);
        b.set(face, this.rerolledDie());
      }),
    );
    if (mode.compounds === 0) return face;
    const banked = b.variable('banked', 0);
    this.rollAgainWhile(and(mode.compounds, this.explodes(face)), () => {
      b.raise(banked, face);
      b.set(face, b.die(size));
    });
    return plus(within(banked, 0, LIMITS.steps * LIMITS.dieSize), face);
  }

  /** The face of a plain die of its size, as a custom die or one with a min or a max shows it. */
  private shown(face: Expr): Expr {
    const { b, mode, least, most } = this;
    if (mode.isCustom === 0 && mode.hasLeast === 0 && mode.hasMost === 0) return face;
    const held = b.hold(face, 'face');
    const raised = choose(mode.hasLeast, max(held, least), held);
    return b.either(
      mode.isCustom,
      () => b.hold(this.faceAt(plus(this.firstFace, minus(held, 1))), 'face'),
      () => choose(mode.hasMost, min(raised, most), raised),
    );
  }

  private die(): Expr {
    const { b, mode } = this;
    const d66 = (): Expr => plus(times(b.die(6), 10), b.die(6));
    return b.either(
      mode.isFudge,
      () => minus(b.die(3), 2),
      () => b.either(mode.isD66, d66, () => this.shown(this.plainDie())),
    );
  }

  /** The kept dice are those at `from` up to `to` of the table, and `added` more of the highest face. */
  private sorted(faces: Table): { from: Expr; to: Expr; added: Expr } {
    const { b, added, alsoDropped } = this;
    const { keeps, drops, isLowest, addsRange } = this.mode;
    spend(b, times(floor(divide(this.count, DICE_PER_STEP)), SORTING_COST), this.at);
    b.forget(faces);
    // Sorting each die in as it falls lets the solver meet each set of faces once, and not once in every order.
    const rolled = this.eachDie(0, 0, (face, place) => {
      if (addsRange === 0) return insert(b, faces, place, b.hold(face, 'face'));
      insert(b, faces, minus(poolSize(b, plus(place, 1), 1, this.at), 1), face);
    });
    const count = addsRange === 0 ? rolled : b.hold(within(rolled, 0, LIMITS.diceCount), 'count');
    const all = plus(count, added);
    const named = max(0, min(floor(this.selected), all));
    const wanted = choose(keeps, named, choose(drops, minus(all, named), all));
    const fromTop = choose(drops, isLowest, not(isLowest));
    const inTable = added === 0 ? wanted : choose(fromTop, max(0, minus(wanted, added)), min(wanted, count));
    const kept = b.hold(within(inTable, 0, count), 'kept');
    const from = choose(fromTop, 0, within(minus(count, kept), 0, count));
    const to = choose(fromTop, kept, count);
    const keptAdded = added === 0 ? 0 : b.hold(max(0, minus(wanted, kept)), 'added');
    if (alsoDropped === 0) return { from, to, added: keptAdded };
    // The lowest come off the end of the table, and off the added dice once it is used up.
    return {
      from,
      to: b.hold(within(max(from, minus(to, alsoDropped)), 0, count), 'to'),
      added: added === 0 ? 0 : b.hold(max(0, minus(keptAdded, max(0, minus(alsoDropped, kept)))), 'added'),
    };
  }

  private sortedTotal(): Expr {
    const { b } = this;
    const faces = facesTable();
    const { from, to, added } = this.sorted(faces);
    const total = b.variable('total', 0);
    b.for(from, to, (place) => b.raise(total, this.score(load(faces, place))));
    return plus(total, times(added, this.score(this.size)));
  }

  /** For a roll that keeps or drops one die at most. */
  private runningTotal(): Expr {
    const { b, count, size, mode } = this;
    // The first die is rolled apart, so that a single die keeps its own narrow range and needs no loop.
    const rollAll = (): Expr => {
      const firstFace = mode.addsRange === 0 ? this.die() : b.hold(this.die(), 'face');
      const first = b.hold(this.score(firstFace));
      if (count === 1 && mode.addsRange === 0) return choose(mode.drops, 0, first);
      const [sum, extreme] = [b.variable('sum', first, 'the total of a roll'), b.variable('extreme', first)];
      this.eachDie(1, this.addedBy(firstFace), (shown) => {
        const face = b.hold(this.score(shown));
        b.raise(sum, face);
        b.set(extreme, choose(mode.isLowest, min(extreme, face), max(extreme, face)));
      });
      return choose(mode.keeps, extreme, choose(mode.drops, minus(sum, extreme), sum));
    };
    const total = b.either(atMost(1, count), rollAll, () => 0);
    const { rerollsOnce, rerolls, isLowest, sorts, ...others } = mode;
    const isPlain = Object.values(others).reduce(or) === 0;
    return isPlain ? within(total, count, times(count, size)) : plus(total, times(this.added, this.score(size)));
  }
}
