import { refuse } from '../base/diagnostics.js';
import type { Span } from '../base/source.js';
import { suggest } from '../base/suggest.js';
import type { Cell } from '../fight/cell.js';
import { type Metric, metricsOf } from '../tally/metrics.js';
import { Memo } from './memo.js';
import { fold, Names } from './names.js';
import { readNumber, readPercent, readShare } from './numbers.js';
import type { Leaf } from './tree.js';

const RESERVED = ['rounds', 'events', 'campaign'];

/** Refuses sides whose names would let one metric's name stand for another. */
export function checkSideNames(
  fight: Omit<Cell, 'variant' | 'sweep'>,
  sides: readonly { name: string; at: Span }[],
): void {
  for (const { name, at } of sides) {
    if (!RESERVED.includes(fold(name))) continue;
    refuse(`A side cannot be called "${name}", since other metrics start with that name.`, at, 'Rename it.');
  }
  const seen = new Set<string>();
  for (const { name, side = 0 } of metricsOf({ ...fight, variant: '', sweep: {} })) {
    if (seen.has(name))
      refuse(`"${name}" would name two different metrics.`, sides[side]!.at, 'Rename a side or a combatant.');
    seen.add(name);
  }
}

/** The same for cells that have the same metrics. */
export function shapeOf({ ruleSet, campaign, questions, sides }: Cell): unknown[] {
  const names = sides.flatMap(({ name, squads }) => [name, ...squads.map(({ combatant }) => combatant), null]);
  return [ruleSet, campaign === undefined, questions, ...names];
}

/** Finds metrics by their names as typed. Cells with the same names in them share the work. */
export class MetricFinder {
  private readonly shared = new Memo<ReadonlyMap<string, Metric>>();
  private readonly byCell: readonly ReadonlyMap<string, Metric>[];

  constructor(cells: readonly Cell[]) {
    this.byCell = cells.map((cell) => {
      const make = (): Map<string, Metric> => new Map(metricsOf(cell).map((metric) => [metric.name, metric]));
      return this.shared.get(shapeOf(cell), make);
    });
  }

  has(cell: number, name: string): boolean {
    return this.byCell[cell]!.has(name);
  }

  /** The metric that `typed` names in any of the cells. Refuses an unknown one, with the nearest. */
  need({ text, at }: Leaf): Metric {
    const all = [...new Set(this.byCell)];
    const named = (name: string): Metric | undefined => all.find((metrics) => metrics.has(name))?.get(name);
    const exact = named(text);
    if (exact) return exact;
    const names = new Names(all.flatMap((metrics) => [...metrics.keys()]));
    return named(names.find(text) ?? refuse(`There is no metric called "${text}".`, at, suggestMetric(text, names)))!;
  }
}

/** A part of a name is often left out: the prefix of a measure or an event, a side, or the kind in `party.mage.hp`. */
export function suggestMetric(text: string, names: Names): string | undefined {
  const typed = fold(text);
  const shortened = (parts: string[]): string[] =>
    [parts.slice(1), parts.slice(-1), [parts[0], parts.at(-1)]].map((kept) => fold(kept.join('.')));
  const prefixed = names.find(`measures.${text}`) ?? names.find(`events.${text}`);
  const whole = prefixed ? [prefixed] : [...names].filter((name) => shortened(name.split('.')).includes(typed));
  return whole.length === 0 ? suggest(text, names) : `Did you mean "${whole.slice(0, 4).join('" or "')}"?`;
}

/** A figure for a metric: `5%` or `0.05` for a share, and a plain number for the rest. */
export function readFigure(leaf: Leaf, { name, unit, scope }: Metric, largestBare: number = 1): number {
  if (unit === 'share') {
    const share = readShare(leaf, largestBare);
    return Math.abs(share) <= 1 ? share : refuse(`${name} is a share, which is never more than 100%.`, leaf.at);
  }
  const percent = readPercent(leaf);
  if (percent === undefined) return readNumber(leaf);
  if (scope === 'campaign') refuse(`${name} is a count, not a percentage.`, leaf.at);
  return scope === 'fight' ? refuse(`${name} is a number of rounds, not a percentage.`, leaf.at) : percent;
}
