import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  loadScenario,
  reportCharts,
  reportPage,
  resultsCsv,
  run,
  sampleFights,
  summaryText,
  toldText,
} from '../../dist/index.js';
import { binned, binsFor } from '../../src/report/bins.js';
import { folder, melee } from '../cli/folder.js';
import { ODD_NAMES, SCENARIOS } from './scenarios.js';

const spaced = (text) => text.replace(/\s+/g, ' ');
const unescaped = (page) => page.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));

async function ran(text, overrides = {}) {
  const { path } = folder({ 'a.yaml': text, 'toss.rules': TOSS });
  const { scenario, results } = await run(loadScenario(path('a.yaml'), overrides), { threads: 1 });
  const report = { scenario, results, samples: [], path: 'a.yaml' };
  const summary = summaryText(scenario, results, { width: 80, color: false });
  const page = unescaped(reportPage(report, { vega: '', vegaLite: '', vegaEmbed: '', page: '' }));
  return { ...report, report, summary, said: spaced(summary), page };
}

// The hero strikes first, and kills on a 1 in `size`. If that fails, the ogre kills the hero.
const TOSS = `rules "Toss"
stat size = 1
stat luck = 0
on turn(self) {
  if 1d(self.size) == 1 { kill(pick_target(self)) }
  if self.luck > 0 and 1d(self.luck) == 1 { kill(self) }
}
`;

const toss = (variants) => `rules: ./toss.rules
initiative: listed
fights: 100000
combatants: { hero: { size: 8 }, ogre: {} }
sides: { party: { hero: 1 }, ogres: { ogre: 1 } }
variants: ${variants}
`;

test('the summary gives odds that can be worked out by hand, and all that differs', async () => {
  const { said } = await ran(toss('{ plain: {}, keen: { combatants: { hero: { size: 5 } } }, twin: {} }'));
  expect(said).toMatch(/With “plain”, the hero dies in 7 fights of 8 \(87\.\d%\)\./);
  expect(said).toMatch(/“keen” makes it 4 of 5 \((79|80)\.\d%\), down 7\.\d points\./);
  expect(said).toContain('“twin” leaves it as it is.');
  expect(said).toContain('not modeled');
  expect(said).toContain('keen combatants.hero.size: 8 → 5 twin Nothing: it is the same as “plain”.');
});

test('exact figures are called exact, and have no intervals', async () => {
  const { said, page } = await ran(toss('{ plain: {}, keen: { combatants: { hero: { size: 5 } } } }'), { exact: true });
  expect(said).toContain('“keen” makes it 4 of 5 (80.0%), down 7.5 points.');
  expect(said).toContain('party: dead −7.50 points');
  for (const text of [said, page]) {
    expect(text).toContain('These figures are exact.');
    expect(text).not.toMatch(/±|under 3 in|95% interval/);
  }
});

test('a difference too small for the fights is called noise', async () => {
  const { said } = await ran(toss('{ plain: {}, cursed: { combatants: { hero: { luck: 1000000 } } } }'), {
    fights: 1000,
  });
  expect(said).toContain('What “cursed” does to it could be just noise.');
});

test('a side is followed into a variant that renames it', async () => {
  const renamed = '{ sides: { party: null, heroes: { hero: 1 } }, combatants: { hero: { luck: 1 } } }';
  const { said } = await ran(toss(`{ plain: {}, doomed: ${renamed} }`));
  expect(said).toContain('With “doomed”, the hero dies in every fight that was run.');
});

test('another rule set lists the defaults that come and go with it', async () => {
  const { said, page } = await ran(`rules: wound-levels
fights: 100
combatants: { imp: { defense: 11, bypass: 16, dr: 1, damage: 1d6, hp: 4 } }
sides: { us: { imp: 1 }, them: { imp: 1 } }
variants: { levels: {}, points: { rules: wound-points } }`);
  for (const text of [said, page]) {
    expect(text).toContain('rules: wound-levels → wound-points');
    expect(text).toMatch(/Only here: .*hp = 4.*Only in “levels”: .*slight_levels = 1/s);
  }
});

test('the defaults of many rule sets are left to the page', async () => {
  const { said, page } = await ran(`rules: hit-points
fights: 100
combatants: { imp: { hp: 4 } }
sides: { us: { imp: 1 }, them: { imp: 1 } }
variants: { a: {}, b: { rules: less-lethal }, c: { rules: one-roll }, d: { rules: ablation }, e: { rules: shaken } }`);
  expect(said).toContain('rules: hit-points → one-roll initiative: sides → simultaneous');
  expect(said).toContain('The report also lists');
  expect(said).not.toContain('hp_resets');
  expect(page).toContain('hp_resets = false');
});

test('stalemates lead the summary, and a death never seen has a bound', async () => {
  const { said } = await ran(SCENARIOS.stalemate);
  expect(said).toContain('No fight comes to an end in 100 rounds.');
  expect(said).toContain('never seen to lose someone (under 3 in 100)');
  expect(said).toContain('Stalemates: 100% of fights');
});

test('what cannot happen is told apart from what was not seen, whichever build ran', async () => {
  // Scars that maim take 8 damage, which a d6 cannot do and a d12 seldom does in one round.
  const text = `rules: critical-damage
fights: 20
max_rounds: 1
combatants: { hero: { hp: 11, damage: 1d4 }, thug: { hp: 9, damage: 1d6 } }
sides: { party: { hero: 1 }, thugs: { thug: 1 } }
variants: { clubs: {}, mauls: { combatants: { thug: { damage: 1d12 }, hero: { hp: 30 } } } }`;
  const maimedIn = ({ page }) =>
    Array.from(/party\.maimed<\/code>.*/.exec(page)[0].matchAll(/"unseen">(.*?)</g), ([, words]) => words);
  expect(maimedIn(await ran(text))).toEqual(['cannot happen', 'under 3 in 20']);
  expect(maimedIn(await ran(text, { fights: 1_000_000 }))).toEqual(['cannot happen', 'under 3 in 1,000,000']);
});

test('a table has no column in which nothing happens, and says what it left out', async () => {
  const { said, page } = await ran(toss('{ plain: {}, keen: { combatants: { hero: { size: 5 } } } }'));
  for (const text of [said, page]) expect(text).toContain('Left out: “party: maimed” (not modeled).');
  expect(said.match(/maimed/g)).toHaveLength(1);
  expect(page).not.toMatch(/<th[^>]*>party: (maimed|fled)/);
});

const example = (name) => readFileSync(`test/report/pages/${name}.yaml`, 'utf8');
const chartsIn = (page) =>
  Array.from(page.matchAll(/<script type="application\/json">(.*?)<\/script>/g), ([, chart]) => JSON.parse(chart));

test('an exact page speaks of no noise and no rounding error', async () => {
  const lopsided =
    'rules: hit-points\ncombatants: { hero: { hp: 90, ac: 20, damage: 3d6 }, rat: { hp: 2, damage: 1d4 } }\nsides: { party: { hero: 1 }, rats: { rat: 1 } }';
  for (const text of [example('exact-six'), lopsided]) {
    const { said, page } = await ran(text, { exact: true });
    const body = page.slice(page.indexOf('<body>')).replace(/<script.*?<\/script>/gs, '');
    expect(said + body).not.toMatch(/noise|none seen|,000,000|\.00000|Stalemates: 0%|\de-\d/i);
  }
});

test('a swapped side keeps its line, and a variant its color', async () => {
  const { page, results } = await ran(example('swapped-party'), { fights: 100 });
  const [{ series, guides }] = chartsIn(page);
  const wins = results.cells.slice(8).map(({ metrics }) => metrics['heroes.wins'].value);
  expect(series[1].points.map(([value]) => value)).toEqual(wins);
  expect(guides).toEqual([{ at: 0.5, label: '50%' }]);

  const lines = chartsIn((await ran(example('road'), { fights: 300 })).page).filter(({ kind }) => kind === 'lines');
  const colors = lines.map(({ series }) => series.find(({ name }) => name === 'less lethal').color);
  expect(colors.length).toBeGreaterThan(2);
  expect(new Set(colors).size).toBe(1);
});

test('fights that never ended are not over by any round, and a campaign lists its own foes', async () => {
  expect((await ran(example('stalemates'))).page).toMatch(/>stalemate<\/th><td>8\d\.\d%<\/td>(<td>no end<\/td>){3}/);
  const { page } = await ran(example('listed-encounters'), { fights: 50 });
  expect(page).toContain('against orcs (in turn: 1 × orc; 2 × orc; 1d4+1 × orc; 1 × ogre; 1 × ogre and 3 × orc)');
});

test('every variant has a sample fight', async () => {
  const { path } = folder({ 'a.yaml': SCENARIOS.twelve });
  const outcome = await run(loadScenario(path('a.yaml')), { threads: 1 });
  const typical = sampleFights(outcome).filter(({ reason }) => reason === 'typical');
  expect(typical.map(({ variant }) => variant)).toEqual(outcome.scenario.variants);
});

test('weigh does not lead with taking away every attack', () => {
  const { stdout } = folder({ 'a.yaml': melee(1, 1, 'fights: 4000') }).shell(
    'woundlab weigh a.yaml --metric party.wins',
  );
  expect(spaced(stdout)).toMatch(
    /Apart from switching something off, the largest step is (?!\S+ \S+ from 1 to 0).* Of them all, the largest step is \S+ \S+ from 1 to 0/,
  );
});

test('the summary of a large sweep is short, and fits the terminal', async () => {
  const lines = (await ran(SCENARIOS.cube)).summary.split('\n');
  expect(lines.length).toBeLessThan(45);
  expect(lines.filter((line) => line.length > 80)).toEqual([]);
});

test.for([
  'sweep: { sides.party.fighter: 0..14 }',
  'sweep: { sides.orcs.orc: [3] }',
  'sweep: { rules: [hit-points, ablation], initiative: [sides, listed] }',
  'campaign: { encounters: 3 }\nsweep: { campaign.encounters: 1..14 }',
  'variants: { a: {}, b: { campaign: { encounters: 3 } }, c: { sides: { orcs: { orc: 0 } } } }',
])('every figure is a number or a reason, with %s', async (more) => {
  const { said, page } = await ran(melee(2, 2, `fights: 20\n${more}`));
  expect(said + page.slice(page.indexOf('<body>'))).not.toMatch(/NaN|undefined|Infinity|null/);
});

test('the CSV has the figures of the JSON, and no name in it is a formula', async () => {
  const { scenario, results } = await ran(SCENARIOS.names);
  const rows = parse(resultsCsv(scenario, results), { bom: true, columns: true });
  expect(rows.map(({ variant }) => variant)).toEqual(ODD_NAMES.map((name) => name.replace(/^=/, "'=")));
  for (const [at, { metrics, differences }] of results.cells.entries()) {
    for (const [name, { value, low, high }] of Object.entries(metrics)) {
      const fields = ['', ' low', ' high', ' difference'].map((ending) => rows[at][name + ending]);
      if (/\.(any_)?maimed$/.test(name)) expect(fields).toEqual(['not modeled', '', '', '']);
      else expect(fields).toEqual([value, low, high, differences[name].value].map(String));
    }
  }
});

test('the commands in a report replay its fights and reproduce its run', () => {
  const more = `fights: 300\nvariants: { "it's $HOME": {} }\nsweep: { sides.orcs.orc: 1..3 }`;
  const { shell, read } = folder({ 'my games/a.yaml': melee(2, 2, more) });
  shell('woundlab run "my games/a.yaml" --seed "two words" --set combatants.orc.hp=2d6');
  const page = unescaped(read('reports/a.html'));
  const commands = Array.from(page.matchAll(/<pre class="command"><code>(.*?)</g), ([, command]) => command);
  const [, longest] = Array.from(page.matchAll(/<div class="card told"[^>]*>(.*?)<\/div>/gs), ([, lines]) => lines);
  expect(spaced(shell(commands[1]).stdout)).toContain(spaced(longest.replace(/<[^>]*>/g, ' ')).trim());
  expect(shell(`${commands.at(-1)} --json`).stdout).toBe(read('reports/a.json'));
});

test('each chart of the page is drawn without a browser, with names as text', async () => {
  const { report, page } = await ran(SCENARIOS.names, { variants: [ODD_NAMES[0]] });
  const pictures = await reportCharts(report);
  expect(pictures).toHaveLength(page.match(/<figure/g).length);
  for (const { name, svg } of pictures) {
    expect(name).toMatch(/^\d\d-[a-z\d-]+\.svg$/);
    expect(svg).toMatch(/role-mark[^>]*><path/);
  }
  expect(pictures[1].svg).toContain('>&lt;/script&gt;&lt;b&gt;x<');
});

test('a told fight cannot command the terminal', () => {
  const lines = [
    { kind: 'heading', text: 'Round 1' },
    { kind: 'say', text: 'orc\x1b[2J falls' },
  ];
  expect(toldText({ lines }, { color: false })).toBe('Round 1\n    orc\ufffd[2J falls\n');
  expect(toldText({ lines }, { color: true })).toContain('\x1b[1mRound 1\x1b[22m');
});

test('bins are few, lose nothing, and are labeled with what they hold', () => {
  const numbers = fc.oneof(
    fc.integer({ min: -40, max: 400 }),
    fc.integer({ min: -900, max: 900 }).map((n) => n / 8),
  );
  const holds = (values) => {
    const distribution = values.toSorted((a, b) => a - b).map((value) => [value, 1 / values.length]);
    const bins = binsFor([distribution]);
    const starts = bins.labels.map((label) => Number.parseFloat(label.replace('−', '-').replace(',', '')));
    expect(bins.labels.length).toBeLessThanOrEqual(35);
    expect(binned(distribution, bins).reduce((sum, share) => sum + share)).toBeCloseTo(1, 3);
    for (const value of values) expect(bins.indexOf(value)).toBe(starts.findLastIndex((start) => start <= value));
  };
  fc.assert(fc.property(fc.uniqueArray(numbers, { minLength: 1 }), holds), { seed: 5, numRuns: 300 });
});
