/** The solver against figures that were worked out elsewhere, and against the sampler on the bundled rules. */
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { loadScenario, run } from '../../dist/index.js';
import { loadScenario as loadSource } from '../../src/node/load.js';
import { disagreements, solvedCell } from './solve.js';

const read = (name: string) => JSON.parse(readFileSync(`test/cases/${name}`, 'utf8'));

describe.each(Object.entries(read('exact.json')))('%s', (file, variants) => {
  test.each(Object.entries(variants))('%s has the figures that icepool gives', async (variant, { metrics }) => {
    const { results } = await run(loadScenario(`test/cases/${file}`, { variants: [variant], exact: true }));
    const [cell] = results.cells;
    expect(cell).toMatchObject({ method: 'exact', fights: 0 });
    for (const [name, value] of Object.entries(metrics))
      expect(cell.metrics[name].value, name).toBeCloseTo(value as number, 11);
    for (const { low, high } of Object.values(cell.metrics)) expect(high - low).toBeLessThan(1e-9);
  });
});

test("Risk gives the attacker's published odds", async () => {
  const { results } = await run(loadScenario('test/exact/risk.yaml'));
  const [single, ...battles] = results.cells.map(({ metrics }) => metrics['attacker.wins'].value);
  expect(single).toBeCloseTo(15 / 36, 14);
  expect(battles.map((odds) => odds.toFixed(3))).toEqual(['0.470', '0.506', '0.568']);
});

test.each([
  ['less-lethal', 'duel', []],
  ['injury-saves', 'duel', ['sides.mob.foe=2']],
  ['one-roll', 'helmet and shield', ['combatants.prisoner.hp=1', 'combatants.warden.hp=1']],
  ['hit-points', 'duel', ['sides.orcs.orc=1d3-1', 'combatants.orc.hp=2', 'initiative=individual']],
  ['hit-points', 'duel', ['campaign.encounters=3', 'campaign.rest_days=1', 'max_rounds=4']],
])('sampling %s, %s %j comes to the exact answer', (file, variant, set) => {
  const { cells } = loadSource(`test/cases/${file}.yaml`, { variants: [variant], set });
  expect(disagreements(solvedCell(cells, 0), 50_000)).toEqual([]);
});
