/** Where a sweep makes an even fight, and how far it reaches each way. */
import { pointsIn } from '../../scenario/grid.js';
import { type Case, casesOf, type Key, SURVIVED, sideKey, valueIn, WINS } from '../case.js';
import { CANNOT_HAPPEN, counted, fixed, NONE_SEEN, percent, sharePercent } from '../format.js';
import { sideSubject } from '../labels.js';
import {
  type Balance,
  balanceKey,
  balancesOf,
  EVEN,
  FEW_VARIANTS,
  isEven,
  placeOf,
  type Study,
  valuesOver,
  variantsAtFocus,
} from '../study.js';
import { does, quoted, sentence, the } from '../words.js';
import { leadClause, shareText, winClause } from './clauses.js';
import { extremeSentences } from './extremes.js';
import { variantSentences } from './variants.js';

/** The least and the most that a share comes to in the sweep of the answer's variant, and where. */
function spanText(study: Study, key: Key): string {
  const shares = valuesOver(study, study.focus.variant, key);
  const sorted = shares.filter((share) => share !== undefined).sort((a, b) => a - b);
  if (sorted.length === 0) return 'is a share of nobody';
  const [least, most] = [shares.indexOf(sorted[0]!), shares.indexOf(sorted.at(-1)!)];
  if (least === most) return `is ${shareText(study.focus, key).replace(CANNOT_HAPPEN, '0%')} throughout`;
  const textAt = (point: number): string => {
    const result = study.results.cells[study.focus.variant * shares.length + point]!;
    return shares[point] === 0 && result.method === 'sampled' ? NONE_SEEN : sharePercent(shares[point]!, result);
  };
  const [low, high] = [textAt(least), textAt(most)];
  return low === high
    ? `is ${high} throughout`
    : `runs from ${low} (${placeOf(study, least)}) to ${high} (${placeOf(study, most)})`;
}

/** Where each of the other variants is most even. */
function otherBalances(study: Study, balances: readonly Balance[]): string[] {
  const key = balanceKey(study.scenario);
  const others = balances.filter(({ lean }, variant) => variant !== study.focus.variant && Number.isFinite(lean));
  if (balances.length > FEW_VARIANTS) {
    const even = balances.filter(isEven).length;
    return even > 0 && key === WINS
      ? [`Of the ${counted(balances.length, 'variant')} compared, ${even} can be made even.`]
      : [];
  }
  return others.map((balance) => {
    const [one] = casesOf(study, [balance.index]) as [Case];
    const [name, place] = [quoted(one.cell.variant), placeOf(study, balance.index)];
    if (key === SURVIVED) return `With ${name}, survival is nearest to a half at ${place} (${shareText(one, key)}).`;
    const wins = `${does(one.sides[0].name, 'wins', 'win')} ${sharePercent(valueIn(one, WINS), one.result)}`;
    const share = one.cell.campaign ? `${wins} of the encounters fought` : wins;
    return isEven(balance)
      ? `With ${name}, it is most even at ${place}, where ${share}.`
      : `With ${name}, no setting is even: the nearest is ${place}, where ${share}.`;
  });
}

/** What becomes of the first side at the point of the answer, in each variant. */
function harmThere(study: Study): string[] {
  const cases = variantsAtFocus(study);
  const place = placeOf(study, study.focus.point);
  if (cases.length > FEW_VARIANTS) return [`The variants are compared at ${place}.`, ...extremeSentences(cases)];
  if (cases.length === 1) return study.focus.cell.campaign ? [] : [`At ${place}, ${leadClause(study.focus)}.`];
  return [
    `At ${place} with ${quoted(cases[0]!.cell.variant)}, ${leadClause(cases[0]!)}.`,
    ...variantSentences(study, cases),
  ];
}

function headlineOf(study: Study, balances: readonly Balance[]): string {
  const { focus, scenario } = study;
  const place = placeOf(study, focus.point);
  const name = balances.length > 1 ? quoted(focus.cell.variant) : undefined;
  const opening = name ? `With ${name}, ` : '';
  if (balanceKey(scenario) === SURVIVED) {
    return `${opening}${name ? 's' : 'S'}urvival is nearest to a half at ${place}, where ${leadClause(focus)}.`;
  }
  if (isEven(balances[focus.variant]!))
    return sentence(`${opening}the fight is most even at ${place}, where ${winClause(focus)}`);
  const scope =
    balances.length < scenario.variants.length
      ? ` in the first ${balances.length} variants`
      : name
        ? ' in any variant'
        : '';
  return `No setting makes an even fight${scope}. The nearest is ${place}${name ? ` with ${name}` : ''}, where ${winClause(focus)}.`;
}

export function sweepAnswer(study: Study): string[] {
  const { scenario, focus, cases } = study;
  const balances = balancesOf(study);
  const side = sideSubject(
    cases.filter(({ variant }) => variant === focus.variant),
    0,
  );
  const isCampaign = focus.cell.campaign !== undefined;
  const over = `Over ${fixed(pointsIn(scenario))} settings${balances.length > 1 ? ` with ${quoted(focus.cell.variant)}` : ''}`;
  const winning = `the chance that ${does(side, 'wins', 'win')}${isCampaign ? ' an encounter' : ''} ${spanText(study, WINS)}`;
  const harm = isCampaign
    ? `the chance of living through the campaign ${spanText(study, SURVIVED)}`
    : `the chance of a death in ${the(side)} ${spanText(study, sideKey(0, 'any_dead'))}`;
  const meaning = `A fight is called even if ${does(sideSubject(cases, 0), 'wins', 'win')} ${percent(0.5 - EVEN, 0)} to ${percent(0.5 + EVEN, 0)}.`;
  const isAnyUneven = balanceKey(scenario) === WINS && !balances.every(isEven);
  return [
    headlineOf(study, balances),
    otherBalances(study, balances).join(' '),
    harmThere(study).join(' '),
    `${over}, ${winning}, and ${harm}.${isAnyUneven ? ` ${meaning}` : ''}`,
  ].filter(Boolean);
}
