/** Measures, wider reports and the timeline against hand calculations. */
import { describe, expect, test } from 'vitest';
import { replay, run, tune, weigh } from '../../dist/index.js';
import { cellResultOf } from '../../src/analysis/cell-result.js';
import { evidenceOf } from '../../src/analysis/results-of.js';
import { Sampler } from '../../src/sampler/sampler.js';
import { expectFigures, sampled } from '../support/figures.js';
import { loadStudy } from '../support/load.js';

const RULES = `stat skill = 0
track swings = 0
side track kills = 0
lasting side track scalps = 0
fight track noise = 0
report swings, kills, scalps, noise, pace = swings / round
on turn(self) {
  let target = pick_target(self)
  self.swings += 1
  noise += 1
  if self.skill in 6 {
    count "Blow: fatal"
    kill(target)
    self.side.kills += 1
    self.side.scalps += 1
  } else { count "Miss" }
}`;

/** One kills half the time and strikes first, the other a third. It wins 3 in 4, and a round ends it 2 times in 3. */
const DUEL = `initiative: listed
combatants: { a: { skill: 3 }, b: { skill: 2 } }
sides: { us: { a: 1 }, them: { b: 1 } }
`;

const load = (more: string, overrides = {}, base = DUEL) =>
  loadStudy({ rules: RULES, scenario: `rules: ./test.rules\n${base}${more}` }).with(overrides);
const cellsOf = async (more: string, overrides = {}, base = DUEL) =>
  (await run(load(more, overrides, base), { threads: 1 })).results.cells;

const MEASURES = `measures:
  quick win: us.wins and rounds == 1
  length: rounds when them.wins
  misses: events.Miss when us.wins
  third: (us.dead + 1) / 3
  odd: rounds mod 2 == 1
  fatal: "\`events.Blow: fatal\` / events.Miss when events.Miss <= 1"
  either: not measures.quick_win or us.a.swings > 50%
  picked: if us.wins then max(2, us.kills) else -abs(floor(2.5))
`;

const BY_HAND = {
  'measures.quick win': 1 / 2,
  'measures.length': 1.5,
  // Two for each round but the last.
  'measures.misses': 1,
  'measures.third': 1.25 / 3,
  'measures.odd': 2 / 3 / (1 - 1 / 9),
  // A fight with no miss would divide by 0, and so is left out.
  'measures.fatal': 1,
  'measures.either': 1,
  'measures.picked': 1,
  'us.kills': 3 / 4,
  'them.scalps': 1 / 4,
  'fight.noise': 2.25,
  'us.a.pace': 1,
};

describe('figures', () => {
  test.each(['quick', 'optimized'])('under the %s build', (tier) => {
    expectFigures(sampled(RULES, DUEL + MEASURES, 20_000, tier)[0], BY_HAND);
  });

  test('solved', async () => {
    const [{ metrics }] = await cellsOf(MEASURES, { exact: true });
    for (const [name, value] of Object.entries(BY_HAND)) expect(metrics[name].value, name).toBeCloseTo(value, 9);
  });

  test.each([{ fights: 500 }, { exact: true }])('a condition that never holds gives null: %o', async (effort) => {
    const [{ metrics }] = await cellsOf('measures: { never: rounds when draw }', effort);
    expect(metrics['measures.never']).toEqual({ value: null, low: null, high: null });
  });

  test('a measure that is a metric has its interval and its difference', async () => {
    const variants = 'variants: { one: {}, two: { combatants: { a: { skill: 4 } } } }';
    const [, two] = await cellsOf(`measures: { w: us.wins, d: us.dead, r: rounds }\n${variants}`, { fights: 3000 });
    for (const part of [two.metrics, two.differences]) {
      for (const [name, metric] of Object.entries({ w: 'us.wins', d: 'us.dead', r: 'rounds' })) {
        for (const end of ['value', 'low', 'high'])
          expect(part[`measures.${name}`][end]).toBeCloseTo(part[metric][end], 9);
      }
    }
  });

  test('a variant can give a measure another formula', () => {
    const { cells } = load('measures: { m: rounds }\nvariants: { one: {}, two: { measures: { m: rounds + 0.5 } } }');
    const [one, two] = new Sampler(cells, 'seed')
      .sample([0, 1], 0, 3000)
      .map((tally, at) => evidenceOf(cells[at], cells[0], tally));
    const { low, high } = cellResultOf(two, one).differences['measures.m'];
    expect([low, high]).toEqual([expect.closeTo(0.5, 2), expect.closeTo(0.5, 2)]);
  });

  test('a fight without the members that it asks about is left out', async () => {
    const late = DUEL.replace('them: { b: 1 }', 'them: { b: 1, a: { count: 1, arrives: called } }');
    const [{ metrics }] = await cellsOf('measures: { m: them.a.dead, n: true or them.a.dead }', { fights: 100 }, late);
    expect([metrics['measures.m'].value, metrics['measures.n'].value]).toEqual([null, 1]);
  });

  test('in a campaign they are of the whole campaign, and so is a track that lasts', () => {
    const campaign =
      'campaign: { encounters: 2 }\nmeasures: { both: us.wins == 1, last: campaign.fought when us.all_dead }';
    // It dies in the first encounter 4 times in 16, and in the second 3 times.
    const wanted = { 'measures.both': 9 / 16, 'measures.last': 10 / 7, 'us.scalps': 21 / 16, 'us.kills': 3 / 4 };
    expectFigures(sampled(RULES, DUEL + campaign, 20_000)[0], wanted);
  });

  test('a side called measures keeps its metrics', async () => {
    const base = DUEL.replace('them', 'measures');
    const [{ metrics }] = await cellsOf('measures: { lost: measures.wins }', { exact: true }, base);
    expect([metrics['measures.wins'].value, metrics['measures.lost'].value]).toEqual([
      expect.closeTo(0.25, 9),
      expect.closeTo(0.25, 9),
    ]);
    expect(() => load('measures: { wins: us.wins }', {}, base)).toThrow(
      /"measures.wins" would name two different metrics/,
    );
  });
});

describe('wherever a metric can stand', () => {
  const QUICK = 'measures: { quick win: us.wins and rounds == 1, long: rounds when rounds > 3 }\n';

  test('tune, weigh, replay and checks', async () => {
    const scenario = load(`${QUICK}checks: [{ metric: measures.quick win, above: 40% }]`, { exact: true });
    expect(scenario.checks).toMatchObject([{ metric: 'measures.quick win', lowest: 0.4 }]);
    const tuned = await tune(scenario, { vary: 'combatants.a.skill=1..6', target: 'measures.quick win=33%' });
    expect(tuned.setting).toBe(2);
    const { weights } = await weigh(scenario, { metric: 'measures.quick_win' });
    expect(weights[0]).toMatchObject({
      path: 'combatants.a.skill',
      steps: [{}, { difference: { value: expect.closeTo(1 / 6, 9) } }],
    });
    expect(replay(scenario, { find: 'measures.long = 5' }).lines.at(-1).text).toMatch(/after 5 rounds/);
  });

  test('a path sets, adds and deletes one', () => {
    const set = ['measures.Quick_Win=rounds == 1', 'measures.long=null', 'measures.new=draw'];
    expect(load(QUICK, { set }).cells[0].questions.measures.map(({ name, text }) => [name, text])).toEqual([
      ['quick win', 'rounds == 1'],
      ['new', 'draw'],
    ]);
  });

  test('a cell that lacks its metric goes without it', () => {
    const more = 'measures: { m: us.b.dead }\nvariants: { one: {}, two: { sides: { us: { b: 1 } } } }';
    expect(load(more).cells.map(({ questions }) => questions.measures.length)).toEqual([0, 1]);
    expect(load(more, { variants: ['one'] }).cells).toHaveLength(1);
    expect(() => load(more, { set: ['measures.m=us.c.dead'] })).toThrow(/no metric called "us.c.dead"/);
  });
});

test.each([
  ['us.win', /no metric called "us.win"[\s\S]*Did you mean "us.wins"/],
  ['Miss > 0', /Did you mean "events.Miss"/],
  ['us.wins = 1', /It takes two "=" to compare/],
  ['=us.wins', /needs no "=" before it/],
  ['rounds if us.wins', /write "when" here/],
  ['(rounds + 1', /is incomplete/],
  ['events.Blow fatal', /"fatal" cannot be used in this part[\s\S]*backticks/],
  ['rounds + 1d6', /"1d6" cannot be part of a measure/],
  ['rounds.p95', /sums up many fights/],
  ['sqrt(rounds)', /cannot use "sqrt"/],
  ['min(rounds)', /wrong number of arguments/],
  ['measures.m + 1', /in a cycle: m → m/],
  ['rounds when us.wins\ncampaign: { encounters: 2 }', /us.wins is a share of its encounters/],
  ['`events.Miss` > 0', /Put the value in quotes/],
  ['draw\ntimeline: [swing]', /No reported value is called "swing"[\s\S]*Did you mean "swings"/],
])('%s is refused', (text, message) => {
  expect(() => load(`measures:\n  m: ${text}`)).toThrow(message);
});

describe('the timeline', () => {
  // A round is fought a third as often as the one before, and the first side has won 3/4 of the fights that are over.
  const SWINGS = [0, 1, 4 / 3, 13 / 9];
  const KILLS = [0, 1 / 2, 2 / 3, 13 / 18];

  test.each([{ exact: true }, { fights: 20_000 }])('keeps a fight that is over as it ended: %o', async (effort) => {
    const [{ timeline }] = await cellsOf('max_rounds: 3\ntimeline: [swings, us.kills, us.a.pace]', effort);
    expect(Object.keys(timeline)).toEqual(['us.a.swings', 'them.b.swings', 'us.kills', 'us.a.pace']);
    const near = (values: number[]) => values.map((value) => expect.closeTo(value, effort.exact ? 9 : 1.5));
    const valuesOf = (name: string) => timeline[name].map(({ value }) => value);
    expect([valuesOf('us.a.swings'), valuesOf('us.kills')]).toEqual([near(SWINGS), near(KILLS)]);
    expect(valuesOf('us.a.pace')).toEqual([null, ...near([1, 1, 1])]);
  });
});

describe('variables', () => {
  const GOAL = 'variables: { goal: 1 }\nmeasures: { quick: rounds <= goal, scaled: rounds * variables.goal }\n';

  test.each([{ exact: true }, { fights: 20_000 }])('are read at each point of a sweep: %o', async (effort) => {
    const cells = await cellsOf(`${GOAL}sweep: { variables.goal: [1, 1.5, 2] }`, effort);
    const near = (value: number) => expect.closeTo(value, effort.exact ? 9 : 1);
    const figures = (name: string) => cells.map(({ metrics }) => metrics[`measures.${name}`].value);
    expect(figures('quick')).toEqual([2 / 3, 2 / 3, 8 / 9].map(near));
    expect(figures('scaled')).toEqual([1.5, 2.25, 3].map(near));
  });

  test('that only a measure reads can be varied, tuned and weighed', async () => {
    const more = `${GOAL}variants: { one: {}, two: { variables: { goal: 2 } } }`;
    const [, two] = await cellsOf(more, { fights: 20_000 });
    const { low, high } = two.differences['measures.quick'];
    expect([low < 2 / 9, 2 / 9 < high]).toEqual([true, true]);
    const scenario = load(GOAL, { exact: true });
    expect(scenario.with({ set: ['variables.goal=2'] }).notices).toEqual([]);
    expect((await tune(scenario, { vary: 'variables.goal=1..5', target: 'measures.quick=96%' })).setting).toBe(3);
    const { weights } = await weigh(scenario, { metric: 'measures.quick' });
    expect(weights[0]).toMatchObject({ path: 'variables.goal' });
  });

  test.each([
    ['variables: { rounds: 3 }\nmeasures: { m: rounds }', 'both a metric and a variable'],
    ['variables: { goal: 3 }\nmeasures: { m: gaol }', 'Did you mean "goal"?'],
    ['variables: { goal: 1 }\nmeasures: { m: { by goal: [1, 2] } }', 'Make the list a variable'],
    ['measures: { m: us.swings }', 'Did you mean "us.a.swings"?'],
    ['measures: { m: b.dead }', 'Did you mean "them.b.dead"?'],
    ['measures: { m: wins }', 'Did you mean "us.wins" or "them.wins"?'],
  ])('%s is refused', (more, message) => {
    expect(() => load(more)).toThrow(message);
  });
});

test.each([
  ['us.dead >= 2', 'is a share, from 0 to 1, so it never reaches 2'],
  ['50 < them.dire_wolf.dead', 'write 50%'],
  ['min(rounds, 1,000)', 'For one number, write 1000.'],
  ['1 < rounds < 3', 'Join them with "and"'],
  ['them.dire-wolf.dead', '`them.dire-wolf.dead`'],
])('the measure %s is refused, with its fix', (measure, fix) => {
  const base = DUEL.replaceAll(' b:', ' dire-wolf:');
  expect(() => load(`measures: { m: "${measure}" }`, {}, base)).toThrow(fix);
});
