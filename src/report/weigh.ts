import type { WeighedStep, Weighing, Weight } from '../analysis/answers.js';
import { marginOf } from '../analysis/intervals.js';
import type { Direction } from '../analysis/steps.js';
import type { Scenario } from '../scenario/scenario.js';
import type { Metric } from '../tally/metrics.js';
import type { RangeRow, Ranges } from './charts/chart.js';
import { seriesColor } from './charts/palette.js';
import { bullets, figure, lead, note, table } from './elements.js';
import { changeText, counted, differenceText, figureText, isKnown, isNoise, NOBODY, NOISE } from './format.js';
import { type Framing, framingOf } from './question.js';
import { type ChartBundles, type Page, pageText } from './shell.js';
import { paragraph, type Terminal, type TextColumn, textTable } from './terminal.js';
import { metricLabel, trialOf } from './words.js';

const MOST_CHARTED = 15;

function nameOf(path: string): string {
  return path.replace(/^combatants\./, '');
}

function isTelling({ difference }: WeighedStep): boolean {
  return isKnown(difference) && !isNoise(difference);
}

function matters({ steps }: Weight): boolean {
  return steps.some(isTelling);
}

function verdictOf(weighing: Weighing, metric: Metric): string[] {
  const now = `As it stands, ${metric.name} is ${figureText(weighing.estimate, metric, weighing)}.`;
  const top = weighing.weights.find(matters);
  if (!top)
    return [`No single step ${weighing.method === 'exact' ? 'changes' : 'surely changes'} ${metric.name}.`, now];
  const size = ({ difference }: WeighedStep): number => Math.abs(difference.value!);
  const step = top.steps.filter(isTelling).sort((a, b) => size(b) - size(a))[0]!;
  const change = differenceText(step.difference, metric, weighing);
  return [`The largest step is ${nameOf(top.path)} from ${top.from} to ${step.to}: ${change}.`, now];
}

/** `+2.4 ± 0.2`, with a `~` if it cannot be told from noise. */
function stepText({ difference }: WeighedStep, metric: Metric, weighing: Weighing): string {
  if (!isKnown(difference)) return NOBODY;
  const change = changeText(difference.value, metric, weighing);
  if (weighing.method === 'exact' || difference.low === difference.high) return change;
  return `${isNoise(difference) ? '~ ' : ''}${change} ± ${changeText(marginOf(difference), metric, weighing).slice(1)}`;
}

function columnsFor(weighing: Weighing, weights: readonly Weight[], metric: Metric): TextColumn[] {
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

function skippedTexts({ skipped }: Weighing): string[] {
  return skipped.map(({ path, to, reason }) => `${nameOf(path)}${to === undefined ? '' : ` = ${to}`}: ${reason}`);
}

export function weighingText(scenario: Scenario, weighing: Weighing, terminal: Terminal): string {
  const framing = framingOf(scenario, weighing);
  const [first, second] = verdictOf(weighing, framing.metric);
  const telling = weighing.weights.filter(matters);
  const idle = weighing.weights.filter((weight) => !matters(weight)).map(({ path }) => nameOf(path));
  const idleHeading = weighing.method === 'exact' ? 'No effect' : 'No effect that can be told from noise';
  const skipped = skippedTexts(weighing).flatMap((text) => paragraph(text, terminal, undefined, 2));
  return [
    paragraph([weighing.title, ...framing.byline].join(' · '), terminal, 'dim'),
    [...paragraph(first!, terminal, 'bold'), ...paragraph(second!, terminal)],
    telling.length > 0 && textTable(columnsFor(weighing, telling, framing.metric), terminal),
    idle.length > 0 && paragraph(`${idleHeading}: ${idle.join(', ')}.`, terminal),
    skipped.length > 0 && ['Not weighed:', ...skipped],
    paragraph(keyText(weighing, framing), terminal, 'dim'),
  ]
    .flatMap((lines) => (lines ? lines.join('\n') : []))
    .join('\n\n');
}

function chartOf(weighing: Weighing, weights: readonly Weight[], { cell, metric }: Framing): Ranges {
  const rowOf = ({ path, from }: Weight, step: WeighedStep): RangeRow => {
    const { difference, direction, to } = step;
    return {
      label: `${nameOf(path)}: ${from} → ${to}`,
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
    note: 'What one step changes, for the settings that matter most. Steps up are blue, and steps down are gold.',
    axis: { title: isShare ? 'Change in percentage points' : 'Change', unit: isShare ? 'points' : 'number' },
    rows: weights.flatMap((weight) => weight.steps.map((step) => rowOf(weight, step))),
  };
}

export function weighingReport(scenario: Scenario, weighing: Weighing): Page {
  const framing = framingOf(scenario, weighing);
  const charted = weighing.weights.filter(matters).slice(0, MOST_CHARTED);
  const skipped = skippedTexts(weighing);
  return {
    title: `${weighing.title}: what moves ${weighing.metric}`,
    byline: framing.byline,
    opening: [
      lead(verdictOf(weighing, framing.metric)),
      charted.length > 0 && figure(chartOf(weighing, charted, framing)),
    ],
    sections: [
      {
        id: 'steps',
        title: 'Every step',
        content: [note(keyText(weighing, framing)), table(columnsFor(weighing, weighing.weights, framing.metric))],
      },
      ...(skipped.length > 0 ? [{ id: 'skipped', title: 'Not weighed', content: bullets(skipped) }] : []),
    ],
  };
}

export function weighingPage(scenario: Scenario, weighing: Weighing, bundles?: ChartBundles): string {
  return pageText(weighingReport(scenario, weighing), bundles);
}
