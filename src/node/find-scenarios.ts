import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { parseAllDocuments } from 'yaml';
import { BASELINE_ENDING, baselinePathOf, SCENARIO_ENDING } from '../gate/baseline-file.js';
import { attempt, isFolder, realPath, within } from './paths.js';

/** Results have a `title` and a `seed` too, and a bestiary may have `combatants`. */
const TELLING_KEYS = ['sides', 'variants', 'sweep', 'checks', 'tolerance', 'fights', 'bestiary'];

/** Every YAML and JSON file under a folder, in an order that no disk has a say in. Hidden folders hold none of ours. */
export function filesUnder(folder: string, visited: Set<string> = new Set()): string[] {
  // Links may lead in a circle.
  if (visited.has(realPath(folder))) return [];
  visited.add(realPath(folder));
  const names = attempt('read', folder, () => readdirSync(folder)).sort();
  return names.flatMap((name) => {
    if (name.startsWith('.') || name === 'node_modules') return [];
    const path = within(folder, name);
    if (isFolder(path)) return filesUnder(path, visited);
    return SCENARIO_ENDING.test(name) ? [path] : [];
  });
}

function hasScenarioKey(content: unknown): boolean {
  // An empty file, or a line of prose, is nothing else either.
  if (typeof content !== 'object' || content === null) return true;
  return Object.entries(content).some(([key, value]) => {
    const name = key.replace(/\W/g, '').toLowerCase();
    // Other tools have tables of `rules`.
    return name === 'rules' ? typeof value === 'string' : TELLING_KEYS.includes(name);
  });
}

/** Only what is surely something else is passed over. What cannot be read may be a broken scenario. */
function mayBeScenario(path: string): boolean {
  const isJson = /\.json$/i.test(path);
  let text: string | undefined;
  try {
    text = new TextDecoder().decode(readFileSync(path));
    if (isJson) return hasScenarioKey(JSON.parse(text));
    const documents = parseAllDocuments(text, { logLevel: 'silent' });
    return documents.length === 0 || documents.some((each) => each.errors.length > 0 || hasScenarioKey(each.toJS()));
  } catch {
    // Many tools put comments in their JSON.
    return !isJson || text === undefined || /"(sides|combatants|rules)"\s*:/i.test(text);
  }
}

/** The baselines in a file's folder that no scenario there is named for. */
export function orphansBeside(path: string): string[] {
  const folder = dirname(path);
  const prefix = path.slice(0, -basename(path).length);
  const files = attempt('read', folder, () => readdirSync(folder)).map((name) => prefix + name);
  const hasScenario = (baseline: string): boolean =>
    files.some((file) => baselinePathOf(file) === baseline && !isFolder(file) && mayBeScenario(file));
  return files.filter((file) => file.endsWith(BASELINE_ENDING) && !hasScenario(file)).sort();
}

/** Those of the file's own name in the folders above it, as far as the working folder. It may have been moved from there. */
export function orphansAbove(path: string): string[] {
  const steps = relative('.', dirname(path)).split(sep);
  if (steps[0] === '' || steps[0] === '..' || isAbsolute(steps.join(sep))) return [];
  return steps.flatMap((_, depth) => {
    const twin = join(...steps.slice(0, depth), basename(path));
    return existsSync(baselinePathOf(twin)) ? orphansBeside(twin).filter((file) => file === baselinePathOf(twin)) : [];
  });
}

export interface Found {
  readonly scenarios: readonly string[];
  readonly baselines: readonly string[];
  /** Workflows, bestiaries, results and the like. */
  readonly others: readonly string[];
}

/** Sorts the files under a folder. A path that is no folder is taken at the user's word. */
export function findScenarios(path: string): Found {
  const isNamed = !isFolder(path);
  const found = { scenarios: [] as string[], baselines: [] as string[], others: [] as string[] };
  for (const file of isNamed ? [path] : filesUnder(path)) {
    if (file.endsWith(BASELINE_ENDING)) found.baselines.push(file);
    else
      (isNamed || existsSync(baselinePathOf(file)) || mayBeScenario(file) ? found.scenarios : found.others).push(file);
  }
  return found;
}
