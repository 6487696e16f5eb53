/** From a family of cells to a program that runs many fights in step, if lanes can run it. */
import { countersOf } from '../../backend/counters.js';
import { toLanes } from '../../backend/lanes/emit.js';
import { LANE_SHAPES, type LaneShape } from '../../backend/lanes/opcodes.js';
import { unitsOf } from '../../backend/lanes/units.js';
import { Unvectorizable } from '../../backend/lanes/vectors.js';
import { BLOCK } from '../../backend/machine.js';
import type { Binary } from '../../backend/webassembly/instance.js';
import { toss } from '../../fight/initiative.js';
import { Stage, seatsFor } from '../../fight/stage.js';
import { PIPELINES, runPasses } from '../../ir/passes/pipeline.js';
import type { Analyzed } from '../../ir/range-analysis.js';
import { BlowsInOrder } from '../../state/blows.js';
import { type Layout, RECORDS } from '../../tally/layout.js';
import { TallyRecorder } from '../../tally/recorder.js';
import { type Compilable, generate, spreadOver } from '../compile.js';
import { LanesBuild } from './build.js';
import type { LanesBlueprint, LanesProgram } from './program.js';

/** Each lane's target costs a step for every seat that it might be, so crowds are quicker one fight at a time. */
const MOST_SEATS = 40;

/** Lanes have no calls, and their code is several times the size of the scalar path's. */
const MOST_STEPS = 12_000;

/** A trial is of so many fights from each of so many cells. Lanes are too narrow if more than this share are rerun. */
const TRIAL = { cells: 6, fights: 64, rerun: 0.1 };

function emit(program: Analyzed, shape: LaneShape, layout: Layout): Pick<LanesProgram, 'binary' | 'columns' | 'units'> {
  const counters = countersOf(program);
  const sorted = [...counters.keys()].sort((a, b) => a - b);
  const columns = new Map(sorted.map((counter, place) => [counter, RECORDS.length + place]));
  const units = unitsOf(program.main, program.ranges);
  const counting = { counters, columns, units, histograms: layout.histograms, records: RECORDS.length };
  return { binary: toLanes(program, shape, counting), columns, units };
}

function coinOf({ cells, inputs }: Compilable, layout: Layout): Binary {
  const recorderFor = (stage: Stage): TallyRecorder => new TallyRecorder(stage, layout, false);
  const stage = new Stage(cells, inputs, { isGeneric: false, Blows: BlowsInOrder, recorderFor });
  stage.b.emit({ kind: 'add', index: 0, value: toss(stage) });
  return emit(runPasses(stage.b.program(), PIPELINES.lanes, { inliningBudget: 0 }), LANE_SHAPES[0]!, layout).binary;
}

/** The family's program in each shape of lane, the narrowest first. */
export function* lanesPrograms(family: Compilable): Generator<LanesProgram> {
  const { program: generated, layout } = generate(family, 'lanes');
  const program = runPasses(generated, PIPELINES.lanes, { inliningBudget: MOST_STEPS });
  for (const shape of LANE_SHAPES) {
    try {
      yield { ...emit(program, shape, layout), lanes: shape.lanes, coin: coinOf(family, layout) };
    } catch (error) {
      if (!(error instanceof Unvectorizable)) throw error;
    }
  }
}

function passesTrial(program: LanesProgram, { cells, inputs }: Compilable): boolean {
  const build = LanesBuild.of(program);
  const fights = Int32Array.from({ length: BLOCK }, (_, fight) => fight);
  let rerun = 0;
  for (let trial = 0; build && trial < TRIAL.cells; trial++) {
    const cell = { inputs, place: spreadOver(cells.length, trial), keys: Int32Array.of(trial, 1) };
    rerun += build.run(cell, fights, TRIAL.fights)?.length ?? TRIAL.fights;
  }
  return build !== undefined && rerun <= TRIAL.rerun * TRIAL.cells * TRIAL.fights;
}

export function compileLanes(family: Compilable): LanesBlueprint {
  const [first, second] = seatsFor(family.cells, false);
  for (const program of first + second <= MOST_SEATS ? lanesPrograms(family) : []) {
    if (passesTrial(program, family)) return { tier: 'lanes', program };
  }
  return { tier: 'lanes', program: undefined };
}
