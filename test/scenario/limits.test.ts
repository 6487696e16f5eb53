import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { LIMITS } from '../../src/base/limits.js';
import { distributionOf } from '../../src/dice/distribution.js';
import { parseDice } from '../../src/dice/parse.js';

test('the manual states the figure of every limit on size', () => {
  const stated = readFileSync('docs/limits.md', 'utf8').match(/\d+(,\d{3})*/g)!;
  const unstated = Object.entries(LIMITS).filter(
    ([, most]) => most >= 1 && !stated.includes(most.toLocaleString('en')),
  );
  expect(unstated).toEqual([]);
});

test('the dice that it says can be worked out can be', () => {
  expect(['100d100', '1000d6'].map((text) => Math.round(distributionOf(parseDice(text)).mean))).toEqual([5050, 3500]);
});
