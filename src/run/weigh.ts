import { chunk } from 'simple-statistics';
import type { WeighedStep, Weighing, Weight } from '../analysis/answers.js';
import { fightsFor } from '../analysis/effort.js';
import { differenceOf, type Evidence, estimateOf } from '../analysis/estimates.js';
import { evidenceOf, solvedEvidence } from '../analysis/results-of.js';
import { type Direction, type Factor, factorsOf, stepOf, type Written } from '../analysis/steps.js';
import { InputError, refuse } from '../base/diagnostics.js';
import type { Cell } from '../fight/cell.js';
import { FightFault } from '../sampler/fault.js';
import { withReplayCommand } from '../scenario/commands.js';
import type { Scenario } from '../scenario/scenario.js';
import { typedLeaf } from '../scenario/tree.js';
import { subjectOf } from './question.js';
import { type Hosted, type Runner, type RunOptions, withRunner } from './runner.js';

export interface WeighQuestion {
  /** Such as `party.dead`. */
  readonly metric: string;
}

/** A scenario's own `fights` is meant for a few cells, and there are dozens of steps, or hundreds. */
function usualFights(steps: number): number {
  return steps <= 50 ? 100_000 : steps <= 200 ? 25_000 : 10_000;
}

/** Each group runs the unchanged cell again. But a larger one is cut into such short pieces that it is slower still. */
const MOVES_IN_GROUP = 6;

const DIRECTIONS = ['down', 'up'] as const;

interface Perturbation {
  readonly path: string;
  readonly from: Written;
  readonly direction: Direction;
  readonly to: Written;
  readonly cell: Cell;
}

type Skip = Weighing['skipped'][number];

function skipFor({ path, to }: Pick<Perturbation, 'path' | 'to'>, { diagnostics }: InputError): Skip {
  return { path, to, reason: diagnostics[0]!.cause };
}

function movesOf(scenario: Scenario, { path, setting, value }: Factor, skipped: Skip[]): Perturbation[] {
  if (value === undefined) {
    skipped.push({ path, reason: `It follows the formula ${setting.formula}. Give it a value to weigh it.` });
    return [];
  }
  const from = typeof value === 'object' ? value.text : value;
  return DIRECTIONS.flatMap((direction) => {
    const to = stepOf(setting, value, direction);
    if (to === undefined) return [];
    try {
      return [{ path, from, direction, to, cell: scenario.with({ set: [`${path}=${to}`] }).cells[0]! }];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      skipped.push(skipFor({ path, to }, error));
      return [];
    }
  });
}

/** Evidence for the scenario's cell and then for each move. A move that breaks the rules is taken out of `moves`. */
async function sample(
  scenario: Scenario,
  fights: number,
  moves: Perturbation[],
  skipped: Skip[],
  runner: Runner,
): Promise<Evidence[]> {
  for (;;) {
    const cells = [scenario.cells[0]!, ...moves.map(({ cell }) => cell)];
    try {
      const places = moves.map((_, index) => index + 1);
      const groups = places.length > 0 ? chunk(places, MOVES_IN_GROUP) : [[]];
      const batches = groups.map((group) => ({ group: [0, ...group], from: 0, to: fights }));
      const sampled = await runner.sample({ cells, seed: scenario.seed }, batches);
      const tallies = [sampled[0]![0]!, ...sampled.flatMap((group) => group.slice(1))];
      return cells.map((cell, index) => evidenceOf(cell, cells[0]!, tallies[index]!));
    } catch (error) {
      if (!(error instanceof FightFault)) throw error;
      if (error.cell === 0) throw withReplayCommand(error, scenario);
      skipped.push(skipFor(moves.splice(error.cell - 1, 1)[0]!, error));
    }
  }
}

/** Likewise. A move that makes the fight too large to solve is taken out too. */
async function solve(base: Cell, moves: Perturbation[], skipped: Skip[], runner: Runner): Promise<Evidence[]> {
  const evidenceFor = async (cell: Cell): Promise<Evidence> => solvedEvidence(cell, (await runner.solve([cell]))[0]!);
  const evidence = [await evidenceFor(base)];
  for (const move of moves.splice(0)) {
    try {
      evidence.push(await evidenceFor(move.cell));
      moves.push(move);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      skipped.push(skipFor(move, error));
    }
  }
  return evidence;
}

function sizeOf({ steps }: Weight): number {
  return Math.max(...steps.map(({ difference }) => Math.abs(difference.value ?? 0)));
}

/** What one step up and down of each stat and option does to a metric, in the scenario's first variant. */
export async function weigh(whole: Scenario, question: WeighQuestion, options: Hosted<RunOptions>): Promise<Weighing> {
  const { scenario, cell, metric, answer } = subjectOf(whole, typedLeaf('--metric', question.metric));
  const { effort, overrides } = scenario;
  const skipped: Skip[] = [];
  const moves = factorsOf(cell).flatMap((factor) => movesOf(scenario, factor, skipped));

  const isAsked = overrides.fights !== undefined || overrides.precision !== undefined;
  const fights = Math.min(fightsFor(effort), isAsked ? Infinity : usualFights(moves.length));
  const [base, ...moved] = await withRunner(options, (runner) =>
    effort.kind === 'exact' ? solve(cell, moves, skipped, runner) : sample(scenario, fights, moves, skipped, runner),
  );

  const estimate = estimateOf(base!, metric);
  if (estimate.value === null)
    refuse(
      `${metric.name} ${metric.scope === 'measure' ? 'has no value in any fight' : 'is a share of nobody in this fight'}.`,
    );
  const weights = new Map<string, Weight & { steps: WeighedStep[] }>();
  for (const [index, { path, from, direction, to }] of moves.entries()) {
    if (!weights.has(path)) weights.set(path, { path, from, steps: [] });
    weights.get(path)!.steps.push({ direction, to, difference: differenceOf(moved[index]!, base!, metric) });
  }
  return { ...answer, fights, estimate, weights: [...weights.values()].sort((a, b) => sizeOf(b) - sizeOf(a)), skipped };
}
