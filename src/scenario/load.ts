import { Mistakes, refuse } from '../base/diagnostics.js';
import type { Files, Source } from '../base/source.js';
import { buildScenario } from './build.js';
import { FileCache } from './file-cache.js';
import { memoryFiles } from './files.js';
import { planOf, type ScenarioPlan } from './plan.js';
import type { Overrides, Scenario } from './scenario.js';
import { IGNORED_KEYS, scenarioSchema } from './schema.js';
import { checkShape } from './shape.js';
import type { Mapping, MappingEntry, TreeNode } from './tree.js';
import { readYaml } from './yaml.js';

function readRoot(source: Source, mistakes: Mistakes): Mapping {
  const tree = readYaml(source, mistakes);
  if (tree.kind !== 'mapping') {
    const mend = 'A scenario has lines such as "rules: hit-points". `woundlab init` writes one.';
    refuse('This is not a scenario.', tree.at, mend);
  }
  const isBlank = (value: TreeNode): boolean => value.kind === 'mapping' && value.entries.size === 0;
  const isKept = ([key, { value }]: [string, MappingEntry]): boolean =>
    Object.hasOwn(scenarioSchema.shape, key) ? !isBlank(value) : !IGNORED_KEYS.test(key);
  const root = { ...tree, entries: new Map([...tree.entries].filter(isKept)) };
  // Each file of the bestiary is checked as it is read, which gives a better message than the whole union could.
  checkShape(
    { ...root, entries: new Map([...root.entries].filter(([key]) => key !== 'bestiary')) },
    scenarioSchema,
    mistakes,
  );
  return root;
}

/** Reads a scenario with its rules and bestiaries. Throws one `InputError` that holds all their mistakes. */
export function loadScenario(path: string, files: Files, overrides: Overrides = {}): Scenario {
  const source = files.read(path);
  if (/\.rules$/i.test(path))
    refuse(`${path} is a rules file, not a scenario.`, undefined, `Name it in a scenario: rules: ${path}`);
  const mistakes = new Mistakes();
  return buildScenario({ source, root: readRoot(source, mistakes), cache: new FileCache(files) }, overrides, mistakes);
}

/** What a scenario's files say, before any cell is made. Most mistakes, such as a wrong value, do not stop it. */
export function planScenario(path: string, files: Files): ScenarioPlan {
  const [source, mistakes] = [files.read(path), new Mistakes()];
  return planOf({ source, root: readRoot(source, mistakes), cache: new FileCache(files) }, {}, mistakes);
}

/** The scenario that had these `sources` and `overrides`, with no need of the disk. */
export function rebuildScenario(sources: readonly Source[], overrides: Overrides): Scenario {
  return loadScenario(sources[0]?.path ?? '', memoryFiles(sources), overrides);
}
