import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Browser, chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { loadScenario, run, writeReports } from '../../dist/index.js';

const executablePath = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)))
  .find((path) => existsSync(path));

if (!executablePath) {
  if (process.env.CI) throw new Error('Chromium is not on PATH, and CI must test the reports in it.');
  process.stderr.write('Chromium is not on PATH, so the tests of reports in a browser are skipped.\n');
}

export const browserTest = test.skipIf(!executablePath);

const root = mkdtempSync(join(tmpdir(), 'woundlab-'));
let browser: Promise<Browser> | undefined;

// Test files share this module, and so one browser, which Playwright closes as the process ends.
process.on('exit', () => rmSync(root, { recursive: true, force: true }));

/** Runs scenarios, given by name, and writes their reports. Gives the page to open and the first one's JSON. */
export async function reported(scenarios) {
  const out = mkdtempSync(join(root, 'run-'));
  const runs = [];
  for (const [name, text] of Object.entries(scenarios)) {
    writeFileSync(join(out, `${name}.yaml`), text);
    runs.push(await run(loadScenario(join(out, `${name}.yaml`)), { threads: 1 }));
  }
  const path = await writeReports(runs, { out });
  return { path, json: JSON.parse(readFileSync(join(out, `${Object.keys(scenarios)[0]}.json`), 'utf8')) };
}

/** Opens a page. The test then fails if the page logs anything, throws, or asks for anything but a page beside it. */
export async function opened(path, options = {}, firstScript = '') {
  browser ??= chromium.launch({ executablePath });
  const page = await (await browser).newPage({ viewport: { width: 1280, height: 800 }, ...options });
  const troubles = [];
  page.on('console', (message) => troubles.push(message.text()));
  page.on('pageerror', (error) => troubles.push(error.message));
  page.on('request', (request) => /^(file:.*\.html$|blob:|data:)/.test(request.url()) || troubles.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(troubles).toEqual([]);
  });
  await page.addInitScript(firstScript);
  await page.goto(pathToFileURL(path).href);
  return page;
}

/** Has every chart that is not hidden drawn at once, as printing does, and expects each to be whole. */
export async function expectChartsDrawn(page) {
  await page.evaluate(() => dispatchEvent(new Event('beforeprint')));
  await page.waitForFunction(() =>
    [...document.querySelectorAll('.plot')].every((plot) => !plot.clientWidth || plot.firstChild),
  );
  const { charts, faults } = await page.evaluate(() => {
    const shown = [...document.querySelectorAll('.plot')].filter((plot) => plot.clientWidth > 0);
    const faultsOf = (plot) => {
      const frame = plot.querySelector('svg').getBoundingClientRect();
      const texts = [...plot.querySelectorAll('text')]
        .filter((text) => text.textContent && text.getAttribute('opacity') !== '0')
        .map((text) => ({ text: text.textContent, box: text.getBoundingClientRect() }));
      const isInside = ({ box }) =>
        ['left', 'top'].every((edge) => box[edge] > frame[edge] - 2) &&
        ['right', 'bottom'].every((edge) => box[edge] < frame[edge] + 2);
      const meet = (a, b) =>
        a.left < b.right - 2 && b.left < a.right - 2 && a.top < b.bottom - 3 && b.top < a.bottom - 3;
      const marks = [...plot.querySelectorAll('.role-mark path')].filter((mark) => mark.getBBox().width > 2);
      return [
        ...(marks.length === 0 ? ['no marks'] : []),
        ...(/NaN|undefined/.test(plot.innerHTML) ? ['not a number'] : []),
        ...texts.filter((text) => !isInside(text)).map(({ text }) => `${text} is clipped`),
        ...texts.flatMap((a, at) =>
          texts
            .slice(0, at)
            .filter((b) => meet(a.box, b.box))
            .map((b) => `${a.text} overlaps ${b.text}`),
        ),
      ].map((fault) => `${plot.ariaLabel}: ${fault}`);
    };
    const overflows = document.documentElement.scrollWidth > innerWidth;
    return {
      charts: shown.length,
      faults: [...shown.flatMap(faultsOf), ...(overflows ? ['the page is too wide'] : [])],
    };
  });
  expect(faults).toEqual([]);
  expect(charts).toBeGreaterThan(0);
}
