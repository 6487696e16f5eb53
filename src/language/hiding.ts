/** A declared name hides a newer built-in of that name, but only in its own file and those that build on it. */
import type { Span } from '../base/source.js';
import { type Definitions, isDeclaredFor } from './definitions.js';
import type { RulesFile } from './gather.js';

/** See `Definitions.parts`. */
export function partsAmong(files: readonly RulesFile[]): Set<string> {
  const hasTitle = ({ declarations }: RulesFile): boolean =>
    declarations.some((item) => item.kind === 'remark' && item.remark === 'rules');
  return new Set(files.slice(0, -1).flatMap((file) => (file.isBundled || hasTitle(file) ? [] : file.source.path)));
}

/** Whether something that the rule set declares, such as `rule enter`, is meant where its name is `used`. */
export const hidesBuiltIn = (definitions: Definitions, what: string, used: Span): boolean =>
  definitions.parts.has(used.source.path) || isDeclaredFor(definitions, used, what);
