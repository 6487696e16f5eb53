/** Of many variants, those with the most and the least death, maiming and length. */
import type { Interval } from '../../analysis/results.js';
import { type Case, happens, type Key, loneMember, ROUNDS, read, sideKey, valueIn } from '../case.js';
import { amountText, CANNOT_HAPPEN, counted, isKnown, NEGLIGIBLE, NONE_SEEN, sharePercent } from '../format.js';
import { briefText, isNotable } from '../headlines.js';
import { sideSubject, termsOf } from '../labels.js';
import { does, listed, quoted, sentence, the } from '../words.js';
import { FATE_VERBS } from './clauses.js';

const MOST_NAMED = 3;

/** Over a campaign nearly every party loses someone, so there the share of its members says more. */
export function harmKeys(cases: readonly Case[]): { death: Key; maiming: Key; isOfMembers: boolean } {
  const isOfMembers = cases.some(({ cell }) => cell.campaign);
  const prefix = isOfMembers ? '' : 'any_';
  return { death: sideKey(0, `${prefix}dead`), maiming: sideKey(0, `${prefix}maimed`), isOfMembers };
}

function namesOf(cases: readonly Case[]): string {
  const names = cases.map(({ cell }) => quoted(cell.variant));
  return listed(
    names.length > MOST_NAMED
      ? [...names.slice(0, MOST_NAMED - 1), counted(names.length - MOST_NAMED + 1, 'other')]
      : names,
  );
}

interface Wording {
  /** Such as `the party loses someone`. */
  readonly subject: string;
  readonly most: string;
  readonly least: string;
  readonly equally: string;
  /** The figure that some cases share. */
  figure(tied: readonly Case[]): string;
}

function extremesSentence(
  cases: readonly Case[],
  key: Key,
  { subject, most, least, equally, figure }: Wording,
): string {
  const intervalOf = (one: Case): Interval => read(one, key)!.estimate as Interval;
  const isExact = cases[0]!.result.method === 'exact';
  const areTied = (a: Case, b: Case): boolean =>
    Math.abs(valueIn(a, key) - valueIn(b, key)) <= (isExact ? NEGLIGIBLE / 1000 : 0);
  const areClose = (a: Case, b: Case): boolean =>
    !isExact && intervalOf(a).low <= intervalOf(b).high && intervalOf(b).low <= intervalOf(a).high;
  const falling = cases.toSorted((a, b) => valueIn(b, key) - valueIn(a, key));
  const [top, bottom] = [falling[0]!, falling.at(-1)!];
  if (areTied(top, bottom)) return sentence(`${subject} ${equally} (${figure(cases)})`);
  if (areClose(top, bottom))
    return `It is too close to say with which variant ${subject} ${most}: the highest figure is ${figure([top])}, and the lowest ${figure([bottom])}.`;
  const end = (order: readonly Case[]): string => {
    const tied = cases.filter((one) => areTied(one, order[0]!));
    const next = order.find((one) => !tied.includes(one))!;
    return `with ${namesOf(tied)} (${figure(tied)}${areClose(next, order[0]!) ? `, close to ${namesOf([next])}` : ''})`;
  };
  return sentence(`${subject} ${most} ${end(falling)}, and ${least} ${end(falling.toReversed())}`);
}

/** Death, and then maiming and length where there is any to tell of. */
export function extremeSentences(cases: readonly Case[]): string[] {
  const { death, maiming, isOfMembers } = harmKeys(cases);
  const side = sideSubject(cases, 0);
  const lones = new Set(cases.map(({ sides }) => loneMember(sides[0])));
  const lone = lones.size === 1 ? [...lones][0] : undefined;
  const having = (key: Key): Case[] =>
    cases.filter((one) => one.metrics.get(key(one))!.modeled && isKnown(one.result.metrics[key(one)]));
  const harm = (key: Key, subject: string): string =>
    extremesSentence(having(key), key, {
      subject,
      most: 'most often',
      least: 'least often',
      equally: `equally often ${having(key).length < cases.length ? 'wherever that has a figure' : 'with every variant'}`,
      figure: (tied) => {
        const texts = tied.map((one) => briefText(one, key));
        if (texts.includes(NONE_SEEN)) return NONE_SEEN;
        if (texts.every((text) => text === CANNOT_HAPPEN)) return CANNOT_HAPPEN;
        const share = sharePercent(valueIn(tied[0]!, key), tied[0]!.result);
        return isOfMembers
          ? `${share} ${[...new Set(tied.map((one) => termsOf(one, 0)))].join(' or ')}`
          : `${share} of fights`;
      },
    });
  const subject = (fate: 'any_dead' | 'any_maimed'): string => {
    const [alone, ofGroup] = FATE_VERBS[fate];
    if (lone !== undefined) return does(lone, alone[0], alone[1]);
    return isOfMembers ? `members of ${the(side)} ${alone[1]}` : does(side, ofGroup[0], ofGroup[1]);
  };
  const unmodeled = cases.filter(({ cell }) => !cell.ruleSet.canMaim);
  const maims = subject('any_maimed');
  const maimed = having(maiming);
  const maimingSentences = [
    maimed.length > 1 ? harm(maiming, maims) : `Only ${namesOf(maimed)} has rules that model maiming.`,
    ...(unmodeled.length > 0 && maimed.length > 1
      ? [`That leaves out ${counted(unmodeled.length, 'variant')} whose rules do not model maiming.`]
      : []),
  ];
  const length = extremesSentence(cases, ROUNDS, {
    subject: `${isOfMembers ? 'encounters' : 'fights'} run`,
    most: 'longest',
    least: 'shortest',
    equally: 'equally long with every variant',
    figure: ([one]) => {
      const isCut = isNotable(valueIn(one!, 'stalemate'), one!.result.method);
      const rounds = amountText(valueIn(one!, ROUNDS), one!.metrics.get('rounds')!, one!.result);
      return `${isCut ? 'at least ' : ''}${rounds} rounds on average`;
    },
  });
  return [
    ...(having(death).length > 0 ? [harm(death, subject('any_dead'))] : []),
    ...(maimed.some((one) => happens(one, maiming)) ? maimingSentences : []),
    length,
  ];
}
