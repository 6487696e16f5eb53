/** The program of one calculation: a fight's set-up and the start of its first round, and then the calculation. */
import type { CheckedCalculation } from '../language/check/calculation.js';
import type { Cell } from './cell.js';
import { inputsOf } from './inputs.js';
import type { Recorder } from './recorder.js';
import { Setup } from './setup.js';
import { Stage, type Staging } from './stage.js';
import { clearActed } from './turns.js';

export interface SeatedCalculation extends CheckedCalculation {
  /** Each of its squads has one member, so a squad's number is its seat. */
  readonly cell: Cell;
  /** For each of the instance's parameters. */
  readonly seats: readonly number[];
  /** Whose turn it is. */
  readonly actor: number;
}

/** The histogram that the result is counted in. */
export const RESULTS = 0;

const ignore = (): void => {};

const NO_RECORDER: Recorder = {
  event: ignore,
  enters: ignore,
  firstFall: ignore,
  encounterBegins: ignore,
  roundPasses: ignore,
  roundsEnd: ignore,
  sideEnds: ignore,
  standsAfter: ignore,
  rests: ignore,
  campaignIsAbandoned: ignore,
  campaignEnds: ignore,
  fightEnds: ignore,
};

export function writeCalculation(calculation: SeatedCalculation, staging: Pick<Staging, 'Blows' | 'writePool'>): Stage {
  const { cell, instance, seats, actor, declaresBlows } = calculation;
  const stage = new Stage([cell], inputsOf([cell]), { ...staging, isGeneric: false, recorderFor: () => NO_RECORDER });
  const { b, combatants, blows, rules } = stage;
  new Setup(stage).write();
  clearActed(stage);
  stage.moment('setup');
  b.set(combatants.round, 1);
  stage.moment('round_start');
  b.emit({ kind: 'meet' });
  b.set(blows.declarer, actor);
  const value = rules.calculate(instance, seats, () => {
    if (declaresBlows) stage.moment('resolve');
  });
  b.emit({ kind: 'bin', index: RESULTS, value });
  return stage;
}
