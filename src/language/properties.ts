/** What the fight, a side, a combatant and a blow have without any declaration. */
import { choose, load, minus, within } from '../ir/ops.js';
import type { Expr } from '../ir/program.js';
import { DEAD, FLED, STATUSES } from '../state/combatants.js';
import type { FightState } from '../state/fight-state.js';
import { COMBATANT, choiceOf, FLAG, NUMBER, type Type } from './check/types.js';

export interface Property {
  readonly type: Type;
  /** For an editor to show. */
  readonly about: string;
  /** What to write in place of an assignment to it. */
  readonly changedBy?: string;
  /** Whether a file may declare this name for something of its own. */
  readonly givesWay?: true;
  read(state: FightState, holder: Expr): Expr;
}

const SIDE: Type = { kind: 'side' };

const properties = (byName: Record<string, Property>): ReadonlyMap<string, Property> => new Map(Object.entries(byName));

export const PROPERTIES = {
  fight: properties({
    round: { type: NUMBER, about: 'The number of the round, which is 0 in set-up.', read: (s) => s.combatants.round },
    encounter: { type: NUMBER, about: 'The number of the encounter, from 1.', read: (s) => s.combatants.encounter },
  }),
  side: properties({
    fighting: {
      type: NUMBER,
      about: 'How many of it are fighting.',
      read: (s, side) => s.combatants.fighting.count(side),
    },
    size: {
      type: NUMBER,
      about: 'How many members it has, without those yet to arrive.',
      read: (s, side) => load(s.arrivals?.present ?? s.combatants.size, side),
    },
    foes: { type: SIDE, about: 'The other side.', read: (_, side) => minus(1, side) },
  }),
  combatant: properties({
    status: {
      type: choiceOf(STATUSES),
      about: 'Whether it is fighting, fled, down or dead.',
      changedBy: 'Use flee, drop, kill or revive.',
      // Until it enters, a latecomer is out of the fight like one who has fled.
      read: ({ combatants, arrivals }, seat) =>
        arrivals
          ? within(choose(arrivals.isWaiting(seat), FLED, load(combatants.status, seat)), 0, DEAD)
          : load(combatants.status, seat),
    },
    injured: {
      type: FLAG,
      about: 'Whether it has been injured, and not healed.',
      changedBy: 'Use injure or heal.',
      read: (s, seat) => load(s.combatants.injured, seat),
    },
    maimed: {
      type: FLAG,
      about: 'Whether it has been maimed.',
      changedBy: 'Use maim.',
      read: (s, seat) => load(s.combatants.maimed, seat),
    },
    acted: {
      type: NUMBER,
      about: 'How many turns it has begun this round.',
      givesWay: true,
      read: (s, seat) => load(s.combatants.acted, seat),
    },
    side: { type: SIDE, about: 'The side that it is on.', read: (s, seat) => s.combatants.sideOf(seat) },
  }),
  blow: properties({
    attacker: { type: COMBATANT, about: 'Who declared it.', read: (s, blow) => load(s.blows.attacker, blow) },
    amount: {
      type: NUMBER,
      about: 'The number that it was declared with.',
      read: (s, blow) => load(s.blows.amount, blow),
    },
  }),
};
