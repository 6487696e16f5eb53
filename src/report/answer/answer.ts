import type { Cell } from '../../fight/cell.js';
import { pointsIn } from '../../scenario/grid.js';
import { valueIn } from '../case.js';
import { counted, percent } from '../format.js';
import { isNotable } from '../headlines.js';
import { FEW_VARIANTS, MOST_CASES, placeOf, type Study } from '../study.js';
import { quoted, sentence, trialOf } from '../words.js';
import { leadClause, otherClauses } from './clauses.js';
import { extremeSentences } from './extremes.js';
import { sweepAnswer } from './sweep.js';
import { variantSentences } from './variants.js';

const MOST_RULE_SETS = 3;

function caseAnswer(study: Study): string[] {
  const { first, cases } = study;
  if (cases.length > FEW_VARIANTS) {
    const [death, ...rest] = extremeSentences(cases);
    return [death!, rest.join(' ')];
  }
  const opened = (clause: string): string =>
    sentence(cases.length > 1 ? `With ${quoted(first.cell.variant)}, ${clause}` : clause);
  const [lead, compared] = [opened(leadClause(first)), variantSentences(study, cases)];
  if (valueIn(first, 'stalemate') === 1) {
    const which = cases.length > 1 ? ` of ${quoted(first.cell.variant)}` : '';
    return [
      `No fight${which} comes to an end in ${counted(first.cell.maxRounds, 'round')}.`,
      [lead, ...compared].join(' '),
    ];
  }
  const [wins, ...rest] = otherClauses(first);
  const details = cases.length > 1 ? opened([wins, ...rest].join('; ')) : [wins!, ...rest].map(sentence).join(' ');
  return [lead, compared.join(' '), details];
}

/** A few short paragraphs on what the run found. The first is a headline, which can stand alone. */
export function answerOf(study: Study): string[] {
  const answer = (pointsIn(study.scenario) > 1 ? sweepAnswer(study) : caseAnswer(study)).filter(Boolean);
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
  const shares = results.cells.map(({ metrics, method }) => {
    const share = metrics[metric]?.value ?? 0;
    return isNotable(share, method) ? share : 0;
  });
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
  return `Stalemates: ${share} of ${cell.campaign ? 'encounters' : 'fights'}${where} were still going after ${counted(cell.maxRounds, 'round')}, and count as a win for neither side.${elsewhere} Raise max_rounds, or see whether each side can hurt the other.`;
}

/** Says how many campaigns ended because nobody could go on, if any did. */
export function abandonedWarning(study: Study): string | undefined {
  const worst = worstOf(study, 'campaign.abandoned');
  if (!worst) return undefined;
  const { share, where, elsewhere } = worst;
  return `Abandoned campaigns: ${share} of campaigns${where} ended early, since nobody was fit to fight after a year of rest.${elsewhere} Those left alive count as survivors.`;
}

/** The rules, the effort and the seed. */
export function bylineOf({ scenario, results }: Study): string[] {
  const rules = [...new Set(scenario.cells.map(({ ruleSet }) => ruleSet.title))];
  const sampled = results.cells.filter(({ method }) => method === 'sampled');
  const fights = sampled.reduce((sum, { fights }) => sum + fights, 0);
  const points = pointsIn(scenario);
  const size = [
    ...(scenario.variants.length > 1 ? [counted(scenario.variants.length, 'variant')] : []),
    ...(points > 1 ? [counted(points, 'setting')] : []),
  ];
  const trial = [...new Set(scenario.cells.map((cell) => trialOf(cell)))].join('s or ');
  const isEven = sampled.length > 1 && sampled.every((cell) => cell.fights === sampled[0]!.fights);
  const effort = isEven ? `${counted(sampled[0]!.fights, trial)} each` : counted(fights, trial);
  return [
    rules.length > MOST_RULE_SETS ? counted(rules.length, 'rule set') : `Rules: ${rules.join(', ')}`,
    ...(size.length > 0 ? [size.join(' × ')] : []),
    ...(sampled.length === 0 ? ['solved exactly'] : [effort, `seed ${results.seed}`]),
  ];
}
