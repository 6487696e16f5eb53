import { LIMITS } from '../base/limits.js';
import { sum } from '../base/sum.js';
import { type Cell, hasEntrances } from '../fight/cell.js';
import { OUTCOMES } from '../fight/recorder.js';
import { type Metric, metricsOf } from './metrics.js';
import { definitionOf, METRICS, type MetricDefinition, VALUE_SCALE } from './registry.js';

/** The records that fights are entered for. */
export const RECORDS = ['longest', 'deadliest'] as const;

/** A counter times a constant. With no counter it is just the constant, for every fight. */
export interface Term {
  readonly counter?: number;
  readonly scale: number;
}

/** A figure that is the sum of `top` over all fights, divided by the sum of `bottom`. */
export interface Ratio {
  /** Those that are not metrics have no name. */
  readonly name: string | undefined;
  readonly top: Term;
  readonly bottom: Term;
  /** How many of `top` make one. */
  readonly unit: number;
  /** Whether `bottom` is 0 or 1 in each fight, and `top` is 0 wherever that is 0. */
  readonly isConditional?: boolean;
}

interface ValuePlaces {
  readonly first: number;
  readonly length: number;
}

const ONCE: Term = { scale: 1 };

const SIDE_HISTOGRAMS = ['fallen', 'dead', 'maimed'] as const;

/**
 * Numbers a fight's counters and histograms, for the program that adds to them and for whatever reads them.
 * Those that a program indexes lie side by side, and it is given the number of the first.
 */
export class Layout {
  readonly counters: number;
  readonly histograms: number;
  readonly firstEvent = 0;
  /** For each encounter in turn, the first side's living, its maimed and, if latecomers can add to it, its head-count. */
  readonly firstStanding: number;
  readonly perStanding: number;
  private readonly squads: number;
  private readonly starts = new Map<MetricDefinition, number>();
  /** Reported values have counters and histograms in the same order. */
  readonly firstValue: number;
  readonly firstValueHistogram = this.roundsHistogram + OUTCOMES.length;
  private readonly valuePlaces = new Map<string, ValuePlaces>();
  private readonly firstMeasure: number;
  private readonly firstMeasureHistogram: number;
  private readonly firstTimeline: number;

  /** `encounters` is the most that any cell of the program may have. */
  constructor(
    private readonly model: Cell,
    encounters: number,
  ) {
    const { events, typed } = model.ruleSet;
    const { measures = [], timeline = [] } = model.questions ?? {};
    this.squads = model.sides[0].squads.length + model.sides[1].squads.length;
    let next = events.length;
    for (const definition of METRICS) {
      this.starts.set(definition, next);
      next += { fight: 1, campaign: 1, side: 2, member: 2 + this.squads }[definition.scope];
    }
    this.firstValue = next;
    let values = 0;
    for (const { field } of typed.reports) {
      const length = field.owner === 'combatant' ? this.squads : field.owner === 'side' ? 2 : 1;
      this.valuePlaces.set(field.name, { first: values, length });
      values += length;
    }
    this.firstMeasure = this.firstValue + values;
    this.firstMeasureHistogram = this.firstValueHistogram + values;
    this.firstTimeline = this.ofMeasure(measures.length);
    this.firstStanding = this.ofTimeline(timeline.length);
    this.perStanding = hasEntrances(model) ? 3 : 2;
    this.counters = this.firstStanding + this.perStanding * encounters;
    this.histograms = this.measureHistogram(measures.length);
  }

  /** Whether the side's figures are sure to be those of its only squad. Then they share their counters. */
  isOneSquad(side: number): boolean {
    return this.model.sides[side]!.squads.length === 1 && !hasEntrances(this.model);
  }

  of(definition: MetricDefinition, side = 0): number {
    const isOneSquad = definition.scope === 'member' && this.isOneSquad(side);
    return isOneSquad ? this.ofSquads(definition) + this.squadNumber(side, 0) : this.starts.get(definition)! + side;
  }

  /** That of squad 0. */
  ofSquads(definition: MetricDefinition): number {
    return this.starts.get(definition)! + 2;
  }

  /** Where a reported value stands among them all: it has a place for each squad, or for each side, or just one. */
  placesOf(value: string): ValuePlaces {
    return this.valuePlaces.get(value)!;
  }

  placeOfValue({ key, side = 0, squad }: Metric): number {
    return this.placesOf(key).first + (squad === undefined ? side : this.squadNumber(side, squad));
  }

  /** That of its values. The next counts the fights that have one. */
  ofMeasure(place: number): number {
    return this.firstMeasure + 2 * place;
  }

  /** For each round from 0, the sum of a value and then how many had one. */
  ofTimeline(series: number): number {
    return this.firstTimeline + series * 2 * (LIMITS.timelineRounds + 1);
  }

  squadNumber(side: number, squad: number): number {
    return side * this.model.sides[0].squads.length + squad;
  }

  /** That of the first side. */
  sideHistogram(kind: (typeof SIDE_HISTOGRAMS)[number]): number {
    return SIDE_HISTOGRAMS.indexOf(kind) * 2;
  }

  /** That of the first outcome. */
  get roundsHistogram(): number {
    return SIDE_HISTOGRAMS.length * 2;
  }

  /** Only a measure that is no share has one. The next takes the fights that have no value, to spare them a branch. */
  measureHistogram(place: number): number {
    const earlier = this.model.questions?.measures.slice(0, place) ?? [];
    return this.firstMeasureHistogram + 2 * earlier.filter(({ isShare }) => !isShare).length;
  }

  /** A metric of one fight, in counters that hold for every cell of the program. */
  countedRatioOf(metric: Metric): Ratio {
    const ratio = this.ratioOf(this.model, metric);
    return metric.per === 'member' ? { ...ratio, bottom: this.members(metric.side ?? 0, metric.squad) } : ratio;
  }

  /** A cell's metrics but for the quantiles, then who could fall on each side, then a campaign's encounters, then the timeline. */
  ratiosOf(cell: Cell): Ratio[] {
    const ratio = (counter: number, bottom: Term, unit = 1): Ratio => ({
      name: undefined,
      top: { counter, scale: 1 },
      bottom,
      unit,
    });
    const timeline = Array.from({ length: (this.firstStanding - this.firstTimeline) / 2 }, (_, place) =>
      ratio(this.firstTimeline + 2 * place, { counter: this.firstTimeline + 2 * place + 1, scale: 1 }, VALUE_SCALE),
    );
    const standings = (cell.campaign?.encounters ?? []).flatMap((_, encounter) => {
      const first = this.firstStanding + encounter * this.perStanding;
      const members = hasEntrances(cell) ? { counter: first + 2, scale: 1 } : this.headCount(cell, 0);
      return [ratio(first, members), ratio(first + 1, members)];
    });
    return [
      ...metricsOf(cell)
        .filter(({ unit }) => unit !== 'quantile')
        .map((metric) => this.ratioOf(cell, metric)),
      ...[0, 1].map((side) => ratio(this.of(definitionOf('side', 'could_fall'), side), ONCE)),
      ...standings,
      ...timeline,
    ];
  }

  private ratioOf(cell: Cell, metric: Metric): Ratio {
    const { name, scope, key } = metric;
    if (scope !== 'measure') {
      const top = { counter: this.topOf(metric), scale: 1 };
      return { name, top, bottom: this.bottomOf(cell, metric), unit: scope === 'value' ? VALUE_SCALE : 1 };
    }
    const place = cell.questions!.measures.findIndex((measure) => measure.name === key);
    const [{ scale, isConditional }, counter] = [cell.questions!.measures[place]!, this.ofMeasure(place)];
    const bottom = isConditional ? { counter: counter + 1, scale: 1 } : ONCE;
    return { name, top: { counter, scale: 1 }, bottom, unit: scale, isConditional };
  }

  private topOf(metric: Metric): number {
    const { scope, key, side = 0, squad = 0 } = metric;
    const { events } = this.model.ruleSet;
    switch (scope) {
      case 'event':
        return this.firstEvent + events.indexOf(key);
      case 'value':
        return this.firstValue + this.placeOfValue(metric);
      case 'squad':
        return this.ofSquads(definitionOf('member', key)) + this.squadNumber(side, squad);
      default:
        return this.of(definitionOf(scope as MetricDefinition['scope'], key) ?? definitionOf('member', key), side);
    }
  }

  private bottomOf(cell: Cell, { per, side = 0, squad }: Metric): Term {
    if (per === 'member') return this.headCount(cell, side, squad);
    const isOfEncounter = per === 'encounter' || (per === 'side' && side === 1);
    return cell.campaign && isOfEncounter ? { counter: this.of(definitionOf('campaign', 'fought')), scale: 1 } : ONCE;
  }

  /** How many members a side or a squad has in a fight. Where that is fixed it needs no counter. */
  private headCount(cell: Cell, side: number, squad?: number): Term {
    const counts = cell.sides[side]!.squads.filter((_, place) => (squad ?? place) === place).map(({ count }) => count);
    const mayVary = hasEntrances(cell) || (cell.campaign && side === 1);
    if (!mayVary && counts.every((count) => typeof count === 'number')) {
      return { scale: sum(counts) };
    }
    return this.members(side, squad);
  }

  private members(side: number, squad?: number): Term {
    const members = definitionOf('member', 'members');
    const counter =
      squad === undefined ? this.of(members, side) : this.ofSquads(members) + this.squadNumber(side, squad);
    return { counter, scale: 1 };
  }
}
