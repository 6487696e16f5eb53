import { stringify } from 'csv-stringify/sync';
import type { Results } from '../analysis/results.js';
import type { Scenario } from '../scenario/scenario.js';
import { metricsOf } from '../tally/metrics.js';
import { NOT_MODELED } from './format.js';

/** No text is left for a spreadsheet to take as a formula. */
const SAFE = { escape_formulas: true, cast: { boolean: String } };

/** The byte order mark tells Excel that the file is UTF-8. */
export const csvText = (rows: readonly (readonly unknown[])[]): string => stringify([...rows], { ...SAFE, bom: true });

/** A row for each cell: every metric, then the ends of their intervals, then the differences from the first variant. */
export function resultsCsv(scenario: Scenario, { cells }: Results): string {
  const paths = scenario.sweep.map(({ path }) => path);
  const found = new Set<string>();
  for (const { metrics } of cells) for (const name in metrics) found.add(name);
  const names = [...found];
  const compared = scenario.variants.length > 1 ? names : [];
  const headings = [
    ...['variant', ...paths, 'method', 'fights', ...names],
    ...names.flatMap((name) => [`${name} low`, `${name} high`]),
    ...compared.flatMap((name) => [`${name} difference`, `${name} difference low`, `${name} difference high`]),
  ];
  const rows = cells.map(({ variant, sweep, method, fights, metrics, differences }, index) => {
    const cell = scenario.cells[index]!;
    const unmodeled = new Set(
      cell.ruleSet.canMaim
        ? []
        : metricsOf(cell)
            .filter(({ modeled }) => !modeled)
            .map(({ name }) => name),
    );
    const labels = stringify([[variant, ...paths.map((path) => sweep[path]), method, fights]], { ...SAFE, eof: false });
    // Figures need no quoting, and a large sweep has millions, so they are joined. What is missing joins as nothing.
    const row: (string | number | null | undefined)[] = [labels];
    for (const name of names) row.push(unmodeled.has(name) ? NOT_MODELED : metrics[name]?.value);
    for (const name of names) {
      const estimate = unmodeled.has(name) ? undefined : metrics[name];
      row.push(estimate?.low, estimate?.high);
    }
    for (const name of compared) {
      const difference = unmodeled.has(name) ? undefined : differences[name];
      row.push(difference?.value, difference?.low, difference?.high);
    }
    return `${row.join(',')}\n`;
  });
  return csvText([headings]) + rows.join('');
}
