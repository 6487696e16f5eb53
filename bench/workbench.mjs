// node bench/workbench.mjs [SCENARIO [SECTION…]]   Measures the workbench in Chromium, and prints a Markdown table.
// The scenario's `rules:` must be a file of its own. The section `studies` also needs Firefox, and runs only if named.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { launch } from 'puppeteer-core';
import { median } from 'simple-statistics';
import { loadScenario } from '../dist/index.js';
import { catchDownloads, drive } from '../scripts/drive-workbench.mjs';
import { milliseconds, printTable } from './measure.mjs';

const [path = 'scenarios/less-lethal.yaml', ...asked] = process.argv.slice(2);
const PLAIN = 'dist/workbench.html';
const TRIALS = 9;

const woundlab = (...words) =>
  execFileSync('node', ['dist/cli.js', ...words], { encoding: 'utf8', maxBuffer: 2 ** 28 });
const which = (name) => execFileSync('which', [name], { encoding: 'utf8' }).trim();
const out = mkdtempSync(join(tmpdir(), 'woundlab-'));
const holding = /^Workbench: (.*)/m.exec(woundlab('workbench', path, '--out', out))[1];
const scenario = loadScenario(path);
const args = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
const chromium = await launch({ executablePath: which('chromium'), args, protocolTimeout: 900_000 });

/** In the page: `figuresShown()` resolves at the frame after the next figures that are not stale. */
function timers() {
  window.figuresShown = () =>
    new Promise((done) => {
      const watcher = new MutationObserver(() => {
        if (!document.querySelector('.figures:not(.stale) .headline')) return;
        watcher.disconnect();
        requestAnimationFrame(() => done(performance.now()));
      });
      watcher.observe(document, { subtree: true, childList: true, attributeFilter: ['class'] });
    });
  window.firstFigures = figuresShown();
}

async function inPage(file, use, browser = chromium) {
  const context = await browser.createBrowserContext();
  const page = await context.newPage();
  await page.setViewport({ width: 1366, height: 800 });
  await page.evaluateOnNewDocument(`(${catchDownloads})(); (${timers})();`);
  await page.goto(pathToFileURL(resolve(file)).href);
  return use(drive(page, 900_000)).finally(() => context.close());
}

async function repeated(trial, count = TRIALS) {
  const times = [];
  for (let number = 0; number < count; number++) times.push(await trial(number));
  return `${Math.round(median(times))} ms (worst ${Math.round(Math.max(...times))})`;
}

/** From the event that `edit` causes to the frame with its figures, while the run before is still going. */
async function latency({ page }, edit) {
  await pause(1_000);
  await page.evaluate(() => {
    window.took = new Promise((done) => {
      const time = async ({ timeStamp }) => done((await figuresShown()) - timeStamp);
      addEventListener('keydown', time, { capture: true, once: true });
    });
  });
  await edit();
  return page.evaluate(() => window.took);
}

const statBox = (page) => page.waitForSelector('.sheet input:is([aria-label$=" hp"], [aria-label$=" attack"])');

/** Adds a rule that ends in a number, and leaves the cursor on that. */
async function editRules({ page, press }) {
  await press('Edit the rules');
  await page.waitForSelector('.cm-focused');
  await page.keyboard.down('Control');
  await page.keyboard.press('End');
  await page.keyboard.up('Control');
  await page.keyboard.sendCharacter('\ntrack probe = 0\nalso on setup(self) { self.probe = 1d2 + 1 }');
  for (let back = 0; back < 2; back++) await page.keyboard.press('ArrowLeft');
}

/** Of the page and all its workers, in MB, once garbage has been collected. */
async function heap(page) {
  let bytes = 0;
  for (const client of [await page.createCDPSession(), ...page.workers().map(({ client }) => client)]) {
    await client.send('HeapProfiler.collectGarbage');
    const { usedSize, backingStorageSize } = await client.send('Runtime.getHeapUsage');
    bytes += usedSize + backingStorageSize;
  }
  return (bytes / 1e6).toFixed(1);
}

const SECTIONS = {
  size: async () => [['The file', `${(statSync(PLAIN).size / 1e6).toFixed(2)} MB`, '3 MB']],
  opening: async () => [
    [
      'First figures after opening',
      await repeated(() => inPage(PLAIN, ({ page }) => page.evaluate(() => firstFigures)), 5),
      '1,500 ms',
    ],
  ],
  edits: () =>
    inPage(holding, async (bench) => {
      const { page } = bench;
      await page.evaluate(() => firstFigures);
      await pause(3_000);
      await (await statBox(page)).focus();
      const stat = await repeated(() => latency(bench, () => page.keyboard.press('ArrowUp')));
      await editRules(bench);
      await pause(2_000);
      const rule = await repeated((number) => latency(bench, () => page.keyboard.press(String(number))), 5);
      await page.keyboard.press('End');
      await page.evaluate(() => {
        window.longest = 0;
        new PerformanceObserver((list) => {
          for (const { duration } of list.getEntries()) window.longest = Math.max(window.longest, duration);
        }).observe({ type: 'longtask' });
      });
      await page.keyboard.type(' # A remark, typed at an even pace.\nstat luck = 3 "Spent on rerolls"', { delay: 120 });
      const longest = await page.evaluate(() => window.longest);
      return [
        ['Figures after a changed stat', stat, '150 ms'],
        ['Figures after a changed rule', rule, '400 ms'],
        ['Longest task while typing', longest ? `${longest} ms` : 'under 50 ms', '100 ms'],
      ];
    }),
  async speed() {
    const command = (fights) => milliseconds(() => woundlab('run', path, '--json', '--fights', String(fights)));
    const [short, long] = [await command(10_000), await command(100_000)];
    // Enough for about ten seconds.
    const fights = Math.ceil((10_000 / Math.max(long - short, 20)) * 90) * 1_000;
    const own = await command(fights);
    const paged = await inPage(holding, async (bench) => {
      await bench.enter('fights', '1000');
      await bench.stage();
      return milliseconds(() =>
        bench
          .enter('fights', String(fights))
          .then(() => pause(100))
          .then(() => bench.stage()),
      );
    });
    return [
      [`Fights a second, over the command's (${fights.toLocaleString('en')} a cell)`, (own / paged).toFixed(2), '0.8'],
    ];
  },
  memory: () =>
    inPage(holding, async (bench) => {
      const { page } = bench;
      await bench.enter('fights', '250');
      const readings = [];
      for (const [place, focus] of [async () => (await statBox(page)).focus(), () => editRules(bench)].entries()) {
        await focus();
        for (let edit = 1; edit <= 250; edit++) {
          if (place === 0) await page.keyboard.press(edit % 20 < 10 ? 'ArrowUp' : 'ArrowDown');
          else {
            await page.keyboard.down('Shift');
            for (let back = 0; back < (edit === 1 ? 1 : 4); back++) await page.keyboard.press('ArrowLeft');
            await page.keyboard.up('Shift');
            await page.keyboard.sendCharacter(String(1_000 + edit));
          }
          await bench.stage();
          if (edit % 50 === 0) readings.push(await heap(page));
        }
      }
      return [['MB after each 50 edits: 250 of a stat, then 250 of a rule', readings.join(', '), 'level']];
    }),
  async studies() {
    const firefox = await launch({
      browser: 'firefox',
      executablePath: which('firefox-esr'),
      protocolTimeout: 900_000,
    });
    const paths = readdirSync('scenarios').map((name) => `scenarios/${name}`);
    const studies = paths.filter((one) => one.endsWith('.yaml') && /^sides:/m.test(readFileSync(one, 'utf8')));
    const wanted = studies.map((study) => woundlab('run', study, '--json'));
    const rows = [];
    for (const [name, browser] of Object.entries({ Chromium: chromium, Firefox: firefox })) {
      let same = 0;
      const compare = async (bench) => {
        for (const [place, study] of studies.entries()) {
          await bench.openExample(loadScenario(study).title);
          same += Number(String(await bench.save('JSON')) === wanted[place]);
        }
      };
      await inPage(PLAIN, compare, browser);
      rows.push([`Studies with the command's JSON, in ${name}`, same, studies.length]);
    }
    await firefox.close();
    return rows;
  },
};

try {
  const rows = [];
  for (const name of asked.length > 0 ? asked : Object.keys(SECTIONS).slice(0, -1))
    rows.push(...(await SECTIONS[name]()));
  printTable(`The workbench, with ${scenario.title}`, ['what', 'measured', 'bar'], rows);
} finally {
  await chromium.close();
  rmSync(out, { recursive: true });
}
