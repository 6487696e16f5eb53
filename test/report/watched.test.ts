import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test, vi } from 'vitest';
import { folder, melee } from '../cli/folder.js';
import { browserOf, ENGINES } from './browser.js';

const soon = (check) => vi.waitFor(check, { timeout: 30_000, interval: 100 });

test.each(ENGINES)(
  'in %s, an open page follows an edit, a mistake and its fix, and keeps its scroll',
  async (engine) => {
    const titled = (title) => melee(2, 3).replace('Melee', title);
    const here = folder({ 'raid.yaml': titled('First') });
    const running = here.start('run raid.yaml --fights 500 --watch --open', { BROWSER: 'true' });
    await soon(() => expect(running.stderr).toContain('Watching'));
    const page = await (await browserOf(engine)).newPage();
    onTestFinished(() => page.close());
    await page.goto(pathToFileURL(here.path('reports/raid.html')).href);
    // A chart that is drawn above the reader moves the scroll.
    await page.waitForSelector('.plot svg');
    await page.evaluate(() => scrollTo({ top: 600, behavior: 'instant' }));
    const seen = () =>
      page.evaluate(() => {
        const banner = document.querySelector<HTMLElement>('#watch');
        return [document.querySelector('h1').textContent, Math.round(scrollY), banner.hidden ? '' : banner.textContent];
      });

    here.write('raid.yaml', titled('Second'));
    await soon(async () => expect(await seen()).toEqual(['Second', 600, '']));
    here.write('raid.yaml', titled('Third').replace('hp: 9', 'hp: <b>lots</b>'));
    await soon(async () =>
      expect(await seen()).toEqual(['Second', 600, expect.stringMatching(/out of date.*<b>lots/s)]),
    );
    here.write('raid.yaml', titled('Fourth'));
    await soon(async () => expect(await seen()).toEqual(['Fourth', 600, '']));
  },
  90_000,
);
