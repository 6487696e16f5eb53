import { readFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { fightsFor } from '../analysis/effort.js';
import { InputError, refuse } from '../base/diagnostics.js';
import { baselinePathOf } from '../gate/baseline-file.js';
import type { Broken } from '../gate/result.js';
import { type Planned, readBaseline } from '../run/check.js';
import type { Overrides, Scenario } from '../scenario/scenario.js';
import { findScenarios, orphansAbove, orphansBeside } from './find-scenarios.js';
import { loadScenario } from './load.js';
import { attempt, isTaken, realPath } from './paths.js';

export interface CheckPlan {
  readonly entries: readonly (Planned | Broken)[];
  /** YAML and JSON files that are no scenario, and that no scenario uses. */
  readonly skipped: readonly string[];
  /** Every file that was found or read. */
  readonly inputs: readonly { readonly path: string }[];
}

/** One broken file must not hide what the rest have to say. */
export function brokenBy(path: string, error: unknown): Broken {
  if (error instanceof InputError) return { path, error };
  throw error;
}

function orBroken<T>(path: string, action: () => T): T | Broken {
  try {
    return action();
  } catch (error) {
    return brokenBy(path, error);
  }
}

/** Otherwise a regression that came with a new name or folder would pass, and an update would bury it. */
function refuseIfRenamed(path: string): void {
  const [above] = orphansAbove(path);
  if (above !== undefined) {
    const mend = `If the scenario was moved, move the baseline to ${baselinePathOf(path)}. If not, delete it.`;
    refuse(`${path} has no baseline, and ${above} has no scenario.`, undefined, mend);
  }
  const [orphan] = orphansBeside(path);
  if (orphan === undefined) return;
  const cause = `${path} has no baseline, and ${orphan} beside it has no scenario.`;
  refuse(
    cause,
    undefined,
    `If the scenario was renamed, rename the baseline to ${baselinePathOf(path)}. If not, delete it.`,
  );
}

/** A baseline must be sharp enough for the scenario's own `fights`, which the next plain check will use. */
function loadToRecord(path: string, overrides: Overrides): Scenario {
  const scenario = loadScenario(path, overrides);
  if (overrides.fights === undefined) return scenario;
  const { fights: _, ...others } = overrides;
  const own = loadScenario(path, others);
  return fightsFor(own.effort) > fightsFor(scenario.effort) ? own : scenario;
}

function withBaseline(path: string, scenario: Scenario, update: boolean): Planned {
  const baselinePath = baselinePathOf(path);
  if (!isTaken(baselinePath)) {
    refuseIfRenamed(path);
    if (update || scenario.checks.length > 0)
      return { path, scenario, baselinePath, text: undefined, baseline: undefined };
    const cause = `There is nothing to check in ${path}: it has no checks, and no baseline.`;
    refuse(cause, undefined, 'Add `checks:`, or record a baseline with `woundlab check --update` and commit it.');
  }
  const bytes = attempt('read', baselinePath, () => readFileSync(baselinePath));
  const source = { path: baselinePath, text: new TextDecoder().decode(bytes) };
  return { path, scenario, baselinePath, ...readBaseline(source, update) };
}

/** A link to a scenario is not the same as it, since each has a baseline beside it. */
function distinct(paths: readonly string[]): string[] {
  return [...new Map(paths.map((path) => [`${realPath(dirname(path))}/${basename(path)}`, path])).values()];
}

function broken(path: string, cause: string, mend: string): Broken {
  return { path, error: new InputError([{ cause, mend }]) };
}

/** Finds and reads all that is to be checked, before any fight is run. */
export function planCheck(paths: readonly string[], overrides: Overrides, update: boolean): CheckPlan {
  const searches = paths.map((path) => ({ path, ...orBroken(path, () => findScenarios(path)) }));
  const found = searches.filter((search) => 'scenarios' in search);
  const [candidates, baselines, others] = (['scenarios', 'baselines', 'others'] as const).map((kind) =>
    distinct(found.flatMap((search) => search[kind])),
  ) as [string[], string[], string[]];

  const load = update ? loadToRecord : loadScenario;
  const loaded = candidates.map((path) => orBroken(path, () => ({ path, scenario: load(path, overrides) })));
  const parts = loaded.flatMap((each) => ('scenario' in each ? each.scenario.sources.slice(1) : []));
  const used = new Set(parts.map(({ path }) => realPath(path)));

  const owners = new Map<string, string>();
  const scenarios = loaded
    .filter((each) => 'scenario' in each || !used.has(realPath(each.path)))
    .map((each) => {
      const { path } = each;
      const baseline = realPath(baselinePathOf(path));
      const owner = owners.get(baseline);
      owners.set(baseline, path);
      if ('error' in each) return each;
      if (owner === undefined) return orBroken(path, () => withBaseline(path, each.scenario, update));
      return broken(path, `${owner} and ${path} would share the baseline ${baselinePathOf(path)}.`, 'Rename one.');
    });

  // Otherwise a scenario that was renamed would slip its baseline.
  const orphans = baselines
    .filter((path) => !owners.has(realPath(path)))
    .map((path) =>
      broken(
        path,
        `${path} does not belong to any scenario being checked.`,
        'Rename it after its scenario, or delete it.',
      ),
    );
  const failedSearches = searches.flatMap((search) => {
    if ('error' in search) return [search];
    if (search.scenarios.length + search.baselines.length > 0 || used.has(realPath(search.path))) return [];
    const cause = `There is nothing to check in ${search.path}: it holds no scenario.`;
    return [broken(search.path, cause, 'A scenario is a .yaml, .yml or .json file with `rules:` and `sides:`.')];
  });

  return {
    entries: [...failedSearches, ...scenarios, ...orphans],
    skipped: others.filter((path) => !used.has(realPath(path))),
    inputs: [...parts, ...[...candidates, ...candidates.map(baselinePathOf), ...baselines].map((path) => ({ path }))],
  };
}
