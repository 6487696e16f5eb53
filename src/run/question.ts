import type { Answer } from '../analysis/answers.js';
import { refuse } from '../base/diagnostics.js';
import type { Cell, SweepPoint } from '../fight/cell.js';
import { holding } from '../scenario/grid.js';
import { MetricFinder } from '../scenario/metric-names.js';
import type { Scenario } from '../scenario/scenario.js';
import type { Leaf } from '../scenario/tree.js';
import type { Metric } from '../tally/metrics.js';

/** The one cell and metric that `tune` or `weigh` asks about. */
export interface Subject {
  /** It has no other cell. */
  readonly scenario: Scenario;
  readonly cell: Cell;
  readonly metric: Metric;
  readonly answer: Answer;
}

export function metricIn(cell: Cell, name: Leaf): Metric {
  return new MetricFinder([cell]).need(name);
}

/** The scenario's first variant at its first sweep point, with what is `varied` in place of the scenario's own. */
export function subjectOf(whole: Scenario, metricName: Leaf, varied: SweepPoint = {}): Subject {
  if (whole.overrides.variants?.length && whole.variants.length > 1) {
    refuse('This question is asked of one variant at a time.', undefined, 'Give --variant once.');
  }
  const first = whole.cells[0]!;
  const sweep = Object.fromEntries(Object.entries(first.sweep).filter(([path]) => !Object.hasOwn(varied, path)));
  const scenario = whole.with(holding(whole, { ...sweep, ...varied }));
  const cell = scenario.cells[0]!;
  const metric = metricIn(cell, metricName);
  if (!metric.modeled) refuse(`"${cell.ruleSet.title}" cannot maim, so ${metric.name} is always 0.`, metricName.at);
  const { title, seed, effort } = scenario;
  const method = effort.kind === 'exact' ? 'exact' : 'sampled';
  const answer: Answer = { format: 1, title, seed, variant: cell.variant, sweep, method, metric: metric.name };
  return { scenario, cell, metric, answer };
}
