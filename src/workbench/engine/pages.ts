// The answers that the command gives only as text, as pages.
import type { Checked } from '../../gate/result.js';
import { bullets, lead, note, table } from '../../report/elements.js';
import { counted } from '../../report/format.js';
import { findingsOf, isUpdate } from '../../report/gate/findings.js';
import { gatePage } from '../../report/gate/page.js';
import { html } from '../../report/html.js';
import type { Page } from '../../report/shell.js';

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
        : 'Every check passes.';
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
