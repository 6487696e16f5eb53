import { assignmentsOf } from '../../fight/cell.js';
import { type Case, type Key, type Reading, read } from '../case.js';
import type { Series } from '../charts/chart.js';
import { seriesColor, seriesStyle } from '../charts/palette.js';
import { briefDifference } from '../comparison.js';
import { annotated, type Column, chooser, note, table, tiles } from '../elements.js';
import { briefFigure, figureText, intervalText, isKnown, isUnseen, marginText } from '../format.js';
import { trimmed } from '../headlines.js';
import { type Content, type Html, html } from '../html.js';
import { headingOf } from '../labels.js';
import type { Study } from '../study.js';
import { quoted, spanOf } from '../words.js';

/** Words that stand in place of a figure, if there are some. They are set smaller. */
function wordsFor({ result }: Case, { metric, estimate }: Reading, spell = figureText): Html | undefined {
  const isWords = !metric.modeled || metric.isImpossible || !isKnown(estimate) || isUnseen(estimate, metric, result);
  return isWords ? html`<span class="unseen">${spell(estimate, metric, result)}</span>` : undefined;
}

/** Says which figure it is, so that the workbench can find a fight in which it happened. */
function traced({ cell }: Case, { metric, estimate }: Reading, text: string): Content {
  const origin = JSON.stringify([metric.name, cell.variant, ...assignmentsOf(cell.sweep)]);
  return estimate.value ? html`<span data-figure="${origin}">${text}</span>` : text;
}

/** A figure over its interval. */
export function figureCell(one: Case, name: string): Content {
  const reading = read(one, name);
  if (!reading) return '';
  const { metric, estimate } = reading;
  return (
    wordsFor(one, reading) ??
    annotated(
      traced(one, reading, figureText(estimate, metric, one.result)),
      intervalText(estimate, metric, one.result),
    )
  );
}

/** A figure over its change from the first variant, each with its margin. */
function comparedCell(one: Case, key: Key): Content {
  const reading = read(one, key);
  if (!reading)
    return html`<span class="unseen">${key(one).startsWith('campaign.') ? 'no campaign' : 'no such figure'}</span>`;
  const { metric, estimate } = reading;
  const margin = (text: string): Content =>
    one.result.method === 'sampled' && html`<span class="margin">${text}</span>`;
  const change = briefDifference(one, key);
  return [
    wordsFor(one, reading, briefFigure) ?? [
      traced(one, reading, figureText(estimate, metric, one.result)),
      margin(marginText(estimate, metric, one.result)),
    ],
    change &&
      (change.isSure || estimate.value !== 0) &&
      html`<small>${change.isSure ? [html`<b>${change.size}</b>`, margin(change.margin)] : change.size}</small>`,
  ];
}

/** What a row of cases is. */
export function caseNoun({ scenario, cases }: Study): string {
  return cases.length > scenario.variants.length ? 'Setting' : 'Variant';
}

/**
 * A row for each case and a column for each metric in which something happens, with its change from the first variant.
 * One case gets tiles. `legend` says how to read it.
 */
export function caseTable(study: Study, wanted: readonly Key[], legend = ''): Content {
  const { cases, at } = study;
  const caption = at && `At ${at}`;
  const { keys, remark } = trimmed(cases, wanted, study.scenario.show);
  const footnote = `${legend} ${remark}`.trim();
  const [only] = cases as [Case];
  const columns = (): Column[] =>
    keys.map((key) => ({ heading: headingOf(cases, key), cells: cases.map((one) => comparedCell(one, key)) }));
  return [
    cases.length === 1
      ? [
          caption && html`<h3>${caption}</h3>`,
          tiles(keys.map((key) => [headingOf(cases, key), figureCell(only, key(only))])),
        ]
      : table([{ heading: caseNoun(study), cells: cases.map(({ label }) => label) }, ...columns()], {
          caption,
          stacks: true,
        }),
    footnote && note(footnote),
  ];
}

/** A case's line. Its color is its variant's on every chart, and the points of a sweep differ in their dashes. */
export function lineStyle({ scenario, cases }: Study, { variant, point }: Case): Omit<Series, 'name'> {
  if (cases.length <= scenario.variants.length) return seriesStyle(variant);
  return scenario.variants.length > 1 ? { color: seriesColor(variant), dash: point } : seriesStyle(point);
}

/** The case and the sweep point that a chart shows. */
export function whereText({ at, cases }: Study, one?: Case): string {
  return [one && cases.length > 1 && `For ${quoted(one.label)}.`, at && `At ${at}.`].filter(Boolean).join(' ');
}

/** The same view of each case, or of some of them, one at a time. */
export function byCase(study: Study, view: (one: Case, where: string) => Content, cases = study.cases): Html {
  return chooser(
    caseNoun(study),
    cases.map((one) => ({ name: one.label, content: view(one, whereText(study, one)) })),
  );
}

/** The name that CSV, JSON and checks give a metric. In a campaign it says what the figure is for. */
export function metricName(cases: readonly Case[], name: string): Html {
  const owner = cases.find(({ cell, metrics }) => cell.campaign && metrics.has(name));
  return annotated(html`<code>${name}</code>`, owner && spanOf(owner.metrics.get(name)!, owner.cell));
}

/** Every metric under the name that CSV, JSON and checks give it. */
export function everyFigure({ cases }: Study): Html {
  const names = [...new Set(cases.flatMap(({ metrics }) => [...metrics.keys()]))];
  return table([
    { heading: 'Metric', cells: names.map((name) => metricName(cases, name)) },
    ...cases.map((one) => ({ heading: one.label, cells: names.map((name) => figureCell(one, name)) })),
  ]);
}

export const whiskers = ({ result }: Case): string =>
  result.method === 'sampled' ? ' Whiskers are 95% intervals.' : '';
