import { sum } from '../sum.js';
import type { Cell } from './cell.js';
import { MEMBER_MEASURES, type Metric, metricsOf } from './metrics.js';

/** In the order of their measures and histograms. */
export const OUTCOMES = ['first side wins', 'second side wins', 'draw', 'stalemate'] as const;

/** The records that fights are entered for. */
export const [LONGEST, DEADLIEST] = [0, 1];

const OF_FIGHT = ['rounds', 'encounters', 'wiped_out', 'survived', 'abandoned', 'days'] as const;
const OF_SIDE = ['any_dead', 'all_dead', 'any_maimed', 'could_fall'] as const;
const OF_MEMBERS = ['members', ...MEMBER_MEASURES] as const;
export type Tallied = (typeof OF_MEMBERS)[number];

/** A measure times a constant. With no measure it is just the constant, for every fight. */
export interface Term {
  readonly measure?: number;
  readonly scale: number;
}

/** A figure that is the sum of `top` over all fights, divided by the sum of `bottom`. */
export interface Ratio {
  /** Those that are not metrics have no name. */
  readonly name: string | undefined;
  readonly top: Term;
  readonly bottom: Term;
  /** How many of `top` make one: reported values are counted in thousandths. */
  readonly unit: number;
}

const ONCE: Term = { scale: 1 };

/** The numbers of a fight's measures and histograms. Runs of them that a program steps through lie side by side. */
export class Layout {
  readonly measures: number;
  readonly histograms: number;
  private readonly squads: number;
  private readonly starts: Record<'outcome' | 'fight' | 'side' | 'members' | 'values' | 'encounters', number>;

  /** `encounters` is the most that any cell of the program has. */
  constructor(
    private readonly model: Cell,
    encounters: number,
  ) {
    const { events, reported } = model.ruleSet;
    this.squads = model.sides[0].squads.length + model.sides[1].squads.length;
    let next = events.length;
    const take = (count: number): number => {
      next += count;
      return next - count;
    };
    this.starts = {
      outcome: take(OUTCOMES.length),
      fight: take(OF_FIGHT.length),
      side: take(OF_SIDE.length * 2),
      members: take(OF_MEMBERS.length * (this.squads + 2)),
      values: take(reported.length * this.squads),
      encounters: take(2 * encounters),
    };
    this.measures = next;
    this.histograms = this.valueHistogram(reported.length);
  }

  get outcome(): number {
    return this.starts.outcome;
  }

  ofFight(measure: (typeof OF_FIGHT)[number]): number {
    return this.starts.fight + OF_FIGHT.indexOf(measure);
  }

  ofSide(measure: (typeof OF_SIDE)[number], side: number): number {
    return this.starts.side + OF_SIDE.indexOf(measure) * 2 + side;
  }

  /** That of squad 0. Under rules that cannot maim, two measures are one. */
  ofSquads(measure: Tallied): number {
    const same = measure === 'dead_or_maimed' && !this.model.ruleSet.canMaim ? 'dead' : measure;
    return this.starts.members + OF_MEMBERS.indexOf(same) * (this.squads + 2);
  }

  /** A side of one squad shares that squad's measure. */
  ofMembers(measure: Tallied, side: number): number {
    const isOneSquad = this.model.sides[side]!.squads.length === 1;
    return this.ofSquads(measure) + (isOneSquad ? this.squadNumber(side, 0) : this.squads + side);
  }

  /** That of squad 0. */
  ofValue(value: number): number {
    return this.starts.values + value * this.squads;
  }

  /** For each encounter in turn, the first side's living and then its maimed. */
  get ofEncounters(): number {
    return this.starts.encounters;
  }

  squadNumber(side: number, squad: number): number {
    return side * this.model.sides[0].squads.length + squad;
  }

  sideHistogram(kind: 'fallen' | 'dead' | 'maimed', side: number): number {
    return ['fallen', 'dead', 'maimed'].indexOf(kind) * 2 + side;
  }

  /** That of the first outcome. */
  get roundsHistogram(): number {
    return this.sideHistogram('maimed', 2);
  }

  /** That of squad 0. */
  valueHistogram(value: number): number {
    return this.roundsHistogram + OUTCOMES.length + value * this.squads;
  }

  /** A cell's metrics but for the quantiles, then who could fall on each side, then a campaign's encounters. */
  ratiosOf(cell: Cell): Ratio[] {
    const metrics = metricsOf(cell).filter(({ unit }) => unit !== 'quantile');
    const ratio = (measure: number, bottom: Term, name?: string, unit = 1): Ratio => ({
      name,
      top: { measure, scale: 1 },
      bottom,
      unit,
    });
    const named = (metric: Metric): Ratio => {
      const [top, bottom] = this.partsOf(cell, metric);
      return ratio(top, bottom, metric.name, metric.scope === 'value' ? 1000 : 1);
    };
    const encounters = Array.from({ length: 2 * (cell.campaign?.encounters.length ?? 0) }, (_, place) =>
      ratio(this.ofEncounters + place, this.headCount(cell, 0)),
    );
    return [
      ...metrics.map(named),
      ...[0, 1].map((side) => ratio(this.ofSide('could_fall', side), ONCE)),
      ...encounters,
    ];
  }

  /** How many members a side or a squad has in a fight. Where that is fixed it needs no measure. */
  private headCount(cell: Cell, side: number, squad?: number): Term {
    const counts = cell.sides[side]!.squads.filter((_, place) => (squad ?? place) === place).map(({ count }) => count);
    if (counts.every((count) => typeof count === 'number') && !(cell.campaign && side === 1)) {
      return { scale: sum(counts) };
    }
    const ofSquad = this.ofSquads('members') + this.squadNumber(side, squad ?? 0);
    return { measure: squad === undefined ? this.ofMembers('members', side) : ofSquad, scale: 1 };
  }

  private partsOf(cell: Cell, { scope, measure, side = 0, squad }: Metric): [top: number, bottom: Term] {
    const encounters = cell.campaign ? { measure: this.ofFight('encounters'), scale: 1 } : ONCE;
    const { events, reported } = cell.ruleSet;
    const squadNumber = this.squadNumber(side, squad ?? 0);
    if (scope === 'event') return [events.indexOf(measure), encounters];
    if (scope === 'value')
      return [this.ofValue(reported.indexOf(measure)) + squadNumber, this.headCount(cell, side, squad)];
    if (scope === 'squad') return [this.ofSquads(measure as Tallied) + squadNumber, this.headCount(cell, side, squad)];
    switch (measure) {
      case 'rounds':
        return [this.ofFight(measure), encounters];
      case 'wins':
        return [this.outcome + side, encounters];
      case 'draw':
      case 'stalemate':
        return [this.outcome + OUTCOMES.indexOf(measure), encounters];
      case 'fought':
        return [this.ofFight('encounters'), ONCE];
      case 'won':
        return [this.outcome, ONCE];
      case 'wiped_out':
      case 'abandoned':
      case 'days':
        return [this.ofFight(measure), ONCE];
      case 'survived':
        return [this.ofFight(measure), this.headCount(cell, 0)];
      case 'any_dead':
      case 'all_dead':
      case 'any_maimed':
        return [this.ofSide(measure, side), side === 0 ? ONCE : encounters];
      default:
        return [this.ofMembers(measure as Tallied, side), this.headCount(cell, side)];
    }
  }
}

/** The layout of a program for these cells. */
export function layoutOf(cells: readonly Cell[]): Layout {
  const encounters = cells.reduce((most, cell) => Math.max(most, cell.campaign?.encounters.length ?? 0), 0);
  return new Layout(cells[0]!, encounters);
}
