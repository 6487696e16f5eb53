import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { parseAllDocuments } from 'yaml';
import { BASELINE_ENDING } from '../analysis/gate/baseline-file.js';
import { attempt, isFolder, realPath, within } from '../node/paths.js';

const SCENARIO_ENDING = /\.(ya?ml|json)$/i;

/** Results have a `title` and a `seed` too, and a bestiary may have `combatants`. */
const TELLING_KEYS = ['sides', 'variants', 'sweep', 'checks', 'tolerance', 'fights', 'bestiary'];

export function baselinePathOf(scenario: string): string {
  return scenario.replace(SCENARIO_ENDING, '') + BASELINE_ENDING;
}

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
  if (existsSync(baselinePathOf(path))) return true;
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
    else (isNamed || mayBeScenario(file) ? found.scenarios : found.others).push(file);
  }
  return found;
}
