/** The schedule's part in a fight that has latecomers: who waits, and who enters as a round starts. */
import { LIMITS } from '../base/limits.js';
import { and, below, choose, equal, load, minus, not, or } from '../ir/ops.js';
import type { Expr, Table } from '../ir/program.js';
import { FLAG, span } from '../ir/range.js';
import { type Arrivals, CALLED, SETTLED } from '../state/arrivals.js';
import { DEAD, FIGHTING, WAITING } from '../state/combatants.js';
import { shown } from '../state/story.js';
import type { Setup } from './setup.js';
import type { Stage } from './stage.js';

const ROUND = span(CALLED, LIMITS.rounds, true);

export class Latecomers {
  /** In a campaign, whether a member of the first side has been in an earlier encounter. */
  private readonly hasServed: Table;

  constructor(
    private readonly stage: Stage,
    private readonly setup: Setup,
    private readonly arrivals: Arrivals,
  ) {
    this.hasServed = stage.combatants.seatTable('has_served');
  }

  /** Once the sides are seated, sends out those who are to wait. They wait in each encounter, if they are fit. */
  prepare(): void {
    const { stage, setup, arrivals } = this;
    const { b, combatants } = stage;
    for (const side of [0, 1]) {
      stage.eachSquad(side, (squad) => {
        const due = this.roundOf(side, squad);
        const isCounted = b.hold(load(stage.input(`counted ${side}`, FLAG), setup.squadSlot(side, squad)), 'counted');
        stage.eachOfSquad(squad, (seat) => {
          const isFit = b.hold(this.isFit(seat), 'is_fit');
          b.store(this.hasServed, seat, and(below(1, combatants.encounter), not(arrivals.isWaiting(seat))));
          b.store(arrivals.counted, seat, isCounted);
          b.store(arrivals.progress, seat, choose(isFit, due, SETTLED));
          b.if(isFit, () => b.store(combatants.status, seat, choose(equal(due, SETTLED), FIGHTING, WAITING)));
        });
      });
      arrivals.recount(side);
    }
  }

  /** All who are due this round enter together, and then each runs `setup`. */
  arrive(): void {
    const { stage, arrivals } = this;
    const { b, combatants } = stage;
    const hasAnyCome = b.variable('has_any_come', 0);
    stage.eachSide((side) =>
      stage.eachMember(side, (seat) =>
        b.if(equal(load(arrivals.progress, seat), combatants.round), () => {
          b.set(hasAnyCome, 1);
          arrivals.admit(seat);
        }),
      ),
    );
    b.if(hasAnyCome, () => {
      stage.eachSide((side) => combatants.muster(side));
      arrivals.eachToSetUp((seat) => b.if(stage.isLiving(seat), () => stage.run('setup', 'combatant', seat)));
    });
  }

  /** After an encounter of a campaign, those who missed it but have been in another are with their side again. */
  regroup(): void {
    const { stage, arrivals } = this;
    const { b, combatants } = stage;
    stage.eachMember(0, (seat) =>
      b.if(and(arrivals.isWaiting(seat), load(this.hasServed, seat)), () => b.store(combatants.status, seat, FIGHTING)),
    );
    arrivals.recount(0);
  }

  isAnyoneFit(): Expr {
    return this.canAnyoneCome((seat) => this.isFit(seat));
  }

  isAnyoneAlive(): Expr {
    return this.canAnyoneCome((seat) => not(this.stage.combatants.is(seat, DEAD)));
  }

  /** Whether it holds for any of the first side who would come to an encounter without being called. */
  private canAnyoneCome(holds: (seat: Expr) => Expr): Expr {
    const { stage } = this;
    const found = stage.b.variable('found', 0);
    stage.eachSquad(0, (squad) =>
      stage.b.if(not(equal(load(stage.input('arrives 0', ROUND), squad), CALLED)), () =>
        stage.eachOfSquad(squad, (seat) => stage.b.set(found, or(found, holds(seat)))),
      ),
    );
    return found;
  }

  private isFit(seat: Expr): Expr {
    return or(this.stage.combatants.is(seat, FIGHTING), this.arrivals.isWaiting(seat));
  }

  /** A squad arrives together, so its dice are rolled once. */
  private roundOf(side: number, squad: Expr): Expr {
    const { stage, setup } = this;
    const due = stage.b.variable('due');
    const lead = [shown('side', side), ': round of arrival '];
    const read = (): Expr =>
      setup.read(`arrives ${side}`, ROUND, { kind: 'number' }, setup.squadSlot(side, squad), lead);
    stage.stream('arrivals', 'side', side, () => stage.b.set(due, read()), minus(squad, stage.firstSquad(side)));
    return due;
  }
}
