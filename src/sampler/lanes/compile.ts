/** From a family of cells to a program that runs many fights in step, if lanes can run it. */
import { shareColumns } from '../../backend/lanes/columns.js';
import { toLanes } from '../../backend/lanes/emit.js';
import { guardsThatPay } from '../../backend/lanes/guards.js';
import { LANE_SHAPES } from '../../backend/lanes/opcodes.js';
import { Unvectorizable } from '../../backend/lanes/vectors.js';
import { BLOCK } from '../../backend/machine.js';
import { seatsFor } from '../../fight/stage.js';
import { type PassOptions, PIPELINES, runPasses } from '../../ir/passes/pipeline.js';
import { RECORDS } from '../../tally/layout.js';
import { type Compilable, generate, spreadOver } from '../compile.js';
import { LanesBuild } from './build.js';
import type { LanesBlueprint, LanesProgram } from './program.js';

/** Each lane's target costs a step for every seat that it might be, so crowds are quicker one fight at a time. */
const MOST_SEATS = 40;

/** Lanes have no calls. In longer rules they go so many ways that one fight at a time is as quick. */
const MOST_STEPS = 8000;

/** A trial is of so many fights from each of so many cells. Lanes are too narrow if more than this share are rerun. */
const TRIAL = { cells: 6, fights: 64, rerun: 0.1 };

/** Gives the share of the trial's fights that had to be run again. */
function runTrial(build: LanesBuild, { cells, inputs }: Compilable): number {
  const fights = new Int32Array(BLOCK);
  let rerun = 0;
  for (let trial = 0; trial < TRIAL.cells; trial++) {
    const cell = { inputs, place: spreadOver(cells.length, trial), keys: Int32Array.of(trial, 1) };
    // In a whole block nearly every chunk agrees on its coin, as do the first few.
    build.sort(cell.keys, 0, BLOCK, fights);
    if (trial % 2) fights.reverse();
    rerun += build.run(cell, fights, TRIAL.fights)?.length ?? TRIAL.fights;
  }
  return rerun / (TRIAL.cells * TRIAL.fights);
}

/** Gives up on rules that are too long, before the costliest passes. */
const giveUpOnCalls: PassOptions['after'] = (pass, { functions }) => {
  if (pass === 'inline' && functions.size > 0) throw new Unvectorizable('Not every call could be inlined.');
};

/** The family's program in each shape of lane that passes the trial, the narrowest first. */
export function* lanesPrograms(family: Compilable, mostRerun: number = TRIAL.rerun): Generator<LanesProgram> {
  try {
    const { program: generated, layout } = generate(family, 'lanes');
    const optimized = runPasses(generated, PIPELINES.lanes, { inliningBudget: MOST_STEPS, after: giveUpOnCalls });
    const { main, columns } = shareColumns(optimized, RECORDS.length);
    const counting = { columns, histograms: layout.histograms, records: RECORDS.length };
    for (const shape of LANE_SHAPES) {
      const emit = (guarded?: Set<number>) => toLanes({ ...optimized, main }, shape, counting, guarded);
      const shared = { lanes: shape.lanes, columns: columns.byCounter };
      const { binary, regions } = emit();
      const profiled = LanesBuild.of({ ...shared, binary });
      if (!profiled || runTrial(profiled, family) > mostRerun) continue;
      yield { ...shared, binary: emit(guardsThatPay(regions, profiled.ports.hits)).binary };
    }
  } catch (error) {
    if (!(error instanceof Unvectorizable)) throw error;
  }
}

export function compileLanes(family: Compilable): LanesBlueprint {
  const [first, second] = seatsFor(family.cells, false);
  const [program] = first + second <= MOST_SEATS ? lanesPrograms(family) : [];
  return { tier: 'lanes', program };
}
