/** What a few variants make of a figure that has just been given for the first. */
import { type Case, type Key, read } from '../case.js';
import { differenceIn } from '../comparison.js';
import { changeText, isNoise, isSame, NOISE } from '../format.js';
import { briefText, usualKeys } from '../headlines.js';
import type { Study } from '../study.js';
import { listed, metricLabel, quoted } from '../words.js';
import { leadClause, leadKey, spokenShare, subjectOf } from './clauses.js';

function moves(one: Case, key: Key): boolean {
  const difference = differenceIn(one, key);
  return difference !== undefined && !isNoise(difference);
}

/** What a variant does to the figure, or failing that, which others it moves. */
function changeSentence(study: Study, one: Case): string {
  const [name, key] = [quoted(one.cell.variant), leadKey(one)];
  const difference = differenceIn(one, key)!;
  if (!isNoise(difference)) {
    const size = changeText(Math.abs(difference.value), read(one, key)!.metric, { method: 'sampled', fights: 0 }).slice(
      1,
    );
    return `${name} makes it ${spokenShare(one, key)}, ${difference.value > 0 ? 'up' : 'down'} ${size} points.`;
  }
  const verdict = isSame(difference, one.result) ? `${name} leaves it as it is` : `What ${name} does to it ${NOISE}`;
  const moved = usualKeys(study).filter((other) => moves(one, other));
  const labels = moved.map((other) => quoted(metricLabel(one.metrics.get(other(one))!, one.cell)));
  return `${verdict}${moved.length > 0 ? `, but it does move ${listed(labels)}` : ''}.`;
}

/** One that speaks of another side, or of a longer campaign, gets a whole sentence. So does one with no figure. */
export function variantSentences(study: Study, [first, ...others]: readonly Case[]): string[] {
  const isAlike = (one: Case): boolean =>
    subjectOf(one) === subjectOf(first!) &&
    differenceIn(one, leadKey(one)) !== undefined &&
    (/\d/.test(briefText(one, leadKey(one))) || !moves(one, leadKey(one)));
  return [
    ...others.filter(isAlike).map((one) => changeSentence(study, one)),
    ...others.filter((one) => !isAlike(one)).map((one) => `With ${quoted(one.cell.variant)}, ${leadClause(one)}.`),
  ];
}
