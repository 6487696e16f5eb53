/** Writes the steps that tally what a rule set reports: at the end, and round by round for a timeline. */
import { LIMITS } from '../base/limits.js';
import type { Stage } from '../fight/stage.js';
import { between, load, min, not, plus, round, times } from '../ir/ops.js';
import type { Expr } from '../ir/program.js';
import type { ReportedField } from '../language/check/typed.js';
import type { Layout } from './layout.js';
import type { MeasureWriter } from './measures.js';
import { isPerEncounter, type Metric, timelineOf } from './metrics.js';
import { VALUE_SCALE } from './registry.js';

export class ValueWriter {
  constructor(
    private readonly stage: Stage,
    private readonly layout: Layout,
    private readonly measures: MeasureWriter,
  ) {}

  /** The members of a squad, who sit from `start` up to `end`. */
  squadEnds(squad: Expr, start: Expr, end: Expr): void {
    for (const report of this.stage.model.ruleSet.typed.reports) {
      if (report.field.owner === 'combatant') this.eachMember(start, end, (seat) => this.add(report, seat, squad));
    }
  }

  /** The tracks of the sides and the fight that are due now: after each encounter, or else after them all. */
  tracksEnd(ofEncounter: boolean): void {
    for (const report of this.stage.model.ruleSet.typed.reports) {
      const { field } = report;
      for (const holder of field.owner === 'side' ? [0, 1] : field.owner === 'fight' ? [0] : []) {
        if (isPerEncounter(field, holder) === ofEncounter) this.add(report, holder, holder);
      }
    }
  }

  /** Takes the values as they are now for those at the end of each round from `first` to `last`. */
  follow(first: Expr, last: Expr): void {
    const { stage, layout } = this;
    const { b, rules } = stage;
    for (const [series, metric] of timelineOf(stage.model).entries()) {
      const report = stage.model.ruleSet.typed.reports.find(({ field }) => field.name === metric.key)!;
      const [sum, count] = [b.variable('sum', 0), b.variable('count', 0)];
      // A formula such as `dealt / round` has no value yet in round 0.
      const take = (holder: Expr): void =>
        rules.readIfAble(report.field, holder, (value) => {
          b.raise(sum, scaled(this.checked(report, value)));
          b.tick(count, 1, stage.combatants.total);
        });
      this.eachHolder(metric, take);
      b.for(first, plus(min(last, LIMITS.timelineRounds), 1), (number) => {
        const index = b.hold(plus(layout.ofTimeline(series), times(number, 2)));
        b.emit({ kind: 'add', index, value: sum });
        b.emit({ kind: 'add', index: plus(index, 1), value: count });
      });
    }
  }

  private eachHolder({ side = 0, squad }: Metric, write: (holder: Expr) => void): void {
    const { b, squadStart, squadEnd } = this.stage;
    const number = this.layout.squadNumber(side, squad ?? 0);
    if (squad === undefined) write(side);
    else this.eachMember(b.hold(load(squadStart, number)), load(squadEnd, number), write);
  }

  private eachMember(start: Expr, end: Expr, write: (seat: Expr) => void): void {
    const { b, arrivals } = this.stage;
    b.for(start, end, (seat) => b.if(not(arrivals?.isWaiting(seat) ?? 0), () => write(seat)));
  }

  /** `place` is the holder's squad, or its side. */
  private add(report: ReportedField, holder: Expr, place: Expr): void {
    const { stage, layout } = this;
    const value = this.checked(report, stage.rules.readReported(report.field, holder));
    const { first, length } = layout.placesOf(report.field.name);
    stage.b.emit({ kind: 'add', index: plus(layout.firstValue + first, place), value: scaled(value) });
    this.measures.note(layout.firstValue + first, length, place, scaled(value), false);
    stage.b.emit({ kind: 'bin', index: plus(layout.firstValueHistogram + first, place), value });
  }

  private checked({ field: { name }, at }: ReportedField, given: Expr): Expr {
    const most = LIMITS.reportedValue;
    const value = this.stage.b.hold(given, name);
    const cause = (found: number): string =>
      `"${name}" came to ${found}, and a reported value stays within ±${most.toLocaleString('en')}.`;
    this.stage.b.require(between(value, -most, most), { at, cause }, value);
    return value;
  }
}

const scaled = (value: Expr): Expr => round(times(value, VALUE_SCALE));
