import type { EncounterResult } from '../../analysis/results.js';
import { foesIn } from '../../fight/cell.js';
import { type Case, named, pointOf, read } from '../case.js';
import type { Lines } from '../charts/chart.js';
import { FATE_COLORS, PLAIN_COLOR } from '../charts/palette.js';
import { annotated, type Column, figure, note, table } from '../elements.js';
import { figureText, intervalText } from '../format.js';
import type { Content } from '../html.js';
import type { Section } from '../shell.js';
import type { Study } from '../study.js';
import { listed, quoted, rosterText, the } from '../words.js';
import { byCase, caseTable, lineStyle, whereText } from './figures.js';

function campaignsIn({ cases }: Study): Case[] {
  return cases.filter(({ result }) => result.encounters);
}

function curves(study: Study, cases: readonly Case[], measure: keyof EncounterResult): Lines {
  const whom = the([...new Set(cases.map(({ cell }) => cell.sides[0].name))].join(' / '));
  const isSurvival = measure === 'survived';
  const length = Math.max(...cases.map(({ result }) => result.encounters!.length));
  const steps = Array.from({ length: length + 1 }, (_, at) => at);
  const bands = cases[0]!.result.method === 'sampled' ? ' Bands are 95% intervals.' : '';
  return {
    kind: 'lines',
    title: isSurvival ? `How many of ${whom} survive` : `How many of ${whom} live on maimed`,
    note: `Of those who started, after each encounter.${bands}`,
    where: whereText(study),
    x: { title: 'Encounters', values: steps },
    y: { title: isSurvival ? 'Share alive' : 'Share alive and maimed', unit: 'share' },
    series: cases.map((one) => ({
      ...(study.cases.length > 1
        ? { name: one.label, ...lineStyle(study, one) }
        : { name: '', color: isSurvival ? PLAIN_COLOR : FATE_COLORS.maimed }),
      points: steps.map((step) => {
        if (step === 0) return [Number(isSurvival)];
        const after = one.result.encounters![step - 1];
        return after ? pointOf(after[measure], one.result) : 'the campaign is over';
      }),
    })),
  };
}

export function survivalChart(study: Study): Lines {
  return curves(study, campaignsIn(study), 'survived');
}

const maims = ({ result }: Case): boolean => result.encounters!.some(({ maimed }) => maimed.value);

function encounterTable(one: Case): Content {
  const { cell, result } = one;
  const encounters = result.encounters!;
  const column = (heading: string, measure: keyof EncounterResult): Column => {
    const kind = { unit: 'share', modeled: true } as const;
    const cells = encounters.map(({ [measure]: share }) =>
      annotated(figureText(share, kind, result), intervalText(share, kind, result)),
    );
    return { heading, cells };
  };
  return table(
    [
      { heading: '', cells: encounters.map((_, at) => `Encounter ${at + 1}`) },
      {
        heading: 'Against',
        cells: cell.campaign!.encounters.map((_, at) => rosterText(foesIn(cell, at))),
        left: true,
      },
      column(`${cell.sides[0].name}: alive after it`, 'survived'),
      ...(maims(one) ? [column(`${cell.sides[0].name}: alive and maimed after it`, 'maimed')] : []),
    ],
    { stacks: true },
  );
}

/** Why some campaigns have no line on the chart of maiming. */
function unmaimedNote(cases: readonly Case[]): Content {
  const reasons = cases.map((one) => {
    const { metric, estimate } = read(one, `${one.cell.sides[0].name}.maimed`)!;
    return `${quoted(one.label)} (${figureText(estimate, metric, one.result)})`;
  });
  return cases.length > 0 && note(`No line for ${listed(reasons)}.`);
}

export function campaignSection(study: Study, withSurvival: boolean): Section | undefined {
  const cases = campaignsIn(study);
  if (cases.length === 0) return undefined;
  const maiming = cases.filter(maims);
  const keys = ['fought', 'won', 'days'].map((measure) => named(`campaign.${measure}`));
  return {
    id: 'campaign',
    title: 'The campaign',
    content: [
      withSurvival && figure(survivalChart(study)),
      maiming.length > 0 && [
        figure(curves(study, maiming, 'maimed')),
        unmaimedNote(cases.filter((one) => !maims(one))),
      ],
      caseTable({ ...study, cases }, keys),
      byCase(study, encounterTable, cases),
    ],
  };
}
