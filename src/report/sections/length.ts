import { shareOf } from '../../analysis/distributions.js';
import type { Frequencies } from '../../analysis/results.js';
import { binned, binsFor, quantileOf } from '../bins.js';
import { brief, type Guide, type Series } from '../charts/chart.js';
import { DRAW_COLOR, PLAIN_COLOR, SIDE_COLORS, STALEMATE_COLOR } from '../charts/palette.js';
import { type Column, figure, grid, table } from '../elements.js';
import { fixed, percent } from '../format.js';
import { type Content, html } from '../html.js';
import type { Section } from '../shell.js';
import { type Case, type Key, pointOf, type Study, sideKey, sideName, valueIn } from '../study.js';
import { does } from '../words.js';
import { byCase, whereText } from './figures.js';

interface OutcomeSeries extends Series {
  readonly key: Key;
}

interface Lengths extends Series {
  readonly rounds: Frequencies;
}

/** The ways to end that some of the cases show. */
function outcomesOf(cases: readonly Case[]): OutcomeSeries[] {
  const outcomes = [
    ...SIDE_COLORS.map((color, side) => ({
      name: does(sideName(cases, side), 'wins', 'win'),
      color,
      key: sideKey(side, 'wins'),
    })),
    { name: 'draw', color: DRAW_COLOR, key: () => 'draw' },
    { name: 'stalemate', color: STALEMATE_COLOR, key: () => 'stalemate' },
  ];
  return outcomes.filter(({ key }) => cases.some((one) => valueIn(one, key) > 0));
}

function outcomesChart(study: Study): Content {
  const { cases } = study;
  const outcomes = outcomesOf(cases);
  return figure({
    kind: 'stacks',
    title: 'How fights end',
    note: 'A side wins when the other has nobody left fighting.',
    where: whereText(study),
    axis: 'Share of fights',
    parts: outcomes.map(({ name, color }) => ({ name, color })),
    rows: cases.map((one) => ({
      label: cases.length > 1 ? one.label : '',
      shares: outcomes.map(({ key }) => brief(valueIn(one, key))),
    })),
  });
}

function meansChart(study: Study): Content {
  const { cases } = study;
  return figure({
    kind: 'ranges',
    mark: 'bar',
    title: 'How long fights last on average',
    note: 'Mean rounds, with the median and the 95th percentile.',
    where: whereText(study),
    axis: { title: 'Rounds', unit: 'number' },
    rows: cases.map((one) => ({
      label: one.label,
      point: pointOf(one.result.metrics.rounds, one.result),
      text: `median ${fixed(valueIn(one, 'rounds.median'))}, 95% by ${fixed(valueIn(one, 'rounds.p95'))}`,
      color: PLAIN_COLOR,
    })),
  });
}

/** Stalemates all lie at the limit, which may be far past the rest, so they have a column of their own at the end. */
function lengthChart(one: Case, outcomes: readonly Lengths[], where: string): Content {
  const ended = outcomes.filter(({ color }) => color !== STALEMATE_COLOR).flatMap(({ rounds }) => rounds);
  const bins = ended.length > 0 ? binsFor([ended.sort(([a], [b]) => a - b)]) : { labels: [], indexOf: () => 0 };
  const stalemates = valueIn(one, 'stalemate');
  const guide = (metric: string, name: string): Guide => {
    const rounds = valueIn(one, metric);
    const isStalemate = stalemates > 0 && rounds === one.cell.maxRounds;
    return isStalemate
      ? { at: bins.labels.length, label: `${name}: no end` }
      : { at: bins.indexOf(rounds), label: `${name}: ${fixed(rounds)}` };
  };
  const [median, tail] = [guide('rounds.median', 'median'), guide('rounds.p95', '95th percentile')];
  return figure({
    kind: 'columns',
    title: 'Fight length by outcome',
    note: 'A fight’s length is the number of rounds begun.',
    where,
    x: { title: 'Rounds', values: stalemates > 0 ? [...bins.labels, 'no end'] : bins.labels },
    y: 'Share of fights',
    series: outcomes.map(({ name, color, rounds }) => ({
      name,
      color,
      shares: color === STALEMATE_COLOR ? [...binned([], bins), brief(stalemates)] : [...binned(rounds, bins), 0],
    })),
    guides: tail.at > median.at ? [median, tail] : [median],
  });
}

function lengths(one: Case, where: string): Content {
  const outcomes = outcomesOf([one]).map((outcome) => ({
    ...outcome,
    rounds: one.result.distributions.rounds[outcome.key(one)]!,
  }));
  const column = (heading: string, textOf: (rounds: Frequencies) => string): Column => ({
    heading,
    cells: outcomes.map(({ rounds }) => textOf(rounds)),
  });
  return [
    lengthChart(one, outcomes, where),
    table([
      { heading: 'Outcome', cells: outcomes.map(({ name }) => name) },
      column('Share of fights', (rounds) => percent(shareOf(rounds))),
      column('Median rounds', (rounds) => fixed(quantileOf(rounds, 0.5))),
      column('95% over by', (rounds) => fixed(quantileOf(rounds, 0.95))),
      ...(one.result.method === 'sampled' ? [column('Longest', (rounds) => fixed(rounds.at(-1)![0]))] : []),
    ]),
  ];
}

export function lengthSection(study: Study): Section {
  const overview = grid([outcomesChart(study), study.cases.length > 1 && meansChart(study)]);
  return {
    id: 'length',
    title: 'Outcome and length',
    content: [overview, html`<h3>Round by round</h3>`, byCase(study, lengths)],
  };
}
