import { describe, expect, test } from 'vitest';
import { listRules, replay } from '../../dist/index.js';
import { load } from '../scenario/load.js';
import { expectShares, oneBlow, play, sampled, scenarioOf } from './table.js';

const PARTS = ['named-attacks', 'damage-types', 'damage-totals', 'area-attacks', 'ranks', 'surprise'];
const using = (...parts) => ({ rules: 'hit-points', house: parts.map((part) => `use ${part}`).join('\n') });
const post = (more = {}) => ({ hp: 50, attacks: 0, ...more });
const HIT = 15;

describe.each(listRules().map((ruleSet) => [ruleSet.name, ruleSet] as const))('%s', (rules, ruleSet) => {
  const house = using(...PARTS).house;
  const stats = { hp: 8, defense: 10, bypass: 15, dr: 0 };
  const twin = Object.fromEntries(Object.entries(stats).filter(([name]) => ruleSet.stats.has(name)));
  const fight = (ours, theirs) => ({
    initiative: ruleSet.initiative,
    party: { a: { count: 2, ...twin, ...ours } },
    foes: { b: { count: 2, ...twin, ...theirs } },
  });

  test('the parts move no figure until they are used, and a named attack fights as the same plain one', async () => {
    const plain = { attacks: 2, attack: 3, damage: '1d8' };
    const named = { named_attacks: { claw: { times: 2, to_hit: 3, damage: '1d8' } } };
    const variants = {
      plain: { combatants: { a: plain } },
      named: { combatants: { a: named } },
      immune: { combatants: { a: { damage_type: 'fire' }, b: { takes: { fire: 0 } } } },
    };
    const [before] = await sampled(scenarioOf({ rules, ...fight(plain, {}) }), 200);
    const [idle, listed, immune] = await sampled(scenarioOf({ rules, house, variants, ...fight({}, {}) }), 200);
    expect(idle).toMatchObject(before);
    expect(listed).toEqual(idle);
    // The two injury sets have no damage.
    if (!rules.startsWith('injury-')) expect(idle['foes.b.damage_taken']).toBeGreaterThan(0);
    expect(immune['foes.b.damage_taken']).toBe(0);
  });
});

test('under less-lethal, an area catches several, and a head injury leaves one named attack a turn', async () => {
  const blows = async (setup) => {
    const house = `use named-attacks\nrule strike(attacker, target) { count "Struck" }\n${setup}`;
    const bear = { hp: 9, named_attacks: { sweep: { damage: 1, area: 2, times: 2 }, bite: { damage: 1 } } };
    const fight = { rules: 'less-lethal', house, max_rounds: 2, party: { bear }, foes: { post: post({ count: 3 }) } };
    return (await sampled(scenarioOf(fight), 5))[0]['events.Struck'];
  };
  expect([await blows(''), await blows('rule has(who, kind) { return kind == head }')]).toEqual([2 * 5, 2 * 2]);
});

describe('named attacks', () => {
  const bear = {
    hp: 9,
    attack: 2,
    named_attacks: { claw: { damage: '1d4', times: 2 }, bite: { to_hit: 0, damage: '1d8' } },
  };

  test("come in order, at their own bonus or else the combatant's", () => {
    const taken = (dice) =>
      oneBlow(using('named-attacks', 'damage-totals'), bear, post(), dice)['foes.victim.damage_taken'];
    expect([taken([8, 4, 7, 10, 8]), taken([8, 1, 8, 2, 9])]).toEqual([12, 3]);
  });

  test('double their own dice on a critical hit, and not their bonus', () => {
    const setup = { ...using('named-attacks', 'damage-totals'), rules: 'death-saves' };
    const biter = { hp: 9, damage: '1d6+1', named_attacks: { bite: { damage: '1d10+5' } } };
    expect(oneBlow(setup, biter, post(), [20, 10, 9])['foes.victim.damage_taken']).toBe(24);
  });

  test("are filled from a bestiary's line of attacks", () => {
    const scenario = load(
      'rules: ./house.rules\nbestiary: b.csv\nsides: { a: { Bear: 1 }, b: { Bear: 1 } }\ninitiative: listed',
      {},
      {
        'house.rules': 'extends hit-points\nuse named-attacks',
        'b.csv': 'Name,HP,Damage\nBear,9,"2 claw +5 (1d4), 1 bite +3 (1d8)"',
      },
    );
    const { lines } = replay(scenario, { dice: [5, 4, 4, 7, 8] });
    const blows = lines.flatMap(({ text }) => /misses|(?<=hits .* for )\d+/.exec(text) ?? []);
    expect(blows).toEqual(['4', 'misses', '8']);
  });
});

test("damage is scaled by its type, rounded down, and a named attack's type wins", () => {
  const setup = using('damage-totals', 'damage-types');
  const victim = post({ takes: { fire: '1/2', cold: 2, acid: 0 } });
  const blow = (stats) => oneBlow(setup, { hp: 9, damage: 7, ...stats }, victim, [HIT]);
  const dealt = (stats) => blow(stats)['party.attacker.damage_dealt'];
  expect(['fire', 'cold', 'acid', 'force'].map((damage_type) => dealt({ damage_type }))).toEqual([3, 14, 0, 7]);
  expect(dealt({ damage_type: 'fire', named_attacks: { bite: { damage: 5, damage_type: 'cold' } } })).toBe(10);
  expect(dealt({ damage_type: 'fire', named_attacks: { bite: { damage: 5 } } })).toBe(2);
  expect(blow({ damage_type: 'acid' })['foes.injured']).toBe(0);
});

test('an area of 3 catches each of 5 foes 3 times in 5, with a roll to hit for each', () =>
  expectShares(
    {
      ...using('area-attacks'),
      max_rounds: 1,
      party: { dragon: { hp: 9, area: 3 } },
      foes: { first: post(), middle: post({ count: 3 }), last: post() },
    },
    { 'foes.first.injured': (3 / 5) * 0.55, 'foes.last.injured': (3 / 5) * 0.55 },
  ));

describe('ranks', () => {
  const line = (party) => ({
    ...using('ranks'),
    max_rounds: 1,
    party,
    foes: { mage: post({ rank: 'back' }), guard: post({ hp: 1 }) },
  });

  test.each(['random', 'focus', 'weakest', 'spread'])('keep a %s attacker from the back', (targeting) =>
    expectShares(line({ orc: { hp: 9, targeting } }), { 'foes.mage.injured': 0, 'foes.guard.dead': 0.55 }),
  );

  test.each(['ranks, finishing-off', 'finishing-off, ranks'])('keep the back from the fallen under %s', (parts) => {
    const party = { knight: { hp: 9, attack: 99, damage: 1 }, ghoul: { hp: 9, rank: 'back', finishes_off: true } };
    const foes = { first: post({ hp: 1 }), second: post({ rank: 'back' }) };
    const setup = { ...using(...parts.split(', ')), options: { dead_at: -1 }, max_rounds: 1, party, foes };
    return expectShares(setup, { 'foes.first.down': 0.95, 'foes.first.dead': 0 });
  });

  test('do not stop missiles', () =>
    expectShares(line({ archer: { hp: 9, missile: true } }), { 'foes.mage.injured': 0.55 / 2 }));

  test('open once the front has fallen', () =>
    expectShares(line({ orc: { hp: 9, attacks: 2 } }), { 'foes.mage.injured': 0.55 ** 2 }));

  test.each([
    [false, 0],
    [true, 0.55],
  ])('let the back strike only with reach: %s', (reach, share) =>
    expectShares(line({ wall: post(), second: { hp: 9, rank: 'back', reach } }), { 'foes.guard.dead': share }),
  );
});

describe('a graze under ablation', () => {
  const beast = (more = {}) => ({ hp: 9, named_attacks: { claw: { damage: 2 }, bite: { damage: 5 } }, ...more });
  const fight = (house, ours) => ({
    rules: 'ablation',
    house: `${house}\nreport hp`,
    max_rounds: 1,
    party: { beast: ours },
    foes: { wall: post() },
  });

  test.each([
    ['follows each named attack', '', {}, 50 - 2 - 5],
    ['stays as it is given', '', { graze: 1 }, 48],
    ['may be set by a house rule', 'also on setup(self) { self.graze = dice(3) }', {}, 44],
  ])('%s', (_, line, more, hp) => {
    const { metrics } = play(fight(`use named-attacks\n${line}`, beast(more)), [HIT, HIT]);
    expect(metrics['foes.wall.hp']).toBe(hp);
  });

  test('is asked about in the house rule that changes the damage', () => {
    const setup = fight('also on setup(self) { self.damage = dice(1d4) }', post());
    expect(() => scenarioOf(setup)).toThrow(/house\.rules:3:\d+: "damage" changes.*"live dice graze = damage"/s);
  });
});

describe('surprise', () => {
  const ambush = (party, foes, max_rounds = 1) => ({
    ...using('surprise'),
    max_rounds,
    party: { scout: { hp: 9, ...party } },
    foes: { lurker: post(foes) },
  });

  test('is rolled once for a side, however many could cause it', () =>
    expectShares(ambush({}, { count: 3, surprises: 2 }), { 'events.Surprised': 2 / 6 }));

  test('may be caused by those who arrive as the first round starts', () => {
    const sides = { party: { scout: 1 }, foes: { lurker: { count: 1, arrives: 1 } } };
    return expectShares({ ...ambush({}, { surprises: 6 }), sides }, { 'events.Surprised': 1 });
  });

  test('is rolled again in each encounter, at the chance of each kind', () => {
    const house = `use surprise
lasting track caught = 0
report always = caught == 3
also on round_start(self) { if self.surprised { self.caught += 1 } }`;
    const party = { scout: post({ surprised: '3-in-6' }), guard: post({ surprised: true }), elf: post() };
    const shares = { 'party.scout.always': 1 / 8, 'party.guard.always': 1, 'party.elf.always': 0 };
    return expectShares({ ...ambush({}, {}), house, party, campaign: { encounters: 3 } }, shares);
  });

  test('costs the first round and no other', () => {
    const { metrics } = play(ambush({ surprised: true, damage: 50 }, {}, 2), [HIT]);
    expect(metrics).toMatchObject({ rounds: 2, 'party.wins': 1 });
  });
});

test.each(PARTS)('%s gets a notice only if a turn of your own leaves it out', (part) => {
  const notices = (turn) =>
    scenarioOf({ rules: 'hit-points', house: `use ${part}\n${turn}`, party: { a: post() }, foes: { b: post() } })
      .notices;
  expect(notices('')).toEqual([]);
  expect(notices('on turn(self) { flee(self) }').join()).toContain(
    `house.rules:3: these rules never call the rules of "${part}"`,
  );
});

test.each([
  [{ hero: 1 }, { late: { count: 1, arrives: 2 }, orc: 1 }, 'hero late orc'],
  [{ hero: { count: 1, arrives: 2 } }, { orc: 1 }, 'hero orc'],
])('under critical-damage, latecomers act with their side: %j against %j', (ours, theirs, order) => {
  const scenario = scenarioOf({
    rules: 'critical-damage',
    house: 'on turn(self) { if round == 2 { say "@{self}" } }',
    initiative: 'custom',
    max_rounds: 2,
    party: { hero: { hp: 3 } },
    foes: { late: { hp: 3 }, orc: { hp: 3 } },
    sides: { party: ours, foes: theirs },
  });
  const turns = replay(scenario, {}).lines.flatMap(({ text }) => (text.startsWith('@') ? text.slice(1) : []));
  expect(turns.join(' ')).toBe(order);
});
