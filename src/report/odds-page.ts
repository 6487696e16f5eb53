import { ROUNDING } from '../analysis/intervals.js';
import type { Odds } from '../analysis/odds.js';
import { assignmentsOf } from '../fight/cell.js';
import type { Scenario } from '../scenario/scenario.js';
import { brief, type Chart } from './charts/chart.js';
import { PLAIN_COLOR, seriesStyle } from './charts/palette.js';
import { type Column, chooser, facts, figure, lead, note, table, tiles } from './elements.js';
import { CANNOT_HAPPEN, plain } from './format.js';
import { type Content, html } from './html.js';
import { chanceText, labelOf, meanText, shownOutcomes, summaryColumns } from './odds.js';
import { type ChartBundles, type Page, pageText } from './shell.js';
import { listed } from './words.js';

const VIEWS = [
  { key: 'exactly', name: 'Exactly', note: 'The chance of each result.' },
  { key: 'atLeast', name: 'At least', note: 'The chance of each result or more.' },
  { key: 'atMost', name: 'At most', note: 'The chance of each result or less.' },
] as const;
type OddsView = (typeof VIEWS)[number];

/** Whole numbers that no roll can give are drawn too, at 0, if that makes no more than this many. */
const MOST_FILLED = 1_000;
const MOST_COLUMNS = 120;

/** A roll's chances at some values in rising order, whether or not it can give them. */
function chancesAt({ outcomes }: Odds, values: readonly number[], { key }: OddsView): number[] {
  let next = 0;
  return values.map((value) => {
    while (next < outcomes.length && outcomes[next]!.value < value) next++;
    const row = outcomes[next];
    if (row?.value === value) return row[key];
    return { exactly: 0, atLeast: row?.atLeast ?? 0, atMost: outcomes[next - 1]?.atMost ?? 0 }[key];
  });
}

/** Every whole number from the first value to the last, if the values are whole and near enough together. */
function filled(values: readonly number[]): number[] | undefined {
  const length = values.at(-1)! - values[0]! + 1;
  if (length > MOST_FILLED || !values.every(Number.isInteger)) return undefined;
  return Array.from({ length }, (_, step) => values[0]! + step);
}

/** Whether its label is more than its place. */
const isTelling = (roll: Odds): boolean => labelOf(roll, 0) === (roll.name ?? roll.dice);

function chartOf(rolls: readonly Odds[], results: readonly number[], view: OddsView): Chart {
  const whole = filled(results);
  const values = whole ?? results;
  const [label] = rolls.map(labelOf);
  const title = rolls.length === 1 && isTelling(rolls[0]!) ? `${label}: ${view.name.toLowerCase()}` : view.name;
  const shares = rolls.map((roll) => chancesAt(roll, values, view).map(brief));
  const common = { title, note: view.note, x: { title: 'Result', values } };
  if (rolls.length === 1 && values.length <= MOST_COLUMNS) {
    return { kind: 'columns', ...common, y: 'Chance', series: [{ name: '', color: PLAIN_COLOR, shares: shares[0]! }] };
  }
  const series = rolls.map((roll, place) => ({
    name: rolls.length > 1 ? labelOf(roll, place) : '',
    ...seriesStyle(place),
    // A line along the floor, past the ends of its roll, would hide the others' tails.
    points: shares[place]!.map((share, at) =>
      view.key === 'exactly' && (values[at]! < roll.outcomes[0]!.value || values[at]! > roll.outcomes.at(-1)!.value)
        ? CANNOT_HAPPEN
        : ([share] as const),
    ),
  }));
  return { kind: 'lines', ...common, y: { title: 'Chance', unit: 'share' }, series };
}

function chancesChart(rolls: readonly Odds[]): Chart {
  const rows = rolls.map((roll, place) => ({
    label: labelOf(roll, place),
    point: [roll.mean] as const,
    text: meanText(roll),
    color: seriesStyle(place).color,
  }));
  const caption = { title: 'Yes or no', note: 'The chance of a yes.' };
  return { kind: 'ranges', mark: 'bar', ...caption, axis: { title: 'Chance', unit: 'share' }, rows };
}

/** A chart for each view, then what sums the rolls up, then the table. Several rolls need a table for each view. */
function views(rolls: readonly Odds[], summary: Content): Content {
  const shown = rolls.map(shownOutcomes);
  const values = [...new Set(shown.flatMap(({ rows }) => rows.map(({ value }) => value)))].sort((a, b) => a - b);
  const results = { heading: 'Result', cells: values.map((value) => plain(value, 4)) };
  const column = (heading: string, roll: Odds, view: OddsView): Column => ({
    heading,
    cells: chancesAt(roll, values, view).map((share) => (share === 0 ? '–' : chanceText(share))),
  });
  const tableFor = (view: OddsView): Content =>
    table([results, ...rolls.map((roll, place) => column(labelOf(roll, place), roll, view))]);
  const byView = (contentOf: (view: OddsView) => Content): Content =>
    chooser(
      'View',
      VIEWS.map((view) => ({ name: view.name, content: contentOf(view) })),
    );
  const isThinned = shown.some(({ stride }) => stride > 1);
  const isCut = shown.some(({ rows }, place) => rows.length < rolls[place]!.outcomes.length);
  return [
    byView((view) => figure(chartOf(rolls, values, view))),
    summary,
    rolls.length > 1 ? byView(tableFor) : table([results, ...VIEWS.map((view) => column(view.name, rolls[0]!, view))]),
    isCut && note(isThinned ? 'There are too many results to show them all.' : 'Tails under 0.005% are left out.'),
  ];
}

function headlineOf(rolls: readonly Odds[]): string {
  const figure = rolls.every(({ isYesOrNo }) => isYesOrNo) ? 'chance' : 'mean';
  const best = rolls.reduce((one, other) => (other.mean > one.mean ? other : one));
  if (rolls.length === 1) return `The ${figure} is ${meanText(best)}.`;
  const labels = rolls.flatMap((roll, place) =>
    best.mean - roll.mean <= ROUNDING * Math.max(1, Math.abs(best.mean)) ? labelOf(roll, place) : [],
  );
  if (labels.length === rolls.length) return `Each has a ${figure} of ${meanText(best)}.`;
  return `The highest ${figure} is ${meanText(best)}, for ${listed(labels)}.`;
}

function bylineOf(scenario: Scenario | undefined): string[] {
  if (!scenario) return [];
  const { variant, sweep, ruleSet } = scenario.cells[0]!;
  const isNamed = scenario.variants.length > 1 || scenario.overrides.variants !== undefined;
  const changes = [...assignmentsOf(sweep), ...(scenario.overrides.set ?? [])];
  return [scenario.title, ruleSet.title, ...(isNamed ? [variant] : []), ...changes];
}

/** `scenario` is the one that the rolls were made in, if any. */
export function oddsReport(rolls: readonly Odds[], scenario?: Scenario): Page {
  const labels = rolls.map(labelOf);
  const [isOne, areChances] = [rolls.length === 1, rolls.every(({ isYesOrNo }) => isYesOrNo)];
  const summary = summaryColumns(rolls);
  const written = rolls.map(({ dice, meaning }, place) => {
    const text = dice !== labels[place] && html`<code class="lines">${dice}</code> `;
    return [labels[place], (text || meaning) && [text, meaning]] as const;
  });
  const legend = !isOne && written.some(([, said]) => said) && facts(written);
  const figures = isOne
    ? tiles(summary.slice(1).map(({ heading, cells }) => [heading, cells[0]]))
    : table([{ heading: 'Roll', cells: labels }, ...summary], { stacks: true });
  const hasTitle = isOne && isTelling(rolls[0]!);
  return {
    title: hasTitle ? labels[0]! : isOne ? 'The odds of a roll' : `${rolls.length} rolls compared`,
    byline: ['exact odds', ...bylineOf(scenario)],
    opening: [
      lead([headlineOf(rolls)]),
      isOne && written[0]![1] && html`<p class="answer short">${written[0]![1]}</p>`,
      areChances ? [figure(chancesChart(rolls)), legend] : views(rolls, [legend, figures]),
    ],
    sections: [],
  };
}

/** A whole HTML file, with the rolls on one chart. */
export function oddsPage(rolls: readonly Odds[], bundles: ChartBundles, scenario?: Scenario): string {
  return pageText(oddsReport(rolls, scenario), bundles);
}
