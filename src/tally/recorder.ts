import { LIMITS } from '../base/limits.js';
import { countsOfSide } from '../fight/cell.js';
import type { Recorder } from '../fight/recorder.js';
import type { Stage } from '../fight/stage.js';
import { and, load, minus, not, plus, times } from '../ir/ops.js';
import type { Expr, Variable } from '../ir/program.js';
import { DEAD, DOWN, FLED } from '../state/combatants.js';
import { type Layout, RECORDS } from './layout.js';
import { MeasureWriter } from './measures.js';
import { definitionOf, definitionsIn, METRICS, type Member, type Members, type MetricDefinition } from './registry.js';
import { ValueWriter } from './values.js';

const OF_MEMBER = definitionsIn('member');

/** Writes the steps that add to every metric's counters, and to the histograms. */
export class TallyRecorder implements Recorder {
  /** The fight's value so far for each record. */
  private readonly records: Readonly<Record<(typeof RECORDS)[number], Variable>>;
  private readonly measures: MeasureWriter;
  private readonly values: ValueWriter;

  /** An exact answer has no single fights, and so `keepsRecords` is false for it. */
  constructor(
    private readonly stage: Stage,
    private readonly layout: Layout,
    private readonly keepsRecords: boolean,
  ) {
    this.records = { longest: stage.b.variable('longest', 0), deadliest: stage.b.variable('deadliest', 0) };
    this.measures = new MeasureWriter(stage.b, layout, stage.model, keepsRecords);
    this.values = new ValueWriter(stage, layout, this.measures);
  }

  event(event: Expr): void {
    this.add(plus(this.layout.firstEvent, event), 1);
    this.measures.note(this.layout.firstEvent, this.stage.model.ruleSet.events.length, event, 1, false);
  }

  enters(seat: Expr): void {
    const { combatants, arrivals } = this.stage;
    const counter = plus(this.layout.of(definitionOf('side', 'could_fall')), combatants.sideOf(seat));
    this.add(counter, arrivals!.isCounted(seat));
  }

  firstFall(seat: Expr): void {
    const { b, combatants, arrivals } = this.stage;
    const histogram = plus(this.layout.sideHistogram('fallen'), combatants.sideOf(seat));
    b.if(arrivals?.isCounted(seat) ?? 1, () => this.bin(histogram, combatants.round));
  }

  encounterBegins(): void {
    const living = [0, 1].map((side) => this.countLiving(side));
    this.addEach((definition, side) => definition.encounterBegins?.({ living: living[side]! }));
  }

  roundPasses(): void {
    const { round } = this.stage.combatants;
    this.values.follow(round, round);
  }

  roundsEnd(outcome: Expr): void {
    const { round } = this.stage.combatants;
    // A fight that is over stays in the timeline as it ended, or later rounds would tell only of the long ones.
    this.values.follow(round, LIMITS.timelineRounds);
    this.addEach((definition, side) => definition.roundsEnd?.({ round, outcome }, side));
    this.stage.b.raise(this.records.longest, round);
    this.bin(plus(this.layout.roundsHistogram, outcome), round);
  }

  sideEnds(side: number): void {
    const { stage, layout } = this;
    const { b } = stage;
    const squads = layout.squadNumber(1, stage.model.sides[1].squads.length);
    const isOnly = side === 0 || !stage.model.campaign;
    const addMembers = (first: number, length: number, offset: Expr, key: string, count: Expr): void => {
      if (key !== 'members' || this.sizeVaries(side)) this.add(plus(first, offset), count);
      this.measures.note(first, length, offset, count, isOnly);
    };
    const size = load(stage.combatants.size, side);
    const totals = new Map(OF_MEMBER.map(({ key }) => [key, b.variable(key, 0)]));
    stage.eachSquad(side, (squad) => {
      const [start, end] = [b.hold(load(stage.squadStart, squad)), b.hold(load(stage.squadEnd, squad))];
      const { count } = this.membersOf(start, end);
      for (const one of OF_MEMBER) addMembers(layout.ofSquads(one), squads, squad, one.key, count(one.key));
      for (const [key, total] of totals) b.tick(total, count(key), size);
      this.values.squadEnds(squad, start, end);
    });
    const members: Members = stage.arrivals
      ? this.countedOf(side)
      : { size, count: (key) => (key === 'members' ? size : totals.get(key)!) };
    if (!layout.isOneSquad(side)) {
      for (const one of OF_MEMBER) addMembers(layout.of(one, side), 1, 0, one.key, members.count(one.key));
    }
    this.addEach((definition, which) => (which === side ? definition.sideEnds?.(members) : undefined));
    this.values.tracksEnd(side === 1);
    b.raise(this.records.deadliest, members.count('dead'));
    for (const fate of ['dead', 'maimed'] as const) this.bin(layout.sideHistogram(fate) + side, members.count(fate));
  }

  standsAfter(encounter: Expr): void {
    const { size, count } = this.countedOf(0);
    const counter = plus(this.layout.firstStanding, times(minus(encounter, 1), this.layout.perStanding));
    this.add(counter, minus(size, count('dead')));
    this.add(plus(counter, 1), count('maimed'));
    if (this.stage.arrivals) this.add(plus(counter, 2), size);
  }

  rests(days: Expr): void {
    this.addEach((definition) => definition.rests?.(days));
  }

  campaignIsAbandoned(): void {
    this.addEach((definition) => definition.campaignIsAbandoned?.());
  }

  campaignEnds(): void {
    const members = this.countedOf(0);
    this.addEach((definition) => definition.campaignEnds?.(members));
  }

  fightEnds(): void {
    this.measures.write();
    if (!this.keepsRecords) return;
    for (const [index, record] of RECORDS.entries())
      this.stage.b.emit({ kind: 'peak', index, value: this.records[record] });
  }

  private add(index: Expr, value: Expr): void {
    this.stage.b.emit({ kind: 'add', index, value });
  }

  private bin(index: Expr, value: Expr): void {
    this.stage.b.emit({ kind: 'bin', index, value });
  }

  /** Adds to each metric that has something to add at this stage. */
  private addEach(addition: (definition: MetricDefinition, side: number) => Expr | undefined): void {
    for (const definition of METRICS) {
      if (definition.scope === 'campaign' && !this.stage.model.campaign) continue;
      for (const side of definition.scope === 'side' ? [0, 1] : [0]) {
        const value = addition(definition, side);
        if (value === undefined) continue;
        this.add(this.layout.of(definition, side), value);
        this.measures.note(this.layout.of(definition, side), 1, 0, value, !this.stage.model.campaign);
      }
    }
  }

  private sizeVaries(side: number): boolean {
    const { cells, model, isGeneric } = this.stage;
    const isRolled = cells.some((cell) =>
      countsOfSide(cell, side)
        .flat()
        .some((count) => typeof count !== 'number'),
    );
    return isGeneric || isRolled || this.stage.arrivals !== undefined || (side === 1 && model.campaign !== undefined);
  }

  private countLiving(side: number): Expr {
    const { combatants, arrivals, model } = this.stage;
    if (!arrivals) return side === 0 && model.campaign ? this.stage.countLiving(0) : load(combatants.size, side);
    const { size, count } = this.countedOf(side);
    return minus(size, count('dead'));
  }

  /** Those who are in a side's own figures. */
  private countedOf(side: number): Members {
    const { combatants, arrivals } = this.stage;
    return this.membersOf(
      combatants.firstSeat(side),
      combatants.endSeat(side),
      (seat) => arrivals?.isCounted(seat) ?? 1,
    );
  }

  private readonly hasArrived = (seat: Expr): Expr => not(this.stage.arrivals?.isWaiting(seat) ?? 0);

  /** Counts the seats from `start` up to `end`. The counts that nothing reads are dead code. */
  private membersOf(start: Expr, end: Expr, isIn = this.hasArrived): Members {
    const { b, combatants, arrivals } = this.stage;
    const size = minus(end, start);
    const counts = new Map(OF_MEMBER.map(({ key }) => [key, b.variable(key, 0)]));
    b.for(start, end, (seat) => {
      const member: Member = {
        dead: b.hold(combatants.is(seat, DEAD), 'dead'),
        down: combatants.is(seat, DOWN),
        fled: combatants.is(seat, FLED),
        maimed: b.hold(load(combatants.maimed, seat), 'maimed'),
        injured: b.hold(load(combatants.injured, seat), 'injured'),
        diedAfter: load(combatants.diedAfter, seat),
      };
      const belongs = b.hold(isIn(seat), 'is_in');
      for (const { key, memberEnds } of OF_MEMBER) b.tick(counts.get(key)!, and(belongs, memberEnds!(member)), size);
    });
    const members = arrivals ? counts.get('members')! : size;
    return { size: members, count: (key) => (key === 'members' ? members : counts.get(key)!) };
  }
}
