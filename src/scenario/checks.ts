import { Mistakes, refuse } from '../base/diagnostics.js';
import type { Cell, SweepPoint } from '../fight/cell.js';
import type { Metric } from '../tally/metrics.js';
import { MetricFinder, readFigure } from './metric-names.js';
import type { Names } from './names.js';
import { splitRange } from './numbers.js';
import type { Paths } from './paths.js';
import type { Check } from './scenario.js';
import {
  entriesOf,
  giveUp,
  itemsOf,
  type Leaf,
  leafAt,
  leafOf,
  type MappingEntry,
  type TreeNode,
  valueAt,
} from './tree.js';

/** A bare `below: 1` on a share could hardly fail, and is far more likely to mean 1%. */
const LARGEST_BARE_CEILING = 0.999_999;

function endsOf(between: TreeNode): [Leaf, Leaf] {
  const range = between.kind === 'leaf' ? splitRange(between) : undefined;
  const [low, high, more] = range ? [range.low, range.high, range.step] : itemsOf(between).map(leafOf);
  return low && high && !more ? [low, high] : refuse('between takes two figures, such as [2, 12].', between.at);
}

function boundsOf(check: TreeNode, metric: Metric): Pick<Check, 'lowest' | 'highest'> {
  const between = valueAt(check, 'between');
  const [above, below] = [leafAt([check], 'above'), leafAt([check], 'below')];
  if (!between && !above && !below) refuse('This check has no bound.', check.at, 'Add below, above or between.');
  if (between && (above || below)) refuse('between already gives both bounds.', (above ?? below)!.at, 'Remove one.');
  const [low, high] = between ? endsOf(between) : [above, below];
  const lowest = low ? readFigure(low, metric) : -Infinity;
  const highest = high ? readFigure(high, metric, low ? 1 : LARGEST_BARE_CEILING) : Infinity;
  if (lowest >= highest)
    refuse('Nothing lies between these bounds.', high!.at, 'Put the lower one first, or give it as "above".');
  return { lowest, highest };
}

/** What checks are read against. */
export interface CheckedCells {
  readonly cells: readonly Cell[];
  readonly paths: Paths;
  /** All those of the file, whether or not they are being run. */
  readonly variants: Names;
  /** The values that `--set` has given to paths. */
  readonly fixed: SweepPoint;
}

function pointFilter(
  { name, at, value }: MappingEntry,
  { cells, paths, fixed }: CheckedCells,
): (cell: Cell) => boolean {
  const { text, read } = paths.resolve({ kind: 'leaf', text: name, at });
  const valueIn = (cell: Cell): SweepPoint[string] | undefined => cell.sweep[text] ?? fixed[text];
  const swept = new Set(cells.map(valueIn));
  if (!read || swept.has(undefined)) refuse(`${text} is not swept.`, at, '"at" picks points of the sweep.');
  const tests = itemsOf(value).map((item): ((value: SweepPoint[string] | undefined) => boolean) => {
    const leaf = leafOf(item);
    const range = splitRange(leaf);
    const [low, high] = range && !range.step ? [read(range.low), read(range.high)] : [read(leaf), undefined];
    const test = (one: SweepPoint[string] | undefined): boolean =>
      high === undefined ? one === low : Number(one) >= Number(low) && Number(one) <= Number(high);
    return [...swept].some(test) ? test : refuse(`The sweep of ${text} never comes to ${leaf.text}.`, leaf.at);
  });
  return (cell) => tests.some((test) => test(valueIn(cell)));
}

function readCheck(node: TreeNode, scope: CheckedCells, metrics: MetricFinder, mistakes: Mistakes): Check {
  if (node.kind !== 'mapping') giveUp();
  const { cells, variants } = scope;
  const variantOf = (item: TreeNode): string => variants.need(leafOf(item).text, 'variant', item.at);
  const named = mistakes.attempt(() => itemsOf(valueAt(node, 'variant')).map(variantOf));
  const compared = mistakes.attempt(() => itemsOf(valueAt(node, 'against')).map(variantOf));
  const filters = mistakes.attempt(() => entriesOf(valueAt(node, 'at')).map((entry) => pointFilter(entry, scope)));
  const metric = metrics.need(leafAt([node], 'metric') ?? refuse('This check names no metric.', node.at));
  const bounds = boundsOf(node, metric);
  if (!named || !compared || !filters) giveUp();

  const [against] = compared;
  const others = cells.flatMap((cell, index) => (cell.variant === against ? [index] : []));
  const applies = (cell: Cell, index: number): boolean =>
    cell.variant !== against &&
    (named.length === 0 || named.includes(cell.variant)) &&
    filters.every((filter) => filter(cell)) &&
    metrics.has(index, metric.name) &&
    (against === undefined || (others.length > 0 && metrics.has(others[index % others.length]!, metric.name)));
  const chosen = cells.flatMap((cell, index) => (applies(cell, index) ? [index] : []));
  if (chosen.length > 0) return { metric: metric.name, ...bounds, against, cells: chosen, at: node.at };
  const reason = against === undefined ? `has ${metric.name}` : `can be compared with "${against}" on ${metric.name}`;
  return refuse(`This check applies to nothing: no cell that it picks ${reason}.`, node.at);
}

/** One result for each node: undefined where there is a mistake, which is noted in `mistakes` if they are wanted. */
export function readChecks(
  nodes: readonly TreeNode[],
  scope: CheckedCells,
  mistakes?: Mistakes,
): (Check | undefined)[] {
  if (nodes.length === 0) return [];
  const metrics = new MetricFinder(scope.cells);
  return nodes.map((node) => {
    const noted = mistakes ?? new Mistakes();
    return noted.attempt(() => readCheck(node, scope, metrics, noted));
  });
}
