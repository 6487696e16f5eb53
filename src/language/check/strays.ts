/** A house rule with a misspelled name replaces nothing, and the fights would go on without it. */

import { positionOf } from '../../base/diagnostics.js';
import type { Source, Span } from '../../base/source.js';
import { nearest } from '../../base/suggest.js';
import { type Definitions, type Field, hiddenName, type Rule, recordIn } from '../definitions.js';
import type { RulesFile } from '../gather.js';
import type { Marked, Name } from '../syntax.js';
import type { Checker, Usage } from './scope.js';

/** Shorter names, such as `ap` and `ac`, are near each other by chance. */
const SHORTEST_SLIP = 4;

/** A file cannot have meant a name that may be newer than it is. */
function meantBy<T extends Name & Marked>({ name }: Name, all: readonly T[]): T | undefined {
  const others = all.filter(({ mark }) => mark !== 'new');
  const names = others.map((other) => other.name);
  const meant = name.length < SHORTEST_SLIP ? name : nearest(name, names);
  return others.find((other) => other.name === meant);
}

/** Notes what the file declares and nothing uses, where that is nearly something of the rules that it builds on. */
export function noteStrays({ definitions, usage, mistakes }: Checker, own: Source, called: ReadonlySet<Rule>): void {
  const isOwn = ({ at }: Name): boolean => at.source === own;
  const rules = [...definitions.rules.values()];
  const inheritedRules = rules.filter((rule) => !isOwn(rule));
  for (const rule of rules.filter((one) => isOwn(one) && !one.original && !called.has(one))) {
    const meant = meantBy(rule, inheritedRules);
    const cause = `Nothing calls "${rule.name}", and it replaces no rule.`;
    if (meant) mistakes.add({ cause, at: rule.at, mend: `Did you mean "${meant.name}"?` });
  }
  const settings = definitions.fields.filter(
    ({ role, owner, partOf }) => role !== 'track' && !recordIn(owner) && !partOf?.isDeck,
  );
  const inherited = settings.filter((field) => !isOwn(field));
  const isStray = (field: Field): boolean => isOwn(field) && !field.replaces && !usage.read.has(field);
  for (const field of settings.filter(isStray)) {
    const meant = meantBy(field, inherited);
    const cause = `No rule reads "${field.name}", and it replaces no ${field.role}.`;
    if (meant) mistakes.add({ cause, at: field.at, mend: `Did you mean the ${meant.role} "${meant.name}"?` });
  }
}

/** A notice for each stat, option or rule that nothing uses, and that was perhaps meant to replace a `new` one. */
export function idleNamesakes({ fields, rules }: Definitions, { read, called }: Usage): string[] {
  const notice = ({ name, at }: Name): string =>
    `${at.source.path}:${positionOf(at).line}: nothing uses this "${name}", since the bundled rules keep their own. ` +
    'To change theirs, start the line with "replace".';
  const hasNamesake = ({ name, role }: Field): boolean =>
    fields.some((other) => other.name === hiddenName(name) && other.role === role);
  return [
    ...fields.filter((field) => !read.has(field) && hasNamesake(field)),
    ...[...rules.values()].filter((rule) => !called.has(rule) && rules.has(hiddenName(rule.name))),
  ].map(notice);
}

/** Whether the rules take up nothing of a library part, as when their own `strike` never asks about resistances. */
export function isIdlePart(path: string, { fields }: Definitions, usage: Usage): boolean {
  const isOfPart = ({ source }: Span): boolean => source.path === path;
  const isInUse = (field: Field): boolean =>
    field.role === 'track' ? !isOfPart(usage.changed.get(field) ?? field.at) : usage.read.has(field);
  const own = fields.filter(({ at }) => isOfPart(at));
  const isCalled = [...usage.called].some((rule) => !('owner' in rule) && isOfPart(rule.at));
  return own.length > 0 && !own.some(isInUse) && !isCalled;
}

/** A notice for each library part that the file uses in vain. */
export function idleParts({ declarations, buildsOn }: RulesFile, definitions: Definitions, usage: Usage): string[] {
  const links = declarations.filter((item) => item.kind === 'extends' || item.kind === 'use');
  return links.flatMap((link, place) => {
    if (link.kind !== 'use' || link.isPath || !isIdlePart(buildsOn[place]!.path, definitions, usage)) return [];
    const where = `${link.at.source.path}:${positionOf(link.at).line}`;
    return `${where}: these rules never call the rules of "${link.name}" or read its stats, so it changes nothing.`;
  });
}
