import type { Span } from '../base/source.js';
import type { Roll } from '../dice/notation.js';
import type { FightBuilder } from '../ir/builder.js';
import type { Expr } from '../ir/program.js';
import type { Arrivals } from './arrivals.js';
import type { Blows } from './blows.js';
import type { Combatants } from './combatants.js';
import type { HeldDice } from './held-dice.js';
import type { Story } from './story.js';
import type { Tournaments } from './tournament.js';

/** The part of a recorder that is told of what the rules do. */
export interface RulesRecorder {
  /** `event` is a place among the rule set's. */
  event(event: Expr): void;
  /** A latecomer enters. */
  enters(seat: Expr): void;
  /** Someone goes down or dies, for the first time in this encounter. */
  firstFall(seat: Expr): void;
}

/** Writes a roll whose amounts are known, and gives its total. */
export type PoolWriter = (b: FightBuilder, roll: Roll<number>, at: Span) => Expr;

/** All that a fight has before its rules add their own, and the builder of its program. */
export interface FightState {
  readonly b: FightBuilder;
  readonly combatants: Combatants;
  readonly arrivals: Arrivals | undefined;
  readonly blows: Blows;
  readonly held: HeldDice;
  readonly story: Story;
  readonly recorder: RulesRecorder;
  /** Given where such rolls need not be written die by die. */
  readonly writePool?: PoolWriter | undefined;
  /** Only for a sampled crowd, in a program that is specialized to it. */
  readonly tournaments: Tournaments | undefined;
}
