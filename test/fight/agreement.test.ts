/** A fight goes one way, however it is run. `STUDIES=2000` makes a longer search. */
import { describe, expect, test, vi } from 'vitest';
import { keysOf } from '../../src/dice/random.js';
import { inputsOf } from '../../src/fight/inputs.js';
import { PIPELINES, runPasses } from '../../src/ir/passes/pipeline.js';
import { validate } from '../../src/ir/validate.js';
import { type Build, quickBuild } from '../../src/sampler/build.js';
import { compile, generate } from '../../src/sampler/compile.js';
import { FightFault } from '../../src/sampler/fault.js';
import { Sampler } from '../../src/sampler/sampler.js';
import { tellFight } from '../../src/sampler/tell.js';
import { addTallies, type Tally } from '../../src/tally/tally.js';
import { loadStudy } from '../support/load.js';
import { studyOf, TINY } from '../support/programs.js';
import { interpreter } from './interpreter.js';

const STUDIES = Number(process.env.STUDIES ?? 12);
const SEED = 'agreement';

/** The tally of some fights, or the first that goes wrong and why. */
function outcome<Count extends object>(count: () => Count) {
  try {
    return count();
  } catch (error) {
    if (!(error instanceof FightFault)) throw error;
    return { fight: error.fight, message: error.message };
  }
}

function told(cell, fight: number): Tally {
  const { tally, fault } = tellFight(cell, SEED, { fight });
  if (fault) throw fault;
  return tally;
}

function samplerOf(cells, tier) {
  const sampler = new Sampler(cells, SEED);
  for (const family of sampler.families) family.switchTo(tier);
  return sampler;
}

/** All that the quick build does in one narrated fight. */
function traced(build: Build, inputs, cell: number, fight: number) {
  const { engine, columns, blueprint } = build;
  for (const column of columns.values()) column.fill(0);
  const trace = { dice: [], notes: [], failed: false, counter: (index: number) => columns.get(index)?.[0] ?? 0 };
  const values = [];
  engine.load(inputs, cell, keysOf(SEED));
  engine.port('narrating').fill(1);
  try {
    engine.run(fight, fight + 1, {
      spill: () => {},
      value: (value) => values.push(value + 0),
      note: (note) => trace.notes.push([blueprint.notes[note].kind, ...values.splice(0)]),
      face: (size, face) => {
        if (size > 1) trace.dice.push({ size, face });
        return face;
      },
      fail: () => {
        throw trace;
      },
    });
  } catch (thrown) {
    if (thrown !== trace) throw thrown;
    trace.failed = true;
  }
  engine.port('narrating').fill(0);
  return trace;
}

const sizeOf = (seed: number) => [TINY, { squad: 20, rounds: 3, depth: 1 }][seed % 6];
const upTo = (count: number) => Array.from({ length: count }, (_, place) => place);

/** Every fourth study divides by zero now and then, and every fourth has a number that outgrows 32 bits. */
const HAZARDS = [
  '',
  '\nalso on turn(self) { if 1d200 == 1 { self.hp /= self.side.size - self.side.size } }',
  '',
  '\nalso on turn(self) {\nif 1d50 == 1 { clock += 3e9 }\nif clock > 4e9 { flee(self) }\n}',
];

function cellsOf(seed: number) {
  const study = studyOf(seed, sizeOf(seed));
  return loadStudy({ ...study, rules: study.rules + HAZARDS[seed % 4] }).cells;
}

test('some of the studies fail, and some do not', () => {
  const fails = upTo(4).map(
    (seed) => 'message' in outcome(() => new Sampler(cellsOf(seed), SEED).sample([0], 0, 600)[0]),
  );
  expect(new Set(fails)).toEqual(new Set([true, false]));
});

describe.each(upTo(STUDIES))('made-up study %i', (seed) => {
  test('under each build, alone or among other cells, narrated or not, and however its fights are cut up', () => {
    const [cells, cell] = [cellsOf(seed), seed % 2];
    const [together, alone] = [samplerOf(cells, 'optimized'), samplerOf([cells[cell]], 'optimized')];
    const own = (from: number, to: number) => alone.sample([0], from, to)[0];
    const whole = outcome(() => samplerOf(cells, 'quick').sample([cell], 0, 600)[0]);
    expect(outcome(() => own(0, 600))).toEqual(whole);
    outcome(() => together.sample([1 - cell], 0, 10)[0]);
    expect(outcome(() => together.sample([cell], 0, 600)[0])).toEqual(whole);
    const paired = outcome(() => together.sample([cell, 1 - cell], 0, 600)[0]);
    if ('totals' in paired) expect(paired).toEqual(whole);
    const cut = 1 + ((seed * 97) % 598);
    expect(outcome(() => addTallies(own(0, cut), own(cut, 600)))).toEqual(whole);
    const narrated = () => upTo(40).map((fight) => told(cells[cell], fight));
    expect(outcome(() => narrated().reduce(addTallies))).toEqual(outcome(() => own(0, 40)));
  });

  test('in JavaScript or in WebAssembly', () => {
    const cells = cellsOf(seed);
    const sampled = () => outcome(() => samplerOf(cells, 'careful').sample([seed % 2], 0, 100)[0]);
    const expected = sampled();
    vi.stubGlobal('WebAssembly', undefined);
    try {
      expect(sampled()).toEqual(expected);
    } finally {
      vi.unstubAllGlobals();
    }
  });

  test('as it is generated, partly inlined or compiled', () => {
    const cells = cellsOf(seed);
    const family = { cells, inputs: inputsOf(cells) };
    const build = quickBuild(family);
    const specialized = generate(family, 'optimized').program;
    const partlyInlined = runPasses(specialized, ['inline'], { inliningBudget: 1500 });
    const generic = generate(family, 'quick').program;
    // Under custom initiative a replay tosses no coin that nothing needs, and so has fewer dice to give.
    for (const program of cells[0].initiative === 'custom' ? [generic] : [generic, specialized, partlyInlined]) {
      const interpret = interpreter(program, family.inputs);
      for (const fight of upTo(6)) {
        const { dice, notes, failed, counter } = traced(build, family.inputs, fight % 2, fight);
        const found = interpret(fight % 2, (size) => {
          if (size === 1) return 1;
          if (dice[0]?.size !== size) throw Error(`A d${size} is rolled in place of a d${dice[0]?.size}`);
          return dice.shift().face;
        });
        expect([found.failed, dice]).toEqual([failed, []]);
        if (program === generic) expect(found.notes).toEqual(notes);
        const counters = [...found.counters.keys()];
        expect(counters.map((index) => found.counters.get(index))).toEqual(counters.map(counter));
      }
    }
  });

  test('is well formed after every pass', () => {
    const cells = cellsOf(seed);
    const family = { cells, inputs: inputsOf(cells) };
    const after = (pass, program) => expect(validate(program), pass).toEqual([]);
    for (const tier of ['quick', 'optimized']) after('lowering', compile(family, tier, after).lowered);
    runPasses(generate(family, 'lanes').program, PIPELINES.lanes, { inliningBudget: 1500, after });
    runPasses(generate(family, 'optimized').program, PIPELINES.solved, { inliningBudget: 1500, after });
  });
});
