import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Browser, launch } from 'puppeteer-core';
import { expect, onTestFinished, test } from 'vitest';
import { loadScenario, run, writeReports } from '../../dist/index.js';

const PROGRAMS = { chromium: ['chromium', 'chromium-browser', 'google-chrome'], firefox: ['firefox-esr', 'firefox'] };

const pathOf = (engine) =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => PROGRAMS[engine].map((name) => join(folder, name)))
    .find((path) => existsSync(path));

/** The browsers that are installed, for `opened`. */
export const ENGINES = Object.keys(PROGRAMS).filter((engine) => {
  if (pathOf(engine)) return true;
  if (process.env.CI) throw new Error(`${engine} is not on PATH, and CI must test the pages in it.`);
  process.stderr.write(`${engine} is not on PATH, so the tests of pages in it are skipped.\n`);
  return false;
});

export const browserTest = test.skipIf(!ENGINES.includes('chromium'));

/** In milliseconds. Puppeteer's own 30 s can pass on a loaded machine. */
const PATIENCE = 120_000;

const root = mkdtempSync(join(tmpdir(), 'woundlab-'));
const browsers = new Map<string, Promise<Browser>>();

// Test files share this module, and so one browser of each kind, which Puppeteer ends with the process.
process.on('exit', () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));

export function browserOf(engine = 'chromium') {
  if (!browsers.has(engine)) {
    const common = {
      executablePath: pathOf(engine),
      userDataDir: mkdtempSync(join(root, 'profile-')),
      timeout: PATIENCE,
    };
    // Chromium will not start its sandbox as root.
    const args = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
    browsers.set(
      engine,
      launch(engine === 'firefox' ? { ...common, browser: engine } : { ...common, args, pipe: true }),
    );
  }
  return browsers.get(engine);
}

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

/**
 * Opens a page. The test then fails if the page logs anything, throws, or asks for anything but a page beside it.
 * `colorScheme` and `javaScriptEnabled` need Chromium.
 */
export async function opened(path, options = {}, firstScript = '') {
  const { engine, viewport = { width: 1280, height: 800 }, colorScheme, javaScriptEnabled = true } = options;
  const page = await (options.context ?? (await browserOf(engine))).newPage();
  page.setDefaultTimeout(PATIENCE);
  const troubles = [];
  page.on('console', (message) => troubles.push(message.text()));
  page.on('pageerror', (error) => troubles.push(error.message));
  page.on('request', (request) => /^(file:.*\.html$|blob:|data:)/.test(request.url()) || troubles.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(troubles).toEqual([]);
  });
  await page.setViewport(viewport);
  if (colorScheme) await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value: colorScheme }]);
  if (!javaScriptEnabled) await page.setJavaScriptEnabled(false);
  if (firstScript) await page.evaluateOnNewDocument(firstScript);
  await page.goto(pathToFileURL(path).href);
  return page;
}

/** What a reader sees of each element that a selector matches. */
export const textsOf = (page, selector) =>
  // biome-ignore lint/performance/useDomNodeTextContent: what is hidden must not count
  page.$$eval(selector, (found) => found.map((element) => element.innerText ?? element.textContent));

/** Picks an option of a list by its text. */
export async function choose(page, selector, text) {
  const value = await page.$eval(selector, (list, text) => [...list].find((item) => item.text === text).value, text);
  await page.select(selector, value);
}

/** Has every chart that is not hidden drawn at once, as printing does, and expects each to be whole. */
export async function expectChartsDrawn(page, part = 'body') {
  await page.evaluate(() => ['beforeprint', 'afterprint'].map((name) => dispatchEvent(new Event(name))));
  await page.waitForFunction(() =>
    [...document.querySelectorAll('.plot')].every((plot) => !plot.clientWidth || plot.firstChild),
  );
  const { charts, faults } = await page.$eval(part, (root) => {
    const shown = [...root.querySelectorAll('.plot')].filter((plot) => plot.clientWidth > 0);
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
      // Each name of a row, a column or a line must be written somewhere in its chart, though perhaps on several lines.
      const squeezed = (text) => String(text).replace(/\s/g, '');
      const written = new Set(texts.map(({ text }) => squeezed(text)));
      const chart = JSON.parse(plot.parentElement.querySelector('script').textContent);
      const steps = chart.kind === 'columns' ? [] : [chart.x, chart.y].flatMap((axis) => axis?.values ?? []);
      const names = [
        ...steps.filter((step) => typeof step === 'string'),
        ...(chart.labels ?? []),
        ...[chart.rows, chart.series, chart.parts, chart.columns]
          .flat()
          .map((item) => item?.label ?? item?.name ?? item?.title),
      ];
      const marks = [...plot.querySelectorAll('.role-mark path')].filter((mark) => mark.getBBox().width > 2);
      return [
        ...(marks.length === 0 && !plot.textContent.startsWith('Nothing to draw') ? ['no marks'] : []),
        ...names.filter((name) => name && !written.has(squeezed(name))).map((name) => `${name} has no label`),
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

/** Lays a page out as a printer would, on the width of A4 less its margins. Firefox cannot be asked to. */
export async function asOnPaper(page) {
  await page.evaluate(() => {
    const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]);
    for (const { media } of rules.filter(({ media }) => media)) {
      media.mediaText = media.mediaText === 'print' ? 'all' : 'not all';
    }
    for (const details of document.querySelectorAll('details')) details.open = true;
  });
  await page.setViewport({ width: 700, height: 1000 });
}
