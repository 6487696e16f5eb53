import type { Answer } from '../analysis/answers.js';
import type { Estimate } from '../analysis/results.js';
import type { Cell, SweepPoint } from '../fight/cell.js';
import { holding } from '../scenario/grid.js';
import type { Scenario } from '../scenario/scenario.js';
import { isModeledIn, type Metric, metricsOf } from '../tally/metrics.js';
import { pointText, quoted, settingNames, spanOf } from './words.js';

/** What the reports of `tune` and `weigh` say first: the cell that was asked about, and its metric. */
export interface Framing {
  /** Narrowed to that cell. */
  readonly scenario: Scenario;
  readonly cell: Cell;
  readonly metric: Metric;
  /** The metric's name, and in a campaign what it is for. */
  readonly subject: string;
  readonly byline: readonly string[];
  /** The metric at another point, whose rules may differ in whether they model it. */
  metricAt(point: SweepPoint, estimate: Estimate): Metric;
}

export function framingOf(whole: Scenario, answer: Answer, varied: SweepPoint = {}): Framing {
  const scenario = whole.with(holding(whole, { ...answer.sweep, ...varied }));
  const cell = scenario.cells[0]!;
  const isNamed = scenario.overrides.variants !== undefined;
  const metric = metricsOf(cell).find(({ name }) => name === answer.metric)!;
  const span = metric.scope !== 'campaign' && spanOf(metric, cell);
  const axes = settingNames(Object.keys(answer.sweep), cell);
  return {
    scenario,
    cell,
    metric,
    subject: span ? `${metric.name} (${span})` : metric.name,
    byline: [
      'rules' in varied ? '' : `Rules: ${cell.ruleSet.title}`,
      isNamed ? `variant ${quoted(answer.variant)}` : '',
      pointText(Object.fromEntries(Object.values(answer.sweep).map((value, at) => [axes[at], value]))),
      ...(whole.overrides.set ?? []),
      answer.method === 'exact' ? 'solved exactly' : `seed ${quoted(answer.seed)}`,
    ].filter(Boolean),
    metricAt: (point, { value }) => {
      if (!('rules' in point || 'with' in point)) return metric;
      const there = (): Cell => whole.with(holding(whole, { ...answer.sweep, ...point })).cells[0]!;
      return { ...metric, modeled: value !== 0 || isModeledIn(there(), metric) };
    },
  };
}
