import type { Cell } from '../../fight/cell.js';
import { pointsIn } from '../../scenario/grid.js';
import { otherVariants } from '../comparison.js';
import { counted, fixed, percent } from '../format.js';
import {
  caseOf,
  evenestPoint,
  type Key,
  MOST_CASES,
  placeOf,
  type Study,
  SURVIVED,
  sideKey,
  valueIn,
  WINS,
} from '../study.js';
import { does, quoted, sentence, the, trialOf } from '../words.js';
import { leadClause, leadKey, otherClauses, shareText, winClause } from './case.js';
import { variantSentences } from './variants.js';

const MOST_RULE_SETS = 3;

function caseAnswer(study: Study): string[] {
  const { first } = study;
  const others = otherVariants(study);
  const name = quoted(first.cell.variant);
  const compared = variantSentences(study, others, leadKey(first));
  if (valueIn(first, 'stalemate') === 1) {
    const lead = sentence(
      others.length > 0 ? `In the first variant, ${name}, ${leadClause(first)}` : leadClause(first),
    );
    return [
      `No fight${others.length > 0 ? ` of ${name}` : ''} comes to an end in ${counted(first.cell.maxRounds, 'round')}.`,
      [lead, ...compared].join(' '),
    ];
  }
  const [wins, ...rest] = otherClauses(first);
  const details = [others.length > 0 ? `In the first variant, ${wins}` : wins!, ...rest].map(sentence).join(' ');
  const comparison = others.length > 0 ? [[`That is the first variant, ${name}.`, ...compared].join(' ')] : [];
  return [sentence(leadClause(first)), ...comparison, details];
}

/** The least and the most that a share comes to in the first variant's sweep, and where. */
function spanText(study: Study, key: Key): string {
  const { scenario, results, first } = study;
  const shares = results.cells
    .slice(0, pointsIn(scenario))
    .map(({ metrics }) => metrics[key(first)]?.value ?? undefined);
  const sorted = shares.filter((share) => share !== undefined).sort((a, b) => a - b);
  const [least, most] = [shares.indexOf(sorted[0]!), shares.indexOf(sorted.at(-1)!)];
  const textAt = (at: number): string => shareText(caseOf(study, at), key);
  if (least === most) return `is ${textAt(most)} throughout`;
  return `runs from ${textAt(least)} (${placeOf(study, least)}) to ${textAt(most)} (${placeOf(study, most)})`;
}

/** How far from half of its fights a side may win, for the fight to be called even. */
const EVEN = 0.1;

function sweepAnswer(study: Study): string[] {
  const { scenario, results, cases } = study;
  const evenest = evenestPoint(scenario, results);
  const even = caseOf(study, evenest);
  const { name } = even.sides[0];
  const place = placeOf(study, evenest);
  const others = cases.filter(({ against }) => against?.result === even.result);
  const compared = variantSentences(study, others, leadKey(even));
  const which = others.length > 0 ? ` with ${quoted(even.cell.variant)}` : '';
  const over = `Over ${fixed(pointsIn(scenario))} settings${which}`;
  const winning = `chance that ${does(name, 'wins', 'win')} ${spanText(study, WINS)}`;
  if (even.cell.campaign) {
    return [
      `At ${place}, ${leadClause(even)}.`,
      [`No setting is nearer to even odds${which}.`, ...compared].join(' '),
      `${over}, that chance ${spanText(study, SURVIVED)}. The ${winning}.`,
    ];
  }
  const isEven = Math.abs(valueIn(even, WINS) - 0.5) <= EVEN;
  const opening = isEven ? 'The fight is most even at' : 'No setting makes an even fight. The nearest is';
  return [
    `${opening} ${place}, where ${winClause(even)}.`,
    [`There${which && `,${which}`}, ${leadClause(even)}.`, ...compared].join(' '),
    `${over}, the ${winning}. The chance of a death in ${the(name)} ${spanText(study, sideKey(0, 'any_dead'))}.`,
  ];
}

/** A few short paragraphs on what the run found. The first is a headline, which can stand alone. */
export function answerOf(study: Study): string[] {
  const answer = pointsIn(study.scenario) > 1 ? sweepAnswer(study) : caseAnswer(study);
  const isCut = study.scenario.variants.length > MOST_CASES;
  return isCut
    ? [...answer, `Only the first ${MOST_CASES} variants are described. The CSV file has them all.`]
    : answer;
}

/** The cell in which a share is highest, and in words where that is and how many others have any. */
function worstOf(
  study: Study,
  metric: string,
): { cell: Cell; share: string; where: string; elsewhere: string } | undefined {
  const { scenario, results } = study;
  const shares = results.cells.map(({ metrics }) => metrics[metric]?.value ?? 0);
  const worst = shares.reduce((worst, share, at) => (share > shares[worst]! ? at : worst), 0);
  if (shares[worst] === 0) return undefined;
  const cell = scenario.cells[worst]!;
  const where = [
    ...(scenario.variants.length > 1 ? [` in ${quoted(cell.variant)}`] : []),
    ...(pointsIn(scenario) > 1 ? [` at ${placeOf(study, worst)}`] : []),
  ];
  const others = shares.filter((share) => share > 0).length - 1;
  const elsewhere =
    others > 0
      ? ` They also occur in ${counted(others, pointsIn(scenario) > 1 ? 'other cell' : 'other variant')}.`
      : '';
  return { cell, share: percent(shares[worst]!), where: where.join(''), elsewhere };
}

/** Says how many fights never ended, if any did not. */
export function stalemateWarning(study: Study): string | undefined {
  const worst = worstOf(study, 'stalemate');
  if (!worst) return undefined;
  const { cell, share, where, elsewhere } = worst;
  return `Stalemates: ${share} of fights${where} were still going after ${counted(cell.maxRounds, 'round')}, and count as a win for neither side.${elsewhere} Raise max_rounds, or see whether each side can hurt the other.`;
}

/** Says how many campaigns ended because nobody could go on, if any did. */
export function abandonedWarning(study: Study): string | undefined {
  const worst = worstOf(study, 'campaign.abandoned');
  if (!worst) return undefined;
  const { share, where, elsewhere } = worst;
  return `Abandoned campaigns: ${share} of campaigns${where} ended early, since nobody was fit to fight after a year of rest.${elsewhere} Those left alive count as survivors.`;
}

/** The rules, the effort and the seed. */
export function bylineOf({ scenario, results, first }: Study): string[] {
  const rules = [...new Set(scenario.cells.map(({ ruleSet }) => ruleSet.title))];
  const sampled = results.cells.filter(({ method }) => method === 'sampled');
  const fights = sampled.reduce((sum, { fights }) => sum + fights, 0);
  const points = pointsIn(scenario);
  const size = [
    ...(scenario.variants.length > 1 ? [counted(scenario.variants.length, 'variant')] : []),
    ...(points > 1 ? [counted(points, 'setting')] : []),
  ];
  const isEven = sampled.length > 1 && sampled.every((cell) => cell.fights === sampled[0]!.fights);
  const effort = isEven
    ? `${counted(sampled[0]!.fights, trialOf(first.cell))} each`
    : counted(fights, trialOf(first.cell));
  return [
    rules.length > MOST_RULE_SETS ? counted(rules.length, 'rule set') : `Rules: ${rules.join(', ')}`,
    ...(size.length > 0 ? [size.join(' × ')] : []),
    ...(sampled.length === 0 ? ['solved exactly'] : [effort, `seed ${results.seed}`]),
  ];
}
