import { type Case, type Key, pointOf } from '../case.js';
import type { RangeRow } from '../charts/chart.js';
import { metricColor, PLAIN_COLOR } from '../charts/palette.js';
import { briefDifference, changeLines, comparisonText, differenceIn, mayDiffer, otherVariants } from '../comparison.js';
import { bullets, figure, folded, grid, note, table } from '../elements.js';
import { NOISE } from '../format.js';
import { headlineKeys } from '../headlines.js';
import { type Content, html } from '../html.js';
import { headingOf, ownerOf } from '../labels.js';
import type { Section } from '../shell.js';
import type { Study } from '../study.js';
import { quoted } from '../words.js';
import { caseNoun, whereText } from './figures.js';

function rangeOf(one: Case, key: Key, label: string): RangeRow {
  const change = briefDifference(one, key);
  if (!change) {
    const why = comparisonText(one, key);
    return { label, point: why, text: why, color: PLAIN_COLOR };
  }
  const point = pointOf(differenceIn(one, key), one.result);
  const color = metricColor(one.metrics.get(key(one))!);
  return { label, point, text: `${change.size} ${change.margin}`.trim(), color, faint: !change.isSure };
}

function chartOf(study: Study, title: string, isShare: boolean, rows: readonly RangeRow[]): Content {
  const { first } = study;
  const isSampled = first.result.method === 'sampled';
  return figure({
    kind: 'ranges',
    mark: 'dot',
    title,
    note: `Against ${quoted(first.cell.variant)}${isSampled ? ', with 95% intervals' : ''}.`,
    where: whereText(study),
    axis: isShare ? { title: 'Percentage points', unit: 'points' } : { title: 'Rounds', unit: 'number' },
    rows,
  });
}

export function differencesSection(study: Study): Section | undefined {
  const others = study.cases.filter(({ against }) => against);
  if (others.length === 0) return undefined;
  const figures = headlineKeys(study)
    .filter((key) => mayDiffer(others, key))
    .map((key) => {
      return { key, label: headingOf(study.cases, key), isShare: ownerOf(others, key).metric.unit === 'share' };
    });
  const only = others[0]!;
  const charts =
    others.length === 1 && figures.some(({ isShare }) => isShare)
      ? [
          chartOf(
            study,
            `What ${quoted(only.label)} changes`,
            true,
            figures.filter(({ isShare }) => isShare).map(({ key, label }) => rangeOf(only, key, label)),
          ),
        ]
      : figures.map(({ key, label, isShare }) =>
          chartOf(
            study,
            `Change in ${quoted(label)}`,
            isShare,
            others.map((one) => rangeOf(one, key, one.label)),
          ),
        );
  const differences = table(
    [
      { heading: caseNoun(study), cells: others.map(({ label }) => label) },
      ...figures.map(({ key, label }) => ({
        heading: label,
        cells: others.map((one) => comparisonText(one, key)),
        left: true,
      })),
    ],
    { stacks: true },
  );
  const variants = otherVariants(study);
  const pairing = `Every variant is given the same dice, fight for fight, which makes a difference more precise than the two figures that it compares, unless a side was replaced. One that is “within noise” has a hollow dot: its interval holds 0, so it ${NOISE}.`;
  const measured =
    figures.length > 0
      ? [
          study.first.result.method === 'sampled' && note(pairing),
          grid(charts),
          folded('Differences as a table', differences),
        ]
      : note('None of the leading figures that can be compared is any different.');
  return {
    id: 'differences',
    title: 'Differences',
    content: html`${measured}
${table(
  [
    { heading: 'Variant', cells: variants.map(({ cell }) => cell.variant) },
    {
      heading: `How it differs from ${quoted(study.first.cell.variant)}`,
      cells: variants.map((one) => bullets(changeLines(one))),
      left: true,
    },
  ],
  { caption: 'Everything that differs between the variants', stacks: true },
)}`,
  };
}
