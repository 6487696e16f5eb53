import { globSync, isDynamicPattern } from 'tinyglobby';
import { fightsFor } from '../analysis/effort.js';
import { InputError, Mistakes, refuse } from '../base/diagnostics.js';
import { addGroups } from '../run/backlog.js';
import { type Run, sampledRun } from '../run/run.js';
import { samplerFor } from '../run/task.js';
import { isBundled, memoryFiles } from '../scenario/files.js';
import { loadScenario, rebuildScenario } from '../scenario/load.js';
import type { Scenario } from '../scenario/scenario.js';
import type { Tally } from '../tally/tally.js';
import { diskFiles } from './disk.js';
import { filesUnder } from './find-scenarios.js';
import { isFolder, isTaken } from './paths.js';
import { digest, readShard, type Shard } from './shard-file.js';
import { BUILD, batchesOf, runIdOf } from './shards.js';

const MOST_LISTED = 20;

type LabeledShard = Omit<Shard, 'tallies'> & { readonly path: string };

/** The first shard of the run that most belong to, once all of that run's are there, and no others. */
function checkSet(labels: readonly LabeledShard[], mistakes: Mistakes): LabeledShard {
  const sizes = new Map<string, number>();
  for (const { runId } of labels) sizes.set(runId, (sizes.get(runId) ?? 0) + 1);
  const first = labels.reduce((best, label) => (sizes.get(label.runId)! > sizes.get(best.runId)! ? label : best));
  const found = new Map<number, LabeledShard>();
  for (const label of labels) {
    const { path, index, count, runId } = label;
    if (runId !== first.runId) {
      const mend = 'All shards need the same scenario, rules, flags and number of shards.';
      mistakes.add({ cause: `${path} is from a different run than ${first.path}.`, mend });
    } else if (found.has(index)) {
      mistakes.add({ cause: `${path} repeats shard ${index}/${count}, already given as ${found.get(index)!.path}.` });
    } else found.set(index, label);
  }
  const missing = Array.from({ length: first.count }, (_, index) => index + 1).filter((index) => !found.has(index));
  if (missing.length > 0) {
    const list = missing.slice(0, MOST_LISTED).map((index) => `${index}/${first.count}`);
    const more = missing.length > MOST_LISTED ? ` and ${missing.length - MOST_LISTED} more` : '';
    mistakes.add({ cause: `Missing shard${missing.length > 1 ? 's' : ''} ${list.join(', ')}${more}.` });
  }
  mistakes.throwIfAny();
  return found.get(1)!;
}

const SHARD_NAME = /\.shard-\d+-of-\d+\.json$/;

/** A folder stands for the shards under it. Patterns are expanded here, since Windows' shells pass them on. */
function shardsAt(path: string): string[] {
  if (isFolder(path)) {
    const found = filesUnder(path).filter((file) => SHARD_NAME.test(file));
    return found.length > 0 ? found : refuse(`There is no shard in ${path}.`);
  }
  const pattern = path.replaceAll('\\', '/');
  if (isTaken(path) || !isDynamicPattern(pattern)) return [path];
  const matches = globSync(pattern, { onlyFiles: false, expandDirectories: false }).sort();
  return matches.length > 0 ? matches.flatMap(shardsAt) : refuse(`No file matches ${path}.`);
}

const UPGRADE =
  'Make those changes in your own files, and run the shards again. Or merge them with the version that ran them.';

/** The user's files as the shard holds them, with today's bundled rules: the earlier ones may need an earlier engine. */
function upgraded({ path, sources, overrides }: LabeledShard): Scenario {
  const { read } = memoryFiles(sources.filter((source) => !isBundled(source)));
  try {
    return loadScenario(sources[0]!.path, { ...diskFiles(), read }, overrides);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const cause = `${path} is from another version of Woundlab, and this one refuses the files in it, as shown above.`;
    throw new InputError([...error.diagnostics, { cause, mend: UPGRADE }]);
  }
}

/** Builds differ in how they name a run, so each shard is given the name that this one would give it. */
function upgradedSet(labels: readonly LabeledShard[], mistakes: Mistakes): Scenario {
  const scenarios = new Map<string, Scenario>();
  const scenarioOf = (label: LabeledShard): Scenario => {
    const key = digest([label.build, label.runId]);
    if (!scenarios.has(key)) scenarios.set(key, upgraded(label));
    return scenarios.get(key)!;
  };
  const renamed = labels.map((label) => ({ ...label, runId: runIdOf(scenarioOf(label), label.count) }));
  const { path } = checkSet(renamed, mistakes);
  const scenario = scenarioOf(labels.find((label) => label.path === path)!);
  const notice = `${labels.find(({ build }) => build !== BUILD)!.path} is from another version of Woundlab, so all the fights are run again with this one and its bundled rules.`;
  return { ...scenario, notices: [notice, ...scenario.notices] };
}

/** A whole set of shards. It has no tallies if any is from another build: the fights must then be run again. */
export function readShards(paths: readonly string[]): { scenario: Scenario; tallies?: Tally[][] } {
  if (paths.length === 0) refuse('There are no shards to merge.');
  const mistakes = new Mistakes();
  const labels: LabeledShard[] = [];
  const sums: Tally[][] = [];
  for (const path of paths.flatMap((given) => mistakes.attempt(() => shardsAt(given)) ?? [])) {
    const shard = mistakes.attempt(() => readShard(path, BUILD));
    if (!shard) continue;
    const { tallies, ...label } = shard;
    labels.push({ ...label, path });
    if (label.runId !== labels[0]!.runId) continue;
    for (const [point, group] of tallies.entries())
      if (group.length > 0) sums[point] = addGroups(sums[point] ?? [], group);
  }
  if (labels.length === 0) mistakes.throwIfAny();
  if (labels.some(({ build }) => build !== BUILD)) return { scenario: upgradedSet(labels, mistakes) };
  const { sources, overrides } = checkSet(labels, mistakes);
  return { scenario: rebuildScenario(sources, overrides), tallies: sums };
}

function sampleHere(scenario: Scenario): Tally[][] {
  const batches = batchesOf(scenario, fightsFor(scenario.effort), { index: 1, count: 1 });
  const sampler = samplerFor(scenario);
  for (const family of sampler.families) family.switchTo('optimized');
  return batches.map(({ group, from, to }) => sampler.sample(group, from, to));
}

/**
 * Joins the shards of one run, in any order, into what one machine would have given.
 * Those of another build are run again on this thread, and the scenario's `notices` say so.
 */
export function merge(paths: readonly string[]): Run {
  const { scenario, tallies = sampleHere(scenario) } = readShards(paths);
  return sampledRun(scenario, tallies);
}
