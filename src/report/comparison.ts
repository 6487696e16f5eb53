import { type Change, changesOf } from '../analysis/changes.js';
import { type CellResult, type Estimate, type Interval, OF_NOBODY } from '../analysis/results.js';
import type { Metric } from '../tally/metrics.js';
import { type Case, type Key, read } from './case.js';
import { changeMargin, changeText, differenceText, isKnown, isNoise, isSame, NOBODY, NOT_MODELED } from './format.js';
import type { Study } from './study.js';
import { quoted, spanOf } from './words.js';

export const WITHIN_NOISE = 'within noise';

/** Each variant but the first, once. */
export function otherVariants({ cases }: Study): Case[] {
  return cases.filter(({ against, cell }, at) => against && cell.variant !== cases[at - 1]!.cell.variant);
}

/** `combatants.orc: hp = 8, ac = 13`, for each thing that has settings. */
function gathered(changes: readonly Change[], textOf: (change: Change) => string): string {
  const owners = new Map<string, string[]>();
  for (const change of changes) {
    const [, owner = '', name] = /^(?:(.*)\.)?([^.]*)$/s.exec(change.path)!;
    owners.set(owner, [...(owners.get(owner) ?? []), `${name} = ${textOf(change)}`]);
  }
  return Array.from(owners, ([owner, settings]) => `${owner && `${owner}: `}${settings.join(', ')}`).join('; ');
}

/** How a variant is set up differently from the first. `isBrief` leaves out what only one of them has. */
export function changeLines({ cell, against }: Case, isBrief: boolean = false): string[] {
  const changes = changesOf(against!.cell, cell);
  const first = quoted(against!.cell.variant);
  if (changes.length === 0) return [`Nothing: it is the same as ${first}.`];
  const added = changes.filter(({ from }) => from === undefined);
  const dropped = changes.filter(({ to }) => to === undefined);
  const altered = changes.filter(({ from, to }) => from !== undefined && to !== undefined);
  const lines = altered.map(({ path, from, to }) => `${path}: ${from} → ${to}`);
  if (isBrief && lines.length > 0) return lines;
  return [
    ...lines,
    ...(added.length > 0 ? [`Only here: ${gathered(added, ({ to }) => to!)}`] : []),
    ...(dropped.length > 0 ? [`Only in ${first}: ${gathered(dropped, ({ from }) => from!)}`] : []),
  ];
}

/** A figure less the first variant's. If a side's name differs the two were not paired, so all that their intervals allow is given. */
export function differenceByPlace(result: CellResult, name: string, theirName: string, theirs: Estimate): Estimate {
  const [own, paired] = [result.metrics[name], name === theirName && result.differences[name]];
  if (paired) return paired;
  if (!isKnown(own) || !isKnown(theirs)) return OF_NOBODY;
  return { value: own.value - theirs.value, low: own.low - theirs.high, high: own.high - theirs.low };
}

/** A case's difference from the first variant, or why it has none. */
function compared(one: Case, key: Key): Interval | string {
  const { against } = one;
  const [own, theirs] = [read(one, key), against && read(against, key)];
  if (!own || !theirs) return 'not in both';
  if (!own.metric.modeled) return NOT_MODELED;
  if (!theirs.metric.modeled) return `${NOT_MODELED} in the first variant`;
  const isOfCampaign = (metric: Metric, { cell }: Case): boolean => spanOf(metric, cell) === 'whole campaign';
  if (isOfCampaign(own.metric, one) !== isOfCampaign(theirs.metric, against!)) return 'a fight against a campaign';
  if (own.metric.isImpossible && theirs.metric.isImpossible) return { value: 0, low: 0, high: 0 };
  const difference = differenceByPlace(one.result, own.metric.name, theirs.metric.name, theirs.estimate);
  return isKnown(difference) ? difference : NOBODY;
}

export function differenceIn(one: Case, key: Key): Interval | undefined {
  const difference = compared(one, key);
  return typeof difference === 'string' ? undefined : difference;
}

/** Whether any of some cases may differ from the first variant in a figure. */
export function mayDiffer(cases: readonly Case[], key: Key): boolean {
  return cases.some((one) => {
    const difference = differenceIn(one, key);
    return difference !== undefined && difference.value !== 0 && !isSame(difference, one.result);
  });
}

/** The same in few words, for a table or a chart: `+2.4` and `±0.1`, or `same`, or `within noise`. */
export function briefDifference(one: Case, key: Key): { size: string; margin: string; isSure: boolean } | undefined {
  const difference = differenceIn(one, key);
  if (!difference) return undefined;
  if (isNoise(difference))
    return { size: isSame(difference, one.result) ? 'same' : WITHIN_NOISE, margin: '', isSure: false };
  const metric = one.metrics.get(key(one))!;
  return {
    size: changeText(difference.value, metric, one.result),
    margin: changeMargin(difference, metric, one.result),
    isSure: true,
  };
}

/** A case's difference from the first variant in words, or why it has none. */
export function comparisonText(one: Case, key: Key): string {
  const difference = compared(one, key);
  return typeof difference === 'string'
    ? difference
    : differenceText(difference, one.metrics.get(key(one))!, one.result);
}
