import { type Cell, entrancesOfSide, type Side } from '../fight/cell.js';
import type { TakenNames } from '../language/check/reports.js';
import { type Field, inWords } from '../language/definitions.js';
import type { Owner } from '../language/syntax.js';
import { type Additions, definitionsIn, type MetricDefinition } from './registry.js';

/** One figure of a cell: an entry of the registry for some side or squad, a reported value, an event or a measure. */
export interface Metric extends Omit<MetricDefinition, 'scope' | 'isHidden' | keyof Additions> {
  readonly name: string;
  readonly scope: 'fight' | 'side' | 'squad' | 'value' | 'event' | 'campaign' | 'measure';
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

/** A reported value cannot have one of these names, which each squad or side has already. */
export const TAKEN_NAMES: TakenNames = {
  combatant: OF_MEMBER.map(({ key }) => key),
  side: [...OF_SIDE, ...OF_MEMBER].map(({ key }) => key),
};

/** Whether a side's or the fight's track starts over in each encounter. One that lasts is read when all are over. */
export const isPerEncounter = ({ lasting }: Field, side = 0): boolean => !lasting || side === 1;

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
  const { typed, events } = cell.ruleSet;
  const metric =
    (prefix: string, scope: Metric['scope'], side?: number, squad?: number) =>
    (definition: Omit<MetricDefinition, 'scope'>): Metric => {
      const { key, unit, words, per, direction, rank, needsMaiming } = definition;
      const modeled = isModeledIn(cell, definition);
      return { name: prefix + key, key, scope, unit, words, per, direction, rank, needsMaiming, side, squad, modeled };
    };
  const reportedOf = (owner: Owner, side?: number): Omit<MetricDefinition, 'scope'>[] =>
    typed.reports.flatMap(({ field }) => {
      const per = owner === 'combatant' ? 'member' : isPerEncounter(field, side) ? 'encounter' : 'trial';
      return field.owner === owner ? { key: field.name, unit: 'mean', words: inWords(field.name), per } : [];
    });
  const values = reportedOf('combatant');
  const measures = (cell.questions?.measures ?? []).map(
    ({ name, isShare }) => ({ key: name, unit: isShare ? 'share' : 'mean', words: name, per: 'trial' }) as const,
  );
  const ofSide = ({ name, squads }: Side, side: number): Metric[] => [
    ...[...OF_SIDE, ...OF_MEMBER].map(metric(`${name}.`, 'side', side)),
    ...reportedOf('side', side).map(metric(`${name}.`, 'value', side)),
    ...squads.flatMap(({ combatant }, squad) => [
      ...OF_MEMBER.map(metric(`${name}.${combatant}.`, 'squad', side, squad)),
      ...values.map(metric(`${name}.${combatant}.`, 'value', side, squad)),
    ]),
  ];
  return [
    ...OF_FIGHT.map(metric('', 'fight')),
    ...cell.sides.flatMap(ofSide),
    ...reportedOf('fight').map(metric('fight.', 'value')),
    ...events.map((key) => metric('events.', 'event')({ key, unit: 'mean', words: key, per: 'encounter' })),
    ...(cell.campaign ? OF_CAMPAIGN.map(metric('campaign.', 'campaign')) : []),
    ...measures.map(metric('measures.', 'measure')),
  ];
}

/** The reported values that a cell follows round by round. */
export function timelineOf(cell: Cell): Metric[] {
  const names = cell.questions?.timeline ?? [];
  const metrics = names.length > 0 ? metricsOf(cell) : [];
  return names.map((name) => metrics.find((metric) => metric.name === name)!);
}
