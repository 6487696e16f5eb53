import { assignmentsOf } from '../../fight/cell.js';
import { briefDifference } from '../comparison.js';
import { annotated, chooser, table, tiles } from '../elements.js';
import { figureText, intervalText, isKnown, isUnseen, marginText } from '../format.js';
import { type Content, type Html, html } from '../html.js';
import { type Case, type Key, ownerOf, type Reading, read, type Study } from '../study.js';
import { metricLabel, quoted } from '../words.js';

/** Words that stand in place of a figure, if there are some. They are set smaller. */
function wordsFor({ result }: Case, { metric, estimate }: Reading): Html | undefined {
  const isWords = !metric.modeled || !isKnown(estimate) || isUnseen(estimate, metric, result);
  return isWords ? html`<span class="unseen">${figureText(estimate, metric, result)}</span>` : undefined;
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
  const reading = read(one, key(one));
  if (!reading) return '';
  const { metric, estimate } = reading;
  const margin = (text: string): Content =>
    one.result.method === 'sampled' && html`<span class="margin">${text}</span>`;
  const change = briefDifference(one, key);
  return [
    wordsFor(one, reading) ?? [
      traced(one, reading, figureText(estimate, metric, one.result)),
      margin(marginText(estimate, metric, one.result)),
    ],
    change &&
      html`<small>${change.isSure ? [html`<b>${change.size}</b>`, margin(change.margin)] : change.size}</small>`,
  ];
}

/** What a row of cases is. */
export function caseNoun({ scenario, cases }: Study): string {
  return cases.length > scenario.variants.length ? 'Setting' : 'Variant';
}

/** A row for each case and a column for each metric, with its change from the first variant. One case gets tiles. */
export function caseTable(study: Study, keys: readonly Key[]): Content {
  const { cases, first, at } = study;
  const caption = at && `At ${at}`;
  const headingOf = (key: Key): string => {
    const { metric, cell } = ownerOf(cases, key);
    return metricLabel(metric, cell);
  };
  if (cases.length === 1) {
    return [
      caption && html`<h3>${caption}</h3>`,
      tiles(keys.map((key) => [headingOf(key), figureCell(first, key(first))])),
    ];
  }
  const columns = keys.map((key) => ({ heading: headingOf(key), cells: cases.map((one) => comparedCell(one, key)) }));
  return table([{ heading: caseNoun(study), cells: cases.map(({ label }) => label) }, ...columns], {
    caption,
    stacks: true,
  });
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

/** Every metric under the name that CSV, JSON and checks give it. */
export function everyFigure({ cases }: Study): Html {
  const names = [...new Set(cases.flatMap(({ metrics }) => [...metrics.keys()]))];
  return table([
    { heading: 'Metric', cells: names.map((name) => html`<code>${name}</code>`) },
    ...cases.map((one) => ({ heading: one.label, cells: names.map((name) => figureCell(one, name)) })),
  ]);
}
