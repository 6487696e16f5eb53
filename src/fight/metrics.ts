import type { Cell, Side } from './cell.js';

/** What can be said of a member once the aftermath is over. The first four are its fate. */
export const MEMBER_MEASURES = [
  'dead',
  'maimed',
  'injured',
  'unhurt',
  'dead_or_maimed',
  'dead_in_fight',
  'fled',
  'down',
] as const;

const SIDE_MEASURES = ['wins', 'any_dead', 'all_dead', 'any_maimed'] as const;

export interface Metric {
  readonly name: string;
  /** A share runs from 0 to 1, and is shown as a percentage. */
  readonly unit: 'share' | 'mean' | 'quantile';
  readonly scope: 'fight' | 'side' | 'squad' | 'value' | 'event' | 'campaign';
  /** The last part of the name: `dead`, `rounds.p95`, a reported value or an event. */
  readonly measure: string;
  /** Indexes into the cell's sides, and into that side's squads. */
  readonly side?: number;
  readonly squad?: number;
  /** False for maiming under rules that cannot maim. */
  readonly modeled: boolean;
}

function metric(
  path: readonly string[],
  unit: Metric['unit'],
  scope: Metric['scope'],
  place: Partial<Pick<Metric, 'side' | 'squad' | 'modeled'>> = {},
): Metric {
  return { name: path.join('.'), unit, scope, measure: path.at(-1)!, modeled: true, ...place };
}

/** False for maiming, if this cell's rules cannot maim. The metric may be another cell's. */
export function isModeledIn({ ruleSet }: Cell, { measure, unit }: Pick<Metric, 'measure' | 'unit'>): boolean {
  return ruleSet.canMaim || unit !== 'share' || (measure !== 'maimed' && measure !== 'any_maimed');
}

/** Whether it is a share of a side's only squad, and so the side's own over again. */
export function repeatsItsSide({ sides }: Cell, { scope, side }: Metric): boolean {
  return scope === 'squad' && sides[side!]!.squads.length === 1;
}

function sideMetrics(cell: Cell, { name, squads }: Side, side: number): Metric[] {
  const modeled = (measure: string): boolean => isModeledIn(cell, { measure, unit: 'share' });
  return [
    ...[...SIDE_MEASURES, ...MEMBER_MEASURES].map((measure) =>
      metric([name, measure], 'share', 'side', { side, modeled: modeled(measure) }),
    ),
    ...squads.flatMap(({ combatant }, squad) => [
      ...MEMBER_MEASURES.map((measure) =>
        metric([name, combatant, measure], 'share', 'squad', { side, squad, modeled: modeled(measure) }),
      ),
      ...cell.ruleSet.reported.map((value) => metric([name, combatant, value], 'mean', 'value', { side, squad })),
    ]),
  ];
}

/** Every metric of a cell, in the order in which results give them. */
export function metricsOf(cell: Cell): Metric[] {
  const campaign = [
    ...['survived', 'wiped_out', 'abandoned'].map((measure) => metric(['campaign', measure], 'share', 'campaign')),
    ...['fought', 'won', 'days'].map((measure) => metric(['campaign', measure], 'mean', 'campaign')),
  ];
  return [
    metric(['rounds'], 'mean', 'fight'),
    metric(['rounds.median'], 'quantile', 'fight'),
    metric(['rounds.p95'], 'quantile', 'fight'),
    metric(['draw'], 'share', 'fight'),
    metric(['stalemate'], 'share', 'fight'),
    ...cell.sides.flatMap((side, index) => sideMetrics(cell, side, index)),
    ...cell.ruleSet.events.map((event) => metric(['events', event], 'mean', 'event')),
    ...(cell.campaign ? campaign : []),
  ];
}
