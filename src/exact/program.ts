import { LIMITS } from '../base/limits.js';
import type { Cell } from '../fight/cell.js';
import { type Inputs, inputsOf, mostEncounters } from '../fight/inputs.js';
import { writeFight } from '../fight/schedule.js';
import type { Stage } from '../fight/stage.js';
import { PIPELINES, runPasses } from '../ir/passes/pipeline.js';
import type { Block, Label, SolverStep, Step, StepOf, Table } from '../ir/program.js';
import type { RangeAnalysis } from '../ir/range-analysis.js';
import { someStep } from '../ir/walk.js';
import type { Combatants } from '../state/combatants.js';
import { Layout } from '../tally/layout.js';
import { TallyRecorder } from '../tally/recorder.js';
import { BlowsByTarget } from './blows.js';

export type SolverBlock = Block<SolverStep>;
export type SolverStepOf<Kind extends SolverStep['kind']> = StepOf<Kind, SolverStep>;

/** A family's fight as the solver takes it. */
export interface SolverProgram {
  readonly main: SolverBlock;
  readonly ranges: RangeAnalysis;
  readonly inputs: Inputs;
  readonly layout: Layout;
  readonly combatants: Combatants;
  /** The label of the loop over rounds. */
  readonly rounds: Label | undefined;
  /** The tables of the combatants' stats and tracks, but for those that are reported. */
  readonly unreported: readonly Table[];
}

const isSolvable = (block: Block): block is SolverBlock =>
  !someStep<Step>(block, ({ kind }) => kind === 'call' || kind === 'note' || kind === 'peak');

/** Undefined if the rules are too long for every call to be inlined. */
export function solverProgramOf(cells: readonly Cell[]): SolverProgram | undefined {
  const [inputs, layout] = [inputsOf(cells), new Layout(cells[0]!, mostEncounters(cells))];
  const stage = writeFight(cells, inputs, {
    isGeneric: false,
    Blows: BlowsByTarget,
    recorderFor: (stage) => new TallyRecorder(stage, layout, false),
  });
  return forSolver(stage, layout);
}

/** The program that has been written on a stage. Undefined if it is too long for every call to be inlined. */
export function forSolver(stage: Stage, layout: Layout): SolverProgram | undefined {
  const { b, combatants, rounds, rules, inputs, model } = stage;
  const { main, ranges } = runPasses(b.program(), PIPELINES.solved, { inliningBudget: LIMITS.exactSteps });
  const { reported } = model.ruleSet;
  const unreported = [...rules.storage].flatMap(([{ owner, name }, { table }]) =>
    owner === 'combatant' && !reported.includes(name) ? [table] : [],
  );
  return isSolvable(main) ? { main, ranges, inputs, layout, combatants, rounds, unreported } : undefined;
}
