import type { EncounterResult } from '../../analysis/results.js';
import { foesIn } from '../../fight/cell.js';
import { FATE_COLORS, PLAIN_COLOR, seriesColor } from '../charts/palette.js';
import { annotated, type Column, figure, table } from '../elements.js';
import { figureText, intervalText } from '../format.js';
import type { Content } from '../html.js';
import type { Section } from '../shell.js';
import { type Case, pointOf, type Study } from '../study.js';
import { rosterText, the } from '../words.js';
import { byCase, caseTable, whereText } from './figures.js';

function campaignsIn({ cases }: Study): Case[] {
  return cases.filter(({ result }) => result.encounters);
}

function curves(study: Study, cases: readonly Case[], measure: keyof EncounterResult): Content {
  if (cases.length === 0) return undefined;
  const whom = the(cases[0]!.cell.sides[0].name);
  const isSurvival = measure === 'survived';
  const length = Math.max(...cases.map(({ result }) => result.encounters!.length));
  const steps = Array.from({ length: length + 1 }, (_, at) => at);
  const bands = cases[0]!.result.method === 'sampled' ? ' Bands are 95% intervals.' : '';
  return figure({
    kind: 'lines',
    title: isSurvival ? `How many of ${whom} survive` : `How many of ${whom} live on maimed`,
    note: `Of those who set out, after each encounter.${bands}`,
    where: whereText(study),
    x: { title: 'Encounters', values: steps },
    y: { title: isSurvival ? 'Share alive' : 'Share alive and maimed', unit: 'share' },
    series: cases.map(({ label, result }, at) => ({
      ...(cases.length > 1
        ? { name: label, color: seriesColor(at) }
        : { name: '', color: isSurvival ? PLAIN_COLOR : FATE_COLORS.maimed }),
      points: steps.map((step) =>
        step === 0 ? [Number(isSurvival)] : pointOf(result.encounters![step - 1]?.[measure], result),
      ),
    })),
  });
}

/** The survival curves, to stand with the answer. */
export function campaignOverview(study: Study): Content {
  return curves(study, campaignsIn(study), 'survived');
}

function encounterTable({ cell, result }: Case): Content {
  const encounters = result.encounters!;
  const column = (heading: string, measure: keyof EncounterResult, modeled: boolean): Column => {
    const kind = { unit: 'share', modeled } as const;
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
      column('Alive after it', 'survived', true),
      column('Alive and maimed', 'maimed', cell.ruleSet.canMaim),
    ],
    { stacks: true },
  );
}

export function campaignSection(study: Study): Section | undefined {
  const cases = campaignsIn(study);
  if (cases.length === 0) return undefined;
  const maiming = curves(
    study,
    cases.filter(({ cell }) => cell.ruleSet.canMaim),
    'maimed',
  );
  const keys = ['fought', 'won', 'days', 'abandoned'].map((measure) => () => `campaign.${measure}`);
  return {
    id: 'campaign',
    title: 'The campaign',
    content: [caseTable({ ...study, cases }, keys), maiming, byCase(study, encounterTable, cases)],
  };
}
