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
