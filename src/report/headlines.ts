/** Which figures a table leads with, and what is said of those in which nothing happens. */
import {
  type Case,
  isSome,
  type Key,
  keyOf,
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
import { balanceKey, type Study } from './study.js';
import { listed, quoted } from './words.js';

const NOTABLE_DRAWS = 0.005;

/** The least exact share that a table's two decimals would show. */
const NOTABLE_EXACT = 0.000_05;

/** Whether a share of stalemates or the like is worth a warning and a column. */
export function isNotable(share: number, method: Case['result']['method']): boolean {
  return share > (method === 'exact' ? NOTABLE_EXACT : 0);
}

/** Those of the scenario's `show` that some case has. */
export function shownKeys({ scenario, cases }: Study): Key[] {
  return scenario.show.flatMap((name) => {
    const owner = cases.find(({ metrics }) => metrics.has(name));
    return owner ? keyOf(owner, owner.metrics.get(name)!) : [];
  });
}

/** The columns of the first table. */
export function headlineKeys(study: Study): Key[] {
  const shown = shownKeys(study);
  return shown.length > 0 ? shown : usualKeys(study);
}

/** The one figure that a sweep is drawn or ranked by. */
export const leadingKey = (study: Study): Key => shownKeys(study)[0] ?? balanceKey(study.scenario);

/** The figures that answer most questions, in the order of a table's columns. */
export function usualKeys(study: Study): Key[] {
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

/** What the changes in the first table are counted in. */
export function changeUnits(study: Study): string {
  const metrics = headlineKeys(study).flatMap((key) => study.cases.flatMap((one) => one.metrics.get(key(one)) ?? []));
  const hasOwnUnits = metrics.some(({ unit, scope }) => unit !== 'share' && scope !== 'fight');
  return hasOwnUnits ? 'percentage points for a share' : 'percentage points or rounds';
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

/** A column that is `shown` by name stays, whatever is in it. */
export function trimmed(rows: readonly Case[], wanted: readonly Key[], shown: readonly string[] = []): Trimmed {
  const had = wanted.filter((key) => rows.some((one) => one.metrics.has(key(one))));
  const keys = had.filter((key) =>
    rows.some((one) => shown.includes(key(one)) || isSome(valueIn(one, key), one.result)),
  );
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
