// How often 95% intervals cover figures that are known exactly. After a build: node bench/coverage.mjs [SEEDS]
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { loadScenario, run } from '../dist/index.js';

const testFile = (name) => fileURLToPath(new URL(`../test/${name}`, import.meta.url));
const exact = JSON.parse(readFileSync(testFile('cases/exact.json'), 'utf8'))['hit-points.yaml'];
const [duel, first] = [exact.duel.metrics, exact['fighter first'].metrics];

// Each figure is its variant, where in the results it stands, its metric and its true value.
export const DUELS = {
  file: 'cases/hit-points.yaml',
  variants: ['duel', 'fighter first'],
  figures: {
    'a share of fights': ['duel', 'metrics', 'party.wins', duel['party.wins']],
    'mean rounds': ['duel', 'metrics', 'rounds', duel.rounds],
    'a difference of shares': ['fighter first', 'differences', 'party.wins', first['party.wins'] - duel['party.wins']],
  },
};

export const BANDS = {
  file: 'analysis/doom.yaml',
  variants: ['common', 'mild'],
  figures: {
    'a share of 2d4 members': ['common', 'metrics', 'us.dead', 3 / 8],
    'a difference of member shares': ['mild', 'differences', 'us.dead', -3 / 16],
    'a difference of means': ['mild', 'differences', 'events.Struck', (5 * -3) / 16],
  },
};

export const RARITIES = {
  file: 'analysis/doom.yaml',
  variants: ['safe', 'rare'],
  figures: {
    'a share of 1 in 2,000': ['rare', 'metrics', 'us.any_dead', 1 / 2000],
    'an event of 1 in 2,000': ['rare', 'metrics', 'events.Doom', 1 / 2000],
    'a difference of 1 in 2,000': ['rare', 'differences', 'us.dead', 1 / 2000],
  },
};

// A duel that a round ends 2 times in 3, or 7 in 9 in the second variant. A d100 is rolled apart from it.
export const MEASURES = {
  file: 'analysis/omen.yaml',
  variants: ['even', 'keen'],
  figures: {
    'a mean, given a common condition': ['even', 'metrics', 'measures.length of a win', 1.5],
    'a share, given a common condition': ['even', 'metrics', 'measures.quick if won', 2 / 3],
    'a mean, given 1 in 100': ['even', 'metrics', 'measures.omened length', 1.5],
    'a share, given 1 in 100': ['even', 'metrics', 'measures.omened win', 3 / 4],
    'a fraction, given 1 in 100': ['even', 'metrics', 'measures.omened pace', 2 * Math.log(1.5)],
    'a difference of means, given a win': ['keen', 'differences', 'measures.length of a win', 9 / 7 - 1.5],
    'a difference of means, given 1 in 100': ['keen', 'differences', 'measures.omened length', 9 / 7 - 1.5],
    'a difference of shares, given 1 in 100': ['keen', 'differences', 'measures.omened win', 6 / 7 - 3 / 4],
  },
};

export async function coverageOf({ file, variants, figures }, fights, seeds) {
  const scenario = loadScenario(testFile(file), { variants, fights });
  const covered = new Map(Object.keys(figures).map((figure) => [figure, 0]));
  for (let seed = 1; seed <= seeds; seed++) {
    const { cells } = (await run({ ...scenario, seed: String(seed) }, { threads: 1 })).results;
    for (const [figure, [variant, part, metric, truth]] of Object.entries(figures)) {
      const { low, high } = cells.find((cell) => cell.variant === variant)[part][metric];
      if (low <= truth && truth <= high) covered.set(figure, covered.get(figure) + 1);
    }
  }
  return [...covered].map(([figure, count]) => ({ figure, fights, coverage: count / seeds }));
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const seeds = Number(process.argv[2] ?? 2000);
  const rows = [];
  for (const study of [DUELS, BANDS, RARITIES]) rows.push(...(await coverageOf(study, 2000, seeds)));
  rows.push(...(await coverageOf(RARITIES, 10_000, seeds)));
  rows.push(...(await coverageOf(MEASURES, 100_000, seeds)));
  console.table(rows);
}
