/** From a family of cells to a lowered program, in either of two builds. Every fight goes the same way under both. */
import { type Counters, countersOf } from '../backend/counters.js';
import { type Lowered, lower } from '../backend/lower.js';
import { toWebAssembly } from '../backend/webassembly/emit.js';
import type { Binary } from '../backend/webassembly/instance.js';
import type { Cell } from '../fight/cell.js';
import { type Inputs, mostEncounters } from '../fight/inputs.js';
import { writeFight } from '../fight/schedule.js';
import { watchedProgram } from '../fight/watch.js';
import type { Profile } from '../ir/passes/if-conversion.js';
import { inlinedSize } from '../ir/passes/inline.js';
import { type PassOptions, PIPELINES, runPasses } from '../ir/passes/pipeline.js';
import type { Program } from '../ir/program.js';
import type { Analyzed } from '../ir/range-analysis.js';
import { BlowsInOrder, BlowsInStep } from '../state/blows.js';
import { Layout, RECORDS } from '../tally/layout.js';
import { TallyRecorder } from '../tally/recorder.js';
import { Engine, machineFor } from './engine.js';

/**
 * The `quick` build is generic: it takes no notice of the cells' stats, and so serves after any of them is changed.
 * It also narrates, and tells why a fight failed. The `optimized` one is specialized to the cells, and assumes that
 * whole numbers stay small. The `careful` one is for where they did not.
 */
export type Tier = 'quick' | 'optimized' | 'careful';

/** Past this many steps, V8 takes longer to optimize a fight than inlining is likely to save. */
export const INLINING_BUDGET = 20_000;

/** A profile is taken over this many fights, or until this many blocks have been entered. */
const PROFILE = { fights: 200, blocks: 10_000 };

/** A quick build has counters for this many encounters, or else for a power of it. */
const FEW_ENCOUNTERS = 32;

/** Cells that share a program, and their inputs. */
export interface Compilable {
  readonly cells: readonly Cell[];
  readonly inputs: Inputs;
  /** Whether a quick build lets its state be read. Such a build serves one replay, and is not kept. */
  readonly isWatched?: boolean;
}

export interface Compiled {
  readonly lowered: Lowered;
  readonly binary: Binary;
  readonly counters: Counters;
  /** How many steps inlining would make of it, which is what optimizing it costs. */
  readonly size: number;
}

export function encountersFor(cells: readonly Cell[], tier: Tier | 'lanes'): number {
  const most = mostEncounters(cells);
  return tier !== 'quick' || most === 0 ? most : most <= FEW_ENCOUNTERS ? FEW_ENCOUNTERS : FEW_ENCOUNTERS ** 2;
}

/** The place of the cell for each of a trial's draws, which fall evenly however many are made. */
export const spreadOver = (cells: number, draw: number): number => Math.floor(((draw * Math.SQRT1_2) % 1) * cells);

/** Thrown to end a trial at a fight that fails. */
const FAILED = Symbol('failed');

/** Watches a few fights from across the cells. */
function profileOf(program: Analyzed, { cells, inputs }: Compilable, layout: Layout): Profile {
  const { histograms } = layout;
  const lowered = lower(program, {
    counters: countersOf(program),
    histograms,
    records: RECORDS.length,
    isProfiled: true,
  });
  const trial = new Engine(machineFor(toWebAssembly(lowered), () => lowered));
  const hits = trial.port('hits').subarray(0, lowered.profiled.length) as Float64Array;
  const keys = Int32Array.of(1, 2);
  const embedder = {
    spill: () => {},
    fail: () => {
      throw FAILED;
    },
  };
  try {
    for (let fight = 0; fight < PROFILE.fights && hits.reduce((a, b) => a + b, 0) < PROFILE.blocks; fight++) {
      trial.load(inputs, spreadOver(cells.length, fight), keys);
      trial.run(fight, fight + 1, embedder);
    }
  } catch (error) {
    if (error !== FAILED) throw error;
  }
  return new Map(lowered.profiled.map((block, place) => [block, hits[place]!]));
}

/** The program as it is generated, and whether it is narrating. */
export function generate({ cells, inputs, isWatched }: Compilable, tier: Tier | 'lanes') {
  const layout = new Layout(cells[0]!, encountersFor(cells, tier));
  const stage = writeFight(cells, inputs, {
    isGeneric: tier === 'quick',
    isWatched,
    inStep: tier === 'lanes',
    trees: tier === 'optimized' ? 'assumed' : tier === 'careful' ? 'sure' : undefined,
    Blows: tier === 'lanes' ? BlowsInStep : BlowsInOrder,
    recorderFor: (stage) => new TallyRecorder(stage, layout, true),
  });
  const written: Program = isWatched ? watchedProgram(stage) : stage.b.program();
  const program = stage.tournaments?.keptUp(written) ?? written;
  return { program, layout, narrating: tier === 'quick' ? stage.story.isTold : undefined };
}

/** `after` is told of the program after each pass. */
export function compile(family: Compilable, tier: Tier, after?: PassOptions['after']): Compiled {
  const { program: generated, layout, narrating } = generate(family, tier);
  const passes =
    tier === 'quick'
      ? PIPELINES.quick
      : PIPELINES.optimized.filter((pass) => tier === 'optimized' || pass !== 'assume');
  const profile = (program: Analyzed): Profile => profileOf(program, family, layout);
  const program = runPasses(generated, passes, { inliningBudget: INLINING_BUDGET, profile, after });
  const counters = countersOf(program);
  const lowered = lower(program, { counters, histograms: layout.histograms, records: RECORDS.length, narrating });
  return { lowered, binary: toWebAssembly(lowered), counters, size: inlinedSize(program) };
}
