import type { Files, Source } from '../base/source.js';
import { checkRuleSet } from '../language/load.js';
import type { RuleSet } from '../language/rule-set.js';
import { TAKEN_NAMES } from '../tally/metrics.js';

/** Reads and checks a rules file, with all that it extends and uses. Throws an `InputError` with every mistake. */
export const loadRuleSet = (source: Source, files: Files): RuleSet => checkRuleSet(source, files, TAKEN_NAMES);
