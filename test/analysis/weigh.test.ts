import { expect, test } from 'vitest';
import { loadScenario, weigh } from '../../dist/index.js';
import { folder } from '../cli/folder.js';

/** The hero wins on a d100, by odds to which each step adds a known number of points. */
const WAGER = `rules "Wager"
stat skill = 10
stat edge: 0+ = 0
stat blessed = false
stat stance: low | level | high = level
stat nerve = skill / 10
stat unread = 3
dice knack = 1d6
option share = 1
on turn(self) {
  let odds = 4 * self.skill + 7 * self.edge + roll(self.knack) + 0 * self.nerve / share
  if self.blessed { odds += 20 }
  if self.stance == high { odds += 12 }
  if d100 <= odds { kill(pick_target(self)) } else { kill(self) }
}
`;
const DUEL = `rules: ./wager.rules
initiative: listed
combatants: { Lt. Dan: {}, foe: {}, absentee: {} }
sides: { us: { Lt. Dan: 1 }, them: { foe: 1, absentee: 0 } }
`;
const FILES = { 'wager.rules': WAGER, 'duel.yaml': DUEL };

test('finds what each step is worth, and ranks them', async () => {
  const { weights, skipped } = await weigh(loadScenario(folder(FILES).path('duel.yaml'), { fights: 40_000 }), {
    metric: 'us.wins',
  });
  const worth = weights.map(({ path, steps }) => [
    path.replace('combatants.Lt. Dan.', ''),
    ...steps.flatMap(({ to, difference }) => [to, Math.round(difference.value * 100)]),
  ]);
  expect(worth.slice(0, 5)).toEqual([
    ['blessed', true, 20],
    ['stance', 'low', 0, 'high', 12],
    ['edge', 1, 7],
    ['skill', 9, -4, 11, 4],
    ['knack', '1d4', -1, '1d8', 1],
  ]);
  for (const { difference } of weights.slice(5).flatMap(({ steps }) => steps)) {
    expect([difference.low < 0, difference.high > 0]).toEqual([true, true]);
  }
  expect(weights.filter(({ path }) => /unread|absentee/.test(path))).toEqual([]);
  expect(skipped).toContainEqual({ path: 'combatants.Lt. Dan.nerve', reason: expect.stringContaining('skill / 10') });
  expect(skipped).toContainEqual({ path: 'options.share', to: 0, reason: expect.stringMatching(/zero|by 0/i) });
});

test('solved exactly, each step is worth just what it adds, and the rest nothing', async () => {
  const scenario = loadScenario(folder(FILES).path('duel.yaml'), { exact: true });
  const { method, estimate, weights, skipped } = await weigh(scenario, { metric: 'us.wins' });
  const changes = weights.flatMap(({ steps }) => steps.map(({ difference }) => difference.value)).filter(Boolean);
  expect([method, estimate.value]).toEqual(['exact', expect.closeTo(0.435, 12)]);
  expect(changes).toEqual([0.2, 0.12, 0.07, -0.04, 0.04, -0.01, 0.01].map((change) => expect.closeTo(change, 12)));
  expect(skipped).toContainEqual(expect.objectContaining({ path: 'options.share', to: 0 }));
});

test('the command prints the ranking and writes a report', () => {
  const { woundlab, read } = folder(FILES);
  const { status, stdout } = woundlab('weigh duel.yaml --metric us.wins --fights 5000');
  expect(status).toBe(0);
  expect(stdout).toContain('The largest step is Lt. Dan blessed from false to true');
  expect(stdout).toMatch(/No effect beyond noise:.*foe skill/s);
  expect(read('reports/duel.weigh.html')).toContain('Lt. Dan blessed: false → true');
});

test('a mistaken metric exits 2 with the nearest', () => {
  const { status, stderr } = folder(FILES).woundlab('weigh duel.yaml --metric us.daed');
  expect([status, /Did you mean "us\.dead"/.test(stderr)]).toEqual([2, true]);
});
