import { resultsCsv } from '../report/csv.js';
import { type IndexEntry, indexEntry, indexPage } from '../report/index-page.js';
import { resultsJson } from '../report/json.js';
import { reportPage } from '../report/page.js';
import { evenestPoint } from '../report/study.js';
import { reportCharts } from '../report/svg.js';
import type { Run } from '../run/run.js';
import { sampleFights } from '../run/sample-fights.js';
import type { Scenario } from '../scenario/scenario.js';
import { chartBundles } from './chart-bundles.js';
import { checkFolder, namedAfter, type OutputOptions, writeOutput, writePage } from './output-folder.js';

export interface ReportOptions extends OutputOptions {
  /** The folder to write to. The default is `reports`. */
  readonly out?: string | undefined;
  /** Also write each chart as an SVG file. */
  readonly svg?: boolean | undefined;
  /** Changes each page before it is written. */
  readonly editPage?: ((page: string) => string) | undefined;
}

/** A folder for some scenarios' reports, found to be writable. */
export interface ReportFolder {
  /** Writes the page, CSV and JSON of one of those scenarios, and gives the page's path. */
  write(run: Run): Promise<string>;
  /** Gives the page to start from: the only report, or else an index that it writes. */
  finish(): Promise<string>;
}

const INDEX = 'index';

function* without(taken: ReadonlySet<string>, names: Iterable<string>): Generator<string> {
  for (const name of names) if (!taken.has(name.toLowerCase())) yield name;
}

/** Call it before the fights, so that a folder that cannot be written costs no waiting. */
export async function reportFolder(scenarios: readonly Scenario[], options: ReportOptions = {}): Promise<ReportFolder> {
  const { out = 'reports', svg = false, editPage = (page) => page } = options;
  await checkFolder(out);
  // Two runs of one file, under different overrides, have the same origin.
  const written = new Map<Scenario, { name: string; path: string; entry: IndexEntry | undefined }>();
  const hasIndex = scenarios.length !== 1;

  return {
    async write(run) {
      const { scenario, results } = run;
      const samples = sampleFights(run, evenestPoint(scenario, results));
      const report = { scenario, results, samples, path: scenario.sources[0]!.path };
      const charts = svg ? await reportCharts(report) : [];
      const files = [
        { ending: '.html', text: editPage(reportPage(report, chartBundles())) },
        { ending: '.csv', text: resultsCsv(scenario, results) },
        { ending: '.json', text: resultsJson(results) },
        ...charts.map((chart) => ({ ending: `-${chart.name}`, text: chart.svg })),
      ];
      written.delete(scenario);
      const taken = new Set([INDEX, ...Array.from(written.values(), ({ name }) => name.toLowerCase())]);
      const usual = namedAfter(scenario);
      const output = {
        ...usual,
        names: without(taken, usual.names),
        files,
        supersedes: svg ? /^-\d+-[^/\\]*\.svg$/ : undefined,
      };
      const { name, path } = await writeOutput(out, output, options);
      written.set(scenario, {
        name,
        path,
        entry: hasIndex ? indexEntry(scenario, results, `${name}.html`) : undefined,
      });
      return path;
    },
    async finish() {
      const all = [...written.values()];
      if (!hasIndex && all[0]) return all[0].path;
      return writePage(
        out,
        INDEX,
        editPage(
          indexPage(
            all.flatMap(({ entry }) => entry ?? []),
            chartBundles(),
          ),
        ),
        options,
      );
    },
  };
}

/** Writes each run's report, CSV and JSON. Gives the page to open: the report, or an index of several. */
export async function writeReports(runs: Run | readonly Run[], options: ReportOptions = {}): Promise<string> {
  const all = [runs].flat();
  const folder = await reportFolder(
    all.map(({ scenario }) => scenario),
    options,
  );
  for (const run of all) await folder.write(run);
  return folder.finish();
}
