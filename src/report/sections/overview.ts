/** The one chart that stands with the answer. */

import { pointsIn } from '../../scenario/grid.js';
import { FATE_VERBS, harmsOf } from '../answer/clauses.js';
import { harmKeys } from '../answer/extremes.js';
import { type Case, happens, type Key, loneMember, pointIn, ROUNDS, read, sideKey, valueIn, WINS } from '../case.js';
import { type Chart, HALF, type Ranges, type RankedColumn, type Ranking } from '../charts/chart.js';
import { metricColor } from '../charts/palette.js';
import { briefText, isNotable } from '../headlines.js';
import { ownerOf, rowLabels, sideName, termsNote } from '../labels.js';
import { FEW_VARIANTS, type Study } from '../study.js';
import { does } from '../words.js';
import { survivalChart } from './campaign.js';
import { whiskers } from './figures.js';
import { sweepOverview } from './sweep.js';

/** The chances that the sentences give, for one fight. */
function chancesChart(one: Case): Ranges {
  const [{ name }, lone] = [one.sides[0], loneMember(one.sides[0])];
  const death = { key: sideKey(0, 'any_dead'), verb: FATE_VERBS.any_dead[lone === undefined ? 1 : 0] };
  const rows = [
    ...[death, ...harmsOf(one)].map(({ key, verb }) => ({ key, label: does(lone ?? name, verb[0], verb[1]) })),
    { key: WINS, label: does(name, 'wins', 'win') },
    ...(isNotable(valueIn(one, 'stalemate'), one.result.method)
      ? [{ key: () => 'stalemate', label: 'the fight never ends' }]
      : []),
  ];
  return {
    kind: 'ranges',
    mark: 'bar',
    title: 'The chances in one fight',
    note: `The dashed line marks 50%.${whiskers(one)}`,
    axis: { title: 'Share of fights', unit: 'share' },
    guides: [HALF],
    rows: rows.map(({ key, label }) => ({
      label,
      point: pointIn(one, key),
      text: briefText(one, key),
      color: metricColor(read(one, key)!.metric),
    })),
  };
}

/** Death, maiming and length side by side. Many variants are sorted by death, and a few keep their order. */
function rankingChart(all: readonly Case[]): Ranking {
  const { death, maiming, isOfMembers } = harmKeys(all);
  const isMany = all.length > FEW_VARIANTS;
  const cases = isMany ? all.toSorted((a, b) => valueIn(b, death) - valueIn(a, death)) : all;
  const column = (title: string, key: Key): RankedColumn => {
    const { metric } = ownerOf(cases, key);
    const isCut = (one: Case): boolean => key === ROUNDS && isNotable(valueIn(one, 'stalemate'), one.result.method);
    return {
      title,
      unit: metric.unit === 'share' ? 'share' : 'number',
      color: metricColor(metric),
      cells: cases.map((one) => ({
        point: pointIn(one, key),
        text: `${isCut(one) ? '≥ ' : ''}${briefText(one, key)}`,
      })),
      guide: key === WINS ? HALF : undefined,
    };
  };
  const maims = cases.some((one) => happens(one, maiming));
  const isLone = cases.every(({ sides }) => loneMember(sides[0]) !== undefined);
  const [dead, maimed] = isLone
    ? ['Dies', 'Survives maimed']
    : isOfMembers
      ? ['Members dead', 'Members maimed']
      : ['Loses someone', 'Has a survivor maimed'];
  const units = isOfMembers
    ? `Fates are shares of members.${termsNote(cases, 0)} Wins and rounds are per encounter fought.`
    : 'Shares of fights, and mean rounds.';
  return {
    kind: 'ranking',
    title: `How ${does(sideName(all, 0), 'does', 'do')} with each variant${isMany ? ', deadliest first' : ''}`,
    note: `${units} Each column has its own scale.${whiskers(cases[0]!)}`,
    labels: rowLabels(cases, 0),
    columns: [
      column(dead!, death),
      ...(maims ? [column(maimed!, maiming)] : []),
      column('Rounds', ROUNDS),
      ...(isMany && maims ? [] : [column('Wins', WINS)]),
    ],
  };
}

/** Whether the survival curves stand with the answer, and so not in the campaign's own section. */
export function opensOnSurvival({ scenario, cases }: Study): boolean {
  return pointsIn(scenario) === 1 && cases.length <= FEW_VARIANTS && cases.every(({ cell }) => cell.campaign);
}

export function overviewChart(study: Study): Chart {
  const { scenario, cases, first } = study;
  if (pointsIn(scenario) > 1) return sweepOverview(study);
  if (opensOnSurvival(study)) return survivalChart(study);
  return cases.length === 1 ? chancesChart(first) : rankingChart(cases);
}
