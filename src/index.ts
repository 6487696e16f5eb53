export type {
  Crossing,
  TriedSetting as Trial,
  TunedPoint,
  Tuning,
  TuningTable,
  WeighedStep as Step,
  Weighing,
  Weight,
} from './analysis/answers.js';
export { type Change, changesOf } from './analysis/changes.js';
export { type Odds, type OddsOptions, type OddsRow, odds } from './analysis/odds.js';
export type { CellResult, Estimate, Frequencies as Distribution, Interval, Results } from './analysis/results.js';
export { type Diagnostic, InputError } from './base/diagnostics.js';
export type { Files, Source } from './base/source.js';
export type { Cell } from './fight/cell.js';
export type { CheckResult } from './gate/checks.js';
export type { CellComparison as Comparison, Move } from './gate/comparison.js';
export type { Broken, Checked, GateResult } from './gate/result.js';
export type { RuleSet, Setting } from './language/rule-set.js';
export { chartBundles } from './node/chart-bundles.js';
export { type CheckOptions, check } from './node/check.js';
export { nodeHost } from './node/host.js';
export { init } from './node/init.js';
export { Runner, run, tune, tuneEach, weigh } from './node/library.js';
export { listRules, loadRules, loadScenario } from './node/load.js';
export { merge } from './node/merge.js';
export { runShard, type ShardOptions } from './node/shards.js';
export { type WatchOptions, watch } from './node/watch.js';
export { type ReportFolder, type ReportOptions, reportFolder, writeReports } from './node/write-reports.js';
export { resultsCsv } from './report/csv.js';
export { junitText } from './report/gate/junit.js';
export { markdownText } from './report/gate/markdown.js';
export { indexEntry, indexPage } from './report/index-page.js';
export { oddsText } from './report/odds.js';
export { oddsPage } from './report/odds-page.js';
export { type Report, reportPage } from './report/page.js';
export { summaryText } from './report/summary.js';
export { type ChartFile, reportCharts } from './report/svg.js';
export { toldText } from './report/told.js';
export { tuningPage, tuningText } from './report/tune.js';
export { tuningTableCsv, tuningTablePage, tuningTableText } from './report/tune-each.js';
export { weighingPage, weighingText } from './report/weigh.js';
export type { Progress } from './run/backlog.js';
export type { Host, Workers } from './run/host.js';
export { type Replay, type ReplayOptions, replay } from './run/replay.js';
export type { FigureOptions, Run } from './run/run.js';
export type { RunnerOptions, RunOptions } from './run/runner.js';
export { sampleFights } from './run/sample-fights.js';
export type { Batch, Job, Task, Work } from './run/task.js';
export type { TuneQuestion } from './run/tune.js';
export type { WeighQuestion } from './run/weigh.js';
export { WorkerFault } from './run/worker-fault.js';
export { FightFault } from './sampler/fault.js';
export type { Line, SampleFight, ToldFight } from './sampler/told-fight.js';
export { memoryFiles } from './scenario/files.js';
export { type ImportOptions, type ImportPreview, previewImport } from './scenario/import/import.js';
export { scenarioJsonSchema } from './scenario/json-schema.js';
export type { Overrides, Scenario } from './scenario/scenario.js';
export { sourceOf } from './scenario/source-of.js';
export type { Tally } from './tally/tally.js';
