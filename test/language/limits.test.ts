import { describe, expect, test } from 'vitest';
import { InputError } from '../../src/base/diagnostics.js';
import { loadRuleSet } from '../../src/scenario/rule-sets.js';
import { expectFigures, sampled } from '../support/figures.js';
import { filesOf } from '../support/load.js';

const list = (count: number, item: (place: number) => string, joint = '\n') =>
  Array.from({ length: count }, (_, place) => item(place)).join(joint);
const turn = (body: string) => `\non turn(self) {\n${body}\n}\n`;
const sides = (count: number, rounds = 1) =>
  `combatants: { a: {} }\nsides: { us: { a: ${count} }, them: { a: ${count} } }\nmax_rounds: ${rounds}`;

function causesOf(action: () => unknown): string[] {
  try {
    action();
  } catch (error) {
    if (error instanceof InputError) return error.diagnostics.map(({ cause }) => cause);
    throw error;
  }
  return [];
}

function load(rules: string, more: Record<string, string> = {}) {
  return loadRuleSet({ path: 'test.rules', text: rules }, filesOf(more));
}

describe('past a limit there is one plain message', () => {
  const choices = `choices wide: ${list(40, (n) => `c${n}`, ' | ')}\nstat pick: wide = c0`;

  test.each([
    ['brackets', turn(`let x = ${'('.repeat(5000)}1${')'.repeat(5000)}`), /nested more than 64 deep/],
    ['blocks', turn(`${'if true {\n'.repeat(100)}${'}\n'.repeat(100)}`), /nested more than 64 deep/],
    ['brackets in a text', turn(`say "{${'('.repeat(3000)}1${')'.repeat(3000)}}"`), /nested too deeply/],
    ['signs', turn(`let x = ${'- '.repeat(100_000)}1`), /nested too deeply/],
    ['a sum in a default', `stat x = ${list(20_000, () => '1', ' + ')}${turn('')}`, /more than 200 deep/],
    ['indexes', turn(`let x = pool(3d6)${'[1]'.repeat(20_000)}`), /more than 200 deep/],
    ['else if', turn(list(300, (n) => `if round == ${n} { }`, ' else ')), /more than 200 deep/],
    ['calls in a row', list(500, (n) => `rule r${n}() { r${n + 1}() }`) + turn('r0()'), /more than 200 deep/],
    [
      'calls that double',
      `${list(40, (n) => `rule r${n}() {\nr${n + 1}()\nr${n + 1}()\n}`)}\nrule r40() { }${turn('r0()')}`,
      /more than 1,000,000 pieces/,
    ],
    ['defaults in a row', list(210, (n) => `stat s${n} = s${n + 1}`) + turn(''), /more than 200 deep/],
    ['events', choices + turn('count "{self.pick} {self.pick}"'), /more than 1000 kinds of event/],
    ['queries around a slip', turn(`let x = ${'count(a in '.repeat(60)}.${')'.repeat(60)}`), /Expected a value/],
    ['no turn at all', 'rules "Empty"', /do not say what happens on a turn/],
  ])('%s', (_, rules, cause) => {
    expect(causesOf(() => load(rules))).toEqual([expect.stringMatching(cause)]);
  });

  test('files', () => {
    const files = Array.from({ length: 100 }, (_, n) => [`f${n}.rules`, `use "./f${n + 1}.rules"`]);
    expect(causesOf(() => load('use "./f0.rules"', Object.fromEntries(files)))).toEqual([
      'Files build on each other more than 64 deep.',
    ]);
  });

  test.each([
    ['a repeat', 'repeat 1e15 { }'],
    ['repeats in repeats', 'repeat 1e4 { repeat 1e4 { repeat 1e4 { count "Pass" } } }'],
    ['a crowd in a loop', 'while count(x in everyone where x.status == fighting) > 0 { }'],
    [
      'a crowd in a long repeat',
      'repeat 99 { repeat 99 { if any(x in everyone where x.injured) { maim(self) } } }\ninjure(self)\nheal(self)',
    ],
    ['crowds in crowds', 'for a in everyone { for b in everyone { for c in everyone { count "Pass" } } }'],
    ['pools in a loop', 'while pool(1000d6)[1] > 0 { }'],
    ['a crowd of the fallen', 'for x in everyone { drop(x) }\nwhile not any(x in fighting everyone) { }'],
    ['ranges in ranges', 'for a in 1..1e6 { for b in 1..1e6 { } }'],
    ['falling and rising', 'while true {\ndrop(self)\nrevive(self)\n}'],
  ])('steps: %s', (_, body) => {
    expect(causesOf(() => sampled(turn(body), sides(2000), 1))).toEqual([expect.stringMatching(/20,000,000 steps/)]);
  });
});

describe('a sum that overflows stops the run, though nothing reads it', () => {
  const TRACKS = 'track x = 1\ntrack y = 1\nrule twice(n) { return n + n }';

  test.each([
    ['doubling', 'repeat 1000 { self.x += self.x }'],
    ['doubling a fraction', 'self.x = 0.5\nrepeat 1100 { self.x += self.x }'],
    ['subtracting', 'repeat 1000 { self.x -= -self.x }'],
    ['below zero', 'let n = -1\nrepeat 1000 { n = n + n }'],
    ['by turns', 'repeat 1000 {\nself.x += self.y\nself.y += self.x\n}'],
    ['through a rule', 'repeat 1000 { self.x = twice(self.x) }'],
    ['through a query', 'repeat 1000 { for one in everyone { one.x = sum(each in everyone by each.x) } }'],
    ['with no loop', `let n0 = 1\n${list(1000, (n) => `let n${n + 1} = n${n} + n${n}`)}`],
  ])('%s', (_, body) => {
    expect(causesOf(() => sampled(TRACKS + turn(body), sides(1), 1))).toEqual([expect.stringMatching(/too large/)]);
  });

  test.each([
    ['short of the limit', 'repeat 990 { self.x += self.x }\nif self.x > 1 { count "Done" }'],
    ['capped', 'repeat 2000 { self.x = min(self.x + self.x, 9) }\nif self.x == 9 { count "Done" }'],
  ])('but not one that is %s', (_, body) => {
    expectFigures(sampled(TRACKS + turn(body), sides(1), 1)[0], { 'events.Done': 2 });
  });
});

describe('a loop costs only the passes that it makes', () => {
  test.each([
    ['a repeat', 'repeat 1e15 { stop }'],
    ['a range', 'repeat 50 { for n in 1..1e6 { stop } }'],
    ['a pick from a range', 'repeat 50 { let n = random(each in 1..1e6) }'],
    ['a query', 'repeat 10000 { let found = any(x in everyone where not x.injured) }'],
  ])('%s', (_, body) => {
    const rules = `on turn(self) { }\non fight setup() {\n${body}\ncount "Done"\n}`;
    expectFigures(sampled(rules, sides(2000), 1)[0], { 'events.Done': 1 });
  });
});

describe('real use is well inside them', () => {
  const check = (rules: string, mean: number) =>
    expectFigures(sampled(`track got = 0\nreport got\n${rules}`, sides(1), 5000)[0], { 'us.a.got': mean });

  test('a chain of 100 conditions', () => {
    check(turn(`let n = d100\n${list(100, (n) => `if n == ${n + 1} { self.got = ${n} }`, ' else ')}`), 49.5);
  });

  test('a d100 table with a row for each face', () => {
    check(turn(`table d100 {\n${list(100, (n) => `${n + 1}: self.got = ${n}`)}\n}`), 49.5);
  });

  test('a rule of 70 lines of exploding dice, called 70 times', () => {
    const rule = `rule pile(self) {\n${list(70, () => 'self.got += (1d6! + 1d8!) / 3')}\n}`;
    const [counts] = sampled(
      `track got = 0\nreport got\n${rule}${turn(list(70, () => 'pile(self)'))}`,
      sides(1),
      200,
      'optimized',
    );
    expectFigures(counts, { 'us.a.got': (4900 * (4.2 + 36 / 7)) / 3 });
  });

  test('300 stats', () => {
    check(list(300, (n) => `stat s${n} = 1d4`) + turn(list(300, (n) => `self.got += self.s${n}`)), 750);
  });

  test('a hundred rounds of two thousand a side, who each look over their foes', () => {
    const rules = turn('repeat 2 { if any(foe in targets(self) where not foe.injured) { count "Looks" } }');
    expectFigures(sampled(rules, sides(2000, 100), 1)[0], { 'events.Looks': 800_000 });
  });
});
