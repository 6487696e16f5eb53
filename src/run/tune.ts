import type { TriedSetting, TunedPoint, Tuning, TuningTable } from '../analysis/answers.js';
import { areIdentical } from '../analysis/changes.js';
import { fightsFor } from '../analysis/effort.js';
import { estimateOf } from '../analysis/estimates.js';
import { type Estimate, OF_NOBODY } from '../analysis/results.js';
import { BRISK, type Probe, SURE_Z, search, THOROUGH, type Thoroughness } from '../analysis/search.js';
import { type SearchSpace, searchSpaceOf, variedPath } from '../analysis/settings.js';
import type { Written } from '../analysis/steps.js';
import { tieBreakerOf } from '../analysis/tie-breaker.js';
import { refuse } from '../base/diagnostics.js';
import { LIMITS } from '../base/limits.js';
import type { Cell } from '../fight/cell.js';
import { holding } from '../scenario/grid.js';
import { Memo } from '../scenario/memo.js';
import { MetricFinder, readFigure, shapeOf } from '../scenario/metric-names.js';
import { partOf } from '../scenario/numbers.js';
import type { Scenario } from '../scenario/scenario.js';
import { type Leaf, typedLeaf } from '../scenario/tree.js';
import type { Metric } from '../tally/metrics.js';
import { type Candidate, Candidates } from './candidates.js';
import { metricIn, subjectOf } from './question.js';
import { type Hosted, type RunOptions, withRunner } from './runner.js';

export interface TuneQuestion {
  /** Such as `sides.orcs.orc=1..12`, `options.grit=0..3 by 0.5` or `combatants.orc.damage=1d4,1d6,1d8`. */
  readonly vary: string;
  /** Such as `party.dead=5%` or `rounds=4`. */
  readonly target: string;
}

/** The two halves of `NAME=VALUE`. */
function halvesOf(flag: string, text: string, example: string): [name: Leaf, value: Leaf] {
  const whole = typedLeaf(flag, text);
  // The = of dice such as 6d10cs>=7 belongs to the value.
  const equals = whole.text.search(/(?<![<>])=[^=]/);
  if (equals < 1) refuse(`${flag} takes a name, "=" and a value.`, whole.at, `For example: ${flag} ${example}`);
  return [partOf(whole, 0, equals), partOf(whole, equals + 1)];
}

function readQuestion(whole: Scenario, question: TuneQuestion) {
  const [pathName, range] = halvesOf('--vary', question.vary, 'sides.orcs.orc=1..12');
  const [metricName, figure] = halvesOf('--target', question.target, 'party.wins=50%');
  const varied = variedPath(whole.path(pathName.text, '--vary'), range);
  const [path, settings] = [varied.text, searchSpaceOf(range, varied)];
  const subject = subjectOf(whole, metricName, { [path]: settings.at(0) });
  const setAt = (index: number): string => `${path}=${settings.at(index)}`;
  return { ...subject, pathName, path, settings, setAt, metricName, target: readFigure(figure, subject.metric) };
}

/** Settings that are looked at before a path is said to change nothing. */
const MOST_COMPARED = 65;

/** `cellsAt` gives a setting's cell at each point that is searched. A table may end as it begins, so the ends are not enough. */
function checkMatters(path: Leaf, { count }: SearchSpace, cellsAt: (index: number) => readonly Cell[]): void {
  const firsts = cellsAt(0);
  const matters = (index: number): boolean => cellsAt(index).some((cell, at) => !areIdentical(firsts[at]!, cell));
  for (let index = count - 1; index > Math.max(0, count - MOST_COMPARED); index--) if (matters(index)) return;
  const mend = 'Vary a head-count, an option of its rules, or a stat of someone who is on a side.';
  refuse(`${path.text} has no effect in variant "${firsts[0]!.variant}".`, path.at, mend);
}

interface Aim {
  readonly settings: SearchSpace;
  readonly metricName: Leaf;
  readonly target: number;
  readonly most: number;
  readonly thoroughness: Thoroughness;
}

/** The search with this number. */
async function searchAt(number: number, candidates: Candidates, aim: Aim): Promise<Omit<TunedPoint, 'sweep'>> {
  const { settings, metricName, target, most, thoroughness } = aim;
  // Each setting's own rules say whether it has the metric, since the rules may be what is varied.
  const metrics = new Memo<Metric>();
  const metricOf = ({ cell }: Candidate): Metric => metrics.get(shapeOf(cell!), () => metricIn(cell!, metricName));
  const estimateAt = (candidate: Candidate, z?: number): Estimate =>
    estimateOf(candidate.evidence!, metricOf(candidate), z);
  const prober = async (indexes: readonly number[]): Promise<Probe[]> => {
    const chosen = indexes.map((index) => candidates.at(number, index));
    await candidates.advance(chosen);
    return chosen.map((candidate) => {
      const fights = candidate.tally?.fights ?? 0;
      return {
        index: candidate.index,
        estimate: estimateAt(candidate, SURE_Z),
        fights,
        isSpent: fights === most,
        tieBreaker: tieBreakerOf(candidate.evidence!, metricOf(candidate)),
      };
    });
  };
  const { probes, brackets, nearest, rivals } = await search(settings.count, target, prober, thoroughness);
  const settingOf = ({ index }: Probe): Written => settings.at(index);
  const trialOf = (probe: Probe): TriedSetting => ({
    setting: settingOf(probe),
    fights: probe.fights,
    estimate: estimateAt(candidates.at(number, probe.index)),
  });
  return {
    setting: nearest ? settingOf(nearest) : null,
    estimate: nearest ? trialOf(nearest).estimate : OF_NOBODY,
    rivals: rivals.toSorted((a, b) => a.index - b.index).map(settingOf),
    reachable: brackets.length > 0,
    crossings: brackets.map(({ before, meeting, after }) => ({
      before: before ? settingOf(before) : null,
      after: after ? settingOf(after) : null,
      meeting: meeting.map(settingOf),
    })),
    tried: probes.map(trialOf),
  };
}

function refuseEmpty({ name, scope }: Metric): never {
  return refuse(`${name} ${scope === 'measure' ? 'is without a value' : 'is a share of nobody'} at every setting.`);
}

/**
 * Finds the setting at which a metric comes nearest to a target, in the scenario's first variant.
 * The scenario's `fights` is the most that any one setting gets.
 */
export async function tune(whole: Scenario, question: TuneQuestion, options: Hosted<RunOptions>): Promise<Tuning> {
  const { scenario, metric, answer, pathName, path, settings, setAt, metricName, target } = readQuestion(
    whole,
    question,
  );
  const scenarioOf = ({ index }: Pick<Candidate, 'index'>): Scenario => scenario.with({ set: [setAt(index)] });
  const cellsOf = (some: readonly Pick<Candidate, 'index'>[]): Cell[] => some.map((one) => scenarioOf(one).cells[0]!);
  checkMatters(pathName, settings, (index) => cellsOf([{ index }]));
  const most = fightsFor(scenario.effort);
  const [found] = await withRunner(options, (runner) => {
    const candidates = new Candidates(
      { seed: scenario.seed, first: THOROUGH.firstFights, most, cellsOf, scenarioOf },
      runner,
    );
    return candidates.together([
      () => searchAt(0, candidates, { settings, metricName, target, most, thoroughness: THOROUGH }),
    ]);
  });
  const { setting, tried, ...rest } = found!;
  return { ...answer, path, target, setting: setting ?? refuseEmpty(metric), ...rest, settings: settings.count, tried };
}

/** A scenario's own `fights` is meant for one figure at each point, and a search tries many. */
function usualFights(points: number): number {
  return points <= 20 ? 256_000 : points <= 50 ? 64_000 : points <= 100 ? 16_000 : 8_000;
}

/** Does what `tune` does at every point of the sweep, but for any that is along the varied path. */
export async function tuneEach(
  whole: Scenario,
  question: TuneQuestion,
  options: Hosted<RunOptions>,
): Promise<TuningTable> {
  const { metric, answer, pathName, path, settings, setAt, metricName, target } = readQuestion(whole, question);
  const scenario = whole.with(holding(whole, { [path]: settings.at(0) }));
  const { cells, seed, effort, overrides } = scenario;
  if (scenario.sweep.length === 0) {
    const mend = 'Add a sweep of something other than what is varied, as in sweep: { sides.foes: each monster }';
    refuse('--each searches at every point of a sweep, and there is none.', undefined, mend);
  }
  if (cells.length > LIMITS.tunedPoints) {
    const [size, limit] = [cells.length, LIMITS.tunedPoints].map((count) => count.toLocaleString('en'));
    refuse(`This sweep has ${size} points: the limit for --each is ${limit}.`, undefined, 'Hold a path with --at.');
  }
  const finder = new MetricFinder(cells);
  const lacking = cells.find((_, index) => !finder.has(index, metric.name));
  if (lacking) {
    const place = Object.values(lacking.sweep).join(', ');
    refuse(`There is no ${metric.name} at ${place}.`, metricName.at, 'Choose a metric that every point has.');
  }
  const cellsOf = (some: readonly Pick<Candidate, 'search' | 'index'>[]): Cell[] =>
    scenario.varied(some.map(({ search, index }) => ({ cell: search, set: setAt(index) })));
  checkMatters(pathName, settings, (index) =>
    index === 0 ? cells : cellsOf(cells.map((_, search) => ({ search, index }))),
  );
  const scenarioOf = ({ search, index }: Candidate): Scenario =>
    whole.with(holding(whole, { ...cells[search]!.sweep, [path]: settings.at(index) }));

  const isAsked = overrides.fights !== undefined || effort.kind === 'precision';
  const most = Math.min(fightsFor(effort), isAsked ? Infinity : usualFights(cells.length));
  const aim = { settings, metricName, target, most, thoroughness: BRISK };
  const found = await withRunner(options, (runner) => {
    const candidates = new Candidates({ seed, first: BRISK.firstFights, most, cellsOf, scenarioOf }, runner);
    return candidates.together(cells.map((_, number) => () => searchAt(number, candidates, aim)));
  });
  if (found.every(({ setting }) => setting === null)) refuseEmpty(metric);
  const { sweep: _, ...common } = answer;
  const points = found.map((point, index) => ({ sweep: cells[index]!.sweep, ...point }));
  return { ...common, path, target, settings: settings.count, points };
}
