import type { Cell } from '../fight/cell.js';
import { countsOfSide, headCounts } from '../fight/cell.js';
import { familiesOf, type Kin } from '../fight/families.js';
import { type FightProgram, kindOf, programFor } from '../fight/schedule.js';
import { formatValue, type Value } from '../language/rule-set.js';
import { LIMITS } from '../limits.js';
import { sum } from '../sum.js';
import { Flow, type Solution } from './flow.js';
import { Dashed, FIRST_HOPES, type Hopes } from './hopes.js';
import { Machine } from './machine.js';
import { Plan } from './plan.js';
import { refuseTooLarge } from './too-large.js';

export type { Solution };

/** What a cell gives its program, with each value as `show` has it. */
function inputsOf(cell: Cell, show: (value: Value) => string): string {
  const shown = (values: ReadonlyMap<string, Value>): string[][] =>
    Array.from(values, ([name, value]) => [name, show(value)]);
  const counts = cell.sides.map((_, side) => countsOfSide(cell, side).map((each) => each.map(formatValue)));
  const stats = cell.sides.flatMap(({ squads }) => squads.map((squad) => shown(squad.stats)));
  const times = [cell.maxRounds, cell.campaign?.restDays ?? 0].map(show);
  return JSON.stringify([kindOf(cell), counts, cell.campaign?.orders, stats, shown(cell.options), times]);
}

/** Cells that differ only in their numbers share a program. A switch or a choice changes what must be remembered. */
const familyOf = (cell: Cell): string =>
  inputsOf(cell, (value) => (typeof value === 'number' || typeof value === 'object' ? typeof value : String(value)));

/** The program of some cells, with a machine for each set of hopes that it has been solved under. */
class Workshop {
  private readonly fight: FightProgram;
  private readonly machines = new Map<string, Machine>();
  /** The hopes under which each cell was solved. Each starts from the first, so that none depends on another. */
  private readonly settled = new Map<number, Hopes>();

  constructor(private readonly cells: readonly Cell[]) {
    this.fight = programFor(cells, { narrated: false, sidesApart: true, solved: true });
  }

  *solve(cell: Cell, place: number): Generator<void, Solution> {
    for (let hopes = this.settled.get(place) ?? FIRST_HOPES, effort = 0; ; ) {
      const machine = this.machineFor(hopes);
      const flow = new Flow(machine, cell, effort);
      try {
        for (const solving = flow.solve(); ; yield) {
          // Another cell may have used the machine during the pause.
          machine.load(place);
          const { done, value } = solving.next();
          if (!done) continue;
          this.settled.set(place, hopes);
          return value;
        }
      } catch (error) {
        if (!(error instanceof Dashed)) throw error;
        [hopes, effort] = [error.hopes, flow.effort];
      }
    }
  }

  private machineFor(hopes: Hopes): Machine {
    const key = JSON.stringify(hopes);
    if (!this.machines.has(key)) this.machines.set(key, new Machine(new Plan(this.fight, this.cells[0]!, hopes)));
    return this.machines.get(key)!;
  }
}

const WORKSHOPS_KEPT = 32;

/** Kept by all that their programs depend on, so that solving the same cells again starts with warm code. */
const workshops = new Map<string, Workshop>();

function workshopFor(cells: readonly Cell[]): Workshop {
  const key = JSON.stringify([cells[0]!.ruleSet.sources, cells.map((cell) => inputsOf(cell, formatValue))]);
  const workshop = workshops.get(key) ?? new Workshop(cells);
  workshops.delete(key);
  workshops.set(key, workshop);
  if (workshops.size > WORKSHOPS_KEPT) workshops.delete(workshops.keys().next().value!);
  return workshop;
}

interface Family {
  readonly cells: Cell[];
  workshop?: Workshop;
}

/** Works out the exact counts of cells, one at a time. */
export class Solver {
  private readonly places: readonly Kin<Family>[];

  constructor(private readonly cells: readonly Cell[]) {
    this.places = familiesOf<Family>(cells, familyOf, () => ({ cells: [] }));
  }

  /** Pauses now and then. Throws an `InputError` if the fight is too large, or its rules can break. */
  *solve(index: number): Generator<void, Solution> {
    const cell = this.cells[index]!;
    if (sum(headCounts(cell)) > LIMITS.exactMembers) refuseTooLarge(cell);
    const { family, place } = this.places[index]!;
    family.workshop ??= workshopFor(family.cells);
    return yield* family.workshop.solve(cell, place);
  }
}
