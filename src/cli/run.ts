import { Mistakes, printable, refuse } from '../base/diagnostics.js';
import type { Files } from '../base/source.js';
import { nodeHost } from '../node/host.js';
import { loadScenario } from '../node/load.js';
import { isFolder, realPath } from '../node/paths.js';
import type { ShardNumber } from '../node/shard-file.js';
import { watch } from '../node/watch.js';
import { run } from '../run/run.js';
import { Runner, type RunOptions, withRunner } from '../run/runner.js';
import type { Scenario } from '../scenario/scenario.js';
import { overridesOf, type ScenarioFlags } from './flags.js';
import { type OutputFlags, present } from './present.js';
import { runnerOptions } from './runner-options.js';
import { complain, print, remark } from './terminal.js';

interface RunFlags extends ScenarioFlags, OutputFlags {
  readonly watch?: boolean;
  readonly shard?: ShardNumber;
}

async function scenariosAt(path: string): Promise<readonly string[]> {
  if (!isFolder(path)) return [path];
  const { scenarios } = (await import('../node/find-scenarios.js')).findScenarios(path);
  return scenarios.length > 0 ? scenarios : refuse(`There is no scenario in ${path}.`);
}

/** Every file is read before any is run, so that a mistake in the last costs no waiting. */
async function loadAll(paths: readonly string[], flags: RunFlags, files?: Files): Promise<Scenario[]> {
  const mistakes = new Mistakes();
  const named = await Promise.all(paths.map(scenariosAt));
  const distinct = new Map(named.flat().map((path) => [realPath(path), path])).values();
  const scenarios = [...distinct].flatMap(
    (path) => mistakes.attempt(() => loadScenario(path, overridesOf(flags), files)) ?? [],
  );
  mistakes.throwIfAny();
  for (const notice of new Set(scenarios.flatMap(({ notices }) => notices))) remark(notice);
  return scenarios;
}

function runAll(scenarios: readonly Scenario[], flags: RunFlags, shared: RunOptions = {}): Promise<void> {
  const options = { ...runnerOptions(flags), ...shared, host: nodeHost };
  if (scenarios.length === 1) return present(scenarios, (scenario) => run(scenario, options), flags);
  return withRunner(options, (runner) =>
    present(scenarios, (scenario) => run(scenario, { host: nodeHost, runner }), flags),
  );
}

async function runPart(paths: readonly string[], flags: RunFlags, shard: ShardNumber): Promise<void> {
  const [scenario, another] = await loadAll(paths, flags);
  if (another) refuse('A shard is part of one scenario.', undefined, 'Run --shard once for each file.');
  const { runShard } = await import('../node/shards.js');
  const path = await runShard(scenario!, { ...shard, out: flags.out, onNotice: remark, ...runnerOptions(flags) });
  print(`Shard: ${printable(path)}`);
}

async function keepRunning(paths: readonly string[], flags: RunFlags): Promise<void> {
  const runner = new Runner(runnerOptions(flags));
  let open = flags.open ?? false;
  const pages =
    open && !flags.json ? new (await import('../node/watched-pages.js')).WatchedPages(flags.out, paths[0]!) : undefined;
  const again = async (files: Files, signal: AbortSignal): Promise<void> => {
    await pages?.begin();
    try {
      await runAll(
        await loadAll(paths, flags, files),
        { ...flags, open, editPage: pages?.watching },
        { runner, signal },
      );
    } catch (error) {
      if (!signal.aborted) await pages?.fail(error instanceof Error ? error.message : String(error));
      throw error;
    }
    await pages?.finish();
    open = false;
  };
  return watch(again, {
    folders: paths,
    onError: complain,
    onWait: () => remark('\nWatching for changes. Ctrl-C stops.\n'),
  });
}

export default async function runCommand(paths: readonly string[], flags: RunFlags): Promise<void> {
  if (flags.shard) return runPart(paths, flags, flags.shard);
  return flags.watch ? keepRunning(paths, flags) : runAll(await loadAll(paths, flags), flags);
}
