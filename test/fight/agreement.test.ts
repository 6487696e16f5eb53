/** A fight goes one way, however it is run. `STUDIES=2000` makes a longer search. */
import { describe, expect, test } from 'vitest';
import { keysOf } from '../../src/dice/random.js';
import type { Cell } from '../../src/fight/cell.js';
import { FightFault } from '../../src/fight/fault.js';
import { Resolver } from '../../src/fight/resolver.js';
import { Sampler } from '../../src/fight/sampler.js';
import { writeFight } from '../../src/fight/schedule.js';
import { addTallies, type Tally } from '../../src/fight/tally.js';
import { tellFight } from '../../src/fight/tell.js';
import { loadStudy } from '../support/load.js';
import { studyOf, TINY } from '../support/programs.js';
import { interpreter } from './interpreter.js';

const STUDIES = Number(process.env.STUDIES ?? 8);
const SEED = 'agreement';

/** The tally of some fights, or the first that goes wrong and why. */
function outcome(count: () => Tally) {
  try {
    return count();
  } catch (error) {
    if (!(error instanceof FightFault)) throw error;
    return { fight: error.fight, message: error.message };
  }
}

function told(cell: Cell, fight: number): Tally {
  const { tally, fault } = tellFight(cell, SEED, { fight });
  if (fault) throw fault;
  return tally;
}

/** All that the simplified, compiled program does in one fight. */
function traced(resolver: Resolver, cell: number, fight: number) {
  for (const column of resolver.columns.values()) column.fill(0);
  const trace = {
    dice: [],
    notes: [],
    failed: false,
    measure: (index: number) => resolver.columns.get(index)?.[0] ?? 0,
  };
  resolver.engine.run(cell, fight, fight + 1, {
    spill: () => {},
    note: (...note) => trace.notes.push(note.map((value) => value + 0)),
    face: (size, face) => {
      if (size > 1) trace.dice.push({ size, face });
      return face;
    },
    fail: () => {
      trace.failed = true;
    },
  });
  return trace;
}

const sizeOf = (seed: number) => [TINY, { squad: 20, rounds: 3, depth: 1 }][seed % 6];
const upTo = (count: number) => Array.from({ length: count }, (_, place) => place);

describe.each(upTo(STUDIES))('made-up study %i', (seed) => {
  const study = studyOf(seed, sizeOf(seed));

  test('alone or among other cells, narrated or not, and however its fights are cut up', () => {
    const { cells } = loadStudy(study);
    const [together, cell] = [new Sampler(cells, SEED), seed % 2];
    const alone = new Sampler([cells[cell]], SEED);
    const own = (from: number, to: number) => alone.sample([0], from, to)[0];
    const whole = outcome(() => own(0, 600));
    outcome(() => together.sample([1 - cell], 0, 10)[0]);
    expect(outcome(() => together.sample([cell], 0, 600)[0])).toEqual(whole);
    const paired = outcome(() => together.sample([cell, 1 - cell], 0, 600)[0]);
    if ('totals' in paired) expect(paired).toEqual(whole);
    const cut = 1 + ((seed * 97) % 598);
    expect(outcome(() => addTallies(own(0, cut), own(cut, 600)))).toEqual(whole);
    const narrated = () => upTo(40).map((fight) => told(cells[cell], fight));
    expect(outcome(() => narrated().reduce(addTallies))).toEqual(outcome(() => own(0, 40)));
  });

  test('as written or simplified, with the sides apart or not', () => {
    const { cells } = loadStudy(study);
    const resolver = new Resolver(cells, keysOf(SEED), 'narrated');
    for (const sidesApart of [false, true]) {
      // Unless it is narrated, a custom order tosses its coin even when there is no tie.
      const narrated = !sidesApart || cells[0].initiative === 'custom';
      const interpret = interpreter(writeFight(cells, { narrated, sidesApart }).program);
      for (const fight of upTo(6)) {
        const { dice, notes, failed, measure } = traced(resolver, fight % 2, fight);
        const found = interpret(fight % 2, (size) => {
          if (size === 1) return 1;
          if (dice[0]?.size !== size) throw Error(`A d${size} is rolled in place of a d${dice[0]?.size}`);
          return dice.shift().face;
        });
        expect([found.failed, dice]).toEqual([failed, []]);
        if (!sidesApart) expect(found.notes).toEqual(notes);
        const measures = upTo(resolver.layout.measures);
        expect(measures.map((index) => found.measures.get(index) ?? 0)).toEqual(measures.map(measure));
      }
    }
  });
});
