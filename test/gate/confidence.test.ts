import { describe, expect, test } from 'vitest';
import { measureGate } from '../../bench/gate.mjs';
import { check } from '../../dist/index.js';
import { folder } from '../cli/folder.js';
import { lottery, lotteryRules } from './lottery.js';

test('other dice raise no alarm, and 1.5 points of a death rate are always caught', async () => {
  const { falseAlarms, caught, deathRates, fightsForACell } = await measureGate({ runs: 3, orcs: [1] });
  expect(deathRates[1] - deathRates[0]).toBeCloseTo(0.015, 3);
  expect({ falseAlarms, caught }).toEqual({ falseAlarms: 0, caught: 3 });
  expect(fightsForACell).toBeLessThan(200_000);
});

/** Records a baseline of the lottery, and gives a way to check it with some values changed. */
async function recorded(more, rules = lotteryRules) {
  const { path } = folder({ 'lottery.yaml': lottery(more), 'lottery.rules': rules });
  const gate = async (options) => (await check([path('lottery.yaml')], options)).entries[0];
  expect((await gate({ update: true })).baseline).toBe('written');
  return (seed, ...set) => gate({ overrides: { seed, set } });
}

const drifted = ({ comparisons }) =>
  comparisons[0].moves.filter(({ verdict }) => verdict === 'drifted').map(({ metric }) => metric.name);

describe('where chance could fool it', () => {
  test('no tolerance, an event that is hardly ever seen, and a rare, huge value', async () => {
    const rules = `${lotteryRules}
track loot = 0
report loot
also on aftermath(self) {
  if 1d1000000 <= 2 { count "Struck by lightning" }
  if 1d20000 == 1 { self.loot = 100000 } else { self.loot = 1d6 }
}`;
    const gate = await recorded('tolerance: 0\noptions: { deaths: 20 }', rules);
    for (let seed = 1; seed <= 6; seed++) expect(await gate(seed)).toMatchObject({ passed: true });
    expect(drifted(await gate(7, 'options.deaths=24'))).toContain('party.dead');
  });

  test('a median on a step holds, until more than the tolerance of the fights cross it', async () => {
    const gate = await recorded('options: { quick: 504 }\ntolerance: { share: 0.5%, mean: 10% }');
    for (const quick of [504, 500, 499])
      expect(await gate(quick, `options.quick=${quick}`)).toMatchObject({ passed: true });
    expect(drifted(await gate(1, 'options.quick=450'))).toEqual(['rounds.median']);
  });

  test('a death that was never seen is caught at 1.5 points', async () => {
    const gate = await recorded('options: { deaths: 0 }');
    for (let seed = 1; seed <= 10; seed++)
      expect(drifted(await gate(seed, 'options.deaths=15'))).toContain('party.dead');
  });

  test('a move within the tolerance passes', async () => {
    const gate = await recorded('options: { deaths: 100 }');
    for (let seed = 1; seed <= 3; seed++)
      expect(await gate(seed, 'options.deaths=104')).toMatchObject({ passed: true });
  });

  test('a baseline for a loose tolerance does not vouch for a tight one', async () => {
    const gate = await recorded('tolerance: { share: 20%, mean: 20% }');
    const { passed, comparisons } = await gate(1, 'tolerance=0.5%');
    expect(passed).toBe(false);
    expect(comparisons[0].moves.map(({ verdict }) => verdict)).toContain('too close');
  });
});

test('an untouched cell passes on its first fights, and nothing else does', async () => {
  const { path, read, write } = folder({ 'lottery.yaml': lottery(), 'lottery.rules': lotteryRules });
  const gate = async (options) => (await check([path('lottery.yaml')], options)).entries[0];
  const fightsTaken = async (overrides) => (await gate({ overrides })).comparisons[0].after.fights;
  await gate({ update: true });
  write('lottery.rules', `# A note.\n${lotteryRules}`);
  expect(await fightsTaken({})).toBe(4000);
  expect(await fightsTaken({ seed: 'other' })).toBeGreaterThan(4000);
  expect(await fightsTaken({ set: ['max_rounds=50'] })).toBeGreaterThan(4000);
  write(
    'lottery.baseline.json',
    read('lottery.baseline.json').replace(/"party.dead": .*]/, '"party.dead": [0.2, 0.2, 0.2]'),
  );
  expect(drifted(await gate())).toEqual(['party.dead']);
});

test('checks get the fights that they need, however few the scenario asks for', async () => {
  const checks = `variants:
  fair: {}
  grim: { options: { deaths: 310 } }
checks:
  - { metric: party.dead, below: 50%, variant: fair }
  - { metric: party.dead, below: 30.4%, variant: fair }
  - { metric: party.dead, above: 30.4%, variant: fair }
  - { metric: party.dead, above: 30%, variant: fair }
  - { metric: party.dead, between: [0.8%, 1.2%], against: fair }
  - { metric: rounds.p95, between: [1, 2], variant: grim }`;
  const { path } = folder({ 'lottery.yaml': lottery(checks), 'lottery.rules': lotteryRules });
  const [entry] = (await check([path('lottery.yaml')])).entries;
  expect(entry.checks.map(({ verdict }) => verdict)).toEqual([
    'passed',
    'passed',
    'failed',
    'too close',
    'passed',
    'passed',
  ]);
  const [clear, near, , tied, paired] = entry.checks.map(({ fights }) => fights);
  expect([clear, tied]).toEqual([4000, 4_096_000]);
  expect(near).toBeGreaterThan(100_000);
  // Unpaired, a difference would need 2.6 million fights to be known to 0.2 points.
  expect(paired).toBeLessThan(600_000);
});

test('an exact scenario is judged with no doubt, even against a sampled baseline', async () => {
  const more = 'tolerance: 1%\nchecks: [{ metric: party.dead, between: [30%, 31%] }]';
  const { path, write } = folder({ 'lottery.rules': lotteryRules });
  const gate = async (deaths, exact, update = false) => {
    write('lottery.yaml', lottery(`${more}\noptions: { deaths: ${deaths} }`));
    return (await check([path('lottery.yaml')], { update, overrides: { exact } })).entries[0];
  };
  await gate(300, true, true);
  expect(await gate(310, true)).toMatchObject({ passed: true, checks: [{ method: 'exact', verdict: 'passed' }] });
  const moved = await gate(311, true);
  expect([moved.checks[0].verdict, ...drifted(moved)]).toEqual(expect.arrayContaining(['failed', 'party.dead']));
  expect(await gate(305, false)).toMatchObject({ passed: true, checks: [{ method: 'sampled' }] });
  await gate(330, false, true);
  expect(drifted(await gate(330, true))).toEqual([]);
  expect(drifted(await gate(300, true))).toContain('party.dead');
});
