/** What can be said of one case. Each clause names whom it speaks of, and what its share is of. */
import { ROUNDING } from '../../analysis/intervals.js';
import { type Case, happens, type Key, loneMember, ownSide, read, SURVIVED, sideKey, valueIn, WINS } from '../case.js';
import { counted, figureText, fixed, NEGLIGIBLE, sharePercent } from '../format.js';
import { does, fractionText, the, trialOf } from '../words.js';

/** A share alone: `87.4%`, or why there is none. */
export function shareText(one: Case, key: Key): string {
  const { metric, estimate } = read(one, key)!;
  return estimate.value ? sharePercent(estimate.value, one.result) : figureText(estimate, metric, one.result);
}

/** `7 of 8 (87.4%)`, or with a noun `7 fights of 8 (87.4%)`. */
export function spokenShare(one: Case, key: Key, noun?: string): string {
  const share = valueIn(one, key);
  const edge = one.result.method === 'exact' ? NEGLIGIBLE : 0;
  return share > edge && share < 1 - edge
    ? `${fractionText(share, noun)} (${shareText(one, key)})`
    : shareText(one, key);
}

/** For one subject, then for many. */
type Verb = readonly [one: string, many: string];

/** `who` does something in some fights. */
function claim(one: Case, key: Key, who: string, verb: Verb, noun: string, link = ' in'): string {
  const { metric, estimate } = read(one, key)!;
  const [share, opening] = [valueIn(one, key), `${does(who, ...verb)}${link}`];
  const plainVerb = verb[1].replace(/^are /, 'be ');
  if (estimate.value === null) return `${does(who, 'has', 'have')} no members`;
  if (metric.isImpossible) return `${the(who)} cannot ${plainVerb.replace('someone', 'anyone')}`;
  if (one.result.method === 'sampled') {
    if (share === 1) return `${opening} every ${noun} that was run`;
    if (share === 0) return `${does(who, 'was', 'were')} never seen to ${plainVerb} (${shareText(one, key)})`;
  } else {
    if (estimate.high === 0) return `${the(who)} cannot ${plainVerb.replace('someone', 'anyone')}`;
    if (estimate.low >= 1 - ROUNDING) return `${opening} every ${noun}`;
    if (share <= NEGLIGIBLE) return `${opening} under 1 ${noun} in a million`;
    if (share >= 1 - NEGLIGIBLE) return `${opening} all but under 1 ${noun} in a million`;
  }
  return `${opening} ${spokenShare(one, key, noun)}`;
}

export function winClause(one: Case): string {
  const { name } = one.sides[0];
  if (!one.cell.campaign) return claim(one, WINS, name, ['wins', 'win'], 'fight', '');
  return `${does(name, 'wins', 'win')} ${sharePercent(valueIn(one, WINS), one.result)} of the encounters fought`;
}

/** The figure that a table asks for first: does any of us die? */
export function leadKey({ cell }: Pick<Case, 'cell'>): Key {
  return cell.campaign ? SURVIVED : sideKey(0, 'any_dead');
}

/** Whom and what `leadKey` is about. Cases that differ in it cannot share an "it". */
export function subjectOf({ cell, sides }: Case): string {
  const side = cell.campaign ? cell.sides[0] : sides[0];
  return JSON.stringify([side.name, loneMember(side), cell.campaign?.encounters.length]);
}

/** What `leadKey` says of a case. */
export function leadClause(one: Case): string {
  const { campaign } = one.cell;
  const [side] = campaign ? one.cell.sides : one.sides;
  const lone = loneMember(side);
  if (!campaign)
    return claim(one, leadKey(one), lone ?? side.name, FATE_VERBS.any_dead[lone === undefined ? 1 : 0], 'fight');
  const run = counted(campaign.encounters.length, 'encounter');
  if (lone !== undefined)
    return claim(one, SURVIVED, lone, [`lives through ${run}`, `live through ${run}`], 'campaign');
  return `the chance of living through ${run} with ${the(side.name)} is ${spokenShare(one, SURVIVED)}`;
}

/** A quantile of the fights' lengths, unless the fights that never ended reach down to it. */
export function roundsAt(one: Case, name: 'rounds.median' | 'rounds.p95'): number | undefined {
  return valueIn(one, 'stalemate') > 1 - one.metrics.get(name)!.rank! ? undefined : valueIn(one, name);
}

function lengthClauses(one: Case): string[] {
  const [median, tail] = [roundsAt(one, 'rounds.median'), roundsAt(one, 'rounds.p95')];
  if (median === undefined) return [];
  const ending = tail !== undefined && tail > median ? `, and 19 of 20 are over by round ${fixed(tail)}` : '';
  return [`the typical ${one.cell.campaign ? 'encounter' : 'fight'} lasts ${counted(median, 'round')}${ending}`];
}

/** What is said of each fate: of a side of one, and of a larger side. */
export const FATE_VERBS = {
  any_dead: [
    ['dies', 'die'],
    ['loses someone', 'lose someone'],
  ],
  all_down: [
    ['is left down or dead', 'are left down or dead'],
    ['is left with nobody standing', 'are left with nobody standing'],
  ],
  all_dead: [
    ['dies', 'die'],
    ['dies to the last member', 'die to the last member'],
  ],
  any_maimed: [
    ['survives maimed', 'survive maimed'],
    ['has a survivor maimed', 'have a survivor maimed'],
  ],
} as const satisfies Record<string, readonly [lone: Verb, group: Verb]>;

/** What else befalls the first side than a death, leaving out what never does and what repeats another. */
export function harmsOf(one: Case): { key: Key; verb: Verb }[] {
  const isGroup = loneMember(one.sides[0]) === undefined;
  const fallsAlive = valueIn(one, sideKey(0, 'all_down')) > valueIn(one, sideKey(0, 'all_dead')) + NEGLIGIBLE;
  const fates = [fallsAlive && !one.cell.campaign && 'all_down', isGroup && 'all_dead', 'any_maimed'] as const;
  return fates
    .flatMap((fate) => (fate ? { key: sideKey(0, fate), verb: FATE_VERBS[fate][isGroup ? 1 : 0] } : []))
    .filter(({ key }) => happens(one, key));
}

/** Who wins, how long it takes, and the harm short of a death or past it. */
export function otherClauses(one: Case): string[] {
  const [side] = one.sides;
  const trial = trialOf(one.cell, ownSide(one, 0));
  const harms = harmsOf(one).map(({ key, verb }) => claim(one, key, loneMember(side) ?? side.name, verb, trial));
  return [winClause(one), ...lengthClauses(one), ...harms];
}
