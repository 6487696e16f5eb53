/** Fights whose odds can be worked out on paper. */
import { describe, expect, test } from 'vitest';
import { duel, solved } from './solve.js';

const first = (...input: Parameters<typeof duel>) => solved(duel(...input))[0];
const close = (value: number) => expect.closeTo(value, 12);

const COIN = 'on turn(self) { if 1 in 2 { kill(pick_target(self)) } }';
const once = (body: string, tracks = '') =>
  `track score = 0\nreport score\n${tracks}\non turn(self) {\n${body}\nkill(pick_target(self))\n}`;

describe('rounds', () => {
  test('the first to toss wins two in three, and a round ends three fights in four', () => {
    const { metrics, distributions } = first(COIN);
    expect(metrics['party.wins'].value).toEqual(close(2 / 3));
    expect(metrics.rounds.value).toEqual(close(4 / 3));
    expect([metrics['rounds.median'].value, metrics['rounds.p95'].value]).toEqual([1, 3]);
    expect(distributions.rounds['foes.wins'].slice(0, 2)).toEqual([
      [1, close(1 / 4)],
      [2, close(1 / 16)],
    ]);
    expect(distributions.sides[1].fallen.slice(0, 2)).toEqual([
      [1, close(1 / 2)],
      [2, close(1 / 8)],
    ]);
  });

  test.each([1, 2, 3])('max_rounds: %i leaves stalemates of that length', (rounds) => {
    const { metrics, distributions } = first(COIN, { max_rounds: String(rounds) });
    expect(metrics.stalemate).toEqual({ value: 4 ** -rounds, low: 4 ** -rounds, high: 4 ** -rounds });
    expect(distributions.rounds.stalemate).toEqual([[rounds, 4 ** -rounds]]);
  });

  test.each(['listed', 'sides', 'individual', 'simultaneous'])(
    'under %s initiative, a lone attacker has one blow a round at a foe who does nothing',
    (initiative) => {
      const fight = (max_rounds: string) =>
        first('', {
          rules: 'hit-points',
          initiative,
          max_rounds,
          combatants: '{ hero: { hp: 1, damage: 1 }, foe: { hp: 3, attacks: 0 } }',
        }).metrics;
      expect(fight('100').rounds.value).toBeCloseTo(3 / 0.55, 9);
      expect(fight('3')['party.wins'].value).toEqual(close(0.55 ** 3));
      expect(fight('2')['party.wins'].value).toBe(0);
    },
  );

  test('a fight in which nothing happens lasts as long as it may', () => {
    expect(first('on turn(self) { }', { max_rounds: '10000' }).metrics.rounds.value).toBe(10_000);
  });

  test.each([
    ['round >= 4', 4],
    ['round == 7', 7],
    ['2.5 < round', 3],
    ['round * round > 30', 6],
    ['round mod 9 == 0', 9],
  ])('rules that wait until %s are told the round', (test, round) => {
    const { metrics } = first(`on turn(self) { if ${test} { kill(pick_target(self)) } }`);
    expect(metrics.rounds.value).toBe(round);
  });

  test('a round that the rules keep is kept', () => {
    const rules = `track when = 0\nreport when\non turn(self) { if 1 in 2 { self.when = round\nkill(pick_target(self)) } }`;
    // The sum of n / (2 × 4^(n-1)).
    expect(first(rules).metrics['party.hero.when'].value).toEqual(close(8 / 9));
  });

  test('a median that is reached exactly is not lost to rounding', () => {
    const rules = 'on round_end(self) { if round > 1 or self.frail and 3d6 <= 10 { kill(self) } }\non turn(self) { }';
    const { metrics } = first(`stat frail = false\n${rules}`, { combatants: '{ hero: {}, foe: { frail: true } }' });
    expect(metrics['rounds.median']).toEqual({ value: 1, low: 1, high: 1 });
  });
});

describe('dice', () => {
  test.each([
    ['1d6!', 4.2],
    ['3d6!', 12.6],
    ['1d6rr1', 4],
    ['4d6kh3', 15869 / 1296],
    ['2d20kl1', 7.175],
    ['12d10cs>=8', 3.6],
    ['5d10ecs>=8', 5 / 3],
    ['count(face in pool(3d6e) where face >= 5)', 1.2],
    // The higher is 1 only if both dice show 1.
    ['2d2ekh1', 1.75],
    ['40d6', 140],
    ['1d4 / 2 - 3', -1.75],
    ['1d3 * 40000', 80000],
    ['max(-9, min(0, floor((3 - 1d8) / 2)))', -9 / 8],
    ['max(0, min(5, 1d4 * 1073741824 - 2147483648))', 2.5],
    ['pool((1d9)d2)[9]', 1 / 9 + 1 / 9 / 512],
  ])('the mean of %s is inside its interval', (dice, mean) => {
    const { low, value, high } = first(once(`self.score = ${dice}`)).metrics['party.hero.score'];
    expect(value / mean).toEqual(close(1));
    const rounding = 1e-14 * Math.abs(mean);
    expect([low - rounding <= mean, mean <= high + rounding, high - low < 1e-9]).toEqual([true, true, true]);
  });

  test('what is cut off lies between low and high', () => {
    const { stalemate } = first(COIN).metrics;
    // The truth is 4^-100, far too small to follow.
    expect([stalemate.value, stalemate.low]).toEqual([0, 0]);
    expect(stalemate.high).toBeGreaterThan(4 ** -100);
    expect(stalemate.high).toBeLessThan(1e-12);
  });

  test('faces that differ only later are kept apart', () => {
    const { distributions } = first(
      once('let face = d6\nif face > 2 { count "High" }\nif face == 1 or face == 5 { self.score = face }'),
    );
    expect(distributions.values['party.hero.score']).toEqual([
      [0, close(4 / 6)],
      [1, close(1 / 6)],
      [5, close(1 / 6)],
    ]);
  });

  test('a count may grow past any room that was hoped for', () => {
    const { metrics } = first(
      once('let heap = 1\nrepeat 29 { heap += heap }\nrepeat 3 { heap += heap * d2 }\nself.score = heap / 536870912'),
    );
    expect(metrics['party.hero.score'].value).toEqual(close(2.5 ** 3));
  });

  test('a loop goes round until its dice say stop', () => {
    const { metrics } = first(once('while 9 in 10 { count "Again" }'));
    expect(metrics['events.Again'].value).toEqual(expect.closeTo(9, 10));
  });
});

describe('what is forgotten', () => {
  const three = { sides: '{ party: { hero: 1 }, foes: { foe: 2 } }' };

  test('the stats of the dead are there for rules that read them', () => {
    const rules = `stat gold = 1d6\ntrack loot = 0\nreport loot
      on turn(self) { if self.side.size == 1 and 1 in 2 { kill(pick_target(self)) } }
      on aftermath(self) { self.loot = sum(foe in enemies(self) by foe.gold) }`;
    expect(first(rules, three).metrics['party.hero.loot'].value).toEqual(close(7));
  });

  test('blows are there for another who resolves them later', () => {
    const rules = `track seen = 0\nreport seen
      on turn(self) { repeat 5 { declare(pick_target(self), d2) } }
      on resolve(self) { for other in enemies(self) { self.seen += sum(blow in blows(other) by blow.amount) } }`;
    const { metrics } = first(rules, { initiative: 'simultaneous', max_rounds: '1' });
    expect([metrics['party.hero.seen'].value, metrics['foes.foe.seen'].value]).toEqual([7.5, 7.5]);
  });
});

describe('cells', () => {
  const ODDS = 'stat odds = 1\non turn(self) { if d6 <= self.odds { kill(pick_target(self)) } }';
  const wins = (mine: number, theirs: number) => mine / 6 / (1 - (1 - mine / 6) * (1 - theirs / 6));

  test('a sweep and its variants are solved point by point, with their differences', () => {
    const cells = solved(
      duel(ODDS, {
        variants: '{ a: {}, b: { combatants: { foe: { odds: 2 } } } }',
        sweep: '{ combatants.hero.odds: 1..3 }',
      }),
    );
    expect(cells.map(({ metrics }) => metrics['party.wins'].value)).toEqual(
      [1, 2].flatMap((theirs) => [1, 2, 3].map((mine) => close(wins(mine, theirs)))),
    );
    expect(cells[4].differences['party.wins'].value).toEqual(close(wins(2, 2) - wins(2, 1)));
    expect(cells[1].differences['party.wins']).toEqual({ value: 0, low: 0, high: 0 });
  });

  test('a campaign multiplies the odds of its encounters', () => {
    const { metrics, encounters } = first(COIN, { campaign: '{ encounters: 3 }' });
    expect(encounters.map(({ survived }) => survived.value)).toEqual([1, 2, 3].map((count) => close((2 / 3) ** count)));
    expect(metrics['campaign.wiped_out'].value).toEqual(close(19 / 27));
    expect(metrics.rounds.value).toEqual(close(4 / 3));
  });

  test('a rolled head-count may be nobody', () => {
    const { metrics, distributions } = first(COIN, { sides: '{ party: { hero: 1 }, foes: { foe: 1d2 - 1 } }' });
    expect(metrics['foes.dead'].value).toEqual(close(2 / 3));
    expect(distributions.rounds['party.wins'][0]).toEqual([0, close(1 / 2)]);
  });
});

describe('rules that go wrong', () => {
  test('a fault that one fight in a billion meets is reported with its line', () => {
    expect(() => first(once('if d1000 == 1 and d1000 == 1 and d1000 == 1 { fail "Unlucky" }'))).toThrow(
      /test\.rules:6:\d+: Unlucky[\s\S]*variant "base"/,
    );
  });

  test('a fault that no fight reaches is not', () => {
    expect(first(`${COIN}\non round_end(self) { if round > 3 { fail "Late" } }`, { max_rounds: '3' }).method).toBe(
      'exact',
    );
  });

  test.each(['while self.score >= 0 { self.score += 1 }', 'while self.score < 7 { self.score = d6 }'])(
    '"%s" is refused',
    (loop) => {
      expect(() => first(once(loop))).toThrow(/test\.rules:6:[\s\S]*a loop that never ends/);
    },
  );
});

test.each([
  ['negative', 'if 1d(size) <= size / 3 { self.score -= 1 }'],
  ['0', 'if 1d(size) <= size / 3 { self.score -= 2 } else { self.score += 1 }'],
])('a third on dice of other sizes makes no difference, where a mean is %s', (_, line) => {
  const rules = `option size = 6\ntrack score = 0\nreport score
on turn(self) {
  ${line}
  if 1d(size) <= size / 3 { kill(pick_target(self)) }
}`;
  const variants = '{ d6: {}, d21: { options: { size: 21 } }, d33: { options: { size: 33 } } }';
  for (const { differences } of solved(duel(rules, { max_rounds: '4', variants }))) {
    expect(Object.entries(differences).filter(([, { low, high }]) => low > 0 || high < 0)).toEqual([]);
  }
});
