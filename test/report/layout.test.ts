import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { folder } from '../cli/folder.js';
import { asOnPaper, browserTest, choose, ENGINES, expectChartsDrawn, opened, reported, textsOf } from './browser.js';

const FOLDER = 'test/report/pages';
const NAMES = readdirSync(FOLDER).map((file) => file.replace('.yaml', ''));
const [LAPTOP, PHONE] = [
  { width: 1280, height: 800 },
  { width: 375, height: 750 },
];

const reports = new Map();
function reportOf(name) {
  const text = readFileSync(`${FOLDER}/${name}.yaml`, 'utf8').replace(/^fights: .*\n/m, '');
  if (!reports.has(name))
    reports.set(name, reported({ [name]: text.includes('exact: true') ? text : `${text}fights: 250\n` }));
  return reports.get(name);
}

const open = async (name, options) => opened((await reportOf(name)).path, options);

async function expectChartOnFirstScreen(page, { height }) {
  expect(await page.$eval('#answer .plot', (plot) => plot.getBoundingClientRect().top)).toBeLessThan(height - 250);
}

async function expectTablesFit(page, selector = 'table') {
  const spills = await page.$$eval(selector, (tables) =>
    tables
      .filter((table) => table.getBoundingClientRect().right > innerWidth + 1)
      .map((table) => table.rows[0].textContent),
  );
  expect(spills).toEqual([]);
}

// Each page is seen in both browsers, on a laptop in one and a phone in the other. LAYOUTS=all sees it every way.
describe.for(ENGINES)('in %s', (engine) => {
  const views = NAMES.flatMap((name, at) =>
    [LAPTOP, PHONE]
      .filter((_, size) => process.env.LAYOUTS === 'all' || (at + size + ENGINES.indexOf(engine)) % 2 === 0)
      .map((viewport) => ({ name, width: viewport.width, viewport })),
  );
  test.for(views)(
    '$name at $width pixels opens on a chart, has every label whole, and prints',
    async ({ name, viewport }) => {
      const page = await open(name, { engine, viewport });
      await expectChartsDrawn(page);
      await expectChartOnFirstScreen(page, viewport);
      await asOnPaper(page);
      await expectTablesFit(page);
    },
  );

  test('named rows and columns keep their labels, whichever way a sweep is turned', async () => {
    for (const name of ['heat-map-labels', 'long-names', 'named-columns']) {
      const page = await open(name, { engine, viewport: PHONE });
      const names = await textsOf(page, `[name=held-${name === 'named-columns' ? 1 : 0}] option`);
      await choose(page, '[name=draw]', 'heat map');
      for (const control of ['by', 'across']) {
        const before = await page.$('#sweep .plot > div');
        await choose(page, `[name=${control}]`, name === 'named-columns' ? 'rules' : 'variant');
        await page.waitForFunction((old) => document.querySelector('#sweep .plot > div') !== old, {}, before);
        const squeezed = (texts) => texts.map((text) => text.replace(/\s/g, ''));
        await expect
          .poll(async () => squeezed(await textsOf(page, '#sweep .role-axis-label text')))
          .toEqual(expect.arrayContaining(squeezed(names)));
        await expectChartsDrawn(page, '#sweep');
      }
    }
  });
});

// The pages of the other questions are seen on a phone and on paper, taking the browsers by turns.
describe('on a phone', () => {
  const ARENA = 'test/report/arena.yaml';
  const pageOf = (command) => () => {
    const here = folder({ 'arena.yaml': readFileSync(ARENA, 'utf8'), 'watch.rules': 'report hp' });
    const { stdout, stderr } = here.woundlab(`${command} --out .`);
    return here.path(/Report: (.*)/.exec(stdout + stderr)[1]);
  };
  const pages = Object.entries({
    'a matchup with measures and a timeline': pageOf('run arena.yaml --threads 1'),
    'tune --each': pageOf('tune arena.yaml --each --vary sides.foes=1..5 --target party.wins=50% --threads 1'),
    tune: pageOf('tune arena.yaml --vary combatants.thief.ac=12..15 --target party.wins=85% --threads 1'),
    odds: pageOf('odds 2d6+3 1d12 4d6kh3'),
  }).flatMap(([name, write], at) => (ENGINES.length > 0 ? { name, write, engine: ENGINES[at % ENGINES.length] } : []));

  test.for(pages)('$name opens on a chart, and its tables fit', async ({ write, engine }) => {
    const page = await opened(write(), { engine, viewport: PHONE });
    await expectChartsDrawn(page);
    await expectChartOnFirstScreen(page, PHONE);
    await expectTablesFit(page, ':is(#answer, #points, #tried, #measures) table');
    await asOnPaper(page);
    await expectTablesFit(page);
  });
});

browserTest('on a phone, a tap and a table give the figures of a large grid', async () => {
  const { json } = await reportOf('big-grid');
  const page = await open('big-grid', { viewport: { ...PHONE, hasTouch: true, isMobile: true } });
  await expectChartsDrawn(page, '#answer');
  const { metrics } = json.cells.find(
    ({ sweep }) => sweep['sides.orcs.orc'] === 6 && sweep['combatants.fighter.hp'] === 8,
  );
  const wins = metrics['party.wins'].value * 100;
  await (await page.$$('#answer .mark-rect.role-mark path'))[5 * 30 + 7].tap();
  await page.waitForSelector('.readout');
  expect((await textsOf(page, '.readout'))[0]).toContain(`fighter hp: 8 · orc count: 6 · ${wins.toFixed(2)}%`);
  await page.tap('#answer [value=table]');
  expect((await textsOf(page, '#answer .figures tr:nth-child(8) td'))[5]).toBe(`${wins.toFixed(1)}%`);
});

browserTest('a chart opens on a variant that has the figure, and says why another is empty', async () => {
  const page = await open('cannot-maim');
  const held = () => page.$eval('[name=held-0]', (list) => list.selectedOptions[0].text);
  for (const metric of ['party: wins, change from “hp”', 'party: maimed']) {
    await choose(page, '[name=held-0]', 'hp');
    await choose(page, '[name=metric]', metric);
    expect(await held()).toBe('wounds');
  }
  await choose(page, '[name=held-0]', 'hp');
  await expect.poll(() => textsOf(page, '#sweep .plot')).toEqual(['Nothing to draw: not modeled.']);
});

browserTest('each line has a band of its own, though lines share a color', async () => {
  const variants = Array.from(
    { length: 10 },
    (_, at) => `  hp ${at + 5}: { combatants: { fighter: { hp: ${at + 5} } } }`,
  );
  const text = readFileSync(`${FOLDER}/road.yaml`, 'utf8').replace(
    /variants:.*/s,
    `fights: 100\nvariants:\n${variants.join('\n')}`,
  );
  const page = await opened((await reported({ lines: text })).path);
  await expectChartsDrawn(page, '#campaign');
  expect(await page.$$('#campaign .mark-area path')).toHaveLength(10);
});
