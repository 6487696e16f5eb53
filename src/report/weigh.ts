import type { WeighedStep, Weighing, Weight } from '../analysis/answers.js';
import type { Interval } from '../analysis/results.js';
import type { Direction } from '../analysis/steps.js';
import type { Cell } from '../fight/cell.js';
import type { Scenario } from '../scenario/scenario.js';
import type { Metric } from '../tally/metrics.js';
import type { RangeRow, Ranges } from './charts/chart.js';
import { seriesColor } from './charts/palette.js';
import { bullets, figure, lead, note, table } from './elements.js';
import {
  changeMargin,
  changeText,
  counted,
  differenceText,
  figureText,
  isKnown,
  isNoise,
  NEGLIGIBLE,
  NOBODY,
  NOISE,
  whyNoFigure,
} from './format.js';
import { type Framing, framingOf } from './question.js';
import { type ChartBundles, type Page, pageText } from './shell.js';
import { paragraph, type Terminal, type TextColumn, textTable } from './terminal.js';
import { listed, metricLabel, settingNames, trialOf } from './words.js';

const MOST_CHARTED = 10;
const MOST_NAMED = 2;

/** Says a path in words. */
type Namer = (path: string) => string;

function namerOf({ weights, skipped }: Weighing, cell: Cell): Namer {
  const paths = [...new Set([...weights, ...skipped].map(({ path }) => path))];
  const names = settingNames(paths, cell);
  return (path) => names[paths.indexOf(path)]!;
}

function isTelling({ difference }: WeighedStep): boolean {
  return isKnown(difference) && !isNoise(difference);
}

/** A step that takes the figure away altogether matters too. */
function matters({ steps }: Weight): boolean {
  return steps.some((step) => isTelling(step) || !isKnown(step.difference));
}

/** Whether a step takes a head-count, or a stat that can go no lower, to 0. It is less a step than a switch. */
function switchesOff({ path }: Weight, { to }: WeighedStep, { ruleSet }: Cell): boolean {
  const stat = path.startsWith('combatants.') && ruleSet.stats.get(path.slice(path.lastIndexOf('.') + 1));
  return to === 0 && (path.startsWith('sides.') || (stat ? stat.lowest === 0 : false));
}

interface RankedStep {
  readonly name: string;
  readonly weight: Weight;
  readonly step: WeighedStep;
  readonly isSwitch: boolean;
}

/** Every step, the largest first. */
function rankedSteps(weighing: Weighing, cell: Cell): RankedStep[] {
  const nameOf = namerOf(weighing, cell);
  const size = ({ step }: RankedStep): number => Math.abs(step.difference.value ?? 0);
  return weighing.weights
    .flatMap((weight) =>
      weight.steps.map((step) => ({
        name: nameOf(weight.path),
        weight,
        step,
        isSwitch: switchesOff(weight, step, cell),
      })),
    )
    .sort((a, b) => size(b) - size(a));
}

const stepName = ({ name, weight, step }: RankedStep): string => `${name} from ${weight.from} to ${step.to}`;

/** The least and the most that a change may come to, whichever way it goes. */
function sizeBounds({ step }: RankedStep): [least: number, most: number] {
  const { low, high } = step.difference as Interval;
  return [Math.max(0, low, -high), Math.max(high, -low)];
}

/** Names the steps that cannot be told from the largest. A point of attack is often worth just a point of armor. */
function rivalsText(top: RankedStep, steps: readonly RankedStep[], { method }: Weighing): string | false {
  const names = steps
    .filter((other) => other !== top && isKnown(other.step.difference))
    .filter((other) => sizeBounds(other)[1] >= sizeBounds(top)[0] - NEGLIGIBLE / 1000)
    .map(stepName);
  const named =
    names.length > MOST_NAMED + 1
      ? [...names.slice(0, MOST_NAMED), counted(names.length - MOST_NAMED, 'other')]
      : names;
  return (
    names.length > 0 && `${method === 'exact' ? 'As large' : 'Perhaps as large, given the noise'}: ${listed(named)}.`
  );
}

function verdictOf(weighing: Weighing, { cell, metric, subject }: Framing): string[] {
  const now = `As it stands, ${subject} is ${figureText(weighing.estimate, metric, weighing)}.`;
  const all = rankedSteps(weighing, cell);
  const telling = all.filter(({ step }) => isTelling(step));
  const [largest] = telling;
  if (!largest) {
    const isWhole = weighing.skipped.length === 0 && all.every(({ step }) => isKnown(step.difference));
    const changes = weighing.method === 'exact' ? 'changes' : 'surely changes';
    return [`No ${isWhole ? 'single step' : 'step that could be weighed'} ${changes} ${subject}.`, now];
  }
  const top = telling.find(({ isSwitch }) => !isSwitch) ?? largest;
  const field = top === largest ? all : all.filter(({ isSwitch }) => !isSwitch);
  // A step whose figure is larger may be left out for being too rough.
  const told = (one: RankedStep, among: readonly RankedStep[]): string =>
    `${among[0] === one ? 'step' : 'sure step'} is ${stepName(one)}: ${differenceText(one.step.difference, metric, weighing)}`;
  const rest = [
    rivalsText(top, field, weighing),
    now,
    top !== largest && `Of them all, the largest ${told(largest, all)}.`,
  ];
  return [
    `${top === largest ? 'The' : 'Apart from switching something off, the'} largest ${told(top, field)}.`,
    rest.filter(Boolean).join(' '),
  ];
}

/** `+2.4 ±0.2`, with a `~` if it could be just noise. */
function stepText({ difference }: WeighedStep, metric: Metric, weighing: Weighing): string {
  if (!isKnown(difference)) return whyNoFigure(metric);
  const margin = changeMargin(difference, metric, weighing);
  if (!margin) return isNoise(difference) ? '0' : changeText(difference.value, metric, weighing);
  return `${isNoise(difference) ? '~ ' : ''}${changeText(difference.value, metric, weighing)} ${margin}`;
}

function columnsFor(weighing: Weighing, weights: readonly Weight[], { cell, metric }: Framing): TextColumn[] {
  const nameOf = namerOf(weighing, cell);
  const stepColumns = (direction: Direction): TextColumn[] => {
    const steps = weights.map((weight) => weight.steps.find((step) => step.direction === direction));
    return [
      { heading: `${direction} to`, cells: steps.map((step) => String(step?.to ?? '')) },
      { heading: 'change', cells: steps.map((step) => (step ? stepText(step, metric, weighing) : '')) },
    ];
  };
  return [
    { heading: 'setting', cells: weights.map(({ path }) => nameOf(path)), left: true },
    { heading: 'now', cells: weights.map(({ from }) => String(from)) },
    ...stepColumns('down'),
    ...stepColumns('up'),
  ];
}

function keyText({ method, fights }: Weighing, { cell, metric }: Framing): string {
  const unit = metric.unit === 'share' ? 'Changes are in percentage points. ' : '';
  if (method === 'exact') return `${unit}Each step was solved exactly.`;
  return `${unit}Each step had the same ${counted(fights, trialOf(cell))}. ± is the 95% interval, and ~ ${NOISE}.`;
}

function skippedTexts(weighing: Weighing, { cell }: Framing): string[] {
  const nameOf = namerOf(weighing, cell);
  return weighing.skipped.map(
    ({ path, to, reason }) => `${nameOf(path)}${to === undefined ? '' : ` = ${to}`}: ${reason}`,
  );
}

export function weighingText(scenario: Scenario, weighing: Weighing, terminal: Terminal): string {
  const framing = framingOf(scenario, weighing);
  const [first, second] = verdictOf(weighing, framing);
  const nameOf = namerOf(weighing, framing.cell);
  const telling = weighing.weights.filter(matters);
  const idle = weighing.weights.filter((weight) => !matters(weight)).map(({ path }) => nameOf(path));
  const idleHeading = weighing.method === 'exact' ? 'No effect' : 'No effect beyond noise';
  const skipped = skippedTexts(weighing, framing).flatMap((text) => paragraph(text, terminal, undefined, 2));
  return [
    paragraph([weighing.title, ...framing.byline].join(' · '), terminal, 'dim'),
    [...paragraph(first!, terminal, 'bold'), ...paragraph(second!, terminal)],
    telling.length > 0 && textTable(columnsFor(weighing, telling, framing), terminal),
    idle.length > 0 && paragraph(`${idleHeading}: ${idle.join(', ')}.`, terminal),
    skipped.length > 0 && ['Not weighed:', ...skipped],
    paragraph(keyText(weighing, framing), terminal, 'dim'),
  ]
    .flatMap((lines) => (lines ? lines.join('\n') : []))
    .join('\n\n');
}

/** Switches would dwarf the other steps, so they are charted only where there are no others. */
function chartOf(weighing: Weighing, { cell, metric }: Framing): Ranges | undefined {
  const all = rankedSteps(weighing, cell);
  const telling = all.filter(({ step }) => isTelling(step));
  const steps = [telling.filter(({ isSwitch }) => !isSwitch), telling, all].find(({ length }) => length > 0);
  if (!steps) return undefined;
  const rowOf = ({ name, weight: { from }, step }: RankedStep): RangeRow => {
    const { difference, direction, to } = step;
    return {
      label: `${name}: ${from} → ${to}`,
      point: isKnown(difference) ? [difference.value, difference.low, difference.high] : NOBODY,
      text: stepText(step, metric, weighing),
      color: seriesColor(direction === 'up' ? 0 : 1),
      faint: !isTelling(step),
    };
  };
  const isShare = metric.unit === 'share';
  return {
    kind: 'ranges',
    mark: 'bar',
    title: metricLabel(metric, cell),
    note: `What the largest steps change${steps.length < telling.length ? ', apart from switching something off' : ''}. Steps up are blue, and steps down are gold.`,
    axis: { title: isShare ? 'Change in percentage points' : 'Change', unit: isShare ? 'points' : 'number' },
    rows: steps.slice(0, MOST_CHARTED).map(rowOf),
  };
}

export function weighingReport(scenario: Scenario, weighing: Weighing): Page {
  const framing = framingOf(scenario, weighing);
  const chart = chartOf(weighing, framing);
  const skipped = skippedTexts(weighing, framing);
  const paths = { heading: 'path, for --set or --vary', cells: weighing.weights.map(({ path }) => path), left: true };
  return {
    title: `${weighing.title}: what moves ${weighing.metric}`,
    byline: framing.byline,
    opening: lead(verdictOf(weighing, framing), chart && figure(chart)),
    sections: [
      {
        id: 'steps',
        title: 'Every step',
        content: [note(keyText(weighing, framing)), table([...columnsFor(weighing, weighing.weights, framing), paths])],
      },
      ...(skipped.length > 0 ? [{ id: 'skipped', title: 'Not weighed', content: bullets(skipped) }] : []),
    ],
  };
}

export function weighingPage(scenario: Scenario, weighing: Weighing, bundles?: ChartBundles): string {
  return pageText(weighingReport(scenario, weighing), bundles);
}
