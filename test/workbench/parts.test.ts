import { build } from 'esbuild';
import { expect, test, vi } from 'vitest';
import { loadScenario } from '../../dist/index.js';
import { drive } from '../../scripts/drive-workbench.mjs';
import { folder, melee } from '../cli/folder.js';
import { browserTest, ENGINES, opened } from '../report/browser.js';
import { PATIENT } from './browser.js';

vi.setConfig(PATIENT);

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
  const { says, until } = drive(page);
  await page.evaluate((...args) => window.edit(...args), sources, rules);
  await page.keyboard.type('also on round_end(self) { self.hp += self.gri');
  await says('.cm-completionInfo', '<img src=x> Nerve.');
  await until(() => document.querySelector('.cm-lintRange-error')?.textContent === 'gri');
  // CodeMirror ignores Tab for the first 75 ms that a list is open.
  await new Promise((resume) => setTimeout(resume, 100));
  await page.keyboard.press('Tab');
  await until(() => !document.querySelector('.cm-lintRange-error'));
  const { left, top } = await page.evaluate(() => view.coordsAtPos(view.state.selection.main.head - 2));
  await page.mouse.move(left, top + 5);
  await says('.cm-about', '<img src=x> Nerve.');
  await page.evaluate(() => view.dispatch({ selection: { anchor: view.state.doc.toString().indexOf('hp +=') } }));
  await page.keyboard.press('F12');
  expect(await until(() => window.destination?.bundledText)).toContain('stat hp');
});

test.each(ENGINES)('in %s, an edit made as the page reloads is kept', async (engine) => {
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
});
