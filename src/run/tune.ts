import type { TriedSetting, Tuning } from '../analysis/answers.js';
import { areIdentical } from '../analysis/changes.js';
import { fightsFor } from '../analysis/effort.js';
import { type Evidence, estimateOf } from '../analysis/estimates.js';
import type { Estimate } from '../analysis/results.js';
import { evidenceOf, solvedEvidence } from '../analysis/results-of.js';
import { type Probe, SURE_Z, search } from '../analysis/search.js';
import { type SearchSpace, searchSpaceOf } from '../analysis/settings.js';
import type { Written } from '../analysis/steps.js';
import { tieBreakerOf } from '../analysis/tie-breaker.js';
import { refuse } from '../base/diagnostics.js';
import type { Cell } from '../fight/cell.js';
import { FightFault } from '../sampler/fault.js';
import { withReplayCommand } from '../scenario/commands.js';
import { readFigure } from '../scenario/metric-names.js';
import { partOf } from '../scenario/numbers.js';
import type { Scenario } from '../scenario/scenario.js';
import { type Leaf, typedLeaf } from '../scenario/tree.js';
import { GRAIN } from '../tally/grain.js';
import { addTallies, type Tally } from '../tally/tally.js';
import { metricIn, subjectOf } from './question.js';
import { type Hosted, type Runner, type RunOptions, withRunner } from './runner.js';
import type { Job } from './task.js';

export interface TuneQuestion {
  /** Such as `sides.orcs.orc=1..12`, `options.grit=0..3 by 0.5` or `combatants.orc.damage=1d4,1d6,1d8`. */
  readonly vary: string;
  /** Such as `party.dead=5%` or `rounds=4`. */
  readonly target: string;
}

interface Candidate {
  readonly scenario: Scenario;
  readonly cell: Cell;
  /** Its place in the job. */
  readonly place: number;
  tally?: Tally;
  evidence?: Evidence;
}

const FIRST_FIGHTS = 1_000;
const GROWTH = 4;

/** The settings tried so far, and the fights that each has had. */
class Candidates {
  readonly all = new Map<number, Candidate>();
  private readonly scenarioAt: (index: number) => Scenario;
  private readonly runner: Runner;
  private job: Job;

  constructor(scenarioAt: (index: number) => Scenario, seed: string, runner: Runner) {
    this.scenarioAt = scenarioAt;
    this.runner = runner;
    this.job = { cells: [], seed };
  }

  at(index: number): Candidate {
    let candidate = this.all.get(index);
    if (!candidate) {
      const scenario = this.scenarioAt(index);
      candidate = { scenario, cell: scenario.cells[0]!, place: this.all.size };
      this.all.set(index, candidate);
    }
    return candidate;
  }

  async solve(chosen: readonly Candidate[]): Promise<void> {
    const solutions = await this.runner.solve(chosen.map(({ cell }) => cell));
    for (const [at, candidate] of chosen.entries()) candidate.evidence = solvedEvidence(candidate.cell, solutions[at]!);
  }

  /** Gives each its first fights, or its next, up to `most`. */
  async sample(chosen: readonly Candidate[], most: number): Promise<void> {
    const all = [...this.all.values()];
    // A job is compiled once, so it is kept until a setting is added.
    if (all.length > this.job.cells.length) this.job = { ...this.job, cells: all.map(({ cell }) => cell) };
    const batches = chosen.map(({ place, tally }) => {
      const from = tally?.fights ?? 0;
      return { group: [place], from, to: Math.min(most, from * GROWTH || Math.ceil(FIRST_FIGHTS / GRAIN) * GRAIN) };
    });
    const sampled = await this.runner.sample(this.job, batches).catch((error: unknown) => {
      throw error instanceof FightFault ? withReplayCommand(error, all[error.cell]!.scenario, 0) : error;
    });
    for (const [at, candidate] of chosen.entries()) {
      const more = sampled[at]![0]!;
      candidate.tally = candidate.tally ? addTallies(candidate.tally, more) : more;
      candidate.evidence = evidenceOf(candidate.cell, candidate.cell, candidate.tally);
    }
  }
}

/** The two halves of `NAME=VALUE`. */
function halvesOf(flag: string, text: string, example: string): [name: Leaf, value: Leaf] {
  const whole = typedLeaf(flag, text);
  // The = of dice such as 6d10cs>=7 belongs to the value.
  const equals = whole.text.search(/(?<![<>])=[^=]/);
  if (equals < 1) refuse(`${flag} takes a name, "=" and a value.`, whole.at, `For example: ${flag} ${example}`);
  return [partOf(whole, 0, equals), partOf(whole, equals + 1)];
}

function checkMatters(path: Leaf, settings: SearchSpace, candidates: Candidates): void {
  const [first, last] = [0, settings.count - 1].map((index) => candidates.at(index).cell);
  if (areIdentical(first!, last!)) {
    const mend = 'Vary a head-count, an option of its rules, or a stat of someone who is on a side.';
    refuse(`${path.text} has no part in variant "${first!.variant}".`, path.at, mend);
  }
}

/**
 * Finds the setting at which a metric comes nearest to a target, in the scenario's first variant.
 * The scenario's `fights` is the most that any one setting gets.
 */
export async function tune(whole: Scenario, question: TuneQuestion, options: Hosted<RunOptions>): Promise<Tuning> {
  const [pathName, range] = halvesOf('--vary', question.vary, 'sides.orcs.orc=1..12');
  const [metricName, figure] = halvesOf('--target', question.target, 'party.wins=50%');
  const varied = whole.path(pathName.text, '--vary');
  const path = varied.text;
  const settings = searchSpaceOf(range, varied);
  const { scenario, metric, answer } = subjectOf(whole, metricName, { [path]: settings.at(0) });
  const target = readFigure(figure, metric);
  // Each setting's own rules say whether it has the metric, since the rules may be what is varied.
  const estimateAt = ({ cell, evidence }: Candidate, z?: number): Estimate =>
    estimateOf(evidence!, metricIn(cell, metricName), z);
  const { effort, seed } = scenario;
  const most = fightsFor(effort);

  return withRunner(options, async (runner) => {
    const candidates = new Candidates(
      (index) => scenario.with({ set: [`${path}=${settings.at(index)}`] }),
      seed,
      runner,
    );
    checkMatters(pathName, settings, candidates);
    const { probes, brackets, nearest, rivals } = await search(settings.count, target, async (indexes) => {
      const chosen = indexes.map((index) => candidates.at(index));
      await (effort.kind === 'exact' ? candidates.solve(chosen) : candidates.sample(chosen, most));
      return chosen.map((candidate, at) => {
        const fights = candidate.tally?.fights ?? 0;
        return {
          index: indexes[at]!,
          estimate: estimateAt(candidate, SURE_Z),
          fights,
          isSpent: fights === most,
          tieBreaker: tieBreakerOf(candidate.evidence!, metricIn(candidate.cell, metricName)),
        };
      });
    });
    if (!nearest)
      refuse(
        `${metric.name} ${metric.scope === 'measure' ? 'is without a value' : 'is a share of nobody'} at every setting.`,
      );

    const settingOf = ({ index }: Probe): Written => settings.at(index);
    const trialOf = (probe: Probe): TriedSetting => ({
      setting: settingOf(probe),
      fights: probe.fights,
      estimate: estimateAt(candidates.at(probe.index)),
    });
    return {
      ...answer,
      path,
      target,
      setting: settingOf(nearest),
      estimate: trialOf(nearest).estimate,
      rivals: rivals.toSorted((a, b) => a.index - b.index).map(settingOf),
      reachable: brackets.length > 0,
      crossings: brackets.map(({ before, meeting, after }) => ({
        before: before ? settingOf(before) : null,
        after: after ? settingOf(after) : null,
        meeting: meeting.map(settingOf),
      })),
      settings: settings.count,
      tried: probes.map(trialOf),
    };
  });
}
