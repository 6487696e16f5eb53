import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect, vi } from 'vitest';
import { browserTest } from '../report/browser.js';
import { DUEL, filesIn, holding, PATIENT } from './browser.js';

vi.setConfig(PATIENT);

browserTest('the main path works by keyboard alone', async () => {
  const bench = await holding('chromium', { 'duel.yaml': DUEL });
  const { page } = bench;
  const tabTo = async (words) => {
    const isThere = () =>
      page.evaluate((words) => {
        const { ariaLabel, textContent, tagName } = document.activeElement;
        return /BUTTON|INPUT/.test(tagName) && (ariaLabel ?? textContent).trim().startsWith(words);
      }, words);
    for (let presses = 0; !(await isThere()); presses++) {
      expect(presses, words).toBeLessThan(300);
      await page.keyboard.press('Tab');
    }
  };
  const reach = (words, key = 'Enter') => tabTo(words).then(() => page.keyboard.press(key));
  await reach('orc hp', 'ArrowUp');
  await reach('House rule');
  await reach('escalation');
  await bench.says('#answer', 'escalation');
  await reach('Ask');
  await reach('Find it');
  await bench.says('.reply', 'Nearest to');
  // Back, since going on would pass through the browser's own controls.
  await page.keyboard.down('Shift');
  await tabTo('Share');
  await page.keyboard.up('Shift');
  await page.keyboard.press('Enter');
  await reach('Copy a link');
  await bench.box('Link');
  await page.keyboard.press('Escape');
  await bench.until(() => document.activeElement.textContent === 'Share');
  expect((await filesIn(bench))['duel.yaml']).toContain('orc: { hp: 10');
});

browserTest.each([
  ['light', { width: 1280, height: 800 }],
  ['dark', { width: 390, height: 800 }],
])('axe finds nothing serious on any screen, %s', async (colorScheme, viewport) => {
  const files = {
    'duel.yaml': `${DUEL.replace('hp: 9', 'hp: 9, named_attacks: { axe: { damage: 1d8 } }, fate: { hit: 2 }')}
with: [named-attacks, ./fate.rules]
bestiary: beasts.csv
variants: { a: {}, b: { max_rounds: 9 } }`,
    'fate.rules': 'deck fate = { hit: 1, miss: 1 }\nalso on round_end(self) { count "{draw(self.fate)}" }',
    'beasts.csv': 'name,hp\nrat,1\n',
  };
  const bench = await holding('chromium', files, { colorScheme, viewport });
  const { page } = bench;
  await page.evaluate(readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8'));
  const found = [];
  // Each names the part that it has changed, since looking over a whole report again is slow.
  const screens = [
    [[], '.headline', 'html'],
    [['Fight', 'b', 'When orc arrives in orcs', 'orc fate: hit: 2, miss: 1'], '.patching ~ * .inner', '.edit'],
    [['orc named attacks: axe'], '.inner table', '.inner'],
    [['House rule'], 'dialog'],
    [['Close', 'Files'], '.cm-line', '.edit'],
    [['beasts.csv'], '.csv', '.edit'],
    [['Choose its columns'], '.monsters', 'dialog'],
    [['Close', 'Ask', 'Find it'], '.reply .report', '.view'],
    [['A roll'], '.reply .report', '.view'],
    [['Watch'], '.story', '.view'],
    [['Examples'], 'dialog'],
    [['Close', 'Share'], 'dialog'],
    [['Close', 'Melee'], 'dialog'],
  ];
  for (const [presses, selector, part = selector] of screens) {
    for (const words of presses) await bench.press(words);
    await bench.has(selector);
    const { violations, isTooWide } = await page.evaluate(async (part) => {
      // What is out of date is dimmed on purpose, and only for a moment.
      const { violations } = await axe.run(
        { include: part, exclude: ['.behind .plot'] },
        { resultTypes: ['violations'] },
      );
      return { violations, isTooWide: document.documentElement.scrollWidth > innerWidth };
    }, part);
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    found.push(
      ...serious.map(({ id, nodes }) => `${presses}: ${id} ${nodes[0].html}`),
      ...(isTooWide ? [`${presses}: too wide`] : []),
    );
  }
  expect(found).toEqual([]);
});
