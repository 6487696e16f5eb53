import { LIMITS } from '../base/limits.js';
import { sum } from '../base/sum.js';
import { FightBuilder } from '../ir/builder.js';
import { below, equal, load, minus, not, portTable, scratchTable } from '../ir/ops.js';
import type { Expr, Label, Table } from '../ir/program.js';
import { FLAG, type Range } from '../ir/range.js';
import { RulesCode } from '../language/codegen/rules-code.js';
import type { Moment } from '../language/definitions.js';
import type { Owner } from '../language/syntax.js';
import { Arrivals, SETTLED } from '../state/arrivals.js';
import type { Blows } from '../state/blows.js';
import { Combatants, DEAD } from '../state/combatants.js';
import type { FightState, PoolWriter } from '../state/fight-state.js';
import { HeldDice } from '../state/held-dice.js';
import type { Seats } from '../state/seats.js';
import { Story } from '../state/story.js';
import { CEILINGS, CROWD, Tournaments } from '../state/tournament.js';
import { type Cell, type Count, countsOfSide, hasEntrances, mostOf } from './cell.js';
import { roomFor } from './holdings.js';
import type { Inputs } from './inputs.js';
import type { Recorder } from './recorder.js';
import { type Occasion, streamKeys } from './streams.js';

/** A generic program has this many seats a side, unless its cells need more. */
const FEW_SEATS = 128;
/** It also has room in each port for this many more numbers than its first cells need. */
const SPARE_SLOTS = 256;

/** The port that turns on the narration of a generic program. */
export const NARRATING = 'narrating';

export interface Staging {
  /** A generic program relies on nothing in its cells' inputs, so it serves any others that fit. It can narrate. */
  readonly isGeneric: boolean;
  /** Whether its notes say where in the rules they are made. */
  readonly isWatched?: boolean | undefined;
  /** Whether it is for lanes. */
  readonly inStep?: boolean;
  /** Given if it may keep tournament trees, which the exact solver would take for part of the state. */
  readonly trees?: keyof typeof CEILINGS | undefined;
  readonly Blows: new (b: FightBuilder, seats: Seats) => Blows;
  readonly recorderFor: (stage: Stage) => Recorder;
  readonly writePool?: PoolWriter;
}

/** The extreme of some figure of a side's counts, over every cell and encounter. */
export function overCounts(
  cells: readonly Cell[],
  side: number,
  extreme: (a: number, b: number) => number,
  figure: (counts: readonly Count[]) => number,
): number {
  return cells.flatMap((cell) => countsOfSide(cell, side).map(figure)).reduce((a, b) => extreme(a, b));
}

export function seatsFor(cells: readonly Cell[], isGeneric: boolean): [number, number] {
  const needed = (side: number): number => overCounts(cells, side, Math.max, (counts) => sum(counts.map(mostOf)));
  const [first, second] = [Math.max(1, needed(0)), Math.max(1, needed(1))];
  const seats = Math.max(first, second) <= FEW_SEATS ? FEW_SEATS : LIMITS.members;
  return isGeneric ? [seats, seats] : [first, second];
}

/** Where the program of a fight is written, for the cells of one family. */
export class Stage implements FightState {
  readonly b = new FightBuilder();
  readonly combatants: Combatants;
  readonly arrivals: Arrivals | undefined;
  readonly blows: Blows;
  readonly held: HeldDice;
  readonly story: Story;
  readonly rules: RulesCode;
  readonly recorder: Recorder;
  readonly tournaments: Tournaments | undefined;
  readonly isGeneric: boolean;
  /** Any of the cells, for what they share. */
  readonly model: Cell;
  /** Each squad's members sit from its start up to its end. */
  readonly squadStart: Table;
  readonly squadEnd: Table;
  /** That of the loop over rounds, once it is written. */
  rounds: Label | undefined;

  constructor(
    readonly cells: readonly Cell[],
    readonly inputs: Inputs,
    { isGeneric, isWatched, inStep, trees, Blows, recorderFor, writePool }: Staging,
  ) {
    const { b } = this;
    this.model = cells[0]!;
    this.isGeneric = isGeneric;
    const { ruleSet, initiative, sides } = this.model;
    this.combatants = new Combatants(b, seatsFor(cells, isGeneric), inStep);
    this.blows = new Blows(b, this.combatants);
    this.held = new HeldDice(b, inputs.book, (port, holds) => this.input(port, holds), isGeneric);
    this.story = new Story(b, isGeneric ? load(portTable(NARRATING, 1, FLAG)) : 0, isWatched);
    const onEntry = (seat: Expr): void => this.recorder.enters(seat);
    this.arrivals = hasEntrances(this.model) ? new Arrivals(b, this.combatants, this.story, onEntry) : undefined;
    const squads = { size: sum(sides.map((side) => side.squads.length)), split: this.firstSquad(1) };
    this.squadStart = { ...squads, name: 'squad_start' };
    this.squadEnd = { ...squads, name: 'squad_end' };
    this.recorder = recorderFor(this);
    const isCrowd = Math.max(...this.combatants.capacities) > CROWD;
    this.tournaments = trees && isCrowd ? new Tournaments(b, this.combatants, CEILINGS[trees]) : undefined;
    const state = {
      b,
      combatants: this.combatants,
      arrivals: this.arrivals,
      blows: this.blows,
      held: this.held,
      story: this.story,
      recorder: this.recorder,
      writePool,
      tournaments: this.tournaments,
    };
    this.rules = new RulesCode(state, ruleSet, roomFor(cells, isGeneric), initiative === 'simultaneous');
  }

  private readonly ports = new Map<string, Table>();

  /** The table of one of the inputs. `holds` is all that a generic program knows of it. */
  input(port: string, holds: Range): Table {
    if (!this.ports.has(port)) {
      const given = this.inputs.rows.get(port)!;
      const { length } = given[0]!;
      const table = this.isGeneric
        ? { ...scratchTable(port, 2 * length + SPARE_SLOTS), port, holds }
        : { ...scratchTable(port, length), given, ...(given.length > 1 && { port }) };
      this.ports.set(port, table);
    }
    return this.ports.get(port)!;
  }

  /** Squads are numbered across both sides. */
  firstSquad(side: number): number {
    return side * this.model.sides[0].squads.length;
  }

  eachSquad(side: number, write: (squad: Expr) => void): void {
    this.b.for(this.firstSquad(side), this.firstSquad(side) + this.model.sides[side]!.squads.length, write);
  }

  eachOfSquad(squad: Expr, write: (seat: Expr) => void): void {
    this.b.for(this.b.hold(load(this.squadStart, squad)), load(this.squadEnd, squad), write);
  }

  /** Each side has its own steps, so that the rules that are inlined there get that side's ranges. */
  eachSide(write: (side: Expr) => void): void {
    if (this.isGeneric) this.b.for(0, 2, write);
    else for (const side of [0, 1]) write(side);
  }

  /** Writes for whichever side this turns out to be. */
  onSide(side: Expr, write: (side: Expr) => void): void {
    const { b } = this;
    const held = b.hold(side, 'side');
    if (this.isGeneric) write(held);
    else
      b.if(
        held,
        () => write(1),
        () => write(0),
      );
  }

  eachMember(side: Expr, write: (seat: Expr, done: Label) => void): void {
    this.b.for(this.combatants.firstSeat(side), this.combatants.endSeat(side), write);
  }

  eachLiving(side: Expr, write: (seat: Expr) => void): void {
    this.eachMember(side, (seat) => this.b.if(below(load(this.combatants.status, seat), DEAD), () => write(seat)));
  }

  /** Whether it has arrived, and is not dead. */
  isLiving(seat: Expr): Expr {
    const { combatants } = this;
    return this.arrivals ? below(load(combatants.status, seat), DEAD) : not(combatants.is(seat, DEAD));
  }

  countLiving(side: Expr): Expr {
    const { b, combatants } = this;
    const living = b.variable('living', 0);
    this.eachMember(side, (seat) => b.tick(living, this.isLiving(seat), load(combatants.size, side)));
    return living;
  }

  /** Gives the dice that `write` rolls a stream of their own, named by when, where and for whom they are rolled. */
  stream(occasion: Occasion, owner: Owner, holder: Expr, write: () => void, group: Expr = 0): void {
    const { combatants } = this;
    const side = owner === 'combatant' ? combatants.sideOf(holder) : holder;
    const member = owner === 'combatant' ? minus(holder, combatants.firstSeat(side)) : 0;
    // What comes after a fight has the same dice however long that took.
    const round = occasion === 'aftermath' || occasion === 'rest' ? 0 : combatants.round;
    const { encounter } = combatants;
    this.b.stream(streamKeys(occasion, owner, { encounter, round, side, member, group }), write);
  }

  /** Whether anything happens at a moment. */
  has(moment: Moment, owner: Owner = 'combatant'): boolean {
    return this.rules.hooks(moment, owner).length + this.rules.expiring(moment, owner).length > 0;
  }

  /** Runs a moment for one holder. `group` tells apart the groups of turns in a round, or the rests before an encounter. */
  run(moment: Moment, owner: Owner, holder: Expr, group: Expr = 0, days: Expr = 0): void {
    const held = this.b.hold(holder, owner);
    this.stream(moment, owner, held, () => this.rules.runMoment(moment, owner, held, days), group);
    if (moment === 'resolve' && owner === 'combatant') this.blows.resolved(held);
  }

  /** Runs a moment for the fight, then for each side, then for everyone who is not dead. */
  moment(moment: Moment, group: Expr = 0): void {
    this.run(moment, 'fight', 0, group);
    if (this.has(moment, 'side')) this.eachSide((side) => this.run(moment, 'side', side, group));
    if (!this.has(moment)) return;
    // Whoever is called in during set-up has run `setup` on entering.
    const isDue = (seat: Expr): Expr =>
      moment === 'setup' && this.arrivals ? equal(load(this.arrivals.progress, seat), SETTLED) : 1;
    this.eachSide((side) =>
      this.eachLiving(side, (seat) => this.b.if(isDue(seat), () => this.run(moment, 'combatant', seat, group))),
    );
  }
}
