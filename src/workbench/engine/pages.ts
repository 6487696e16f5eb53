// The answers that the command gives only as text, as pages.
import type { Odds } from '../../analysis/odds.js';
import type { Checked } from '../../gate/result.js';
import { keyColor } from '../../report/charts/palette.js';
import { bullets, figure, lead, note, table } from '../../report/elements.js';
import { counted, plain } from '../../report/format.js';
import { findingsOf, isUpdate } from '../../report/gate/findings.js';
import { gatePage } from '../../report/gate/page.js';
import { html } from '../../report/html.js';
import { chanceText, shownOutcomes } from '../../report/odds.js';
import type { Page } from '../../report/shell.js';

export function rollPage(odds: Odds): Page {
  const { rows } = shownOutcomes(odds);
  const values = rows.map(({ value }) => value);
  const chances = (['exactly', 'atLeast', 'atMost'] as const).map((key, place) => ({
    heading: ['Exactly', 'At least', 'At most'][place],
    cells: rows.map((row) => chanceText(row[key])),
  }));
  return {
    title: odds.dice,
    byline: ['exact odds'],
    opening: [
      lead([`The mean is ${plain(odds.mean, 4)}, with a standard deviation of ${plain(odds.standardDeviation, 4)}.`]),
      figure({
        kind: 'columns',
        title: odds.dice,
        note: 'The chance of each result.',
        x: { title: 'Result', values },
        y: 'Chance',
        series: [{ name: '', color: keyColor('wins'), shares: rows.map(({ exactly }) => exactly) }],
      }),
      table([{ heading: 'Result', cells: values.map((value) => plain(value, 4)) }, ...chances]),
      rows.length < odds.outcomes.length && note(`${counted(odds.outcomes.length - rows.length, 'result')} left out.`),
    ],
    sections: [],
  };
}

const MOST_FINDINGS = 200;
const VERDICTS = { passed: 'Holds', failed: 'Fails', moved: 'Moved' } as const;

export function checksPage(checked: Checked): Page {
  const all = findingsOf(checked);
  const failed = all.filter(({ status }) => status === 'failed').length;
  const findings = all.toSorted((a, b) => Number(a.status === 'passed') - Number(b.status === 'passed'));
  const shown = findings.slice(0, MOST_FINDINGS);
  const verdict =
    all.length === 0
      ? 'There is no check yet.'
      : failed > 0
        ? `${failed} of ${all.length} failed.`
        : 'All is as you intend.';
  const recorded = isUpdate(checked) ? [`Today’s figures are the baseline, in ${checked.baselinePath}.`] : [];
  const hasMoved = checked.comparisons.some(({ moves }) => moves.some(({ verdict }) => verdict === 'drifted'));
  return {
    title: checked.scenario.title,
    byline: [counted(checked.scenario.checks.length, 'check')],
    opening: [
      lead([verdict, ...recorded]),
      shown.length > 0 &&
        table([
          {
            heading: 'Verdict',
            cells: shown.map(({ status }) => html`<span class="${status}">${VERDICTS[status]}</span>`),
          },
          { heading: 'Check', left: true, cells: shown.map(({ name }) => name) },
          { heading: 'Found', left: true, cells: shown.map(({ summary, details }) => [summary, bullets(details)]) },
        ]),
      all.length > shown.length && note(`The first ${MOST_FINDINGS} are shown.`),
    ],
    sections: hasMoved ? gatePage({ status: 'failed', entries: [checked], skipped: [] }).sections : [],
  };
}
