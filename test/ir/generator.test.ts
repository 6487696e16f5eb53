import { describe, expect, test } from 'vitest';
import { globalStream, openFight, openStream, rollDie, toFace } from '../../src/backend/generator.js';
import { toWebAssembly } from '../../src/backend/webassembly/emit.js';
import { instantiate } from '../../src/backend/webassembly/instance.js';
import { LIMITS } from '../../src/base/limits.js';
import { keysOf } from '../../src/dice/random.js';
import { Builder } from '../../src/ir/builder.js';
import { choose, load, plus, scratchTable } from '../../src/ir/ops.js';
import { INT32 } from '../../src/ir/range.js';
import { RangeAnalysis } from '../../src/ir/range-analysis.js';
import { misfit } from '../support/figures.js';

/** A function of some integers, made of the steps that `write` writes for them. */
function compiled(write): (...given: number[]) => number {
  const [b, io] = [new Builder(), { ...scratchTable('io', 8), port: 'io', holds: INT32 }];
  const result = write(b, (place) => b.ranged(INT32, load(io, place)));
  b.store(io, 0, result);
  const ranges = new RangeAnalysis({ main: [], functions: new Map() });
  const { ports, run } = instantiate(toWebAssembly({ ...b.program(), ranges }));
  const slots = ports.get('io');
  return (...given) => {
    for (let place = 0; place < given.length; place++) slots[place] = given[place];
    run(undefined);
    return slots[0];
  };
}

describe('every face comes of equally many draws', () => {
  /** The face that a die makes of one 32-bit word of the hash, or 0 if it throws the word back. */
  const dieOf = ({ fixedSize = undefined, throwsBack = true } = {}) =>
    compiled((b, input) => {
      const [size, word, face, draws] = [input(0), input(1), b.ranged(INT32, 0), b.ranged(INT32, 0)];
      // Without its branch to the redraw, which is the only one that has no "else", a die takes its first word.
      const branch = b.if.bind(b);
      if (!throwsBack) b.if = (test, yes, no) => no && branch(test, yes, no);
      toFace(b, face, fixedSize ?? size, fixedSize ?? LIMITS.dieSize, (x) => {
        b.set(x, choose(draws, -1, word));
        b.raise(draws, 1);
      });
      return choose(plus(draws, -1), 0, face);
    });

  const ANY_SIZE = dieOf();
  const NEVER_THROWS_BACK = dieOf({ throwsBack: false });
  const SMALL_DRAWS = 2 ** 22;

  /** The different numbers of draws that its faces have. An even die has just one. */
  function sharesOf(die, size: number): number[] {
    const counts = new Int32Array(size + 1);
    for (let draw = 0; draw < SMALL_DRAWS; draw++) counts[die(size, draw << 10)]++;
    return [...new Set(counts.subarray(1))];
  }

  test.each([6, 1000, 1023, 1024])('a d%i, over all its draws', (size) => {
    expect(sharesOf(ANY_SIZE, size)).toEqual([Math.floor(SMALL_DRAWS / size)]);
    expect(sharesOf(dieOf({ fixedSize: size }), size)).toEqual([Math.floor(SMALL_DRAWS / size)]);
  });

  test('every small size, at the first draw of each face, which is the one that may be thrown back', () => {
    const uneven = (die) => {
      return Array.from({ length: 1024 }, (_, place) => place + 1).filter((size) => {
        const start = (face: number) => Math.ceil(((face - 1) * SMALL_DRAWS) / size);
        for (let face = 1; face <= size; face++) {
          const draws = start(face + 1) - start(face) - Number(die(size, start(face) << 10) !== face);
          if (draws !== Math.floor(SMALL_DRAWS / size)) return true;
        }
        return false;
      });
    };
    expect(uneven(ANY_SIZE)).toEqual([]);
    // Only the eleven powers of two are even without it.
    expect(uneven(NEVER_THROWS_BACK)).toHaveLength(1024 - 11);
  });

  // A large die has 2³¹ draws, and deals them to its faces in turn once it has thrown back the lowest few.
  test.each([1025, 4096, 65_537, 999_983, LIMITS.dieSize])('a d%i keeps whole turns of its faces', (size) => {
    const leftOver = (die) => {
      const face = (draw: number) => die(size, (draw << 1) ^ (draw >>> 14) ^ (draw >>> 29));
      let first = 0;
      while (face(first) === 0) first++;
      for (const start of [first, 2 ** 31 - size]) {
        const seen = new Uint8Array(size + 1);
        for (let draw = start; draw < start + size; draw++) seen[face(draw)]++;
        expect(seen.indexOf(0, 1)).toBe(-1);
      }
      return (2 ** 31 - first) % size;
    };
    expect(leftOver(ANY_SIZE)).toBe(0);
    expect(leftOver(NEVER_THROWS_BACK)).toBe(2 ** 31 % size);
  });
});

describe('neighbors are independent', () => {
  const SIZE = 16;
  const PAIRS = 40_000;

  interface Where {
    seed: number;
    fight: number;
    round: number;
    member: number;
    die: number;
  }

  const inline = compiled((b, input) => {
    const [origin, stream] = [globalStream(b, 'origin'), globalStream(b, 'stream')];
    openFight(b, origin, input(2), [input(0), input(1)]);
    openStream(b, stream, origin, [1, input(3), 20, 0, input(4), 0]);
    const face = b.ranged(INT32, 0);
    const dice = b.ranged(INT32, input(5));
    b.loop((done) => {
      rollDie(b, stream, face, SIZE, SIZE);
      b.exitUnless(dice, done);
      b.raise(dice, -1);
    });
    return plus(face, -1);
  });
  const keys: Int32Array[] = [];
  function ours(where: Where): number {
    keys[where.seed] ??= keysOf(String(where.seed));
    return inline(...keys[where.seed], where.fight, where.round, where.member, where.die);
  }

  /** The usual shortcut: add up the numbers, and seed a linear congruential generator with the sum. */
  const weak = (faceOf: (state: number) => number) => (where: Where) => {
    let state = where.seed + where.fight + where.round * 1000 + where.member * 1_000_000;
    for (let rolled = 0; rolled <= where.die; rolled++) state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return faceOf(state);
  };
  const [topBits, lowBits] = [weak((state) => state >>> 28), weak((state) => state % SIZE)];

  /** Of the table of each die against its neighbor `gap` further on in one `respect`, as `over` goes up. */
  function misfitOf(generator: typeof ours, respect: keyof Where, gap: number, over: keyof Where): number {
    const table = new Array(SIZE * SIZE).fill(0);
    for (let pair = 0; pair < PAIRS; pair++) {
      const where = { seed: 1, fight: 0, round: 1, member: 0, die: 0, [over]: 2 * pair };
      table[generator(where) * SIZE + generator({ ...where, [respect]: where[respect] + gap })]++;
    }
    return misfit(table.map((observed) => [observed, PAIRS / table.length]));
  }

  test.each([
    ['seed', 1, 'fight', topBits],
    ['seed', 10, 'fight', topBits],
    ['seed', 1, 'seed', topBits],
    ['fight', 1, 'fight', topBits],
    ['fight', 2 ** 20, 'fight', topBits],
    ['round', 1, 'fight', topBits],
    ['round', 1, 'round', topBits],
    ['member', 1, 'fight', topBits],
    ['die', 1, 'fight', lowBits],
    ['die', 2, 'fight', lowBits],
    ['die', 1, 'round', lowBits],
  ] as const)('%s + %i, over each %s, where a weak generator fails', (respect, gap, over, weaker) => {
    expect(Math.abs(misfitOf(ours, respect, gap, over))).toBeLessThan(4.5);
    expect(misfitOf(weaker, respect, gap, over)).toBeGreaterThan(50);
  });
});
