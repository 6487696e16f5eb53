import { readdirSync, readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { loadScenario, run } from '../../dist/index.js';
import { ENGINES } from '../report/browser.js';
import { PATIENT, workbench } from './browser.js';

vi.setConfig(PATIENT);

// bench/workbench.mjs compares them at their full size.
const FIGHTS = 300;

const STUDIES = ['scenarios', 'examples']
  .flatMap((top) => readdirSync(top).map((name) => `${top}/${name}`))
  .filter((path) => path.endsWith('.yaml') && /^sides:/m.test(readFileSync(path, 'utf8')));

async function solved(path) {
  const scenario = loadScenario(path);
  const { results } = await run(scenario.effort.kind === 'exact' ? scenario : scenario.with({ fights: FIGHTS }), {
    threads: 1,
  });
  return { title: scenario.title, json: JSON.parse(JSON.stringify(results)) };
}

const known = new Map();

test.each(ENGINES)("in %s, every bundled study gives the command's JSON", async (engine) => {
  const bench = await workbench(engine);
  for (const path of STUDIES) {
    if (!known.has(path)) known.set(path, await solved(path));
    const { title, json } = known.get(path);
    await bench.openExample(title);
    // Charts that are out of sight are not drawn.
    await bench.press('Ask');
    await bench.enter('fights', String(FIGHTS));
    expect(JSON.parse(await bench.save('JSON')), path).toEqual(json);
  }
});
