import { copyFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { launch } from 'puppeteer-core';
import { writeReports } from '../../dist/index.js';

/** Saves the first chart of a study's report whose file name holds these words. */
export async function saveChart({ outcome }, words, scratch, path) {
  const folder = dirname(await writeReports(outcome, { out: join(scratch, words), svg: true }));
  const name = readdirSync(folder)
    .sort()
    .find((file) => file.endsWith('.svg') && file.includes(words));
  if (!name) throw new Error(`“${outcome.scenario.title}” has no chart called ${words}.`);
  copyFileSync(join(folder, name), path);
}

export async function saveFirstScreen({ outcome }, scratch, path) {
  const report = await writeReports(outcome, { out: scratch });
  const browser = await launch({
    executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium',
    args: process.getuid?.() === 0 ? ['--no-sandbox'] : [],
  });
  try {
    const page = await browser.newPage();
    await page.setViewport({ width: 1100, height: 900 });
    await page.goto(pathToFileURL(report).href);
    await page.waitForSelector('.plot svg');
    await page.screenshot({ path });
  } finally {
    await browser.close();
  }
}
