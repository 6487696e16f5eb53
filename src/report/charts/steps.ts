/** Axes of evenly spaced steps. Numbers may go without a label, since their neighbors imply it. A name never does. */
import { plain } from '../format.js';
import type { Steps } from './chart.js';
import { LINE_HEIGHT, linesOf, type Part, textWidth } from './layout.js';

export interface SteppedAxis {
  /** Step number N stands at N. */
  readonly axis: Part;
  /** Holds the labels. */
  readonly param: Part;
  /** In pixels. It is more than was offered if the names need more. */
  readonly length: number;
}

const TURNED_WIDTH = 130;

const textsOf = ({ values }: Steps): string[] =>
  values.map((value) => (typeof value === 'number' ? plain(value, 6) : String(value)));
const widest = (texts: readonly string[]): number => texts.reduce((most, text) => Math.max(most, textWidth(text)), 0);
const tallest = (labels: readonly string[][]): number =>
  labels.reduce((most, { length }) => Math.max(most, length), 1) * LINE_HEIGHT;

export const isNamed = ({ values }: Steps): boolean => values.some((value) => typeof value !== 'number');

/** The steps that keep their labels, if each label takes `size` pixels. */
function thinned(count: number, size: number, length: number): number[] {
  const crowding = Math.ceil((count * size) / length);
  const every = crowding > 2 ? Math.ceil(crowding / 5) * 5 : crowding;
  // The last step is often the one that stands for all the rest, such as `20+`, so it keeps its label.
  return Array.from({ length: count }, (_, at) => at).filter(
    (at) => at === count - 1 || (at % every === 0 && at + every < count),
  );
}

function axisOf(
  name: string,
  title: string,
  labels: readonly string[][],
  shown: readonly number[],
  length: number,
  more: Part = {},
  overhang = 0,
): SteppedAxis {
  const labeling = {
    values: shown,
    tickCount: labels.length,
    labelExpr: `${name}[datum.value]`,
    labelFlush: false,
    labelOverlap: false,
  };
  return {
    axis: {
      type: 'quantitative',
      scale: { domain: [-0.5, labels.length - 0.5 + overhang], nice: false, zero: false },
      axis: { title: linesOf(title, length), grid: false, ...labeling, ...more },
    },
    param: { name, value: labels },
    length,
  };
}

/** Vega centers only the first line of a label on its step. */
const centered = (name: string): Part => ({
  labelOffset: { expr: `(1 - length(${name}[datum.value])) * ${LINE_HEIGHT / 2}` },
});

/** Along the bottom. Names that cannot stand side by side are turned on end. A histogram's bins count as numbers. */
export function stepsAcross(steps: Steps, length: number, areNames: boolean): SteppedAxis {
  const texts = textsOf(steps);
  if (!areNames) {
    // In steps: the room that the last label needs past the end of its own.
    const overhang = Math.max(0, ((textWidth(texts.at(-1)!) / 2 + 4) * texts.length) / length - 0.5);
    const shown = thinned(texts.length, widest(texts) + 7, length);
    return axisOf(
      'across',
      steps.title,
      texts.map((text) => [text]),
      shown,
      length,
      {},
      overhang,
    );
  }
  const [all, room] = [[...texts.keys()], length / texts.length - 8];
  if (widest(texts.flatMap((text) => text.split(' '))) <= room) {
    return axisOf(
      'across',
      steps.title,
      texts.map((text) => linesOf(text, room)),
      all,
      length,
    );
  }
  const labels = texts.map((text) => linesOf(text, TURNED_WIDTH));
  const turned = { labelAngle: -90, labelAlign: 'right', labelBaseline: 'middle', ...centered('across') };
  return axisOf('across', steps.title, labels, all, Math.max(length, texts.length * (tallest(labels) + 2)), turned);
}

/** Up the side, with labels no wider than `room`. `margin` is what it takes of the chart's width. */
export function stepsUpward(steps: Steps, length: number, room: number): SteppedAxis & { margin: number } {
  const labels = textsOf(steps).map((text) => linesOf(text, room));
  const needed = isNamed(steps) ? Math.max(length, labels.length * (tallest(labels) + 6)) : length;
  const axis = axisOf(
    'upward',
    steps.title,
    labels,
    thinned(labels.length, tallest(labels), needed),
    needed,
    centered('upward'),
  );
  return { ...axis, margin: widest(labels.flat()) + linesOf(steps.title, needed).length * LINE_HEIGHT + 22 };
}
