/** A declared name hides a newer built-in of that name, but only in its own file and those that build on it. */
import type { Span } from '../base/source.js';
import type { Definitions, Rule } from './definitions.js';
import type { RulesFile } from './gather.js';

/** A designer's part with no title is left out, since it may use names that only the file which takes it in declares. */
export function basesOf(files: readonly RulesFile[]): Definitions['bases'] {
  const bases = new Map<string, Set<string>>();
  for (const { source, buildsOn } of files) {
    const inherited = buildsOn.flatMap(({ path }) => [...bases.get(path)!]);
    bases.set(source.path, new Set([files[0]!.source.path, ...inherited, source.path]));
  }
  for (const { source, isBundled, declarations } of files) {
    const hasTitle = declarations.some((item) => item.kind === 'remark' && item.remark === 'rules');
    if (!isBundled && !hasTitle && source !== files.at(-1)!.source) bases.delete(source.path);
  }
  return bases;
}

/** Whether a name means what is `declared` at the place where it is `used`. */
export function hides({ bases }: Definitions, declared: Span, used: Span): boolean {
  return bases.get(used.source.path)?.has(declared.source.path) ?? true;
}

/** It is enough that a rule which it replaced does. */
export function ruleHides(definitions: Definitions, rule: Rule, used: Span): boolean {
  return (
    hides(definitions, rule.at, used) || (rule.original !== undefined && ruleHides(definitions, rule.original, used))
  );
}
