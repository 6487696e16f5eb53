/** Each pass, on a program small enough to work through by hand. */
import { describe, expect, test } from 'vitest';
import { FightBuilder, fixedVariable } from '../../src/ir/builder.js';
import { below, constantTable, divide, floor, load, plus, scratchTable, times } from '../../src/ir/ops.js';
import { PASSES, runPasses } from '../../src/ir/passes/pipeline.js';
import { printProgram } from '../../src/ir/print.js';
import { validate } from '../../src/ir/validate.js';
import { blocksOf, visitSteps } from '../../src/ir/walk.js';

function programOf(write) {
  const b = new FightBuilder();
  write(b, (value) => b.emit({ kind: 'add', index: 0, value }));
  return b.program();
}

/** Every arm ran half of the time, which no processor can predict. */
function evenOdds({ main }) {
  const profile = new Map();
  visitSteps(main, (step) => {
    for (const block of blocksOf(step)) profile.set(block, 50);
  });
  return profile;
}

const after = (pass, program, inliningBudget = 1000) => {
  const result = runPasses(program, [pass], { inliningBudget, profile: evenOdds });
  expect(validate(result)).toEqual([]);
  return printProgram(result).replace(/\s+/g, ' ');
};

const doubling = (b, count) => {
  const double = b.func('double', ['x'], (x) => times(x, 2));
  count(double(3));
  count(double(4));
};

const CASES = {
  'strip-hints': [
    (b, count) => {
      b.forget(scratchTable('hp', 2));
      b.emit({ kind: 'meet' });
      count(1);
    },
    'main { add(0, 1) }',
  ],
  fold: [
    (b, count) =>
      b.stream([0], () =>
        b.if(
          below(b.die(6), load(constantTable('armor', [7]))),
          () => count(1),
          () => count(2),
        ),
      ),
    'main { stream(0) { let face = die(6) add(0, 1) } }',
  ],
  'dead-code': [
    (b, count) => {
      const [unread, read] = [b.variable('unread', 1), b.variable('read', 2)];
      b.raise(unread, b.func('unused', [], () => 5)());
      count(read);
    },
    'main { let read = 2 add(0, read) }',
  ],
  inline: [doubling, 'main { let double = 6 add(0, double) let double.1 = 8 add(0, double.1) }'],
  scalars: [
    (b, count) => {
      const hp = scratchTable('hp', 2);
      b.store(hp, 1, 9);
      count(load(hp, 1));
    },
    'main { let hp = 9 add(0, hp) }',
  ],
  'value-numbering': [
    (b, count) => {
      const hp = scratchTable('hp', 2);
      b.stream([0], () => b.store(hp, 0, b.die(6)));
      const isHurt = below(load(hp, 0), 3);
      b.if(isHurt, () => b.if(isHurt, () => count(load(hp, 0))));
    },
    'main { stream(0) { let face = die(6) hp[0] = face } let held = hp[0] if held < 3 { add(0, held) } }',
  ],
  fractions: [
    (b, count) => b.stream([0], () => count(floor(plus(divide(b.die(6), 2), 0.25)))),
    'main { stream(0) { let face = die(6) add(0, floor(((face * 2) + 1) / 4)) } }',
  ],
  selects: [
    (b, count) =>
      b.stream([0], () => {
        const [face, hits] = [b.die(20), b.variable('hits')];
        b.if(
          below(face, 2),
          () => b.set(hits, 0),
          () => b.set(hits, below(11, face)),
        );
        count(hits);
      }),
    'main { stream(0) { let face = die(20) let hits = not(face < 2) and (11 < face) add(0, hits) } }',
  ],
  assume: [
    (b) => {
      const total = b.variable('total', 0);
      b.loop(() => b.raise(total, 1));
    },
    'main { let total = 0 loop { if not((1 <= (total + 1)) and ((total + 1) <= 1048576)) { fail(0) # A whole number grew past the size that was assumed. } total = within(total + 1, 1, 1048576) } }',
  ],
  'if-conversion': [
    (b, count) => b.stream([0], () => b.if(below(b.die(2), 2), () => count(plus(3, 4)))),
    'main { stream(0) { let face = die(2) let active = face < 2 let active.1 = active add(0, select(active.1, 7, 0)) } }',
  ],
};

test.each(Object.keys(PASSES))('%s', (pass) => {
  const [write, expected] = CASES[pass];
  expect(after(pass, programOf(write))).toBe(expected);
});

test('inlining stops at its budget', () => {
  expect(after('inline', programOf(doubling), 7)).toContain('function double(x)');
});

describe('the validator finds', () => {
  test.each([
    ['a variable out of scope', (_, count) => count(fixedVariable('lost')), /"lost" is out of scope/],
    ['an exit from nowhere', (b) => b.exit({ name: 'gone' }), /"gone" is out of scope/],
    ['a die with no stream', (b) => b.func('roll', [], () => b.die(6))(), /outside any stream/],
    ['a fixed variable that changes', (b) => b.set(b.declare(fixedVariable('x'), 1), 2), /only once/],
    ['a store to a constant', (b) => b.store(constantTable('list', [1]), 0, 2), /is written/],
  ])('%s', (_, write, problem) => {
    expect(validate(programOf(write))).toEqual([expect.stringMatching(problem)]);
  });
});
