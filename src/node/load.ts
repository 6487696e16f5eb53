import type { Files } from '../base/source.js';
import type { RuleSet } from '../language/rule-set.js';
import { findRules } from '../scenario/file-cache.js';
import { loadScenario as loadFrom } from '../scenario/load.js';
import { loadRuleSet } from '../scenario/rule-sets.js';
import type { Overrides, Scenario } from '../scenario/scenario.js';
import { typedLeaf } from '../scenario/tree.js';
import { diskFiles } from './disk.js';

/** Reads a scenario with its rules and bestiaries. Throws an `InputError` that lists every mistake in them. */
export function loadScenario(path: string, overrides: Overrides = {}, files: Files = diskFiles()): Scenario {
  return loadFrom(path, files, overrides);
}

/** Reads a bundled rule set by its name, or a rules file by its path. */
export function loadRules(name: string, files: Files = diskFiles()): RuleSet {
  return loadRuleSet(findRules(typedLeaf('rules', name), files), files);
}

/** Every bundled rule set. */
export function listRules(files: Files = diskFiles()): RuleSet[] {
  return files.bundledNames().map((name) => loadRules(name, files));
}
