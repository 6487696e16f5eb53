/** What goes wrong when a scenario lays a part over rules that were not written for it. */
import { refuse } from '../base/diagnostics.js';
import type { Span } from '../base/source.js';
import type { Usage } from './check/scope.js';
import { isIdlePart } from './check/strays.js';
import { asWritten, type Definitions, type Rule } from './definitions.js';
import type { RulesFile } from './gather.js';
import type { RuleSet } from './rule-set.js';
import type { Declaration } from './syntax.js';

/** Whether the rules under a layer take up nothing of it. */
export function isIdleLayer(file: RulesFile, { stats, options, definitions }: RuleSet, usage: Usage): boolean {
  if (file.isBundled) return isIdlePart(file.source.path, definitions, usage);
  const isOffer = (item: Declaration): boolean =>
    item.kind === 'field'
      ? (stats.get(item.name) ?? options.get(item.name))?.used === false
      : item.kind === 'remark' || (item.kind === 'rule' && !definitions.rules.get(item.name)?.original);
  return file.declarations.some(({ kind }) => kind === 'field') && file.declarations.every(isOffer);
}

const withOriginals = (rule: Rule | undefined): Rule[] => (rule ? [rule, ...withOriginals(rule.original)] : []);

const isPlaceholder = ({ body }: Rule): boolean => body.every(({ kind }) => kind === 'fail');

const definesInjury = ({ declarations }: RulesFile): boolean =>
  declarations.some((item) => item.kind === 'remark' && item.remark === 'injured');

/**
 * Refuses library parts that would throw away some of the rules below them. `slow-healing` is made to be built on: laid
 * over `critical-damage`, its rest would replace the one that brings back Strength.
 */
export function refuseDisplacing(
  parts: readonly RulesFile[],
  below: readonly RulesFile[],
  { rules, hooks }: Definitions,
  { called }: Usage,
  names: { readonly part: string; readonly own: string; readonly at: Span },
): void {
  const isIn = (files: readonly RulesFile[], { at }: Rule): boolean =>
    files.some(({ source }) => source.path === at.source.path);
  const refuseLosing = (lost: string): never => {
    const mend = `To build on it, write "use ${names.part}" in a rules file of your own.`;
    return refuse(
      `${names.part} cannot be added to ${names.own}, since it would replace its "${lost}".`,
      names.at,
      mend,
    );
  };
  for (const rule of [...rules.values(), ...hooks].flatMap(withOriginals)) {
    const { original } = rule;
    if (!original || !isIn(parts, rule) || !isIn(below, original)) continue;
    if (!called.has(rule) || called.has(original) || isPlaceholder(original)) continue;
    refuseLosing(`${'owner' in rule ? 'on' : 'rule'} ${asWritten(rule.name)}`);
  }
  if (parts.some(definesInjury) && below.some(definesInjury)) refuseLosing('injured means');
}
