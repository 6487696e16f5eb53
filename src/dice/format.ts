import type { Notation, Operator, Roll } from './notation.js';

const BINDING: Record<Operator, number> = { '+': 1, '-': 1, '*': 2, '/': 2 };
const TIGHTEST = 3;

function bindingOf(notation: Notation): number {
  if (notation.kind === 'binary') return BINDING[notation.operator];
  return notation.kind === 'chance' || (notation.kind === 'number' && notation.value < 0) ? 1 : TIGHTEST;
}

function bracketed(notation: Notation, needed: boolean): string {
  return needed ? `(${formatNotation(notation)})` : formatNotation(notation);
}

function amount(notation: Notation): string {
  return bracketed(notation, notation.kind !== 'number' || !/^\d+$/.test(String(notation.value)));
}

function formatDie({ die, size, faces }: Roll<Notation>): string {
  if (faces) return `{${faces.join(',')}}`;
  if (die !== 'plain') return die === 'fudge' ? 'F' : '66';
  // Bare, these two sizes would be read as digit dice.
  return amount(size).replace(/^666?$/, '($&)');
}

function formatRoll(roll: Roll<Notation>): string {
  const { count, reroll, explodes, select, successAt, least, most, explodesFrom, alsoDropped } = roll;
  return [
    `${amount(count)}d${formatDie(roll)}`,
    reroll && `${reroll.once ? 'ro' : 'rr'}${`<=${amount(reroll.upTo)}`.replace(/^<=1$/, '1')}`,
    least && `min${amount(least)}`,
    most && `max${amount(most)}`,
    explodes || '',
    explodesFrom && `>=${amount(explodesFrom)}`,
    select && `${select.action[0]}${select.end[0]}${amount(select.count)}`,
    alsoDropped && `dl${amount(alsoDropped)}`,
    successAt && `cs>=${amount(successAt)}`,
  ].join('');
}

// Bare, a run of slashes or any other divisor could be a stat block's list of attacks.
const isQuotient = (notation: Notation): boolean => notation.kind === 'binary' && notation.operator === '/';
const isPlainDivisor = (notation: Notation): boolean =>
  notation.kind === 'number' && notation.value !== 1 && !isCriticalRange(notation.value);

/** Whether a number after a slash could start a critical range, as in 1d8/19-20. */
export const isCriticalRange = (face: number): boolean => face >= 15 && face <= 20;

/** The standard spelling, which reads back as the same notation. */
export function formatNotation(notation: Notation): string {
  switch (notation.kind) {
    case 'number':
      return String(notation.value);
    case 'roll':
      return formatRoll(notation);
    case 'chance':
      return `${amount(notation.odds)}-in-${amount(notation.size)}`;
    case 'call':
      return `${notation.name}(${notation.args.map(formatNotation).join(', ')})`;
    case 'binary': {
      const { operator, left, right } = notation;
      const binding = BINDING[operator];
      const divides = operator === '/';
      const first = bracketed(left, bindingOf(left) < binding || (divides && isQuotient(left)));
      const second = bracketed(right, (divides && !isPlainDivisor(right)) || bindingOf(right) <= binding);
      return `${first}${operator}${second}`;
    }
  }
}
