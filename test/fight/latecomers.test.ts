/** Latecomers and uncounted members against hand calculations. */
import { describe, expect, test } from 'vitest';
import { changesOf } from '../../src/analysis/changes.js';
import { factorsOf } from '../../src/analysis/steps.js';
import { INITIATIVES } from '../../src/language/rule-set.js';
import { expectFigures, sampled } from '../support/figures.js';
import { loadStudy } from '../support/load.js';

const RULES = `stat skill = 0
rule next_actor(last) { return random(x in fighting everyone where x.acted == 0) }
on turn(self) {
  count "Turn"
  let target = pick_target(self)
  if self.skill in 6 { kill(target) }
}
report skill`;

const CAST = 'combatants: { killer: { skill: 6 }, half: { skill: 3 }, lamb: {}, ewe: {} }\n';
const fight = (us: string, them: string, more = '') => `${CAST}sides: { us: { ${us} }, them: { ${them} } }\n${more}`;

describe.each(['quick', 'optimized'])('the %s build', (tier) => {
  const counts = (scenario: string, fights = 10_000) => sampled(RULES, scenario, fights, tier)[0];

  test.each(INITIATIVES)('lets rounds pass while a side waits, under %s', (initiative) => {
    const late = counts(fight('half: 1', 'lamb: { count: 1, arrives: 1d4 }', `initiative: ${initiative}`));
    // The mean of 1d4, and one more round for the misses. The lamb's last turn depends on who goes first.
    const lastTurn = initiative === 'listed' ? 0 : initiative === 'simultaneous' ? 1 : 1 / 2;
    expectFigures(late, { rounds: 3.5, 'us.wins': 1, 'them.dead': 1, 'events.Turn': 3 + lastTurn });
  });

  test('leaves out of every figure whoever never came', () => {
    // The ewe comes unless the first blow, at a half, has ended the fight.
    const scenario = fight('half: 1, ewe: { count: 3, arrives: 2 }', 'lamb: 1', 'initiative: listed');
    const { moments, sides } = counts(scenario);
    expect(moments.get('us.ewe.unhurt').n / 10_000).toBeCloseTo(1.5, 1);
    expect(moments.get('us.unhurt').n).toBe(10_000 + moments.get('us.ewe.skill').n);
    expect(sides[0].members).toBe(moments.get('us.unhurt').n);
    expect(counts(fight('half: 1, ewe: { count: 1, arrives: called }', 'killer: 1')).moments.get('us.ewe.dead').n).toBe(
      0,
    );
  });

  test('lets someone who is not counted win alone', () => {
    const cast = 'lamb: 1, half: { count: 1, arrives: 2, counted: no }';
    // The lamb dies in round 1. The other then strikes first, and once.
    const found = counts(fight(cast, 'killer: 1', 'initiative: listed'));
    expectFigures(found, { 'us.wins': 0.5, 'us.dead': 1, 'us.all_dead': 1, 'us.all_down': 1, 'us.half.dead': 0.5 });
    expect([...found.sides[0].fallen]).toEqual([[1, 10_000]]);
    expect(counts(fight('half: { count: 1, counted: no }', 'lamb: 1')).moments.get('us.dead').n).toBe(0);
  });

  test('gives each encounter of a campaign its own arrivals', () => {
    const campaign = 'campaign: { encounters: [{ lamb: 1 }, { lamb: { count: 1, arrives: 5, counted: no } }] }';
    const found = counts(fight('killer: 1, ewe: { count: 1, arrives: 3 }', 'lamb: 1', campaign), 100);
    expectFigures(found, { rounds: 3, 'campaign.won': 2, 'campaign.survived': 1 });
    expect(['them.dead', 'them.lamb.dead'].map((name) => found.moments.get(name).n)).toEqual([100, 200]);
    expect(found.encounters.map(({ survived }) => [survived.x, survived.n])).toEqual([
      [100, 100],
      [200, 200],
    ]);
  });

  test('ends a campaign when nobody is left to call', () => {
    const scenario = fight('lamb: 1, ewe: { count: 1, arrives: called }', 'killer: 1', 'campaign: { encounters: 3 }');
    expectFigures(counts(scenario, 100), { 'campaign.fought': 1, 'campaign.wiped_out': 1, 'campaign.abandoned': 0 });
  });
});

describe('in a scenario', () => {
  const load = (them: string, more = '', set = []) =>
    loadStudy({ rules: RULES, scenario: `rules: ./test.rules\n${fight('half: 1', them, more)}` }).with({ set });
  const LATE = 'lamb: { count: 1, arrives: 3 }';
  const lambs = ({ cells }) =>
    cells.map(({ sides }) => [sides[1].squads[0].count, sides[1].squads[0].entrance?.arrives]);

  test('a patch to one key keeps the others', () => {
    expect(lambs(load(LATE, '', ['sides.them.lamb=2']))).toEqual([[2, 3]]);
    expect(lambs(load(LATE, '', ['sides.them.lamb.count=2', 'sides.them.lamb.arrives=null']))).toEqual([
      [2, undefined],
    ]);
    expect(lambs(load('lamb: 4', 'variants: { late: { sides: { them: { lamb: { arrives: Called } } } } }'))).toEqual([
      [4, 'called'],
    ]);
  });

  test('setting one key leaves another in the sweep', () => {
    expect(lambs(load(LATE, 'sweep: { sides.them.lamb.arrives: 1..2 }', ['sides.them.lamb=5']))).toEqual([
      [5, 1],
      [5, 2],
    ]);
    expect(lambs(load(LATE, 'sweep: { sides.them.lamb: 1..2 }', ['sides.them.lamb.arrives=5']))).toEqual([
      [1, 5],
      [2, 5],
    ]);
    expect(lambs(load(LATE, 'sweep: { sides.them.lamb: 1..2 }', ['sides.them.lamb.count=5']))).toEqual([[5, 3]]);
  });

  test('the round is weighed, and a change to it is seen', () => {
    const [early, late] = load('lamb: 1', 'sweep: { sides.them.lamb.arrives: [0, 2] }').cells;
    expect(changesOf(early, late)).toEqual([{ path: 'sides.them.lamb.arrives', from: undefined, to: '2' }]);
    expect(factorsOf(late)).toContainEqual(expect.objectContaining({ path: 'sides.them.lamb.arrives', value: 2 }));
  });

  test.each([
    ['{ count: 1, arrives: later }', /arrives cannot be "later"[\s\S]*Give a round such as 3/],
    ['{ count: 1, arrives: caled }', /Did you mean "called"/],
    ['{ count: 1, arrives: 1d4-2 }', /can roll a round before 0/],
    ['{ count: 1, arrives: 1.5 }', /arrives must be a whole number/],
    ['{ count: 1, arives: 2 }', /Did you mean "arrives"/],
    ['{ count: 1, counted: maybe }', /counted must be yes or no/],
    ['{ arrives: 2 }', /"lamb" has no count on this side/],
  ])('%s is refused', (entry, message) => {
    expect(() => load(`lamb: ${entry}`)).toThrow(message);
  });
});
