/** The schedule against hand calculations. */
import { describe, expect, test } from 'vitest';
import { expectFigures, sampled } from '../support/figures.js';

const FIGHTS = 40_000;

const KILLS = `stat skill = 6
on turn(self) {
  let target = pick_target(self)
  if self.skill in 6 { kill(target) }
}
`;

function scenario(stats: readonly string[], sides = ['a: 1', 'b: 1'], more = ''): string {
  const combatants = stats.map((own, place) => `${'abcd'[place]}: { ${own} }`).join(', ');
  return `combatants: { ${combatants} }\nsides: { us: { ${sides[0]} }, them: { ${sides[1]} } }\n${more}`;
}

const check = (rules: string, text: string, wanted: Record<string, number>, fights = FIGHTS) =>
  expectFigures(sampled(rules, text, fights)[0], wanted);

/** One kills half the time and the other a third, so a round ends the fight two times in three. */
const duel = (more: string) => scenario(['skill: 3', 'skill: 2'], undefined, more);

describe('initiative', () => {
  // Striking first it wins (1/2) / (2/3) = 3/4, and striking second (2/3 × 1/2) / (2/3) = 1/2.
  test.each([
    ['listed', 3 / 4, 0],
    ['sides', 5 / 8, 0],
    ['sides_each_round', 5 / 8, 0],
    ['individual', 5 / 8, 0],
    ['custom', 5 / 8, 0],
    ['simultaneous', 1 / 2, 1 / 4],
  ])('a duel under %s', (initiative, wins, draw) => {
    check(KILLS, duel(`initiative: ${initiative}`), {
      'us.wins': wins,
      draw,
      'them.wins': 1 - wins - draw,
      rounds: 1.5,
    });
  });

  const OPENER = `fight track opener = nobody
    fight track opened = 0
    on turn(self) {
      if opened == round { return }
      if opener != nobody and opener.side == self.side { count "Again" }
      opener = self
      opened = round
    }
    on fight resolve() { count "Groups" }`;

  test.each([
    ['listed', 1, 4],
    ['sides', 1, 4],
    ['sides_each_round', 1 / 2, 4],
    ['individual', 1, 8],
    ['custom', 1 / 2, 2],
    ['simultaneous', 1 / 2, 2],
  ])('under %s, how often one side opens both rounds, and how many groups act', (initiative, again, groups) => {
    const text = scenario(['', ''], ['a: 2', 'b: 2'], `initiative: ${initiative}\nmax_rounds: 2`);
    check(OPENER, text, { 'events.Again': again, 'events.Groups': groups });
  });

  test('+5 beats another d20 in 280 of 400 ways, and ties in 15', () => {
    check(KILLS, scenario(['initiative: 5', ''], undefined, 'initiative: individual'), { 'us.wins': 287.5 / 400 });
  });

  const PLACES = `stat speed = 0
    track place = 0
    report place
    fight track turns = 0
    on round_start(self) { self.turn_order = self.speed * (if round == 1 then 1 else -1) }
    on turn(self) {
      turns += 1
      self.place = turns
    }`;

  test('ties fall by lot, whoever is listed first', () => {
    const text = scenario(['', '', '', ''], ['a: 1, b: 39', 'c: 39, d: 1'], 'initiative: individual\nmax_rounds: 1');
    check(PLACES, text, { 'us.b.place': 40.5, 'them.c.place': 40.5, 'us.a.place': 40.5, 'them.d.place': 40.5 }, 4000);
  });

  test('a custom order may change each round, and a side acts as listed', () => {
    const stats = ['speed: 2', 'speed: 2', 'speed: 1', 'speed: 2.5'];
    const text = scenario(stats, ['a: 1, b: 1', 'c: 1, d: 1'], 'initiative: custom\nsweep: { max_rounds: [1, 2] }');
    const [first, second] = sampled(PLACES, text, 100);
    expectFigures(first, { 'them.c.place': 1, 'us.a.place': 2, 'us.b.place': 3, 'them.d.place': 4 });
    expectFigures(second, { 'them.d.place': 5, 'us.a.place': 6, 'us.b.place': 7, 'them.c.place': 8 });
  });

  test('under simultaneous the dead still swing, and two blows may fall on one', () => {
    const text = scenario(['', ''], ['a: 2', 'b: 2'], 'initiative: simultaneous\nmax_rounds: 1');
    check(KILLS, text, { 'us.all_dead': 1 / 2, 'them.dead': 3 / 4, draw: 1 / 4, stalemate: 1 / 4, 'us.wins': 1 / 4 });
  });

  test('otherwise nobody takes a turn once no enemy is left', () => {
    const rules = `${KILLS}also on turn(self) { count "Turns" }`;
    check(
      rules,
      scenario(['', ''], ['a: 5', 'b: 2'], 'initiative: listed'),
      { 'events.Turns': 2, 'them.dead': 1 },
      100,
    );
  });
});

describe('targeting', () => {
  const MARKS = `stat hp = 5
    track marks = 0
    report marks
    rule vigor(who) { return who.hp - who.marks }
    on setup(self) { if self.hp == 0 { drop(self) } }
    on turn(self) { pick_target(self).marks += 1 }`;

  // Four attacks, on one who is down, one with 9 HP, and two with 2.
  test.each([
    ['random', [0, 4 / 3, 4 / 3]],
    ['focus', [0, 4, 0]],
    ['weakest', [0, 0, 2]],
    ['spread', [0, 4 / 3, 4 / 3]],
  ])('%s', (targeting, [b, c, d]) => {
    const stats = [`targeting: ${targeting}`, 'hp: 0', 'hp: 9', 'hp: 2'];
    const [counts] = sampled(MARKS, scenario(stats, ['a: 4', 'b: 1, c: 1, d: 2'], 'max_rounds: 1'), FIGHTS);
    expectFigures(counts, { 'them.b.marks': b, 'them.c.marks': c, 'them.d.marks': d });
    const taken = { random: [0, 1, 2, 3, 4], focus: [0], weakest: [0, 4], spread: [1, 2] }[targeting];
    expect([...counts.values.get('them.d.marks').keys()]).toEqual(taken);
  });

  test.each(['random', 'focus'])('%s never picks the fallen, among two thousand', (targeting) => {
    const text = scenario([`targeting: ${targeting}`, ''], ['a: 2000', 'b: 2000'], 'initiative: listed');
    check(KILLS, text, { rounds: 1, 'them.all_dead': 1, 'us.dead': 0 }, 5);
  });
});

describe('declared blows', () => {
  const HIGHEST = `track taken = 0
    report taken
    on turn(self) { declare(pick_target(self), 1d6) }
    on resolve(self) { self.taken += highest(blow in blows(self) by blow.amount) }`;

  test.each([
    ['sides', 161 / 36],
    ['individual', 7],
  ])('two d6 under %s', (initiative, taken) => {
    const text = scenario(['', ''], ['a: 2', 'b: 1'], `initiative: ${initiative}\nmax_rounds: 2`);
    check(HIGHEST, text, { 'them.b.taken': 2 * taken, 'us.a.taken': 3.5 });
  });

  test('equals in a custom order kill each other', () => {
    const rules = `on turn(self) { declare(pick_target(self), 1) }
      on resolve(self) { if any(blow in blows(self)) { kill(self) } }`;
    check(rules, scenario(['', ''], undefined, 'initiative: custom'), { draw: 1, rounds: 1 }, 100);
  });
});

describe('the end', () => {
  test('a stalemate is counted, at its full length', () => {
    check(KILLS, duel('initiative: listed\nmax_rounds: 2'), { stalemate: 1 / 9, 'us.wins': 2 / 3, rounds: 4 / 3 });
  });

  test('the end of a round can decide it', () => {
    const rules = 'on turn(self) { }\non round_end(self) { if 1 in 2 { flee(self) } }';
    check(rules, scenario(['', '']), { draw: 1 / 3, 'us.wins': 1 / 3, 'us.fled': 2 / 3, rounds: 4 / 3 });
  });

  // The first drops the second, who has two tries at getting up to kill it, or none.
  test.each([
    ['round < 3', 3 / 4, 1 / 2 + 2 / 4 + 3 / 4],
    ['false', 0, 1],
  ])('still_in_fight while %s', (test, wins, rounds) => {
    const rules = `rule still_in_fight(us) { return ${test} and any(x in members(us) where x.status == down) }
      on turn(self) { drop(pick_target(self)) }
      on turn_while_down(self) {
        if 1 in 2 {
          revive(self)
          kill(pick_target(self))
        }
      }`;
    check(rules, scenario(['', ''], undefined, 'initiative: listed'), {
      'them.wins': wins,
      'us.wins': 1 - wins,
      rounds,
    });
  });
});

describe('set-up', () => {
  test('a count is rolled for each fight, and may come to nobody', () => {
    const text = scenario(['', 'skill: 0'], ['a: 1', 'b: 1d4 - 1']);
    check(KILLS, text, { 'us.wins': 1, rounds: 1.5, 'them.dead': 1, 'them.all_dead': 3 / 4 });
  });

  test('two empty sides draw before the first round', () => {
    const text = scenario(['', ''], ['a: 1d2 - 1', 'b: 1d2 - 1'], 'initiative: listed');
    check(KILLS, text, { draw: 1 / 4, 'us.wins': 1 / 2, 'them.wins': 1 / 4, rounds: 1 / 4 });
  });

  test('a stat is rolled for each combatant, and once', () => {
    const rules = `stat hp = 1d2
      on turn(self) { for foe in targets(self) where foe.hp == 1 { kill(foe) } }`;
    const text = scenario(['hp: 2', ''], ['a: 1', 'b: 2'], 'max_rounds: 3');
    check(rules, text, { 'them.any_dead': 3 / 4, 'them.all_dead': 1 / 4, 'them.dead': 1 / 2 });
  });
});

test('a fate is the worst that befell it, and the aftermath never changes who won', () => {
  const rules = `on turn(self) { for foe in targets(self) { if 1 in 4 { kill(foe) } else { drop(foe) } } }
    on aftermath(self) {
      if 1 in 2 { injure(self) }
      if 1 in 3 { maim(self) }
      if 1 in 5 { kill(self) }
    }`;
  check(rules, scenario(['', ''], ['a: 2', 'b: 1'], 'initiative: listed'), {
    'us.wins': 1,
    'us.dead': 1 / 5,
    'us.maimed': 4 / 15,
    'us.injured': 4 / 15,
    'us.unhurt': 4 / 15,
    'us.dead_or_maimed': 7 / 15,
    'us.dead_in_fight': 0,
    'us.all_dead': 1 / 25,
    'us.any_maimed': 1 - (11 / 15) ** 2,
    'them.dead_in_fight': 1 / 4,
    'them.dead': 2 / 5,
    'them.down': 3 / 5,
    'them.all_down': 1,
    'us.all_down': 1 / 25,
  });
});

describe('a campaign', () => {
  test('the dead stay dead, and it ends with the last of them', () => {
    const rules = `on turn(self) { kill(pick_target(self)) }
      on aftermath(self) { if 1 in 4 { kill(self) } }`;
    const text = scenario(['', ''], ['a: 2', 'b: 1'], 'initiative: listed\ncampaign: { encounters: 3 }');
    const lives = (3 / 4) ** 3;
    check(rules, text, { 'campaign.survived': lives, 'campaign.wiped_out': (1 - lives) ** 2, 'us.wins': 1, rounds: 1 });
  });

  test('harm lasts, rest comes between encounters, and each has its own foes', () => {
    const rules = `stat hp = 20
      report hp
      on turn(self) { if self.hp > 1 { for foe in targets(self) { kill(foe) } } }
      on setup(self) { if self.hp > 1 { self.hp -= self.side.foes.size } }
      on rest(self, days) { self.hp += days }`;
    const campaign = 'campaign: { encounters: [{ b: 3 }, { b: 1d4 }, { b: 5 }], rest_days: 2 }';
    check(rules, scenario(['', 'hp: 1'], undefined, campaign), { 'us.a.hp': 20 - 3 - 2.5 - 5 + 2 * 2, 'them.dead': 1 });
  });
});
