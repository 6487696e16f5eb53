import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { loadScenario } from '../../dist/index.js';
import { folder, melee } from '../cli/folder.js';
import { browserTest, ENGINES, opened } from '../report/browser.js';

const bundle = build({ entryPoints: ['test/workbench/parts-page.ts'], bundle: true, write: false, minify: true });

async function pageWith(options) {
  const here = folder({
    'a.yaml': melee().replace('hit-points', './own.rules'),
    'own.rules': 'extends hit-points\n# A house rule.\nstat grit = 1d6 "<img src=x> Nerve."\n',
    'page.html': `<!doctype html><meta charset="utf-8"><html style="color-scheme: light dark"><body><script>${(await bundle).outputFiles[0].text}</script>`,
  });
  const { sources } = loadScenario(here.path('a.yaml'));
  return { page: await opened(here.path('page.html'), options), sources, rules: sources.at(-1).path };
}

browserTest('the editor completes, underlines and follows names, and shows their words as text', async () => {
  const { page, sources, rules } = await pageWith({});
  const textOf = async (selector) => (await page.waitForSelector(selector)).evaluate((node) => node.textContent);
  await page.evaluate((...args) => window.edit(...args), sources, rules);
  await page.keyboard.type('also on round_end(self) { self.hp += self.gri');
  expect(await textOf('.cm-completionInfo')).toContain('<img src=x> Nerve.');
  expect(await textOf('.cm-lintRange-error')).toBe('gri');
  await page.keyboard.press('Tab');
  await page.waitForSelector('.cm-lintRange-error', { hidden: true });
  const { left, top } = await page.evaluate(() => view.coordsAtPos(view.state.selection.main.head - 2));
  await page.mouse.move(left, top + 5);
  expect(await textOf('.cm-about')).toContain('<img src=x> Nerve.');
  await page.evaluate(() => view.dispatch({ selection: { anchor: view.state.doc.toString().indexOf('hp +=') } }));
  await page.keyboard.press('F12');
  expect(await (await page.waitForFunction(() => window.destination?.bundledText)).jsonValue()).toContain('stat hp');
});

test.each(ENGINES)(
  'in %s, an edit made as the page reloads is kept',
  async (engine) => {
    const { page } = await pageWith({ engine });
    const id = await page.evaluate(async () => {
      const project = (text) => ({ name: 'reloaded', main: 'a.yaml', files: new Map([['a.yaml', text]]) });
      const kept = await shelf.add(project('first'));
      addEventListener('pagehide', () => kept.save(project('last')));
      return kept.id;
    });
    await page.reload();
    const read = async (id) => {
      const { project } = await shelf.open(id);
      await shelf.remove(id);
      return project.files.get('a.yaml');
    };
    expect(await page.evaluate(read, id)).toBe('last');
  },
  60_000,
);
