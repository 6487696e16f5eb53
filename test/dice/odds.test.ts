import { expect, test } from 'vitest';
import { odds } from '../../src/analysis/odds.js';
import { folder, melee } from '../cli/folder.js';
import { browserTest, choose, expectChartsDrawn, opened, textsOf } from '../report/browser.js';

test('2d6 makes 8 or more 15 times in 36', () => {
  const { mean, standardDeviation, outcomes } = odds('2D6');
  expect(mean).toBe(7);
  expect(standardDeviation).toBeCloseTo(Math.sqrt(35 / 6), 12);
  const [exactly, atLeast, atMost] = [5, 15, 26].map((ways) => expect.closeTo(ways / 36, 12));
  expect(outcomes[6]).toEqual({ value: 8, exactly, atLeast, atMost });
});

test('tenths that differ only in binary are one result', () => {
  expect(odds('d4/10 + d4/10').outcomes.map(({ value }) => value)).toEqual([0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8]);
});

test('the command prints a table, or JSON, or the cause', () => {
  const { woundlab } = folder();
  expect(woundlab('odds 2d6 + 1').stdout).toMatch(/^ +8 +16\.67% +58\.33% +58\.33% +█{30}$/m);
  expect(JSON.parse(woundlab('odds d6! --json').stdout)).toMatchObject({ dice: '1d6!', mean: 4.2 });
  expect(woundlab('odds 2-8')).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining('2d4') });
});

test('the command takes several rolls, and a scenario', () => {
  const here = folder({ 'duel.yaml': melee(1, 1, 'variants: { a: {}, b: { combatants: { orc: { ac: 4 } } } }') });
  const found = (...words) => JSON.parse(here.woundlab(['odds', ...words, '--json']).stdout);
  const means = (...words) => found(...words).map(({ mean }) => mean);
  expect(means('2d6', '+', '1', 'vs', '4d6', 'keep', 'highest', '0', 'vs', '3')).toEqual([8, 0, 3]);
  for (const between of ['v', 'versus', 'or'])
    expect(here.woundlab(`odds 2d6 + 1 ${between} 1d12`).stderr).toContain('Write: 2d6 + 1 vs 1d12');
  expect(means('2d6', 'axe: 1d12', 'd4 > 1')).toEqual([7, 6.5, 0.75]);
  expect(found('hits(fighter, orc, d20)', '--scenario', 'duel.yaml', '--variant', 'b').mean).toBe(0.95);
  expect(here.list()).toEqual(['duel.yaml']);
  expect(here.woundlab('odds d6 --set a=1')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--scenario'),
  });
});

test('a page that cannot be written fails the command only if it was asked for', () => {
  const { woundlab } = folder({ reports: 'a file', other: 'a file' });
  expect(woundlab('odds d6')).toMatchObject({ status: 0, stdout: expect.stringContaining('mean 3.5') });
  expect(woundlab('odds d6 --out other').status).toBe(2);
});

browserTest('the page fits a phone, and has each view of each roll', async () => {
  const here = folder();
  here.woundlab(['odds', '<b>d2: d2', 'vs', 'if d2 == 1 then 0 else 4 # a long way round']);
  const page = await opened(here.path('reports/odds.html'), { viewport: { width: 360, height: 700 } });
  const rows = async () => (await textsOf(page, '.chosen tr')).map((row) => row.split(/\s+/).join(' '));
  await expectChartsDrawn(page);
  await choose(page, '.chooser select', 'At least');
  expect((await rows()).slice(1)).toEqual(['0 100.00% 100.00%', '1 100.00% 50.00%', '2 50.00% 50.00%', '4 – 50.00%']);
  expect((await rows())[0]).toContain('<b>d2');
  await choose(page, '.chooser select', 'At most');
  expect((await rows()).slice(1)).toEqual(['0 – 50.00%', '1 50.00% 50.00%', '2 100.00% 50.00%', '4 100.00% 100.00%']);
  await expectChartsDrawn(page);
});
