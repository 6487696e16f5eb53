import type { Files, Source } from '../base/source.js';
import { checkRuleSet } from '../language/load.js';
import type { RuleSet } from '../language/rule-set.js';
import { MEMBER_METRICS } from '../tally/metrics.js';

/** Reads and checks a rules file, with all that it extends and uses. Throws an `InputError` with every mistake. */
export const loadRuleSet = (source: Source, files: Files): RuleSet => checkRuleSet(source, files, MEMBER_METRICS);
