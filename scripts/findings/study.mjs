// Runs the studies, spells their figures, and notes each figure that no longer supports the words beside it.
import { loadScenario, Runner, run } from '../../dist/index.js';

export const runner = new Runner();

/** Runs `scenarios/NAME.yaml` as its `command` would. Each change is a `PATH=VALUE` to set, or a variant to keep. */
export async function study(name, ...changes) {
  const set = changes.filter((change) => change.includes('='));
  const variants = changes.filter((change) => !set.includes(change));
  const path = `scenarios/${name}.yaml`;
  const outcome = await run(loadScenario(path, { set, ...(variants.length > 0 && { variants }) }), { runner });
  const { cells } = outcome.results;

  /** The cell of a variant at these values of the sweep, which may be left out if there is none. */
  function cell(variant, ...point) {
    const found = cells.find((one) => one.variant === variant && `${Object.values(one.sweep)}` === `${point}`);
    if (!found) throw new Error(`${path} has no cell “${variant}” at [${point}].`);
    return found;
  }

  return {
    outcome,
    cell,
    variants: outcome.scenario.variants,
    command: [
      'woundlab run',
      path,
      ...variants.map((one) => `--variant "${one}"`),
      ...set.map((one) => `--set ${one}`),
    ].join(' '),
    /** `of('party.dead')('as written', 3)` is that metric in that cell, with its interval. */
    of:
      (metric) =>
      (variant, ...point) =>
        cell(variant, ...point).metrics[metric],
  };
}

const exactly = (figure) => (typeof figure === 'number' ? { value: figure, low: figure, high: figure } : figure);

export const times = (factor, { value, low, high }) => ({
  value: factor * value,
  low: factor * low,
  high: factor * high,
});

/** One figure less another, with an interval that is wide enough however the two are related. */
export const less = (a, b) => ({ value: a.value - b.value, low: a.low - b.high, high: a.high - b.low });

/** How often a cell counted the events whose names match, all together. */
export function eventsIn({ metrics }, names) {
  const events = Object.entries(metrics).filter(([name]) => name.startsWith('events.') && names.test(name));
  return exactly(events.reduce((sum, [, { value }]) => sum + value, 0));
}

/** The share of a distribution whose values pass a test. */
export function shareIn(distribution, passes) {
  return exactly(distribution.reduce((sum, [value, share]) => sum + (passes(value) ? share : 0), 0));
}

export function meanOf(distribution) {
  const total = distribution.reduce((sum, [value, share]) => sum + value * share, 0);
  return exactly(total / shareIn(distribution, () => true).value);
}

/** The findings that no longer hold, each with a trace to its line. */
export const overturned = [];

function overturn(why) {
  overturned.push(new Error(`A finding no longer holds: ${why}. Rewrite the verdict at the line in this trace.`));
}

export function same(found, expected) {
  if (found !== expected) overturn(`“${found}” is not “${expected}”`);
}

/** Insists that each figure or number is less than the next, by more than their intervals. */
export function rising(...figures) {
  const all = figures.map(exactly);
  if (!all.every((one, at) => at === 0 || all[at - 1].high < one.low)) {
    overturn(`${all.map(({ value }) => value).join(', ')} do not clearly rise`);
  }
}

export function never(...figures) {
  for (const { value } of figures) if (Math.abs(value) > 1e-12) overturn(`${value} is not 0`);
}

export function always(...figures) {
  never(...figures.map((figure) => less(exactly(1), figure)));
}

export function percent({ value }) {
  const size = 100 * value;
  if (size >= 99.95 && size < 100 - 1e-10) return 'over 99.9%';
  return `${size < 1e-10 ? 0 : size < 1 ? size.toPrecision(2) : size.toFixed(1).replace('100.0', '100')}%`;
}

export const points = ({ value }) => `${(100 * value).toFixed(1)} points`;
export const amount = ({ value }) => value.toFixed(value < 1 ? 2 : 1);
export const oneIn = ({ value }) => `1 in ${Number((1 / value).toPrecision(2)).toLocaleString('en-US')}`;

/** A Markdown table with a row for each label, and a column for each `heading: (label) => text`. */
export function table(corner, labels, columns) {
  const line = (cells) => `| ${cells.join(' | ')} |`;
  const headings = [corner, ...Object.keys(columns)];
  const rows = labels.map((label) => [label, ...Object.values(columns).map((textOf) => textOf(label))]);
  return [line(headings), `|${'---|'.repeat(headings.length)}`, ...rows.map(line)].join('\n');
}
