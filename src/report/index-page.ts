import type { Results } from '../analysis/results.js';
import type { Scenario } from '../scenario/scenario.js';
import { answerOf, bylineOf, stalemateWarning } from './answer/answer.js';
import { type Key, pointIn, sideKey, WINS } from './case.js';
import { HALF, type RankedColumn, type Ranking } from './charts/chart.js';
import { FATE_COLORS, SIDE_COLORS } from './charts/palette.js';
import { figure, grid, lead, note, warning } from './elements.js';
import { counted } from './format.js';
import { briefText } from './headlines.js';
import { html } from './html.js';
import { termsOf } from './labels.js';
import { type ChartBundles, pageText } from './shell.js';
import { placeOf, studyOf } from './study.js';
import { quoted } from './words.js';

type ChartedFigure = RankedColumn['cells'][number];

/** What the index says of one report. It is small, so that a run need not keep every scenario's results. */
export interface IndexEntry {
  /** The report's file name, beside the index. */
  readonly file: string;
  readonly title: string;
  readonly byline: readonly string[];
  readonly headline: string;
  readonly stalemates: string | undefined;
  /** The cell that the chart shows, in words, and its first side's figures. */
  readonly shown: string;
  readonly dead: ChartedFigure;
  readonly wins: ChartedFigure;
}

export function indexEntry(scenario: Scenario, results: Results, file: string): IndexEntry {
  const study = studyOf(scenario, results);
  const { focus } = study;
  const charted = (key: Key): ChartedFigure => ({ point: pointIn(focus, key), text: briefText(focus, key) });
  const shown = [
    scenario.variants.length > 1 && focus.cell.variant,
    placeOf(study, focus.point),
    focus.cell.campaign && termsOf(focus, 0),
  ];
  return {
    file,
    title: scenario.title,
    byline: bylineOf(study),
    headline: answerOf(study)[0]!,
    stalemates: stalemateWarning(study),
    shown: shown.filter(Boolean).join(', '),
    dead: charted(sideKey(0, 'dead')),
    wins: charted(WINS),
  };
}

const deathsIn = ({ dead: { point } }: IndexEntry): number => (typeof point === 'string' ? 0 : point[0]);

/** With its file, if another has the same title, and with the cell that is shown. */
function labelOf({ title, file, shown }: IndexEntry, entries: readonly IndexEntry[], name = title): string {
  const details = [entries.some((other) => other.title === title && other.file !== file) && file, shown].filter(
    Boolean,
  );
  return details.length > 0 ? `${name} (${details.join(', ')})` : name;
}

function headlineOf(entries: readonly IndexEntry[]): string {
  const [deadliest, next] = entries;
  if (!deadliest || deathsIn(deadliest) === 0) return 'The chart shows no deaths on any first side.';
  const most =
    next && deathsIn(next) === deathsIn(deadliest)
      ? 'None in the chart is deadlier than'
      : 'The deadliest in the chart is';
  return `${most} ${labelOf(deadliest, entries, quoted(deadliest.title))}, where ${deadliest.dead.text} of the first side die.`;
}

function rankingOf(entries: readonly IndexEntry[]): Ranking {
  return {
    kind: 'ranking',
    title: 'How the first side does in each scenario',
    note: 'Each shows one variant and, for a sweep, the setting that its answer names. In a campaign, wins are per encounter.',
    labels: entries.map((entry) => labelOf(entry, entries)),
    columns: [
      { title: 'Members dead', unit: 'share', color: FATE_COLORS.dead, cells: entries.map(({ dead }) => dead) },
      { title: 'Wins', unit: 'share', color: SIDE_COLORS[0], cells: entries.map(({ wins }) => wins), guide: HALF },
    ],
  };
}

/** A page that leads to several reports, with the answer of each. It has its chart if it is given the bundles. */
export function indexPage(entries: readonly IndexEntry[], bundles?: ChartBundles): string {
  const cards = entries.map(
    ({ file, title, byline, headline, stalemates }) =>
      html`<article class="card"><h2><a href="${encodeURIComponent(file)}">${title}</a></h2>
<p>${headline}</p>${stalemates && warning(stalemates)}${note([file, ...byline].join(' · '))}</article>`,
  );
  const ranked = entries.toSorted((a, b) => deathsIn(b) - deathsIn(a));
  const answer = bundles && entries.length > 0 && lead([headlineOf(ranked)], figure(rankingOf(ranked)));
  return pageText(
    { title: 'Reports', byline: [counted(entries.length, 'scenario')], opening: [answer, grid(cards)], sections: [] },
    bundles,
  );
}
