/** One combatant's turn, with the moments round it. */
import { LIMITS } from '../base/limits.js';
import { and, below, equal, load, minus, not, or, plus, within } from '../ir/ops.js';
import type { Expr } from '../ir/program.js';
import { DEAD, DOWN, FIGHTING } from '../state/combatants.js';
import { shown } from '../state/story.js';
import type { Stage } from './stage.js';

type TurnMoment = 'turn' | 'turn_while_down';

export function inFight({ b, combatants, arrivals, rules }: Stage, side: Expr): Expr {
  const isFighting = b.hold(below(0, combatants.fighting.count(side)), 'is_fighting');
  const holdsOn = b.variable('holds_on', 0);
  b.if(not(isFighting), () => b.set(holdsOn, or(arrivals?.isAwaited(side) ?? 0, rules.stillInFight(side))));
  return or(isFighting, holdsOn);
}

export const hasDownTurns = (stage: Stage): boolean => stage.has('turn_while_down');

export function mayAct(stage: Stage, seat: Expr): Expr {
  const { combatants } = stage;
  return or(combatants.is(seat, FIGHTING), hasDownTurns(stage) ? combatants.is(seat, DOWN) : 0);
}

const isChosen = ({ model }: Stage): boolean => model.initiative === 'chosen';

/** Sets everyone's count of turns to 0, if anything needs it. */
export function clearActed(stage: Stage): void {
  const { b, combatants, model } = stage;
  if (!model.ruleSet.typed.readsActed && !isChosen(stage)) return;
  stage.eachSide((side) => stage.eachMember(side, (seat) => b.store(combatants.acted, seat, 0)));
}

/** Counts a turn that the rules have given, which may be one of many. */
export function countChosenTurn({ b, combatants }: Stage, seat: Expr): void {
  b.store(combatants.acted, seat, within(plus(load(combatants.acted, seat), 1), 1, LIMITS.steps + 1));
}

/** Each of someone's turns in a round has dice of its own. */
const streamOf = (stage: Stage, seat: Expr): Expr =>
  isChosen(stage) ? minus(load(stage.combatants.acted, seat), 1) : 0;

const hasFoes = ({ combatants }: Stage, seat: Expr): Expr =>
  below(0, combatants.fighting.count(minus(1, combatants.sideOf(seat))));

/** The turn itself is lost if `turn_start` changes its owner's status, or leaves no foe to fight. */
function openTurn(stage: Stage, moment: TurnMoment, seat: Expr, before: Expr): Expr {
  if (!stage.has('turn_start')) return 1;
  stage.run('turn_start', 'combatant', seat, streamOf(stage, seat));
  const needsFoes = moment === 'turn' && stage.model.initiative !== 'simultaneous';
  return and(equal(load(stage.combatants.status, seat), before), needsFoes ? hasFoes(stage, seat) : 1);
}

export function takeTurn(stage: Stage, moment: TurnMoment, seat: Expr): void {
  const { b, combatants, story } = stage;
  if (moment === 'turn') story.note('turn', shown('combatant', seat));
  else story.note('pause', shown('combatant', seat), ' (down)');
  if (stage.model.ruleSet.typed.readsActed && !isChosen(stage)) b.store(combatants.acted, seat, 1);
  const isWrapped = stage.has('turn_start') || stage.has('turn_end');
  const before = isWrapped ? b.hold(load(combatants.status, seat), 'status') : 0;
  b.if(openTurn(stage, moment, seat, before), () => stage.run(moment, 'combatant', seat, streamOf(stage, seat)));
  if (!stage.has('turn_end')) return;
  // Under `simultaneous` initiative, someone who was dead already takes a whole turn.
  const hasDied = and(combatants.is(seat, DEAD), below(before, DEAD));
  b.if(not(hasDied), () => stage.run('turn_end', 'combatant', seat, streamOf(stage, seat)));
}

/** Gives someone whichever turn their status allows, if any. */
export function turn(stage: Stage, seat: Expr): void {
  const { b, combatants } = stage;
  const foes = b.hold(minus(1, combatants.sideOf(seat)), 'foes');
  const whileFighting = (): void =>
    b.if(below(0, combatants.fighting.count(foes)), () => takeTurn(stage, 'turn', seat));
  const whileDown = (): void =>
    b.if(hasDownTurns(stage) ? combatants.is(seat, DOWN) : 0, () =>
      b.if(inFight(stage, foes), () => takeTurn(stage, 'turn_while_down', seat)),
    );
  b.if(combatants.is(seat, FIGHTING), whileFighting, whileDown);
}
