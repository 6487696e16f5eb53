/** The schedule of a fight, written as a program so that every back end runs this one. */

import type { Dice } from '../dice/notation.js';
import type { Note } from '../language/checker/checker.js';
import { type Combatants, FIGHTING } from '../language/checker/combatants.js';
import { typed } from '../language/checker/types.js';
import { and, below, choose, equal, givenTable, load, minus, not, plus, times } from '../language/program/ops.js';
import type { Expr, Label } from '../language/program/program.js';
import { type Simplified, simplify } from '../language/program/simplify.js';
import { LIMITS } from '../limits.js';
import type { Cell } from './cell.js';
import { inFight, ROUNDS } from './initiative.js';
import { type Layout, layoutOf } from './layout.js';
import { Reckoning } from './reckoning.js';
import { Setup } from './setup.js';
import { Stage, type Staging } from './stage.js';

export interface FightProgram extends Simplified {
  readonly layout: Layout;
  readonly notes: readonly Note[];
  /** The dice that the program holds by number. */
  readonly dice: readonly Dice[];
  readonly combatants: Combatants;
  /** The label of the loop over rounds. */
  readonly rounds: Label;
}

function ofCell({ cells }: Stage, name: string, value: (cell: Cell) => number): Expr {
  const rows = cells.map((cell) => [value(cell)]);
  return load(givenTable(name, rows), 0);
}

/** Gives the outcome, as a place in `OUTCOMES`. */
function rounds(stage: Stage): Expr {
  const { b, c } = stage;
  const [firstIsIn, secondIsIn] = [b.variable('first_is_in'), b.variable('second_is_in')];
  b.block((over) => {
    const endIfDecided = (): void => {
      b.set(firstIsIn, inFight(stage, 0));
      b.set(secondIsIn, inFight(stage, 1));
      b.exitUnless(and(firstIsIn, secondIsIn), over);
    };
    endIfDecided();
    const turns = ROUNDS[stage.model.initiative](stage);
    b.for(
      1,
      plus(
        ofCell(stage, 'max_rounds', (cell) => cell.maxRounds),
        1,
      ),
      (round, label) => {
        stage.rounds = label;
        b.set(c.combatants.round, round);
        c.note('heading', 'Round ', typed('number', round));
        stage.moment('round_start');
        turns((group) => {
          c.note('pause', 'Then');
          stage.moment('resolve', stage.b.hold(group));
          c.blows.clear();
          endIfDecided();
        });
        c.note('pause', 'End of the round');
        stage.moment('round_end');
        endIfDecided();
      },
    );
  });
  return b.hold(plus(secondIsIn, times(equal(firstIsIn, secondIsIn), 2)), 'outcome');
}

function encounter(stage: Stage, setup: Setup, reckoning: Reckoning, layout: Layout): void {
  const { c } = stage;
  if (stage.model.campaign) c.note('encounter', 'Encounter ', typed('number', c.combatants.encounter));
  else c.note('heading', 'Set-up');
  setup.write();
  const couldFall = stage.model.campaign ? reckoning.standing().living : load(c.combatants.size, 0);
  reckoning.add(layout.ofSide('could_fall', 0), couldFall);
  reckoning.add(layout.ofSide('could_fall', 1), load(c.combatants.size, 1));
  stage.moment('setup');
  const outcome = rounds(stage);
  c.note('outcome', typed('number', outcome), typed('number', c.combatants.round));
  reckoning.encounter(outcome);
  stage.b.meet();
  c.note('heading', 'Aftermath');
  stage.moment('aftermath');
  stage.b.meet();
  reckoning.side(1);
}

/** Rests the first side, and then a day at a time until someone is fit, all are dead, or a year is up. */
function rest(stage: Stage, reckoning: Reckoning, layout: Layout): void {
  const { b, c } = stage;
  const { combatants } = c;
  const planned = ofCell(stage, 'rest_days', (cell) => cell.campaign!.restDays);
  b.for(0, LIMITS.delayDays + 1, (delay, rested) => {
    const days = b.hold(choose(equal(delay, 0), planned, 1), 'days');
    b.if(
      equal(delay, 0),
      () => c.note('heading', 'Rest'),
      () => c.note('heading', 'Nobody is fit, so the encounter is put off: day ', typed('number', delay)),
    );
    reckoning.add(layout.ofFight('days'), days);
    stage.eachLiving(0, (seat) => b.store(combatants.status, seat, FIGHTING));
    combatants.muster(combatants.fighting, 0);
    stage.eachLiving(0, (seat) => {
      b.emit({ kind: 'reset_steps' });
      stage.run('rest', 'combatant', seat, delay, days);
    });
    b.exitUnless(not(isAnyoneFit(stage)), rested);
    b.exitUnless(below(0, reckoning.standing().living), rested);
  });
}

const isAnyoneFit = ({ c: { combatants } }: Stage): Expr => below(0, combatants.countOf(combatants.fighting, 0));

function campaign(stage: Stage, setup: Setup, reckoning: Reckoning, layout: Layout): void {
  const { b, c } = stage;
  const last = ofCell(stage, 'encounters', (cell) => cell.campaign!.encounters.length);
  const countAfter = (number: Expr, { living, maimed }: ReturnType<Reckoning['standing']>): void => {
    const measure = plus(layout.ofEncounters, times(minus(number, 1), 2));
    reckoning.add(measure, living);
    reckoning.add(plus(measure, 1), maimed);
  };
  b.for(1, plus(last, 1), (number, over) => {
    b.set(c.combatants.encounter, number);
    b.emit({ kind: 'reset_steps' });
    encounter(stage, setup, reckoning, layout);
    const after = reckoning.standing();
    countAfter(number, after);
    b.exitUnless(and(below(0, after.living), below(number, last)), over);
    rest(stage, reckoning, layout);
    b.if(not(isAnyoneFit(stage)), () => {
      const left = reckoning.standing();
      b.if(below(0, left.living), () => c.note('encounter', 'Nobody is fit within a year, so the campaign ends'));
      reckoning.add(layout.ofFight('abandoned'), below(0, left.living));
      // Those who gave up are still alive after each encounter that they never fought.
      b.for(plus(number, 1), plus(last, 1), (unfought) => countAfter(unfought, left));
      b.exit(over);
    });
  });
  const { living } = reckoning.standing();
  reckoning.add(layout.ofFight('survived'), living);
  reckoning.add(layout.ofFight('wiped_out'), and(not(below(0, living)), below(0, load(c.combatants.size, 0))));
}

/** Cells with the same key can share a program, if they share a rule set. */
export const kindOf = ({ initiative, sides, campaign }: Cell): string =>
  [initiative, sides[0].squads.length, sides[1].squads.length, campaign !== undefined].join(' ');

/** The program of a fight, or of a campaign, for cells of one rule set and one kind. */
export function writeFight(cells: readonly Cell[], staging: Staging): Omit<FightProgram, 'analysis'> {
  const layout = layoutOf(cells);
  const stage = new Stage(cells, staging);
  const setup = new Setup(stage);
  const reckoning = new Reckoning(stage, setup, layout);
  (stage.model.campaign ? campaign : encounter)(stage, setup, reckoning, layout);
  reckoning.side(0);
  // An exact answer has no single fights.
  if (!staging.solved) reckoning.close();
  stage.c.mistakes.throwIfAny();
  const { notes, book, combatants } = stage.c;
  return { program: stage.b.written(), layout, notes, dice: book.entries, combatants, rounds: stage.rounds! };
}

/** That program, simplified. */
export function programFor(cells: readonly Cell[], staging: Staging): FightProgram {
  const written = writeFight(cells, staging);
  return { ...written, ...simplify(written.program, staging.hopeful) };
}
