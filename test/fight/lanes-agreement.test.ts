/** Made-up rule sets give the same tallies in lanes as one fight at a time. `STUDIES=2000` makes a longer search. */
import { afterEach, expect, test, vi } from 'vitest';
import { BLOCK } from '../../src/backend/machine.js';
import { FightFault } from '../../src/sampler/fault.js';
import { LanesBuild } from '../../src/sampler/lanes/build.js';
import { lanesPrograms } from '../../src/sampler/lanes/compile.js';
import { Sampler } from '../../src/sampler/sampler.js';
import { loadStudy } from '../support/load.js';
import { studyOf } from '../support/programs.js';

const STUDIES = Number(process.env.STUDIES ?? 16);

/** Each is rare, or the scalar path would run the whole block and lanes would go untested. */
const HAZARDS = {
  'overflows a byte': 'if 1d100 == 1 and 1d40 == 1 { self.wide[60] += 120\nself.wide[60] += 120 }',
  'overflows two bytes': 'if 1d100 == 1 and 1d40 == 1 { self.wide[60] += 20000\nself.wide[60] += 20000 }',
  'throws a die back': 'repeat 20 { if 1d113 > 110 { self.wide[8] += 1 } }\nif 1 in 2 { self.wide[1d60] += 1 }',
  fails: 'if 1d100 == 1 and 1d40 == 1 { self.hp = floor(1 / self.wide[1]) }',
};

function outcome(sampler, first: number) {
  try {
    return sampler.sample([first, 1 - first], 7, 1207);
  } catch (error) {
    if (!(error instanceof FightFault)) throw error;
    return { fight: error.fight, message: error.message };
  }
}

afterEach(() => void vi.restoreAllMocks());

/** For each width of lanes, whether they ran most of the first block, whether they left some, and whether it failed. */
function compared(seed: number, hazard: string) {
  const size = { faults: false, depth: 1 + (seed % 2), squad: seed % 5 ? 3 : 7, lanes: { fractions: seed % 3 === 0 } };
  const study = studyOf(seed, size);
  const { cells } = loadStudy({ ...study, rules: `${study.rules}\nalso on turn(self) {\n${hazard}\n}` });
  const expected = outcome(new Sampler(cells, 'lanes'), seed % 2);
  const runs = vi.spyOn(LanesBuild.prototype, 'run');
  return Array.from(lanesPrograms(new Sampler(cells, 'lanes').families[0], 1), (program) => {
    const sampler = new Sampler(cells, 'lanes');
    sampler.families[0].switchTo({ tier: 'lanes', program });
    runs.mockClear();
    expect(outcome(sampler, seed % 2), `study ${seed} in ${program.lanes} lanes`).toEqual(expected);
    const rerun = runs.mock.results[0].value?.length ?? BLOCK;
    return { lanes: program.lanes, isRun: rerun < BLOCK / 4, isRerun: rerun > 0, fails: 'message' in expected };
  });
}

test.each(Object.keys(HAZARDS).map((name, place) => [name, place] as const))(
  'where a fight %s now and then',
  (name, place) => {
    const seeds = Array.from({ length: STUDIES / 4 }, (_, study) => (place * STUDIES) / 4 + study);
    const found = seeds.flatMap((seed) => compared(seed, HAZARDS[name]));
    for (const lanes of name === 'overflows a byte' ? [16] : [16, 8])
      expect(found).toContainEqual({ lanes, isRun: true, isRerun: true, fails: name === 'fails' });
  },
  STUDIES * 10_000,
);
