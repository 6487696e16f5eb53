import type { Files, Source } from '../base/source.js';
import type { RulesLayer } from '../language/gather.js';
import { checkRuleSet } from '../language/load.js';
import type { RuleSet } from '../language/rule-set.js';
import { TAKEN_NAMES } from '../tally/metrics.js';
import type { Leaf, TreeNode } from './tree.js';

/** What a scenario gives as `rules`, and the items of its `with`. */
export interface RulesChoice {
  readonly rules: Leaf;
  readonly layers: readonly TreeNode[];
}

/** Reads and checks a rules file, with all that it extends and uses. Throws an `InputError` with every mistake. */
export const loadRuleSet = (source: Source, files: Files, layers?: readonly RulesLayer[]): RuleSet =>
  checkRuleSet(source, files, TAKEN_NAMES, layers);
