import { describe, expect, test } from 'vitest';
import { run, tune, tuneEach } from '../../src/node/library.js';
import { reportOf } from '../../src/report/page.js';
import { pageText } from '../../src/report/shell.js';
import { summaryText } from '../../src/report/summary.js';
import { tuningTableCsv, tuningTablePage, tuningTableText } from '../../src/report/tune-each.js';
import { load, mistakes } from '../scenario/load.js';

const options = { threads: 1 };
const terminal = { width: 120, color: false };

/** Each foe rolls once, and kills the hero on `bite` in 20. So the hero dies with the chance 1 − (1 − bite/20)^foes. */
const files = {
  'bite.rules': `stat bite = 0\ntrack rolls = 0\nreport rolls\non turn(self) {\n  self.rolls += 1\n  if d20 <= self.bite { count "Bitten"\n kill(pick_target(self)) }\n}`,
  'beasts.csv': 'name,bite\nrat,1\n<b>wolf,4\nmoth,0\n@bear,9\nhero,0\n',
};
const BASE =
  'rules: ./bite.rules\nmax_rounds: 1\nfights: 4000\nbestiary: beasts.csv\nsides: { party: { hero: 1 }, foes: { rat: 1 } }\n';
const EACH = `${BASE}sweep: { sides.foes: each monster }\n`;
const QUESTION = { vary: 'sides.foes=1..30', target: 'party.dead=50%' };
const death = (bite: number, foes: number): number => 1 - (1 - bite / 20) ** foes;

describe('tune --each', () => {
  test('rates a bestiary as the formula does, when solved', async () => {
    const { points } = await tuneEach(
      load(EACH, { exact: true }, files),
      { ...QUESTION, vary: 'sides.foes=1..16' },
      options,
    );
    expect(points.map(({ sweep, setting, reachable }) => [sweep['sides.foes'], reachable && setting])).toEqual([
      ['rat', 14],
      ['<b>wolf', 3],
      ['moth', false],
      ['@bear', 1],
    ]);
    expect(points[0].estimate.value).toBeCloseTo(death(1, 14), 10);
  });

  test('gives the figures of separate runs, on any number of threads', async () => {
    const scenario = load(EACH, {}, files);
    const table = await tuneEach(scenario, QUESTION, options);
    expect(await tuneEach(scenario, QUESTION, { threads: 2 })).toEqual(table);
    for (const { sweep, setting, estimate, tried } of table.points) {
      const { fights } = tried.find((trial) => trial.setting === setting)!;
      const alone = load(BASE.replace('rat: 1', `"${sweep['sides.foes']}": ${setting}`), { fights }, files);
      expect((await run(alone, options)).results.cells[0].metrics['party.dead']).toEqual(estimate);
    }
    const wolf = await tune(scenario.with({ set: ['sides.foes=<b>wolf'] }), QUESTION, options);
    expect([wolf.setting, table.points[1].setting]).toEqual([3, 3]);

    expect(tuningTableText(scenario, table, terminal)).toMatch(/@bear +1 .*\n<b>wolf +3 /);
    expect(tuningTableText(scenario, table, terminal)).toMatch(/\nrat .*\nmoth .* out of reach: always below/);
    expect(tuningTablePage(scenario, table)).not.toContain('<b>wolf');
    expect(tuningTableCsv(table)).toContain("\n'@bear,1,");
  });

  test('finds the head-count at each level, and leaves out the axis that it varies', async () => {
    const text = `${BASE}variables: { level: 1 }\ncombatants: { rat: { bite: =level } }\nsweep: { variables.level: [2, 5], sides.foes.rat: 1..3 }`;
    const { points } = await tuneEach(
      load(text, { exact: true }, files),
      { vary: 'sides.foes.rat=1..9', target: 'party.dead=45%' },
      options,
    );
    expect(points.map(({ sweep, setting }) => [sweep, setting])).toEqual([
      [{ 'variables.level': 2 }, 6],
      [{ 'variables.level': 5 }, 2],
    ]);
  });

  test.each([
    [BASE, QUESTION, 'there is none'],
    [`${BASE}sweep: { sides.foes: [rat, { rat: 1, moth: 1 }] }`, QUESTION, 'several kinds of combatant: rat, moth'],
    [EACH, { ...QUESTION, target: 'foes.rat.dead=5%' }, 'There is no foes.rat.dead at <b>wolf.'],
  ])('refuses question %#', async (text, question, message) => {
    await expect(tuneEach(load(text, {}, files), question, options)).rejects.toThrow(message);
  });
});

describe('the reports of a run', () => {
  async function reports(text: string) {
    const { scenario, results } = await run(load(text, { exact: true }, files), options);
    const page = reportOf({ scenario, results, samples: [], path: 'test.yaml' });
    return { summary: summaryText(scenario, results, terminal), page: pageText(page) };
  }

  test('rank a sweep of sides, and draw two as a grid', async () => {
    const ranked = await reports(`${EACH}show: party.dead`);
    expect(ranked.summary).toMatch(/moth .*\nrat +5.00%\n<b>wolf +20.00%\n@bear +45.00%/);
    expect(ranked.page).toContain('"kind":"ranking"');
    const grid = await reports(`${BASE}show: party.dead\nsweep: { sides.foes: each monster, sides.foes.count: 1..2 }`);
    expect(grid.summary).toMatch(/<b>wolf +20.00% +36.00%/);
    expect(grid.page).toContain('"kind":"heat"');
  });

  test('lead with what is shown, and otherwise give fates, values and events', async () => {
    const text = BASE.replace('{ rat: 1 }', '{ rat: 1, moth: 1 }');
    const { summary } = await reports(text);
    expect(summary).toMatch(/Bitten +0.05/);
    expect(summary).toMatch(/rat \(foes\): rolls +1.00/);
    expect(summary).toContain('moth (foes): dead');
    const shown = (await reports(`${text}show: [events.bitten, foes.wins]`)).summary;
    expect(shown).toMatch(/solved exactly\n\n.*\nBitten +0.05\d*\nfoes: wins +5.00%\n/);
    expect(shown).not.toContain('rolls');
    expect(mistakes(`${text}show: [party.win]`, {}, files)).toEqual([
      expect.stringContaining('Did you mean "party.wins"?'),
    ]);
  });

  test('give measures and the timeline a place', async () => {
    const { scenario, results } = await run(
      load(`${BASE}timeline: rolls\nmeasures: { spared: party.dead == 0 }`, {}, files),
      options,
    );
    expect(summaryText(scenario, results, terminal)).toMatch(
      /Round by round\n +start +1\n.*\nrat \(foes\): rolls +0.00 +1.0\n/,
    );
    const { sections } = reportOf({ scenario, results, samples: [], path: 'test.yaml' });
    expect(sections.slice(0, 2).map(({ id }) => id)).toEqual(['measures', 'timeline']);
  });
});
