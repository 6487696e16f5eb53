import { type Cell, entrancesOfSide, type Side } from '../fight/cell.js';
import { type Additions, definitionsIn, type MetricDefinition } from './registry.js';

/** One figure of a cell: an entry of the registry for some side or squad, a reported value or an event. */
export interface Metric extends Omit<MetricDefinition, 'scope' | 'isHidden' | keyof Additions> {
  readonly name: string;
  readonly scope: 'fight' | 'side' | 'squad' | 'value' | 'event' | 'campaign';
  /** Indexes into the cell's sides, and into that side's squads. */
  readonly side?: number;
  readonly squad?: number;
  /** False for maiming under rules that cannot maim. */
  readonly modeled: boolean;
}

const shownIn = (scope: MetricDefinition['scope']): MetricDefinition[] =>
  definitionsIn(scope).filter(({ isHidden }) => !isHidden);

const [OF_FIGHT, OF_SIDE, OF_MEMBER, OF_CAMPAIGN] = [
  shownIn('fight'),
  shownIn('side'),
  shownIn('member'),
  shownIn('campaign'),
];

/** A reported value cannot have one of these names, which each squad has already. */
export const MEMBER_METRICS: readonly string[] = OF_MEMBER.map(({ key }) => key);

/** False for maiming, if this cell's rules cannot maim. The metric may be another cell's. */
export function isModeledIn({ ruleSet }: Cell, { needsMaiming }: Pick<Metric, 'needsMaiming'>): boolean {
  return ruleSet.canMaim || !needsMaiming;
}

/** Whether it is a share of a side's only squad, and so the side's own over again. */
export function repeatsItsSide(cell: Cell, { scope, side }: Metric): boolean {
  if (scope !== 'squad' || cell.sides[side!]!.squads.length > 1) return false;
  return entrancesOfSide(cell, side!).every(([entrance]) => entrance?.counted ?? true);
}

/** Every metric of a cell, in the order in which results give them. */
export function metricsOf(cell: Cell): Metric[] {
  const { reported, events } = cell.ruleSet;
  const metric =
    (prefix: string, scope: Metric['scope'], side?: number, squad?: number) =>
    (definition: Omit<MetricDefinition, 'scope'>): Metric => {
      const { key, unit, words, per, direction, rank, needsMaiming } = definition;
      const modeled = isModeledIn(cell, definition);
      return { name: prefix + key, key, scope, unit, words, per, direction, rank, needsMaiming, side, squad, modeled };
    };
  const values = reported.map(
    (key) => ({ key, unit: 'mean', words: key.replaceAll('_', ' '), per: 'member' }) as const,
  );
  const ofSide = ({ name, squads }: Side, side: number): Metric[] => [
    ...[...OF_SIDE, ...OF_MEMBER].map(metric(`${name}.`, 'side', side)),
    ...squads.flatMap(({ combatant }, squad) => [
      ...OF_MEMBER.map(metric(`${name}.${combatant}.`, 'squad', side, squad)),
      ...values.map(metric(`${name}.${combatant}.`, 'value', side, squad)),
    ]),
  ];
  return [
    ...OF_FIGHT.map(metric('', 'fight')),
    ...cell.sides.flatMap(ofSide),
    ...events.map((key) => metric('events.', 'event')({ key, unit: 'mean', words: key, per: 'encounter' })),
    ...(cell.campaign ? OF_CAMPAIGN.map(metric('campaign.', 'campaign')) : []),
  ];
}
