import { shareOf } from '../../analysis/distributions.js';
import type { Frequencies } from '../../analysis/results.js';
import { roundsAt } from '../answer/clauses.js';
import { binned, binsFor, quantileOf } from '../bins.js';
import { type Case, happens, type Key, pointOf, sideKey, valueIn } from '../case.js';
import { brief, type Guide, HALF, type Series } from '../charts/chart.js';
import { DRAW_COLOR, PLAIN_COLOR, SIDE_COLORS, STALEMATE_COLOR } from '../charts/palette.js';
import { type Column, figure, grid, table } from '../elements.js';
import { fixed, sharePercent } from '../format.js';
import { type Content, html } from '../html.js';
import { sideName } from '../labels.js';
import type { Section } from '../shell.js';
import type { Study } from '../study.js';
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
  return outcomes.filter(({ key }) => cases.some((one) => happens(one, key)));
}

const NO_END = 'no end';

function fightNoun(cases: readonly Case[]): string {
  return cases.some(({ cell }) => cell.campaign) ? 'encounter' : 'fight';
}

function roundsText(rounds: number | undefined): string {
  return rounds === undefined ? NO_END : fixed(rounds);
}

function outcomesChart(study: Study): Content {
  const { cases } = study;
  const outcomes = outcomesOf(cases);
  return figure({
    kind: 'stacks',
    title: `How ${fightNoun(cases)}s end`,
    note: 'A side wins when the other has nobody left fighting. The dashed line marks 50%.',
    guides: [HALF],
    where: whereText(study),
    axis: `Share of ${fightNoun(cases)}s`,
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
    title: `How long ${fightNoun(cases)}s last on average`,
    note: `Mean rounds, with the median and the 95th percentile.${cases.some((one) => happens(one, 'stalemate')) ? ' A stalemate counts as the round limit.' : ''}`,
    where: whereText(study),
    axis: { title: 'Rounds', unit: 'number' },
    rows: cases.map((one) => ({
      label: one.label,
      point: pointOf(one.result.metrics.rounds, one.result),
      text: `median: ${roundsText(roundsAt(one, 'rounds.median'))}, 95th: ${roundsText(roundsAt(one, 'rounds.p95'))}`,
      color: PLAIN_COLOR,
    })),
  });
}

/** Stalemates all lie at the limit, which may be far past the rest, so they have a column of their own at the end. */
function lengthChart(one: Case, outcomes: readonly Lengths[], where: string): Content {
  const ended = outcomes.filter(({ color }) => color !== STALEMATE_COLOR).flatMap(({ rounds }) => rounds);
  const bins = ended.length > 0 ? binsFor([ended.sort(([a], [b]) => a - b)]) : { labels: [], indexOf: () => 0 };
  const stalemates = happens(one, 'stalemate') ? valueIn(one, 'stalemate') : 0;
  const guide = (metric: Parameters<typeof roundsAt>[1], name: string): Guide => {
    const rounds = roundsAt(one, metric);
    return {
      at: rounds === undefined ? bins.labels.length : bins.indexOf(rounds),
      label: `${name}: ${roundsText(rounds)}`,
    };
  };
  const [median, tail] = [guide('rounds.median', 'median'), guide('rounds.p95', '95th percentile')];
  return figure({
    kind: 'columns',
    title: `${one.cell.campaign ? 'Encounter' : 'Fight'} length by outcome`,
    note: 'Length is the number of rounds begun.',
    where,
    x: { title: 'Rounds', values: stalemates > 0 ? [...bins.labels, NO_END] : bins.labels },
    y: `Share of ${fightNoun([one])}s`,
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
    cells: outcomes.map(({ rounds, color }) => (color === STALEMATE_COLOR ? NO_END : textOf(rounds))),
  });
  return [
    lengthChart(one, outcomes, where),
    table([
      { heading: 'Outcome', cells: outcomes.map(({ name }) => name) },
      {
        heading: `Share of ${fightNoun([one])}s`,
        cells: outcomes.map(({ rounds }) => sharePercent(shareOf(rounds), one.result)),
      },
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
