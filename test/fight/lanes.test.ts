/** What lanes cannot do is left to the scalar path, and nothing tells which ran a fight. */
import { execFileSync } from 'node:child_process';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { keysOf } from '../../src/dice/random.js';
import { loadScenario } from '../../src/index.js';
import { LanesBuild } from '../../src/sampler/lanes/build.js';
import { Race } from '../../src/sampler/lanes/race.js';
import { Sampler } from '../../src/sampler/sampler.js';
import { CLI, folder, melee } from '../cli/folder.js';
import { loadStudy } from '../support/load.js';

afterEach(() => {
  vi.restoreAllMocks();
});

function cellsOf(rules: string, more = '', hp = 9) {
  const scenario = `rules: ./test.rules
combatants:
  guard: { hp: ${hp}, ac: 12, damage: 1d8 }
sides:
  watch: { guard: 2 }
  gang: { guard: 3 }
${more}`;
  return loadStudy({ rules: `rules "Test"\nextends hit-points\n${rules}`, scenario }).cells;
}

/** What comes of the fights on each path, and how many lanes left to be run again. */
function onBothPaths(cells, fights: number, inLanes = (_place: number) => true) {
  const group = cells.map((_, place) => place);
  const sampled = (sampler) => {
    try {
      return sampler.sample(group, 0, fights);
    } catch ({ message, fight }) {
      return { message, fight };
    }
  };
  const sampler = new Sampler(cells, 'lanes');
  const programs = sampler.families
    .filter((_, place) => inLanes(place))
    .map((family) => family.switchTo('lanes').program);
  const runs = vi.spyOn(LanesBuild.prototype, 'run');
  const found = sampled(sampler);
  expect(found).toEqual(sampled(new Sampler(cells, 'lanes')));
  return {
    found,
    lanes: programs.map((program) => program?.lanes),
    rerun: runs.mock.results.flatMap(({ value }) => value).length,
  };
}

describe('the tallies are those of the scalar path', () => {
  test.each([
    ['a lane overflows', 'also on turn(self) { if 1d100 == 1 and 1d100 == 1 { self.hp += 125 } }', 5000],
    ['a die is thrown back', 'also on turn(self) { if 6d113 > 500 { flee(self) } }', 20_000],
    [
      'a reported value has no bin',
      'track loot = 0\nreport loot\nalso on turn(self) { if 3d20 == 60 { self.loot = -90 } }',
      9000,
    ],
    [
      'someone takes more blows than lanes have room for',
      `also on turn(self) { repeat (if 3d20 == 60 then 50 else 1d2) { declare(self, 1d2) } }
also on resolve(self) { for blow in blows(self) where blow.amount == 1 { count "Light blow" } }`,
      9000,
    ],
    [
      'a counter passes 16 bits',
      'track loot = 0\nreport loot\nalso on turn(self) { if 3d20 == 60 { self.loot = 90000 } }',
      9000,
    ],
  ])('where %s', (_, rules, fights) => {
    const { lanes, rerun } = onBothPaths(
      cellsOf(rules, 'variants:\n  base: {}\n  tough: { combatants: { guard: { hp: 12 } } }'),
      fights,
    );
    expect(lanes).toEqual([expect.any(Number)]);
    expect(rerun).toBeGreaterThan(0);
    expect(rerun).toBeLessThan(fights / 2);
  });

  test('down to the earliest fault', () => {
    const { found, lanes } = onBothPaths(
      cellsOf('also on turn(self) { if 3d20 == 60 { flee(first(ally in allies(self) where ally.hp > 99)) } }'),
      20_000,
    );
    expect([lanes, found]).toEqual([[16], { message: expect.stringContaining('nobody'), fight: expect.any(Number) }]);
  });

  test('where a turn could roll more dice than a byte counts, and rolls few', () => {
    const rare = Array.from({ length: 140 }, (_, place) => `if lot == ${place % 100} { self.hp -= 1d2 }`);
    const rules = `also on turn(self) {\nlet lot = 1d100\n${rare.join('\n')}\nif 1d4 == 1 { flee(self) }\n}`;
    expect(onBothPaths(cellsOf(rules), 1100)).toMatchObject({ lanes: [16] });
  });

  test('in wider lanes for large numbers', () => {
    expect(onBothPaths(cellsOf('', '', 150), 1100).lanes).toEqual([8]);
  });

  test('for a table with more entries than a lane can number', () => {
    const rules = `track marks[1..40] = 0
also on turn(self) {
  if 1d2 == 1 { self.marks[1d40] = 1 }
  if sum(place in 1..40 by self.marks[place]) > 1 { flee(self) }
}`;
    expect(onBothPaths(cellsOf(rules), 1100).lanes).toEqual([16]);
  });

  test('for halves that are rounded either way', () => {
    const rules =
      'also on turn(self) { let half = (1d6 - 4) / 2 + 0.25\nself.hp += round(half - 0.25) + ceil(half) - (if half < 0.75 then 1 else 0) }';
    expect(onBothPaths(cellsOf(rules), 2000).lanes).toEqual([16]);
  });

  test('for measures, whole or shares', () => {
    const measures = `measures:
  clean: watch.wins and watch.dead < 0.5
  long: rounds when watch.wins
  toll: gang.dead when rounds > 2
variants: { base: {}, each: { initiative: individual } }`;
    expect(onBothPaths(cellsOf('', measures), 2200).lanes).toEqual([16, 16]);
  });

  test.each([0, 1])('when only variant %i runs in lanes', (which) => {
    const cells = cellsOf('', 'variants:\n  base: {}\n  each: { initiative: individual }');
    expect(onBothPaths(cells, 2100, (place) => place === which).lanes).toEqual([16]);
  });

  test('under every bundled rule set', () => {
    const { cells } = loadScenario('scenarios/shoot-out.yaml');
    const each = cells.filter(({ variant }, place) => cells.findIndex((cell) => cell.variant === variant) === place);
    expect(onBothPaths(each, 1500).lanes).not.toContain(undefined);
  }, 60_000);

  // V8 has no SIMD without these instructions.
  test.runIf(process.arch === 'x64')(
    'where there is no SIMD',
    () => {
      const here = folder({ 'party.yaml': melee(4, 6) });
      const [plain, without] = [[], ['--no-enable-sse4-1']].map((flags) => {
        const run = [CLI, 'run', 'party.yaml', '--fights', '1500000', '--threads', '1'];
        execFileSync(process.execPath, [...flags, ...run], { cwd: here.root });
        return JSON.parse(here.read('reports/party.json')).cells;
      });
      expect(without).toEqual(plain);
    },
    60_000,
  );
});

test.each([1, 37, 1056])('%i fights are listed by the side that goes first', (rows) => {
  const cells = cellsOf('also on turn(self) { for enemy in enemies(self) { flee(enemy) } }');
  const sampler = new Sampler(cells, 'lanes');
  const fights = new Int32Array(1056);
  LanesBuild.of(sampler.families[0].switchTo('lanes').program).sort(keysOf('lanes'), 500, rows, fights);
  const listed = [...fights.subarray(0, rows)];
  const loses = (fight) => Number(sampler.find(0, fight, fight + 1, (figure) => figure('gang.wins') === 1) === fight);
  expect(listed.toSorted((a, b) => a - b)).toEqual(Array.from({ length: rows }, (_, row) => 500 + row));
  expect(listed.map(loses)).toEqual(listed.map(loses).sort());
});

test.each([
  [1, 3, true],
  [3, 1, false],
])('if a block takes %i ms in lanes and %i ms otherwise, the race goes to lanes: %s', (inLanes, scalar, doLanesWin) => {
  const race = new Race();
  const picks = Array.from({ length: 1000 }, () => {
    const { usesLanes } = race;
    race.note(1024, usesLanes ? inLanes : scalar);
    return usesLanes;
  });
  expect(picks.filter((usesLanes) => usesLanes === doLanesWin).length).toBeGreaterThan(980);
  expect(race.gain).toBeCloseTo(scalar / inLanes);
});
