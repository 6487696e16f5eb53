import { LIMITS } from '../base/limits.js';
import { RecentlyUsed } from '../base/recently-used.js';
import { sum } from '../base/sum.js';
import type { Cell } from '../fight/cell.js';
import { countsOfSide, entrancesOfSide, headCounts } from '../fight/cell.js';
import { familiesOf, kindOf, type Membership } from '../fight/families.js';
import { formatValue, type Value } from '../language/rule-set.js';
import type { Sums } from '../tally/read-tally.js';
import type { Accounts } from './accounts.js';
import { AssumptionFailed, type Assumptions, FIRST_ASSUMPTIONS } from './assumptions.js';
import { Flow } from './flow.js';
import { problemOf, type SolverProblem } from './problem.js';
import { type SolverProgram, solverProgramOf } from './program.js';
import { StateLayout } from './state-layout.js';
import { Stepper } from './stepper.js';
import { refuseTooLarge, refuseTooLong } from './too-large.js';

/** The exact counts of a cell. */
export interface Solution {
  readonly sums: Sums;
  /** The most by which any share can be out, for the fights that were too unlikely to follow. */
  readonly cutOff: number;
}

/** What a cell gives its program, with each value as `show` has it. */
function keyOf(cell: Cell, show: (value: Value) => string): string {
  const shown = (values: ReadonlyMap<string, Value>): string[][] =>
    Array.from(values, ([name, value]) => [name, show(value)]);
  const counts = cell.sides.map((_, side) => countsOfSide(cell, side).map((each) => each.map(formatValue)));
  const entrances = cell.sides.map((_, side) =>
    entrancesOfSide(cell, side)
      .flat()
      .map((one) => one && [show(one.arrives), one.counted]),
  );
  const stats = cell.sides.flatMap(({ squads }) => squads.map((squad) => shown(squad.stats)));
  const holdings = [cell, ...cell.sides.flatMap(({ squads }) => squads)].flatMap(({ records = [] }) => [...records]);
  const records = holdings.map(([, list]) => list.map((record) => [record.name, shown(record.stats)]));
  const times = [cell.maxRounds, cell.campaign?.restDays ?? 0].map(show);
  return JSON.stringify([
    kindOf(cell),
    counts,
    entrances,
    cell.campaign?.orders,
    stats,
    shown(cell.options),
    times,
    records,
  ]);
}

/** Cells that differ only in their numbers share a program. A switch or a choice changes what must be remembered. */
const familyOf = (cell: Cell): string =>
  keyOf(cell, (value) => (typeof value === 'number' || typeof value === 'object' ? typeof value : String(value)));

/** The program of some cells, with a stepper for each set of assumptions that it has been solved under. */
export class FamilySolver {
  private readonly steppers = new Map<string, Stepper>();
  /** The assumptions under which each cell was solved. Each starts from the first, so that none depends on another. */
  private readonly settled = new Map<number, Assumptions>();

  constructor(private readonly fight: SolverProgram) {}

  *solve(problem: SolverProblem, place: number): Generator<void, Accounts> {
    for (let assumptions = this.settled.get(place) ?? FIRST_ASSUMPTIONS, effort = 0; ; ) {
      const stepper = this.stepperFor(assumptions, problem);
      const flow = new Flow(stepper, problem, effort);
      try {
        for (const solving = flow.solve(); ; yield) {
          // Another cell may have used the stepper during the pause.
          stepper.load(place);
          const { done, value } = solving.next();
          if (!done) continue;
          this.settled.set(place, assumptions);
          return value;
        }
      } catch (error) {
        if (!(error instanceof AssumptionFailed)) throw error;
        [assumptions, effort] = [error.assumptions, flow.effort];
      }
    }
  }

  private stepperFor(assumptions: Assumptions, problem: SolverProblem): Stepper {
    const { room, smallNumbers, readWhenDead } = assumptions;
    const key = [room, smallNumbers, ...readWhenDead.map((table) => this.fight.unreported.indexOf(table))].join();
    if (!this.steppers.has(key)) this.steppers.set(key, new Stepper(new StateLayout(this.fight, problem, assumptions)));
    return this.steppers.get(key)!;
  }
}

/** Kept by all that their programs depend on, so that solving the same cells again starts with warm code. */
const solvers = new RecentlyUsed<FamilySolver>(32);

function solverFor(cells: readonly Cell[]): FamilySolver {
  const { sources, recordNames } = cells[0]!.ruleSet;
  const key = JSON.stringify([sources, [...recordNames], cells.map((cell) => keyOf(cell, formatValue))]);
  return solvers.get(key, () => new FamilySolver(solverProgramOf(cells) ?? refuseTooLong(cells[0]!)));
}

interface SolvedFamily {
  readonly cells: Cell[];
  solver?: FamilySolver;
}

/** Works out the exact counts of cells, one at a time. */
export class Solver {
  private readonly places: readonly Membership<SolvedFamily>[];

  constructor(private readonly cells: readonly Cell[]) {
    this.places = familiesOf<SolvedFamily>(cells, familyOf, () => ({ cells: [] }));
  }

  /** Pauses now and then. Throws an `InputError` if the fight is too large, or its rules can break. */
  *solve(index: number): Generator<void, Solution> {
    const cell = this.cells[index]!;
    if (sum(headCounts(cell)) > LIMITS.exactMembers) refuseTooLarge(cell);
    const { family, place } = this.places[index]!;
    family.solver ??= solverFor(family.cells);
    const accounts = yield* family.solver.solve(problemOf(cell), place);
    return { sums: accounts.sums(), cutOff: accounts.cutOff * accounts.leverage() };
  }
}
