import { resolve } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { onTestFinished } from 'vitest';
import { catchDownloads, drive } from '../../scripts/drive-workbench.mjs';
import { folder, melee } from '../cli/folder.js';
import { browserOf, opened } from '../report/browser.js';

/** For `vi.setConfig`. A test takes seconds, so only a broken page comes near this, however slow the machine. */
export const PATIENT = { testTimeout: 400_000, hookTimeout: 120_000 };

export const PAGE = resolve('dist/workbench.html');
export const DUEL = melee(2, 2, 'fights: 2000');

/** A browser's worth of storage, for one test. */
async function freshContext(engine) {
  const context = await (await browserOf(engine)).createBrowserContext();
  onTestFinished(() => context.close());
  return context;
}

/** `opened` fails the test if the page makes any request. */
export async function workbench(engine, { path = PAGE, context, script = '', ...options } = {}) {
  context ??= await freshContext(engine);
  const bench = drive(await opened(path, { engine, context, ...options }, `(${catchDownloads})();${script}`));
  await bench.has('.top');
  return { ...bench, context };
}

/** A workbench that the command wrote, with these files inside. The first is the scenario. */
export async function holding(engine, files, options) {
  const here = folder(files);
  const { stdout } = here.woundlab(['workbench', Object.keys(files)[0]]);
  const bench = await workbench(engine, { ...options, path: here.path(/^Workbench: (.*)/m.exec(stdout)[1]) });
  await bench.stage();
  // The forms are read by another worker than the figures.
  await bench.has('.form section');
  return { ...bench, here };
}

export const filesIn = async (bench) =>
  Object.fromEntries(
    Object.entries(unzipSync(await bench.save('Export a zip'))).map(([path, bytes]) => [path, strFromU8(bytes)]),
  );
