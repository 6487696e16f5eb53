import { expect, test } from 'vitest';
import { diskFiles } from '../../src/node/disk.js';
import { loadRuleSet } from '../../src/scenario/rule-sets.js';
import { CASES, outcomeOf } from './corpus.js';

test.each(CASES)('$file: $title', (one) => {
  expect(one.expected.told.length + one.expected.mistakes.length).toBeGreaterThan(0);
  expect(outcomeOf(one)).toEqual(one.expected);
});

test("a mistake that shows in the library's rule names the call that led to it", () => {
  const { mistakes } = outcomeOf({ ...CASES[0], rules: 'on turn(self) {\n  let up = conscious(3)\n}' });
  expect(mistakes).toEqual([
    expect.stringMatching(/core\.rules:\d+:\d+: .* "conscious" is called at case\.rules:2\.$/),
  ]);
});

const AS_SAVED = {
  'Windows line ends and a byte-order mark': (text: string) => `\ufeff${text.replaceAll('\n', '\r\n')}`,
  'carriage returns alone': (text: string) => text.replaceAll('\n', '\r'),
  'curly quotes': (text: string) => text.replace(/"((?:\\.|[^"\n\\])*)"/g, '“$1”'),
  'non-breaking spaces': (text: string) => text.replace(/^ +/gm, (indent) => '\u00a0'.repeat(indent.length)),
};

test.each(Object.entries(AS_SAVED))('%s change neither a replay nor a message', (_, save) => {
  for (const one of CASES.filter(({ file }) => ['declarations.rules', 'wrong-brackets.rules'].includes(file))) {
    expect(outcomeOf({ ...one, rules: save(one.rules) }), one.title).toEqual(one.expected);
  }
});

const ruleSetOf = (rules: string) => loadRuleSet({ path: 'house.rules', text: rules }, diskFiles());

test('a choice that a test rules out makes no event', () => {
  const { events } = ruleSetOf(`choices part: head | leg | anywhere
    rule hit(aim) { count "{if aim == anywhere then head else aim}" }
    on turn(self) { hit(anywhere) }`);
  expect(events).toEqual(['head']);
});

test("a house rule does not pass off its parent's description and source as its own", () => {
  const parent = ruleSetOf('extends less-lethal');
  expect(parent.about).toMatch(/^Builds on “Less Lethal.*”\.$/i);
  expect(parent.credit).toMatch(/^The rules that it builds on: .*Less Lethal/);
  expect(ruleSetOf('extends less-lethal\nabout "Mine"\nsource "Me"')).toMatchObject({ about: 'Mine', credit: 'Me' });
});
