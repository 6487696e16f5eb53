/** The sampler and the solver agree on made-up rules. `STUDIES=2000` makes a longer search. */
import { expect, test } from 'vitest';
import { loadStudy } from '../support/load.js';
import { studyOf, TINY } from '../support/programs.js';
import { disagreements, solvedCell } from './solve.js';

const USUAL = 20;
const STUDIES = Number(process.env.STUDIES ?? USUAL);
const FIGHTS = 20_000;

const SIZES = [
  TINY,
  { ...TINY, rounds: 1, squad: 2, statements: 1 },
  { ...TINY, rounds: 5, statements: 1 },
  { ...TINY, rounds: 1, statements: 1, campaigns: true, endlessDice: true },
];

test.for(Array.from({ length: STUDIES }, (_, seed) => seed))('made-up study %i', (seed, { skip }) => {
  const { cells } = loadStudy(studyOf(seed, SIZES[seed % SIZES.length]));
  try {
    expect(disagreements(solvedCell(cells, Math.floor(seed / SIZES.length) % 2), FIGHTS)).toEqual([]);
  } catch (error) {
    // Each of the usual studies fits. Only a longer search meets some that do not.
    skip(seed >= USUAL && error.message.includes('too large to solve'));
    throw error;
  }
});
