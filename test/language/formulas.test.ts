import { expect, test } from 'vitest';
import { run } from '../../src/index.js';
import { mistakes } from '../scenario/load.js';
import { expectFigures, sampled } from '../support/figures.js';
import { loadStudy } from '../support/load.js';

const RUST = `stat armor = 3
live stat ac = 11 + armor
starting stat first_ac = ac
report ac, first_ac
on turn(self) { if 1 in 2 { self.armor -= 1 } }
also on aftermath(self) { if self.doomed { kill(self) } }
stat doomed = false
`;

const DUEL = `max_rounds: 1
combatants: { knave: {}, imp: { doomed: yes } }
sides: { us: { knave: 1 }, them: { imp: 1 } }
`;

test('a reported live stat is worked out at the end, for the dead too, in cells with and without a value', () => {
  const variants = 'variants: { plain: {}, typed: { combatants: { knave: { ac: 20 } } } }';
  const [plain, typed] = sampled(RUST, DUEL + variants, 4000);
  expectFigures(plain, { 'us.knave.ac': 13.5, 'us.knave.first_ac': 14, 'them.imp.ac': 13.5 });
  expectFigures(typed, { 'us.knave.ac': 20, 'us.knave.first_ac': 20, 'them.imp.ac': 13.5 });
});

test('through a campaign a live stat follows, and a starting stat stays', () => {
  const [counts] = sampled(RUST, `${DUEL}campaign: { encounters: 4 }`, 4000);
  expectFigures(counts, { 'us.knave.ac': 12, 'us.knave.first_ac': 14, 'them.imp.ac': 13.5 });
});

test('exact odds follow a live stat', async () => {
  // The knave's first blow kills on a 5 or 6 and otherwise dents, so that the second kills on 4 to 6.
  const rules = `stat armor = 1
    stat strikes = true
    live stat ac = 4 + armor
    report ac
    on turn(self) {
      let foe = pick_target(self)
      if not self.strikes { return }
      if 1d6 >= foe.ac { kill(foe) } else { foe.armor -= 1 }
    }`;
  const scenario = `rules: ./test.rules\nexact: yes\n${DUEL.replace('doomed: yes', 'strikes: no').replace('1', '2')}`;
  const { metrics } = (await run(loadStudy({ rules, scenario }), { threads: 1 })).results.cells[0];
  expect(metrics['us.wins'].value).toBeCloseTo(2 / 3, 9);
  expect(metrics['them.imp.ac'].value).toBeCloseTo((5 + 4 + 3) / 3, 9);
});

test('a house rule that makes an inherited formula stale is told what to write, and both spellings load', () => {
  const outcome = (line: string) =>
    mistakes(
      `rules: ./house.rules\n${DUEL.replace('doomed: yes', '')}`,
      {},
      {
        'base.rules': 'stat armor = 3\nstat ac: 0+ = 11 + armor\non turn(self) { }',
        'house.rules': `extends "./base.rules"\non turn(self) { self.armor = 0 }\n${line}`,
      },
    );
  const spellings = Array.from(outcome('')[0].matchAll(/write "(.*?)" in house\.rules/g), ([, line]) => line);
  expect(spellings).toEqual(['live stat ac: 0+ = 11 + armor', 'starting stat ac: 0+ = 11 + armor']);
  expect(spellings.flatMap(outcome)).toEqual([]);
});
