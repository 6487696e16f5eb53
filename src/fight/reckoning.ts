/** Writes the counting up at the end of a fight. Fates are arithmetic, since no branch on them could be predicted. */
import { DEAD, DOWN, FLED } from '../language/checker/combatants.js';
import { readNamed } from '../language/checker/fields.js';
import { and, below, between, equal, load, minus, not, or, plus, round, times } from '../language/program/ops.js';
import type { Expr, Variable } from '../language/program/program.js';
import { LIMITS } from '../limits.js';
import { countsOfSide } from './cell.js';
import { DEADLIEST, type Layout, LONGEST, OUTCOMES, type Tallied } from './layout.js';
import type { Setup } from './setup.js';
import type { Stage } from './stage.js';

type Fates = Record<Tallied, Expr>;

export class Reckoning {
  /** The fight's value so far for each record. */
  private readonly records: readonly Variable[];

  constructor(
    private readonly stage: Stage,
    private readonly setup: Setup,
    private readonly layout: Layout,
  ) {
    this.records = [LONGEST, DEADLIEST].map(() => stage.b.variable('record', 0));
  }

  private raise(record: number, amount: Expr): void {
    this.stage.b.raise(this.records[record]!, amount);
  }

  /** Enters the fight for the records. */
  close(): void {
    for (const [index, value] of this.records.entries()) this.stage.b.emit({ kind: 'peak', index, value });
  }

  add(index: Expr, value: Expr): void {
    this.stage.b.emit({ kind: 'add', index, value });
  }

  private bin(index: Expr, value: Expr): void {
    this.stage.b.emit({ kind: 'bin', index, value });
  }

  /** `outcome` is a place in `OUTCOMES`. */
  encounter(outcome: Expr): void {
    const { layout } = this;
    const { round } = this.stage.c.combatants;
    this.add(layout.ofFight('rounds'), round);
    for (const place of OUTCOMES.keys()) this.add(layout.outcome + place, equal(outcome, place));
    this.raise(LONGEST, round);
    this.bin(plus(layout.roundsHistogram, outcome), round);
    if (this.stage.model.campaign) this.add(layout.ofFight('encounters'), 1);
  }

  private fatesOf(seat: Expr): Fates {
    const { b, c } = this.stage;
    const { combatants } = c;
    const dead = b.hold(combatants.is(seat, DEAD), 'dead');
    const worst = b.hold(or(dead, load(combatants.maimed, seat)), 'dead_or_maimed');
    const injured = b.hold(and(not(worst), load(combatants.injured, seat)), 'injured');
    return {
      members: 1,
      dead,
      maimed: and(not(dead), load(combatants.maimed, seat)),
      injured,
      unhurt: not(or(worst, injured)),
      dead_or_maimed: worst,
      dead_in_fight: minus(dead, load(combatants.diedAfter, seat)),
      fled: combatants.is(seat, FLED),
      down: combatants.is(seat, DOWN),
    };
  }

  /** Adds up the `measures` over the seats from `start` up to `end`. */
  private total<Measure extends Tallied>(measures: readonly Measure[], start: Expr, end: Expr): Record<Measure, Expr> {
    const { b } = this.stage;
    const totals = measures.map((measure) => [measure, b.variable(measure, 0)] as const);
    b.for(start, end, (seat) => {
      const fates = this.fatesOf(seat);
      for (const [measure, total] of totals) b.tick(total, fates[measure], minus(end, start));
    });
    return Object.fromEntries(totals) as Record<Measure, Expr>;
  }

  /** The first side's living and maimed, as they stand. */
  standing(): { living: Expr; maimed: Expr } {
    const { combatants } = this.stage.c;
    const { members, dead, maimed } = this.total(['members', 'dead', 'maimed'], 0, combatants.endSeat(0));
    return { living: this.stage.b.hold(minus(members, dead), 'living'), maimed };
  }

  private values(squad: Expr, start: Expr, end: Expr): void {
    const { b, c } = this.stage;
    const most = LIMITS.reportedValue;
    for (const [place, { name, at }] of c.definitions.reported.entries()) {
      b.for(start, end, (seat) => {
        const value = b.hold(readNamed(c, name, seat), name);
        const cause = (found: number): string =>
          `"${name}" came to ${found}, and a reported value stays within ±${most.toLocaleString('en')}.`;
        c.require(between(value, -most, most), { at, cause }, value);
        this.add(plus(this.layout.ofValue(place), squad), round(times(value, 1000)));
        this.bin(plus(this.layout.valueHistogram(place), squad), value);
      });
    }
  }

  /** Counts a side's fates and reported values. */
  side(side: number): void {
    const { stage, layout, setup } = this;
    const { b, c, model, cells } = stage;
    const isFixed = (count: unknown): boolean => typeof count === 'number';
    const sizeVaries =
      (model.campaign && side === 1) || !cells.every((cell) => countsOfSide(cell, side).flat().every(isFixed));
    const measures: Tallied[] = ['dead', 'maimed', 'injured', 'unhurt', 'dead_in_fight', 'fled', 'down'];
    if (model.ruleSet.canMaim) measures.push('dead_or_maimed');
    if (sizeVaries) measures.push('members');

    const size = load(c.combatants.size, side);
    const [dead, maimed] = [b.variable('dead', 0), b.variable('maimed', 0)];
    stage.eachSquad(side, (squad) => {
      const [start, end] = [b.hold(load(setup.start, squad)), b.hold(load(setup.end, squad))];
      const totals = this.total(measures, start, end);
      for (const measure of measures) {
        this.add(plus(layout.ofSquads(measure), squad), totals[measure]);
        if (model.sides[side]!.squads.length > 1) this.add(layout.ofMembers(measure, side), totals[measure]);
      }
      b.tick(dead, totals.dead, size);
      b.tick(maimed, totals.maimed, size);
      this.values(squad, start, end);
    });
    this.raise(DEADLIEST, dead);
    this.add(layout.ofSide('any_dead', side), below(0, dead));
    this.add(layout.ofSide('all_dead', side), and(below(0, dead), equal(dead, size)));
    this.add(layout.ofSide('any_maimed', side), below(0, maimed));
    this.bin(layout.sideHistogram('dead', side), dead);
    this.bin(layout.sideHistogram('maimed', side), maimed);
  }
}
