/** Who acts when. Each initiative writes what is settled once a fight, and gives the writer of one round's turns. */

import { LIMITS } from '../base/limits.js';
import { and, atMost, below, choose, equal, load, minus, NOBODY, not, or, plus, times, within } from '../ir/ops.js';
import type { Expr } from '../ir/program.js';
import type { Initiative } from '../language/rule-set.js';
import { DOWN, FIGHTING } from '../state/combatants.js';
import { spend } from '../state/steps.js';
import { FACES, shown } from '../state/story.js';
import { Order } from './order.js';
import type { Stage } from './stage.js';
import { countChosenTurn, hasDownTurns, mayAct, takeTurn, turn } from './turns.js';

/** `settle` closes a group of turns, which it is given a number for. */
type Round = (settle: (group: Expr) => void) => void;

/** Whether to go through a side's turns by its roster, which spares a branch on each member's status. */
const goesByRoster = (stage: Stage, side: Expr): boolean =>
  !hasDownTurns(stage) &&
  !stage.combatants.inStep &&
  stage.combatants.capacities.some((seats, which) => seats > 1 && side !== 1 - which);

function turnsOf(stage: Stage, side: Expr): void {
  const { b, combatants } = stage;
  const { fighting } = combatants;
  if (!goesByRoster(stage, side)) {
    stage.eachMember(side, (seat) => turn(stage, seat));
    return;
  }
  const count = fighting.count(side);
  const place = b.variable('place', 0);
  b.loop((done) => {
    b.exitUnless(below(place, count), done);
    b.exitUnless(below(0, fighting.count(minus(1, side))), done);
    const seat = b.hold(fighting.at(side, place), 'seat');
    takeTurn(stage, 'turn', seat);
    // The turn may have changed its own side's roster.
    const findPlace = (): void => {
      b.set(place, 0);
      b.for(0, count, (other) => b.set(place, within(plus(place, atMost(fighting.at(side, other), seat)), 0, count)));
    };
    const isInPlace = and(below(place, count), equal(fighting.at(side, place), seat));
    b.if(isInPlace, () => b.set(place, within(plus(place, 1), 1, count)), findPlace);
  });
}

/** A side by lot. `prize` tells a replay what it has won. */
function toss(stage: Stage, prize = 'first to act'): Expr {
  const { b } = stage;
  const side = b.variable('first_side');
  stage.stream('initiative', 'fight', 0, () => b.set(side, minus(b.die(2), 1)));
  stage.story.note('roll', `${prize}: `, shown('side', side), FACES);
  return side;
}

function bothSides(stage: Stage, first: Expr, write: (side: Expr) => void): void {
  const { b, combatants } = stage;
  if (combatants.inStep) {
    // Whichever goes first, the turns are two of: the first side, the second, and the first again.
    const skipped = b.hold(times(not(first), 2), 'skipped');
    b.for(0, 3, (pass) => b.if(not(equal(pass, skipped)), () => write(b.hold(equal(pass, 1), 'side'))));
    return;
  }
  const side = b.variable('side', first);
  b.for(0, 2, () => {
    write(side);
    b.set(side, minus(1, side));
  });
}

const bySides =
  (stage: Stage, first: () => Expr): Round =>
  (settle) =>
    bothSides(stage, first(), (acting) => {
      stage.onSide(acting, (side) => turnsOf(stage, side));
      settle(acting);
    });

function simultaneous(stage: Stage): Round {
  const { b, combatants } = stage;
  const { opened } = combatants;
  const hasTargets = (side: Expr): Expr => below(0, combatants.opening.count(minus(1, side)));
  const turnAsOpened = (side: Expr, seat: Expr): void => {
    const staysDown = hasDownTurns(stage) ? and(equal(load(opened, seat), DOWN), combatants.is(seat, DOWN)) : 0;
    b.if(
      and(equal(load(opened, seat), FIGHTING), hasTargets(side)),
      () => takeTurn(stage, 'turn', seat),
      () => b.if(staysDown, () => takeTurn(stage, 'turn_while_down', seat)),
    );
  };
  const turnsAsOpened = (side: Expr): void => {
    const { opening } = combatants;
    if (!goesByRoster(stage, side)) {
      stage.eachMember(side, (seat) => turnAsOpened(side, seat));
      return;
    }
    b.for(0, times(hasTargets(side), opening.count(side)), (place) =>
      takeTurn(stage, 'turn', b.hold(opening.at(side, place), 'seat')),
    );
  };
  return (settle) => {
    b.forget(opened);
    for (const side of [0, 1]) {
      stage.eachMember(side, (seat) => b.store(opened, seat, load(combatants.status, seat)));
      combatants.opening.fill(side);
    }
    bothSides(stage, toss(stage), (acting) => stage.onSide(acting, turnsAsOpened));
    settle(0);
  };
}

function individual(stage: Stage): Round {
  const { b, combatants, arrivals } = stage;
  const lateness = combatants.seatTable('lateness', 1, 'the rolls for initiative');
  const roll = (seat: Expr): void =>
    stage.stream('initiative', 'combatant', seat, () => {
      const score = b.hold(plus(b.die(20), stage.rules.readNamed('initiative', seat)), 'score');
      stage.story.note('roll', shown('combatant', seat), ': initiative → ', shown('number', score), FACES);
      b.store(lateness, seat, minus(0, score));
    });
  b.forget(lateness);
  for (const side of [0, 1]) {
    stage.eachMember(side, (seat) => b.if(not(arrivals?.isWaiting(seat) ?? 0), () => roll(seat)));
  }
  const order = new Order(stage, (seat) => load(lateness, seat));
  order.fill((write) => stage.eachSide(write));
  order.shuffleTies();
  const placeOf = (seat: Expr): Expr => {
    roll(seat);
    return order.placeByLot(seat);
  };
  return (settle) => {
    order.dropDead();
    order.each(placeOf, (seat) =>
      b.if(mayAct(stage, seat), () => {
        turn(stage, seat);
        settle(groupOf(stage, seat));
      }),
    );
  };
}

/** A number for the group that a combatant's turn ends, which does not depend on how many seats there are. */
function groupOf({ combatants }: Stage, seat: Expr): Expr {
  const side = combatants.sideOf(seat);
  return plus(times(minus(seat, combatants.firstSeat(side)), 2), side);
}

/** Whether two of the living, one on each side, have the same key. */
function areSidesTied(stage: Stage, key: (seat: Expr) => Expr): Expr {
  const { b, combatants } = stage;
  const order = new Order(stage, key);
  order.fill((write) => stage.eachSide(write));
  const areTied = b.variable('are_tied', 0);
  b.for(1, order.count, (place) => {
    const [one, next] = [b.hold(order.at(minus(place, 1))), b.hold(order.at(place))];
    const areFoes = not(equal(combatants.sideOf(one), combatants.sideOf(next)));
    b.set(areTied, or(areTied, and(areFoes, equal(key(one), key(next)))));
  });
  return areTied;
}

function custom(stage: Stage): Round {
  const { b, combatants } = stage;
  // The rules may change `turn_order` during a round, but that tells only on the next.
  const rank = combatants.seatTable('rank');
  return (settle) => {
    b.forget(rank);
    for (const side of [0, 1]) {
      stage.eachMember(side, (seat) => b.store(rank, seat, stage.rules.readNamed('turn_order', seat)));
    }
    const first = b.variable('first_side', 0);
    // The coin has a stream of its own, so a run may toss it without looking for a tie, and no other dice move.
    // A latecomer may yet make a tie.
    const isNeeded = b.either(
      stage.arrivals ? 0 : stage.story.isTold,
      () => areSidesTied(stage, (seat) => load(rank, seat)),
      () => 1,
    );
    b.if(isNeeded, () => b.set(first, toss(stage, 'first in a tie between the sides')));
    const order = new Order(stage, (seat) => load(rank, seat));
    order.fill((write) => bothSides(stage, first, (side) => write(b.hold(side))));
    const acted = b.variable('acted', 0);
    const placeOf = (seat: Expr): Expr => {
      b.store(rank, seat, stage.rules.readNamed('turn_order', seat));
      // In a group the leading side comes first, and each side is as listed.
      const listed = (one: Expr): Expr => plus(one, times(not(equal(combatants.sideOf(one), first)), combatants.total));
      const isTiedBefore = (other: Expr): Expr =>
        and(equal(order.key(other), order.key(seat)), below(listed(other), listed(seat)));
      return order.countWhere((other) => or(below(order.key(other), order.key(seat)), isTiedBefore(other)));
    };
    order.each(placeOf, (seat, placeNow) => {
      b.if(mayAct(stage, seat), () => {
        b.set(acted, 1);
        turn(stage, seat);
      });
      const place = placeNow();
      const isLast = equal(plus(place, 1), order.count);
      const following = order.at(choose(isLast, place, plus(place, 1)));
      b.if(and(acted, or(isLast, not(equal(order.key(seat), order.key(following))))), () => {
        b.set(acted, 0);
        settle(groupOf(stage, seat));
      });
    });
  };
}

/** Past this many turns in a round, each costs a step for everyone, so that a round with no end is stopped soon. */
const MANY_TURNS = 20;

function chosen(stage: Stage): Round {
  const { b, combatants, rules, story } = stage;
  const { at } = stage.model.ruleSet.typed.nextActor!.rule;
  const mend = '"next_actor" must return nobody to end the round.';
  return (settle) => {
    const [last, turns] = [b.variable('last', NOBODY), b.variable('turns', 0)];
    b.loop((done) => {
      story.note('pause', 'Who is next');
      stage.stream('next_actor', 'fight', 0, () => b.set(last, rules.nextActor(b.hold(last))), turns);
      b.exitUnless(not(equal(last, NOBODY)), done);
      const seat = b.hold(combatants.seat(last), 'seat');
      spend(b, choose(below(load(combatants.acted, seat), MANY_TURNS), 1, combatants.headCount()), at, mend);
      // It counts even if it cannot be taken, or a rule that looks for those yet to act would name the same one for ever.
      countChosenTurn(stage, seat);
      b.if(mayAct(stage, seat), () => {
        turn(stage, seat);
        settle(turns);
      });
      b.tick(turns, 1, LIMITS.steps + 1);
    });
  };
}

export const ROUNDS: Readonly<Record<Initiative, (stage: Stage) => Round>> = {
  sides: (stage) => {
    const first = toss(stage);
    return bySides(stage, () => first);
  },
  sides_each_round: (stage) => bySides(stage, () => toss(stage)),
  listed: (stage) => bySides(stage, () => 0),
  individual,
  simultaneous,
  custom,
  chosen,
};
