import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, vi } from 'vitest';
import { browserTest, choose, expectChartsDrawn, opened, reported, textsOf } from './browser.js';
import { ODD_NAMES, SCENARIOS } from './scenarios.js';

const reports = new Map();
const reportOf = (name) => reports.get(name) ?? reports.set(name, reported({ [name]: SCENARIOS[name] })).get(name);
const PHONE = { viewport: { width: 390, height: 800 }, colorScheme: 'dark' };

/** The number that a text opens with, as a share if it is a percentage, and half a unit of its last digit. */
function numberIn(text) {
  const [, digits, percent] = /^([−+]?[\d.,]+)(%?)/.exec(text);
  const scale = percent ? 100 : 1;
  const value = Number(digits.replace('−', '-').replaceAll(',', '')) / scale;
  return { value, slack: 0.5001 / 10 ** (digits.split('.')[1]?.length ?? 0) / scale };
}

function expectShown(text, truth) {
  const { value, slack } = numberIn(text);
  expect(Math.abs(value - truth), `${text} for ${truth}`).toBeLessThanOrEqual(slack);
}

async function tipOf(page, mark) {
  await mark.hover();
  return (await page.waitForSelector('#vg-tooltip-element.visible')).evaluate((tip) => tip.textContent);
}

browserTest.for([
  ['twelve', PHONE],
  ['grid', {}],

  ['campaign', {}],
  ['stalemate', PHONE],
])('every chart of %s draws, with no text clipped or overlapping', async ([name, options]) => {
  const { path } = await reportOf(name);
  await expectChartsDrawn(await opened(path, options));
  expect(statSync(path).size).toBeLessThan(1_500_000);
});

browserTest('the tables give the figures of the JSON, with no script', async () => {
  const { path, json } = await reportOf('two');
  const page = await opened(path, { javaScriptEnabled: false });
  await page.click('#grounds > details > summary');
  const rows = (await textsOf(page, '#grounds details[open] tbody'))[0].trim().split(/\n(?=[a-z][^\t\n]*\t)/);
  expect(rows.map((row) => row.split('\t')[0])).toEqual(Object.keys(json.cells[0].metrics));
  for (const [name, ...cells] of rows.map((row) => row.split('\t'))) {
    for (const [at, text] of cells.entries()) {
      const { value } = json.cells[at].metrics[name];
      if (/^(under 3 in|cannot happen)/.test(text)) expect(value).toBe(0);
      else expectShown(text, value);
    }
  }
  const [wins, change] = (await textsOf(page, '#answer tbody tr:nth-child(2) td'))[0].split('\n');
  expectShown(wins, json.cells[1].metrics['party.wins'].value);
  expectShown(change, json.cells[1].differences['party.wins'].value * 100);
  expect(await page.$$eval('.told', (all) => all.filter((told) => told.checkVisibility()).length)).toBe(6);
});

browserTest('a bar is as long as its figure, and its tooltip gives it', async () => {
  const { path, json } = await reportOf('two');
  const page = await opened(path);
  await expectChartsDrawn(page);
  const chart = await page.$('.plot[aria-label="What becomes of the party"]');
  const dead = await chart.$('.role-mark path[fill="#b3263e"]');
  const share = json.cells[0].metrics['party.dead'].value;
  expectShown((await tipOf(page, dead)).replace('in leather\ndead: ', ''), share);
  const whole = await (await chart.$('.mark-rect.role-mark')).boundingBox();
  expect((await dead.boundingBox()).width / whole.width).toBeCloseTo(share, 2);
});

browserTest('charts far down the page wait, and choosers move together', async () => {
  // With its timers stopped, the page draws only what the reader comes near.
  const page = await opened((await reportOf('two')).path, {}, 'setTimeout = () => 0');
  await page.$eval('#fates', (section) => section.scrollIntoView());
  await page.waitForSelector('#fates svg');
  expect(await page.$$('#events svg')).toEqual([]);
  await choose(page, '#length select', 'in mail');
  expect((await textsOf(page, '#length .chosen figcaption span'))[0]).toContain('in mail');
  expect((await textsOf(page, '#grounds .chosen tr')).find((row) => row.startsWith('ac'))).toContain('16');
  await expectChartsDrawn(page);
});

browserTest('the controls of a sweep reach any cell', async () => {
  const { path, json } = await reportOf('cube');
  const page = await opened(path);
  await choose(page, '[name=held-0]', 'armored');
  await choose(page, '[name=held-3]', '2d6');
  await choose(page, '[name=metric]', 'orcs: dead');
  const tiles = () => page.$$('#sweep .mark-rect.role-mark path');
  await expect.poll(tiles).toHaveLength(20);
  await expectChartsDrawn(page);
  const at = { 'sides.orcs.orc': 3, 'combatants.orc.hp': 6, 'combatants.orc.damage': '2d6' };
  const cell = json.cells.find(
    ({ variant, sweep }) => variant === 'armored' && JSON.stringify(sweep) === JSON.stringify(at),
  );
  // The chart before this one had as many tiles, and stays until this one is drawn.
  await vi.waitFor(async () => {
    const tip = await tipOf(page, (await tiles())[7]);
    expectShown(tip.replace('orc count: 3\norc hp: 6\n', ''), cell.metrics['orcs.dead'].value);
  }, 30_000);

  await choose(page, '[name=draw]', 'lines');
  await choose(page, '[name=across]', 'orc hp');
  await expect.poll(() => page.$$('#sweep .mark-line path')).toHaveLength(5);
  expect(await textsOf(page, '#sweep figcaption b')).toEqual(['orcs: dead, by orc hp']);
});

browserTest('a chart saves as SVG and as PNG', async () => {
  const page = await opened((await reportOf('duel')).path, PHONE);
  await expectChartsDrawn(page);
  const downloadPath = dirname((await reportOf('duel')).path);
  await (await page.createCDPSession()).send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath });
  const saved = async (format) => {
    const file = join(downloadPath, `the-chances-in-one-fight.${format.toLowerCase()}`);
    await page.click(`button[value=${format.toLowerCase()}]`);
    await expect.poll(() => existsSync(file)).toBe(true);
    return readFileSync(file);
  };
  expect((await saved('SVG')).toString()).toMatch(/^<svg[^>]* width="720".*>The chances in one fight</s);
  const png = await saved('PNG');
  expect([png.toString('latin1', 1, 4), png.readUInt32BE(16)]).toEqual(['PNG', 1440]);
});

browserTest('odd names are text, in the page and in its charts', async () => {
  const page = await opened((await reportOf('names')).path, PHONE);
  await expectChartsDrawn(page);
  expect(await page.title()).toBe(ODD_NAMES[0]);
  expect(await textsOf(page, 'h1')).toEqual([ODD_NAMES[0]]);
  expect(await textsOf(page, '#answer tbody th')).toEqual(ODD_NAMES);
  for (const title of ['What becomes of', 'How soon members of']) {
    const labels = await textsOf(page, `.plot[aria-label^="${title}"] text`);
    expect(labels).toEqual(expect.arrayContaining(ODD_NAMES));
  }
});

browserTest('the index leads to each report', async () => {
  const page = await opened((await reported({ 'a #1': SCENARIOS.duel, stuck: SCENARIOS.stalemate })).path);
  expect((await textsOf(page, '.warning'))[0]).toContain('100% of fights');
  const [headline] = await textsOf(page, 'article p');
  await Promise.all([page.waitForNavigation(), page.click('article a')]);
  expect(await textsOf(page, '.headline')).toEqual([headline]);
});
