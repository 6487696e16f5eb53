import { expect, test } from 'vitest';
import { completeScenario } from '../../src/scenario/editor/questions.js';
import { filesOf } from '../support/load.js';

const TEXT = `rules: hit-points
variables: { tier: 1 }
combatants: { orc: { hp: =4*tier } }
sides: { us: { orc: 1 }, them: { orc: 1 } }
`;

test.each([
  ['', ['with', 'show']],
  ['show:\n  - ', ['us.wins']],
  ['sweep:\n  ', ['variables.tier', 'sides.them', 'with']],
  ['sweep:\n  sides.them: ', ['orc', 'each monster']],
  ['variants:\n  a:\n    variables:\n      ', ['tier']],
])('after %j an editor offers %j', (typed, labels) => {
  const source = { path: 'test.yaml', text: TEXT + typed };
  const offered = completeScenario({ source, scenario: source, files: filesOf({}) }, source.text.length);
  expect(offered?.options.map(({ label }) => label)).toEqual(expect.arrayContaining(labels));
});
