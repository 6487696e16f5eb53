/** Which figures a table leads with, and what is said of those in which nothing happens. */
import {
  type Case,
  isSome,
  type Key,
  loneMember,
  named,
  ROUNDS,
  read,
  SURVIVED,
  sideKey,
  sidesOf,
  valueIn,
  WINS,
} from './case.js';
import { briefFigure, CANNOT_HAPPEN, figureText, NO_SUCH_FIGHT, NOBODY, NONE_SEEN, NOT_MODELED } from './format.js';
import { headingOf } from './labels.js';
import type { Study } from './study.js';
import { listed, quoted } from './words.js';

const NOTABLE_DRAWS = 0.005;

/** The least exact share that a table's two decimals would show. */
const NOTABLE_EXACT = 0.000_05;

/** Whether a share of stalemates or the like is worth a warning and a column. */
export function isNotable(share: number, method: Case['result']['method']): boolean {
  return share > (method === 'exact' ? NOTABLE_EXACT : 0);
}

/** The figures that answer most questions, in the order of a table's columns. */
export function headlineKeys(study: Study): Key[] {
  const { scenario, results, cases } = study;
  const ifEver = (name: string, least = 0): Key | false =>
    results.cells.some(({ metrics, method }) => isNotable((metrics[name]?.value ?? 0) - least, method)) && named(name);
  const inCampaign = cases.some(({ cell }) => cell.campaign);
  const inFight = cases.some(({ cell }) => !cell.campaign);
  const isGroup = scenario.cells.some((cell) => loneMember(sidesOf(scenario, cell)[0]) === undefined);
  const measures = cases.flatMap(({ cell }) => cell.questions?.measures.map(({ name }) => name) ?? []);
  return [
    inCampaign && SURVIVED,
    inCampaign && isGroup && named('campaign.wiped_out'),
    ifEver('campaign.abandoned'),
    WINS,
    ifEver('draw', NOTABLE_DRAWS),
    ifEver('stalemate'),
    isGroup && sideKey(0, 'any_dead'),
    inFight && sideKey(0, 'dead'),
    sideKey(0, 'maimed'),
    sideKey(1, 'dead'),
    ROUNDS,
    ...Array.from(new Set(measures), (name) => named(`measures.${name}`)),
  ].filter((key) => key !== false);
}

export function briefText(one: Case, key: Key | string): string {
  const reading = read(one, key);
  return reading ? briefFigure(reading.estimate, reading.metric, one.result) : '';
}

/** Why nothing happens in a column: the weakest reason of any of its rows. */
function reasonFor(rows: readonly Case[], key: Key): string {
  const texts = rows.map((one) => briefText(one, key)).filter(Boolean);
  const reasons = [CANNOT_HAPPEN, NOT_MODELED, NOBODY, NO_SUCH_FIGHT];
  if (texts.every((text) => reasons.includes(text))) return reasons.find((reason) => texts.includes(reason))!;
  return rows[0]!.result.method === 'exact' ? 'under 1 in a million' : NONE_SEEN;
}

export interface Trimmed {
  /** The columns in which something happens. */
  readonly keys: readonly Key[];
  /** Names the others, and gives the bound on what was not seen. It is empty if there is neither. */
  readonly remark: string;
}

export function trimmed(rows: readonly Case[], wanted: readonly Key[]): Trimmed {
  const had = wanted.filter((key) => rows.some((one) => one.metrics.has(key(one))));
  const keys = had.filter((key) => rows.some((one) => isSome(valueIn(one, key), one.result)));
  const idle = had
    .filter((key) => !keys.includes(key))
    .map((key) => `${quoted(headingOf(rows, key))} (${reasonFor(rows, key)})`);
  const unseen = rows.flatMap((one) =>
    had.flatMap((key) =>
      valueIn(one, key) === 0 && briefText(one, key) === NONE_SEEN ? { one, ...read(one, key)! } : [],
    ),
  );
  const weakest = unseen.reduce((a, b) => (b.estimate.high! > a.estimate.high! ? b : a), unseen[0]!);
  const remarks = [
    idle.length > 0 && `Left out: ${listed(idle)}.`,
    weakest && `“None seen” means ${figureText(weakest.estimate, weakest.metric, weakest.one.result)}.`,
  ];
  return { keys, remark: remarks.filter(Boolean).join(' ') };
}
