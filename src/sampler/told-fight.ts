import type { Span } from '../base/source.js';

/** A line of a play report. */
export interface Line {
  /** `heading` opens a round or the aftermath, `turn` names who acts, and the rest happen beneath them. */
  readonly kind: 'heading' | 'turn' | 'roll' | 'say' | 'change' | 'event' | 'outcome' | 'remark';
  readonly text: string;
}

/** One fight, narrated. */
export interface ToldFight {
  readonly variant: string;
  /** An index into the scenario's cells. */
  readonly cell: number;
  readonly fight: number;
  readonly lines: readonly Line[];
}

export interface SampleFight extends ToldFight {
  readonly reason: 'typical' | 'longest' | 'deadliest';
}

/** A stat, an option or a track, as a replay words it. A live stat that cannot be worked out is given as its formula. */
export interface ShownField {
  readonly name: string;
  readonly role: 'stat' | 'option' | 'track';
  readonly value: string;
}

export interface CombatantState {
  readonly name: string;
  readonly side: string;
  readonly status: string;
  readonly fates: readonly string[];
  readonly fields: readonly ShownField[];
}

/** What has not changed since the line before is the same object. */
export interface WatchedState {
  readonly combatants: readonly CombatantState[];
  /** How many more there are, in a fight that is too large to show whole. */
  readonly unshown: number;
  readonly sides: readonly { readonly name: string; readonly fields: readonly ShownField[] }[];
  readonly fields: readonly ShownField[];
}

export interface WatchedLine extends Line {
  /** The rules behind it. What the schedule does has none. */
  readonly at?: Span;
  /** Just after it. The lines of a set-up all have the state that it ends in. */
  readonly state: WatchedState;
}
