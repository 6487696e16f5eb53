import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { chartBundles, loadScenario, resultsCsv, run } from '../dist/index.js';
import { folder } from './cli/folder.js';
import { browserTest, expectChartsDrawn, opened } from './report/browser.js';

const LAYERS = [
  'cli',
  'workbench',
  'index.ts',
  'node',
  'run',
  'report',
  'gate',
  'analysis',
  'exact',
  'scenario',
  'sampler',
  'tally',
  'fight',
  'language',
  'state',
  'backend',
  'ir',
  'dice',
  'base',
];

const files = readdirSync('src', { recursive: true, encoding: 'utf8' })
  .filter((path) => /\.tsx?$/.test(path))
  .map((path) => ({ path: path.replaceAll('\\', '/'), text: readFileSync(`src/${path}`, 'utf8') }));

const imports = files.flatMap(({ path, text }) =>
  [...text.matchAll(/^(?:import|export)( type)?[^;'=(]*'([^']+)'|\bimport\('([^']+)'\)/gm)].map(
    ([, type, named, lazy]) => {
      const name = named ?? lazy;
      const stem = name.startsWith('.') ? posix.join(posix.dirname(path), name).replace(/\.js$/, '') : undefined;
      const target = stem && `${stem}${files.some((file) => file.path === `${stem}.tsx`) ? '.tsx' : '.ts'}`;
      return { path, name, target, typeOnly: type !== undefined };
    },
  ),
);

const layerOf = (path) => LAYERS.indexOf(path.split('/')[0]);
const mayUseNode = (path) => layerOf(path) <= LAYERS.indexOf('node');
const shown = (list) => list.map(({ path, name }) => `${path} imports ${name}`);

test('every source file is in a layer, and its imports are seen', () => {
  expect(files.filter(({ path }) => layerOf(path) < 0).map(({ path }) => path)).toEqual([]);
  expect(shown(imports)).toEqual(
    expect.arrayContaining(['node/piscina.ts imports piscina', 'node/host.ts imports ./piscina.js']),
  );
});

test('imports point one way, those of types too', () => {
  const inside = imports.filter(({ target }) => target && !target.startsWith('..'));
  expect(shown(inside.filter(({ path, target }) => layerOf(target) < layerOf(path)))).toEqual([]);
});

test("no imports go round in a circle, but in the checker's recursion over the tree", () => {
  const targetsOf = (path) => imports.filter((one) => one.path === path && one.target).map(({ target }) => target);
  const reaches = (from, goal, seen = new Set()) =>
    targetsOf(from).some((next) => next === goal || (!seen.has(next) && reaches(next, goal, seen.add(next))));
  const circling = files.map(({ path }) => path).filter((path) => reaches(path, path));
  expect(circling).toContain('language/check/expressions.ts');
  expect(circling.filter((path) => !path.startsWith('language/check/'))).toEqual([]);
});

test('the workbench uses nothing of Node', () => {
  const isNodes = ({ name, target }) => isBuiltin(name) || /^(node\/|index\.ts)/.test(target ?? '');
  expect(shown(imports.filter((one) => one.path.startsWith('workbench/') && isNodes(one)))).toEqual([]);
});

test('no name of a type has two meanings', () => {
  const names = files.flatMap(({ path, text }) =>
    Array.from(text.matchAll(/^(?:export )?(?:abstract )?(?:interface|type|class) (\w+)/gm), ([, name]) => ({
      path,
      name,
    })),
  );
  const repeats = names.filter(({ name }, place) => names.findIndex((other) => other.name === name) < place);
  // Node's Runner is the other one, with Node for its host. Each parser declares Peggy's own types.
  expect(repeats.filter(({ name, path }) => name !== 'Runner' && !path.endsWith('.parser.d.ts'))).toEqual([]);
});

const core = files.filter(({ path }) => !mayUseNode(path));
const forBrowsers = (options) => build({ ...options, bundle: true, platform: 'browser', write: false });

test("Node's APIs stay out of all that is below node/, which bundles for a browser", async () => {
  const isNodes = ({ name }) => isBuiltin(name) || name === 'piscina';
  expect(shown(imports.filter((one) => !mayUseNode(one.path) && isNodes(one)))).toEqual([]);
  const globals = core.filter(({ text }) => /\b(process|Buffer|performance)\.\w|\bsetImmediate\(/.test(text));
  expect(globals.map(({ path }) => path)).toEqual([]);
  const modules = core.filter(({ path }) => !path.endsWith('.d.ts'));
  const contents = modules.map(({ path }) => `import './${path}';`).join('\n');
  const { metafile } = await forBrowsers({ stdin: { contents, resolveDir: 'src' }, metafile: true });
  expect(Object.keys(metafile.inputs)).toEqual(expect.arrayContaining(modules.map(({ path }) => `src/${path}`)));
});

browserTest("in a Web Worker, with workers of its own, it gives Node's figures and a report", async () => {
  const here = folder({
    'raid.yaml': `title: Raid
rules: hit-points
fights: 5000
bestiary: beasts.csv
sides: { party: { fighter: 2 }, orcs: { orc: 3 } }
variants: { plain: {}, tough: { combatants: { fighter: { hp: 20 } } } }`,
    'beasts.csv': 'name,hp,ac,attack,damage\nfighter,12,16,3,1d8+2\norc,9,13,2,1d8\n',
    'blank.html': '<!doctype html>',
  });
  const scenario = loadScenario(here.path('raid.yaml'));
  const { outputFiles } = await forBrowsers({ entryPoints: ['test/run/in-browser.ts'] });
  const answer = await (await opened(here.path('blank.html'))).evaluate(
    ([code, message]) =>
      new Promise((done, fail) => {
        const worker = new Worker(URL.createObjectURL(new Blob([code])));
        worker.onmessage = ({ data }) => done(data);
        worker.onerror = (event) => fail(new Error(event.message));
        worker.postMessage({ ...message, code });
      }),
    [outputFiles[0].text, { sources: scenario.sources, bundles: chartBundles() }],
  );
  const { results } = await run(scenario);
  expect(answer.error).toBeUndefined();
  expect([answer.results, answer.csv]).toEqual([results, resultsCsv(scenario, results)]);
  expect(answer.answered).toBeGreaterThan(0);
  here.write('report.html', answer.page);
  await expectChartsDrawn(await opened(here.path('report.html')));
});
