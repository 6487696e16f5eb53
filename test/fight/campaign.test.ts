/** Campaigns against hand calculations, both sampled and solved. */
import { describe, expect, test } from 'vitest';
import { changesOf } from '../../src/analysis/changes.js';
import { run } from '../../src/index.js';
import { abandonedWarning } from '../../src/report/answer/answer.js';
import { studyOf } from '../../src/report/study.js';
import { expectFigures, sampled } from '../support/figures.js';
import { loadStudy } from '../support/load.js';

const scenario = (campaign: string, us = 'a: 1') => `initiative: listed
combatants: { a: {}, b: {}, c: {} }
sides: { us: { ${us} }, them: { b: 1 } }
campaign: { ${campaign} }
`;

const WINS = 'on turn(self) { for foe in targets(self) { kill(foe) } }\n';

const loaded = (rules: string, text: string) => loadStudy({ rules, scenario: `rules: ./test.rules\n${text}` });

/** Checks each cell's figures in both ways, and gives the exact results. */
async function check(rules: string, text: string, ...wanted: Record<string, number>[]) {
  const counts = sampled(rules, text, 4000);
  const { results } = await run(loaded(rules, `exact: yes\n${text}`), { threads: 1 });
  for (const [cell, figures] of wanted.entries()) {
    expectFigures(counts[cell], figures);
    for (const [name, value] of Object.entries(figures)) {
      expect(results.cells[cell].metrics[name].value, name).toBeCloseTo(value, 6);
    }
  }
  return results;
}

describe('an encounter that nobody is fit for', () => {
  test('is put off a day at a time, with new dice each day', async () => {
    // Each rest fails half the time, so a delay averages one day.
    const rules = `${WINS}on rest(self, days) { if 1 in 2 { drop(self) } }`;
    await check(rules, scenario('encounters: 3, rest_days: 5'), {
      'us.wins': 1,
      rounds: 1,
      'campaign.fought': 3,
      'campaign.won': 3,
      'campaign.days': 12,
      'campaign.abandoned': 0,
    });
  });

  test('goes ahead as soon as one is fit, and those who were sent away are not', async () => {
    const rules = `${WINS}on rest(self, days) { if 1 in 2 { flee(self) } }`;
    await check(rules, scenario('encounters: 2', 'a: 2'), { 'campaign.days': 1 / 3, 'us.fled': 1 / 3, 'us.wins': 1 });
  });

  test.each([
    [367, { 'campaign.fought': 2, 'campaign.abandoned': 0 }],
    [368, { 'campaign.fought': 1, 'campaign.abandoned': 1 }],
  ])('waits a year, for one who needs %i days', async (needed, figures) => {
    const rules = `${WINS}track rested = 0
      on rest(self, days) {
        self.rested += days
        if self.rested < ${needed} { drop(self) }
      }`;
    await check(rules, scenario('encounters: 2, rest_days: 2'), { ...figures, 'campaign.days': 367 });
  });

  test('ends the campaign after that, with its survivors alive, and the report says how often', async () => {
    const rules = `${WINS}on aftermath(self) { if 1 in 4 { maim(self) } }
      on rest(self, days) { if self.maimed { drop(self) } }`;
    const text = scenario('encounters: 3');
    const results = await check(rules, text, {
      'campaign.abandoned': 7 / 16,
      'campaign.fought': 1 + 3 / 4 + 9 / 16,
      'campaign.days': (365 * 7) / 16,
      'campaign.survived': 1,
      'campaign.wiped_out': 0,
      'us.wins': 1,
    });
    const [, , last] = results.cells[0].encounters;
    expect([last.survived.value, last.maimed.value]).toEqual([1, expect.closeTo(37 / 64, 9)]);
    expect(abandonedWarning(studyOf(loaded(rules, text), results))).toMatch(/43\.8% of campaigns ended early/);
  });

  test('is not fought by a side that died in its beds', async () => {
    const rules = `${WINS}on rest(self, days) { if 1 in 2 { kill(self) } }`;
    await check(rules, scenario('encounters: 2, rest_days: 1'), {
      'campaign.fought': 1.5,
      'campaign.days': 1,
      'campaign.wiped_out': 1 / 2,
      'campaign.abandoned': 0,
      'us.wins': 1,
    });
  });

  test('brings no more quick healing or experience', () => {
    // Left at -4 HP, it gets 2 back at once and then 1 a day.
    const rules = `extends hit-points
      use advancement
      stat advances = 0
      report advances
      rule advance(who) { who.advances += 1 }
      ${WINS}on aftermath(self) { self.hp = -4 }`;
    const text = `${scenario('encounters: 2').replaceAll('{}', '{ hp: 9 }')}
options: { quick_healing: 2, daily_healing: 1, advance_every: 1 }`;
    expectFigures(sampled(rules, text, 10)[0], { 'campaign.days': 3, 'us.a.advances': 1 });
  });
});

test('encounters that are lost are fought, and not won', async () => {
  const rules = 'on turn(self) { if 1 in 3 { drop(self) } else { drop(pick_target(self)) } }';
  await check(rules, scenario('encounters: 3'), { 'campaign.fought': 3, 'campaign.won': 2 });
  const { results } = await run(loaded(rules, `fights: 2000\n${scenario('encounters: 3')}`), { threads: 1 });
  const { low, high } = results.cells[0].metrics['campaign.won'];
  // A binomial count of 3 at 2/3 has a variance of 2/3.
  expect((high - low) / 2).toBeCloseTo(1.96 * Math.sqrt(2 / 3 / 2000), 2);
});

describe('each encounter has its own order', () => {
  const FRONT = `on turn(self) { }
    on fight setup() { kill(first(foe in enemies(first(one in everyone)))) }`;
  const text = `${scenario('encounters: [{ b: 1 }, { c: 1, b: 1 }, { b: 1, c: 2 }]')}max_rounds: 1
variants:
  mixed: {}
  alike: { campaign: { encounters: [{ b: 1 }, { b: 1, c: 1 }, { b: 1, c: 2 }] } }
  shorter: { campaign: { encounters: [{ b: 1, c: 1 }, { c: 1d2, b: 1 }] } }`;

  test('in the fight', async () => {
    await check(
      FRONT,
      text,
      { 'them.b.dead': 2 / 3, 'them.c.dead': 1 / 3 },
      { 'them.b.dead': 1, 'them.c.dead': 0 },
      { 'them.b.dead': 1 / 2, 'them.c.dead': 1 / 2.5 },
    );
  });

  test('and as a difference between variants', () => {
    const [mixed, alike] = loaded(FRONT, text).cells;
    expect(changesOf(mixed, alike)).toEqual([
      { path: 'campaign.encounters', from: '1 b; 1 c, 1 b; 1 b, 2 c', to: '1 b; 1 b, 1 c; 1 b, 2 c' },
    ]);
  });
});

describe('the limit on steps', () => {
  test.each([
    ['each encounter', 'on fight setup() { repeat 1e6 { } }', 'encounters: 25', 'a: 1', 25],
    ['each rest', 'on rest(self, days) { repeat days { } }', 'encounters: 2, rest_days: 10000', 'a: 2500', 2],
  ])('is for %s', (_, rules, campaign, us, fought) => {
    expectFigures(sampled(WINS + rules, scenario(campaign, us), 1)[0], { 'campaign.fought': fought });
  });

  test('still stops a rest that never ends', () => {
    const rules = `${WINS}on rest(self, days) { while true { } }`;
    expect(() => sampled(rules, scenario('encounters: 1000', 'a: 100'), 1)).toThrow('20,000,000 steps');
  });
});
