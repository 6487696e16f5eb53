/**
 * Every metric that a fight has whatever its rules. An entry is all there is to one: its name, its words, what a fight
 * adds to it and what that is divided by. Results list them in this order. Fates are arithmetic, since no branch on
 * them could be predicted.
 */
import { OUTCOMES } from '../fight/recorder.js';
import { and, below, equal, minus, not, or, plus } from '../ir/ops.js';
import type { Expr } from '../ir/program.js';

/** A member once the aftermath is over, as flags. */
export type Member = Readonly<Record<'dead' | 'down' | 'fled' | 'maimed' | 'injured' | 'diedAfter', Expr>>;

/** A side's head-count, and how many of it have the member metric of that key, such as `dead`. */
export interface Members {
  readonly size: Expr;
  count(metric: string): Expr;
}

/** What a fight adds to a metric at each stage of it, as a whole number. An entry has one of these. */
export interface Additions {
  /** For one that is of a side, these two are asked for each side. */
  encounterBegins?(facts: { readonly living: Expr }): Expr;
  roundsEnd?(facts: { readonly round: Expr; readonly outcome: Expr }, side: number): Expr;
  sideEnds?(members: Members): Expr;
  /** It must give 0 or 1. */
  memberEnds?(member: Member): Expr;
  rests?(days: Expr): Expr;
  campaignIsAbandoned?(): Expr;
  /** Of the first side. */
  campaignEnds?(members: Members): Expr;
}

export interface MetricDefinition extends Additions {
  /** A side's is `SIDE.KEY`, and a member's is that and `SIDE.KIND.KEY`. A campaign's is `campaign.KEY`. */
  readonly key: string;
  readonly scope: 'fight' | 'side' | 'member' | 'campaign';
  /** A share runs from 0 to 1, and is shown as a percentage. */
  readonly unit: 'share' | 'mean' | 'quantile';
  /** For reports. Those of a side or a member follow its name and a colon. */
  readonly words: string;
  /**
   * What its sum is divided by. A `trial` is a whole fight or campaign. `side` is a trial for the first side, and an
   * encounter for the second, which is new each time.
   */
  readonly per: 'encounter' | 'trial' | 'side' | 'member';
  /** 1 if it is sure to rise as its side gets the better of a fight, and -1 if it is sure to fall. */
  readonly direction?: 1 | -1;
  /** For a quantile, which is read from the lengths of the fights and has no sum. */
  readonly rank?: number;
  /** Whether it means nothing under rules that cannot maim. */
  readonly needsMaiming?: true;
  /** Whether it is only kept for other figures to be made of. */
  readonly isHidden?: true;
}

type MetricEntry = Omit<MetricDefinition, 'key' | 'scope' | 'unit' | 'per'> &
  Partial<Pick<MetricDefinition, 'unit' | 'per'>>;

/** An entry is a share unless it says otherwise. */
function group(scope: MetricDefinition['scope'], per: MetricDefinition['per'], entries: Record<string, MetricEntry>) {
  return Object.entries(entries).map(
    ([key, entry]): MetricDefinition => ({ key, scope, unit: 'share', per, ...entry }),
  );
}

const endsIn =
  (name: (typeof OUTCOMES)[number]): NonNullable<Additions['roundsEnd']> =>
  ({ outcome }) =>
    equal(outcome, OUTCOMES.indexOf(name));

const areAll = (count: Expr, { size }: Members): Expr => and(below(0, count), equal(count, size));

export const METRICS: readonly MetricDefinition[] = [
  ...group('fight', 'encounter', {
    rounds: { words: 'Mean rounds', unit: 'mean', roundsEnd: ({ round }) => round },
    'rounds.median': { words: 'Median rounds', unit: 'quantile', rank: 0.5 },
    'rounds.p95': { words: 'Rounds, 95th percentile', unit: 'quantile', rank: 0.95 },
    draw: { words: 'Draws', roundsEnd: endsIn('draw') },
    stalemate: { words: 'Stalemates', roundsEnd: endsIn('stalemate') },
  }),
  ...group('side', 'side', {
    wins: { words: 'wins', direction: 1, per: 'encounter', roundsEnd: ({ outcome }, side) => equal(outcome, side) },
    any_dead: { words: 'anyone dead', direction: -1, sideEnds: ({ count }) => below(0, count('dead')) },
    all_dead: { words: 'all dead', direction: -1, sideEnds: (members) => areAll(members.count('dead'), members) },
    all_down: {
      words: 'all down or dead',
      direction: -1,
      sideEnds: (members) => areAll(plus(members.count('dead'), members.count('down')), members),
    },
    any_maimed: { words: 'anyone maimed', needsMaiming: true, sideEnds: ({ count }) => below(0, count('maimed')) },
    could_fall: { words: 'could fall', isHidden: true, per: 'trial', encounterBegins: ({ living }) => living },
  }),
  ...group('member', 'member', {
    dead: { words: 'dead', direction: -1, memberEnds: ({ dead }) => dead },
    maimed: { words: 'maimed', needsMaiming: true, memberEnds: ({ dead, maimed }) => and(not(dead), maimed) },
    injured: { words: 'injured', memberEnds: ({ dead, maimed, injured }) => and(not(or(dead, maimed)), injured) },
    unhurt: {
      words: 'unhurt',
      direction: 1,
      memberEnds: ({ dead, maimed, injured }) => not(or(or(dead, maimed), injured)),
    },
    dead_or_maimed: { words: 'dead or maimed', direction: -1, memberEnds: ({ dead, maimed }) => or(dead, maimed) },
    dead_in_fight: {
      words: 'dead in the fight',
      direction: -1,
      memberEnds: ({ dead, diedAfter }) => and(dead, not(diedAfter)),
    },
    fled: { words: 'fled', memberEnds: ({ fled }) => fled },
    down: { words: 'down', direction: -1, memberEnds: ({ down }) => down },
    members: { words: 'members', isHidden: true, memberEnds: () => 1 },
  }),
  ...group('campaign', 'trial', {
    survived: {
      words: 'Survivors',
      direction: 1,
      per: 'member',
      campaignEnds: ({ size, count }) => minus(size, count('dead')),
    },
    wiped_out: { words: 'All dead', direction: -1, campaignEnds: (members) => areAll(members.count('dead'), members) },
    abandoned: { words: 'Abandoned', campaignIsAbandoned: () => 1 },
    fought: { words: 'Encounters fought', unit: 'mean', roundsEnd: () => 1 },
    won: { words: 'Encounters won', unit: 'mean', roundsEnd: endsIn('first side wins') },
    days: { words: 'Days of rest', unit: 'mean', rests: (days) => days },
  }),
];

export const definitionsIn = (scope: MetricDefinition['scope']): MetricDefinition[] =>
  METRICS.filter((definition) => definition.scope === scope);

export const definitionOf = (scope: MetricDefinition['scope'], key: string): MetricDefinition =>
  METRICS.find((definition) => definition.scope === scope && definition.key === key)!;

/** Reported values are summed and binned in thousandths, so that tallies are whole numbers. */
export const VALUE_SCALE = 1000;
