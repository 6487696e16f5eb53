import type { Results } from '../analysis/results.js';
import type { SampleFight } from '../sampler/told-fight.js';
import type { Scenario } from '../scenario/scenario.js';
import { abandonedWarning, answerOf, bylineOf, stalemateWarning } from './answer/answer.js';
import { figure, lead, note, warning } from './elements.js';
import { changeUnits, headlineKeys, shownKeys } from './headlines.js';
import type { Content } from './html.js';
import { campaignSection } from './sections/campaign.js';
import { detailsSection } from './sections/details.js';
import { differencesSection } from './sections/differences.js';
import { fatesSection } from './sections/fates.js';
import { caseTable } from './sections/figures.js';
import { groundsSection } from './sections/grounds.js';
import { lengthSection } from './sections/length.js';
import { opensOnSurvival, overviewChart } from './sections/overview.js';
import { measuresSection, timelineSection } from './sections/questions.js';
import { samplesSection } from './sections/samples.js';
import { sweepSection } from './sections/sweep.js';
import { type ChartBundles, type Page, pageText } from './shell.js';
import { type Study, studyOf } from './study.js';
import { quoted } from './words.js';

export interface Report {
  readonly scenario: Scenario;
  readonly results: Results;
  readonly samples: readonly SampleFight[];
  /** The scenario's path, as the page's commands should give it. */
  readonly path: string;
}

function tableKey(study: Study): string {
  const { scenario, cases, first } = study;
  const intervals = cases.length > 1 ? 'Each ± is a 95% interval.' : 'Under each figure is its 95% interval.';
  const changes = ` Under a figure is its change from ${quoted(first.cell.variant)}, in ${changeUnits(study)}.`;
  return (
    (first.result.method === 'sampled' ? intervals : 'These figures are exact.') +
    (scenario.variants.length > 1 ? changes : '')
  );
}

function openingOf(study: Study): Content {
  const figures = caseTable(study, headlineKeys(study), tableKey(study));
  const isShown = shownKeys(study).length > 0;
  return [
    isShown && figures,
    lead(answerOf(study), [
      figure(overviewChart(study)),
      [stalemateWarning(study), abandonedWarning(study)].map((text) => text && warning(text)),
    ]),
    !isShown && figures,
  ];
}

/** The answer alone, which takes a small part of the time. */
export function firstScreenOf(study: Study): Page {
  return { title: study.scenario.title, byline: bylineOf(study), opening: openingOf(study), sections: [] };
}

export function reportOf({ scenario, results, samples, path }: Report): Page {
  const study = studyOf(scenario, results);
  const place = study.at && note(`At ${study.at}, the setting that the answer names.`);
  const atPlace = (section: Page['sections'][number] | undefined): typeof section =>
    section && { ...section, content: [place, section.content] };
  const sections = [
    atPlace(measuresSection(study)),
    atPlace(timelineSection(study)),
    atPlace(fatesSection(study)),
    atPlace(lengthSection(study)),
    atPlace(differencesSection(study)),
    sweepSection(study),
    atPlace(campaignSection(study, !opensOnSurvival(study))),
    atPlace(detailsSection(study)),
    samplesSection(study, samples, path),
    atPlace(groundsSection(study, path)),
  ];
  return { ...firstScreenOf(study), sections: sections.filter((section) => section !== undefined) };
}

/** A run's report: one HTML file that needs nothing else. */
export function reportPage(report: Report, bundles: ChartBundles): string {
  return pageText(reportOf(report), bundles);
}
