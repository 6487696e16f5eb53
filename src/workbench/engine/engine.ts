import { combatantsOf } from '../../analysis/calculation.js';
import { oddsOfEach } from '../../analysis/odds.js';
import { refuse } from '../../base/diagnostics.js';
import type { Source } from '../../base/source.js';
import { assignmentsOf } from '../../fight/cell.js';
import { baselinePathOf } from '../../gate/baseline-file.js';
import { answerOf } from '../../report/answer/answer.js';
import { resultsCsv } from '../../report/csv.js';
import { resultsJson } from '../../report/json.js';
import { oddsReport } from '../../report/odds-page.js';
import { firstScreenOf, type Report, reportOf, reportPage } from '../../report/page.js';
import { bodyOf, type ChartBundles, type Page } from '../../report/shell.js';
import { evenestPoint, studyOf } from '../../report/study.js';
import { tuningReport } from '../../report/tune.js';
import { tuningTableCsv, tuningTableReport } from '../../report/tune-each.js';
import { weighingReport } from '../../report/weigh.js';
import { metricLabel, settingName } from '../../report/words.js';
import type { Progress } from '../../run/backlog.js';
import { checkScenario, readBaseline } from '../../run/check.js';
import type { Host } from '../../run/host.js';
import { replay } from '../../run/replay.js';
import { type Run, run } from '../../run/run.js';
import { Runner } from '../../run/runner.js';
import { sampleFights } from '../../run/sample-fights.js';
import { type TuneQuestion, tune, tuneEach } from '../../run/tune.js';
import { type WeighQuestion, weigh } from '../../run/weigh.js';
import { FightFault } from '../../sampler/fault.js';
import type { WatchedLine } from '../../sampler/told-fight.js';
import { atPoint } from '../../scenario/changes.js';
import { pointsIn } from '../../scenario/grid.js';
import { loadScenario } from '../../scenario/load.js';
import type { Scenario, SweepAxis } from '../../scenario/scenario.js';
import { metricsOf, repeatsItsSide } from '../../tally/metrics.js';
import type { Project } from '../keep/project.js';
import { type Attempt, attempted, filesOf, type Trouble, troublesOf } from './files.js';
import { formOf, type ScenarioForm } from './form.js';
import { type ImportAnswer, type ImportRequest, importAnswer } from './importing.js';
import { checksPage } from './pages.js';
import { changeName, keptAsVariant, pairedScenario, placeOfVariant } from './pin.js';

/** What figures are wanted of. With a `pin`, it is one `variant` as it was then and as it is now. */
export interface RunRequest {
  readonly project: Project;
  readonly pin?: Project | undefined;
  readonly variant?: string | undefined;
}

/** What a question or a replay may ask about. */
export interface Askable {
  readonly variants: readonly string[];
  readonly sweep: readonly (SweepAxis & { readonly label: string })[];
  readonly metrics: readonly { readonly name: string; readonly label: string; readonly isShare: boolean }[];
  /** What a roll calls the first combatant of each side. */
  readonly opponents: readonly string[];
}

export interface Figures extends Askable {
  /** The body of the report. */
  readonly html: string;
  /** If not, it has the heading and the answer, and no other section. */
  readonly isWhole: boolean;
  readonly headline: string;
  /** Whether they compare a pin with what came after. */
  readonly isPaired: boolean;
  readonly notices: readonly string[];
  /** A name for what has changed since the pin, if it is simple. */
  readonly change: string | undefined;
}

/** One cell of a scenario. The default is the first. */
export interface CellChoice {
  readonly variant?: string | undefined;
  /** `PATH=VALUE` for swept paths. */
  readonly at?: readonly string[] | undefined;
}

export interface FightChoice extends CellChoice {
  readonly fight?: number | undefined;
  readonly find?: string | undefined;
}

export interface RunOutcome {
  readonly figures?: Figures;
  readonly troubles?: readonly Trouble[];
  /** The fight in which the rules broke. */
  readonly broken?: FightChoice;
}

/** `ticket` is that of the call that it is about. */
export type EngineListener = (ticket: number, news: { progress?: Progress; figures?: Figures }) => void;

export type Inquiry =
  | ({ readonly kind: 'tune' | 'tune each' } & TuneQuestion & CellChoice)
  | ({ readonly kind: 'weigh' } & WeighQuestion & CellChoice)
  | ({ readonly kind: 'exact' } & CellChoice)
  | { readonly kind: 'check'; readonly update: boolean }
  | ({ readonly kind: 'roll'; readonly rolls: readonly string[]; readonly isInFight: boolean } & CellChoice);

export interface Reply {
  readonly html: string;
  /** Whether it holds whatever the files say. */
  readonly isOfDiceAlone?: boolean;
  /** The setting that `tune` found. */
  readonly found?: { readonly keys: readonly string[]; readonly text: string; readonly variant: string };
  /** Its table, for a spreadsheet. */
  readonly csv?: string;
  /** A baseline to keep. */
  readonly file?: Source | undefined;
}

export interface WatchedFight {
  readonly choice: FightChoice;
  readonly fight: number;
  readonly lines: readonly WatchedLine[];
  readonly troubles: readonly Trouble[];
}

/** In milliseconds. */
const PROGRESS_APART = 100;
const FIRST_SHARPENING = 250;
/** Until then only the answer is shown, since another edit is likely to come before anyone reads further. */
const WHOLE_AFTER = 500;
/** Figures are shown again only once a run is so many times as old: sooner, they would hardly differ. */
const SHARPENING = 2;

/** Its commands are for a terminal. */
const withoutNext = (page: Page): Page => ({ ...page, sections: page.sections.filter(({ id }) => id !== 'next') });

const bodyText = (page: Page): string => bodyOf(page).text;

function askableOf(scenario: Scenario): Askable {
  const firsts = scenario.variants.map((_, place) => scenario.cells[place * pointsIn(scenario)]!);
  const metrics = firsts.flatMap((cell) =>
    metricsOf(cell)
      .filter((metric) => metric.modeled && !repeatsItsSide(cell, metric))
      .map((metric) => ({ name: metric.name, label: metricLabel(metric, cell), isShare: metric.unit === 'share' })),
  );
  const distinct = new Map(metrics.map((metric) => [metric.name, metric]));
  const opponents = [...combatantsOf(firsts[0]!)].flatMap(([word, [, squad]]) => (squad === 0 ? word : []));
  const sweep = scenario.sweep.map((axis) => ({ ...axis, label: settingName(axis.path, firsts[0]!) }));
  return { variants: scenario.variants, sweep, metrics: [...distinct.values()], opponents };
}

function reportFor({ scenario, results }: Run, samples: Report['samples'] = []): Report {
  return { scenario, results, samples, path: scenario.sources[0]!.path };
}

/** All that the page asks of Woundlab. Arguments and answers are plain data, since it runs in a worker. */
export class WorkbenchEngine {
  private readonly runner: Runner;
  private running = new AbortController();
  /** The run that is under way or over, which an export need not repeat. */
  private latest: { readonly scenario: Scenario; readonly run: Promise<Run> } | undefined;

  constructor(
    private readonly host: Host,
    private readonly bundled: readonly Source[],
    private readonly listener: EngineListener,
  ) {
    this.runner = new Runner({ host });
  }

  /** Cancels the run. That it answers shows that the thread is not stuck in a fight. */
  stop(): void {
    this.running.abort();
    this.running = new AbortController();
  }

  form(project: Project, variant: string | undefined): Promise<Attempt<ScenarioForm>> {
    const library = this.bundled.filter(({ path }) => path.includes('/library/'));
    return attempted(() => formOf(project.main, filesOf(project, this.bundled), variant, library));
  }

  preview(project: Project, request: ImportRequest): Promise<Attempt<ImportAnswer>> {
    return attempted(() => importAnswer(project.main, filesOf(project, this.bundled), request));
  }

  /** Cancels the last run, which then gives nothing. The listener hears of the figures as they sharpen. */
  async run(ticket: number, { project, pin, variant }: RunRequest): Promise<RunOutcome> {
    this.stop();
    const { signal } = this.running;
    let scenario: Scenario | undefined;
    try {
      const own = this.load(project);
      scenario = pin ? pairedScenario(this.load(pin), own, variant) : own;
      const askable = askableOf(own);
      const figuresOf = (sofar: Run, isWhole = true): Figures => {
        const study = studyOf(sofar.scenario, sofar.results, isWhole);
        return {
          ...askable,
          html: bodyText(isWhole ? reportOf(reportFor(sofar)) : firstScreenOf(study)),
          isWhole,
          headline: answerOf(study)
            .slice(0, pin ? 2 : 1)
            .join(' '),
          isPaired: pin !== undefined,
          notices: own.notices,
          change: pin && changeName(sofar.scenario),
        };
      };
      const start = this.host.now();
      let due = 0;
      const onFigures = (sofar: Run): void => {
        const age = this.host.now() - start;
        if (age < due) return;
        this.listener(ticket, { figures: figuresOf(sofar, due > 0 && age > WHOLE_AFTER) });
        due = Math.max(FIRST_SHARPENING, SHARPENING * (this.host.now() - start));
      };
      const running = run(scenario, { ...this.options(ticket), signal, onFigures });
      this.latest = pin ? undefined : { scenario, run: running };
      const done = await running;
      return signal.aborted ? {} : { figures: figuresOf(done) };
    } catch (error) {
      if (signal.aborted) return {};
      if (!(error instanceof FightFault)) return { troubles: troublesOf(error) };
      const cell = scenario!.cells[error.cell]!;
      const broken = { variant: cell.variant, at: assignmentsOf(cell.sweep), fight: error.fight };
      return { troubles: troublesOf(error), broken };
    }
  }

  /** The text of a file that `woundlab run` writes. */
  output(ticket: number, project: Project, kind: 'csv' | 'json' | ChartBundles): Promise<Attempt<string>> {
    return attempted(async () => {
      const done = await this.whole(ticket, this.load(project));
      const { scenario, results } = done;
      if (kind === 'csv') return resultsCsv(scenario, results);
      if (kind === 'json') return [...resultsJson(results)].join('');
      return reportPage(reportFor(done, sampleFights(done, evenestPoint(scenario, results))), kind);
    });
  }

  ask(ticket: number, project: Project, inquiry: Inquiry): Promise<Attempt<Reply>> {
    return attempted(async () => {
      if (inquiry.kind === 'roll' && !inquiry.isInFight)
        return { html: bodyText(oddsReport(oddsOfEach(inquiry.rolls))), isOfDiceAlone: true };
      const options = this.options(ticket);
      if (inquiry.kind === 'check') return this.check(project, this.runner.with(options), inquiry.update);
      const whole = this.load(project);
      const isOne = inquiry.variant !== undefined && whole.variants.length > 1;
      const overrides = isOne ? { variants: [inquiry.variant!] } : {};
      if (inquiry.kind === 'tune each') {
        const swept = whole.with(overrides);
        const table = await tuneEach(swept, inquiry, options);
        return { html: bodyText(withoutNext(tuningTableReport(swept, table))), csv: tuningTableCsv(table) };
      }
      const scenario = atPoint(whole, inquiry.at, overrides);
      switch (inquiry.kind) {
        case 'roll':
          return { html: bodyText(oddsReport(oddsOfEach(inquiry.rolls, { scenario }), scenario)) };
        case 'exact':
          return { html: bodyText(reportOf(reportFor(await run(scenario.with({ exact: true }), options)))) };
        case 'weigh':
          return { html: bodyText(weighingReport(scenario, await weigh(scenario, inquiry, options))) };
        case 'tune': {
          const tuning = await tune(scenario, inquiry, options);
          return {
            html: bodyText(withoutNext(tuningReport(scenario, tuning))),
            found: { keys: scenario.path(tuning.path).keys, text: String(tuning.setting), variant: tuning.variant },
          };
        }
      }
    });
  }

  watch(project: Project, choice: FightChoice): Promise<Attempt<WatchedFight>> {
    return attempted(() => {
      const scenario = this.load(project);
      const variant = scenario.variants[placeOfVariant(scenario.variants, choice.variant)];
      const { fight, watched, fault } = replay(scenario, { ...choice, variant, watch: true });
      return { choice, fight, lines: watched!, troubles: fault ? troublesOf(fault) : [] };
    });
  }

  keep(pin: Project, project: Project, variant: string | undefined, name: string): Promise<Attempt<Project>> {
    return attempted(() => keptAsVariant([pin, project], (one) => filesOf(one, this.bundled), variant, name));
  }

  private async whole(ticket: number, scenario: Scenario): Promise<Run> {
    const { signal } = this.running;
    const isLatest = JSON.stringify(this.latest?.scenario.sources) === JSON.stringify(scenario.sources);
    const known = isLatest ? await this.latest!.run.catch(() => undefined) : undefined;
    return (
      known ??
      run(scenario, { ...this.options(ticket), signal }).catch((error: unknown) => {
        if (signal.aborted) refuse('The fights were stopped before they were over.');
        throw error;
      })
    );
  }

  private async check(project: Project, runner: Runner, update: boolean): Promise<Reply> {
    const { main: path } = project;
    const baselinePath = baselinePathOf(path);
    const text = project.files.get(baselinePath);
    const stored = typeof text === 'string' ? readBaseline({ path: baselinePath, text }, update) : undefined;
    const planned = {
      path,
      scenario: this.load(project),
      baselinePath,
      text: stored?.text,
      baseline: stored?.baseline,
    };
    let file: Source | undefined;
    const checked = await checkScenario(planned, runner, update, (text) => (file = { path: baselinePath, text }));
    return { html: bodyText(checksPage(checked)), file };
  }

  private load(project: Project): Scenario {
    return loadScenario(project.main, filesOf(project, this.bundled));
  }

  private options(ticket: number) {
    const { host, runner } = this;
    let due = 0;
    const onProgress = (progress: Progress): void => {
      if (host.now() < due) return;
      due = host.now() + PROGRESS_APART;
      this.listener(ticket, { progress });
    };
    return { host, runner, onProgress };
  }
}
