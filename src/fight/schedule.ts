/** The schedule of a fight, written as a program so that every back end runs this one. */
import { LIMITS } from '../base/limits.js';
import { and, below, choose, equal, load, not, plus, times } from '../ir/ops.js';
import type { Expr } from '../ir/program.js';
import { span } from '../ir/range.js';
import { FIGHTING } from '../state/combatants.js';
import { shown } from '../state/story.js';
import type { Cell } from './cell.js';
import { ROUNDS } from './initiative.js';
import type { Inputs } from './inputs.js';
import { Latecomers } from './latecomers.js';
import { Setup } from './setup.js';
import { Stage, type Staging } from './stage.js';
import { clearActed, inFight } from './turns.js';

/** Gives the outcome. */
function rounds(stage: Stage, latecomers: Latecomers | undefined): Expr {
  const { b, combatants, story } = stage;
  const [firstIsIn, secondIsIn] = [b.variable('first_is_in'), b.variable('second_is_in')];
  b.block((over) => {
    const endIfDecided = (): void => {
      b.set(firstIsIn, inFight(stage, 0));
      b.set(secondIsIn, inFight(stage, 1));
      b.exitUnless(and(firstIsIn, secondIsIn), over);
    };
    endIfDecided();
    const turns = ROUNDS[stage.model.initiative](stage);
    b.for(1, plus(load(stage.input('max rounds', span(0, LIMITS.rounds, true))), 1), (round, label) => {
      stage.rounds = label;
      stage.recorder.roundPasses();
      b.set(combatants.round, round);
      story.note('heading', 'Round ', shown('number', round));
      clearActed(stage);
      latecomers?.arrive();
      stage.moment('round_start');
      turns((group) => {
        story.note('pause', 'Then');
        stage.moment('resolve', b.hold(group));
        stage.blows.clear();
        endIfDecided();
      });
      story.note('pause', 'End of the round');
      stage.moment('round_end');
      endIfDecided();
    });
  });
  return b.hold(plus(secondIsIn, times(equal(firstIsIn, secondIsIn), 2)), 'outcome');
}

function encounter(stage: Stage, setup: Setup, latecomers: Latecomers | undefined): void {
  const { b, combatants, story, recorder } = stage;
  if (stage.model.campaign) story.note('encounter', 'Encounter ', shown('number', combatants.encounter));
  else story.note('heading', 'Set-up');
  setup.write();
  latecomers?.prepare();
  clearActed(stage);
  recorder.encounterBegins();
  stage.moment('setup');
  const outcome = rounds(stage, latecomers);
  story.note('outcome', shown('number', outcome), shown('number', combatants.round));
  recorder.roundsEnd(outcome);
  b.emit({ kind: 'meet' });
  story.note('heading', 'Aftermath');
  stage.moment('aftermath');
  b.emit({ kind: 'meet' });
  recorder.sideEnds(1);
}

/** Whether the first side can go on to another encounter. */
type Readiness = Pick<Latecomers, 'isAnyoneFit' | 'isAnyoneAlive'>;

const readinessOf = (stage: Stage): Readiness => ({
  isAnyoneFit: () => below(0, stage.combatants.fighting.count(0)),
  isAnyoneAlive: () => below(0, stage.countLiving(0)),
});

/** Rests the first side, and then a day at a time until someone is fit, all are dead, or a year is up. */
function rest(stage: Stage, party: Readiness): void {
  const { b, combatants, story } = stage;
  const planned = load(stage.input('rest days', span(0, LIMITS.restDays, false)));
  b.for(0, LIMITS.delayDays + 1, (delay, rested) => {
    const days = b.hold(choose(equal(delay, 0), planned, 1), 'days');
    story.noteIf(equal(delay, 0), 'heading', 'Rest');
    story.noteIf(
      below(0, delay),
      'heading',
      'Nobody is fit, so the encounter is postponed: day ',
      shown('number', delay),
    );
    stage.recorder.rests(days);
    stage.eachLiving(0, (seat) => b.store(combatants.status, seat, FIGHTING));
    combatants.muster(0);
    stage.eachLiving(0, (seat) => {
      b.emit({ kind: 'reset-steps' });
      stage.run('rest', 'combatant', seat, delay, days);
    });
    b.exitUnless(not(party.isAnyoneFit()), rested);
    b.exitUnless(party.isAnyoneAlive(), rested);
  });
}

function campaign(stage: Stage, setup: Setup, latecomers: Latecomers | undefined): void {
  const party = latecomers ?? readinessOf(stage);
  const { b, combatants, recorder } = stage;
  const last = load(stage.input('encounters', span(1, LIMITS.encounters, true)));
  b.for(1, plus(last, 1), (number, over) => {
    b.set(combatants.encounter, number);
    b.emit({ kind: 'reset-steps' });
    encounter(stage, setup, latecomers);
    latecomers?.regroup();
    recorder.standsAfter(number);
    b.exitUnless(and(party.isAnyoneAlive(), below(number, last)), over);
    rest(stage, party);
    b.if(not(party.isAnyoneFit()), () => {
      b.if(party.isAnyoneAlive(), () => {
        stage.story.note('encounter', 'Nobody is fit within a year, so the campaign ends');
        recorder.campaignIsAbandoned();
      });
      // Those who gave up are still alive after each encounter that they never fought.
      b.for(plus(number, 1), plus(last, 1), (unfought) => recorder.standsAfter(unfought));
      b.exit(over);
    });
  });
  recorder.campaignEnds();
}

/** Writes a fight, or a campaign, for the cells of one family. The program is in the stage's builder. */
export function writeFight(cells: readonly Cell[], inputs: Inputs, staging: Staging): Stage {
  const stage = new Stage(cells, inputs, staging);
  const setup = new Setup(stage);
  (stage.model.campaign ? campaign : encounter)(
    stage,
    setup,
    stage.arrivals && new Latecomers(stage, setup, stage.arrivals),
  );
  stage.recorder.sideEnds(0);
  stage.recorder.fightEnds();
  return stage;
}
