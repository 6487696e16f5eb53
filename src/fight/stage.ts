import { runHooks } from '../language/checker/calls.js';
import { Checker } from '../language/checker/checker.js';
import { DEAD } from '../language/checker/combatants.js';
import { declareFields } from '../language/checker/fields.js';
import { type Hook, MOMENTS, type Moment } from '../language/definitions.js';
import type { Builder } from '../language/program/builder.js';
import { below, load, minus } from '../language/program/ops.js';
import type { Expr, Label } from '../language/program/program.js';
import type { Owner } from '../language/syntax.js';
import { sum } from '../sum.js';
import type { Cell, Count } from './cell.js';
import { countsOfSide, mostOf } from './cell.js';

/** Every place where dice are rolled, each with streams of its own. New ones go last, or every result changes. */
const PHASES = ['counts', 'stats', 'initiative', 'ties', ...MOMENTS] as const;
type Phase = (typeof PHASES)[number];

const OWNERS: readonly Owner[] = ['fight', 'side', 'combatant'];

export interface Staging {
  readonly narrated: boolean;
  /** Whether each side gets its own copy of the rules, which is faster but twice as long. */
  readonly sidesApart: boolean;
  /** Whether the exact solver will take it, and so wants hints. */
  readonly solved?: boolean;
  /** Whether it may take whole numbers to stay small, and fail with `OUTGROWN` if one does not. */
  readonly hopeful?: boolean;
}

/**
 * Where the program of a fight is written, for cells that share a rule set, an initiative and a number of squads.
 * All else that differs between them goes into tables.
 */
export class Stage {
  readonly c: Checker;
  readonly b: Builder;
  /** Any of the cells, for what they share. */
  readonly model: Cell;
  /** That of the loop over rounds, once it is written. */
  rounds: Label | undefined;

  constructor(
    readonly cells: readonly Cell[],
    private readonly staging: Staging,
  ) {
    this.model = cells[0]!;
    const seatsOf = (side: number): number =>
      Math.max(
        1,
        this.overCounts(side, Math.max, (counts) => sum(counts.map(mostOf))),
      );
    const seating = {
      seats: [seatsOf(0), seatsOf(1)],
      simultaneous: this.model.initiative === 'simultaneous',
    } as const;
    this.c = new Checker(this.model.ruleSet.definitions, seating, staging.narrated, staging.solved);
    this.b = this.c.b;
    this.c.findings.events.push(...this.model.ruleSet.events);
    declareFields(this.c);
  }

  /** The extreme of some figure of a side's counts, over every cell and encounter. */
  overCounts(
    side: number,
    extreme: (a: number, b: number) => number,
    figure: (counts: readonly Count[]) => number,
  ): number {
    return this.cells.flatMap((cell) => countsOfSide(cell, side).map(figure)).reduce((a, b) => extreme(a, b));
  }

  /** Squads are numbered across both sides. */
  firstSquad(side: number): number {
    return side * this.model.sides[0].squads.length;
  }

  eachSquad(side: number, write: (squad: Expr) => void): void {
    this.b.for(this.firstSquad(side), this.firstSquad(side) + this.model.sides[side]!.squads.length, write);
  }

  eachSide(write: (side: Expr) => void): void {
    if (this.staging.sidesApart) for (const side of [0, 1]) write(side);
    else this.b.for(0, 2, write);
  }

  /** Writes for whichever side this turns out to be. */
  onSide(side: Expr, write: (side: Expr) => void): void {
    const held = this.b.hold(side, 'side');
    if (!this.staging.sidesApart) write(held);
    else
      this.b.if(
        held,
        () => write(1),
        () => write(0),
      );
  }

  eachMember(side: Expr, write: Parameters<Builder['for']>[2]): void {
    const { combatants } = this.c;
    this.b.for(combatants.firstSeat(side), combatants.endSeat(side), write);
  }

  /** Gives the dice that `write` rolls a stream of their own, named by when, where and for whom they are rolled. */
  stream(phase: Phase, owner: Owner, holder: Expr, write: () => void, group: Expr = 0): void {
    const { combatants } = this.c;
    const side = owner === 'combatant' ? combatants.sideOf(holder) : holder;
    const member = owner === 'combatant' ? minus(holder, combatants.firstSeat(side)) : 0;
    // What comes after a fight has the same dice however long that took.
    const round = phase === 'aftermath' || phase === 'rest' ? 0 : combatants.round;
    const place = PHASES.indexOf(phase) * OWNERS.length + OWNERS.indexOf(owner);
    this.b.stream([combatants.encounter, round, place, side, member, group], write);
  }

  hooks(moment: Moment, owner: Owner = 'combatant'): Hook[] {
    return this.c.definitions.hooks.filter((hook) => hook.name === moment && hook.owner === owner);
  }

  /** Runs a moment for one holder. `group` tells apart the groups of turns in a round, or the rests before an encounter. */
  run(moment: Moment, owner: Owner, holder: Expr, group: Expr = 0, days: Expr = 0): void {
    const write = (): void => runHooks(this.c, moment, this.hooks(moment, owner), holder, days);
    this.stream(moment, owner, holder, write, group);
    if (moment === 'resolve' && owner === 'combatant') this.c.blows.resolved(holder);
  }

  eachLiving(side: Expr, write: (seat: Expr) => void): void {
    this.eachMember(side, (seat) => this.b.if(below(load(this.c.combatants.status, seat), DEAD), () => write(seat)));
  }

  /** Runs a moment for the fight, then for each side, then for everyone who is not dead. */
  moment(moment: Moment, group: Expr = 0): void {
    this.run(moment, 'fight', 0, group);
    this.eachSide((side) => this.run(moment, 'side', side, group));
    if (this.hooks(moment).length === 0) return;
    this.eachSide((side) => this.eachLiving(side, (seat) => this.run(moment, 'combatant', seat, group)));
  }
}
