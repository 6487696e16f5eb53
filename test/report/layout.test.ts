import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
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

async function expectTablesFit(page) {
  const spills = await page.$$eval('table', (tables) =>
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
      const top = await page.$eval('#answer .plot', (plot) => plot.getBoundingClientRect().top);
      // The title and headline of this one fill a screen by themselves.
      if (name !== 'long-names') expect(top).toBeLessThan(viewport.height - 250);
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
        await expectChartsDrawn(page, '#sweep');
        const labels = (await textsOf(page, '#sweep .role-axis-label text')).map((text) => text.replace(/\s/g, ''));
        expect(labels).toEqual(expect.arrayContaining(names.map((text) => text.replace(/\s/g, ''))));
      }
    }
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
