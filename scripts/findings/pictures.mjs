import { copyFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { launch } from 'puppeteer-core';
import { writeReports } from '../../dist/index.js';
import { drive } from '../drive-workbench.mjs';

/** Saves the first chart of a study's report whose file name holds these words. */
export async function saveChart({ outcome }, words, scratch, path) {
  const folder = dirname(await writeReports(outcome, { out: join(scratch, words), svg: true }));
  const name = readdirSync(folder)
    .sort()
    .find((file) => file.endsWith('.svg') && file.includes(words));
  if (!name) throw new Error(`“${outcome.scenario.title}” has no chart called ${words}.`);
  copyFileSync(join(folder, name), path);
}

async function saveScreen(file, viewport, path, ready = () => {}) {
  const browser = await launch({
    executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium',
    args: process.getuid?.() === 0 ? ['--no-sandbox'] : [],
  });
  try {
    const page = await browser.newPage();
    await page.setViewport(viewport);
    await page.goto(pathToFileURL(file).href);
    await ready(page);
    await page.waitForSelector('.plot svg');
    await page.screenshot({ path });
  } finally {
    await browser.close();
  }
}

export async function saveFirstScreen({ outcome }, scratch, path) {
  await saveScreen(await writeReports(outcome, { out: scratch }), { width: 1100, height: 900 }, path);
}

export function saveWorkbench(path) {
  return saveScreen('dist/workbench.html', { width: 1366, height: 820 }, path, async (page) => {
    await drive(page, 120_000).stage();
    // Its charts are drawn a little after its figures.
    await setTimeout(3_000);
  });
}
