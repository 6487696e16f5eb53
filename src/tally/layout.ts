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
  private readonly firstValue: number;

  /** `encounters` is the most that any cell of the program may have. */
  constructor(
    private readonly model: Cell,
    encounters: number,
  ) {
    const { events, reported } = model.ruleSet;
    this.squads = model.sides[0].squads.length + model.sides[1].squads.length;
    let next = events.length;
    for (const definition of METRICS) {
      this.starts.set(definition, next);
      next += { fight: 1, campaign: 1, side: 2, member: 2 + this.squads }[definition.scope];
    }
    this.firstValue = next;
    this.firstStanding = this.ofValue(reported.length);
    this.perStanding = hasEntrances(model) ? 3 : 2;
    this.counters = this.firstStanding + this.perStanding * encounters;
    this.histograms = this.valueHistogram(reported.length);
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

  /** That of squad 0. */
  ofValue(value: number): number {
    return this.firstValue + value * this.squads;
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

  /** That of squad 0. */
  valueHistogram(value: number): number {
    return this.roundsHistogram + OUTCOMES.length + value * this.squads;
  }

  /** A cell's metrics but for the quantiles, then who could fall on each side, then a campaign's encounters. */
  ratiosOf(cell: Cell): Ratio[] {
    const ratio = (counter: number, bottom: Term, name?: string, unit = 1): Ratio => ({
      name,
      top: { counter, scale: 1 },
      bottom,
      unit,
    });
    const named = (metric: Metric): Ratio =>
      ratio(this.topOf(metric), this.bottomOf(cell, metric), metric.name, metric.scope === 'value' ? VALUE_SCALE : 1);
    const standings = (cell.campaign?.encounters ?? []).flatMap((_, encounter) => {
      const first = this.firstStanding + encounter * this.perStanding;
      const members = hasEntrances(cell) ? { counter: first + 2, scale: 1 } : this.headCount(cell, 0);
      return [ratio(first, members), ratio(first + 1, members)];
    });
    return [
      ...metricsOf(cell)
        .filter(({ unit }) => unit !== 'quantile')
        .map(named),
      ...[0, 1].map((side) => ratio(this.of(definitionOf('side', 'could_fall'), side), ONCE)),
      ...standings,
    ];
  }

  private topOf({ scope, key, side = 0, squad = 0 }: Metric): number {
    const { events, reported } = this.model.ruleSet;
    switch (scope) {
      case 'event':
        return this.firstEvent + events.indexOf(key);
      case 'value':
        return this.ofValue(reported.indexOf(key)) + this.squadNumber(side, squad);
      case 'squad':
        return this.ofSquads(definitionOf('member', key)) + this.squadNumber(side, squad);
      default:
        return this.of(definitionOf(scope, key) ?? definitionOf('member', key), side);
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
    const members = definitionOf('member', 'members');
    const counter =
      squad === undefined ? this.of(members, side) : this.ofSquads(members) + this.squadNumber(side, squad);
    return { counter, scale: 1 };
  }
}
