import type { Crossing, TriedSetting, Tuning } from '../analysis/answers.js';
import type { Written } from '../analysis/steps.js';
import { command, overrideWords } from '../scenario/commands.js';
import type { Scenario } from '../scenario/scenario.js';
import type { Metric } from '../tally/metrics.js';
import { HALF, type Lines } from './charts/chart.js';
import { metricColor } from './charts/palette.js';
import { annotated, commandLine, figure, lead, note, table } from './elements.js';
import { counted, figureText, fixed, intervalText, isKnown, NOBODY, plain } from './format.js';
import { type Framing, framingOf } from './question.js';
import { type ChartBundles, type Page, pageText } from './shell.js';
import { paragraph, type Terminal, type TextColumn, textTable } from './terminal.js';
import { listed, metricLabel, metricUnit, settingName, trialOf } from './words.js';

/** Longer lists of settings are given by their ends. */
const MOST_LISTED = 4;
/** The terminal shows every setting tried up to this many, and beyond that only those that the answer rests on. */
const MOST_ROWS = 16;
/** Settings on each side of the nearest, in a close-up. */
const CLOSE_UP = 4;

export function targetText({ target }: Pick<Tuning, 'target'>, { unit }: Metric): string {
  return unit === 'share' ? `${plain(target * 100, 6)}%` : plain(target, 6);
}

export function settingsText(settings: readonly Written[]): string {
  if (settings.length <= MOST_LISTED) return listed(settings.map(String));
  return `${settings.length} settings from ${settings[0]} to ${settings.at(-1)}`;
}

function trialText({ path, method }: Tuning, { setting, estimate, fights }: TriedSetting, framing: Framing): string {
  return figureText(estimate, framing.metricAt({ [path]: setting }, estimate), { method, fights });
}

/** The answer in sentences, the nearest setting first. */
function verdictOf(tuning: Tuning, framing: Framing): string[] {
  const { metric, subject } = framing;
  const { path, setting, rivals, crossings, tried, method } = tuning;
  const target = targetText(tuning, metric);
  const figureAt = (wanted: Written): string =>
    trialText(tuning, tried.find((trial) => trial.setting === wanted)!, framing);
  const giving = metric.unit === 'share' ? '' : 'giving ';
  const meetsToo = new Set(crossings.flatMap(({ meeting }) => meeting));
  const placeText = ({ before, meeting, after }: Crossing): string => {
    const ends = [before, after].filter((end) => end !== null).map((end) => `${end} (${giving}${figureAt(end)})`);
    if (meeting.length === 0) return `between ${listed(ends)}`;
    const met = `${method === 'exact' ? 'met' : 'met, to within noise,'} at ${settingsText(meeting)}`;
    return ends.length === 0 ? met : `${met}, ${ends.length === 2 ? 'between' : 'next to'} ${listed(ends)}`;
  };
  const nearest = `${settingName(path, framing.cell)} = ${setting}, where ${subject} is ${figureAt(setting)}`;
  const places = crossings.map(placeText);
  const range = `from ${tried[0]!.setting} to ${tried.at(-1)!.setting}`;
  const side = tuning.estimate.value! > tuning.target ? 'above' : 'below';
  const valued = tried.every(({ estimate }) => isKnown(estimate)) ? '' : ' that gives it a value';
  const opening = tuning.reachable
    ? [`Nearest to ${target}: ${nearest}.`]
    : [
        `${target} is out of reach: ${subject} stays ${side} it at every setting tried ${range}${valued}.`,
        `The nearest is ${nearest}.`,
      ];
  const isLevel = tried.every(({ estimate }) => estimate.value === tuning.estimate.value);
  return [
    ...opening,
    isLevel && 'Every setting tried gives the same figure.',
    places.length === 1 && `The target is ${places[0]}.`,
    places.length > 1 && `The target is reached in ${places.length} places. It is ${places.join('; and ')}.`,
    !isLevel &&
      rivals.some((rival) => !meetsToo.has(rival)) &&
      `${method === 'exact' ? 'As near' : 'Perhaps as near, given the noise'}: ${settingsText(rivals)}.`,
  ].filter((text) => text !== false);
}

function effortText({ tried, settings, method }: Tuning, { cell }: Framing): string {
  const some = tried.length === settings ? `all ${fixed(settings)}` : `${fixed(tried.length)} of ${fixed(settings)}`;
  if (method === 'exact') return `Solved ${some} settings.`;
  const fights = tried.reduce((sum, trial) => sum + trial.fights, 0);
  return `Tried ${some} settings in ${counted(fights, trialOf(cell))}.`;
}

function columnsFor(tuning: Tuning, trials: readonly TriedSetting[], framing: Framing): TextColumn[] {
  const { cell, metric } = framing;
  const { method } = tuning;
  const column = (heading: string, text: (trial: TriedSetting) => string): TextColumn => ({
    heading,
    cells: trials.map(text),
  });
  const sampled = [
    column('95% interval', ({ estimate, fights }) => intervalText(estimate, metric, { method, fights })),
    column(`${trialOf(cell)}s`, ({ fights }) => fixed(fights)),
  ];
  return [
    { ...column(settingName(tuning.path, cell), ({ setting }) => String(setting)), left: true },
    column(metricLabel(metric, cell), (trial) => trialText(tuning, trial, framing)),
    ...(method === 'sampled' ? sampled : []),
  ];
}

function keyTrials({ tried, crossings, setting }: Tuning): readonly TriedSetting[] {
  if (tried.length <= MOST_ROWS) return tried;
  const named = new Set(crossings.flatMap(({ before, meeting, after }) => [before, meeting[0], meeting.at(-1), after]));
  const isBesideNearest = (at: number): boolean =>
    [at - 1, at, at + 1].some((each) => tried[each]?.setting === setting);
  return tried.filter(
    (trial, at) => at === 0 || at === tried.length - 1 || named.has(trial.setting) || isBesideNearest(at),
  );
}

/** How a search is laid out in the terminal, whether at one point or at each. */
export function searchText(
  heading: readonly string[],
  [first, ...rest]: readonly string[],
  columns: readonly TextColumn[],
  effort: string,
  terminal: Terminal,
): string {
  return [
    ...paragraph(heading.join(' · '), terminal, 'dim'),
    '',
    ...paragraph(first!, terminal, 'bold'),
    ...rest.flatMap((text) => paragraph(text, terminal)),
    '',
    ...textTable(columns, terminal),
    '',
    ...paragraph(effort, terminal, 'dim'),
  ].join('\n');
}

export function tuningText(scenario: Scenario, tuning: Tuning, terminal: Terminal): string {
  const framing = framingOf(scenario, tuning, { [tuning.path]: tuning.setting });
  const heading = [tuning.title, ...framing.byline];
  const trials = keyTrials(tuning);
  const marks = trials.map(({ setting }) => (setting === tuning.setting ? '← nearest' : ''));
  const columns = [...columnsFor(tuning, trials, framing), { heading: '', cells: marks, left: true }];
  return searchText(heading, verdictOf(tuning, framing), columns, effortText(tuning, framing), terminal);
}

function curveOf(tuning: Tuning, trials: readonly TriedSetting[], { cell, metric }: Framing): Lines {
  const points = trials.map(({ estimate }) =>
    isKnown(estimate) ? ([estimate.value, estimate.low, estimate.high] as const) : NOBODY,
  );
  return {
    kind: 'lines',
    title: metricLabel(metric, cell),
    note: tuning.method === 'exact' ? 'At each setting solved.' : 'At each setting tried, with its 95% interval.',
    x: { title: settingName(tuning.path, cell), values: trials.map(({ setting }) => setting) },
    y: { title: metricUnit(metric, cell), unit: metric.unit === 'share' ? 'share' : 'number' },
    series: [{ name: '', color: metricColor(metric), points }],
    guides: [
      { at: tuning.target, label: `target: ${targetText(tuning, metric)}` },
      ...(metric.key === 'wins' && tuning.target !== HALF.at ? [HALF] : []),
    ],
  };
}

/** The whole range, and a close-up of the answer if the range was too large to try whole. */
function curvesOf(tuning: Tuning, framing: Framing): Lines[] {
  const { tried, settings } = tuning;
  const whole = curveOf(tuning, tried, framing);
  if (tried.length === settings) return [whole];
  const at = tried.findIndex(({ setting }) => setting === tuning.setting);
  const near = curveOf(tuning, tried.slice(Math.max(0, at - CLOSE_UP), at + CLOSE_UP + 1), framing);
  return [{ ...near, title: `${near.title}, near the answer` }, whole];
}

export function tuningReport(scenario: Scenario, tuning: Tuning): Page {
  const framing = framingOf(scenario, tuning, { [tuning.path]: tuning.setting });
  const [curve, ...more] = curvesOf(tuning, framing).map((chart) => figure(chart));
  const [settings, ...figures] = columnsFor(tuning, tuning.tried, framing);
  const cells = tuning.tried.map(({ setting }) => annotated(String(setting), setting === tuning.setting && 'nearest'));
  return {
    title: `${tuning.title}: tuning ${settingName(tuning.path, framing.cell)}`,
    byline: framing.byline,
    opening: [lead(verdictOf(tuning, framing), curve), more],
    sections: [
      {
        id: 'tried',
        title: 'Settings tried',
        content: [note(effortText(tuning, framing)), table([{ ...settings!, cells }, ...figures])],
      },
      {
        id: 'next',
        title: 'The full report at this setting',
        content: commandLine(command('run', scenario.sources[0]!.path, overrideWords(framing.scenario.overrides))),
      },
    ],
  };
}

export function tuningPage(scenario: Scenario, tuning: Tuning, bundles?: ChartBundles): string {
  return pageText(tuningReport(scenario, tuning), bundles);
}
