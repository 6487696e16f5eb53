import { Mistakes } from '../../base/diagnostics.js';
import type { Source, Span } from '../../base/source.js';
import type { CellComparison } from '../../gate/comparison.js';
import { isBundled } from '../../scenario/files.js';
import { fold } from '../../scenario/names.js';
import type { Scenario } from '../../scenario/scenario.js';
import { entriesOf, type TreeNode } from '../../scenario/tree.js';
import { readYaml } from '../../scenario/yaml.js';

const keysBySource = new WeakMap<Source, ReadonlyMap<string, Span>>();

function keysIn(node: TreeNode, prefix: string): [path: string, at: Span][] {
  return entriesOf(node).flatMap(({ name, at, value }) => [
    [fold(prefix + name), at] as [string, Span],
    ...keysIn(value, `${prefix}${name}.`),
  ]);
}

function keyAt(source: Source, path: string): Span | undefined {
  if (!keysBySource.has(source)) keysBySource.set(source, new Map(keysIn(readYaml(source, new Mistakes()), '')));
  return keysBySource.get(source)!.get(fold(path));
}

export function startOf({ sources }: Scenario): Span {
  return { source: sources[0]!, start: 0, end: 0 };
}

/** The line that a cell's failure is best shown at: what was changed if that can be found, or else its variant. */
export function blame(scenario: Scenario, variant: string, comparison?: CellComparison): Span {
  const find = (path: string): Span | undefined => keyAt(scenario.sources[0]!, path);
  const own = `variants.${variant}`;
  const settings = comparison?.changes.map(({ path }) => find(`${own}.${path}`) ?? find(path));
  // A bundled rule set is in no file of the user's.
  const edit = comparison?.edits.find(({ at }) => at && !isBundled(at.source));
  return edit?.at ?? settings?.find(Boolean) ?? find(own) ?? startOf(scenario);
}
