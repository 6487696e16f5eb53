import type { Expr } from '../ir/program.js';
import type { RulesRecorder } from '../state/fight-state.js';

/** How an encounter can end. An outcome is a place in this list. */
export const OUTCOMES = ['first side wins', 'second side wins', 'draw', 'stalemate'] as const;

/** The schedule tells it of each stage of a fight, and it writes the steps that count what has happened. */
export interface Recorder extends RulesRecorder {
  /** Everyone is seated, and no rule has run yet. */
  encounterBegins(): void;
  /** Set-up or a round is over, and another round is about to begin. */
  roundPasses(): void;
  roundsEnd(outcome: Expr): void;
  /** Nothing more can happen to the side's members: for the first side, that is at the end of any campaign. */
  sideEnds(side: number): void;
  /** The first side, as it stands, is what a campaign has left after the encounter with this number. */
  standsAfter(encounter: Expr): void;
  rests(days: Expr): void;
  /** It is given up for want of anyone fit. */
  campaignIsAbandoned(): void;
  campaignEnds(): void;
  fightEnds(): void;
}
